"""The bar beneath the map: the direction pad, the next step, the pace and the game's actions."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Action, Step
from hexdesk.ui.play.action_buttons import GAP_PX, ROW_PX, ActionButton, ActionRows
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import MOVE_KEYS, move_binding, move_keys, open_actions
from hexdesk.ui.widgets.basics import button, column, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Choice

_PAD_PX, _NEXT_STEP_PX, _COMBO_ROOM = 36, 152, 36


class Moves(QFrame):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.pad = {to: button("", partial(driver.move, to)) for to in MOVE_KEYS.values()}
        self.next_step, self.others = ActionButton(driver, primary=True), ActionRows(driver)
        self.next_step.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.next_step.setFixedWidth(_NEXT_STEP_PX)
        self.pace, self.push = Choice(), Check("Push")
        self.pace.setAccessibleName("Pace")
        self.pace.setFixedHeight(ROW_PX)
        self.push.setToolTip(tip("Finish moves and work even after the day's hours, at a risk"))
        self._manner = panel(column(self.pace, self.push, spacing=GAP_PX))
        self._game: object = None
        pad = QGridLayout()
        pad.setSpacing(GAP_PX)
        for at, made in enumerate(self.pad.values()):
            made.setProperty("role", "compact")
            made.setFixedSize(_PAD_PX, ROW_PX)
            pad.addWidget(made, at // 3, at % 3)
        pad.setContentsMargins(0, 0, 0, 0)
        self._pad = panel(pad)
        line = row(self._pad, self.next_step, self._manner, margin=6, spacing=8)
        line.addWidget(self.others, 1)
        self.setProperty("role", "moves")
        self.setLayout(line)
        self.pace.edited.connect(self._chosen)
        self.push.edited.connect(self._chosen)

    def _chosen(self) -> None:
        self.driver.pace, self.driver.push = self.pace.get(), self.push.get()
        self.driver.stop()

    def refresh(self, now: AnySituation) -> None:
        game, keys = now.game, self.driver.session.keys
        travels = not now.world.settings.plan
        if (playing := (game.id, dict(game.keys), dict(game.paces), travels)) != self._game:
            self._game = playing
            pushes = "push" in game.verbs["go"].words
            widths = map(self.fontMetrics().horizontalAdvance, ("Push", *game.paces.values()))
            self._manner.setFixedWidth(min(max(widths), _NEXT_STEP_PX) + _COMBO_ROOM)
            self._manner.setVisible(travels and (bool(game.paces) or pushes))
            self._pad.setVisible(travels)
            self.pace.offer(game.paces)
            self.pace.setVisible(bool(game.paces))
            self.push.setVisible(pushes)
            self.others.clear()
        self.pace.put(self.driver.pace)
        self.push.put(self.driver.push)
        for to, made in self.pad.items():
            made.setText(now.grid.compass(to))
            made.setToolTip(tip(f"Go {now.grid.heading(to)}", keys.name(move_binding(to))))

        actions = open_actions(now)
        first = next((action for action in actions if action.key == "Space"), None)
        self.next_step.setEnabled(first is not None)
        pick_a_way = Action(label=f"Pick a way\n{move_keys(keys)}", step=Step(verb="go"))
        self.next_step.offer(first or pick_a_way)
        # A regular action that has become the next step keeps its own button too.
        own = (
            at.but(key=at.second_key) if at is first else at
            for at in actions
            if at is not first or at.second_key
        )
        self.others.offer(list(own))
