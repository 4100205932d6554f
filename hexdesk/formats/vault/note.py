"""One note: its properties, boxes and text, and changing some while the rest stays as typed."""

import re
from collections.abc import Mapping
from functools import cached_property

from hexdesk.base.errors import Refusal
from hexdesk.formats.text.front_matter import front_matter, front_matter_end
from hexdesk.formats.vault.names import stem_of
from hexdesk.world.vault_link import NoteRecord

Property = str | list[str]  # blank for none

MARK = "hexdesk"  # the property that says what a note of ours is about
UNNAMED, BODY = "unnamed", "notes"
# By field: the kind and the title of its callout. A box ends where its quotation does, so what is
# typed at the end of a note never becomes text for players.
BOXES = {
    "player_text": ("players", "For the players"),
    "hook": ("hook", "Hook"),
    "contents": ("contents", "Contents"),
}
_BOX = {
    field: re.compile(
        rf"^>[ \xa0]?\[!{kind}\].*((?:\n>.*)*)\n{{0,2}}", re.MULTILINE | re.IGNORECASE
    )
    for field, (kind, _) in BOXES.items()
}
_PLAIN = re.compile(r"(?!(?i:yes|no|on|off|null|y|n|true|false)$)[^\W\d_][\w '().-]*(?<! )")
_TYPED = re.compile(r"true|-?[1-9]\d{0,8}|0")
_UNQUOTED = (UNNAMED, "landmark", "height", "sextant", "pin", "own-nothing", "columns", "rows")
_PROPERTY_START = re.compile(r"(?m)^(?=[^\s-])")
_BROKEN_START = re.compile(r"\s*---[ \t]*\n(?:.*\n){0,40}?hexdesk:")


class Note:
    """`path` is within the vault, with forward slashes."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text, self.stem = path, text, stem_of(path)
        self.front = front_matter(text)
        if self.front.damaged or (not self.front.lines and _BROKEN_START.match(text)):
            raise Refusal("its properties cannot be read")
        if re.search("[\ud800-\udfff]", "".join(map("".join, self.front.properties))):
            raise Refusal("its properties hold a broken character")
        self.properties: dict[str, list[str]] = {}
        for name, value in self.front.properties:
            self.properties.setdefault(_key(name), []).append(value)
        self._end = front_matter_end(text)
        self.body = text[self._end :].strip("\n")

    def get(self, name: str) -> str:
        return ", ".join(self.properties.get(name, ()))

    @cached_property
    def folders(self) -> list[str]:
        return self.path.split("/")[:-1]

    @property
    def name(self) -> str:
        """Of its page. One that has none still needs a name for its file."""
        return self.get("name") or ("" if self.get(UNNAMED) else self.stem)

    def record(self) -> NoteRecord:
        return NoteRecord(path=self.path, mark=self.get(MARK), named=self.get("name"))

    def with_body(self, body: str) -> "Note":
        return self if body == self.body else Note(self.path, f"{self.text[: self._end]}\n{body}")

    def parts(self, boxes: tuple[str, ...]) -> dict[str, str]:
        """The first box of each of these kinds, and all the rest as `BODY`."""
        parts, rest = dict.fromkeys(boxes, ""), self.body
        for field in boxes:
            if box := _BOX[field].search(rest):
                parts[field] = re.sub(r"\n> ?", "\n", box[1]).strip("\n")
                rest = rest[: box.start()] + rest[box.end() :]
        return parts | {BODY: rest.strip("\n")}

    def changed(self, properties: Mapping[str, Property], parts: Mapping[str, str]) -> str:
        """Its text with these properties, and with these as all of its parts."""
        head, rest = self.text[: self._end], self.text[self._end :]
        new = {
            name: value
            for name, value in properties.items()
            if self.properties.get(name, [])
            != ([value] if value and isinstance(value, str) else [*value])
        }
        if new:
            if head.lstrip().startswith("+"):
                raise Refusal("its properties are in TOML")
            rest = rest if head else f"\n{rest}"
            head = _with_properties(head.strip().partition("\n")[2].rpartition("\n")[0], new)
        boxes = tuple(field for field in parts if field != BODY)
        if self.parts(boxes) != {field: text.strip("\n") for field, text in parts.items()}:
            body = parts[BODY].strip("\n")
            # An empty box goes first if the text has one of its own, which is then left in it.
            needed = (at for at in boxes if parts[at].strip() or _BOX[at].search(body))
            pieces = [*(_box(at, parts[at]) for at in needed), body]
            rest = "\n" * bool(head) + "\n\n".join(filter(None, pieces)) + "\n"
        return head + rest


def _key(name: str) -> str:
    return re.sub(r"[\s_]", "-", name.strip("\"' ").casefold())


def _box(field: str, text: str) -> str:
    kind, title = BOXES[field]
    lines = text.strip("\n").split("\n") if text.strip() else []
    return "\n".join([f"> [!{kind}] {title}", *(f"> {line}" if line else ">" for line in lines)])


def _with_properties(yaml: str, new: dict[str, Property]) -> str:
    entries = [
        _entry(name, new.pop(name)) if (name := _key(entry.partition(":")[0])) in new else entry
        for entry in _PROPERTY_START.split(yaml and f"{yaml}\n")
    ]
    entries += (_entry(name, value) for name, value in new.items())
    return f"---\n{''.join(entries)}---"


def _entry(name: str, value: Property) -> str:
    if not value:
        return ""
    if not isinstance(value, str):
        return f"{name}:\n" + "".join(f"  - {_scalar(item)}\n" for item in value)
    return f"{name}: {value if name in _UNQUOTED and _TYPED.fullmatch(value) else _scalar(value)}\n"


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    if text.isprintable():
        return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", text))
    import yaml

    return str(yaml.safe_dump(text, default_style='"', width=1 << 30)).strip()
