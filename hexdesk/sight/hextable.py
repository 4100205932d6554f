"""A sparse table of one number per hex, which does not depend on the map's size."""

from dataclasses import dataclass

import numpy as np

from hexdesk.grid.hexes import Hex, Ints, to_arrays
from hexdesk.world.changes import Change, Edit, Topic

_BIAS = 1 << 15
BAND_BITS = 18  # of a packed hex: a band is four values of q


def pack(q: Ints, r: Ints) -> Ints:
    """One positive number for each hex."""
    return (q.astype(np.int64) + _BIAS) << 16 | (r + _BIAS)


def unpack(keys: Ints) -> tuple[Ints, Ints]:
    return (keys >> 16) - _BIAS, (keys & 0xFFFF) - _BIAS


class HexTable:
    """Sorted keys beside their values. A hex that is absent has the value 0."""

    def __init__(
        self, keys: Ints | None = None, values: Ints | None = None, topic: Topic = Topic.KNOWLEDGE
    ) -> None:
        self.topic = topic
        self.revision = 0  # grows with every change, for caches to compare
        self.changed_at: dict[int, int] = {}  # the revision, by band of keys
        self.keys: Ints = np.empty(0, np.int64)
        self.values: Ints = np.empty(0, np.int64)
        if keys is not None and values is not None:
            entries = self.set(keys, values)
            present = entries.values != 0
            self.keys, self.values = entries.keys[present], entries.values[present]

    def get(self, keys: Ints) -> Ints:
        if not len(self.keys):
            return np.zeros(len(keys), np.int64)
        if np.array_equal(keys, self.keys):
            return self.values.copy()
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.values[at], 0)

    def at(self, place: Hex) -> int:
        return int(self.get(pack(*to_arrays([place])))[0])

    def set(self, keys: Ints, values: Ints | int) -> "_SetEntries":
        """An edit. Where a key repeats, its first value counts."""
        values = np.broadcast_to(values, keys.shape)
        if (keys[1:] > keys[:-1]).all():
            return _SetEntries(self, keys, values)
        unique, first = np.unique(keys, return_index=True)
        return _SetEntries(self, unique, values[first])

    def become(self, other: "HexTable") -> Edit:
        """An edit that leaves the other's entries and no more."""
        gone = self.keys[other.get(self.keys) == 0]
        return self.set(np.append(other.keys, gone), np.append(other.values, np.zeros_like(gone)))

    def share(self, other: "HexTable") -> None:
        """Fill a new table. The two use the same arrays until either changes."""
        other.values.flags.writeable = False
        self.keys, self.values = other.keys, other.values

    def differing(self, other: "HexTable") -> Ints:
        """The keys whose values are not the same in both. Some may come twice."""
        one, two = (a.keys[b.get(a.keys) != a.values] for a, b in ((self, other), (other, self)))
        return np.append(one, two)

    def equals(self, other: "HexTable") -> bool:
        return np.array_equal(self.keys, other.keys) and np.array_equal(self.values, other.values)


@dataclass(frozen=True, slots=True)
class _SetEntries:
    table: HexTable
    keys: Ints
    values: Ints

    def apply(self) -> tuple[Edit, Change] | None:
        table, old = self.table, self.table.get(self.keys)
        differs = old != self.values
        if not differs.any():
            return None
        keys, new, old = self.keys[differs], self.values[differs], old[differs]
        at, present = np.searchsorted(table.keys, keys), old != 0
        if not table.values.flags.writeable:
            table.values = table.values.copy()
        table.values[at[present]] = new[present]
        table.revision += 1
        bands = range(keys[0] >> BAND_BITS, (keys[-1] >> BAND_BITS) + 1)
        table.changed_at |= dict.fromkeys(bands, table.revision)
        if not present.all():
            table.keys = np.insert(table.keys, at[~present], keys[~present])
            table.values = np.insert(table.values, at[~present], new[~present])
        if not new.all():
            kept = table.values != 0
            table.keys, table.values = table.keys[kept], table.values[kept]
        return _SetEntries(table, keys, old), Change(table.topic, unpack(keys))
