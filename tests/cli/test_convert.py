import io
import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from hexdesk.__main__ import main
from hexdesk.cli.arguments import EXPORT_FLAGS
from hexdesk.export.job import Options
from hexdesk.render.style.loading import map_style
from hexdesk.storage.reading import open_file
from tests.support import DATA

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def convert(tmp_path, monkeypatch, capsys):
    """Runs in a folder with vale.txt and vale.csv, and gives the status and both outputs."""
    monkeypatch.chdir(tmp_path)
    for name in ("vale.txt", "vale.csv"):
        shutil.copy(DATA / name, name)

    def run(arguments, command="convert"):
        try:
            status = main([command, *arguments.split()])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_every_option_has_a_flag():
    assert EXPORT_FLAGS.keys() == Options.model_fields.keys()


@pytest.mark.parametrize(
    ("out", "sign"),
    [
        ("a.JPG --hex-size 20 --legend --scale --compass --title Vale", b"JFIF"),
        ("a.svg --part 0101 0202 --no-grid", b"<svg"),
        ("a.pdf --part 0101 0202 --paper Letter", b"612"),
        ("a.pdf --part 0101 0201 --poster 150 --overlap 5", b"/Count 3"),
        ("a.pdf --gazetteer --part 0101 0202", b"%PDF"),
        ("a.html --recap", b"<html"),
        ("a.csv --key vale.csv", b"hex,terrain"),
        ("a.md", b"# Hex key"),
        ("a.tmx --hex-size 32", b'tilewidth="32"'),
    ],
)
def test_the_extension_and_options_pick_the_export(convert, tmp_path, out, sign):
    assert convert(f"vale.txt {out}")[0] == 0
    assert sign in (tmp_path / out.split()[0]).read_bytes()


def test_a_part_is_given_by_any_two_opposite_corners(convert):
    assert convert("vale.txt a.png --part 0502 0204 --hex-size 40")[0] == 0
    with Image.open("a.png") as picture:
        assert picture.size == (130, 121)  # 4 columns, and 3 rows and a half


@pytest.mark.parametrize("size", ["--hex-size 40", "--width 500"])
def test_a_size_goes_with_any_output(convert, tmp_path, size):
    for name in ("a.hexdesk", "a.csv"):
        assert convert(f"vale.txt {name} {size}") == convert(f"vale.txt b{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"b{name}").read_bytes()
    status, _, errors = convert(f"vale.txt a.pdf --part 0101 0101 {size}")
    assert status == 0
    assert "was ignored" in errors


def test_a_tabletops_settings_are_printed(convert):
    status, out, _ = convert("vale.txt a.jpg --tabletop Foundry --hex-size 58")
    assert status == 0
    assert "Grid size: 50 px" in out.splitlines()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("vale.txt a.csv --legend", "--legend does not apply"),
        ("vale.txt a.png --paper a4", "--paper does not apply"),
        ("vale.txt a.pdf --overlap 0", "--overlap does not apply"),
        ("vale.txt a.png --tabletop roll20 --compass", "--compass does not apply"),
        ("vale.txt a.txt", "must end in .png, .jpg"),
        ("vale.txt a.png --gazetteer", "must end in .pdf"),
        ("vale.txt a.pdf --gazetteer --poster 20", "not allowed with"),
        ("vale.txt a.pdf --poster nan", "--poster"),
        ("vale.txt a.png --part 0909 1010", "not on the map"),
        ("vale.txt a.png --part 0101 x", "not a hex number"),
        ("vale.txt a.png --reading sideways", "no reading 'sideways'"),
        ("vale.txt a.hexdesk --tables gone.md", "gone.md"),
        pytest.param(f"vale.txt {'a' * 300}.csv", "aaa.csv: ", id="long name"),
        ("vale.csv vale.csv", "a file that it is made from"),
        ("vale.txt ./vale.csv --key vale.csv", "a file that it is made from"),
        ("vale.txt vale.txt --recap", "a file that it is made from"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(convert, tmp_path, arguments, cause):
    status, out, errors = convert(arguments)
    (line,) = errors.splitlines()
    assert (bool(status), out) == (True, "")
    assert cause in line
    files = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert files == {name: (DATA / name).read_bytes() for name in ("vale.txt", "vale.csv")}


def test_ctrl_c_is_one_line_and_leaves_no_file(convert, tmp_path, monkeypatch):
    def interrupt(order):
        raise KeyboardInterrupt

    monkeypatch.setattr("hexdesk.export.catalogue.key_bytes", interrupt)
    assert convert("vale.txt a.csv") == (130, "", "hexdesk: vale.txt: interrupted\n")
    assert len(list(tmp_path.iterdir())) == 2


def test_a_remark_survives_a_narrow_encoding(convert, monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr("hexdesk.export.svg.write_svg", lambda job: [job.out.name])
    assert convert("vale.txt 龍.svg")[0] == 0
    pipe.seek(0)
    assert pipe.read() == "\\u9f8d.svg\n"


def test_a_campaign_can_be_written_over_itself_with_tables_added(convert, tmp_path):
    (tmp_path / "beasts.md").write_text("# Beasts\n\n|d2|Beast|\n|-|-|\n|1|Wolf|\n|2|Elk|\n")
    assert convert("vale.txt a.hexdesk")[0] == 0
    assert convert("a.hexdesk a.hexdesk --tables beasts.md")[0] == 0
    table = open_file(tmp_path / "a.hexdesk").campaign.world.tables["beasts"]
    assert [row.text for row in table.rows] == ["Wolf", "Elk"]


def test_info_lists_the_readings_that_convert_takes(convert, samples):
    shutil.copy(samples / "hexkit" / "islands6x6.map", "isles.map")
    assert "flat-even" in json.loads(convert("isles.map", "info")[1])["readings"]
    for orientation in ("flat", "pointy"):
        assert convert(f"isles.map a.hexdesk --reading {orientation}-even")[0] == 0
        assert json.loads(convert("a.hexdesk", "info")[1])["orientation"] == orientation


def test_a_key_is_written_without_qt(convert):
    script = (
        "import sys; from hexdesk.__main__ import main; "
        "sys.exit(main(['convert', 'vale.txt', 'a.csv', '--players']) or 'PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_reader_that_has_had_enough_ends_a_command_quietly(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "hexdesk", "info", DATA / "vale.txt"]
    with open(writing, "wb") as pipe:  # noqa: PTH123
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_calendar_is_set_and_a_bad_one_writes_nothing(convert, tmp_path):
    shutil.copy(DATA / "calendars" / "fantasy.json", "tides.json")
    status, _, remarks = convert("vale.txt a.hexdesk --calendar tides.json")
    assert (status, "tides.json: Events whose days" in remarks) == (0, True)
    assert open_file(tmp_path / "a.hexdesk").campaign.dates.words(1) == "Spring 5 Salting 1"
    status, _, complaint = convert("vale.txt b.hexdesk --calendar vale.csv")
    assert (status, "vale.csv: this is not a calendar" in complaint) == (1, True)
    assert not (tmp_path / "b.hexdesk").exists()


def test_a_vault_goes_out_and_comes_back(convert, tmp_path):
    assert convert("vale.txt vale.hexdesk --key vale.csv")[0] == 0
    assert convert("vale.hexdesk notes/") == (0, "", "")
    with (tmp_path / "notes/Sites/Cave.md").open("a") as note:
        note.write("\nBats.\n")
    assert "were kept, in 1 note" in convert("vale.hexdesk notes/")[2]
    assert convert("notes copy.csv") == convert("vale.hexdesk read.csv --key notes") == (0, "", "")
    assert (tmp_path / "copy.csv").read_bytes() == (tmp_path / "read.csv").read_bytes()
    assert b"Bats." in (tmp_path / "copy.csv").read_bytes()
    assert "made from" in convert("notes notes/Sites/Cave.md")[2]
    assert "the GM's key" in convert("vale.hexdesk notes/ --public")[2]
    assert convert("vale.hexdesk public/ --public")[0] == 0
    assert not (tmp_path / "public/Sites/Cave.md").exists()


def test_an_ornament_that_is_placed_on_the_map_leaves_the_margin(convert):
    heights = []
    for place in ("margin", "Compass=0:100"):
        assert convert(f"vale.txt a.png --compass --width 400 --place {place}")[0] == 0
        with Image.open("a.png") as picture:
            heights.append(picture.height)
    assert heights[1] < heights[0] - 50
    for place in ("compass", "rose=1:1", "compass=0:101", "compass=5", "compass=nan:1"):
        status, _, complaint = convert(f"vale.txt a.png --compass --place {place}")
        assert status and "from 0:0 to 100:100" in complaint


@pytest.mark.parametrize("version", ["", "--players", "--public"])
def test_a_style_and_badges_go_into_every_version(convert, tmp_path, version):
    def look(name):
        settings = open_file(tmp_path / name).campaign.world.settings
        return settings.style, settings.badges

    assert convert(f"vale.txt a.hexdesk --style Ink --badges {version}")[0] == 0
    assert convert("a.hexdesk b.hexdesk")[0] == convert("a.hexdesk c.hexdesk --no-badges")[0] == 0
    assert [look(f"{name}.hexdesk") for name in "abc"] == [("ink", True)] * 2 + [("ink", False)]


def test_a_picture_takes_the_style_and_an_unknown_one_is_refused(convert, tmp_path):
    assert convert("vale.txt a.png --style parchment --compass --hex-size 40")[0] == 0
    with Image.open("a.png") as picture:  # on paper within the frame, where the desk would be
        colours = {f"#{bytes(rgb).hex()}": n for n, rgb in picture.convert("RGB").getcolors(2**24)}
    style = map_style("parchment")
    assert colours[style.paper] > 1000 > 10 * colours.get(style.desk, 0)
    status, _, error = convert("vale.txt b.png --style neon")
    assert status and "atlas, parchment" in error and not (tmp_path / "b.png").exists()
