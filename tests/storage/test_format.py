"""The fixture was written by format 1 and is never regenerated: later versions must read it."""

import json
import os
import zipfile

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.sight.level import Level
from hexdesk.storage import writing
from hexdesk.storage.reading import load_campaign, open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.world import Layer
from tests.support import DATA, fingerprint

FIXTURE = DATA / "format-1.hexdesk"
STOCKING = {"tables": {"day": "Wolves"}, "chance": 2}


@pytest.fixture
def campaign():
    return load_campaign(FIXTURE)


def values(model, *leave_out):
    return list(model.model_dump(mode="json", exclude=set(leave_out)).values())


def starts(model, *expected):
    """Fields added later come last, and do not matter here."""
    return values(model, "hex", "hexes")[: len(expected)] == list(expected)


def test_the_map_of_format_1(campaign):
    world = campaign.world
    at = world.grid.parse
    assert starts(world.grid, "pointy", "odd", 6, 5, 14, 14)
    assert starts(world.settings, "Ærø vale", "cold", STOCKING)
    terrain = world.terrain_at(at("1914"))
    assert starts(terrain, "Tarn wood", "#86a380", "conifers", "forest", 100, *[True] * 4, STOCKING)
    assert (world.terrain_at(at("1418")), world.elevation_at(at("1514"))) == (None, -40)
    assert (world.value(Layer.CLIFFS, at("1615")), world.value(Layer.GM_ONLY, at("1918"))) == (5, 1)
    assert starts(world.region_at(at("1416")), "Marches", "arid", True, STOCKING)
    assert starts(
        world.sites.at(at("1615"))[1],
        *(2, "Lich tower", "tower", "hidden", True, 80, ["smoke", "noise"]),
        *("Trapped", "A lost heir", "Old tower", "Ivy-clad"),
    )
    assert starts(world.paths[1], "road", "Old way", True)
    assert world.paths[1].hexes == (at("1414"), at("1514"), at("1614"))
    assert starts(world.labels.at(at("1914"))[1], "The Tarn", [0.5, -1], "water", 2, 30, True)
    assert starts(world.key_at(at("1616")), "Boggy", STOCKING)
    table = world.tables["wolves"]
    assert (table.dice, table.own_nothing, table.rows[1].text) == ("d2", True, "2d4 wolves")


def test_the_journey_of_format_1(campaign):
    play, at = campaign.play, campaign.world.grid.parse
    journey, held = play.journey, play.held.journey
    assert (journey.hex, journey.believed, journey.time) == (at("1615"), at("1716"), 12)
    assert (journey.weather, journey.course, journey.veer) == ((3, 2), (2, 3), -1)
    assert starts(journey.tasks[0], "go", 2, "foraging", 3, True, 1, [2, 3])
    assert [risk.cause for risk in journey.risks] == ["miserable weather", "forced pace"]
    assert (held.game, held.forecast, held.friends[0].slot) == ("brighter-worlds", 5, 2)
    assert list(held.weirdness) == ["1516"]
    assert starts(play.party.characters[0], "Ann", 5, False, True, True, True, True)
    assert values(play.party, "characters")[:7] == [11, 7, 10, True, True, True, True]
    assert campaign.now.rules.navigation.veer_whole_course
    knowledge = play.knowledge
    assert (knowledge.level(at("1615")), knowledge.drawn_at(at("1615"))) == (
        Level.VISITED,
        [at("1716")],
    )
    assert (knowledge.found[1].nameless, knowledge.rumours[at("1417")]) == (True, "Gold here")
    assert play.held.knowledge.level(at("1615")) == Level.UNKNOWN
    verbs = [entry.step.verb for entry in play.journal.values()]
    assert verbs == ["start", "go", "go", "start", "morning", "go", "reveal", "hunt", "go"]
    assert starts(play.journal[5].rolls[0], "navigation", "d6", [2], False)


def test_another_program_can_read_a_file_as_the_reference_says(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "new.hexdesk")
    with zipfile.ZipFile(tmp_path / "new.hexdesk") as archive:
        world = json.loads(archive.read("world.json"))
        terrain = np.frombuffer(archive.read("layers/terrain.bin"), "<u2")
        chart = np.frombuffer(archive.read("current/chart.bin"), "<i4").reshape(5, -1)
    terrain = terrain.reshape(world["grid"]["rows"], world["grid"]["columns"])
    assert world["terrains"][str(terrain[0, 5])]["name"] == "Tarn wood"
    assert world["sites"]["1"]["hex"] == [16 - 15 // 2, 15]
    assert [17 - 16 // 2, 16, 16 - 15 // 2, 15, 2] in chart.T.tolist()


def test_a_renamed_campaign_still_opens(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "trip.bak")
    assert fingerprint(open_file(tmp_path / "trip.bak").campaign) == fingerprint(campaign)


@pytest.mark.parametrize("failing", ["write", "fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(campaign, failing, tmp_path, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    def half_written(_):
        yield "manifest.json", "{}"
        disk_full()

    path = tmp_path / "trip.hexdesk"
    path.write_bytes(b"the old campaign")
    with monkeypatch.context() as patch, pytest.raises(FileProblem, match=r"trip\.hexdesk: No sp"):
        patch.setattr(
            *{
                "write": (writing, "members", half_written),
                "fsync": (os, "fsync", disk_full),
                "replace": (type(path), "replace", disk_full),
            }[failing]
        )
        save_campaign(campaign, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the old campaign"]
