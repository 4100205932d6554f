"""All that a phone may say, and all that the server may be given to send."""

import time
from itertools import product
from typing import Annotated, Any, Literal, Protocol, Self

from pydantic import Field, TypeAdapter, model_validator

from hexdesk.base.limits import MAX_PHONE_NAME, MAX_PLAYER_NOTE
from hexdesk.base.model import Model

_MOST_WATCHED = 200  # tiles

_Cell = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Position = Annotated[float, Field(ge=-1e5, le=1e5)]


class Broadcast(Protocol):
    """One state of the players' page."""

    @property
    def subject(self) -> tuple[int, int]:
        """When it changes, phones start afresh. It is never sent."""

    @property
    def at_once(self) -> dict[str, Any]: ...

    @property
    def later(self) -> dict[str, Any]: ...

    def is_near(self, point: tuple[float, float]) -> bool:
        """To the map, which a note far away would stretch."""

    def tile(self, key: tuple[int, int, int]) -> bytes: ...

    def picture(self, key: str) -> bytes | None: ...


class PhonePing(Model):
    kind: Literal["ping"]


class PhoneLook(Model):
    """The tiles that a phone wants kept up to date."""

    kind: Literal["look"]
    ranges: list[tuple[Annotated[int, Field(ge=0, le=30)], _Cell, _Cell, _Cell, _Cell]] = Field(
        max_length=2, description="Level, left, top, right and bottom"
    )

    @model_validator(mode="after")
    def _few(self) -> Self:
        sides = [
            (right - left + 1, bottom - top + 1) for _, left, top, right, bottom in self.ranges
        ]
        if any(min(both) < 1 for both in sides) or sum(x * y for x, y in sides) > _MOST_WATCHED:
            raise ValueError("too many tiles, or none")
        return self

    def tiles(self) -> list[tuple[int, int, int]]:
        """Each range from its middle outwards."""
        keys = []
        for level, left, top, right, bottom in self.ranges:
            cells = product(range(left, right + 1), range(top, bottom + 1))
            middle = complex(left + right, top + bottom) / 2
            ranked = sorted((abs(complex(*cell) - middle), cell) for cell in cells)
            keys += [(level, *cell) for _, cell in ranked]
        return keys


class PhoneOffer(Model):
    """A player points at a spot of their own map, or with `text` offers a note for it."""

    kind: Literal["offer"]
    sender: str = Field(max_length=40, description="Made up by the phone, which keeps it")
    name: str = Field(max_length=MAX_PHONE_NAME)
    at: tuple[_Position, _Position]
    text: str = Field(max_length=MAX_PLAYER_NOTE)


PHONE_MESSAGE: TypeAdapter[PhonePing | PhoneLook | PhoneOffer] = TypeAdapter(
    Annotated[PhonePing | PhoneLook | PhoneOffer, Field(discriminator="kind")]
)


class Allowance:
    """So many at once, and after that so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._then = float(at_once), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._then = min(self._left + (now - self._then) * self._rate, self._most), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed
