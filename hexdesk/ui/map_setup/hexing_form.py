"""Choosing the part of a world without hexes to bring in, and the miles to a hex."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hexdesk.formats.hexing import FEWEST_MILES, MOST_MILES, WHOLE, Hexing
from hexdesk.formats.imported import Hexless
from hexdesk.rules.words import counted
from hexdesk.ui import theme
from hexdesk.ui.map_setup.preview import Job, MapPreview, PreviewDialog
from hexdesk.ui.widgets.basics import button, form, row
from hexdesk.ui.widgets.fields import Number
from hexdesk.world.generator.pipeline import Checkpoint
from hexdesk.world.world import World

_NOTE = "Drag over the small map to take only a part of the world."
_LEAST_DRAG_PX = 4
_SIDES = ("Left", "Top", "Right", "Bottom")


class PartPicker(MapPreview):
    """The whole world, on which a drag marks a part."""

    dragged = Signal(object)  # the part, as `Hexing` has it

    def __init__(self, world: World) -> None:
        super().__init__()
        left, top, right, bottom = box = world.grid.box()
        self.setMinimumSize(0, 0)
        self.setFixedHeight(round(min(max(314 * (bottom - top) / (right - left), 100), 260)) + 16)
        self.setAccessibleName("The whole world")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.present(world, box, hidden=frozenset({"names", "sites", "grid"}))
        self.part: tuple[float, ...] = WHOLE
        self._start = QPointF()

    def _whole(self) -> QRectF:
        left, top, right, bottom = self._box
        return self.camera().transform().mapRect(QRectF(left, top, right - left, bottom - top))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        whole = self._whole()
        marked = QRectF(self._start, event.position()).normalized() & whole
        if min(marked.width(), marked.height()) >= _LEAST_DRAG_PX:
            marked.translate(-whole.topLeft())
            sides = marked.left(), marked.top(), marked.right(), marked.bottom()
            sizes = (whole.width(), whole.height()) * 2
            self.dragged.emit(
                [round(100 * at / of, 1) for at, of in zip(sides, sizes, strict=True)]
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        whole, (left, top, right, bottom) = self._whole(), (at / 100 for at in self.part)
        marked = QRectF(
            whole.left() + left * whole.width(),
            whole.top() + top * whole.height(),
            (right - left) * whole.width(),
            (bottom - top) * whole.height(),
        )
        around = QPainterPath()
        around.addRect(whole)
        around.addRect(marked)
        with QPainter(self) as painter:
            painter.fillPath(around, QColor(0, 0, 0, 120))
            painter.setPen(QPen(QColor(theme.current().accent), 2))
            painter.drawRect(marked)


class HexingDialog(PreviewDialog[Hexing]):
    """The miles follow the size of the part until the GM sets them."""

    def __init__(
        self, parent: QWidget, whole: World, hexless: Hexless, take: Callable[[Hexing], object]
    ) -> None:
        super().__init__(parent, f"Lay hexes on {whole.settings.title}")
        self._whole, self._hexless, self._chosen = whole, hexless, take
        self._miles_set = False
        self.picker = PartPicker(whole)
        self.miles = Number(FEWEST_MILES, MOST_MILES, whole.settings.miles_per_hex, whole=False)
        self.sides = [Number(0, 100, at, suffix="%", whole=False) for at in WHOLE]
        for name, side in zip(_SIDES, self.sides, strict=True):
            side.setAccessibleName(name)
            side.edited.connect(self._follow_part)
        self.miles.edited.connect(self._set_miles)
        self.picker.dragged.connect(self._put_part)
        controls = form(
            ("Miles to a hex", self.miles),
            ("Left and right", row(*self.sides[::2])),
            ("Top and bottom", row(*self.sides[1::2])),
            ("", button("Whole world", lambda: self._put_part(WHOLE))),
        )
        controls.insertRow(0, self.picker)
        self._present(controls, _NOTE)

    def _set_miles(self) -> None:
        self._miles_set = True
        self._changed()

    def _put_part(self, part: tuple[float, ...]) -> None:
        for side, value in zip(self.sides, part, strict=True):
            side.put(value)
        self._follow_part()

    def _follow_part(self) -> None:
        self.picker.part = tuple(side.get() for side in self.sides)
        self.picker.update()
        self._changed()

    def _job(self) -> Job[Hexing]:
        left, top, right, bottom = self.picker.part
        miles = self.miles.get() if self._miles_set else None

        def lay(_checkpoint: Checkpoint) -> tuple[World, Hexing]:
            hexing = Hexing((left, top, right, bottom), miles)
            return self._whole if hexing == Hexing() else self._hexless(hexing).world, hexing

        return lay

    def _show(self, world: World) -> None:
        grid = world.grid
        self.miles.put(world.settings.miles_per_hex)
        self.preview.present(world, grid.box())
        things = counted(len(world.sites), "site"), counted(len(world.regions), "realm")
        self.caption.setText(" · ".join([f"{grid.columns:,} × {grid.rows:,} hexes", *things]))

    def _take(self, result: Hexing) -> None:
        self.accepted.connect(lambda: self._chosen(result))
