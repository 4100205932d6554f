"""What writing a vault would do: each note's path and text, with what was edited there kept."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_NOTE_BYTES, MAX_VAULT_FILES
from hexdesk.base.markdown.links import find_links, retarget_links
from hexdesk.base.markdown.pictures import SCHEME
from hexdesk.campaign.pages.page import PageId
from hexdesk.formats.imported import Report
from hexdesk.formats.vault.folder import Progress
from hexdesk.formats.vault.names import LONGEST_FOLDER, free_name, name_key, stem_of
from hexdesk.formats.vault.note import BODY, BOXES, MARK, UNNAMED, Note, Property
from hexdesk.formats.vault.pairing import PASSED, NoteLinks, Pair, Pairing
from hexdesk.formats.vault.subjects import LINKING, Resolver, sort_of
from hexdesk.formats.vault.values import TABLE_LINES, boxes_of, property_of, values_in
from hexdesk.world.vault_link import NoteRecord

_FOLDERS = {"hex": "Hexes", "person": "People"}  # the rest are their kind, with an s
_PICTURE = re.compile(rf"(?<=\]\(){SCHEME}([0-9a-f]{{32}})")
_PICTURES = "Pictures"


class FileChange(NamedTuple):
    """With no `old` path the file is new, and with no `new` one it goes."""

    old: str | None
    new: str | None
    data: bytes = b""


class Drafts:
    """Works out `changes` and the `records` to keep. It touches nothing itself."""

    def __init__(self, pairing: Pairing, progress: Progress) -> None:
        self._pairing, self._subjects, self._folder = pairing, pairing.subjects, pairing.folder
        self._campaign, self._wiki = pairing.campaign, pairing.campaign.wiki
        self.report, self.changes = Report(), list[FileChange]()
        self.records = {key: at for key, at in pairing.records.items() if key.startswith(PASSED)}
        self.unmerged = 0  # notes with edits that the campaign lacks
        self._pictures: dict[str, str] = {}  # paths, by key
        self._present = {name_key(at.rpartition("/")[2]): at for at in self._folder.files}
        self._map_folders: dict[int, str] = {}
        pairs = list(self._wanted())
        if len(pairs) + len(pairing.loose) > MAX_VAULT_FILES:
            raise Refusal(f"a vault can have {MAX_VAULT_FILES:,} files, and this key needs more")
        self._paths = self._placed(pairs, progress)
        self._links = NoteLinks(self._paths)
        others = (at for at in self._folder.note_paths if at in pairing.loose)
        self._namesakes = Counter(name_key(stem_of(at)) for at in (*self._paths.values(), *others))
        for done, pair in enumerate(pairs):
            progress(0.2 + 0.8 * done / len(pairs))
            self._draft(pair)
        self._mention_broken_links()

    def _wanted(self) -> Iterator[Pair]:
        """Those that have a note, or are to have one. The notes of the others go."""
        pairs = dict(self._pairing.pairs)
        linked = set(self._subjects)  # by now with each hex that is linked to
        pairs |= {at: self._pairing.pair(at) for at in self._subjects if at not in pairs}
        for subject, pair in pairs.items():
            wanted = pair.ours is not None and subject in linked
            own = pair.record and pair.record.mark  # or else the GM made the note
            if wanted or (pair.note and (pair.incoming or not own or _has_own_text(pair))):
                yield pair
            elif pair.note:
                self.changes.append(FileChange(pair.note.path, None))

    def _placed(self, pairs: list[Pair], progress: Progress) -> dict[str, str]:
        """A note stays in its folder, and keeps its name until its page has another."""
        paths = {at.subject: was.path for at in pairs if (was := at.note or at.record)}
        taken = {name_key(stem_of(at)) for at in (*self._folder.note_paths, *paths.values())}
        for done, pair in enumerate(pairs):
            progress(0.2 * done / len(pairs))
            page, old = self._subjects.page(pair.subject), paths.get(pair.subject)
            if pair.ours is None or (old and not self._is_renamed(pair, page)):
                continue
            name = pair.ours.get("name", "")
            names = [name, f"{name} ({sort_of(pair.subject)})"]
            if page:
                names = [self._wiki.title(page), *self._wiki.forms(page)]
            if old:
                taken.discard(name_key(stem_of(old)))
            folder = posixpath.dirname(old) if old and pair.note else self._folder_for(pair, page)
            paths[pair.subject] = posixpath.join(folder, f"{free_name(names, taken)}.md")
            if old:
                taken.add(name_key(stem_of(old)))
        return paths

    def _is_renamed(self, pair: Pair, page: PageId | None) -> bool:
        if not pair.note or not pair.record:
            return False
        if page and sort_of(pair.subject) == "hex":
            return pair.note.get("hex") not in ("", self._wiki.title(page))
        return "name" in pair.our_changes and ("name" not in pair.their_changes)

    def _folder_for(self, pair: Pair, page: PageId | None) -> str:
        kind = self._wiki.kind(page) if page else sort_of(pair.subject)
        own = "" if kind == "map" else _FOLDERS.get(kind, f"{kind.title()}s")
        map_id, known = self._subjects.map_id(pair.subject), self._map_folders
        if map_id in (0, min(self._campaign.maps)):
            return own
        if map_id not in known:
            taken = set(map(name_key, known.values()))
            known[map_id] = free_name([self._campaign.map_name(map_id)], taken, LONGEST_FOLDER)
        return f"Maps/{known[map_id]}/{own}".rstrip("/")

    def _draft(self, pair: Pair) -> None:
        subject, note, record = pair.subject, pair.note, pair.record
        ours = pair.our_changes
        lost = record and not note and self._folder.note_paths
        if pair.ours is None or (lost and not (ours and self._pairing.is_deleted(pair))):
            self.unmerged += bool(pair.incoming or self._pairing.is_deleted(pair))
            if record:
                self.records[subject] = record
            return
        kept = pair.incoming
        self.unmerged += bool(kept)
        fresh = [at for at in ours if at not in pair.their_changes]
        path = self._paths[subject]
        if set(kept) & set(ours):
            self.report.add("Notes that keep their own version of what both sides changed", path)
        try:
            text = self._text(
                pair, note or Note(path, ""), fresh if note else list(pair.ours), path
            )
            if len(text.encode(errors="replace")) > MAX_NOTE_BYTES:
                raise Refusal(f"the limit for a note is {MAX_NOTE_BYTES >> 20} MB")
            new = note if note and (text, path) == (note.text, note.path) else Note(path, text)
        except Refusal as refusal:
            self.report.add("Notes that could not be written", f"{path} ({refusal})")
            if record:
                self.records[subject] = record
            return
        if new is not note:
            windows = note and b"\r\n" in self._folder.raw[note.path]
            data = text.replace("\n", "\r\n" if windows else "\n").encode(errors="replace")
            self.changes.append(FileChange(note.path if note else None, path, data))
        self.records[subject] = self._record(pair, new, kept)

    def _record(self, pair: Pair, note: Note, kept: list[str]) -> NoteRecord:
        """What has not been read stays on record as it was, so that it still counts as an edit."""
        now = note.record()
        map_id = self._subjects.map_id(pair.subject)
        grid = self._campaign.worlds[map_id].grid if map_id else None
        said = self._links.digests(values_in(note, sort_of(pair.subject), now, grid, Report()))
        digests = pair.our_digests | said | {field: pair.was(field) for field in kept}
        taken, ours = pair.record.taken if pair.record else {}, pair.our_changes
        if "name" in kept and (old := pair.record):
            path = posixpath.join(posixpath.dirname(note.path), posixpath.basename(old.path))
            now = now.but(path=path, named=old.named)
        return now.holding(digests, {at: one for at, one in taken.items() if at not in ours})

    def _text(self, pair: Pair, note: Note, fresh: list[str], path: str) -> str:
        """The note, with the `fresh` fields as the campaign has them."""
        sort, ours = sort_of(pair.subject), pair.ours or {}
        parts = note.parts(boxes_of(sort))
        parts = {
            at: self._relinked(text, self._pairing.links.resolve) for at, text in parts.items()
        }
        properties: dict[str, Property] = {}
        for field, text in ours.items():
            name = property_of(field)
            if field in fresh:
                if field in LINKING:
                    text = self._relinked(text, self._subjects.resolver(pair.subject))
                if field == "rows":
                    parts[BODY] = _with_table(parts[BODY], ours["dice"], text)
                elif field == BODY or field in BOXES:
                    parts[field] = self._with_pictures(text, path) if field == BODY else text
                else:
                    properties[name] = self._property(field, text, path)
            elif field in LINKING and "[[" in note.get(name):
                properties[name] = self._relinked(note.get(name), self._pairing.links.resolve)
        if sort == "map":
            parts["contents"] = self._contents(pair.subject)
        if pair.note and not note.get(MARK) and note.changed(properties, parts) == note.text:
            return note.text  # the GM's own, with nothing new for it
        if "name" in fresh:
            properties[UNNAMED] = "" if ours["name"].strip() else "true"
        first: dict[str, Property] = {"type": sort} if sort != "article" else {}
        return note.changed(first | properties | self._derived(pair.subject), parts)

    def _property(self, field: str, text: str, path: str) -> Property:
        if field in ("tags", "cues"):
            return text.split(", ") if text else []
        if field == "picture":
            return text and f"[[{posixpath.basename(self._picture(text))}]]"
        return "" if field == "name" and text == stem_of(path) else " ".join(text.split())

    def _derived(self, subject: str) -> dict[str, Property]:
        """Properties that are there to be read and followed, and are never read back."""
        page, map_id = self._subjects.page(subject), self._subjects.map_id(subject)
        found: dict[str, Property] = {}
        world = self._campaign.worlds[map_id] if map_id else None
        if world and not page:
            grid = world.grid
            found = {"first-hex": grid.number(grid.hex(*grid.area[:2]))}
            found |= {"columns": str(grid.columns), "rows": str(grid.rows)}
            found["grid"] = f"{grid.orientation}, {grid.shifted}"
            found = {} if world.settings.plan else found
        elif world and page:
            item, sort = self._wiki.item(page), sort_of(subject)
            if sort == "hex":
                sites = (self._wiki.site_page(map_id, key) for key in world.sites.at(page.key))
                found = {"hex": self._wiki.title(page), "sites": list(map(self._link, sites))}
            elif sort == "site" and item.number:
                found["pin"] = str(item.number)
            found["map"] = f"[[{self._target(f'map {map_id}')}]]"
        return found | {MARK: subject}

    def _contents(self, subject: str) -> str:
        """The map's pages; and on the first map's note, those that are on none."""
        map_id = self._subjects.map_id(subject)
        maps = (map_id, 0) if map_id == min(self._campaign.maps) else (map_id,)
        lines: dict[str, list[str]] = defaultdict(list)
        for page in (at for each in maps for at in self._wiki.pages(each)):
            kind, ours = self._wiki.kind(page), self._pairing.pairs[self._subjects.id_of(page)].ours
            number = (ours or {}).get("hex", "")
            lines[_FOLDERS.get(kind, f"{kind.title()}s")].append(f"{number} {self._link(page)}")
        for other in sorted(self._campaign.maps)[1:] if 0 in maps else ():
            lines["Maps"].append(f"[[{self._target(f'map {other}')}]]")
        lists = (
            "\n".join([f"**{title}**", *(f"- {line.strip()}" for line in sorted(items))])
            for title, items in lines.items()
        )
        return "\n\n".join(lists)

    def _link(self, page: PageId) -> str:
        return f"[[{self._target(self._subjects.id_of(page))}]]"

    def _target(self, subject: str) -> str:
        path = self._paths[subject]
        alone = self._namesakes[name_key(stem_of(path))] == 1
        return stem_of(path) if alone else path.rpartition(".")[0]

    def _relinked(self, text: str, resolve: Resolver) -> str:
        """With each link leading to its page's file."""

        def target(old: str) -> str:
            subject, heading = resolve(old) or ("", "")
            if subject not in self._paths:
                return old
            new, path = self._target(subject), self._paths[subject]
            typed = old.removesuffix(heading).strip().lower().removesuffix(".md")
            return old if typed in (new.lower(), path.lower()[:-3]) else new + heading

        return retarget_links(text, target) if "[[" in text else text

    def _with_pictures(self, text: str, path: str) -> str:
        def file(found: re.Match[str]) -> str:
            if found[1] not in self._campaign.pictures:
                return found[0]
            return "../" * path.count("/") + self._picture(found[1]).replace(" ", "%20")

        return _PICTURE.sub(file, text)

    def _picture(self, key: str) -> str:
        if key not in self._pictures:
            data = self._campaign.pictures[key]
            name = f"{key}.{'png' if data.startswith(b'PNG', 1) else 'jpg'}"
            self._pictures[key] = self._present.get(name, f"{_PICTURES}/{name}")
            if name not in self._present:
                self.changes.append(FileChange(None, self._pictures[key], data))
        return self._pictures[key]

    def _mention_broken_links(self) -> None:
        moves = (at for at in self.changes if at.old and at.old != at.new)
        gone = {name_key(stem_of(at.old or "")) for at in moves} - self._namesakes.keys()
        for note in self._pairing.loose.values() if gone else ():
            if any(name_key(link.target) in gone for link in find_links(note.text)):
                self.report.add("Your own notes that link to a renamed or deleted page", note.path)


def _has_own_text(pair: Pair) -> bool:
    """What is written around a table, or in a map's note, is in no campaign."""
    sort = sort_of(pair.subject)
    body = pair.note.parts(boxes_of(sort))[BODY] if pair.note and sort in ("map", "table") else ""
    return bool(TABLE_LINES.sub("", body, 1).strip())


def _with_table(body: str, dice: str, rows: str) -> str:
    table = f"| {dice} | Result |\n| --- | --- |\n{rows}".strip()
    if TABLE_LINES.search(body):
        return TABLE_LINES.sub(lambda _: table, body, 1)
    return f"{body}\n\n{table}".strip()
