"""The pages that are on no map: people, factions, movers and free pages. Only the GM's book."""

from collections.abc import Iterator, Set

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.export.gazetteer.entries import (
    SHORT_NAME,
    EntryWriter,
    Indexed,
    anchor_of,
    entry_head,
    facts,
    guide_word,
    marked,
    tags_of,
)
from hexdesk.export.gazetteer.reference import alphabetical
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.style import span
from hexdesk.export.words import one_line
from hexdesk.world.things import Visibility

KINDS = {"pages": "page", "factions": "faction", "people": "person", "movers": "mover"}


def pages_of_book(campaign: Campaign, places: Set[PageId], *, whole: bool) -> list[PageId]:
    """Those at home in these places, or linked from them or their residents.

    The book of a `whole` map also has all that belong to no other.
    """
    wiki = campaign.wiki
    maps = {place.map for place in places} | {campaign.map_id}

    def belongs(page: PageId) -> bool:
        if page.store is PageStore.MOVER:
            return whole and wiki.item(page).map in maps
        home = wiki.home_of(page)
        return home in places if home else whole

    everyone = list(wiki.pages(0))
    chosen = set(filter(belongs, everyone))
    if len(chosen) < len(everyone):
        sources = (*places, *chosen)
        linked = {wiki.follow(link.target, at) for at in sources for link in wiki.links_on(at)}
        chosen.update(page for page in everyone if page in linked)
    return sorted(chosen, key=lambda page: (alphabetical(wiki.title(page)), page))


def article_blocks(campaign: Campaign, page: PageId, writer: EntryWriter) -> list[Block]:
    item, title = campaign.wiki.item(page), campaign.wiki.title(page)
    secret = getattr(item, "visibility", Visibility.ORDINARY) is not Visibility.ORDINARY
    head, name = entry_head(title, secret=secret), one_line(title, SHORT_NAME)
    head.anchors, head.bookmark = (anchor_of(page),), (1, name)
    head.running_head = guide_word(name)
    kind = campaign.wiki.kind(page)
    writer.index.append(Indexed(name, kind * (kind != "page"), anchor_of(page), secret))
    about = facts(marked(item.visibility) if secret else "", *_facts(campaign, page, writer))
    blocks = [head, Block(about, above=3 * bool(about), keep=True), *writer.body(page, item)]
    return writer.whole(blocks)


def _facts(campaign: Campaign, page: PageId, writer: EntryWriter) -> Iterator[str]:
    item = campaign.wiki.item(page)
    if home := campaign.wiki.home_of(page):
        yield f"At {writer.reference(home, page)}"
    elif page.store is PageStore.MOVER and (where := campaign.whereabouts(page)):
        yield f"Now in {writer.reference(PageId.of_hex(where.map, where.hex), page)}"
    if item.player_name:
        yield span(f"to players, “{item.player_name}”")
    yield tags_of(item)
