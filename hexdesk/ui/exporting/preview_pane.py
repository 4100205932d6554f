"""The export's preview, in which title, legend, scale and compass can be dragged."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from hexdesk.export.furniture import Arrangement
from hexdesk.export.furniture.text import moved
from hexdesk.ui import theme

Place = tuple[float, float]

_MAT = 12
_KEY_STEP = 0.1  # of the way across the map
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PreviewPane(QWidget):
    """Shows a picture as large as it fits. `placed` gives an ornament's name and its new place."""

    placed = Signal(str, object)  # the place is None for the margin

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.arrangement: Arrangement | None = None
        self._chosen = ""  # the ornament under the pointer, or that the keys move
        self._pressed: QPointF | None = None
        self._grip = QPointF()  # from the pointer to the ornament's middle, in its own sizes
        self._dragged = False
        self._place: Place | None = None
        self.setAccessibleName("Preview")
        self.setMinimumSize(300, 200)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def put(self, image: QImage | None, arrangement: Arrangement | None = None) -> None:
        self.image = image
        self.arrangement = arrangement if image and arrangement and arrangement.boxes else None
        if not (self.arrangement and self._chosen in self.arrangement.boxes):
            self._chosen = ""
        self._pressed, self._dragged = None, False
        policy = Qt.FocusPolicy.StrongFocus if self.arrangement else Qt.FocusPolicy.NoFocus
        self.setFocusPolicy(policy)
        self.update()

    def _picture_box(self, image: QImage) -> QRectF:
        room = QSizeF(self.size()) - QSizeF(2 * _MAT, 2 * _MAT)
        size = QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        spare = QSizeF(self.size()) - size
        return QRectF(QPointF(round(spare.width() / 2), round(spare.height() / 2)), size)

    @property
    def to_widget(self) -> QTransform:
        """From the arrangement's lengths."""
        if not (self.image and self.arrangement):
            return QTransform()
        box = self._picture_box(self.image)
        shown = self.arrangement.scaled(box.width() / self.image.width())
        return shown.transform * QTransform.fromTranslate(box.x(), box.y())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and self.arrangement:
            at = self._point_at(event)
            if self._chosen:
                box, self._pressed = self.arrangement.boxes[self._chosen], event.position()
                off = box.center() - at
                self._grip = QPointF(off.x() / box.width(), off.y() / box.height())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (shown := self.arrangement):
            return
        if self._pressed is None:
            self._point_at(event)
            return
        way = (event.position() - self._pressed).manhattanLength()
        self._dragged |= way >= QApplication.startDragDistance()
        at = self.to_widget.inverted()[0].map(event.position())
        size = shown.ornaments[self._chosen].size
        middle = at + QPointF(self._grip.x() * size.width(), self._grip.y() * size.height())
        self._place = shown.place_at(self._chosen, middle) if shown.room.contains(at) else None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            dropped, self._pressed, self._dragged = self._dragged, None, False
            if dropped:
                self.placed.emit(self._chosen, self._place)
            self.update()

    def _point_at(self, event: QMouseEvent) -> QPointF:
        """Chooses the ornament under the pointer."""
        at = self.to_widget.inverted()[0].map(event.position())
        boxes = self.arrangement.boxes if self.arrangement else {}
        chosen = next((name for name in reversed(boxes) if boxes[name].contains(at)), "")
        self.setCursor(Qt.CursorShape.OpenHandCursor if chosen else Qt.CursorShape.ArrowCursor)
        if chosen != self._chosen:
            self._chosen = chosen
            self.update()
        return at

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown, key = self.arrangement, Qt.Key(event.key())
        if self._pressed is not None:  # any key gives the drag up
            self._pressed, self._dragged = None, False
        elif shown and key is Qt.Key.Key_Space:
            names = list(shown.boxes)
            after = names.index(self._chosen) + 1 if self._chosen else 0
            self._chosen = names[after % len(names)]
        elif shown and self._chosen and key in _ARROWS:
            place = shown.place_at(self._chosen, shown.boxes[self._chosen].center())
            x, y = (
                round(min(max(at + way * _KEY_STEP, 0), 1), 3)
                for at, way in zip(place, _ARROWS[key], strict=True)
            )
            shown.boxes[self._chosen] = shown.box_at(self._chosen, (x, y))
            self.placed.emit(self._chosen, (x, y))
        elif self._chosen and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.placed.emit(self._chosen, None)
        else:
            super().keyPressEvent(event)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.current().border))
            painter.setBrush(QColor(theme.current().hover))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self.image is None:
                return
            box, ratio = self._picture_box(self.image), self.devicePixelRatioF()
            fitted = self.image.scaled(
                (box.size() * ratio).toSize(),
                Qt.AspectRatioMode.IgnoreAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            fitted.setDevicePixelRatio(ratio)
            painter.drawImage(box.topLeft(), fitted)
            if self.arrangement and self._chosen:
                self._draw_chosen(painter, self.arrangement)

    def _draw_chosen(self, painter: QPainter, shown: Arrangement) -> None:
        to_widget, box = self.to_widget, shown.boxes[self._chosen]
        if self._dragged and self._place:
            painter.fillRect(to_widget.mapRect(box), QColor(255, 255, 255, 150))
            box = shown.box_at(self._chosen, self._place)
            middle = to_widget.map(box.center())
            with moved(painter, middle.x(), middle.y(), to_widget.m11()):
                shown.ornaments[self._chosen].draw(painter)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.current().accent), 1.5, Qt.PenStyle.DashLine))
        painter.drawRect(to_widget.mapRect(box))
