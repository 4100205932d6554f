"""XML, JSON and gzip from strangers: parsed within the limits, or refused in plain words."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers import expat

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES

GZIP_MARK = b"\x1f\x8b"
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Each costs a hundred bytes of memory or more, however few it takes in the file.
_MAX_TAGS, _MAX_ATTRIBUTES = 5_000_000, 10_000_000
# Of both together. Real maps pack under ten into a byte, and small ones need no suspicion.
_MOST_PER_BYTE, _HARMLESS = 20, 200_000
_DEEPEST = 200
_MAX_ELEMENT_BYTES = 2**24
_FEED = 2**16
_PARTS = 8  # few, since an older expat reads an unfinished tag again with each
_CHUNK_BYTES = 2**22


def parse_xml(text: str, file_size: int) -> Element:
    """The root element. Nothing is fetched, and no entity is expanded."""
    _check_amount(text, file_size)
    step = len(text) // _PARTS + _FEED
    try:
        *_, holder = _growing(text[at : at + step] for at in range(0, len(text), step))
    except (ParseError, expat.ExpatError) as error:
        raise Refusal(f"the file is damaged or cut short (XML: {error})") from error
    return holder[0]


def xml_elements(stream: IO[bytes], tag: str) -> Iterator[Element]:
    """Those with this tag, as they are read. Only a little of the file is ever in memory."""
    unfinished, fed = None, 0
    for holder in _growing(iter(partial(stream.read, _FEED), b"")):
        element = holder
        while element.tag != tag and len(element):
            for finished in element[:-1]:
                yield from finished.iter(tag)
            del element[:-1]
            element = element[0]
        unfinished, fed = element, fed + _FEED if element is unfinished else 0
        if fed > _MAX_ELEMENT_BYTES:
            raise Refusal(f"an XML element is too big; the limit is {_MAX_ELEMENT_BYTES >> 20} MB")
    yield from holder.iter(tag)


def _growing(parts: Iterable[str | bytes]) -> Iterator[Element]:
    """After each part, and at the end, an element that holds the tree so far."""
    builder, prologue = TreeBuilder(), expat.ParserCreate()
    # What multiplies a file can be declared only before its root.
    prologue.EntityDeclHandler = prologue.AttlistDeclHandler = _refuse_declaration
    holder, parser = builder.start("", {}), XMLParser(target=builder)
    for part in parts:
        if not len(holder):
            prologue.Parse(part)
        parser.feed(part)
        _check_depth(holder)
        yield holder
    if not len(holder):
        prologue.Parse("", True)
    parser.close()
    yield holder


def _refuse_declaration(*_: object) -> None:
    raise Refusal("the file defines XML entities or attributes, which no map needs")


def _check_amount(text: str, file_size: int) -> None:
    tags, attributes = text.count("<"), text.count("=")
    if tags > _MAX_TAGS:
        raise Refusal(f"the file has too many XML tags; the limit is {_MAX_TAGS:,}")
    if attributes > _MAX_ATTRIBUTES:
        raise Refusal(f"the file has too many XML attributes; the limit is {_MAX_ATTRIBUTES:,}")
    if tags + attributes > (limit := _HARMLESS + _MOST_PER_BYTE * file_size):
        raise Refusal(
            f"the file unpacks to {tags + attributes:,} XML tags and attributes; the limit for a "
            f"file of its size is {limit:,}"
        )


def _check_depth(element: Element) -> None:
    """Of the branch that was read last."""
    for _ in range(_DEEPEST):
        if not len(element):
            return
        element = element[-1]
    raise Refusal("the file is nested too deeply")


def parse_json(text: str) -> Any:
    """Numbers may still be NaN or infinite, so check them where they are used."""
    try:
        return json.loads(text)
    except RecursionError as error:
        raise Refusal("the file is nested too deeply") from error
    except json.JSONDecodeError as error:
        raise Refusal(
            f"the file is damaged or cut short (JSON: line {error.lineno}, column {error.colno})"
        ) from error
    except ValueError as error:
        raise Refusal("the file is damaged: it holds a huge number") from error


def gunzip(data: bytes) -> bytes:
    too_big = Refusal(f"the file is too big once unpacked; the limit is {MAX_FILE_BYTES >> 20} MB")
    try:
        # Measured first, so that a bomb takes no memory.
        with gzip.open(io.BytesIO(data)) as stream:
            while stream.read(_CHUNK_BYTES):
                if stream.tell() > MAX_FILE_BYTES:
                    raise too_big
        return gzip.decompress(data)
    except EOFError as error:
        raise Refusal("the file is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Refusal("the file is damaged: it cannot be unpacked") from error
