"""Rolling a stocked site again, or one part of it, with all that quotes it elsewhere."""

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.stocking import entries, people, towns
from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import KeyDraft, SiteDraft
from hexdesk.campaign.stocking.encounters import rewrite_encounter
from hexdesk.rules.words import listed
from hexdesk.world.stocked import SITE_PARTS, TOWN_PARTS, StockRecord

# The lines of each part. It counts as edited once all of them are.
_LINES = {
    "name": ("title",),
    "description": ("see", "ground"),
    "situation": ("now",),
    "rumours": towns.RUMOURS,
}
_WRITERS = {
    "name": entries.write_name,
    "description": entries.write_description,
    "situation": entries.write_situation,
    "find": entries.write_find,
    "lead": entries.write_lead,
    "ruler": towns.write_ruler,
    "trade": towns.write_trade,
    "inn": towns.write_inn,
    "trouble": towns.write_trouble,
    "rumours": towns.write_rumours,
}
_TRIES = 6


def parts_of(entry: SiteDraft) -> dict[str, str]:
    return TOWN_PARTS if entry.record.town else SITE_PARTS


def is_edited(entry: SiteDraft, part: str) -> bool:
    lines = [line for line in _LINES.get(part, (part,)) if line in entry.marks]
    return bool(lines) and all(map(entry.edited, lines))


def _map_of(campaign: Campaign, site_id: int) -> int | None:
    """The one that a stocked site was placed on, or if that has lost it, any that has it."""
    if record := campaign.stocked.get(site_id):
        for map_id in (record.map, *campaign.maps):
            if map_id in campaign.maps and site_id in campaign.worlds[map_id].sites:
                return map_id
    return None


def stocked_entry(campaign: Campaign, site_id: int) -> SiteDraft | None:
    if map_id := _map_of(campaign, site_id):
        return SiteDraft(site_id, campaign.worlds[map_id].sites[site_id], campaign.stocked[site_id])
    return None


def reroll_in(campaign: Campaign, site_id: int, part: str, seed: int) -> None:
    """As one undo step. An empty `part` is the whole site."""
    if not (map_id := _map_of(campaign, site_id)):
        raise Refusal("only a site that was stocked can be rerolled; this one is your own")
    draft = KeyDraft(campaign, campaign.worlds[map_id], map_id)
    draft.wiki = campaign.wiki  # which has its indexes ready
    reroll(draft, site_id, part, seed)
    campaign.edit("reroll", draft.edits(draft.world, campaign))


def reroll(draft: KeyDraft, site_id: int, part: str, seed: int) -> None:
    entry = draft.opened(site_id)
    assert entry is not None
    if part and part not in parts_of(entry):
        raise Refusal(f"this site has no part '{part}'; its parts are {listed(parts_of(entry))}")
    parts = [at for at in ([part] if part else parts_of(entry)) if not is_edited(entry, at)]
    if not parts:
        raise Refusal("you have edited that, so it is kept")
    author, old_name = Author(draft, seed, entry.record.tone), entry.name
    if site_id not in author.sites:
        raise Refusal("a site that is on the move cannot be rerolled")
    author.survey([site_id])
    for other in _records(draft).values():
        for table in ("situations", "rulers", "trades", "inns"):
            author.book.mark_used(table, other.rows.get(table, 0))
    for each in parts:
        before = dict(entry.lines)
        for _ in range(_TRIES):
            _write(author, entry, each)
            if entry.lines != before:
                break
    if "situation" in parts:
        _follow_situation(author, entry)
    rewrite_encounter(author, entry, afresh="situation" in parts, old_name=old_name)


def _records(draft: KeyDraft) -> dict[int, StockRecord | SiteDraft]:
    return {**draft.contents.stocked.snapshot(), **draft.sites}


def _write(author: Author, entry: SiteDraft, part: str) -> None:
    if part in ("situation", "ruler", "trouble"):
        entries.choose_ties(author, entry)
    if part in ("situation", "ruler"):
        people.cast_person(author, entry, keep_name=_person_is_known(author, entry))
    _WRITERS[part](author, entry)


def _person_is_known(author: Author, entry: SiteDraft) -> bool:
    """Has the GM written of them? Then the name stays."""
    draft, key = author.draft, entry.ids.get("person", 0)
    if any(map(entry.edited, ("who", "find", "lead"))) or people.page_is_edited(author, entry):
        return True
    if key not in draft.contents.articles:
        return False
    own = draft.wiki.site_page(draft.map_id, entry.id)
    return any(page != own for page in draft.wiki.leading_to(PageId.of_article(key)))


def _follow_situation(author: Author, entry: SiteDraft) -> None:
    """Rumours, leads and troubles that told of the old one now tell of the new."""
    draft, lines = author.draft, ("trouble", "lead", *towns.RUMOURS)
    for key, known in _records(draft).items():
        quoting = entry.id in known.ids.values() and key in author.sites
        if quoting and (other := draft.opened(key)):
            author.survey([key])
            for line in lines:
                if other.ids.get(line) != entry.id or other.edited(line):
                    continue
                if line == "trouble":
                    towns.write_trouble(author, other, entry.id)
                elif line == "lead":
                    entries.write_lead(author, other, entry.id)
                else:
                    towns.write_rumour(author, other, line, entry.id)
    entries.write_lead(author, entry, entry.ids.get("lead", 0))  # it names the person
    entries.write_hook(author, entry)
