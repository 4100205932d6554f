"""Rivers and routes, as paths from hex to hex."""

from collections.abc import Iterator

import numpy as np

from hexdesk.formats.azgaar.content import AzgaarContent, LineEntry
from hexdesk.formats.azgaar.ground import HexGround
from hexdesk.formats.conversion.snapping import courses_along, end_hexes
from hexdesk.grid.hexes import DIRECTIONS, Floats, Hex
from hexdesk.world.courses import Course, stretches


def line_points(content: AzgaarContent, line: LineEntry) -> Floats:
    """In the file's pixels. A river that was never edited has only its cells."""
    cells = content.cells
    if line.points or not cells.numbered:
        return np.array(line.points).reshape(-1, 2)
    points: Floats = cells.points[[at for at in line.cells if 0 <= at < len(cells.points)]]
    if len(points) and line.cells[-1] < 0:  # it runs off the nearest side of the world
        (x, y), width, height = points[-1], content.canvas.width, content.canvas.height
        sides = np.array([(0, y), (width, y), (x, 0), (x, height)])
        return np.vstack([points, sides[np.hypot(*(sides - (x, y)).T).argmin()]])
    return points


def is_at_sea(content: AzgaarContent, route: LineEntry) -> bool:
    if route.group in ("roads", "trails", "searoutes") or not route.points:
        return route.group == "searoutes"
    return bool(content.cells.land[content.cells.nearest(np.array(route.points))].mean() < 0.5)


def traced(
    content: AzgaarContent, ground: HexGround, lines: list[LineEntry], towns: set[Hex]
) -> Iterator[tuple[LineEntry, list[Course]]]:
    """Those that come near the map, with their courses, which still meet where the lines did."""
    left, top, right, bottom = ground.grid.box()
    near = []
    for line in lines:
        points = ground.on_grid(line_points(content, line))
        if len(points) > 1 and np.all(
            (points.max(axis=0) > (left, top)) & (points.min(axis=0) < (right, bottom))
        ):
            near.append((line, points))
    pinned = towns.union(*(end_hexes(ground.grid, points) for _, points in near))
    return ((line, courses_along(ground.grid, points, pinned)) for line, points in near)


def on_land(ground: HexGround, river: Course) -> list[Course]:
    """Its stretches between lakes, each a hex into the water, which its mouth is made to reach."""
    hexes = list(river)
    beyond = [hexes[-1].step(direction) for direction in DIRECTIONS]
    if not ground.is_water(hexes[-1:])[0] and (wet := ground.is_water(beyond)).any():
        hexes += [at for at in np.array(beyond)[wet].tolist() if Hex(*at) != hexes[-2]][:1]
    hexes = [Hex(*at) for at in hexes]
    land = ~ground.is_water(hexes)
    return stretches(hexes, (land | np.r_[land[1:], False] | np.r_[False, land[:-1]]).tolist())
