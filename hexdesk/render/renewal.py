"""Bringing tiles up to date, in steps short enough to fit between two inputs.

A near tile remembers the patch that it shows. After any change to the map, comparing that with a
fresh patch tells exactly whether the tile still holds, so no edit has to say what it touched.
"""

from collections import defaultdict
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

_BLOCK = 600  # pixels a side; a coat on more would keep input waiting


@dataclass(slots=True)
class Tile:
    image: QImage
    patch: Patch | None  # None for a far tile
    painted: QRect  # where the image lies in the picture, which may be a part of the tile
    trusted: bool = True  # False once the map has changed, until the tile is checked or mended
    finished: bool = True  # False if a draft has been pasted over a part that changed
    changed: QRect = field(default_factory=QRect)  # of a far tile, which has no patch to tell


Store = dict[Window, Tile]


def is_finished(tiles: Store, window: Window, within: QRect) -> bool:
    tile = tiles.get(window)
    if tile is None or not (tile.trusted and tile.finished):
        return False
    return tile.painted.contains(window.bounds & within)


def renewal(
    tiles: Store,
    survey: Survey,
    windows: list[Window],
    within: QRect,
    *,
    hurried: bool,
    singly: bool,
) -> Iterator[None]:
    """Finishes what lies `within` a rectangle. Pauses often, and is void once the scene changes.

    Outdated tiles are mended or dropped before the first pause, so none is ever shown.
    """
    doubted = {at: tile for at in windows if (tile := tiles.get(at)) and not tile.trusted}
    if not is_near(windows[0]):
        _mend(tiles, survey, {at: tile.changed for at, tile in doubted.items()}, hurried)
        if doubted:
            yield
        yield from _paint_far(tiles, survey, windows, singly)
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
    waiting = [window for window in windows if not is_finished(tiles, window, within)]
    blocks = [[at] for at in waiting] if singly else _blocks(waiting, within)

    def gaps_first(block: list[Window]) -> tuple[bool, int]:
        apart = around(block).bounds.center() - within.center()
        return all(at in tiles for at in block), apart.manhattanLength()

    for block in sorted(blocks, key=gaps_first):
        joined = around(block)
        part = joined.showing(joined.bounds & within)
        easel = Easel(survey, patch_of(part), part)
        while easel.lay_coat():
            yield
        for window in block:
            tiles[window] = _cut(window, easel.image, part, patch_of(window))
        yield


def _blocks(windows: list[Window], within: QRect) -> Iterator[list[Window]]:
    """Neighbours to paint as one, which takes a third less time than each by itself."""
    parts = [window.bounds & within for window in windows]
    columns = _gathered({(part.x(), part.width()) for part in parts})
    rows = _gathered({(part.y(), part.height()) for part in parts})
    blocks = defaultdict(list)
    for window, part in zip(windows, parts, strict=True):
        blocks[columns[part.x()], rows[part.y()]].append(window)
    for block in blocks.values():
        joined, side = around(block), block[0].width
        mostly_due = 2 * len(block) * side**2 > joined.width * joined.height
        yield from [block] if mostly_due else ([at] for at in block)


def _gathered(spans: set[tuple[int, int]]) -> dict[int, int]:
    """From the start of each span, with its length, to the start of its block."""
    firsts: dict[int, int] = {}
    first = None
    for start, length in sorted(spans):
        if first is None or start + length - first > _BLOCK:
            first = start
        firsts[start] = first
    return firsts


def _cut(window: Window, image: QImage, part: Window, patch: Patch | None) -> Tile:
    """From an image of a part of the picture."""
    painted = window.bounds & part.bounds
    whole = painted == part.bounds
    own = image if whole else image.copy(painted.translated(-part.left, -part.top))
    return Tile(own, patch, painted)


def _paint_far(tiles: Store, survey: Survey, windows: list[Window], singly: bool) -> Iterator[None]:
    for _, group in groupby(windows, lambda window: window.top):
        row = list(group)
        overview = Overview(survey, around(row))
        together = [] if singly else list(filter(overview.is_only_dots, row))
        for block in filter(None, [together, *([at] for at in row if at not in together)]):
            image = overview.image(joined := around(block))
            for window in block:
                tiles[window] = _cut(window, image, joined, None)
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
            target = QRectF(rect.translated(-tiles[window].painted.topLeft()))
            painter.drawImage(target, *draft.part(rect))


def around(windows: list[Window]) -> Window:
    return windows[0].showing(reduce(QRect.united, (window.bounds for window in windows)))
