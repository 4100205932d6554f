"""Rewriting a PDF of Qt's, which has the time and a random id in it and cannot reuse a drawing.

For each symbol a tiny picture stands in wherever it is used, and the symbol itself is drawn on an
extra page at the end. Here that page becomes a form, which takes the picture's place.
"""

import hashlib
import io
import string
from collections.abc import Iterator, Mapping
from typing import Any

from pypdf import PdfReader, PdfWriter, apply_configuration
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
)
from PySide6.QtGui import QImage

from hexdesk.export.vector.pdf_links import PdfLinks

FORM_POINTS = 400  # the side of the square, in its page's top left corner, that a symbol fills
_MARK = b"hexdesk sym"
_STAND_IN_SIZE = 5, 1
_FAINTEST = 1.5 / 255  # the faintest paint stands for none, since Qt leaves out what is clear

Entries = Any  # a PDF dictionary or stream, whose entries may be of any type


def placeholder(number: int) -> QImage:
    pixels = _MARK + number.to_bytes(4)
    return QImage(pixels, *_STAND_IN_SIZE, len(pixels), QImage.Format.Format_RGB888).copy()


def finished(
    data: bytes, symbols: int, stroke_opacities: Mapping[int, float], title: str, links: PdfLinks
) -> bytes:
    # pypdf's limits are meant for strangers' files, and a large picture would pass them.
    with apply_configuration(maximum_declared_stream_length=len(data)):
        reader, writer, file = PdfReader(io.BytesIO(data)), PdfWriter(), io.BytesIO()
        forms = [_form(page) for page in _take_last_pages(reader, symbols)]
        for stroke, opacity in stroke_opacities.items():  # GSa is the state that a page starts in
            state = _put(DictionaryObject(), CA=FloatObject(opacity))
            _put(forms[stroke]["/Resources"]["/ExtGState"], GSa=state)
        for entries in _dictionaries(reader):
            _amend(entries, forms)
        reader.root_object.pop("/Metadata", None)
        # This numbers objects as they are referred to; Qt writes its fonts in a random order.
        writer.clone_reader_document_root(reader)
    links.add_to(writer)
    writer.pdf_header = "%PDF-1.6"
    writer.metadata = {"/Title": title.encode(errors="replace").decode(), "/Creator": "hexdesk"}
    # Viewers would otherwise shrink a poster to suit their own margins.
    _put(writer.create_viewer_preferences(), PrintScaling=NameObject("/None"))
    writer.write(file)
    return file.getvalue()


def _put(entries: Entries, **values: PdfObject) -> Entries:
    entries.update({NameObject(f"/{key}"): value for key, value in values.items()})
    return entries


def _numbers(*values: float) -> ArrayObject:
    return ArrayObject(map(FloatObject, values))


def _take_last_pages(reader: PdfReader, count: int) -> list[Entries]:
    tree: Entries = reader.root_object["/Pages"]
    pages, kept = tree["/Kids"], tree["/Count"] - count
    _put(tree, Kids=ArrayObject(pages[:kept]), Count=NumberObject(kept))
    return [page.get_object() for page in pages[kept:]]


def _form(page: Entries) -> Entries:
    """Like a picture, it fills the unit square."""
    top, side = page["/MediaBox"][3], FORM_POINTS
    return _put(
        page["/Contents"],
        Type=NameObject("/XObject"),
        Subtype=NameObject("/Form"),
        Resources=page.raw_get("/Resources"),
        BBox=_numbers(0, top - side, side, top),
        Matrix=_numbers(1 / side, 0, 0, 1 / side, 0, 1 - top / side),
    )


def _dictionaries(reader: PdfReader) -> Iterator[Entries]:
    """All but the one that has the time, which Qt 6.8 ends with a stray character."""
    for number in reader.xref[0].keys() - {reader.trailer.raw_get("/Info").idnum}:
        if isinstance(entries := reader.get_object(number), DictionaryObject):
            yield entries


def _amend(entries: Entries, forms: list[Entries]) -> None:
    entries.pop("/Annots", None)  # Qt takes a link in rich text for a web address
    if "/XObject" in entries:  # the resources of a page
        pictures = entries["/XObject"]
        for name in pictures:
            if (symbol := _symbol_of(pictures[name])) is not None:
                pictures[name] = forms[symbol].indirect_reference
    elif entries.get("/Subtype") == "/Image":
        _put(entries, Interpolate=BooleanObject(True))
    elif entries.get("/ca", 1) < _FAINTEST:
        _put(entries, ca=NumberObject(0), CA=NumberObject(0))
    elif "/FontFile2" in entries:  # Qt names the subset of a font after its object number
        digest = hashlib.sha256(entries["/FontFile2"].get_data()).digest()
        tag = "".join(string.ascii_uppercase[byte % 26] for byte in digest[:6])
        _put(entries, FontName=NameObject(f"/{tag}+{entries['/FontName'].partition('+')[2]}"))


def _symbol_of(picture: Entries) -> int | None:
    size = picture.get("/Width"), picture.get("/Height")
    if size != _STAND_IN_SIZE or picture.get("/Filter") != "/FlateDecode":
        return None
    pixels = picture.get_data()
    return int.from_bytes(pixels[len(_MARK) :]) if pixels.startswith(_MARK) else None
