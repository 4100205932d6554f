"""The version, credits and licences."""

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QTabWidget, QWidget

from hexdesk import __version__
from hexdesk.base.bundled import LICENCES, RESOURCES
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.help.reader import Reader
from hexdesk.ui.widgets.basics import column, label, row
from hexdesk.ui.widgets.fields import Paragraph


class AboutDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About hexdesk")
        self.credits, tabs = Reader("Credits"), QTabWidget()
        self.credits.present((RESOURCES / "CREDITS.md").read_text("utf-8"))
        tabs.setAccessibleName("Credits and licences")
        tabs.setTabBarAutoHide(True)
        tabs.addTab(self.credits, "Credits")
        if LICENCES.is_file():
            licences = Paragraph("Licences")
            licences.setReadOnly(True)
            licences.put(LICENCES.read_text("utf-8"))
            tabs.addTab(licences, "Licences")
        icon = label()
        icon.setPixmap(QApplication.windowIcon().pixmap(72))
        version = label(f"Version {__version__} · a hex map editor and hexcrawl player", "muted")
        top = row(icon, column(label("hexdesk", "masthead"), version, spacing=0), None, spacing=14)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.resize(660, 560)
        self.present(column(top, tabs, spacing=12))
