"""A long list to choose from, with a search field and the recent choices."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QToolButton, QWidget

from hexdesk.base.text import folded
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import BROWSING_KEYS, column, label, restyle, row, tip
from hexdesk.ui.widgets.fields import Line

_MOST_RECENT = 6  # as many as fit across the tool panel
_CTRL = Qt.KeyboardModifier.ControlModifier


class ToolPalette(QWidget):
    """Follows the map only while it is shown or asked, since its icons take a while to draw.

    A subclass gives `_source` and `_entries`. With `most` above 1, Ctrl-click chooses several.
    """

    changed = Signal()  # what is chosen, or how it is listed
    searched = Signal()  # the keyboard can go back to the map
    refused = Signal()  # more than `most` were asked for

    def __init__(self, name: str, session: Session, most: int = 1) -> None:
        super().__init__()
        self._session, self._most = session, most
        self._listed: object = None
        self._items: dict[Any, QListWidgetItem] = {}
        self._chosen: list[Any] = []
        self._history: list[Any] = []  # the latest choice first
        self._recent: list[Any] = []  # the same, in the order of their buttons
        self.recent_buttons: list[QToolButton] = []

        self.search = Line("Search")
        self.search.setAccessibleName(f"Search: {name}")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        self.list.setIconSize(QSize(30, 30))
        self.list.setUniformItemSizes(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if most > 1:
            self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._follow_list)
        self.list.itemClicked.connect(self._clicked)
        self._no_match = label("Nothing has that name.", "muted")
        self._no_match.hide()
        self._recent_row = row(None, spacing=1)
        self.column = column(self.search, self._recent_row, self._no_match, self.list, spacing=4)
        self.setLayout(self.column)
        session.map_shown.connect(self._follow)
        session.settled.connect(self._follow)

    def _source(self) -> object:
        """Whatever the entries depend on."""
        raise NotImplementedError

    def _entries(self) -> dict[Any, tuple[QIcon, str]]:
        raise NotImplementedError

    @property
    def all_chosen(self) -> list[Any]:
        self._refresh()
        return self._chosen

    @property
    def chosen(self) -> Any:
        return next(iter(self.all_chosen), 0)

    def entry(self, key: object) -> tuple[QIcon, str]:
        return self._items[key].icon(), self._items[key].text()

    def choose(self, key: object, *, toggle: bool = False) -> None:
        """`toggle` adds it to the others that are chosen, or takes it from among them."""
        self._refresh()
        if key in self._items:
            others = self._chosen if toggle and self._most > 1 else []
            self._hold([at for at in others if at != key] if key in others else [*others, key])
            self._point_at(self._items[key])
            self._remember(key)

    def _hold(self, keys: list[Any]) -> None:
        """Something is always chosen, and never too much."""
        too_many = len(keys) > self._most
        if keys and not too_many:
            self._chosen = keys
        with QSignalBlocker(self.list):
            self.list.clearSelection()
            for key in self._chosen:
                self._items[key].setSelected(True)
        self._show_recent()
        self.changed.emit()
        if too_many:
            self.refused.emit()

    def _point_at(self, item: QListWidgetItem) -> None:
        self.list.setCurrentItem(item, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.list.scrollToItem(item)

    def _key_of(self, item: QListWidgetItem) -> Any:
        return list(self._items)[self.list.row(item)]

    def _follow_list(self) -> None:
        selected = [key for key, item in self._items.items() if item.isSelected()]
        self._hold(list(dict.fromkeys([*(at for at in self._chosen if at in selected), *selected])))

    def _clicked(self, item: QListWidgetItem) -> None:
        self._remember(self._key_of(item))
        if self.search.hasFocus():
            self.searched.emit()

    def _remember(self, key: object) -> None:
        """One that has a button keeps its place, so that none moves from under the pointer."""
        if key in self._chosen:
            self._history = list(dict.fromkeys([key, *self._history]))[:_MOST_RECENT]
            order = self._recent if key in self._recent else [key, *self._recent]
            self._recent = [at for at in order if at in self._history]
            self._show_recent()

    def _show_recent(self) -> None:
        self._recent = [key for key in self._recent if key in self._items]
        if self._items and not self.recent_buttons:
            self.recent_buttons = [self._recent_button(at) for at in range(_MOST_RECENT)]
        for at, button in enumerate(self.recent_buttons):
            button.setVisible(at < len(self._recent))
        for key, button in zip(self._recent, self.recent_buttons, strict=False):
            icon, name = self.entry(key)
            button.setIcon(icon)
            button.setToolTip(tip(name))
            button.setAccessibleName(f"Recent: {name}")
            button.setChecked(key in self._chosen)

    def _recent_button(self, at: int) -> QToolButton:
        made = QToolButton()
        restyle(made, "role", "swatch")
        made.setCheckable(True)
        made.setIconSize(QSize(24, 24))
        made.setFixedSize(30, 30)
        made.clicked.connect(partial(self._choose_recent, at))
        self._recent_row.insertWidget(at, made)
        return made

    def _choose_recent(self, at: int, _checked: bool = False) -> None:
        self.choose(self._recent[at], toggle=bool(QApplication.keyboardModifiers() & _CTRL))

    def _filter(self) -> None:
        """Typing chooses nothing, so a mix can be gathered from several searches."""
        query = folded(self.search.text()).strip()
        names = {key: folded(item.text()) for key, item in self._items.items()}
        found = [key for key, name in names.items() if all(at in name for at in query.split())]
        for key in names.keys() - found:
            self._items[key].setHidden(True)
        for key in found:
            self._items[key].setHidden(False)
        self._no_match.setVisible(bool(query and not found))
        if found:
            best = min(found, key=lambda at: (names[at] != query, not names[at].startswith(query)))
            self._point_at(self._items[best if query else self._chosen[-1]])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (enter or event.key() in (Qt.Key.Key_Escape, *BROWSING_KEYS)):
            return False
        event.accept()  # so that no shortcut takes it
        if event.type() != QEvent.Type.KeyPress:
            return True
        if event.key() in BROWSING_KEYS:
            QApplication.sendEvent(self.list, event)
            return True
        item, adding = self.list.currentItem(), bool(event.modifiers() & _CTRL)
        if enter and self.search.text():
            if item is None or item.isHidden():
                return True
            self.choose(self._key_of(item), toggle=adding)
            self.search.clear()
        if not adding:
            self.searched.emit()
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        if (source := self._source()) != self._listed:
            self._listed, entries = source, self._entries()
            with QSignalBlocker(self.list):
                self.list.clear()
                self._items = {key: QListWidgetItem(*at, self.list) for key, at in entries.items()}
            self._chosen = [key for key in self._chosen if key in entries] or list(entries)[:1]
            self._hold(self._chosen)
            if self._chosen and not self._recent:  # or the first click would push the list down
                self._remember(self._chosen[0])
            self._filter()
