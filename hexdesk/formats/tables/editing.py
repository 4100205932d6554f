"""One table's rows as the text of the editor, which is read like any pasted text."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from hexdesk.formats.tables.building import tables_of
from hexdesk.formats.tables.dice import fits, natural_dice
from hexdesk.formats.tables.raw_table import PASTED, Answers, Findings
from hexdesk.formats.tables.reading import none_found, read_pasted
from hexdesk.formats.tables.rolls import Span, split_roll
from hexdesk.formats.tables.titles import names_for
from hexdesk.rules.tables import range_text
from hexdesk.world.tables import RandomTable, Row


@dataclass(frozen=True)
class TypedTable:
    """What the text of the editor comes to."""

    table: RandomTable
    others: list[RandomTable] = field(default_factory=list)  # further tables that it holds
    title: str = ""  # that the text gives the table
    remarks: list[str] = field(default_factory=list)
    guesses: Answers = field(default_factory=dict)


def rows_to_text(rows: Iterable[Row]) -> str:
    return "\n".join(f"{range_text(row)}  {' '.join(row.text.splitlines())}" for row in rows)


def roll_length(line: str) -> int:
    """How many characters at the start of a line can be read as a roll."""
    entry = split_roll(line)
    return len(line) - len(entry[1]) if entry else 0


def dice_fit(table: RandomTable) -> bool:
    return not table.rows or fits(table.dice, _spans(table))


def better_dice(table: RandomTable) -> str | None:
    """Dice that fit the rows, where the table's own do not."""
    return None if dice_fit(table) else natural_dice(_spans(table))


def _spans(table: RandomTable) -> list[Span]:
    return [Span(row.low, row.high) for row in table.rows]


def read_typed(
    text: str, table: RandomTable, taken: Collection[str], answers: Answers, *, fixed: bool
) -> TypedTable:
    """The table with the rows of the text. Unless its dice are `fixed`, they follow the rows.

    Further tables get none of the names `taken`. Raises Refusal if the text holds no table.
    """
    if not text.strip():
        return TypedTable(table.but(rows=(), dice=table.dice or RandomTable(name="").dice))
    findings = Findings(answers, table.dice, fixed)
    read_pasted(text, findings)
    title, *names = names_for(findings.raw_tables) or [PASTED]
    others = set(taken) - {table.name.casefold()}
    found = tables_of(findings, [table.name, *names][: len(findings.raw_tables)], others)
    if not found.tables or found.tables[0].name != table.name:
        raise none_found(replace(found, remarks=findings.report.lines()))
    own = table.but(dice=found.tables[0].dice, rows=found.tables[0].rows)
    title = "" if title == PASTED else title
    return TypedTable(own, found.tables[1:], title, findings.report.lines(), found.guesses)
