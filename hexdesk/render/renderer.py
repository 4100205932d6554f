"""The one renderer behind the editor, the projector and pictures."""

import math
import time
import weakref
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from hexdesk.grid.grid import Area, Box
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.render.annotations.layer import AnnotationLayer, Written, draw_annotations
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.lines.river_flow import FLOW_REACH
from hexdesk.render.patches.patch import Patch
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.table import STAMP_REACH
from hexdesk.render.tiles.cache import HasTime, TileCache
from hexdesk.render.tiles.layers import hex_reach, is_near, paint_near_tile, patch_area, read_patch
from hexdesk.render.tiles.overview import OverviewImage, overview_reach
from hexdesk.render.tiles.plan import PlanLayer
from hexdesk.world.changes import Change, Topic

_IN_TILES = {Topic.GROUND, Topic.TERRAINS, Topic.SITES, Topic.PATHS, Topic.REGIONS, Topic.KNOWLEDGE}
_IN_ANNOTATIONS = {Topic.SITES, Topic.LABELS, Topic.PATHS, Topic.REGIONS}
# Narrower pieces repeat more work, and wider ones make larger matrix products for each pixel.
_PRINT_TILE_PIXELS, _PRINT_TILE_UNITS = 1024, 64


class Imprint(NamedTuple):
    """All that the pixels of a near window depend on. It is much quicker to make than they are."""

    options: tuple[object, ...]
    patch: Patch
    annotations: list[tuple[object, ...]]

    @property
    def is_bare(self) -> bool:
        """Whether it shows only what lies beyond the map."""
        return "surface" not in self.patch.planes and not self.annotations

    def matches(self, other: "Imprint") -> bool:
        alike = (self.options, self.annotations) == (other.options, other.annotations)
        return alike and self.patch.differences(other.patch) is None


class MapRenderer:
    """Draws a scene through any camera. A complete picture depends on those two alone."""

    def __init__(self, scene: Scene, frame: Window | None = None) -> None:
        """`frame` is the whole of a picture, inside which all text is kept."""
        self._tiles, self._frame = TileCache(), frame
        self._unannotated: Window | None = None  # the last view, if some of its names had to wait
        self._unprepared: list[Window] = []
        self._read(scene)

    def _read(self, scene: Scene) -> None:
        self.scene, self._options = scene, _options(scene)
        self._reader = SceneReader(scene)
        self._plan = PlanLayer(scene) if scene.is_plan else None
        self._annotations = AnnotationLayer(self._reader, self._frame)
        # A weak reference, or every scene's world would wait for the garbage collector.
        annotations = weakref.proxy(self._annotations)
        self._reader.annotations_in = lambda box, zoom: annotations.boxes_in(box, zoom)

    def set_scene(self, scene: Scene) -> None:
        """Tiles that the new scene would paint the same are kept, whatever its extent and ids."""
        if _options(scene) == self._options:
            self._tiles.invalidate(None)
        else:
            self._tiles.clear()
        self._read(scene)

    def set_frame(self, camera: Camera) -> None:
        """Keep all text inside this view, for a picture that nobody can pan."""
        if (frame := Window.of(camera)) != self._frame:
            self._frame = frame
            self.set_scene(self.scene)

    def set_party(self, place: Hex | None) -> None:
        """Like `set_scene` with another `party`, but without reading the map again."""
        if place != self.scene.party:
            self.scene = self._reader.scene = replace(self.scene, party=place)
            self._annotations.refresh({Topic.LABELS})
            self._tiles.invalidate_near()  # hex numbers make way for the names that move

    def invalidate(self, changes: Iterable[Change]) -> Box | None:
        """Call after editing the scene's world or levels in place.

        If only the ground has changed, and the place is known, it returns a box around it.
        """
        changes = list(changes)
        topics = {change.topic for change in changes}
        if Topic.GRID in topics or _options(self.scene) != self._options:
            self.set_scene(self.scene)
            return None
        self._reader.refresh(topics)
        self._annotations.refresh(topics)
        places = [change.hexes for change in changes if change.topic in _IN_TILES]
        box = self._box_around(places, Topic.PATHS in topics)
        if places:
            self._tiles.invalidate(box)
        for change in changes:
            if change.topic is Topic.STAMPS:
                self._tiles.invalidate(self._box_around_stamps(change))
        if topics & _IN_ANNOTATIONS:  # hex numbers make way for them
            self._tiles.invalidate_near()
        return box if topics == {Topic.GROUND} else None

    def reach(self, camera: Camera) -> float:
        """How far from a change to the ground, in map units, the picture can differ."""
        view = Window.of(camera)
        return hex_reach(self._reader, view.zoom) if is_near(view) else overview_reach(view)

    def paint(
        self,
        painter: QPainter,
        camera: Camera,
        budget_ms: float | None = None,
        under_annotations: Callable[[], None] | None = None,
        part: QRect | None = None,
    ) -> bool:
        """Fill the viewport, and return False if some detail had to wait for the next call.

        `under_annotations` draws, in logical pixels, over the ground but under markers and names.
        `part`, also in those, tells that the painter is clipped to it.
        """
        view, has_time = Window.of(camera), None if budget_ms is None else _deadline(budget_ms)
        if view.width <= 0 or view.height <= 0:
            return True
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.scale(1 / camera.ratio, 1 / camera.ratio)
        # At 125% a widget can begin on half a pixel, where Qt would round tiles apart.
        origin = painter.deviceTransform()
        painter.translate(*(math.floor(at + 0.5) - at for at in (origin.dx(), origin.dy())))
        shown = QRect(0, 0, view.width, view.height)
        painter.setClipRect(shown, Qt.ClipOperation.IntersectClip)
        if part:
            sides = part.x() - 1, part.y() - 1, part.width() + 2, part.height() + 2
            shown &= QRectF(*(side * camera.ratio for side in sides)).toAlignedRect()
        # Laid out first, so that names are there at once and tiles get the time that is left.
        sprites, all_placed = self._annotations.sprites(view, has_time, shown)
        self._unannotated = None if all_placed else view
        if self._plan:
            all_painted = self._plan.paint(painter, view, hurried=has_time is not None)
        else:
            all_painted = self._tiles.paint(painter, self._reader, view, has_time, shown)
        if under_annotations:
            painter.save()
            painter.scale(camera.ratio, camera.ratio)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            under_annotations()
            painter.restore()
        draw_annotations(painter, sprites)
        painter.restore()
        return all_placed and all_painted

    def annotations_in(self, box: Box, camera: Camera) -> tuple[Points, Points] | None:
        """The middles and half sizes of markers and names, in map units. None while some wait."""
        return (
            None if self._unannotated else self._annotations.boxes_in(box, Window.of(camera).zoom)
        )

    def texts_in(self, box: Box, camera: Camera) -> list[Written]:
        """The names and labels that may touch a box, which is in map units."""
        return self._annotations.texts_in(box, Window.of(camera).zoom)

    def refine(self, budget_ms: float) -> bool:
        """Go on with what the last `paint` left undone. True when it is time to paint again."""
        has_time = _deadline(budget_ms)
        if self._unannotated is None:
            return (
                self._plan.is_ready() if self._plan else self._tiles.refine(self._reader, has_time)
            )
        if self._annotations.prepare(self._unannotated, has_time):
            self._unannotated = None
        return False

    def look_ahead(self, budget_ms: float) -> bool:
        """Prepare what a pan from the last view would show. True when nothing is left to do."""
        if self._plan:
            return True
        has_time, around = _deadline(budget_ms), self._tiles.surroundings
        annotated = self._annotations.prepare(around, has_time)
        return annotated and self._tiles.refine(self._reader, has_time, around)

    def expect(self, cameras: Iterable[Camera]) -> None:
        """Name the views that a zoom is likely to bring next. Their tiles are never spare."""
        self._tiles.expected = [] if self._plan else [Window.of(camera) for camera in cameras]
        self._unprepared = list(self._tiles.expected)

    def prepare_expected(self, budget_ms: float) -> bool:
        """Prepare the names and tiles of those views. True when nothing is left to do."""
        has_time = _deadline(budget_ms)
        while self._unprepared:
            view = self._unprepared[0]
            annotated = self._annotations.prepare_zoom(view, has_time)
            if not (annotated and self._tiles.refine(self._reader, has_time, view)):
                return False
            del self._unprepared[0]  # for good, even if the next one pushes it out of a cache
        return True

    def drop_spare_tiles(self) -> None:
        """Free all tiles but those in and just around the last view, and those expected."""
        self._tiles.drop_spare()

    def paint_once(self, painter: QPainter, view: Window) -> None:
        """Paint in device pixels and keep no tiles, for a picture that is drawn only once."""
        if self._plan:
            self._plan.paint(painter, view, hurried=False)
        elif is_near(view):
            whole = read_patch(self._reader, view)
            step = min(_PRINT_TILE_PIXELS, round(_PRINT_TILE_UNITS * view.scale))
            for left in range(0, view.width, step):
                width = min(step, view.width - left)
                window = view._replace(left=view.left + left, width=width)
                patch = whole.cropped(patch_area(self._reader, window))
                painter.drawImage(left, 0, paint_near_tile(self._reader, patch, window))
        else:
            painter.drawImage(0, 0, OverviewImage(self._reader, view).image(view))
        draw_annotations(painter, self._annotations.sprites(view, None)[0])

    def imprint(self, view: Window) -> Imprint | None:
        """None for a plan or a far view, which have to be painted to be compared."""
        if self._plan or not is_near(view):
            return None
        sprites = self._annotations.sprites(view, None)[0]
        placed: list[tuple[object, ...]] = [(item.text, *rest) for item, *rest in sprites]
        return Imprint(self._options, read_patch(self._reader, view), placed)

    def _box_around_stamps(self, change: Change) -> Box | None:
        """As they were, and as they are."""
        world = self.scene.world
        stamps = [*(change.replaced or {}).values(), *map(world.stamps.get, change.keys)]
        if not (change.hexes and any(stamps)):
            return None
        reach = max(stamp.size for stamp in stamps if stamp) * STAMP_REACH
        return world.grid.box(world.grid.area_of(*change.hexes).grown(math.ceil(reach / 1.5) + 2))

    def _box_around(self, places: list[tuple[Ints, Ints] | None], rerouted: bool) -> Box | None:
        """A box around edited hexes. None if they are unknown, or too many for it to save time."""
        known = [hexes for hexes in places if hexes is not None and len(hexes[0])]
        if not known or any(hexes is None for hexes in places):
            return None
        if sum(len(q) for q, _ in known) > 100_000:
            return None
        grid = self.scene.world.grid
        left, top, right, bottom = zip(*(grid.area_of(*hexes) for hexes in known), strict=True)
        area = Area(min(left), min(top), max(right), max(bottom))
        # A change to a river alters its width for a long way downstream.
        flows = rerouted or self._reader.has_river(area)
        return grid.box(area.grown(FLOW_REACH if flows else 0))


def _deadline(budget_ms: float) -> HasTime:
    deadline = time.perf_counter() + budget_ms / 1000
    return lambda: time.perf_counter() < deadline


def _options(scene: Scene) -> tuple[object, ...]:
    """What changes the look of tiles without showing in their patches."""
    grid = scene.world.grid
    options = scene.for_players, scene.numbers, scene.sextants, scene.heights, scene.regions
    look = scene.style, scene.has_buildings, scene.desk, scene.hidden, scene.world.hidden_groups
    backdrop = scene.world.settings.backdrop
    pictures = backdrop, backdrop and scene.terrain_tint, scene.cutouts is None, scene.has_art
    layout = grid.orientation, grid.shifted, grid.numbering
    return layout, scene.levels is None, look, options, pictures
