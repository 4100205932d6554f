"""Making a world out of a Text Mapper script."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.formats.imported import NO_TERRAIN, Imported, quoted
from hexdesk.formats.palette import Palette
from hexdesk.formats.source import Source
from hexdesk.formats.textmapper.description import Caption, Drawing, drawing_of, lettering_of
from hexdesk.formats.textmapper.paths import check_length, path_of
from hexdesk.formats.textmapper.script import Script
from hexdesk.formats.vocabulary import vocabulary
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex, Ints, from_arrays
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.grid.numbers import format_number
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import HexKey, Label, Path, Site
from hexdesk.world.world import UNPAINTED, Layer, World, numbered

_LINE_SPACING = 0.45  # map units between the labels of one hex


def read_map(source: Source) -> Imported | None:
    script = Script(source)
    if not script.descriptions:
        if script.paths:
            raise Refusal("this Text Mapper file has paths but no hexes")
        if script.defines_symbols and script.style_lines > script.stray_lines:
            raise Refusal("this is a Text Mapper library of symbols, with no hexes; open a map")
        return None
    return _Builder(script).build() if _is_a_map(script) else None


def _is_a_map(script: Script) -> bool:
    """Prose, too, has the odd line that starts with four digits."""
    if len(script.columns) > script.stray_lines:
        return any(map(str.strip, script.descriptions))
    letterings = map(lettering_of, script.descriptions)
    drawings = (drawing_of(lettering.words) for lettering in letterings if not lettering.prose)
    return any(drawing.look and not drawing.unused for drawing in drawings)


class _Builder:
    """Works on each distinct description once, and on the hex lines only as arrays."""

    def __init__(self, script: Script) -> None:
        self.script, self.report = script, script.report
        self.palette = Palette(self.report)
        levels = np.asarray(script.levels)
        self.level = int(levels.min())
        kept = levels == self.level
        columns, rows = np.asarray(script.columns)[kept], np.asarray(script.rows)[kept]
        self.grid = Grid.covering(_layout(script), Area.around(columns, rows)).within_limits()
        self.cells, _ = self.grid.indices(*self.grid.to_axial(columns, rows))

        for level, count in zip(*np.unique(levels[~kept], return_counts=True), strict=True):
            self.report.add("Hexes on other levels, left out", f"level {level}", int(count))
        used, self.described_by, self.uses = np.unique(
            np.asarray(script.described_by)[kept], return_inverse=True, return_counts=True
        )
        descriptions = list(script.descriptions)
        self.letterings = [lettering_of(descriptions[index]) for index in used]
        self.drawings = [drawing_of(lettering.words) for lettering in self.letterings]
        only_prose = [bool(one.prose and not one.words) for one in self.letterings]
        if 2 * self.uses[only_prose].sum() > self.uses.sum():
            raise Refusal(NO_TERRAIN)

    def build(self) -> Imported:
        layers = {Layer.TERRAIN: self._terrain(), Layer.CLIFFS: self._cliffs()}
        sites, labels, key = self._things()
        world = World(
            self.grid,
            self.palette.with_stock(),
            layers=layers,
            sites=numbered(sites),
            labels=numbered(labels),
            paths=numbered(self._paths()),
            key=key,
        )
        for drawing, lettering, uses in zip(self.drawings, self.letterings, self.uses, strict=True):
            for word in drawing.unused:
                self.report.add("Unknown symbols and markers, left out", quoted(word), int(uses))
            if lettering.prose:
                self.report.add("Sentences, kept as notes", quoted(lettering.prose), int(uses))
            for link in lettering.links:
                self.report.add("Links in labels, left out", quoted(link), int(uses))
        return Imported(world, self.report.lines())

    def _per_line(self, per_description: list[int]) -> Ints:
        return np.array(per_description, np.int64)[self.described_by]

    def _terrain(self) -> NDArray[Any]:
        ids = self._per_line([self._terrain_id(drawing) for drawing in self.drawings])
        layer = Layer.TERRAIN.empty(self.grid)
        cells, ids = self.cells[ids != UNPAINTED], ids[ids != UNPAINTED]
        layer.put(cells, ids)
        for cell in np.unique(cells[layer.take(cells) != ids]):
            self.report.add("Hexes given two terrains, of which the later counts", self._name(cell))

        featured = self._per_line([bool(drawing.features) for drawing in self.drawings])
        for line in np.flatnonzero(featured & (layer.take(self.cells) == UNPAINTED)):
            look = vocabulary().ground(self.drawings[self.described_by[line]].features[0])
            layer.put(self.cells[line], self.palette.known(stock_terrains()[look].name, look))
            self.report.add(
                "Hexes with a feature but no terrain, given likely ground",
                self._name(self.cells[line]),
            )
        return layer

    def _terrain_id(self, drawing: Drawing) -> int:
        if drawing.look:
            return self.palette.known(drawing.terrain, drawing.look)
        if drawing.terrain:
            words = drawing.terrain.casefold().split()
            fill = next(filter(None, map(self.script.fills.get, reversed(words))), None)
            return self.palette.unknown(drawing.terrain, drawing.backdrop, fill)
        return UNPAINTED

    def _cliffs(self) -> NDArray[Any]:
        edges = self._per_line([drawing.cliffs for drawing in self.drawings])
        layer, lines = Layer.CLIFFS.empty(self.grid), np.flatnonzero(edges)
        np.bitwise_or.at(layer.reshape(-1), self.cells[lines], edges[lines].astype(layer.dtype))
        return layer

    def _things(self) -> tuple[list[Site], list[Label], dict[Hex, HexKey]]:
        busy = [
            bool(drawing.features or lettering.labels or lettering.notes)
            for drawing, lettering in zip(self.drawings, self.letterings, strict=True)
        ]
        lines = np.flatnonzero(self._per_line([*busy]))
        places = from_arrays(*self.grid.hexes(self.cells[lines]))
        by_hex: dict[Hex, dict[int, None]] = {}  # a repeated line draws nothing new
        for place, index in zip(places, self.described_by[lines].tolist(), strict=True):
            by_hex.setdefault(place, {})[index] = None

        sites: list[Site] = []
        labels: list[Label] = []
        key = {}
        for place, indices in by_hex.items():
            free: list[Caption] = []
            for index in indices:
                captions = iter(self.letterings[index].labels)
                for kind in self.drawings[index].features:
                    caption = next(captions, None)
                    sites.append(Site(hex=place, kind=kind, name=caption.text if caption else ""))
                free.extend(captions)
            labels.extend(_label(place, caption, row) for row, caption in enumerate(free))
            if notes := [note for index in indices for note in self.letterings[index].notes]:
                key[place] = HexKey(notes="\n".join(notes))
        return sites, labels, key

    def _paths(self) -> list[Path]:
        check_length(self.script.paths, self.grid)
        paths = []
        for line in self.script.paths:
            if line.level != self.level:
                self.report.add("Paths on other levels, left out", f"line {line.line}")
            elif path := path_of(line, self.grid, self.report):
                paths.append(path)
        return paths

    def _name(self, cell: int) -> str:
        row, column = divmod(int(cell), self.grid.columns)
        return format_number(column + self.grid.first_column, row + self.grid.first_row)


def _layout(script: Script) -> Layout:
    return Layout(
        orientation=Orientation.POINTY if "horizontal" in script.options else Orientation.FLAT,
        shifted="odd" if "swap-even-odd" in script.options else "even",
    )


def _label(place: Hex, caption: Caption, row: int) -> Label:
    offset = (0, min(row * _LINE_SPACING, 2))
    return Label(
        text=caption.text, hex=place, size=caption.size, angle=caption.angle, offset=offset
    )
