"""Each fixture was written by its format and is never regenerated: later versions must read it."""

import json
import os
import zipfile

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.render.graphics.images import decode
from hexdesk.rules.journal import Entry, Step
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated
from hexdesk.sight.players import players_map
from hexdesk.storage.reading import load_campaign, open_file
from hexdesk.storage.writing import save_campaign, write_archive
from hexdesk.world.world import Layer
from tests.support import DATA, fingerprint

STOCKING = {"tables": {"day": "Wolves"}, "chance": 2}


@pytest.fixture(params=[1, 2])
def campaign(request):
    """Format 2's fixture holds all that format 1's does, and what is new."""
    return load_campaign(DATA / f"format-{request.param}.hexdesk")


def check(model, **expected):
    assert model.model_dump(mode="json", include=set(expected)) == expected


def test_the_map(campaign):
    world = campaign.world
    at = world.grid.parse
    check(world.grid, orientation="pointy", shifted="odd")
    assert world.grid.area == (14, 14, 19, 18)
    check(world.settings, title="Ærø vale", climate="cold", stocking=STOCKING)
    terrain = world.terrain_at(at("1914"))
    check(terrain, name="Tarn wood", colour="#86a380", look="conifers", family="forest", height=100)
    check(terrain, difficult=True, wooded=True, water=True, drinkable=True, stocking=STOCKING)
    assert (world.terrain_at(at("1418")), world.elevation_at(at("1514"))) == (None, -40)
    assert (world.value(Layer.CLIFFS, at("1615")), world.value(Layer.GM_ONLY, at("1918"))) == (5, 1)
    region = world.region_at(at("1416"))
    check(region, name="Marches", climate="arid", gm_only=True, stocking=STOCKING)
    site = world.sites.at(at("1615"))[1]
    check(site, sextant=2, name="Lich tower", kind="tower", visibility="hidden", landmark=True)
    check(site, height=80, cues=["smoke", "noise"], notes="Trapped", hook="A lost heir")
    check(site, player_name="Old tower", player_text="Ivy-clad")
    check(world.paths[1], kind="road", name="Old way", gm_only=True)
    assert world.paths[1].hexes == (at("1414"), at("1514"), at("1614"))
    label = world.labels.at(at("1914"))[1]
    check(label, text="The Tarn", offset=[0.5, -1], style="water", size=2, angle=30, gm_only=True)
    check(world.key_at(at("1616")), notes="Boggy", stocking=STOCKING)
    check(world.tables["wolves"], name="Wolves", dice="d2", own_nothing=True)
    check(world.tables["wolves"].rows[1], low=2, high=2, text="2d4 wolves")


def test_the_art(campaign):
    world = campaign.world
    at, site, backdrop = world.grid.parse, world.sites[1], world.settings.backdrop
    terrain = world.terrain_at(at("1914"))
    check(world.settings, style="parchment", miles_per_hex=3)
    check(terrain.art, width=1.2, drop=0.1)
    assert (terrain.cost, world.labels[1].curve, backdrop.box) == (1.5, 40, (24, 20, 30, 25))
    assert [world.value(Layer.BORDERS, at(number)) for number in ("1416", "1516")] == [2, 16]
    keys = (
        *terrain.art.pictures,
        site.icon,
        site.picture,
        backdrop.picture,
        backdrop.players_picture,
    )
    colours = [decode(world.pictures[key]).pixelColor(0, 0).name() for key in keys]
    assert colours == ["#008000", "#ff0000", "#0000ff", "#ffff00", "#00ffff"]


def test_the_journey(campaign):
    play, at = campaign.play, campaign.world.grid.parse
    journey, held, knowledge = play.journey, play.held.journey, campaign.knowledge
    assert (journey.hex, journey.believed) == (at("1615"), at("1716"))
    check(journey, game="hexy", seed=7, steps=6, time=12, climb=50, climate="arid", phase="day")
    check(journey, weather=[3, 2], course=[2, 3], veer=-1, sheltered=True, resting=True)
    check(journey, cues=[[1, "smoke"], [1, "noise"]], meals_without_food=1, meals_without_water=1)
    check(journey.tasks[0], verb="go", direction=2, pace="foraging", left=3, begun=True, heading=1)
    check(journey.risks[1], cause="forced pace", who=[0, 1])
    check(held, game="brighter-worlds", time=2, weather=2, forecast=5, just_travelled=True)
    check(held.friends[0], slot=2, last_met="on day 1 at 1516")
    assert list(held.weirdness) == ["7,16"]
    ann = play.party.characters[0]
    check(ann, name="Ann", fatigue=5, watches=False, burdened=True, injured=True, carried=True)
    check(play.party, food=11, water=7, waterskins=10)
    check(play.party, way="mounted-and-boats", compass=True, spell=True)
    assert campaign.now.rules.navigation.veer_whole_course
    assert knowledge.level(at("1615")) == Level.VISITED
    assert knowledge.drawn_at(at("1615")) == [at("1716")]
    assert (list(knowledge.cues), list(knowledge.found)) == ([1], [])
    check(knowledge.cues[1], error=[0, 1])
    assert knowledge.rumours[at("1417")] == "Gold here"
    assert play.held.knowledge[1].level(at("1615")) == Level.UNKNOWN
    verbs = [entry.step.verb for entry in campaign.journal.values()]
    assert verbs == ["start", "go", "go", "start", "morning", "go", "reveal", "hunt", "go"]
    check(campaign.journal[5].rolls[0], name="navigation", dice="d6", faces=[2])
    check(campaign.journal[7].step, quiet=True)


def test_the_players_of_an_older_campaign_have_nothing_out_of_date(campaign):
    world, shown = campaign.world, players_map(campaign.world, campaign.knowledge).world
    assert not any(Outdated.of(world, knowledge) for knowledge in campaign.memories(1))
    at = world.grid.parse
    assert shown.terrain_at(at("1716")).name == world.terrain_at(at("1615")).name


def test_the_evening_of_format_2():
    campaign = load_campaign(DATA / "format-2.hexdesk")
    evening, at = campaign.play.evening, campaign.world.grid.parse
    assert [one[:3] for one in campaign.play.journey.trail] == [
        (1, 1, at("1514")),
        (6, 1, at("1716")),
    ]
    assert (evening.start[:3], evening.seed) == ((1, 1, at("1514")), 7)
    assert evening.last_step_at == 1_800_000_000
    assert evening.knowledge[1].level(at("1414")) == Level.SEEN
    assert evening.knowledge[1].drawn_at(at("1514")) == [at("1514")]
    assert list(evening.knowledge[1].cues) == [1]
    assert dict(evening.knowledge[1].rumours) == {at("1418"): "Wolves"}


def test_the_journal_is_parsed_only_where_it_is_read(tmp_path, monkeypatch):
    def parse(line, parse=Entry.model_validate_json):
        parsed.append(line)
        return parse(line)

    parsed = []
    monkeypatch.setattr(Entry, "model_validate_json", parse)
    campaign = load_campaign(DATA / "format-2.hexdesk")
    before = fingerprint(campaign)
    campaign.step(Step(verb="note", text="One\nand two"))
    save_campaign(campaign, tmp_path / "new.hexdesk")
    journal = load_campaign(tmp_path / "new.hexdesk").journal
    assert (len(journal), journal[9].step.text) == (10, "One\nand two")
    assert journal[9] is journal[9]
    assert len(parsed) == 1
    campaign.undo()
    assert fingerprint(campaign) == before


def test_another_program_can_read_a_file_as_the_reference_says(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "new.hexdesk")
    with zipfile.ZipFile(tmp_path / "new.hexdesk") as archive:
        world = json.loads(archive.read("world.json"))
        terrain = np.frombuffer(archive.read("layers/terrain.bin"), "<u2")
        party = json.loads(archive.read("campaign.json"))["parties"]["1"]
        with zipfile.ZipFile(archive.open(party["current"]["knowledge"]["1"]["name"])) as part:
            displaced = np.frombuffer(part.read("displaced.bin"), "<i8").reshape(4, -1)
    terrain = terrain.reshape(world["grid"]["rows"], world["grid"]["columns"])
    assert world["terrains"][str(terrain[0, 5])]["name"] == "Tarn wood"
    assert world["sites"]["1"]["hex"] == [16 - 15 // 2, 15]
    place, true = ((q + 32768) * 65536 + r + 32768 for q, r in ((9, 16), (9, 15)))
    assert [place, true * 4 + 2] in displaced[:2].T.tolist()


def test_a_renamed_campaign_still_opens(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "trip.bak")
    assert fingerprint(open_file(tmp_path / "trip.bak").campaign) == fingerprint(campaign)


@pytest.mark.parametrize("failing", ["write", "fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(campaign, failing, tmp_path, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    def half_written(archive, member, *rest, write=zipfile.ZipFile.writestr, **options):
        if member.filename == "world.json":
            disk_full()
        write(archive, member, *rest, **options)

    path = tmp_path / "trip.hexdesk"
    path.write_bytes(b"the old campaign")
    with monkeypatch.context() as patch, pytest.raises(FileProblem, match=r"trip\.hexdesk: No sp"):
        patch.setattr(
            *{
                "write": (zipfile.ZipFile, "writestr", half_written),
                "fsync": (os, "fsync", disk_full),
                "replace": (type(path), "replace", disk_full),
            }[failing]
        )
        save_campaign(campaign, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the old campaign"]


@pytest.mark.parametrize("version", [1, 2])
def test_players_who_had_the_gms_picture_keep_it_but_none_is_none_from_then_on(version, tmp_path):
    with zipfile.ZipFile(DATA / f"format-{version}.hexdesk") as old:
        members = {name: old.read(name) for name in old.namelist()}
    content = json.loads(members["world.json"])
    del content["settings"]["backdrop"]["players_picture"]
    members["world.json"] = json.dumps(content)
    write_archive(path := tmp_path / "shared.hexdesk", members.items())
    campaign = load_campaign(path)
    settings = campaign.world.settings
    assert settings.backdrop.players_picture == settings.backdrop.picture
    campaign.world.settings = settings.but(backdrop=settings.backdrop.but(players_picture=None))
    save_campaign(campaign, path)
    assert load_campaign(path).world.settings.backdrop.players_picture is None
