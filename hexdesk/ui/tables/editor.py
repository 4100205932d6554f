"""Writing random tables, with their faults pointed out as they are typed."""

import re
import secrets
from functools import partial
from itertools import count

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.base.checkpoints import on_another_thread
from hexdesk.base.errors import Refusal
from hexdesk.formats.tables import TableAddition
from hexdesk.formats.tables.editing import better_dice
from hexdesk.rules.calendar.model import SEASON_KINDS
from hexdesk.rules.roller import Roller
from hexdesk.rules.tables import (
    TableRoller,
    Tables,
    built_in_tables,
    renamed_calls,
    seasonal_name,
    table_name,
    table_problems,
)
from hexdesk.rules.words import listed
from hexdesk.ui.forms.long_work import IdleTask
from hexdesk.ui.tables.importing import TableImport
from hexdesk.ui.tables.rows import LINES_READ_AT_ONCE, TableRows
from hexdesk.ui.widgets.basics import button, column, label, panel, restyle, row, tip
from hexdesk.ui.widgets.fields import Check, Choice, Line
from hexdesk.world.tables import RandomTable

_KEY = Qt.ItemDataRole.UserRole
_MOST_LINES, _LONGEST_LINE = 3, 200  # of faults, and of remarks
_UNNAMED = re.compile(r"table \d+")
_SEASONAL = re.compile(rf" \(({'|'.join(SEASON_KINDS)})\)$", re.IGNORECASE)
_HELP = (
    "One row a line, as in “2-4 2d6 wolves”, or paste a whole table. "
    "What is underlined is rolled: dice that count something, and a [Table name] in brackets."
)


def _first_of(lines: list[str]) -> str:
    shown = [line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines]
    more = f" ({len(lines) - _MOST_LINES:,} more follow)" * (len(lines) > _MOST_LINES)
    return "\n".join(shown[:_MOST_LINES]) + more


class TableEditor(QWidget):
    """Works on `own`, a copy of the campaign's tables. Editing a built-in table adds it there."""

    renamed = Signal(str, str)

    def __init__(
        self, own: dict[str, RandomTable], built_in: Tables | None = None, sought: str = ""
    ) -> None:
        """`sought` begins in the filter."""
        super().__init__()
        self.own, self._built_in = own, built_in or built_in_tables()
        self.key = ""
        self._others: list[str] = []  # the keys of further tables that the open text holds
        self._unread: dict[str, str] = {}  # by key, texts that hold no table, kept to be mended
        self.list, self.filter = QListWidget(), Line("Find a table")
        self.list.setAccessibleName("Tables")
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # names differ at their ends
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._fields = TableRows(self, lambda: self.tables.keys() - set(self._others))
        self._checking = IdleTask(self, 0, self._show_problems)
        self.name, self.dice, self.rows = Line("Name"), self._fields.dice, self._fields.text
        self.guesses = self._fields.guesses
        self.own_nothing = Check("Has its own “nothing” rows, so it is rolled without a check")
        self.problems, self.sample = label(wrap=True), label(wrap=True)
        self.remarks = label(role="muted", wrap=True)
        self.fit = button("", self._fit, hint="Dice that fit the rows")
        self.new = button("New", self._add, "plus")
        self.remove = button("Delete", self._remove, "trash-2")
        self.bring = button(
            "Import…",
            self._import,
            "folder-open",
            hint="From Markdown, a spreadsheet, Foundry or pasted text",
        )
        self.season = Choice({None: "For a season…"} | {at: at.title() for at in SEASON_KINDS})
        self.season.setAccessibleName("For a season")
        self.season.setToolTip(tip("A version of this table that stands in for it in one season"))
        self.season.setFixedWidth(130)
        self.season.edited.connect(self._open_season)
        self.roll = button("Try a roll", self._try, "dices")

        side = panel(column(self.filter, self.list, row(self.new, self.remove), self.bring))
        side.setFixedWidth(220)
        trial = row(self.roll, self.sample)
        trial.setStretch(1, 1)
        top, how = row(self.name, self.dice, self.season), label(_HELP, "muted", wrap=True)
        faults = row(self.problems, self.fit)
        faults.setStretch(0, 1)
        read = self.guesses, self.remarks, faults
        sheet = column(top, how, self.rows, *read, self.own_nothing, trial)
        self.setLayout(row(side, sheet, margin=8, spacing=12))

        self.filter.edited.connect(self._list)
        self.list.currentItemChanged.connect(
            lambda item: self._open(item.data(_KEY) if item else self.key)
        )
        self.name.editingFinished.connect(self.rename)
        self._fields.edited.connect(self._write)
        self.own_nothing.edited.connect(self._write)
        self.filter.put(sought)
        self._open(next(key for key in self.tables if sought.casefold() in key))
        self._list()

    @property
    def tables(self) -> dict[str, RandomTable]:
        """The campaign's first, then the built-in ones by name."""
        return {**self.own, **dict(sorted(self._built_in.items())), **self.own}

    def _list(self) -> None:
        words = self.filter.get().casefold()
        self.list.blockSignals(True)
        self.list.clear()
        for key, table in self.tables.items():
            if words in key:
                item = QListWidgetItem(table.name, self.list)
                item.setData(_KEY, key)
                item.setToolTip(tip(table.name))
                font = item.font()
                font.setBold(key in self.own)
                item.setFont(font)
                if key == self.key:
                    self.list.setCurrentItem(item)
        self.list.blockSignals(False)

    def _open(self, key: str) -> None:
        self._fields.catch_up()
        if key not in self.tables:  # it was part of a text that has changed since
            key = self.key
        self.key, table, self._others = key, self.tables[key], []
        self.name.put(table.name)
        self.name.setReadOnly(key in self._built_in)
        self.own_nothing.put(table.own_nothing)
        self._fields.open(table)
        self.sample.clear()
        if key in self._unread:
            self.rows.setPlainText(self._unread[key])
        self._check()

    def _write(self) -> None:
        typed, keys = self._fields.typed, list(self.own)
        self._unread.pop(self.key, None)
        if self._fields.fault:
            self._unread[self.key] = self.rows.get()
        for key in self._others:
            del self.own[key]
        self._others = [table.name.casefold() for table in typed.others]
        self.own[self.key] = typed.table.but(own_nothing=self.own_nothing.get())
        self.own.update(zip(self._others, typed.others, strict=True))
        if keys != list(self.own):
            self._list()
        self._check()
        title = typed.title.casefold()
        named = not _UNNAMED.fullmatch(self.key) or _UNNAMED.fullmatch(title)
        if title and not named and title not in self.tables:
            self.name.put(typed.title)
            self.rename()

    def _fit(self) -> None:
        self._fields.fit_dice(better_dice(self.tables[self.key]) or "")

    def _check(self) -> None:
        table, typed, fault = self.tables[self.key], self._fields.typed, self._fields.fault
        if len(table.rows) > LINES_READ_AT_ONCE:
            self.problems.setText("Checking…")
            self._checking.restart()
        else:
            self._checking.abandon()
            self._show_problems()
        others = [f"This text also makes {listed(at.name for at in typed.others)}."]
        self.remarks.setText(_first_of(others * bool(typed.others) + typed.remarks))
        self.remarks.setVisible(bool(self.remarks.text()))
        dice = None if fault else better_dice(table)
        self.fit.setText(f"Use {dice}")
        self.fit.setVisible(dice is not None)
        self.remove.setText("Restore" if self.key in self._built_in else "Delete")
        self.remove.setEnabled(self.key in self.own)

    def _show_problems(self) -> None:
        tables, key, fault = self.tables, self.key, self._fields.fault
        finding = partial(table_problems, tables[key], tables)
        problems = [fault] if fault else on_another_thread(finding)
        restyle(self.problems, "role", "warning" if problems else "muted")
        self.problems.setText(_first_of(problems) or "Every roll has exactly one row.")

    def rename(self) -> None:
        """Calls from other tables, and assignments, follow the new name."""
        self._fields.catch_up()
        old, new = self.tables[self.key].name, table_name(self.name.get())
        if new and new != old and (new.casefold() == self.key or new.casefold() not in self.tables):
            self._unread.pop(self.key, None)
            self.key, names = new.casefold(), {old.casefold(): new}
            for season in SEASON_KINDS:  # its versions for the seasons go along
                was, name = seasonal_name(old, season).casefold(), seasonal_name(new, season)
                if was in self.own and name.casefold() not in self.tables:
                    names[was] = name
            for was, name in names.items():
                self.own[name.casefold()] = self.own.pop(was).but(name=name)
            self.own.update({key: renamed_calls(at, names) for key, at in self.own.items()})
            self.renamed.emit(old, new)
            self._fields.rename(names)
            self._list()
        elif new and new != old:
            self.sample.setText(f"There is already a table called {new}.")
        self.name.put(self.tables[self.key].name)

    def finish(self) -> None:
        """Take in all that was typed. Raises Refusal, at the table, while any text holds none."""
        self.rename()
        if key := next(iter(self._unread), None):
            self._open(key)
            self._list()
            raise Refusal(f"the rows of {self.tables[key].name} cannot be read; mend or clear them")

    def _add(self) -> None:
        name = next(f"Table {at}" for at in count(1) if f"table {at}" not in self.tables)
        self.own[name.casefold()] = RandomTable(name=name)
        self.filter.clear()
        self._open(name.casefold())
        self._list()
        self.name.setFocus()
        self.name.selectAll()

    def _open_season(self) -> None:
        """It begins as a copy of the usual table."""
        self.rename()
        season, table = self.season.get(), self.tables[self.key]
        self.season.put(None)
        if season:
            name = seasonal_name(_SEASONAL.sub("", table.name), season)
            self.own.setdefault(name.casefold(), table.but(name=name))
            self.filter.clear()
            self._open(name.casefold())
            self._list()

    def _import(self) -> None:
        self.rename()
        TableImport(self, self.own, self._take)

    def _take(self, added: TableAddition) -> None:
        self.own.update({table.name.casefold(): table for table in added.tables})
        self.filter.clear()
        self._open(added.tables[0].name.casefold())
        self._list()

    def _remove(self) -> None:
        self._fields.catch_up()
        self._unread.pop(self.key, None)
        name = self.own.pop(self.key).name
        if self.key not in self.tables:
            self.renamed.emit(name, "")
        self._open(self.key if self.key in self.tables else next(iter(self.tables)))
        self._list()

    def _try(self) -> None:
        self._fields.catch_up()
        roller = Roller(secrets.token_hex(), {})
        rolling = TableRoller(self.tables, lambda name, dice: roller.roll(name, dice).total)
        self.sample.setText(rolling.result(self.tables[self.key])[:300])
