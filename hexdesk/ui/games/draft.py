"""A definition while it is being written: plain data that may have mistakes, with its own undo."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property, reduce
from itertools import chain, count
from operator import getitem
from typing import Any

from hexdesk.rules.defined.mistakes import Mistake, examine
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.parts import COUNTS, SUBJECTS
from hexdesk.rules.defined.renaming import NameKind, Renames, with_new_names
from hexdesk.rules.defined.vocabulary import FieldPath, RuleNames, amount_kind, taken_words

# The numbers that every class of terrain has are named once, here. Each class lists its values.
COLUMNS = ("cost", "_columns")
CLASSES = ("cost", "classes")
# The lists whose items have names that rules refer to, with the field that holds the name.
_NAMED: dict[FieldPath, dict[str, NameKind]] = {
    ("clock", "periods"): {"name": "period"},
    CLASSES: {"name": "class"},
    COLUMNS: {"name": "number"},
    ("cost", "paces"): {"word": "word"},
    ("cost", "options"): {"word": "word"},
    ("weather",): {"word": "weather"},
    ("stocks",): {"name": "number"},
    ("tracks",): {"name": "number"},
    ("actions",): {"word": "word", "asks": "number"},
    ("checks",): {"name": "check"},
    ("tables",): {"name": "table"},
}
# Beside a name are kept the one that was saved, and the last sound one, which the rules use.
_SAVED, _USED = "_saved ", "_used "


def free_name(wanted: str, taken: Collection[str], joint: str = " ") -> str:
    """With a number after it if need be, or with no `joint` a letter."""
    folded = {name.casefold() for name in taken}
    ends = (f"{joint}{at}" if joint else chr(96 + at % 26) * (at // 26 + 1) for at in count(2))
    return next(
        free for end in chain([""], ends) if (free := wanted + end).casefold() not in folded
    )


def plain_words(text: str) -> list[str]:
    """In the letters a to z, and digits."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore")
    return re.findall("[a-z0-9]+", letters.decode())


def without_notes(data: Any) -> Any:
    """Keys that begin with an underscore are the draft's own."""
    if isinstance(data, dict):
        return {key: without_notes(at) for key, at in data.items() if not key.startswith("_")}
    return [without_notes(at) for at in data] if isinstance(data, list) else data


def _with(data: Any, path: FieldPath, value: Any) -> Any:
    """A copy that shares all that is not on the path."""
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = _with(data[path[0]], path[1:], value) if path[1:] else value
    return copy


class _Fields:
    """Plain data, read as a definition is."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def __getattr__(self, field: str) -> Any:
        value = self._data[field]
        if isinstance(value, list):
            return [_Fields(item) for item in value]
        return _Fields(value) if field in ("cost", "clock") else value


class DraftState:
    """The draft at one moment. It never changes."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data

    @classmethod
    def of(cls, definition: Definition) -> "DraftState":
        data = definition.model_dump(mode="json")
        names = list(definition.cost.classes[0].numbers)
        data["cost"]["_columns"] = [{"name": name} for name in names]
        for ground in data["cost"]["classes"]:
            ground["numbers"] = [ground["numbers"][name] for name in names]
        state = cls(data)
        for item, field, _ in state.named():
            item[_SAVED + field] = item[_USED + field] = item[field]
        return state

    def at(self, path: FieldPath) -> Any:
        return reduce(getitem, path, self.data)  # type: ignore[arg-type]

    def but(self, path: FieldPath, value: Any) -> "DraftState":
        """A new name is carried through the rules, once it is one that could be told apart."""
        data = _with(self.data, path, value)
        if not (kind := _NAMED.get(path[:-2], {}).get(str(path[-1]))):
            return DraftState(data)
        item, note, new = self.at(path[:-1]), f"{_USED}{path[-1]}", value.strip()
        used, others = item.get(note, item[path[-1]]), self.taken(kind, item)
        if not new or new.casefold() in others or (kind == "number" and amount_kind(new) != "name"):
            new = used
        new, old = new.lower() if kind == "word" else new, used.casefold()
        data = _with(data, (*path[:-1], note), new)
        return DraftState(
            data if not old or old in others else with_new_names(data, {(kind, old): new})
        )

    def named(self) -> Iterator[tuple[dict[str, Any], str, NameKind]]:
        for path, fields in _NAMED.items():
            for item in self.at(path):
                yield from ((item, field, kind) for field, kind in fields.items())

    def taken(self, kind: NameKind, but: object = None) -> set[str]:
        """The folded names of that kind."""
        fixed = {"number": {*SUBJECTS, *COUNTS}, "word": taken_words()}.get(kind, set())
        own = (
            item.get(_USED + field, item[field]).strip().casefold()
            for item, field, each in self.named()
            if each == kind and item is not but
        )
        return fixed | set(own)

    @property
    def renames(self) -> Renames:
        """Since it was saved."""
        return {
            (kind, old.casefold()): new
            for item, field, kind in self.named()
            if (old := item.get(_SAVED + field)) and (new := item[_USED + field]) != old
        }

    @cached_property
    def plain(self) -> dict[str, Any]:
        data: dict[str, Any] = without_notes(self.data)
        names = [column["name"] for column in self.at(COLUMNS)]
        for ground in data["cost"]["classes"]:
            ground["numbers"] = dict(zip(names, ground["numbers"], strict=True))
        return data

    @cached_property
    def names(self) -> RuleNames:
        return RuleNames(_Fields(self.plain))  # type: ignore[arg-type]

    @cached_property
    def _examined(self) -> tuple[Definition | None, list[Mistake]]:
        definition, mistakes = examine(self.plain)
        names = [column["name"] for column in self.at(COLUMNS)]
        repeats = [
            Mistake((*COLUMNS, at, "name"), f"“{name}” is already in use")
            for at, name in enumerate(names)
            if name.strip() and name.strip() in map(str.strip, names[:at])
        ]
        return definition, list(
            dict.fromkeys([*repeats, *(self._placed(at, names) for at in mistakes)])
        )

    def _placed(self, mistake: Mistake, names: list[str]) -> Mistake:
        """One in a class's numbers is in a value if that is no number, or else in its name."""
        path, names = mistake.path, [name.strip() for name in names]
        if path[:2] != CLASSES or path[3:4] != ("numbers",) or not path[4:]:
            return mistake
        at = names.index(str(path[4]).strip())
        in_value = mistake.cause.startswith("this should be")
        return mistake._replace(path=(*path[:4], at) if in_value else (*COLUMNS, at, "name"))

    @property
    def mistakes(self) -> list[Mistake]:
        return self._examined[1]

    @property
    def definition(self) -> Definition | None:
        """If it can be played."""
        return None if self.mistakes else self._examined[0]


class Draft:
    """One game in the editor. `saved` is None for one that the campaign does not yet have."""

    def __init__(self, definition: Definition, saved: Definition | None) -> None:
        self.saved, self.now = saved, DraftState.of(definition)
        self.past: list[DraftState] = []
        self.future: list[DraftState] = []
        self._typing: FieldPath | None = None

    @property
    def title(self) -> str:
        return str(self.now.data["title"]).strip() or "Untitled"

    @property
    def changed(self) -> bool:
        return self.saved is None or self.now.definition != self.saved

    def become(self, state: DraftState) -> None:
        self.past.append(self.now)
        self.now, self.future, self._typing = state, [], None

    def change(self, changes: dict[FieldPath, Any], *, typing: bool = False) -> None:
        """Typing in one field is one step, and each letter applies to the draft as it was before.

        So a name that passes through another on its way takes none of that one's references.
        """
        field = next(iter(changes))
        if typing and field == self._typing:
            self.now = self.past.pop()
        self.become(reduce(lambda state, item: state.but(*item), changes.items(), self.now))
        self._typing = field if typing else None

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[DraftState], target: list[DraftState]) -> None:
        if source:
            target.append(self.now)
            self.now, self._typing = source.pop(), None
