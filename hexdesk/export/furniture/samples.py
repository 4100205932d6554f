"""The samples in a legend. Each is drawn in the square from -1 to 1, as shapes if it can be."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from hexdesk.export.furniture.text import moved
from hexdesk.grid.hexes import ORIGIN
from hexdesk.render.glyphs.library import draw_glyph, look_masses, look_numbers, sample_glyphs
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.markers.badges import badge_of, draw_badge
from hexdesk.render.markers.buildings import Building, draw_building
from hexdesk.render.patches.patch import Mass
from hexdesk.render.scene import Scene
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.palette import washed_colour
from hexdesk.render.style.sketch import style_for
from hexdesk.world.things import PathKind, Terrain

_PIXELS = 160  # across a sample of the GM's own art
_BUILDING_PIXELS = 30  # to a map unit, as for glyphs
_GLYPH_PIXELS = 40  # to a map unit: glyphs get the pen that they have at this size


def draw_terrain(scene: Scene, terrain: Terrain, zoom: float, painter: QPainter) -> None:
    world, style = scene.world, style_for(scene.style, terrain.sketched)
    if terrain.art:
        image = terrain_swatch(terrain, world.grid, _PIXELS, world.settings.style, world.pictures)
        painter.drawImage(QRectF(-1, -1, 2, 2), image)
        return
    ground, mass = (
        style.ground,
        look_masses(style.glyphs.looks)[look_numbers().get(terrain.look, 0)],
    )
    washes = ground.distant if ground.distant and zoom < ground.distant.zoom else ground
    wash = washes.water if terrain.water else washes.land
    shade = {Mass.WOOD: ground.woods, Mass.RANGE: ground.ranges}.get(mass)
    painter.setPen(QPen(translucent(style.ink, 0.6), 0.04))
    hexagon = QPolygonF([QPointF(*corner) for corner in world.grid.corners(ORIGIN)])
    painter.setBrush(washed_colour(terrain.colour, wash))
    painter.drawPolygon(hexagon)
    if shade := ground.deeps if terrain.water else shade:
        painter.setBrush(translucent(*shade))
        painter.drawPolygon(hexagon)
    for glyph, size, foot in sample_glyphs(terrain.look, style):
        with moved(painter, foot.real, foot.imag, size / _GLYPH_PIXELS):
            draw_glyph(painter, glyph, _GLYPH_PIXELS, style)


def draw_site(
    style: MapStyle, kind: str, secret: bool, icon: bytes | None, painter: QPainter
) -> None:
    radius = _PIXELS // 2
    painter.scale(0.72 / radius, 0.72 / radius)
    draw_badge(painter, badge_of(kind, radius, secret, style, icon), sharp=True)


def draw_site_building(building: Building, painter: QPainter) -> None:
    half = building.half
    pixels = _BUILDING_PIXELS * half.real
    shrink = 1 / max(half.real, 1.1 * half.imag, 0.4) / _BUILDING_PIXELS
    painter.scale(shrink, shrink)
    draw_building(painter, building, pixels)


def draw_way(style: MapStyle, name: str, painter: QPainter) -> None:
    course = QPainterPath()
    course.moveTo(-0.95, 0.3)
    course.cubicTo(-0.3, -0.55, 0.3, 0.55, 0.95, -0.3)

    def stroke(colour: str | QColor, width: float, *dashes: float, down: float = 0) -> None:
        pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap)
        if dashes:
            pen.setDashPattern([length / width for length in dashes])
        painter.strokePath(course.translated(0, down), pen)

    ways = style.ways
    if name == PathKind.ROAD:
        stroke(ways.road_edge, 0.27)
        stroke(ways.road, 0.15)
    elif name == PathKind.TRAIL:
        stroke(ways.trail, 0.11, 0.28, 0.18)
    elif name == PathKind.RIVER:
        stroke(ways.bank, 0.24 * ways.river_width + 0.1)
        stroke(ways.river, 0.24 * ways.river_width)
    elif name == PathKind.BORDER:
        stroke(translucent(ways.border, ways.border_band), 0.5)
        stroke(ways.border, 0.11, 0.55, 0.15, 0.12, 0.15)
    elif name == PathKind.CANYON:
        stroke(ways.rock, 0.72)
        stroke(ways.canyon, 0.6)
        stroke(ways.rock, 0.6, 0.06, 0.2)
        stroke(ways.chasm, 0.26)
    else:
        stroke(ways.scree, 0.36, down=0.1)
        stroke(ways.rock, 0.36, 0.07, 0.16, down=0.1)
        stroke(ways.rock, 0.11, down=-0.1)
