"""The size of the selection, and buttons for what can be done with it."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from hexdesk.ui.tools.selection import Selection
from hexdesk.ui.widgets.basics import column, label, row

_COMMANDS = ("cut", "copy", "paste", "delete", "fill_selection", "generate_into", "stock")


def action_button(action: QAction) -> QToolButton:
    """Small enough for six to fit across the tool panel."""
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(18, 18))
    made.setFixedSize(30, 30)
    return made


class SelectionPanel(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self.count, self._buttons = label(role="muted"), row(spacing=1)
        self.setLayout(column(self.count, self._buttons, spacing=2))
        selection.changed.connect(self._show_count)
        self._show_count()

    def offer(self, actions: Mapping[str, QAction]) -> None:
        """The menus, whose actions these are, are made after the tools."""
        if not self._buttons.count():
            for name in _COMMANDS:
                self._buttons.addWidget(action_button(actions[name]))

    def _show_count(self) -> None:
        count = self._selection.count
        words = {0: "Nothing selected", 1: "1 hex selected"}
        self.count.setText(words.get(count, f"{count:,} hexes selected"))
