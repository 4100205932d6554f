"""Hexographer's `.hxm`: tab-separated lines of a palette, then hexes, then drawings."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.formats.conversion.line_kinds import Rgb, kind_of_line
from hexdesk.formats.conversion.linework import LineSpec, Linework
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Imported, Report, quoted
from hexdesk.formats.presumed_secrets import KEPT_FROM_PLAYERS, PresumedSecrets
from hexdesk.formats.worldographer_common import (
    grid_of,
    in_map_units,
    numbered_as,
    settings_for,
    site_for,
)
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Bools, Ints
from hexdesk.world.shapes import Shape
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import NO_ELEVATION, UNPAINTED, Layer, World, numbered

_HEX = re.compile(r"([^\t]*)\televation:(-?[0-9]{1,6})?")
_POINT = re.compile(r"(-?[0-9.]+(?:E-?[0-9]+)?),(-?[0-9.]+(?:E-?[0-9]+)?)")
_COLOUR = re.compile(r"-?[0-9]{1,10}")
_STYLING = {"show/hide", "line_template", "text_template", "shape_template"}
# How Hexographer marks an item as GM-only is not known, so any field but these may be the mark.
_PLAIN_HEX = re.compile(r"[^\t]*\televation:[-0-9]*(\thasfeatures:\w*)?\s*")
_PLAIN_FIELD = re.compile(
    r"(creationstyle|style|hashinvert):\w*|[-0-9.,E]*|(is)?gm[ _-]?only[:=](false|0)", re.IGNORECASE
)
_SECRET = re.compile(r"\b(?:is)?gm[ _-]?only(?![:=](?:false|0))", re.IGNORECASE)
# Elevation is a class: 0 is flat, 2 hills and 4 mountains.
_CLASSES, _FEET = (0, 2, 4, 321), (0, 100, 300, MAX_ELEVATION)


def read_map(source: Source) -> Imported:
    columns, rows, header = source.head.partition(b"\n")[0].split(b",", 2)
    grid = grid_of(int(columns), int(rows), flat=not _in_rows(header))
    return _Reader(grid).read(source.markup())


def _in_rows(header: bytes) -> bool:
    return b"truerows" in header.lower() or b"falsecolumns" in header.lower()


class _Reader:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.report = grid, Report()
        self.palette = PaletteBuilder(self.report)
        self.lines, self.unsure_lines = Linework(grid, self.report), Linework(grid, self.report)
        self.kinds: dict[str, int] = {}  # each distinct hex line, numbered
        self.hexes: list[int] = []  # those numbers, column by column
        self.colours: dict[str, str] = {}
        self.features: list[tuple[int, list[str]]] = []
        self.legend: list[str] = []
        self.in_legend = False

    def read(self, text: str) -> Imported:
        for line in text.partition("\n")[2].split("\n"):
            if line in self.kinds or _HEX.match(line):
                self.hexes.append(self.kinds.setdefault(line, len(self.kinds)))
            elif line.strip():
                self._read_other(line)
        grid = self.grid
        if len(self.hexes) != grid.columns * grid.rows:
            raise Refusal(
                f"the file is damaged or cut short: it has {len(self.hexes):,} hexes "
                f"for a map of {grid.columns:,} × {grid.rows:,}"
            )
        layers, (sites, unsure_sites) = self._terrain_layers(), self._sites()
        paths, layers[Layer.BORDERS] = self.lines.finish(())
        sure = len(paths)
        paths += self.unsure_lines.finish(())[0]
        layers[Layer.GM_ONLY], unsure_hexes = self._secret_hexes()
        world = World(
            grid,
            self.palette.with_stock(),
            layers=layers,
            sites=numbered(sites),
            paths=numbered(paths),
            settings=settings_for("".join(self.legend)),
        )
        presumed = PresumedSecrets(
            unsure_sites, range(sure + 1, len(paths) + 1), Shape(grid, unsure_hexes)
        )
        for (_, things), count in presumed.counts().items():
            self.report.add(
                f"{KEPT_FROM_PLAYERS}: {things} that may be GM-only in Hexographer ({count:,})"
            )
        return Imported(world, self.report.lines(), presumed=presumed)

    def _read_other(self, line: str) -> None:
        fields = [field.strip() for field in line.split("\t")]
        word = fields[0].casefold()
        if word in ("map-key", "end-map-key"):
            self.in_legend = word == "map-key"
        elif word == "hexes":
            self.in_legend = False
            if len(fields) > 8:
                first = fields[9:11] or ["0", "0"]
                self.grid = numbered_as(self.grid, first, fields[5], fields[8], self.report)
        elif self.in_legend:
            self.legend += fields[-1:] if word == "scale" else []
        elif word == "terrain_template":
            if len(fields) > 4 and _COLOUR.fullmatch(fields[4]):
                self.colours[fields[1]] = f"#{int(fields[4]) & 0xFFFFFF:06x}"
        elif word.startswith("feature") and self.hexes and len(fields) > 3:
            self.features.append((len(self.hexes) - 1, fields))
        elif word == "line" and len(fields) > 1:
            self._read_line(fields, secret=bool(_SECRET.search(line)))
        elif word not in _STYLING:
            self.report.add("Items that hexdesk cannot read, left out", quoted(line))

    def _read_line(self, fields: list[str], *, secret: bool) -> None:
        colour = next(filter(_COLOUR.fullmatch, fields[2:]), None)
        kind = kind_of_line(fields[1], "", _rgb(int(colour)) if colour else None, self.report)
        points = []
        for match in filter(None, map(_POINT.fullmatch, fields[2:])):
            with suppress(ValueError):
                points.append((float(match[1]), float(match[2])))
        if kind:
            drawn = in_map_units(self.grid, np.reshape(points, (-1, 2)))
            unsure = not (secret or all(map(_PLAIN_FIELD.fullmatch, fields[2:])))
            lines = self.unsure_lines if unsure else self.lines
            lines.add(LineSpec(kind, gm_only=secret or unsure), drawn)

    def _terrain_layers(self) -> dict[Layer, NDArray[Any]]:
        matches = filter(None, map(_HEX.match, self.kinds))
        pairs = [(self._terrain_id(match[1].strip()), int(match[2] or 0)) for match in matches]
        counts: Counter[tuple[int, int]] = Counter()
        for pair, count in zip(pairs, np.bincount(self.hexes).tolist(), strict=True):
            counts[pair] += count
        # The class that most hexes of a terrain have came with the terrain; the GM set the rest.
        usual = dict(pair for pair, _ in reversed(counts.most_common()))
        feet = [
            NO_ELEVATION if level == usual[key] else np.interp(level, _CLASSES, _FEET)
            for key, level in pairs
        ]
        ids = [key for key, _ in pairs]
        tables: dict[Layer, Sequence[Any]] = {Layer.TERRAIN: ids, Layer.ELEVATION: feet}
        return {layer: self._per_hex(table, layer.dtype) for layer, table in tables.items()}

    @cached_property
    def _kinds_by_cell(self) -> Ints:
        return np.reshape(self.hexes, self.grid.shape[::-1]).T

    def _per_hex(self, per_kind: Sequence[Any], dtype: DTypeLike) -> NDArray[Any]:
        return np.array(per_kind, dtype).take(self._kinds_by_cell)

    def _secret_hexes(self) -> tuple[NDArray[Any], Bools]:
        """The GM_ONLY layer, and its cells that are only presumed secret."""
        odd = [not _PLAIN_HEX.fullmatch(line) for line in self.kinds]
        marked = self._per_hex([bool(_SECRET.search(line)) for line in self.kinds], bool)
        secret = self._per_hex(odd, bool)
        return secret.astype(Layer.GM_ONLY.dtype), secret & ~marked

    def _terrain_id(self, name: str) -> int:
        words = vocabulary()
        if not name or words.is_blank(name):
            return UNPAINTED
        if look := words.look(name):
            return self.palette.known(name, look)
        return self.palette.unknown(name, colour=self.colours.get(name))

    def _sites(self) -> tuple[list[Site], list[int]]:
        """All secret, and the ids of those that are only presumed secret."""
        sites, unsure = [], []
        for key, (index, fields) in enumerate(self.features, 1):
            place = self.grid.hex(*divmod(index, self.grid.rows))
            site = site_for(fields[3].split(":", 1)[-1], place, self.report)
            sites.append(site.but(visibility=Visibility.SECRET))
            if not any(map(_SECRET.search, fields)):
                unsure.append(key)
        return sites, unsure


def _rgb(argb: int) -> Rgb:
    return (argb >> 16 & 255) / 255, (argb >> 8 & 255) / 255, (argb & 255) / 255
