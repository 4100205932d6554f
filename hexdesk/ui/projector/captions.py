"""Words on the projector: the strip, a site's card and the curtain. Sizes follow the screen."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Layout
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.graphics.images import fitted
from hexdesk.render.markers.icons import site_icon
from hexdesk.render.style.palette import FOG, HALO, INK, PAPER
from hexdesk.render.text.fonts import Face, map_font

STRIP_SHARE = 0.09
_LONGEST_NEWS = 300  # letters
_OVERSCAN = 0.04  # of the width, which a television may cut off each side
_WRAPPED = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    kind: str
    picture: QImage | None = None
    icon: QImage | None = None  # the GM's own, in place of the kind's


def draw_curtain(painter: QPainter, screen: QRectF) -> None:
    painter.fillRect(screen, QColor(FOG))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(translucent(HALO, 0.16), screen.height() / 240))
    corners = Layout().corners(ORIGIN, screen.height() / 9)
    painter.drawPolygon(QPolygonF([screen.center() + QPointF(*corner) for corner in corners]))


def _fitted(
    painter: QPainter, text: str, room: QRectF, largest: float, face: Face = Face.PLACE
) -> QRectF:
    """Set the largest font in which the text fits, and return the room that it takes."""
    size = largest
    while True:
        painter.setFont(map_font(face.suited_to(text), round(size)))
        taken = painter.boundingRect(room, _WRAPPED, text)
        if room.adjusted(-1, -1, 1, 1).contains(taken) or size < largest / 3:
            return taken.intersected(room)
        size *= 0.9


def draw_strip(painter: QPainter, screen: QRectF, caption: str, news: str = "") -> None:
    height = screen.height() * STRIP_SHARE
    if news:
        line = " ".join(news[:_LONGEST_NEWS].split()) + "…" * (len(news) > _LONGEST_NEWS)
        band = QRectF(0, screen.height() - 2 * height, screen.width(), height)
        painter.fillRect(band, QColor(PAPER))
        _write(painter, band, line, Face.PLACE, INK)
    if caption:
        strip = QRectF(0, screen.height() - height, screen.width(), height)
        painter.fillRect(strip, QColor("#16171c"))
        _write(painter, strip, caption, Face.REGION, HALO)


def _write(painter: QPainter, band: QRectF, text: str, face: Face, colour: str) -> None:
    margin = band.width() * _OVERSCAN
    room = band.adjusted(margin, 0, -margin, 0)
    _fitted(painter, text, room, band.height() * 0.52, face)
    painter.setPen(QColor(colour))
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)


def draw_card(painter: QPainter, screen: QRectF, card: Card) -> None:
    unit = min(screen.height() / 36, screen.width() / 48)
    width, usable = 40 * unit, screen.height() * (1 - STRIP_SHARE)
    title = _fitted(painter, card.title, QRectF(0, 0, width, 4 * unit), 2.8 * unit)
    title_font = painter.font()
    body = QRectF(0, 0, width, (9 if card.picture else 17) * unit)
    body = _fitted(painter, card.text, body, 1.7 * unit) if card.text else QRectF()
    body_font = painter.font()

    icon_px = max(round(5 * unit * painter.device().devicePixelRatioF()), 1)
    icon = fitted(card.icon, icon_px) if card.icon else site_icon(card.kind, INK, icon_px)
    art = card.picture or icon
    art_height = 26 * unit - title.height() - body.height() if card.picture else 5 * unit
    art_size = art.size().toSizeF().scaled(width, art_height, Qt.AspectRatioMode.KeepAspectRatio)
    height = art_size.height() + unit / 2 + title.height() + body.height()
    content = QRectF((screen.width() - width) / 2, (usable - height) / 2, width, height)

    painter.fillRect(screen, translucent(FOG, 0.6))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setBrush(QColor(PAPER))
    for margin, line in ((1.8 * unit, 0), (1.3 * unit, unit / 12)):
        painter.setPen(QPen(translucent(INK, 0.5), line) if line else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(
            content.adjusted(-margin, -margin, margin, margin), unit / 2, unit / 2
        )
    corner = QPointF(content.center().x() - art_size.width() / 2, content.top())
    painter.drawImage(QRectF(corner, art_size), art)
    painter.setPen(QColor(INK))
    top = content.top() + art_size.height() + unit / 2
    for words, font, taken in ((card.title, title_font, title), (card.text, body_font, body)):
        painter.setFont(font)
        painter.drawText(QRectF(content.left(), top, width, taken.height() + 1), _WRAPPED, words)
        top += taken.height()
