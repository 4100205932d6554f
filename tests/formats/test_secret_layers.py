"""What a GM has set apart stays from the players, even where the party walks."""

import json

import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import players_view
from hexdesk.cli.play import play_line
from tests.formats import writers as w
from tests.formats.json_maps import kit_layer, kit_map
from tests.formats.tiled_maps import LAND, layer, objects, tmx

CAVE = '<object id="1" name="Cave" x="16" y="14">{}</object>'
MARK = '<properties><property name="{}" value="true"/></properties>'


def wxx(name):
    cave = w.feature("Classic/Natural Cave", w.centre(0, 0), mapLayer=name)
    return w.wxx_text(w.tiles(2, 2), [cave], more=w.tag("maplayer", name=name, isVisible="true"))


MAPS = {
    "wxx": wxx,
    "hex kit": lambda name: json.dumps(kit_map(kit_layer(name, {0: "P:/Caves/cave.png"}))),
    "tiled": lambda name: tmx(layer([1] * 6), objects(CAVE.format(""), name=name)),
}


def found_on_entering(world):
    [site], campaign = world.sites.values(), Campaign(world)
    play_line(campaign, f"start {world.grid.number(site.hex)} brighter-worlds")
    return len(players_view(campaign).map.world.sites)


@pytest.mark.parametrize("kind", MAPS)
@pytest.mark.parametrize(("name", "found"), [("Places", 1), ("GM notes", 0), ("secrets", 0)])
def test_a_layer_named_for_the_gm_is_hidden_though_it_was_showing(load, kind, name, found):
    world, report = load(MAPS[kind](name))
    assert found_on_entering(world) == found
    assert ("because of their names" in report) == (not found)


@pytest.mark.parametrize("name", ["gmOnly", "GM only", "is_secret", "DM"])
def test_a_tiled_property_hides_however_it_is_spelt(load, name):
    world, _ = load(tmx(layer([1] * 6), objects(CAVE.format(MARK.format(name)))))
    assert found_on_entering(world) == 0


def test_a_tiled_object_is_as_secret_as_its_tile(load):
    tileset = LAND.replace('class="Tower"/>', f'class="Tower">{MARK.format("secret")}</tile>')
    tower = '<object id="1" gid="3" x="0" y="28" width="32" height="28"/>'
    world, _ = load(tmx(layer([1] * 6), objects(tower), tileset=tileset))
    assert found_on_entering(world) == 0


@pytest.mark.parametrize(
    ("name", "value", "found"),
    [("secret", "A door", 0), ("gm", "x", 0), ("Visibility", "owner", 0), ("secret", "No", 1)],
)
def test_a_value_that_is_not_understood_hides(load, name, value, found):
    mark = MARK.format(name).replace("true", value)
    world, _ = load(tmx(layer([1] * 6), objects(CAVE.format(mark))))
    assert found_on_entering(world) == found
    assert (value in world.sites[1].notes) == (not found)


def test_so_does_one_in_worldographer(load):
    cave = w.feature("Classic/Natural Cave", w.centre(0, 0), isGMOnly="yes")
    assert found_on_entering(load(w.wxx_text(w.tiles(2, 2), [cave]))[0]) == 0


def test_a_hex_is_as_secret_as_its_tile(load):
    tileset = LAND.replace('class="Tower"/>', f'class="Tower">{MARK.format("secret")}</tile>')
    world, _ = load(tmx(layer([1, 3, 1, 1, 1, 1]), tileset=tileset))
    assert world.layers["gm_only"].tolist() == [[0, 1, 0], [0, 0, 0]]
