"""Asking how long a stay lasts, and on what terms."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QRadioButton, QWidget

from hexdesk.rules.discovery import expected_here
from hexdesk.rules.stay import LODGED, TO_DAWN, WATCHFUL, stay_step
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.basics import button, column, label, literal, row
from hexdesk.ui.widgets.fields import Check, Number
from hexdesk.world.catalogue import kind_of

LONGEST = 3660  # days


class StayForm(FormDialog):
    """It starts on lodging if the party knows of a settlement in its hex."""

    def __init__(self, parent: QWidget, driver: Driver, days: int = 7) -> None:
        super().__init__(parent, "Stay for days")
        self._driver, self._campaign = driver, driver.session.campaign
        self.days = Number(1, LONGEST, days)
        self.days.setAccessibleName("Days")
        self.until, self.stopped = label(wrap=True), label(role="secret", wrap=True)
        self.lodged = QRadioButton("Lodged: fed, and safe at night")
        self.camped = QRadioButton("In the open, living off their supplies")
        self.watchful = Check("Stop at an encounter, or when supplies run low", True)
        self.to_dawn = Check("End at dawn, ready to set out", True)
        now = self._campaign.now
        in_town = now and any(kind_of(site).settlement for site in expected_here(now).values())
        (self.lodged if in_town else self.camped).setChecked(True)
        self.days.edited.connect(self._refresh)
        self.lodged.toggled.connect(self._refresh)
        length, indented = row(label("Stay for"), self.days, self.until), row(self.watchful)
        length.setStretch(2, 1)
        today = self._campaign.play.today.day
        if span := self._campaign.dates.season_span(today):
            until = literal(f"Until {span.following.name}")
            length.addWidget(button(until, partial(self.days.setValue, span.after - today)))
        indented.setContentsMargins(22, 0, 0, 0)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText("Stay")
        self.setMinimumWidth(460)
        terms = self.lodged, self.camped, indented, self.to_dawn
        self.present(column(length, *terms, self.stopped, None, spacing=9))
        self._refresh()

    def _refresh(self) -> None:
        campaign, days = self._campaign, self.days.get()
        dates, events, today = campaign.dates, campaign.events, campaign.play.today.day
        self.watchful.setEnabled(self.camped.isChecked())
        span = dates.season_span(today + days)
        season = f", in {span.season.name}" if span and span.first > today else ""
        last = dates.within_sentence(today + days)
        self.until.setText(f"{'day' if days == 1 else 'days'}, until {last}{season}")
        falls = events.falling(dates, today + 1, today + days)
        stops = (
            f"It will stop on {dates.within_sentence(day)}: {events[key].text[:120]}"
            for day, key in falls
            if events[key].stops
        )
        self.stopped.setText(next(stops, ""))

    def apply(self) -> None:
        chosen = {LODGED: self.lodged, WATCHFUL: self.watchful, TO_DAWN: self.to_dawn}
        words = (word for word, box in chosen.items() if box.isChecked() and box.isEnabled())
        with changing(self, "The days pass…"):
            self._driver.run(stay_step(self.days.get(), *words))
