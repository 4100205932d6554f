"""What an export will look like, before it is written."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.base.checkpoints import on_another_thread
from hexdesk.campaign.vista import Vista, contradiction, vista_of
from hexdesk.export.browser.file import remarks_on
from hexdesk.export.browser.tiles import Ladder
from hexdesk.export.catalogue import Request, key_bytes
from hexdesk.export.extent import shown_area
from hexdesk.export.furniture import Arrangement
from hexdesk.export.furniture.picture_layout import PictureLayout
from hexdesk.export.gazetteer import gazetteer_of
from hexdesk.export.job import Job, Options
from hexdesk.export.landscape import view_size
from hexdesk.export.printouts.pdf import printout
from hexdesk.export.raster.picture import miniature, picture_plan
from hexdesk.export.raster.tabletop import tabletop_plan, tabletop_settings, without_party
from hexdesk.export.recap import as_text, recap_of
from hexdesk.export.recap.chart import chart_of
from hexdesk.export.recap.pages import book_of
from hexdesk.export.typeset.book import Book
from hexdesk.render.graphics.canvas import OPAQUE, painting
from hexdesk.render.scene import Scene
from hexdesk.rules.words import counted

_DRAWN_PIXELS = 1200  # more than is shown, so that it has about the detail of the real thing
_MOST_KEYED_HEXES, _MOST_LINES = 40_000, 300
_MOST_ENTRIES = 300  # of a gazetteer that is laid out to be seen


class Preview(NamedTuple):
    image: QImage | None = None
    summary: str = ""
    text: str = ""  # shown under the image, or in its place
    remark: str = ""  # for the GM to read before exporting
    arrangement: Arrangement | None = None  # of the ornaments, in the image's pixels
    vista: Vista | None = None  # of an image that is too slow to paint here


def preview_of(kind: str, request: Request, scene: Scene) -> Preview:
    """`scene` is the order's. Raises the refusal that the export itself would."""
    preview = _PREVIEWS.get(kind, _map)(request, scene)
    if scene.levels is not None and not (scene.world.terrains or scene.world.sites or scene.opened):
        return preview._replace(summary="The players know nothing of this map yet")
    return preview


def _map(request: Request, scene: Scene) -> Preview:
    """Stands in for the kinds that take too long to try, or that only another program draws."""
    left, top, right, bottom = shown_area(scene, request.options.area)
    image = miniature(scene, picture_plan(scene, Options(area=request.options.area)), _DRAWN_PIXELS)
    return Preview(
        image, f"Made from this map of {right - left + 1:,} × {bottom - top + 1:,} hexes"
    )


def _picture(request: Request, scene: Scene) -> Preview:
    options = request.placed_options
    plan = picture_plan(scene, options)
    image = miniature(scene, plan, _DRAWN_PIXELS)
    arrangement = PictureLayout(scene, options).arrangement().scaled(image.width() / plan.width)
    return Preview(image, _pixels(plan.width, plan.height), arrangement=arrangement)


def _tabletop(request: Request, scene: Scene) -> Preview:
    options, _, remarks = request.framing(scene)
    plan = tabletop_plan(scene, options)
    image = miniature(without_party(scene), plan, _DRAWN_PIXELS)
    settings = "\n".join(tabletop_settings(scene, options, plan))
    return Preview(image, _pixels(plan.width, plan.height), settings, " ".join(remarks))


def _pages(request: Request, scene: Scene) -> Preview:
    pages = printout(scene, request.placed_options)
    image = _sheet(pages.paper, lambda painter: pages.draw_page(painter, 0, request.progress))
    arrangement = pages.arrangement().scaled(image.width() / pages.paper.width())
    return Preview(image, counted(pages.count, "page"), arrangement=arrangement)


def _recap(request: Request, scene: Scene) -> Preview:
    recap = recap_of(request.campaign, request.campaign.audience_play.recap_words)
    if request.out.suffix == ".txt":
        return Preview(text=as_text(recap))
    if request.out.suffix != ".pdf":
        return Preview(chart_of(recap), "A page with this map and the evening's news")
    return _book(book_of(recap, request.options.paper))


def _browser(request: Request, scene: Scene) -> Preview:
    return _map(request, scene)._replace(remark=" ".join(remarks_on(Ladder(scene))))


def _view(request: Request, scene: Scene) -> Preview:
    size, vista = view_size(request.options.width), vista_of(request.campaign)
    return Preview(None, _pixels(*size), remark=contradiction(request.campaign) or "", vista=vista)


def _gazetteer(request: Request, scene: Scene) -> Preview:
    world = scene.world
    campaign = request.gm_campaign
    others = (
        len(campaign.articles) + _MOST_ENTRIES // 4 * (len(campaign.maps) - 1) if campaign else 0
    )
    if len(world.sites) + len(world.key) + others > _MOST_ENTRIES:
        return _map(request, scene)
    book, _ = gazetteer_of(Job(scene, request.out, request.options), request.gm_campaign)
    return _book(book)


def _book(book: Book) -> Preview:
    image = _sheet(book.size, lambda painter: book.paint(painter, 0))
    return Preview(image, counted(len(book.pages), "page"))


def _key(request: Request, scene: Scene) -> Preview:
    if math.prod(scene.world.grid.shape) > _MOST_KEYED_HEXES:
        return _map(request, scene)
    lines = on_another_thread(lambda: key_bytes(request)).decode("utf-8-sig").splitlines()
    return Preview(summary=counted(len(lines), "line"), text="\n".join(lines[:_MOST_LINES]))


_PREVIEWS = {
    "picture": _picture,
    "svg": _picture,
    "tabletop": _tabletop,
    "page": _pages,
    "poster": _pages,
    "gazetteer": _gazetteer,
    "browser": _browser,
    "recap": _recap,
    "view": _view,
    "key": _key,
}


def _sheet(size: QSizeF, draw: Callable[[QPainter], object]) -> QImage:
    scale = _DRAWN_PIXELS / max(size.width(), size.height())
    image = QImage((size * scale).toSize(), OPAQUE)
    image.fill(Qt.GlobalColor.white)
    with painting(image) as painter:
        painter.scale(scale, scale)
        draw(painter)
    return image


def _pixels(width: int, height: int) -> str:
    megapixels = f" ({width * height / 1e6:,.0f} megapixels)" if width * height > 2e7 else ""
    return f"{width:,} × {height:,} pixels{megapixels}"
