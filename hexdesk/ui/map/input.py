"""Pointer and key input on the GM's map."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QKeyCombination, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from hexdesk.grid.layout import SQRT3
from hexdesk.ui.map.camera import CameraView
from hexdesk.ui.session import Mode, Session
from hexdesk.ui.tools.select import SelectTool
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.steering import Grab

# Many Linux desktops keep Alt-drag for moving windows, so Ctrl does the same.
_ALT = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MENU_KEYS = (
    QKeyCombination(Qt.Key.Key_Menu),
    QKeyCombination(Qt.KeyboardModifier.ShiftModifier, Qt.Key.Key_F10),
)
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class ToolView(CameraView):
    """Turns input into pans and gestures of the tool in hand. A gesture is one undo step."""

    hovered = Signal()
    double_clicked = Signal(object)  # a Pointer, with the Select tool
    escaped = Signal()
    dismissed = Signal()  # Escape, with no gesture for it to cancel
    menu_wanted = Signal(object, object)  # a Pointer, and where on the screen
    tool_taken = Signal()
    tool_used = Signal()  # a gesture has ended, or was cancelled

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tool: Tool = SelectTool(session)
        self.pointer: Pointer | None = None
        self._using_tool = False
        self._grab: Grab | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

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

    def _track_pointer(self, event: QMouseEvent) -> Pointer:
        grid, old = self.session.world.grid, self.pointer
        x, y = self.camera.to_map(event.position().x(), event.position().y())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        alt, scale = bool(event.modifiers() & _ALT), self.camera.scale
        place = grid.hex_at(x, y)
        new = self.pointer = Pointer(place, grid.sextant_at(x, y, place), x, y, shift, alt, scale)
        if old and (brush := self._brush):
            if old.hex != place:
                self._frames.request_part(
                    self._rect_around((old.hex, place), brush.size.get() * SQRT3 + 1)
                )
                self.hovered.emit()
        elif (
            self._using_tool
            or self.tool.follows_closely
            or old is None
            or replace(old, x=x, y=y) != new
        ):
            self._frames.request()
            self.hovered.emit()
            if not self._using_tool:
                self._choose_cursor()
        return new

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._using_tool or self._grab is not None:
            return
        pointer = self._track_pointer(event)
        pans = self.tool.pans and not self.tool.grabs(pointer)
        if event.button() != Qt.MouseButton.LeftButton or pans:
            self._grab = Grab(event.position())
        else:
            self._begin(pointer)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        world = self.session.world
        if isinstance(self.tool, SelectTool) and event.button() == Qt.MouseButton.LeftButton:
            self.double_clicked.emit(self._track_pointer(event))
        if world is self.session.world and not QApplication.activePopupWidget():
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab is not None:
            if camera := self._grab.drag(self.camera, event.position()):
                self.look(camera)
        elif self._using_tool:
            self.tool.drag(self._track_pointer(event))
        else:
            self._track_pointer(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        clicked = left and self._grab is not None and not self._panning and self.tool.pans
        right = event.button() == Qt.MouseButton.RightButton
        asks = right and self._grab is not None and not self._panning
        if self._panning:
            self.update()  # the tool's preview comes back
        self._grab = None
        pointer = self._track_pointer(event)
        if clicked:
            self._begin(pointer)
        if left and self._using_tool:
            self._finish(pointer)
        if asks:
            self.menu_wanted.emit(pointer, event.globalPosition().toPoint())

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
        self.session.campaign.cancel()
        self._let_go()

    def _let_go(self) -> None:
        """The tool forgets what it was in the middle of."""
        self._using_tool = False
        self.tool.cancel()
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, grid, place = event.key(), self.session.world.grid, self.session.hex
        if key == Qt.Key.Key_Escape:
            if not (self._using_tool or self.tool.waiting):
                self.dismissed.emit()
            self.cancel_gesture()
            self.escaped.emit()
        elif self.session.on_plan:
            super().keyPressEvent(event)
        elif key in _ARROWS:
            across, down = _ARROWS[Qt.Key(key)]
            column, row = grid.to_offset(*(place or grid.hex_at(self.camera.x, self.camera.y)))
            if grid.contains(target := grid.hex(column + across, row + down)):
                self.go_to(target)
        elif place and not self._using_tool and event.keyCombination() in _MENU_KEYS:
            x, y = grid.spot(place, self.session.sextant)
            at = self.mapToGlobal(QPoint(*map(round, self.camera.to_screen(x, y))))
            self.menu_wanted.emit(Pointer(place, self.session.sextant, x, y), at)
        elif key in _ENTER and place and self.session.mode is Mode.EDIT and not self._using_tool:
            x, y = grid.spot(place, self.session.sextant)
            pointer = Pointer(place, self.session.sextant, x, y, scale=self.camera.scale)
            self._begin(pointer)
            self._finish(pointer)
        else:
            super().keyPressEvent(event)
