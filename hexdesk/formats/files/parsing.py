"""XML, JSON and gzip from untrusted files: parsed within the limits, or refused in plain words."""

import gzip
import io
import json
import re
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES

GZIP_MARK = b"\x1f\x8b"
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Each costs a hundred bytes of memory or more, however few it takes in the file.
_MAX_TAGS, _MAX_ATTRIBUTES = 5_000_000, 10_000_000
# Tags and attributes for each byte of the file. Real maps have under ten; small files are exempt.
_MOST_PER_BYTE, _HARMLESS = 20, 200_000
_DECLARES = "the file defines XML entities or attributes, which no map needs"
_CHUNK_BYTES = 2**22


def parse_xml(text: str, file_size: int) -> Element:
    """The root element. Nothing is fetched, and no entity is expanded."""
    from defusedxml import DefusedXmlException, ElementTree  # kept out of the launch

    _check_amount(text, file_size)
    if "<!ATTLIST" in text:  # defusedxml allows it, though its defaults multiply a file too
        raise Refusal(_DECLARES)
    try:
        root: Element = ElementTree.fromstring(text)
    except DefusedXmlException as error:
        raise Refusal(_DECLARES) from error
    except ParseError as error:
        raise Refusal(f"the file is damaged or cut short (XML: {error})") from error
    return root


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


def parse_json(text: str) -> Any:
    """Numbers may still be NaN or infinite, so check them where they are used."""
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
