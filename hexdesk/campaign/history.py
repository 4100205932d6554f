"""The one undo history, for edits and play alike."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from hexdesk.rules.journal import Entry
from hexdesk.world.changes import Topic, Transaction


@dataclass(eq=False)
class Command:
    label: str
    transaction: Transaction
    map: int  # where it happened
    party: int  # the one in focus
    entry: Entry | None = None  # if it is a step of play
    # Commands in a row with the same key, such as keystrokes in one field, undo as one.
    merge_key: Hashable = None
    time: int | None = None  # when it was first done, in seconds since 1970
    topics: set[Topic] = field(default_factory=set)  # of the GM's own edits

    @property
    def replayable(self) -> bool:
        """Does it still make sense after an earlier step has gone differently?"""
        if self.entry or Topic.HELD in self.topics:
            return True
        return not self.topics & {
            Topic.KNOWLEDGE,
            Topic.JOURNEY,
            Topic.PARTY,
            Topic.GRID,
            Topic.MAPS,
            Topic.PARTIES,
        }


class History:
    def __init__(self) -> None:
        self.done: list[Command] = []
        self.undone: list[Command] = []
        self._saved: Command | None = None

    @property
    def last(self) -> Command | None:
        return self.done[-1] if self.done else None

    @property
    def modified(self) -> bool:
        return self.last is not self._saved

    def mark_saved(self) -> None:
        self._saved = self.last

    def mark_never_saved(self) -> None:
        self._saved = Command("", Transaction(), 0, 0)

    def record(self, command: Command) -> None:
        last = self.last
        continues = last and command.merge_key is not None and _subject(last) == _subject(command)
        if last and continues and self.modified and not self.undone:
            last.transaction.inverses += command.transaction.inverses
        else:
            self.done.append(command)
        self.undone.clear()

    def undo(self) -> Command | None:
        return _move(self.done, self.undone)

    def redo(self) -> Command | None:
        return _move(self.undone, self.done)


def _subject(command: Command) -> Hashable:
    return command.merge_key, command.map, command.party


def _move(source: list[Command], target: list[Command]) -> Command | None:
    if not source:
        return None
    target.append(source.pop())
    target[-1].transaction.reverse()
    return target[-1]
