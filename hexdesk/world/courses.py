"""The course of a path: drawing it on, rerouting it, and cutting it up."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count, groupby, repeat

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex, from_arrays, line, to_arrays
from hexdesk.world.changes import Edit
from hexdesk.world.things import Path
from hexdesk.world.world import World

Course = tuple[Hex, ...]


def stretches(hexes: Sequence[Hex], kept: Iterable[bool]) -> list[Course]:
    """The unbroken runs of kept hexes that are long enough to be paths."""
    runs = groupby(zip(kept, hexes, strict=True), lambda pair: pair[0])
    courses = (tuple(place for _, place in run) for keep, run in runs if keep)
    return [course for course in courses if len(course) > 1]


def on_map(grid: Grid, hexes: Sequence[Hex]) -> list[Course]:
    """One hex past the edge is kept, so that the path runs off the map."""
    inside = grid.indices(*to_arrays(hexes))[1]
    kept = inside.copy()
    kept[1:] |= inside[:-1]
    kept[:-1] |= inside[1:]
    return stretches(hexes, kept.tolist())


def shifted_onto(grid: Grid, paths: Collection[Path], offset: Hex) -> Iterator[list[Course]]:
    """For each path, `on_map` of its hexes once they have moved by the offset."""
    q, r = to_arrays(chain.from_iterable(path.hexes for path in paths))
    q, r = q + offset.q, r + offset.r
    hexes, inside, stop = from_arrays(q, r), grid.indices(q, r)[1].tolist(), 0
    for path in paths:
        start, stop = stop, stop + len(path.hexes)
        course, within = tuple(hexes[start:stop]), inside[start:stop]
        yield [course] if all(within) else on_map(grid, course) if any(within) else []


def lay_path(world: World, key: int | None, path: Path, courses: list[Course]) -> list[Edit]:
    """Put paths like this one along the courses, in place of the one with the key if any."""
    return [lay_paths(world, [(key, path, courses)])]


def lay_paths(world: World, plans: Iterable[tuple[int | None, Path, list[Course]]]) -> Edit:
    """Many of `lay_path` at once."""
    new_keys = count(world.paths.next_id())
    laid: dict[int, Path | None] = {}
    for key, path, courses in plans:
        if key is not None:
            laid[key] = None
        for course, own in zip(courses, chain([key], repeat(None)), strict=False):
            # Unbroken by construction, and validating would copy every hex.
            laid[next(new_keys) if own is None else own] = path.model_copy(update={"hexes": course})
    return world.paths.put_many(laid)


def drawn_on(run: Sequence[Hex], goal: Hex, settled: int = 0) -> list[Hex]:
    """Going back undoes a step, and cutting a corner leaves out the hex that was clipped.

    The first `settled` hexes were there before, and only going straight back removes them.
    """
    hexes = list(run)
    for place in line(hexes[-1], goal)[1:]:
        if len(hexes) > 1 and hexes[-2].distance(place) <= (len(hexes) > settled):
            hexes.pop()
        if place != hexes[-1]:
            hexes.append(place)
    return hexes


def rerouted(world: World, key: int, grip: Hex, goal: Hex) -> Course:
    """A path pulled like a string from one of its hexes. Its ends, junctions and sites hold."""
    hexes = world.paths[key].hexes
    if goal == grip:
        return hexes
    at, slack = hexes.index(grip), grip.distance(goal) + 1

    def holds(index: int) -> bool:
        place = hexes[index]
        tied = len(world.paths.at(place)) > 1 or bool(world.sites.at(place))
        return tied or index in (0, len(hexes) - 1) or abs(index - at) >= slack

    first = next(filter(holds, range(at - 1, -1, -1)), at)
    last = next(filter(holds, range(at + 1, len(hexes))), at)
    bends = (
        _without_spurs([*line(hexes[first], goal, out), *line(goal, hexes[last], back)[1:]])
        for out in (1, -1)
        for back in (1, -1)
    )
    return (*hexes[:first], *max(bends, key=len), *hexes[last + 1 :])


def reroute(world: World, key: int, grip: Hex, goal: Hex) -> Iterator[Edit]:
    """Branches that ended at the grip are drawn on until they meet the new course."""
    path, course = world.paths[key], rerouted(world, key, grip, goal)
    yield from lay_path(world, key, path, on_map(world.grid, course))
    if grip in course:
        return
    link = line(grip, min(course, key=grip.distance))[1:]
    for other, branch in world.editable(world.paths.at(grip)).items():
        hexes = branch.hexes
        if (branch.kind, branch.own) == (path.kind, path.own) and grip in (hexes[0], hexes[-1]):
            joined = [*hexes, *link] if grip == hexes[-1] else [*link[::-1], *hexes]
            yield from lay_path(world, other, branch, on_map(world.grid, _without_spurs(joined)))


def _without_spurs(hexes: Iterable[Hex]) -> list[Hex]:
    run: list[Hex] = []
    for place in hexes:
        if run[-2:-1] == [place]:
            run.pop()
        else:
            run.append(place)
    return run
