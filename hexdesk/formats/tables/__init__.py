"""Random tables from typed or pasted lines, Markdown, spreadsheets, Foundry and Hex Describe.

Each reader makes `RawTable`s; `building` gives them dice and names, and links them. Where a text
can be read in two ways, a reader guesses through `Findings.ask`, and the GM may overrule it.
"""

from hexdesk.formats.tables.adding import TableAddition, add_tables, addition
from hexdesk.formats.tables.building import FoundTables
from hexdesk.formats.tables.raw_table import Answers
from hexdesk.formats.tables.reading import (
    TABLE_SUFFIXES,
    holds_tables,
    read_tables,
    tables_from_text,
)

__all__ = [
    "TABLE_SUFFIXES",
    "Answers",
    "FoundTables",
    "TableAddition",
    "add_tables",
    "addition",
    "holds_tables",
    "read_tables",
    "tables_from_text",
]
