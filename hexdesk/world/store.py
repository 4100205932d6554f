"""Keyed collections of immutable values, with look-up by hex."""

from collections.abc import (
    Callable,
    Hashable,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    ValuesView,
)
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Generic, TypeVar

import numpy as np

from hexdesk.grid.hexes import Hex, Ints, from_arrays, length, to_arrays
from hexdesk.world.changes import Change, Edit, Topic

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


@dataclass
class IdCounter:
    """The highest id that has been given. Stores that share one never give the same id."""

    last: int = 0

    def reserve(self, used: int) -> None:
        self.last = max(self.last, used)


class Store(Mapping[K, V]):
    """Read like a dict. `put` and `remove` return edits, and change nothing themselves."""

    def __init__(self, topic: Topic, items: Mapping[K, V] | None = None) -> None:
        self.topic = topic
        self.revision = 0  # grows with every change, for caches to compare
        self._items = dict(items or {})
        self._changed_at: dict[K, int] = {}  # revisions, oldest first
        self.ids = IdCounter(max((key for key in self._items if isinstance(key, int)), default=0))
        self.map: int | None = None  # the id of the map that it is part of

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def ordered(self) -> dict[K, V]:
        """A copy in key order, which undo and redo do not disturb."""
        items: Any = self.items()
        return dict(sorted(items))

    def snapshot(self) -> dict[K, V]:
        """The quickest copy: in any order, and of the items just as they are kept."""
        return self._items.copy()

    def changed_since(self, revision: int) -> Iterator[K]:
        """The keys that have been put or removed."""
        return takewhile(lambda key: self._changed_at[key] > revision, reversed(self._changed_at))

    def next_id(self: "Store[int, V]") -> int:
        """Never a removed item's id: a new site must not inherit an old one's discovery."""
        return self.ids.last + 1

    def put(self, key: K, value: V) -> Edit:
        return _Put(self, {key: value})

    def remove(self, key: K) -> Edit:
        return _Put(self, {key: None})

    def put_many(self, items: Mapping[K, V | None]) -> Edit:
        """None removes. Views hear of it as one change."""
        return _Put(self, items)

    def add_many(self: "Store[int, V]", values: Iterable[V]) -> Edit:
        return self.put_many(dict(enumerate(values, self.next_id())))

    def remove_many(self, keys: Iterable[K]) -> Edit:
        return self.put_many(dict.fromkeys(keys))

    def _write(self, items: Mapping[K, V | None]) -> Change:
        self.revision += 1
        for key, value in items.items():
            if value is None:
                del self._items[key]
            else:
                self._items[key] = value
                if isinstance(key, int):
                    self.ids.reserve(key)
            self._changed_at.pop(key, None)
            self._changed_at[key] = self.revision
        return Change(self.topic, map=self.map)


class LargeStore(Store[K, V]):
    """Read straight from its dict, where a plain store lets a subclass convert its items."""

    def get(self, key: K, default: V | None = None) -> V | None:  # type: ignore[override]
        return self._items.get(key, default)

    def items(self) -> ItemsView[K, V]:
        return self._items.items()

    def values(self) -> ValuesView[V]:
        return self._items.values()


class HexStore(LargeStore[K, V]):
    """Of things that each lie in one hex."""

    def __init__(
        self, topic: Topic, items: Mapping[K, V] | None, hex_of: Callable[[K, V], Hex]
    ) -> None:
        super().__init__(topic, items)
        self._hex_of = hex_of
        self._by_hex: dict[Hex, tuple[K, ...]] | None = None
        self._occupied: tuple[Ints, Ints] | None = None  # in order of q

    def at(self, place: Hex) -> dict[K, V]:
        """The items in one hex, in key order."""
        keys: Any = self.by_hex.get(place, ())
        return {key: self._items[key] for key in sorted(keys)}

    def among(self, q: Ints, r: Ints) -> dict[K, V]:
        """The items in any of these hexes."""
        by_hex = self.by_hex
        if len(q) > len(by_hex):
            held_q, held_r = to_arrays(by_hex)
            held, asked = (held_q << 20) + held_r, np.sort((q.astype(np.int64) << 20) + r)
            wanted = asked.take(asked.searchsorted(held), mode="clip") == held
            q, r = held_q[wanted], held_r[wanted]
        return {key: self._items[key] for at in from_arrays(q, r) for key in by_hex.get(at, ())}

    def near(self, place: Hex, radius: int) -> dict[K, V]:
        """The items within `radius` hexes, nearest first."""
        if self._occupied is None:
            q, r = to_arrays(self.by_hex)
            order = q.argsort()
            self._occupied = q[order], r[order]
        band = slice(*self._occupied[0].searchsorted((place.q - radius, place.q + radius + 1)))
        q, r = (axis[band] for axis in self._occupied)
        close = length(q - place.q, r - place.r) <= radius
        hexes = sorted(from_arrays(q[close], r[close]), key=lambda at: (place.distance(at), at))
        return {key: value for at in hexes for key, value in self.at(at).items()}

    @property
    def by_hex(self) -> Mapping[Hex, tuple[K, ...]]:
        if self._by_hex is None:
            self._by_hex = {}
            _file(self._by_hex, self._items, map(self._hex_of, self._items, self._items.values()))
        return self._by_hex

    def _write(self, items: Mapping[K, V | None]) -> Change:
        before = {key: self._hex_of(key, self[key]) for key in items if key in self}
        change = super()._write(items)
        after = {key: self._hex_of(key, self[key]) for key in items if key in self}
        if before != after and (by_hex := self._by_hex) is not None:
            for place in before.values():
                if others := tuple(key for key in by_hex.pop(place, ()) if key not in before):
                    by_hex[place] = others
            _file(by_hex, after, after.values())
            self._occupied = None
        hexes = to_arrays([*before.values(), *after.values()])
        return change._replace(hexes=hexes, store=self, keys=tuple(items))


def _file(by_hex: dict[Hex, tuple[K, ...]], keys: Iterable[K], hexes: Iterable[Hex]) -> None:
    for key, place in zip(keys, hexes, strict=True):
        by_hex[place] = (*by_hex[place], key) if place in by_hex else (key,)


@dataclass(frozen=True, slots=True)
class _Put(Generic[K, V]):
    store: Store[K, V]
    items: Mapping[K, V | None]

    def apply(self) -> tuple[Edit, Change] | None:
        store = self.store
        old = {key: store.get(key) for key in self.items}
        new = {key: value for key, value in self.items.items() if _differ(old[key], value)}
        if not new:
            return None
        replaced = {key: old[key] for key in new}
        return _Put(store, replaced), store._write(new)._replace(replaced=replaced)


def _differ(old: object, new: object) -> bool:
    """A model is slow to find out that it is not None."""
    return old is not new and (old is None or new is None or old != new)
