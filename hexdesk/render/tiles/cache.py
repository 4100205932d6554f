"""The cache of tiles, and the placeholders for those that are not ready."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from typing import cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from hexdesk.base.checkpoints import checkpoint
from hexdesk.grid.grid import Box
from hexdesk.render.geometry.window import Window
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.tiles.drafts import DraftImage
from hexdesk.render.tiles.layers import PATCH_REACH
from hexdesk.render.tiles.overview import overview_reach
from hexdesk.render.tiles.repaint import CachedTile, is_finished, repaint_steps

_FEWEST_KEPT = 22
_MARGIN, _MOST_AHEAD = 80, 256  # pixels

HasTime = Callable[[], bool]  # True while there is time left


class TileCache:
    """One view's tiles at the zooms last shown. It never draws a tile that is out of date."""

    def __init__(self) -> None:
        self._tiles: OrderedDict[Window, CachedTile] = OrderedDict()
        self._view = Window(0, 0, 0, 0, 1.0)  # the last one
        self.surroundings = self._view  # that, and what a pan is likely to show next
        self.expected: list[Window] = []  # views at other zooms, whose tiles are kept as well
        self._forget_progress()

    def _forget_progress(self) -> None:
        self._whole: Window | None = None  # a view whose tiles are all finished
        self._stop()

    def _stop(self) -> None:
        self._in_progress: set[Window] = set()
        self._work: Iterator[None] = iter(())

    def clear(self) -> None:
        self._tiles.clear()
        self._forget_progress()

    def drop_spare(self) -> None:
        for window in self._spare():
            del self._tiles[window]
        self._stop()

    def _spare(self) -> list[Window]:
        """The tiles that no view is likely to need, those shown longest ago first."""
        needed = {at for view in (self.surroundings, *self.expected) for at in _covering(view)}
        return [window for window in self._tiles if window not in needed]

    def invalidate(self, box: Box | None) -> None:
        """The ground has changed within a box, or with None anywhere."""
        self._forget_progress()
        for window, tile in list(self._tiles.items()):
            if tile.patch:
                tile.valid &= box is not None and not window.overlaps(box, PATCH_REACH)
            elif box is None:
                del self._tiles[window]
            elif window.overlaps(box, reach := overview_reach(window)):
                tile.valid, tile.changed = False, tile.changed | window.pixels(box, reach)

    def invalidate_near(self) -> None:
        self._forget_progress()
        for tile in self._tiles.values():
            if tile.patch:
                tile.valid = False

    def paint(
        self,
        painter: QPainter,
        reader: SceneReader,
        view: Window,
        has_time: HasTime | None,
        part: QRect,
    ) -> bool:
        """Fill a part of the view. False if it has placeholders, which only `has_time` allows."""
        windows, zoomed = _covering(view), view.scale != self._view.scale
        if view != self._view:
            panning = not zoomed and view.bounds.intersects(self._view.bounds)
            self.surroundings = _surroundings(view, self._view if panning else view)
            self._view = view
        wanted = [] if view == self._whole else self._unfinished(windows)
        if has_time is None:
            self._stop()
            self._repaint(reader, wanted, None)
        elif zoomed:
            # While the zoom keeps changing, new tiles would be thrown away after one frame.
            if len(wanted) <= 2 or not self._scalable(view):
                self._repaint(reader, wanted, has_time)
        elif has_time() or any(self._is_invalid(window) for window in wanted):
            self._repaint(reader, wanted, has_time)
        due = _covering(view.part(part))
        usable = {at: tile for at in due if (tile := self._tiles.get(at)) and tile.valid}
        places = {at: at.bounds.translated(-view.left, -view.top) for at in usable}
        if wanted:
            missing = reduce(QRegion.subtracted, map(QRegion, places.values()), QRegion(part))
            self._draw_placeholder(painter, reader, view, missing)
        for window, tile in usable.items():
            self._tiles.move_to_end(window)
            painter.drawImage(places[window].topLeft(), tile.image)
        complete = not self._unfinished(wanted)
        self._whole = view if complete else None
        # The second viewful gives placeholders during a zoom.
        viewfuls = 1 if complete and reader.scene.for_players else 2
        if (excess := len(self._tiles) - max(_FEWEST_KEPT, viewfuls * len(windows))) > 0:
            for window in self._spare()[:excess]:
                del self._tiles[window]
        return complete

    def refine(self, reader: SceneReader, has_time: HasTime, view: Window | None = None) -> bool:
        """Work on the tiles of a view, or else of the last one; True once all are ready."""
        wanted = self._unfinished(_covering(view or self._view))
        self._repaint(reader, wanted, has_time)
        return not self._unfinished(wanted)

    def _is_invalid(self, window: Window) -> bool:
        return window in self._tiles and not self._tiles[window].valid

    def _unfinished(self, windows: list[Window]) -> list[Window]:
        return [window for window in windows if not is_finished(self._tiles, window)]

    def _repaint(
        self, reader: SceneReader, windows: list[Window], has_time: HasTime | None
    ) -> None:
        """Resume painting some tiles. It makes progress even if there is no time left."""
        if not windows:
            return
        if not self._in_progress.issuperset(windows):
            self._in_progress = set(windows)
            self._work = repaint_steps(self._tiles, reader, windows, drafts=bool(has_time))
        for _ in self._work:
            if has_time and not has_time():
                return
            checkpoint()
        self._stop()

    def _scalable(self, view: Window) -> list[Window]:
        """Valid tiles in view, of the one other zoom that can best be scaled to this one."""
        box = view.box
        by_scale: dict[float, list[Window]] = {}
        for window, tile in self._tiles.items():
            alike = window.scale != view.scale and 0.3 < view.scale / window.scale < 4
            if tile.valid and alike and window.overlaps(box, 0):
                by_scale.setdefault(window.scale, []).append(window)

        def merit(windows: list[Window]) -> float:
            zoom = view.scale / windows[0].scale
            covered = len(windows) * (windows[0].width * zoom) ** 2 / (view.width * view.height)
            return min(covered, 1) - 0.15 * abs(math.log(zoom))

        return max(by_scale.values(), key=merit, default=[])

    def _draw_placeholder(
        self, painter: QPainter, reader: SceneReader, view: Window, missing: QRegion
    ) -> None:
        """Draw tiles of another zoom, scaled, and a draft of whatever they leave bare."""
        if missing.isEmpty():
            return
        for window in self._scalable(view):
            image, rect = self._tiles[window].image, _rect(window, view)
            _stretch(painter, missing & QRegion(rect), rect, image, QRectF(image.rect()))
            missing -= QRegion(rect)
        if not missing.isEmpty():
            window = view.part(bare := missing.boundingRect())
            draft = DraftImage.rough(reader, window)
            _stretch(painter, missing, bare, *draft.part(window.bounds))


def _stretch(
    painter: QPainter, within: QRegion, target: QRect, image: QImage, source: QRectF
) -> None:
    """One rectangle at a time, since Qt's quick way of scaling takes no other shape of clip."""
    for rect in cast(Iterable[QRect], within):
        painter.save()
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        painter.drawImage(QRectF(target), image, source)
        painter.restore()


def _side(view: Window) -> int:
    """A tile's side in pixels. Smaller ones repeat more work; larger ones lie more out of view."""
    return 384 if view.ratio < 1.75 else 512


@lru_cache(maxsize=8)
def _covering(view: Window) -> list[Window]:
    side = _side(view)
    return [
        Window(left, top, side, side, view.scale, view.ratio)
        for top in range(view.top - view.top % side, view.top + view.height, side)
        for left in range(view.left - view.left % side, view.left + view.width, side)
    ]


def _surroundings(view: Window, last: Window) -> Window:
    """The view with a margin, and wherever a pan will have brought it in a few more frames."""
    right, down = (
        max(min(8 * (now - before), _MOST_AHEAD), -_MOST_AHEAD)
        for now, before in ((view.left, last.left), (view.top, last.top))
    )
    now = view.bounds
    return view.showing(
        now.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN) | now.translated(right, down)
    )


def _rect(tile: Window, view: Window) -> QRect:
    """Where a tile of any zoom lies in the view. Neighbours abut exactly."""
    zoom = view.scale / tile.scale
    left, top = round(tile.left * zoom), round(tile.top * zoom)
    right, bottom = round((tile.left + tile.width) * zoom), round((tile.top + tile.height) * zoom)
    return QRect(left - view.left, top - view.top, right - left, bottom - top)
