"""Which items of a store have changed, so that an index need not read the others again."""

from collections.abc import Sequence
from typing import Generic

from hexdesk.grid.hexes import Hex, from_arrays
from hexdesk.world.changes import Change
from hexdesk.world.store import K, Store, V

_MOST_HEXES = 2_000  # past this, comparing every item is as quick


class Tracker(Generic[K, V]):
    """Hearing is cheap. The work waits until someone asks."""

    def __init__(self, store: Store[K, V]) -> None:
        self.store = store
        self.seen: dict[K, V] = {}
        self._doubted: set[Hex] | None = None  # None is every item

    def hear(self, changes: Sequence[Change]) -> None:
        for topic, hexes in changes:
            if topic is self.store.topic and self._doubted is not None:
                if hexes is None or len(self._doubted) > _MOST_HEXES:
                    self._doubted = None
                else:
                    self._doubted.update(from_arrays(*hexes))

    def catch_up(self) -> list[tuple[K, V | None, V | None]]:
        """Each key whose value differs from the last call, with the old value and the new."""
        store, seen, doubted = self.store, self.seen, self._doubted
        self._doubted = set()
        keys = store if doubted is None else (k for at in doubted for k in store.by_hex.get(at, ()))
        moves: list[tuple[K, V | None, V | None]] = []
        for key in keys:
            if (new := store[key]) is not (old := seen.get(key)):
                seen[key] = new
                moves.append((key, old, new))
        if len(seen) > len(store):
            moves += [(key, seen.pop(key), None) for key in seen.keys() - set(store)]
        return moves
