"""The commands for sharing, whose parts are made when the GM first asks for it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.map.view import MapView
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.widgets.banner import Banner

if TYPE_CHECKING:
    from hexdesk.ui.phones.desk import PhoneDesk


class Phones(QObject):
    changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        driver: Driver,
        projector: Projector,
        view: MapView,
        banner: Banner,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._parts = window, driver, projector, view, banner
        self.desk: PhoneDesk | None = None

    @property
    def status(self) -> str:
        """Empty while sharing is off."""
        return self.desk.relay.status if self.desk else ""

    def commands(self) -> list[Item]:
        def sharing() -> bool:
            return bool(self.status)

        hint = "The players' map on their own devices, live over the Wi-Fi, by a QR code"
        return [
            Command("phones", "Share with phones…", self._open, checked=sharing, hint=hint),
            Command("phones_code", "Show the code for phones", self._show_code, shown=sharing),
            Command("phones_off", "Stop sharing with phones", self.stop, shown=sharing),
        ]

    def _open(self) -> None:
        if not loaded(self._window, "hexdesk.ui.phones.desk"):
            return
        from hexdesk.ui.phones.desk import PhoneDesk

        if not self.desk:
            self.desk = PhoneDesk(*self._parts)
            self.desk.relay.changed.connect(self.changed)
        self.desk.open_form()
        self.changed.emit()  # choosing the command has ticked it

    def _show_code(self) -> None:
        if self.desk:
            self.desk.relay.show_code()

    def stop(self) -> None:
        if self.desk:
            self.desk.relay.stop()
