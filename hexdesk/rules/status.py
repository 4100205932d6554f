"""What a game says of the moment: the sky, the dock's status lines, and questions that wait."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexdesk.rules.journal import Action


class Sky(NamedTuple):
    """What light and weather leave of the party's sight."""

    limit: int | None = None  # hexes
    night: bool = False
    why: str = "the weather hides it"
    radius: int | None = None  # in place of sight lines, they see every hex within it


class WeatherReport(NamedTuple):
    """The weather as the players' strip words it. It is empty until they are told."""

    words: str = ""
    severity: float = 0  # from 0, the game's mildest, to 1, its worst


@dataclass(frozen=True)
class Setting:
    """A value that the GM can overrule in place. `path` starts at `journey` or `party`."""

    label: str
    path: str
    value: int | float | str
    choices: Mapping[int, str] = field(default_factory=dict)
    minimum: int = 0


@dataclass(frozen=True)
class Status:
    """One fact at the top of the dock, and the settings behind it."""

    icon: str
    text: str
    settings: Sequence[Setting] = ()
    alert: bool = False


@dataclass(frozen=True)
class Question:
    """Something that waits for the GM, without holding up play.

    The keys of the ticked `boxes` become the `numbers` of the answer's step.
    """

    text: str
    answers: Sequence[Action]
    boxes: Mapping[int, str] = field(default_factory=dict)
