"""Sorting the lines of a Text Mapper file, before any word is given a meaning."""

import re
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.base.errors import FileProblem
from hexdesk.formats.imported import Report, on_line, quoted
from hexdesk.formats.source import Source, opened

_MAX_INCLUDES = 5

# Column, row and level, in the dotted form or the plain one. Nine digits fit an array.
_POINT = r"(?:(-?\d{1,9})\.(-?\d{1,9})(?:\.(\d{1,9}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_POINTS = re.compile(rf"(?:^|-){_POINT}")
_HEX_LINE = re.compile(rf"{_POINT}(?:\s+(.*))?")
_PATH_LINE = re.compile(rf"(?P<points>{_POINT}(?:-{_POINT})+)(?:\s+(?P<rest>.*))?")
_TRAVELLER_LINE = re.compile(r"(.{0,60}?)\s(\d\d)(\d\d)\s+([A-EX][0-9A-Z]{6}-[0-9A-Z]\b.*)")
_STYLE_LINE = re.compile(r"<|(text|label|glow|license|url)\s|\S+\s+(attributes|path|lib|xml)\s")
_FILL = re.compile(r"""(\S+)\s+attributes\b.*?\bfill=["']#([0-9a-f]{6}|[0-9a-f]{3})["']""", re.I)
_FENCE = re.compile(r"[\s>]*(?:```+|~~~+)\s*(\S*)")


class PathLine(NamedTuple):
    line: int
    points: list[tuple[int, int]]
    level: int
    rest: str


class Script:
    """Hex lines are kept as parallel arrays, because there may be millions."""

    def __init__(self, source: Source) -> None:
        self.report = Report()
        self.columns, self.rows, self.levels = array("q"), array("q"), array("q")
        # What follows the number on each hex line, as an index into `descriptions`.
        self.described_by = array("q")
        self.descriptions: dict[str, int] = {}
        self.paths: list[PathLine] = []
        self.options: set[str] = set()
        self.fills: dict[str, str] = {}
        self.style_lines = 0
        self.stray_lines = 0
        self._folder = source.path.resolve().parent
        self._files = {source.path.resolve()}
        self._read(source, included=False)

    def _read(self, source: Source, *, included: bool) -> None:
        for number, line in self._map_lines(source.text):
            if match := _HEX_LINE.fullmatch(line):
                parts = match.groups("")
                column, row, level = parts[:3] if parts[0] else parts[3:6]
                self._add_hex(column, row, level, parts[6])
            elif line and not line.startswith("#") and not self._read_other(number, line):
                self.stray_lines += 1
                # An included library's drawings run over many lines that mean nothing alone.
                if not included:
                    self.report.add("Lines not understood, left out", on_line(number, line))

    def _map_lines(self, text: str) -> Iterator[tuple[int, str]]:
        """The numbered lines of the first `text-mapper` block, or else of the whole text."""
        lines = text.split("\n")
        fences = [
            (index, match[1].casefold())
            for index, line in enumerate(lines if "text-mapper" in text.casefold() else ())
            if (match := _FENCE.match(line))
        ]
        starts = [index + 1 for index, tag in fences if tag == "text-mapper"]
        if not starts:
            return enumerate(map(str.strip, lines), 1)
        for start in starts[1:]:
            self.report.add("Further maps in the same note, left out", f"line {start}")
        end = next((index for index, _ in fences if index >= starts[0]), len(lines))
        block = (line.strip().lstrip("> ") for line in lines[starts[0] : end])  # may be a callout
        return enumerate(block, starts[0] + 1)

    def _add_hex(self, column: str, row: str, level: str, description: str) -> None:
        self.columns.append(int(column))
        self.rows.append(int(row))
        self.levels.append(int(level) if level else 0)
        self.described_by.append(self.descriptions.setdefault(description, len(self.descriptions)))

    def _read_other(self, number: int, line: str) -> bool:
        """Take in any line but a plain hex line. False if it is not Text Mapper."""
        keyword, *arguments = line.split(maxsplit=1)
        keyword, argument = keyword.casefold(), "".join(arguments)
        if match := _PATH_LINE.fullmatch(line):
            points = [p[:3] if p[0] else p[3:] for p in _POINTS.findall(match["points"])]
            places = [(int(column), int(row)) for column, row, _ in points]
            self.paths.append(PathLine(number, places, int(points[0][2] or 0), match["rest"] or ""))
        elif keyword == "include" and argument:
            self._include(argument)
        elif keyword == "option":
            self.options.add(argument.casefold())
        elif keyword == "other":
            self.report.add("Free drawings and titles, left out", f"line {number}")
        elif _STYLE_LINE.match(line):
            self.style_lines += 1
            if match := _FILL.match(line):
                digits = match[2] if len(match[2]) == 6 else "".join(2 * d for d in match[2])
                self.fills[match[1].casefold()] = f"#{digits.lower()}"
        elif match := _TRAVELLER_LINE.fullmatch(line):
            name, profile = (part.replace('"', "'").strip() for part in match.group(1, 4))
            self._add_hex(match[2], match[3], "", f'landmark "{name}" profile="{profile}"')
        else:
            return False
        return True

    def _include(self, name: str) -> None:
        """Read a file that lies in the map's folder. Nothing else is ever opened or fetched."""
        try:
            path = (self._folder / name).resolve()
            if path in self._files:
                return
            if path.is_relative_to(self._folder) and len(self._files) <= _MAX_INCLUDES:
                with opened(path) as source:
                    self._files.add(path)
                    self._read(source, included=True)
                return
        except (FileProblem, OSError, RuntimeError, ValueError):
            pass  # missing, unreadable, a loop of links, or not a file name at all
        self.report.add(
            "Included files not read (only five from the map's own folder are); "
            "hexdesk draws its own symbols",
            quoted(name.rsplit("/", 1)[-1] or name),
        )
