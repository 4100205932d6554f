"""Paragraphs that know their height, and how they fill a column.

Lengths are in dots, of which a point has 1.5: Qt's fonts come only in whole pixels, and text at
the window's 13 pixels then prints at a book's 8.7 points.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.export.typeset.lines import TextLines

DOTS_PER_INCH = 108
_MOST_SPREAD = 0.17  # it widens the gap above an entry by three quarters

Drawing = Callable[[QPainter, QRectF], None]
LinkAreas = list[tuple[QRectF, str]]  # each with the anchor that it leads to


@lru_cache(4096)  # a stocked map repeats many of its lines
def _height(html: str, width: float) -> float:
    return TextLines(html, width).height


@dataclass(eq=False)
class Block:
    """A paragraph or a drawing, with its spacing. `measure` it before it is placed or drawn."""

    html: str = ""
    above: float = 3  # dropped at the top of a column
    indent: float = 0
    inset: float = 0  # at the right
    padding: float = 0  # above and below the text, within the drawing
    least_height: float = 0
    keep: bool = False  # stays whole, and in one column with the start of the next block
    drawing: Drawing | None = None  # under the text, and again in each column that it reaches
    running_head: str = ""  # names its page at the top
    anchors: tuple[str, ...] = ()  # the names by which links lead here
    links: Callable[[QRectF], Iterable[tuple[QRectF, str]]] | None = None  # of its drawing
    bookmark: tuple[int, str] | None = None  # its depth, and its title
    page: int = field(default=0, init=False)  # where it starts, once it is set
    width: float = field(default=0, init=False)
    height: float = field(default=0, init=False)

    def measure(self, width: float) -> None:
        if width == self.width:
            return
        self.width = width
        text = _height(self.html, self._text_width) + 2 * self.padding if self.html else 0
        self.height = max(text, self.least_height)

    @property
    def _text_width(self) -> float:
        return self.width - self.indent - self.inset

    @cached_property
    def _split_lines(self) -> TextLines:
        """Kept by the few blocks that meet the foot of a column, and may run through many."""
        return TextLines(self.html, self._text_width, keep=True)

    def last_break(self, start: float, end: float) -> float | None:
        """The lowest place between two depths where the text can be broken."""
        cut = self._split_lines.last_break(end - self.padding)
        return cut + self.padding if cut and cut + self.padding > start else None

    def draw(self, painter: QPainter, box: QRectF, start: float = 0) -> LinkAreas:
        """As much as fills the box, from a depth of `start`."""
        links = list(self.links(box)) if self.links else []
        if self.drawing:
            painter.save()
            self.drawing(painter, box)
            painter.restore()
        if self.html:
            top = start - self.padding
            # Whole ones are made afresh: tens of thousands of them would not fit in memory.
            is_split = box.height() < self.height - 0.5
            lines = self._split_lines if is_split else TextLines(self.html, self._text_width)
            painter.save()
            painter.translate(box.left() + self.indent, box.top() - top)
            lines.draw(painter, top, top + box.height())
            painter.restore()
            if "<a " in self.html:
                shift = box.left() + self.indent, box.top() - top
                found = lines.links(top, top + box.height())
                links += ((area.translated(*shift), href) for area, href in found)
        return links


class Position(NamedTuple):
    """How far the blocks have been placed: an index, and a depth within that block."""

    block: int
    depth: float = 0


class BlockPart(NamedTuple):
    """A block, or a part of one, in a column."""

    block: Block
    start: float
    top: float
    height: float


def fill(
    blocks: Sequence[Block], first: Position, room: float, *, force: bool = False
) -> tuple[list[BlockPart], Position]:
    """One column, and where the next begins. With `force` it takes something, however badly."""
    pieces: list[BlockPart] = []
    whole, onward, y = 0, first, 0.0
    for index in range(first.block, len(blocks)):
        block = blocks[index]
        start, top = (0, y + block.above) if pieces else (first.depth, 0)
        y = top + block.height - start
        if y > room:
            end = start + room - top
            cut = None if block.keep else block.last_break(start, end)
            if cut is None and force and not whole:
                cut = block.last_break(start, end)
                if cut is None and pieces:
                    return pieces, Position(index)
                cut = cut or end
            if cut is None:
                break
            return [*pieces, BlockPart(block, start, top, cut - start)], Position(index, cut)
        pieces.append(BlockPart(block, start, top, y - top))
        if not block.keep or index == len(blocks) - 1:
            whole, onward = len(pieces), Position(index + 1)
    return pieces[:whole], onward


def spread(pieces: list[BlockPart], room: float) -> list[BlockPart]:
    """Widen a column's gaps, by a little, so that it ends level with its neighbours."""
    gaps = [piece.block.above**1.5 for piece in pieces[1:]]
    if not sum(gaps):
        return pieces
    slack = room - pieces[-1].top - pieces[-1].height
    share = max(min(slack / sum(gaps), _MOST_SPREAD), 0)
    shifts = accumulate(gaps, initial=0)
    return [at._replace(top=at.top + share * by) for at, by in zip(pieces, shifts, strict=True)]
