"""Hex Kit maps (`.map`).

The file names its tiles but does not hold their pictures, so a tile's folder is all that tells
what it shows. The topmost terrain tile of a hex gives its terrain, named after that folder. Tiles
of towns and the like become sites, and neighbouring river or road tiles are joined into paths.
Labels and notes come over. Hexes are numbered from 0000, unless the labels start with numbers.

Hidden labels and fogged hexes become GM-only. From a hidden layer, sites become secret, paths
GM-only, and terrain a line in the hex's notes. How the hexes lie is not documented, so all four
ways are offered as readings.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.named_paths import runs_through
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import FOGGED, Imported, Report, gathered_key, named_secret, quoted
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Orientation
from hexdesk.grid.numbers import Numbering, parse_number
from hexdesk.world.things import Label, Path, PathKind, Site, Visibility
from hexdesk.world.world import UNPAINTED, Layer, World, numbered

_READINGS = {
    "pointy-odd": "Pointy hexes, second row to the right",
    "pointy-even": "Pointy hexes, first row to the right",
    "flat-odd": "Flat hexes, second column lower",
    "flat-even": "Flat hexes, first column lower",
}
_WAYS = (PathKind.RIVER, PathKind.ROAD, PathKind.TRAIL)
_HEX_NUMBER = re.compile(r"\d\d[.,]?\d\d(?!\d)")
_BLANK = re.compile(r"^Blank:|/(?:\w+ - )?Blank/")  # the built-in tile, or a collection's own
_USUAL_FONT_SIZE = 30


class _Layer(Record):
    label: Text = ""
    visible: bool = True
    tiles: list[Any]


class _Label(Record):
    text: Text = ""
    visible: bool = False
    font_size: float = _USUAL_FONT_SIZE


class _Info(Record):
    label: _Label = _Label()
    data: Text = ""


class _File(Record):
    width: int = Field(ge=1)
    height: int = Field(ge=1)
    flat_top: bool = False
    top_staggered: bool = False
    layers: Many[_Layer]
    info_layer: Many[dict[str, Any] | None]


class _Placed(Record):
    source: Text = ""


@dataclass(frozen=True)
class _Tile:
    """What the folders of a picture say that it shows."""

    name: str
    look: str | None = None
    site: str | None = None
    way: PathKind | None = None


def read_map(source: Source) -> Imported:
    file = checked(_File, parse_json(source.markup()), "Hex Kit map")
    likely = f"{'flat' if file.flat_top else 'pointy'}-{'even' if file.top_staggered else 'odd'}"
    reading = source.reading if source.reading in _READINGS else likely
    orientation, shifted = reading.split("-")
    grid = Grid(
        orientation=Orientation(orientation),
        shifted="even" if shifted == "even" else "odd",
        columns=file.width,
        rows=file.height,
        first_column=0,
        first_row=0,
    ).within_limits()
    for cells in (file.info_layer, *(tile_layer.tiles for tile_layer in file.layers)):
        if len(cells) != file.width * file.height:
            raise Refusal(
                f"this Hex Kit map is damaged: it measures {file.width:,} × {file.height:,} hexes, "
                f"but a layer holds {len(cells):,}"
            )
    builder = _Builder(file, grid)
    return Imported(builder.world(), builder.report.lines(), {reading: "", **_READINGS})


class _Builder:
    def __init__(self, file: _File, grid: Grid) -> None:
        self.file, self.grid = file, grid
        self.report = Report()
        self.palette = PaletteBuilder(self.report)
        self.gm_only = Layer.GM_ONLY.empty(grid)
        self.sites: list[Site] = []
        self.labels: list[Label] = []
        self.notes: list[tuple[Hex, str]] = []
        self.ways: dict[tuple[PathKind, bool], set[Hex]] = defaultdict(set)

    def world(self) -> World:
        self._read_info()
        self.grid = self.grid.but(numbering=_numbering(self.grid, self.labels))
        terrain = self._terrain()
        paths = list(self._paths())
        return World(
            self.grid,
            self.palette.with_stock(),
            layers={Layer.TERRAIN: terrain, Layer.GM_ONLY: self.gm_only},
            sites=numbered(self.sites),
            paths=numbered(paths),
            labels=numbered(self.labels),
            key=gathered_key(self.notes),
        )

    def _hex(self, cell: int) -> Hex:
        return self.grid.hex(cell % self.grid.columns, cell // self.grid.columns)

    def _read_info(self) -> None:
        for cell, entry in enumerate(self.file.info_layer):
            caption = entry and entry.get("label")
            if entry and (entry.get("data") or (isinstance(caption, dict) and caption.get("text"))):
                info = checked(_Info, entry, "Hex Kit map")
                if info.data:
                    self.notes.append((self._hex(cell), info.data))
                if info.label.text:
                    size = min(max(info.label.font_size / _USUAL_FONT_SIZE, 0.5), 6)
                    self.labels.append(
                        Label(
                            text=info.label.text,
                            hex=self._hex(cell),
                            size=size,
                            gm_only=not info.label.visible,
                        )
                    )

    def _terrain(self) -> Any:
        shown: dict[int, list[_Tile]] = defaultdict(list)
        hidden: list[tuple[int, _Tile, str]] = []
        for level, tile_layer in enumerate(self.file.layers):
            if tile_layer.visible and named_secret(tile_layer.label, self.report):
                tile_layer = tile_layer.model_copy(update={"visible": False})
            for cell, tile in self._tiles(tile_layer):
                if not self._is_ground(cell, tile, tile_layer, lowest=not level):
                    continue
                if tile_layer.visible:
                    shown[cell].append(tile)
                else:
                    hidden.append((cell, tile, tile_layer.label))
        only_hidden = not shown
        for cell, tile, layer in hidden:
            if only_hidden:
                shown[cell].append(tile)
                self.gm_only.put(cell, 1)
                self.report.add("All the terrain is on hidden layers, so its hexes are GM-only")
            else:
                self.notes.append((self._hex(cell), f"On the hidden layer '{layer}': {tile.name}"))
                self.report.add("Terrain on hidden layers, put in the notes", quoted(layer))
        terrain = Layer.TERRAIN.empty(self.grid)
        stacks = Counter(map(tuple, shown.values()))
        ids = {stack: self._terrain_id(stack, count) for stack, count in stacks.items()}
        cells = np.fromiter(shown, np.int64, len(shown))
        terrain.put(cells, [ids[tuple(stack)] for stack in shown.values()] or UNPAINTED)
        return terrain

    def _tiles(self, tile_layer: _Layer) -> Iterator[tuple[int, _Tile]]:
        fogged = []
        for cell, placed in enumerate(tile_layer.tiles):
            if placed is None:
                continue
            source = placed.get("source") if isinstance(placed, dict) else None
            if not isinstance(source, str):
                source = checked(_Placed, placed, "Hex Kit map").source
            if source.startswith("Fog of War:"):
                fogged.append(cell)
            elif source and not _BLANK.search(source):
                yield cell, _tile(source)
        if fogged:
            self.gm_only.put(fogged, 1)
            self.report.add(FOGGED)

    def _is_ground(self, cell: int, tile: _Tile, tile_layer: _Layer, *, lowest: bool) -> bool:
        """Takes note of a site or a way. A tile of the lowest layer fills its hex even so."""
        if tile.way and not lowest:
            self.ways[tile.way, not tile_layer.visible].add(self._hex(cell))
            return False
        if tile.site:
            visibility = Visibility.ORDINARY if tile_layer.visible else Visibility.SECRET
            self.sites.append(Site(hex=self._hex(cell), kind=tile.site, visibility=visibility))
        return lowest or not tile.site

    def _terrain_id(self, stack: tuple[_Tile, ...], count: int) -> int:
        known = [tile for tile in stack if tile.look]
        kept = known[-1:] or [stack[0]]
        name, look = kept[0].name, kept[0].look
        if len(known) > 1:  # trees over hills are wooded hills
            both = f"{known[-2].name} + {name}"
            if (joint := vocabulary().look(both)) not in (look, known[-2].look):
                kept, name, look = known[-2:], both, joint
        for tile in stack:
            if tile not in kept:
                cause = "Tiles that share a hex with its terrain, left out"
                self.report.add(cause, quoted(tile.name), count)
        return self.palette.known(name, look) if look else self.palette.id_of(name)

    def _paths(self) -> Iterator[Path]:
        for (kind, gm_only), places in self.ways.items():
            self.report.add("River and road tiles are joined to their neighbours; check the forks")
            for run in runs_through(places):
                if len(run) > 1:
                    yield Path(kind=kind, hexes=tuple(run), gm_only=gm_only)
                else:
                    self.notes.append((run[0], f"A lone {kind} tile."))
                    self.report.add(
                        "Lone river and road tiles, put in the notes", self.grid.number(run[0])
                    )


@lru_cache(maxsize=4096)
def _tile(source: str) -> _Tile:
    """From `Collection:/folder/subfolder/picture.png`."""
    source = checked(_Placed, {"source": source}, "Hex Kit map").source
    collection, _, path = source[:500].replace("\\", "/").partition(":")
    *folders, picture = [part.strip() for part in path.split("/") if part.strip()] or [""]
    picture = " ".join(words_of(picture.rsplit(".", 1)[0]))
    words = vocabulary()
    parts = [*folders, picture]
    for depth, part in enumerate(parts, 1):
        look, site = words.look(part), words.site_kind(part)
        # To the vocabulary a blue line is a river, but a blue tile need not be one.
        way = words.path_kind(part.casefold().replace("blue", ""))
        way = way if way in _WAYS and look in (None, "lake", words.look(way)) else None
        if look or site or way:
            if site and not look:  # `Towns/castle.png` is a castle
                site = next(filter(None, map(words.site_kind, reversed(parts))))
            return _Tile("/".join(parts[:depth]), look, None if look else site, way)
    return _Tile(folders[0] if folders else collection or "Tile", words.look(collection))


def _numbering(grid: Grid, labels: Iterable[Label]) -> Numbering:
    """The GM's own, where most labels that start with a hex number agree on it."""
    shifts: Counter[tuple[int, int]] = Counter()
    for label in labels:
        if number := _HEX_NUMBER.match(label.text):
            printed, own = parse_number(number[0]), grid.to_offset(*label.hex)
            shifts[printed[0] - own[0], printed[1] - own[1]] += 1
    for (columns, rows), count in shifts.most_common(1):
        if count > max(shifts.total() / 2, 1):
            return Numbering(column_shift=columns, row_shift=rows)
    return Numbering()
