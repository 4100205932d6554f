"""One page, to read and to write in."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PAGE_NAME
from hexdesk.base.markdown.pictures import picture_markdown
from hexdesk.campaign.pages.page import PageId, PageStore, WikiPage
from hexdesk.rules.words import sentence
from hexdesk.ui import theme
from hexdesk.ui.key.editor import MarkdownEditor
from hexdesk.ui.key.margin import PageMargin
from hexdesk.ui.rich_text.new_pages import ARTICLE_KINDS
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import (
    button,
    column,
    icon_button,
    label,
    panel,
    row,
    scrolling,
    tip,
)
from hexdesk.ui.widgets.fields import Choice, Line
from hexdesk.world.catalogue import kind_of

_MARGIN_PX, _WIDEST_PX, _GUTTER_PX = 264, 700, 24
_LEFT, _ESCAPE = Qt.MouseButton.LeftButton, Qt.Key.Key_Escape
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TYPED = ("name", "notes", "tags", "hook", "player_name", "player_text", "home")


class PageView(QWidget):
    """Every keystroke is written to the campaign at once."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.writer = session, NoteWriter(session, self)
        self.title, self.tags = Line("Name"), Line("Tags, with commas between")
        self.title.setProperty("role", "page title")
        self.tags.setProperty("role", "quiet")
        self.kind, self._kind_name = Choice(ARTICLE_KINDS), label(role="muted")
        self.kind.setAccessibleName("Kind of page")
        self.kind.setFixedWidth(96)
        self.problem = label(role="warning", wrap=True)
        self.reader, self.editor = Prose("The page"), MarkdownEditor(session, self.writer.origin)
        self.reader.roomy = True
        self.reader.setProperty("role", "page")
        self.reader.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.margin = PageMargin(self.writer, self._write)
        self._body = QStackedWidget()
        for part in (self.reader, self.editor):
            part.document().setDocumentMargin(4)
            part.installEventFilter(self)
            self._body.addWidget(part)
        self.reader.viewport().installEventFilter(self)

        tools = row(spacing=0)
        for name, (icon, key, _) in self.editor.formats.items():
            tools.addWidget(made := icon_button(icon, name, partial(self._format, name)))
            made.setToolTip(
                tip(name, QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText))
            )
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._delete = icon_button("trash-2", "Delete this page", self._remove)
        self._turn = button("Write", lambda: self.read() if self.writing else self.write())
        self._turn.setFixedWidth(76)
        about = row(self.kind, self._kind_name, self.tags)
        about.setContentsMargins(4, 0, 0, 0)
        bar = panel(row(tools, None, self._delete, self._turn), "tools")
        written = panel(column(self.title, about, self.problem, bar, self._body))
        written.setMaximumWidth(_WIDEST_PX)
        centred = row(None, written, None, spacing=0)
        centred.setStretch(1, 1)
        centred.setContentsMargins(_GUTTER_PX, 12, _GUTTER_PX, 0)
        self.side = side = scrolling(self.margin)
        side.setFixedWidth(_MARGIN_PX)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(row(panel(centred, "sheet"), side, spacing=0))

        self.title.edited.connect(lambda: self._write("name", self.title.get()))
        self.title.returnPressed.connect(self.write)
        self.tags.edited.connect(lambda: self._write("tags", self.tags.get().split(",")))
        self.kind.edited.connect(lambda: self._write("kind", self.kind.get()))
        self.editor.edited.connect(lambda: self._write("notes", self.editor.get()))

    @property
    def page(self) -> PageId | None:
        return self.writer.page

    @property
    def writing(self) -> bool:
        return self._body.currentWidget() is self.editor

    def open(self, page: PageId) -> None:
        self.writer.page = page
        self.editor.put("", afresh=True)
        self._turn_to(self.reader)
        self.refresh(afresh=True)
        self.reader.verticalScrollBar().setValue(0)

    def refresh(self, *, afresh: bool = False) -> None:
        wiki = self.session.campaign.wiki
        if not (page := self.page and wiki.read(self.page)):
            return
        own = page.id.store is PageStore.ARTICLE
        self.problem.hide()
        self.title.setReadOnly(page.name is None)
        self.title.setMaxLength(MAX_PAGE_NAME if own else 32_767)
        self.title.setPlaceholderText("Name" if own else page.title)
        self.title.put(f"Hex {page.title}" if page.kind == "hex" else page.name or "")
        self.tags.setVisible(page.tags is not None)
        if afresh or not self.tags.hasFocus():
            self.tags.put(", ".join(page.tags or ()))
        is_site = page.id.store is PageStore.SITE
        self._kind_name.setText(kind_of(wiki.item(page.id)).title if is_site else page.kind.title())
        self._kind_name.setVisible(not own)
        self.kind.put(page.kind)
        for part in (self.kind, self._delete):
            part.setVisible(own)
        self.margin.present(page, afresh=afresh)
        if self.writing:
            self.editor.put(page.notes)
        else:
            self._render(page)

    def _render(self, page: WikiPage) -> None:
        reader = self.reader
        reader.begin()
        html = self.writer.notes(reader, picture_markdown(page.picture)) if page.picture else ""
        html += self.writer.notes(reader, page.notes)
        if not page.notes.strip():
            html += paragraph(
                text("Nothing is written yet. Click here to begin.", theme.current().muted)
            )
        reader.finish(html)

    def _turn_to(self, part: QWidget) -> None:
        self._body.setCurrentWidget(part)
        self.setFocusProxy(part)
        self._turn.setText("Read" if self.writing else "Write")
        theme.set_icon(self._turn, "book-open" if self.writing else "pencil")

    def write(self, at: int | None = None) -> None:
        """With the cursor at this place in the notes, or else where it was, or at their end."""
        first = not self.editor.get()
        self._turn_to(self.editor)
        self.refresh()
        self.editor.setFocus()
        if first or at is not None:
            self.editor.go_to(len(self.editor.get()) if at is None else at)

    def read(self) -> None:
        self._turn_to(self.reader)
        self.refresh()
        self.reader.setFocus()

    def _format(self, name: str) -> None:
        self.write()
        self.editor.formats[name][2]()

    def _write(self, field: str, value: Any) -> None:
        campaign = self.session.campaign
        if self.page:
            try:
                edit = campaign.wiki.write(self.page, **{field: value})
            except Refusal as refusal:
                self.problem.setText(sentence(str(refusal)))
                self.problem.show()
            else:
                campaign.edit(
                    "edit page", [edit], (self.page, field if field in _TYPED else object())
                )

    def _remove(self) -> None:
        if page := self.page:
            campaign = self.session.campaign
            campaign.edit("delete page", [campaign.articles.remove(page.key)], (page, object()))

    def _source_at(self, point: QPoint) -> int | None:
        """Where in the notes the words at a point are, going by the longest run that is found."""
        cursor, page = self.reader.cursorForPosition(point), self.page
        below = (
            point.y() > self.reader.cursorRect(cursor).bottom() + 12
            and not cursor.block().next().isValid()
        )
        notes: str = (
            self.session.campaign.wiki.item(page).notes.replace("\r\n", "\n") if page else ""
        )
        line, at = cursor.block().text(), cursor.positionInBlock()
        for reach in () if below else (40, 16, 8, 4):
            before = line[max(at - reach, 0) : at]
            after = line[at : at + reach]
            for words, offset in ((before + after, len(before)), (after, 0), (before, len(before))):
                if words.strip() and words in notes:
                    return notes.index(words) + offset
        return len(notes)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and watched is self.reader.viewport():
            point, button = event.position().toPoint(), event.button()
            clicked = event.type() == QEvent.Type.MouseButtonRelease and button == _LEFT
            if clicked and not (self.reader.anchorAt(point) or self._selecting):
                self.write(self._source_at(point))
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key = event.key()
            if watched is self.editor and key == _ESCAPE and not self.editor.completer.offering:
                self.read()
                return True
            if watched is self.reader and key in _ENTER and not self._selecting:
                self.write()
                return True
        return False

    @property
    def _selecting(self) -> bool:
        """Words to copy, or a link that Tab has reached."""
        return self.reader.textCursor().hasSelection()
