"""A prepared map as the GM sees it: marked on their own map, and as the players will get it."""

from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid.grid import Grid
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import smooth_scaling
from hexdesk.render.overlays.overlay import SELECTED, SEXTANTS_FROM, Overlay
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import GM_ONLY, HALO
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.players import players_map
from hexdesk.sight.prepared import PreparedMap, Runs, hand_over, keys_of
from hexdesk.ui.prepared_maps.false_sites import draw_false_sites
from hexdesk.ui.widgets.basics import tip
from hexdesk.world.changes import Transaction
from hexdesk.world.shapes import Shape
from hexdesk.world.world import World

_DETAIL_BUDGET_MS = 12
_REDUCTION = 2  # the players' names are lettered for a projector


def draw_prepared_ground(overlay: Overlay, world: World, prepared: PreparedMap) -> None:
    """Its hexes are outlined. False terrain has its own colour, inside the violet of secrets."""
    if shape := _shape(world.grid, prepared.hexes):
        overlay.shape(shape, HALO, 0.3, SELECTED)
    for key, runs in prepared.false_terrain.items():
        if (shape := _shape(world.grid, runs)) and (terrain := world.terrains.get(key)):
            overlay.shape(shape, terrain.colour, 0.88, GM_ONLY)


@lru_cache(maxsize=32)
def _shape(grid: Grid, runs: Runs) -> Shape | None:
    """Without what has been cropped away."""
    cells = grid.indices_inside(*unpack(keys_of(runs)))
    return Shape.of(grid, *grid.hexes(cells)) if len(cells) else None


def draw_prepared_sites(overlay: Overlay, world: World, prepared: PreparedMap) -> None:
    """A tick beside each true site that it shows."""
    left, top, right, bottom = overlay.camera.box
    if overlay.camera.scale >= SEXTANTS_FROM:
        for site in filter(None, map(world.sites.get, prepared.sites)):
            x, y = world.grid.spot(site.hex, site.sextant)
            if left < x < right and top < y < bottom:
                overlay.tick(overlay.point((x - 0.13, y - 0.13)) - QPointF(5, 5), SELECTED)
    if prepared.lies:
        draw_false_sites(overlay, world, prepared.marks(world).items())


class SketchPreview(QWidget):
    """What a party that knew nothing else would have on its map."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("As the players will get it")
        self.setToolTip(tip("As the players will get it"))
        self.setMinimumSize(1, 1)
        self._renderer: MapRenderer | None = None

    def show_map(self, world: World, prepared: PreparedMap) -> None:
        knowledge = Knowledge()
        Transaction().apply_all(hand_over(world, knowledge, prepared))
        built = players_map(world, knowledge)
        scene = Scene(built.world, for_players=True, levels=built.levels)
        self._renderer = self._renderer or MapRenderer(scene)
        self._renderer.set_scene(scene)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if renderer := self._renderer:
            size = self.size() * _REDUCTION
            picture = QImage(size * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            screen = Camera(0, 0, 1, size.width(), size.height(), self.devicePixelRatioF())
            camera = screen.fitted(renderer.scene.world.grid.box(), 16, max_scale=50)
            with QPainter(picture) as painter:
                if not renderer.paint(painter, camera, _DETAIL_BUDGET_MS):
                    self.update()
            with QPainter(self) as painter, smooth_scaling(painter):
                painter.drawImage(self.rect(), picture)
