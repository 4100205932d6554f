"""What the GM's view draws over a plan: rooms, the selected pin, and the party."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen

from hexdesk.render.annotations.sites import pin_radius
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.markers.badges import draw_party, party_covers_site
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.plans.outlines import path_of
from hexdesk.render.style.palette import HALO
from hexdesk.ui.session import Mode, Session
from hexdesk.world.plans import point_of
from hexdesk.world.world import World

_FOUND = "#2c7a3f"


class RoomMarks:
    """Draws all the rooms as one path, which is kept until they change."""

    def __init__(self, session: Session) -> None:
        self._session, self._path = session, QPainterPath()
        self._made_of: tuple[World | None, int] = None, 0

    def draw(self, overlay: Overlay) -> None:
        world, painter = self._session.world, overlay.painter
        if not world.rooms:
            return
        if self._made_of != (world, world.rooms.revision):
            self._made_of, self._path = (world, world.rooms.revision), QPainterPath()
            self._path.setFillRule(Qt.FillRule.WindingFill)
            for room in world.rooms.values():
                self._path.addPath(path_of(room, 1, 0))
        painter.save()
        painter.setTransform(overlay.camera.transform(), combine=True)
        if self._session.mode is Mode.EDIT:
            painter.fillPath(self._path, translucent(SELECTED, 0.09))
        painter.strokePath(self._path, QPen(translucent(HALO, 0.7), 0))
        painter.strokePath(self._path, QPen(QColor(SELECTED), 0, Qt.PenStyle.DashLine))
        painter.restore()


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
