"""A site, and each party's finding of it, are one thing on a map and its detail maps."""

import json
import random

import pytest

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.extent import resize_map
from hexdesk.campaign.maps import add_map, remove_map
from hexdesk.grid.hexes import DIRECTIONS, disc, from_arrays
from hexdesk.rules.journal import Step
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign, write_archive
from hexdesk.world.detail.sites import on_parent
from hexdesk.world.lazy import Packed
from hexdesk.world.maps import MapEntry, refinements
from hexdesk.world.things import Site
from tests.support import (
    HOME,
    NE,
    SE,
    away,
    brighter,
    even_world,
    fingerprint,
    hexy,
    random_campaign,
    random_hex,
    refine,
    wander,
)


def assert_in_step(campaign):
    for map_id in campaign.maps:
        for detail, parent in refinements(campaign.maps, map_id)[:1]:
            inner, outer = campaign.worlds[map_id].sites, campaign.worlds[parent].sites
            assert {key: on_parent(site, detail) for key, site in inner.items()} == {
                key: site for key, site in outer.items() if site.hex in detail.refined
            }
            for record in campaign.play.knowledge_by_record.values():
                inner, outer = record.of(map_id).found, record.of(parent).found
                assert {k: (on_parent(at.site, detail), at.reached) for k, at in inner.items()} == {
                    k: (at.site, at.reached)
                    for k, at in outer.items()
                    if at.site.hex in detail.refined
                }


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_and_play_keep_every_map_in_step(seed, tmp_path):
    rng = random.Random(seed)
    campaign = random_campaign(rng, steps=5)
    for name, parent in (("One", 1), ("Two", 1), ("Nested", 2)):
        campaign.focus(parent)
        grid, here = campaign.world.grid, campaign.play.journey.hex
        here = here if parent == 1 else campaign.maps[2].detail.parts.centre(here)
        hexes = filter(grid.contains, from_arrays(disc(2)[0] + here.q, disc(2)[1] + here.r))
        refine(campaign, *hexes, scale=rng.choice((2, 3, 4, 6)), name=name)
    before, count = fingerprint(campaign), len(campaign.history.done)
    campaign.focus(1)
    campaign.step(Step(verb="enter", numbers=(2,)))
    for _ in range(25):
        campaign.focus(rng.choice(list(campaign.maps)))
        sites, place = campaign.world.sites, random_hex(rng, campaign.world.grid)
        key = rng.choice([*sites, sites.next_id()])
        site = sites.get(key) or Site(hex=place)
        moved = site.but(hex=place, sextant=rng.choice((None, *DIRECTIONS)))
        new = rng.choice((moved, site.but(name="New", player_text="Told"), None, site))
        campaign.edit("site", [sites.put_many({key: new})])
        assert sites.get(key) == new
        campaign.focus(party_id=1)
        if campaign.world.sites:
            wander(rng, campaign, 2)
        assert_in_step(campaign)
    save_campaign(campaign, tmp_path / "a.hexdesk")
    assert fingerprint(load_campaign(tmp_path / "a.hexdesk")) == fingerprint(campaign)
    while len(campaign.history.done) > count:
        campaign.undo()
    campaign.focus(2)
    assert fingerprint(campaign) == before


def test_a_site_keeps_its_small_hex_while_it_keeps_its_sextant():
    trip = hexy()
    key, campaign = trip.site("Mill", sextant=SE), trip.campaign
    sites = refine(campaign, HOME).sites
    nudged = sites[key].hex.step(5).step(2).step(2)
    campaign.edit("move", [sites.put(key, sites[key].but(hex=nudged))])
    campaign.edit("rename", [trip.world.sites.put(key, trip.world.sites[key].but(name="Ruin"))])
    assert (sites[key].hex, sites[key].name, trip.world.sites[key].sextant) == (nudged, "Ruin", SE)


def test_what_is_found_inside_is_on_the_outer_map_and_is_not_found_twice():
    trip = brighter()
    trip.site("Well", away(SE), sextant=5)
    refine(trip.campaign, HOME, away(SE))
    found = [trip(line)["found"] for line in ("enter Detail", *["go SE"] * 4, "leave", "explore")]
    assert [name for names in found for name in names] == ["Well"]
    assert [site.name for site in trip.players.map.world.sites.values()] == ["Well"]


def test_held_reveals_stay_held_on_both_maps():
    trip = brighter()
    trip.site("Well", away(SE))
    refine(trip.campaign, away(SE))
    trip.campaign.edit("hold", fog.confirm_reveals(trip.campaign))
    trip("go SE")
    assert [len(fog.players_view(trip.campaign, at).map.world.sites) for at in (1, 2)] == [0, 0]
    trip.campaign.edit("show", fog.confirm_reveals(trip.campaign))
    assert [len(fog.players_view(trip.campaign, at).map.world.sites) for at in (1, 2)] == [1, 1]


def test_only_the_maps_concerned_are_read(tmp_path):
    trip = hexy()
    key = trip.site("Mill", away(NE))
    refine(trip.campaign, away(NE), name="Near")
    refine(trip.campaign, away(SE, SE, SE), name="Far")
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    again = load_campaign(tmp_path / "a.hexdesk")
    again.step(Step(verb="go", direction=NE), {"navigation": [6]})
    again.edit("delete", [again.world.sites.remove(key)])
    assert [isinstance(at, Packed) for at in again.worlds.as_held().values()] == [
        False,
        False,
        True,
    ]
    assert not again.worlds[2].sites


def test_deleting_a_detail_map_leaves_its_sites_and_their_finding_on_the_parent():
    trip = brighter()
    key, campaign = trip.site("Mill"), trip.campaign
    trip("explore")
    refine(campaign, HOME)
    campaign.focus(2)
    refine(campaign, campaign.world.sites[key].hex, name="Nested")
    campaign.edit("delete", remove_map(campaign, 2))
    assert (list(campaign.maps), list(trip.world.sites), list(campaign.knowledge.found)) == (
        [1],
        [key],
        [key],
    )


def test_neither_map_is_cropped_from_under_the_other():
    campaign = hexy().campaign
    refine(campaign, away(SE, SE, SE))
    for map_id, columns, why in ((1, 17, "cut into Detail"), (2, 3, "cannot be made smaller")):
        campaign.focus(map_id)
        with pytest.raises(Refusal, match=why):
            campaign.edit("crop", resize_map(campaign, campaign.world.grid.but(columns=columns)))


def test_a_circle_of_maps_is_refused_and_changes_nothing(tmp_path):
    campaign = hexy().campaign
    refine(campaign, HOME)
    before = fingerprint(campaign)
    with pytest.raises(Refusal, match="form a circle: 'Loop' within 'Loop'"):
        campaign.edit(
            "add", add_map(campaign, even_world(), MapEntry(name="Loop", parent=3, site=1))
        )
    assert fingerprint(campaign) == before
    content = json.loads(before["campaign.json"])
    content["maps"]["1"] = {"name": "Top", "parent": 2, "site": 1}
    members = before | {"campaign.json": json.dumps(content)}
    write_archive(tmp_path / "circle.hexdesk", members.items())
    with pytest.raises(FileProblem, match="circle: 'Top' within 'Detail' within 'Top'"):
        load_campaign(tmp_path / "circle.hexdesk")
