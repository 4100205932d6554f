"""What can be clicked in a PDF: links within it, and the bookmarks that a viewer lists."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    Fit,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    RectangleObject,
)
from PySide6.QtCore import QRectF


class PagePlace(NamedTuple):
    """A rectangle on a page. Pages count from 0, and lengths are points from the top left."""

    page: int
    box: QRectF


@dataclass
class PdfLinks:
    """Fill it while the pages are painted. A bookmark has a depth, from 0, and a title."""

    links: list[tuple[PagePlace, PagePlace]] = field(default_factory=list)
    bookmarks: list[tuple[int, str, PagePlace]] = field(default_factory=list)

    def add_to(self, writer: PdfWriter) -> None:
        pages = list(writer.pages)
        height = float(pages[0].mediabox.height)
        for (page, box), to in self.links:
            sides = box.left(), height - box.bottom(), box.right(), height - box.top()
            corner = (FloatObject(round(at)) for at in (to.box.left(), height - to.box.top()))
            view = pages[to.page].indirect_reference, NameObject("/XYZ"), *corner, NullObject()
            link = {
                "/Subtype": NameObject("/Link"),
                "/Rect": RectangleObject([round(side, 1) for side in sides]),
                "/Border": ArrayObject([NumberObject(0)] * 3),
                "/Dest": ArrayObject(view),
            }
            added = DictionaryObject({NameObject(key): value for key, value in link.items()})
            writer.add_annotation(pages[page], added)
        parents: list[IndirectObject] = []
        for depth, title, (page, box) in self.bookmarks:
            del parents[depth:]
            fit = Fit.xyz(round(box.left()), round(height - box.top()))
            parent = parents[-1] if parents else None
            parents.append(
                writer.add_outline_item(
                    title=title, page_number=pages[page], parent=parent, fit=fit, is_open=False
                )
            )
        if self.bookmarks:
            writer.page_mode = "/UseOutlines"
