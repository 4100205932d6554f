"""Text that must come back from a key exactly as it went in.

The readers are lenient: they trim cells, take `None` for a blank and `Cave (secret)` for a
secret cave. A spreadsheet runs `=1+1` and makes a date of `2-4`. Three marks prevent all that:
an invisible word joiner, an apostrophe before a formula's sign, and `_x000D_` for a character
that a text file cannot hold, as in a workbook.
"""

import re

from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.hexkey.names import (
    before_brackets,
    has_gm_part,
    without_comments,
    without_tags,
)
from hexdesk.formats.hexkey.secrecy import concealment
from hexdesk.formats.hexkey.terrain_cell import TerrainCell, parse_terrain
from hexdesk.formats.text.html_to_markdown import has_html

JOINER = "\u2060"
DITTOS = frozenset({'"', "''", "〃", "”", "^", "^^", "↑", "ditto", "Ditto", "as above", "As above"})

_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2060\ufeff]|_(?=x[0-9A-F]{4})")
_CODED = re.compile(r"_x(00[01789][0-9A-F]|005F|2060|FEFF)_")
_FORMULA = re.compile(r"'*[=+\-@]")
# Where a spreadsheet that expects another separator would start a new cell.
_INNER_FORMULA = re.compile(r"(?<=[;\t\n])(?=[\"=+@]|-(?! ))")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_QUANTITY = re.compile(rf"true|false|(?=.*\d)(?:[\d\W]|e|[ap]m|{_MONTH})+", re.IGNORECASE)
_SHORT = 30  # longer text is neither a date nor a quantity


def marked(text: str, *, name: bool = False) -> str:
    """Marked only where a reader would otherwise change it."""
    if not text and not name:
        return ""
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if not text or text[-1].isspace():
        text += JOINER
    misread = bool(concealment(text)) or text in DITTOS or has_html(text) or has_gm_part(text)
    misread |= vocabulary().is_blank(text) or text[0].isspace()
    misread |= text[0] == "'" and bool(_FORMULA.match(text))
    if name:
        misread |= text != " ".join(text.split()) or text.endswith((")", "]", "."))
        misread |= without_tags(text)[1] is not None or before_brackets(text) != text
        misread |= without_comments(text)[0] != text
    return JOINER + text if misread else text


def marked_terrain(name: str) -> str:
    text = marked(name, name=True)
    return text if is_marked(text) or terrain_in(text) == TerrainCell(name) else JOINER + text


def for_spreadsheet(cell: str) -> str:
    """A marked text that no spreadsheet runs, or takes for a number or a date."""
    cell = _INNER_FORMULA.sub(JOINER, cell)
    if cell.startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return JOINER + cell if len(cell) <= _SHORT and _QUANTITY.fullmatch(cell) else cell


def is_marked(cell: str) -> bool:
    return cell.startswith(JOINER)


def unmarked(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        cell = cell[1:]
    return _CODED.sub(lambda code: chr(int(code[1], 16)), cell.replace(JOINER, ""))


def name_in(cell: str) -> str:
    """On one line, unless it is marked."""
    return unmarked(cell if is_marked(cell) else " ".join(cell.split()))


def terrain_in(cell: str) -> TerrainCell:
    """`Terrain: forest.` names no new terrain, and `[[Forest]]` neither."""
    if is_marked(cell):
        return TerrainCell(name_in(cell))
    name, comments = without_comments(name_in(cell.rstrip(".") or cell))
    terrain_cell = parse_terrain(name or "?")
    return terrain_cell._replace(notes=(*terrain_cell.notes, *comments))
