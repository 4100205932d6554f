"""The map on paper: one page, or a poster. Lengths are millimetres."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from hexdesk.export.extent import map_box
from hexdesk.export.furniture import Arrangement, Furniture
from hexdesk.export.job import Job, Options, Progress
from hexdesk.export.paper import MM_PER_INCH, on_paper, paper_mm, printable_mm
from hexdesk.export.printouts.poster import Poster
from hexdesk.export.vector.drawing import MapDrawing, largest_zoom, print_zoom
from hexdesk.render.annotations.sites import ALL_MARKERS_ZOOM
from hexdesk.render.scene import Scene

_EM = 3.0
_FRAME = 4.0
_MOST_FOOTER = 0.3  # of a page's height
_FLATTENED = (
    "At this size the hexes are too small for their terrain to be drawn in detail. "
    "Choose a part of the map, or a poster with larger hexes."
)


class Printout(Protocol):
    """Pages of one size that draw themselves in millimetres, for a PDF or a printer."""

    paper: QSizeF
    count: int  # of pages, with a poster's overview
    drawing: MapDrawing

    def draw_page(self, painter: QPainter, index: int, progress: Progress) -> None: ...

    def arrangement(self) -> Arrangement:
        """Of the ornaments, on the first page."""


class OnePage:
    """A `Printout` of the whole map, as large as fits one page."""

    count = 1

    def __init__(self, scene: Scene, options: Options, paper: QSizeF) -> None:
        self.paper, box, em = paper, map_box(scene, options.area), _EM
        furnished_at_all = options.title or options.legend or options.scale or options.compass
        side = _FRAME if furnished_at_all else em / 2
        room = printable_mm(paper).adjusted(side, 0, -side, 0)  # the frame lies outside
        furnished = partial(Furniture, scene, options, box, room.width(), em, _FRAME)
        self._furniture = furniture = furnished(most_below=_MOST_FOOTER * room.height())
        room.adjust(0, max(furniture.above, em / 2), 0, -max(furniture.below, em / 2))
        across, down = box.right - box.left, box.bottom - box.top
        self.scale = min(room.width() / across, room.height() / down)
        self._map = QRectF(0, 0, across * self.scale, down * self.scale)
        self._map.moveCenter(room.center())
        zoom = min(print_zoom(self.scale / MM_PER_INCH), largest_zoom(box))
        if zoom < ALL_MARKERS_ZOOM:  # the legend must not list what is left out
            self._furniture = furnished(zoom, furniture.below)
        scene = replace(scene, covered=self._furniture.covered(self._map))
        self.drawing = MapDrawing(scene, box, zoom)

    def draw_page(self, painter: QPainter, index: int, progress: Progress) -> None:
        self.drawing.draw(painter, self._map, progress=progress)
        self._furniture.draw(painter, self._map)
        self._furniture.draw_on_map(painter, self._map)

    def arrangement(self) -> Arrangement:
        return self._furniture.arrangement(self._map)


def printout(scene: Scene, options: Options, *papers: QSizeF) -> Printout:
    """On whichever of some sheets suits it best, or else of the options' paper either way up."""
    scene = on_paper(scene)
    papers = papers or (paper_mm(options.paper), paper_mm(options.paper, landscape=True))
    if options.poster_hex_mm:
        return Poster(scene, options, options.poster_hex_mm, papers)
    return max((OnePage(scene, options, paper) for paper in papers), key=lambda page: page.scale)


def draw_pages(
    painter: QPainter,
    pages: Printout,
    indices: Sequence[int],
    new_page: Callable[[], object],
    progress: Progress,
) -> None:
    """The painter's origin is the corner of the sheet."""
    device = painter.device()

    def report(done: int, share: float) -> None:
        progress((done + share) / len(indices))

    for done, index in enumerate(indices):
        report(done, 0)
        if done:
            new_page()
        painter.save()
        try:
            painter.scale(device.logicalDpiX() / MM_PER_INCH, device.logicalDpiY() / MM_PER_INCH)
            pages.draw_page(painter, index, partial(report, done))
        finally:
            painter.restore()
    progress(1)


def write_pdf(job: Job) -> list[str]:
    from hexdesk.export.vector.pdf_device import pdf_pages  # slow to load, and no preview needs it

    options, pages = job.options, printout(job.scene, job.options)
    landscape = pages.paper.width() > pages.paper.height()
    with pdf_pages(job.out, options.paper, landscape=landscape, title=options.title) as opened:
        device, painter = opened
        draw_pages(painter, pages, range(pages.count), device.newPage, job.progress)
    return [_FLATTENED] if pages.drawing.is_flattened else []
