"""Everything that a key can do, and the sharing out of keys so that none does two things."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from hexdesk.ui.keyboard.layout import KeyboardLayout, Keystroke

OwnKeys = Mapping[str, tuple[str, ...]]  # those that the GM chose, by a binding's id


@dataclass(frozen=True)
class Binding:
    """A command, tool, move or step, with its standard keys."""

    id: str
    group: str
    title: str
    keys: tuple[str, ...] = ()
    mode: str | None = None  # the only one that it works in
    games: frozenset[str] = frozenset()  # if any, the only ones that it works in
    by_place: bool = False  # its keys name places on the keyboard, and not characters

    @property
    def label(self) -> str:
        return self.title.rstrip("…")

    @property
    def quoted(self) -> str:
        return f"“{self.label}”"

    def meets(self, other: "Binding") -> bool:
        """Whether both can be on at once."""
        apart = self.mode and other.mode and self.mode != other.mode
        return not apart and not (self.games and other.games and not self.games & other.games)


class Assignment:
    """The strokes of each binding on one layout.

    Where two want one stroke, the GM's own keys come first, then the moves, then characters that
    have a key of their own. A letter that a move has taken, as Z is on AZERTY, works with Shift.
    """

    def __init__(self, bindings: Iterable[Binding], layout: KeyboardLayout, own: OwnKeys) -> None:
        self.layout = layout
        self.strokes: dict[str, list[Keystroke]] = defaultdict(list)
        self.lost: dict[str, tuple[Keystroke, Binding]] = {}  # a stroke it wanted, and who has it
        self._holders: dict[object, list[Binding]] = defaultdict(list)
        by_id = {binding.id: binding for binding in bindings}
        wishes = [
            (binding, stroke)
            for binding in by_id.values()
            for key in own.get(binding.id, binding.keys)
            for stroke in self.strokes_of(binding, key)
        ]

        def rank(wish: tuple[Binding, Keystroke]) -> tuple[bool, bool, bool]:
            binding, stroke = wish
            return binding.id not in own, not binding.by_place, stroke.by_place and layout.latin

        granted = {wish for wish in sorted(wishes, key=rank) if self._claim(*wish)}
        for binding, stroke in dict.fromkeys(wishes):
            if (binding, stroke) in granted:
                self.strokes[binding.id].append(stroke)
        for name, (stroke, holder) in list(self.lost.items()):
            binding, shifted = by_id[name], replace(stroke, modifiers="Shift+")
            spare = holder.by_place and not stroke.modifiers and not self.strokes[name]
            if spare and not self.rivals(binding, shifted):
                self._claim(binding, shifted)
                self.strokes[name].append(shifted)

    def _claim(self, binding: Binding, stroke: Keystroke) -> bool:
        if rivals := self.rivals(binding, stroke):
            self.lost[binding.id] = stroke, rivals[0]
        elif binding not in self.holders(stroke):
            self._holders[stroke.press].append(binding)
            return True
        return False

    def strokes_of(self, binding: Binding, key: str) -> list[Keystroke]:
        return [self.layout.at_place(key)] if binding.by_place else self.layout.by_character(key)

    def holders(self, stroke: Keystroke) -> list[Binding]:
        return self._holders.get(stroke.press, [])

    def rivals(self, binding: Binding, stroke: Keystroke) -> list[Binding]:
        """The others that have this stroke while this binding is on."""
        return [at for at in self.holders(stroke) if at.id != binding.id and at.meets(binding)]
