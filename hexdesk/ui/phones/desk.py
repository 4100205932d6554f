"""Connects the parts of sharing, and keeps the GM told of it."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMainWindow

from hexdesk.ui.map.view import MapView
from hexdesk.ui.phones.form import ADVICE, SharingForm
from hexdesk.ui.phones.offers import OfferPrompt
from hexdesk.ui.phones.relay import Relay
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import button
from hexdesk.ui.widgets.timers import deferred

# A firewall gives no sign of itself, except that nobody comes.
_NOBODY_MS = 90_000


class PhoneDesk(QObject):
    def __init__(
        self,
        window: QMainWindow,
        driver: Driver,
        projector: Projector,
        view: MapView,
        banner: Banner,
    ) -> None:
        super().__init__(window)
        self._window, self._driver, self._banner = window, driver, banner
        self.relay, self.offers = Relay(projector), OfferPrompt(projector, view)
        hint = "Phones can see the players' map. Click for the code, or to stop."
        self.indicator = button("", self.open_form, "users", hint=hint, primary=True)
        self.nobody = deferred(self, _NOBODY_MS, self._advise)
        window.statusBar().addPermanentWidget(self.indicator)
        self.relay.changed.connect(self._follow)
        self.relay.failed.connect(self._tell_failure)
        self.relay.offered.connect(self.offers.add)
        self.offers.accepting.connect(driver.stop)
        self.offers.refused.connect(banner.tell)
        self._follow()

    def open_form(self) -> None:
        self._driver.stop()
        SharingForm(self._window, self.relay, self.offers)

    def _follow(self) -> None:
        relay = self.relay
        self.indicator.setText(relay.status)
        self.indicator.setVisible(relay.on)
        if relay.phones or not relay.on:
            self.nobody.stop()
        elif not relay.link:
            self.nobody.start()

    def _advise(self) -> None:
        self._banner.tell(f"No phone has connected yet. {ADVICE}")

    def _tell_failure(self, cause: str) -> None:
        if not isinstance(QApplication.activeModalWidget(), SharingForm):
            self._banner.tell(f"Sharing with phones is off: {cause}.")
