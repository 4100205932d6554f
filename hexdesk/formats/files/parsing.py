"""XML, JSON and gzip from untrusted files: parsed within the limits, or refused in plain words."""

import gzip
import io
import json
import re
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLParser

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.files.amounts import check_json, check_xml

GZIP_MARK = b"\x1f\x8b"
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DECLARES = "the file defines XML entities or attributes, which no map needs"
_CHUNK_BYTES = 2**22
_PIECES = 16  # expat copies each that it is fed, and reads an unfinished tag again from its start


def parse_xml(text: str, file_size: int) -> Element:
    """The root element. Nothing is fetched, and no entity is expanded."""
    check_xml(text, file_size)
    # Either can multiply a file. defusedxml would allow the second, and parses in slow Python.
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise Refusal(_DECLARES)
    parser, piece = XMLParser(), len(text) // _PIECES + _CHUNK_BYTES
    try:
        for start in range(0, len(text), piece):
            parser.feed(text[start : start + piece])
        root: Element = parser.close()
    except ParseError as error:
        raise Refusal(f"the file is damaged or cut short (XML: {error})") from error
    return root


def parse_json(text: str) -> Any:
    """Numbers may still be NaN or infinite, so check them where they are used."""
    check_json(text)
    try:
        return json.loads(text, strict=False)  # real files hold raw tabs and line breaks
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
        # Measured first, so that a decompression bomb takes no memory.
        with gzip.open(io.BytesIO(data)) as stream:
            while stream.read(_CHUNK_BYTES):
                if stream.tell() > MAX_FILE_BYTES:
                    raise too_big
        return gzip.decompress(data)
    except EOFError as error:
        raise Refusal("the file is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise Refusal("the file is damaged: it cannot be unpacked") from error
