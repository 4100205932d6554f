"""Taking only the tables of a vault."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hexdesk.formats.tables import FoundTables, read_tables
from hexdesk.formats.vault.folder import VaultFolder, records_in
from hexdesk.formats.vault.sorting import TABLE_NOTE, sort_of_note
from hexdesk.formats.vault.values import rows_in, values_in
from hexdesk.rules.tables import table_name
from hexdesk.world.tables import RandomTable


def tables_among(paths: Sequence[Path]) -> FoundTables:
    """Like `read_tables`, but that a vault of ours gives its tables exactly, and not its pages."""
    own, others, remarks = [], [], []
    for path in paths:
        if not records_in(path):
            others.append(path)
            continue
        folder = VaultFolder(path)
        for note in folder.notes.values():
            sort = sort_of_note(note, own=True)
            said = values_in(note, sort, None, None, folder.report) if sort == "table" else {}
            if {"name", "dice", "rows"} <= said.keys():
                table = RandomTable(name=table_name(said["name"]), dice=said["dice"])
                own.append(
                    table.but(rows=rows_in(note.body), own_nothing=bool(said.get("own_nothing")))
                )
            elif sort == TABLE_NOTE:
                others.append(path / note.path)
        remarks += folder.remarks
    found = read_tables(*others) if others else FoundTables([], [], {})
    return replace(found, tables=own + found.tables, remarks=remarks + found.remarks)
