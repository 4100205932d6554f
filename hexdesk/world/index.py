"""Finding a store's items by their names or links, even on maps that have not been read."""

from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from typing import Any, Generic

from hexdesk.base.checkpoints import checkpoint
from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.targets import NUMBERED, QUALIFIED, comparable, link_keys
from hexdesk.grid.numbers import parse_number
from hexdesk.world.catalogue import site_title
from hexdesk.world.store import K, Store, V
from hexdesk.world.things import Site
from hexdesk.world.tracker import Tracker
from hexdesk.world.world import World

LINKING_FIELDS = ("notes", "hook", "player_text")
_MOST_LOOKED_UP = 200  # words; past this, reading the map is quicker
FILED_AT_A_TIME = 400  # items, which takes a part of a frame
Keys = Callable[[Any], Iterable[str]]


def title_of(item: Any) -> str:
    """What a site, region or other named thing is listed and linked as."""
    if name := item.name.strip():  # first, since a model is slow to find that it has no title
        return str(name)
    kind = site_title(item) if isinstance(item, Site) else getattr(item, "title", "")
    return kind.strip() or "Unnamed"


def names_in(item: Any) -> Iterable[str]:
    return [comparable(title_of(item))] if "name" in vars(item) else ()


def pin_number(item: Any) -> Iterable[str]:
    """Which a link may give in place of a pin's name."""
    return [str(number)] if (number := vars(item).get("number")) else ()


def _may_link(fields: dict[str, Any]) -> bool:
    get = fields.get
    return "[[" in fields["notes"] or "[[" in get("hook", "") or "[[" in get("player_text", "")


def links_in(item: Any) -> Iterable[str]:
    fields = vars(item)
    if not _may_link(fields):
        return ()
    keys = link_keys(*(fields.get(at, "") for at in LINKING_FIELDS))
    return (
        keys | {number_key(key) for key in keys} if NUMBERED in keys or QUALIFIED in keys else keys
    )


@lru_cache(1 << 14)
def number_key(words: str) -> str:
    """The same for all ways of writing a hex's number in digits. Other words stay as they are."""
    try:
        return "[{},{}]".format(*parse_number(words))
    except Refusal:
        return words


class StoreIndex(Generic[K, V]):
    """The keys of a store, filed under words of their values. It follows edits by itself."""

    def __init__(self, store: Store[K, V], words: Keys) -> None:
        linking = (key for key, at in store.items() if _may_link(vars(at)))
        self.tracker, self._words = Tracker(store, linking if words is links_in else None), words
        self._filed: dict[str, set[K]] = {}

    def catch_up(self, most: int | None = None) -> int:
        """Gives how many items it has filed anew."""
        moves = self.tracker.catch_up(most)
        for key, old, new in moves:
            for gone in self._words(old) if old else ():
                self._filed[gone].discard(key)
                if not self._filed[gone]:
                    del self._filed[gone]
            for added in self._words(new) if new else ():
                self._filed.setdefault(added, set()).add(key)
        return len(moves)

    def words(self) -> Set[str]:
        while self.tracker.behind:
            checkpoint()
            self.catch_up(FILED_AT_A_TIME)
        return self._filed.keys()

    def under(self, words: Set[str]) -> set[K]:
        """Under any of them."""
        return {key for word in self.words() & words for key in self._filed[word]}


def saved_index(world: World) -> str:
    """Saved beside a map, so that `in_saved_index` can tell whether it need be read."""
    lines = {
        _line(name, words, word)
        for name in ("sites", "regions", "key")
        for item in world.stores[name].values()
        for words in (names_in, links_in)
        for word in words(item)
    }
    return "".join(sorted(lines))


def in_saved_index(index: str, store: str, words: Keys, wanted: Set[str]) -> bool:
    if len(wanted) > _MOST_LOOKED_UP:
        return True
    return any(_line(store, words, word) in index for word in wanted)


def _line(store: str, words: Keys, word: str) -> str:
    return f"|{store[0]}{'=' if words is names_in else '>'}{word}|"
