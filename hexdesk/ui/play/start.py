"""Before a journey: choose the game and place the party."""

from PySide6.QtWidgets import QRadioButton, QWidget

from hexdesk.campaign.campaign import start_step
from hexdesk.rules.engine import GAMES
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.basics import button, column, label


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
        layout.addWidget(self.place)
        advice = "They set out as four, well supplied. Campaign › Party changes that at any time."
        layout.addWidget(label(advice, "muted", wrap=True))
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
        self.place.setEnabled(session.hex is not None)
        if session.hex:
            self.place.setText(f"Place the party at {session.world.grid.number(session.hex)}")
        else:
            self.place.setText("Click the hex where the party starts")

    def _start(self) -> None:
        if place := self.driver.session.hex:
            game = next(name for name, choice in self.games.items() if choice.isChecked())
            self.driver.run(start_step(game, place))
