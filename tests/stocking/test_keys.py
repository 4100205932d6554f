import re
from collections import Counter
from functools import cache
from itertools import combinations
from statistics import median

import numpy as np
import pytest

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.links import find_links
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import add_detail
from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.stocking.phrases import Phrase, polished
from hexdesk.campaign.stocking.reroll import reroll_in, stocked_entry
from hexdesk.campaign.stocking.sources import source_words
from hexdesk.campaign.stocking.stock import StockOptions, generate_stocked, new_campaign, stock
from hexdesk.campaign.stocking.surroundings import SORTS
from hexdesk.campaign.stocking.tables import even_table, stock_tables
from hexdesk.cli.play import play_line
from hexdesk.formats.tables.editing import read_typed, rows_to_text
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, from_arrays
from hexdesk.rules.tables import all_tables, calls_of, table_for, table_problems
from hexdesk.rules.words import whereabouts
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.articles import Article
from hexdesk.world.catalogue import TOWN_KINDS, site_kinds
from hexdesk.world.detail.generate import generate_detail
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.tuning import site_templates
from hexdesk.world.maps import Detail
from hexdesk.world.painting import brush_cells
from hexdesk.world.reshape import renumber
from hexdesk.world.stocked import SITE_PARTS, TOWN_PARTS
from hexdesk.world.tables import Stocking
from hexdesk.world.things import HexKey, PathKind, Region, Site, Visibility
from hexdesk.world.world import Layer, World

GRID = Grid(columns=30, rows=20)
BEARING = re.compile(r"\[\[([^\]|]+)[^\]]*\]\] \((\w+ hex(?:es)? [a-z-]+)\)")
SLIPS = re.compile(
    r"[{}]|\[Stock|\b[Aa] \W*[aeio](?!n[ec])|\b[Aa]n [^\W\daeiouhAEIOUH]"
    r"|  |\.\.|[ ,][,.]|\b[Tt]he \W*[Tt]he\b|\. [a-z]"
)


def generated(seed):
    return new_campaign(generate_stocked(GRID, Recipe(seed=seed)))


read_only = cache(generated)


def stocked(world, cells=None, **options):
    campaign = world if isinstance(world, Campaign) else Campaign(world)
    draft = stock(campaign, campaign.map_id, StockOptions(**options), cells)
    campaign.edit("stock", draft.edits(campaign.world, campaign))
    return campaign


def everything(campaign):
    stores = *campaign.world.stores.values(), campaign.articles, campaign.tables, campaign.stocked
    return [at.tobytes() for at in campaign.world.layers.values()], [*map(dict, stores)]


def text_of(site):
    return f"{site.player_text}\n{site.notes}\n{site.hook}"


def check_whole(campaign):
    """No link is dead, each bearing is right, and no text shows its seams."""
    wiki, world = campaign.wiki, campaign.world
    for page in wiki.pages():
        item = wiki.item(page)
        assert not wiki.dead_links(page)
        texts = [getattr(item, name, "") for name in ("name", "notes", "hook", "player_text")]
        assert not any(map(SLIPS.search, texts)), [SLIPS.search(at) for at in texts] + texts
        for target, way in BEARING.findall(" ".join(texts)):
            there = wiki.locate(wiki.follow(target, page))
            assert way == whereabouts(world, wiki.locate(page).hex, there.hex)
    for table in campaign.tables.values():
        assert not table_problems(table, all_tables(world) | stock_tables())


@pytest.mark.parametrize("seed", range(4))
def test_a_key_is_full_linked_and_keeps_its_secrets(seed):
    campaign = read_only(seed)
    sites = list(campaign.world.sites.values())
    check_whole(campaign)
    assert median(len(site.notes.split()) for site in sites) >= 50
    assert all(site.player_text and find_links(site.notes) for site in sites)
    assert any("**False rumour**" in site.notes for site in sites)
    names = [at.name for at in (*sites, *campaign.articles.values())]
    assert len(set(names)) == len(names)
    for site in sites:
        parts = (
            ("Ruler", "Trade", "Inn", "Trouble")
            if site.kind in TOWN_KINDS
            else ("Now", "Who", "Found here", "Leads on")
        )
        assert all(f"**{part}.**" in site.notes for part in parts)
        assert "the nearest town" not in site.notes
        assert "[[" not in site.player_text and not any(at in site.player_text for at in names)
    people = [at for at in campaign.articles.values() if at.kind == "person"]
    assert all("**Wants**" in at.notes and "**Secret.**" in at.notes for at in people)
    factions = [at for at in campaign.articles.values() if at.kind == "faction"]
    assert len(factions) >= 2
    assert all(f"**{part}.**" in at.notes for at in factions for part in ("Seat", "Goal", "Rival"))
    secret = {site.name.lower() for site in sites if site.visibility is Visibility.SECRET}
    rumours = [line for site in sites for line in site.notes.split("\n") if "umour**" in line]
    assert not secret & {at.target.lower() for line in rumours for at in find_links(line)}


def test_two_seeds_share_few_sentences():
    def sentences(campaign):
        text = "\n".join(map(text_of, campaign.world.sites.values()))
        text = re.sub(r"\*+[A-Z][a-z ]+[.:]?\*+ ", "", text)
        return [at for at in re.split(r"(?<=[.?!”]) +|\n+|: “", text) if at]

    for one, other in combinations([sentences(read_only(seed)) for seed in range(4)], 2):
        assert sum(map(set(other).__contains__, one)) / len(one) < 0.05


def test_nothing_speaks_of_water_that_is_not_there():
    for seed in range(4):
        world = read_only(seed).world
        for site in world.sites.values():
            around = [world.terrain_at(site.hex.step(side)) for side in DIRECTIONS]
            wet = any(at and at.water for at in (*around, world.terrain_at(site.hex)))
            if not wet and not world.paths.edges(site.hex, PathKind.RIVER):
                assert not re.search(r"\b(river|sea|harbour|boats?|nets)\b", site.player_text)


def test_a_regions_table_has_its_own_lairs_and_falls_back_on_each_hexs_terrain():
    world = read_only(1).world
    for site in world.sites.values():
        if world.region_at(site.hex):
            table = table_for(world, site.hex, "night")
            assert table.name == f"Encounters: {world.region_at(site.hex).name}"
            [usual] = calls_of(table)
            assert usual.endswith("by night") and usual[:4] == world.terrain_at(site.hex).family[:4]
            for number in re.findall(r", (\d{4})\.\)", " ".join(row.text for row in table.rows)):
                assert world.region_at(world.grid.parse(number)) == world.region_at(site.hex)


@pytest.mark.parametrize("look", ["ocean", "lake", "desert", "peaks", "glacier", "jungle", "swamp"])
@pytest.mark.parametrize("size", [(1, 1), (2, 3), (16, 12)])
def test_any_painted_map(look, size):
    campaign = stocked(World.new(Grid(columns=size[0], rows=size[1]), look))
    check_whole(campaign)
    sites = campaign.world.sites.values()
    assert sites and all(site.player_text and len(site.notes.split()) > 40 for site in sites)
    assert all((site.kind in ("wreck", "island")) == (look in ("ocean", "lake")) for site in sites)
    if look in ("desert", "jungle"):
        assert not re.search(
            r"\b(snow|frost|frozen|fish)\b", " ".join(at.player_text for at in sites)
        )


def test_a_blank_map_is_refused():
    with pytest.raises(Refusal, match="paint some terrain"):
        stocked(World.new(GRID))


def test_the_gms_work_takes_part_and_stays_as_it_is():
    campaign = Campaign(world := World.new(GRID, "grassland"))
    own = [
        Site(hex=GRID.hex(14, 9), name="Ash", kind="town", notes="Mine."),
        Site(hex=GRID.hex(17, 11), name="Ash", kind="castle"),
        Site(hex=GRID.hex(15, 13), kind="dungeon"),
        Site(hex=GRID.hex(16, 8), name="Never Spoken", kind="cave", visibility=Visibility.SECRET),
    ]
    region = Region(
        name="Home", notes="Mine too.", stocking=Stocking(tables={"day": "Hills by day"})
    )
    disc = brush_cells(GRID, [GRID.hex(15, 10)], 8)
    keyed = from_arrays(*GRID.hexes(disc[::3]))
    edits = [world.sites.add_many(own), world.regions.put(1, region)]
    edits += [world.set_key(place, HexKey(notes="Keyed")) for place in keyed]
    campaign.edit("write", [*edits, world.set_cells(Layer.REGION, disc, 1)])
    layers, stores = before = everything(campaign)
    stocked(campaign, disc, density=1)
    check_whole(campaign)
    assert everything(campaign)[0] == layers
    for old, new in zip(stores, everything(campaign)[1], strict=True):
        assert old.items() <= new.items()
    places = {site.hex for key, site in world.sites.items() if key > 4}
    assert places <= set(from_arrays(*GRID.hexes(disc))) - {*keyed, *(site.hex for site in own)}
    homes = {(at.kind, at.home.site) for at in campaign.articles.values()}
    assert {("faction", 1), ("faction", 2), ("person", 1)} <= homes
    assert campaign.wiki.leading_to(campaign.wiki.site_page(1, 3))
    assert any("|the dungeon]]" in at.notes for at in campaign.articles.values())
    assert not any(
        "Never Spoken" in line
        for at in world.sites.values()
        for line in at.notes.split("\n")
        if "umour**" in line
    )
    campaign.undo()
    assert everything(campaign) == before


def test_stocking_again_adds_to_the_tables_that_are_in_use():
    campaign = stocked(World.new(GRID, "hills"), density=0.2)
    first = dict(campaign.tables)
    stocked(campaign, seed=2, density=0.6)
    check_whole(campaign)
    used = {at.stocking.tables.get("day", "").casefold() for at in campaign.world.regions.values()}
    assert campaign.tables.keys() <= used
    assert all(set(at.rows[:-1]) <= set(campaign.tables[key].rows) for key, at in first.items())
    assert any(campaign.tables[key] != at for key, at in first.items())


def test_a_map_with_notes_on_every_hex_is_stocked_and_keeps_them():
    world = World.new(grid := Grid(columns=6, rows=6), "forest")
    for place in from_arrays(*grid.hexes(np.arange(36))):
        world.set_key(place, HexKey(notes="Mine.")).apply()
    assert stocked(world).world.sites
    assert [at.notes for at in world.key.values()] == ["Mine."] * 36


def test_a_seed_gives_one_key_and_the_options_tell():
    def made(**options):
        return stocked(World.new(GRID, "hills"), **options)

    assert everything(made(seed=3)) == everything(made(seed=3)) != everything(made(seed=4))
    assert len(made(density=0.2).world.sites) < len(made(density=0.8).world.sites) / 2
    assert made().world.regions and not made(regions=False).world.regions
    tones = {at.key: at.tone for at in map(Phrase, stock_tables()["stock situations"].rows)}
    for tone in ("grim", "fabulous", "grounded"):
        records = made(tone=tone).stocked.values()
        drawn = [tones[at.rows["situations"]] for at in records if not at.town]
        assert Counter(drawn).most_common(1)[0][0] == tone


def test_a_detail_map_gives_miles_and_shares_its_sites():
    campaign = Campaign(World.new(GRID, "forest"))
    detail = Detail(hexes=[GRID.hex(5, row) for row in (4, 5, 6)], scale=6)
    made = generate_detail(campaign.world, detail.hexes, detail.scale)
    campaign.edit("detail", add_detail(campaign, 1, detail, "Near", made))
    campaign.focus(2)
    stocked(campaign)
    check_whole(campaign)
    assert campaign.worlds[1].sites.keys() == campaign.world.sites.keys()
    notes = " ".join(site.notes for site in campaign.world.sites.values())
    assert " miles " in notes and not BEARING.search(notes)
    sites, old = campaign.world.sites, notes
    campaign.edit("move", [sites.put(1, sites[1].but(hex=sites[2].hex.step(DIRECTIONS[0])))])
    notes = " ".join(site.notes for site in sites.values())
    assert notes != old and not BEARING.search(notes)
    campaign.focus(1)
    reroll_in(campaign, min(campaign.stocked), "", 1)
    check_whole(campaign)


def test_each_part_rerolls_alone_and_undoes():
    campaign = generated(2)
    sites, before = campaign.world.sites, everything(campaign)
    for town, parts in ((True, TOWN_PARTS), (False, SITE_PARTS)):
        key = next(key for key, at in campaign.stocked.items() if at.town == town)
        for part in parts:
            old, marks = sites[key], campaign.stocked[key].marks
            reroll_in(campaign, key, part, 5)
            assert sites[key] != old and (sites[key].name == old.name) == (part != "name")
            changed = {
                line
                for line, mark in campaign.stocked[key].marks.items()
                if marks.get(line) != mark
            }
            if part in ("find", "lead", "inn", "ruler"):
                assert changed == {part}
            campaign.undo()
    assert everything(campaign) == before


def test_rerolling_everything_keeps_edits_and_links(tmp_path):
    campaign = generated(3)
    sites, wiki = campaign.world.sites, campaign.wiki
    town = next(key for key, at in campaign.stocked.items() if "trouble" in at.ids)
    key = campaign.stocked[town].ids["trouble"]
    person = PageId.of_article(campaign.stocked[key].ids["person"])
    name, mine = wiki.title(person), PageId.of_article(campaign.articles.next_id())
    notes = re.sub(r"(\*\*Found here\.\*\*).*", r"\1 My sword.", sites[key].notes) + "\n\nMy own."
    edits = [sites.put(key, sites[key].but(notes=notes, player_name="That place"))]
    links = f"[[{sites[key].name}]] and [[{name}]]"
    campaign.edit("write", [*edits, wiki.add(Article(name="Plans", notes=links))])
    save_campaign(campaign, tmp_path / "a.hexdesk")
    campaign = open_file(tmp_path / "a.hexdesk").campaign
    sites, wiki = campaign.world.sites, campaign.wiki
    old, troubled = sites[key], sites[town].notes

    reroll_in(campaign, key, "", 1)
    new = sites[key]
    assert new.name != old.name and new.player_text != old.player_text
    assert "**Found here.** My sword." in new.notes and new.notes.endswith("My own.")
    assert new.player_name == "That place" and wiki.title(person) == name
    assert wiki.item(mine).notes == f"[[{new.name}]] and [[{name}]]"
    trouble = re.search(r"\*\*Trouble.*", re.sub(r"\[\[.*?\]\]", "", troubled))[0]
    assert trouble not in re.sub(r"\[\[.*?\]\]", "", sites[town].notes)
    with pytest.raises(Refusal, match="edited"):
        reroll_in(campaign, key, "find", 1)
    for seed, each in enumerate(list(sites)[::2]):
        reroll_in(campaign, each, "", seed)
    check_whole(campaign)
    assert all(
        site.notes.count("**Now.**") + site.notes.count("**Inn.**") == 1 for site in sites.values()
    )


def check_sources(campaign):
    world = campaign.world
    rows = [row.text for table in campaign.tables.values() for row in table.rows[:-1]]
    known = {source_words(at.name, world.grid.number(at.hex)) for at in world.sites.values()}
    known |= {source_words(at.name) for at in campaign.articles.values()}
    assert rows and all(text[text.index(" (GM: ") :] in known for text in rows)


def test_the_key_follows_sites_that_are_moved_renamed_and_renumbered():
    campaign = generated(1)
    world, before = campaign.world, everything(campaign)
    sites, grid = world.sites, world.grid
    wrong = f"[[{sites[2].name}]] (99 hexes north)"
    campaign.edit("lie", [sites.put(1, sites[1].but(notes=f"{sites[1].notes}\n\n{wrong}"))])
    moved = {key: sites[key].but(hex=grid.hex(key % 30 + 1, 3)) for key in list(sites)[::3]}
    campaign.edit("move", [sites.put_many(moved)])
    assert sites[1].notes.endswith(wrong)
    campaign.edit("own up", [sites.put(1, sites[1].but(notes=sites[1].notes[: -len(wrong) - 2]))])
    for name in ("", "Z", "Zed"):
        for store in (sites, campaign.articles):
            named = {key: at.but(name=f"{name}{key}x") for key, at in store.items()}
            campaign.edit("rename", [store.put_many(named)])
    check_whole(campaign)
    check_sources(campaign)
    entries = [stocked_entry(campaign, key) for key in sites]
    assert {line for at in entries for line in at.marks if at.edited(line)} == {"title"}
    campaign.edit("renumber", renumber(world, grid.but(numbering=grid.numbering.but(style="3,4"))))
    check_sources(campaign)
    tables = dict(campaign.tables)
    reroll_in(campaign, next(k for k, at in campaign.stocked.items() if "met" in at.rows), "", 1)
    assert dict(campaign.tables) != tables
    check_sources(campaign)
    while campaign.history.done:
        campaign.undo()
    assert everything(campaign) == before


@pytest.mark.parametrize("game", ["hexy", "free", "mausritter", "cairn", "old-school", "5e"])
def test_games_meet_a_regions_own_and_tell_only_the_gm_whence(game):
    campaign = stocked(World.new(Grid(columns=12, rows=9), "hills"))
    play_line(campaign, f"start 0505 {game}", 1)
    entries = [play_line(campaign, "encounter", 1) for _ in range(12)]
    events = [event for entry in entries for event in entry.events]
    assert any(re.match("From |Of ", at.text) for at in events if not at.aloud)
    aloud = " ".join(at.text for at in events if at.aloud).lower()
    pages = *campaign.world.sites.values(), *campaign.articles.values()
    assert "gm:" not in aloud and not any(at.name.lower() in aloud for at in pages)


def test_rerolling_after_its_neighbours_are_deleted():
    campaign = generated(0)
    sites, kept = campaign.world.sites, (min(campaign.stocked), max(campaign.stocked))
    edits = (
        sites.remove_many(sites.keys() - kept),
        campaign.articles.remove_many(list(campaign.articles)),
    )
    campaign.edit("delete", edits)
    for key in kept:
        reroll_in(campaign, key, "", 1)
        live = re.sub(r"\*\*Factions.*", "", sites[key].notes)
        assert all(campaign.wiki.follow(at.target) for at in find_links(live))


def test_the_gms_tables_replace_ours_and_an_endless_one_is_refused():
    campaign = Campaign(World.new(GRID, "forest"))
    tables = [even_table("Stock situations", ["A [Pet] sulks."]), even_table("Pet", ["owl"])]
    campaign.edit("tables", [campaign.tables.put(at.name.casefold(), at) for at in tables])
    stocked(campaign)
    wild = [at for at in campaign.world.sites.values() if at.kind not in TOWN_KINDS]
    assert all("**Now.** An owl sulks." in at.notes and "Found here" in at.notes for at in wild)
    campaign.edit("tables", [campaign.tables.put("pet", even_table("Pet", ["[Pet] [Pet]"]))])
    with pytest.raises(Refusal, match="without end"):
        stocked(campaign)


def test_people_are_told_apart_though_the_gms_one_name_is_too_long():
    campaign, name = Campaign(World.new(GRID, "forest")), "Odo" * 100
    tongues = even_table("Stock tongues", [f"Place: Ely // She: {name} // He: {name} // Family: X"])
    campaign.edit("tables", [campaign.tables.put("stock tongues", tongues)])
    stocked(campaign)
    names = [at.name for at in campaign.articles.values() if at.name.startswith("OdoOdo")]
    assert len(set(names)) == len(names) > 1


def test_the_tables_are_sound_and_survive_their_editor():
    known = {*site_kinds(), *SORTS, "he", "she", "has other", "has faction", "clue", "rumour"}
    known |= {"land", "water", "sea", "coast", "lake", "shore", "river", "road", "trees"}
    known |= {"hot", "icy", "mild", "open", "forest", "jungle", "hills", "mountains", "wetland"}
    known |= {"desert", "cold", "waste"}
    given = {"name", "he", "him", "his", "himself", "man", "site", "town", "other", "faction"}
    given |= {"inner", "door", "host", "news", "place", "family", "kind"}
    for table in stock_tables().values():
        assert not table_problems(table, stock_tables())
        assert read_typed(rows_to_text(table.rows), table, (), {}, fixed=False).table == table
        for row in table.rows:
            phrase = Phrase(row)
            assert phrase.features <= known and row.text.count("{") == row.text.count("}")
            assert set(re.findall(r"\{(\w+)\}", row.text)) <= given | phrase.fields.keys()
    for kind in site_templates():
        features = frozenset({kind, "land", "water", *(at for at in SORTS if kind in SORTS[at])})
        for name, least in (
            ("places", 1),
            ("site names", 1),
            ("situations", 2 * (kind not in TOWN_KINDS)),
        ):
            rows = map(Phrase, stock_tables()[f"stock {name}"].rows)
            assert np.sum([at.fits(features) for at in rows]) >= least, (kind, name)


def test_articles_and_capitals():
    assert polished("a owl, a one-eyed ewe and a ewe. [[the Inn]] is a *Old Hat*") == (
        "An owl, a one-eyed ewe and a ewe. [[The Inn]] is an *Old Hat*"
    )
    assert polished("[[Hut (0101)|the hut]] burns") == "[[Hut (0101)|The hut]] burns"
