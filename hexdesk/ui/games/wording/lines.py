"""A line of a rulebook, the blanks in it, and their menus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hexdesk.rules.defined.vocabulary import FieldPath

Run = Callable[[], FieldPath | None]  # it may give the field to go on with
LineStyle = Literal["", "chapter", "title", "note", "add"]


class Pick(NamedTuple):
    """An item of a menu. It does something, or opens more, or with neither is greyed."""

    label: str
    run: Run | None = None
    more: Sequence["Pick | None"] = ()
    ticked: bool | None = None


Picks = list[Pick | None]  # None is a dividing line


@dataclass
class Blank:
    """A field in a sentence. One that is typed has `typed`, and any other a `menu`."""

    path: FieldPath
    kind: Literal["typed", "long", "choice", "add", "more"]
    text: str
    name: str
    hint: str = ""
    typed: Callable[[str], None] | None = None
    names: Sequence[str] = ()  # that may be typed
    menu: Callable[[], Picks] = list


@dataclass
class RuleLine:
    """A paragraph. What adds to it comes after its words, and `more` stands in the margin."""

    style: LineStyle = ""
    depth: int = 0
    items: list[str | Blank] = field(default_factory=list)
    adders: list[Blank] = field(default_factory=list)
    more: Blank | None = None

    @property
    def blanks(self) -> list[Blank]:
        return [at for at in (*self.items, *self.adders, self.more) if isinstance(at, Blank)]

    @property
    def text(self) -> str:
        return "".join(at if isinstance(at, str) else at.text for at in self.items)


def shown(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else "" if value is None else str(value)
