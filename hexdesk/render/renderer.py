"""The one renderer behind the editor, the projector and pictures."""

from collections.abc import Iterable

from PySide6.QtGui import QPainter

from hexdesk.render.camera import Camera
from hexdesk.render.overview import draw_overview
from hexdesk.render.scene import Scene
from hexdesk.render.survey import Survey
from hexdesk.render.window import Window
from hexdesk.world.changes import Change


class MapRenderer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def set_scene(self, scene: Scene) -> None:
        self.scene = scene

    def invalidate(self, changes: Iterable[Change]) -> None:
        """Call after editing the scene's world or levels in place."""

    def paint(self, painter: QPainter, camera: Camera, budget_ms: float | None = None) -> bool:
        painter.save()
        painter.scale(1 / camera.ratio, 1 / camera.ratio)
        self.paint_once(painter, Window.of(camera))
        painter.restore()
        return True

    def paint_once(self, painter: QPainter, window: Window) -> None:
        draw_overview(painter, Survey(self.scene), window)
