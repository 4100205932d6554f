"""The tables that stocking takes its words from. They are random tables like any other."""

import re
from functools import cache

from hexdesk.base.bundled import RESOURCES
from hexdesk.rules.rows import CALL
from hexdesk.world.tables import RandomTable, Row

PREFIX = "Stock "  # of every such table's name
FIELD_BREAK = " // "
LABEL = re.compile(r"\s*([A-Za-z]+)\s?:(?!//)")


@cache
def stock_tables() -> dict[str, RandomTable]:
    """The built-in ones, by name in folded case.

    In their files `# name` begins a table, and calls leave out the prefix. A paragraph of labelled
    lines is one row; any other line is a row, or several with ` | ` between them.
    """
    texts: dict[str, list[str]] = {}
    for file in sorted((RESOURCES / "stocking").glob("*.txt")):
        source = CALL.sub(rf"[{PREFIX}\1]", file.read_text(encoding="utf-8"))
        for section in re.split(r"^# ", source, flags=re.MULTILINE)[1:]:
            name, _, body = section.partition("\n")
            rows = texts.setdefault(PREFIX + name, [])
            for paragraph in body.strip().split("\n\n"):
                lines = paragraph.split("\n")
                if LABEL.match(paragraph) and FIELD_BREAK not in paragraph:
                    rows.append(FIELD_BREAK.join(lines))
                else:
                    rows += (row for line in lines for row in line.split(" | "))
    return {name.casefold(): even_table(name, rows) for name, rows in sorted(texts.items())}


def even_table(name: str, texts: list[str]) -> RandomTable:
    rows = tuple(Row(low=at, high=at, text=text) for at, text in enumerate(texts, 1))
    return RandomTable(name=name, dice=f"d{len(rows)}", rows=rows)
