"""The direction pad and the actions that are open now, with their keys."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QSizePolicy, QWidget

from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Action, Step
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import MOVE_KEYS, move_binding, move_keys, open_actions, step_key
from hexdesk.ui.theme import set_icon
from hexdesk.ui.widgets.basics import button, column, literal, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Choice

_COLUMNS = 3


class ActionButton(QPushButton):
    """Made once and given one action after another, which is far quicker than making it anew."""

    def __init__(self, driver: Driver, *, primary: bool = False) -> None:
        super().__init__()
        self.driver = driver
        self.action: Action | None = None
        self._keys = ""
        self.choices: QMenu | None = None
        self.setProperty("primary", primary)
        self.setProperty("role", "compact")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._play)

    def offer(self, action: Action) -> None:
        keys = " ".join(step_key(self.driver, at) for at in (action, *action.choices)).strip()
        if (action, keys) != (self.action, self._keys):
            self.action, self._keys = action, keys
            suffix = f"  ·  {keys}" if keys and action.key == "Space" else ""
            self.setText(literal(action.label + ("…" if action.choices else suffix)))
            self.setToolTip(tip(action.hint or action.label, keys))
            set_icon(self, action.icon)

    def _play(self) -> None:
        if self.action and self.action.choices:
            self.choices = self.choices or QMenu(self)
            self.choices.clear()
            for choice in self.action.choices:
                text = f"{literal(choice.label)}\t{literal(step_key(self.driver, choice))}"
                self.choices.addAction(text, partial(self.driver.run, choice.step))
            self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))
        elif self.action:
            self.driver.run(self.action.step)


class ActionGrid(QGridLayout):
    def __init__(self, driver: Driver, columns: int) -> None:
        super().__init__()
        self.driver, self.columns = driver, columns
        self.buttons: list[ActionButton] = []
        self.setSpacing(4)

    def offer(self, actions: list[Action]) -> None:
        while (at := len(self.buttons)) < len(actions):
            self.buttons.append(ActionButton(self.driver))
            self.addWidget(self.buttons[at], at // self.columns, at % self.columns)
        for at, made in enumerate(self.buttons):
            made.setVisible(at < len(actions))
            if at < len(actions):
                made.offer(actions[at])


class Moves(QWidget):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.pad = {to: button("", partial(driver.move, to)) for to in MOVE_KEYS.values()}
        self.next_step = ActionButton(driver, primary=True)
        self.others = ActionGrid(driver, _COLUMNS)
        self.pace, self.push = Choice(), Check("Push")
        self.pace.setAccessibleName("Pace")
        self.push.setToolTip(tip("Finish moves and work even after the day's hours, at a risk"))
        self._game = ""
        pad = QGridLayout()
        pad.setSpacing(2)
        for at, made in enumerate(self.pad.values()):
            made.setProperty("role", "compact")
            made.setFixedWidth(42)
            pad.addWidget(made, at // 3, at % 3)
        top = row(pad, spacing=8)
        top.addWidget(panel(column(self.next_step, row(self.pace, self.push), spacing=2)), 1)
        self.setLayout(column(top, self.others))
        self.pace.edited.connect(self._chosen)
        self.push.edited.connect(self._chosen)

    def _chosen(self) -> None:
        self.driver.pace, self.driver.push = self.pace.get(), self.push.get()
        self.driver.stop()

    def refresh(self, now: AnySituation) -> None:
        game, keys = now.game, self.driver.session.keys
        if game.id != self._game:
            self._game = game.id
            self.pace.offer(game.paces)
            self.pace.setVisible(bool(game.paces))
            self.push.setVisible("push" in game.verbs["go"].words)
        self.pace.put(self.driver.pace)
        self.push.put(self.driver.push)
        for to, made in self.pad.items():
            made.setText(now.grid.compass(to))
            made.setToolTip(tip(f"Go {now.grid.heading(to)}", keys.name(move_binding(to))))

        actions = open_actions(now)
        first = next((action for action in actions if action.key == "Space"), None)
        self.next_step.setEnabled(first is not None)
        pick_a_way = Action(label=f"Pick a way: {move_keys(keys)}", step=Step(verb="go"))
        self.next_step.offer(first or pick_a_way)
        self.others.offer([action for action in actions if action is not first])
