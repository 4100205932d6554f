"""Map furniture: a frame, and the title, legend, scale bar and compass.

Those four are the ornaments. Each lies in the margin, unless the GM has placed it on the map.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from hexdesk.export.furniture.cartouches import (
    CARTOUCHE_HEIGHT,
    PANEL_MARGIN,
    cartouche_width,
    draw_cartouche,
    draw_panel,
)
from hexdesk.export.furniture.compass import COMPASS_SIDE, draw_compass
from hexdesk.export.furniture.footer import Footer, LegendColumns
from hexdesk.export.furniture.frames import draw_frame
from hexdesk.export.furniture.legend import legend_of
from hexdesk.export.furniture.scale_bar import SCALE_HEIGHT, SCALE_WIDTH, draw_scale
from hexdesk.export.furniture.text import moved
from hexdesk.export.job import Options
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Box
from hexdesk.grid.layout import SQRT3
from hexdesk.render.annotations.sites import ALL_MARKERS_ZOOM
from hexdesk.render.scene import Scene
from hexdesk.world.styles import OrnamentPlaces

# Lengths are in ems of the legend's text.
LEAST_WIDTH = 26
FRAME = 1.5
_GAP = 1.0
_INSET = 0.5  # between the frame and an ornament on the map
_LEGEND_SHARE = 0.2  # of the map's area, at most
_PADDING = 2 * PANEL_MARGIN * (1 + 1j)


class Ornament(NamedTuple):
    """One of the four as it is, or would be, on the map."""

    size: QSizeF
    draw: Callable[[QPainter], None]  # around the origin


class Arrangement(NamedTuple):
    """Where the ornaments are, for a preview in which they can be dragged."""

    room: QRectF  # in which they can lie on the map
    boxes: dict[str, QRectF]
    ornaments: dict[str, Ornament]
    transform: QTransform  # from those lengths to the picture's or page's

    def scaled(self, scale: float) -> "Arrangement":
        return self._replace(transform=self.transform * QTransform.fromScale(scale, scale))

    def place_at(self, name: str, middle: QPointF) -> tuple[float, float]:
        """The value for `OrnamentPlaces` that brings an ornament's middle nearest to a point."""
        spare, off = self.room.size() - self.ornaments[name].size, middle - self.room.center()
        x, y = (
            round(min(max(0.5 + way / max(free, 1e-9), 0), 1), 3)
            for way, free in ((off.x(), spare.width()), (off.y(), spare.height()))
        )
        return x, y

    def box_at(self, name: str, place: tuple[float, float]) -> QRectF:
        size = self.ornaments[name].size
        spare = self.room.size() - size
        corner = QPointF(spare.width() * place[0], spare.height() * place[1])
        return QRectF(self.room.topLeft() + corner, size)


class Furniture:
    """Laid out for a `width`, with text `em` high and a `frame` so broad, in the painter's units.

    It needs `above` and `below` of room around the map, `frame` beside it, and a width of
    `LEAST_WIDTH` ems. What stands below is set smaller if it would need more than `most_below`.
    The legend leaves out what the map is too small to show at its `zoom`.
    """

    def __init__(
        self,
        scene: Scene,
        options: Options,
        box: Box,
        width: float,
        em: float,
        frame: float,
        zoom: float = ALL_MARKERS_ZOOM,
        most_below: float = math.inf,
    ) -> None:
        self._scene, self._box, self._em, self._width = scene, box, em, width
        if scene.is_plan:  # nothing is known of its scale, or of what its signs mean
            options = options.but(legend=False, scale=False, compass=False)
        self._title, self._places = one_line(options.title), options.places or OrnamentPlaces()
        self._entries = legend_of(scene, box, zoom) if options.legend else []
        wanted = self._title, self._entries, options.scale, options.compass
        self._names = [name for name, on in zip(_NAMES, wanted, strict=True) if on]
        margin = {name for name in self._names if not getattr(self._places, name)}
        self.frame = frame if self._names else 0.0
        self.above = max(self.frame, CARTOUCHE_HEIGHT * em * ("title" in margin))
        self._gap = self.frame + min(_GAP * em, most_below / 8)
        entries = self._entries if "legend" in margin else []
        room = max(most_below - self._gap, most_below / 2)
        whole = width + 2 * self.frame
        while (footer := Footer(scene, entries, margin, whole / em)).height * em > room:
            em *= 0.95
        self._footer, self._footer_em = footer, em
        self.below = footer.height * em + self._gap if footer.height else self.frame

    @property
    def lies_on_map(self) -> bool:
        return any(getattr(self._places, name) for name in self._names)

    def draw(self, painter: QPainter, on_map: QRectF) -> None:
        """The frame and the margin, around the rectangle in which the box of map is drawn."""
        if not self._names:
            return
        with moved(painter, 0, 0):
            _smooth(painter)
            draw_frame(painter, self._scene.style, on_map, self.frame)
            if self._title and not self._places.title:
                box = self._title_box(on_map)
                with moved(painter, box.center().x(), box.center().y(), self._em):
                    draw_cartouche(painter, self._scene.style, self._title, box.width() / self._em)
            if self._footer.height:
                painter.setTransform(self._footer_place(on_map), True)
                self._footer.draw(painter, self._hex_length(on_map) / self._footer_em)

    def draw_on_map(self, painter: QPainter, on_map: QRectF) -> None:
        """The ornaments that the GM has placed. Draw the map first."""
        arrangement = self.arrangement(on_map) if self.lies_on_map else None
        for name in self._names:
            if arrangement and getattr(self._places, name):
                middle = arrangement.boxes[name].center()
                with moved(painter, middle.x(), middle.y()):
                    arrangement.ornaments[name].draw(painter)

    def covered(self, on_map: QRectF) -> tuple[Box, ...]:
        """What `draw_on_map` hides, in map units."""
        boxes = self.arrangement(on_map).boxes if self.lies_on_map else {}
        left, top, right, _ = self._box
        scale = (right - left) / on_map.width()
        to_map = QTransform.fromTranslate(left, top).scale(scale, scale)
        placed = (box for name, box in boxes.items() if getattr(self._places, name))
        hidden = (to_map.mapRect(box.translated(-on_map.topLeft())) for box in placed)
        return tuple(Box(at.left(), at.top(), at.right(), at.bottom()) for at in hidden)

    def arrangement(self, on_map: QRectF) -> Arrangement:
        """From the picture's size alone, so the players' tells nothing of the true map's."""
        inset = min(_INSET * self._em, on_map.width() / 20, on_map.height() / 20)
        room = on_map.adjusted(inset, inset, -inset, -inset)
        ornaments = dict(self._ornaments(room.size(), self._hex_length(on_map)))
        found, footer = Arrangement(room, {}, ornaments, QTransform()), self._footer_place(on_map)
        for name in ornaments:
            if place := getattr(self._places, name):
                found.boxes[name] = found.box_at(name, place)
            elif name == "title":
                found.boxes[name] = self._title_box(on_map)
            else:
                found.boxes[name] = footer.mapRect(self._footer.boxes[name])
        return found

    def _ornaments(self, room: QSizeF, hex_length: float) -> Iterator[tuple[str, Ornament]]:
        """Each shrinks if it would cover too much of the map."""
        style, miles = self._scene.style, self._scene.world.settings.miles_per_hex

        def fitted(size: complex, share: float) -> float:
            return min(
                self._em, share * room.width() / size.real, share * room.height() / size.imag
            )

        if "legend" in self._names:
            legend = LegendColumns.upright(self._entries, style, room.width() / room.height())
            size = legend.size + _PADDING
            area = _LEGEND_SHARE * room.width() * room.height() / (size.real * size.imag)
            yield (
                "legend",
                self._ornament(
                    size, min(fitted(size, 1), math.sqrt(area)), legend.draw, panel=True
                ),
            )
        if "title" in self._names:
            width = cartouche_width(self._title, style, max(room.width() / self._em, LEAST_WIDTH))
            size = complex(width, CARTOUCHE_HEIGHT)
            title = partial(draw_cartouche, style=style, title=self._title, width=width)
            yield "title", self._ornament(size, fitted(size, 0.8), title)
        if "scale" in self._names:
            size = complex(SCALE_WIDTH, SCALE_HEIGHT) + _PADDING - 1j
            em = fitted(size, 0.45)
            scale = partial(draw_scale, style=style, miles=miles, hex_ems=hex_length / em)
            yield "scale", self._ornament(size, em, scale, panel=True)
        if "compass" in self._names:
            size = COMPASS_SIDE * (1 + 1j)
            yield (
                "compass",
                self._ornament(size, fitted(size, 0.22), partial(draw_compass, style=style)),
            )

    def _ornament(
        self, size: complex, em: float, content: Callable[[QPainter], None], *, panel: bool = False
    ) -> Ornament:
        def draw(painter: QPainter) -> None:
            with moved(painter, 0, 0, em):
                _smooth(painter)
                if panel:
                    draw_panel(painter, self._scene.style, size)
                content(painter)

        return Ornament(QSizeF(size.real * em, size.imag * em), draw)

    def _title_box(self, on_map: QRectF) -> QRectF:
        """Astride the frame, and clear of the map."""
        em = self._em
        width = cartouche_width(self._title, self._scene.style, self._width / em) * em
        height = CARTOUCHE_HEIGHT * em
        return QRectF(on_map.center().x() - width / 2, on_map.top() - height, width, height)

    def _footer_place(self, on_map: QRectF) -> QTransform:
        left = on_map.center().x() - self._width / 2 - self.frame
        em = self._footer_em
        return QTransform.fromTranslate(left, on_map.bottom() + self._gap).scale(em, em)

    def _hex_length(self, on_map: QRectF) -> float:
        """From one hex's centre to the next."""
        return SQRT3 * on_map.width() / (self._box.right - self._box.left)


_NAMES = ("title", "legend", "scale", "compass")


def _smooth(painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
