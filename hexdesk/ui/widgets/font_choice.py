"""A list of the map's fonts, each written in itself."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from hexdesk.render.text.fonts import FACES, map_font
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.styles import FONTS

_SAMPLE_PX = 15


class FontChoice(Choice):
    """None is the font that the map's style has."""

    def __init__(self) -> None:
        super().__init__({None: "Usual"} | FONTS)

    def showPopup(self) -> None:
        widths = []
        for at, (name, title) in enumerate(FONTS.items(), 1):
            font = map_font(FACES[name], _SAMPLE_PX)
            self.setItemData(at, font, Qt.ItemDataRole.FontRole)
            widths.append(QFontMetrics(font).horizontalAdvance(title))
        self.view().setMinimumWidth(max(widths) + 3 * _SAMPLE_PX)
        super().showPopup()
