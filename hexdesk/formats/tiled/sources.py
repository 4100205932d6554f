"""The files that belong to a Tiled map, which no export of it may replace."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hexdesk.base.sources import note_source
from hexdesk.formats.imported import Report
from hexdesk.formats.tiled.files import FAULTS, Files
from hexdesk.formats.tiled.model import Pictured, TileSet


def note_art(home: Path, tilesets: list[TileSet], image_layers: Iterable[Pictured]) -> None:
    """All that the map names, though an import opens only what it has a use for."""
    files = Files(home, Report())

    def note(folder: Path, owners: Iterable[Pictured]) -> None:
        for image in {owner.image for owner in owners if owner.image}:
            with suppress(*FAULTS):
                note_source(files.find(folder, image))

    note(files.home, image_layers)
    for tileset in tilesets:
        note(files.home, [tileset, *tileset.tiles])
    paths = set()
    for source in {tileset.source for tileset in tilesets if tileset.source}:
        with suppress(*FAULTS):
            paths.add(files.find(files.home, source))
    for path in paths:
        with suppress(*FAULTS):
            tileset = TileSet.of(files.content(path))
            note(path.parent, [tileset, *tileset.tiles])
