import gzip
import json
import random

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.formats.azgaar.cells import matched
from hexdesk.formats.azgaar.map_file import read_save
from hexdesk.formats.hexing import Hexing
from hexdesk.formats.registry import import_map
from hexdesk.sight.players import players_map
from hexdesk.sight.public import public_knowledge
from hexdesk.world.world import Layer
from tests.formats.azgaar_worlds import Island

ISLAND = Island()
FILES = {
    "newest": ISLAND.saved(),
    "gzipped": gzip.compress(ISLAND.saved().encode()),
    "middle": ISLAND.saved("1.108.0").replace("\r\n", " \r\n"),
    "old": ISLAND.saved("1.4").replace("\r\n", "\n"),
    "json": ISLAND.exported(),
    "sorted": json.dumps(json.loads(ISLAND.exported()), sort_keys=True),
}


def hex_at(world, across, down):
    left, top, right, bottom = world.grid.box()
    return world.grid.hex_at(left + across * (right - left), top + down * (bottom - top))


@pytest.mark.parametrize("version", FILES)
def test_every_version_gives_the_same_world(load, version):
    world, report = load(FILES[version], "a.map")
    assert (world.settings.title, world.settings.miles_per_hex) == ("Oval", 6)
    assert world.grid.shape == (33, 62)
    spots = (0.02, 0.02), (0.3, 0.6), (0.7, 0.6), (0.5, 0.3)
    terrains = [world.terrain_at(hex_at(world, *at)).name for at in spots]
    assert terrains == ["Ocean", "Grassland", "Taiga", "Mountains"]
    sites = {site.name: site for site in world.sites.values()}
    assert sites.keys() == {"Ost", "Vey", "Black Tomb", "Inns"}
    assert (sites["Ost"].kind, sites["Ost"].notes) == ("city", "Population 4,200. Walls.")
    tomb = sites["Black Tomb"]
    assert (tomb.kind, tomb.notes, tomb.player_text) == ("dungeon", "A **lich** sleeps here.", "")
    for realm, seat in (("Westmark", "Ost"), ("Eastmark", "Vey")):
        key = world.value(Layer.REALM, sites[seat].hex)
        assert (world.regions[key].name, world.sites[world.capital_of(key)].name) == (realm, seat)
    road, smugglers, river = world.paths.ordered().values()
    assert (road.kind, road.hexes[0], road.hexes[-1]) == (
        "road",
        sites["Ost"].hex,
        sites["Vey"].hex,
    )
    assert (river.name, smugglers.gm_only) == ("Ash River", True)
    assert [world.terrain_at(at).water for at in river.hexes[-2:]] == [False, True]
    assert [(at.text, at.style) for at in world.labels.values()] == [("Grey Sea", "water")]
    assert "Sea routes, left out (1)" in report
    public = players_map(world, public_knowledge(world)).world
    assert {site.name for site in public.sites.values()} == {"Ost", "Vey", "Inns"}


def test_a_part_at_a_scale_of_the_gms_choice(write):
    path = write(FILES["newest"], "a.map")
    world = import_map(path, "ordinary", Hexing((55, 40, 75, 80), 2)).world
    assert (world.grid.shape, world.settings.miles_per_hex) == ((40, 37), 2)
    assert [at.name for at in world.regions.values()] == ["Eastmark"]
    assert {at.name: at.visibility for at in world.sites.values()} == {
        "Vey": "ordinary",
        "Black Tomb": "ordinary",
    }
    assert world.sites[1].hex.distance(hex_at(world, 0.75, 0.25)) <= 1
    with pytest.raises(FileProblem, match="limit is 1,000,000"):
        import_map(path, None, Hexing(miles=0.1))
    with pytest.raises(Refusal, match="per cent"):
        Hexing((50, 0, 50, 100))


@pytest.mark.parametrize(("kind", "remark"), [("PackCells", "no scale"), ("GridCells", "guessed")])
def test_the_lesser_exports_give_what_they_have(load, kind, remark):
    world, report = load(ISLAND.exported(kind), "a.json")
    assert world.terrain_at(hex_at(world, 0.5, 0.3)).name == "Mountains"
    assert remark in report


def test_a_pack_with_a_few_more_cells_is_matched_run_by_run():
    ours, theirs = np.array([0, 0, 1, 1, 0, 1], bool), np.array([0, 0, 0, 1, 1, 0, 1], bool)
    assert theirs[matched(ours, theirs)].tolist() == ours.tolist()
    assert matched(ours, theirs[:-2]) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FILES["newest"][:300], "damaged or cut short"),
        (FILES["newest"][:-900], "damaged or cut short"),
        (FILES["newest"].replace("\r\n10,10,", "\r\n10,", 1), "640 cells, but heights for 639"),
        (FILES["gzipped"][:-900], "cut short"),
        (FILES["json"][:-9], "damaged or cut short"),
        (ISLAND.exported("Minimal"), "export the Full JSON"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_refused_with_its_cause(load, content, cause):
    with pytest.raises(FileProblem, match=cause):
        load(content, "a.map")


def test_no_damage_to_a_line_is_a_crash(load):
    rng, refused = random.Random(4), 0
    odd = ["", "[]", "{}", "null", "[[1]]", "-1", "1e999", "nan", '[{"i":-5,"x":1e5,"y":0}]', "<g"]
    for at in (0, 1, 3, 4, 7, 8, 9, 10, 11, 12, 13, 15, 16, 17, 26, 33):
        lines = rng.choice([FILES["old"], FILES["newest"]]).replace("\r", "").split("\n")
        lines[at] = rng.choice(odd)
        try:
            load("\n".join(lines), "a.map")
        except FileProblem:
            refused += 1
    assert 0 < refused < 16


def test_a_real_worlds_cells_lie_where_its_towns_say(samples):
    path = samples / "azgaar" / "boisland.map"
    text = path.read_text(encoding="utf-8")
    cells = read_save(text).cells
    burgs = json.loads(next(line for line in text.split("\n") if line.startswith('[{},{"cell"')))
    misses = [np.hypot(*(cells.points[at["cell"]] - (at["x"], at["y"]))) for at in burgs[1:]]
    assert cells.numbered
    assert np.percentile(misses, 75) < 1.5
    world = import_map(path).world
    assert (world.grid.shape, len(world.sites), len(world.regions)) == ((114, 298), 255, 12)
    towns = (at for at in world.sites.values() if at.notes.startswith("Population"))
    assert not any(world.terrain_at(at.hex).water for at in towns)
