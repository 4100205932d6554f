"""A detail map agrees with its parent and its neighbours, and shows nothing of what is secret."""

import json
import random
from itertools import pairwise

import numpy as np
import pytest

from hexdesk.__main__ import main
from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, Hex, disc, from_arrays, line, to_arrays
from hexdesk.grid.subdivision import subdivision
from hexdesk.sight.appearance import Looks
from hexdesk.storage.writing import save_campaign
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.changes import Transaction
from hexdesk.world.detail.differences import Comparison
from hexdesk.world.detail.generate import generate_detail
from hexdesk.world.detail.repainting import repaint_detail, repaint_parent
from hexdesk.world.detail.sites import on_parent
from hexdesk.world.generator.generate import generate
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.maps import Detail
from hexdesk.world.paths import Way
from hexdesk.world.things import Label, Path, PathKind, Region, Site
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    NE,
    NW,
    SE,
    TERRAIN_IDS,
    N,
    S,
    add,
    adorn,
    away,
    cells,
    change_the_world,
    even_world,
    paint,
    random_hex,
    random_world,
)

SCALES = (2, 3, 4, 5, 6, 7, 12)


def around(world, place, radius):
    near = from_arrays(disc(radius)[0] + place.q, disc(radius)[1] + place.r)
    return tuple(filter(world.grid.contains, near))


def some_world(seed):
    rng = random.Random(seed)
    if seed % 2:
        world = generate(Grid(columns=14, rows=12), Recipe(seed=seed))
    else:
        adorn(rng, world := random_world(rng))
    hexes = around(world, random_hex(rng, world.grid), 3)
    return rng, world, Detail(scale=SCALES[seed % len(SCALES)], hexes=hexes)


def made(world, detail):
    return generate_detail(world, detail.hexes, detail.scale)


def looks(world, q, r):
    """What can be seen of hexes. A terrain that was added may have any id."""
    seen = Looks.of(world, q, r)
    names = [world.terrains.get(key) for key in world.values(Layer.TERRAIN, q, r).tolist()]
    return names, (seen.land >> 16).tolist(), seen.paths.tolist()


@pytest.mark.parametrize("scale", SCALES)
def test_every_small_hex_has_one_parent_whose_centre_is_as_near_as_any(scale):
    parts, (q, r) = subdivision(scale), disc(3 * scale)
    assert len(set(from_arrays(*parts.offsets))) == scale**2
    for place, parent in zip(from_arrays(q, r), from_arrays(*parts.parents(q, r)), strict=True):
        assert parts.parent(place) == parent
        apart = [place.minus(parts.centre(at)) for at in (parent, *map(parent.step, DIRECTIONS))]
        squares = [q * q + q * r + r * r for q, r in apart]
        assert squares[0] == min(squares)


@pytest.mark.parametrize("seed", range(14))
def test_a_new_detail_map_agrees_with_its_parent_and_has_each_site_in_its_sextant(seed):
    _, world, detail = some_world(seed)
    inner = made(world, detail)
    assert Comparison(world, inner, detail).differences == []
    sites = {key: on_parent(site, detail) for key, site in inner.sites.items()}
    assert sites == world.sites.among(*to_arrays(detail.hexes))
    assert inner.settings.miles_per_hex == 6 / detail.scale
    for place in detail.hexes:
        centre = detail.parts.centre(place)
        assert inner.terrain_at(centre) == world.terrain_at(place)
        assert inner.elevation_at(centre) == world.elevation_at(place)


@pytest.mark.parametrize("seed", range(14))
def test_a_hex_comes_out_the_same_alone_or_with_its_neighbours(seed):
    rng, world, detail = some_world(seed)
    whole = made(world, detail)
    for place in rng.sample(detail.hexes, 5):
        alone = generate_detail(world, [place], detail.scale)
        q, r = (axis[0] for axis in detail.parts.children(*to_arrays([place])))
        assert looks(alone, q, r) == looks(whole, q, r)


def test_secrets_leave_no_mark_on_the_land():
    plain, secretive = even_world("woodland"), even_world("woodland")
    for world, look in ((plain, "plains"), (secretive, "lake")):
        add(world.sites, Site(hex=HOME, kind="village", sextant=2))
        add(world.paths, Path(kind="road", hexes=(away(N), HOME, away(S))))
        paint(world, away(SE), look, feet=len(look) * 100)
        world.set_value(Layer.GM_ONLY, away(SE), 1).apply()
    for sextant, visibility in ((None, "secret"), (2, "hidden"), (5, "hidden")):
        add(secretive.sites, Site(hex=HOME, kind="city", sextant=sextant, visibility=visibility))
    add(secretive.sites, Site(hex=away(SE), kind="city", sextant=5))
    add(secretive.paths, Path(kind="river", hexes=(away(NW), HOME, away(NE)), gm_only=True))
    add(secretive.labels, Label(text="Trap", hex=HOME, gm_only=True))
    region = add(secretive.regions, Region(name="Cursed", gm_only=True))
    secretive.set_value(Layer.REGION, HOME, region).apply()
    first, second = (generate_detail(at, around(at, HOME, 1), 6) for at in (plain, secretive))
    q, r = first.grid.hexes(np.flatnonzero(first.layers[Layer.GM_ONLY] == 0))
    assert looks(first, q, r) == looks(second, q, r)
    assert first.sites[1] == second.sites[1]
    assert second.layers[Layer.GM_ONLY].sum() == 36
    assert [label.gm_only for label in second.labels.values()] == [True]
    assert Way(PathKind.RIVER, gm_only=True) in second.paths.masks


@pytest.mark.parametrize("look", stock_terrains())
def test_each_terrain_varies_but_keeps_its_pace_between_centres(look):
    world = even_world(look)
    paint(world, away(N, N), "sea" if not world.terrain_at(HOME).water else "plains")
    inner, own = generate_detail(world, around(world, HOME, 3), 6), world.terrain_at(HOME)
    assert len(inner.terrain_counts()) > 2 or look == "lake"
    for place in line(Hex(6 * HOME.q, 6 * HOME.r), subdivision(6).centre(away(SE, SE))):
        terrain = inner.terrain_at(place)
        assert (terrain.difficult, terrain.cost, terrain.water) == (own.difficult, 1, own.water)


def test_a_settlement_has_fields_and_a_road_that_reaches_it():
    world = even_world("forest")
    add(world.paths, Path(kind="road", hexes=(away(N), HOME, away(S))))
    key = add(world.sites, Site(hex=HOME, sextant=2, kind="village"))
    inner = generate_detail(world, [HOME], 6)
    village = inner.sites[key].hex
    assert sum(inner.terrain_at(at).look == "farmland" for at in around(inner, village, 1)) >= 4
    steps = [set(step) for path in inner.paths.values() for step in pairwise(path.hexes)]
    reached = {village}
    for _ in steps:
        reached.update(*(step for step in steps if step & reached))
    assert {subdivision(6).parent(place) for place in reached} == {away(N), HOME, away(S)}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("repaint", [repaint_detail, repaint_parent])
def test_differences_are_settled_either_way_and_touch_only_that_map(seed, repaint):
    rng, world, detail = some_world(2 * seed)
    inner = made(world, detail)
    change_the_world(rng, world)
    world.layers[Layer.CLIFFS].fill(0)  # the random ones face each other, as real ones cannot
    inner.layers[Layer.CLIFFS].fill(0)
    world.terrains.put(1, world.terrains[1].but(name="Prairie", cost=2)).apply()
    kept = world if repaint is repaint_detail else inner
    before, comparison = kept.revision, Comparison(world, inner, detail)
    assert len(comparison.differences) > 10
    Transaction().apply_all(repaint(comparison, comparison.differences))
    assert Comparison(world, inner, detail).differences == []
    assert kept.revision == before


def test_fine_painting_is_no_difference_and_survives_a_new_road():
    world, detail = even_world(), Detail(scale=6, hexes=(HOME,))
    inner, pond = made(world, detail), away(N, NE, start=detail.parts.centre(HOME))
    inner.set_cells(Layer.TERRAIN, cells(inner, pond), TERRAIN_IDS["lake"]).apply()
    add(world.paths, Path(kind="road", hexes=(HOME, away(S)), name="Old Road"))
    comparison = Comparison(world, inner, detail)
    assert comparison.differences == [(Way(PathKind.ROAD), HOME, 4, 0)]
    Transaction().apply_all(repaint_detail(comparison, comparison.differences))
    assert (inner.terrain_at(pond).look, inner.paths[1].name) == ("lake", "Old Road")


@pytest.mark.parametrize(
    ("hexes", "scale", "why"),
    [
        ([HOME], 1, "from 2 to 36"),
        ([], 6, "select the hexes"),
        ([HOME, away(*[S] * 14)], 36, "limit is 400 a side"),
    ],
)
def test_limits(hexes, scale, why):
    with pytest.raises(Refusal, match=why):
        generate_detail(even_world(), hexes, scale)


def test_the_command_line_adds_detail_maps_and_keeps_the_scale_bar(tmp_path, capsys):
    file = str(tmp_path / "a.hexdesk")
    save_campaign(Campaign(even_world()), tmp_path / "a.hexdesk")
    assert (
        main(["convert", file, file, "--detail", "0404", "0303", "--scale", "3", "--name", "Vale"])
        == 0
    )
    assert main(["convert", file, file, "--map", "vale", "--detail", "09.09", "09.09"]) == 0
    assert main(["info", file, "--map", "Vale"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["maps"] == ["Main map", "Vale", "Around 09.09"]
    assert sum(facts["terrain"].values()) >= 4 * 9
    for more, why in ((["--name", "Vale"], "already a map"), (["--scale", "99"], "2 to 36")):
        assert main(["convert", file, file, "--detail", "0101", "0101", *more]) == 1
        assert why in capsys.readouterr().err
    assert main(["convert", "--scale", file, str(tmp_path / "a.csv")]) == 1
    assert "--scale does not apply" in capsys.readouterr().err
