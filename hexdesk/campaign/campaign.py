"""The document. Every change goes through here, and listeners hear of it once it stands."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from hexdesk.base.errors import Refusal
from hexdesk.campaign import evening
from hexdesk.campaign.consequences import consequences
from hexdesk.campaign.frame import propose_frame
from hexdesk.campaign.history import Command, History
from hexdesk.grid.hexes import Hex
from hexdesk.rules import engine
from hexdesk.rules.journal import Entry, Step
from hexdesk.rules.roller import GivenDice, faces_by_name
from hexdesk.rules.state import Play
from hexdesk.world.changes import Change, Consequence, Edit, Topic, Transaction
from hexdesk.world.world import World

TOO_LATE = (
    "That step can no longer be changed: the campaign was reopened, or the party or the fog was "
    "edited after it"
)

Listener = Callable[[Sequence[Change]], None]


def start_step(game: str, place: Hex, seed: int | None = None) -> Step:
    seed = secrets.randbits(48) if seed is None else seed
    return Step(verb="start", text=game, hex=place, numbers=(seed,))


class Campaign:
    def __init__(self, world: World, play: Play | None = None) -> None:
        self.world = world
        self.play = play or Play()
        self.history = History()
        # The files that it was made from since it was opened. They are not saved with it.
        self.sources: set[Path] = set()
        self.listeners: list[Listener] = []
        # Tells one evening from the next. Without one, no record of evenings is kept.
        self.clock: Callable[[], float] | None = None
        self._gesture: Command | None = None
        self._gesture_changes: list[Change] = []
        Transaction().apply_all(propose_frame(world.grid, self.play))  # an older file has none

    @property
    def now(self) -> engine.AnySituation | None:
        return engine.situation(self.world, self.play)

    @property
    def modified(self) -> bool:
        return self.history.modified or bool(self._gesture and self._gesture.transaction.inverses)

    def pictures_in_use(self) -> list[str]:
        remembered = (knowledge.pictures() for knowledge in self.play.memories)
        return sorted(set(self.world.pictures_in_use()).union(*remembered))

    def edit(self, label: str, edits: Iterable[Edit], merge_key: Hashable = None) -> None:
        """Make edits as one undo step."""
        self.commit()
        self.extend(label, edits, merge_key)
        self.commit()

    def extend(self, label: str, edits: Iterable[Edit], merge_key: Hashable = None) -> None:
        """Add to the gesture in progress, which shows at once and ends in `commit` or `cancel`."""
        self._gesture = self._gesture or Command(label, Transaction(), merge_key=merge_key)
        try:
            self._gesture.transaction.apply_all(edits)
        except BaseException:
            self.cancel()
            raise
        if changes := self._gesture.transaction.take_changes():
            self._gesture_changes += changes
            self._announce(changes)

    def commit(self) -> None:
        gesture, self._gesture = self._gesture, None
        changes, self._gesture_changes = self._gesture_changes, []
        if gesture and gesture.transaction.inverses:
            gesture.time = self._time()
            followed = self._follow(gesture, changes)
            self.history.record(gesture)
            if followed:
                self._announce(followed)
            self._announce([])

    def _time(self) -> int | None:
        return int(self.clock()) if self.clock else None

    def _follow(self, command: Command, changes: Sequence[Change]) -> list[Change]:
        """Add to a command what follows from its changes, and return the further ones."""
        command.topics = {change.topic for change in changes}
        transaction, play = command.transaction, self.play
        edits: Iterable[Edit] = consequences(self.world, play, changes)
        reveals = command.topics & {Topic.KNOWLEDGE, Topic.FINDINGS, Topic.HELD}
        if reveals and command.time is not None and evening.awaits_next(play, command.time):
            transaction.reverse()
            edits = chain([evening.before_reveal(play)], edits)
            transaction.reverse()
            transaction.take_changes()
        transaction.apply_all(map(Consequence, chain(edits, propose_frame(self.world.grid, play))))
        return transaction.take_changes()

    def cancel(self) -> None:
        gesture, self._gesture, self._gesture_changes = self._gesture, None, []
        if gesture:
            gesture.transaction.reverse()
            self._announce(gesture.transaction.take_changes())

    def undo(self) -> Command | None:
        self.commit()
        return self._announced(self.history.undo())

    def redo(self) -> Command | None:
        self.commit()
        return self._announced(self.history.redo())

    def step(self, step: Step, given: GivenDice | None = None, *, ask: bool = False) -> Entry:
        """Play a step, whole or not at all. With `ask`, a die not given raises DiceWanted."""
        self.commit()
        command = self._perform(step, given or {}, ask, self._time())
        self.history.record(command)
        self._announced(command)
        return self.play.journal[len(self.play.journal) - 1]

    def _since(self, key: int) -> list[Command]:
        """The commands from the step with this journal key on; none if it cannot be amended."""
        steps = len(self.play.journal) - key
        for count, command in enumerate(reversed(self.history.done), 1):
            steps -= command.entry is not None
            if steps < 0 or not command.replayable:
                break
            if steps == 0 and command.entry:
                return self.history.done[-count:]
        return []

    def amendable(self, key: int) -> bool:
        return bool(self._since(key))

    def amend(self, key: int, step: Step, given: GivenDice, *, ask: bool = False) -> None:
        """Play an earlier step differently, then all that followed, with the dice it had."""
        self.commit()
        if not (old := self._since(key)):
            raise Refusal(TOO_LATE)
        for command in reversed(old):
            command.transaction.reverse()
        new: list[Command] = []
        replayed: list[Change] = []
        try:
            new.append(self._perform(step, given, ask, old[0].time))
            for command in old[1:]:
                new.append(self._again(command, replayed))
        except BaseException as problem:
            for command in (*reversed(new), *old):
                command.transaction.reverse()
                command.transaction.take_changes()
            if new and isinstance(problem, Refusal):
                raise Refusal(f"The later steps would no longer fit: {problem}") from problem
            raise
        self.history.done[-len(old) :] = new
        self.history.undone.clear()
        changes = (c for command in (*old, *new) for c in command.transaction.take_changes())
        self._announce([*changes, *replayed])

    def _again(self, undone: Command, changes: list[Change]) -> Command:
        """An edit's changes are added to the list. A step's stay in its transaction."""
        if entry := undone.entry:
            return self._perform(entry.step, faces_by_name(entry.rolls), False, undone.time)
        again = replace(undone, transaction=Transaction())
        edits = reversed(undone.transaction.inverses)
        again.transaction.apply_all(edit for edit in edits if not isinstance(edit, Consequence))
        own = again.transaction.take_changes()
        changes += (*own, *self._follow(again, own))
        return again

    def _perform(self, step: Step, given: GivenDice, ask: bool, time: int | None) -> Command:
        transaction = Transaction()
        try:
            # A note jotted next morning must not cost the GM the recap.
            if time is not None and step.verb != "note":
                transaction.apply_all(evening.before_step(self.play, time))
            entry = engine.perform(self.world, self.play, step, transaction, given, ask=ask)
            transaction.apply_all(propose_frame(self.world.grid, self.play))
        except BaseException:
            transaction.reverse()
            raise
        return Command(f"step “{step.verb}”", transaction, entry, time=time)

    def _announced(self, command: Command | None) -> Command | None:
        if command:
            self._announce(command.transaction.take_changes())
        return command

    def _announce(self, changes: Sequence[Change]) -> None:
        """With no changes, only the history has moved."""
        for listener in list(self.listeners):
            listener(changes)
