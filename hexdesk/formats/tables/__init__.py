"""Random tables from typed or pasted lines, Markdown, spreadsheets, Foundry and Hex Describe.

Each reader makes `Draft`s; `finishing` gives them dice and names, and links them together. Where a
text can be read in two ways, a reader guesses through `Findings.ask`, and the GM may overrule it.
"""

from hexdesk.formats.tables.adding import Addition, add_tables, addition
from hexdesk.formats.tables.draft import Answers
from hexdesk.formats.tables.finishing import FoundTables
from hexdesk.formats.tables.reading import (
    TABLE_SUFFIXES,
    holds_tables,
    read_tables,
    tables_from_text,
)

__all__ = [
    "TABLE_SUFFIXES",
    "Addition",
    "Answers",
    "FoundTables",
    "add_tables",
    "addition",
    "holds_tables",
    "read_tables",
    "tables_from_text",
]
