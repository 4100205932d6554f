"""Pages that are laid out first and painted later, so that one can name another's number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.export.job import Progress
from hexdesk.export.paper import MM_PER_INCH, paper_mm
from hexdesk.export.typeset.blocks import DOTS_PER_INCH, Block, BlockPart, Position, fill
from hexdesk.export.typeset.lines import RULE
from hexdesk.export.typeset.style import MUTED, write
from hexdesk.export.vector.pdf_device import pdf_pages
from hexdesk.render.text.fonts import Face

_SIDE, _TOP, _FOOT = 66, 88, 76  # margins
_GUTTER = 30
_LEAST_START = 220  # a section that runs on to another page begins with at least this much


@dataclass
class _Page:
    section: str = ""
    pieces: list[tuple[BlockPart, QRectF]] = field(default_factory=list)

    @property
    def running_head(self) -> str:
        """As in a dictionary: the first entry that starts here, and the last."""
        heads = [piece.block.running_head for piece, _ in self.pieces if piece.block.running_head]
        return " – ".join(dict.fromkeys(heads[:1] + heads[-1:]))


class Book:
    """Pages of blocks in columns. `add` everything first, then `paint` or `save`."""

    def __init__(self, title: str, paper: str, credit: str) -> None:
        """The credit stands at the foot of the first page."""
        self.title, self.paper, self._credit = title, paper, credit
        self.size = paper_mm(paper) * (DOTS_PER_INCH / MM_PER_INCH)
        self.body = QRectF(QPointF(), self.size).adjusted(_SIDE, _TOP, -_SIDE, -_FOOT)
        self.pages = [_Page()]
        self._y = self.body.top()

    @property
    def room(self) -> float:
        """What is left of the page."""
        return self.body.bottom() - self._y

    def column_width(self, columns: int) -> float:
        return (self.body.width() - (columns - 1) * _GUTTER) / columns

    def new_page(self) -> None:
        """Begin a new page, unless this one is blank."""
        if self.pages[-1].pieces:
            self.pages.append(_Page(self.pages[-1].section))
        self._y = self.body.top()

    def add(
        self,
        blocks: Sequence[Block],
        columns: int = 1,
        heading: Block | None = None,
        section: str = "",
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        """Set blocks in columns of even length, under a heading across them all.

        `tick` is called as each block is measured.
        """
        for block in blocks:
            block.measure(self.column_width(columns))
            tick()
        if heading:
            heading.measure(self.body.width())
        first = heading or blocks[0]
        lead = heading.height + blocks[0].above if heading else 0
        if self.pages[-1].pieces:
            self._y += first.above
        opening, onward = _columns(blocks, Position(0), columns, self.room - lead)
        if not opening[0] or (onward.block < len(blocks) and self.room < _LEAST_START):
            self.new_page()
        if section and not (self.pages[-1].pieces and self.pages[-1].section):
            self.pages[-1].section = section
        if heading:
            self._put(BlockPart(heading, 0, 0, heading.height), self.body.left())
            self._y += lead
        place = self._set_page(blocks, Position(0), columns)
        while place.block < len(blocks):
            self.new_page()
            self.pages[-1].section = section
            place = self._set_page(blocks, place, columns)

    def _set_page(self, blocks: Sequence[Block], first: Position, count: int) -> Position:
        # What does not fit a column that is nearly a page high will fit no other.
        force = self.room > 0.9 * self.body.height()
        columns, onward = _columns(blocks, first, count, self.room, force=force)
        if count > 1 and onward.block == len(blocks):
            short, enough = 0.0, self.room
            while enough - short > 2:
                level, end = _columns(blocks, first, count, middle := (short + enough) / 2)
                if end == onward:
                    columns, enough = level, middle
                else:
                    short = middle
        for at, pieces in enumerate(columns):
            for piece in pieces:
                self._put(piece, self.body.left() + at * (self.column_width(count) + _GUTTER))
        self._y += max(pieces[-1].top + pieces[-1].height for pieces in columns if pieces)
        return onward

    def _put(self, piece: BlockPart, left: float) -> None:
        piece.block.page = piece.block.page or len(self.pages)
        box = QRectF(left, self._y + piece.top, piece.block.width, piece.height)
        self.pages[-1].pieces.append((piece, box))

    def paint(self, painter: QPainter, index: int) -> None:
        """One page, in dots."""
        page = self.pages[index]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for piece, box in page.pieces:
            piece.block.draw(painter, box, piece.start)
        foot = QRectF(self.body.left(), self.body.bottom() + 16, self.body.width(), 20)
        right, centred = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
        if index == 0:
            write(painter, foot, self._credit, Face.FINE_NUMBER, 10, MUTED, centred)
            return
        write(painter, foot, str(index + 1), Face.NUMBER, 12, MUTED, centred)
        head = QRectF(self.body.left(), _TOP - 50, self.body.width(), 22)
        painter.setPen(QPen(QColor(RULE), 0.8))
        painter.drawLine(head.bottomLeft(), head.bottomRight())
        half = head.width() / 2 + 10
        write(painter, head.adjusted(0, 0, -half, 0), self.title, Face.SECRET, 15, MUTED)
        where = page.running_head or page.section
        write(painter, head.adjusted(half, 0, 0, 0), where, Face.SECRET, 15, MUTED, right)

    def save(self, out: Path, progress: Progress = lambda share: None) -> None:
        with pdf_pages(out, self.paper, title=self.title) as (device, painter):
            for index in range(len(self.pages)):
                progress(index / len(self.pages))
                if index:
                    device.newPage()
                painter.save()
                painter.scale(*[device.resolution() / DOTS_PER_INCH] * 2)
                self.paint(painter, index)
                painter.restore()


def _columns(
    blocks: Sequence[Block], place: Position, count: int, room: float, *, force: bool = False
) -> tuple[list[list[BlockPart]], Position]:
    columns = []
    for _ in range(count):
        pieces, place = fill(blocks, place, room, force=force)
        columns.append(pieces)
    return columns, place
