"""Message boxes whose buttons name their action, and times in plain words."""

from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.ui.forms.messages import message_box


def choose(
    parent: QWidget,
    headline: str,
    detail: str,
    safe: str = "",
    risky: str = "",
    icon: QMessageBox.Icon = QMessageBox.Icon.Warning,
) -> str:
    """The caption of the button chosen; empty for Cancel. Return never chooses the risky one."""
    box, role = message_box(parent, headline, detail, icon), QMessageBox
    offered = {safe: role.ButtonRole.AcceptRole, risky: role.ButtonRole.DestructiveRole}
    buttons = {caption: box.addButton(caption, at) for caption, at in offered.items() if caption}
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons.get(safe, cancel))
    box.exec()
    chosen = next((caption for caption, at in buttons.items() if at is box.clickedButton()), "")
    box.deleteLater()
    return chosen


def time_text(time: datetime) -> str:
    """Such as "today at 21:14:05", or "Tuesday 3 March 2026 at 21:14:05"."""
    then = QDateTime.fromSecsSinceEpoch(int(time.timestamp()))
    recent = {0: "today", 1: "yesterday"}.get(then.daysTo(QDateTime.currentDateTime()))
    day = recent or QLocale.c().toString(then, "dddd d MMMM yyyy")
    return f"{day} at {then.toString('HH:mm:ss')}"
