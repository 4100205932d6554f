"""Buttons for a game's actions, which keep their places from one step to the next."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.rules.journal import Action
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import add_actions, step_key
from hexdesk.ui.widgets.basics import icon_button, tip
from hexdesk.ui.widgets.fitted import ICON_ROOM, PADDING, FittedButton

ROW_PX, GAP_PX = 28, 3
TWO_ROWS_PX = 2 * ROW_PX + GAP_PX
_WIDEST_PX = 150  # a longer label takes two lines
_MORE_PX = 30


def _pop_up(below: QWidget, driver: Driver, actions: list[Action]) -> None:
    menu = below.findChild(QMenu) or QMenu(below)
    menu.clear()
    add_actions(menu, driver, actions)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def _label(action: Action) -> str:
    return action.label + "…" * bool(action.choices)


class ActionButton(FittedButton):
    """Made once and given one action after another, which is far quicker than making it anew."""

    def __init__(self, driver: Driver, *, primary: bool = False) -> None:
        super().__init__("fitted", TWO_ROWS_PX if primary else ROW_PX)
        self.driver = driver
        self.action: Action | None = None
        self._shown: object = None
        self.setProperty("primary", primary)
        self.clicked.connect(self._play)

    def offer(self, action: Action) -> None:
        keys = " ".join(step_key(self.driver, at) for at in (action, *action.choices)).strip()
        if (shown := (action, keys, self.isEnabled())) != self._shown:
            self.action, self._shown = action, shown
            if self.property("primary"):
                self.say("\n".join(filter(None, (_label(action), keys and f"({keys})"))))
            else:
                self.say(_label(action), action.icon)
            self.setToolTip(tip(action.hint or action.label, keys))

    def _play(self) -> None:
        if self.action and self.action.choices:
            _pop_up(self, self.driver, list(self.action.choices))
        elif self.action:
            self.driver.run(self.action.step)


def _standing_name(action: Action) -> str:
    """What marks one of a game's regular actions, whatever its label says just now."""
    keys = (at.second_key or at.key for at in (action, *action.choices))
    return next(filter(None, keys), "")


class ActionRows(QWidget):
    """Two rows. An action with a key keeps its button, greyed while it is not open.

    The others come and go in the room that is left, and what has none is in a menu.
    """

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.buttons: dict[str, ActionButton] = {}
        self.more = icon_button("ellipsis", "More that they can do", self._show_more)
        self.more.setParent(self)
        self._open: dict[str, Action] = {}
        self._places: dict[str, QRect] = {}
        self.setFixedHeight(TWO_ROWS_PX)
        self.setMinimumWidth(_MORE_PX)

    def clear(self) -> None:
        for name in list(self.buttons):
            self._remove(name)

    def offer(self, actions: list[Action]) -> None:
        self._open = {}
        for action in actions:
            name = _standing_name(action)
            self._open[name if name and name not in self._open else action.label] = action
        for name, made in list(self.buttons.items()):
            if name not in self._open and not (made.action and _standing_name(made.action) == name):
                self._remove(name)
        for name in self._open:
            if name not in self.buttons:
                self.buttons[name] = ActionButton(self.driver)
                self.buttons[name].setParent(self)
        for name, made in self.buttons.items():
            made.setEnabled(name in self._open)
            if name in self._open:
                made.offer(self._open[name])
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._places.clear()
        self.more.setGeometry(self.width() - _MORE_PX, 0, _MORE_PX, TWO_ROWS_PX)
        self._arrange()

    def _remove(self, name: str) -> None:
        self._places.pop(name, None)
        made = self.buttons.pop(name)
        made.hide()
        made.deleteLater()

    def _arrange(self) -> None:
        for name, made in self.buttons.items():
            if name not in self._places and made.action and (place := self._room_for(made.action)):
                self._places[name] = place
                made.setGeometry(place)
            made.setVisible(name in self._places)
        self.more.setVisible(bool(self._left_over()))

    def _room_for(self, action: Action) -> QRect | None:
        """Regular actions fill the rows from the left, and the others from the right."""
        words = self.fontMetrics().horizontalAdvance(_label(action))
        width = min(words + ICON_ROOM * bool(action.icon) + PADDING + 6, _WIDEST_PX)
        taken, end = self._places.values(), self.width() - _MORE_PX - GAP_PX
        if _standing_name(action):
            lefts = sorted([0, *(at.right() + 1 + GAP_PX for at in taken)])
        else:
            lefts = sorted(
                [end - width, *(at.left() - GAP_PX - width for at in taken)], reverse=True
            )
        places = (
            QRect(left, top, width, ROW_PX)
            for left in lefts
            for top in (0, ROW_PX + GAP_PX)
            if 0 <= left <= end - width
        )
        apart = [at.adjusted(-GAP_PX, 0, GAP_PX, 0) for at in taken]
        return next((at for at in places if not any(map(at.intersects, apart))), None)

    def _left_over(self) -> list[Action]:
        return [action for name, action in self._open.items() if name not in self._places]

    def _show_more(self) -> None:
        _pop_up(self.more, self.driver, self._left_over())
