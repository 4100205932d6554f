"""A box of map on any paint device. What is drawn, and where, is the renderer's to decide."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.export.job import Progress
from hexdesk.export.vector.stamps import draw_stamps
from hexdesk.export.vector.svg_device import begin_layer
from hexdesk.export.vector.symbols import Symbol, Use, stamp
from hexdesk.export.vector.text import draw_text
from hexdesk.export.vector.traced import TracedFields, compressed, trace_coast, trace_gm_only
from hexdesk.grid.grid import Box
from hexdesk.render.annotations.layer import AnnotationLayer, marker_radius, text_style
from hexdesk.render.backdrop.cutouts import Cutouts
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.library import Glyph, draw_glyph
from hexdesk.render.glyphs.scatter import placed_glyphs
from hexdesk.render.glyphs.slots import GLYPH_ZOOM, glyph_reach
from hexdesk.render.glyphs.tile_art import ArtVariant, placed_art
from hexdesk.render.graphics.canvas import OPAQUE, clear_image, painting, smooth_scaling
from hexdesk.render.graphics.images import decoded
from hexdesk.render.ground.flat import fill_flat_hexes
from hexdesk.render.guides.numbers import hex_numbers
from hexdesk.render.lines.grid import stroke_grid
from hexdesk.render.markers.badges import (
    Badge,
    badge_of,
    draw_badge,
    party_badge,
    party_covers_site,
    pin_head,
)
from hexdesk.render.markers.buildings import Building, building_reach, draw_building
from hexdesk.render.patches.patch import Patch
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.style.sketch import style_for
from hexdesk.render.tiles.layers import Backend, draw_layers, read_patch
from hexdesk.world.outlines import PIXELS_PER_UNIT

FULL_ZOOM = 56.0  # beyond it there is no more detail, and everything grows with the hexes
_MOST_PIXELS = 24_000_000  # of a drawing at its zoom, and of any picture in it
_LONGEST_SIDE = 30_000
_PRINT_DPI = 150  # the renderer's pixels on paper, at which its smallest names are 6 points high
_BAND = 256
_PLAN_SCALE = 2 * PIXELS_PER_UNIT
_STAGES = 12  # about how many layers a map has


def draw_map(
    painter: QPainter,
    scene: Scene,
    box: Box,
    target: QRectF,
    progress: Progress = lambda share: None,
) -> None:
    """Fill `target`, which has the box's shape, with the detail that suits its size on paper."""
    shrink = math.sqrt(abs(painter.combinedTransform().determinant()))
    inches = target.width() * shrink / painter.device().logicalDpiX()
    zoom = min(print_zoom(inches / (box.right - box.left)), largest_zoom(box))
    MapDrawing(scene, box, zoom).draw(painter, target, progress=progress)


def print_zoom(inches_per_unit: float) -> float:
    return min(inches_per_unit * _PRINT_DPI, FULL_ZOOM)


def largest_zoom(box: Box) -> float:
    """At which a box can be drawn in one piece, in good time and as a file that opens."""
    across, down = box.right - box.left, box.bottom - box.top
    return min(math.sqrt(_MOST_PIXELS / (across * down)), _LONGEST_SIDE / max(across, down))


class MapDrawing:
    """Names are placed once for the whole box, so that its parts agree where they meet."""

    def __init__(self, scene: Scene, box: Box, zoom: float) -> None:
        self._scene, self._box, self._zoom = scene, box, zoom
        self._reader = SceneReader(scene)
        self._annotations = AnnotationLayer(self._reader, _window(box, zoom))
        self._reader.annotations_in = self._annotations.boxes_in
        # A device knows a picture again only while it is the same object.
        self._decoded = cache(decoded)

    @property
    def is_flattened(self) -> bool:
        """Whether hexes are so small that all but markers and names is one picture."""
        return self._zoom < GLYPH_ZOOM and not self._scene.is_plan

    def draw(
        self,
        painter: QPainter,
        target: QRectF,
        within: QRectF | None = None,
        progress: Progress = lambda share: None,
    ) -> None:
        """The box lies on `target`, of which only the part `within` a rectangle is drawn."""
        shown = target & within if within else target
        if shown.isEmpty():
            return
        scale = target.width() / (self._box.right - self._box.left)
        part = shown.translated(-target.topLeft())
        sides = part.left(), part.top(), part.right(), part.bottom()
        box = Box(*(at + side / scale for at, side in zip(self._box[:2] * 2, sides, strict=True)))
        window, stage = _window(box, self._zoom), _STAGES if self.is_flattened else 0

        def pause() -> None:
            progress(min(stage / _STAGES, 1))

        def begin(title: str) -> None:
            nonlocal stage
            stage += 1
            pause()
            begin_layer(painter, title)

        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.setClipRect(shown, Qt.ClipOperation.IntersectClip)
            painter.translate(shown.topLeft())
            painter.scale(scale / self._zoom, scale / self._zoom)
            painter.translate(-window.rect(box).topLeft())
            if self.is_flattened or self._scene.is_plan:
                begin_layer(painter, "Ground")
                self._draw_flattened(painter, window, progress)
            else:
                fields = TracedFields(read_patch(self._reader, window), window, pause)
                draw_layers(painter, self._reader, fields, self._backend(fields, begin))
            self._draw_annotations(painter, window, begin)
        finally:
            painter.restore()

    def _backend(self, fields: TracedFields, begin: Callable[[str], None]) -> Backend:
        return Backend(
            coast=trace_coast,
            flat_hexes=fill_flat_hexes,
            glyphs=_draw_glyphs,
            art=self._draw_art,
            picture=_draw_picture,
            grid=stroke_grid,
            stamps=partial(draw_stamps, fogged=fields if self._scene.for_players else None),
            gm_only=trace_gm_only,
            numbers=_draw_numbers,
            begin=begin,
        )

    def _draw_flattened(self, painter: QPainter, window: Window, progress: Progress) -> None:
        fine = _finer(window, _PLAN_SCALE / window.scale if self._scene.is_plan else 2)
        bare = replace(self._scene, hidden=self._scene.hidden | {"sites", "names"})
        renderer, image = MapRenderer(bare), QImage(fine.width, fine.height, OPAQUE)
        with painting(image) as on_image:
            for top in range(0, fine.height, _BAND):
                progress(top / fine.height)
                renderer.paint_once(on_image, fine._replace(top=fine.top + top, height=_BAND))
                on_image.translate(0, _BAND)
        with compressed(painter, fine.width * fine.height):
            painter.drawImage(window.rect(fine.box), image)

    def _draw_art(
        self, painter: QPainter, patch: Patch, window: Window, arts: Mapping[int, list[ArtVariant]]
    ) -> None:
        with smooth_scaling(painter):
            for variant, rect in placed_art(patch, window, arts):
                if image := self._decoded(variant.data):
                    painter.drawImage(rect, image)

    def _draw_annotations(
        self, painter: QPainter, window: Window, begin: Callable[[str], None]
    ) -> None:
        items, style = list(self._annotations.placed(window)), self._scene.style
        begin("Sites")
        markers = [
            _building(item.building, marker_radius(item, 1), at)
            if item.building
            else _marker(
                badge_of(
                    item.text,
                    marker_radius(item, 1),
                    item.gm_only,
                    style_for(style, item.sketched),
                    item.icon,
                    item.sighting,
                ),
                at,
            )
            for item, at in items
            if not item.style
        ]
        stamp(painter, markers)
        begin("Names")
        for item, at in with_checkpoints(items):
            if item.style:
                draw_text(painter, item.text, text_style(item, 1), at)
        begin("Party")
        stamp(painter, self._party(window))

    def _party(self, window: Window) -> Iterator[Use]:
        world, place, zoom = self._scene.world, self._scene.party, self._zoom
        if place is not None:
            x, y = world.grid.centre(*place)
            if _window(self._box, zoom).overlaps(Box(x, y, x, y), 0):
                aside = party_covers_site(world, place)
                at = complex(x, y) * zoom - window.corner + aside * pin_head(zoom)
                yield _marker(party_badge(zoom, 1, aside, self._scene.style), at)


def _window(box: Box, scale: float, ratio: float = 1) -> Window:
    left, top = (math.floor(side * scale) for side in box[:2])
    right, bottom = (math.ceil(side * scale) for side in box[2:])
    return Window(left, top, right - left, bottom - top, scale, ratio)


def _finer(window: Window, most: float) -> Window:
    """The same view with up to `most` times as many pixels across."""
    ratio = min(max(largest_zoom(window.box) / window.scale, 1), most)
    return _window(window.box, window.scale * ratio, ratio)


def _marker(badge: Badge, at: complex) -> Use:
    draw = partial(draw_badge, badge=badge, sharp=True)
    return Symbol(badge, "marker", 2 * badge.radius + 3, draw), 1, at


def _building(building: Building, half_width: int, at: complex) -> Use:
    draw = partial(draw_building, building=building, half_width=half_width)
    reach = abs(building_reach(building, half_width))
    return Symbol((building, half_width), building.name, reach, draw), 1, at


def _draw_glyphs(painter: QPainter, patch: Patch, window: Window) -> None:
    @cache
    def symbol(glyph: Glyph, times: int) -> Symbol:
        """Near the size that it is shown at, since small glyphs get a bolder pen."""
        scale = window.scale * times
        draw = partial(draw_glyph, glyph=glyph, scale=scale, style=patch.style)
        key = glyph, scale, patch.style
        return Symbol(key, glyph.name, glyph_reach(window.zoom) * scale, draw)

    def use(glyph: Glyph, size: float, foot: complex) -> Use:
        times = 1 if size < 1.5 else 2 if size < 3 else 4
        return symbol(glyph, times), size / times, foot

    stamp(painter, (use(*placed) for placed in placed_glyphs(patch, window)))


def _draw_numbers(painter: QPainter, patch: Patch, window: Window) -> None:
    numbers, middles, style = hex_numbers(patch, window)
    inside = window.touches(middles, style.px).tolist()
    for number, at, shown in zip(numbers, middles.tolist(), inside, strict=True):
        if shown:
            draw_text(painter, number, style, at)


def _draw_picture(picture: Cutouts | BackdropPicture, painter: QPainter, window: Window) -> None:
    """Only the part in view, and finer than the rest, as far as it has the detail."""
    fine = _finer(window, 3)
    place = window.rect(fine.box)
    if isinstance(picture, BackdropPicture):
        pixels = math.prod(picture.density()) * window.width * window.height / window.scale**2
        with compressed(painter, pixels):
            painter.translate(place.topLeft())
            painter.scale(1 / fine.ratio, 1 / fine.ratio)
            picture.draw(painter, fine)
    else:  # joined, since viewers show seams between clipped pictures
        image = clear_image(fine.width, fine.height)
        with painting(image) as on_image:
            picture.draw(on_image, fine)
        with compressed(painter, fine.width * fine.height):
            painter.drawImage(place, image)
