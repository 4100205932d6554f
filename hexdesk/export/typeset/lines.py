"""Rich text as lines, any run of which can be drawn.

Qt can draw part of a document, but it then writes a line too many behind the clip, which a PDF's
reader would find and copy.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby, product
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPen,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLine,
)

from hexdesk.export.words import printable
from hexdesk.render.style.palette import INK
from hexdesk.render.text.fonts import Face, map_font

RULE = "#cbc0aa"

_BODY_PX = 13
_LEAST_LINES = 2  # of a paragraph, on either side of a break
_CELL_PADDING = 4
_TIGHTEST = 0.85  # the least leading, at which lines overlap
_TOP = attrgetter("top")


@cache
def page_font(face: Face, px: int) -> QFont:
    """Without ligatures, which a PDF's reader could neither find nor copy."""
    font = QFont(map_font(face, px))
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1 / 64)  # any spacing prevents them
    return font


def _new_document(width: float) -> QTextDocument:
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(page_font(Face.FINE_NUMBER, _BODY_PX))
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setDefaultStyleSheet("p { margin: 0; line-height: 112% } a { text-decoration: none }")
    document.setTextWidth(width)
    return document


# Making one, or changing its width, takes longer than setting a paragraph.
_scratch_document = lru_cache(16)(_new_document)


class _Line(NamedTuple):
    top: float
    line: QTextLine
    block: QTextBlock
    corner: QPointF  # the block's


class TextLines:
    """Laid-out rich text. The HTML must be our own: a picture in it would be read from disk."""

    def __init__(self, html: str, width: float, *, keep: bool = False) -> None:
        """Without `keep`, it is valid only until the next is made."""
        self._document = document = (_new_document if keep else _scratch_document)(width)
        document.setHtml(printable(html))
        self.height = document.size().height()
        self._ruled = "<table" in html or "<hr" in html

    @cached_property
    def _lines(self) -> list[_Line]:
        document, found = self._document, []
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            corner = document.documentLayout().blockBoundingRect(block).topLeft()
            for line in map(block.layout().lineAt, range(block.layout().lineCount())):
                found.append(_Line(corner.y() + line.y(), line, block, corner))
        return sorted(found, key=_TOP)

    @cached_property
    def _breaks(self) -> list[float]:
        breaks, reached = [], 0.0
        inner = range(_LEAST_LINES, len(self._lines) - _LEAST_LINES + 1)
        for at, (top, line, block, _) in enumerate(self._lines):
            before, count = line.lineNumber(), block.layout().lineCount()
            if before:
                allowed = min(before, count - before) >= _LEAST_LINES
            else:  # only a heading has room above it
                allowed = not block.previous().blockFormat().topMargin()
            clear = top >= reached - 1  # of the lines beside it, in a table
            if allowed and clear and at in inner:
                breaks.append(top)
            reached = max(reached, top + line.height() * _TIGHTEST)
        return breaks

    def last_break(self, depth: float) -> float | None:
        at = bisect_right(self._breaks, depth)
        return self._breaks[at - 1] if at else None

    def _between(self, start: float, end: float) -> list[_Line]:
        first, last = (bisect_left(self._lines, depth - 0.01, key=_TOP) for depth in (start, end))
        return self._lines[first:last]

    def links(self, start: float, end: float) -> Iterator[tuple[QRectF, str]]:
        """Where each link lies on the lines that `draw` would draw, with its `href`."""
        for block, lines in groupby(self._between(start, end), attrgetter("block")):
            runs = []
            for href, group in groupby(block.textFormats(), lambda run: run.format.anchorHref()):
                if href and (parts := list(group)):
                    runs.append((parts[0].start, parts[-1].start + parts[-1].length, href))
            for (top, line, _, corner), (first, last, href) in product(lines, runs):
                ends = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
                if ends[0] < ends[1]:
                    left, right = sorted(line.cursorToX(at)[0] for at in ends)
                    yield QRectF(corner.x() + left, top, right - left, line.height()), href

    def draw(self, painter: QPainter, start: float, end: float) -> None:
        """The lines that begin between two depths."""
        for one in self._between(start, end):
            if self._ruled and one.line.lineNumber() == 0 and (rule := self._rule_over(one)):
                painter.setPen(QPen(QColor(RULE), 0.9))
                painter.drawLine(rule)
            painter.setPen(QColor(INK))
            one.line.draw(painter, one.corner)

    def _rule_over(self, one: _Line) -> QLineF | None:
        """As in a book, a table has lines only between its rows."""
        if table := QTextCursor(one.block).currentTable():
            cell = table.cellAt(one.block.position())
            if cell.column() or not cell.row():
                return None
            right = self._document.documentLayout().frameBoundingRect(table).width()
            return QLineF(0, one.top - _CELL_PADDING, right, one.top - _CELL_PADDING)
        if one.block.blockFormat().hasProperty(
            QTextFormat.Property.BlockTrailingHorizontalRulerWidth
        ):
            middle = one.top + one.line.height() / 2
            return QLineF(0, middle, self._document.textWidth(), middle)
        return None
