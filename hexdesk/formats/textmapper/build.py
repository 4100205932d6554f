"""Making a world out of a Text Mapper script."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import NO_TERRAIN, Imported, quoted
from hexdesk.formats.textmapper.description import HexSymbols, QuotedLabel, hex_symbols, line_text
from hexdesk.formats.textmapper.paths import check_length, path_of
from hexdesk.formats.textmapper.script import TextMapperScript
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex, Ints, from_arrays
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.grid.numbers import format_number
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import HexKey, Label, Path, Site
from hexdesk.world.world import UNPAINTED, Layer, World, numbered

_LINE_SPACING = 0.45  # map units between the labels of one hex


def read_map(source: Source) -> Imported | None:
    script = TextMapperScript(source)
    if not script.descriptions:
        if script.paths:
            raise Refusal("this Text Mapper file has paths but no hexes")
        if script.defines_symbols and script.style_lines > script.stray_lines:
            raise Refusal("this is a Text Mapper library of symbols, with no hexes; open a map")
        return None
    return _Builder(script).build() if _is_a_map(script) else None


def _is_a_map(script: TextMapperScript) -> bool:
    """Prose, too, has the odd line that starts with four digits."""
    if len(script.columns) > script.stray_lines:
        return any(map(str.strip, script.descriptions))
    line_texts = map(line_text, script.descriptions)
    symbol_sets = (
        hex_symbols(text_parts.words) for text_parts in line_texts if not text_parts.prose
    )
    return any(symbols.look and not symbols.unused for symbols in symbol_sets)


class _Builder:
    """Works on each distinct description once, and on the hex lines only as arrays."""

    def __init__(self, script: TextMapperScript) -> None:
        self.script, self.report = script, script.report
        self.palette = PaletteBuilder(self.report)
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
        self.line_texts = [line_text(descriptions[index]) for index in used]
        self.symbol_sets = [hex_symbols(text_parts.words) for text_parts in self.line_texts]
        only_prose = [bool(one.prose and not one.words) for one in self.line_texts]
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
        for symbols, text_parts, uses in zip(
            self.symbol_sets, self.line_texts, self.uses, strict=True
        ):
            for word in symbols.unused:
                self.report.add("Unknown symbols and markers, left out", quoted(word), int(uses))
            if text_parts.prose:
                self.report.add("Sentences, kept as notes", quoted(text_parts.prose), int(uses))
            for link in text_parts.links:
                self.report.add("Links in labels, left out", quoted(link), int(uses))
        return Imported(world, self.report.lines())

    def _per_line(self, per_description: list[int]) -> Ints:
        return np.array(per_description, np.int64)[self.described_by]

    def _terrain(self) -> NDArray[Any]:
        ids = self._per_line([self._terrain_id(symbols) for symbols in self.symbol_sets])
        layer = Layer.TERRAIN.empty(self.grid)
        cells, ids = self.cells[ids != UNPAINTED], ids[ids != UNPAINTED]
        layer.put(cells, ids)
        for cell in np.unique(cells[layer.take(cells) != ids]):
            self.report.add("Hexes given two terrains, of which the later counts", self._name(cell))

        featured = self._per_line([bool(symbols.features) for symbols in self.symbol_sets])
        for line in np.flatnonzero(featured & (layer.take(self.cells) == UNPAINTED)):
            look = vocabulary().ground(self.symbol_sets[self.described_by[line]].features[0])
            layer.put(self.cells[line], self.palette.known(stock_terrains()[look].name, look))
            self.report.add(
                "Hexes with a feature but no terrain, given likely ground",
                self._name(self.cells[line]),
            )
        return layer

    def _terrain_id(self, symbols: HexSymbols) -> int:
        if symbols.look:
            return self.palette.known(symbols.terrain, symbols.look)
        if symbols.terrain:
            words = symbols.terrain.casefold().split()
            fill = next(filter(None, map(self.script.fills.get, reversed(words))), None)
            return self.palette.unknown(symbols.terrain, symbols.background, fill)
        return UNPAINTED

    def _cliffs(self) -> NDArray[Any]:
        edges = self._per_line([symbols.cliffs for symbols in self.symbol_sets])
        layer, lines = Layer.CLIFFS.empty(self.grid), np.flatnonzero(edges)
        np.bitwise_or.at(layer.reshape(-1), self.cells[lines], edges[lines].astype(layer.dtype))
        return layer

    def _things(self) -> tuple[list[Site], list[Label], dict[Hex, HexKey]]:
        has_things = [
            bool(symbols.features or text_parts.labels or text_parts.notes)
            for symbols, text_parts in zip(self.symbol_sets, self.line_texts, strict=True)
        ]
        lines = np.flatnonzero(self._per_line([*has_things]))
        places = from_arrays(*self.grid.hexes(self.cells[lines]))
        by_hex: dict[Hex, dict[int, None]] = {}  # a repeated line draws nothing new
        for place, index in zip(places, self.described_by[lines].tolist(), strict=True):
            by_hex.setdefault(place, {})[index] = None

        sites: list[Site] = []
        labels: list[Label] = []
        key = {}
        for place, indices in by_hex.items():
            free: list[QuotedLabel] = []
            for index in indices:
                captions = iter(self.line_texts[index].labels)
                for kind in self.symbol_sets[index].features:
                    caption = next(captions, None)
                    sites.append(Site(hex=place, kind=kind, name=caption.text if caption else ""))
                free.extend(captions)
            labels.extend(_label(place, caption, row) for row, caption in enumerate(free))
            if notes := [note for index in indices for note in self.line_texts[index].notes]:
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


def _layout(script: TextMapperScript) -> Layout:
    return Layout(
        orientation=Orientation.POINTY if "horizontal" in script.options else Orientation.FLAT,
        shifted="odd" if "swap-even-odd" in script.options else "even",
    )


def _label(place: Hex, caption: QuotedLabel, row: int) -> Label:
    offset = (0, min(row * _LINE_SPACING, 2))
    return Label(
        text=caption.text, hex=place, size=caption.size, angle=caption.angle, offset=offset
    )
