"""The process that draws one SVG. It imports nothing of hexdesk, so that it starts at once."""

import gzip
import re
import sys
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import fromstring
from resvg_py import svg_to_bytes

_MOST_BYTES = 128 * 2**20
_BACKDROP_SIDES = 4096, 16_000  # pixels
_SVG = "http://www.w3.org/2000/svg"
# Any other address of a picture, resvg would open as a file.
_INSIDE = re.compile(r"\s*data:[\w\s/+.;=-]*,.*|#[^/\\]*|", re.DOTALL)


class _Unfit(Exception):
    """Says why, to the GM."""


def _parsed(path: Path) -> Element:
    with path.open("rb") as stream:
        packed = stream.read(2) == b"\x1f\x8b"
    with gzip.open(path) if packed else path.open("rb") as stream:
        data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise _Unfit(f"the limit for an SVG is {_MOST_BYTES >> 20} MB")
    # Illustrator declares entities. Those that name a file are still forbidden.
    root = fromstring(data, forbid_entities=False)
    if root.tag == "svg":  # typed by hand, without its namespace
        root.set("xmlns", _SVG)
    elif root.tag != f"{{{_SVG}}}svg":
        raise _Unfit("this is not a picture that hexdesk can read; try PNG or JPEG")
    return root


def _refuse_links(root: Element) -> None:
    for element in root.iter():
        if element.tag.rpartition("}")[2] in ("image", "feImage"):
            for name, address in element.attrib.items():
                if name.rpartition("}")[2] == "href" and not _INSIDE.fullmatch(address):
                    raise _Unfit(
                        f"it links to the picture '{address[-60:]}', and hexdesk opens no other "
                        "file; embed that picture in the SVG, or save it as a PNG"
                    )


def _backdrop_side(root: Element) -> int:
    stated = (re.match(r"\d{0,9}", root.get(side, "")) for side in ("width", "height"))
    longest = max(int(match[0] or 0) for match in stated if match)
    return min(max(longest, _BACKDROP_SIDES[0]), _BACKDROP_SIDES[1])


def _drawn(path: Path, longest: int, fonts: str) -> bytes:
    root = _parsed(path)
    _refuse_links(root)
    longest = longest or _backdrop_side(root)
    # Text in a font that is not found would be left out, so every fallback is a bundled one.
    return svg_to_bytes(
        svg_string=tostring(root, "unicode"),
        width=longest,
        height=longest,
        dpi=96,
        font_dirs=[fonts],
        font_family="Alegreya",
        serif_family="Alegreya",
        cursive_family="Alegreya",
        fantasy_family="Cinzel",
        sans_serif_family="Inter",
        monospace_family="Inter",
    )


def main(source: str, longest: str, fonts: str, picture: str, complaint: str) -> int:
    """Writes the picture, or else a complaint. It answers by status, never by a traceback."""
    try:
        Path(picture).write_bytes(_drawn(Path(source), int(longest), fonts))
    except _Unfit as unfit:
        Path(complaint).write_text(str(unfit), "utf-8")
    except (ParseError, ValueError, LookupError, EOFError, zlib.error, gzip.BadGzipFile):
        Path(complaint).write_text("the picture is damaged or cut short", "utf-8")
    except BaseException:  # a panic of resvg's too; Windows would show it in a box, and wait
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
