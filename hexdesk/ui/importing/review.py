"""Beneath the map: its terrains in one table, and the ways to read an imported file."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from hexdesk.formats.presumed_secrets import ORDINARY, SECRET
from hexdesk.ui.importing.presumed_secrets import PresumedSecretsBar
from hexdesk.ui.importing.terrain_rows import TerrainCells, TerrainRows
from hexdesk.ui.session import Session, touches
from hexdesk.ui.widgets.basics import column, icon_button, label, row
from hexdesk.ui.widgets.fields import Choice
from hexdesk.ui.widgets.tables import table_view
from hexdesk.world.changes import Change, Topic


class Review(QWidget):
    made_ordinary = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.rows = TerrainRows(session, self)
        self.table = table_view("Terrains", self.rows)
        self.table.setIconSize(QSize(22, 22))
        # Other programs' names are long, and differ at their ends.
        self.table.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.setItemDelegate(TerrainCells(self))
        self.table.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.reading = Choice()
        self.reading.setAccessibleName("Read the file as")
        self.reading.hide()
        self._read_again: Callable[[str], object] = str
        hint = label("Click a value to change it.", "muted")
        close = icon_button("x", "Close the table of terrains", self.made_ordinary.emit)
        top = row(label("Terrains", "title"), hint, None, self.reading, close, spacing=10)
        top.setContentsMargins(10, 5, 6, 5)
        self.presumed = PresumedSecretsBar(session)
        self.setLayout(column(self.presumed, top, self.table, spacing=0))
        self.setMinimumHeight(120)
        self.reading.edited.connect(self._choose_reading)
        session.settled.connect(self._hear)
        session.map_shown.connect(self._forget)

    def offer(self, readings: Mapping[str, str], read_again: Callable[[str], object]) -> None:
        """The ways to read the file that was imported. The first is the present one."""
        self._read_again = read_again
        # These two are the bar's business, whose change keeps the GM's edits and can be undone.
        readings = {name: at for name, at in readings.items() if name not in (SECRET, ORDINARY)}
        self.reading.offer(readings)
        self.reading.setCurrentIndex(0)
        self.reading.setMinimumContentsLength(max(map(len, readings.values()), default=0))
        self.reading.setVisible(len(readings) > 1)

    def _choose_reading(self) -> None:
        name = self.reading.get()
        self.reading.setCurrentIndex(0)  # in case the GM declines, or it fails
        if name != self.reading.get():
            self._read_again(name)

    def _forget(self) -> None:
        self.reading.hide()
        self.table.reset()  # closes an open editor, whose value was for the old map
        self.made_ordinary.emit()

    def _hear(self, changes: Sequence[Change]) -> None:
        if self.isVisible() and touches(changes, Topic.GROUND, Topic.TERRAINS, Topic.GRID):
            self.rows.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.rows.refresh()
