"""Plans: rooms and the opened part, pins, the party inside, and other parties."""

import random
from contextlib import suppress

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog, plans
from hexdesk.campaign.maps import lost_with
from hexdesk.cli.play import play_line
from hexdesk.formats.hexkey.pins import pins_as_csv, pins_as_markdown
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.recovery.folder import About, Recorder, recover
from hexdesk.storage.recovery.snapshots import SnapshotTaker
from hexdesk.storage.writing import save_campaign
from hexdesk.world.outlines import NOWHERE, Outline
from hexdesk.world.things import Label
from tests.plans import CRYPT, HALL, add_pin, add_room, at, attach, noise, rectangle
from tests.support import ALL_GAMES, HOME, Trip, fingerprint, random_step


def dungeon(game="hexy"):
    """A party that has just gone in. Pin 1 is in the hall, and pin 2 in the crypt."""
    trip = Trip(game)
    campaign = trip.campaign
    attach(campaign, trip.site("The Barrow"), noise(1))
    trip.rooms = [add_room(campaign, rectangle(*room)) for room in (HALL, CRYPT)]
    trip.pins = [
        add_pin(campaign, 100, 100, name="Ambush", notes="Six ghouls."),
        add_pin(campaign, 450, 150, name="Mimic", player_name="A chest"),
    ]
    campaign.focus(1)
    trip("enter Barrow")
    return trip


def shown(trip):
    return [(site.name, site.number) for site in trip.players.map.world.sites.values()]


@pytest.mark.parametrize("game", ALL_GAMES)
def test_they_go_in_let_time_pass_and_come_out(game):
    trip = dungeon(game)
    assert "Six ghouls." in trip.last["text"]
    assert not {"Ambush", "ghouls"} & set(" ".join(trip.last["aloud"]).replace(".", "").split())
    assert trip.players.party is None
    assert not trip.players.map.opened
    for line in ("go N", "explore"):
        with pytest.raises(Refusal, match="no hexes to travel"):
            trip(line)
    before = trip.now.moment
    trip("linger 2")
    assert before + 2 <= trip.now.moment < before + 24
    trip("stay 3 lodged", "put 2")
    assert trip.journey.day == 4
    assert trip.campaign.knowledge.empty
    inside = trip.journey.hex
    trip("leave")
    assert (trip.journey.map, trip.journey.hex, trip.journey.day) == (1, HOME, 4)
    trip("enter Barrow")
    assert trip.journey.hex == inside


def test_a_closed_room_leaves_its_doorway_to_the_open_one():
    trip = dungeon()
    trip("open 1", "open 2", "close 2")
    assert trip.players.map.opened == rectangle(*HALL)
    assert trip.players.party == trip.journey.hex
    trip("close 1")
    assert trip.campaign.knowledge.empty


def test_a_room_within_a_room_opens_by_itself():
    trip = dungeon()
    vault = add_room(trip.campaign, rectangle(200, 150, 250, 200))
    trip("open 1")
    assert plans.is_open(trip.campaign, trip.rooms[0])
    assert not plans.is_open(trip.campaign, vault)
    trip("open 220,170")
    assert trip.players.map.opened == rectangle(*HALL)


def test_players_get_a_pin_only_under_a_name_for_them():
    trip = dungeon()
    campaign, pins = trip.campaign, trip.campaign.world.sites
    trip("open 1")
    assert shown(trip) == []
    trip("open 2")
    assert shown(trip) == [("A chest", None)]
    chest = trip.pins[1]
    campaign.edit("unname", [pins.put(chest, pins[chest].but(player_name=""))])
    assert shown(trip) == []
    campaign.undo()
    campaign.edit("hide", fog.show_site(campaign, chest, shown=False))
    trip("linger")
    assert shown(trip) == []


def test_what_changes_while_they_are_away_waits_for_their_return():
    trip = dungeon()
    campaign, plan = trip.campaign, trip.campaign.world
    trip("open 2", "leave")
    label = Label(text="Beware", hex=plan.grid.hex_at(*at(400, 150)))
    campaign.edit("rob", [plan.sites.remove(trip.pins[1]), plan.labels.put(1, label)])
    away = fog.players_view(campaign, plan.id).map.world
    assert (len(away.sites), len(away.labels)) == (1, 0)
    trip("enter Barrow")
    assert shown(trip) == []
    assert list(trip.players.map.world.labels.values()) == [label]
    trip("close all")
    assert campaign.knowledge.empty


def test_the_opened_part_splits_is_shared_and_joins():
    trip = dungeon()
    campaign = trip.campaign

    def opened(name):
        return campaign.parties[campaign.party_named(name)].knowledge.of(2).opened_part

    trip("open 1", "split Scouts", "party Scouts", "open 2")
    both = rectangle(*HALL) | rectangle(*CRYPT)
    assert (opened("The party"), opened("Scouts")) == (rectangle(*HALL), both)
    play_line(campaign, "share The party")
    assert opened("The party") == both
    campaign.undo()
    trip("party The party", "open 0,300 100,360", "join Scouts")
    assert opened("The party") == both | rectangle(0, 300, 100, 360)
    assert shown(trip) == [("A chest", None)]


def test_it_is_saved_recovered_and_undone(tmp_path):
    trip = dungeon()
    campaign = trip.campaign
    trip("open 2", "put 2")
    save_campaign(campaign, tmp_path / "a.hexdesk")
    about = About("Vale", None, None, modified=True, time=0, day=None)
    Recorder(tmp_path / "kept").write(SnapshotTaker(campaign).take(), about, lambda: None)
    for again in (load_campaign(tmp_path / "a.hexdesk"), recover(tmp_path / "kept")):
        assert again.worlds[2].rooms.ordered() == campaign.world.rooms.ordered()
        assert again.worlds[2].sites.ordered() == campaign.world.sites.ordered()
        assert again.play.knowledge.of(2).opened_part == rectangle(*CRYPT)
    assert lost_with(campaign, 2)[:2] == ["2 pins", "2 rooms"]
    whole = fingerprint(campaign)
    while campaign.undo():
        pass
    assert list(campaign.maps) == [1]
    while campaign.redo():
        pass
    assert fingerprint(campaign) == whole


def test_limits_refuse_and_change_nothing(monkeypatch):
    trip = dungeon()
    campaign, before = trip.campaign, fingerprint(trip.campaign)
    monkeypatch.setattr(plans, "MAX_ROOMS", 2)
    monkeypatch.setattr(plans, "MAX_OPENED_CORNERS", 10)
    with pytest.raises(Refusal, match="2 rooms"):
        add_room(campaign, rectangle(0, 0, 50, 50))
    with pytest.raises(Refusal, match="10 corners"):
        campaign.edit("brush", plans.open_part(campaign, Outline.along([at(90, 90)], 3)))
    with pytest.raises(Refusal, match="another shape"):
        plans.set_picture(campaign.world, b"", (600, 600), for_players=True)
    assert fingerprint(campaign) == before


@pytest.mark.parametrize("seed", range(4))
def test_brushes_and_crossed_lines_always_leave_a_sound_outline(seed):
    rng, opened = random.Random(seed), NOWHERE
    for _ in range(25):
        points = [(rng.uniform(0, 30), rng.uniform(0, 30)) for _ in range(rng.randint(1, 6))]
        part = rng.choice([Outline.through(points), Outline.along(points, rng.uniform(0.01, 3))])
        if rng.random() < 0.6:
            opened |= part
            assert opened.covers(part)
        else:
            opened -= part
            assert (opened & part).geometry.buffer(-1).is_empty
        assert Outline.model_validate_json(opened.model_dump_json()) == opened


def test_closing_a_slanting_room_leaves_no_sliver():
    room = Outline.through([at(3, 7), at(401, 90), at(350, 333), at(20, 280)])
    corridor = Outline.through([at(200, 150), at(590, 163), at(590, 200), at(200, 190)])
    left = (room | corridor) - room
    assert corridor.covers(left)
    assert left.box.left > at(370, 0)[0]


@pytest.mark.parametrize("game", ALL_GAMES)
def test_whatever_is_played_inside_opens_nothing(game):
    trip, rng = dungeon(game), random.Random(1)
    for _ in range(60):
        if trip.journey.map == 1:
            trip("enter Barrow")
        with suppress(Refusal):
            trip.step(random_step(rng, trip.campaign))
            assert not any(name in " ".join(trip.last["aloud"]) for name in ("Ambush", "Mimic"))
        assert not trip.play.knowledge.of(2).opened
        assert not len(trip.play.knowledge.of(2).known.keys)


def test_a_pin_leads_down_to_another_level_from_anywhere():
    trip = dungeon()
    attach(trip.campaign, trip.pins[0], noise(2), "Deeper")
    trip.campaign.focus(2)
    assert trip("put 2", "enter Deeper")["aloud"][0] == "They go into another part."
    assert trip.players.party is None
    trip("leave")
    assert (trip.journey.map, trip.journey.hex) == (2, trip.now.world.sites[trip.pins[0]].hex)
    assert shown(trip) == []


def test_a_number_links_to_its_pin_and_the_key_lists_pins_by_number():
    trip = dungeon()
    plan, wiki = trip.campaign.world, trip.campaign.wiki
    first, second = (wiki.site_page(plan.id, key) for key in trip.pins)
    assert wiki.follow("2", first) == second
    assert pins_as_csv(plan).decode().splitlines()[1:] == [
        "1,Ambush,Six ghouls.,,,,,",
        "2,Mimic,,,,A chest,,",
    ]
    assert pins_as_markdown(plan).startswith(b"# Barrow\n\n## 1. Ambush\n\n> Six ghouls.\n")
