"""The version, and credits."""

from PySide6.QtWidgets import QDialogButtonBox, QTextBrowser, QWidget

from hexdesk import __version__
from hexdesk.base.bundled import RESOURCES
from hexdesk.ui.dialogs.dialog import FormDialog
from hexdesk.ui.widgets.basics import column, label


class AboutDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About hexdesk")
        notices = QTextBrowser()
        notices.setOpenLinks(False)
        notices.setMarkdown((RESOURCES / "CREDITS.md").read_text("utf-8"))
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.resize(560, 480)
        self.present(column(label(f"hexdesk {__version__}", "title"), notices))
