"""Realms lie over regions, go where regions go, and reach players as they were last seen."""

import numpy as np
import pytest

from hexdesk.__main__ import main
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated, tell
from hexdesk.sight.players import players_map
from hexdesk.sight.public import public_knowledge
from hexdesk.sight.rewording import pass_on
from hexdesk.sight.seeing import Standpoint, see_hexes
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.changes import Change, Topic, Transaction
from hexdesk.world.clipping import copy_area, paste
from hexdesk.world.things import Region, Site
from hexdesk.world.world import Layer
from tests.support import HOME, add, cells, even_world, refine

NEXT, RED = HOME.step(1), "#aa0000"
REGION, REALM = 1, 2


@pytest.fixture
def world():
    """A region and a realm of one name, on two hexes."""
    world = even_world()
    world.sites.put(7, Site(hex=HOME, name="Ost")).apply()
    add(world.regions, Region(name="Mark"))
    add(world.regions, Region(name="Mark", colour=RED, capital=7, notes="In debt."))
    for layer, key in ((Layer.REGION, REGION), (Layer.REALM, REALM)):
        world.set_cells(layer, cells(world, HOME, NEXT), key).apply()
    return world


def capital_at(world, place):
    return world.sites[world.capital_of(world.value(Layer.REALM, place))].name


def shown(world, knowledge, place=NEXT):
    theirs = players_map(world, knowledge).world
    return theirs.regions.get(theirs.value(Layer.REALM, place))


def see(world, knowledge, place, level):
    Transaction().apply_all(see_hexes(world, knowledge, *to_arrays([place]), level, Standpoint()))


def test_players_get_a_realm_by_entering_it_and_keep_it_as_last_seen(world):
    knowledge, old = Knowledge(), Region(name="Mark", colour=RED)
    see(world, knowledge, NEXT, Level.SEEN)
    assert shown(world, knowledge) is None
    see(world, knowledge, HOME, Level.VISITED)
    assert shown(world, knowledge) == old
    world.regions.put(REALM, old.but(colour="#0000aa")).apply()
    world.set_value(Layer.REALM, NEXT, 0).apply()
    Transaction().apply_all(pass_on(world, knowledge, [Change(Topic.REGIONS)]))
    assert shown(world, knowledge) == old
    Transaction().apply_all(tell(world, knowledge, Outdated.of(world, knowledge)))
    assert (shown(world, knowledge), shown(world, knowledge, HOME).colour) == (None, "#0000aa")


def test_a_realm_that_is_made_gm_only_leaves_the_players_and_the_public_map(world):
    knowledge = public_knowledge(world)
    assert shown(world, knowledge).name == "Mark"
    world.regions.put(REALM, world.regions[REALM].but(gm_only=True)).apply()
    Transaction().apply_all(pass_on(world, knowledge, [Change(Topic.REGIONS)]))
    for record in (knowledge, public_knowledge(world)):
        assert list(players_map(world, record).world.regions.values()) == [Region(name="Mark")]


def test_a_paste_brings_the_realm_and_its_capital(world):
    other = even_world()
    add(other.regions, Region(name="Mark"))
    clipping = copy_area(world, world.layers[Layer.REALM] != 0)
    Transaction().apply_all(paste(other, clipping, Hex(1, 1)))
    assert other.regions_at(NEXT.plus(Hex(1, 1))) == [1, 2]
    assert capital_at(other, HOME.plus(Hex(1, 1))) == "Ost"


def test_a_capital_is_lost_with_its_hex(world):
    wiki = Campaign(world).wiki
    page = wiki.region_page(world.id, REALM)
    assert (wiki.kind(page), wiki.title(wiki.capital_of(page))) == ("realm", "Ost")
    assert wiki.follow("Mark (realm)", None) == page
    world.set_value(Layer.REALM, HOME, 0).apply()
    assert wiki.capital_of(page) is None


def test_a_detail_map_has_the_realm(world):
    campaign = Campaign(world)
    refine(campaign, HOME)
    detail = campaign.worlds[max(campaign.maps)]
    assert capital_at(detail, detail.sites[7].hex) == "Ost"


@pytest.mark.parametrize("suffix", ["hexdesk", "tmx"])
def test_realms_come_back_from_a_file(qapp, world, tmp_path, suffix):
    save_campaign(Campaign(world), tmp_path / "a.hexdesk")
    main(["convert", str(tmp_path / "a.hexdesk"), str(tmp_path / f"b.{suffix}")])
    back = open_file(tmp_path / f"b.{suffix}").campaign.world
    assert np.array_equal(back.layers[Layer.REALM], world.layers[Layer.REALM])
    assert (back.regions[REALM].notes, capital_at(back, HOME)) == ("In debt.", "Ost")
