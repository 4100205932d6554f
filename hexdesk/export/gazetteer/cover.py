"""The gazetteer's cover: its title, over a hexagonal window onto the busiest part of the map."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.style import paragraph, span
from hexdesk.export.vector.drawing import FULL_ZOOM, MapDrawing
from hexdesk.grid.grid import Box
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face

_GROUND, _PATTERN, _GILT, _CREAM = "#26302e", "#2f3a37", "#cfae6b", "#f6eeda"
_WINDOW = 0.41  # its radius, as a share of the page's width
_MOST_REACH = 8.5  # map units from the window's centre to a corner
_HALF_SQRT3 = 3**0.5 / 2
_CENTRE = Qt.AlignmentFlag.AlignHCenter


def cover(scene: Scene, box: Box, kicker: str, title: str, subtitle: str) -> Block:
    """The GM's lies on the table too, so its window shows no names and no sites."""
    hidden = scene.hidden | {"names", "gm_only", "sites", "regions", "realms"}
    land = replace(scene, hidden=hidden, numbers=False, party=None)
    return Block(drawing=partial(_draw, land, _view(scene, box), kicker, title, subtitle))


def _view(scene: Scene, box: Box) -> Box:
    """A box of the window's shape within the map's, about the quarter that has the most sites."""
    width, height = box.right - box.left, box.bottom - box.top
    reach = min(width / 2, height / 2 / _HALF_SQRT3)
    if not scene.is_plan:
        reach = min(max(reach - 1.5, reach / 2), _MOST_REACH)
    points = [scene.world.grid.centre(*site.hex) for site in scene.world.sites.values()]
    points = [(x, y) for x, y in points if box.left < x < box.right and box.top < y < box.bottom]
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    if points and not scene.is_plan:
        cells = Counter((x // (2 * reach), y // (2 * reach)) for x, y in sorted(points))
        busiest = cells.most_common(1)[0][0]
        near = sorted(
            at for at in points if (at[0] // (2 * reach), at[1] // (2 * reach)) == busiest
        )
        x, y = (sum(values) / len(near) for values in zip(*near, strict=True))
    down, edge = reach * _HALF_SQRT3, min(1.5, width / 2 - reach, height / 2 - reach * _HALF_SQRT3)
    x = min(max(x, box.left + reach + edge), box.right - reach - edge)
    y = min(max(y, box.top + down + edge), box.bottom - down - edge)
    return Box(x - reach, y - down, x + reach, y + down)


def _draw(
    scene: Scene, view: Box, kicker: str, title: str, subtitle: str, painter: QPainter, page: QRectF
) -> None:
    radius = page.width() * _WINDOW
    centre = QPointF(page.center().x(), page.height() * 0.585)
    painter.fillRect(page.adjusted(-4, -4, 4, 4), QColor(_GROUND))
    _draw_pattern(painter, centre, radius / 7)
    _draw_window(scene, view, painter, centre, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for inset, weight in ((30, 1.8), (36, 0.7)):
        painter.setPen(QPen(QColor(_GILT), weight, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(page.adjusted(inset, inset, -inset, -inset))

    px = 76 if len(title) < 17 else 56 if len(title) < 46 else 34
    lines = span(kicker.upper(), _GILT, Face.REGION, 19), span(title, _CREAM, Face.REGION, px)
    words = Block("".join(paragraph(line, centred=True, tight=True) for line in lines))
    words.measure(page.width() - 140)
    top = (centre.y() - radius * _HALF_SQRT3 - words.height) / 2 + 10
    words.draw(painter, QRectF(70, top, words.width, words.height))
    foot = QRectF(50, centre.y() + radius * _HALF_SQRT3 + 44, page.width() - 100, 30)
    style.write(painter, foot, subtitle, Face.SECRET, 23, _CREAM, _CENTRE)
    foot.moveTop(page.bottom() - 76)
    style.write(painter, foot, style.ICON_CREDIT, Face.FINE_NUMBER, 9, _GILT, _CENTRE)
    style.flourish(painter, QRectF(0, top + words.height + 4, page.width(), 12), _GILT, _GILT)


def _draw_pattern(painter: QPainter, centre: QPointF, radius: float) -> None:
    painter.setPen(QPen(QColor(_PATTERN), 1.2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for column in range(-7, 8):
        for row in range(-12, 9):
            at = centre + QPointF(1.5 * column, _HALF_SQRT3 * (2 * row + column % 2)) * radius
            painter.drawPolygon(style.hexagon(at, radius))


def _draw_window(
    scene: Scene, view: Box, painter: QPainter, centre: QPointF, radius: float
) -> None:
    corner, window = QPointF(radius, radius * _HALF_SQRT3), QPainterPath()
    window.addPolygon(style.hexagon(centre, radius))
    painter.save()
    painter.setClipPath(window)
    painter.fillPath(window, QColor(scene.background))
    zoom = min(2 * radius / (view.right - view.left), FULL_ZOOM)
    MapDrawing(scene, view, zoom).draw(painter, QRectF(centre - corner, centre + corner))
    painter.restore()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for grown, weight in ((0, 5), (12, 1)):
        painter.setPen(QPen(QColor(_GILT), weight, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawPolygon(style.hexagon(centre, radius + grown))
