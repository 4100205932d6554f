"""The page as one file, with every tile and picture inside it."""

from pathlib import Path

from hexdesk.base.files import atomic_write
from hexdesk.base.limits import MAX_PAGE_TILES
from hexdesk.export.browser.document import as_text, web_document
from hexdesk.export.browser.parts import PageParts
from hexdesk.export.browser.showing import Showing
from hexdesk.export.browser.tiles import SMALL, Ladder, TilePainter
from hexdesk.export.job import Options, Progress
from hexdesk.export.raster.picture import miniature, picture_plan
from hexdesk.render.graphics.images import encoded

COARSE = (
    "The map is too large for the page to zoom in on every name. All of its sites are in the "
    "page's list."
)
_NAMED_LEVEL = 2  # the farthest at which every site has its marker and its name
_USUAL_TILES = 130  # some 5 MB. Only the names are worth a larger file.
_STILL_PIXELS = 1200


def closest_level(ladder: Ladder) -> int:
    level = ladder.farthest
    while level > ladder.closest:
        if ladder.count(level - 1) > (MAX_PAGE_TILES if level > _NAMED_LEVEL else _USUAL_TILES):
            break
        level -= 1
    return level


def remarks_on(ladder: Ladder) -> list[str]:
    return [COARSE] if closest_level(ladder) > _NAMED_LEVEL else []


def write_page(showing: Showing, out: Path, progress: Progress) -> list[str]:
    scene, painter = showing.scene, TilePainter(showing.scene, SMALL)
    ladder, tiles = painter.ladder, {}
    ladder.closest = closest_level(ladder)
    keys = [key for at in range(ladder.closest, ladder.farthest + 1) for key in ladder.keys(at)]
    for done, key in enumerate(keys):
        progress(0.9 * done / len(keys))
        if data := painter.tile(key):
            tiles["/".join(map(str, key))] = as_text(data)
    described, pictures = PageParts(showing, ladder), dict[str, str]()
    parts = described.at_once() | described.later()
    for name, picture in described.pictures.items():
        progress(0.9 + 0.1 * len(pictures) / len(described.pictures))
        pictures[name] = as_text(picture())
    still = miniature(scene, picture_plan(scene, Options(width=_STILL_PIXELS)), _STILL_PIXELS)
    contents = {"parts": parts, "tiles": tiles, "pictures": pictures}
    with atomic_write(out) as stream:
        stream.write(web_document(contents, encoded(still, photo=True)).html)
        progress(1)
    return remarks_on(ladder)
