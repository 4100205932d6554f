"""The recap's picture: the players' map as the projector draws it, with the evening marked."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexdesk.export.extent import map_box
from hexdesk.export.paper import on_paper
from hexdesk.export.recap.facts import Discovery, Recap
from hexdesk.export.typeset.style import ACCENT, write
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import to_arrays
from hexdesk.render.annotations.layer import AnnotationLayer
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import OPAQUE, painting
from hexdesk.render.markers.badges import draw_party, party_covers_site, pin_head
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.players import players_scene
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import HALO
from hexdesk.render.text.fonts import Face
from hexdesk.world.plans import point_of

_GOLD = "#f0b429"
_WIDTH, _LOWEST, _TALLEST = 900, 420, 620  # logical pixels
_RATIO = 2
_CLOSEST = 64  # pixels per map unit
_LEGIBLE = 24  # the whole of their map is shown if it fits at this scale
_PINS_FROM = 8
_MOST_CHARTS = 6
_PIN = 19  # logical pixels across
_SIDES = np.exp(1j * np.pi / 4 * np.array([5, 7, 4, 0, 3, 1, 6, 2]))  # the upper left is best
_MARGIN = 2.6  # map units around the news


def chart_of(recap: Recap, *, printed: bool = False) -> QImage:
    view, scene = recap.view, players_scene(recap.view)
    scene = on_paper(scene) if printed else scene
    world, camera = scene.world, _camera(recap, scene)
    frame = Window.of(camera)
    image = QImage(frame.width, frame.height, OPAQUE)
    with painting(image) as painter:
        painter.scale(_RATIO, _RATIO)
        overlay = Overlay(painter, camera, world.grid)

        def under_annotations() -> None:
            if recap.shows_new_ground:
                overlay.shape(recap.new_ground, _GOLD, 0.1)
            ends = (world.grid.centre(*end) for leg in recap.legs for end in leg)
            overlay.segments(ends, scene.style.party, 3)
            for place in sorted({end for leg in recap.legs for end in leg}):
                overlay.dot(world.grid.centre(*place), scene.style.party, 3.5)

        MapRenderer(scene, frame).paint(painter, camera, None, under_annotations)
        if here := view.marker:
            aside, style = party_covers_site(world, here), world.settings.style
            draw_party(painter, camera, world.grid, here, aside=aside, style=style)
        if camera.scale >= _PINS_FROM or scene.is_plan:
            for find, spot in _pins(recap, scene, frame):
                draw_pin(painter, overlay.point((spot.real, spot.imag)), find.number)
    return image


def charts_of(recap: Recap, *, printed: bool = False) -> list[QImage]:
    """Of the party's map, and then of the latest of the evening's others."""
    return [chart_of(part, printed=printed) for part in (recap, *recap.others)[:_MOST_CHARTS]]


def caption(recap: Recap) -> str:
    """What the marks on the picture mean."""
    meanings = (
        ("The gold line rings new ground.", recap.shows_new_ground),
        ("The trail is the way that you reckon you came.", recap.legs),
    )
    return " ".join(words for words, shown in meanings if shown)


def draw_pin(painter: QPainter, centre: QPointF, number: int) -> None:
    plate = QRectF(0, 0, max(_PIN, 7 * len(str(number)) + 6), _PIN)
    plate.moveCenter(centre)
    painter.setPen(QPen(QColor(HALO), 1.3))
    painter.setBrush(QColor(ACCENT))
    painter.drawRoundedRect(plate, _PIN / 2, _PIN / 2)
    write(painter, plate, str(number), Face.NUMBER, 11, "white", Qt.AlignmentFlag.AlignHCenter)


def _pins(recap: Recap, scene: Scene, frame: Window) -> Iterator[tuple[Discovery, complex]]:
    """Each stands against its badge, on the side where it hides least. In map units."""
    zoom, grid = frame.zoom, scene.world.grid
    middles, halves = AnnotationLayer(SceneReader(scene), frame).boxes_in(frame.box, zoom)
    pin = complex(1, 1) * _PIN / 2 / zoom
    if here := recap.view.marker:
        party = (
            complex(*grid.centre(*here))
            + party_covers_site(scene.world, here) * pin_head(zoom) / zoom
        )
        middles, halves = np.append(middles, party), np.append(halves, pin)
    for find in (*recap.finds, *recap.rumours, *recap.movers):
        site = complex(*point_of(grid, find.site))
        spots = site + _SIDES * (min(max(0.38 * zoom, 10), 22) + _PIN / 3) / zoom
        apart = spots[:, None] - middles
        across, down = (
            np.clip(part(halves + pin) - abs(part(apart)), 0, 2 * part(pin))
            for part in (np.real, np.imag)
        )
        hidden = (across * down)[:, abs(middles - site) > 0.05].sum(axis=1)
        spot = complex(spots[hidden.argmin()])
        middles, halves = np.append(middles, spot), np.append(halves, pin)
        yield find, spot


def _camera(recap: Recap, scene: Scene) -> Camera:
    def framing(box: Box) -> Camera:
        across, down = box.right - box.left, box.bottom - box.top
        height = min(max(math.ceil(down * min(_WIDTH / across, _CLOSEST)), _LOWEST), _TALLEST)
        return Camera(0, 0, 1, _WIDTH, height, _RATIO).fitted(box, 0, _CLOSEST)

    whole = framing(map_box(scene))
    places = [find.site.hex for find in (*recap.finds, *recap.rumours, *recap.movers)]
    places += (end for leg in recap.legs for end in leg)
    places += filter(None, [recap.view.marker])
    q, r = map(np.concatenate, zip(to_arrays(places), recap.new_ground.hexes(), strict=True))
    if whole.scale >= _LEGIBLE or not q.size or scene.is_plan:
        return whole
    x, y = scene.world.grid.centre(q, r)
    sides = x.min() - _MARGIN, y.min() - _MARGIN, x.max() + _MARGIN, y.max() + _MARGIN
    return framing(Box(*map(float, sides)))
