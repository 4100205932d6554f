import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.grid.hexes import edge_bit, line
from hexdesk.render.graphics.images import encoded
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.measure import measure
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer
from tests.support import HOME, N, away, even_world, paint
from tests.ui.hands import LEFT, PLAIN, SHIFT


def drag_points(gm, *points, modifier=PLAIN, escape=False):
    view = gm.window.map
    pixels = [QPointF(*view.camera.to_screen(*point)).toPoint() for point in points]
    QTest.mousePress(view, LEFT, modifier, pixels[0])
    for pixel in pixels[1:]:
        QTest.mouseMove(view, pixel)
    view.grab()  # draws the preview
    gm.press(*["Escape"] * escape)
    QTest.mouseRelease(view, LEFT, modifier, pixels[-1])
    gm.settle()


def courses(gm, kind):
    return [" ".join(map(gm.number, p.hexes)) for p in gm.world.paths.values() if p.kind is kind]


def test_no_two_commands_share_a_key_in_either_mode(start):
    gm = start()
    for mode in Mode:
        gm.window.session.set_mode(mode)
        actions = {*gm.window.actions(), *gm.window.menus.actions.values()}
        keys = [key.toString() for at in actions if at.isEnabled() for key in at.shortcuts()]
        assert sorted(keys) == sorted(set(keys))


def test_the_eyedropper_goes_back_to_the_line(vale):
    vale.press("L", "I")
    vale.click_hex("0405")
    vale.drag("0501", "0103", "0503")
    names = [vale.world.terrain_at(vale.hex(at)).name for at in ("0501", "0502", "0503", "0103")]
    assert names == ["lake", "lake", "lake", "plain"]


def test_the_height_tool_smooths(vale):
    vale.press("H")
    vale.choose(vale.window.toolbox.tool.action, "Smooth")
    vale.click_hex("0303")
    assert 0 < vale.world.elevation_at(vale.hex("0303")) < 100


def test_a_border_goes_round_a_hex_and_is_erased_by_shift_and_the_eraser(vale):
    place, borders = vale.hex("0303"), vale.world.layers[Layer.BORDERS]
    corners = vale.world.grid.corners(place, 0.9)
    vale.press("D")
    drag_points(vale, *corners, corners[0])
    assert (vale.world.value(Layer.BORDERS, place), np.count_nonzero(borders)) == (63, 7)
    drag_points(vale, *corners[:3], modifier=SHIFT)
    assert (vale.world.value(Layer.BORDERS, place), np.count_nonzero(borders)) == (60, 5)
    vale.press("E")
    vale.choose(vale.window.toolbox.tool.target, "Cliffs")
    vale.click_hex("0303")
    assert not borders.any() and vale.world.terrain_at(place)


def test_a_cliff_drops_to_lower_ground_or_to_the_chosen_hand(vale):
    hill, below = vale.hex("0303"), vale.hex("0304")
    vale.press("C")
    vale.click_hex("0304", 6)
    assert [vale.world.value(Layer.CLIFFS, at) for at in (hill, below)] == [edge_bit(3), 0]
    vale.choose(vale.window.toolbox.tool.drop, "Drops to the left")
    west, east = (vale.world.grid.toward(below, turn, 0.9) for turn in (5.5, 6.5))
    drag_points(vale, west, east)
    assert [vale.world.value(Layer.CLIFFS, at) for at in (hill, below)] == [0, edge_bit(6)]


def test_a_river_is_extended_at_either_end_rerouted_and_branched(vale):
    for key in list(vale.world.paths):
        vale.world.paths.remove(key).apply()
    vale.press("W")
    vale.drag("0302", "0303")
    vale.drag("0303", "0305")
    vale.drag("0302", "0301")
    vale.drag("0305", "0304")
    assert courses(vale, PathKind.RIVER) == ["0301 0302 0303 0304"]
    vale.drag("0302", "0402")
    (river,) = courses(vale, PathKind.RIVER)
    assert river.startswith("0301") and "0402" in river and river.endswith("0304")
    vale.drag("0402", "0503", modifier=SHIFT)
    vale.choose(vale.window.toolbox.tool.kind, "Canyon")
    for number in ("0503", "0504", "0505"):
        vale.click_hex(number)
    assert courses(vale, PathKind.RIVER) == [river, "0402 0503"]
    assert courses(vale, PathKind.CANYON) == ["0503 0504 0505"]


def test_a_secret_way_never_joins_a_known_road(vale):
    vale.press("R")
    vale.click("GM-only", vale.window.toolbox.edit_panel)
    vale.drag("0105", "0103")
    roads = [path for path in vale.world.paths.values() if path.kind is PathKind.ROAD]
    assert [(path.gm_only, len(path.hexes)) for path in roads] == [(False, 4), (True, 3)]


def test_placing_and_naming_a_site_is_one_undo_step(vale):
    sites = len(vale.world.sites)
    vale.press("S")
    vale.click_hex("0502", 1)
    vale.type("Mill")
    assert vale.window.session.site.name == "Mill"
    vale.campaign.undo()
    assert (len(vale.world.sites), vale.campaign.modified) == (sites, False)
    vale.campaign.redo()
    assert [site.name for site in vale.world.sites.at(vale.hex("0502")).values()] == ["Mill"]


def test_a_site_is_dragged_to_another_sextant_and_its_icon_is_offered(vale):
    world, spot = vale.world, vale.world.grid.spot
    key, site = next(iter(world.sites.at(vale.hex("0304")).items()))
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill("red")
    site = site.but(name="Idol", icon=world.add_picture(encoded(image)))
    world.sites.put(key, site).apply()
    vale.press("S")
    way = spot(site.hex, site.sextant), spot(vale.hex("0502"), 4)
    drag_points(vale, *way, escape=True)
    assert not vale.campaign.modified
    drag_points(vale, *way)
    assert world.sites[key] == site.but(hex=vale.hex("0502"), sextant=4)
    vale.choose(vale.window.toolbox.tool.palette, "Like Idol")
    vale.click_hex("0502", 1)
    assert (vale.window.session.site.icon, len(vale.campaign.history.done)) == (site.icon, 2)


def test_a_label_is_typed_shaped_moved_and_deleted(vale):
    labels, centre = vale.world.labels, vale.world.grid.centre
    key = labels.next_id()
    vale.press("X")
    tool = vale.window.toolbox.tool
    vale.click_hex("0502")
    vale.press("Escape", "Escape")
    assert not vale.campaign.modified
    vale.click_hex("0502")
    vale.type("The <b>Weald")
    vale.press("Return")
    assert (labels[key].text, len(vale.campaign.history.done)) == ("The <b>Weald", 1)
    vale.type("40", into=tool.fields["curve"])
    vale.type("-30", into=tool.fields["angle"])
    vale.press("Escape", "Escape")
    assert (labels[key].curve, labels[key].angle, tool.selected) == (40, -30, None)

    way = centre(*vale.hex("0502")), centre(*vale.hex("0404")), centre(*vale.hex("0504"))
    drag_points(vale, *way, escape=True)
    assert vale.number(labels[key].hex) == "0502"
    drag_points(vale, *way)
    assert vale.number(labels[key].hex) == "0504"
    vale.press("Ctrl+Z")
    assert vale.number(labels[key].hex) == "0502"
    vale.press("Ctrl+A", "Del")
    assert key not in labels and vale.world.terrain_at(vale.hex("0502"))
    assert tool.text.get() == ""


def test_the_ruler_works_in_play_and_changes_nothing(start):
    gm = start()
    steps = len(gm.campaign.history.done)
    gm.press("/")
    ruler = gm.window.toolbox.tool
    gm.click_hex("0501")
    gm.click_hex("0503")
    gm.click_hex("0504", modifier=SHIFT)
    gm.window.map.grab()
    assert str(measure(gm.campaign, ruler.run())).startswith("3 hexes · 18 miles · ")
    gm.press("Escape")
    assert (ruler.run(), len(gm.campaign.history.done)) == ([], steps)


@pytest.mark.parametrize(
    ("game", "days"), [(None, "2.7"), ("hexy", "2.7"), ("brighter-worlds", "2")]
)
def test_days_follow_the_game_and_the_terrain(game, days):
    campaign = Campaign(world := even_world())
    world.settings = world.settings.but(miles_per_hex=2.5)
    paint(world, away(N), "mountains")
    if game:
        campaign.step(start_step(game, HOME, 1))
    run = line(HOME, away(*[N] * 6))
    assert str(measure(campaign, run)) == f"6 hexes · 15 miles · {days} days"


def test_days_follow_house_rules_and_water_is_pointed_out():
    campaign = Campaign(world := even_world())
    campaign.edit("", [campaign.set_house_rules("hexy", {"time": {"day": 4}})])
    paint(world, away(N), "sea")
    assert str(measure(campaign, [HOME, away(N)])) == "1 hex · 6 miles · 1 day\nCrosses open water"
