"""What a note says, as the fields of the page or table that it is about."""

import re
from typing import get_args

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION, MAX_PAGE_NAME
from hexdesk.base.markdown.pictures import SCHEME
from hexdesk.formats.hexkey.cells import tick
from hexdesk.formats.hexkey.properties import properties_of
from hexdesk.formats.hexkey.secrecy import strictest, visibility
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.text import markdown
from hexdesk.formats.vault.names import name_key, stem_of
from hexdesk.formats.vault.note import BODY, BOXES, MARK, UNNAMED, Note
from hexdesk.formats.vault.sorting import type_named
from hexdesk.formats.vault.subjects import FIELDS, Fields, rows_text
from hexdesk.grid.grid import Grid
from hexdesk.rules.dice import parse_dice
from hexdesk.world.articles import ArticleKind
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.tables import RandomTable, Row
from hexdesk.world.things import Climate, Cue, Visibility, checked_tags
from hexdesk.world.vault_link import NoteRecord

# The fields that every page of a sort has. A note that lacks one has no say in it.
_REQUIRED = ("kind", "hex", "visibility", "dice", "terrain")
_DERIVED = (MARK, UNNAMED, "type", "map", "region", "sites", "pin")
PICTURE_FILE = re.compile(r"(?:[^\s()\[\]]*/)?([0-9a-f]{32})\.(?:png|jpg)")
_OWN_PICTURE = re.compile(rf"(?<=\]\(){PICTURE_FILE.pattern}")
_ROLL = re.compile(r"(-?\d{1,9})(?: ?[-–—] ?(-?\d{1,9}))?")
# A table goes on after a gap, if what follows is a roll and not the header of another.
TABLE_LINES = re.compile(r"(?m)^\|.*(?:\n\|.*|\n\s*\n\|[-–—\d ]+\|.*+(?!\n\|[ :]*-+[ :]*\|))*")


def property_of(field: str) -> str:
    return field.replace("player_", "players-").replace("_", "-")


def boxes_of(sort: str) -> tuple[str, ...]:
    return ("contents",) if sort == "map" else tuple(at for at in BOXES if at in FIELDS[sort])


def values_in(
    note: Note, sort: str, record: NoteRecord | None, grid: Grid | None, report: Report
) -> Fields:
    """Without the fields that it has no say in, or that are not understood."""
    values = {} if sort in ("map", "table") else note.parts(boxes_of(sort))
    if BODY in values:
        values[BODY] = _OWN_PICTURE.sub(rf"{SCHEME}\1", values[BODY])
    # Losing all of its properties must not take away the name by which players know it.
    stripped = record and record.mark and not note.front.lines
    for field in (at for at in FIELDS[sort] if at not in values):
        text = note.get(property_of(field))
        try:
            if field == "name":
                renamable = sort not in ("map", "table") or not record
                if renamable and (name := _name(note, record)) is not None:
                    values[field] = _tidied(field, name, grid)
            elif field == "type":  # any other word is the GM's own
                values |= (
                    {field: kind} if (kind := type_named(text)) in get_args(ArticleKind) else {}
                )
            elif field == "rows":
                values[field] = rows_text(RandomTable(name="", rows=rows_in(note.body)))
            elif text or (field not in _REQUIRED and not stripped):
                values[field] = text and _tidied(field, text, grid)
        except Refusal as refusal:
            report.add("Not understood, and left as it was", f"{field} in {note.path} ({refusal})")
    if "visibility" in FIELDS[sort] and (level := _visibility(note, sort, report)):
        secret = sort == "region" and level is Visibility.HIDDEN
        values["visibility"] = Visibility.SECRET if secret else level
    return values


def rows_in(text: str) -> tuple[Row, ...]:
    """Of the first table in a note."""
    lines = TABLE_LINES.search(text)
    tables = markdown.blocks(lines[0]) if lines else []
    if not tables or not isinstance(tables[0], markdown.MarkdownTable):
        raise Refusal("it has no table")
    rows = []
    for _, (roll, *cells) in (row for row in tables[0].rows[1:] if any(row[1])):
        if not (span := _ROLL.fullmatch(roll)):
            raise Refusal(f"{quoted(roll)} is not a roll such as 3 or 4–6")
        words = ", ".join(filter(None, cells))
        rows.append(Row(low=int(span[1]), high=int(span[2] or span[1]), text=words))
    return tuple(rows)


def _name(note: Note, record: NoteRecord | None) -> str | None:
    """The file's name, unless a property has it. None if neither has changed."""
    named = note.get("name")
    if not record or (named and named != record.named):
        return note.name
    old = stem_of(record.path)
    if note.stem == old:
        return None
    qualifier = old.removeprefix(record.named) if record.named else ""
    return note.stem.removesuffix(qualifier)


def _tidied(field: str, text: str, grid: Grid | None) -> str:
    words = text.casefold()
    match field:
        case "name" | "player_name" if len(text) > MAX_PAGE_NAME:
            raise Refusal(f"a name can have {MAX_PAGE_NAME} letters")
        case "tags":
            return ", ".join(checked_tags(text.split(",")))
        case "hex" if grid:
            return grid.number(grid.parse(text.strip("[]")))
        case "sextant" if grid:
            return "" if words in ("centre", "center") else grid.compass(grid.parse_direction(text))
        case "landmark" | "own_nothing":
            if (ticked := tick(text)) is None:
                raise Refusal(f"{quoted(text)} is neither true nor false")
            return "true" * ticked
        case "height":
            if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > MAX_ELEVATION:
                raise Refusal(f"{quoted(text)} is not a number of feet up to {MAX_ELEVATION:,}")
            return str(int(text) or "")
        case "cues":
            return ", ".join(_one_of(at.strip(), tuple(Cue)) for at in words.split(","))
        case "climate":
            return _one_of(words, get_args(Climate))
        case "kind":
            titled = (
                key for key, kind in site_kinds().items() if words in (key, kind.title.casefold())
            )
            return text if text in site_kinds() else next(titled, text)
        case "dice":
            parse_dice(text)
        case "home":
            return text if text.startswith("[[") else f"[[{text}]]"
        case "picture":
            own = PICTURE_FILE.search(text)
            return own[1] if own else text.strip("![]")
    return text


def _one_of(word: str, choices: tuple[str, ...]) -> str:
    if word not in choices:
        raise Refusal(f"{quoted(word)} is not one of {', '.join(choices)}")
    return word


def _visibility(note: Note, sort: str, report: Report) -> Visibility | None:
    """A word that is not known conceals, as does another property such as `secret: true`."""
    text = note.get("visibility")
    stated = visibility(text) if text else None
    if text and not stated:
        report.add("Kept secret, since their visibility is not understood", note.path)
        return Visibility.SECRET
    own = {*_DERIVED, *map(property_of, FIELDS[sort]), "aliases"}
    others = tuple(at for at in note.front.properties if name_key(at[0]) not in own)
    secrecy = others and properties_of(note.front._replace(properties=others)).secrecy
    return strictest(stated, secrecy.level if secrecy and secrecy.certain else None)
