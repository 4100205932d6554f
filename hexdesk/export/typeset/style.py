"""The look of a page: its inks, and its kinds of paragraph. Words go in plain, and stay text."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from hexdesk.base.text import escaped
from hexdesk.export.typeset.blocks import Block, Drawing
from hexdesk.export.typeset.lines import RULE, page_font
from hexdesk.export.words import one_line
from hexdesk.render.graphics.images import checked_size, reduced
from hexdesk.render.style.palette import INK
from hexdesk.render.text.fonts import Face

ACCENT = "#8f2f1f"
MUTED = "#6d6457"
TINT = "#f6f0e1"
ICON_CREDIT = (
    "Icons by Delapouite, Lorc, Caro Asercion, Cathelineau, Faithtoken, Pepijn Poolman and Skoll, "
    "game-icons.net, CC BY 3.0."
)
GAP = "&nbsp; "  # after a word that leads a line
HANG = 30  # the room for a badge beside a paragraph

_TALLEST_PICTURE = 230
_PICTURE_PIXELS = 1000


def span(words: str, colour: str = "", face: Face | None = None, px: int = 0) -> str:
    style = f"color:{colour};" if colour else ""
    if face:
        family, weight, italic, *_ = face.suited_to(words).value
        style += f"font-family:'{family}','Alegreya';font-weight:{weight};"
        style += "font-style:italic;" * italic
    style += f"font-size:{px}px" if px else ""
    return f'<span style="{style}">{escaped(words)}</span>'


def paragraph(*parts: str, centred: bool = False, tight: bool = False) -> str:
    """`tight` suits Alegreya and Cinzel, which bring their own leading."""
    attributes = ' align="center"' * centred + ' style="line-height:95%"' * tight
    return f"<p{attributes}>{''.join(parts)}</p>"


def write(
    painter: QPainter,
    box: QRectF,
    words: str,
    face: Face,
    px: int,
    colour: str = INK,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    """One line, shortened to fit."""
    font = page_font(face.suited_to(words), px)
    line = one_line(words)
    line = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
    painter.drawText(box, flags, line)


def title(kicker: str, words: str, subtitle: str) -> list[Block]:
    lines = (
        span(kicker.upper(), ACCENT, Face.REGION, 15),
        span(words, INK, Face.REGION, 44 if len(words) < 28 else 30),
        span(subtitle, MUTED, Face.SECRET, 19),
    )
    blocks = [Block(paragraph(line, centred=True, tight=True), above=0) for line in lines]
    return [*blocks[: 3 if subtitle else 2], Block(above=6, least_height=12, drawing=flourish)]


def hexagon(centre: QPointF, radius: float) -> QPolygonF:
    angles = (corner * math.pi / 3 for corner in range(6))
    return QPolygonF([centre + QPointF(math.cos(at), math.sin(at)) * radius for at in angles])


def flourish(painter: QPainter, box: QRectF, ink: str = ACCENT, rule: str = RULE) -> None:
    painter.translate(box.center())
    painter.setPen(QPen(QColor(rule), 1))
    for side in (-1, 1):
        painter.drawLine(QPointF(side * 16, 0), QPointF(side * 130, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    painter.drawPolygon(hexagon(QPointF(), 6))


def heading(words: str) -> Block:
    html = paragraph(span(words, ACCENT, Face.REGION, 24), tight=True)
    return Block(html, above=30, padding=3, keep=True, drawing=partial(underline, ACCENT, 1.4))


def underline(colour: str, weight: float, painter: QPainter, box: QRectF) -> None:
    painter.fillRect(QRectF(box.left(), box.bottom() - weight, box.width(), weight), QColor(colour))


def frame(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(INK), 1.2, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


def shade(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, QColor(TINT))


def read_aloud(words: str, px: int = 15) -> str:
    """Words that are meant to be spoken."""
    return paragraph(span(words, "", Face.SECRET, px), tight=True)


def badge(image: QImage, side: float) -> Drawing:
    """At the head of a block, in the room that an indent of `HANG` leaves."""

    def draw(painter: QPainter, box: QRectF) -> None:
        target = QRectF(QPointF(), _within(image.width(), image.height(), side, side))
        target.moveCenter(box.topLeft() + QPointF(HANG / 2 - 3, 11))
        painter.drawImage(target, image)

    return draw


def picture(data: bytes | None, column_width: float, indent: float = HANG) -> list[Block]:
    """Under an indented paragraph, or else centred. Nothing, if it is missing or damaged."""
    if not data or not (pixels := checked_size(data)):
        return []
    size = _within(*pixels, column_width - indent, _TALLEST_PICTURE)
    left = indent or (column_width - size.width()) / 2

    def draw(painter: QPainter, box: QRectF) -> None:
        if small := reduced(data, _PICTURE_PIXELS):
            # A copy: a PDF shares pictures by identity, which must not depend on our caches.
            painter.drawImage(QRectF(box.topLeft() + QPointF(left, 0), size), small.copy())

    return [Block(above=6, least_height=size.height(), drawing=draw)]


def _within(width: float, height: float, across: float, down: float) -> QSizeF:
    return QSizeF(width, height).scaled(across, down, Qt.AspectRatioMode.KeepAspectRatio)
