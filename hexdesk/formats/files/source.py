"""A file that is about to be imported."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hexdesk.base.errors import NO_MEMORY, FileProblem, Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.base.sources import note_source
from hexdesk.formats.files.parsing import GZIP_MARK, gunzip
from hexdesk.formats.hexing import Hexing

# The first that fits counts. Left to choose for itself, the library garbles short files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# What Excel and older programs save in, by the language of the computer. No program can tell
# these apart in a short file, so the GM is told which was taken, and may choose another.
OLD_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Western European, Mac",
}
SAVE_AS_UTF8 = "save it as UTF-8 (in Excel: Save As, CSV UTF-8; in Notepad: Save As, Encoding)"
_ACCENTED_WORD = re.compile(r"\w{0,12}[^\0-\x7f][^\s,;\"<]{0,12}")
_HEAD_BYTES = 2**16
_LARGE_BYTES, _OPENING_BYTES = 8 * 2**20, 2**20


@dataclass
class Source:
    """A file's bytes, and its text, which is decoded when first asked for."""

    path: Path
    data: bytes
    # One of `Imported.readings`, where the GM has chosen.
    reading: str | None = None
    # One of `OLD_ENCODINGS`, where the GM has chosen.
    encoding: str | None = None
    # For the import's report. Reading `text` adds one if it had to assume an encoding.
    remarks: list[str] = field(default_factory=list)
    # For a file with no hexes of its own.
    hexing: Hexing = field(default_factory=Hexing)

    @cached_property
    def head(self) -> bytes:
        """The start of the file, to look for ASCII marks in: unzipped, and even if in UTF-16."""
        head = self.data[:_HEAD_BYTES]
        if head.startswith(GZIP_MARK):
            with suppress(zlib.error):
                head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_BYTES)
        return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")

    @property
    def opening(self) -> "Source | None":
        """The first lines of a large text, by which junk is refused before it is all decoded."""
        if len(self.data) <= _LARGE_BYTES or self.is_workbook:
            return None
        end = max(self.data.rfind(ending, 0, _OPENING_BYTES) for ending in (b"\n", b"\r"))
        # UTF-16 must be cut at an even byte, and UTF-8 not within a letter.
        whole = (end + 1 if end > 0 else _OPENING_BYTES) & ~1
        return Source(self.path, self.data[:whole], self.reading, self.encoding)

    @property
    def is_workbook(self) -> bool:
        data = self.data
        return data.startswith(b"PK\x03\x04") and b"xl/" in data[:_HEAD_BYTES] + data[-_HEAD_BYTES:]

    def markup(self) -> str:
        """XML or JSON, unzipped. As text, since a declaration often names the wrong encoding."""
        packed = self.data.startswith(GZIP_MARK)
        source = Source(self.path, gunzip(self.data), remarks=self.remarks) if packed else self
        if not source.text:
            raise Refusal(
                "the file is damaged, or in neither UTF-8 nor UTF-16 with a byte-order mark"
            )
        return source.text.lstrip()

    @cached_property
    def text(self) -> str:
        """With plain line ends; empty if the file is not text."""
        from charset_normalizer import from_bytes  # too slow to import at every launch

        # By default the library takes a short file that is rich in accents for noise.
        tried = [self.encoding] if self.encoding else _ENCODINGS
        sound = from_bytes(self.data, cp_isolation=tried, threshold=10)
        match = min(sound, key=lambda one: tried.index(one.encoding), default=None)
        if match is None or "\0" in (text := str(match)):
            return ""
        assumed = not self.encoding and match.encoding in OLD_ENCODINGS
        if assumed and (word := _ACCENTED_WORD.search(text)):
            self.remarks.append(
                f"The file's encoding is not UTF-8, and was read as "
                f"{OLD_ENCODINGS[match.encoding]}. If '{word[0]}' is garbled, {SAVE_AS_UTF8}"
            )
        return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def opened(path: Path, reading: str | None = None) -> Iterator[Source]:
    """Read a file, and put its name on any refusal raised while it is being understood."""
    try:
        yield Source(path, _contents(path), reading)
    except FileProblem:
        raise
    except Refusal as refusal:
        raise FileProblem(path, str(refusal)) from refusal
    except OSError as error:
        raise FileProblem(path, error) from error
    except MemoryError:
        raise FileProblem(path, NO_MEMORY) from None


def _contents(path: Path) -> bytes:
    if not path.exists():
        raise Refusal("there is no such file")
    if not path.is_file():  # reading a pipe or a device might never end
        raise Refusal("this is a folder, not a file" if path.is_dir() else "this is not a file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Refusal(f"the file is too big; the limit is {MAX_FILE_BYTES // 2**20} MB")
    note_source(path)
    data = path.read_bytes()
    if not data or data.isspace():
        raise Refusal("the file is empty")
    return data
