"""The window's layout, kept from one start to the next."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QSize, Qt

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


class RememberedLayout:
    def __init__(self, window: "MainWindow") -> None:
        self.window, self.settings = window, window.settings

    def restore(self) -> None:
        window, drawer = self.window, self.window.key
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
        self.settings.setValue("view/drawer", self.window.key.panel_height)
        self.settings.setValue("view/key", self.window.key.is_open())

    @property
    def _side(self) -> str:
        return f"view/side_{self.window.session.mode}"

    def side_width(self, least: int) -> int:
        """Each mode has its own."""
        return max(cast(int, self.settings.value(self._side, 0, int)), least)

    def note_side(self, width: int) -> None:
        self.settings.setValue(self._side, width)
