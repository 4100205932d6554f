"""Text Mapper's path lines, as unbroken runs of hexes."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import dist

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.imported import TOO_MUCH_DRAWING, Report, on_line, quoted
from hexdesk.formats.textmapper.description import EDGE_ORDER, line_text
from hexdesk.formats.textmapper.script import PathLine
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex
from hexdesk.world.things import Path, PathKind

Place = tuple[int, int]  # printed column and row

# Points further off the map than this are pulled in, so that no walk is longer than the map.
_REACH = 100
_MOST_STEPS = 1_000_000


def check_length(lines: list[PathLine], grid: Grid) -> None:
    reach = grid.area.grown(_REACH)
    legs = (leg for line in lines for leg in pairwise(_clamped(at, reach) for at in line.points))
    if sum(dist(*leg) for leg in legs) > _MOST_STEPS:
        raise Refusal(TOO_MUCH_DRAWING)


def path_of(line: PathLine, grid: Grid, report: Report) -> Path | None:
    text_parts = line_text(line.rest)
    word = text_parts.words[0] if text_parts.words else ""
    name = text_parts.labels[0].text if text_parts.labels else ""
    hexes = _clipped(_walk(line.points, grid), grid)
    if len(hexes) < 2:
        report.add("Paths that cross no hex edge of the map, left out", on_line(line.line, word))
        return None
    further = [
        *text_parts.links,
        *(label.text for label in text_parts.labels[1:]),
        *text_parts.notes,
    ]
    for text in further:
        report.add("Links and further labels on paths, left out", on_line(line.line, text))
    kind = vocabulary().path_kind(word) or PathKind.TRAIL
    if kind != word.casefold():
        report.add("Paths of other types, given the nearest kind", f"{quoted(word)} as {kind}")
    return Path(kind=kind, hexes=hexes, name=name)


def _walk(points: list[Place], grid: Grid) -> Iterator[Place]:
    """Fill the gaps as Text Mapper does: by printed numbers, which is not the straightest way."""
    points = [_clamped(point, grid.area.grown(_REACH)) for point in points]
    # A step's effect on the printed numbers depends only on whether they are odd or even.
    steps = {(x, y): _steps_from(x, y, grid) for x in (0, 1) for y in (0, 1)}
    yield points[0]
    for (column, row), (to_column, to_row) in pairwise(points):
        while (column, row) != (to_column, to_row):
            options = steps[column & 1, row & 1]
            misses = [(to_column - column - x) ** 2 + (to_row - row - y) ** 2 for x, y in options]
            across, down = options[misses.index(min(misses))]
            column, row = column + across, row + down
            yield column, row


def _steps_from(column: int, row: int, grid: Grid) -> list[Place]:
    neighbours = (grid.to_offset(*grid.hex(column, row).step(edge)) for edge in EDGE_ORDER)
    return [(x - column, y - row) for x, y in neighbours]


def _clipped(places: Iterator[Place], grid: Grid) -> tuple[Hex, ...]:
    """A path that leaves the map and comes back runs along just outside, and so stays whole."""
    rim = grid.area.grown(1)
    hexes = [grid.hex(*place) for place, _ in groupby(_clamped(place, rim) for place in places)]
    inside = [index for index, place in enumerate(hexes) if grid.contains(place)]
    return tuple(hexes[max(inside[0] - 1, 0) : inside[-1] + 2]) if inside else ()


def _clamped(place: Place, area: Area) -> Place:
    return min(max(place[0], area.left), area.right), min(max(place[1], area.top), area.bottom)
