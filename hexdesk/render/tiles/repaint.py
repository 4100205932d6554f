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

from hexdesk.render.geometry.window import Window
from hexdesk.render.patches.patch import Patch
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.tiles.drafts import DraftImage, is_affordable
from hexdesk.render.tiles.layers import is_near, near_tile_passes, own_reach, patch_area, read_patch
from hexdesk.render.tiles.overview import OverviewImage


@dataclass(slots=True)
class CachedTile:
    """A tile's image, and what is needed to tell whether it is still right."""

    image: QImage
    patch: Patch | None  # None for a far tile
    valid: bool = True  # False once the map has changed, until the tile has been checked
    finished: bool = True  # False if a draft has been pasted over a part that changed
    changed: QRect = field(default_factory=QRect)  # the outdated part of a far tile


TileStore = dict[Window, CachedTile]


def is_finished(tiles: TileStore, window: Window) -> bool:
    tile = tiles.get(window)
    return tile is not None and tile.valid and tile.finished


def repaint_steps(
    tiles: TileStore, reader: SceneReader, windows: list[Window], *, drafts: bool
) -> Iterator[None]:
    """Finish some tiles, yielding often. It must not be resumed after the scene has changed.

    Outdated tiles get a draft or are dropped before the first yield, so none is ever shown.
    """
    invalid = {at: tile for at in windows if (tile := tiles.get(at)) and not tile.valid}
    if not is_near(windows[0]):
        _paste_draft(tiles, reader, {at: tile.changed for at, tile in invalid.items()}, drafts)
        if invalid:
            yield
        for _, group in groupby(windows, lambda window: window.top):
            overview = OverviewImage(reader, around(row := list(group)))
            for window in row:
                tiles[window] = CachedTile(overview.image(window), None)
                yield
        return
    whole = read_patch(reader, around(windows))
    patch_of = cache(lambda window: whole.cropped(patch_area(reader, window)))
    outdated = {}
    for window, tile in invalid.items():
        if tile.patch and (box := tile.patch.differences(patch_of(window))):
            outdated[window] = window.pixels(box, own_reach(reader, window.zoom))
        tile.patch, tile.valid = patch_of(window), True
    _paste_draft(tiles, reader, outdated, drafts)
    yield
    waiting = [window for window in windows if not is_finished(tiles, window)]
    middle = around(windows).bounds.center()
    waiting.sort(key=lambda at: (at in tiles, (at.bounds.center() - middle).manhattanLength()))
    for window in waiting:
        for image in near_tile_passes(reader, patch_of(window), window):  # noqa: B007
            yield
        tiles[window] = CachedTile(image, patch_of(window))


def _paste_draft(
    tiles: TileStore, reader: SceneReader, outdated: dict[Window, QRect], drafts: bool
) -> None:
    """Paste a draft over what an edit changed, so that a brush does not make tiles blink."""
    for window in outdated:
        tiles[window] = replace(tiles[window], valid=True, finished=False, changed=QRect())
    outdated = {window: rect for window, rect in outdated.items() if not rect.isEmpty()}
    if not outdated:
        return
    changed = next(iter(outdated)).showing(reduce(QRect.united, outdated.values()))
    if not drafts or not is_affordable(changed):
        for window in outdated:
            del tiles[window]
        return
    draft = DraftImage.fine(reader, changed)
    for window, rect in outdated.items():
        with QPainter(tiles[window].image) as painter:
            target = QRectF(rect.translated(-window.left, -window.top))
            painter.drawImage(target, *draft.part(rect))


def around(windows: list[Window]) -> Window:
    return windows[0].showing(reduce(QRect.united, (window.bounds for window in windows)))
