"""The one undo history, for edits and play alike."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from hexdesk.rules.journal import Entry
from hexdesk.world.changes import Topic, Transaction


@dataclass(eq=False)
class UndoStep:
    label: str
    transaction: Transaction
    map: int  # where it happened
    party: int  # the one in focus
    entry: Entry | None = None  # if it is a step of play
    # Steps in a row with the same key, such as keystrokes in one field, undo as one.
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
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._saved: UndoStep | None = None

    @property
    def last(self) -> UndoStep | None:
        return self.done[-1] if self.done else None

    @property
    def modified(self) -> bool:
        return self.last is not self._saved

    def mark_saved(self) -> None:
        self._saved = self.last

    def mark_never_saved(self) -> None:
        self._saved = UndoStep("", Transaction(), 0, 0)

    def continued_by(self, command: UndoStep) -> UndoStep | None:
        """The last step, if this command would become a part of it."""
        last = self.last
        continues = last and command.merge_key is not None and _subject(last) == _subject(command)
        return last if continues and self.modified and not self.undone else None

    def record(self, command: UndoStep) -> None:
        if last := self.continued_by(command):
            last.transaction.inverses += command.transaction.inverses
        else:
            self.done.append(command)
        self.undone.clear()

    def undo(self) -> UndoStep | None:
        return _move(self.done, self.undone)

    def redo(self) -> UndoStep | None:
        return _move(self.undone, self.done)


def _subject(command: UndoStep) -> Hashable:
    return command.merge_key, command.map, command.party


def _move(source: list[UndoStep], target: list[UndoStep]) -> UndoStep | None:
    if not source:
        return None
    target.append(source.pop())
    target[-1].transaction.reverse()
    return target[-1]
