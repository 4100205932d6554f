"""The GM's map: the camera, and pointer and key input for the tool in hand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.grid.layout import SQRT3
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import PARTY
from hexdesk.sight.hextable import unpack
from hexdesk.ui import theme
from hexdesk.ui.pacing import Pacer
from hexdesk.ui.session import Mode, Session, touches
from hexdesk.ui.tools.select import SelectTool
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.steering import Grab, steered
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic

_KNOWLEDGE = (Topic.KNOWLEDGE, Topic.FINDINGS)
_RIM_PX = 12  # more than a brush's outline, or any rounding, adds to a shape
# Many Linux desktops keep Alt-drag for moving windows, so Ctrl does the same.
_ALT = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class MapView(QWidget):
    hovered = Signal()
    escaped = Signal()
    dismissed = Signal()  # Escape, with no gesture for it to cancel
    resized = Signal()
    tool_used = Signal()  # a gesture has ended, or was cancelled

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tool: Tool = SelectTool(session)
        self.overlays: list[Callable[[Overlay], None]] = []
        self.underlays: list[Callable[[Overlay], None]] = []  # beneath markers and names
        self.pointer: Pointer | None = None
        self.camera = Camera(0, 0, 30, self.width(), self.height())
        self.renderer = MapRenderer(Scene(session.world))
        self._options = {"numbers": True, "sextants": False}
        self.hidden: frozenset[str] = frozenset()  # layers, on this view only
        self._fitting = True  # stay fitted through resizes, until the GM moves the camera
        self._using_tool = self._edited = False
        self._grab: Grab | None = None
        self._covered = QRect()
        self._pacer = Pacer(self, self.renderer)
        # A step's own frame shows the marker, the dock and the projector. The veil comes after.
        self._after_step = deferred(self, 50, self._follow_knowledge)
        # After the frame, which would otherwise have to draw the status bar too.
        self._under_pointer = deferred(self, 4, self.hovered.emit)
        self._learnt: list[tuple[Ints, Ints]] = []

        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.map_shown.connect(self._open)
        session.party_chosen.connect(self.restage)
        session.changed.connect(self._hear)
        session.selected.connect(self.update)

    def set_tool(self, tool: Tool) -> None:
        self.cancel_gesture()
        self.tool = tool
        self._choose_cursor()
        self.restage()

    @property
    def complete(self) -> bool:
        """Whether the last frame had all its detail."""
        return self._pacer.complete

    @property
    def _brush(self) -> StrokeTool | None:
        """The tool, while it makes a stroke."""
        return self.tool if self._using_tool and isinstance(self.tool, StrokeTool) else None

    @property
    def _panning(self) -> bool:
        return self._grab is not None and self._grab.panning

    def _choose_cursor(self) -> None:
        shapes = Qt.CursorShape
        if self.pointer and self.tool.grabs(self.pointer):
            self.setCursor(shapes.ClosedHandCursor if self._using_tool else shapes.OpenHandCursor)
        else:
            self.setCursor(shapes.ArrowCursor if self.tool.pans else shapes.CrossCursor)

    def set_options(self, **options: bool) -> None:
        if options != self._options:
            self._options = options
            self.restage()

    def flip_layer(self, name: str) -> None:
        self.hidden ^= {name}
        self.restage()

    def restage(self) -> None:
        """Follow a change of campaign, mode, tool or theme."""
        session, levels = self.session, None
        known = session.campaign.knowledge.known
        if session.mode is Mode.PLAY and len(known.keys):
            levels = np.zeros(session.world.grid.shape, np.uint8)
            self._note_levels(levels, *unpack(known.keys))
        pictured = session.world.settings.backdrop is not None
        scene = Scene(
            session.world,
            levels=levels,
            hidden=self.hidden,
            desk=theme.current().desk,
            numbers=self._options["numbers"],
            sextants=self._options["sextants"],
            heights=self.tool.scene_option == "heights",
            regions=self.tool.scene_option == "regions",
            terrain_tint=pictured and self.tool.scene_option == "terrain_tint",
            pinned_labels=self.tool.scene_option == "pinned_labels",
            party=self._party(),
        )
        self.renderer.set_scene(scene)
        self.update()

    def _party(self) -> Hex | None:
        journey = self.session.campaign.journey_here
        return journey.hex if journey and self.session.mode is Mode.PLAY else None

    def _note_levels(self, levels: NDArray[np.uint8], q: Ints, r: Ints) -> None:
        cells, inside = self.session.world.grid.indices(q, r)
        levels.put(cells[inside], self.session.campaign.knowledge.levels(q, r)[inside])

    def _open(self) -> None:
        self.pointer = None
        self.restage()
        self.fit()

    def _hear(self, changes: Sequence[Change]) -> None:
        if self.pointer and changes:
            self._under_pointer.start()
        if touches(changes, Topic.GRID, Topic.SETTINGS):
            self.restage()
            if self._fitting:
                self.fit()
        self._edited = bool(changes)
        self._learnt += (at.hexes for at in changes if at.topic is Topic.KNOWLEDGE and at.hexes)
        box = self.renderer.invalidate(at for at in changes if at.topic not in _KNOWLEDGE)
        if touches(changes, Topic.JOURNEY):
            self._after_step.start()
        elif self._learnt:
            self._follow_knowledge()
        if box and self._brush:
            self._pacer.hurry_part(self._pixels(box, self.renderer.reach(self.camera)))
        else:
            self._pacer.hurry()

    def _around(self, hexes: Iterable[Hex], margin: float) -> QRect:
        x, y = zip(*starmap(self.session.world.grid.centre, hexes), strict=True)
        return self._pixels(Box(min(x), min(y), max(x), max(y)), margin)

    def _pixels(self, box: Box, margin: float) -> QRect:
        """Those within a margin of a box, both in map units."""
        left, top = self.camera.to_screen(box.left - margin, box.top - margin)
        right, bottom = self.camera.to_screen(box.right + margin, box.bottom + margin)
        width, height = round(right - left) + 2 * _RIM_PX, round(bottom - top) + 2 * _RIM_PX
        return QRect(round(left) - _RIM_PX, round(top) - _RIM_PX, width, height)

    def _follow_knowledge(self) -> None:
        """Move the veil, and clear a place among the names for the party's marker."""
        learnt, self._learnt, levels = self._learnt, [], self.renderer.scene.levels
        if levels is not None and len(self.session.campaign.knowledge.known.keys):
            for hexes in learnt:
                self._note_levels(levels, *hexes)
            self.renderer.invalidate(Change(Topic.KNOWLEDGE, hexes) for hexes in learnt)
        elif learnt:
            self.restage()
        self.renderer.set_party(self._party())
        self.update()

    def look(self, camera: Camera) -> None:
        """Move the camera, but never so far that the map is lost."""
        box = self.session.world.grid.box()
        x, y = min(max(camera.x, box.left), box.right), min(max(camera.y, box.top), box.bottom)
        self.camera, self._fitting = camera.centred(x, y), False
        self._pacer.hurry()

    def keep_clear(self, covered: QRect) -> None:
        """Something lies over this part of the view, in its bottom left corner."""
        if covered != self._covered:
            self._covered = covered
            if self._fitting:
                self.fit()

    def fit(self) -> None:
        box, covered = self.session.world.grid.box(), self._covered

        def leaving(left: int, below: int) -> Camera:
            whole = self.camera
            room = replace(whole, width=whole.width - left, height=whole.height - below)
            fitted = room.fitted(box, margin_px=14).panned(left / 2, -below / 2)
            return replace(fitted, width=whole.width, height=whole.height)

        camera = leaving(0, 0)
        left, bottom = camera.to_screen(box.left, box.bottom)
        if covered.isValid() and left < covered.right() and bottom > covered.top():
            ways = leaving(covered.right(), 0), leaving(0, self.height() - covered.top())
            camera = max(ways, key=lambda way: way.scale)
        self.look(camera)
        self._fitting = True

    def zoom(self, factor: float) -> None:
        self.look(self.camera.zoomed(factor))

    def position_of(self, place: Hex, sextant: int | None = None) -> QPointF:
        return QPointF(*self.camera.to_screen(*self.session.world.grid.spot(place, sextant)))

    def bring_into_view(self, place: Hex) -> None:
        margin = round(min(self.camera.scale, self.height() / 4))
        inner = self.rect().adjusted(margin, margin, -margin, -margin)
        at = self.position_of(place).toPoint()
        if not self._fitting and (self._covered.contains(at) or not inner.contains(at)):
            self.look(self.camera.centred(*self.session.world.grid.centre(*place)))

    def go_to(self, place: Hex) -> None:
        """Select a hex and show it close enough to read."""
        self.session.select(place)
        if self.camera.scale < 14:
            self.look(
                replace(self.camera, scale=36).centred(*self.session.world.grid.centre(*place))
            )
        self.bring_into_view(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera = self.camera.resized(self.width(), self.height(), self.devicePixelRatioF())
        if self._fitting:
            self.fit()
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (ratio := self.devicePixelRatioF()) != self.camera.ratio:
            self.camera = replace(self.camera, ratio=ratio)
        # A step or a stroke has had its share of the frame; detail comes after it.
        busy, self._edited = self._using_tool or self._edited or self._after_step.isActive(), False
        budget, part = 0 if busy else self._pacer.budget_ms, event.rect()
        with QPainter(self) as painter:
            overlay = Overlay(painter, self.camera, self.session.world.grid)
            under = partial(self._draw_under_signs, overlay, part)
            complete = self.renderer.paint(painter, self.camera, budget, under, part)
            for draw in self.overlays:
                draw(overlay)
            self.tool.annotate(overlay, None if self._panning else self.pointer)
        complete &= not self._using_tool or part == self.rect()
        self._pacer.painted(complete=complete, in_gesture=self._using_tool)

    def _draw_under_signs(self, overlay: Overlay, part: QRect) -> None:
        for draw in self.underlays:
            draw(overlay)
        if self.pointer and not self._panning:
            self.tool.preview(overlay, self.pointer)
        place = self.session.hex
        if place and part.intersects(self._around([place], 1)):
            overlay.outline([place], PARTY, 2.5)
            overlay.sextants(place, PARTY, numbered=True)

    def _point(self, event: QMouseEvent) -> Pointer:
        grid, old = self.session.world.grid, self.pointer
        x, y = self.camera.to_map(event.position().x(), event.position().y())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        alt, scale = bool(event.modifiers() & _ALT), self.camera.scale
        place = grid.hex_at(x, y)
        new = self.pointer = Pointer(place, grid.sextant_at(x, y, place), x, y, shift, alt, scale)
        if old and (brush := self._brush):
            if old.hex != place:
                self._pacer.hurry_part(self._around((old.hex, place), brush.size.get() * SQRT3 + 1))
                self._under_pointer.start()
        elif (
            self._using_tool
            or self.tool.follows_closely
            or old is None
            or replace(old, x=x, y=y) != new
        ):
            self._pacer.hurry()
            self.hovered.emit()
            if not self._using_tool:
                self._choose_cursor()
        return new

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._using_tool or self._grab is not None:
            return
        pointer = self._point(event)
        pans = self.tool.pans and not self.tool.grabs(pointer)
        if event.button() != Qt.MouseButton.LeftButton or pans:
            self._grab = Grab(event.position())
        else:
            self._begin(pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab is not None:
            if camera := self._grab.drag(self.camera, event.position()):
                self.look(camera)
        elif self._using_tool:
            self.tool.drag(self._point(event))
        else:
            self._point(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        clicked = left and self._grab is not None and not self._panning and self.tool.pans
        if self._panning:
            self.update()  # the tool's preview comes back
        self._grab = None
        pointer = self._point(event)
        if clicked:
            self._begin(pointer)
        if left and self._using_tool:
            self._finish(pointer)

    def _begin(self, pointer: Pointer) -> None:
        self._using_tool = True
        self._choose_cursor()
        self.session.begin_drag()
        self.tool.press(pointer)

    def _finish(self, pointer: Pointer) -> None:
        self._using_tool = False
        try:
            self.tool.release(pointer)
            self.session.campaign.commit()
        finally:
            self.session.end_drag()
        self._gesture_ended()

    def cancel_gesture(self) -> None:
        self._using_tool = False
        self.tool.cancel()
        self.session.campaign.cancel()
        self.session.end_drag()
        self._gesture_ended()

    def _gesture_ended(self) -> None:
        self._choose_cursor()
        self.update()
        self.tool_used.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # The release may never come here, and the stroke so far is the GM's work.
        if self._using_tool and self.pointer:
            self._finish(self.pointer)

    def leaveEvent(self, event: QEvent) -> None:
        if not self._using_tool:
            self.pointer = None
            self.hovered.emit()
            self.update()

    def event(self, event: QEvent) -> bool:
        if camera := steered(self.camera, event):
            self.look(camera)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, grid, place = event.key(), self.session.world.grid, self.session.hex
        if key == Qt.Key.Key_Escape:
            if not (self._using_tool or self.tool.waiting):
                self.dismissed.emit()
            self.cancel_gesture()
            self.escaped.emit()
        elif key in _ARROWS:
            across, down = _ARROWS[Qt.Key(key)]
            column, row = grid.to_offset(*(place or grid.hex_at(self.camera.x, self.camera.y)))
            if grid.contains(target := grid.hex(column + across, row + down)):
                self.go_to(target)
        elif key in _ENTER and place and self.session.mode is Mode.EDIT and not self._using_tool:
            x, y = grid.spot(place, self.session.sextant)
            pointer = Pointer(place, self.session.sextant, x, y, scale=self.camera.scale)
            self._begin(pointer)
            self._finish(pointer)
        else:
            super().keyPressEvent(event)
