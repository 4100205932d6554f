"""A PNG writer that takes a picture band by band, so that it is never whole in memory."""

import struct
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO, NamedTuple

import numpy as np
from PySide6.QtGui import QImage
from zlib_ng import zlib_ng as zlib

_WORKERS = 2
_FILTER_UP = 2
_SLICE_PIXELS = 600_000  # filtered at a time; smaller slices would keep waiting for the GIL
_ADLER_MODULUS = 65521


class CompressedBand(NamedTuple):
    """Chunks of deflate blocks that stand alone, with the checksum and length of their input."""

    chunks: list[bytes]
    checksum: int
    length: int


def write_png_bands(
    stream: BinaryIO, width: int, height: int, bands: Iterable[QImage | CompressedBand]
) -> None:
    """Bands are compressed on other threads while the next ones are drawn."""
    stream.write(b"\x89PNG\r\n\x1a\n")
    stream.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)))
    stream.write(_chunk(b"IDAT", b"\x78\x01"))
    checksum = 1
    waiting: deque[Future[CompressedBand]] = deque()

    def write_until(left: int) -> None:
        nonlocal checksum
        while len(waiting) > left or (waiting and waiting[0].done()):
            chunks, band_checksum, length = waiting.popleft().result()
            stream.writelines(chunks)
            checksum = _joined_adler(checksum, band_checksum, length)

    with ThreadPoolExecutor(_WORKERS) as pool:
        for band in bands:
            waiting.append(pool.submit(compressed, band))
            write_until(_WORKERS)
        write_until(0)
    empty_last_block = b"\x03\x00"
    stream.write(_chunk(b"IDAT", empty_last_block + struct.pack(">I", checksum)))
    stream.write(_chunk(b"IEND", b""))


def compressed(band: QImage | CompressedBand) -> CompressedBand:
    if isinstance(band, CompressedBand):
        return band
    width, height = band.width(), band.height()
    packer = zlib.compressobj(2, wbits=-15, memLevel=9)
    step = max(_SLICE_PIXELS // width, 1)
    chunks, checksum = [], 1
    above = np.zeros(3 * width, np.uint8)
    for top in range(0, height, step):
        count = min(step, height - top)
        part = QImage(band.constBits()[4 * width * top :], width, count, band.format())
        rgb = part.convertToFormat(QImage.Format.Format_RGB888)
        rows = np.frombuffer(rgb.constBits(), np.uint8).reshape(count, -1)[:, : 3 * width]
        lines = np.empty((count, 3 * width + 1), np.uint8)
        lines[:, 0] = _FILTER_UP
        if not top:
            lines[0, 0] = 0  # the row above is another band's
        np.subtract(rows[0], above, out=lines[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
        above = rows[-1].copy()
        checksum = zlib.adler32(lines.data, checksum)
        if blocks := packer.compress(lines.data):
            chunks.append(_chunk(b"IDAT", blocks))
    chunks.append(_chunk(b"IDAT", packer.flush(zlib.Z_SYNC_FLUSH)))
    return CompressedBand(chunks, checksum, height * (3 * width + 1))


def _joined_adler(first: int, second: int, second_length: int) -> int:
    low = (first & 0xFFFF) + (second & 0xFFFF) - 1
    high = (first >> 16) + (second >> 16) + second_length * ((first & 0xFFFF) - 1)
    return high % _ADLER_MODULUS << 16 | low % _ADLER_MODULUS


def _chunk(name: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(name))
    return b"".join([struct.pack(">I", len(data)), name, data, struct.pack(">I", checksum)])
