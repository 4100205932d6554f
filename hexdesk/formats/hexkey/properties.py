"""What a note's front matter says about the hexes in it."""

import re
from dataclasses import dataclass, field

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.hexkey import prose
from hexdesk.formats.hexkey.cells import tick
from hexdesk.formats.hexkey.headings import Field, field_of, flag_in
from hexdesk.formats.hexkey.secrecy import Secrecy, concealment, mentioned, visibility
from hexdesk.formats.imported import quoted
from hexdesk.formats.text.front_matter import FrontMatter
from hexdesk.world.things import Visibility

# Words of the properties that note-taking programs keep for themselves.
_HOUSEKEEPING = frozenset(
    {"alias", "aliases", "cssclass", "cssclasses", "created", "modified", "updated", "date"}
    | {"layout", "permalink", "slug", "image", "banner", "cover", "map", "campaign", "id", "uid"}
)
_TAGS = ("tag", "tags", "type", "category", "categories")
_SHARED = (Field.TERRAIN, Field.ELEVATION)
_NUMBER = re.compile(r"[-\d.,: ]+")
_CAUSE = "the front matter"


@dataclass
class NoteProperties:
    """A note's front matter. `facts` describe its hex; `secrecy` holds for the whole note."""

    hex: str = ""
    title: str = ""
    facts: list[tuple[str, str]] = field(default_factory=list)  # labels and values
    secrecy: Secrecy | None = None

    def conceal(self, secrecy: Secrecy) -> None:
        self.secrecy = max(self.secrecy or secrecy, secrecy)

    def add_to(self, entries: list[prose.ProseRow], heading: str, *, one_hex: bool) -> None:
        """Fill in what the entries leave unsaid. `heading` is that of their hex numbers.

        A note about several hexes shares only its terrain and elevation; the rest stays in `facts`.
        """
        used = [one for one in self.facts if one_hex or field_of(one[0]) in _SHARED]
        self.facts = [one for one in self.facts if one not in used]
        lines = [f"{label}: {' '.join(value.split())}" for label, value in used]
        line, first = entries[0]
        (_, given), *more = prose.entry_rows(
            line, {heading: first[heading]}, lines, [None] * len(used)
        )
        if notes := given.pop(prose.NOTES):
            first[prose.NOTES] = f"{first[prose.NOTES].rstrip()}\n{notes}".strip()
        if one_hex and self.title:
            given.setdefault(prose.LEAD, self.title)
        seen = set()
        for _, row in entries:
            if row[heading] not in seen:  # a further site says nothing about the ground
                seen.add(row[heading])
                row.update(given | row)
        entries += more


def properties_of(front: FrontMatter) -> NoteProperties:
    found = NoteProperties()
    if front.damaged:
        found.conceal(Secrecy.presumed("front matter that cannot be read"))
    for name, value in front.properties:
        label = name.split(".")[0]
        meaning, words = field_of(label), words_of(name)
        if level := _stated_level(name, value):
            if level is Visibility.ORDINARY:
                found.facts.append(("visibility", level))
            else:
                found.conceal(Secrecy.stated(level, _CAUSE))
        elif meaning is Field.HEX:
            found.hex = f"{found.hex}, {value}" if found.hex else value
        elif meaning is Field.NAME:
            found.title = value
        elif label.casefold() in _TAGS:
            if level := mentioned(value):
                found.conceal(Secrecy.stated(level, _CAUSE))
        elif _HOUSEKEEPING.isdisjoint(words):
            found.facts.append((label, value))
            harmless = _NUMBER.fullmatch(value) and tick(value) is None
            if meaning is Field.UNKNOWN and not harmless and not flag_in(name):
                found.conceal(
                    Secrecy.presumed(f"{quoted(name)} in {_CAUSE}, which is not understood")
                )
    return found


def _stated_level(name: str, value: str) -> Visibility | None:
    flag, ticked = flag_in(name), tick(value)
    if flag is Field.VISIBILITY:
        return Visibility.ORDINARY if ticked else visibility(value) or Visibility.SECRET
    if flag and ticked is not False and (ticked or len(value.split()) <= 2):
        return Visibility.HIDDEN if flag is Field.HIDDEN else Visibility.SECRET
    return None if field_of(name) is Field.NAME else concealment(value)
