"""Rewriting a PDF of Qt's, which has the time and a random id in it and cannot reuse a drawing.

For each symbol a tiny picture stands in wherever it is used, and the symbol itself is drawn on an
extra page at the end. Here that page becomes a form, which takes the picture's object number.
"""

import re
import zlib
from collections.abc import Mapping

from PySide6.QtGui import QImage

FORM_POINTS = 400  # the side of the square, in its page's top left corner, that a symbol fills
_MARK = b"hexdesk sym"
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|(\d+) 0 R\b", re.DOTALL)
_LETTERS = bytes.maketrans(b"0123456789", b"ABCDEFGHIJ")


def placeholder(number: int) -> QImage:
    pixels = _MARK + number.to_bytes(4)
    return QImage(pixels, 5, 1, len(pixels), QImage.Format.Format_RGB888).copy()


def finished(data: bytes, symbols: int, stroke_opacities: Mapping[int, float], title: str) -> bytes:
    objects = _objects(data)
    trailer = data[data.rindex(b"trailer") :]
    info, root = _reference(trailer, b"Info"), _reference(trailer, b"Root")
    name = title.encode("utf-16-be", "replace").hex().encode()
    objects[info] = b"<< /Title <feff%s> /Creator (hexdesk) >>" % name
    # Viewers would otherwise shrink a poster to suit their own margins.
    unscaled = b"/ViewerPreferences << /PrintScaling /None >>"
    objects[root] = re.sub(rb"/Metadata \d+ 0 R", unscaled, objects[root])

    tree = _reference(objects[root], b"Pages")
    pages = [int(page) for page in re.findall(rb"(\d+) 0 R", objects[tree])]
    pages, extra = pages[: len(pages) - symbols], pages[len(pages) - symbols :]
    kids = b" ".join(b"%d 0 R" % page for page in pages)
    objects[tree] = b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, len(pages))
    for stroke, opacity in stroke_opacities.items():  # GSa is the state that each page starts in
        used = _reference(objects[extra[stroke]], b"Resources")
        objects[used] = re.sub(rb"/GSa \d+ 0 R", b"/GSa << /CA %.4f >>" % opacity, objects[used])
    for number, body in objects.items():
        if body.startswith(b"<<\n/Type /XObject\n/Subtype /Image"):
            symbol = _symbol_of(body)
            if symbol is None:
                objects[number] = body.replace(b"/Image", b"/Image /Interpolate true", 1)
            else:
                objects[number] = _form(objects, extra[symbol])
        elif body.startswith(b"<<\n/ca 0.0039"):  # the faintest paint, which stands for none
            objects[number] = b"<< /ca 0 /CA 0 >>"
    return _file(objects, info, root)


def _objects(data: bytes) -> dict[int, bytes]:
    """Found through the table, as a stream may hold any bytes."""
    table = int(data[data.rindex(b"startxref") :].split()[1])
    entries = enumerate(re.findall(rb"(\d{10}) \d{5} ([nf])", data[table:]))
    starts = sorted((int(start), number) for number, (start, use) in entries if use == b"n")
    ends = [*(start for start, _ in starts[1:]), table]
    return {
        number: data[data.index(b"obj", start) + 3 : data.rindex(b"endobj", start, end)].strip()
        for (start, number), end in zip(starts, ends, strict=True)
    }


def _reference(body: bytes, key: bytes) -> int:
    return int(re.findall(rb"/%s (\d+) 0 R" % key, body)[0])


def _symbol_of(image: bytes) -> int | None:
    head, _, stream = image.partition(b"stream\n")
    if b"/Width 5\n/Height 1\n" not in head or b"/FlateDecode" not in head:
        return None
    pixels = zlib.decompressobj().decompress(stream)
    return int.from_bytes(pixels[len(_MARK) :]) if pixels.startswith(_MARK) else None


def _form(objects: dict[int, bytes], page: int) -> bytes:
    """Like a picture, it fills the unit square."""
    body, side = objects[page], FORM_POINTS
    top = float(re.findall(rb"/MediaBox \[0 0 \S+ ([\d.]+)", body)[0])
    contents = _reference(body, b"Contents")
    head = b"<< /Type /XObject /Subtype /Form /Resources %d 0 R" % _reference(body, b"Resources")
    head += b" /BBox [0 %g %g %g]" % (top - side, side, top)
    head += b" /Matrix [%g 0 0 %g 0 %g]" % (1 / side, 1 / side, 1 - top / side)
    return head + objects[contents].removeprefix(b"<<")


def _file(objects: dict[int, bytes], info: int, root: int) -> bytes:
    """Numbered afresh as they are referred to, for Qt writes its fonts in a random order."""
    order, numbers = [info, root], {info: 1, root: 2}

    def renumbered(found: re.Match[bytes]) -> bytes:
        if not found[1]:
            return found[0]
        if (old := int(found[1])) not in numbers:
            order.append(old)
            numbers[old] = len(order)
        return b"%d 0 R" % numbers[old]

    data, table = bytearray(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n"), []
    for number, old in enumerate(order, 1):  # which grows meanwhile
        head, keyword, stream = objects.get(old, b"null").partition(b"\nstream")
        head = _STRING_OR_REFERENCE.sub(renumbered, head)
        if head.startswith(b"<< /Type /FontDescriptor"):  # its subset is named after its number
            head = re.sub(rb"/[A-Z]{6}\+", b"/%s+" % (b"%06d" % number).translate(_LETTERS), head)
        table.append(b"%010d 00000 n \n" % len(data))
        data += b"%d 0 obj\n%s\nendobj\n" % (number, head + keyword + stream)
    size = len(order) + 1
    start = b"xref\n0 %d\n0000000000 65535 f \n" % size
    trailer = b"trailer\n<< /Size %d /Info 1 0 R /Root 2 0 R >>\n" % size
    return b"".join([data, start, *table, trailer, b"startxref\n%d\n%%%%EOF\n" % len(data)])
