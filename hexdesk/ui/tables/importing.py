"""Importing random tables from files or pasted text, with a preview."""

import html
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QTextBrowser,
    QWidget,
)

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.tables import (
    TABLE_SUFFIXES,
    Answers,
    FoundTables,
    TableAddition,
    addition,
    read_tables,
    tables_from_text,
)
from hexdesk.rules.tables import Tables, calls_of, range_text
from hexdesk.rules.words import counted, listed, sentence
from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_for_files, dropped_files
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.tables.guesses import Guesses
from hexdesk.ui.widgets.basics import button, column, heading, label, panel, row, tip
from hexdesk.ui.widgets.fields import Paragraph
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.tables import RandomTable

_NOTHING = FoundTables([], [], {})
_TYPING_PAUSE_MS = 200
_ROWS_SHOWN, _LETTERS_SHOWN, _REMARKS_SHOWN = 300, 1000, 200
_PROMPT = "Markdown, spreadsheets, text, Foundry or Hex Describe. Files chosen together link up."
_EXAMPLE = "Or paste a table here:\nForest encounters (2d6)\n2-4 Wolves (2d6)\n5+ Nothing"
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def import_tables(
    parent: QWidget,
    campaign: Campaign,
    paths: Sequence[Path] = (),
    told: Callable[[str, list[str]], object] = lambda message, details: None,
) -> "TableImport":
    """Opens the form. `told` gets a message for the banner, and its details."""

    def take(added: TableAddition) -> None:
        tables = campaign.world.tables
        campaign.edit("import tables", (tables.put(at.name.casefold(), at) for at in added.tables))
        count = counted(len(added.tables), "table")
        told(f"Imported {count}. Campaign > Random tables… gives them to places.", added.remarks)

    return TableImport(parent, campaign.world.tables, take, paths)


class TableImport(FormDialog):
    """`own` are the tables that the new ones will join."""

    def __init__(
        self,
        parent: QWidget,
        own: Tables,
        take: Callable[[TableAddition], None],
        paths: Sequence[Path] = (),
    ) -> None:
        super().__init__(parent, "Import random tables")
        self._own, self._take = own, take
        self._found, self._added = _NOTHING, TableAddition([], [])
        self._reader: Callable[[Answers], FoundTables] = lambda answers: _NOTHING
        self.guesses = Guesses()
        self.files = label(_PROMPT, "muted", wrap=True)
        self.pasted = Paragraph(_EXAMPLE, lines=4)
        self.pasted.setAccessibleName("Pasted tables")
        self.pasted.setAcceptDrops(False)  # a dropped file is read, not pasted as its address
        self.list, self.rows = _table_list(), QTextBrowser()
        self.remarks = Paragraph("Remarks", lines=5)
        self.rows.setAccessibleName("Rows")
        self.remarks.setPlaceholderText("None.")
        self.remarks.setReadOnly(True)
        self._pause = deferred(self, _TYPING_PAUSE_MS, self._read_pasted)
        self._ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)

        source = row(button("Choose files…", self._choose, "folder-open"), self.files, spacing=10)
        source.setStretch(1, 1)
        preview = row(
            column(heading("Tables found"), self.list), column(heading("Rows"), self.rows)
        )
        preview.setSpacing(12)
        preview.setStretch(0, 4)
        preview.setStretch(1, 5)
        self._all = button("Tick all", lambda: self._tick(_TICKED))
        self._none = button("Tick none", lambda: self._tick(_UNTICKED))

        self.guesses.setWordWrap(True)
        self.guesses.setFixedHeight(self.remarks.maximumHeight())
        self._asking = panel(column(heading("Guesses: tick what is true"), self.guesses))
        account = row(self._asking, column(heading("Remarks"), self.remarks), spacing=12)
        account.setStretch(0, 4)
        account.setStretch(1, 5)

        self.guesses.answered.connect(lambda: self._read(self._reader))
        self.pasted.edited.connect(self._pause.start)
        self.list.currentItemChanged.connect(self._show_rows)
        self.list.itemChanged.connect(self._weigh)
        self.setAcceptDrops(True)
        self.resize(900, 600)
        self._show(_NOTHING)
        sheet = column(source, self.pasted, preview, account)
        sheet.setStretch(2, 1)
        self.present(sheet, self._all, self._none)
        self.pasted.setFocus()
        if paths:
            self.read_files(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.read_files(dropped_files(event))

    def _choose(self) -> None:
        if paths := ask_for_files(self, self.windowTitle(), {"Random tables": TABLE_SUFFIXES}):
            self.read_files(paths)

    def read_files(self, paths: Sequence[Path]) -> None:
        self._pause.stop()
        names = [path.name for path in paths]
        self.files.setText(
            listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"])
        )
        self._read(lambda answers: read_tables(*paths, answers=answers))

    def _read_pasted(self) -> None:
        self._pause.stop()
        self.files.setText(_PROMPT)
        text = self.pasted.get()
        self._read(lambda answers: tables_from_text(text, answers) if text.strip() else _NOTHING)

    def _read(self, reader: Callable[[Answers], FoundTables]) -> None:
        self._reader, answers = reader, dict(self.guesses.answers)
        found, complaint = _NOTHING, ""
        try:
            found = in_background(self, "Reading tables…", lambda: reader(answers))
            if found.guesses and not found.tables:
                complaint = "Nothing here names its dice. Under Guesses, tick what is a table."
        except Cancelled:
            self.files.setText(_PROMPT)
        except FileProblem as problem:
            complaint = f"{problem.path.name}: {problem.cause}."
        except Refusal as refusal:
            complaint = sentence(str(refusal))
        self._show(found)
        self.complaint.setText(complaint)

    def _show(self, found: FoundTables) -> None:
        unticked = self._names(_UNTICKED)
        self._found = found
        tables = [table for table in found.tables if table.name not in found.owners]
        with QSignalBlocker(self.list):
            self.list.setRowCount(0)
            self.list.setRowCount(len(tables))
            for at, table in enumerate(tables):
                cells = [*map(QTableWidgetItem, (table.name, table.dice, f"{len(table.rows):,}"))]
                cells[0].setToolTip(tip(table.name))
                cells[0].setCheckState(_UNTICKED if table.name in unticked else _TICKED)
                for side, cell in enumerate(cells):
                    self.list.setItem(at, side, cell)
            self.list.setCurrentCell(0, 0)
        self.guesses.put(found.guesses)
        self._asking.setVisible(bool(found.guesses))
        for ticker in (self._all, self._none):
            ticker.setEnabled(len(self._items()) > 1)
        self._show_rows()
        self._weigh()

    def _items(self) -> list[QTableWidgetItem]:
        return [self.list.item(at, 0) for at in range(self.list.rowCount())]

    def _names(self, state: Qt.CheckState) -> set[str]:
        return {item.text() for item in self._items() if item.checkState() == state}

    def _tick(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.list):
            for item in self._items():
                item.setCheckState(state)
        self._weigh()

    def _show_rows(self) -> None:
        item = self.list.item(self.list.currentRow(), 0)
        tables = self._tables({item.text()}) if item else []
        self.rows.setHtml(
            "".join(_rows_html(table, titled=at > 0) for at, table in enumerate(tables))
        )

    def _tables(self, names: set[str]) -> list[RandomTable]:
        """These tables, with the small ones that were written inside their rows."""
        owners = self._found.owners
        return [at for at in self._found.tables if owners.get(at.name, at.name) in names]

    def _weigh(self) -> None:
        """Work out what the ticks would add."""
        chosen = self._tables(self._names(_TICKED))
        added = addition(self._own, chosen)
        remarks = [*self._dangling(chosen), *added.remarks, *self._found.remarks]
        self._added = TableAddition(added.tables, remarks)
        more = [f"And {len(remarks) - _REMARKS_SHOWN:,} more."] * (len(remarks) > _REMARKS_SHOWN)
        self.remarks.setPlainText("\n".join(remarks[:_REMARKS_SHOWN] + more))
        self._ok.setText(
            f"Import {counted(len(added.tables), 'table')}" if added.tables else "Import"
        )
        self.complaint.clear()

    def _dangling(self, chosen: list[RandomTable]) -> list[str]:
        left = {table.name.casefold(): table.name for table in self._found.tables}
        for key in (*self._own, *(table.name.casefold() for table in chosen)):
            left.pop(key, None)
        return [
            f"{table.name} calls {left[key]}, which is not ticked."
            for table in chosen
            for key in dict.fromkeys(calls_of(table))
            if key in left
        ]

    def apply(self) -> None:
        if self._pause.isActive():
            self._read_pasted()
        if not self._found.tables:
            raise Refusal(self.complaint.text() or "choose a file, or paste a table")
        if not self._added.tables:
            ticked = self._names(_TICKED)
            raise Refusal("the campaign has these tables already" if ticked else "tick a table")
        self._take(self._added)


def _table_list() -> QTableWidget:
    table = QTableWidget(0, 3)
    table.setAccessibleName("Tables found")
    table.setHorizontalHeaderLabels(["Name", "Dice", "Rows"])
    table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    table.setColumnWidth(1, 64)
    table.setColumnWidth(2, 56)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(26)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.setWordWrap(False)
    return table


def _rows_html(table: RandomTable, *, titled: bool) -> str:
    cells = [(range_text(at), at.text[:_LETTERS_SHOWN]) for at in table.rows[:_ROWS_SHOWN]]
    if len(table.rows) > _ROWS_SHOWN:
        cells.append(("…", f"and {len(table.rows) - _ROWS_SHOWN:,} more"))
    style = f"color: {theme.current().accent}; font-weight: 600; white-space: nowrap"
    lines = "".join(
        f"<tr><td align=right style='{style}'>{roll}</td><td>{html.escape(text)}</td></tr>"
        for roll, text in cells
    )
    title = f"<p><b>{html.escape(f'{table.name} ({table.dice})')}</b></p>" if titled else ""
    return f"{title}<table cellpadding=3>{lines}</table>"
