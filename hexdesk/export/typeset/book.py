"""Pages that are laid out first and painted later, so that one can name another's number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.export.job import Progress
from hexdesk.export.paper import MM_PER_INCH, paper_mm
from hexdesk.export.typeset.blocks import (
    DOTS_PER_INCH,
    Block,
    BlockPart,
    LinkAreas,
    Position,
    fill,
    spread,
)
from hexdesk.export.typeset.lines import RULE
from hexdesk.export.typeset.style import ACCENT, MUTED, hexagon, write
from hexdesk.export.vector.pdf_device import pdf_pages
from hexdesk.export.vector.pdf_links import PagePlace
from hexdesk.render.text.fonts import Face

_SIDE, _TOP, _FOOT = 66, 88, 76  # margins
_GUTTER = 30
_CENTRE = Qt.AlignmentFlag.AlignHCenter
_LEAST_START = 220  # a section that runs on to another page begins with at least this much


@dataclass
class _Page:
    section: str = ""
    opens_at: int = 0  # the index of that section's first piece
    bare: bool = False  # without a head or a number
    pieces: list[tuple[BlockPart, QRectF]] = field(default_factory=list)

    @property
    def running_head(self) -> str:
        """As in a dictionary: the first entry that starts here, and the last."""
        blocks = (piece.block for piece, _ in self.pieces[self.opens_at :])
        heads = [block.running_head for block in blocks if block.running_head]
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
        self._anchors: dict[str, PagePlace] = {}
        self._bookmarks: list[tuple[int, str, PagePlace]] = []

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

    def add_leaf(self, block: Block) -> None:
        """A drawing that fills a page to its edges."""
        self.new_page()
        block.measure(self.size.width())
        self.pages[-1].bare, self._y = True, 0
        self._put(BlockPart(block, 0, 0, self.size.height()), 0)
        self._y = self.body.bottom()

    def page_of(self, anchor: str) -> int | None:
        """The printed number. Ask while painting, when every block has its page."""
        return self._anchors[anchor].page + 1 if anchor in self._anchors else None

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
        for block in with_checkpoints(blocks):
            block.measure(self.column_width(columns))
            tick()
        if heading:
            heading.measure(self.body.width())
        first = heading or blocks[0]
        lead = heading.height + max(blocks[0].above, 8) if heading else 0
        if self.pages[-1].pieces:
            self._y += first.above
        opening, onward = _columns(blocks, Position(0), columns, self.room - lead)
        if not opening[0] or (onward.block < len(blocks) and self.room < _LEAST_START):
            self.new_page()
        if section and section != (page := self.pages[-1]).section:
            page.section, page.opens_at = section, len(page.pieces)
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
        elif count > 1:
            columns = [spread(pieces, self.room) for pieces in columns]
        for at, pieces in enumerate(columns):
            for piece in pieces:
                self._put(piece, self.body.left() + at * (self.column_width(count) + _GUTTER))
        self._y += max(pieces[-1].top + pieces[-1].height for pieces in columns if pieces)
        return onward

    def _put(self, piece: BlockPart, left: float) -> None:
        block = piece.block
        box = QRectF(left, self._y + piece.top, block.width, piece.height)
        if not block.page:
            block.page = len(self.pages)
            if block.anchors or block.bookmark:
                # From the page's edge, or a viewer that is zoomed in would cut off the margin.
                place = _in_points(block.page - 1, QRectF(left - _SIDE, box.top() - 14, 0, 0))
                self._anchors |= dict.fromkeys(block.anchors, place)
                self._bookmarks += [(*block.bookmark, place)] if block.bookmark else []
        self.pages[-1].pieces.append((piece, box))

    def paint(self, painter: QPainter, index: int) -> LinkAreas:
        """One page, in dots."""
        page, links = self.pages[index], []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for piece, box in with_checkpoints(page.pieces):
            links += piece.block.draw(painter, box, piece.start)
        foot = QRectF(self.body.left(), self.body.bottom() + 22, self.body.width(), 20)
        if index == 0 and not page.bare:
            write(painter, foot, self._credit, Face.FINE_NUMBER, 10, MUTED, _CENTRE)
        elif not page.bare:
            self._paint_head(painter, index)
            painter.setPen(QPen(QColor(RULE), 0.9))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(hexagon(foot.center(), 15 if index < 999 else 19))
            write(painter, foot, str(index + 1), Face.NUMBER, 11, ACCENT, _CENTRE)
        return links

    def _paint_head(self, painter: QPainter, index: int) -> None:
        """What a reader leafs for is at the outer corner."""
        page, head = self.pages[index], QRectF(self.body.left(), _TOP - 52, self.body.width(), 24)
        painter.setPen(QPen(QColor(RULE), 0.8))
        painter.drawLine(head.bottomLeft(), head.bottomRight())
        half = head.width() / 2 + 10
        left = head.adjusted(0, 0, -half, 0), Qt.AlignmentFlag.AlignLeft
        right = head.adjusted(half, 0, 0, 0), Qt.AlignmentFlag.AlignRight
        outer, inner = (left, right) if index % 2 else (right, left)
        guide = page.running_head or page.section
        within = page.section if page.running_head and index % 2 == 0 else self.title
        write(painter, outer[0], guide, Face.UNSPACED_REGION, 13, ACCENT, outer[1])
        write(painter, inner[0], within, Face.SECRET, 15, MUTED, inner[1])

    def save(self, out: Path, progress: Progress = lambda share: None) -> None:
        with pdf_pages(out, self.paper, title=self.title) as (device, painter):
            for index in range(len(self.pages)):
                progress(index / len(self.pages))
                if index:
                    device.newPage()
                painter.save()
                painter.scale(*[device.resolution() / DOTS_PER_INCH] * 2)
                for area, anchor in self.paint(painter, index):
                    if anchor in self._anchors:
                        device.links.links.append((_in_points(index, area), self._anchors[anchor]))
                painter.restore()
            device.links.bookmarks += self._bookmarks


def _in_points(index: int, box: QRectF) -> PagePlace:
    scale = 72 / DOTS_PER_INCH
    return PagePlace(index, QRectF(box.topLeft() * scale, box.size() * scale))


def _columns(
    blocks: Sequence[Block], place: Position, count: int, room: float, *, force: bool = False
) -> tuple[list[list[BlockPart]], Position]:
    columns = []
    for _ in range(count):
        pieces, place = fill(blocks, place, room, force=force)
        columns.append(pieces)
    return columns, place
