"""Painting a plan, which is one picture and so needs no tiles."""

from concurrent.futures import wait
from functools import cached_property
from time import perf_counter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from hexdesk.grid.grid import Box
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.backdrop.pyramid import decoding
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import OPAQUE, painting, smooth_scaling
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.plans.outlines import glow_around, path_of
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.world.outlines import NOWHERE

_TORCHLIGHT, _GLOW = "#ffc777", 0.5
_DIMMED = 0.38  # the opacity of the GM's veil
_CUTTING_S = 0.02  # of a frame, for newly opened pixels
_WAITING_S = 0.003


class PlanLayer:
    """Draws all of a plan's scene but its pins and labels."""

    def __init__(self, scene: Scene) -> None:
        self._scene, backdrop = scene, scene.world.settings.backdrop
        shown = backdrop and not scene.for_players
        self._data = scene.world.pictures.get(backdrop.picture, b"") if shown and backdrop else None
        if shown and backdrop and backdrop.players_picture:  # so that no export has to wait for it
            decoding(self._data)
            decoding(scene.world.pictures.get(backdrop.players_picture, b""))
        self._last: tuple[Window, QImage] | None = None

    def paint(self, painter: QPainter, view: Window, *, hurried: bool) -> bool:
        """In a hurry it waits for no picture, and returns False if one is missing."""
        if self._last and self._last[0] == view:
            painter.drawImage(0, 0, self._last[1])
            return True
        image = QImage(view.width, view.height, OPAQUE)
        with painting(image) as on_image:
            complete = self.draw(on_image, view, hurried=hurried)
        self._last = (view, image) if complete else None
        painter.drawImage(0, 0, image)
        return complete

    def is_ready(self) -> bool:
        """Waits a moment for the GM's picture to be decoded."""
        return self._data is None or bool(wait([decoding(self._data)], _WAITING_S).done)

    def draw(self, painter: QPainter, window: Window, *, hurried: bool = False) -> bool:
        painter.fillRect(0, 0, window.width, window.height, QColor(self._scene.background))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw = self._for_players if self._scene.for_players else self._for_gm
        complete = draw(painter, window, hurried)
        painter.restore()
        return complete

    def _for_gm(self, painter: QPainter, window: Window, hurried: bool) -> bool:
        scene, style = self._scene, self._scene.style
        page = window.rect(scene.extent)
        painter.fillRect(page, QColor(style.paper))
        if hurried and not self.is_ready():
            painter.setFont(map_font(Face.PLACE, round(18 * window.ratio)))
            painter.setPen(QColor(style.ink))
            seen = page & QRectF(0, 0, window.width, window.height)
            painter.drawText(seen, Qt.AlignmentFlag.AlignCenter, "Reading the picture…")
            return False
        if self._data and (pyramid := decoding(self._data).result()):
            BackdropPicture(pyramid, scene.extent).draw(painter, window)
        if scene.opened is not None:
            opened = path_of(scene.opened, window.scale, window.corner)
            closed = QPainterPath(opened)
            closed.addRect(page)
            painter.fillPath(closed, translucent(style.knowledge.veil.colour, _DIMMED))
            for colour, width in ((style.ink, 3.5), (_TORCHLIGHT, 1.5)):
                painter.strokePath(opened, _pen(QColor(colour), width * window.ratio))
        painter.setPen(_pen(translucent(style.ink, 0.5), window.ratio))
        painter.drawRect(page)
        return True

    def _for_players(self, painter: QPainter, window: Window, hurried: bool) -> bool:
        scene, style = self._scene, self._scene.style
        if not (scene.opened and scene.opened_picture):
            return True
        opened = path_of(scene.opened, window.scale, window.corner)
        if not style.knowledge.fog_line:
            with smooth_scaling(painter):
                painter.drawImage(window.rect(self._glow[1]), self._glow[0])
        painter.fillPath(opened, QColor(style.paper))  # a picture may be see-through
        until = perf_counter() + _CUTTING_S
        has_time = (lambda: perf_counter() < until) if hurried else None
        complete = scene.opened_picture.draw(painter, window, has_time)
        # It smooths the steps that whole pixels make along a slanting edge.
        width = max(1.5 * window.ratio, window.scale / 6)
        rim = style.ink if style.knowledge.fog_line else scene.background
        painter.strokePath(opened, _pen(QColor(rim), width))
        return complete

    @cached_property
    def _glow(self) -> tuple[QImage, Box]:
        return glow_around(self._scene.opened or NOWHERE, translucent(_TORCHLIGHT, _GLOW))


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
