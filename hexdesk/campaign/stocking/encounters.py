"""Each region's table of encounters, from its own lairs and factions, and its page."""

from collections import defaultdict
from itertools import count

from hexdesk.base.markdown.links import find_links
from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import SiteDraft, link, mark_of
from hexdesk.campaign.stocking.factions import Faction
from hexdesk.campaign.stocking.phrases import polished
from hexdesk.campaign.stocking.sources import source_words
from hexdesk.campaign.stocking.tables import even_table
from hexdesk.rules.rows import ASIDE
from hexdesk.rules.tables import THIS_TERRAIN, table_name
from hexdesk.rules.words import listed
from hexdesk.world.tables import RandomTable, Role, Row
from hexdesk.world.things import Region

_ROLES: tuple[Role, ...] = ("day", "night")
_DICE = (4, 6, 8, 10, 12, 20)
_MOST_OWN_ROWS = 12
_USUAL = f"[{THIS_TERRAIN}]"


def _plain(text: str) -> str:
    """In a table, brackets would call another."""
    for found in find_links(text):
        text = text.replace(found.source, found.words)
    return text


def _met(author: Author, entry: SiteDraft) -> str:
    met = author.voice(entry, author.row(entry, "situations")).say("met")
    return met and _plain(met) + _source(author, entry, entry.name)


def _source(author: Author, entry: SiteDraft, name: str) -> str:
    return source_words(name, author.draft.world.grid.number(entry.site.hex))


def _mark(text: str) -> int:
    return mark_of(ASIDE.sub("", text))


def write_regions(author: Author, new: list[int], factions: list[Faction]) -> None:
    """A table goes only where the GM has chosen none, and notes only on a blank page."""
    draft, world = author.draft, author.draft.world
    sites: defaultdict[int, list[int]] = defaultdict(list)
    active: defaultdict[int, dict[int, Faction]] = defaultdict(dict)
    by_page = {faction.page: faction for faction in factions}
    for key in new:
        sites[author.region_of[key]].append(key)
        if faction := by_page.get(draft.sites[key].ids.get("faction", 0)):
            active[author.region_of[key]][faction.page] = faction
    for faction in factions:
        for key in (faction.seat, faction.prize):
            active[author.region_of[key]][faction.page] = faction
    general = world.settings.stocking, *(at.stocking for at in world.terrains.values())
    chosen = any(role in stocking.tables for stocking in general for role in _ROLES)
    for key in sorted({*sites, *active}):
        if not (region := draft.region(key)):
            continue
        present = list(active[key].values())[-3:]
        free = not chosen and not any(role in region.stocking.tables for role in _ROLES)
        if table := _write_table(author, region, sites[key], present):
            tables = {**dict.fromkeys(_ROLES if free else (), table), **region.stocking.tables}
            region = region.but(stocking=region.stocking.but(tables=tables))
        if not region.notes.strip() and not draft.is_detail:
            region = region.but(notes=_notes(author, key, table, present))
        draft.regions[key] = region


def _table_of(texts: list[str], name: str) -> RandomTable:
    sides = next(sides for sides in _DICE if sides >= 1.5 * len(texts))
    rows = (*even_table(name, texts).rows, Row(low=len(texts) + 1, high=sides, text=_USUAL))
    return even_table(name, texts).but(dice=f"d{sides}", rows=rows)


def _earlier_table(author: Author, region: Region) -> tuple[str, list[str]]:
    """The name and own rows of the region's table, if stocking made it and it keeps its shape."""
    table = author.draft.contents.tables.get(region.stocking.tables.get("day", "").casefold())
    if table and table.name.casefold() not in author.draft.tables:
        texts = [row.text for row in table.rows[:-1]]
        if 0 < len(texts) <= _MOST_OWN_ROWS and table == _table_of(texts, table.name):
            return table.name, texts
    return "", []


def _write_table(author: Author, region: Region, sites: list[int], factions: list[Faction]) -> str:
    draft, (name, texts) = author.draft, _earlier_table(author, region)
    for faction in factions[: _MOST_OWN_ROWS - len(texts)]:
        if met := faction.voice(author, None).say("met"):
            texts.append(_plain(met) + source_words(draft.articles[faction.page].name))
    for key in sites:
        if len(texts) < _MOST_OWN_ROWS and (met := _met(author, draft.sites[key])):
            draft.sites[key].rows["met"] = _mark(met)
            texts.append(met)
    if not texts:
        return ""
    base = table_name(f"Encounters: {region.name or 'a region'}")
    names = (f"{base} {at}" if at > 1 else base for at in count(1))
    taken = draft.contents.tables, draft.tables
    name = name or next(at for at in names if not any(at.casefold() in each for each in taken))
    draft.tables[name.casefold()] = _table_of(texts, name)
    return name


def _notes(author: Author, region: int, table: str, factions: list[Faction]) -> str:
    def some(label: str) -> str:
        return ", ".join(dict.fromkeys(author.in_tongue(region, label) for _ in range(4)))

    named = listed(link(author.draft.articles[faction.page].name) for faction in factions)
    paragraphs = (
        named and polished(f"**Factions.** {named}."),
        table and f"**Encounters.** [{table}]",
        f"**Names.** Women: {some('she')}. Men: {some('he')}. Families: {some('family')}.",
    )
    return "\n\n".join(filter(None, paragraphs))


def rewrite_encounter(author: Author, entry: SiteDraft, *, afresh: bool, old_name: str) -> None:
    """The site's row in its region's table, unless the GM has edited that."""
    draft, mark = author.draft, entry.rows.get("met")
    ending = _source(author, entry, old_name)
    for key, table in {**draft.contents.tables, **draft.tables}.items() if mark else ():
        for at, row in enumerate(table.rows):
            if row.text.endswith(ending) and _mark(row.text) == mark:
                renamed = row.text.replace(ending, _source(author, entry, entry.name))
                text = (_met(author, entry) or _USUAL) if afresh else renamed
                rows = (*table.rows[:at], row.but(text=text), *table.rows[at + 1 :])
                draft.tables[key], entry.rows["met"] = table.but(rows=rows), _mark(text)
                return
