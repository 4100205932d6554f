"""Reading a vault into a campaign: the differences, and the edits for what the GM has chosen."""

from collections import defaultdict
from collections.abc import Iterator

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.hexkey.merge import KeyMerge
from hexdesk.formats.hexkey.row_hexes import RowHexes
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.formats.tables import add_tables, read_tables
from hexdesk.formats.vault.differences import Keep, NoteChange, NoteDifference, differences
from hexdesk.formats.vault.folder import GM, Progress, VaultFolder, digest, no_progress, part_of
from hexdesk.formats.vault.hex_notes import key_table, paths_of
from hexdesk.formats.vault.note import BODY, Note
from hexdesk.formats.vault.page_edits import PageEdits
from hexdesk.formats.vault.pairing import PASSED, NoteLinks, Pairing
from hexdesk.formats.vault.sorting import KEY_NOTE, PATH_NOTE, TABLE_NOTE
from hexdesk.formats.vault.subjects import FIELDS, Subjects
from hexdesk.formats.vault.texts import NotePictures, PictureReader
from hexdesk.rules.words import counted, listed
from hexdesk.world.changes import Edit
from hexdesk.world.vault_link import NoteRecord, VaultLink


class VaultMerge:
    """Changes nothing until `edits` are applied, each before the next is asked for."""

    def __init__(
        self,
        campaign: Campaign,
        folder: VaultFolder,
        read_picture: PictureReader,
        progress: Progress = no_progress,
        version: str = GM,
    ) -> None:
        if not folder.notes:
            cause = "".join(f"; {remark}" for remark in folder.remarks[:1])
            raise FileProblem(folder.root, f"this folder has no Markdown notes to read{cause}")
        self._campaign, self._folder = campaign, folder
        subjects = Subjects(campaign, handout=version != GM)
        self._pairing = Pairing(
            subjects, folder, part_of(progress, 0, 0.6), adopting=True, version=version
        )
        self.differences = differences(self._pairing)
        self._pictures = NotePictures(folder, set(campaign.pictures), read_picture)
        for done, one in enumerate(self.differences):
            progress(0.6 + 0.1 * done / len(self.differences))
            self._pictures.within(one.theirs.get(BODY, ""), one.path, lambda _: "")
            if picture := one.theirs.get("picture"):
                self._pictures.data(picture, one.path)
        self._progress = part_of(progress, 0.7, 1)
        self._key_remarks: list[str] = []
        for _ in self._other_edits(trying=True):  # for its remarks
            pass

    @property
    def pictures(self) -> list[bytes]:
        """Those that it would add."""
        return list(filter(None, self._pictures.found.values()))

    @property
    def remarks(self) -> list[str]:
        return list(dict.fromkeys([*self._folder.remarks, *self._key_remarks]))

    @property
    def summary(self) -> str:
        """Such as `2 notes changed and 1 deleted`. Blank if nothing differs."""
        counts = {
            words: len({at.path for at in self.differences if at.change is change})
            for change, words in zip(NoteChange, ("changed", "added", "deleted"), strict=True)
        }
        return listed(f"{counted(n, 'note')} {words}" for words, n in counts.items() if n)

    def edits(self, progress: Progress = no_progress) -> Iterator[Edit]:
        pages, self._progress = PageEdits(self._pairing, self._pictures), part_of(progress, 0.7, 1)
        yield from pages.edits(self._chosen(*FIELDS), part_of(progress, 0, 0.7))
        yield from self._other_edits(trying=False)
        yield self._campaign.set_vault(self._link())

    def _chosen(self, *sorts: str) -> list[NoteDifference]:
        return [at for at in self.differences if at.sort in sorts and at.keep is not Keep.CAMPAIGN]

    def _other_edits(self, *, trying: bool) -> Iterator[Edit]:
        """Those of the readers of keys and of tables, which only ever add."""
        folder, self._key_remarks = self._folder, []
        by_map: dict[int, list[NoteDifference]] = defaultdict(list)
        for one in self._chosen(KEY_NOTE, PATH_NOTE):
            by_map[one.map].append(one)
        for map_id, chosen in by_map.items():
            world = self._campaign.worlds[map_id]
            if world.settings.plan:
                raise Refusal("a plan has no hexes for notes to name")
            notes = (folder.notes[one.path] for one in chosen)
            paths = (at for note in notes for at in paths_of(note, world.grid, folder.report))
            present = set(world.paths.values())
            yield world.paths.add_many(at for at in dict.fromkeys(paths) if at not in present)
            keyed = [one.path for one in chosen if one.sort == KEY_NOTE]
            table = key_table(self._hex_notes(keyed, trying=trying))
            if table.lines:
                sheet = KeySheet(table)
                yield from KeyMerge(world, sheet, RowHexes(sheet, world)).edits
                self._key_remarks += sheet.report.lines()
        if files := [folder.root / one.path for one in self._chosen(TABLE_NOTE)]:
            try:
                found = read_tables(*files)
            except FileProblem as problem:
                self._key_remarks.append(f"{problem.path.name} is left out: {problem.cause}")
                return
            edits, remarks = add_tables(self._campaign.world, found.tables)
            self._key_remarks += found.remarks + remarks
            yield from edits

    def _hex_notes(self, paths: list[str], *, trying: bool) -> Iterator[Note]:
        pages = PageEdits(self._pairing, self._pictures)
        for done, path in enumerate(paths):
            self._progress(done / len(paths))
            note = self._folder.notes[path]
            yield note if trying else note.with_body(pages.brought_in(note.body, path, None))

    def _link(self) -> VaultLink:
        """Whatever was chosen, the notes now count as read. What differs is the campaign's edit."""
        pairing, folder = self._pairing, self._folder
        records: dict[str, NoteRecord] = {}
        new = {at.path: at.theirs for at in self.differences if at.change is NoteChange.NEW}
        for subject, old in pairing.records.items():
            if subject not in pairing.notes and folder.hides(old.path):
                records[subject] = old
        for subject, note in pairing.notes.items():
            was = pairing.records.get(subject)
            former = (was.former or was.path * (was.path != note.path)) if was else ""
            records[subject] = note.record().but(former=former)
        links, subjects = NoteLinks.of(records), pairing.subjects
        chosen: dict[str, set[str]] = defaultdict(
            set
        )  # the fields that are now as the vault has them
        for choice in (at for at in self.differences if at.keep is Keep.VAULT):
            chosen[choice.subject].update(choice.theirs)
        for subject, note in pairing.notes.items():
            pair, was = pairing.pairs.get(subject), pairing.records.get(subject)
            theirs = pair.theirs if pair else new[note.path]
            digests = (was.digests if was else {}) | links.digests(theirs)
            earlier = was.taken.items() if was else ()
            taken = {
                at: one for at, one in earlier if was and was.digests.get(at) == digests.get(at)
            }
            if fields := chosen.get(subject):
                ours = subjects.digests(subject, subjects.fields(subject) or {})
                taken |= {at: one for at, one in ours.items() if at in fields}
            records[subject] = records[subject].holding(digests, taken)
        for path, note in pairing.loose.items():
            records[PASSED + path] = NoteRecord(path=path, digests={BODY: digest(note.text)})
        written = folder.records.notes if folder.records and not pairing.foreign else {}
        changed = (at for at in written | records if written.get(at) != records.get(at))
        return VaultLink(
            folder=str(folder.root),
            id=folder.records.id if folder.records else "",
            stamp=folder.stamp,
            whole=pairing.foreign,
            read={subject: records.get(subject) for subject in sorted(changed)},
        )
