"""The field in which notes are typed and read, and the list of pages that link to one."""

import math

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent, QResizeEvent, QTextCursor

from hexdesk.ui.rich_text.completion import LinkCompleter
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.rich_text.prose import Prose
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.fields import Paragraph

_TALLEST_PX = 230
_SYNTAX = "Markdown: **bold**, *italic*, - lists, # headings. [[ links to a page."
# The GM has not left the field: a menu or another window is in front of it.
_INTERRUPTIONS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class SizedProse(Prose):
    """Prose that knows how tall it needs to be. If `bare`, it is just so tall, with no frame."""

    def __init__(self, name: str, *, bare: bool = False) -> None:
        super().__init__(name)
        self._bare = bare
        if bare:
            self.setProperty("role", "bare")
            self.document().setDocumentMargin(1)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def needed_height(self, width: int) -> int:
        inset = 2 * self.frameWidth()
        trial = self.document().clone(self)
        trial.setTextWidth(width - inset)
        height = math.ceil(trial.size().height()) + inset
        trial.deleteLater()
        return height

    def show_page(self, page: str) -> None:
        """Finish a bare page, which hides if it is empty."""
        self.setVisible(bool(page))
        if self.finish(page):
            self.setFixedHeight(self.needed_height(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._bare:
            self.setFixedHeight(self.needed_height(self.width()))


class Backlinks(SizedProse):
    def __init__(self, writer: NoteWriter) -> None:
        super().__init__("Pages that link here", bare=True)
        self.writer = writer

    def refresh(self) -> None:
        self.begin()
        self.show_page(self.writer.backlinks(self))


class NotesField(Paragraph):
    """Plain text while it has the keyboard. At other times a rendered page covers it."""

    def __init__(self, placeholder: str, writer: NoteWriter) -> None:
        super().__init__(placeholder, lines=3)
        self.writer, self._shortest, self._editing = writer, self.height(), False
        self.page = SizedProse(f"{placeholder}, rendered")
        self.page.setParent(self)
        # Or a press on a link would give the field the keyboard, and so put the page away.
        self.page.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.page.document().setDocumentMargin(5)
        self.page.viewport().installEventFilter(self)
        self.page.hide()
        self.setToolTip(tip(_SYNTAX))
        self.edited.connect(self._grow)
        LinkCompleter(self, writer.session, lambda: writer.origin(self.get()))

    def put(self, value: object) -> None:
        other = value != self.get()
        super().put(value)
        self._render()
        if other:
            self._fit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml() or source.hasImage()

    def insertFromMimeData(self, source: QMimeData) -> None:
        from hexdesk.ui.rich_text.pasting import pasted_markdown  # to keep it out of the launch

        self.insertPlainText(pasted_markdown(self, self.writer.session.campaign, source))

    def _render(self) -> None:
        shown = bool(self.get().strip()) and not self._editing
        if shown:
            self.page.begin()
            self.page.finish(self.writer.notes(self.page, self.get()))
        self.page.setVisible(shown)

    def _fit(self) -> None:
        needed = 0 if self.page.isHidden() else self.page.needed_height(self.width())
        self.setFixedHeight(min(max(needed, self._shortest), _TALLEST_PX))

    def _grow(self) -> None:
        """Never shrink on leaving: that would move what the GM is about to click."""
        hidden_lines = self.verticalScrollBar().maximum()
        taller = self.height() + hidden_lines * self.fontMetrics().lineSpacing()
        self.setFixedHeight(min(taller, _TALLEST_PX))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if isinstance(event, QResizeEvent):  # `resizeEvent` hears only of the viewport
            self.page.setGeometry(self.rect())
            if event.size().width() != event.oldSize().width() and not self.page.isHidden():
                self._fit()
        return handled

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self._editing and not self.page.isHidden():
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._editing = True
        self._render()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._editing = event.reason() in _INTERRUPTIONS
        self._render()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on the page, other than on a link, starts typing."""
        if (
            isinstance(event, QMouseEvent)
            and event.type() == QEvent.Type.MouseButtonPress
            and watched is self.page.viewport()
            and not self.page.anchorAt(event.position().toPoint())
        ):
            self.setFocus()
            return True
        return super().eventFilter(watched, event)
