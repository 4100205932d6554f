"""Merging a hex key from a file or from pasted text, after a look at what it will do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.files.detection import refuse_foreign
from hexdesk.formats.files.source import OLD_ENCODINGS, opened
from hexdesk.formats.hexkey import SUFFIXES
from hexdesk.formats.hexkey.files import file_table, pasted_table
from hexdesk.formats.hexkey.merge import KeyMerge
from hexdesk.formats.hexkey.preview import MergePreview, RowOutcome
from hexdesk.formats.hexkey.row_hexes import RowHexes
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.rules.words import counted, sentence
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_to_open, cause_of
from hexdesk.ui.forms.long_work import changing, in_background
from hexdesk.ui.importing.key_preview import ColumnChoices, PreviewModel, preview_table
from hexdesk.ui.widgets.basics import button, column, heading, label, panel, restyle, row, scrolling
from hexdesk.ui.widgets.fields import Choice, Paragraph
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.things import Visibility

Told = Callable[[str, list[str]], object]

_TYPING_MS = 200
_EXAMPLE = (
    "Or paste it here: rows from a spreadsheet, Markdown, or lines such as\n\n"
    "0304 Toll house. A troll keeps the bridge."
)
_FREE_NAMES = {
    Visibility.SECRET: "Make secret sites",
    Visibility.HIDDEN: "Make hidden sites",
    Visibility.ORDINARY: "Make ordinary sites",
    None: "Keep in the notes",
}
_FILTERS = {
    None: "All rows",
    RowOutcome.CHANGES: "Rows that change",
    RowOutcome.LEFT_OUT: "Rows left out",
}


def import_key(
    parent: QWidget,
    campaign: Campaign,
    path: Path | None = None,
    told: Told = lambda headline, remarks: None,
) -> "KeyImport":
    """Open the dialog. After a merge, `told` gets a headline and the remarks."""
    dialog = KeyImport(parent, campaign, told)
    if path:
        dialog.read_file(path)
    return dialog


class KeyImport(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign, told: Told) -> None:
        super().__init__(parent, "Merge hex key")
        self._campaign, self._told = campaign, told
        self._path: Path | None = None
        self._table: KeyTable | None = None
        self._merge: KeyMerge | None = None
        self._preview: MergePreview | None = None

        self.text = Paragraph(_EXAMPLE)
        self.text.setAccessibleName("Pasted key")
        self._typing = deferred(self, _TYPING_MS, self._read_text)
        self.text.textChanged.connect(self._typing.start)
        self._chooser = button("Choose a file…", self._choose_file, "folder-open")
        self.columns = ColumnChoices()
        self.columns.edited.connect(self._work_out)
        self._columns_panel = panel(column(heading("Columns"), scrolling(self.columns)))
        self.free_names = Choice(_FREE_NAMES)
        self.free_names.put(Visibility.SECRET)
        self.free_names.setAccessibleName("Names in free text")
        self.free_names.edited.connect(self._work_out)
        self._free_names_panel = panel(column(heading("Names in free text"), self.free_names))

        self.encoding = Choice(OLD_ENCODINGS)
        self.encoding.setAccessibleName("Text encoding")
        self.encoding.edited.connect(self._read_again)
        self._encoding_panel = panel(column(heading("Text encoding"), self.encoding))
        self._encoding_panel.hide()

        self.summary = label(wrap=True)
        self.filter = Choice(_FILTERS)
        self.filter.setAccessibleName("Rows to show")
        self.filter.setMinimumContentsLength(14)
        self.filter.edited.connect(self._show_rows)
        self.model = PreviewModel(self)
        self.remarks = Paragraph("Remarks", lines=5)
        self.remarks.setReadOnly(True)
        self.merge_button = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.merge_button.setText("Merge")
        self._lay_out()
        self._show(None)

    def _lay_out(self) -> None:
        self._source = column(
            self._chooser,
            self.text,
            self._columns_panel,
            self._free_names_panel,
            self._encoding_panel,
            spacing=8,
        )
        self._source.setStretch(2, 4)
        side = panel(self._source)
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)
        top = row(self.summary, self.filter)
        top.setStretchFactor(self.summary, 1)
        rows = column(top, preview_table(self.model), self.remarks, spacing=8)
        self.resize(1180, 644)
        self.present(row(side, rows, spacing=14))
        self.text.setFocus()

    def read_file(self, path: Path, encoding: str | None = None) -> None:
        in_doubt = bool(encoding)

        def read() -> KeyTable:
            nonlocal in_doubt
            with opened(path) as source:
                source.encoding = encoding
                if not source.is_workbook:
                    refuse_foreign(source)
                    in_doubt |= not source.text or bool(source.remarks)
                table = file_table(source)
                for remark in source.remarks:
                    table.left_out.insert(0, (f"{remark}, or choose under Text encoding", ""))
                return table

        self.text.clear()
        self._typing.stop()
        self._read(path, read)
        self.encoding.put(encoding or next(iter(OLD_ENCODINGS)))
        self._encoding_panel.setVisible(in_doubt)

    def _read_again(self) -> None:
        if self._path:
            self.read_file(self._path, self.encoding.get())

    def apply(self) -> None:
        if self._typing.isActive():
            self._read_text()
        if not self._merge or not self.merge_button.isEnabled():
            raise Refusal("there is nothing to merge")
        with changing(self, "Merging the key…"):
            self._campaign.edit("merge hex key", self._merge.edits)
        name = self._path.name if self._path else "The pasted key"
        self._told(f"{name} is merged.", self._merge.sheet.report.lines())

    def _choose_file(self) -> None:
        folder = self._path and self._path.parent
        if path := ask_to_open(self, "Choose a hex key", {"Hex keys": SUFFIXES}, folder):
            self.read_file(path)

    def _read_text(self) -> None:
        self._typing.stop()
        self._encoding_panel.hide()
        text = self.text.toPlainText()
        self._read(None, lambda: pasted_table(text) if text.strip() else None)

    def _read(self, path: Path | None, read: Callable[[], KeyTable | None]) -> None:
        self._path, self._table, self._merge, self._preview = path, None, None, None
        self.setWindowTitle(f"Merge hex key: {path.name}" if path else "Merge hex key")
        with self._reading(None):
            self._table = in_background(self, "Reading the key…", read)
            self._work_out()

    def _work_out(self) -> None:
        self._merge = self._preview = None
        if self._table is None:
            self._show(None)
            return
        self.columns.expect(self._table.headings)
        sheet = KeySheet(self._table, dict(self.columns.chosen))
        world, free_names = self._campaign.world, self.free_names.get()

        def work() -> tuple[KeyMerge, MergePreview]:
            merge = KeyMerge(world, sheet, RowHexes(sheet, world), free_names=free_names)
            return merge, MergePreview(merge)

        with self._reading(sheet):
            self._merge, self._preview = in_background(self, "Reading the key…", work)
            self._show(sheet)

    @contextmanager
    def _reading(self, sheet: KeySheet | None) -> Iterator[None]:
        """A refusal or a cancellation in the block empties the preview, and says why."""
        try:
            yield
        except Cancelled:
            self._show(sheet, "Reading was cancelled.")
        except Refusal as refusal:
            self._show(sheet, cause_of(refusal))

    def _show(self, sheet: KeySheet | None, problem: str = "") -> None:
        self.complaint.clear()
        self.columns.show_sheet(sheet)
        self._columns_panel.setVisible(sheet is not None)
        self._source.setStretch(1, 1 if self._path and sheet else 5)
        self._free_names_panel.setVisible(self._merge is not None and self._merge.has_free_names)
        remarks = sheet.report.lines() if sheet else []
        self.remarks.setPlainText("\n".join(f"• {remark}" for remark in remarks))
        self.remarks.setVisible(bool(remarks))
        self.summary.setText(problem or _summary(self._preview))
        restyle(self.summary, "role", "warning" if problem else "")
        self.merge_button.setEnabled(
            bool(self._preview and RowOutcome.CHANGES in self._preview.outcomes)
        )
        self._show_rows()

    def _show_rows(self) -> None:
        self.model.show(self._preview, self.filter.get())


def _summary(preview: MergePreview | None) -> str:
    if preview is None:
        return "Choose a file or paste a key, to see what it will add to the map."
    changes = [counted(count, thing) for thing, count in preview.counts().items() if count]
    text = sentence(", ".join(changes)) if changes else "Nothing new for this map."
    left_out = int((preview.outcomes == RowOutcome.LEFT_OUT).sum())
    return f"{text} {counted(left_out, 'row')} left out." if left_out else text
