"""A page of our own Markdown, set for reading."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from hexdesk.base.bundled import MANUAL
from hexdesk.base.markdown.parser import shared_parser
from hexdesk.ui import theme
from hexdesk.ui.help import pages
from hexdesk.ui.widgets.timers import deferred

_MARGIN_PX = 22
_STYLE = """
body {{ font-size: 14px; }}
p, li {{ line-height: 128%; }}
h1, h2, h3 {{ font-family: Alegreya; }}
h1, a {{ color: {colours.accent}; }}
h2 {{ margin-top: 22px; }}
code, pre {{ background-color: {colours.window}; }}
pre {{ white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin: 8px 0; }}
th, td {{ padding: 5px 12px 5px 0; border-bottom: 1px solid {colours.border}; }}
th {{ color: {colours.muted}; text-align: left; }}
"""


class Reader(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._source = ""
        self._words: Sequence[str] = ()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(_MARGIN_PX)
        self._refit = deferred(self, 80, self._lay_out_in_place)

    def present(self, source: str, anchor: str = "", words: Sequence[str] = ()) -> None:
        """Marks the words wherever they stand."""
        self._source, self._words = source, words
        self._lay_out()
        self.scrollToAnchor(anchor)

    def _lay_out(self) -> None:
        markdown = shared_parser()
        tokens = markdown.parse(self._source)
        self.clear()
        for before, token in pairwise(tokens):
            if before.type == "heading_open":
                before.attrSet("id", pages.anchor(token.content))
            for picture in (part for part in token.children or () if part.type == "image"):
                picture.attrSet("width", self._add_picture(str(picture.attrs["src"])))
                before.attrSet("style", "line-height: 100%")
        self.document().setDefaultStyleSheet(_STYLE.format(colours=theme.current()))
        self.setHtml(f"<body>{markdown.renderer.render(tokens, markdown.options, {})}</body>")
        self._mark()

    def _add_picture(self, name: str) -> int:
        """Scaled beforehand, since a text document shrinks pictures coarsely. Gives its width."""
        image, ratio = QImage(str(MANUAL / name)), self.devicePixelRatioF()
        width = max(min(image.width(), self.width() - 2 * _MARGIN_PX - 20), 1)
        fitted = image.scaledToWidth(
            round(width * ratio), Qt.TransformationMode.SmoothTransformation
        )
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        return width

    def _lay_out_in_place(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self._lay_out()
        self.verticalScrollBar().setValue(scrolled)

    def _mark(self) -> None:
        marks = []
        for word in self._words:
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(word, cursor)).isNull():
                mark = QTextBrowser.ExtraSelection()
                mark.cursor = cursor  # type: ignore[attr-defined]
                mark.format.setBackground(self.palette().highlight())  # type: ignore[attr-defined]
                mark.format.setForeground(self.palette().highlightedText())  # type: ignore[attr-defined]
                marks.append(mark)
        self.setExtraSelections(marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.oldSize().isValid() and "![" in self._source:
            self._refit.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._refit.start()
