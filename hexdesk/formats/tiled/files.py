"""The other files that a map names. The map is untrusted, so they are read within limits."""

import base64
import io
import warnings
from contextlib import suppress
from pathlib import Path, PurePosixPath

from PIL import Image, ImageChops, ImageColor

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES, MAX_PICTURE_PIXELS
from hexdesk.base.sources import note_source
from hexdesk.formats.files.references import NotLocal, UnusableFile, file_named
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tiled.model import TiledImageOwner
from hexdesk.formats.tiled.tmx import Content, content_of

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_PICTURE_FAULTS = (OSError, ValueError, SyntaxError, EOFError, TypeError)
FAULTS = (UnusableFile, Refusal, OSError)


def as_path(reference: str) -> PurePosixPath:
    return PurePosixPath(reference.replace("\\", "/"))


class LinkedFiles:
    """Opens tile sets, templates and pictures, each once. Together they share one size limit."""

    def __init__(self, home: Path, report: Report) -> None:
        self.home, self._report = home.resolve(), report
        self._bytes = self._pixels = self._pixels_used = 0
        self._contents: dict[Path, Content] = {}
        self._pictures: dict[tuple[Path | str, str], Image.Image] = {}

    def find(self, folder: Path, reference: str, *, at_home: bool = False) -> Path:
        """A map that has moved may have its files beside it. `at_home` keeps to `folder`."""
        try:
            return file_named(folder, reference, anywhere=not at_home)
        except NotLocal:
            raise
        except UnusableFile:
            for nearby in (folder, self.home):
                with suppress(UnusableFile):
                    return file_named(nearby, f"./{as_path(reference).name}", anywhere=not at_home)
            raise

    def content(self, path: Path) -> Content:
        if path not in self._contents:
            self._contents[path] = content_of(Source(path, self._read(path)))
        return self._contents[path]

    def picture(
        self, folder: Path, owner: TiledImageOwner, *, at_home: bool = False
    ) -> Image.Image:
        """In RGBA."""
        origin = owner.imagedata or self.find(folder, owner.image, at_home=at_home)
        key = origin, owner.transparentcolor
        if key not in self._pictures:
            try:
                data = self._read(origin) if isinstance(origin, Path) else base64.b64decode(origin)
                self._pictures[key] = _keyed(self._decoded(data), owner.transparentcolor)
            except Image.DecompressionBombError as error:
                raise UnusableFile("are too big") from error
            except _PICTURE_FAULTS as error:
                raise UnusableFile("could not be read") from error
        return self._pictures[key]

    def use(self, size: tuple[int, int]) -> None:
        """Count each crop and drawing, since a small map can ask for a huge tile many times."""
        self._pixels_used += size[0] * size[1]
        if self._pixels_used > 2 * MAX_PICTURE_PIXELS:
            limit = MAX_PICTURE_PIXELS // 10**6
            raise Refusal(f"the tiles in use are too big; the limit is {limit} megapixels in all")

    def missed(self, what: str, reference: str, why: Exception) -> None:
        # A parser's own words might quote a file that is none of the map's business.
        cause = why if isinstance(why, UnusableFile) else "could not be read"
        self._report.add(f"{what} that {cause}", quoted(as_path(reference).name))

    def _read(self, path: Path) -> bytes:
        note_source(path)
        size = path.stat().st_size
        if self._bytes + size > MAX_FILE_BYTES:
            raise UnusableFile("are too big")
        self._bytes += size
        with path.open("rb") as stream:
            return stream.read(size)

    def _decoded(self, data: bytes) -> Image.Image:
        with warnings.catch_warnings(action="ignore"):  # of sizes, which are checked here
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if self._pixels + image.width * image.height > MAX_PICTURE_PIXELS:
                raise UnusableFile("are too big")
            self._pixels += image.width * image.height
            return image.convert("RGBA")


def _keyed(image: Image.Image, clear: str) -> Image.Image:
    """Old tile sets name a colour that stands for transparency."""
    if clear:
        key = Image.new("RGB", image.size, ImageColor.getrgb("#" + clear.lstrip("#")[-6:]))
        red, green, blue = ImageChops.difference(image.convert("RGB"), key).split()
        others = ImageChops.lighter(red, ImageChops.lighter(green, blue)).point([0] + [255] * 255)
        image.putalpha(ImageChops.darker(image.getchannel("A"), others))
    return image
