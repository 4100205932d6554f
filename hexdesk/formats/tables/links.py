"""Finding the table that a link means."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from hexdesk.base.text import folded
from hexdesk.formats.tables.markup import without_controls
from hexdesk.formats.tables.raw_table import LINK, RawTable
from hexdesk.formats.tables.titles import block_name
from hexdesk.rules.rows import CALL, is_dice

_ROLL_ON = r"\broll (?:once )?on (?:the )?"
_CALL_IN_WORDS = re.compile(rf"{_ROLL_ON}(?P<name>[^.,;:\[\]()]{{1,60}}?) table\b", re.IGNORECASE)
_WORDS_AT_CALL = re.compile(rf"{_ROLL_ON}({CALL.pattern})(?: table\b)?", re.IGNORECASE)
_LINK_OR_CALL = re.compile(f"{LINK.pattern}|{CALL.pattern}")

_File = PurePath | None  # None for pasted text


def _keys(name: str) -> list[str]:
    """The name itself, and what is the same for `Noun`, `#nouns` and `Nouns table`."""
    words = re.findall(r"[^\W_]+", folded(name[:300]))
    kept = [word for word in words if word not in ("table", "the")] or words
    loose = "~" + " ".join(word.removesuffix("s") for word in kept)
    return [name.strip().casefold(), loose] if words else []


class LinkResolver:
    """Turns links into calls. A link to a note stays in it; a name is sought in its own first."""

    def __init__(self, tables: Sequence[tuple[str, RawTable]]) -> None:
        self._ids = {raw.id: name for name, raw in tables if raw.id}
        self._anywhere: dict[str, str] = {}
        self._names: dict[tuple[_File, str], str] = {}
        self._places: dict[tuple[_File, str], list[tuple[str, RawTable]]] = defaultdict(list)
        self._notes: dict[str, list[PurePath]] = defaultdict(list)
        for name, raw in tables:
            context = raw.context
            if raw.file and (raw.file, "") not in self._places:
                self._notes[folded(raw.file.stem)].append(raw.file)
            self._places[raw.file, ""].append((name, raw))
            self._places[raw.file, f"^{context.block.casefold()}"].append((name, raw))
        for depth in range(8):  # a table right under a heading comes before those further down
            for name, raw in tables:
                for heading in (raw.context.title, *raw.context.headings)[depth : depth + 1]:
                    for key in _keys(heading):
                        self._places[raw.file, key].append((name, raw))
        for aliases in zip(*(self._aliases(*table) for table in tables), strict=True):
            for alias, (name, raw) in zip(aliases, tables, strict=True):
                for key in _keys(alias):
                    self._names.setdefault((raw.file, key), name)
                    self._anywhere.setdefault(key, name)

    def _aliases(self, name: str, raw: RawTable) -> list[str]:
        """The surest first."""
        context, alone = raw.context, len(self._places[raw.file, ""]) == 1
        note = raw.file.stem if raw.file and alone else ""
        heading = context.headings[0] if context.headings else ""
        return [name, context.title, raw.column, block_name(context.block), heading, note]

    def _named(self, name: str, file: _File) -> str | None:
        keys = _keys(name)
        found = [*(self._names.get((file, key)) for key in keys), *map(self._anywhere.get, keys)]
        return next(filter(None, found), None)

    def _note(self, path: str, file: _File) -> PurePath | None:
        """Of notes that share a name, the one in the folder named, or else beside the link's."""
        *folders, stem = [folded(part) for part in path.removesuffix(".md").split("/")]
        folders = [folder for folder in folders if folder.strip(".")]

        def nearness(note: PurePath) -> tuple[bool, bool]:
            own = [folded(part) for part in note.parent.parts[::-1][: len(folders)]]
            return own == folders[::-1], file is not None and note.parent == file.parent

        return max(self._notes.get(stem, ()), key=nearness, default=None)

    def _within(self, file: _File, anchor: str, column: str) -> str | None:
        keys = [anchor.casefold()] if anchor[:1] in ("", "^") else _keys(anchor)
        tables = next(filter(None, (self._places.get((file, key)) for key in keys)), [])
        if chosen := [name for name, raw in tables if folded(raw.column) == column != ""]:
            return chosen[0]
        if anchor and not tables:
            return next(filter(None, (self._names.get((file, key)) for key in keys)), None)
        return tables[0][0] if tables and (anchor or len(tables) == 1) else None

    def _target(self, target: str, file: _File) -> str | None:
        """For `Note`, `Note#Heading`, `#^block|Column`, a web address, or Foundry's `Name#id`."""
        target, _, column = target.partition("|")
        page, _, anchor = re.sub(r"#?\^", "#^", target).partition("#")
        page, anchor, column = page.strip(), anchor.rpartition("#")[2].strip(), folded(column)
        if known := self._ids.get(anchor or page):
            return known
        if not page:
            return self._within(file, anchor, column) if anchor else None
        name = page.rpartition("/")[2].removesuffix(".md")
        if note := self._note(page, file):
            return self._within(note, anchor, column) or (
                None if anchor else self._named(name, note)
            )
        # A web page and pasted text do not say what they are called, so they may mean themselves.
        own = "://" in page or (file is None and anchor[:1] == "^" and block_name(anchor[1:]))
        return (anchor and own and self._within(file, anchor, column)) or self._named(name, file)

    def linked(self, text: str, own: str, file: _File) -> str:
        """The text, with calls in place of its links and of `roll on the X table`."""

        def call(name: str | None, otherwise: str) -> str:
            return f"[{name}]" if name and name != own else otherwise

        def from_link(match: re.Match[str]) -> str:
            if match[3]:
                inner = LINK.sub(r"\2", match[0])
                return inner if is_dice(match[3]) else call(self._named(inner[1:-1], file), inner)
            name = self._target(match[1], file)
            # A table that rolls on itself does so; one that only mentions itself does not.
            return f"[{own}]" if name == own and match[2][:1] == "[" else call(name, match[2])

        def from_words(match: re.Match[str]) -> str:
            words = match["name"].split()
            endings = (self._named(" ".join(words[at:]), file) for at in range(len(words)))
            return call(next(filter(None, endings), None), match[0])

        text = without_controls(_LINK_OR_CALL.sub(from_link, text))
        text = _WORDS_AT_CALL.sub(lambda at: at[1] if self._named(at[2], file) else at[0], text)
        return _CALL_IN_WORDS.sub(from_words, text)
