"""Splitting, joining, sharing a map and second groups."""

import random

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PARTIES
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import start_step
from hexdesk.campaign.parties import add_group, remove_party, rename_party, show_party
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from hexdesk.grid.hexes import to_arrays
from hexdesk.rules.journal import Step
from hexdesk.rules.parties import journal_keys
from hexdesk.rules.regrouping import split_step
from hexdesk.sight.level import Level
from hexdesk.sight.seeing import see_hexes
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.roster.whereabouts import hex_in_focus, place_and_time
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    TERRAIN_IDS,
    N,
    S,
    away,
    even_world,
    fingerprint,
    hexy,
    random_hex,
    refine,
    several_maps_and_parties,
    wander,
)


def drawn(trip, party_id, place):
    """The name of the terrain on a party's map."""
    trip.campaign.set_audience(party_id).apply()
    world = trip.players.map.world
    terrain = world.terrain_at(place) if world.grid.contains(place) else None
    return terrain and terrain.name


def put(trip, place):
    return trip.step(Step(verb="put", hex=place))


def repaint(trip, place, look):
    trip.campaign.edit("paint", [trip.world.set_value(Layer.TERRAIN, place, TERRAIN_IDS[look])])


def test_a_split_shares_out_people_and_supplies_and_copies_the_map():
    trip = hexy()
    trip.equip(food=40, water=28)
    campaign, before = trip.campaign, fingerprint(trip.campaign)
    trip.step(split_step(campaign, "Scouts", [2], 25))
    stay, go = (campaign.parties[key] for key in (1, 2))
    assert [at.name for at in go.party.characters] == ["Thief"]
    assert [at.name for at in stay.party.characters] == ["Fighter", "Cleric", "Wizard"]
    assert (go.party.food, stay.party.food, go.party.water, stay.party.water) == (10, 30, 7, 21)
    assert go.knowledge.matches(stay.knowledge)
    assert go.journey.seed != stay.journey.seed
    assert (campaign.party_id, campaign.audience) == (1, 1)
    campaign.undo()
    assert fingerprint(campaign) == before


@pytest.mark.parametrize("ahead", ["The party", "Scouts"])
def test_whoever_is_behind_waits_for_a_join(ahead):
    trip = hexy(even_world("forest"))
    trip.equip(food=40)
    trip("split Scouts", f"party {ahead}", "stay 3 lodged")
    later = trip.now.moment
    put(trip, far := away(*[N] * 5))
    report = trip("party the party", "join scouts")
    assert (trip.now.moment, report["day"], report["party"]) == (later, 4, "The party")
    assert (len(trip.play.party.characters), list(trip.campaign.parties)) == (4, [1])
    assert (trip.play.party.food, drawn(trip, 1, far)) == (40, "Forest")


def test_a_party_of_another_game_or_with_no_journey_can_join():
    trip = hexy()
    trip("party Elves", "start 0303 brighter-worlds", "stay 2", "party Hirelings")
    trip("party The party", "join Elves")
    assert "You have brought Elves here from 0303." in trip.said
    assert (trip.journey.game, trip.journey.day, trip.journey.hex) == ("hexy", 3, HOME)
    trip("join Hirelings")
    assert len(trip.play.party.characters) == 12


@pytest.mark.parametrize("giver", ["The party", "Scouts"])
def test_the_later_sighting_wins_whoever_gives_it(giver):
    trip, place = hexy(even_world("forest")), away(*[N] * 5)
    tower = trip.site("Tower", place)
    put(trip, place)
    put(trip, HOME)
    assert tower in trip.play.knowledge.of(1).found
    trip("split Scouts")
    repaint(trip, place, "desert")
    trip.campaign.edit("raze", [trip.world.sites.remove(tower)])
    trip("party Scouts", "stay 1 lodged")
    put(trip, place)
    put(trip, HOME)
    repaint(trip, place, "swamp")  # which nobody has seen
    trip(f"party {giver}", f"share {'Scouts' if giver == 'The party' else 'The party'}")
    told = giver == "Scouts"
    assert (drawn(trip, 2, place), drawn(trip, 1, place)) == (
        "Desert",
        "Desert" if told else "Forest",
    )
    has_tower = [tower in trip.campaign.parties[key].knowledge.of(1).found for key in (1, 2)]
    assert has_tower == [not told, False]


def test_a_lost_partys_map_is_shared_with_its_mistakes():
    trip = hexy(even_world("forest"))
    trip("party Others", "start 0303 hexy", "party The party")
    astray = trip.journey.but(believed=away(*[S] * 4))
    trip.campaign.edit("lose", [trip.play.set_journey(astray)])
    trip.campaign.edit(
        "see",
        see_hexes(
            trip.world, trip.now.knowledge, *to_arrays([away(N)]), Level.SEEN, trip.now.standpoint
        ),
    )
    trip("share Others")
    assert "drawn in the wrong place" in trip.said
    assert "wrong place" not in " ".join(trip.last["aloud"])
    assert (drawn(trip, 2, away(*[S] * 3)), drawn(trip, 2, away(N))) == ("Forest", None)
    trip("party Others", "fix")
    assert (drawn(trip, 2, away(*[S] * 3)), drawn(trip, 2, away(N))) == (None, "Forest")


def test_the_audience_passes_only_when_its_party_is_gone():
    trip = hexy()
    campaign = trip.campaign
    trip("split Scouts", "party Scouts", "party Others")
    assert campaign.audience == 1
    trip("party Scouts", "join The party")
    assert campaign.audience == 2
    campaign.edit("delete", remove_party(campaign, 2))
    assert (campaign.audience, campaign.party_id) == (3, 3)
    with pytest.raises(Refusal, match="at least one"):
        campaign.edit("delete", remove_party(campaign, 3))


def test_reveals_stay_held_when_another_party_is_shown():
    trip = hexy(even_world("forest"))
    campaign = trip.campaign
    trip("split Scouts", "party Scouts")
    campaign.edit("hold", fog.confirm_reveals(campaign))
    campaign.edit("show", show_party(campaign, 2))
    put(trip, far := away(*[N] * 5))
    assert (fog.reveals_waiting(campaign), drawn(trip, 2, far)) == (True, None)


def test_a_journal_goes_back_through_splits_and_joins():
    trip = hexy()
    trip("note a", "split Scouts", "note b", "party Scouts", "note c")
    trip("party Others", "start 0303 hexy", "note d")

    def notes(party_id):
        steps = (trip.campaign.journal[at].step for at in journal_keys(trip.campaign, party_id))
        return "".join(step.text.strip() for step in steps if step.verb == "note")

    assert [notes(key) for key in (1, 2, 3)] == ["ba", "ca", "d"]
    trip("join Scouts")
    assert [notes(key) for key in (1, 3)] == ["ba", "dca"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("split", "write 'split NAME'"),
        ("split the  PARTY", "already a party"),
        ("split " + "x" * 101, "up to 100"),
        ("join Nobody", "no party called 'Nobody'"),
        ("join The party", "name another"),
        ("share The party", "name another"),
        ("receive Chart", "no prepared map"),
    ],
)
def test_a_bad_line_is_refused_and_changes_nothing(line, complaint):
    trip = hexy()
    before = fingerprint(trip.campaign)
    with pytest.raises(Refusal, match=complaint):
        trip(line)
    assert fingerprint(trip.campaign) == before


def test_undo_takes_back_one_line_even_if_it_only_chose_a_party():
    trip = hexy()
    assert trip("split Scouts", "party Scouts", "undo")["party"] == "The party"
    assert trip("party Others", "undo")["party"] == "The party"
    assert list(trip.campaign.parties) == [1, 2]


def test_a_party_on_a_detail_map_is_flagged_in_its_outer_hex():
    trip = hexy()
    refine(trip.campaign, HOME)
    trip("split Scouts", "party Scouts", "enter Detail", "party The party")
    assert hex_in_focus(trip.campaign, trip.campaign.parties[2].journey) == HOME
    assert place_and_time(trip.campaign, 2) == ("Detail", "Day 1")
    trip("join Scouts")
    assert " on Detail." in trip.said


def test_a_die_before_a_split_can_still_be_changed():
    trip = hexy()
    trip("split Scouts", "party Scouts", "note They go")
    morning = trip.campaign.journal[1]
    trip.campaign.amend(1, morning.step, {"weather": [1, 4]})
    weathers = [play.journey.weather for play in trip.campaign.parties.values()]
    assert weathers == [hexy(weather="1,4").journey.weather] * 2


def test_parties_have_a_limit_and_names_of_their_own():
    trip = hexy()
    for number in range(1, MAX_PARTIES):
        add_group(trip.campaign, f"Group {number}")
    with pytest.raises(Refusal, match="50 parties"):
        trip("party The party", "split One more")
    with pytest.raises(Refusal, match="already a party"):
        rename_party(trip.campaign, 1, "group 2")


@pytest.mark.parametrize("seed", range(5))
def test_any_regrouping_is_saved_and_undone(seed, tmp_path):
    rng = random.Random(seed)
    campaign = several_maps_and_parties(rng)
    depth, before = len(campaign.history.done), fingerprint(campaign)
    for number in range(10):
        one, other = (rng.choice(list(campaign.parties)) for _ in range(2))
        campaign.focus(party_id=one)
        wander(rng, campaign, 2)
        steps = [Step(verb=verb, party=other) for verb in ("join", "share")]
        step = rng.choice([*steps, split_step(campaign, f"Half {number}", [0, 2], 30)])
        if step.party != one:
            campaign.step(step)
    save_campaign(campaign, tmp_path / "saved.hexdesk")
    assert fingerprint(load_campaign(tmp_path / "saved.hexdesk")) == fingerprint(campaign)
    while len(campaign.history.done) > depth:
        campaign.undo()
    campaign.focus(1, 1)
    assert fingerprint(campaign) == before


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("seed", range(2))
def test_another_partys_travels_change_no_byte_for_this_one(seed, tmp_path):
    rng = random.Random(seed)
    campaign = several_maps_and_parties(rng)
    campaign.clock = lambda: 1_800_000_000

    def exports():
        campaign.focus(map_id=1)
        files = {"picture": "a.png", "recap": "a.html"}
        for kind, name in files.items():
            KINDS[kind].write(
                Request(campaign, tmp_path / name, Options(hex_size=24), Version.PLAYERS)
            )
        view = fog.players_view(campaign)
        told = view.marker, view.caption, view.news, fingerprint(fog.handout(campaign))
        return told, [(tmp_path / name).read_bytes() for name in files.values()]

    campaign.step(split_step(campaign, "Scouts", [0], 50))
    before = exports()
    campaign.focus(party_id=campaign.party_named("Scouts"))
    wander(rng, campaign, 25)
    add_group(campaign, "Others")
    campaign.step(start_step("hexy", random_hex(rng, campaign.world.grid), seed))
    wander(rng, campaign, 25)
    campaign.step(Step(verb="join", party=campaign.party_named("Scouts")))
    assert not campaign.knowledge.matches(fog.shown_knowledge(campaign))
    assert exports() == before
