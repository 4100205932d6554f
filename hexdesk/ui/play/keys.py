"""The keys that move the party and play the games' steps."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.grid.layout import Layout, Orientation
from hexdesk.rules.common import COMMON_KEYS, DEFINED, DEFINED_KEYS
from hexdesk.rules.discovery import FIX
from hexdesk.rules.engine import GAMES, AnySituation
from hexdesk.rules.journal import Action
from hexdesk.rules.maps.entering import map_actions
from hexdesk.rules.maps.plans import plan_actions
from hexdesk.ui.keyboard.bindings import Binding
from hexdesk.ui.keyboard.keymap import Keymap
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.basics import literal

PARTY_GROUP = "The party"
# Directions by their place on the keyboard, in reading order. The pad has the same.
MOVE_KEYS = {"Q": 5, "W": 6, "E": 1, "A": 4, "S": 3, "D": 2}


def move_binding(direction: int) -> str:
    return f"move_{direction}"


def _step_binding(key: str, title: str) -> str:
    """Games that call a step the same share its binding."""
    return re.sub(r"\W+", "_", f"step {title} {key}").lower()


NEXT_STEP_BINDING = _step_binding("Space", COMMON_KEYS["Space"])


def move_keys(keys: Keymap) -> str:
    """Such as "Q W E / A S D"."""
    names = [keys.name(move_binding(direction)) or "–" for direction in MOVE_KEYS.values()]
    return f"{' '.join(names[:3])} / {' '.join(names[3:])}"


def step_key(driver: Driver, action: Action) -> str:
    """The name of the key that plays this action of the present game, if one does."""
    now = driver.session.campaign.now
    title = now.game.keys.get(action.key) if now else None
    return driver.session.keys.name(_step_binding(action.key, title)) if title else ""


def add_actions(menu: QMenu, driver: Driver, actions: list[Action]) -> None:
    for action in actions:
        if action.choices:
            add_actions(menu.addMenu(literal(action.label)), driver, list(action.choices))
        else:
            text = f"{literal(action.label)}\t{literal(step_key(driver, action))}"
            menu.addAction(text, partial(driver.run, action.step))


def open_actions(now: AnySituation) -> list[Action]:
    astray = now.journey.lost or now.knowledge.displaced
    fix = FIX.but(
        label="Fix position", hint="They learn where they are, and their map is put right"
    )
    if now.world.settings.plan:
        return [*plan_actions(now.game.actions(now)), *map_actions(now)]
    return [*now.game.actions(now), *map_actions(now), *[fix] * astray]


def _move_title(direction: int) -> str:
    flat, pointy = (Layout(orientation=at).heading(direction) for at in Orientation)
    return f"Go {flat}" if flat == pointy else f"Go {flat} ({pointy} on pointy hexes)"


class PlayKeys:
    """An action for each move, and for each key that a game lists.

    Which step such a key plays at any moment is up to the game.
    """

    def __init__(self, driver: Driver, parent: QWidget) -> None:
        self.driver, self._parent = driver, parent
        self._games: dict[QAction, frozenset[str]] = {}
        for place, direction in MOVE_KEYS.items():
            name, title = move_binding(direction), _move_title(direction)
            move = Binding(name, PARTY_GROUP, title, (place,), Mode.PLAY, by_place=True)
            self._add(move, partial(driver.move, direction))
        users = defaultdict(list)
        key_sets = {game.key_set: (game.title, game.keys) for game in GAMES.values()}
        key_sets[DEFINED] = "The other games", DEFINED_KEYS
        for key_set, (_, keys) in key_sets.items():
            for key, title in keys.items():
                users[key, title].append(key_set)
        for (key, title), games in users.items():
            name = _step_binding(key, title)
            group = key_sets[games[0]][0] if len(games) == 1 else PARTY_GROUP
            step = Binding(name, group, title, (key,), Mode.PLAY, frozenset(games))
            self._add(step, partial(self._play, key))

    @property
    def actions(self) -> list[QAction]:
        return list(self._games)

    def _add(self, binding: Binding, run: Callable[[], object]) -> None:
        action = QAction(self._parent)
        action.setAutoRepeat(False)  # a key held down must not walk the party across the map
        action.triggered.connect(lambda: run())
        self.driver.session.keys.add(binding, action)
        self._games[action] = binding.games

    def enable(self, playing: bool) -> None:
        """Only the present game's, since another may use the same keys."""
        now = self.driver.session.campaign.now
        for action, games in self._games.items():
            action.setEnabled(bool(playing and now and (not games or now.game.key_set in games)))

    def _play(self, key: str) -> None:
        if self.driver.travelling:
            self.driver.stop()
        elif now := self.driver.session.campaign.now:
            offered = open_actions(now)
            offered += [choice for action in offered for choice in action.choices]
            answers = [answer for asked in now.game.questions(now) for answer in asked.answers]
            for play, actions in ((self.driver.run, offered), (self.driver.follow_up, answers)):
                for action in actions:
                    if key in (action.key, action.second_key):
                        play(action.step)
                        return
