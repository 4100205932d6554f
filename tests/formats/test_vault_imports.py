"""Other people's notes: one for each hex, and those of Hexmaker and its like."""

import json
from pathlib import Path

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.hexkey import key_use, merge_key
from hexdesk.formats.registry import import_map
from hexdesk.formats.vault import folder
from hexdesk.storage.vault.opening import compare_vault, open_vault
from hexdesk.storage.vault.writing import write_vault
from tests.support import even_world

MAP = """---
hexmaker-map: 1
cols: 5
rows: 4
base-terrain: grass
---
# Fenmouth

| Hex | Name | Terrain | Icon | GM icons | Region |
| --- | --- | --- | --- | --- | --- |
| 1_1 | Eelby | marsh | village.png | trap.png | [[Low Fen]] |
| 9_9 | | forest | | | |

"""
LISTED = "| Type | Hexes |\n| - | - |\n| Road | 0_1 1_1 2_2 2_3 |\n"
TURNS = (
    "| Path | Type | Route |\n| - | - | - |\n| Eel Way | Road | 0, 1 → 2, 3 · 4 hexes |\n\n"
    "| Path | Branch | Anchors |\n| - | - | - |\n| Eel Way | main | 0, 1 → 2, 2 → 2, 3 |\n"
)


@pytest.fixture
def vault(tmp_path):
    def make(notes):
        for path, text in notes.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path

    return make


def merged(root, campaign=None):
    campaign = campaign or Campaign(even_world(size=8))
    merge = compare_vault(campaign, root, Path.read_bytes)
    campaign.edit("read", merge.edits())
    return campaign, "\n".join(merge.remarks)


def said(world, number):
    place = world.grid.parse(number)
    sites = [(at.name, at.visibility, at.notes) for at in world.sites.at(place).values()]
    return world.terrain_at(place).name, world.key_at(place).notes, sites


def numbers(world, path):
    return " ".join(map(world.grid.number, path.hexes))


@pytest.mark.parametrize(
    ("name", "front"),
    [
        ("0304 Old Mill", "terrain: forest\ntags: [hex]"),
        ("deep/Hex 03.04 - Old Mill", "Terrain: forest"),
        ("Old Mill (0304)", "terrain: forest"),
        ("Old Mill", "terrain: forest\nhex: 0304"),
        ("Old Mill", "terrain: forest\ncoords: [3, 4]"),
        ("Old Mill", "hex-terrain: forest\nhex-q: 3\nhex-r: 4"),
        ("0304-wood", "terrain:\n  type: forest\nalt: Old Mill"),
    ],
)
def test_where_a_notes_hex_may_stand(vault, name, front):
    text = "## Wheel\n\n1200 eels.\n\n| Hex | Days |\n| - | - |\n| 0101 | 2 |"
    campaign, _ = merged(vault({f"{name}.md": f"---\n{front}\n---\n{text}\n"}))
    assert said(campaign.world, "0304") == ("Forest", "", [("Old Mill", "secret", text)])
    assert not campaign.world.key


def test_a_mixed_folder_comes_over_and_only_once(vault):
    root = vault(
        {
            "0305.md": "Larks over [[0202 Inn]], says [[Odo]].",
            "0202 Inn.md": "---\nvisibility: visible\n---\nAle.",
            "GM only/0203 Well.md": "---\nvisibility: visible\n---\nDry.",
            "9090.md": "Far away.",
            "0101.md": "---\nterrain: [\n---\n",
            "2024-01-05.md": "We played.",
            "NPCs/Odo.md": "Lives at [[0202 Inn|the inn]].",
            "weather.md": "---\ndice: 2\n---\n| d2 | Sky |\n| - | - |\n| 1 | Sun |\n| 2 | Rain |",
            ".trash/0404.md": "Gone.",
        }
    )
    campaign, remarks = merged(root)
    world = campaign.world
    assert said(world, "0305") == ("Plains", "Larks over [[0202]], says [[Odo]].", [])
    assert said(world, "0202")[2] == [("Inn", "ordinary", "Ale.")]
    assert said(world, "0203")[2] == [("Well", "secret", "Dry.")]
    assert [(at.kind, at.name, at.notes) for at in campaign.articles.values()] == [
        ("page", "2024-01-05", "We played."),
        ("person", "Odo", "Lives at [[0202|the inn]]."),
    ]
    assert (list(campaign.tables), len(world.key)) == (["weather"], 1)
    assert "0101.md is left out" in remarks
    assert "9090.md" in remarks
    assert compare_vault(campaign, root, Path.read_bytes).differences == []
    theirs = {at: at.read_bytes() for at in root.rglob("*.md")}
    write_vault(campaign, root)
    assert {at: at.read_bytes() for at in theirs} == theirs
    assert compare_vault(campaign, root, Path.read_bytes).differences == []


@pytest.mark.parametrize("paths", [LISTED, TURNS])
def test_a_hexmaker_map(load, paths):
    world, remarks = load(MAP + paths, "_fen.md")
    grid = world.grid
    assert (grid.span, grid.flat, grid.shifted) == ("0000 to 0403", True, "odd")
    assert sorted(world.terrain_counts().values()) == [1, 19]
    assert said(world, "0101")[2] == [("Eelby", "ordinary", ""), ("Trap", "secret", "")]
    assert world.region_at(grid.parse("0101")).name == "Low Fen"
    [road] = world.paths.values()
    assert (road.kind, numbers(world, road)) == ("road", "0001 0101 0202 0203")
    assert "'9_9'" in remarks


def test_a_hexmaker_map_as_other_editors_save_it(load):
    assert load(MAP.replace("\n", "\r"), "fen.md")[0].grid.shape == (4, 5)
    world, _ = load(MAP.replace("--- |\n", "--- | oops\n"), "fen.md")
    assert [site.name for site in world.sites.values()] == ["Eelby", "Trap"]
    parted = MAP.replace("--- |\n", "--- |\n\nEast:\n\n")
    assert "broken table, left out (2)" in load(parted, "fen.md")[1]


def test_a_hexmaker_map_is_no_key_and_a_bad_one_is_refused(write):
    path = write(MAP, "fen.md")
    assert key_use(path) is None
    with pytest.raises(FileProblem, match="Hexmaker map; open it"):
        merge_key(even_world(), path)
    for size, cause in (("many", "whole numbers"), ("99999", "4,096"), ("0", "whole numbers")):
        with pytest.raises(FileProblem, match=cause):
            import_map(write(MAP.replace("cols: 5", f"cols: {size}"), "fen.md"))


def test_a_hexmaker_vault_of_two_maps(vault):
    note = '---\nhexmaker-map: "[[_{}]]"\n---\n# Hex 2, 2\n\n**Terrain:** *(woods / …)*\n\n{}'
    root = vault(
        {
            "hexes/fen/_fen.md": MAP,
            "hexes/fen/2_2.md": note.format(
                "fen", "### Landmark\n\n### Secret\nEels.\n\n### Weather\n"
            ),
            "hexes/moor/_moor.md": MAP.replace("Fenmouth", "The Moor"),
            "hexes/moor/2_2.md": note.format("moor", "Heather."),
            "lost.md": note.format("sea", "Waves."),
            ".obsidian/plugins/hexmaker/data.json": json.dumps({"hexOrientation": "pointy"}),
        }
    )
    campaign = open_vault(root, Path.read_bytes).campaign
    assert list(campaign.map_names.values()) == ["Fenmouth", "The Moor"]
    assert not campaign.world.grid.flat
    assert said(campaign.worlds[1], "0202") == ("grass", "### Secret\nEels.", [])
    assert said(campaign.worlds[2], "0202") == ("grass", "Heather.", [])
    assert [at.name for at in campaign.articles.values()] == ["lost"]


def test_a_vault_of_the_hexcrawl_plugin(vault):
    root = vault(
        {
            "Map.md": "```hexcrawl\nfolder: Hexes\ncols: 6\nrows: 5\n```",
            "Hexes/a.md": "---\nhex-q: 3 # column\nhex-r: 2\nhex-terrain: forest\n---\n",
            "Paths/Ash Way.md": "---\npath-type: road\npath-hexes:\n  - [2, 3]\n  - [4, 3]\n---\n",
        }
    )
    world = open_vault(root, Path.read_bytes).campaign.world
    assert (world.grid.span, world.grid.flat) == ("0000 to 0504", False)
    assert said(world, "0302") == ("Forest", "", [])
    [road] = world.paths.values()
    assert (road.name, numbers(world, road)) == ("Ash Way", "0203 0303 0403")


def test_the_samples(samples):
    world = open_vault(samples / "vaults/hex-chronicle", Path.read_bytes).campaign.world
    assert sum(world.terrain_counts().values()) == 17  # one note has no terrain
    assert "0505 0506" in [numbers(world, path)[:9] for path in world.paths.values()]
    world = import_map(samples / "vaults/hexmaker/map-note.md").world
    assert (sum(world.terrain_counts().values()), len(world.paths)) == (140, 2)


def test_limits_and_folders_with_nothing_to_read(vault, monkeypatch):
    with pytest.raises(FileProblem, match="no Markdown notes"):
        merged(vault({"a.txt": "x"}))
    with pytest.raises(FileProblem, match="no note here has a hex"):
        open_vault(vault({"a.md": "x"}), Path.read_bytes)
    monkeypatch.setattr(folder, "MAX_NOTE_BYTES", 5)
    assert "b.md is left out: it is too big" in merged(vault({"b.md": "x" * 6}))[1]
    monkeypatch.setattr(folder, "MAX_VAULT_FILES", 2)
    with pytest.raises(FileProblem, match="the limit is 2"):
        merged(vault({}))


def test_dates_and_sections_are_no_hexes_and_markdown_links_lead_to_pages(vault):
    links = "[him](../NPCs/Odo%20Ash.md#Life), [0304](<0304 Old Mill.md>), `[a](a.md)`"
    notes = {"Hexes/0305.md": links, "Hexes/0304 Old Mill.md": "Turns.", "NPCs/Odo Ash.md": "Old."}
    others = {"Daily notes/2024.md": "A", "Sessions/0203.md": "B", "Rules/1.2 Travel.md": "C"}
    campaign, _ = merged(root := vault(notes | others))
    assert said(campaign.world, "0305")[1] == "[[Odo Ash|him]], [[0304|0304]], `[a](a.md)`"
    assert [at.name for at in campaign.world.sites.values()] == ["Old Mill"]
    names = {at.name for at in campaign.articles.values()}
    assert names == {"Odo Ash", "2024", "0203", "1.2 Travel"}
    assert compare_vault(campaign, root, Path.read_bytes).differences == []
