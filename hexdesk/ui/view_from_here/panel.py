"""The GM's copy of the view, over the map, and turning either copy by a drag."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from hexdesk.render.landscape.projection import DESIGN_HEIGHT, DESIGN_WIDTH
from hexdesk.render.style.palette import FOG, HALO
from hexdesk.ui.map.view import MapView
from hexdesk.ui.view_from_here.showing import LandscapeShow
from hexdesk.ui.widgets.basics import button, column, icon_button, label, literal, row, tip

_MARGIN_PX, _BAR_PX = 12, 56


class DragToTurn(QObject):
    """The landscape follows the pointer across a widget that shows it."""

    def __init__(self, show: LandscapeShow, widget: QWidget) -> None:
        super().__init__(widget)
        self._show, self._last = show, 0.0
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and isinstance(watched, QWidget):
            last, self._last = self._last, event.position().x()
            if (
                event.type() == QEvent.Type.MouseMove
                and event.buttons() & Qt.MouseButton.LeftButton
            ):
                round_trip = DESIGN_WIDTH * watched.height() / DESIGN_HEIGHT
                self._show.drag((last - self._last) / round_trip * 360)
        return False


class _Picture(QWidget):
    def __init__(self, show: LandscapeShow) -> None:
        super().__init__()
        self._show = show
        self.setAccessibleName("The view from here")
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        DragToTurn(show, self)
        show.stale.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._show.panorama:
                self._show.draw(painter, QSizeF(self.size()))
            else:
                painter.fillRect(self.rect(), QColor(FOG))
                painter.setPen(QColor(HALO))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Painting the view…")


class LandscapePanel(QFrame):
    def __init__(self, show: LandscapeShow, view: MapView) -> None:
        super().__init__(view)
        self.landscape, self._view = show, view
        self.picture, self.text, self._end = _Picture(show), label(), button("", show.hide)
        self._turns = {
            side: icon_button(f"chevron-{side}", f"Turn {side}", partial(show.turn, way))
            for side, way in (("left", -1), ("right", 1))
        }
        self.setProperty("role", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        bar = row(*self._turns.values(), self.text, None, self._end)
        self.setLayout(column(self.picture, bar, margin=6))
        self.hide()
        show.changed.connect(self._follow)
        view.resized.connect(self._follow)

    def _follow(self) -> None:
        projector, keys = self.landscape.projector, self._view.session.keys
        self.setVisible(self.landscape.vista is not None)
        if self.isHidden():
            return
        behind = "the curtain" if projector.curtained else "a card" if projector.shot.card else ""
        words = "Frozen." if projector.frozen else "Drag to turn."
        self.text.setText(f"The players' screen shows {behind}." if behind else words)
        self._end.setText(literal(keys.caption("Back to the map", "landscape")))
        for side, turn in self._turns.items():
            turn.setToolTip(tip(f"Turn {side}", keys.name(f"turn_{side}")))
            turn.setEnabled(not projector.frozen)
        room = self._view.size().toSizeF() - QSizeF(4 * _MARGIN_PX, 4 * _MARGIN_PX + _BAR_PX)
        shape = QSizeF(projector.size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.picture.setFixedSize(shape.toSize().expandedTo(QSizeF(160, 90).toSize()))
        self.adjustSize()
        self.move((self._view.width() - self.width()) // 2, _MARGIN_PX)
        self.raise_()
        self.picture.update()
