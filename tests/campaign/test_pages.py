"""The wiki: its pages, where links lead, and links that survive what happens to their pages."""

import json
import random

import pytest

from hexdesk.__main__ import main
from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.links import for_players
from hexdesk.base.markdown.pictures import picture_markdown
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import add_map, remove_map, rename_map
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.grid.grid import Grid
from hexdesk.grid.numbers import Numbering
from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.movers.model import Leg, Mover
from hexdesk.rules.stay import LODGED, stay_step
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.articles import Article, Home
from hexdesk.world.links import Spot
from hexdesk.world.maps import MapEntry
from hexdesk.world.reshape import renumber
from hexdesk.world.things import Region, Site
from hexdesk.world.world import Layer, World
from tests.plans import add_pin, attach, noise
from tests.storage.test_recovery import Kept
from tests.support import away, fingerprint, hexy, refine

GRID = Grid(columns=9, rows=9)
at = GRID.parse
MILL, INN, FAR_MILL = (PageId(PageStore.SITE, key, 1) for key in (1, 2, 3))
CRYPT, MARCH = PageId(PageStore.SITE, 4, 2), PageId(PageStore.REGION, 1, 1)
ASH, LORE, WYRM = PageId.of_article(1), PageId.of_article(2), PageId(PageStore.MOVER, 1)
FORD, BELOW = PageId.of_hex(1, at("0202")), PageId.of_hex(2, at("0202"))


@pytest.fixture
def campaign():
    made = Campaign(World.new(GRID, "plains"))
    world = made.world
    sites = [("0101", "Mill"), ("0505", "Café Noir"), ("0707", "Mill")]
    made.edit(
        "stock",
        [
            world.sites.add_many(Site(hex=at(number), name=name) for number, name in sites),
            world.regions.put(1, Region(name="The March")),
            world.set_value(Layer.REGION, at("0808"), 1),
            made.wiki.add(
                Article(kind="person", name="Ash", home=Home(map=1, site=2)), Article(name="Lore")
            ),
            made.movers.put(1, Mover(name="Wyrm", legs=[Leg(hexes=[at("0303")])])),
        ],
    )
    for name, site in (("Underworld", "Crypt"), ("Moon", "Crater")):
        other = World(GRID, world.terrains, sites={1: Site(hex=at("0404"), name=site)})
        made.edit("map", add_map(made, other, MapEntry(name=name)))
    return made


def write(campaign, page, run=None, **fields):
    campaign.edit("write", [campaign.wiki.write(page, **fields)], run)


def notes(campaign, page):
    return campaign.wiki.read(page).notes


def reopened(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "saved.hexdesk")
    return load_campaign(tmp_path / "saved.hexdesk")


def test_every_kind_of_page_is_written_listed_located_saved_and_recovered(campaign, tmp_path):
    places = {
        MILL: Spot(at("0101"), 1, map=1),
        CRYPT: Spot(at("0404"), 4, map=2),
        BELOW: Spot(at("0202"), map=2),
        MARCH: Spot(at("0808"), map=1),
        ASH: Spot(at("0505"), 2, map=1),
        WYRM: Spot(at("0303"), map=1),
        LORE: None,
    }
    kept, shown = Kept(campaign, tmp_path / "work"), {}
    for page in places:
        shown[page] = campaign.world.add_picture(repr(page).encode())
        text = picture_markdown(shown[page]) + picture_markdown("0" * 32)
        write(campaign, page, notes=text, tags=["#Old  road", "old-road", ""])
    kept.write()
    kept.check()
    again = reopened(campaign, tmp_path)
    assert set(again.wiki.pages()) > places.keys()
    for page, place in places.items():
        assert again.wiki.read(page) == campaign.wiki.read(page)
        assert (again.wiki.read(page).tags, again.wiki.locate(page)) == (("Old-road",), place)
        assert again.pictures[shown[page]] == repr(page).encode()
        assert again.wiki.follow(again.wiki.target_for(page)) == page
    assert again.wiki.residents(INN) == [ASH]
    with pytest.raises(Refusal, match="255 letters"):
        again.wiki.write(ASH, name="x" * 256)


@pytest.mark.parametrize(
    ("target", "origin", "page"),
    [
        ("2.2", INN, FORD),
        ("0202", CRYPT, BELOW),
        ("0202 (underworld)", ASH, BELOW),
        ("MILL", FORD, MILL),
        ("Mill", INN, FAR_MILL),
        ("Mill (0101)", INN, MILL),
        ("cafe  noir", CRYPT, INN),
        ("People/Ash#Secret", INN, ASH),
        ("Crypt", None, CRYPT),
        *((dead, INN, None) for dead in ("2020", "Nowhere", " ", "#", "Mill (0102)", "/")),
    ],
)
def test_where_a_link_leads(campaign, target, origin, page):
    assert campaign.wiki.follow(target, origin) == page


def test_renaming_rewrites_links_in_one_step_and_reads_only_their_maps(campaign, tmp_path):
    write(campaign, CRYPT, notes="`[[Ash]]` [[ash|him]] [[Ash#Secret]]", hook="Ask [[Ash]]")
    campaign = reopened(campaign, tmp_path)
    before = fingerprint(campaign)
    assert campaign.wiki.follow("Nobody") is None
    assert campaign.worlds.unread(2)
    write(campaign, ASH, name="Ember")
    assert notes(campaign, CRYPT) == "`[[Ash]]` [[Ember|him]] [[Ember#Secret]]"
    assert campaign.wiki.read(CRYPT).hook == "Ask [[Ember]]"
    assert campaign.wiki.leading_to(ASH) == [CRYPT]
    assert campaign.worlds.unread(3)
    campaign.undo()
    assert fingerprint(campaign) == before


def test_names_passed_while_typing_catch_no_links_and_leave_no_trace(campaign):
    write(campaign, FORD, notes="[[Café Noir]] [[Ash]] [[As]]")
    for name in ("Café", "", "A", "As", "Ash", "Ashford"):
        write(campaign, INN, "typing", name=name)
    assert notes(campaign, FORD) == "[[Ashford]] [[Ash]] [[As]]"
    campaign.undo()
    assert notes(campaign, FORD) == "[[Café Noir]] [[Ash]] [[As]]"


def test_a_link_to_what_is_deleted_dies_and_does_not_pass_to_a_namesake(campaign):
    write(campaign, FORD, notes="[[Mill]] [[0202 (Underworld)]]")
    campaign.edit("delete", [campaign.world.sites.remove(1)])
    campaign.edit("delete", remove_map(campaign, 2))
    assert len(campaign.wiki.dead_links(FORD)) == 2


def test_a_site_renamed_on_a_detail_map_keeps_its_links_on_both(campaign):
    write(campaign, INN, notes="[[Café Noir]] [[0202]]")
    detail = refine(campaign, at("0505"))
    campaign.edit("rename", [detail.sites.put(2, detail.sites[2].but(name="Inn"))])
    campaign.edit("number", renumber(detail, detail.grid.but(numbering=Numbering(row_shift=1))))
    assert notes(campaign, INN) == detail.sites[2].notes == "[[Inn]] [[0202]]"
    assert campaign.wiki.site_page(detail.id, 2) == INN


@pytest.mark.parametrize("seed", range(6))
def test_links_keep_their_pages_whatever_is_renamed_moved_or_renumbered(campaign, seed):
    rng, wiki = random.Random(seed), campaign.wiki
    named = [MILL, INN, FAR_MILL, CRYPT, MARCH, ASH, LORE, WYRM]
    pages = [*named, FORD, BELOW]
    names = ["Mill", "Ash", "", "0202", "A|b]", "No. #1", "Up/down", "Ash (person)", "Mill (0101)"]
    for origin in pages:
        write(campaign, origin, notes=" ".join(wiki.link_to(page, origin) for page in pages))
    start, steps = fingerprint(campaign), len(campaign.history.done)
    for turn in range(25):
        world, place = campaign.worlds[rng.choice([1, 2])], at(f"0{rng.randint(1, 9)}03")
        numbering = Numbering(row_shift=rng.randint(0, 2), style=rng.choice(["0304", "C4", "3,4"]))
        edits = [
            *([wiki.write(rng.choice(named), name=rng.choice(names))] for _ in range(3)),
            [wiki.write(rng.choice(named[:4]), hex=place)],
            [wiki.write(ASH, home=Home(map=world.id, hex=place))],
            [world.sites.put(world.sites.next_id(), Site(hex=place, name=rng.choice(names)))],
            [rename_map(campaign, world.id, f"Land ({turn})")],
            [world.set_settings(world.settings.but(title=rng.choice(["", "Vale", "Vale 2"])))],
            renumber(world, GRID.but(numbering=numbering)),
        ]
        campaign.edit("meddle", rng.choice(edits), rng.choice([None, "run"]))
        for origin in pages:
            assert [wiki.follow(link.target, origin) for link in wiki.links_on(origin)] == pages
    assert set(wiki.leading_to(BELOW)) == set(pages) - {BELOW}
    while len(campaign.history.done) > steps:
        campaign.undo()
    assert fingerprint(campaign) == start


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[[Lich]] lies by the [[Lich]]. [[a [[b|c]] Lich]]", "A place lies by the place. A place"),
        ("To [[Lich|a barrow]] or [[Lich]], [[Lich| ]]", "To a barrow or a place, a place"),
        ("`[[Lich]]` \\[[Lich\\|it]]", "`a place` \\it"),
        ("To [[Lich|a bar\nNext [[Li]ch]] one", "To a place\nNext a place one"),
    ],
)
def test_players_read_only_a_links_own_words(written, read):
    assert for_players(written) == read


def test_renaming_a_secret_page_changes_nothing_that_players_get():
    game, text = hexy(), "By [[Lich Tomb]] and [[Lich Tomb|a barrow]]"
    campaign = game.campaign
    tomb = campaign.wiki.site_page(1, game.site("Lich Tomb", away(*[1] * 9), visibility="secret"))
    inn = game.site("Inn", player_text=text)
    campaign.edit("show", fog.show_site(campaign, inn, shown=True))
    campaign.edit("event", [campaign.events.put(1, DatedEvent(day=2, text="-", player_text=text))])
    before = fingerprint(fog.handout(campaign))
    assert "By a place and a barrow" in before["world.json"]
    write(campaign, tomb, name="Lich Hall")
    assert "[[Lich Hall|a barrow]]" in campaign.world.sites[inn].player_text
    assert fingerprint(fog.handout(campaign)) == before
    said = [at.text for at in campaign.step(stay_step(2, LODGED)).events if at.aloud]
    assert "By a place and a barrow" in said
    assert "Lich" not in repr([said, fog.players_view(campaign).news])


def test_a_link_without_words_gives_the_name_that_they_last_knew():
    game = hexy()
    campaign, far = game.campaign, away(*[1] * 9)
    tomb = game.site("Lich Tomb", far, visibility="secret", player_name="Old Mound")
    mill = game.site("Mill", away(*[1] * 8))
    campaign.edit("person", [campaign.wiki.add(Article(kind="person", name="Ada"))])
    text = "[[Ada]] goes from [[Mill]] to [[Lich Tomb]] and [[Nowhere]]."
    inn = game.site("Inn", player_text=text)

    def read():
        sites = fog.players_view(campaign).map.world.sites.values()
        return next(site.player_text for site in sites if site.name == "Inn")

    campaign.edit("show", fog.show_site(campaign, inn, shown=True))
    assert read() == "Someone goes from a place to a place and a place."
    campaign.edit("hold", fog.confirm_reveals(campaign))
    for site in (tomb, mill):
        campaign.edit("show", fog.show_site(campaign, site, shown=True))
    assert read() == "Someone goes from a place to a place and a place."
    campaign.edit("confirm", fog.confirm_reveals(campaign))
    known = "Someone goes from Mill to Old Mound and a place."
    assert read() == campaign.as_read(text) == known
    campaign.edit("event", [campaign.events.put(1, DatedEvent(day=2, text="-", player_text=text))])
    assert known in [at.text for at in campaign.step(stay_step(2, LODGED)).events]
    write(campaign, campaign.wiki.site_page(1, mill), name="Burnt Mill")
    assert read() == known
    campaign.edit("delete", [campaign.world.sites.remove(mill), campaign.articles.remove(1)])
    assert read() == known
    campaign.edit("hide", fog.show_site(campaign, tomb, shown=False))
    assert read() == "Someone goes from Mill to a place and a place."
    campaign.undo()
    assert read() == known


def test_the_command_line_lists_pages_with_their_links(campaign, tmp_path, capsys):
    write(campaign, ASH, notes="[[Crypt]] [[Nobody]]", tags=["guide"])
    reopened(campaign, tmp_path)
    assert main(["info", str(tmp_path / "saved.hexdesk"), "--pages"]) == 0
    pages = {page["name"]: page for page in json.loads(capsys.readouterr().out)["pages"]}
    ash = [pages["Ash"][field] for field in ("hex", "tags", "links", "dead_links")]
    assert ash == ["0505", ["guide"], ["Crypt"], ["Nobody"]]
    assert (pages["Crypt"]["map"], pages["Mill (0707)"]["kind"]) == ("Underworld", "site")


def test_a_pin_is_linked_by_its_number_and_keeps_its_links_when_that_changes(campaign):
    wiki, plan = campaign.wiki, attach(campaign, 2, noise(1))
    hall, well = (wiki.site_page(plan.id, add_pin(campaign, x, 90)) for x in (90, 300))
    write(campaign, hall, notes="[[2]]")
    write(campaign, ASH, notes="[[2 (Barrow)]]")
    assert set(wiki.leading_to(well)) == {hall, ASH}
    campaign.edit("swap", [wiki.write(hall, number=2), wiki.write(well, number=1)])
    assert set(wiki.leading_to(well)) == {hall, ASH}
    assert wiki.leading_to(hall) == []


def test_links_follow_the_title_of_a_map_that_has_no_name(campaign):
    write(campaign, CRYPT, notes="[[0202 (Main map)]]")
    for title in ("V", "Vale"):
        settings = campaign.world.settings.but(title=title)
        campaign.edit("title", [campaign.world.set_settings(settings)], "typing")
    assert notes(campaign, CRYPT) == "[[0202 (Vale)]]"
