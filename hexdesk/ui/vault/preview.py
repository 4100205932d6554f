"""Reading a vault, after a look at each thing that it would change."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from PySide6.QtGui import QColor, QFont, QTextCursor
from PySide6.QtWidgets import QDialogButtonBox, QTextEdit, QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.vault.differences import Keep, NoteChange, NoteDifference, field_words
from hexdesk.formats.vault.merge import VaultMerge
from hexdesk.formats.vault.note import BODY
from hexdesk.formats.vault.subjects import PROSE, Fields
from hexdesk.pictures.files import read_picture
from hexdesk.rules.words import capital, counted, sentence
from hexdesk.storage.vault.opening import compare_vault
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import reporting
from hexdesk.ui.forms.long_work import changing, progress
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import button, column, heading, label, row
from hexdesk.ui.widgets.fields import Choice, Paragraph
from hexdesk.ui.widgets.tables import ROOT, Heading, Index, Role, Rows, table_view

_WAYS = {
    NoteChange.EDITED: {
        Keep.BOTH: "Keep both",
        Keep.VAULT: "Take the vault's",
        Keep.CAMPAIGN: "Keep the campaign's",
    },
    NoteChange.NEW: {Keep.VAULT: "Add it", Keep.CAMPAIGN: "Leave it out"},
    NoteChange.DELETED: {Keep.VAULT: "Delete the page", Keep.CAMPAIGN: "Keep the page"},
}
_MARKED = QColor(230, 170, 40, 60)  # shows on both themes
_LONGEST_SHOWN, _MOST_LINES = 50_000, 500


def read_vault(parent: QWidget, campaign: Campaign, root: Path, banner: Banner) -> None:
    with reporting(parent, f"{root.name} could not be read."):
        with progress(parent, f"Reading {root.name}…") as report:
            merge = compare_vault(campaign, root, read_picture, report)
        if merge.differences:
            VaultPreview(parent, campaign, root.name, merge, banner)
        else:
            campaign.edit("read the vault", merge.edits())
            left = " Some notes were left out." if merge.remarks else ""
            banner.tell(f"{root.name} has nothing new.{left}", merge.remarks)


class DifferenceRows(Rows):
    headings = (
        Heading("Page", 210),
        Heading("What differs", 260),
        Heading("To do", 150),
        Heading("Note", 0),
    )

    def __init__(self, parent: QWidget, found: list[NoteDifference]) -> None:
        super().__init__(parent)
        self.found = found

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.found)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        one = self.found[index.row()]
        if role == Role.FontRole and one.conflict:
            font = QFont()
            font.setBold(True)
            return font
        cells = one.title, one.words, _WAYS[one.change][one.keep], one.path
        return cells[index.column()] if role == Role.DisplayRole else None

    def chosen(self) -> None:
        self.dataChanged.emit(self.index(0, 2), self.index(len(self.found) - 1, 2))


class VaultPreview(FormDialog):
    def __init__(
        self, parent: QWidget, campaign: Campaign, name: str, merge: VaultMerge, banner: Banner
    ) -> None:
        super().__init__(parent, f"Read the vault: {name}")
        self._campaign, self._name, self._merge, self._banner = campaign, name, merge, banner
        self.rows = DifferenceRows(self, merge.differences)
        self.table = table_view("Differences", self.rows)
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.way = Choice()
        self.way.setAccessibleName("To do")
        self.way.setMinimumContentsLength(20)
        self.way.edited.connect(lambda: self._choose([self._current]))
        self.alike = button("The same for all like it", self._choose_for_all)
        self.ours, self.theirs, remarks = Paragraph(), Paragraph(), Paragraph("Remarks", lines=3)
        sides = []
        for title, text in (("In the campaign", self.ours), ("In the vault", self.theirs)):
            text.setAccessibleName(title)
            text.setReadOnly(True)
            sides.append(column(heading(title), text))
        remarks.setReadOnly(True)
        remarks.put("\n".join(f"• {remark}" for remark in merge.remarks))
        if not merge.remarks:
            remarks.hide()
        both = len({one.path for one in merge.differences if one.conflict})
        asking = f" Both sides changed {counted(both, 'page')}: see the bold rows." if both else ""
        self.summary = label(sentence(merge.summary) + asking, wrap=True)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText("Merge")
        choosing = row(label("To do"), self.way, self.alike, None)
        choosing.setStretch(3, 1)
        content = column(
            self.summary, self.table, choosing, row(*sides, spacing=12), remarks, spacing=8
        )
        content.setStretch(1, 1)
        content.setStretch(3, 1)
        self.table.selectRow(0)
        self.resize(980, 644)
        self.present(content)

    @property
    def _current(self) -> NoteDifference:
        return self.rows.found[max(self.table.currentIndex().row(), 0)]

    def _show(self) -> None:
        one = self._current
        self.way.offer({keep: _WAYS[one.change][keep] for keep in one.ways})
        self.way.put(one.keep)
        self.ours.put(_shown(one.ours))
        self.theirs.put(_shown(one.theirs))
        _mark_differences(self.ours, self.theirs)

    def _choose(self, found: list[NoteDifference]) -> None:
        for one in found:
            one.keep = self.way.get()
        self.rows.chosen()

    def _choose_for_all(self) -> None:
        like = self._current.change, self._current.conflict
        self._choose([one for one in self.rows.found if (one.change, one.conflict) == like])

    def apply(self) -> None:
        """A refusal ends the form, since the comparison can be used only once."""
        with reporting(self._banner, f"{self._name} could not be merged."):
            with changing(self, f"Merging {self._name}…") as report:
                self._campaign.edit("read the vault", self._merge.edits(report))
            self._banner.tell(
                f"{self._name} is merged. Undo takes it all back.", self._merge.remarks
            )


def _shown(fields: Fields) -> str:
    said = {name: text for name, text in fields.items() if text or len(fields) < 5}
    lines = [f"{capital(field_words(at))}: {said[at] or 'none'}" for at in said if at not in PROSE]
    texts = (
        said[at] if at == BODY else f"{capital(field_words(at))}:\n{said[at]}"
        for at in reversed(PROSE)
        if at in said
    )
    return "\n\n".join(filter(None, ("\n".join(lines), *texts)))[:_LONGEST_SHOWN]


def _mark_differences(*sides: Paragraph) -> None:
    first, second = (side.get().split("\n")[:_MOST_LINES] for side in sides)
    both = all(side.get() for side in sides)
    steps = SequenceMatcher(None, first, second).get_opcodes() if both else []
    for at, side in enumerate(sides):
        marks = []
        for how, *bounds in steps:
            for line in range(*map(int, bounds[2 * at : 2 * at + 2])) if how != "equal" else ():
                mark: Any = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(side.document().findBlockByNumber(line))
                mark.cursor.movePosition(
                    QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
                )
                mark.format.setBackground(_MARKED)
                marks.append(mark)
        side.setExtraSelections(marks)
