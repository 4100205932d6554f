"""PDF files whose bytes depend only on what is drawn."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPainter, QPainterPath, QPdfWriter, QPen

from hexdesk.base.checkpoints import on_another_thread, with_checkpoints
from hexdesk.base.files import atomic_write
from hexdesk.export.paper import page_layout
from hexdesk.export.vector.pdf_file import FORM_POINTS, finished, placeholder
from hexdesk.export.vector.pdf_links import PdfLinks
from hexdesk.export.vector.symbols import Symbol, Use
from hexdesk.export.vector.text import PagePainter

_DPI = 1200
_LONG_PATH = 20  # elements


class PdfPages(QPdfWriter):
    """A PDF in memory that stores each `Symbol` once. `finish` gives its bytes."""

    def __init__(self, layout: QPageLayout) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        super().__init__(self._buffer)
        self.setPageLayout(layout)
        self.setResolution(_DPI)
        self.links = PdfLinks()
        self._symbols: list[Symbol] = []
        self._placeholders: dict[Hashable, QImage] = {}
        self._stroke_opacities: dict[int, float] = {}  # by the symbol's number

    def stamp(self, painter: QPainter, uses: Iterable[Use]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for symbol, size, at in uses:
            if symbol.key not in self._placeholders:
                self._placeholders[symbol.key] = placeholder(len(self._symbols))
                self._symbols.append(symbol)
            reach = symbol.reach * size
            square = QRectF(at.real - reach, at.imag - reach, 2 * reach, 2 * reach)
            painter.drawImage(square, self._placeholders[symbol.key])
        painter.restore()

    def stroke_faintly(self, painter: QPainter, path: QPainterPath, pen: QPen) -> None:
        """Qt would write the stroke's outline, which is ten times as long as its path.

        So it becomes an opaque symbol, which is given its opacity when the file is finished.
        """
        box, opaque, number = path.controlPointRect(), QPen(pen), len(self._symbols)
        opaque.setColor(QColor(pen.color().rgb()))
        centred = path.translated(-box.center())
        reach = max(box.width(), box.height()) / 2 + (pen.miterLimit() + 1) * pen.widthF()
        symbol = Symbol(number, "stroke", reach, lambda on: on.strokePath(centred, opaque))
        self._stroke_opacities[number] = pen.color().alphaF() * painter.opacity()
        self.stamp(painter, [(symbol, 1, complex(box.center().x(), box.center().y()))])

    def finish(self, painter: QPainter, title: str) -> bytes:
        """End the painter, and give the file."""
        half = FORM_POINTS / 72 * self.resolution() / 2
        painter.setClipping(False)
        painter.setOpacity(1)
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for symbol in with_checkpoints(self._symbols):  # which grows where one symbol uses another
            self.newPage()
            painter.save()
            painter.translate(half, half)
            painter.scale(half / symbol.reach, half / symbol.reach)
            symbol.draw(painter)
            painter.restore()
        painter.end()
        data = bytes(self._buffer.data().data())
        parts = len(self._symbols), self._stroke_opacities, title, self.links
        return on_another_thread(lambda: finished(data, *parts))


class _PdfPainter(PagePainter):
    def __init__(self, pages: PdfPages) -> None:
        super().__init__(pages)
        self._pages = pages

    def strokePath(self, path: QPainterPath, pen: QPen) -> None:  # type: ignore[override]
        if pen.color().alpha() < 255 and not pen.isCosmetic() and path.elementCount() > _LONG_PATH:
            self._pages.stroke_faintly(self, path, pen)
        else:
            super().strokePath(path, pen)


@contextmanager
def pdf_pages(
    out: Path, paper: str, *, landscape: bool = False, title: str = ""
) -> Iterator[tuple[PdfPages, QPainter]]:
    """The device, for `newPage`, and a painter in its dots. A failure or cancel writes nothing."""
    with atomic_write(out) as stream:  # first, so that a bad place is refused before the work
        pages = PdfPages(page_layout(paper, landscape))
        painter = _PdfPainter(pages)
        try:
            yield pages, painter
            stream.write(pages.finish(painter, title))
        finally:
            if painter.isActive():
                painter.end()
