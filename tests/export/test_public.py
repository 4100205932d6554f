"""The public version: the whole map, built without its secrets."""

import random

import numpy as np
import pytest

from hexdesk.__main__ import main
from hexdesk.campaign.campaign import Campaign
from hexdesk.export.catalogue import KINDS, Request, suggested_name
from hexdesk.export.job import Options, Version
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.grouping import grouped_stores
from hexdesk.world.groups import Group
from hexdesk.world.names import name_hex
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import HexKey, Label, Path, Region, Site
from hexdesk.world.world import UNPAINTED, Layer, World
from tests.export.test_catalogue import FORMATS
from tests.support import (
    add,
    cells,
    letter,
    noise,
    put_backdrop,
    random_hex,
    random_run,
    random_world,
    repainted,
)

pytestmark = pytest.mark.usefixtures("qapp")


def twin_worlds(seed):
    """All that is secret, hidden or the GM's own differs, or is missing from the second."""
    grid, rng = Grid(columns=9, rows=7), random.Random(seed)
    first, second = (random_world(random.Random(seed), grid) for _ in range(2))
    for world in (first, second):
        letter(random.Random(seed), world)
    secret = np.flatnonzero(first.layers[Layer.GM_ONLY])
    places = from_arrays(*grid.hexes(secret))
    assert places
    for layer, value in ((Layer.TERRAIN, UNPAINTED), (Layer.ELEVATION, 900)):
        second.set_cells(layer, secret, value).apply()
    for key, site in list(second.sites.items()):
        name = "Spoiler" if site.player_name else site.name
        reworded = site.but(name=name, notes="Spoiler", hook="Spoiler", cues=("smoke",))
        second.sites.put_many({key: reworded if site.visibility == "ordinary" else None}).apply()
    for store in (second.paths, second.labels, second.stamps):
        store.remove_many([key for key, thing in store.items() if thing.gm_only]).apply()
    for key, region in list(second.regions.items()):
        if name_hex(grid, region) in places:
            region = region.but(
                lettering=region.lettering.but(offset=grid.centre(*places[0]), size=9)
            )
        second.regions.put(key, region.but(name="Spoiler") if region.gm_only else region).apply()
    for place in places:
        add(second.sites, Site(hex=place, name="Spoiler", landmark=True))
        add(second.labels, Label(hex=place, text="Spoiler"))
        add(second.stamps, Stamp(hex=place, art="cross", size=9))
    # All that is left lies in a hidden layer, which is only for the GM's eyes.
    hidden = add(second.groups, Group(name="Spoiler", hidden=True))
    for store in grouped_stores(second):
        store.put_many({key: thing.but(group=hidden) for key, thing in store.items()}).apply()
    add(second.paths, Path(kind="road", hexes=random_run(rng, grid), gm_only=True))
    add(second.regions, Region(name="Spoiler"))
    second.key.put(random_hex(rng, grid), HexKey(notes="Spoiler")).apply()
    second.settings = second.settings.but(title="Spoiler")
    if seed % 2:
        pixels, shown = noise(rng, 120, 100), np.flatnonzero(first.layers[Layer.GM_ONLY] == 0)
        put_backdrop(first, pixels, grid.box())
        other, box = repainted(rng, grid, pixels, grid.box(), from_arrays(*grid.hexes(shown)))
        put_backdrop(second, noise(rng, 9, 9), box, other)
    return first, second


@pytest.mark.parametrize(
    ("key", "suffix"), [at for at in FORMATS if Version.PUBLIC in KINDS[at[0]].versions]
)
@pytest.mark.parametrize("seed", [2, 5])
def test_twins_give_the_same_public_version(tmp_path, seed, key, suffix):
    kind, exports = KINDS[key], []
    options = Options(
        legend="legend" in kind.options, poster_hex_mm=20 if key == "poster" else None
    )
    for name, world in zip(("The lich wakes", "Traitor"), twin_worlds(seed), strict=True):
        (folder := tmp_path / name).mkdir()
        out = folder / suggested_name(key, suffix, name, Version.PUBLIC)
        remarks = kind.write(Request(Campaign(world), out, options, Version.PUBLIC))
        exports.append((remarks, {file.name: file.read_bytes() for file in folder.iterdir()}))
    assert exports[0] == exports[1]


def test_it_has_the_whole_land_though_nobody_has_been_there(tmp_path):
    world = World.new(Grid(columns=6, rows=4), "forest")
    at = world.grid.parse
    add(world.sites, Site(hex=at("0202"), name="Cult", player_name="Mill", player_text="It turns"))
    add(world.sites, Site(hex=at("0202"), name="Cave", visibility="hidden"))
    add(world.paths, Path(kind="river", hexes=(at("0101"), at("0102"))))
    add(world.labels, Label(hex=at("0303"), text="Gloom"))
    world.set_cells(Layer.GM_ONLY, cells(world, at("0402")), 1).apply()
    source, out = tmp_path / "a.hexdesk", tmp_path / "b.hexdesk"
    save_campaign(Campaign(world), source)
    assert main(["convert", str(source), str(out), "--public"]) == 0
    public = load_campaign(out).world
    assert public.grid == world.grid
    assert [(site.name, site.player_text) for site in public.sites.values()] == [
        ("Mill", "It turns")
    ]
    assert [path.kind for path in public.paths.values()] == ["river"]
    assert [label.text for label in public.labels.values()] == ["Gloom"]
    assert np.count_nonzero(public.layers[Layer.TERRAIN]) == 23
    assert public.terrain_at(at("0402")) is None

    before = source.read_bytes()
    assert main(["convert", str(source), str(source), "--public"]) == 1
    assert source.read_bytes() == before
    assert main(["convert", str(source), str(tmp_path / "r.pdf"), "--recap", "--public"]) == 1
