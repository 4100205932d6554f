"""Before a journey: choose the game and place the party."""

from PySide6.QtWidgets import QRadioButton, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import start_step
from hexdesk.rules.engine import GAMES
from hexdesk.rules.words import sentence
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.basics import button, column, label, panel, row
from hexdesk.ui.widgets.date_field import DayField


class StartPanel(QWidget):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self._journal = 0, 0
        self.games = {name: QRadioButton(game.title) for name, game in GAMES.items()}
        self.place = button("", self._start, "flag", primary=True)
        layout = column(label("Start a journey", "title"), margin=4, spacing=8)
        for name, choice in self.games.items():
            blurb = label(GAMES[name].blurb, "muted", wrap=True)
            blurb.setIndent(22)
            layout.addLayout(column(choice, blurb, spacing=1))
        next(iter(self.games.values())).setChecked(True)
        layout.addSpacing(6)
        self.day = DayField()
        self._when = panel(row(label("Starting on"), self.day))
        self._offered: object = None
        self.complaint = label(role="warning", wrap=True)
        layout.addWidget(self._when)
        layout.addWidget(self.place)
        advice = "They set out as four, well supplied. Campaign › Party changes that at any time."
        layout.addWidget(label(advice, "muted", wrap=True))
        layout.addWidget(self.complaint)
        layout.addStretch()
        self.setLayout(layout)

    def refresh(self) -> None:
        session = self.driver.session
        journal = session.campaign.journal
        if not session.campaign.play.journey and self._journal != (id(journal), len(journal)):
            self._journal = id(journal), len(journal)
            starts = (at.step.text for at in journal.values() if at.step.verb == "start")
            *_, game = next(iter(self.games)), *starts  # the game last played
            self.games[game].setChecked(True)
        self._offer_day()
        self.place.setEnabled(session.hex is not None)
        if session.hex:
            self.place.setText(f"Place the party at {session.world.grid.number(session.hex)}")
        else:
            self.place.setText("Click the hex where the party starts")

    def _offer_day(self) -> None:
        """The first journey begins on day 1, with no question unless dates are in use."""
        campaign = self.driver.session.campaign
        offer = campaign.play, campaign.dates, campaign.play.today.day
        if not campaign.play.journey and offer != self._offered:
            self._offered = offer
            self.day.offer(*offer[1:])
        self._when.setVisible(bool(campaign.journal or campaign.events) or campaign.calendar.named)
        self.complaint.setText(sentence(str(self.driver.refusal)) if self.driver.refusal else "")

    def _start(self) -> None:
        if place := self.driver.session.hex:
            game = next(name for name, choice in self.games.items() if choice.isChecked())
            try:
                self.driver.run(start_step(game, place, day=self.day.get()))
            except Refusal as refusal:
                self.driver.refuse(str(refusal))
