"""A party's place and time, in words and as a flag on the GM's map."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex
from hexdesk.render.markers.badges import party_radius
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import HALO
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.rules import engine
from hexdesk.rules.state import Journey
from hexdesk.world.maps import lineage

# White shows on them all, and none is the red of the party in play or the violet of secrets.
_COLOURS = ("#1f6fb2", "#1d7f62", "#a85f00", "#b23a7a", "#56642a", "#3f4c9e", "#7a4a32", "#0f7585")
_NAME_PX, _FLAG_HEIGHT = 130, 18


def party_colour(party_id: int) -> str:
    return _COLOURS[(party_id - 1) % len(_COLOURS)]


def place_and_time(campaign: Campaign, party_id: int) -> tuple[str, str]:
    """One on another map gets its name and the date alone, so that the map need not be read."""
    journey = campaign.parties[party_id].journey
    if journey is None:
        return "", "not on a journey"
    date = campaign.dates.range_words(journey.day, journey.day, year=False)
    now = engine.situation(campaign, party_id) if journey.map == campaign.map_id else None
    if now is None:
        return campaign.map_name(journey.map), date
    place = now.grid.number(journey.hex) + ", lost" * journey.lost
    if now.world.settings.plan:
        place = campaign.map_name(journey.map)
    return place, f"{date}, {now.game.when(now)}"


def draw_other_parties(overlay: Overlay, campaign: Campaign) -> None:
    """A flag for each, which says how many days it is from the party in play."""
    if len(campaign.parties) == 1:
        return
    painter = overlay.painter
    painter.setFont(map_font(Face.NUMBER, 11))
    flags = list(_flags(overlay, campaign))
    for flag in reversed(flags):
        for ink, width in ((HALO, 4), (flag.colour, 2)):
            painter.setPen(QPen(QColor(ink), width))
            painter.drawLine(flag.foot, QPointF(flag.foot.x(), flag.cloth.bottom()))
    for flag in flags:
        painter.setPen(QPen(QColor(HALO), 1.2))
        painter.setBrush(QColor(flag.colour))
        painter.drawEllipse(flag.foot, 5.5, 5.5)
        painter.drawRoundedRect(flag.cloth, 3, 3)
        painter.setPen(QColor("white"))
        painter.drawText(flag.cloth, Qt.AlignmentFlag.AlignCenter, flag.words)


class _PartyFlag(NamedTuple):
    foot: QPointF
    cloth: QRectF
    words: str
    colour: str


def _flags(overlay: Overlay, campaign: Campaign) -> Iterator[_PartyFlag]:
    """Each is raised until it clears the others, and the marker of the party in play."""
    here, metrics = campaign.journey_here, overlay.painter.fontMetrics()
    corner = QPointF(1, 1) * party_radius(overlay.camera.scale)
    taken = (
        [QRectF(overlay.centre(here.hex) - corner, overlay.centre(here.hex) + corner)]
        if here
        else []
    )
    for party_id, name in campaign.names_of_parties.items():
        journey = campaign.parties[party_id].journey
        place = hex_in_focus(campaign, journey) if journey else None
        if journey is None or place is None or party_id == campaign.party_id:
            continue
        foot = overlay.centre(place) - corner * (0.8 if here and here.hex == place else 0)
        words = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _NAME_PX)
        if days := journey.day - campaign.play.today.day:
            words += f" · {days:+} d".replace("-", "\N{MINUS SIGN}")
        cloth = QRectF(
            foot.x() - 1.5, foot.y() - 32, metrics.horizontalAdvance(words) + 12, _FLAG_HEIGHT
        )
        while any(cloth.intersects(other) for other in taken):
            cloth.translate(0, -_FLAG_HEIGHT - 1)
        taken.append(cloth)
        yield _PartyFlag(foot, cloth, words, party_colour(party_id))


def hex_in_focus(campaign: Campaign, journey: Journey) -> Hex | None:
    """On the map in focus, also if they are on a detail map of it, or inside one of its sites."""
    place: Hex | None = journey.hex
    for map_id in lineage(campaign.maps, journey.map):
        if map_id == campaign.map_id:
            return place
        entry = campaign.maps[map_id]
        if entry.detail:
            place = entry.detail.parent_hex(place) if place else None
        elif site := campaign.world.sites.get(entry.site or 0):
            return site.hex
        else:
            place = None
    return None
