"""The frame around a stamp, and what dragging each part of it does."""

import cmath
import math
from enum import Enum, auto

import numpy as np

from hexdesk.base.limits import MAX_STAMP_SIZE, MIN_STAMP_SIZE
from hexdesk.grid.layout import SQRT3, Point
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.art import art_of
from hexdesk.render.stamps.drawing import SMALLEST_STAMP, PlacedStamp, draw_stamps, motif_of
from hexdesk.render.stamps.table import stamp_table
from hexdesk.ui.tools.tool import Pointer
from hexdesk.world.plans import point_of
from hexdesk.world.stamps import Stamp
from hexdesk.world.world import World

_HANDLE_PX, _KNOB_PX = 7, 22
_SMALLEST_HALF_PX = 11  # so that a tiny stamp's corners leave some of it to hold
_SNAP_DEGREES = 15


class StampPart(Enum):
    BODY = auto()  # moves it
    CORNER = auto()  # scales it
    KNOB = auto()  # turns it


class StampFrame:
    def __init__(self, scene: Scene, stamp: Stamp, scale: float) -> None:
        """`scale` is the view's, in pixels per map unit."""
        self._scene, self.stamp, self._scale = scene, stamp, scale
        self._art = art_of(motif_of(stamp), scene.style, scene.world.pictures)
        self._middle = complex(*point_of(scene.world.grid, stamp))
        self._turn = cmath.rect(1, math.radians(stamp.angle))
        half, least = self._art.half * stamp.size * SQRT3, _SMALLEST_HALF_PX / scale
        self._half = complex(max(half.real, least), max(half.imag, least))

    def _on_map(self, own: complex) -> Point:
        at = self._middle + own * self._turn
        return at.real, at.imag

    @property
    def corners(self) -> list[Point]:
        half = self._half
        return list(map(self._on_map, (half, -half.conjugate(), -half, half.conjugate())))

    @property
    def knob(self) -> Point:
        return self._on_map(-1j * (self._half.imag + _KNOB_PX / self._scale))

    def holds(self, point: Point) -> bool:
        own = (complex(*point) - self._middle) / self._turn
        return abs(own.real) <= self._half.real and abs(own.imag) <= self._half.imag

    def handle_at(self, point: Point) -> StampPart | None:
        handles = {self.knob: StampPart.KNOB} | dict.fromkeys(self.corners, StampPart.CORNER)
        near = (at for at in handles if math.dist(at, point) * self._scale <= _HANDLE_PX)
        return next(map(handles.get, near), None)

    def dragged(self, part: StampPart, start: Pointer, now: Pointer) -> Stamp | None:
        """None if that would take it off the map."""
        before, after = (complex(*at.point) - self._middle for at in (start, now))
        if part is StampPart.BODY:
            return stamp_at(self._scene.world, self.stamp, self._middle + after - before)
        if not before:  # it has been changed during the drag
            return None
        if part is StampPart.CORNER:
            size = round(self.stamp.size * abs(after / before), 2)
            return self.stamp.but(size=min(max(size, MIN_STAMP_SIZE), MAX_STAMP_SIZE))
        step = _SNAP_DEGREES if now.shift else 1
        angle = self.stamp.angle + math.degrees(cmath.phase(after / before))
        return self.stamp.but(angle=math.remainder(round(angle / step) * step, 360) + 0.0)

    def draw_ghost(self, overlay: Overlay, opacity: float) -> None:
        at = complex(*overlay.camera.to_screen(self._middle.real, self._middle.imag))
        placed = PlacedStamp.of(self.stamp, self._art, at, self._scale)
        overlay.painter.setOpacity(opacity)
        draw_stamps(overlay.painter, [placed], self._scene.style)
        overlay.painter.setOpacity(1)

    def draw_handles(self, overlay: Overlay) -> None:
        overlay.loop(self.corners, SELECTED, 1.5)
        overlay.segments([self._on_map(-1j * self._half.imag), self.knob], SELECTED, 1.5)
        for at in self.corners:
            overlay.dot(at, SELECTED)
        overlay.dot(self.knob, SELECTED, 6)


def stamp_at(world: World, stamp: Stamp, middle: complex) -> Stamp | None:
    """None off the map, where the players could never come to know it."""
    place = world.grid.hex_at(middle.real, middle.imag)
    offset = middle - complex(*world.grid.centre(*place))
    nudge = round(offset.real, 3), round(offset.imag, 3)
    return stamp.but(hex=place, offset=nudge) if world.grid.contains(place) else None


def stamp_under(scene: Scene, pointer: Pointer) -> int | None:
    """Of overlapping stamps, the smallest, which could not be picked anywhere else."""
    table = stamp_table(scene.world)
    apart = np.abs(table.points - complex(*pointer.point))
    shown = table.sides * pointer.scale >= SMALLEST_STAMP
    near = np.flatnonzero((apart <= table.reaches) & shown)
    for at in near[np.lexsort((apart[near], table.sides[near]))].tolist():
        stamp = table.stamps[at]
        pickable = scene.shows("stamps", stamp.gm_only) and scene.world.is_editable(stamp)
        if pickable and StampFrame(scene, stamp, pointer.scale).holds(pointer.point):
            return int(table.keys[at])
    return None
