"""Markers and text, which lie over the tiles and are drawn in every frame.

They are laid out cell by cell. Until a cell is ready, it shows what the last frame had there.
"""

import math
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from hexdesk.base.checkpoints import checkpoint, with_checkpoints
from hexdesk.grid.grid import Box
from hexdesk.render.annotations.path_names import PathName
from hexdesk.render.annotations.placement import (
    CELL_PX,
    Annotation,
    Cell,
    Placement,
    by_depth,
    cells_in,
)
from hexdesk.render.annotations.placement_cache import PlacementCache, step_zoom
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.graphics.sprites import Sprite
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.markers.buildings import building_sprite
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.style.sketch import style_for
from hexdesk.render.text.lettering import TextStyle, draw_outlined, text_sprites
from hexdesk.world.changes import Topic

_LARGEST_SPRITE = 1400  # pixels across
# Layout gets this many seconds even in a late frame, because names that came late would blink.
_LEAST_S = 0.006
_FIRST_S = 0.015  # the first frame has no earlier one to fall back on
_ZOOMING_S = 0.001  # the next frame may have no use for the work
_CELLS_AT_ONCE = 4  # between two checks of the time
_MOST_SHRINKING = 3.5  # after zooming out by more, the last frame's annotations would pile up


class PlacedSprite(NamedTuple):
    """An annotation that is ready to draw, and where it goes in a view."""

    item: Annotation
    x: int  # the middle, in device pixels from the view's corner
    y: int
    picture: Sprite | TextStyle  # a style for text that is too large for a sprite


class Written(NamedTuple):
    """A piece of text as it lies in a view, for the tool that picks it up."""

    subject: object  # the site, label or region
    text: str
    style: TextStyle
    anchor: complex  # in map units, like the next
    middle: complex
    zoom: float  # of the view
    placed: bool  # whether it is a name that the GM has placed


class _Ready(NamedTuple):
    zoom: float  # of the annotation's placement
    point: complex  # its anchor in map units
    offset: complex  # from there to its middle, in device pixels
    picture: Sprite | TextStyle


_Finished = dict[Cell, dict[Annotation, _Ready]]


class AnnotationLayer:
    """Lays out a scene's annotations for any view. The caller draws them."""

    def __init__(self, reader: SceneReader, frame: Window | None = None) -> None:
        self._reader, self._placements = reader, PlacementCache(reader, frame)
        self._by_placement: WeakKeyDictionary[Placement, _Finished] = WeakKeyDictionary()
        self._zoom, self._ratio = 0.0, 0.0  # this and what follows describe the last frame
        self._finished: _Finished = {}
        self._shown: dict[Annotation, _Ready] = {}
        self._edited: complex | None = None  # the last edit's place, which is laid out first
        self._whole: tuple[Window, list[PlacedSprite]] | None = None  # if it was complete
        self._outdated = True  # whether the scene has been edited since

    def refresh(self, topics: set[Topic]) -> None:
        """Follow an edit. Call it after `SceneReader.refresh`."""
        if topics & {Topic.SITES, Topic.LABELS, Topic.PATHS, Topic.REGIONS}:
            edits, self._whole, self._outdated = self._placements.follow(topics), None, True
            gone, shown = set(map(id, edits.gone)), self._shown
            self._shown = {item: shown[item] for item in shown if id(item.subject) not in gone}
            self._edited = next(iter(edits.points), self._edited)

    def sprites(
        self, view: Window, has_time: Callable[[], bool] | None, part: QRect | None = None
    ) -> tuple[list[PlacedSprite], bool]:
        """What to draw, most important first, and whether that is everything.

        It may leave out what cannot touch a `part` of the view.
        """
        if not (self._whole and self._whole[0].holds(view)):
            return self._lay_out(view, has_time)
        whole, sprites = self._whole
        left, top, right, bottom = _reach(view.part(part) if part else view, self._zoom)
        across, down = whole.left - view.left, whole.top - view.top
        return [
            PlacedSprite(item, x + across, y + down, picture)
            for item, x, y, picture in sprites
            if item.top < bottom and top < item.bottom and item.left < right and left < item.right
        ], True

    def _lay_out(
        self, view: Window, has_time: Callable[[], bool] | None
    ) -> tuple[list[PlacedSprite], bool]:
        began, zoom = perf_counter(), step_zoom(view.zoom)
        self._whole = None  # in case the work is cancelled
        box = _reach(view, zoom)
        cells = list(cells_in(*box))
        fresh = view.ratio != self._ratio
        zooming = zoom != self._zoom and not fresh
        if fresh:
            self._shown = {}
            self._by_placement.clear()
        placement = self._placements.trimmed(zoom, len(cells))
        self._finished, self._zoom, self._ratio = self._kept(placement, cells), zoom, view.ratio
        if wanted := self._unfinished(cells, box):
            until = began + (_ZOOMING_S if zooming else _FIRST_S if fresh else _LEAST_S)
            for _ in self._finishing(zoom, wanted, _CELLS_AT_ONCE if has_time else len(wanted)):
                if not has_time:
                    checkpoint()
                elif perf_counter() > until and (zooming or not has_time()):
                    break
        complete = len(self._finished) == len(cells)
        ready = self._ready_in(box)
        self._shown = ready if complete else self._with_placeholders(ready, cells[0], cells[-1])
        sprites, scale, left, top = [], view.scale, view.left, view.top
        for item in sorted(self._shown, key=by_depth):
            _, point, offset, picture = self._shown[item]
            at = point * scale + offset
            sprites.append(PlacedSprite(item, round(at.real) - left, round(at.imag) - top, picture))
        self._whole, self._outdated = (view, sprites) if complete else None, False
        return sprites, complete

    def _kept(self, placement: Placement, cells: list[Cell]) -> _Finished:
        """Forget all but these cells, and those of them that an edit has unsettled."""
        old = self._by_placement.get(placement, {})
        kept = {at: old[at] for at in cells if at in old and at in placement.settled}
        self._by_placement[placement] = kept
        return kept

    def prepare(self, view: Window, has_time: Callable[[], bool]) -> bool:
        """Lay out the last view, or one around it, ahead of a frame. True once it is ready."""
        if self._outdated or (self._whole and self._whole[0].holds(view)):
            return True
        box = _reach(view, self._zoom)
        wanted = self._unfinished(list(cells_in(*box)), box)
        finished = all(has_time() for _ in self._finishing(self._zoom, wanted, _CELLS_AT_ONCE))
        return finished and self._lay_out(view, None)[1]

    def prepare_zoom(self, view: Window, has_time: Callable[[], bool]) -> bool:
        """Like `prepare`, for a view at another zoom. The last frame's layout stays as it is."""
        if (zoom := step_zoom(view.zoom)) == self._zoom:  # at the end of the range
            return True
        cells = list(cells_in(*_reach(view, zoom)))
        finished = self._kept(self._placements.at(zoom), cells)
        wanted = [cell for cell in cells if cell not in finished]
        return all(has_time() for _ in self._finishing(zoom, wanted, 1))

    def placed(self, view: Window) -> Iterator[tuple[Annotation, complex]]:
        """For vector output: the annotations and their middles, least important first."""
        zoom = step_zoom(view.zoom)
        for item, place in reversed(self._places(_reach(view, zoom), zoom)):
            yield item, item.anchor * view.scale / zoom + place * view.ratio - view.corner

    def boxes_in(self, box: Box, zoom: float) -> tuple[Points, Points]:
        """The middles and half sizes of the annotations that may touch a box, all in map units."""
        own_zoom = step_zoom(zoom)
        boxes = [
            (item.anchor / own_zoom + (place + part) / zoom, item.half / zoom)
            for item, place in self._places(Box(*(side * own_zoom for side in box)), own_zoom)
            for part in item.parts
        ]
        middles, halves = np.array(boxes, np.complex128).reshape(-1, 2).T
        return middles, halves

    def texts_in(self, box: Box, zoom: float) -> list[Written]:
        """Those that may touch a box, which is in map units."""
        own = step_zoom(zoom)
        texts = []
        for item, place in self._places(Box(*(side * own for side in box)), own):
            if item.style and not isinstance(item.subject, PathName):  # that goes with its path
                anchor = item.anchor / own
                where = anchor, anchor + place / zoom, zoom
                texts.append(Written(item.subject, item.text, item.style, *where, item.placed))
        return texts

    def _places(self, box: Box, zoom: float) -> list[tuple[Annotation, complex]]:
        placement = self._placements.at(zoom)
        items = placement.annotations_in(box)
        for item in with_checkpoints(items):
            if not item.settled:
                placement.settle(item)
        return [(item, item.place) for item in items if item.place is not None]

    def _unfinished(self, cells: list[Cell], box: Box) -> list[Cell]:
        """The cells still to lay out, nearest first to the last edit or else to the middle."""
        middle = complex(box.left + box.right, box.top + box.bottom) / 2
        first = middle if self._edited is None else self._edited * self._zoom
        first, self._edited = first / CELL_PX - (0.5 + 0.5j), None
        wanted = [cell for cell in cells if cell not in self._finished]
        return sorted(wanted, key=lambda cell: abs(complex(*cell) - first))

    def _finishing(self, zoom: float, cells: list[Cell], at_once: int) -> Iterator[None]:
        """Lay out cells. It yields only after work that is kept, so every frame makes progress."""
        placement = self._placements.at(zoom)
        finished = self._by_placement.setdefault(placement, {})
        for first in range(0, len(cells), at_once):
            placed = {}
            for cell in cells[first : first + at_once]:
                yield from placement.settling(cell)
                placed[cell] = [s for s in placement.cells[cell] if s.place is not None]
            ready = self._make_ready(zoom, {item for items in placed.values() for item in items})
            for cell, items in placed.items():
                finished[cell] = {item: ready[item] for item in items}
            yield

    def _make_ready(self, zoom: float, items: set[Annotation]) -> dict[Annotation, _Ready]:
        ratio, look = self._ratio, self._reader.style
        # Reuse the sprites in view, of which there may be more than the cache holds.
        pictures = {item: self._shown[item].picture for item in items if item in self._shown}
        texts = {}
        for item in items - pictures.keys():
            if item.building:
                pictures[item] = building_sprite(item.building, marker_radius(item, ratio))
                continue
            if item.style is None:
                radius = marker_radius(item, ratio)
                drawn = style_for(look, item.sketched)
                pictures[item] = site_badge(
                    item.text, radius, item.gm_only, drawn, item.icon, item.sighting
                )
                continue
            style = text_style(item, ratio)
            if abs(style.ems(item.text)) * style.px > _LARGEST_SPRITE:
                pictures[item] = style
            else:
                texts[item] = item.text, style
        sprites = text_sprites(texts.values())
        pictures.update((item, sprites[text]) for item, text in texts.items())
        return {
            item: _Ready(zoom, item.anchor / zoom, (item.place or 0) * ratio, picture)
            for item, picture in pictures.items()
        }

    def _ready_in(self, box: Box) -> dict[Annotation, _Ready]:
        left, top, right, bottom = box
        return {
            item: ready
            for items in self._finished.values()
            for item, ready in items.items()
            if item.top < bottom and top < item.bottom and item.left < right and left < item.right
        }

    def _with_placeholders(
        self, ready: dict[Annotation, _Ready], first: Cell, last: Cell
    ) -> dict[Annotation, _Ready]:
        """Mix new and old: each annotation is new if the cell nearest its anchor is ready."""
        per_unit = self._zoom / CELL_PX

        def is_finished(point: complex) -> bool:
            column = min(max(math.floor(point.real * per_unit), first[0]), last[0])
            row = min(max(math.floor(point.imag * per_unit), first[1]), last[1])
            return (column, row) in self._finished

        nearest = self._zoom * _MOST_SHRINKING
        old = {item: one for item, one in self._shown.items() if one.zoom < nearest}
        if not self._finished:
            return old
        old = {item: one for item, one in old.items() if not is_finished(one.point)}
        return old | {item: one for item, one in ready.items() if is_finished(one.point)}


def draw_annotations(painter: QPainter, sprites: list[PlacedSprite]) -> None:
    for item, x, y, picture in reversed(sprites):
        if isinstance(picture, Sprite):
            painter.drawImage(x + picture.left, y + picture.top, picture.image)
        else:
            draw_outlined(painter, item.text, picture, complex(x, y))


def _reach(view: Window, zoom: float) -> Box:
    left, top, right, bottom = (side * zoom for side in view.box)
    slack = 16  # for halos and shadows
    return Box(left - slack, top - slack, right + slack, bottom + slack)


def marker_radius(item: Annotation, ratio: float) -> int:
    return max(round(item.half.real * ratio), 1)


def text_style(item: Annotation, ratio: float) -> TextStyle:
    assert item.style
    px = max(round(item.style.px * ratio), 1)
    return item.style if px == item.style.px else item.style._replace(px=px)
