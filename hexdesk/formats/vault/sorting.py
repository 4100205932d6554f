"""What a note is about, where no record says: by its properties, its name and its folder."""

import re

from hexdesk.formats.hexkey.headings import Field, field_of
from hexdesk.formats.hexkey.openings import NumberStyle, opening_of
from hexdesk.formats.vault.note import MARK, Note
from hexdesk.formats.vault.subjects import FIELDS

# Sorts besides those of `FIELDS`: for the readers of keys, of tables and of other programs' maps.
KEY_NOTE, TABLE_NOTE, PATH_NOTE, MAP_NOTE = "key", "tables", "path", "hexmaker"

_TYPES = {
    word: meaning
    for meaning, words in {
        "person": "person people persons npc npcs character characters",
        "faction": "faction factions organisation organisations organization organizations",
        "page": "page pages",
        "site": "site sites",
        "region": "region regions",
        "table": "table tables",
    }.items()
    for word in words.split()
}
_NUMBERED = re.compile(
    r"(?i:hex[ _-]?)?(?!(?:19|20)\d\d[-._ ]\d\d)"
    r"(?:(-?\d{1,4})(?:[._]|, ?)(-?\d{1,4})|(-?\d\d)(-?\d\d)|(\d{3})(\d{3}))(?![^\W_])[ ._–—-]*(.*)"
)
_HEADING = re.compile(r"#{1,6} +(?!(?:19|20)\d\d\b)(.*)")  # and no year
# In a folder with such a word, `2024`, `0304` and `1.2 Rules` are dates and sections.
_NO_HEXES = re.compile(
    r"(?i)\b(?:daily|weekly|monthly|yearly|periodic|diary|journals?|sessions?|calendar|timeline"
    r"|history|rules)\b"
)
_NUMBER_LAST = re.compile(r"(.*?)[ _-]*\((?i:hex )?(\d\d)\.?(\d\d)\)")


def type_named(word: str) -> str:
    """Person, faction, page, site, region or table; or nothing."""
    return _TYPES.get(word.casefold(), "")


def type_of(note: Note) -> str:
    words = note.get("type"), *reversed(note.folders), *note.properties.get("tags", ())
    return next(filter(None, map(type_named, words)), "")


def hex_in_name(note: Note) -> tuple[str, str]:
    """The hex that its file is named for, if any, and the rest of the name."""
    if _NO_HEXES.search("".join(note.folders[-1:])) and "hex" not in note.path.casefold():
        return "", note.stem
    if found := _NUMBERED.fullmatch(note.stem):
        *numbers, rest = found.groups()
        return ",".join(str(int(at)) for at in numbers if at), rest
    if found := _NUMBER_LAST.fullmatch(note.stem):
        return f"{int(found[2])},{int(found[3])}", found[1]
    return "", note.stem


def hex_of(note: Note) -> str:
    """As it is written in its properties, or else in its name."""
    if note.get("hex-q") and note.get("hex-r"):
        return f"{note.get('hex-q')},{note.get('hex-r')}"
    stated = [value for name, value in note.front.properties if field_of(name) is Field.HEX]
    pair = len(stated) == 2 and all(len(value) < 3 for value in stated)  # `coords: [3, 4]`
    return ("," if pair else ", ").join(at.strip("[]") for at in stated) or (
        hex_in_name(note)[0] or hex_in_heading(note.body)[0]
    )


def hex_in_heading(body: str) -> tuple[str, str, str]:
    """Of a text that starts `# Hex 3, 4` or `# 0304 Old Mill`: the hex, the title, and the rest."""
    first, _, rest = body.partition("\n")
    heading = _HEADING.fullmatch(first)
    opening = heading and opening_of(heading[1], 1)
    if opening and opening[0] in (NumberStyle.HEX, NumberStyle.PAIR):
        return opening[1].name, opening[1].rest, rest.lstrip("\n")
    return "", "", body


def sort_of_note(note: Note, *, own: bool) -> str:
    """In our `own` vault, a new note in `Sites` or named `0304` is like those that we write."""
    marked, kind = note.get(MARK).partition(" ")[0], type_of(note)
    if marked in FIELDS:
        return marked
    if note.get("hexmaker-map") and note.get("cols"):
        return MAP_NOTE
    if note.get("path-hexes"):
        return PATH_NOTE
    if kind in ("person", "faction"):
        return "article"
    if own and kind == "site" and note.get("hex"):
        return "site"
    if hex_of(note):
        return "hex" if own and re.fullmatch(r"[-\d.,]+", note.stem) else KEY_NOTE
    if kind == "table" or note.get("dice"):
        return TABLE_NOTE
    return "region" if kind == "region" else "article"
