"""Reading single cells of a hex key. Each reader refuses what it does not understand."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product, repeat

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.text.hex_numbers import usual_numbers
from hexdesk.grid.hexes import Bools, Ints
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.grid.numbers import parse_number
from hexdesk.world.things import checked_tags

_FEET_PER_METRE = 3.28084
_LONGEST_LIST = 400  # of hex numbers, in characters
_LENGTH = re.compile(
    r"""(?P<sign>[-+]?)\s*
        (?P<whole>[1-9]\d{0,2}(?P<mark>[,.\s'’])\d{3}(?:(?P=mark)\d{3})?(?!e)|\d{1,9})
        (?:[.,](?P<fraction>\d+))?(?P<exponent>e[-+]?\d\d?)?\s*
        (?:(?P<metres>m|metres?|meters?)|ft|feet|foot|['’′])?\.?""",
    re.VERBOSE | re.IGNORECASE,
)
_ACCOUNTANTS_MINUS = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")
_WHOLE_NUMBER = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?")
_WRAPPING = re.compile(r"""^(?:hex|[\s=#'"(\[])+|[\s"')\]]+$""", re.IGNORECASE)

_FOUR = r"\d\d\.?\d\d"
_SEVERAL = re.compile(rf"{_FOUR}(?:(?: ?(?:[-—,;/&+]|and|to) ?| ){_FOUR})+")
_STRETCH = re.compile(rf"({_FOUR})(?: ?(?:[-—]|to) ?({_FOUR}))?")
_LIKE_A_HEX = re.compile(r"\d{3,4}|0\d{5}|\d+\.\d\d+|\d{4}(?:[-–,/] ?\d{4})+")
_DASHED = re.compile(r"(\d\d?) ?[-_] ?(\d\d?)")
_YES = {"yes", "y", "true", "x", "1", "✓", "✔", "✔️", "✅", "☑", "[x]"}
_NO = {"no", "n", "false", "0", "☐", "[ ]", "❌"}
_CENTRE = {"0", "c", "centre", "center", "central", "middle"}


class HexNumbers:
    """Reads hex numbers that a spreadsheet has taken for quantities.

    Only the rest of the column can tell what `1,204` or `3.1` once was.
    """

    def __init__(self, cells: Sequence[str], *, mangled: bool) -> None:
        sample = [cell for cell in cells[:: len(cells) // 997 + 1] if cell]
        runs = [cell for cell in sample if cell.isdigit()]
        # 003004 and 3004 are the same hex in a column of six-digit numbers without their zeros.
        stripped = not any(run.startswith("0") for run in runs)
        self._width = 6 if stripped and 2 * sum(len(run) > 4 for run in runs) > len(runs) else 4
        # Among 3.08 and 3.09, 3.1 is row 10.
        self._decimal = mangled and any(re.fullmatch(r"\d+[.,]0[1-9]", cell) for cell in sample)
        self._plain = (mangled and not self._decimal) and (
            2 * len(runs) >= len(sample)
            or all(re.fullmatch(r"\d{3,}[.,]0+|\d,\d{3}[.]0+", cell) for cell in sample)
        )

    def read_usual(self, cells: Sequence[str]) -> tuple[Ints, Ints, Bools]:
        """Columns, rows, and the cells for which they hold. The others need `read`."""
        columns, rows, usual = usual_numbers([cell.removeprefix("'") for cell in cells])
        if self._plain or self._width > 4:
            lengths = np.fromiter(map(len, cells), np.int64, len(cells))
            kept = np.fromiter(map(str.startswith, cells, repeat("'")), bool, len(cells))
            usual &= kept | (lengths == 4) & (self._width == 4)
        return columns, rows, usual

    def read(self, cell: str) -> tuple[int, int]:
        kept_as_text = cell.startswith("'")
        cell = _unwrapped(cell)
        if kept_as_text and not cell.isdigit():
            return parse_number(cell)
        if self._plain and (match := re.fullmatch(r"(\d[,.\s]\d{3}|\d{3,})([.,]0+)?", cell)):
            cell = re.sub(r"\D", "", match[1])
        if cell.isdigit():
            return parse_number(cell.zfill(self._width))
        if self._decimal and cell[-2:-1] in (".", ",") and cell[-1] != "0":
            cell += "0"
        return parse_number(cell)


def like_a_hex(cell: str) -> bool:
    """For finding the column of hexes where no heading tells."""
    return bool(_LIKE_A_HEX.fullmatch(cell))


def dashed(cell: str) -> tuple[int, int] | None:
    """`03-04` is column 3, row 4, and not row -4. So is `3_4`."""
    match = _DASHED.fullmatch(_unwrapped(cell))
    return (int(match[1]), int(match[2])) if match else None


def several(cell: str) -> list[tuple[int, int]]:
    """The hexes of `0304, 0305` or `0304-0307`. Empty for a cell of any other form."""
    text = _unwrapped(cell)
    if not _SEVERAL.fullmatch(text) or re.fullmatch(r"[1-9]\d{3},[1-9]\d{3}", text):
        return []  # the second is one hex of a very large map
    hexes: list[tuple[int, int]] = []
    for first, last in _STRETCH.findall(text):
        (left, top), (right, bottom) = parse_number(first), parse_number(last or first)
        if (left != right and top != bottom) or right < left or bottom < top:
            raise Refusal("Ranges of hexes that run along no column or row, left out")
        hexes += product(range(left, right + 1), range(top, bottom + 1))
    return list(dict.fromkeys(hexes))


def _unwrapped(cell: str) -> str:
    return _WRAPPING.sub("", _plain(cell[:_LONGEST_LIST]))


def mark(text: str) -> str:
    """The form in which a key's `B3:` and a label's `b3`, or `07` and `#7`, are equal."""
    text = _plain(text[:80]).casefold().strip(" #.:()[]'\"")
    return text.lstrip("0") or "0" if len(text) < 4 and text.isdigit() else " ".join(text.split())


def _plain(cell: str) -> str:
    """Without typographic dashes and spaces, or full-width letters."""
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")


@lru_cache(maxsize=2**14)
def whole_number(cell: str) -> int:
    if match := _WHOLE_NUMBER.fullmatch(_plain(cell)):
        return int(match[1])
    raise Refusal("not a whole number")


def feet(cell: str, *, metres: bool) -> int:
    """An elevation. Three digits after a mark are thousands: nobody keys a hex at 1.2 feet."""
    cell = _ACCOUNTANTS_MINUS.sub(r"-\1\2", _plain(cell))
    match = _LENGTH.fullmatch(cell)
    if not match:
        raise Refusal("not a length")
    whole = re.sub(r"\D", "", match["whole"])
    value = float(f"{match['sign']}{whole}.{match['fraction'] or 0}{match['exponent'] or ''}")
    if match["metres"] or (metres and cell[-1].isdigit()):
        value *= _FEET_PER_METRE
    if abs(value) > MAX_ELEVATION:
        raise Refusal("too high or too deep")
    return round(value)


def sextant(cell: str, layout: Layout) -> int | None:
    cell = _plain(cell)
    if match := _WHOLE_NUMBER.fullmatch(cell):
        cell = str(int(match[1]))
    return None if cell.casefold() in _CENTRE else layout.parse_direction(cell)


def tick(cell: str) -> bool | None:
    """A yes or no; None for other text."""
    word = cell.casefold()
    return word in _YES if word in _YES | _NO else None


def hashtags(cell: str) -> tuple[str, ...]:
    """The tags of a cell such as `#damp #act-1`. One that holds anything else has none."""
    words = cell.replace(",", " ").split()
    if all(len(word) > 1 and word.rfind("#") == 0 for word in words):
        with suppress(Refusal):
            return checked_tags(words)
    return ()


def identity(name: str, kind: str) -> tuple[str, str]:
    """What tells a site from the others in its hex."""
    return (name.casefold(), "") if name else ("", kind)


def layout_in_words(layout: Layout) -> str:
    shift = layout.numbering.column_shift if layout.flat else layout.numbering.row_shift
    printed = ("even", "odd")[((layout.shifted == "odd") + shift) % 2]
    lines = "columns lower" if layout.flat else "rows further right"
    return f"{layout.orientation} hexes, {printed} {lines}"


def layout_of(cell: str) -> Layout | None:
    words = words_of(cell[:80])
    if not {"flat", "pointy"} & set(words):
        return None
    orientation = Orientation.POINTY if "pointy" in words else Orientation.FLAT
    return Layout(orientation=orientation, shifted="odd" if "odd" in words else "even")


def is_serial(name: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{0,2}\d{1,3}", mark(name)))
