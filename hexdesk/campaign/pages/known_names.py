"""What players read for a link without words: their own name for its page, or a vague phrase."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hexdesk.base.markdown.links import SOMEWHERE, for_players, without_targets, wordless_targets
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.sight.knowledge import LEVEL_MASK, Finding, Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.players import site_for_players
from hexdesk.world.catalogue import kind_of
from hexdesk.world.changes import Change, Edit, Topic

# A link that leads nowhere reads like one to a place, so the phrase is no proof of a page.
VAGUE = {"person": "someone", "faction": "some people", "page": "something", "mover": "something"}
_TELLING = (Topic.FINDINGS, Topic.SITES, Topic.ARTICLES, Topic.MOVERS, Topic.HELD, Topic.KNOWLEDGE)


class KnownNames:
    """Names pages from one record of knowledge, by map. They know no person or faction by name."""

    def __init__(self, wiki: Wiki, record: Mapping[int, Knowledge]) -> None:
        self._wiki, self._record = wiki, record

    def read(self, text: str, origin: PageId | None = None) -> str:
        pages = (self._wiki.follow(target, origin) for target in wordless_targets(text))
        return for_players(text, map(self.words, pages))

    def words(self, page: PageId | None) -> str:
        if page is None:
            return SOMEWHERE
        return self.name(page) or VAGUE.get(self._wiki.kind(page), SOMEWHERE)

    def name(self, page: PageId) -> str:
        """As their map has it, or nothing."""
        map_id = self._wiki.map_of(page)
        if map_id not in self._record:
            return ""
        knowledge = self._record[map_id]
        if page.store is PageStore.REGION:
            chart = knowledge.chart
            looks = knowledge.drawn.get(chart.keys[chart.values & LEVEL_MASK >= Level.VISITED])
            entered = page.key in looks.regions()
            return knowledge.regions.get(page.key, "") if entered else ""
        finding: Finding | None = _findings(knowledge).get(page.store, {}).get(page.key)
        # A false site on a sketch has no page, so naming a true one would tell them apart.
        if finding is None or finding.site.sketched:
            return ""
        site = site_for_players(finding)
        return site.name.strip() or f"the {kind_of(site).title.lower()}"

    def fill_in(self, map_id: int, knowledge: Knowledge) -> Iterator[Edit]:
        """The names in the texts of all that this knowledge of a map has found."""
        for kind, store in _findings(knowledge).items():
            changed = {}
            for key, finding in store.items():
                if finding.reached and "[[" in finding.site.player_text:
                    page = self._wiki.page_at(kind, key, map_id * (kind is PageStore.SITE))
                    if (names := self._names(page, finding)) != finding.names:
                        changed[key] = finding.model_copy(update={"names": names})
            if changed:
                yield store.put_many(changed)

    def _names(self, page: PageId, finding: Finding) -> tuple[tuple[str, str], ...]:
        """Deleting a page changes nothing that they have read."""
        item, old = self._wiki.item(page), dict(finding.names)
        if item is None or without_targets(item.player_text) != finding.site.player_text:
            return finding.names
        meant = ((at, self._wiki.follow(at, page)) for at in wordless_targets(item.player_text))
        return tuple((at, self.words(to) if to else old.get(at, SOMEWHERE)) for at, to in meant)


def _findings(knowledge: Knowledge) -> dict[PageStore, Any]:
    return {PageStore.SITE: knowledge.found, PageStore.MOVER: knowledge.movers}


def names_in_step(wiki: Wiki, changes: Iterable[Change]) -> Iterator[Edit]:
    """After a command or a step, on the maps that have been read."""
    if not any(change.topic in _TELLING for change in changes):
        return
    worlds = wiki.contents.worlds
    for play in wiki.contents.parties.values():
        for record in play.knowledge_by_record.values():
            # The start of an evening reads as they do now, or the recap would take it for news.
            names = KnownNames(wiki, record if record is play.knowledge else play.shown.knowledge)
            for map_id, held in record.as_held().items():
                if isinstance(held, Knowledge) and map_id in worlds and not worlds.unread(map_id):
                    yield from names.fill_in(map_id, held)
