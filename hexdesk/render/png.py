"""A PNG writer that takes a picture band by band, so that it is never whole in memory."""

import struct
import zlib
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

import numpy as np
from PySide6.QtGui import QImage

_WORKERS = 2
_FILTER_UP = 2
_ADLER_MODULUS = 65521


def write_bands(stream: BinaryIO, width: int, height: int, bands: Iterable[QImage]) -> None:
    """Bands are compressed on other threads while the next ones are drawn."""
    stream.write(b"\x89PNG\r\n\x1a\n")
    stream.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)))
    stream.write(_chunk(b"IDAT", b"\x78\x01"))
    checksum = 1
    waiting: deque[Future[tuple[bytes, int, int]]] = deque()

    def write_until(left: int) -> None:
        nonlocal checksum
        while len(waiting) > left:
            chunk, band_checksum, length = waiting.popleft().result()
            stream.write(chunk)
            checksum = _joined_adler(checksum, band_checksum, length)

    with ThreadPoolExecutor(_WORKERS) as pool:
        for band in bands:
            waiting.append(pool.submit(_compress, band))
            write_until(_WORKERS)
        write_until(0)
    empty_last_block = b"\x03\x00"
    stream.write(_chunk(b"IDAT", empty_last_block + struct.pack(">I", checksum)))
    stream.write(_chunk(b"IEND", b""))


def _compress(band: QImage) -> tuple[bytes, int, int]:
    """A chunk of deflate blocks that stand alone, with the checksum and length of their input."""
    rgb = band.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(rgb.constBits(), np.uint8).reshape(rgb.height(), -1)[:, : 3 * rgb.width()]
    lines = np.empty((len(rows), rows.shape[1] + 1), np.uint8)
    lines[:, 0] = _FILTER_UP
    lines[0, 0], lines[0, 1:] = 0, rows[0]
    np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
    packer = zlib.compressobj(1, wbits=-15, memLevel=9, strategy=zlib.Z_RLE)
    blocks = packer.compress(lines.data) + packer.flush(zlib.Z_SYNC_FLUSH)
    return _chunk(b"IDAT", blocks), zlib.adler32(lines.data), lines.size


def _joined_adler(first: int, second: int, second_length: int) -> int:
    low = (first & 0xFFFF) + (second & 0xFFFF) - 1
    high = (first >> 16) + (second >> 16) + second_length * ((first & 0xFFFF) - 1)
    return high % _ADLER_MODULUS << 16 | low % _ADLER_MODULUS


def _chunk(name: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(name))
    return b"".join([struct.pack(">I", len(data)), name, data, struct.pack(">I", checksum)])
