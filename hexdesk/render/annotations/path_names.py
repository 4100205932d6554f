"""Makes the annotations of the names that run along paths.

Only masks of edges are read, so on the players' map a name owes nothing to the course beyond the
fog.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain

import numpy as np

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Floats, Hex, to_arrays
from hexdesk.grid.layout import Layout
from hexdesk.render.annotations.labels import LABELS_GROW_UNTIL, SMALLEST_TEXT
from hexdesk.render.annotations.path_arcs import Course, name_stretches, repeat_px
from hexdesk.render.annotations.placement import ZOOM_STEP, Annotation, LabelSource
from hexdesk.render.annotations.sites import Priority, size_factor, styled_text
from hexdesk.render.geometry.hexagons import centres
from hexdesk.render.lines.own_kinds import HALF_WIDTH
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.world.paths import Strand
from hexdesk.world.things import PathKind

PATH_NAME_ZOOM = 7

_EM = 0.34  # map units
_WIDEST = 40  # ems, beyond which a name wraps
# From the middle of a line to the furthest that it is drawn, in map units.
_SWAY = {PathKind.RIVER: 0.17, PathKind.CANYON: 0.34, PathKind.BORDER: 0.14}
_USUAL_SWAY = 0.1
_LANE = 0.22  # how much further that is where it runs beside another way

Framing = Callable[[Annotation], Annotation | None]


@dataclass(eq=False)
class PathName:
    """The subject of the annotations of one strand."""

    strand: Strand
    edges: dict[Hex, int]


class PathNameTable:
    """The names that a scene shows. None is fitted to its line until it comes near a view."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.names = [
            PathName(strand, edges)
            for strand, edges in scene.world.shown_paths.strands.items()
            if strand.name and all(scene.shows(at, strand.way.gm_only) for at in ("names", "paths"))
        ]

    @cached_property
    def boxes(self) -> Floats:
        """[side, name], in map units."""
        hexes = to_arrays(chain.from_iterable(name.edges for name in self.names))
        hubs = centres(self.scene.world.grid, *hexes)
        starts = np.cumsum([0, *(len(name.edges) for name in self.names[:-1])])
        axes = hubs.real, hubs.imag
        return np.array(
            [end.reduceat(at, starts) for end in (np.minimum, np.maximum) for at in axes]
        )

    def course(self, name: PathName) -> Course:
        world, hexes = self.scene.world, sorted(name.edges)
        cells, inside = world.grid.indices(*to_arrays(hexes))
        others = np.zeros(len(hexes), np.uint8)
        for way, mask in world.shown_paths.masks.items():
            if way != name.strand.way and self.scene.shows("paths", way.gm_only):
                others |= mask.take(cells) * inside
        return tuple(zip(hexes, map(name.edges.__getitem__, hexes), others.tolist(), strict=True))


def path_name_source(table: PathNameTable, zoom: float, framed: Framing) -> LabelSource:
    if zoom < PATH_NAME_ZOOM or not table.names:
        return lambda box: ()
    factor = size_factor(table.scene)
    px = round(max(_EM * min(zoom, LABELS_GROW_UNTIL) * factor**0.5, (SMALLEST_TEXT + 1) * factor))
    left, top, right, bottom = table.boxes * zoom
    # No letter is two ems wide, and an annotation reaches the others of its repeat.
    lengths = np.array([min(2 * len(at.strand.name) + 2, _WIDEST) for at in table.names]) * px
    across, down = (
        np.minimum(extent + 2 * zoom, 1.1 * repeat_px(lengths)) + 0.6 * lengths + 3 * px + 2 * zoom
        for extent in (right - left, bottom - top)
    )
    left, top, right, bottom = left - across, top - down, right + across, bottom + down

    @cache
    def made(number: int) -> list[Annotation]:
        pairs = ((at, framed(at)) for at in _annotations(table, table.names[number], zoom, px))
        # Moved in from a picture's edge, it would leave its line.
        return [
            at if kept is at else replace(kept, places=tuple(filter(at.places.count, kept.places)))
            for at, kept in pairs
            if kept
        ]

    def near(box: Box) -> Iterator[Annotation]:
        close = (box.top < bottom) & (top < box.bottom) & (box.left < right) & (left < box.right)
        return chain.from_iterable(map(made, np.flatnonzero(close).tolist()))

    return near


def _annotations(
    table: PathNameTable, name: PathName, zoom: float, px: int
) -> Iterator[Annotation]:
    way, look, grid = name.strand.way, table.scene.style, table.scene.world.grid
    text, usual = styled_text(name.strand.name, Face.WATER, _WIDEST, way.gm_only, look)
    if not text:
        return
    usual = usual._replace(px=px, ink=usual.ink if way.gm_only or way.is_river else look.ink)
    sway = 0.07 + HALF_WIDTH * way.own.width if way.own else _SWAY.get(way.kind, _USUAL_SWAY)
    clear = sway * zoom * ZOOM_STEP, 0 if way.is_river else _LANE * zoom
    layout = Layout(orientation=grid.orientation, shifted=grid.shifted)
    for repeat in name_stretches(table.course(name), layout, zoom, text, usual, *clear):
        one_of = object()
        for rank, (anchor, half, reach, places, style, parts) in enumerate(repeat):
            order = Priority.PATH_NAME, (rank, way.gm_only, text, anchor.real, anchor.imag, way)
            item = Annotation(name, order, anchor, half, reach, places, text, style, parts=parts)
            item.one_of = one_of
            yield item
