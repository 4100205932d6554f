"""A book of the map with its key and tables. The players' is made from their scene alone."""

from collections.abc import Callable
from itertools import count

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from hexdesk.export.extent import shown_area
from hexdesk.export.gazetteer.atlas import MOST_SHEETS, Atlas
from hexdesk.export.gazetteer.key import KeySection
from hexdesk.export.gazetteer.lists import region_blocks, table_blocks, terrain_blocks
from hexdesk.export.job import Job
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.book import Book
from hexdesk.export.words import one_line
from hexdesk.render.text.fonts import Face
from hexdesk.rules.words import counted
from hexdesk.sight.appearance import UNKNOWN_KIND

_NO_ATLAS = (
    f"The atlas would take more than {MOST_SHEETS} pages, so the book has only the map on its "
    "first page. Export a part of the map to get an atlas of that part."
)
_CONTENTS_HEIGHT = 40
# The shares of the time at which the key is written, and at which it is laid out.
_WRITTEN, _LAID_OUT = 0.15, 0.4


def write_gazetteer(job: Job) -> list[str]:
    book, remarks = gazetteer_of(job)
    book.save(job.out, lambda share: job.progress(_LAID_OUT + (1 - _LAID_OUT) * share))
    return remarks


def gazetteer_of(job: Job) -> tuple[Book, list[str]]:
    """The pages, laid out, and remarks for the GM."""
    scene, world = job.scene, job.scene.world
    area = shown_area(scene, job.options.area)
    unnamed = "Untitled map" if scene.for_gm else "The known lands"
    title = one_line(job.options.title) or one_line(world.settings.title) or unnamed
    book = Book(title, job.options.paper, style.ICON_CREDIT)
    key = KeySection(scene, area, book.column_width(2))
    contents: dict[str, Block] = {}

    def draw_contents(painter: QPainter, box: QRectF) -> None:
        line = "   ·   ".join(f"{name}, p. {block.page}" for name, block in contents.items())
        style.write(painter, box, line, Face.PLACE, 16, align=Qt.AlignmentFlag.AlignHCenter)

    def section(
        name: str, blocks: list[Block], columns: int = 2, **more: Callable[[], None]
    ) -> None:
        if blocks:
            contents[name] = style.heading(name)
            book.add(blocks, columns, contents[name], name, **more)

    kicker = "A gazetteer for the players" if scene.for_players else "A gazetteer"
    if scene.for_gm:
        kicker = "The game master’s gazetteer"
    book.add(style.title(kicker, title, _subtitle(job, key)))
    atlas = Atlas(job, book, key.hexes, book.room - _CONTENTS_HEIGHT - 20)
    book.add([atlas.overview(), Block(least_height=_CONTENTS_HEIGHT, drawing=draw_contents)])
    for sheet in atlas.sheets():
        contents.setdefault("Atlas", sheet)
        book.new_page()
        book.add([sheet], section="Atlas")
    book.new_page()

    section("Regions", region_blocks(world, area))
    entries: list[Block] = []
    for done, place in enumerate(key.hexes):
        job.progress(_WRITTEN * done / len(key.hexes))
        entries += key.entry(place, atlas.sheet_of(place))
    shares = (_WRITTEN + (_LAID_OUT - _WRITTEN) * done / len(entries) for done in count())
    section("Key", entries, tick=lambda: job.progress(next(shares)))
    if scene.for_gm and not scene.is_plan:
        section("Terrain", terrain_blocks(world, area), 3)
        section("Tables", table_blocks(world, area), tick=lambda: job.progress(_LAID_OUT))
    section("Index", key.index(), 3, tick=lambda: job.progress(_LAID_OUT))
    return book, [_NO_ATLAS] if atlas.too_large else []


def _subtitle(job: Job, key: KeySection) -> str:
    world = job.scene.world
    sites = (site for place in key.hexes for site in world.sites.at(place).values())
    known = counted(sum(site.kind != UNKNOWN_KIND for site in sites), "site")
    scale = f" · {counted(world.settings.miles_per_hex, 'mile')} to a hex"
    return known if job.scene.is_plan else known + scale
