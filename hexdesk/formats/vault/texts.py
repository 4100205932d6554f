"""Bringing a note's text into the campaign: its pictures, and joining two versions of it."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from urllib.parse import unquote

from hexdesk.base.errors import FileProblem
from hexdesk.base.markdown.pictures import SCHEME, picture_markdown
from hexdesk.base.markdown.targets import linkable
from hexdesk.formats.vault.folder import VaultFolder

# Gives the PNG or JPEG that a campaign stores of a file, or raises FileProblem.
PictureReader = Callable[[Path], bytes]

_SUFFIX = r"\.(?i:png|jpe?g|gif|webp|bmp|svg)"
_EMBEDDED = re.compile(
    rf"!\[\[(?P<file>[^\[\]|\n]+{_SUFFIX})(?:\\?\|[^\[\]\n]*)?\]\]"
    rf"|!\[(?P<caption>[^\[\]\n]*)\]\(<?(?P<path>{SCHEME}[0-9a-f]{{32}}|[^()<>:\n]+{_SUFFIX})>?\)"
)
# Code, which stays, or a link to a note as apps without wiki links write it.
_NOTE_LINK = re.compile(
    r"(?s:```.*?```)|`[^`\n]*`"
    r"|(?<![!\\\]])\[(?P<words>[^\[\]|\n]+)\]\(<?(?P<path>[^<>:#\n\[\]]+?)\.md(?:#[^()<>\n]*)?>?\)"
)
_MOST_LINES_COMPARED = 2000


class NotePictures:
    """Reads the pictures that notes show from the vault, and from nowhere else."""

    def __init__(self, folder: VaultFolder, known: set[str], read: PictureReader) -> None:
        self._folder, self._known, self._read = folder, known, read
        self.found: dict[Path, bytes | None] = {}

    def data(self, name: str, beside: str) -> bytes | None:
        """Of a file's name or a picture's key. None if it is the campaign's, or unreadable."""
        key = name.removeprefix(SCHEME)
        if key in self._known:
            return None
        files = (
            self._folder.file_named(unquote(key + end), beside) for end in ("", ".png", ".jpg")
        )
        if not (file := next(filter(None, files), None)):
            self._folder.report.add("Pictures that are not in the vault", f"{key} in {beside}")
            return None
        if file not in self.found:
            try:
                self.found[file] = self._read(file)
            except FileProblem as problem:
                self.found[file] = None
                self._folder.report.add("Pictures left out", f"{file.name} ({problem.cause})")
        return self.found[file]

    def within(self, text: str, beside: str, add: Callable[[bytes], str]) -> str:
        """The text, with its pictures as the campaign writes them."""

        def own(found: re.Match[str]) -> str:
            data = self.data(found["file"] or found["path"], beside)
            return picture_markdown(add(data), found["caption"] or "") if data else found[0]

        return _EMBEDDED.sub(own, text) if "![" in text else text


def with_wiki_links(text: str) -> str:
    """`[Odo](../People/Odo%20Ash.md)` becomes `[[Odo Ash|Odo]]`."""

    def own(found: re.Match[str]) -> str:
        if not found["path"]:
            return found[0]
        name = linkable(unquote(found["path"]).rpartition("/")[2])
        return f"[[{name}]]" if name == found["words"] else f"[[{name}|{found['words']}]]"

    return _NOTE_LINK.sub(own, text) if ".md" in text else text


def joined(ours: str, theirs: str) -> str:
    """Every line of both, in order. Those that they share come once."""
    first, second = ours.splitlines(), theirs.splitlines()
    if max(len(first), len(second)) > _MOST_LINES_COMPARED:
        return f"{ours}\n\n{theirs}"
    lines = []
    for how, start, end, other_start, other_end in SequenceMatcher(
        None, first, second
    ).get_opcodes():
        lines += first[start:end] + (second[other_start:other_end] if how != "equal" else [])
    return "\n".join(lines)
