"""The pipe to the serving process. A picture crosses it once, however often the map changes.

Only hexdesk writes to it. What comes back is JSON, so nothing from a phone is ever unpickled.
"""

import io
import pickle
from typing import IO, Any

from PySide6.QtGui import QImage

_LARGE = 4096  # bytes

_Key = tuple[str, int]


class _Packer(pickle.Pickler):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self.pictures: dict[_Key, bytes | QImage] = {}

    def persistent_id(self, thing: object) -> _Key | None:
        if isinstance(thing, QImage):
            key = "image", thing.cacheKey()
        elif type(thing) is bytes and len(thing) > _LARGE:
            key = "bytes", id(thing)
        else:
            return None
        self.pictures[key] = thing
        return key


class _Unpacker(pickle.Unpickler):
    def __init__(self, data: bytes, pictures: dict[_Key, bytes | QImage]) -> None:
        super().__init__(io.BytesIO(data))
        self._pictures = pictures

    def persistent_load(self, key: _Key) -> bytes | QImage:
        return self._pictures[key]


class Handover:
    """Either end. Each keeps the pictures of the last message, which also keeps their ids apart."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._pictures: dict[_Key, bytes | QImage] = {}

    def send(self, message: object) -> None:
        packer = _Packer(stream := io.BytesIO())
        packer.dump(message)
        pictures = {
            key: None if key in self._pictures else _plain(picture)
            for key, picture in packer.pictures.items()
        }
        self._pictures = packer.pictures
        pickle.dump((pictures, stream.getvalue()), self._pipe)
        self._pipe.flush()

    def receive(self) -> Any:
        """Raises EOFError once the other end has closed."""
        pictures, data = pickle.load(self._pipe)
        self._pictures = {
            key: self._pictures[key] if plain is None else _restored(plain)
            for key, plain in pictures.items()
        }
        return _Unpacker(data, self._pictures).load()


def _plain(picture: bytes | QImage) -> bytes | tuple[Any, ...]:
    if isinstance(picture, bytes):
        return picture
    image = (
        picture.convertToFormat(QImage.Format.Format_ARGB32) if picture.colorCount() else picture
    )
    size = image.width(), image.height(), image.bytesPerLine()
    return bytes(image.constBits()), size, image.format().value


def _restored(plain: bytes | tuple[Any, ...]) -> bytes | QImage:
    if isinstance(plain, bytes):
        return plain
    pixels, (width, height, line), form = plain
    return QImage(pixels, width, height, line, QImage.Format(form)).copy()
