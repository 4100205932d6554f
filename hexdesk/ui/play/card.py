"""A few lines that stand beneath the dock's page, and take their room from it."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from hexdesk.ui.rich_text.prose import Prose

_LEAST_PX = 30


class DockCard(Prose):
    """As tall as its words, up to a share of the window. With none, it is hidden."""

    def __init__(self, name: str, role: str, share: float) -> None:
        super().__init__(name)
        self._share = share
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.hide()

    def sizeHint(self) -> QSize:
        needed = round(self.document().size().height()) + 2 * self.frameWidth() + 1
        return QSize(self.width(), min(needed, round(self.window().height() * self._share)))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, _LEAST_PX)

    def finish(self, page: str) -> bool:
        changed = super().finish(page)
        self.setVisible(bool(page))
        return changed
