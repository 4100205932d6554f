"""The selected hex drawn large, with a place to click for each sextant."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import HALO, INK, PAPER, PARTY
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import tip
from hexdesk.world.things import Site, Visibility

_RADIUS = 64
_BADGE = 13


class SextantPicker(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._hovered: list[int | None] = []  # the one sextant under the pointer, if any
        self.setFixedHeight(2 * _RADIUS + 14)
        self.setMouseTracking(True)
        self.setAccessibleName("Sextants of the selected hex")
        self.setToolTip(tip("Click a site to edit it, or an empty sextant to add one"))

    def _camera(self, place: Hex) -> Camera:
        x, y = self.session.world.grid.centre(*place)
        return Camera(x, y, _RADIUS, self.width(), self.height())

    def position_of(self, place: Hex, sextant: int | None) -> QPointF:
        return QPointF(
            *self._camera(place).to_screen(*self.session.world.grid.spot(place, sextant))
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        place, world, chosen = self.session.hex, self.session.world, self.session.site
        if place is None:
            return
        terrain, ratio = world.terrain_at(place), self.devicePixelRatioF()
        with QPainter(self) as painter:
            overlay = Overlay(painter, self._camera(place), world.grid)
            overlay.fill([place], terrain.colour if terrain else PAPER, 1)
            for sextant in self._hovered:
                overlay.wedge(place, sextant, HALO, 0.6)
            if chosen:
                overlay.wedge(place, chosen.sextant, PARTY, 0.35)
            overlay.outline([place], INK, 1.5)
            overlay.sextants(place, INK, numbered=True)
            for site in (*world.sites.at(place).values(), *filter(None, [chosen])):
                gm_only = site.visibility is not Visibility.ORDINARY
                icon = world.pictures.get(site.icon or "")
                image = site_badge(site.kind, round(_BADGE * ratio), gm_only, icon=icon).image
                target = QRectF(QPointF(), QSizeF(image.width() / ratio, image.height() / ratio))
                target.moveCenter(self.position_of(place, site.sextant))
                painter.drawImage(target, image)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = []
        if place := self.session.hex:
            point = self._camera(place).to_map(event.position().x(), event.position().y())
            if self.session.world.grid.hex_at(*point) == place:
                self._hovered = [self.session.world.grid.sextant_at(*point)]
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = []
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        place = self.session.hex
        if place is None or not self._hovered or event.button() != Qt.MouseButton.LeftButton:
            return
        sextant = self._hovered[0]
        if any(site.sextant == sextant for site in self.session.world.sites.at(place).values()):
            self.session.select(place, sextant)
        else:
            self.session.add_site(Site(hex=place, sextant=sextant))
