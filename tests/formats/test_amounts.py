"""Junk is refused before it is parsed, and files as people save them read like clean ones."""

import zipfile

import pytest

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.calendars import read_calendar
from hexdesk.formats.files import amounts, source
from hexdesk.formats.hexkey import merge_key
from hexdesk.formats.tables import read_tables
from hexdesk.formats.vault.note import Note
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.articles import Article
from tests.endurance import limit_files as files
from tests.formats.test_perilous_shores import shore
from tests.formats.test_vault_imports import MAP
from tests.support import DATA, add, even_world


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.tmx", lambda: files.in_tiled("<a/>" * 200_100), "tags that hexdesk has no use for"),
        ("a.wxx", lambda: files.in_worldographer(f"<a {'b=' * 1_010_000}/>"), "attributes that"),
        ("a.tmj", lambda: files.in_json(1_000_100, "[]"), "lists that hexdesk has no use for"),
        ("a.tmj", lambda: files.in_json(5_001_000, '""'), "texts and fractions"),
        (
            "a.xlsx",
            lambda: files.in_workbook(files.SHEET, "</sheetData>", "<a/>", 200_100),
            "tags that hexdesk has no use for",
        ),
    ],
)
def test_junk_is_refused(load, name, make, cause):
    with pytest.raises(FileProblem, match=f"{cause}.*the limit is"):
        load(make(), name)


def test_as_much_is_allowed_of_what_maps_are_made_of():
    amounts.check_xml(text := '<tile gid="1"/>' * 1_100_000, len(text))
    amounts.check_json('{"q":1,"tile":{}},' * 600_000)
    with pytest.raises(Refusal, match="the limit is 5,000,000"):
        amounts.check_xml(text := "<tile/>" * 5_000_001, len(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_text_is_judged_by_its_opening(load, tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(source, "_LARGE_BYTES", 300)
    monkeypatch.setattr(source, "_OPENING_BYTES", 201)
    key = "hex,terrain,name\n" + "".join(f"01{row:02},forest,Ëlm é\n" for row in range(1, 40))
    world, _ = load(key.encode(encoding), "key.csv")
    assert [at.name for at in world.sites.values()] == ["Ëlm é"] * 39
    assert merge_key(even_world(size=40), tmp_path / "key.csv")[0]
    junk = ("lorem ipsum\n" * 99 + "\0").encode(encoding)  # whose end would make it no text
    with pytest.raises(FileProblem, match="no hexes found"):
        load(junk, "junk.csv")
    with pytest.raises(FileProblem, match="not a hex key"):
        merge_key(world, tmp_path / "junk.csv")


def test_a_campaign_that_packs_like_a_bomb_is_saved_so_that_it_opens(tmp_path):
    campaign, file = Campaign(even_world(size=4)), tmp_path / "a.hexdesk"
    add(campaign.articles, Article(name="Commas", notes="," * 1_200_000))
    save_campaign(campaign, file)
    assert load_campaign(file).articles[1] == campaign.articles[1]
    with zipfile.ZipFile(file) as archive:
        file.write_bytes(files.zipped({name: archive.read(name) for name in archive.namelist()}))
    with pytest.raises(FileProblem, match="values; the limit for its size"):
        load_campaign(file)


def test_running_out_of_memory_is_a_refusal():
    with pytest.raises(FileProblem, match="not enough memory"), source.opened(DATA / "vale.txt"):
        raise MemoryError


@pytest.mark.parametrize("wrapped", ["```json\n{}\n```", "// mine\n{}"])
def test_lines_around_json_are_named(load, tmp_path, wrapped):
    with pytest.raises(FileProblem, match="a comment or a code fence"):
        load(wrapped.format(shore()))
    calendar = (DATA / "calendars/simple.json").read_text("utf-8")
    (file := tmp_path / "calendar.json").write_text(wrapped.format(calendar), "utf-8")
    with pytest.raises(FileProblem, match="a comment or a code fence"):
        read_calendar(file)


def test_no_break_spaces_in_a_note_are_spaces(load):
    note = Note(
        "a.md", "---\nplayers\xa0name: Inn\n---\n>\xa0[!players]\xa0Seen\n> A sign.\n\nRats."
    )
    assert note.get("players-name") == "Inn"
    assert note.parts(("player_text",)) == {"player_text": "A sign.", "notes": "Rats."}
    world, _ = load(MAP.replace("GM icons", "GM\xa0icons"), "a.md")
    assert [at.name for at in world.sites.values()] == ["Eelby", "Trap"]


@pytest.mark.parametrize("around", ["{}", "Moor,\n,\n{}", "{}\n,\n,"])
def test_weights_in_plain_text_are_read_under_a_title_and_above_empty_rows(tmp_path, around):
    (file := tmp_path / "a.txt").write_text(around.format("Weight,Result\n3,Wolves\n1,Bears"))
    (table,) = read_tables(file).tables
    assert [(at.low, at.high, at.text) for at in table.rows] == [(1, 3, "Wolves"), (4, 4, "Bears")]
