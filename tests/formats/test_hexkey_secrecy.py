"""However a key says that something is for the GM, it comes in so."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from hexdesk.formats.hexkey.writing import key_as_csv, key_as_markdown
from hexdesk.formats.registry import import_map
from hexdesk.world.catalogue import players_title
from hexdesk.world.world import Layer
from tests.formats.keys import KEYS, merged, notes, terrain, visibilities

INN_AND_CAVE = {"Inn": "ordinary", "Cave": "secret"}


@pytest.fixture
def book(write):
    def book(rows, change):
        workbook, data = Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append(row.split(","))
        change(workbook.active)
        workbook.save(data)
        return merged(write(data.getvalue(), "key.xlsx"))

    return book


def test_a_merged_cell_holds_for_all_its_rows():
    world = import_map(KEYS / "merged.xlsx").world
    assert visibilities(world) == {"Lich's tomb": "secret", "Phylactery vault": "secret"}
    assert terrain(world, "0102").name == "forest"


def test_merged_titles_headings_and_ticks(book):
    rows = ["The vale", "Hex,Site,", ",Name,GM only", "0101,Pit,x", "0102,Cave,", "0103,Inn,"]

    def merge(sheet):
        for cells in ("A1:C1", "A2:A3", "B2:C2", "C4:C5"):
            sheet.merge_cells(cells)

    assert visibilities(book(rows, merge)[0]) == {"Pit": "secret", **INN_AND_CAVE}


@pytest.mark.parametrize(
    ("change", "inn", "cause"),
    [
        (lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True), "ordinary", "hidden row"),
        (
            lambda sheet: setattr(sheet["B3"], "comment", Comment("GM only!", "")),
            "ordinary",
            "comm",
        ),
        (lambda sheet: setattr(sheet.column_dimensions["B"], "hidden", True), "secret", "column"),
        (lambda sheet: setattr(sheet, "title", "Secret sites"), "secret", "sheet's name"),
    ],
)
def test_a_workbooks_own_ways_to_hide(book, change, inn, cause):
    world, report = book(["hex,site", "0101,Inn", "0102,Cave"], change)
    assert visibilities(world) == {"Inn": inn, "Cave": "secret"}
    assert cause in report


def test_comments_join_the_notes(book):
    [mill] = import_map(KEYS / "comment.xlsx").world.sites.values()
    assert (mill.notes, mill.visibility) == ("The miller is a ghoul", "ordinary")
    thread = (
        "[Threaded comment]\n\nYour version of Excel allows you to read this. Learn more: "
        "https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:\n    Bats"
    )

    def comment(sheet):
        for cell, text in (("A1", "Column first"), ("A2", "Ann:\nOwls"), ("F3", thread)):
            sheet[cell].comment = Comment(text, "Ann")

    world, report = book(["hex,terrain", "0101,hills", "0102,hills"], comment)
    assert notes(world) == {"0101": "Owls", "0102": "Bats"}
    assert "'Column first' on line 1" in report


@pytest.mark.parametrize(
    "text",
    [
        "hex,site,visibility\n0101,Inn,\n0102,Pit,secret\n,Cave,",
        "hex,terrain,site,secret\n0101,hills,Inn,\n0102,forest,Pit,x\n0103,,Cave,",
        "|hex|site|visibility|\n|-|-|-|\n|0101|Inn||\n|0102|Pit|secret|\n|^|Cave|^|",
        "hex,site\n0101,Inn\nSECRET LOCATIONS,\n0102,Cave",
        "hex,site\nGM only,\n0102,Cave\nThe north,\n0101,Inn",
        "hex,site,Site (GM only)\n0101,Inn,\n0102,,Cave",
        "hex,site,tags\n0101,Inn,cosy\n0102,Cave,#damp #secret",
        "hex,site,kind\n0101,Inn,inn\n0102,Cave,secret cave",
        "hex,site,status\n0101,Inn,cleared\n0102,Cave,GM eyes only",
        "hex,site,Known to players\n0101,Inn,yes\n0102,Cave,no",
        "hex,site,Revealed?\n0101,Inn,✅\n0102,Cave,",
        "hex,site,Not for players\n0101,Inn,\n0102,Cave,x",
        "hex,site,Spoiler\n0101,Inn,FALSE\n0102,Cave,TRUE",
        "hex,site,geheim\n0101,Inn,\n0102,Cave,ja",
        'hex,site,secret\n0101,Inn,\n0102,Cave,"yes, until the comet comes"',
        "hex,site\n0101,Inn\n0102,Cave #secret",
        "hex,site\n0101,Inn\n0102,||Cave||",
        "hex,site,Known rumours\n0101,Inn,ghosts\n0102,Cave (secret),",
        "# GM notes\n## 0101\nSite: Inn\nVisibility: ordinary\n## 0102\nSite: Cave",
        "hex,site\n0101,Inn\n0102,🔒 Cave",
        "hex,site\n0101,Inn\n0102,Cave (referee only)",
        "hex,site,terrain\n0101,Inn,hills\n0102,Cave,hills (secret)",
        'hex,site,notes\n0101,Inn,\n0102,Cave,"Damp',
        "|hex|site|\n|-|-|\n|0101|Inn|\n\n## GM only\n\n|hex|site|\n|-|-|\n|0102|Cave|",
        "|hex|site|\n|-|-|\n|0101|Inn|\n\n**Secret sites**\n\n|hex|site|\n|-|-|\n|0102|Cave|",
        "# Secrets\n## 0102\nSite: Cave\n# The Secret of Bone Hill\n## 0101\nSite: Inn",
        "## 0101\nSite: Inn\n## 0102 (secret)\nSite: Cave",
        "## 0101\nSite: Inn\n## 0102 Dark Hole [GM]\nSite: Cave",
        "## 0101\nSite: Inn\n### GM notes\nSite: Cave",
        "## 0101\nSite: Inn\n\n**Secret:**\nSite: Cave",
        "## 0101\nSite: Inn\n%%\nSite: Cave\n%%",
        "## 0101\nSite: Inn\n<!--\n## 0102\nSite: Cave\n-->",
        "## 0101\n<details>\n\nSite: Cave\n</details>\n\nSite: Inn",
        "## 0101\nSite: Inn\nSite (GM only): Cave",
        "## 0101\nSite: Inn\nA secret place lies near.\n## 0102\nSite: Cave\nDamp. #secret",
        "## 0101\nSite: Inn\n## 0102\nSite: Cave\n*(GM only)*",
        "## 0101\nSite: Inn\n## 0102\nSite: Cave\nStatus: secret",
        "## 0101\nSite: Inn\n## 0102\nSite: Cave\n**GM-only:** yes",
        "## 0101\nSite: Inn\n## 0102\nSite: Cave\nKnown to players: no",
        "## 0101\nSite: Inn\n## 0102\nsite:: Cave\nvisibility:: secret",
        "## 0101\nSite: Inn\n## 0102\nSite: Cave\nVisibility: ordinary\nVisibility: secret",
        "## 0101\nSite: Inn\n## 0102\nVisibility: secret\nSite: Pit\nSite: Cave",
        "## 0101\nSite: Inn\n## 0102\nVisibility: secret\n### Cave\nKind: cave",
        "## 0101\nSite: Inn\n# North\nVisibility: secret\n## 0102\nSite: Cave",
        "0101\nSite: Inn\n\nSECRET SITES\n\n0102\nSite: Cave",
    ],
)
def test_ways_to_keep_a_site_secret(write, text):
    found = visibilities(merged(write(text))[0])
    assert {name: found.get(name) for name in INN_AND_CAVE} == INN_AND_CAVE


def test_front_matter():
    world, _ = merged(KEYS / "frontmatter-secret.md")
    assert (visibilities(world), terrain(world, "0202").look) == ({"Eel Weir": "secret"}, "swamp")
    assert terrain(merged(KEYS / "frontmatter-terrain.md")[0], "0304").look == "forest"


BODIES = ["# Hex 0202\nSite: Weir", "|hex|site|\n|-|-|\n|0202|Weir|", "0101 Owls\n0202 Site: Weir"]


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize(
    ("front", "visibility"),
    [
        *(
            (f"---\n{lines}\n---", "secret")
            for lines in (
                "Visibility: 'Secret' # for now",
                "visibility: whenever",
                "secret: true",
                "gm_only: yes",
                "GM only: x",
                "dmOnly: true",
                "visible: false",
                "player-visible: no",
                "publish: false",
                "audience: keeper",
                "tags: [hex, secret]",
                "tags:\n  - hex\n  - gm/only",
                "access:\n  players: false",
                "# a comment\nsecret: 1",
                "terrain: [swamp\nvisibility: secret",
                "a: &a [*a, *a]",
            )
        ),
        ("\n---\nsecret: true\n...", "secret"),
        ("+++\nsecret = true\n+++", "secret"),
        ("---\nvisibility: secret\n", "secret"),
        ("---\nhidden: true\n---", "hidden"),
        ("---\nsecret: false\ntags: [hex]\ncreated: 2024-01-02\npopulation: 20\n---", "ordinary"),
        ("---\ntitle: Secrets of the Vale\naliases: [Weir]\n---", "ordinary"),
    ],
)
def test_front_matter_errs_toward_secrecy(write, front, visibility, body):
    world, _ = merged(write(f"{front}\n{body}", "note.md"))
    assert visibilities(world) == {"Weir": visibility}


@pytest.mark.parametrize(
    "text",
    [
        "---\nhex: 0304\nterrain: forest\nelevation: 200\ndanger: high\n---\n# Old Mill\nRats.",
        "---\nHex: 3, 4\nname: Old Mill\nBiome: '[[Forest]]'\nalt: 200\ndanger: high\n---\nRats.",
        "---\nterrain:\n  type: forest\nalt: 200\ndanger: high\n---\n# 0304 Old Mill\nRats.",
    ],
)
def test_front_matter_is_read_like_the_lines_of_its_entry(write, text):
    world, _ = merged(write(text, "note.md"))
    [site] = world.sites.values()
    assert (site.name, site.notes, site.visibility) == ("Old Mill", "Rats.\ndanger: high", "secret")
    assert (terrain(world, "0304").look, world.elevation_at(site.hex)) == ("forest", 200)


def test_front_matter_gives_its_terrain_to_entries_without_one(write):
    world, report = merged(
        write("---\nterrain: swamp\nhook: Eels\n---\n0101 A\n0102 Terrain: hills")
    )
    assert [terrain(world, number).look for number in ("0101", "0102")] == ["swamp", "hills"]
    assert "Front matter, left out (1): 'hook: Eels'" in report


@pytest.mark.parametrize(
    "row",
    [
        "hills,Inn (a cult meets here),",
        "hills,Inn <!-- a cult meets here -->,",
        "hills,Inn,Warm. %%a cult meets here%%",
        "hills,Inn,Warm. <span class='secret'>a cult meets here</span>",
        "hills (a cult meets here),Inn,",
        "hills where a cult meets,Inn,",
        "hills and a cult meets down below,Inn,",
        "hills - the cult of the swamp,Inn,",
    ],
)
def test_remarks_for_the_gm_are_kept_but_not_shown(write, row):
    world, _ = merged(write(f"hex,terrain,site,players' text\n0101,{row}"))
    [site] = world.sites.values()
    shown = players_title(site), site.player_text, world.terrain_at(site.hex).name
    assert shown == ("Inn", "", "Hills")
    assert "cult" in site.name + site.notes


def test_names_that_describe_a_secret(write):
    world, _ = merged(write("hex,site\n0101,Secret tunnel\n0102,Hidden cave\n0103,Hidden Valley"))
    assert list(visibilities(world).values()) == ["secret", "hidden", "ordinary"]


@pytest.mark.parametrize("writer", [key_as_csv, key_as_markdown])
def test_a_secret_terrain_is_a_gm_only_hex_and_stays_one(load, write, writer):
    world, _ = load(
        "hex,terrain,site,visibility\n0101,lake,,secret\n0101,,Inn,\n0102,hills,Cave,secret"
    )
    for one in (world, import_map(write(writer(world))).world):
        assert one.layers[Layer.GM_ONLY].ravel().tolist() == [1, 0]
        assert visibilities(one) == INN_AND_CAVE


def test_a_secret_trail_is_gm_only(load):
    world, _ = load("hex,terrain\n0101-0102,Forest (secret trail)")
    assert [path.gm_only for path in world.paths.values()] == [True]
    assert terrain(world, "0101").name == "Forest"
