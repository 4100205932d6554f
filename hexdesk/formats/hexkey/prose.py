"""What one entry of a written key says: its first words, its `Terrain:` lines, and the rest."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from textwrap import dedent

from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.hexkey.cells import hashtags, tick
from hexdesk.formats.hexkey.headings import Field, field_of, flag_in, in_metres
from hexdesk.formats.hexkey.names import without_tags
from hexdesk.formats.hexkey.secrecy import strictest, title_level, visibility
from hexdesk.formats.hexkey.verbatim import JOINER, unmarked
from hexdesk.formats.text.html_to_markdown import LINE_BREAK
from hexdesk.formats.text.markdown import plain
from hexdesk.world.things import Visibility

# A line of the file and its cells, by heading.
ProseRow = tuple[int, dict[str, str]]

LEAD, NOTES = "free text", "notes"
# No column: the visibility that a row gets from the lines around it.
AROUND = ""
PROSE_FIELDS = (Field.NOTES, Field.HOOK, Field.PLAYER_TEXT)  # these stay Markdown

_LABELLED = re.compile(
    r"\s*(?:[-*+•] +)?([*_]{0,3})([^\W\d][\w'’ ()-]{1,24}?)(?:\1 ?[:：]|[:：]\1):?(.*)"
)
_HEADING_OF = {
    Field.TERRAIN: "terrain",
    Field.ELEVATION: "elevation",
    Field.SITE: "site",
    Field.NAME: "site",
    Field.KIND: "kind",
    Field.SEXTANT: "sextant",
    Field.VISIBILITY: "visibility",
    Field.HIDDEN: "Hidden",
    Field.SECRET: "Secret",
    Field.LANDMARK: "Landmark",
    Field.SITE_HEIGHT: "site height",
    Field.CUES: "cues",
    Field.HOOK: "Hook",
    Field.PLAYER_NAME: "players' name",
    Field.PLAYER_TEXT: "players' text",
    Field.NAMESAKE: "namesake",
    Field.TAGS: "tags",
}
_VAGUE = ("feature", "location", "place")  # as likely to head a description as a name
_BOLD_LEAD = re.compile(r"(\*\*|__)(.{1,80}?)[.:：]?\1[\s.:：,–—-]*(.*)")
_LEAD_END = re.compile(
    r"(?<!\b[SMDF]t)(?<!\b[MD]r)[.!…]{1,3}(?:\s|$)|[:;]\s|[：。]|\s[-–]\s|\s?—|\t|$"
)
_CLAUSE = re.compile(r"[.,;:] | [-–(]|—")
_LINK_WORDS = {"of", "the", "and", "in", "on", "at", "by", "de", "du", "von"}
_LONGEST_NAME = 60
_ESCAPED = re.compile("&(lt|amp);")


def labelled(line: str) -> tuple[Field, str, str] | None:
    """The field, label and value of a line such as `- **Terrain:** coast`."""
    match = _LABELLED.match(line)
    if not match:
        return None
    label, value = match[2], match[3].strip()
    field = field_of(label)
    if field is Field.UNKNOWN and tick(value) is not None:  # `Known to players: no`
        field = flag_in(label) or field
    return None if field is Field.UNKNOWN else (field, label, value)


def split_lead(text: str) -> tuple[str, str]:
    """`Toll house. A troll lives here.` gives a name and the rest; a mere sentence, no name."""
    if bold := _BOLD_LEAD.fullmatch(text):
        return plain(bold[2]), bold[3]
    end = _LEAD_END.search(text)
    assert end
    lead = plain(text[: min(end.start(), _LONGEST_NAME + 1)]).strip()
    if not is_short(lead) or labelled(text):
        return "", text
    words = [word for word in lead.split() if word not in _LINK_WORDS]
    titled = len(words) > 1 and not any(word[0].islower() for word in words)
    announced = bool(end[0].strip().strip(".!…;。"))
    if titled or announced or (len(words) <= 4 and vocabulary().site_kind(lead)):
        return lead, text[end.end() :].strip()
    return "", text


def is_short(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and len(text.split()) <= 6


def conceal(row: dict[str, str], level: Visibility | None) -> None:
    if level := strictest(level, Visibility(row[AROUND]) if AROUND in row else None):
        row[AROUND] = level


def entry_level(row: dict[str, str]) -> Visibility | None:
    """What an entry's first row says before it names any site holds for all of its sites."""
    levels = [without_tags(row.get(LEAD, ""))[1]]
    for heading in takewhile(lambda heading: heading != "site", row):
        if heading == "visibility":
            levels.append(visibility(row[heading]) or Visibility.SECRET)
        elif heading in ("Hidden", "Secret") and tick(row[heading]):
            levels.append(Visibility(heading.lower()))
    level = strictest(*levels)
    return None if level is Visibility.ORDINARY else level


def entry_rows(
    line: int, cells: dict[str, str], body: list[str], levels: Sequence[Visibility | None]
) -> Iterator[ProseRow]:
    """An entry's row, and one more for each further site.

    `cells` is what its head has said, and `levels` what conceals each line of the body.
    """
    rows, notes = [cells], []
    at = 0
    while at < len(body):
        text, level, at = body[at], levels[at], at + 1
        field, label, value = labelled(text) or (Field.UNKNOWN, "", "")
        if not value and field in PROSE_FIELDS:
            start = at
            while at < len(body) and body[at].startswith(">"):
                at += 1
            value = _unquoted(body[start:at])
        elif field in PROSE_FIELDS:
            value = _unescaped(value)
        if field is Field.NOTES:
            notes.append(value)
        elif not value or not _take(rows, field, label, value):
            notes.append(text)
        if value and _HEADING_OF.get(field) in ("site", "kind"):
            conceal(rows[-1], strictest(level, title_level(label)))
    cells[NOTES] = _notes(notes)
    return ((line, row) for row in rows)


def _take(rows: list[dict[str, str]], field: Field, label: str, value: str) -> bool:
    """False if the line belongs in the notes."""
    heading = _HEADING_OF.get(field)
    if heading is None:
        return False
    if field in PROSE_FIELDS:
        return rows[-1].setdefault(heading, value) is value
    name, whole = plain(value), True
    if field is Field.TAGS and not hashtags(unmarked(name)):
        return False
    if heading == "site" and not name.startswith(JOINER) and not is_short(name):
        name, whole = _CLAUSE.split(name, 1)[0], False  # players may see it: take only a name
        if not is_short(name):
            return False
    if heading == "site":
        if label.casefold().startswith(_VAGUE):
            if LEAD in rows[0] or not label.casefold().startswith("feature"):
                return False
            heading = LEAD
        elif "site" in rows[-1]:
            rows.append({key: cell for key, cell in rows[0].items() if key in ("hex", "key")})
    elif field is Field.ELEVATION and in_metres(label) and name[-1:].isdigit():
        name += " m"
    row = rows[-1 if field not in (Field.TERRAIN, Field.ELEVATION) else 0]
    if heading in row:
        if heading == "visibility":  # a second one must not be lost in the notes
            conceal(row, entry_level({heading: name}))
        return False
    row[heading] = name
    return whole


def _notes(lines: list[str]) -> str:
    filled = [at for at, line in enumerate(lines) if line.strip(" \t-*_")]  # nor a rule
    lines = lines[filled[0] : filled[-1] + 1] if filled else []
    if all(line.startswith(">") for line in lines):
        return _unquoted(lines)
    lines = [LINE_BREAK.sub("\n", line) for line in lines]
    first, rest = lines[0], "\n".join(lines[1:])
    return dedent(f"{first}\n{rest}") if first[0].isspace() else f"{first}\n{dedent(rest)}"


def _unquoted(lines: list[str]) -> str:
    return _unescaped("\n".join(line[1:].removeprefix(" ") for line in lines))


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda entity: "<" if entity[1] == "lt" else "&", text)
