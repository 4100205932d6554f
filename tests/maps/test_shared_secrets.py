"""Labels, stamps, paths and regions are as secret on a detail map as on its parent."""

import numpy as np
import pytest

from hexdesk.campaign.fog import handout
from hexdesk.sight.level import Level
from hexdesk.sight.players import players_map
from hexdesk.sight.public import public_knowledge
from hexdesk.sight.seeing import Standpoint, see_hexes
from hexdesk.world.groups import Group
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, Path, Region
from hexdesk.world.world import Layer
from tests.support import HOME, away, hexy, refine

STORES = ("stamps", "labels", "paths", "regions")


@pytest.fixture
def campaign():
    """The first of each is in a layer. It has a detail map, which has another."""
    campaign = hexy().campaign
    world = campaign.world
    ship, label = Stamp(hex=HOME, art="ship", offset=(0.3, 0)), Label(hex=HOME, text="Here")
    road = Path(kind="road", hexes=(away(4), HOME, away(1)))
    edits = [
        world.groups.put(1, Group(name="Plot")),
        world.stamps.put_many({1: ship.but(group=1), 2: ship.but(hex=away(1))}),
        world.labels.put_many({1: label.but(group=1), 2: label.but(text="There")}),
        world.paths.put_many({1: road.but(group=1), 2: road.but(hexes=(away(1), away(1, 2)))}),
        world.regions.put_many({1: Region(name="Mire"), 2: Region(name="Moor")}),
    ]
    campaign.edit("draw", edits)
    refine(campaign, HOME, away(1))
    campaign.focus(2)
    middle = campaign.maps[2].detail.parts.centre(HOME)
    refine(campaign, campaign.world.stamps[1].hex, middle, name="Nested")
    campaign.focus(1)
    return campaign


def secrets(campaign, name):
    return [
        [key for key, at in campaign.worlds[map_id].stores[name].ordered().items() if at.gm_only]
        for map_id in sorted(campaign.maps)
    ]


def mark(campaign, map_id, name, key, *, gm_only=True):
    store = campaign.worlds[map_id].stores[name]
    campaign.edit("mark", [store.put(key, store[key].but(gm_only=gm_only))])


@pytest.mark.parametrize("name", STORES)
@pytest.mark.parametrize("map_id", [1, 2, 3])
def test_marking_it_on_any_map_marks_it_on_all_and_spares_its_likes(campaign, name, map_id):
    mark(campaign, map_id, name, 1)
    assert secrets(campaign, name) == [[1]] * 3
    campaign.undo()
    assert secrets(campaign, name) == [[]] * 3
    campaign.redo()
    mark(campaign, map_id, name, 1, gm_only=False)
    assert secrets(campaign, name) == [[]] * 3


def test_a_gm_only_layer_takes_its_copies_from_the_party_and_the_public(campaign):
    def shown():
        party, public = handout(campaign), handout(campaign, public_knowledge(campaign.world))
        return [sorted(label.text for label in at.world.labels.values()) for at in (party, public)]

    campaign.focus(2)
    everywhere = campaign.world.grid.hexes(np.arange(campaign.world.layers[Layer.TERRAIN].size))
    seen = see_hexes(campaign.world, campaign.knowledge, *everywhere, Level.VISITED, Standpoint())
    campaign.edit("tell", seen)
    assert shown() == [["Here", "There"]] * 2
    campaign.edit("layer", [campaign.worlds[1].groups.put(1, Group(name="Plot", gm_only=True))])
    assert [secrets(campaign, name) for name in STORES[:3]] == [[[1]] * 3] * 3
    assert shown() == [["There"]] * 2


def test_a_copy_stays_secret_while_a_twin_of_its_original_or_its_own_layer_is(campaign):
    world, detail = campaign.world, campaign.worlds[2]
    campaign.edit("twin", [world.stamps.put(3, world.stamps[1].but(gm_only=True))])
    mark(campaign, 1, "stamps", 1)
    mark(campaign, 1, "stamps", 1, gm_only=False)
    assert secrets(campaign, "stamps") == [[3], [1], [1]]
    layer = detail.groups.put(1, Group(name="Own", gm_only=True))
    campaign.edit("layer", [layer, detail.labels.put(1, detail.labels[1].but(group=1))])
    mark(campaign, 1, "labels", 1, gm_only=False)
    assert secrets(campaign, "labels") == [[], [1], [1]]


def test_a_gm_only_hex_takes_its_small_hexes_from_the_public_and_does_not_give_them_back(campaign):
    def public():
        worlds = (campaign.worlds[key] for key in (2, 3))
        shown = (players_map(world, public_knowledge(world)).world for world in worlds)
        return [np.isin(at.layers[Layer.TERRAIN], painted(at)).sum() for at in shown]

    def painted(world):
        return [key for key, terrain in world.terrains.items() if terrain.look != "blank"]

    before = public()
    campaign.edit("tick", [campaign.world.set_value(Layer.GM_ONLY, HOME, 1)])
    assert public() == [before[0] - 36, 0]
    campaign.edit("untick", [campaign.world.set_value(Layer.GM_ONLY, HOME, 0)])
    assert public() == [before[0] - 36, 0]
    campaign.undo()
    campaign.undo()
    assert public() == before
