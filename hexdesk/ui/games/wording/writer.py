"""Writes the parts of a draft as lines, taking each field's kind and choices from its model."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from hexdesk.rules.defined.parts import AMOUNTS, ROLLED_AMOUNTS
from hexdesk.rules.defined.renaming import NameKind
from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.rules.words import capital
from hexdesk.ui.games.draft import Draft, free_name, plain_words
from hexdesk.ui.games.wording.lines import Blank, LineStyle, Pick, Picks, RuleLine, Run, shown
from hexdesk.ui.games.wording.parts import DraftPart

Changes = dict[FieldPath, Any]
_LONGEST_WORD = 20
_FIELD = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_NUMBER_COMMA = re.compile(r"(?<=\d),(?=\d{0,2}$)")  # 1,5 but not 1,500


def _plural(words: str, one: bool) -> str:
    return re.sub(r"\((e?s)\)", "" if one else r"\1", words)


class SentenceWriter:
    """Writes a chapter. `held` is the field with the caret, which stays even if it is emptied.

    `from_map` has the campaign's own names for a condition's subject, and its `tables`.
    """

    def __init__(
        self, draft: Draft, from_map: Mapping[str, Sequence[str]], held: FieldPath = ()
    ) -> None:
        self.draft, self.from_map, self.held = draft, from_map, held
        self.names = draft.now.names
        self.lines: list[RuleLine] = []
        self.extras: Picks = []  # of the rule or effect in hand: the clauses that it may have

    def line(self, style: LineStyle = "", depth: int = 0, words: str = "") -> None:
        self.lines.append(RuleLine(style, depth, [words] if words else []))

    def heading(self, words: str, note: str = "") -> None:
        self.line("chapter", words=words)
        if note:
            self.line("note", words=note)

    @property
    def last(self) -> Blank:
        return next(at for at in reversed(self.lines[-1].items) if isinstance(at, Blank))

    def put(self, *items: str | Blank) -> None:
        self.lines[-1].items += filter(None, items)

    def write(self, part: DraftPart, template: str, *, optional: bool = False) -> None:
        """`{field}` is a blank, `{field:this|that}` words its choices, and `(s)` makes a plural."""
        pieces, one = _FIELD.split(template), False
        for words, name, labels in zip(
            pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True
        ):
            self.put(_plural(words, one))
            if name and (values := part.facts(name).choices):
                texts = (
                    _plural(labels, one).split("|") if labels else [at or "none" for at in values]
                )
                self.choice(part, name, dict(zip(values, texts, strict=True)))
            elif name:
                self.field(part, name, labels or "", optional=optional)
                one = shown(part[name]).strip() == "1"

    def field(
        self,
        part: DraftPart,
        name: str,
        title: str = "",
        *,
        optional: bool = False,
        also: Callable[[str], Changes] | None = None,
    ) -> Blank:
        """An optional one that is emptied goes back to what is usual."""
        empty, numeric = part.facts(name).usual if optional else "", part.facts(name).numeric
        path, title = (*part.path, name), title or part.facts(name).title
        blank = self.typed(path, title, numeric=numeric or name in AMOUNTS, empty=empty, also=also)
        if name in AMOUNTS and not numeric:
            dice = ", dice such as 2d6," if name in ROLLED_AMOUNTS else ""
            blank.names, blank.hint = self.names.numbers, f"A number{dice} or the name of one"
        return blank

    def typed(
        self,
        path: FieldPath,
        title: str,
        *,
        numeric: bool = False,
        empty: Any = "",
        also: Callable[[str], Changes] | None = None,
    ) -> Blank:
        def typed(text: str) -> None:
            value = _NUMBER_COMMA.sub(".", text) if numeric else text
            changes = {path: value if text.strip() else empty, **(also(text) if also else {})}
            self.draft.change(changes, typing=True)

        holder = self.draft.now.at(path[:-1])
        value = holder.get(path[-1]) if isinstance(holder, dict) else holder[path[-1]]
        self.put(blank := Blank(path, "typed", shown(value), title, title, typed))
        return blank

    def free(self, kind: NameKind, wanted: str) -> str:
        """A name for something new."""
        return free_name(wanted, self.draft.now.taken(kind), "" if kind == "word" else " ")

    @staticmethod
    def word_for(name: str) -> str:
        words = [re.sub("[0-9]", "", at) for at in plain_words(name)]
        return max(reversed(words), key=len, default="")[:_LONGEST_WORD] or "other"

    def naming(self, part: DraftPart, name: str, other: DraftPart | None, word: str) -> None:
        """The name of a new rule also gives it the one word that the command line knows it by."""

        def also(text: str) -> Changes:
            if other is None or not self.draft.now.at(other.path).get("_derived"):
                return {}
            taken = (
                self.draft.now.taken("word", self.draft.now.at(other.path))
                if word == "word"
                else ()
            )
            return {(*other.path, word): free_name(self.word_for(text), taken, "")}

        self.field(part, name, also=also)

    def optional_word(self, part: DraftPart, name: str, offer: str, template: str) -> None:
        """Such a word is out of the way unless it is asked for, or has a mistake."""
        path = (*part.path, name)
        self.extras.append(Pick(offer, lambda: path))
        if self.held == path or any(at.path == path for at in self.draft.now.mistakes):
            before, after = _FIELD.split(template)[::3]
            self.put(before)
            self.field(part, name, also=lambda _: {(*part.path, "_derived"): False})
            self.put(after)

    def menu(self, path: FieldPath, text: str, name: str, picks: Callable[[], Picks]) -> None:
        self.put(Blank(path, "choice", text, name, menu=picks))

    def choice(
        self, part: DraftPart, name: str, labels: Mapping[Any, str], lacking: str = ""
    ) -> None:
        """`lacking` says where to make one, if there is nothing to choose."""
        value = part[name]
        picks: Picks = [
            Pick(label, partial(part.set, **{name: each}), ticked=each == value)
            for each, label in labels.items()
        ]
        text = labels.get(value) or shown(value) or "which?"
        self.menu(
            (*part.path, name), text, part.facts(name).title, lambda: picks or [Pick(lacking)]
        )

    def uses(self, part: DraftPart, name: str) -> bool:
        return shown(part[name]) != shown(part.facts(name).usual) or self.held == (*part.path, name)

    def _toggle(self, part: DraftPart, name: str, on: bool, sample: Any) -> FieldPath | None:
        part.set(**{name: sample if on else part.facts(name).usual})
        return (*part.path, name) if on else None

    def optional(
        self, part: DraftPart, name: str, offer: str, template: str, sample: Any = ""
    ) -> bool:
        """A clause that is left out while its field is as usual. The rule's menu offers it."""
        used = self.uses(part, name)
        self.extras.append(
            Pick(offer, partial(self._toggle, part, name, not used, sample), (), used)
        )
        if used:
            self.write(part, template, optional=True)
        return used

    def either(
        self, part: DraftPart, name: str, usual: str, other: str, template: str, sample: Any
    ) -> bool:
        """A choice between what is usual and the `other`, which the template goes on from."""
        used = self.uses(part, name)
        picks: Picks = [
            Pick(usual, partial(self._toggle, part, name, False, sample), (), not used),
            Pick(
                f"{other}…", partial(self._toggle, part, name, True, part[name] or sample), (), used
            ),
        ]
        self.menu(
            (*part.path, name, ""), other if used else usual, part.facts(name).title, lambda: picks
        )
        if used:
            self.write(part, template, optional=True)
        return used

    def adder(self, part: DraftPart, name: str, what: str, picks: Callable[[], Picks]) -> None:
        """With only one item, it has no menu."""
        limit = 0 if name.startswith("_") else part.facts(name).most
        full: Picks = [Pick(f"The limit is {limit}")] if 0 < limit <= len(part[name] or ()) else []
        blank = Blank(
            (*part.path, name), "add", f"+ {what}", f"Add {what}", menu=lambda: full or picks()
        )
        self.lines[-1].adders.append(blank)

    def add_line(
        self, part: DraftPart, name: str, what: str, make: Callable[[], Any], depth: int = 0
    ) -> None:
        self.line("add", depth)
        self.adder(part, name, what, lambda: [Pick(what, lambda: part.add(name, make()))])

    def arranging(self, owner: DraftPart, name: str, at: int, what: str) -> Picks:
        """Moving and removing an item of a list."""
        items = owner[name]

        def move(by: int) -> FieldPath:
            others = [*items[:at], *items[at + 1 :]]
            owner.set(**{name: [*others[: at + by], items[at], *others[at + by :]]})
            return (*owner.path, name, at + by)

        remove = partial(owner.set, **{name: [*items[:at], *items[at + 1 :]]})
        spare = len(items) > owner.facts(name).fewest
        return [
            *[Pick("Move earlier", partial(move, -1))] * (at > 0),
            *[Pick("Move later", partial(move, 1))] * (at < len(items) - 1),
            Pick(f"Remove this {what}", remove if spare else None),
        ]

    def margin(self, path: FieldPath, what: str, last: Callable[[], Picks]) -> None:
        """Gives this line a menu, of the clauses to come and then `last`."""
        extras = self.extras = []
        name = f"More for this {what}"
        blank = Blank(path, "more", "More", name, name, menu=lambda: [*extras, None, *last()])
        self.lines[-1].more = blank

    def each(
        self, owner: DraftPart, name: str, what: str, style: LineStyle = "", depth: int = 0
    ) -> Iterator[DraftPart]:
        """Begins a line for each item of a list."""
        for at, item in enumerate(owner.items(name)):
            self.line(style, depth)
            self.margin(item.path, what, partial(self.arranging, owner, name, at, what))
            yield item

    def word_list(
        self,
        part: DraftPart,
        name: str,
        labels: Mapping[str, str],
        joint: str,
        store: Callable[[list[str]], None],
    ) -> None:
        """Each word is a choice, whose menu also adds another."""
        words = part[name]

        def picks(at: int) -> Picks:
            def put(word: str, end: int) -> Run:
                return partial(
                    store,
                    list(dict.fromkeys([*words[:at], *words[at:end], word, *words[at + 1 :]])),
                )

            others = [
                Pick(text, put(key, at + 1)) for key, text in labels.items() if key not in words
            ]
            return [
                *(Pick(text, put(key, at), (), key == words[at]) for key, text in labels.items()),
                None,
                Pick(f"{capital(joint)} also", more=others),
                Pick("Remove", partial(store, [*words[:at], *words[at + 1 :]])),
            ]

        for at, word in enumerate(words):
            self.put("" if not at else f" {joint} " if at == len(words) - 1 else ", ")
            self.menu(
                (*part.path, name, at),
                labels.get(word, word),
                part.facts(name).title,
                partial(picks, at),
            )
