"""A list of the map's fonts, each written in itself."""

from PySide6.QtCore import Qt

from hexdesk.render.text.fonts import FACES, map_font
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.styles import FONTS

_SAMPLE_PX = 15


class FontChoice(Choice):
    """None is the font that the map's style has."""

    def __init__(self) -> None:
        super().__init__({None: "Usual"} | FONTS)

    def showPopup(self) -> None:
        for at, name in enumerate(FONTS, 1):
            self.setItemData(at, map_font(FACES[name], _SAMPLE_PX), Qt.ItemDataRole.FontRole)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * _SAMPLE_PX)
        super().showPopup()
