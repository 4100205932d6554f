"""Naming the files that hexdesk recognises but cannot read."""

import re
import zlib
from contextlib import suppress

from hexdesk.base.errors import Refusal
from hexdesk.formats.source import Source

_HEAD_BYTES = 2**16
_NOT_YET = "which hexdesk cannot import yet"
_SAVE_AS_CSV = "a spreadsheet workbook; save the sheet as CSV and use that"

# What the start of a file holds, and what that makes it. The first match counts.
_SIGNATURES = (
    (rb"\A(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0)", "a picture"),
    (rb"\A%PDF", "a PDF document"),
    (rb"\APK.*(xl/|opendocument\.spreadsheet|Index/Document\.iwa)", _SAVE_AS_CSV),
    (rb"\APK.*(word/|opendocument\.text)", "a word processor's document"),
    (rb"\APK\x03\x04", "a zip archive; unpack it first"),
    (rb"\A\xd0\xcf\x11\xe0", "an old Office workbook or document; save a hex key as CSV"),
    (rb"\A\{\\rtf", "a rich text document; save it as plain text"),
)
_MARKS = (
    (rb"\A\W{0,80}<.*hexOrientation=", f"a Worldographer map, {_NOT_YET}"),
    (rb"\A\W{0,80}\d+,\d+,[^\n]*Hexographer", f"a Hexographer map, {_NOT_YET}"),
    (rb"\A\W{0,80}<.*\btilewidth=", f"a Tiled map or tile set, {_NOT_YET}"),
    (rb'\A\W{0,80}\{.*"tilewidth"', f"a Tiled map or tile set, {_NOT_YET}"),
    (rb'\A\W{0,80}\{.*"TerrainField"', f"a Hexfriend map, {_NOT_YET}"),
    (rb'\A\W{0,80}\{.*("infoLayer"|"mirror":)', f"a Hex Kit map, {_NOT_YET}"),
    (rb"\A\W{0,80}<(\?xml.*<)?svg\b", "a picture"),
)


def refuse_foreign(source: Source) -> None:
    """Refuse a file of a known foreign kind, saying what it is."""
    head = source.data[:_HEAD_BYTES]
    if head.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_BYTES)
    letters = head.replace(b"\0", b"")  # the marks are ASCII, but some files are UTF-16
    for patterns, content in ((_SIGNATURES, head), (_MARKS, letters)):
        for pattern, description in patterns:
            if re.search(pattern, content, re.DOTALL):
                raise Refusal(f"this is {description}")


def require_text(source: Source) -> None:
    if not source.text:
        raise Refusal(
            "this is no map that hexdesk knows, nor plain text; if it is text, save it as UTF-8"
        )
