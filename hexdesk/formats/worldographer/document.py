"""The XML of a Worldographer file, its map levels, and what in it is secret."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.parsing import NOT_XML, parse_xml
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Report, named_secret, quoted
from hexdesk.formats.worldographer_common import grid_of, in_map_units
from hexdesk.grid.grid import Grid
from hexdesk.grid.layout import Point

_ICON_SET = re.compile(rb"<map\s[^>]*WORLD-CONFIG")
_SIDES = re.compile(rb"""\btiles(?:Wide|High)\s*=\s*["'](\d{1,12})["']""")
_REFERENCES = re.compile(r"(?:&#(?:[0-9]{1,7}|x[0-9a-fA-F]{1,6});)+")
# References to control codes or surrogates, perhaps. Starting with a literal makes the search fast.
_SUSPECT = r"&#(?:0{0,4}(?:[0-3]?[0-9]|[56][5-7][0-9]{3})|[0-9]{7}|x[0-9a-fA-F]{1,6});"
_SUSPECT_REFERENCES = re.compile(f"{_SUSPECT}(?:{_SUSPECT})*")


def root_of(source: Source) -> Element:
    if _ICON_SET.search(source.head):
        raise Refusal("this is a Worldographer icon set, not a map")
    if len(sides := _SIDES.findall(source.head)) > 1:
        grid_of(int(sides[0]), int(sides[1]), flat=True)  # refuses a huge map before it is unpacked
    text = _SUSPECT_REFERENCES.sub(lambda run: _legal(run[0]), source.markup())
    root = parse_xml(text, len(source.data))
    if (orientation := word(root, "hexOrientation")) not in ("COLUMNS", "ROWS"):
        grid = "a square grid" if orientation == "SQUARE" else f"the grid {quoted(orientation)}"
        kind = "battlemat" if word(root, "type") == "BATTLEMAT" else "map"
        raise Refusal(f"this Worldographer {kind} has {grid}, not hexes")
    return root


def _legal(references: str) -> str:
    """Java writes an emoji as two halves, and XML 1.1 allows control codes. Expat takes neither."""
    letters = NOT_XML.sub("", _referred_to(references))
    return "".join(f"&#{ord(letter)};" for letter in letters)


def _referred_to(references: str) -> str:
    codes = (
        int(code[1:], 16) if code[0] == "x" else int(code) for code in references[2:-1].split(";&#")
    )
    halves = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def unescaped(text: str) -> str:
    """Numeric references also turn up where the parser leaves them, such as in CDATA."""
    return _REFERENCES.sub(lambda run: _referred_to(run[0]), text)


def word(element: Element, name: str) -> str:
    """An attribute that holds a keyword, in capitals. Java writes `null` for none."""
    value = element.get(name, "").strip().upper()
    return "" if value == "NULL" else value


def number(text: str | None, default: float = math.nan) -> float:
    try:
        value = float(text or "")
    except ValueError:
        return default
    return value if abs(value) < 1e12 else default


def levels_of(root: Element) -> dict[str, Element]:
    """The `tiles` of each level by its name, starting with the one that was last in view."""
    levels = {word(tiles, "viewLevel") or "WORLD": tiles for tiles in root.findall("tiles")}
    if not levels:
        raise Refusal("this Worldographer file holds no hexes")
    last = word(root, "lastViewLevel")
    return dict(sorted(levels.items(), key=lambda level: level[0] != last))


def grid_for(root: Element, tiles: Element) -> Grid:
    columns, rows = (int(number(tiles.get(side), 0)) for side in ("tilesWide", "tilesHigh"))
    return grid_of(columns, rows, flat=word(root, "hexOrientation") == "COLUMNS")


@dataclass
class MapLevel:
    """The one map level that is being imported."""

    root: Element
    name: str
    grid: Grid
    report: Report

    @cached_property
    def hidden_layers(self) -> set[str]:
        return {
            word(layer, "name")
            for layer in self.root.findall("maplayer")
            if word(layer, "isVisible") == "FALSE"
            or named_secret(layer.get("name", ""), self.report)
        }

    def is_secret(self, item: Element) -> bool:
        return is_set(item, "isGMOnly") or word(item, "mapLayer") in self.hidden_layers

    def holds(self, level: str, what: str) -> bool:
        """Whether an item of that level belongs here. If not, it is reported."""
        if level not in ("", self.name):
            self.report.add(f"{what} on other map levels, left out", quoted(level.capitalize()))
        return level in ("", self.name)

    def location(self, item: Element) -> Element:
        """Whichever element has the item's `viewLevel`, `x` and `y`; for this level if it can."""
        locations = item.findall("location") or [item]
        return next((at for at in locations if word(at, "viewLevel") == self.name), locations[0])

    def point(self, x: str | None, y: str | None) -> Point:
        """In map units; not a number if it is unreadable, and so off the map."""
        across, down = in_map_units(self.grid, (number(x), number(y))).tolist()
        return across, down


def is_set(element: Element, flag: str) -> bool:
    """Any value but a plain no counts, since most flags are marks of secrecy."""
    return word(element, flag) not in ("", "FALSE", "0", "NO")
