"""Links between notes, and search."""

import pytest

from hexdesk.base.bundled import SAMPLE_MAPS
from hexdesk.base.markdown.links import find_links
from hexdesk.base.markdown.parser import plain_text
from hexdesk.base.text import folded
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.pages.search import Search
from hexdesk.grid.grid import Grid
from hexdesk.grid.numbers import Numbering
from hexdesk.rules.tables import all_tables, table_problems
from hexdesk.storage.reading import load_campaign
from hexdesk.world.reshape import renumber
from hexdesk.world.tables import RandomTable, Row
from hexdesk.world.things import HexKey, Label, Path, Region, Site
from hexdesk.world.tracker import Tracker
from hexdesk.world.world import Layer, World

GRID = Grid(columns=9, rows=9)
at = GRID.parse


@pytest.fixture
def campaign():
    made = Campaign(World.new(GRID, "plains"))
    world = made.world
    made.edit(
        "stock",
        [
            world.sites.put(1, Site(hex=at("0101"), name="Mill", notes="See [[cafe  noir]].")),
            world.sites.put(2, Site(hex=at("0505"), name="Café Noir", hook="Flour from [[Mill]]")),
            world.sites.put(3, Site(hex=at("0707"), name="Mill", player_text="A mossy wheel")),
            world.set_key(at("0202"), HexKey(notes="[[0505]], [[Mill|the mill]] and [[0202]]")),
            world.labels.put(1, Label(text="Miller's Leap", hex=at("0303"))),
            world.regions.put(1, Region(name="Øresund")),
            world.set_value(Layer.REGION, at("0808"), 1),
            world.paths.put(1, Path(kind="river", name="Race", hexes=[at("0401"), at("0402")])),
            world.tables.put(
                "omens", RandomTable(name="Omens", rows=[Row(low=1, high=6, text="A white hart")])
            ),
        ],
    )
    return made


def test_words_compare_without_case_or_accents():
    assert folded("ÉCOLE Straße Łódź Issa’s") == "ecole strasse lodz issa's"
    assert folded("e\u0301") == "e"


def test_plain_text_drops_only_markup():
    notes = "# Plan\n**Ask** *her* at [[0304]] or [[Mill|the mill]]: 2*3*4, snake_case_name"
    assert plain_text(notes) == "Plan\nAsk her at 0304 or the mill: 2*3*4, snake_case_name"


def test_a_link_leads_to_a_number_or_to_the_nearest_site_of_that_name(campaign):
    def follow(target, origin):
        page = campaign.wiki.follow(target, PageId.of_hex(1, at(origin)))
        return page and campaign.wiki.locate(page).hex

    assert follow("03.04", "0101") == at("0304")
    assert follow("MILL", "0202") == at("0101")
    assert follow("MILL", "0808") == at("0707")
    assert follow("Mill (0101)", "0808") == at("0101")
    assert [follow(words, "0101") for words in ("2020", "Nowhere", " ")] == [None] * 3


def leading_to(campaign, page):
    """By the hexes and the sites that they lie at."""
    page = campaign.wiki.site_page(1, page) if isinstance(page, int) else PageId.of_hex(1, page)
    return sorted(campaign.wiki.locate(each)[:2] for each in campaign.wiki.leading_to(page))


def test_brackets_in_code_give_no_backlink_and_are_not_renumbered(campaign):
    world, notes = campaign.world, "`[[0909]]` [[0808]]"
    campaign.edit("note", [world.key.put(at("0303"), HexKey(notes=notes))])
    assert leading_to(campaign, at("0909")) == []
    assert leading_to(campaign, at("0808")) == [(at("0303"), None)]
    grid = GRID.but(numbering=Numbering(style="03.04"))
    campaign.edit("renumber", renumber(world, grid))
    assert world.key[at("0303")].notes == "`[[0909]]` [[08.08]]"


def test_backlinks_follow_edits_undo_and_renumbering(campaign):
    world = campaign.world
    assert leading_to(campaign, 2) == [(at("0101"), 1)]
    assert leading_to(campaign, 3) == [(at("0505"), 2)]
    assert leading_to(campaign, at("0202")) == []
    campaign.edit("remove", [world.sites.remove(1)])
    assert leading_to(campaign, 2) == []
    assert leading_to(campaign, 3) == [(at("0505"), 2)]  # not those that led to the other mill
    campaign.undo()
    assert leading_to(campaign, 2) == [(at("0101"), 1)]
    campaign.edit("renumber", renumber(world, GRID.but(numbering=Numbering(row_shift=1))))
    assert leading_to(campaign, at("0505")) == [(at("0202"), None)]
    assert leading_to(campaign, at("0504")) == []


def test_a_tracker_reports_only_what_changed(campaign):
    sites = campaign.world.sites
    tracker = Tracker(sites)
    assert (len(tracker.catch_up(2)), tracker.behind) == (2, True)
    assert (len(tracker.catch_up()), tracker.behind) == (1, False)
    first, second = sites[1], sites[2]
    moved, added = first.but(hex=at("0909")), Site(hex=at("0102"))
    campaign.edit("edit", [sites.put(1, moved), sites.remove(2), sites.put(4, added)])
    assert sorted(tracker.catch_up()) == [(1, first, moved), (2, second, None), (4, None, added)]
    assert tracker.catch_up() == []


@pytest.mark.parametrize(
    ("query", "kind", "number"),
    [
        ("NOIR café", "Site", "0505"),
        ("flour", "Site", "0505"),
        ("mossy", "Site", "0707"),
        ("the mill and", "Hex notes", "0202"),
        ("miller’s", "Label", "0303"),
        ("oresund", "Region", "0808"),
        ("race", "Path", "0402"),
        ("plains", "Terrain", "0505"),
        ("hart", "Table", None),
        ("6.7", "Hex", "0607"),
    ],
)
def test_search_finds_everything(campaign, query, kind, number):
    hit = Search(campaign.wiki, 1).find(query)[0]
    assert (hit.kind, hit.target and campaign.number_of(campaign.wiki.locate(hit.target))) == (
        kind,
        number,
    )


def test_names_rank_first_and_results_follow_edits(campaign):
    search, sites = Search(campaign.wiki, 1), campaign.world.sites
    names = ["Mill", "Mill", "Miller's Leap", "Café Noir", ""]
    assert [hit.name for hit in search.find("mill")] == names
    notes = "word " * 40 + "a **silver** bell"
    campaign.edit("edit", [sites.put(3, sites[3].but(notes=notes))])
    (hit,) = search.find("silver")
    assert hit.excerpt.startswith("…word")
    assert hit.excerpt.endswith("a silver bell")
    campaign.edit("remove", [sites.remove(3)])
    assert not any(map(search.find, ("silver", "  ", "9999")))


@pytest.mark.parametrize("path", sorted(SAMPLE_MAPS.glob("*.hexdesk")), ids=lambda at: at.stem)
def test_a_sample_is_unplayed_and_has_no_broken_link_or_table(path):
    campaign = load_campaign(path)
    world, wiki = campaign.world, campaign.wiki
    assert [entry.step.verb for entry in campaign.journal.values()] == ["start"]
    written = [(site.hex, site.notes) for site in world.sites.values()]
    written += [(place, key.notes) for place, key in world.key.items()]
    targets = [(link.target, place) for place, notes in written for link in find_links(notes)]
    assert targets
    assert [to for to, place in targets if not wiki.follow(to, PageId.of_hex(1, place))] == []
    assert not any(table_problems(table, all_tables(world)) for table in world.tables.values())
