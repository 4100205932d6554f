"""The window's layout, kept from one start to the next."""

from typing import cast

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import QWidget

from hexdesk.ui.key.drawer import KeyDrawer
from hexdesk.ui.session import Session


class RememberedLayout:
    """Keeps the window's place, the drawer's height and the side panel's width in the settings."""

    def __init__(
        self, window: QWidget, session: Session, drawer: KeyDrawer, settings: QSettings
    ) -> None:
        self.window, self.session, self.drawer, self.settings = window, session, drawer, settings

    def restore(self) -> None:
        window, drawer = self.window, self.drawer
        if not window.restoreGeometry(cast(QByteArray, self.settings.value("view/geometry", b""))):
            room = window.screen().availableGeometry().size()
            window.resize(QSize(1440, 860).boundedTo(room * 0.9))
            if room.height() < 960:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        drawer.panel_height = cast(
            int, self.settings.value("view/drawer", drawer.panel_height, int)
        )
        if self.settings.value("view/key", False, bool):
            drawer.toggle()

    def store(self) -> None:
        self.settings.setValue("view/geometry", self.window.saveGeometry())
        self.settings.setValue("view/drawer", self.drawer.panel_height)
        self.settings.setValue("view/key", self.drawer.is_open())

    @property
    def _side(self) -> str:
        return f"view/side_{self.session.mode}"

    def side_width(self, least: int) -> int:
        """Each mode has its own."""
        return max(cast(int, self.settings.value(self._side, 0, int)), least)

    def note_side(self, width: int) -> None:
        self.settings.setValue(self._side, width)
