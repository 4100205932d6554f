"""Bringing tiles up to date, in steps short enough to fit between two inputs.

A near tile remembers the patch that it shows. After any change to the map, comparing that with a
fresh patch tells exactly whether the tile still holds, so no edit has to say what it touched.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import groupby

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.render.drafts import Draft, is_affordable
from hexdesk.render.overview import Overview
from hexdesk.render.patch import Patch
from hexdesk.render.survey import Survey
from hexdesk.render.tile import Easel, hex_reach, is_near, patch_area, survey_patch
from hexdesk.render.window import Window

_BLOCK = 512  # pixels; a coat on more would keep input waiting


@dataclass(slots=True)
class Tile:
    image: QImage
    patch: Patch | None  # None for a far tile
    trusted: bool = True  # False once the map has changed, until the tile is checked or mended
    finished: bool = True  # False if a draft has been pasted over a part that changed
    changed: QRect = field(default_factory=QRect)  # of a far tile, which has no patch to tell


Store = dict[Window, Tile]


def is_finished(tiles: Store, window: Window) -> bool:
    tile = tiles.get(window)
    return tile is not None and tile.trusted and tile.finished


def renewal(
    tiles: Store, survey: Survey, windows: list[Window], view: Window, hurried: bool
) -> Iterator[None]:
    """Pauses often, and is void once the scene changes.

    Outdated tiles are mended or dropped before the first pause, so none is ever shown.
    """
    doubted = {at: tile for at in windows if (tile := tiles.get(at)) and not tile.trusted}
    if not is_near(view):
        _mend(tiles, survey, {at: tile.changed for at, tile in doubted.items()}, hurried)
        if doubted:
            yield
        yield from _paint_far(tiles, survey, windows)
        return
    whole = survey_patch(survey, _around(windows))
    patch_of = cache(lambda window: whole.cropped(patch_area(survey, window)))
    outdated = {}
    for window, tile in doubted.items():
        if tile.patch and (box := tile.patch.differences(patch_of(window))):
            outdated[window] = window.pixels(box, hex_reach(survey))
        tile.patch, tile.trusted = patch_of(window), True
    _mend(tiles, survey, outdated, hurried)
    yield
    waiting = [window for window in windows if not is_finished(tiles, window)]
    # The players' picture must not depend on which tiles were due together, even by a shade.
    blocks = [[at] for at in waiting] if survey.scene.for_players else _blocks(waiting)

    def gaps_first(block: list[Window]) -> tuple[bool, float]:
        return all(at in tiles for at in block), abs(_around(block).middle - view.middle)

    for block in sorted(blocks, key=gaps_first):
        joined = _around(block)
        easel = Easel(survey, patch_of(joined), joined)
        while easel.lay_coat():
            yield
        for window in block:
            part = QRect(*window[:4]).translated(-joined.left, -joined.top)
            tiles[window] = Tile(easel.image.copy(part), patch_of(window))
        yield


def _blocks(windows: list[Window]) -> Iterator[list[Window]]:
    """Neighbours to paint as one, which takes a third less time than each by itself."""
    if not windows:
        return
    whole, side = _around(windows), windows[0].width
    step, blocks = max(_BLOCK // side, 1) * side, defaultdict(list)
    for at in windows:
        blocks[(at.left - whole.left) // step, (at.top - whole.top) // step].append(at)
    for block in blocks.values():
        joined = _around(block)
        mostly_due = 2 * len(block) * side**2 > joined.width * joined.height
        yield from [block] if mostly_due else ([at] for at in block)


def _paint_far(tiles: Store, survey: Survey, windows: list[Window]) -> Iterator[None]:
    for _, group in groupby(windows, lambda window: window.top):
        row = list(group)
        overview = Overview(survey, _around(row))
        for window in row:
            tiles[window] = Tile(overview.image(window), None)
            yield


def _mend(tiles: Store, survey: Survey, outdated: dict[Window, QRect], hurried: bool) -> None:
    """Paste one draft over what an edit changed. A brush then never makes tiles blink."""
    for window in outdated:
        tiles[window] = Tile(tiles[window].image, tiles[window].patch, finished=False)
    outdated = {window: rect for window, rect in outdated.items() if not rect.isEmpty()}
    if not outdated:
        return
    changed = next(iter(outdated)).showing(reduce(QRect.united, outdated.values()))
    if not hurried or not is_affordable(changed):
        for window in outdated:
            del tiles[window]
        return
    draft = Draft.fine(survey, changed)
    for window, rect in outdated.items():
        with QPainter(tiles[window].image) as painter:
            target = QRectF(rect.translated(-window.left, -window.top))
            painter.drawImage(target, *draft.part(rect))


def _around(windows: list[Window]) -> Window:
    return windows[0].showing(reduce(QRect.united, (QRect(*window[:4]) for window in windows)))
