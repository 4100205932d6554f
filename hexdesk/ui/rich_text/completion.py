"""The list of pages that drops from a field when `[[` is typed."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
)

from hexdesk.base.markdown.targets import linkable
from hexdesk.campaign.pages.known_names import VAGUE
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.ui import theme
from hexdesk.ui.rich_text.new_pages import ARTICLE_KINDS, add_page
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import BROWSING_KEYS
from hexdesk.world.articles import ArticleKind
from hexdesk.world.catalogue import kind_of

TextField = QLineEdit | QPlainTextEdit | QTextEdit
_BEGUN = re.compile(r"\[\[([^\[\]|\n]{0,100})\Z")
_REST = re.compile(r"[^\[\]|\n]*(?P<words>\|[^\[\]\n]*)?\]\]")
_TAKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_MOST, _WIDTH_PX, _NAME_PX = 7, 370, 215


def units(text: str) -> int:
    """Its length as Qt counts, to which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class LinkCompleter(QObject):
    """For a field whose links are read from `origin`. In players' text, some get words too."""

    def __init__(
        self,
        field: TextField,
        session: Session,
        origin: Callable[[], PageId | None],
        *,
        for_players: bool = False,
    ) -> None:
        super().__init__(field)
        self._field, self._session, self._origin = field, session, origin
        self._for_players = for_players
        self._choices: list[Callable[[], object]] = []
        self.list: QTreeWidget | None = None
        field.installEventFilter(self)
        field.textChanged.connect(self.offer)
        field.cursorPositionChanged.connect(self._follow_cursor)

    @property
    def offering(self) -> bool:
        return self.list is not None and self.list.isVisible()

    def _around_cursor(self) -> tuple[str, str]:
        field = self._field
        if isinstance(field, QLineEdit):
            line, at = field.text(), field.cursorPosition()
        else:
            line, at = field.textCursor().block().text(), field.textCursor().positionInBlock()
        before = line.encode("utf-16-le", "surrogatepass")[: 2 * at].decode("utf-16-le", "replace")
        return before, line[len(before) :]

    def _typed(self) -> str | None:
        begun = _BEGUN.search(self._around_cursor()[0])
        return begun[1] if begun else None

    def _follow_cursor(self) -> None:
        if self.offering and self._typed() is None:
            self._close()

    def _close(self) -> None:
        if self.list is not None:
            self.list.hide()

    def _rows(self, typed: str) -> list[tuple[str, str, Callable[[], object]]]:
        wiki, name = self._session.campaign.wiki, linkable(typed)
        rows = [self._row(page) for page in wiki.named_like(typed, self._origin(), _MOST)]
        if name and not wiki.follow(name, self._origin()):
            rows += [(name, f"New {at}", partial(self._make, at, name)) for at in ARTICLE_KINDS]
        return rows

    def _row(self, page: PageId) -> tuple[str, str, Callable[[], object]]:
        campaign, wiki = self._session.campaign, self._session.campaign.wiki
        is_site = page.store is PageStore.SITE
        about = kind_of(wiki.item(page)).title if is_site else wiki.kind(page).capitalize()
        if page.store in (PageStore.SITE, PageStore.ARTICLE) and (where := wiki.locate(page)):
            about += f", {campaign.number_of(where)}"
        return wiki.title(page), about, partial(self._take, page)

    def offer(self) -> None:
        typed = self._typed() if self._field.hasFocus() else None
        rows = [] if typed is None else self._rows(typed)
        if not rows:
            self._close()
            return
        shown, field = self._made_list(), self._field
        shown.clear()
        self._choices = [take for *_, take in rows]
        for title, about, _ in rows:
            item = QTreeWidgetItem(shown, [" ".join(title.split()), about])
            item.setForeground(1, QColor(theme.current().muted))
        shown.setCurrentIndex(shown.model().index(0, 0))
        shown.resize(_WIDTH_PX, len(rows) * shown.sizeHintForRow(0) + 2 * shown.frameWidth() + 2)
        window, caret = field.window(), field.cursorRect()
        inner = field if isinstance(field, QLineEdit) else field.viewport()
        at = inner.mapTo(window, caret.bottomLeft()) + QPoint(-24, 4)
        if at.y() + shown.height() > window.height():
            at.setY(at.y() - shown.height() - caret.height() - 8)
        left = min(int(at.x()), window.width() - _WIDTH_PX - 4)
        shown.move(max(left, 0), max(int(at.y()), 0))
        shown.show()
        shown.raise_()

    def _made_list(self) -> QTreeWidget:
        """A part of the window, so that the field keeps the keyboard."""
        if self.list is None:
            self.list = made = QTreeWidget(self._field.window())
            self._field.destroyed.connect(made.deleteLater)
            made.setAccessibleName("Pages to link to")
            made.setProperty("role", "completions")
            made.setColumnCount(2)
            made.setColumnWidth(0, _NAME_PX)
            made.setHeaderHidden(True)
            made.setRootIsDecorated(False)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setFocusProxy(self._field)
            made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            made.clicked.connect(self._choose)
        return self.list

    def _choose(self) -> None:
        if self.list is not None:
            self._choices[self.list.currentIndex().row()]()
            self._close()

    def _make(self, kind: ArticleKind, name: str) -> None:
        """The new page is a part of the typing, and undoes with it."""
        last = self._session.campaign.history.last
        if page := add_page(self._field, self._session, kind, name, last and last.merge_key):
            self._take(page)

    def _take(self, page: PageId) -> None:
        target = self._session.campaign.wiki.target_for(page, self._origin())
        rest = _REST.match(self._around_cursor()[1])
        own = (rest["words"] or "") if rest else ""
        words = self._players_words(page) if self._for_players and not own else ""
        ending = f"{own or '|' * bool(words) + words}]]"
        self._replace(units(self._typed() or ""), units(rest[0]) if rest else 0, target + ending)
        if words in VAGUE.values():  # to be typed over
            self._select(-len(words) - 2, -2)

    def _players_words(self, page: PageId) -> str:
        """None for what they can find, so that the link follows what they know."""
        campaign = self._session.campaign
        words = getattr(campaign.wiki.item(page), "player_name", "")
        if page.store is PageStore.ARTICLE:
            return linkable(words) or VAGUE[campaign.wiki.kind(page)]
        return ""

    def _select(self, start: int, end: int) -> None:
        """Both count from the cursor."""
        field = self._field
        if isinstance(field, QLineEdit):
            field.setSelection(field.cursorPosition() + start, end - start)
        else:
            cursor, at = field.textCursor(), field.textCursor().position()
            cursor.setPosition(at + start)
            cursor.setPosition(at + end, QTextCursor.MoveMode.KeepAnchor)
            field.setTextCursor(cursor)

    def _replace(self, before: int, after: int, text: str) -> None:
        self._select(-before, after)
        field = self._field
        (field.insert if isinstance(field, QLineEdit) else field.insertPlainText)(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._close()
        elif event.type() == QEvent.Type.KeyPress and self.offering and self.list is not None:
            assert isinstance(event, QKeyEvent)
            if event.key() in BROWSING_KEYS:
                QApplication.sendEvent(self.list, event)
            elif event.key() in _TAKING_KEYS:
                self._choose()
            elif event.key() == Qt.Key.Key_Escape:
                self._close()
            else:
                return False
            return True
        return False


class HomeCompleter(LinkCompleter):
    """For a line that holds nothing but the name of a site, or a hex's number."""

    def _typed(self) -> str | None:
        return self._around_cursor()[0] or None

    def _rows(self, typed: str) -> list[tuple[str, str, Callable[[], object]]]:
        pages = self._session.campaign.wiki.named_like(typed, self._origin(), 10 * _MOST)
        places = [page for page in pages if page.store in (PageStore.SITE, PageStore.HEX)]
        return list(map(self._row, places[:_MOST]))

    def _take(self, page: PageId) -> None:
        target = self._session.campaign.wiki.target_for(page, self._origin())
        before, after = map(units, self._around_cursor())
        self._replace(before, after, target)
