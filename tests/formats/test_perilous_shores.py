import json

import pytest

from hexdesk.base.errors import FileProblem


def shore(layout="even-q", **parts):
    hexes = {f"q{q}_r{r}": {"q": q, "r": r} for q in range(4) for r in range(4)}
    hexes["q0_r0"] |= {"terrain": "forest-light", "town": {"name": "Oxlow", "type": "village"}}
    hexes["q2_r1"] |= {"terrain": "salt-marsh", "danger": {"name": "Ruined Hold", "info": "Rats."}}
    hexes["q1_r3"] |= {"terrain": "water"}
    return json.dumps({"name": "Tiny Shore", "layout": layout, "hexes": hexes, **parts})


def numbers(world, path):
    return [world.grid.number(place) for place in path.hexes]


def test_towns_dangers_roads_rivers_and_names_come_over(load):
    channel = ["q1_r2:q2_r2", "q1_r2:q2_r1", "q1_r1:q2_r1", "q1_r1:q2_r0"]
    world, report = load(
        shore(
            roads={"a": ["q0_r0", "q1_r1", "q2_r1", "q3_r2"]},
            rivers={"b": {"parent": None, "channel": channel}},
            searoutes={"c": []},
            features=[
                {"name": "Ruined Hold", "hexes": ["q2_r1"]},
                {"name": "Crow Downs", "hexes": ["q3_r0", "q3_r1"]},
            ],
        )
    )
    town, danger = world.sites.values()
    assert (town.name, town.kind, town.visibility) == ("Oxlow", "village", "ordinary")
    assert (danger.visibility, danger.notes) == ("secret", "Rats.")
    assert [world.terrain_at(at.hex).look for at in (town, danger)] == ["forest", "marsh"]
    road, river = world.paths.values()
    assert numbers(world, road) == ["0101", "0202", "0302", "0403"]
    assert numbers(world, river) == ["0202", "0203", "0204"]
    assert [at.text for at in world.labels.values()] == ["Crow Downs"]
    assert "Sea routes, left out (1)" in report


@pytest.mark.parametrize(
    ("layout", "neighbour"),
    [("even-q", "q3_r2"), ("odd-q", "q3_r0"), ("even-r", "q1_r2"), ("odd-r", "q3_r2")],
)
def test_each_layout_keeps_its_neighbours(load, layout, neighbour):
    world, report = load(shore(layout, roads={"a": ["q2_r1", neighbour, "q9_r9"]}))
    assert [len(at.hexes) for at in world.paths.values()] == [2]
    assert "Gaps in roads (1)" in report


@pytest.mark.parametrize(
    "content", [shore()[:-30], shore("square"), shore(roads=[3])], ids=range(3)
)
def test_a_damaged_file_is_refused(load, content):
    with pytest.raises(FileProblem, match="damaged"):
        load(content)
