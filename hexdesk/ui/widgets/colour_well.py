"""A field for a colour that may be left as it usually is."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QWidget

from hexdesk.ui.widgets.basics import button, icon_button, row

_SWATCH = QSize(44, 16)
_RIM = "#8c8c8c"  # or dark ink would be lost on a dark button, and paper on a light one


class ColourWell(QWidget):
    """Its value is None until a colour is chosen, and it then shows `usual`."""

    edited = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.usual = "#ffffff"
        self._colour: str | None = None
        self._pick = button("", self._ask, hint=name)
        self._pick.setAccessibleName(name)
        self._pick.setIconSize(_SWATCH)
        self._reset = icon_button("undo-2", f"{name}: back to the usual", lambda: self.choose(None))
        self.setLayout(row(self._pick, self._reset, None, spacing=2))

    def get(self) -> str | None:
        return self._colour

    def put(self, colour: str | None) -> None:
        self._colour, swatch = colour, QPixmap(_SWATCH)
        swatch.fill(QColor(_RIM))
        with QPainter(swatch) as painter:
            painter.fillRect(swatch.rect().adjusted(1, 1, -1, -1), QColor(colour or self.usual))
        self._pick.setIcon(QIcon(swatch))
        self._reset.setEnabled(colour is not None)

    def choose(self, colour: str | None) -> None:
        self.put(colour)
        self.edited.emit()

    def _ask(self) -> None:
        before, picker = self._colour, QColorDialog(QColor(self._colour or self.usual), self)
        picker.currentColorChanged.connect(lambda colour: self.choose(colour.name()))
        picker.colorSelected.connect(lambda colour: self.choose(colour.name()))
        picker.rejected.connect(lambda: self.choose(before))
        picker.finished.connect(picker.deleteLater)
        picker.open()
