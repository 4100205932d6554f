"""The command palette: type a few letters of anything that hexdesk can do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.ui import theme
from hexdesk.ui.help import pages
from hexdesk.ui.help.offers import Offer
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import BROWSING_KEYS, column, label
from hexdesk.ui.widgets.fields import Line

_MOST_SECTIONS = 6


def matching(offers: list[Offer], query: str) -> list[Offer]:
    """Those that hold every word; first those that are open, and that have it in their title."""
    words = query.casefold().split()

    def rank(offer: Offer) -> tuple[bool, int, bool]:
        title = f" {offer.title.casefold()}"
        named = sum(f" {word}" in title for word in words)
        return not offer.open_now, -named, not title.startswith(f" {' '.join(words)}")

    def holds(offer: Offer) -> bool:
        text = f"{offer.group} {offer.title} {offer.hint}".casefold()
        return all(word in text for word in words)

    return sorted(filter(holds, offers), key=rank)


class Palette(QFrame):
    """A popup that runs the offer chosen, or has the manual `read` at a link."""

    def __init__(
        self, window: QWidget, session: Session, offers: list[Offer], read: Callable[[str], None]
    ) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self._offers, self._read, self._keys = offers, read, session.keys
        self.shown: list[Offer] = []
        self.query, self.list = Line("What do you want to do?"), QTreeWidget()
        self._hint = label(role="muted", wrap=True)
        self._hint.setFixedHeight(2 * self._hint.fontMetrics().lineSpacing() + 2)
        self.list.setAccessibleName("Commands")
        self.list.setColumnCount(3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.query, self.list, self._hint, margin=10, spacing=8))
        self.query.textChanged.connect(self._find)
        self.query.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self.list.currentItemChanged.connect(self._explain)
        self._find()
        self.resize(560, 420)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 70)))
        self.show()
        self.query.setFocus()

    @property
    def chosen(self) -> Offer | None:
        at = self.list.currentIndex().row()
        return self.shown[at] if 0 <= at < len(self.shown) else None

    def _in_the_manual(self, query: str) -> list[Offer]:
        return [
            Offer("Manual", at.title, partial(self._read, at.link), hint="Read about it")
            for at in pages.search(query)[:_MOST_SECTIONS]
        ]

    def _find(self) -> None:
        self.list.clear()
        query, muted = self.query.text(), QColor(theme.current().muted)
        self.shown = matching(self._offers, query) + self._in_the_manual(query)
        for offer in self.shown:
            item = QTreeWidgetItem(self.list, [offer.title, offer.group, offer.key])
            for at in (1,) if offer.open_now else (0, 1, 2):
                item.setForeground(at, muted)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._explain()

    def _explain(self) -> None:
        if offer := self.chosen:
            self._hint.setText(("" if offer.open_now else "Not available now. ") + offer.hint)
        else:
            find = self._keys.phrase("find")
            self._hint.setText(f"No such command. {find} searches the campaign.")

    def _run(self) -> None:
        if (offer := self.chosen) and offer.open_now:
            self.close()
            offer.run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in BROWSING_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
