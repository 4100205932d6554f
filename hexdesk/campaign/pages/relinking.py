"""Links are text, so they are rewritten when a command would change where they lead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from hexdesk.base.checkpoints import checkpoint, with_checkpoints
from hexdesk.base.limits import MAX_NAME
from hexdesk.base.markdown.links import find_links, retarget_links
from hexdesk.base.markdown.targets import NUMBERED, QUALIFIED, comparable
from hexdesk.campaign.pages.bearings import BEARING, true_ways, with_ways
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.rules.contents import UNTITLED_MAP
from hexdesk.rules.maps.shared_sites import sites_in_step
from hexdesk.world.changes import Change, Edit, Topic, Transaction
from hexdesk.world.index import LINKING_FIELDS, names_in, pin_number
from hexdesk.world.maps import MapEntry
from hexdesk.world.things import MapSettings

_NAMED = {
    Topic.SITES: PageStore.SITE,
    Topic.REGIONS: PageStore.REGION,
    Topic.ARTICLES: PageStore.ARTICLE,
    Topic.MOVERS: PageStore.MOVER,
}
# The fields that decide what a link to an item, or from it, means.
_TELLING = ("name", "kind", "hex", "number", "home", "map")
_WRITTEN_AT_A_TIME = 2000  # pages


class _Text(NamedTuple):
    original: str
    meanings: dict[str, PageId]  # by target; a dead link has none
    latest: str
    ways: dict[tuple[str, str], int]  # the map on which each was true, by target and words


class Relinker:
    """Keeps links whole through one undo step, which may be many keystrokes in a name.

    It works from each text as it was before the first of them, so the names that are passed on the
    way neither catch dead links nor leave qualifiers behind.
    """

    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki
        self._texts: dict[tuple[PageId, str], _Text] = {}
        self._last_forms: dict[PageId, str] = {}  # the fullest target of each, as it was

    def edits(self, transaction: Transaction, changes: Sequence[Change]) -> Iterator[Edit]:
        """For a transaction that has been applied, and has made these changes. Apply each to it."""
        wiki = self._wiki
        concerned, added = self._concerned(changes)
        if not concerned:
            return
        texts = {
            (page, field): text
            for page in with_checkpoints(concerned)
            for field, text in _linking_texts(wiki.item(page)).items()
        }
        unread = {
            at: text
            for at, text in texts.items()
            if at not in self._texts or self._texts[at].latest != text
        }
        if unread:
            with transaction.undone():
                self._read(unread)
        rewritten: dict[PageId, dict[str, str]] = defaultdict(dict)
        for page, field in with_checkpoints(texts.keys() & self._texts.keys()):
            before = self._texts[page, field]
            text = with_ways(before.original, partial(self._way, page, before))
            text = retarget_links(text, partial(self._target, page, before, added))
            self._texts[page, field] = before._replace(latest=text)
            if text != before.latest:
                rewritten[page][field] = text
        by_store: dict[tuple[PageStore, int], dict[Any, Any]] = defaultdict(dict)
        for page, fields in with_checkpoints(sorted(rewritten.items())):
            by_store[page.store, page.map][page.key] = wiki.item(page).model_copy(update=fields)
        told = len(transaction.changes)
        for store, items in by_store.items():
            pairs = list(items.items())
            for first in with_checkpoints(range(0, len(pairs), _WRITTEN_AT_A_TIME)):
                yield wiki.store(*store).put_many(dict(pairs[first : first + _WRITTEN_AT_A_TIME]))
        yield from sites_in_step(wiki.contents, transaction.changes[told:])
        while rewritten and wiki.read_on():  # or the window would have to, with no pause
            checkpoint()

    def _concerned(self, changes: Sequence[Change]) -> tuple[set[PageId], set[PageId]]:
        """The pages whose links may now lead elsewhere, and the pages that are new."""
        wiki, maps = self._wiki, self._wiki.contents.maps
        keys: set[str] = set()
        pages: set[PageId] = set()
        added: set[PageId] = set()
        for change in changes:
            if change.map and change.map not in maps:
                continue
            replaced = (change.replaced or {}).values()
            if change.topic is Topic.SETTINGS and change.map and change.replaced:
                pages.update(self._naming_title(change.map, *replaced))
            elif change.topic is Topic.GRID or (
                change.topic is Topic.MAPS and any(isinstance(old, MapEntry) for old in replaced)
            ):
                keys.add(QUALIFIED)
                pages.update(*(wiki.mentioning({NUMBERED}, at) for at in (0, change.map or 0)))
            elif change.topic in _NAMED and change.replaced and wiki.has_links():
                store = _NAMED[change.topic]
                items = wiki.store(store, change.map or 0)
                for key, old in change.replaced.items():
                    new = items.get(key)
                    if _telling(old) != _telling(new):
                        for item in filter(None, (old, new)):
                            keys.update(names_in(item), pin_number(item))
                        page = wiki.page_at(store, key, change.map or 0)
                        (pages if old else added).add(page)
        pages.update(wiki.mentioning(keys))
        return pages - added, added

    def _naming_title(self, map_id: int, old: MapSettings) -> list[PageId]:
        """A map without a name goes by its title, which is typed a letter at a time."""
        wiki, contents = self._wiki, self._wiki.contents
        if contents.maps[map_id].name or old.title == contents.worlds[map_id].settings.title:
            return []
        names = old.title.strip()[:MAX_NAME] or UNTITLED_MAP, contents.map_name(map_id)
        return [
            page
            for page in set(wiki.mentioning({QUALIFIED}))
            if (texts := comparable(" ".join(_linking_texts(wiki.item(page)).values())))
            if any(f"({comparable(name)}" in texts for name in names)
        ]

    def _read(self, texts: dict[tuple[PageId, str], str]) -> None:
        """A text that the command itself wrote means what it says."""
        wiki = self._wiki
        for (page, field), text in with_checkpoints(texts.items()):
            self._texts.pop((page, field), None)
            if getattr(wiki.item(page), field, None) == text:
                targets = {link.target for link in find_links(text)}
                meanings = {at: meant for at in targets if (meant := wiki.follow(at, page))}
                ways = {
                    (at["target"], way): map_id
                    for at in BEARING.finditer(text)
                    if at["target"] in meanings
                    for map_id, way in true_ways(wiki, page, meanings[at["target"]], at["way"])
                    if way == at["way"]
                }
                self._texts[page, field] = _Text(text, meanings, text, ways)
                for meant in meanings.values():
                    if meant not in self._last_forms:
                        self._last_forms[meant] = wiki.forms(meant)[-1]

    def _way(self, origin: PageId, text: _Text, target: str, words: str) -> str:
        """One that was wrong may be meant to be, and stays."""
        if (map_id := text.ways.get((target, words))) is None:
            return words
        ways = dict(true_ways(self._wiki, origin, text.meanings[target], words))
        return ways.get(map_id) or next(iter(ways.values()), words)

    def _target(self, origin: PageId, text: _Text, added: set[PageId], target: str) -> str:
        wiki, meant = self._wiki, text.meanings.get(target)
        if meant is None:
            return target
        if self._was_own_number(origin, target, meant):  # renumbering rewrites thousands of these
            return wiki.title(meant)
        if (now := wiki.follow(target, origin)) == meant and not self._restyled(meant):
            return target
        if wiki.item(meant) is not None:
            _, mark, heading = target.rpartition("#")
            of_name = comparable(mark + heading) in comparable(self._last_forms[meant])
            return wiki.target_for(meant, origin) + ("" if of_name or not mark else mark + heading)
        # Its page is gone. It may lead to one that took its place, but not to a mere namesake.
        return target if now is None or now in added else self._last_forms[meant]

    def _was_own_number(self, origin: PageId, target: str, meant: PageId) -> bool:
        """Whether a target was the printed number of a hex that is still on its page's map."""
        return (
            meant.store is PageStore.HEX
            and meant.map == origin.map
            and self._last_forms[meant].startswith(f"{target} (")
            and not (world := self._wiki.contents.worlds[meant.map]).settings.plan
            and world.grid.contains(meant.key)
        )

    def _restyled(self, page: PageId) -> bool:
        """A hex's old number may still be understood, but is no longer what the map shows."""
        is_hex = page.store is PageStore.HEX
        return is_hex and not self._last_forms[page].startswith(f"{self._wiki.title(page)} (")


def _telling(item: Any) -> object:
    return item and tuple(map(vars(item).get, _TELLING))


def _linking_texts(item: Any) -> dict[str, str]:
    fields = vars(item) if item else {}
    return {name: text for name in LINKING_FIELDS if "[[" in (text := fields.get(name, ""))}
