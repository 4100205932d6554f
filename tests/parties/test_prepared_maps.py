"""Found and bought maps: handing one over, its lies, and seeing through them."""

import numpy as np
import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.parties import add_group, keep_prepared_map
from hexdesk.export.recap import recap_of
from hexdesk.grid.hexes import disc, to_arrays
from hexdesk.rules.journal import Step
from hexdesk.sight.hextable import pack
from hexdesk.sight.prepared import PreparedMap, keys_of, runs_of
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.things import Site
from tests.support import (
    NE,
    TERRAIN_IDS,
    N,
    add,
    away,
    begin,
    even_world,
    fingerprint,
    hexy,
    paint,
    refine,
)

MIDDLE = away(*[N] * 6)
LAKE, GOLD, TOWER, SHOWN_AT = (away(*way, start=MIDDLE) for way in ([], [N], [NE], [N, N]))


def runs(*hexes):
    return runs_of(np.unique(pack(*to_arrays(hexes))))


def with_map(*, lying, **fields):
    """A map that shows a lake, a mine and a tower, in a world that has them so or has not."""
    trip = hexy(even_world("forest"))
    q, r = disc(2)
    hexes = runs_of(np.sort(pack(q + MIDDLE.q, r + MIDDLE.r)))
    trip.path("road", LAKE, GOLD)
    mine = Site(hex=GOLD, sextant=2, name="Gold mine", kind="mine")
    tower = trip.site("Tower", TOWER if lying else SHOWN_AT, player_text="Cold and empty")
    if lying:
        fields |= {"false_terrain": {TERRAIN_IDS["lake"]: runs(LAKE)}, "sites": [tower]}
        fields |= {"misplaced": {tower: SHOWN_AT}, "false_sites": {tower + 1: mine}}
    else:
        paint(trip.world, LAKE, "lake", feet=300)
        secrets = {"visibility": "secret", "height": 90, "player_text": "Deep", "notes": "Deep"}
        icon = trip.world.add_picture(b"picture")
        fields["sites"] = [tower, add(trip.world.sites, mine.but(icon=icon, **secrets))]
    prepared = PreparedMap(name="Chart", hexes=hexes, **fields)
    trip.campaign.edit("prepare", [keep_prepared_map(trip.campaign, None, prepared)])
    return trip


def marks(trip):
    return {at.name: (at.hex, at.sketched) for at in trip.players.map.world.sites.values()}


def test_runs_hold_any_set_of_hexes():
    keys = np.unique(pack(*np.random.default_rng(1).integers(-9, 9, (2, 150))))
    assert keys_of(runs_of(keys)).tolist() == keys.tolist()


@pytest.mark.parametrize("detailed", [False, True])
def test_twins_get_the_same_from_a_true_map_and_a_false_one(detailed):
    got = []
    for lying in (True, False):
        trip = with_map(lying=lying)
        small = refine(trip.campaign, LAKE, GOLD, TOWER, SHOWN_AT) if detailed else trip.world
        aloud = trip("receive chart")["aloud"]
        assert ("it lies" in trip.said) == lying
        trip.campaign.focus(small.id)
        assert len(marks(trip)) == 2
        got.append((aloud, fingerprint(fog.handout(trip.campaign))))
    assert got[0] == got[1]


def test_seeing_corrects_a_sketch_and_the_same_map_cannot_spoil_it_again():
    trip = with_map(lying=True)
    trip("receive Chart")
    assert trip.players.map.world.terrain_at(LAKE).name == "Sketched lake"
    assert marks(trip) == {"Gold mine": (GOLD, True), "Tower": (SHOWN_AT, True)}
    trip.step(Step(verb="put", hex=LAKE))
    assert "The sketch on their map is wrong: forest" in " ".join(trip.last["aloud"])
    trip.step(Step(verb="put", hex=GOLD))
    assert "Their sketch has Gold mine" in " ".join(trip.last["aloud"])
    trip.step(Step(verb="put", hex=TOWER))
    assert "Their sketch had Tower in another place." in trip.last["aloud"]
    trip("receive Chart")
    assert trip.players.map.world.terrain_at(LAKE).name == "Forest"
    assert marks(trip) == {"Tower": (TOWER, False)}


@pytest.mark.usefixtures("qapp")
def test_the_recap_tells_a_sketch_from_a_find():
    trip = with_map(lying=False)
    begin(trip.campaign)
    trip("receive Chart")
    recap = recap_of(trip.campaign)
    assert recap.summary == "You copied 19 hexes from another map and heard 2 rumours."
    trip.step(Step(verb="put", hex=GOLD))
    recap = recap_of(trip.campaign)
    assert [[at.title for at in each] for each in recap.lists.values()] == [
        ["Gold mine"],
        ["Tower"],
    ]


def test_a_true_sketch_leads_them_to_a_secret_site():
    trip = with_map(lying=False)
    trip("receive Chart")
    trip.step(Step(verb="put", hex=GOLD))
    assert marks(trip)["Gold mine"] == (GOLD, False)
    assert "wrong" not in trip.said


def test_a_sketch_is_saved_shared_and_undone(tmp_path):
    trip = with_map(lying=True)
    campaign, before = trip.campaign, fingerprint(trip.campaign)
    trip("receive Chart")
    save_campaign(campaign, tmp_path / "saved.hexdesk")
    again = load_campaign(tmp_path / "saved.hexdesk")
    assert fingerprint(fog.handout(again)) == fingerprint(fog.handout(campaign))
    assert again.world.sites.next_id() not in again.knowledge.found
    trip("party Others", "party The party", "share Others")
    assert campaign.parties[2].knowledge.matches(campaign.play.knowledge)
    trip(*["undo"] * 4)
    assert fingerprint(campaign) == before


def test_common_knowledge_is_drawn_as_seen_and_cannot_lie():
    trip = with_map(lying=False, common=True)
    add_group(trip.campaign, "Locals", maps=[1])
    trip.campaign.set_audience(2).apply()
    assert np.count_nonzero(trip.players.map.levels) == 19
    assert marks(trip)["Tower"] == (SHOWN_AT, False)
    with pytest.raises(ValueError, match="cannot be false"):
        with_map(lying=True, common=True)


def test_two_prepared_maps_cannot_have_one_name():
    campaign = with_map(lying=False).campaign
    with pytest.raises(Refusal, match="already a prepared map"):
        keep_prepared_map(campaign, None, PreparedMap(name="chart"))
