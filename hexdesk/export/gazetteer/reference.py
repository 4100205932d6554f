"""How a reader finds the way: the openings of sections, the contents and the index."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from hexdesk.base.text import folded
from hexdesk.export.gazetteer.entries import Indexed
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.book import Book
from hexdesk.export.typeset.lines import RULE, page_font
from hexdesk.export.typeset.style import ACCENT, MUTED, TINT, paragraph, span
from hexdesk.render.style.palette import GM_ONLY, INK
from hexdesk.render.text.fonts import Face

_RIGHT = Qt.AlignmentFlag.AlignRight
_NUMBER_ROOM = 24  # for a page's


def alphabetical(name: str) -> tuple[bool, str]:
    name = folded(name).removeprefix("the ")
    return name[:1].isalpha(), name


def opening(title: str, about: str = "") -> Block:
    """The heading of a section, across the page."""
    lines = [span(title, INK, Face.REGION, 32 if len(title) < 30 else 22)]
    lines += [span(about, MUTED, Face.SECRET, 16)] if about else []
    html = "".join(paragraph(line, centred=True, tight=True) for line in lines)
    return Block(html, above=22, padding=16, keep=True, drawing=_draw_opening)


def _draw_opening(painter: QPainter, box: QRectF) -> None:
    style.flourish(painter, QRectF(box.left(), box.bottom() - 12, box.width(), 12))


def banner(title: str, depth: int) -> Block:
    """Over a group of entries in a column."""
    html = paragraph(span(title, TINT, Face.REGION, 16), centred=True, tight=True)
    block = Block(html, above=22, padding=5, keep=True, bookmark=(depth, title))
    block.drawing = lambda painter, box: painter.fillRect(box, QColor(ACCENT))
    return block


def leader(book: Book, line: Indexed, face: Face = Face.PROSE, px: int = 14) -> Block:
    """A name, and dots that lead to its page's number. It is a link."""
    font, small = page_font(face.suited_to(line.name), px), page_font(Face.FINE_NUMBER, 10)
    aside = QFontMetricsF(small).horizontalAdvance(line.aside) + 8 * bool(line.aside)

    def draw(painter: QPainter, box: QRectF) -> None:
        style.write(painter, _last_line(box), line.aside, Face.FINE_NUMBER, 10, MUTED, _RIGHT)
        page = str(book.page_of(line.anchor) or "")
        number = _last_line(box).adjusted(0, 0, _NUMBER_ROOM, 0)
        style.write(painter, number, page, Face.NUMBER, 11, ACCENT, _RIGHT)
        start = box.left() + QFontMetricsF(font).horizontalAdvance(line.name) + 6
        _draw_dots(painter, start, box.right() - aside - _NUMBER_ROOM, number.center().y() + 4)

    def _last_line(box: QRectF) -> QRectF:
        return QRectF(box.left(), box.bottom() - px * 1.3, box.width() - _NUMBER_ROOM, px * 1.3)

    html = paragraph(span(line.name, GM_ONLY * line.secret, face, px), tight=True)
    block = Block(html, above=0, inset=aside + _NUMBER_ROOM, drawing=draw)
    block.links = lambda box: [(box, line.anchor)]
    return block


def _draw_dots(painter: QPainter, left: float, right: float, y: float) -> None:
    if right - left > 8:
        pen = QPen(QColor(RULE).darker(115), 1.2, c=Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.01, 3.5])
        painter.setPen(pen)
        painter.drawLine(QPointF(right, y), QPointF(left, y))


def index_blocks(book: Book, lines: Iterable[Indexed]) -> list[Block]:
    blocks: list[Block] = []
    ordered = sorted(lines, key=lambda line: alphabetical(line.name))
    for initial, group in groupby(ordered, _initial):
        letter = paragraph(span(initial, ACCENT, Face.REGION, 17), tight=True)
        blocks += Block(letter, above=9, keep=True), *map(partial(leader, book), group)
    return blocks


def _initial(line: Indexed) -> str:
    is_letter, name = alphabetical(line.name)
    return name[:1].upper() if is_letter else "#"
