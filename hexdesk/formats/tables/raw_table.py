"""A table as a reader finds it: it has no dice yet, and its links lead nowhere."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import PurePath

from hexdesk.base.errors import Refusal
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tables.rolls import RawRow, follows

PASTED = "Pasted table"  # for want of a title
DASHES = ("", "-", "–", "—")  # a cell or an item that says nothing
MAX_TABLES = 2000
MAX_ROWS = 200_000
# A link in a row's text: its target, and what to write if no table answers to that.
LINK = re.compile("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03")
IS_ROLLED_ON = "is a table to roll on"
_CONTINUED = re.compile(r"\W{1,3}cont(?:inued|'?d)?\W{0,3}\Z")

# Statements about a text that may be true or not, such as "'Wolves' is a title, not a row".
Answers = Mapping[str, bool]


def link(target: str, otherwise: str) -> str:
    return f"\x01{target}\x02{otherwise}\x03"


def heading_key(heading: str) -> str:
    """The same for a heading and for its repetition on the next page, `Herbs (cont.)`."""
    return _CONTINUED.sub("", " ".join(heading[:300].casefold().split())).rstrip(":")


@dataclass(frozen=True)
class TableContext:
    """The title, prose and headings around a table, which may tell its name and dice."""

    title: str
    prose: str = ""
    line: int = 0
    block: str = ""  # Obsidian names a table or a list by a `^word` after it
    headings: tuple[str, ...] = ()  # that it stands under, the nearest first

    @property
    def mention(self) -> str:
        return f"{quoted(self.title)} on line {self.line}" if self.line else quoted(self.title)


@dataclass
class RawTable:
    """The rows of one table, with all that may tell its dice and its name."""

    context: TableContext
    entries: list[RawRow]
    dice_heading: str = ""  # what the table itself says to roll
    column: str = ""  # the heading over its results
    id: str = ""  # Foundry's
    file: PurePath | None = None
    guessed: bool = False  # from lines that had neither rolls nor dice
    exact_title: bool = False  # calls depend on every word of it, so dice in it stay
    remark: str = ""


@dataclass
class Findings:
    """What the readers have found, left out and guessed. The GM's `answers` overrule guesses."""

    answers: Answers = field(default_factory=dict)
    # For the first table, from outside the text. Unless they are `fixed`, its rows may overrule.
    dice: str = ""
    fixed: bool = False
    file: PurePath | None = None  # that is being read
    several_files: bool = False
    raw_tables: list[RawTable] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    guesses: dict[str, bool] = field(default_factory=dict)
    _rows: int = 0
    _latest: dict[tuple[PurePath | None, str, str], RawTable] = field(default_factory=dict)

    @property
    def given_dice(self) -> str:
        return "" if self.raw_tables else self.dice

    def add(self, raw: RawTable) -> None:
        """A table that goes on where another of its title ended is the rest of that one."""
        self._rows += len(raw.entries)
        self.check_rows(self._rows)
        raw.file = self.file
        key = self.file, heading_key(raw.context.title), raw.column
        first = self._latest.get(key)
        if first and follows(first.entries[-1][0], min(raw.entries)[0]):
            first.entries += raw.entries
            return
        if len(self.raw_tables) == MAX_TABLES:
            raise Refusal(f"there are too many tables; the limit is {MAX_TABLES:,} at a time")
        self.raw_tables.append(raw)
        self._latest[key] = raw

    def ask(self, statement: str, *, guess: bool) -> bool:
        if self.several_files and self.file:
            statement = f"{self.file.name}: {statement}"
        self.guesses[statement] = self.answers.get(statement, guess)
        return self.guesses[statement]

    def wanted(self, context: TableContext, *, quietly: bool = False) -> bool:
        """Of a table or a list that names no dice. One with a block id is there to be called."""
        wanted = self.ask(f"{context.mention} {IS_ROLLED_ON}", guess=bool(context.block))
        if not wanted and not quietly:
            self.report.add("Tables and lists that are not rolled on, left out", context.mention)
        return wanted

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A way of reading that leaves no remarks or guesses if it finds no table."""
        count, report, guesses = len(self.raw_tables), deepcopy(self.report), dict(self.guesses)
        yield
        if len(self.raw_tables) == count:
            self.report, self.guesses = report, guesses

    @staticmethod
    def check_rows(count: int) -> None:
        if count > MAX_ROWS:
            raise Refusal(f"there are too many rows; the limit is {MAX_ROWS:,} at a time")
