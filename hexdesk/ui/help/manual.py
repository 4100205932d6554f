"""The manual's window. It reads the bundled pages, and never the network."""

from itertools import groupby
from urllib.parse import urljoin

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFont
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from hexdesk.base.bundled import MANUAL
from hexdesk.ui.help import pages
from hexdesk.ui.help.reader import Reader
from hexdesk.ui.widgets.basics import column, icon_button, panel, row
from hexdesk.ui.widgets.fields import Line

_LINK = Qt.ItemDataRole.UserRole


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("hexdesk manual")
        self.file = ""
        self._trail: list[str] = []
        self.query, self.list, self.reader = (
            Line("Search the manual"),
            QListWidget(),
            Reader("Page of the manual"),
        )
        self.query.setClearButtonEnabled(True)
        self.list.setAccessibleName("Contents")
        self.list.setWordWrap(True)
        self._back = icon_button("arrow-left", "Back", self._go_back)
        side = panel(column(row(self._back, self.query), self.list))
        side.setFixedWidth(230)
        self.setLayout(row(side, self.reader, margin=10, spacing=10))
        self.resize(QSize(1040, 800).boundedTo(self.screen().availableSize() * 0.88))
        self._find()
        self.query.textChanged.connect(self._find)
        self.query.returnPressed.connect(lambda: self.list.setCurrentRow(0))
        self.list.currentItemChanged.connect(self._choose)
        self.reader.anchorClicked.connect(self._follow)

    def go(self, link: str) -> None:
        """To a page's file name, which may end in `#anchor`."""
        if link not in self._trail[-1:]:
            self._trail.append(link)
        self.file, _, anchor = link.partition("#")
        words = [word for word in self.query.text().split() if len(word) > 1]
        self.reader.present(pages.source(self.file), anchor, words)
        self._back.setEnabled(len(self._trail) > 1)
        if not self.query.text().strip():
            files = [self.list.item(at).data(_LINK) for at in range(self.list.count())]
            with QSignalBlocker(self.list):
                self.list.setCurrentRow(files.index(self.file) if self.file in files else -1)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.go(item.data(_LINK))

    def _go_back(self) -> None:
        self._trail.pop()
        self.go(self._trail[-1])

    def _follow(self, url: QUrl) -> None:
        if not url.isRelative():
            QDesktopServices.openUrl(url)
        elif (MANUAL / (file := urljoin(self.file, url.path()))).is_file():
            self.go(f"{file}#{url.fragment()}")

    def _find(self) -> None:
        self.list.clear()
        if self.query.text().strip():
            for section in pages.search(self.query.text()):
                QListWidgetItem(section.title, self.list).setData(_LINK, section.link)
            return
        small = self.list.font()
        small.setBold(True)
        small.setCapitalization(QFont.Capitalization.AllUppercase)
        small.setPointSizeF(self.list.fontInfo().pointSizeF() * 0.8)
        for chapter, listed in groupby(pages.contents(), lambda page: page.chapter):
            heading = QListWidgetItem(chapter, self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(small)
            heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            heading.setSizeHint(QSize(0, 2 * self.list.fontMetrics().height()))
            for page in listed:
                QListWidgetItem(page.title, self.list).setData(_LINK, page.file)
