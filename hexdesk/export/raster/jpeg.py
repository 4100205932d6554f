"""A JPEG writer that takes a picture band by band, so that it is never whole in memory.

Pillow encodes each band with the standard tables and a restart marker after each row of blocks.
A decoder forgets everything at such a marker, so the bands' data can be strung together.
"""

import io
import struct
from collections.abc import Iterable
from typing import BinaryIO

from PySide6.QtGui import QImage

# Restart markers count from 0 to 7 and a row of blocks is 8 pixels high.
BAND_MULTIPLE = 64
_QUALITY = 90
_FRAME, _SCAN, _LAST_RESTART, _END = b"\xff\xc0", b"\xff\xda", b"\xff\xd7", b"\xff\xd9"


def write_jpeg_bands(stream: BinaryIO, width: int, height: int, bands: Iterable[QImage]) -> None:
    """All bands but the last must be a multiple of `BAND_MULTIPLE` high."""
    from PIL import Image

    for index, band in enumerate(bands):
        picture = Image.frombytes("RGB", (width, band.height()), band.constBits(), "raw", "BGRX")
        encoded = io.BytesIO()
        # Without subsampling, which would smear thin lines and lettering.
        picture.save(encoded, "JPEG", quality=_QUALITY, subsampling=0, restart_marker_rows=1)
        header, data = _split(encoded.getvalue(), height)
        stream.writelines([_LAST_RESTART if index else header, data])
    stream.write(_END)


def _split(file: bytes, height: int) -> tuple[bytes, bytes]:
    """A band's header, made to claim the whole picture's height, and its blocks."""
    header, marker = bytearray(file[:2]), b""
    while marker != _SCAN:
        start = len(header)
        marker, length = struct.unpack_from(">2sH", file, start)
        header += file[start : start + 2 + length]
        if marker == _FRAME:
            struct.pack_into(">H", header, start + 5, height)
    return bytes(header), file[len(header) : -len(_END)]
