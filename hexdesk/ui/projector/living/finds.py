"""Drawing the eye to what has just come onto the players' map."""

import math
from collections import Counter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from hexdesk.grid.layout import Point
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.colours import translucent
from hexdesk.sight.players import LAST_SEEN
from hexdesk.world.plans import point_of
from hexdesk.world.things import Site
from hexdesk.world.world import World

FLOURISH_S = 2.6
_MOST = 6  # more at once are a revealed region, and no find
_GOLD, _EDGE = "#ffd24a", "#6b3d00"
_RIPPLES, _RIPPLE_S, _RAYS = (0.25, 0.7, 1.15), 1.4, 12


def new_finds(old: World, new: World) -> list[Point]:
    """Where the new map has sites that the old lacks. One that has only moved is no find."""

    def look(site: Site) -> tuple[object, ...]:
        return site.kind, site.name.removesuffix(LAST_SEEN), site.sketched

    before = set(old.sites.values())
    gone = before.difference(new.sites.values())
    moved = Counter(map(look, gone))
    finds = []
    for site in new.sites.values():
        if site not in before:
            moved[look(site)] -= 1
            if moved[look(site)] < 0 and site.sighting != "last seen":
                plan = new.settings.plan
                finds.append(
                    point_of(new.grid, site) if plan else new.grid.spot(site.hex, site.sextant)
                )
    return finds if len(finds) <= _MOST else []


def draw_finds(
    painter: QPainter, camera: Camera, room: QRectF, finds: list[Point], elapsed: float
) -> None:
    """Rays and ripples round each. For one beyond the room, they come from that edge."""
    if elapsed >= FLOURISH_S:
        return
    unit = camera.height / 30
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for find in finds:
        x, y = camera.to_screen(*find)
        at = QPointF(min(max(x, room.left()), room.right()), min(max(y, room.top()), room.bottom()))
        burst = elapsed / FLOURISH_S
        rays = [
            at + QPointF(math.cos(angle), math.sin(angle)) * unit * reach
            for ray in range(_RAYS)
            for angle in [math.tau * (ray / _RAYS + burst / 14)]
            for reach in (1.15, 1.15 + (1.3 - 0.6 * (ray % 2)) * math.sin(math.pi * burst**0.6))
        ]
        for ink, width, strength in ((_EDGE, 0.3, 0.5), (_GOLD, 0.17, 1)):
            colour = translucent(ink, strength * min(5 * burst, 3 * (1 - burst), 1))
            painter.setPen(QPen(colour, width * unit, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(rays)
            for start in _RIPPLES:
                if 0 < (age := (elapsed - start) / _RIPPLE_S) < 1:
                    radius = unit * (1 + 4 * (1 - (1 - age) ** 2))
                    painter.setPen(QPen(translucent(ink, strength * (1 - age)), width * unit))
                    painter.drawEllipse(at, radius, radius)
    painter.restore()
