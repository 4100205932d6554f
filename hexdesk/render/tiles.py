"""The cache of finished tiles, and what stands in for those that are not ready."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from hexdesk.grid.grid import Box
from hexdesk.render.overview import overview_reach
from hexdesk.render.patch import Patch
from hexdesk.render.survey import Survey
from hexdesk.render.tile import far_tile, is_near, near_tile, patch_area, survey_patch
from hexdesk.render.window import Window

TILE = 256
_FEWEST_KEPT = 160  # 40 MB; a view that needs more keeps twice its own tiles
_DRAFT_SCALE = 16.0


@dataclass(slots=True)
class _Tile:
    image: QImage
    fingerprint: object  # of the patch that it shows; None for a far tile
    trusted: bool = True  # False once the map has changed, until the fingerprint is checked


class Tiles:
    def __init__(self) -> None:
        self._tiles: OrderedDict[Window, _Tile] = OrderedDict()
        self._last_scale = 0.0

    def clear(self) -> None:
        self._tiles.clear()

    def doubt(self, box: Box | None) -> None:
        """The map has changed within a box of hex centres, or anywhere."""
        for window, tile in list(self._tiles.items()):
            if tile.fingerprint is not None:
                tile.trusted = False
            elif box is None or window.overlaps(box, overview_reach(window.scale)):
                del self._tiles[window]

    def paint(
        self, painter: QPainter, survey: Survey, view: Window, has_time: Callable[[], bool] | None
    ) -> bool:
        """Fill the view; False if part of it is a stand-in. Without `has_time`, none is."""
        windows = list(_covering(view))
        zooming = view.scale != self._last_scale and has_time is not None
        self._last_scale = view.scale
        wanted = [w for w in windows if w not in self._tiles or not self._tiles[w].trusted]
        # While the zoom keeps changing, new tiles would be thrown away after one frame.
        if wanted and not (zooming and self._donors(view) and len(wanted) > 2):
            self._renew(survey, wanted, view, has_time)
        ready = [w for w in windows if w in self._tiles and self._tiles[w].trusted]
        if len(ready) < len(windows):
            self._stand_in(painter, survey, view, set(windows) - set(ready))
        for window in ready:
            self._tiles.move_to_end(window)
            corner = window.left - view.left, window.top - view.top
            painter.drawImage(*corner, self._tiles[window].image)
        while len(self._tiles) > max(_FEWEST_KEPT, 2 * len(windows)):
            self._tiles.popitem(last=False)
        return len(ready) == len(windows)

    def _renew(
        self,
        survey: Survey,
        windows: list[Window],
        view: Window,
        has_time: Callable[[], bool] | None,
    ) -> None:
        """Check the doubted tiles, then paint from the middle outwards: at least one."""
        patches: dict[Window, Patch] = {}
        whole = survey_patch(survey, _around(windows)) if is_near(view) else None

        def patch_of(window: Window, whole: Patch) -> Patch:
            if window not in patches:
                patches[window] = whole.cropped(patch_area(whole.layout, window))
            return patches[window]

        for window in windows:
            if whole and (tile := self._tiles.get(window)):
                tile.trusted = tile.fingerprint == patch_of(window, whole).fingerprint()
                if not tile.trusted:
                    del self._tiles[window]
        middle = view.corner + complex(view.width - TILE, view.height - TILE) / 2
        missing = [window for window in windows if window not in self._tiles]
        for window in sorted(missing, key=lambda window: abs(window.corner - middle)):
            if whole:
                patch = patch_of(window, whole)
                tile = _Tile(near_tile(survey.scene, patch, window), patch.fingerprint())
            else:
                tile = _Tile(far_tile(survey, window), None)
            self._tiles[window] = tile
            if has_time and not has_time():
                break

    def _donors(self, view: Window) -> list[Window]:
        """Trusted tiles in view, of the one other zoom that can best be scaled to this one."""
        box = view.box
        by_scale: dict[float, list[Window]] = {}
        for window, tile in self._tiles.items():
            alike = window.scale != view.scale and 0.3 < view.scale / window.scale < 6
            if tile.trusted and alike and window.overlaps(box, 0):
                by_scale.setdefault(window.scale, []).append(window)

        def merit(windows: list[Window]) -> float:
            zoom = view.scale / windows[0].scale
            covered = min(len(windows) * (TILE * zoom) ** 2 / (view.width * view.height), 1)
            return covered - 0.15 * abs(math.log(zoom))

        return max(by_scale.values(), key=merit, default=[])

    def _stand_in(
        self, painter: QPainter, survey: Survey, view: Window, windows: set[Window]
    ) -> None:
        """Tiles of another zoom, scaled, over a draft of whatever they leave bare."""
        missing = QRegion()
        for window in windows:
            missing += _rect(window, view) & QRect(0, 0, view.width, view.height)
        donors = [(_rect(window, view), self._tiles[window].image) for window in self._donors(view)]
        donors = [(rect, image) for rect, image in donors if missing.intersects(rect)]
        for rect, _ in donors:
            missing -= QRegion(rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for rect, image in donors:
            painter.drawImage(rect, image)
        if not missing.isEmpty():
            bare = missing.boundingRect()
            left, top = view.left + bare.x(), view.top + bare.y()
            part = Window(left, top, bare.width(), bare.height(), view.scale, view.ratio)
            painter.setClipRegion(missing, Qt.ClipOperation.IntersectClip)
            painter.drawImage(QRectF(bare), *_draft(survey, part))
        painter.restore()


def _draft(survey: Survey, window: Window) -> tuple[QImage, QRectF]:
    """A small picture of the present scene, and the part of it that the window shows."""
    shrink = max(window.scale / _DRAFT_SCALE, 3)
    source = QRectF(*(side / shrink for side in window[:4]))
    bounds = source.toAlignedRect()
    small = Window(bounds.x(), bounds.y(), bounds.width(), bounds.height(), window.scale / shrink)
    if shrink > 4:
        image = near_tile(survey.scene, survey_patch(survey, small), small)
    else:
        image = far_tile(survey, small)
    return image, source.translated(-bounds.topLeft())


def _covering(view: Window) -> Iterator[Window]:
    for top in range(view.top - view.top % TILE, view.top + view.height, TILE):
        for left in range(view.left - view.left % TILE, view.left + view.width, TILE):
            yield Window(left, top, TILE, TILE, view.scale, view.ratio)


def _around(tiles: list[Window]) -> Window:
    lefts, tops = [tile.left for tile in tiles], [tile.top for tile in tiles]
    left, top = min(lefts), min(tops)
    return tiles[0]._replace(
        left=left, top=top, width=max(lefts) + TILE - left, height=max(tops) + TILE - top
    )


def _rect(tile: Window, view: Window) -> QRect:
    """Where a tile of any zoom lies in the view. Neighbours abut exactly."""
    zoom = view.scale / tile.scale
    left, top = round(tile.left * zoom), round(tile.top * zoom)
    right, bottom = round((tile.left + TILE) * zoom), round((tile.top + TILE) * zoom)
    return QRect(left - view.left, top - view.top, right - left, bottom - top)
