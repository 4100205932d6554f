"""A button that keeps its size, and fits its words to that."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from hexdesk.ui.theme import set_icon
from hexdesk.ui.widgets.basics import literal, restyle

ICON_ROOM, PADDING = 23, 10
_SMALL_PX = 11  # as the style sheet has it


class FittedButton(QPushButton):
    """Words that are too long go onto more lines in smaller type, and only then are cut short."""

    def __init__(self, role: str, height: int, pixels: int = 13) -> None:
        super().__init__()
        self.words, self._icon, self._pixels = "", "", pixels
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(height)

    def say(self, words: str, icon: str = "") -> None:
        self.words, self._icon = words, icon
        set_icon(self, icon)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.ensurePolished()
        room, font = self.width() - PADDING - ICON_ROOM * bool(self._icon), QFont(self.font())
        for pixels in (self._pixels, _SMALL_PX):
            font.setPixelSize(pixels)
            metrics = QFontMetrics(font)
            lines, most = _wrapped(self.words, metrics, room), self.height() // (pixels + 3)
            if len(lines) <= most and max(map(metrics.horizontalAdvance, lines)) <= room:
                break
        else:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])] * (len(lines) >= most)
            lines = [metrics.elidedText(at, Qt.TextElideMode.ElideRight, room) for at in lines]
        restyle(self, "small", pixels == _SMALL_PX)
        self.setText(literal("\n".join(lines)))


def _wrapped(words: str, metrics: QFontMetrics, room: int) -> list[str]:
    lines: list[str] = []
    for paragraph in words.split("\n"):
        first, *rest = paragraph.split(" ")
        lines.append(first)
        for word in rest:
            if metrics.horizontalAdvance(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines
