"""The frame that every form shares."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QMessageBox, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.rules.words import sentence
from hexdesk.ui.forms.messages import message_box
from hexdesk.ui.widgets.basics import column, label, row

_FRAME = QSize(16, 44)  # room for a title bar and borders


class FormDialog(QDialog):
    """Opens over the GM's window. OK calls `apply`, whose refusal keeps the form open."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.complaint = label(role="warning", wrap=True)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, self
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def present(self, content: QLayout, *extra_buttons: QWidget) -> None:
        foot = row(*extra_buttons, self.complaint)
        foot.setStretchFactor(self.complaint, 1)
        self.setLayout(column(content, foot, margin=12, spacing=10))
        # The buttons were made first, but the keyboard should start at the first field.
        self.buttons.setParent(None)
        foot.addWidget(self.buttons)
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self.size().boundedTo(self.screen().availableSize() - _FRAME))
        self.open()

    def apply(self) -> None:
        """Make the change, if the form has one."""

    def accept(self) -> None:
        try:
            self.apply()
        except Refusal as refusal:
            self.complaint.setText(sentence(str(refusal)))
        except Cancelled:
            pass
        else:
            super().accept()

    def holds_changes(self) -> bool:
        """Whether closing would lose work. If so, only the Cancel button does that unasked."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel) and self.holds_changes():
            self._ask_about_changes()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.holds_changes():
            event.ignore()
            self._ask_about_changes()
        else:
            super().closeEvent(event)

    def _ask_about_changes(self) -> None:
        choice, icon = QMessageBox.StandardButton, QMessageBox.Icon.Question
        box = message_box(self, "Apply your changes?", "Otherwise they are lost.", icon)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setStandardButtons(choice.Apply | choice.Discard | choice.Cancel)
        box.setDefaultButton(choice.Apply)
        ways = {choice.Apply: self.accept, choice.Discard: self.reject}
        box.finished.connect(lambda answer: ways.get(choice(answer), self.raise_)())
        box.open()
