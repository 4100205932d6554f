"""What reading a vault would change, one line for each thing that the GM can decide."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from hexdesk.formats.vault.folder import digest
from hexdesk.formats.vault.note import BODY, Note
from hexdesk.formats.vault.pairing import PASSED, Pair, Pairing
from hexdesk.formats.vault.sorting import (
    KEY_NOTE,
    MAP_NOTE,
    PATH_NOTE,
    TABLE_NOTE,
    sort_of_note,
    type_of,
)
from hexdesk.formats.vault.subjects import FIELDS, Fields, sort_of
from hexdesk.formats.vault.values import property_of
from hexdesk.rules.words import listed
from hexdesk.world.things import Visibility

_FIELD_WORDS = {"player_text": "players' text", "player_name": "players' name"}
_OTHERS = {KEY_NOTE: "Adds to its hex", TABLE_NOTE: "New tables", PATH_NOTE: "New path"}


class Keep(Enum):
    """Whose version stands."""

    VAULT = auto()
    CAMPAIGN = auto()
    BOTH = auto()


class NoteChange(Enum):
    EDITED = auto()
    NEW = auto()
    DELETED = auto()


@dataclass
class NoteDifference:
    """`keep` starts as what loses nothing. `ours` and `theirs` hold only the fields concerned."""

    change: NoteChange
    sort: str
    title: str
    path: str
    words: str
    ours: Fields = field(default_factory=dict)
    theirs: Fields = field(default_factory=dict)
    subject: str = ""  # unless it is new
    map: int = 0  # if it is
    conflict: bool = False
    keep: Keep = Keep.VAULT

    @property
    def ways(self) -> tuple[Keep, ...]:
        both = self.conflict and self.change is NoteChange.EDITED
        return (Keep.BOTH,) * both + (Keep.VAULT, Keep.CAMPAIGN)


def field_words(name: str) -> str:
    return _FIELD_WORDS.get(name) or property_of(name).replace("-", " ")


def differences(pairing: Pairing) -> list[NoteDifference]:
    """Conflicts first, then deletions."""
    found = [at for pair in pairing.pairs.values() for at in _of_pair(pairing, pair)]
    found += (at for note in pairing.loose.values() for at in _of_loose_note(pairing, note))
    return sorted(found, key=lambda at: (not at.conflict, at.change is not NoteChange.DELETED))


def _of_pair(pairing: Pairing, pair: Pair) -> Iterator[NoteDifference]:
    subject, sort, ours = pair.subject, sort_of(pair.subject), pair.ours
    if sort == "map":
        return
    if ours is None:
        if pair.note and pair.incoming and (new := _new(pairing, pair.note, sort)):
            new.subject, new.conflict = subject, True
            new.words = "Deleted here, edited in the vault"
            yield new
        return
    page, changed = pairing.subjects.page(subject), pair.our_changes
    title = pairing.campaign.wiki.title(page) if page else ours["name"]
    if pair.record and pairing.is_deleted(pair):
        if sort != "hex" or ours[BODY] or ours["tags"]:
            words = "Edited here, deleted in the vault" if changed else "Deleted"
            gone = NoteDifference(NoteChange.DELETED, sort, title, pair.record.path, words, ours)
            gone.subject, gone.conflict = subject, bool(changed)
            gone.keep = Keep.CAMPAIGN if changed else Keep.VAULT
            yield gone
        return
    path = pair.note.path if pair.note else ""

    def edited(fields: list[str], words: str) -> NoteDifference:
        sides = ({name: side[name] for name in fields} for side in (ours, pair.theirs))
        own, theirs = sides
        return NoteDifference(NoteChange.EDITED, sort, title, path, words, own, theirs, subject)

    incoming = [at for at in pair.incoming if sort != "table" or at != "name"]
    if clean := [at for at in incoming if at not in changed]:
        yield edited(clean, f"Changed: {listed(map(field_words, clean))}")
    for name in (at for at in incoming if at in changed):
        both = edited([name], f"Both changed: {field_words(name)}")
        both.conflict, both.keep = True, Keep.BOTH
        if sort == "table":  # its rows cannot be joined, so the vault's becomes a table of its own
            both.theirs = pair.ours | pair.theirs if pair.ours else {}
        yield both


def _of_loose_note(pairing: Pairing, note: Note) -> Iterator[NoteDifference]:
    seen = pairing.records.get(PASSED + note.path)
    if seen and seen.digests.get(BODY) == digest(note.text):
        return
    sort = sort_of_note(note, own=bool(pairing.folder.records))
    if sort == KEY_NOTE and pairing.lacks_map(note):
        pairing.folder.report.add("Notes for a map that is not here, kept as free pages", note.path)
        sort = "article"
    if sort == "hex":  # off the map, or beside the hex's own note
        sort = KEY_NOTE
    if sort == MAP_NOTE and not pairing.map_named_by(note):
        cause = "Hexmaker maps, left out (open or add each as a map)"
        pairing.folder.report.add(cause, note.path)
    elif sort in _OTHERS:
        words, map_id = _OTHERS[sort], pairing.map_of(note)
        theirs = {BODY: note.text}
        yield NoteDifference(
            NoteChange.NEW, sort, note.stem, note.path, words, {}, theirs, "", map_id
        )
    elif sort in FIELDS and sort != "map" and (new := _new(pairing, note, sort)):
        yield new


def _new(pairing: Pairing, note: Note, sort: str) -> NoteDifference | None:
    report, map_id = pairing.folder.report, pairing.map_of(note)
    values = pairing.values(note, sort, None, map_id)
    placed = values.get("hex") and not pairing.campaign.worlds[map_id].settings.plan
    if sort in ("mover", "hex") or (sort == "site" and not placed):
        report.add("Notes with no place on the map, kept as free pages", note.path)
        return _new(pairing, note, "article")
    if "name" not in values or (sort == "table" and not {"dice", "rows"} <= values.keys()):
        report.add("Notes that could not be read, left out", note.path)
        return None
    if sort == "article" and "type" not in values:
        values["type"] = kind if (kind := type_of(note)) in ("person", "faction") else "page"
    if sort == "site" and "visibility" not in values:
        values["visibility"] = Visibility.SECRET
        report.add("New sites with no visibility, kept secret until you say otherwise", note.path)
    words = f"New {values.get('type', sort)}"
    return NoteDifference(
        NoteChange.NEW, sort, values["name"] or note.stem, note.path, words, {}, values, "", map_id
    )
