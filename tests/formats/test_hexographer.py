import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.formats.registry import import_map
from hexdesk.world.world import Layer
from tests.formats.writers import centre, hxm_text


def line(template, *points, colour=-16776961):
    drawn = "\t".join(f"{x}.0,{y}.0" for x, y in points)
    return (
        f"Line\t{template}\tcreationstyle:BASIC\tstyle:0\thashinvert:false\t{colour}\t9.5\t{drawn}"
    )


ODD = {
    (0, 1): "Hills\televation:2\thasfeatures:1\nfeature\t1\t2\ttype:Castle",
    (1, 0): "Gloom\televation:0\thasfeatures:0",
    (2, 0): "Grassland\televation:3\thasfeatures:0",
    (2, 1): "Blank\televation:0\thasfeatures:0",
}
DRAWN = [
    line("infrastructure railraod", centre(0, 0), centre(2, 1)),
    line("natural coastline ", centre(0, 0), centre(2, 1)),
    "Text\tHere be eels",
]


@pytest.mark.parametrize(("encoding", "end"), [("utf-16", "\n"), ("ascii", " \r\n")])
def test_a_map(load, encoding, end):
    world, report = load(hxm_text(3, 2, ODD, DRAWN).replace("\n", end).encode(encoding))
    at = world.grid.hex
    assert (world.grid.flat, world.grid.shifted, world.grid.number(at(2, 1))) == (
        True,
        "odd",
        "02.01",
    )
    assert [world.elevation_at(at(*place)) for place in ODD] == [100, 0, 200, 0]
    assert (world.terrain_at(at(1, 0)).colour, world.terrain_at(at(2, 1))) == ("#400040", None)
    assert [(site.hex, site.kind) for site in world.sites.values()] == [(at(0, 1), "castle")]
    (road,) = world.paths.values()
    assert (road.kind, road.hexes) == ("road", (at(0, 0), at(1, 0), at(2, 1)))
    assert world.settings.miles_per_hex == 24
    assert "coastline" in report and "Here be eels" in report


def test_pointy_hexes(load):
    assert not load(hxm_text(2, 2, orientation="truerows"))[0].grid.flat


@pytest.mark.parametrize(
    ("size", "cause"), [("3,3,", "6 hexes for a map of 3 × 3"), ("9000,2,", "4,096 a side")]
)
def test_refusals(load, size, cause):
    with pytest.raises(FileProblem, match=cause):
        load(hxm_text(3, 2).replace("3,2,", size, 1))


UNSURE = {
    (0, 0): "Hills\televation:2\thasfeatures:1\nfeature\t1\t2\ttype:Castle\ttrue",
    (1, 0): "Hills\televation:2\thasfeatures:1\nfeature\t1\t2\ttype:Cave\tgmonly:true",
    (2, 0): "Hills\televation:2\thasfeatures:0\ttrue",
    (2, 1): "Hills\televation:2\thasfeatures:0\tisGMOnly:true",
}


@pytest.mark.parametrize(("reading", "doubted"), [(None, True), ("ordinary", False)])
def test_what_may_be_gm_only_is_secret_until_the_gm_says_otherwise(write, reading, doubted):
    road = line("infrastructure road ", centre(0, 0), centre(0, 1))
    text = hxm_text(3, 2, UNSURE, [road, f"{road}\tgmonly:true", f"{road}\tlayer:2"])
    imported = import_map(write(text), reading)
    world = imported.world
    assert [site.visibility == "secret" for site in world.sites.values()] == [doubted, True]
    assert [path.gm_only for path in world.paths.values()] == [False, True, doubted]
    assert world.layers[Layer.GM_ONLY].tolist() == [[0, 0, doubted], [0, 0, 1]]
    assert ("may be GM-only" in str(imported.skipped)) == doubted
    assert list(imported.readings) == ["secret", "ordinary"][:: 1 if doubted else -1]
