"""Telling a title or a heading from a row, and giving each table a name of its own."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import count
from pathlib import PurePath

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.tables.dice import dice_named, without_dice
from hexdesk.formats.tables.markup import without_controls
from hexdesk.formats.tables.raw_table import LINK, PASTED, RawTable
from hexdesk.rules.tables import table_name


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLE_LENGTH = 80
# These say nothing of what a table is about.
_EMPTY_WORDS = word_set(
    "table tables tbl list random roll rolls roller rollable result results outcome entry entries "
    "dice die tabelle ergebnis wurf"
)
_HEADING_WORDS = _EMPTY_WORDS - {"dice", "die", "roller"} | word_set(
    "encounter encounters name names description events rumour rumours rumor rumors omens hooks "
    "monsters creatures complications begegnung begegnungen rencontre rencontres encuentro "
    "encuentros résultat resultado"
)
# A heading as a rule, but a row in a table of what a room holds.
_SUBJECT_WORDS = word_set(
    "weather treasure loot monster creature event omen hook item items feature features effect "
    "npc npcs terrain hazard hazards location locations activity reaction type"
)
_RANDOM_ID = re.compile(r"(?=.*\d)[a-z\d]{6}|[a-f\d]{6,}")  # as Obsidian makes them up


def is_heading(line: str, *, likely: bool = False) -> bool:
    """`Result` or `Forest encounters`; and where a heading is `likely` anyway, `Weather` too."""
    words = [word for word in words_of(without_dice(line[:200])) if not word.isdecimal()]
    if not 0 < len(words) <= 5 or words[0] in ("no", "a", "an") or re.match(r"\d+ |.*[\[.]", line):
        return False
    return words[-1] in _HEADING_WORDS or (likely and words[-1] in _SUBJECT_WORDS)


def is_column_heading(line: str) -> bool:
    """`d20 Result`, `Roll Encounter` or `Roll 1d4`, unlike the row `d6 wolves`."""
    first, _, rest = line[:TITLE_LENGTH].partition(" ")
    rolled = bool(dice_named(first)) or first.casefold() in ("roll", "#")
    bare_order = first.casefold() == "roll" and dice_named(rest) and len(without_dice(rest)) < 3
    return rolled and bool(bare_order or (len(rest.split()) == 1 and is_heading(rest, likely=True)))


def title_of_file(file: PurePath) -> str:
    title = " ".join(re.split(r"[\s_-]+", file.stem)).strip()
    return title[:1].upper() + title[1:]


def block_name(block: str) -> str:
    """`Hill weather` for `^HillWeather`. Empty for an id that says nothing, such as `^table`."""
    name = " ".join(words_of(block)).capitalize()
    return "" if _RANDOM_ID.fullmatch(block) or name == "Main" or _says_nothing(name) else name


def free_name(name: str, taken: Container[str]) -> str:
    """`Wolves`, or else `Wolves (2)`. The names taken are in folded case."""
    names = (f"{name} ({at})" if at > 1 else name for at in count(1))
    return next(free for free in names if free.casefold() not in taken)


def names_for(raw_tables: Sequence[RawTable]) -> list[str]:
    """A title that is shared, or says nothing, gives way to what tells its table apart."""
    choices = [_names(raw) for raw in raw_tables]
    uses = Counter(name for names in choices for name in {at.casefold() for at in names})
    return [next((at for at in names if uses[at.casefold()] == 1), names[0]) for names in choices]


def _names(raw: RawTable) -> list[str]:
    """The best first."""
    context = raw.context
    if raw.exact_title:
        return [table_name(context.title)]
    title = _tidy(context.title)
    own = "" if _says_nothing(title) else title
    column = "" if _says_nothing(raw.column) else _tidy(raw.column)
    above = [*map(_tidy, context.headings), title_of_file(raw.file) if raw.file else ""]
    names = [own, block_name(context.block)]
    if column and column not in own:
        names.append(f"{own}: {column}" if own else column)
    names += [f"{at}: {own}" if own else at for at in above if at != own and not _says_nothing(at)]
    return [table_name(name)[:TITLE_LENGTH].strip() for name in names if name] or [title or "Table"]


def _tidy(title: str) -> str:
    title = " ".join(without_controls(LINK.sub(r"\2", title))[:1000].split())
    return table_name(without_dice(title) or title)[:TITLE_LENGTH].strip()


def _says_nothing(title: str) -> bool:
    words = words_of(without_dice(title))
    telling = [word for word in words if word not in _EMPTY_WORDS]
    return title == PASTED or not telling or (telling != words and "".join(telling).isdecimal())
