from collections import Counter
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexdesk.base.limits import MAX_MIXED_TERRAINS
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.world.painting import paint_terrain
from hexdesk.world.world import Layer, World

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def gm(launch):
    gm = launch(Campaign(World.new(Grid(columns=12, rows=9), "hills")))
    gm.press("Ctrl+1", "T")
    return gm


def names(gm, keys):
    return [gm.world.terrains[key].name for key in keys]


def painted(gm):
    return Counter(names(gm, gm.world.layers[Layer.TERRAIN].ravel().tolist()))


def mix(gm, first, *others):
    gm.choose(gm.window.toolbox.palette, first)
    for name in others:
        gm.choose(gm.window.toolbox.palette, name, CTRL)
    return gm.window.toolbox.palette


def listed(palette):
    items = map(palette.list.item, range(palette.list.count()))
    return [item.text() for item in items if not item.isHidden()]


def test_a_mix_keeps_its_shares():
    world = World.new(Grid(columns=100, rows=100), "hills")
    paint_terrain(world, np.arange(10_000), {1: 15, 2: 4, 3: 1}, Random(1)).apply()
    found = np.bincount(world.layers[Layer.TERRAIN].ravel())
    assert found == pytest.approx([0, 7500, 2000, 500], abs=120)


@pytest.mark.parametrize("keys", ["T", "L", "G"])
def test_each_tool_scatters_the_mix_in_one_undo_step(gm, keys):
    mix(gm, "Desert", "Forest")
    gm.press("]", "]", "]", keys)
    gm.drag("0305", "0905")
    assert painted(gm).keys() - {"Hills"} == {"Desert", "Forest"}
    gm.press("Ctrl+Z")
    assert painted(gm).keys() == {"Hills"}


def test_a_stroke_draws_each_hex_once(gm):
    mix(gm, "Desert", "Forest")
    gm.press("]", "]")
    gm.drag("0305", "0905", release=False)
    first = gm.world.layers[Layer.TERRAIN].copy()
    QTest.mouseMove(gm.window.map, gm.at("0305"))
    gm.release("0305")
    drawn = first != first[0, 0]
    assert drawn.sum() > 30
    assert np.array_equal(first[drawn], gm.world.layers[Layer.TERRAIN][drawn])


def test_sliders_set_the_shares_and_a_plain_click_ends_the_mix(gm):
    palette = mix(gm, "Desert", "Forest")
    desert, forest = palette.shares.sliders.values()
    desert.setValue(1), forest.setValue(19)
    assert [at.text() for at in palette.shares.percents.values()] == ["5%", "95%"]
    gm.press("G")
    gm.click_hex("0505")
    assert painted(gm)["Forest"] > 80
    gm.choose(palette, "Desert")
    assert names(gm, palette.all_chosen) == ["Desert"] and not palette.shares.isVisible()
    gm.choose(palette, "Desert", CTRL)  # the last one stays
    assert [item.text() for item in palette.list.selectedItems()] == ["Desert"]


def test_a_mix_has_a_limit(gm):
    wanted = listed(gm.window.toolbox.palette)[: MAX_MIXED_TERRAINS + 1]
    palette = mix(gm, *wanted)
    assert names(gm, palette.all_chosen) == wanted[:-1]
    assert f"at most {MAX_MIXED_TERRAINS}" in palette.advice.text()
    assert gm.window.minimumSizeHint().height() <= 720


def test_a_search_chooses_on_enter_and_gives_the_keys_back(gm):
    palette = mix(gm, "Desert")
    gm.type("FOR", palette.search)
    assert "Forest" in listed(palette) and "Desert" not in listed(palette)
    assert names(gm, palette.all_chosen) == ["Desert"]
    gm.press("Ctrl+Return")
    assert names(gm, palette.all_chosen) == ["Desert", "Forest"]
    assert len(listed(palette)) == len(gm.world.terrains)
    gm.type("zzz")
    gm.press("Return")
    assert not listed(palette) and palette.search.hasFocus()
    gm.press("Escape", "S")
    sites = gm.window.toolbox.tool.palette
    gm.type("tow", sites.search)
    assert sites.list.currentItem().text() == "Town"
    gm.press("Down", "Return")
    assert sites.chosen.kind == "watchtower" and gm.window.map.hasFocus()


def test_recent_choices_keep_their_places_and_the_stalest_goes(gm):
    palette = gm.window.toolbox.palette
    first, second, *others, last = listed(palette)[:7]
    for name in (first, second, *others, first, last):
        gm.choose(palette, name)
    shown = [button.accessibleName() for button in palette.recent_buttons]
    assert shown == [f"Recent: {name}" for name in (last, *others[::-1], first)]
    gm.click(f"Recent: {first}")
    assert names(gm, palette.all_chosen) == [first]
