"""Sorting the lines of a Text Mapper file, before any word is given a meaning."""

import re
from array import array
from collections import defaultdict
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np

from hexdesk.base.errors import FileProblem
from hexdesk.formats.files.references import UnusableFile, file_named
from hexdesk.formats.files.source import Source, opened
from hexdesk.formats.imported import Report, on_line, quoted
from hexdesk.formats.text.hex_numbers import usual_numbers

_MAX_INCLUDES = 5
_BATCH = 10_000  # lines

# Column, row and level, in the dotted form or the plain one. Nine digits fit an array.
_POINT = r"(?:(-?\d{1,9})\.(-?\d{1,9})(?:\.(\d{1,9}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_POINTS = re.compile(rf"(?:^|-){_POINT}")
_POINTS_LINE = re.compile(rf"(?P<points>{_POINT}(?:-{_POINT})*)(?:\s+(?P<rest>.*))?")
_TRAVELLER_LINE = re.compile(r"(.{0,60}?)\s(\d\d)(\d\d)\s+([A-EX][0-9A-Z]{6}-[0-9A-Z]\b.*)")
_STYLE_LINE = re.compile(r"<|(text|label|glow|license|url)\s|\S+\s+(attributes|path|lib|xml)\s")
_DEFINITION = re.compile(r"""[\w-]+\s+(attributes\s+[\w-]+=|path\s+[Mm]|(lib|xml)\s+<)""")
_FILL = re.compile(r"""(\S+)\s+attributes\b.*?\bfill=["']#([0-9a-f]{6}|[0-9a-f]{3})["']""", re.I)
_FENCE = re.compile(r"[\s>]*(?:```+|~~~+)\s*(\S*)")


class PathLine(NamedTuple):
    """A line such as `0101-0304 road`: its printed points, and the words after them."""

    line: int
    points: list[tuple[int, int]]
    level: int
    rest: str


class TextMapperScript:
    """A file's lines by kind. Hex lines are parallel arrays, because there may be millions."""

    def __init__(self, source: Source) -> None:
        self.report = Report()
        self.columns, self.rows, self.levels = array("q"), array("q"), array("q")
        # What follows the number on each hex line, as an index into `descriptions`.
        self.described_by = array("q")
        self.descriptions: dict[str, int] = defaultdict(count().__next__)
        self.paths: list[PathLine] = []
        self.options: set[str] = set()
        self.fills: dict[str, str] = {}
        self.style_lines = 0
        self.defines_symbols = False  # in Text Mapper's own words: any web page has lines of tags
        self.stray_lines = 0
        self._folder = source.path.resolve().parent
        self._files = {source.path.resolve()}
        self._read(source, included=False)

    def _read(self, source: Source, *, included: bool) -> None:
        first, lines = self._map_lines(source.text)
        for start in range(0, len(lines), _BATCH):
            self._read_batch(first + start, lines[start : start + _BATCH], included=included)
            if self.stray_lines > _BATCH and not (included or self.columns):
                return  # some other kind of text, which may be long

    def _read_batch(self, first: int, lines: list[str], *, included: bool) -> None:
        """Runs of ordinary hex lines are taken in whole, and the lines between one by one."""
        columns, rows, usual = usual_numbers([line.partition(" ")[0] for line in lines])
        start = 0
        for end in [*np.flatnonzero(~usual).tolist(), len(lines)]:
            if end > start:
                descriptions = [line.partition(" ")[2] for line in lines[start:end]]
                self._add_hexes(columns[start:end].tolist(), rows[start:end].tolist(), descriptions)
            line = lines[end].strip() if end < len(lines) else ""
            if line and not line.startswith("#") and not self._read_line(first + end, line):
                self.stray_lines += 1
                # An included library's drawings run over many lines that mean nothing alone.
                if not included:
                    self.report.add("Lines not understood, left out", on_line(first + end, line))
            start = end + 1

    def _map_lines(self, text: str) -> tuple[int, list[str]]:
        """The lines of the first `text-mapper` block or else all, after the first one's number."""
        lines = text.split("\n")
        fences = [
            (index, match[1].casefold())
            for index, line in enumerate(lines if "text-mapper" in text.casefold() else ())
            if (match := _FENCE.match(line))
        ]
        starts = [index + 1 for index, tag in fences if tag == "text-mapper"]
        if not starts:
            return 1, lines
        for start in starts[1:]:
            self.report.add("Further maps in the same note, left out", f"line {start}")
        end = next((index for index, _ in fences if index >= starts[0]), len(lines))
        return starts[0] + 1, [line.lstrip("> ") for line in lines[starts[0] : end]]  # a callout

    def _add_hexes(
        self, columns: list[int], rows: list[int], descriptions: list[str], level: int = 0
    ) -> None:
        self.columns.fromlist(columns)
        self.rows.fromlist(rows)
        self.levels.fromlist([level] * len(rows))
        self.described_by.extend(map(self.descriptions.__getitem__, descriptions))

    def _read_line(self, number: int, line: str) -> bool:
        """False if the line is not Text Mapper."""
        keyword, *arguments = line.split(maxsplit=1)
        keyword, argument = keyword.casefold(), "".join(arguments)
        if match := _POINTS_LINE.fullmatch(line):
            points = [p[:3] if p[0] else p[3:] for p in _POINTS.findall(match["points"])]
            places = [(int(column), int(row)) for column, row, _ in points]
            level, rest = int(points[0][2] or 0), match["rest"] or ""
            if len(places) > 1:
                self.paths.append(PathLine(number, places, level, rest))
            else:
                self._add_hexes([places[0][0]], [places[0][1]], [rest], level)
        elif keyword == "include" and argument:
            self._include(argument)
        elif keyword == "option":
            self.options.add(argument.casefold())
        elif keyword == "other":
            self.report.add("Free drawings and titles, left out", f"line {number}")
        elif _STYLE_LINE.match(line):
            self.style_lines += 1
            self.defines_symbols |= bool(_DEFINITION.match(line))
            if match := _FILL.match(line):
                digits = match[2] if len(match[2]) == 6 else "".join(2 * d for d in match[2])
                self.fills[match[1].casefold()] = f"#{digits.lower()}"
        elif match := _TRAVELLER_LINE.fullmatch(line):
            name, profile = (part.replace('"', "'").strip() for part in match.group(1, 4))
            description = f'landmark "{name}" profile="{profile}"'
            self._add_hexes([int(match[2])], [int(match[3])], [description])
        else:
            return False
        return True

    def _include(self, name: str) -> None:
        """Read a file that lies in the map's folder. Nothing else is ever opened or fetched."""
        with suppress(UnusableFile, FileProblem):
            path = file_named(self._folder, name)
            if path in self._files:
                return
            if len(self._files) <= _MAX_INCLUDES:
                with opened(path) as source:
                    self._files.add(path)
                    self._read(source, included=True)
                return
        self.report.add(
            "Included files not read (only five from the map's own folder are); "
            "hexdesk draws its own symbols",
            quoted(name.rsplit("/", 1)[-1] or name),
        )
