"""The files that belong to a Tiled map, which no export of it may replace."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hexdesk.base.sources import note_source
from hexdesk.formats.imported import Report
from hexdesk.formats.tiled.files import FAULTS, LinkedFiles
from hexdesk.formats.tiled.model import TiledImageOwner, TiledTileSet


def note_art(
    home: Path, tilesets: list[TiledTileSet], image_layers: Iterable[TiledImageOwner]
) -> None:
    """All that the map names, though an import opens only what it has a use for."""
    files = LinkedFiles(home, Report())

    def note(folder: Path, owners: Iterable[TiledImageOwner]) -> None:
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
            tileset = TiledTileSet.of(files.content(path))
            note(path.parent, [tileset, *tileset.tiles])
