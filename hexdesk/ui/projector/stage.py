"""Draws the players' picture. It is given a PlayersView, and never sees the campaign."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.campaign.fog import PlayersView
from hexdesk.grid.layout import Point
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import OPAQUE
from hexdesk.render.markers.badges import draw_party, party_covers_site
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.players import in_season, players_scene
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import HALO, PARTY
from hexdesk.rules.ambience import Ambience
from hexdesk.ui.projector.captions import draw_ruler, draw_strip, strip_height
from hexdesk.ui.projector.handout import Handout
from hexdesk.ui.projector.living.finds import FLOURISH_S, draw_finds, new_finds
from hexdesk.ui.projector.living.light import draw_light
from hexdesk.ui.projector.living.particles import MOVING_S, draw_particles, has_particles
from hexdesk.ui.projector.living.tracks import draw_tracks
from hexdesk.ui.projector.shot import Framing, Shot, aimed, middle_of

_LONGEST_GLIDE = 30  # map units; a jump across the map is a cut


class Stage:
    """A frame depends only on the views and shots that it has had, and the times it is given."""

    def __init__(self, view: PlayersView, shot: Shot | None = None) -> None:
        self.view, self.shot = view, shot or Shot()
        self.camera: Camera | None = None  # of the last frame
        self._renderer = MapRenderer(self._scene())
        self._marker: Point | None = None
        self._from: tuple[Camera | None, Point | None] = None, None
        self._map: QImage | None = None  # the last frame's, under all that moves
        self._current = False  # whether that is still right
        self._complete = False  # and has all its detail
        self._postponed = False  # it may be out of date, but will do for a step's first frame
        self._fading: QImage | None = None  # the map as it was, through the camera in `_from`
        self._finds: list[Point] = []
        self._handout = self.shot.card and Handout(self.shot.card)
        self._dealing = False  # whether the card is new since the last glide began
        self._middle = self.shot.middle or middle_of(view)  # at a fixed scale

    @property
    def _ambience(self) -> Ambience | None:
        return self.view.ambience if self.shot.ambience else None

    def _scene(self) -> Scene:
        return in_season(players_scene(self.view), self._ambience)

    @property
    def moving_s(self) -> float:
        """For how long after the last view something moves, apart from the glide."""
        return MOVING_S if has_particles(self._ambience) else FLOURISH_S if self._finds else 0

    def show(self, view: PlayersView, animated: bool) -> bool:
        """Take a new view. Is there anything to animate?

        What is added fades in. If anything has gone, not one more frame shows the old map. Only
        the two views decide, or the way that the picture moves could give a secret away.
        """
        old = self.view
        grown = view.map.holds(old.map, but_movers=_moved_on(old, view))
        self.view, self._current = view, False
        self._renderer.set_scene(self._scene())
        same = (old.party, old.ambience, old.reckoning) == (
            view.party,
            view.ambience,
            view.reckoning,
        )
        if grown and same and old.map.holds(view.map):
            self._postponed = animated and self._map is not None
            return False
        if not (animated and grown):
            self._fading, self._map = None, None
        elif self._map:
            self._fading, self._map = self._map, None
        self._from, self._dealing, self._postponed = (self.camera, self._marker), False, False
        self._finds = new_finds(old.map.world, view.map.world) if animated else []
        if old.party != view.party and self.camera and not _well_within(self.camera, view):
            self._middle = middle_of(view)
        return True

    def direct(self, shot: Shot) -> None:
        old, self.shot = self.shot, shot
        self._current &= (shot.ambience, shot.tracks) == (old.ambience, old.tracks)
        self._fading, self._from = None, (self.camera, self._marker)
        self._dealing = shot.card != old.card
        if self._dealing:
            self._handout = shot.card and Handout(shot.card)
        if shot.ambience != old.ambience:
            self._renderer.set_scene(self._scene())
        if (shot.framing, shot.middle) != (old.framing, old.middle):
            self._middle = shot.middle or middle_of(self.view)

    def paint(
        self,
        painter: QPainter,
        screen: Camera,
        progress: float = 1,
        budget_ms: float | None = None,
        elapsed: float = math.inf,
    ) -> bool:
        """`screen` gives only the size. `progress` runs from 0 to 1 after any change, and
        `elapsed` counts the seconds since the last view that had something to animate."""
        view, shot, camera = self.view, self.shot, self._camera(screen, progress)
        if camera != self.camera:
            self.camera, self._current, self._postponed = camera, False, False
        # In the first frame of a fade, the old map still covers all of the new.
        cover = self._fading if progress == 0 and camera == self._from[0] else None
        if self._postponed:
            cover, self._postponed = self._map, False
        if cover is None and self._needs_painting(budget_ms):
            self._paint_map(camera, progress, budget_ms)
        painter.save()
        painter.drawImage(QPointF(), cover or self._map or QImage())
        if ambience := self._ambience:
            draw_particles(painter, camera, view, ambience, elapsed)
        whole = QRectF(0, 0, screen.width, screen.height)
        room = whole.adjusted(0, 0, 0, -strip_height(screen.height, view))
        draw_finds(painter, camera, room, self._finds, elapsed)
        self._draw_tokens(painter, camera, progress)
        if self._handout:
            self._handout.draw(painter, room, progress if self._dealing else 1)
        if shot.ruler_px:
            draw_ruler(painter, room, shot.ruler_px)
        draw_strip(painter, whole, view)
        painter.restore()
        return cover is None and self._complete

    def _needs_painting(self, budget_ms: float | None) -> bool:
        """Missing detail is first made out of sight, since each painting pays for the light."""
        if self._current and not self._complete and budget_ms is not None:
            return self._renderer.refine(budget_ms)
        return not (self._current and self._complete)

    def _paint_map(self, camera: Camera, progress: float, budget_ms: float | None) -> None:
        view, window = self.view, Window.of(camera)
        if self._map is None or self._map.size() != window.bounds.size():
            self._map = QImage(window.width, window.height, OPAQUE)
        self._map.setDevicePixelRatio(camera.ratio)
        if progress >= 1:
            self._fading = None

        def under_names() -> None:
            if ambience := self._ambience:
                draw_light(painter, camera, view, ambience)
            if view.reckoning and self.shot.tracks:
                style = self._renderer.scene.style
                draw_tracks(painter, camera, view.map.world.grid, view.reckoning, style)

        with QPainter(self._map) as painter:
            self._complete = self._renderer.paint(painter, camera, budget_ms, under_names)
            if self._fading and (before := self._from[0]):
                corners = (
                    QPointF(*camera.to_screen(*at)) for at in (before.box[:2], before.box[2:])
                )
                painter.setOpacity(1 - progress)
                painter.drawImage(QRectF(next(corners), next(corners)), self._fading)
        self._current = self._fading is None

    def _draw_tokens(self, painter: QPainter, camera: Camera, progress: float) -> None:
        """The pointer and the party."""
        view, pointed, height = self.view, self.shot.pointed, camera.height
        world = view.map.world
        overlay = Overlay(painter, camera, world.grid)
        if pointed and world.settings.plan:
            overlay.ring(pointed, PARTY, height / 24, height / 160)
        elif pointed:
            overlay.outline([pointed], PARTY, height / 160)
            overlay.ring(pointed, HALO, max(camera.scale * 1.35, 24), height / 240)
        self._marker = None
        if view.marker:
            x, y = world.grid.centre(*view.marker)
            self._marker = _between(self._from[1], (x, y), progress)
            # The marker is drawn on a hex, so between hexes it is the camera that is offset.
            offset = camera.centred(camera.x + x - self._marker[0], camera.y + y - self._marker[1])
            if world.settings.plan:  # whose hexes are too small to give it a size
                offset = offset.zoomed(height / 14 / offset.scale, offset.to_screen(x, y))
            aside, style = party_covers_site(world, view.marker), world.settings.style
            draw_party(painter, offset, world.grid, view.marker, aside=aside, style=style)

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
        shot = replace(self.shot, middle=self._middle)
        # At a fixed scale the strip just covers the map, or a new quest would shift it.
        strip = 0 if shot.framing is Framing.FIXED else strip_height(screen.height, self.view)
        camera = aimed(replace(screen, height=screen.height - strip), self.view, shot)
        return replace(camera, height=screen.height, y=camera.y + strip / 2 / camera.scale)


def _moved_on(old: PlayersView, new: PlayersView) -> bool:
    """Has their trail grown by a move? Then movers have moved too, and nothing is taken back."""
    before, after = (view.reckoning.trail if view.reckoning else () for view in (old, new))
    return after[-1:] == ((old.party, new.party),) and after[-2:-1] == before[-1:]


def _well_within(camera: Camera, view: PlayersView) -> bool:
    """Is the party on the screen, and clear of its edges and the strip?"""
    (x, y), margin = camera.to_screen(*middle_of(view)), camera.height / 20
    bottom = camera.height - strip_height(camera.height, view)
    return margin < x < camera.width - margin and margin < y < bottom - margin


def _between(start: Point | None, end: Point, progress: float) -> Point:
    if (
        start is None
        or progress >= 1
        or abs(end[0] - start[0]) + abs(end[1] - start[1]) > _LONGEST_GLIDE
    ):
        return end
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress
