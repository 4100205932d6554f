"""Message boxes. Their text is always plain, since it may quote a file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def message_box(parent: QWidget, headline: str, detail: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "hexdesk", f"{headline}\n\n{detail}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def show_problem(parent: QWidget, headline: str, detail: str) -> None:
    box = message_box(parent, headline, detail, QMessageBox.Icon.Warning)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
