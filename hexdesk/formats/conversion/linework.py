"""A map's drawn lines, turned together into paths and borders so that they still meet."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.snapping import (
    courses_along,
    end_hexes,
    follows_edges,
    mark_border,
    on_corners,
)
from hexdesk.formats.imported import TOO_MUCH_DRAWING, Report
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Floats, Hex
from hexdesk.world.things import Path, PathKind
from hexdesk.world.world import Layer

MAX_POINTS = 2_000_000  # of all lines together
_MAX_LENGTH = 2_000_000  # map units


class LineSpec(NamedTuple):
    """What a drawn line is to become."""

    kind: PathKind
    name: str = ""
    gm_only: bool = False
    on_edges: bool = False  # a border that goes on hex edges however it was drawn


class Linework:
    """Collects a map's drawn lines, within limits, and then turns them into paths and borders."""

    def __init__(self, grid: Grid, report: Report) -> None:
        self._grid, self._report = grid, report
        self._lines: list[tuple[LineSpec, Floats]] = []
        self._box = np.reshape(grid.box(), (2, 2))
        self._length, self._points = 0.0, 0

    def add(self, spec: LineSpec, points: Floats) -> None:
        """`points` are rows of x and y in map units."""
        points = points[(np.abs(points) < 1e6).all(axis=1)]
        if len(points) < 2:
            self._report.add("Lines with fewer than two points, left out", str(spec.kind))
            return
        self._length += np.hypot(*np.diff(points.clip(*self._box), axis=0).T).sum()
        self._points += len(points)
        if self._length > _MAX_LENGTH or self._points > MAX_POINTS:
            raise Refusal(TOO_MUCH_DRAWING)
        self._lines.append((spec, points))

    def finish(self, stops: Iterable[Hex]) -> tuple[list[Path], NDArray[Any]]:
        """The paths and the BORDERS layer. A path that touches one of `stops` goes through it."""
        grid, lines = self._grid, list(self._joined())
        borders, paths = Layer.BORDERS.empty(grid), []
        # Secret lines must not bend those that players see.
        ends = (end_hexes(grid, points) for spec, points in lines if not spec.gm_only)
        pinned = set(stops).union(*ends)
        for spec, points in lines:
            # The BORDERS layer has no secrets, so a GM-only border is always a path.
            public = spec.kind is PathKind.BORDER and not spec.gm_only
            if public and (spec.on_edges or follows_edges(grid, points)):
                drawn = mark_border(grid, borders, points)
            else:
                courses = courses_along(grid, points, pinned)
                paths += [
                    Path(
                        kind=spec.kind,
                        hexes=course,
                        name=spec.name,
                        gm_only=spec.gm_only,
                    )
                    for course in courses
                ]
                drawn = bool(courses)
            if not drawn:
                self._report.add("Lines off the map or within one hex, left out", str(spec.kind))
        return paths, borders

    def _joined(self) -> Iterator[tuple[LineSpec, Floats]]:
        """Some generators draw a river as one short line for each hex edge."""
        pieces: dict[LineSpec, list[Floats]] = {}
        for spec, points in self._lines:
            short = len(points) == 2 and 0.5 < np.hypot(*points[1] - points[0]) < 1.25
            if short and follows_edges(self._grid, points):
                pieces.setdefault(spec, []).append(points)
            else:
                yield spec, points
        for spec, edges in pieces.items():
            snapped = on_corners(self._grid, np.concatenate(edges))
            whole = shapely.line_merge(shapely.multilinestrings(snapped.reshape(-1, 2, 2)))
            yield from ((spec, shapely.get_coordinates(part)) for part in shapely.get_parts(whole))
