"""The Key: its lists beneath the map, or beside a page in the map's place."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QWidget

from hexdesk.campaign.history import UndoStep
from hexdesk.campaign.pages.page import PageId
from hexdesk.ui.key.lists import KeyLists
from hexdesk.ui.rich_text.new_pages import new_page_menu
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, column, icon_button, label, panel, row, tip

if TYPE_CHECKING:
    from hexdesk.ui.key.page_view import PageView

_LIST_PX, _LIST_NEEDS_PX = 250, 1100  # beside a page, and how wide the Key must be to keep it
_MOST_REMEMBERED = 200  # pages to go back to
_Held = Qt.KeyboardModifier
_MAP_EDITS = (QKeySequence.StandardKey.Cut, QKeySequence.StandardKey.Paste)


class KeyPanel(QWidget):
    """A part of the main window, never a window of its own: it holds the GM's secrets."""

    chosen = Signal(object)  # a PageId, for the drawer to go to
    opened = Signal(object)  # a PageId, for the drawer to make room for
    located = Signal(object)  # a PageId, to be shown on the map
    page_wanted = Signal()  # any
    page_closed = Signal()
    dismissed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.lists = session, KeyLists(session)
        self.view: PageView | None = None
        self._visited: list[PageId] = []
        self._at = -1  # the open page's place among them
        self._last_step: UndoStep | None = None
        self._next_step: UndoStep | None = None
        lists = self.lists
        self._back = icon_button("arrow-left", "Back", lambda: self.turn(-1))
        self._forward = icon_button("arrow-right", "Forward", lambda: self.turn(1))
        self._new = button("New", self.offer_new_page, "plus", hint="A person, faction or page")
        self._to_map = button("To the map", self.page_closed.emit, "map")
        self._open = icon_button("notebook-pen", "Open the page", self._open_current)
        self._close = icon_button("x", "Close the key", self.dismissed.emit)
        for arrow, by, key in ((self._back, -1, "Back"), (self._forward, 1, "Forward")):
            keys = QKeySequence(QKeySequence.StandardKey[key])
            arrow.setToolTip(tip(key, keys.toString(QKeySequence.SequenceFormat.NativeText)))
            QShortcut(keys, arrow, lambda by=by: self.turn(by))
        arrows = row(self._back, self._forward, spacing=0)
        parts = (
            lists.which,
            lists.query,
            lists.tally,
            self._new,
            self._open,
            self._to_map,
            self._close,
        )
        top = row(label("Key", "title"), arrows, *parts, spacing=10)
        top.setContentsMargins(10, 5, 6, 5)
        self._below = row(lists, spacing=0)
        self.setLayout(column(panel(top, "top"), self._below, spacing=0))
        self.setMinimumSize(600, 120)  # or Qt widens the window while parts take turns
        self._arrange(page_open=False)

        lists.chosen.connect(lambda page: (self.opened if self.page else self.chosen).emit(page))
        lists.opened.connect(self.opened)
        lists.query.textChanged.connect(lambda: self._fit_list())
        lists.which.edited.connect(lambda: self._fit_list(asked_for=True))
        session.settled.connect(self._follow_edits)
        session.recorded.connect(self._note_steps)
        session.replaced.connect(self._forget)

    @property
    def _page_open(self) -> bool:
        """Already true while a page is being opened, when `page` may still be None."""
        return self.view is not None and not self.view.isHidden()

    @property
    def page(self) -> PageId | None:
        """The one that is open."""
        return self.view.page if self.view and self._page_open else None

    @property
    def last_page(self) -> PageId | None:
        exists = self.session.campaign.wiki.item
        return next(filter(exists, reversed(self._visited[: self._at + 1])), None)

    def start_search(self) -> None:
        self.lists.query.setFocus()
        self.lists.query.selectAll()

    def offer_new_page(self) -> None:
        menu = new_page_menu(self, self.session, "", self.opened.emit)
        menu.popup(self._new.mapToGlobal(self._new.rect().bottomLeft()))

    def show_page(self, page: PageId) -> None:
        if self._visited[self._at : self._at + 1] != [page]:
            self._visited = [*self._visited[: self._at + 1], page][-_MOST_REMEMBERED:]
            self._at = len(self._visited) - 1
        view = self._made_view()
        self._arrange(page_open=True)
        view.open(page)
        self.lists.mark_page(page)
        self._note_steps()
        if getattr(self.session.campaign.wiki.item(page), "name", None) == "" and not page.map:
            view.title.setFocus()
        elif not self.lists.table.hasFocus():
            view.reader.setFocus()

    def hide_page(self) -> None:
        self._arrange(page_open=False)
        self.lists.mark_page(None)

    def turn(self, by: int) -> None:
        """Back or forward, over the pages that are gone."""
        if (at := self._neighbour(by)) is not None:
            self._at = at
            self.show_page(self._visited[at])

    def _neighbour(self, by: int) -> int | None:
        places = range(self._at + by, -1 if by < 0 else len(self._visited), by)
        return next(
            (at for at in places if self.session.campaign.wiki.item(self._visited[at])), None
        )

    def _open_current(self) -> None:
        if not self.lists.open_current():
            self.page_wanted.emit()

    def _made_view(self) -> "PageView":
        if self.view is None:
            from hexdesk.ui.key.page_view import PageView  # the lists can do without it

            self.view = view = PageView(self.session)
            self._below.addWidget(view, 1)
            self.setFocusProxy(view)
            view.writer.followed.connect(self.opened)
            view.writer.opened.connect(self.opened)
            view.margin.map_wanted.connect(lambda: self.located.emit(view.page))
            for part in (view.reader.viewport(), view.editor.viewport()):
                part.installEventFilter(self)
        return self.view

    def _arrange(self, *, page_open: bool) -> None:
        for part in (self._back, self._forward, self._to_map, self.view):
            if part:
                part.setVisible(page_open)
        self._open.setVisible(not page_open)
        self._close.setVisible(not page_open)
        self._back.setEnabled(self._neighbour(-1) is not None)
        self._forward.setEnabled(self._neighbour(1) is not None)
        self.lists.set_narrow(page_open)
        self.lists.setMinimumWidth(_LIST_PX if page_open else 0)
        self.lists.setMaximumWidth(_LIST_PX if page_open else 1 << 20)
        self._fit_list()

    def _fit_list(self, *, asked_for: bool = False) -> None:
        """A narrow Key has room beside a page for the list or the margin, not for both."""
        roomy = self.width() >= _LIST_NEEDS_PX
        listed = not self._page_open or roomy or asked_for or self.lists.searching
        self.lists.setVisible(listed)
        if self.view:
            self.view.side.setVisible(roomy or not listed)

    def _forget(self) -> None:
        self._visited, self._at = [], -1
        if self.view:
            self.view.writer.page = None

    def _note_steps(self) -> None:
        history = self.session.campaign.history
        self._last_step, self._next_step = history.last, next(reversed(history.undone), None)

    def _page_undone(self) -> PageId | None:
        """The page whose writing has just been undone or redone, which the GM should see."""
        history = self.session.campaign.history
        undone = self._last_step if history.undone[-1:] == [self._last_step] else None
        step = undone or (self._next_step if history.last is self._next_step else None)
        self._note_steps()
        page = step.merge_key[0] if step and isinstance(step.merge_key, tuple) else None
        return page if isinstance(page, PageId) else None

    def _follow_edits(self) -> None:
        exists = self.session.campaign.wiki.item
        if not (self.view and self.page):
            return
        if (undone := self._page_undone()) and undone != self.page and exists(undone):
            self.show_page(undone)
        elif exists(self.page):
            self.view.refresh()
        elif self._neighbour(-1) is not None:
            self.turn(-1)
        else:
            self.page_closed.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_list()
        elif event.type() == QEvent.Type.Show:
            self.lists.wake()
        elif isinstance(event, QKeyEvent) and self.page:
            if event.type() == QEvent.Type.ShortcutOverride and _works_on_map(event):
                event.accept()  # the map is out of sight
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self.page_closed.emit()
                return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            ways = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
            if by := ways.get(event.button()):
                self.turn(by)
                return True
        return False


def _works_on_map(event: QKeyEvent) -> bool:
    """Such as a tool's key, a move of the party, or Delete."""
    held = event.modifiers() & (_Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier)
    return any(map(event.matches, _MAP_EDITS)) or (not held and bool(event.text()))
