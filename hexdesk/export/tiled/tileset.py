"""The tile set of an exported Tiled map: terrains, markers, and pieces of paths and coasts."""

import cmath
import math
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import combinations
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PICTURE_PIXELS
from hexdesk.export.job import Progress
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.properties import ART, DECOR, OWN, PALETTE, as_properties, fields_of
from hexdesk.formats.tiled.tmx import Content
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, edge_bit
from hexdesk.grid.layout import SQRT3
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.glyphs.tile_art import ArtVariant, draw_variant, variants_of
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.graphics.images import checked_size, encoded
from hexdesk.render.lines.own_kinds import own_ink
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.scene import Scene
from hexdesk.world.catalogue import kind_of
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind, Site, Terrain

_MARGIN = 0.1  # map units around a hex, for the strokes along its edges
_COLUMNS = 12


def marker_radius(site: Site) -> float:
    """In map units."""
    return 0.27 if site.sextant else 0.29 + 0.05 * kind_of(site).rank


class TileSetBuilder:
    """Numbers each tile when it is first asked for, and draws them all at the end."""

    def __init__(self, scene: Scene, geometry: TiledGeometry) -> None:
        self._scene, self._style, self._layout = scene, scene.style, geometry.layout
        self._hex = geometry.cell
        self._scale = max(self._hex.real, self._hex.imag) / 2
        self._gids: dict[Hashable, int] = {}
        self._tiles: list[tuple[Callable[[QPainter], None], Content]] = []
        # Whole pixels from a hex's centre to a tile's sides, top and bottom.
        self._side = math.ceil(self._hex.real / 2 + _MARGIN * self._scale)
        self._up = self._down = math.ceil(self._hex.imag / 2 + _MARGIN * self._scale)

    @property
    def size(self) -> complex:
        """Of a tile. It is final once the terrains are in."""
        return complex(2 * self._side, self._up + self._down)

    @property
    def offset(self) -> complex:
        """Tiled stands a tile on the bottom left corner of its cell, and then moves it by this."""
        return complex(self._hex.real / 2 - self._side, self._down - self._hex.imag / 2)

    def _gid(self, key: Hashable, draw: Callable[[QPainter], None], **entry: Any) -> int:
        if key not in self._gids:
            self._tiles.append((draw, entry))
            self._gids[key] = len(self._tiles)
        return self._gids[key]

    def terrain(self, terrain: Terrain) -> list[int]:
        """A tile for each of its pictures, or one for its stock look."""
        world, values = self._scene.world, fields_of(terrain, "name", "art")
        values[PALETTE] = len(self._tiles)
        variants = variants_of(terrain.art, self._layout, world.pictures) if terrain.art else []
        for rect in (variant.rect(self._scale) for variant in variants):
            self._side = max(self._side, -rect.left(), rect.right() + 1)
            self._up, self._down = max(self._up, -rect.top()), max(self._down, rect.bottom() + 1)
        properties = as_properties(values | ({OWN: ART} if variants else {}))
        draws = [partial(self._draw_terrain, terrain, one) for one in variants]
        draws = draws or [partial(self._draw_terrain, terrain, None)]
        return [
            self._gid(object(), draw, type=terrain.name, properties=properties) for draw in draws
        ]

    def marker(self, site: Site) -> int:
        icon = self._scene.world.pictures.get(site.icon or "")
        icon = icon if icon and checked_size(icon) else None
        # The GM's own icon gets no ring, which would become part of it when imported again.
        secret = self._scene.is_secret(site) and not icon
        look = site.kind, round(marker_radius(site) * self._scale), secret, self._style, icon

        def draw(painter: QPainter) -> None:
            sprite, middle = site_badge(*look), (self._down - self._up) // 2
            painter.drawImage(sprite.left, sprite.top + middle, sprite.image)

        return self._gid(look, draw, properties=as_properties({OWN: ART if icon else DECOR}))

    def glow(self) -> int:
        """To stretch behind a name, for Tiled gives text no halo."""

        def draw(painter: QPainter) -> None:
            size, middle = self.size, (self._down - self._up) / 2
            painter.translate(0, middle)
            painter.scale(size.real / 2, size.imag / 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(translucent(self._style.halo, 0.11))
            for step in range(12):
                across, down = 1 - step / 60, 1 - step / 24
                painter.drawRoundedRect(QRectF(-across, -down, 2 * across, 2 * down), 0.3, down)

        return self._gid("glow", draw)

    def hatching(self) -> int:
        """For a GM-only hex."""

        def draw(painter: QPainter) -> None:
            path = QPainterPath()
            for step in range(-4, 5):
                path.moveTo(0.36 * step - 1, 1)
                path.lineTo(0.36 * step + 1, -1)
            painter.scale(self._scale, self._scale)
            painter.setClipPath(self._outline(), Qt.ClipOperation.IntersectClip)
            _stroke(painter, path, translucent(self._style.secrets.ink, 0.55), 0.05)

        return self._gid("hatching", draw)

    def strokes(self, what: Way | str, edges: int) -> int:
        """A hex's part of a way, or of the "coasts", "cliffs" or "borders" along its edges."""
        directions = [direction for direction in DIRECTIONS if edges & edge_bit(direction)]
        if isinstance(what, Way):
            return self._gid((what, edges), partial(self._draw_way, what, directions))
        return self._gid((what, edges), partial(self._draw_edges, what, directions))

    def drawn(self, progress: Progress, least_pixels: int) -> tuple[bytes, Content]:
        """The picture, and its tile set but for the picture's name."""
        width, height, count = int(self.size.real), int(self.size.imag), len(self._tiles)
        columns = max(min(count, _COLUMNS), math.isqrt(count), 1)
        rows = max(-(-count // columns), -(-least_pixels // (columns * width * height)))
        size = columns * width, rows * height
        if math.prod(size) > MAX_PICTURE_PIXELS // 4:
            raise Refusal(
                f"{count:,} different tiles are too many at this size; make hexes smaller"
            )
        image = clear_image(*size)
        with painting(image) as painter:
            for index, (draw, _) in enumerate(self._tiles):
                progress(index / count)
                row, column = divmod(index, columns)
                painter.save()
                painter.setClipRect(QRectF(column * width, row * height, width, height))
                painter.translate(column * width + self._side, row * height + self._up)
                draw(painter)
                painter.restore()
        tiles = [{"id": index, **entry} for index, (_, entry) in enumerate(self._tiles) if entry]
        return encoded(image), {
            "firstgid": 1,
            "name": "hexdesk",
            "tilewidth": width,
            "tileheight": height,
            "tilecount": columns * rows,
            "columns": columns,
            "tileoffset": {"x": int(self.offset.real), "y": int(self.offset.imag)},
            "image": "",
            "imagewidth": size[0],
            "imageheight": size[1],
            "tiles": tiles,
        }

    def _draw_terrain(self, terrain: Terrain, art: ArtVariant | None, painter: QPainter) -> None:
        ground, half = terrain.but(look="none") if art else terrain, int(self._scale) + 1
        style = self._scene.world.settings.style
        painter.drawImage(-half, -half, terrain_swatch(ground, self._layout, 2 * half, style))
        if art:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            draw_variant(painter, art, art.rect(self._scale))

    def _draw_way(self, way: Way, directions: list[int], painter: QPainter) -> None:
        """Ways run square to an edge, and so join. Roads keep to one side of rivers."""
        colours = self._style.ways
        lane = -0.2 if way.own else 0.2 * (way.kind in (PathKind.ROAD, PathKind.TRAIL))
        outward = {one: cmath.rect(1, self._layout.angle(one)) for one in directions}
        ends = {
            one: normal * complex(SQRT3 / 2, lane if one <= 3 else -lane)
            for one, normal in outward.items()
        }
        path = QPainterPath()
        for start, end in _joins(directions):
            path.moveTo(_point(ends[start] + 0.015 * outward[start]))
            path.lineTo(_point(ends[start]))
            if end:
                handles = (ends[one] - 0.5 * outward[one] for one in (start, end))
                path.cubicTo(*map(_point, (*handles, ends[end])))
                path.lineTo(_point(ends[end] + 0.015 * outward[end]))
            else:
                path.quadTo(_point(ends[start] - 0.4 * outward[start]), QPointF())
        rim, wide, core, narrow = {
            PathKind.RIVER: (QColor(colours.bank), 0.17, colours.river, 0.115),
            PathKind.CANYON: (QColor(colours.rock), 0.34, colours.canyon, 0.27),
            PathKind.ROAD: (QColor(colours.road_edge), 0.12, colours.road, 0.07),
            PathKind.TRAIL: (translucent(colours.road, 0.6), 0.1, colours.trail, 0.045),
            PathKind.BORDER: (translucent(colours.border, 0.2), 0.24, colours.border, 0.045),
        }[way.kind]
        dashed = way.kind in (PathKind.TRAIL, PathKind.BORDER)
        if own := way.own:
            core, narrow = own_ink(own, self._style), 0.07 * own.width
            rim, wide = translucent(self._style.halo, 0.5), narrow + 0.05
            dashed = own.line in ("dashed", "dotted", "dash and dot")
        if way.gm_only:
            secret = self._style.secrets.ink
            rim, core = (rim, secret) if dashed or way.own else (QColor(secret), core)
        painter.scale(self._scale, self._scale)
        # The core alone runs on past the edge, where it covers the seam.
        painter.save()
        painter.setClipPath(self._outline(), Qt.ClipOperation.IntersectClip)
        _stroke(painter, path, rim, wide)
        painter.restore()
        _stroke(painter, path, QColor(core), narrow, (3, 2) if dashed else ())

    def _draw_edges(self, what: str, directions: list[int], painter: QPainter) -> None:
        corners, path = self._layout.corners(ORIGIN), QPainterPath()
        for direction in directions:
            path.moveTo(*corners[direction - 1])
            path.lineTo(*corners[direction % 6])
        painter.scale(self._scale, self._scale)
        ways, coast, rounded = self._style.ways, self._style.coast, Qt.PenCapStyle.RoundCap
        if what == "borders":
            _stroke(painter, path, translucent(ways.border, 0.8), 0.07, cap=rounded)
            return
        painter.save()
        painter.setClipPath(self._outline(), Qt.ClipOperation.IntersectClip)
        if what == "cliffs":
            _stroke(painter, path, QColor(ways.scree), 0.3)
            _stroke(painter, path, QColor(ways.rock), 0.3, (0.12, 0.3))
        else:
            for width in (0.7, 0.44, 0.2):
                shallows = translucent(coast.shallows.colour, coast.shallows.opacity / 2.5)
                _stroke(painter, path, shallows, width, cap=rounded)
        painter.restore()
        line = QColor(ways.rock if what == "cliffs" else coast.line.colour)
        _stroke(painter, path, line, 0.04, cap=rounded)

    def _outline(self) -> QPainterPath:
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(*at) for at in self._layout.corners(ORIGIN, 1.01)]))
        return path


def _joins(directions: list[int]) -> Iterable[tuple[int, int | None]]:
    """Every edge is joined to one end of the straightest pair. A lone one ends in the middle."""
    if len(directions) == 1:
        return [(directions[0], None)]
    trunk = max(combinations(directions, 2), key=lambda pair: -abs(pair[1] - pair[0] - 3))[0]
    return [(direction, trunk) for direction in directions if direction != trunk]


def _point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def _stroke(
    painter: QPainter,
    path: QPainterPath,
    colour: QColor,
    width: float,
    dashes: tuple[float, ...] = (),
    cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap,
) -> None:
    pen = QPen(colour, width, c=cap, j=Qt.PenJoinStyle.RoundJoin)
    if dashes:
        pen.setDashPattern(dashes)
    painter.strokePath(path, pen)
