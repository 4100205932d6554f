"""Draws a card as a handout: a sheet of worn paper, laid on the map."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from hexdesk.render.graphics.canvas import CLEAR, as_image, as_path, clear_image, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.graphics.images import fitted, resized
from hexdesk.render.markers.icons import site_icon
from hexdesk.render.style.palette import HALO, INK
from hexdesk.render.text.fonts import Face
from hexdesk.ui.projector.captions import WRAPPED, Card, fit_text

_PAPER, _STAIN, _WAX, _TITLE = "#f4e8c8", "#8a5a1e", "#9a2a1e", "#5e1d12"
_KEEP = Qt.AspectRatioMode.KeepAspectRatio
# Lengths are in units, of which the room has at least 48 by 33.
_MARGIN, _SHADOW, _SEAL, _RULE = 2.1, 1.2, 5.4, 1.5
_TALLEST = 26.5


class Handout:
    """One card. It keeps its sheet, since making that takes longer than a frame has."""

    def __init__(self, card: Card) -> None:
        self.card, self._unit, self._sheet = card, 0.0, QImage()

    def draw(self, painter: QPainter, room: QRectF, progress: float) -> None:
        """It slides up into place as `progress` goes from 0 to 1."""
        ratio = painter.device().devicePixelRatioF()
        unit = min(room.height() / 33, room.width() / 48) * ratio
        if unit != self._unit:
            self._unit, self._sheet = unit, _sheet(self.card, unit)
        middle = room.center() * ratio + QPointF(0, 5 * unit * (1 - progress))
        painter.save()
        painter.setOpacity(progress)
        painter.fillRect(room.toAlignedRect(), translucent("#0d0e12", 0.62))
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawImage(middle.toPoint() - self._sheet.rect().center(), self._sheet)
        painter.restore()


def _sheet(card: Card, unit: float) -> QImage:
    """In device pixels. A tall picture stands beside its words, and any other above them."""
    picture, wordy = card.picture, len(card.text) > 240
    beside = bool(picture and card.text and picture.height() > 0.95 * picture.width())
    width = (23 if beside else 40 if wordy or picture else 30) * unit
    scratch = clear_image(1, 1)
    with QPainter(scratch) as painter:
        room = QRectF(0, 0, width, (7 if beside else 4.4) * unit)
        title = fit_text(painter, card.title, room, 2.6 * unit, Face.UNSPACED_REGION)
        title_font, title_height = painter.font(), title.height() * bool(card.title)
        room.setHeight((9 if picture and not beside else 15) * unit)
        body = fit_text(painter, card.text, room, (1.6 if wordy else 1.9) * unit)
        body_font, body_height = painter.font(), body.height() * bool(card.text)
    rule = _RULE * unit * bool(card.title and card.text)
    words = QSizeF(max(title.width(), body.width()) + 2, title_height + rule + body_height)
    gap = (2 if beside else 0.7) * unit * bool(words.height())
    art = QSizeF(_SEAL, _SEAL) * unit * bool(card.kind or card.icon)
    if picture:
        most = QSizeF(42, _TALLEST) * unit - QSizeF(0, words.height() + gap)
        art = QSizeF(picture.size()).scaled(QSizeF(17, _TALLEST) * unit if beside else most, _KEEP)
    if beside:
        size = QSizeF(art.width() + gap + words.width(), max(art.height(), words.height()))
        art_at = QPointF(0, (size.height() - art.height()) / 2)
        middle, top = size.width() - words.width() / 2, (size.height() - words.height()) / 2
    else:
        least = 0 if picture else 20 * unit
        size = QSizeF(max(art.width(), words.width(), least), art.height() + gap + words.height())
        art_at = QPointF((size.width() - art.width()) / 2, 0)
        middle, top = size.width() / 2, art.height() + gap

    edge = (_MARGIN + _SHADOW) * unit
    image = clear_image(round(size.width() + 2 * edge), round(size.height() + 2 * edge))
    with painting(image) as painter:
        painter.translate(round(edge), round(edge))
        margin = _MARGIN * unit
        _draw_paper(
            painter, QRectF(QPointF(), size).adjusted(-margin, -margin, margin, margin), unit
        )
        if picture:
            _draw_picture(painter, picture, QRectF(art_at, art), unit)
        elif not art.isEmpty():
            _draw_seal(painter, card, QRectF(art_at, art))
        for text, font, ink, at, height in (
            (card.title, title_font, _TITLE, top, title_height),
            (card.text, body_font, INK, top + title_height + rule, body_height),
        ):
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(QRectF(middle - width / 2, at, width, height + 1), WRAPPED, text)
        if rule:
            _draw_rule(painter, QPointF(middle, top + title_height + 0.42 * rule), unit)
    return image


def _draw_paper(painter: QPainter, rect: QRectF, unit: float) -> None:
    outline = _deckled(rect, unit)
    cast = rect.adjusted(0, 0.35 * unit, 0, 0.35 * unit)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent("#000000", 0.2))
    for spread in (0.15 * unit, 0.45 * unit):
        painter.drawRoundedRect(cast.adjusted(-spread, 0, spread, spread), unit / 2, unit / 2)
    stains = QBrush(resized(_stains(), math.ceil(rect.width()) + 2, math.ceil(rect.height()) + 2))
    painter.setBrushOrigin(rect.topLeft() - QPointF(1, 1))
    painter.fillPath(outline, stains)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for inset, weight in ((0.95 * unit, 0.09), (1.2 * unit, 0.035)):
        painter.setPen(QPen(translucent(_TITLE, 0.6), weight * unit))
        painter.drawRect(rect.adjusted(inset, inset, -inset, -inset))


def _deckled(rect: QRectF, unit: float) -> QPainterPath:
    """The rectangle's outline, a little torn."""
    points = rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()
    corners = [complex(at.x(), at.y()) for at in points]
    rng, sides = np.random.default_rng(3), []
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        along = np.linspace(0, 1, max(round(2 * abs(end - start) / unit), 4), endpoint=False)
        tears = 0.1 * rng.random(len(along)) + 0.3 * rng.random(len(along)) ** 9
        inward = 1j * (end - start) / abs(end - start)
        sides.append(start + (end - start) * along + inward * tears * unit)
    return as_path(np.concatenate(sides)[None])


@lru_cache(maxsize=1)
def _stains() -> QImage:
    """Mottled paper that darkens towards its edges, to be stretched over a sheet."""
    rng, side = np.random.default_rng(5), 160
    image = QImage(side, side, CLEAR)
    image.fill(QColor(_PAPER))
    out = np.abs(np.linspace(-1, 1, side)) ** 12
    layers = [0.34 * np.minimum(out[:, None] + out, 1.3)]
    layers += (
        strength * rng.random((n, n)) ** 2 for n, strength in ((7, 0.1), (23, 0.05), (side, 0.03))
    )
    with QPainter(image) as painter:
        for layer in layers:
            pixels = (layer * 255).astype(np.uint32) << 24 | QColor(_STAIN).rgb() & 0xFFFFFF
            painter.drawImage(
                0, 0, resized(as_image(pixels, QImage.Format.Format_ARGB32), side, side)
            )
    return image


def _draw_picture(painter: QPainter, picture: QImage, rect: QRectF, unit: float) -> None:
    place = rect.toRect()
    painter.drawImage(
        place.topLeft(), resized(picture, max(place.width(), 1), max(place.height(), 1))
    )
    painter.setPen(QPen(translucent(INK, 0.7), unit / 14))
    painter.drawRect(place)


def _draw_seal(painter: QPainter, card: Card, rect: QRectF) -> None:
    """The kind's icon, pressed in wax. The GM's own icon keeps its colours."""
    middle, radius = rect.center(), rect.width() / 2
    if card.icon:
        icon = fitted(card.icon, round(2 * radius))
    else:
        turns = np.linspace(0, math.tau, 90)
        blob = np.exp(1j * turns) * (
            0.93 + 0.035 * np.sin(7 * turns) + 0.03 * np.sin(3 * turns + 1)
        )
        wax = as_path(blob[None] * radius).translated(middle)
        painter.fillPath(wax.translated(radius / 30, radius / 16), translucent(INK, 0.35))
        painter.fillPath(wax, QColor(_WAX))
        painter.setPen(QPen(QColor(_WAX).darker(140), radius / 18))
        painter.drawEllipse(middle, 0.74 * radius, 0.74 * radius)
        icon = site_icon(card.kind, HALO, max(round(1.02 * radius), 1))
    painter.drawImage(middle.toPoint() - icon.rect().center(), icon)


def _draw_rule(painter: QPainter, middle: QPointF, unit: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_WAX))
    for across, down in ((7 * unit, 0.06 * unit), (0.4 * unit, 0.3 * unit)):
        tips = QPointF(-across, 0), QPointF(0, -down), QPointF(across, 0), QPointF(0, down)
        painter.drawPolygon(QPolygonF([middle + tip for tip in tips]))
