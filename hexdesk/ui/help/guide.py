"""The first-run guide: one line above the map, which moves on as the GM does each thing."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSettings
from PySide6.QtWidgets import QFrame

from hexdesk.rules.journal import Entry
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import NEXT_STEP_BINDING, move_keys
from hexdesk.ui.projector.screens import Screens
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import button, icon_button, label, row
from hexdesk.world.changes import Change, Topic

_DONE = "guide/done"


class Lesson(NamedTuple):
    name: str
    text: str  # with bindings' ids in braces, for their keys
    applies: Callable[[], object]
    learnt: Callable[[], object]


def _lessons(driver: Driver, screens: Screens, heard: set[Topic]) -> list[Lesson]:
    session = driver.session

    def playing() -> bool:
        return session.mode is Mode.PLAY and session.campaign.play.journey is not None

    def travelling() -> bool:
        return playing() and session.campaign.journey_here is not None and not session.on_plan

    def editing() -> bool:
        return session.mode is Mode.EDIT and not session.on_plan

    def moved(test: Callable[[Entry], object]) -> bool:
        last = session.campaign.history.last
        return bool(last and last.entry and last.entry.step.verb == "go" and test(last.entry))

    def edited(topic: Topic) -> bool:
        return editing() and topic in heard

    return [
        Lesson(
            "move",
            "Move the party with {moves}. {next_step} takes the next step of the day.",
            travelling,
            lambda: moved(lambda entry: True),
        ),
        Lesson(
            "travel",
            "Click a far hex to see the route and its odds, then press {travel} to travel there.",
            travelling,
            lambda: moved(lambda entry: entry.step.course) or driver.travelling,
        ),
        Lesson(
            "project",
            "{players} opens the players' map, on the projector if there is one. "
            "It shows only what they know; {curtain} draws the curtain.",
            playing,
            screens.players.isVisible,
        ),
        Lesson(
            "paint",
            "In Edit mode ({edit}), press {tool_brush} and drag to paint. {undo} undoes anything.",
            lambda: editing() or travelling(),
            lambda: edited(Topic.GROUND),
        ),
        Lesson(
            "site",
            "Press {tool_site} and click a hex to place a site, then type its name.",
            editing,
            lambda: edited(Topic.SITES),
        ),
        Lesson(
            "start",
            "In Play mode, click a hex and place the party there.",
            lambda: session.campaign.play.journey is None,
            lambda: session.campaign.play.journey and Topic.JOURNEY in heard,
        ),
        Lesson(
            "more",
            "{palette} finds any command, and {manual} opens the manual. "
            "After the evening, send the recap from the Players menu.",
            lambda: True,
            lambda: False,
        ),
    ]


class Guide(QFrame):
    """Shows the first tip that applies and is not yet learnt, unless the banner is showing."""

    def __init__(
        self, driver: Driver, screens: Screens, banner: Banner, settings: QSettings
    ) -> None:
        super().__init__()
        self._heard: set[Topic] = set()  # the topics of the change at hand
        session, self._banner, self._settings = driver.session, banner, settings
        self._keys, self._lessons = session.keys, _lessons(driver, screens, self._heard)
        self._done = set(str(settings.value(_DONE, "")).split())
        self.lesson: Lesson | None = None
        self.setProperty("role", "guide")
        self._count, self.text = label(role="call"), label(wrap=True)
        self._next = button("Next", self._skip)
        close = icon_button("x", "Close the guide", self.finish)
        layout = row(self._count, self.text, self._next, close, spacing=10)
        layout.setStretch(1, 1)
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)
        self.hide()
        session.settled.connect(self._hear)
        for signal in (session.mode_changed, screens.changed, driver.updated):
            signal.connect(self._follow)
        session.keys.changed.connect(self._name_keys)
        banner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._show()
        return False

    def _show(self) -> None:
        """A message takes the tip's place until it is dismissed."""
        self.setVisible(self.lesson is not None and self._banner.isHidden())

    def restart(self) -> None:
        self._done.clear()
        self._settings.remove(_DONE)
        self._banner.hide()
        self._learn()

    def finish(self) -> None:
        self._learn(*(lesson.name for lesson in self._lessons))

    def _skip(self) -> None:
        if self.lesson is self._lessons[-1]:
            self.finish()
        elif self.lesson:
            self._learn(self.lesson.name)

    def _hear(self, changes: Sequence[Change]) -> None:
        self._heard.update(change.topic for change in changes)
        self._follow()
        self._heard.clear()

    def _follow(self) -> None:
        if waiting := [at for at in self._lessons if at.name not in self._done]:
            self._learn(*(lesson.name for lesson in waiting if lesson.learnt()))

    def _learn(self, *names: str) -> None:
        if names:
            self._done.update(names)
            self._settings.setValue(_DONE, " ".join(sorted(self._done)))
        open_now = (at for at in self._lessons if at.name not in self._done and at.applies())
        self.lesson = next(open_now, None)
        self._show()
        if self.lesson:
            last = self.lesson is self._lessons[-1]
            self._count.setText("Last tip" if last else "Tip")
            self._next.setText("Done" if last else "Next")
            self._name_keys()

    def _name_keys(self) -> None:
        if self.lesson:
            keys = self._keys
            names = {"moves": move_keys(keys), "next_step": keys.phrase(NEXT_STEP_BINDING)}
            text = re.sub(
                r"{(\w+)}", lambda at: names.get(at[1]) or keys.phrase(at[1]), self.lesson.text
            )
            self.text.setText(text)
