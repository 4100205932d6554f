"""Where the GM has put a region's name: what players get of it, and what becomes of it."""

import pytest
from pydantic import ValidationError

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import compare_with_parent
from hexdesk.grid.hexes import ORIGIN, Hex, disc
from hexdesk.sight.knowledge import Knowledge, KnowledgeByMap
from hexdesk.sight.level import Level
from hexdesk.sight.players import players_map
from hexdesk.sight.prepared import _sketched
from hexdesk.sight.public import public_knowledge
from hexdesk.sight.seeing import Standpoint, see_hexes
from hexdesk.sight.sharing import share_maps
from hexdesk.sight.strands import kind_as_seen
from hexdesk.world.changes import Transaction
from hexdesk.world.clipping import copy_area, move_area, paste
from hexdesk.world.names import name_hex
from hexdesk.world.shapes import cells_mask
from hexdesk.world.things import Label, Lettering, OwnKind, Region, Site
from hexdesk.world.world import Layer, layer_of
from tests.support import HOME, add, cells, even_world, refine

FAR, RED = HOME.plus(Hex(8, -4)), Lettering(colour="#cc0000")


def named_at(place, colour=None, **shape):
    """A map that is all one region."""
    world = even_world()
    lettering = RED.but(offset=world.grid.centre(*place), **shape)
    region = Region(name="Wide Vale", colour=colour, lettering=lettering)
    world.layers[layer_of(region)].fill(add(world.regions, region))
    return world


def visit(world, place, radius, knowledge=None, error=ORIGIN):
    knowledge, (q, r) = knowledge or Knowledge(), disc(radius)
    seen = see_hexes(world, knowledge, q + place.q, r + place.r, Level.VISITED, Standpoint(error))
    Transaction().apply_all(seen)
    return knowledge


def shown(world, knowledge):
    (region,) = players_map(world, knowledge).world.regions.values()
    return region


@pytest.mark.parametrize("colour", [None, "#204080"])
def test_a_name_is_automatic_until_they_know_the_land_under_it(colour):
    world = named_at(FAR, colour, size=4, curve=40)
    knowledge = visit(world, HOME, 1)
    assert shown(world, knowledge) == Region(name="Wide Vale", colour=colour, lettering=RED)
    assert shown(world, visit(world, FAR, 0, knowledge)).lettering == RED  # it is far longer
    assert shown(world, visit(world, FAR, 3, knowledge)) == world.regions[1]


def test_a_lost_party_has_the_name_where_they_have_drawn_its_land():
    world, error = named_at(FAR), Hex(-2, 1)
    knowledge = visit(world, FAR, 2, error=error)
    assert name_hex(world.grid, shown(world, knowledge)) == FAR.plus(error)
    Transaction().apply_all(knowledge.fix())
    assert shown(world, knowledge) == world.regions[1]


def test_the_public_version_keeps_a_name_on_the_rim_but_not_one_on_secret_land():
    grid = even_world().grid
    rim = grid.hex(grid.area.left + 15, grid.area.top)
    world = named_at(rim, size=3, angle=-7)
    assert shown(world, public_knowledge(world)) == world.regions[1]
    world.set_value(Layer.GM_ONLY, rim, 1).apply()
    assert shown(world, public_knowledge(world)).lettering == RED


def test_an_older_map_does_not_bring_back_a_name_that_was_reset():
    world, old, new = named_at(HOME), KnowledgeByMap(), KnowledgeByMap()
    visit(world, HOME, 2, old.of(1))
    world.regions.put(1, world.regions[1].but(lettering=None)).apply()
    visit(world, HOME, 2, new.of(1))
    for giver, taker in ((old, new), (new, old)):
        Transaction().apply_all(share_maps({1: world}, giver, taker))
        assert shown(world, taker.of(1)).lettering is None


def test_lettering_does_not_tell_a_true_site_of_a_sketch_from_a_false_one():
    site = Site(hex=HOME, name="Mill")
    assert _sketched(site.but(lettering=RED)) == _sketched(site)


def test_a_sites_name_stays_near_it():
    with pytest.raises(ValidationError, match="12 hex radii"):
        Site(hex=HOME, lettering=Lettering(offset=(0, 12.1)))


@pytest.mark.parametrize("taken", [HOME, FAR])
def test_a_name_is_moved_and_pasted_with_the_hex_under_it(taken):
    world, other, step = named_at(HOME), even_world(), Hex(2, 1)
    mask, moved = cells_mask(world.grid, cells(world, taken)), HOME.plus(step)
    Transaction().apply_all(paste(other, copy_area(world, mask), step))
    Transaction().apply_all(move_area(world, mask, step))
    places = [name_hex(world.grid, each.regions[1]) for each in (world, other)]
    assert places == ([moved, moved] if taken == HOME else [HOME, None])
    assert other.regions[1].lettering.colour == RED.colour


def test_a_detail_map_places_its_own_names():
    campaign = Campaign(named_at(HOME))
    detail = refine(campaign, HOME)
    assert detail.regions[1].lettering == RED
    assert not compare_with_parent(campaign, detail.id).differences


def test_whether_a_thing_was_ever_edited_decides_nothing():
    """A default is not validated, so it may be 1 where an edited copy has 1.0."""
    label, kind = Label(hex=HOME, text="Here"), OwnKind(id=7, name="Wall")
    assert label.sort_key() == label.but().sort_key()
    assert kind_as_seen(kind) == kind_as_seen(kind.but())
