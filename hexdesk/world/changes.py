"""Reversible edits, and the events that tell views what they changed."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from hexdesk.grid.hexes import Ints


class Topic(Enum):
    GRID = auto()  # its size or numbering: the world has a new grid and new arrays
    GROUND = auto()  # terrain, elevation, cliffs, borders and GM-only hexes
    TERRAINS = auto()
    SITES = auto()
    PATHS = auto()
    LABELS = auto()
    STAMPS = auto()
    GROUPS = auto()  # the GM's named layers
    REGIONS = auto()
    ROOMS = auto()
    KEY = auto()
    ARTICLES = auto()  # people, factions and free pages
    STOCKED = auto()  # what stocking remembers of its sites
    TABLES = auto()
    CALENDAR = auto()
    EVENTS = auto()  # the dated ones
    MOVERS = auto()
    MOVER_IDS = auto()
    SETTINGS = auto()
    KNOWLEDGE = auto()  # of hexes
    FINDINGS = auto()  # the party's knowledge of sites, labels, stamps and names, and rumours
    HELD = auto()
    EVENING = auto()
    JOURNEY = auto()
    JOURNAL = auto()
    PARTY = auto()
    HOUSE_RULES = auto()
    SIGHTING_TIMES = auto()  # when the party last saw each hex, which nothing draws
    MAPS = auto()  # which maps there are, and their names
    PARTIES = auto()  # which parties there are, and their names
    PREPARED_MAPS = auto()
    AUDIENCE = auto()  # which party the players' window shows
    FOCUS = auto()  # which map the GM looks at, and which party plays
    WAYS_OF_TRAVEL = auto()
    VAULT = auto()  # which one the campaign has, and what was read from it
    STRIP = auto()  # which words stand beneath the players' map
    FRAME = auto()  # of the players' tabletop picture


class Change(NamedTuple):
    topic: Topic
    # The axial coordinates of the hexes concerned; None where it could be any.
    hexes: tuple[Ints, Ints] | None = None
    map: int | None = None  # the id of the map that was edited, if one was
    # For things that each lie in one hex: the store that was written, and under which keys.
    store: object = None
    keys: tuple[Any, ...] = ()
    # What was there before, by key of the store or name of the attribute.
    replaced: Mapping[Any, Any] | None = None
    layer: str | None = None  # the per-hex layer that was written, if one was


class Edit(Protocol):
    def apply(self) -> "tuple[Edit, Change] | None":
        """Make the change, and return the edit that takes it back. None: nothing changed."""


@dataclass(frozen=True, slots=True)
class Assign:
    """Replace one attribute's immutable value."""

    owner: object
    attribute: str
    value: object
    topic: Topic
    map: int | None = None

    def apply(self) -> tuple[Edit, Change] | None:
        old = getattr(self.owner, self.attribute)
        if old == self.value:
            return None
        setattr(self.owner, self.attribute, self.value)
        return replace(self, value=old), Change(
            self.topic, map=self.map, replaced={self.attribute: old}
        )


@dataclass(frozen=True, slots=True)
class Consequence:
    """An edit that only follows from others, and must be worked out afresh if they are replayed."""

    edit: Edit

    def apply(self) -> tuple[Edit, Change] | None:
        applied = self.edit.apply()
        return applied and (Consequence(applied[0]), applied[1])


class Transaction:
    """Applies edits and remembers how to take them all back."""

    def __init__(self) -> None:
        self.inverses: list[Edit] = []
        self._unreported: list[Change] = []

    def apply(self, *edits: Edit) -> None:
        self.apply_all(edits)

    def apply_all(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            if applied := edit.apply():
                self.inverses.append(applied[0])
                self._unreported.append(applied[1])

    def reverse(self) -> None:
        """Take everything back. Reversing again restores it."""
        inverses, self.inverses = self.inverses, []
        self.apply_all(reversed(inverses))

    @contextmanager
    def undone(self) -> Iterator[None]:
        """For a look at how things were. Nobody is told."""
        undoing = Transaction()
        undoing.apply_all(reversed(self.inverses))
        try:
            yield
        finally:
            undoing.reverse()

    @property
    def changes(self) -> list[Change]:
        """Those that `take_changes` would give, which are left for it."""
        return list(self._unreported)

    def take_changes(self) -> list[Change]:
        """What has changed since the last call."""
        changes, self._unreported = self._unreported, []
        return changes
