"""The cache of tiles, and what stands in for those that are not ready.

A near tile remembers the patch that it shows. After any change to the map, comparing that with a
fresh patch tells exactly whether the tile still holds, so no edit has to say what it touched.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import groupby

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from hexdesk.grid.grid import Box
from hexdesk.render.drafts import Draft, is_affordable
from hexdesk.render.overview import Overview, overview_reach
from hexdesk.render.patch import Patch
from hexdesk.render.survey import Survey
from hexdesk.render.tile import HEX_REACH, is_near, near_tile, patch_area, survey_patch
from hexdesk.render.window import Window

TILE = 256
_FEWEST_PIXELS_KEPT = 96 * TILE**2  # 24 MB; a view that needs more keeps twice its own tiles

Clock = Callable[[], bool]  # True while there is time left


@dataclass(slots=True)
class _Tile:
    image: QImage
    patch: Patch | None  # None for a far tile
    trusted: bool = True  # False once the map has changed, until the patch is checked
    finished: bool = True  # False if a draft has been pasted over a part that changed


class Tiles:
    def __init__(self) -> None:
        self._tiles: OrderedDict[Window, _Tile] = OrderedDict()
        self._last_view = Window(0, 0, 0, 0, 0.0)

    def clear(self) -> None:
        self._tiles.clear()

    def doubt(self, box: Box | None) -> None:
        """The map has changed within a box, or anywhere."""
        self.doubt_near()
        for window, tile in list(self._tiles.items()):
            if not tile.patch and (not box or window.overlaps(box, overview_reach(window.scale))):
                del self._tiles[window]

    def doubt_near(self) -> None:
        for tile in self._tiles.values():
            tile.trusted = tile.patch is None

    def paint(self, painter: QPainter, survey: Survey, view: Window, clock: Clock | None) -> bool:
        """Fill the view; False if part of it is a stand-in. Without a clock, none is."""
        windows = list(_covering(view))
        last, self._last_view = self._last_view, view
        wanted = [window for window in windows if not self._is_finished(window)]
        if clock is None:
            self._renew(survey, wanted, view, None)
        elif view.scale != last.scale:
            # While the zoom keeps changing, new tiles would be thrown away after one frame.
            if len(wanted) <= 2 or not self._donors(view):
                self._renew(survey, wanted, view, clock)
        elif wanted:
            self._renew(survey, wanted, view, clock)
        elif clock():
            ahead = [w for w in _covering(_ahead(view, last)) if not self._is_finished(w)]
            self._renew(survey, ahead, view, clock)
        usable = [w for w in windows if w in self._tiles and self._tiles[w].trusted]
        if len(usable) < len(windows):
            self._stand_in(painter, survey, view, set(windows) - set(usable))
        for window in usable:
            self._tiles.move_to_end(window)
            corner = window.left - view.left, window.top - view.top
            painter.drawImage(*corner, self._tiles[window].image)
        while len(self._tiles) > max(_FEWEST_PIXELS_KEPT // _side(view) ** 2, 2 * len(windows)):
            self._tiles.popitem(last=False)
        return all(map(self._is_finished, wanted))

    def _is_finished(self, window: Window) -> bool:
        tile = self._tiles.get(window)
        return tile is not None and tile.trusted and tile.finished

    def _renew(
        self, survey: Survey, windows: list[Window], view: Window, clock: Clock | None
    ) -> None:
        """Makes some progress even if there is no time left."""
        if not windows:
            return
        if is_near(view):
            work = self._renew_near(survey, windows, view, hurried=clock is not None)
        else:
            work = self._renew_far(survey, windows)
        for _ in work:
            if clock and not clock():
                break

    def _renew_far(self, survey: Survey, windows: list[Window]) -> Iterator[None]:
        """Pauses after each row of tiles."""
        for _, group in groupby(windows, lambda window: window.top):
            row = list(group)
            overview = Overview(survey, _around(row))
            self._tiles.update((window, _Tile(overview.image(window), None)) for window in row)
            yield

    def _renew_near(
        self, survey: Survey, windows: list[Window], view: Window, hurried: bool
    ) -> Iterator[None]:
        """Pauses after each tile. Gaps come first, from the middle outwards."""
        whole = survey_patch(survey, _around(windows))
        patch_of = cache(lambda window: whole.cropped(patch_area(survey, window)))
        outdated = {}
        for window in windows:
            if (tile := self._tiles.get(window)) and tile.patch and not tile.trusted:
                if box := tile.patch.differences(patch_of(window)):
                    outdated[window] = window.pixels(box, max(HEX_REACH, survey.art_reach))
                    tile.finished = False
                tile.patch, tile.trusted = patch_of(window), True
        # Outdated tiles are mended or dropped before the first pause, so none is ever shown.
        if self._mend(survey, outdated, view, hurried):
            yield
        middle = view.corner + complex(view.width - _side(view), view.height - _side(view)) / 2
        for window in sorted(windows, key=lambda w: (w in self._tiles, abs(w.corner - middle))):
            if not self._is_finished(window):
                patch = patch_of(window)
                self._tiles[window] = _Tile(near_tile(survey, patch, window), patch)
                yield

    def _mend(
        self, survey: Survey, outdated: dict[Window, QRect], view: Window, hurried: bool
    ) -> bool:
        """Paste one draft over what an edit changed. A brush then never makes tiles blink."""
        outdated = {window: rect for window, rect in outdated.items() if not rect.isEmpty()}
        if not outdated:
            return False
        changed = view.showing(reduce(QRect.united, outdated.values()))
        if not hurried or not is_affordable(changed):
            for window in outdated:
                del self._tiles[window]
            return False
        draft = Draft.fine(survey, changed)
        for window, rect in outdated.items():
            with QPainter(self._tiles[window].image) as painter:
                target = QRectF(rect.translated(-window.left, -window.top))
                painter.drawImage(target, *draft.part(rect))
        return True

    def _donors(self, view: Window) -> list[Window]:
        """Trusted tiles in view, of the one other zoom that can best be scaled to this one."""
        box = view.box
        by_scale: dict[float, list[Window]] = {}
        for window, tile in self._tiles.items():
            alike = window.scale != view.scale and 0.3 < view.scale / window.scale < 4
            if tile.trusted and alike and window.overlaps(box, 0):
                by_scale.setdefault(window.scale, []).append(window)

        def merit(windows: list[Window]) -> float:
            zoom = view.scale / windows[0].scale
            covered = len(windows) * (windows[0].width * zoom) ** 2 / (view.width * view.height)
            return min(covered, 1) - 0.15 * abs(math.log(zoom))

        return max(by_scale.values(), key=merit, default=[])

    def _stand_in(
        self, painter: QPainter, survey: Survey, view: Window, windows: set[Window]
    ) -> None:
        """Tiles of another zoom, scaled, and a draft of whatever they leave bare."""
        missing = QRegion()
        for window in windows:
            missing += _rect(window, view) & QRect(0, 0, view.width, view.height)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for window in self._donors(view):
            if missing.intersects(rect := _rect(window, view)):
                painter.drawImage(rect, self._tiles[window].image)
                missing -= QRegion(rect)
        if not missing.isEmpty():
            bare = missing.boundingRect()
            in_picture = bare.translated(view.left, view.top)
            draft = Draft.rough(survey, view.showing(in_picture))
            painter.setClipRegion(missing, Qt.ClipOperation.IntersectClip)
            painter.drawImage(QRectF(bare), *draft.part(in_picture))
        painter.restore()


def _side(view: Window) -> int:
    """Much of a tile's cost is the same at any size, so a dense screen gets larger ones."""
    return TILE * min(max(round(2 * view.ratio), 2), 4) // 2


def _covering(view: Window) -> Iterator[Window]:
    side = _side(view)
    for top in range(view.top - view.top % side, view.top + view.height, side):
        for left in range(view.left - view.left % side, view.left + view.width, side):
            yield Window(left, top, side, side, view.scale, view.ratio)


def _ahead(view: Window, last: Window) -> Window:
    """Where a pan will have brought the view in a few more frames."""
    right, down = (
        max(min(8 * (now - before), TILE), -TILE)
        for now, before in ((view.left, last.left), (view.top, last.top))
    )
    return view._replace(left=view.left + right, top=view.top + down)


def _around(tiles: list[Window]) -> Window:
    return tiles[0].showing(reduce(QRect.united, (QRect(*tile[:4]) for tile in tiles)))


def _rect(tile: Window, view: Window) -> QRect:
    """Where a tile of any zoom lies in the view. Neighbours abut exactly."""
    zoom = view.scale / tile.scale
    left, top = round(tile.left * zoom), round(tile.top * zoom)
    right, bottom = round((tile.left + tile.width) * zoom), round((tile.top + tile.height) * zoom)
    return QRect(left - view.left, top - view.top, right - left, bottom - top)
