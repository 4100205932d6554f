"""What the GM's view draws over a plan: rooms, the selected pin, and the party."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPen

from hexdesk.render.annotations.sites import pin_radius
from hexdesk.render.markers.badges import draw_party, party_covers_site
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.overlays.plans import draw_outline
from hexdesk.ui.session import Mode, Session
from hexdesk.world.plans import point_of

_FOUND = "#2c7a3f"


def draw_rooms(session: Session, overlay: Overlay) -> None:
    world, seen = session.world, overlay.camera.box
    if not world.settings.plan:
        return
    for room in world.rooms.values():
        left, top, right, bottom = room.box
        if left < seen.right and seen.left < right and top < seen.bottom and seen.top < bottom:
            draw_outline(overlay, room, SELECTED, 0, 0.09 * (session.mode is Mode.EDIT))


def draw_pin_marks(session: Session, overlay: Overlay) -> None:
    world, campaign, radius = session.world, session.campaign, pin_radius(overlay.camera.scale)
    if not world.settings.plan:
        return
    if pin := session.site:
        overlay.painter.setPen(QPen(QColor(SELECTED), 3))
        overlay.painter.setBrush(QColor(0, 0, 0, 0))
        overlay.painter.drawEllipse(
            overlay.point(point_of(world.grid, pin)), radius + 2, radius + 2
        )
    elif session.hex:
        overlay.dot(world.grid.centre(*session.hex), SELECTED)
    if session.mode is Mode.PLAY:
        for shown in filter(None, map(world.sites.get, campaign.knowledge.found)):
            at = overlay.point(point_of(world.grid, shown)) + QPointF(1, 1) * radius * 0.9
            overlay.tick(at, _FOUND)
        if journey := campaign.journey_here:
            aside, style = party_covers_site(world, journey.hex), world.settings.style
            painter, camera = overlay.painter, overlay.camera
            draw_party(painter, camera, world.grid, journey.hex, aside=aside, style=style)
