"""No command replaces a file that it reads, nor a campaign without a backup."""

import io
import shutil
from pathlib import Path

import pytest

from hexdesk.__main__ import main
from hexdesk.storage.backups import backed_up_files, backups_of
from tests.support import DATA

pytestmark = pytest.mark.usefixtures("qapp")
REPLACERS = [
    "generate {} --size 4x4",
    "convert vale.txt {}",
    "convert vale.txt {} --players",
    "play vale.txt --save {}",
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs in a folder with a map, a key, a table and a campaign. Gives the status and errors."""
    monkeypatch.chdir(tmp_path)
    for name in ("vale.txt", "vale.csv"):
        shutil.copyfile(DATA / name, name)
    shutil.copyfile(DATA / "format-2.hexdesk", "old.hexdesk")
    Path("beasts.md").write_text("# Beasts\n\n|d2|Beast|\n|-|-|\n|1|Wolf|\n|2|Elk|\n")

    def command(line):
        monkeypatch.setattr("sys.stdin", io.StringIO("start 0105 hexy\n" * ("vale" in line)))
        return main(line.split()), capsys.readouterr().err

    return command


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def refused(run, line, cause="that it is made from"):
    before = files()
    status, errors = run(line)
    assert (status, errors.count("\n"), files()) == (1, 1, before)
    assert cause in errors


def tiled(run, name="map.tmx"):
    """Exports a Tiled map, and gives the picture of its tiles."""
    assert run(f"convert vale.txt {name} --hex-size 16")[0] == 0
    (picture,) = Path().glob("*.png")
    return picture


@pytest.mark.parametrize("options", ["", "--players", "--tabletop roll20"])
def test_tile_art_is_spared(run, options):
    refused(run, f"convert map.tmx {tiled(run)} {options}")


def test_art_that_the_import_has_no_use_for_is_spared(run):
    picture = tiled(run)
    for name in ("unused.png", "layer.png"):
        shutil.copyfile(picture, name)
    Path("more.tsx").write_text(
        '<tileset tilewidth="8" tileheight="8"><tile id="0"><image source="unused.png"/></tile>'
        "</tileset>"
    )
    more = '<tileset firstgid="900" source="more.tsx"/>'
    more += '<imagelayer visible="0"><image source="layer.png"/></imagelayer></map>'
    Path("map.tmx").write_text(Path("map.tmx").read_text().replace("</map>", more))
    refused(run, "convert map.tmx unused.png")
    refused(run, "convert map.tmx layer.png")


def test_includes_keys_and_tables_are_spared(run):
    Path("main.txt").write_text("include part.md\n0101 forest\n")
    Path("part.md").write_text("0102 hill\n")
    refused(run, "convert main.txt part.md")
    refused(run, "convert vale.txt beasts.md --tables beasts.md")
    refused(run, "convert old.hexdesk vale.csv --key vale.csv")
    refused(run, "convert old.hexdesk old.hexdesk --players", "the campaign itself")


@pytest.mark.parametrize("line", REPLACERS[1:])
def test_a_source_is_spared_under_another_name(run, line):
    Path("link.hexdesk").hardlink_to("vale.txt")
    refused(run, line.format("link.hexdesk"))


def test_the_tiles_of_a_replaced_map_stay_while_another_map_needs_them(run):
    picture = tiled(run)
    shutil.copyfile("map.tmx", "copy.tmx")
    assert run("convert vale.txt map.tmx --hex-size 20")[0] == 0
    assert picture.exists()


def test_the_tiles_of_a_replaced_map_stay_if_the_new_one_is_made_from_them(run):
    picture = tiled(run)
    Path("drafts").mkdir()
    draft = Path("map.tmx").read_text().replace(picture.name, f"../{picture.name}")
    Path("drafts/map.tmx").write_text(draft)
    assert run("convert drafts/map.tmx map.tmx --hex-size 20")[0] == 0
    assert picture.exists()


@pytest.mark.parametrize(
    ("line", "name"),
    [*((line, "old.hexdesk") for line in REPLACERS), ("convert vale.txt {}", "renamed.csv")],
)
def test_a_campaign_that_is_replaced_can_be_restored(run, line, name):
    path = Path("old.hexdesk").rename(name).resolve()
    old = path.read_bytes()
    assert run(line.format(name))[0] == 0
    assert path.read_bytes() != old
    assert backed_up_files() == [path]
    assert [(at.path.read_bytes(), at.replaced) for at in backups_of(path)] == [(old, True)]


@pytest.mark.parametrize("line", REPLACERS)
def test_a_campaign_that_cannot_be_backed_up_is_not_replaced(run, line, monkeypatch):
    monkeypatch.setenv("HEXDESK_DATA", str(Path("vale.csv").absolute()))
    refused(run, line.format("old.hexdesk"), "cannot be backed up")


@pytest.mark.parametrize("line", ["convert {0} {0} --tables beasts.md", "play {0} --save {0}"])
def test_a_campaign_is_saved_over_itself_with_a_backup_or_without(run, line, monkeypatch):
    old = (path := Path("old.hexdesk")).read_bytes()
    assert run(line.format(path))[0] == 0
    assert [(at.path.read_bytes(), at.replaced) for at in backups_of(path)] == [(old, False)]
    monkeypatch.setenv("HEXDESK_DATA", str(Path("vale.csv").absolute()))
    assert run(line.format(path))[0] == 0


def test_other_files_are_replaced_without_a_backup(run):
    assert run("convert vale.txt beasts.md")[0] == 0
    assert backed_up_files() == []
