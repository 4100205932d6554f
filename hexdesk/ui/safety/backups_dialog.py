"""Choosing a backup to open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QDialogButtonBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.rules.words import capital
from hexdesk.storage.backups import Backup, backups_of, day_reached
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.safety.prompts import time_text
from hexdesk.ui.widgets.basics import column, form, label
from hexdesk.ui.widgets.fields import Choice

_ADVICE = "A backup opens as a copy. No file changes until you save it."


class BackupsDialog(FormDialog):
    """Lists each file's backups, and calls `restore` with the one chosen."""

    def __init__(
        self, parent: QWidget, files: list[Path], restore: Callable[[Path, Backup], object]
    ) -> None:
        super().__init__(parent, "Restore a backup")
        self._restore = restore
        self._backups: list[Backup] = []
        self.campaign = Choice({path: f"{path.stem}  –  {path.parent}" for path in files})
        self.list = QTreeWidget()
        self.list.setAccessibleName("Backups")
        self.list.setHeaderLabels(["Kept", "Journey", "Size"])
        self.list.setRootIsDecorated(False)
        self.list.setMinimumSize(620, 280)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._open = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._open.setText("Open a copy")
        self.campaign.edited.connect(self._fill)
        self.list.itemDoubleClicked.connect(self.accept)
        self._fill()
        advice = label(_ADVICE, "muted", wrap=True)
        self.present(column(form(("Campaign", self.campaign)), self.list, advice, spacing=8))
        self.list.setFocus()

    def _fill(self) -> None:
        self._backups = backups_of(self.campaign.get())
        self.list.clear()
        for backup in self._backups:
            day = day_reached(backup)
            size = QLocale().formattedDataSize(
                backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat
            )
            kept = capital(time_text(backup.time)) + ", before it was replaced" * backup.replaced
            item = QTreeWidgetItem([kept, f"Day {day}" * bool(day), size])
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.list.addTopLevelItem(item)
        self.list.setCurrentItem(self.list.topLevelItem(0))
        self._open.setEnabled(bool(self._backups))

    def accept(self) -> None:
        path, chosen = self.campaign.get(), self.list.currentIndex().row()
        super().accept()
        if chosen >= 0:
            self._restore(path, self._backups[chosen])
