"""A store whose items are read from the campaign's file only when they are first wanted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from hexdesk.world.store import Store, V


@dataclass(frozen=True, eq=False)
class Packed(Generic[V]):
    """An item as it was saved, and what must be known of it without reading it."""

    name: str  # of its member in the file
    data: bytes
    pictures: tuple[str, ...]  # the keys of those that it uses
    last_ids: dict[str, int]  # the highest that it names, by store of a world
    index: str  # of a map's names and links; see `saved_index`
    unpack: Callable[[bytes], V]


class LazyStore(Store[int, V]):
    """Any look-up reads an item. `as_held` gives the unread ones as they are `Packed`."""

    def __getitem__(self, key: int) -> V:
        item: V | Packed[V] = self._items[key]
        if isinstance(item, Packed):
            item = self._items[key] = item.unpack(item.data)
        return item

    def hold(self, key: int, item: V | Packed[V]) -> None:
        """Not an edit: for building a store, or for adding an item that is as good as none."""
        self._items[key] = item  # type: ignore[assignment]
        self.ids.reserve(key)

    def unread(self, key: int) -> Packed[V] | None:
        item: V | Packed[V] | None = self._items.get(key)
        return item if isinstance(item, Packed) else None

    def as_held(self) -> dict[int, V | Packed[V]]:
        return dict(sorted(self._items.items()))

    def pictures_in_use(self) -> Iterator[str]:
        items: Iterable[Any] = self._items.values()
        for item in items:
            yield from item.pictures if isinstance(item, Packed) else item.pictures_in_use()
