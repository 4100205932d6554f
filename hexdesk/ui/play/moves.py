"""The direction pad and the actions that are open now, with their keys."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QSizePolicy, QWidget

from hexdesk.rules.discovery import FIX
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Action, Step
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.theme import set_icon
from hexdesk.ui.widgets.basics import button, column, literal, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Choice

# In reading order, as they lie on the keyboard and on the pad.
MOVE_KEYS = {"Q": 5, "W": 6, "E": 1, "A": 4, "S": 3, "D": 2}
_COLUMNS = 3


class ActionButton(QPushButton):
    """Made once and given one action after another, which is far quicker than making it anew."""

    def __init__(self, driver: Driver, *, primary: bool = False) -> None:
        super().__init__()
        self.driver = driver
        self.action: Action | None = None
        self.choices: QMenu | None = None
        self.setProperty("primary", primary)
        self.setProperty("role", "compact")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._play)

    def offer(self, action: Action) -> None:
        if action != self.action:
            self.action = action
            suffix = "  ·  Space" if action.key == "Space" else "…" if action.choices else ""
            keys = action.key or " ".join(choice.key for choice in action.choices)
            self.setText(literal(action.label) + suffix)
            self.setToolTip(tip(action.hint or action.label, keys))
            set_icon(self, action.icon)

    def _play(self) -> None:
        if self.action and self.action.choices:
            self.choices = self.choices or QMenu(self)
            self.choices.clear()
            for choice in self.action.choices:
                text = f"{literal(choice.label)}\t{choice.key}"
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
        self.pad = {key: button("", partial(driver.move, to)) for key, to in MOVE_KEYS.items()}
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
        game = now.game
        if game.id != self._game:
            self._game = game.id
            self.pace.offer(game.paces)
            self.pace.setVisible(bool(game.paces))
            self.push.setVisible("push" in game.verbs["go"].words)
        self.pace.put(self.driver.pace)
        self.push.put(self.driver.push)
        for key, made in self.pad.items():
            made.setText(now.grid.compass(MOVE_KEYS[key]))
            made.setToolTip(tip(f"Go {now.grid.heading(MOVE_KEYS[key])}", key))

        actions = open_actions(now)
        first = next((action for action in actions if action.key == "Space"), None)
        self.next_step.setEnabled(first is not None)
        self.next_step.offer(first or _PICK_A_WAY)
        self.others.offer([action for action in actions if action is not first])


_PICK_A_WAY = Action(label="Pick a way: Q W E / A S D", step=Step(verb="go"))


def open_actions(now: AnySituation) -> list[Action]:
    astray = now.journey.lost or now.knowledge.displaced
    fix = FIX.but(
        label="Fix position", hint="They learn where they are, and their map is put right"
    )
    return [*now.game.actions(now), *[fix] * astray]


class PlayKeys:
    """One-key commands. Which step a key plays is up to the game."""

    def __init__(self, driver: Driver, parent: QWidget, taken: set[str]) -> None:
        self.driver = driver
        self.actions = []
        for key in ("Space", *"123456", *(key for key in ascii_uppercase if key not in taken)):
            action = QAction(parent)
            action.setShortcut(key)
            action.setAutoRepeat(False)  # a key held down must not walk the party across the map
            action.triggered.connect(partial(self._pressed, key))
            self.actions.append(action)

    def _pressed(self, key: str, _checked: bool = False) -> None:
        now = self.driver.session.campaign.now
        if key in MOVE_KEYS:
            self.driver.move(MOVE_KEYS[key])
        elif self.driver.travelling:
            self.driver.stop()
        elif now:
            offered = open_actions(now)
            offered += [choice for action in offered for choice in action.choices]
            answers = [answer for asked in now.game.questions(now) for answer in asked.answers]
            for play, actions in ((self.driver.run, offered), (self.driver.follow_up, answers)):
                for action in actions:
                    if key in (action.key, action.second_key):
                        play(action.step)
                        return
