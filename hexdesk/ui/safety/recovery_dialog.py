"""The window that offers unsaved work back after a crash."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QPushButton, QWidget

from hexdesk.base.errors import FileProblem
from hexdesk.storage.recovery.folder import About
from hexdesk.storage.stamps import stamp_of
from hexdesk.ui.safety.log import show_log
from hexdesk.ui.safety.prompts import choose, time_text
from hexdesk.ui.safety.slots import UnsavedWork
from hexdesk.ui.widgets.basics import button, column, label, panel, row, scrolling

_WIDTH_PX, _TALLEST_PX = 600, 400


class RecoveryDialog(QDialog):
    """Lists unsaved work to restore or discard. On closing, it releases the locks of the rest."""

    def __init__(
        self, parent: QWidget, works: list[UnsavedWork], restore: Callable[[UnsavedWork], bool]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Recover unsaved work")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._restore = restore
        self._safe_buttons: list[QPushButton] = []
        self._cards = {work: self._card(work) for work in works}
        cards = panel(column(*self._cards.values(), None, spacing=8))
        area = scrolling(cards)
        intro = "Restoring it changes no file until you save, and the players' curtain stays drawn."
        later = button("Decide later", self.reject, hint="It is kept: File › Recover unsaved work")
        foot = row(button("Show the log", show_log), None, later)
        title = label("hexdesk stopped before this work was saved", "title")
        words = column(title, label(intro, "muted", wrap=True), spacing=2)
        self.setLayout(column(words, area, foot, margin=16, spacing=12))
        self.ensurePolished()  # the cards' fonts and frames come from the style sheet
        area.setFixedSize(_WIDTH_PX, min(cards.heightForWidth(_WIDTH_PX) + 2, _TALLEST_PX))
        default = next(iter(self._safe_buttons), later)  # Return restores the newest
        default.setDefault(True)
        default.setFocus()
        self.finished.connect(self._release)
        self.open()

    def _card(self, work: UnsavedWork) -> QFrame:
        about, risky = work.about, work.slot.being_restored
        lines = [label(line, "muted", wrap=True) for line in (_facts(about) if about else ())]
        if about is None or risky:
            warning = "hexdesk stopped when it last restored this." if about else "It is damaged."
            lines.append(label(warning, "warning", wrap=True))
        name = about.name if about else "Unknown campaign"
        words = column(label(name, "title", wrap=True), *lines, spacing=2)
        discard = button("Discard…", partial(self._discard, work, name))
        discard.setAccessibleName(f"Discard {name}")
        restore = button("Restore", partial(self._take, work), primary=not risky)
        restore.setAccessibleName(f"Restore {name}")
        restore.setEnabled(about is not None)
        if about and not risky:
            self._safe_buttons.append(restore)
        layout = row(words, discard, restore, margin=12)
        layout.setStretch(0, 1)
        return panel(layout, "prompt")

    def _take(self, work: UnsavedWork) -> None:
        if self._restore(work):
            del self._cards[work]  # its lock has a new owner
            self.accept()

    def _discard(self, work: UnsavedWork, name: str) -> None:
        headline = f"Discard the unsaved work on {name}?"
        if choose(self, headline, "This cannot be undone. No saved file changes.", risky="Discard"):
            work.slot.empty()
            work.slot.lock.release()
            self._cards.pop(work).hide()
            if not self._cards:
                self.accept()

    def _release(self) -> None:
        for work in self._cards:
            work.slot.lock.release()


def _facts(about: About) -> list[str]:
    changed = time_text(datetime.fromtimestamp(about.time, UTC))
    facts = [f"Last changed {changed}" + (f", on day {about.day}" if about.day else "")]
    if about.path is None:
        return [*facts, "Never saved"]
    path = Path(about.path)
    facts.append(f"{path.name}, in {path.parent.name or path.parent}")
    with suppress(FileProblem):
        if stamp_of(path) not in (None, about.stamp):
            facts.append("That file has been saved again since.")
    return facts
