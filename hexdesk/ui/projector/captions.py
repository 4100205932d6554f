"""Words on the projector: the strip, the ruler and the curtain. Sizes follow the screen."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from hexdesk.campaign.fog import PlayersView
from hexdesk.campaign.strip import QUESTS_SHOWN
from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Layout
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.style.palette import FOG, HALO, INK, PAPER
from hexdesk.render.text.fonts import Face, map_font

_STRIP_SHARE, _LINE_SHARE = 0.09, 0.055  # of the height: the caption, and the quests above it
_QUEST_LETTERS = 110  # of them all
_BAND = "#16171c"
_LONGEST_NEWS = 300  # letters
_OVERSCAN = 0.04  # of the width, which a television may cut off each side
WRAPPED = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Card:
    """All that a handout shows. Any part may be empty."""

    title: str
    text: str
    kind: str  # of site, whose icon it has in want of a picture
    picture: QImage | None = None
    icon: QImage | None = None  # the GM's own, in place of the kind's


def draw_curtain(painter: QPainter, screen: QRectF) -> None:
    painter.fillRect(screen, QColor(FOG))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(translucent(HALO, 0.16), screen.height() / 240))
    corners = Layout().corners(ORIGIN, screen.height() / 9)
    painter.drawPolygon(QPolygonF([screen.center() + QPointF(*corner) for corner in corners]))


def fit_text(
    painter: QPainter, text: str, room: QRectF, largest: float, face: Face = Face.PLACE
) -> QRectF:
    """Set the largest font in which the text fits, and return the room that it takes."""
    size = largest
    while True:
        painter.setFont(map_font(face.suited_to(text), round(size)))
        taken = painter.boundingRect(room, WRAPPED, text)
        if room.adjusted(-1, -1, 1, 1).contains(taken) or size <= largest / 3:
            return taken.intersected(room)
        guess = 1.05 * (room.height() / max(taken.height(), 1)) ** 0.5
        size = max(size * min(guess, 0.9), largest / 3)


def strip_height(height: float, view: PlayersView) -> float:
    """Without the day's news, which comes and goes, and so only covers the map."""
    return height * (
        _STRIP_SHARE * bool(view.caption or view.supplies) + _LINE_SHARE * bool(view.quests)
    )


def draw_strip(painter: QPainter, screen: QRectF, view: PlayersView) -> None:
    band = QRectF(screen.bottomLeft(), screen.bottomRight())

    def next_band(share: float, colour: str) -> QRectF:
        """Stacks one on the last, and gives the room for its words."""
        band.moveBottom(band.top())
        band.setTop(band.bottom() - screen.height() * share)
        painter.fillRect(band.toAlignedRect(), QColor(colour))
        return band.adjusted(band.width() * _OVERSCAN, 0, -band.width() * _OVERSCAN, 0)

    if view.caption or view.supplies:
        room = next_band(_STRIP_SHARE, _BAND)
        if view.supplies and view.caption:
            side = room.adjusted(room.width() * 0.72, 0, 0, 0)
            room.setRight(side.left() - screen.height() / 40)
            painter.fillRect(
                side.adjusted(-screen.height() / 80, 0, screen.width(), 0), QColor("#22242c")
            )
            _write(painter, side, view.supplies, Face.PLACE, "#f0cf8a", 0.42)
        _write(painter, room, view.caption or view.supplies, Face.REGION, HALO)
    if quests := view.quests[:QUESTS_SHOWN]:
        room = next_band(_LINE_SHARE, "#2b2a2e")
        more = len(view.quests) - len(quests)
        line = "   •   ".join(_shortened(at, _QUEST_LETTERS // len(quests)) for at in quests)
        _write(
            painter, room, line + f"   •   and {more} more" * (more > 0), Face.PLACE, PAPER, 0.58
        )
    if view.news:
        room = next_band(_STRIP_SHARE, PAPER)
        _write(painter, room, _shortened(view.news, _LONGEST_NEWS), Face.PLACE, INK)


def _shortened(text: str, letters: int) -> str:
    return " ".join(text[:letters].split()) + "…" * (len(text) > letters)


def _write(
    painter: QPainter, room: QRectF, text: str, face: Face, colour: str, share: float = 0.52
) -> None:
    fit_text(painter, text, room, room.height() * share, face)
    painter.setPen(QColor(colour))
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)


def draw_ruler(painter: QPainter, room: QRectF, length: float) -> None:
    """A bar in ten parts, for the GM to measure from end to end."""
    bar = QRectF(0, 0, length, room.height() / 22)
    bar.moveCenter(room.center())
    margin = bar.height()
    painter.fillRect(bar.adjusted(-margin, -margin, margin, margin), QColor(PAPER))
    painter.fillRect(bar, QColor(INK))
    for part in range(1, 10, 2):
        left, top = bar.left() + length * part / 10, bar.top() + 2
        painter.fillRect(QRectF(left, top, length / 10 - 2 * (part == 9), margin - 4), QColor(HALO))
