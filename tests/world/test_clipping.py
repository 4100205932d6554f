import random

import numpy as np
import pytest

from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex, edge_bit, from_arrays, line, opposite
from hexdesk.storage.format.packing import campaign_members
from hexdesk.world.clipping import (
    clear_area,
    copy_area,
    move_area,
    paste,
    unlike_namesakes,
    written_past_edge,
)
from hexdesk.world.edges import Edge, draw_edges
from hexdesk.world.painting import brush_cells
from hexdesk.world.paths import Way
from hexdesk.world.sextants import scatter_sites
from hexdesk.world.shapes import cells_mask
from hexdesk.world.tables import Stocking
from hexdesk.world.things import HexKey, Label, Path, PathKind, Region, Site, TileArt
from hexdesk.world.world import Layer, World
from tests.support import (
    HOME,
    LAYOUTS,
    SE,
    TERRAIN_IDS,
    N,
    S,
    add,
    add_table,
    away,
    even_world,
    paint,
    random_world,
)

ROAD = line(away(N, N, N, N), away(S, S, S, S))


def disc_at(world, centre=HOME, radius=1):
    return cells_mask(world.grid, brush_cells(world.grid, [centre], radius))


def courses(world):
    return sorted(list(path.hexes) for path in world.paths.values())


def keep(**layout):
    """One of everything in and around the middle hex, and a site that the party has found."""
    campaign = Campaign(world := even_world(**layout))
    paint(world, HOME, "hills", 700)
    paint(world, away(SE), "forest")
    world.set_value(Layer.REGION, HOME, add(world.regions, Region(name="March"))).apply()
    world.set_value(Layer.GM_ONLY, HOME, 1).apply()
    world.set_key(HOME, HexKey(notes="Wolves")).apply()
    add(world.sites, Site(hex=HOME, sextant=2, name="Keep", icon=world.add_picture(b"icon")))
    add(world.labels, Label(hex=HOME, text="Here", offset=(0.2, 0.1), curve=30))
    add(world.paths, Path(kind=PathKind.ROAD, hexes=ROAD, name="High road"))
    campaign.edit("", draw_edges(world, Layer.CLIFFS, [Edge(HOME, S)]))
    campaign.edit("", draw_edges(world, Layer.BORDERS, [Edge(away(N), N)]))
    campaign.edit("", fog.show_site(campaign, 1, shown=True))
    return campaign


def assert_keep_at(world, place):
    assert [world.terrain_at(at).look for at in (place, place.step(SE))] == ["hills", "forest"]
    assert (world.elevation_at(place), world.region_at(place).name) == (700, "March")
    assert (world.value(Layer.GM_ONLY, place), world.key_at(place).notes) == (1, "Wolves")
    assert world.value(Layer.CLIFFS, place) == edge_bit(S)
    sides = [world.value(Layer.BORDERS, away(*steps, start=place)) for steps in ([N], [N, N])]
    assert sides == [edge_bit(N), edge_bit(S)]
    assert [(at.name, at.sextant) for at in world.sites.at(place).values()] == [("Keep", 2)]
    assert [(at.offset, at.curve) for at in world.labels.at(place).values()] == [((0.2, 0.1), 30)]
    assert [place.step(N), place, place.step(S)] in courses(world)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("offset", [Hex(5, 0), Hex(4, -5), Hex(-3, 8)])
def test_a_paste_keeps_its_shape_and_its_site_is_unfound(layout, offset):
    campaign = keep(**layout)
    world = campaign.world
    campaign.edit("", paste(world, copy_area(world, disc_at(world)), offset))
    assert_keep_at(world, HOME.plus(offset))
    assert (list(world.sites), list(campaign.knowledge.found)) == ([1, 2], [1])
    assert (len(world.terrains), len(world.regions)) == (len(TERRAIN_IDS), 1)


@pytest.mark.parametrize("offset", [Hex(5, 0), Hex(1, 0)])
def test_a_moved_site_keeps_its_id_and_the_road_is_cut(offset):
    campaign = keep()
    world = campaign.world
    campaign.edit("", move_area(world, disc_at(world), offset))
    assert_keep_at(world, HOME.plus(offset))
    assert list(world.sites) == list(world.labels) == list(campaign.knowledge.found) == [1]
    assert ROAD[:3] in courses(world) and ROAD[6:] in courses(world)
    assert world.terrain_at(away(5)) is None
    assert (np.count_nonzero(world.layers[Layer.BORDERS]), len(world.key)) == (2, 1)


def test_what_is_deleted_or_pushed_off_the_map_is_gone():
    for edits in (
        clear_area,
        lambda world, mask: move_area(world, mask, Hex(90, 0)),
    ):
        campaign = keep()
        world = campaign.world
        campaign.edit("", edits(world, disc_at(world)))
        assert not (world.sites or world.labels or world.key)
        assert all(world.value(layer, HOME) == layer.blank for layer in Layer)
        assert not world.layers[Layer.BORDERS].any()


def test_another_campaign_gets_the_terrains_pictures_and_tables_that_it_lacks():
    source = keep().world
    hills = source.terrains[TERRAIN_IDS["hills"]].but(
        art=TileArt(pictures=(source.add_picture(b"tile"),)),
        stocking=Stocking(tables={"day": "Hills"}),
    )
    source.terrains.put(TERRAIN_IDS["hills"], hills).apply()
    for name, text in (("Hills", "a [Beast]"), ("Beast", "wolf"), ("Other", "")):
        add_table(source, name, text, text)
    forest = source.terrains[TERRAIN_IDS["forest"]].but(name="FOREST", colour="#001100")
    target = Campaign(World(Grid(columns=31, rows=31, orientation="pointy"), {7: forest}))
    world, place = target.world, target.world.grid.hex(9, 9)
    assert unlike_namesakes(world, copy_area(source, disc_at(source))) == ["FOREST"]
    target.edit("", paste(world, copy_area(source, disc_at(source)), place.minus(HOME)))
    assert_keep_at(world, place)
    assert sorted(at.name for at in world.terrains.values()) == ["FOREST", "Hills", "Plains"]
    assert sorted(world.pictures[key] for key in world.pictures_in_use()) == [b"icon", b"tile"]
    assert sorted(world.tables) == ["beast", "hills"]


def test_a_paste_spares_what_was_keyed_and_what_lies_under_unpainted_hexes():
    campaign = keep()
    world, there = campaign.world, HOME.plus(Hex(5, 0))
    paint(world, away(N), "")
    world.set_key(there, HexKey(notes="Bears")).apply()
    add(world.sites, Site(hex=there))
    campaign.edit("", paste(world, copy_area(world, disc_at(world)), Hex(5, 0)))
    assert (world.key_at(there).notes, len(world.sites.at(there))) == ("Bears\n\nWolves", 2)
    assert world.terrain_at(there.step(N)).look == "plains"


@pytest.mark.parametrize("seed", range(25))
def test_any_move_keeps_borders_whole_and_undoes_exactly(seed):
    rng = random.Random(seed)
    campaign = Campaign(world := random_world(rng))
    grid = world.grid
    hexes = from_arrays(*grid.hexes(np.arange(grid.columns * grid.rows)))
    world.layers[Layer.BORDERS].fill(0)
    edges = [Edge(rng.choice(hexes), rng.choice(DIRECTIONS)) for _ in hexes]
    campaign.edit("", draw_edges(world, Layer.BORDERS, edges))
    before, mask = (
        list(campaign_members(campaign)),
        np.random.default_rng(seed).random(grid.shape) < 0.7,
    )
    offset = Hex(rng.randint(-4, 4), rng.randint(-4, 4))
    campaign.edit("", move_area(world, mask, offset))
    for place in hexes:
        for side in (side for side in DIRECTIONS if grid.contains(place.step(side))):
            far = world.value(Layer.BORDERS, place.step(side)) & edge_bit(opposite(side))
            assert bool(world.value(Layer.BORDERS, place) & edge_bit(side)) == bool(far)
    assert all(path.but() == path for path in world.paths.values())  # still unbroken
    campaign.undo()
    assert list(campaign_members(campaign)) == before


def test_hundreds_of_paths_move_and_undo_with_their_masks():
    campaign = Campaign(world := even_world())
    for place in from_arrays(*world.grid.hexes(np.flatnonzero(disc_at(world, radius=6)))):
        add(world.paths, Path(kind=PathKind.TRAIL, hexes=(place, place.step(SE))))
    before, masks = courses(world), world.paths.masks[Way(PathKind.TRAIL)].copy()
    campaign.edit("", move_area(world, disc_at(world, radius=7), Hex(0, 2)))
    assert courses(world) == [[at.plus(Hex(0, 2)) for at in course] for course in before]
    assert np.array_equal(world.paths.masks[Way(PathKind.TRAIL)], np.roll(masks, 2, axis=0))
    campaign.undo()
    assert courses(world) == before
    assert np.array_equal(world.paths.masks[Way(PathKind.TRAIL)], masks)


def test_a_road_that_runs_off_the_map_is_copied_whole():
    world = even_world(size=3)
    road = line(world.grid.hex(2, 0), world.grid.hex(2, 4))
    add(world.paths, Path(kind=PathKind.ROAD, hexes=road))
    target = Campaign(even_world(size=3))
    target.edit("", paste(target.world, copy_area(world, np.ones((3, 3), bool)), ORIGIN))
    assert courses(target.world) == [road]


def test_scattering_fills_free_sextants_and_leaves_settlements():
    campaign = Campaign(world := even_world())
    village, far = (
        add(world.sites, at) for at in (Site(hex=HOME, kind="village"), Site(hex=ROAD[0]))
    )
    placed = add(world.sites, Site(hex=HOME, sextant=4))
    crowd = [add(world.sites, Site(hex=HOME)) for _ in range(6)]
    campaign.edit("", scatter_sites(world, disc_at(world), random.Random(1)))
    assert [world.sites[key].sextant for key in (village, far, placed)] == [None, None, 4]
    assert {world.sites[key].sextant for key in crowd} == {1, 2, 3, 5, 6, None}
    campaign.edit("", scatter_sites(world, None, random.Random(1)))
    assert world.sites[far].sextant


def with_region(gm_only):
    world = even_world()
    add(world.regions, Region(name="Region 1", gm_only=gm_only))
    world.set_value(Layer.REGION, HOME, 1).apply()
    return world


@pytest.mark.parametrize(("pasted", "own"), [(True, False), (False, True), (True, True)])
def test_a_region_joins_a_namesake_only_if_that_is_just_as_secret(pasted, own):
    source, target = with_region(pasted), Campaign(with_region(own))
    world, clipping = target.world, copy_area(source, disc_at(source))
    for offset in (Hex(4, 0), Hex(0, 4)):
        target.edit("", paste(world, clipping, offset))
        assert world.region_at(HOME.plus(offset)) == source.regions[1]
    assert world.region_at(HOME).gm_only == own
    assert len(world.regions) == len({pasted, own})


def test_a_region_made_gm_only_after_the_copy_is_pasted_so():
    campaign = Campaign(world := with_region(False))
    clipping = copy_area(world, disc_at(world))
    campaign.edit("", [world.regions.put(1, Region(name="Lair", gm_only=True))])
    campaign.edit("", paste(world, clipping, Hex(4, 0)))
    assert (world.value(Layer.REGION, HOME.plus(Hex(4, 0))), len(world.regions)) == (1, 1)


def test_a_hex_stays_gm_only_under_a_paste_if_it_still_hides_something():
    campaign = Campaign(world := even_world())
    tower, bare = HOME.plus(Hex(5, 0)), HOME.plus(Hex(6, 0))
    add(world.sites, Site(hex=tower, landmark=True))
    campaign.edit("", [world.set_value(Layer.GM_ONLY, place, 1) for place in (tower, bare)])
    campaign.edit("", paste(world, copy_area(world, disc_at(world)), Hex(5, 0)))
    assert [world.value(Layer.GM_ONLY, place) for place in (tower, bare)] == [1, 0]


def test_a_path_that_would_miss_the_map_is_noticed():
    world = even_world()
    add(world.paths, Path(kind="road", hexes=[HOME, away(N)], name="Drove"))
    clipping = copy_area(world, disc_at(world))
    assert written_past_edge(world, clipping, Hex(3, 0)) is None
    assert written_past_edge(world, clipping, Hex(99, 0)) == away(N)
