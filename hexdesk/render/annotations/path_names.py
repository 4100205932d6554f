"""Makes the annotations of the names that run along paths.

A name is bent to the arc that best fits a stretch of its line, and set just clear of it. Only
masks of edges are read, so on the players' map it owes nothing to the course beyond the fog.
"""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Floats, Hex, to_arrays
from hexdesk.render.annotations.labels import LABELS_GROW_UNTIL, SMALLEST_TEXT
from hexdesk.render.annotations.lettered import boxes_over
from hexdesk.render.annotations.placement import ZOOM_STEP, Annotation, LabelSource, reach_of
from hexdesk.render.annotations.sites import Priority, half_size, size_factor, styled_text
from hexdesk.render.geometry.hexagons import centres
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.lines.own_kinds import HALF_WIDTH
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import TextStyle
from hexdesk.world.paths import Strand, runs_through
from hexdesk.world.things import PathKind

PATH_NAME_ZOOM = 7

_EM = 0.34  # map units
_WIDEST = 40  # ems, beyond which a name wraps
_REPEAT_PX = 900  # along a long path
_TRIES = 4  # stretches for each repeat, of which the first with room is taken
_CANDIDATES = np.linspace(-0.36, 0.36, 25)  # their middles, in shares of a repeat from its middle
_SAMPLES = np.linspace(-0.5, 0.5, 13)  # along a name
_SHORTEST = 0.7  # of a name's length, for the distance between the ends of its stretch
_MOST_CURVE = math.radians(75)
_CORNER = 0.52  # how far a curve's middle lies from a hex's centre toward the chord of its edges
# From the middle of a line to the furthest that it is drawn, in map units.
_SWAY = {PathKind.RIVER: 0.17, PathKind.CANYON: 0.34, PathKind.BORDER: 0.14}
_USUAL_SWAY, _LANE = 0.1, 0.22


class _Line(NamedTuple):
    """Points near those that the renderer's curves pass, in map units."""

    points: Points
    along: Floats  # how far each one is from the first
    met: Floats  # 1 in a hex that has another way too
    aside: Floats  # 1 at an edge that another way crosses too, where this one may keep to a side


@dataclass(eq=False)
class PathName:
    """The subject of the annotations of one strand."""

    strand: Strand
    edges: dict[Hex, int]
    scene: Scene

    @cached_property
    def lines(self) -> list[_Line]:
        return list(map(self._line, runs_through(dict(sorted(self.edges.items())))))

    def _line(self, run: tuple[Hex, ...]) -> _Line:
        scene, grid, hexes = self.scene, self.scene.world.grid, to_arrays(run)
        hubs, points = centres(grid, *hexes), np.empty(2 * len(run) - 1, np.complex128)
        points[::2], points[1::2] = hubs, (hubs[1:] + hubs[:-1]) / 2
        points[2:-1:2] += _CORNER * ((points[1:-2:2] + points[3::2]) / 2 - hubs[1:-1])
        others = np.zeros(len(run), np.uint8)
        for way, mask in scene.world.paths.masks.items():
            if way != self.strand.way and scene.shows("paths", way.gm_only):
                others |= grid.gather(mask, *hexes)
        shared = others & [self.edges.get(place, 0) for place in run]
        met, aside = ((at != 0).repeat(2)[:-1].astype(float) for at in (others, shared))
        # On the players' map, an end may lie in the fog.
        known = slice(run[0] not in self.edges, len(points) - (run[-1] not in self.edges))
        along = np.append(0, np.abs(np.diff(points[known])).cumsum())
        return _Line(points[known], along, met[known], aside[known])


class PathNameTable:
    """The names that a scene shows. Nothing is traced until it comes near a view."""

    def __init__(self, scene: Scene) -> None:
        self._grid = scene.world.grid
        self.names = [
            PathName(strand, edges, scene)
            for strand, edges in scene.world.paths.strands.items()
            if strand.name and all(scene.shows(at, strand.way.gm_only) for at in ("names", "paths"))
        ]

    @cached_property
    def boxes(self) -> Floats:
        """[side, name], in map units."""
        hubs = (centres(self._grid, *to_arrays(name.edges)) for name in self.names)
        return np.array([(p.real.min(), p.imag.min(), p.real.max(), p.imag.max()) for p in hubs]).T


def path_name_source(
    scene: Scene,
    table: PathNameTable,
    zoom: float,
    framed: Callable[[Annotation], Annotation | None],
) -> LabelSource:
    if zoom < PATH_NAME_ZOOM or not table.names:
        return lambda box: ()
    factor = size_factor(scene)
    px = round(max(_EM * min(zoom, LABELS_GROW_UNTIL) * factor**0.5, (SMALLEST_TEXT + 1) * factor))
    left, top, right, bottom = table.boxes * zoom
    # In proportion to its letters: no glyph is two ems wide.
    lengths = np.array([min(2 * len(at.strand.name) + 2, _WIDEST) for at in table.names]) * px
    reach = 1.1 * _repeat(lengths) + lengths + 2 * zoom

    @cache
    def made(number: int) -> list[Annotation]:
        pairs = (
            (item, framed(item)) for item in _annotations(scene, table.names[number], zoom, px)
        )
        # Moved in from a picture's edge, it would leave its line.
        return [
            replace(kept, places=tuple(at for at in kept.places if at in item.places))
            for item, kept in pairs
            if kept
        ]

    def near(box: Box) -> Iterator[Annotation]:
        level = (box.top < bottom + reach) & (top - reach < box.bottom)
        for number in np.flatnonzero(
            level & (box.left < right + reach) & (left - reach < box.right)
        ):
            yield from made(int(number))

    return near


def _repeat(length: Floats | float) -> Floats:
    repeat: Floats = np.maximum(_REPEAT_PX, 3 * length)
    return repeat


def _annotations(scene: Scene, name: PathName, zoom: float, px: int) -> Iterator[Annotation]:
    way, look = name.strand.way, scene.style
    text, style = styled_text(name.strand.name, Face.WATER, _WIDEST, way.gm_only, look)
    if not text:
        return
    style = style._replace(px=px, ink=style.ink if way.gm_only or way.is_river else look.ink)
    half = half_size(text, style)
    sway = 0.07 + HALF_WIDTH * way.own.width if way.own else _SWAY.get(way.kind, _USUAL_SWAY)
    gap = sway * zoom * ZOOM_STEP + 0.75 * half.imag
    lane = 0 if way.is_river else _LANE * zoom
    for line in name.lines:
        whole, length = line.along[-1] * zoom, 2 * half.real
        if whole < _SHORTEST * length:
            continue
        repeats = max(round(whole / float(_repeat(length))), 1)
        for middle in (np.arange(repeats) + 0.5) / repeats:
            spare = max(whole - length, 0) / 2
            middles = (middle + _CANDIDATES / repeats) * whole
            middles = middles.clip(whole / 2 - spare, whole / 2 + spare)
            shares = (middles[:, None] + length * _SAMPLES) / zoom
            points = np.asarray(np.interp(shares, line.along, line.points * zoom), np.complex128)
            met, aside = (np.interp(shares, line.along, at) for at in (line.met, line.aside))
            tried: list[Annotation] = []
            for at, arc in _best_arcs(points, middles, met.mean(axis=1), length, px):
                clear = gap + lane * float(aside[at].max())
                tried.append(_annotation(name, text, style, half, arc, clear, tried))
            yield from tried


@dataclass(frozen=True)
class _Arc:
    middle: complex
    heading: complex  # never leftwards, so that nothing reads upside down
    bend: float  # radians; above 0 it arches up
    stray: float  # how far the line lies from it, to either side


def _best_arcs(
    samples: Points, middles: Floats, crowding: Floats, length: float, px: int
) -> Iterator[tuple[int, _Arc]]:
    """For [stretch, sample]: smooth, clear, level and central ones first, each apart from those."""
    chords = samples[:, -1] - samples[:, 0]
    headings = np.exp(1j * np.angle(chords)) * np.where(chords.real < 0.05 * chords.imag, -1, 1)
    means = samples.mean(axis=1)
    local = (samples - means[:, None]) / headings[:, None]
    squares, y = local.real**2, local.imag
    centred = squares - squares.mean(axis=1, keepdims=True)
    bends = 2 * length * (centred * y).sum(axis=1) / ((centred**2).sum(axis=1) + 1e-9)
    bends = bends.clip(-_MOST_CURVE, _MOST_CURVE)
    strays = y - squares * (bends / 2 / length)[:, None]
    least, most = strays.min(axis=1), strays.max(axis=1)
    flaws = (most - least) / px + 0.4 * np.abs(bends) + 0.4 * headings.imag**2 + np.abs(_CANDIDATES)
    flaws += 1.2 * crowding
    flaws[np.abs(chords) < (_SHORTEST - 0.05) * length] = np.inf
    for _ in range(_TRIES):
        if flaws[at := int(flaws.round(6).argmin())] == np.inf:
            return
        level, stray = float(most[at] + least[at]) / 2, float(most[at] - least[at]) / 2
        middle = complex(means[at] + 1j * level * headings[at])
        yield at, _Arc(middle, complex(headings[at]), float(bends[at]), stray)
        flaws[np.abs(middles - middles[at]) < 0.4 * length] = np.inf


def _annotation(
    name: PathName,
    text: str,
    style: TextStyle,
    half: complex,
    arc: _Arc,
    gap: float,
    better: list[Annotation],
) -> Annotation:
    curve = 5 * round(math.degrees(arc.bend) / 5)
    style = style._replace(angle=round(math.degrees(cmath.phase(arc.heading))) % 360, curve=curve)
    parts, half = boxes_over(text, style, half)
    down = 1j * arc.heading * (gap + arc.stray)
    places = -down, down
    # It reaches the better stretches, since it depends on whether one of those has room.
    reach = reach_of(half, (*places, *(at.anchor - arc.middle for at in better)), parts)
    way = name.strand.way
    order = len(better), way.gm_only, text, arc.middle.real, arc.middle.imag, way
    item = Annotation(
        name, (Priority.PATH_NAME, order), arc.middle, half, reach, places, text, style
    )
    item.parts, item.one_of = parts, better[0].one_of if better else object()
    return item
