"""What the players write on their own map, and how it is lettered there."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from hexdesk.base.limits import MAX_PLAYER_NOTE
from hexdesk.base.model import Model
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.grid.layout import Layout
from hexdesk.world.things import Label, Sextant

Pin = Literal["", "cross", "ring", "warning", "question"]
PIN_LETTERS: dict[Pin, str] = {"cross": "X", "ring": "O", "warning": "!", "question": "?"}
_SLANT = -4  # degrees


class PlayerNote(Model):
    """A few words, a pin or both. Like a finding, it has a true hex, to which a fix moves it."""

    hex: Hex
    error: Hex = ORIGIN  # from that hex to where they wrote it
    sextant: Sextant | None = None
    text: str = Field("", max_length=MAX_PLAYER_NOTE)
    pin: Pin = ""
    seen_at: int = Field(0, ge=0, lt=1 << 32)  # the minute at which it was last worded

    @property
    def place(self) -> Hex:
        """On their map."""
        return self.hex.plus(self.error)

    @property
    def title(self) -> str:
        return self.text or f"{self.pin.capitalize()} pin"


def lettered(notes: Iterable[PlayerNote], layout: Layout) -> Iterator[Label]:
    """As labels of the players' map. A pin is placed first, so its words step aside for it."""
    for note in notes:
        x, y = layout.spot(ORIGIN, note.sextant)
        offset = round(x, 3), round(y, 3)
        if note.pin:
            yield Label(text=PIN_LETTERS[note.pin], hex=note.place, offset=offset, style="pin")
        if note.text:
            yield Label(text=note.text, hex=note.place, offset=offset, style="note", angle=_SLANT)
