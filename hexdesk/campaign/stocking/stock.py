"""Stocking a map that is painted, and one that is generated."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.base.model import Model
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.stocking import entries, people, towns
from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import KeyDraft, SiteDraft
from hexdesk.campaign.stocking.encounters import write_regions
from hexdesk.campaign.stocking.factions import write_factions, write_residents
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Ints
from hexdesk.rules.contents import Contents
from hexdesk.rules.words import counted, listed
from hexdesk.world.catalogue import TOWN_KINDS
from hexdesk.world.changes import Transaction
from hexdesk.world.generator.existing import PaintedArea
from hexdesk.world.generator.generate import generate, never_cancel
from hexdesk.world.generator.pipeline import Checkpoint
from hexdesk.world.generator.recipe import Recipe, Slider
from hexdesk.world.stocked import StockRecord
from hexdesk.world.things import Site
from hexdesk.world.world import FIRST_MAP


class KeyTone(StrEnum):
    """Which rows of the tables are used first."""

    MIXED = "mixed"
    GROUNDED = "grounded"
    GRIM = "grim"
    FABULOUS = "fabulous"


class StockOptions(Model):
    """With a map and the tables, they decide the whole key."""

    seed: int = 1
    density: Slider = Field(0.5, description="From a few sites to many")
    tone: KeyTone = KeyTone.MIXED
    regions: bool = Field(True, description="Divide the land into regions, if it has none")


def stock(
    contents: Contents,
    map_id: int,
    options: StockOptions,
    cells: Ints | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> KeyDraft:
    """For these cells of the map, or all. It is slow, and only reads the campaign."""
    world = contents.worlds[map_id]
    if world.settings.plan:
        raise Refusal("a plan has no hexes to stock")
    cells = np.arange(world.grid.columns * world.grid.rows) if cells is None else cells
    area, draft = PaintedArea(world, cells), KeyDraft(contents, world, map_id)
    sites = area.sites(options.seed, options.density)
    if not sites:
        raise Refusal("there is no room for another site among those that are there")
    checkpoint()
    if options.regions and not draft.is_detail and (new := area.regions(options.seed)):
        first = world.regions.next_id()
        for key, region in enumerate(new.regions, first):
            draft.regions[key] = region.but(name=draft.claim(region.name.strip))
        draft.region_cells = new.cells, new.places + first
    write_key(draft, sites, options, cells, checkpoint)
    return draft


def write_key(
    draft: KeyDraft,
    sites: Sequence[Site],
    options: StockOptions,
    cells: Ints | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> None:
    """Name and describe sites that have been placed. The GM's sites in `cells` take part."""
    if not sites:
        return
    tone = "" if options.tone is KeyTone.MIXED else options.tone.value
    records = [StockRecord(map=draft.map_id, tone=tone, town=town) for town in (False, True)]
    for site, key in zip(sites, draft.site_ids, strict=False):
        draft.sites[key] = SiteDraft(key, site, records[site.kind in TOWN_KINDS])
    author, written = Author(draft, options.seed, tone), list(draft.sites.values())
    for record in draft.contents.stocked.values():
        for table, key in record.rows.items() if record.map == draft.map_id else ():
            author.book.mark_used(table, key)
    within = {} if cells is None else draft.world.sites.among(*draft.world.grid.hexes(cells))
    new = list(draft.sites)
    old = sorted(within.keys() & author.sites.keys() - draft.contents.stocked.keys())
    author.survey([*new, *sorted(within.keys() & author.sites.keys())])
    settled = [entry for entry in written if entry.record.town]
    wild = [entry for entry in written if not entry.record.town]
    for entry in written:
        entries.write_name(author, entry)
    factions = write_factions(author, new, old)
    # In this order, each part is there before the next needs it.
    for write, among in (
        (entries.choose_ties, written),
        (people.cast_person, written),
        (entries.write_description, written),
        (entries.write_situation, wild),
        (towns.write_trade, settled),
        (towns.write_ruler, settled),
        (towns.write_inn, settled),
        (towns.write_trouble, settled),
        (towns.write_rumours, settled),
        (entries.write_lead, wild),
        (entries.write_hook, wild),
    ):
        checkpoint()
        for entry in among:
            write(author, entry)
    write_residents(author, old)
    write_regions(author, new, factions)


def summary(draft: KeyDraft) -> str:
    """12 sites, 14 people and 2 factions"""
    kinds = Counter(article.kind for article in draft.articles.values())
    sites = counted(len(draft.sites.keys() - draft.world.sites.keys()), "site")
    persons = counted(kinds["person"], "person", "people")
    added = [sites, persons, counted(kinds["faction"], "faction")]
    if regions := len(draft.regions.keys() - draft.world.regions.keys()):
        added.append(counted(regions, "region"))
    if draft.tables:
        added.append(counted(len(draft.tables), "encounter table"))
    return listed(added)


def generate_stocked(
    grid: Grid, recipe: Recipe, checkpoint: Checkpoint = never_cancel, into: Contents | None = None
) -> KeyDraft:
    """A new map, which is the draft's `world` and has its sites. The rest is for its campaign."""
    world = generate(grid, recipe, checkpoint)
    sites = list(world.sites.values())
    Transaction().apply(world.sites.remove_many(list(world.sites)))
    if into:
        draft = KeyDraft(into, world, into.maps.next_id())
    else:
        draft = KeyDraft(Contents(world, FIRST_MAP), world, FIRST_MAP, first_site=1)
    write_key(draft, sites, StockOptions(seed=recipe.seed), None, checkpoint)
    Transaction().apply_all(draft.edits(world, None))
    return draft


def new_campaign(generated: KeyDraft) -> Campaign:
    """Of what `generate_stocked` has made, with nothing to undo."""
    campaign = Campaign(generated.world)
    Transaction().apply_all(generated.edits(None, campaign))
    return campaign
