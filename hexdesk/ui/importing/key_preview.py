"""The two halves of the hex key dialog: what each row will do, and what each column holds."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QHeaderView, QSizePolicy, QTableView, QWidget

from hexdesk.formats.hexkey.headings import ONE_COLUMN_ONLY, Field
from hexdesk.formats.hexkey.preview import MergePreview, PreviewRow, RowOutcome
from hexdesk.formats.hexkey.sheet import KeyColumn, KeySheet
from hexdesk.ui import theme
from hexdesk.ui.widgets.basics import clear, column, label, tip
from hexdesk.ui.widgets.fields import Choice

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole

# With their widths in characters. The notes take the rest.
_HEADINGS = {
    "Hex": 8,
    "Terrain": 11,
    "Site": 20,
    "Sextant": 7,
    "Visibility": 8,
    "Notes": 0,
    "What happens": 24,
}
_MEANINGS = {
    Field.UNKNOWN: "Leave out",
    Field.HEX: "Hex number",
    Field.MARK: "Label on the map",
    Field.COLUMN: "Hex column (x)",
    Field.ROW: "Hex row (y)",
    Field.TERRAIN: "Terrain",
    Field.ELEVATION: "Elevation",
    Field.SITE: "Site name",
    Field.LEAD: "Name in free text",
    Field.KIND: "Kind of site",
    Field.SEXTANT: "Sextant",
    Field.VISIBILITY: "Visibility",
    Field.NOTES: "Notes",
    Field.EXTRA: "Notes, headed",
    Field.HIDDEN: "Hidden?",
    Field.SECRET: "Secret?",
    Field.LANDMARK: "Landmark?",
    Field.SITE_HEIGHT: "Site height",
    Field.CUES: "Cues",
    Field.HOOK: "Hook",
    Field.PLAYER_NAME: "Players' name",
    Field.PLAYER_TEXT: "Players' text",
    Field.NAMESAKE: "Namesake",
    Field.GRID: "Grid",
}
_MOST_COLUMNS = 60


class PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._preview: MergePreview | None = None
        self._rows = np.zeros(0, np.int64)
        self._worded: dict[int, PreviewRow] = {}

    def show(self, preview: MergePreview | None, only: RowOutcome | None) -> None:
        self.beginResetModel()
        self._preview, self._worded = preview, {}
        fates = preview.outcomes if preview else np.zeros(0)
        self._rows = np.arange(len(fates)) if only is None else np.flatnonzero(fates == only)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return list(_HEADINGS)[section]
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if not self._preview or role not in (0, _Role.ToolTipRole, _Role.ForegroundRole):
            return None
        row = int(self._rows[index.row()])
        if row not in self._worded:
            self._worded[row] = self._preview.row(row)
        text = self._worded[row][index.column()]
        if role == _Role.ForegroundRole:
            return _colour(
                RowOutcome(self._preview.outcomes[row]), PreviewRow._fields[index.column()], text
            )
        return tip(text) if role == _Role.ToolTipRole else text


def _colour(fate: RowOutcome, field: str, text: str) -> QColor:
    colours = theme.current()
    if field == "outcome" and fate is not RowOutcome.NOTHING_NEW:
        return QColor(colours.good if fate is RowOutcome.CHANGES else colours.warning)
    if field == "visibility" and text != "ordinary":
        return QColor(colours.secret)
    return QColor(colours.text if fate is RowOutcome.CHANGES else colours.muted)


def preview_table(model: PreviewModel) -> QTableView:
    table = QTableView()
    table.setAccessibleName("Preview")
    table.setModel(model)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    header.setHighlightSections(False)
    for section, width in enumerate(_HEADINGS.values()):
        if width:
            header.resizeSection(section, width * table.fontMetrics().horizontalAdvance("n") + 8)
        else:
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)
    return table


class ColumnChoices(QWidget):
    """One choice for each column of the key. `chosen` holds only what the GM has changed."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chosen: dict[int, Field] = {}
        self.choices: dict[int, Choice] = {}
        self._headings: list[str] = []
        self._titles: dict[int, str] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3)
        self.setLayout(column(self._grid, None))

    def expect(self, headings: list[str]) -> None:
        """Choices made for other columns do not carry over."""
        if headings != self._headings:
            self._headings, self.chosen = headings, {}

    def show_sheet(self, sheet: KeySheet | None) -> None:
        columns = list(map(KeyColumn, sheet.table.headings, sheet.table.columns)) if sheet else []
        samples = {at: one.sample()[:3] for at, one in enumerate(columns[:_MOST_COLUMNS])}
        titles = {
            at: " ".join((columns[at].heading or f"“{sample[0][:40]}”")[:60].split())
            for at, sample in samples.items()
            if sample
        }
        if titles != self._titles:  # else the choice that was just used keeps the focus
            self._titles = titles
            clear(self._grid)
            self.choices = {at: self._add(at, title) for at, title in titles.items()}
        for at, choice in self.choices.items():
            choice.put(sheet and sheet.fields[at])
            choice.setToolTip(tip(", ".join(cell[:60] for cell in samples[at])))

    def _add(self, at: int, title: str) -> Choice:
        name, choice = label(title), Choice(_MEANINGS)
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        name.setToolTip(tip(title))
        choice.setAccessibleName(f"Column {title}")
        choice.edited.connect(lambda: self._choose(at, choice.get()))
        self._grid.addWidget(name, at, 0)
        self._grid.addWidget(choice, at, 1)
        return choice

    def _choose(self, at: int, field: Field) -> None:
        if field in ONE_COLUMN_ONLY:
            self.chosen = {other: was for other, was in self.chosen.items() if was is not field}
        self.chosen[at] = field
        self.edited.emit()
