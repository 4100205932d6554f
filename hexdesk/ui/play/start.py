"""Before a journey: choose the game and place the party."""

import re

from PySide6.QtWidgets import QRadioButton, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import start_step
from hexdesk.rules.engine import AnyGame, all_games, default_game
from hexdesk.rules.words import counted, sentence
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.basics import button, clear, column, label, panel, row, steady_scrolling
from hexdesk.ui.widgets.date_field import DayField

_LINK = re.compile(r"\[([^]]*)\]\(([^)]*)\)")


class StartPanel(QWidget):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self._journal = 0, 0
        self.games: dict[str, QRadioButton] = {}
        self._listed: dict[str, AnyGame] = {}
        self._list = column(spacing=6)
        self.credit = label(role="muted", wrap=True)
        self.place = button("", self._start, "flag", primary=True)
        layout = column(label("Start a journey", "title"), margin=4, spacing=8)
        games = panel(column(self._list, self.credit, None, spacing=10))
        layout.addWidget(steady_scrolling(games), 1)
        self.day = DayField()
        self._when = panel(row(label("Starting on"), self.day))
        self._offered: object = None
        self.complaint = label(role="warning", wrap=True)
        layout.addWidget(self.complaint)
        layout.addWidget(self._when)
        layout.addWidget(self.place)
        self.advice = label(role="muted", wrap=True)
        layout.addWidget(self.advice)
        self.setLayout(layout)

    def refresh(self) -> None:
        session = self.driver.session
        if not session.campaign.play.journey:  # or else no definition need be read
            self._offer_games()
        self._offer_day()
        size = counted(len(session.campaign.play.party.characters), "character")
        self.advice.setText(f"The party has {size}. Campaign › Party changes that.")
        self.place.setEnabled(session.hex is not None)
        if session.hex:
            self.place.setText(f"Place the party at {session.world.grid.number(session.hex)}")
        else:
            self.place.setText("Click the hex where the party starts")

    def _offer_games(self) -> None:
        campaign, chosen = self.driver.session.campaign, self._chosen()
        if (games := all_games(campaign.definitions)) != self._listed:
            clear(self._list)
            self._listed, self.games = games, {}
            for name, game in games.items():
                self.games[name] = choice = QRadioButton(game.title.replace("&", "&&"))
                blurb = label(game.blurb, "muted", wrap=True)
                blurb.setIndent(22)
                choice.toggled.connect(self._show_credit)
                self._list.addLayout(column(choice, blurb, spacing=0))
        if self._journal != (id(campaign.journal), len(campaign.journal)):
            self._journal = id(campaign.journal), len(campaign.journal)
            starts = (at.step.text for at in campaign.journal.values() if at.step.verb == "start")
            *_, chosen = default_game(), *starts  # the game last played
        self.games[chosen if chosen in games else default_game()].setChecked(True)

    def _chosen(self) -> str:
        checked = (name for name, choice in self.games.items() if choice.isChecked())
        return next(checked, default_game())

    def _show_credit(self) -> None:
        game = self._listed[self._chosen()]
        self.credit.setText(_LINK.sub(r"\1 (\2)", game.credit))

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
            try:
                self.driver.run(start_step(self._chosen(), place, day=self.day.get()))
            except Refusal as refusal:
                self.driver.refuse(str(refusal))
