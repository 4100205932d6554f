"""Draws the players' picture. It is given a PlayersView, and never sees the campaign."""

from dataclasses import dataclass, replace
from enum import StrEnum

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from hexdesk.campaign.fog import PlayersView
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Point
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.markers.badges import draw_party, party_covers_site
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.players import players_scene
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.style.palette import HALO, PARTY
from hexdesk.ui.projector.captions import STRIP_SHARE, Card, draw_card, draw_strip

_CLOSE_UP = 1.5
_LEAST_OF_PLAN = 30  # map units from top to bottom; any closer and its pixels would show
_LONGEST_GLIDE = 30  # map units; a jump across the map is a cut


class Framing(StrEnum):
    FOLLOW = "follow"
    FIT = "fit"
    FRAME = "frame"


@dataclass(frozen=True)
class Shot:
    """The GM's choices about the picture."""

    framing: Framing = Framing.FOLLOW
    rows: float = 9  # hexes from top to bottom, when following
    frame: Box | None = None
    pointed: Hex | None = None
    card: Card | None = None


class Stage:
    def __init__(self, view: PlayersView) -> None:
        self.view = view
        self.shot = Shot()
        self.camera: Camera | None = None  # of the last frame
        self._renderer = MapRenderer(players_scene(view))
        self._marker: Point | None = None
        self._from: tuple[Camera | None, Point | None] = None, None
        self._fading: QImage | None = None  # the map as it was, through the camera in `_from`

    def show(self, view: PlayersView, animated: bool) -> bool:
        """Take a new view. Is there anything to animate?

        What is added fades in. If anything has gone, not one more frame shows the old map. Only
        the two views decide, or the way that the picture moves could give a secret away.
        """
        old, grown = self.view, view.map.holds(self.view.map)
        if grown and old.party == view.party and old.map.holds(view.map):
            self.view = view
            self._renderer.set_scene(players_scene(view))
            return False
        self._fading = None
        if animated and grown and (camera := self.camera):
            size = QSize(round(camera.width), round(camera.height)) * camera.ratio
            self._fading = QImage(size, QImage.Format.Format_RGB32)
            self._fading.setDevicePixelRatio(camera.ratio)
            with QPainter(self._fading) as painter:
                self._renderer.paint(painter, camera, 0)
        self.view, self._from = view, (self.camera, self._marker)
        self._renderer.set_scene(players_scene(view))
        return True

    def direct(self, shot: Shot) -> None:
        self.shot, self._fading, self._from = shot, None, (self.camera, self._marker)

    def paint(
        self, painter: QPainter, screen: Camera, progress: float = 1, budget_ms: float | None = None
    ) -> bool:
        """`screen` gives only the size. `progress` runs from 0 to 1 after a change."""
        view, grid = self.view, self.view.map.world.grid
        camera = self.camera = self._camera(screen, progress)
        # In the first frame of a fade, the old map still covers all of the new.
        covered = self._fading is not None and progress == 0 and camera == self._from[0]
        complete = not covered and self._renderer.paint(painter, camera, budget_ms)
        if progress >= 1:
            self._fading = None
        painter.save()
        if self._fading and (before := self._from[0]):
            box = before.box
            painter.setOpacity(1 - progress)
            area = QRectF(
                QPointF(*camera.to_screen(*box[:2])), QPointF(*camera.to_screen(*box[2:]))
            )
            painter.drawImage(area, self._fading)
            painter.setOpacity(1)
        overlay = Overlay(painter, camera, grid)
        if self.shot.pointed and self._renderer.scene.is_plan:
            overlay.ring(self.shot.pointed, PARTY, screen.height / 24, screen.height / 160)
        elif self.shot.pointed:
            overlay.outline([self.shot.pointed], PARTY, screen.height / 160)
            overlay.ring(self.shot.pointed, HALO, max(camera.scale * 1.35, 24), screen.height / 240)
        self._marker = None
        if view.marker:
            x, y = grid.centre(*view.marker)
            self._marker = _between(self._from[1], (x, y), progress)
            # The marker is drawn on a hex, so between hexes it is the camera that is offset.
            offset = camera.centred(camera.x + x - self._marker[0], camera.y + y - self._marker[1])
            if self._renderer.scene.is_plan:  # whose hexes are too small to give it a size
                offset = offset.zoomed(screen.height / 14 / offset.scale, offset.to_screen(x, y))
            draw_party(
                painter,
                offset,
                grid,
                view.marker,
                aside=party_covers_site(view.map.world, view.marker),
                style=view.map.world.settings.style,
            )
        whole = QRectF(0, 0, screen.width, screen.height)
        if self.shot.card:
            draw_card(painter, whole, self.shot.card)
        draw_strip(painter, whole, view.caption, view.news)
        painter.restore()
        return complete

    def _camera(self, screen: Camera, progress: float) -> Camera:
        target, start = self._target(screen), self._from[0]
        if (
            start is None
            or progress >= 1
            or (start.width, start.height) != (target.width, target.height)
        ):
            return target
        x, y = _between((start.x, start.y), (target.x, target.y), progress)
        return replace(
            target, x=x, y=y, scale=start.scale + (target.scale - start.scale) * progress
        )

    def _target(self, screen: Camera) -> Camera:
        shot, party, grid = self.shot, self.view.party, self.view.map.world.grid
        strip = screen.height * STRIP_SHARE if self.view.caption else 0
        above = replace(screen, height=screen.height - strip)
        closest = above.height / (shot.rows * grid.hex_size[1])
        if shot.framing is Framing.FRAME and shot.frame:
            camera = above.fitted(shot.frame, margin_px=0, max_scale=above.height)
        elif self._renderer.scene.is_plan:
            camera = self._on_plan(above)
        elif shot.framing is Framing.FOLLOW and party:
            # While little is known, come closer than usual.
            (x, y), known = grid.centre(*party), grid.box()
            across, down = (
                max(x - known.left, known.right - x),
                max(y - known.top, known.bottom - y),
            )
            snug = above.fitted(
                Box(x - across, y - down, x + across, y + down), 0, closest * _CLOSE_UP
            )
            camera = replace(snug, scale=max(snug.scale, closest), x=x, y=y)
        else:
            camera = above.fitted(grid.box(), above.height / 16, max_scale=closest)
        if shot.pointed:
            box, (x, y) = camera.box, grid.centre(*shot.pointed)
            wanted = Box(
                min(box.left, x - 2),
                min(box.top, y - 2),
                max(box.right, x + 2),
                max(box.bottom, y + 2),
            )
            camera = camera if wanted == box else camera.fitted(wanted, 0, camera.scale)
        return replace(camera, height=screen.height, y=camera.y + strip / 2 / camera.scale)

    def _on_plan(self, screen: Camera) -> Camera:
        """All that is opened, until the GM comes closer to the party."""
        box, party = self._renderer.scene.extent, self.view.party
        whole = screen.fitted(box, screen.height / 14, screen.height / _LEAST_OF_PLAN)
        if self.shot.framing is not Framing.FOLLOW:
            return whole
        near = whole.zoomed(Shot.rows / self.shot.rows)
        if party and near.scale > whole.scale * 1.01:
            return near.centred(*self.view.map.world.grid.centre(*party))
        return near


def _between(start: Point | None, end: Point, progress: float) -> Point:
    if (
        start is None
        or progress >= 1
        or abs(end[0] - start[0]) + abs(end[1] - start[1]) > _LONGEST_GLIDE
    ):
        return end
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress
