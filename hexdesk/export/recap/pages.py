"""The recap on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.export.recap.chart import caption, charts_of, draw_pin
from hexdesk.export.recap.facts import KICKER, OTHER_MAPS, THE_VIEW, Discovery, Recap
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.book import Book
from hexdesk.export.typeset.style import ACCENT, GAP, HANG, MUTED, paragraph, span
from hexdesk.render.text.fonts import Face


def book_of(recap: Recap, paper: str, charts: Sequence[QImage] = ()) -> Book:
    """`charts` from an earlier call of `charts_of` save drawing them again."""
    chart, *others = charts or charts_of(recap, printed=True)
    book = Book(recap.title, paper, style.ICON_CREDIT)
    opening = style.title(KICKER, recap.title, recap.summary)
    if recap.words:
        opening.append(Block(style.read_aloud(recap.words, 18), above=12))
    frame = replace(_framed(chart, book), keep=True)
    standing = paragraph(span(recap.standing, "", Face.PLACE, 16), centred=True, tight=True)
    legend = paragraph(span(caption(recap), MUTED, px=11), centred=True)
    book.add([*opening, frame, Block(standing, above=8, keep=True), Block(legend, above=0)])
    for heading, diary in recap.diaries.items():
        stages = [
            Block(paragraph(span(days, ACCENT, Face.NUMBER), GAP, span(text)), above=6)
            for days, text in diary
        ]
        book.add(stages, 2, style.heading(heading))
    for heading, finds in recap.lists.items():
        blocks = [block for find in finds for block in _entry(find, book.column_width(2))]
        book.add(blocks, 2, style.heading(heading))
    if recap.landscape:
        book.add([_framed(recap.landscape, book)], 1, style.heading(THE_VIEW))
    if others:
        book.add([_framed(other, book) for other in others], 1, style.heading(OTHER_MAPS))
    return book


def _framed(chart: QImage, book: Book) -> Block:
    height = book.body.width() * chart.height() / chart.width()
    return Block(above=14, least_height=height, drawing=partial(_draw_chart, chart))


def _draw_chart(chart: QImage, painter: QPainter, box: QRectF) -> None:
    painter.drawImage(box, chart)
    style.frame(painter, box)


def _entry(find: Discovery, width: float) -> Iterator[Block]:
    def pin(painter: QPainter, box: QRectF) -> None:
        draw_pin(painter, box.topLeft() + QPointF(11, 12), find.number)

    picture = style.picture(find.picture, width)
    name = paragraph(span(find.title, "", Face.PLACE, 17), tight=True)
    where = paragraph(span(find.where, MUTED, px=11)) if find.where else ""
    yield Block(name + where, above=11, indent=HANG, keep=bool(find.text or picture), drawing=pin)
    yield from (replace(block, keep=bool(find.text)) for block in picture)
    if find.text:
        yield Block(style.read_aloud(find.text), indent=HANG)
