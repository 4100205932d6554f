"""Bringing tiles up to date, in steps short enough to fit between two inputs.

A near tile remembers the patch that it shows. After any change to the map, comparing that with a
fresh patch tells exactly whether the tile still holds, so no edit has to say what it touched.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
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
    tiles: Store, survey: Survey, windows: list[Window], *, hurried: bool
) -> Iterator[None]:
    """Finishes some tiles. Pauses often, and is void once the scene changes.

    Outdated tiles are mended or dropped before the first pause, so none is ever shown.
    """
    doubted = {at: tile for at in windows if (tile := tiles.get(at)) and not tile.trusted}
    if not is_near(windows[0]):
        _mend(tiles, survey, {at: tile.changed for at, tile in doubted.items()}, hurried)
        if doubted:
            yield
        yield from _paint_far(tiles, survey, windows)
        return
    whole = survey_patch(survey, around(windows))
    patch_of = cache(lambda window: whole.cropped(patch_area(survey, window)))
    outdated = {}
    for window, tile in doubted.items():
        if tile.patch and (box := tile.patch.differences(patch_of(window))):
            outdated[window] = window.pixels(box, hex_reach(survey))
        tile.patch, tile.trusted = patch_of(window), True
    _mend(tiles, survey, outdated, hurried)
    yield
    waiting = [window for window in windows if not is_finished(tiles, window)]
    middle = around(windows).bounds.center()
    waiting.sort(key=lambda at: (at in tiles, (at.bounds.center() - middle).manhattanLength()))
    for window in waiting:
        easel = Easel(survey, patch_of(window), window)
        while easel.lay_coat():
            yield
        tiles[window] = Tile(easel.image, patch_of(window))
        yield


def _paint_far(tiles: Store, survey: Survey, windows: list[Window]) -> Iterator[None]:
    for _, group in groupby(windows, lambda window: window.top):
        row = list(group)
        overview = Overview(survey, around(row))
        for window in row:
            tiles[window] = Tile(overview.image(window), None)
            yield


def _mend(tiles: Store, survey: Survey, outdated: dict[Window, QRect], hurried: bool) -> None:
    """Paste one draft over what an edit changed. A brush then never makes tiles blink."""
    for window in outdated:
        tiles[window] = replace(tiles[window], trusted=True, finished=False, changed=QRect())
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


def around(windows: list[Window]) -> Window:
    return windows[0].showing(reduce(QRect.united, (window.bounds for window in windows)))
