"""Which note is about which page, and what each side has changed since they last agreed."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.targets import comparable
from hexdesk.campaign.pages.page import PageId
from hexdesk.formats.vault.folder import GM, Progress, VaultFolder, no_progress
from hexdesk.formats.vault.hexmaker import map_title
from hexdesk.formats.vault.names import name_key, stem_of
from hexdesk.formats.vault.note import BODY, MARK, Note
from hexdesk.formats.vault.past import as_last_seen
from hexdesk.formats.vault.sorting import sort_of_note
from hexdesk.formats.vault.subjects import FIELDS, Fields, Subjects, field_digest, sort_of
from hexdesk.formats.vault.values import values_in
from hexdesk.world.vault_link import NoteRecord

# Before its path, the id of a note that is no page's own, and has been read or passed over.
PASSED = "passed "
_MOST_ASKED = 300  # notes, to tell whose a vault is


class NoteLinks:
    """Where links lead in a vault, by the paths of its notes. Later ones count first."""

    def __init__(self, *paths: Mapping[str, str]) -> None:
        self._subjects: dict[str, str] = {}
        # Of notes with one name, a link means the one nearest the top.
        ordered = (sorted(each.items(), key=lambda at: (-len(at[1]), at[1])) for each in paths)
        for subject, path in chain.from_iterable(ordered):
            if sort_of(subject) in FIELDS.keys() - {"map", "table"}:
                self._subjects[name_key(stem_of(path))] = subject
                self._subjects[name_key(f"/{path.rpartition('.')[0]}")] = subject

    @classmethod
    def of(cls, records: Mapping[str, NoteRecord], *paths: Mapping[str, str]) -> "NoteLinks":
        former = {subject: at.former for subject, at in records.items() if at.former}
        return cls(former, {subject: at.path for subject, at in records.items()}, *paths)

    def resolve(self, target: str) -> tuple[str, str] | None:
        name, mark, heading = target.partition("#")
        key = name_key(name).removesuffix(".md")
        subject = self._subjects.get(f"/{key}") if "/" in key else None
        subject = subject or self._subjects.get(key.rpartition("/")[2])
        return (subject, mark + heading) if subject else None

    def digests(self, values: Fields) -> Fields:
        return {name: field_digest(name, text, self.resolve) for name, text in values.items()}


@dataclass
class Pair:
    """A page and its note. Either may be missing."""

    subject: str
    note: Note | None
    record: NoteRecord | None
    ours: Fields | None
    theirs: Fields
    our_digests: Fields
    their_digests: Fields

    def was(self, field: str) -> str:
        return self.record.digests.get(field, "") if self.record else ""

    @property
    def our_changes(self) -> list[str]:
        taken = self.record.taken if self.record else {}
        return [
            at for at, now in self.our_digests.items() if now not in (self.was(at), taken.get(at))
        ]

    @property
    def their_changes(self) -> list[str]:
        return [field for field, now in self.their_digests.items() if now != self.was(field)]

    @property
    def incoming(self) -> list[str]:
        """The fields that the vault has changed, to something that the campaign lacks."""
        theirs = self.their_digests
        return [at for at in self.their_changes if theirs[at] != self.our_digests.get(at)]


class Pairing:
    """Pairs go by the note's mark, then its path, then its text, and last by name.

    With `adopting` false, a note that hexdesk has never written or read is left alone.
    """

    def __init__(
        self,
        subjects: Subjects,
        folder: VaultFolder,
        progress: Progress = no_progress,
        *,
        adopting: bool,
        version: str = GM,
    ) -> None:
        self.subjects, self.folder, self.campaign = subjects, folder, subjects.campaign
        self.foreign = False  # whether the vault's records are another campaign's
        self.records = self._records(version)
        self.notes: dict[str, Note] = {}
        self.loose = dict(folder.notes)  # by path: those that are no page's
        self._follow_records()
        self._match_names(adopting)
        self.links = self.links_now()
        wanted = list(dict.fromkeys([*subjects, *self.notes, *self.records]))
        self.pairs: dict[str, Pair] = {}
        for done, subject in enumerate(wanted):
            progress(done / len(wanted))
            if sort_of(subject) in FIELDS:
                self.pairs[subject] = self.pair(subject)

    def links_now(self) -> NoteLinks:
        return NoteLinks.of(
            self.records, {subject: note.path for subject, note in self.notes.items()}
        )

    def pair(self, subject: str) -> Pair:
        note, record = self.notes.get(subject), self.records.get(subject)
        ours, theirs = self.subjects.fields(subject), {}
        if note:
            map_id = self.subjects.map_id(subject) or self.map_of(note)
            theirs = self.values(note, sort_of(subject), record, map_id)
        own = self.subjects.digests(subject, ours or {})
        return Pair(subject, note, record, ours, theirs, own, self.links.digests(theirs))

    def values(self, note: Note, sort: str, record: NoteRecord | None, map_id: int) -> Fields:
        grid = self.campaign.worlds[map_id].grid
        return values_in(note, sort, record, grid, self.folder.report)

    def is_deleted(self, pair: Pair) -> bool:
        """Whether its note has been, and is not merely unreadable."""
        return bool(pair.record and not pair.note and not self.folder.hides(pair.record.path))

    def map_of(self, note: Note) -> int:
        """The map that it names or is filed under, or else the one in focus."""
        links = note.get("hexmaker-map"), note.get("map")
        names = *(at.strip("[]").partition("|")[0] for at in links), *reversed(note.folders)
        named = (self._maps.get(name_key(name)) for name in names)
        filed = bool(self.folder.records) and not self.foreign
        return next(filter(None, named), min(self.campaign.maps) if filed else self.campaign.map_id)

    def map_named_by(self, note: Note) -> int:
        """The campaign's map that another program's map note has become, or 0."""
        return self._maps.get(name_key(map_title(note)), 0)

    def lacks_map(self, note: Note) -> bool:
        """Whether it is a Hexmaker note for none of the maps whose own notes are here."""
        named = note.get("hexmaker-map").strip("[]").partition("|")[0].rpartition("/")[2]
        return bool(self._has_map_notes and named) and name_key(named) not in self._maps

    def _records(self, version: str) -> dict[str, NoteRecord]:
        written, link = self.folder.records, self.campaign.vault
        same = link and (link.id == written.id if written else link.folder == str(self.folder.root))
        records, stamp = dict(written.notes) if written else {}, self.folder.stamp
        if written and not (link and same and link.whole):
            records, stamp = as_last_seen(self.subjects, written, link if same else None, stamp)
        current = link if link and same and link.stamp == stamp else None
        if written and current:
            self.foreign = current.whole
        elif written:
            known = version != GM or (link and same and not link.whole)
            self.foreign = written.version != version or not (known or self._is_kin(written.notes))
        amended = ({} if self.foreign else records) | (current.read if current else {})
        self.read_before = current is not None
        return {subject: record for subject, record in amended.items() if record}

    def _is_kin(self, records: Mapping[str, NoteRecord]) -> bool:
        """For a campaign that was not saved after it was written: most pages must agree."""
        votes: Counter[bool] = Counter()
        for subject, record in list(records.items())[:: len(records) // _MOST_ASKED + 1]:
            telling = [field for field in ("name", BODY) if field in record.digests]
            if telling and sort_of(subject) in FIELDS.keys() - {"map"}:
                own = self.subjects.digests(subject, self.subjects.fields(subject) or {})
                votes[any(own.get(field) == record.digests[field] for field in telling)] += 1
        return votes[True] > votes[False] or not votes

    def _take(self, subject: str, note: Note) -> None:
        self.notes[subject] = self.loose.pop(note.path)

    def _follow_records(self) -> None:
        records = {key: at for key, at in self.records.items() if not key.startswith(PASSED)}
        by_path = {name_key(record.path): subject for subject, record in records.items()}
        by_mark = {record.mark: subject for subject, record in records.items() if record.mark}
        # A copy of a note has the same mark, so the one that has stayed in place comes first.
        for note in list(self.loose.values()):
            subject, mark = by_path.get(name_key(note.path)), note.get(MARK)
            fits = subject and (mark not in by_mark or mark == records[subject].mark)
            if subject and fits and subject not in self.notes:
                self._take(subject, note)
        for note in sorted(self.loose.values(), key=lambda at: len(at.stem)):
            subject = by_mark.get(note.get(MARK))
            if (
                subject
                and subject not in self.notes
                and not self.folder.hides(records[subject].path)
            ):
                self._take(subject, note)
        lost = {key: at for key, at in records.items() if key not in self.notes and not at.mark}
        by_text = {record.digests.get(BODY): subject for subject, record in lost.items()}
        links = self.links_now()
        for note in list(self.loose.values()) if lost else ():
            if subject := by_text.pop(field_digest(BODY, note.body, links.resolve), None):
                self._take(subject, note)

    def _match_names(self, adopting: bool) -> None:
        self._maps = {name_key(name): key for key, name in self.campaign.map_names.items()}
        for key in self.campaign.maps:
            if note := self.notes.get(f"map {key}"):
                self._maps[name_key(note.stem)] = key
        map_notes = [note for note in self.loose.values() if note.get("cols")]
        self._has_map_notes = any(map(self.map_named_by, map_notes))
        for note in map_notes:
            if key := self.map_named_by(note):
                self._maps |= dict.fromkeys(map(name_key, (note.stem, *note.folders[-1:])), key)
        unseen = (note for path, note in self.loose.items() if PASSED + path not in self.records)
        loose = [note for note in unseen if adopting or note.get(MARK)]
        free: dict[tuple[str, str], list[str]] = defaultdict(list)
        for subject in self.subjects if loose else ():
            if subject not in self.notes and (fields := self.subjects.fields(subject)):
                free[sort_of(subject), comparable(fields.get("name", ""))].append(subject)
        for note in sorted(loose, key=lambda at: at.get("type") != "map"):
            sort, map_id = sort_of_note(note, own=bool(self.folder.records)), self.map_of(note)
            named = free[sort, comparable(note.name)]
            if sort == "hex":
                named = self._hex_named(note, map_id)
            for subject in named:
                fields = self.subjects.fields(subject) or {}
                fits = sort != "site" or note.get("hex") in ("", fields["hex"])
                if fits and subject not in self.notes:
                    self._take(subject, note)
                    if sort == "map":
                        self._maps[name_key(note.stem)] = self.subjects.map_id(subject)
                    break

    def _hex_named(self, note: Note, map_id: int) -> list[str]:
        with suppress(Refusal):
            place = self.campaign.worlds[map_id].grid.parse(note.get("hex") or note.stem)
            return [self.subjects.id_of(PageId.of_hex(map_id, place))]
        return []
