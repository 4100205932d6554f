import io
import json
import os
import struct
import subprocess
import sys

import pytest

from hexdesk.__main__ import main
from hexdesk.rules.engine import shipped_ids
from tests.support import DATA

START = "start 0105 hexy\nmorning weather=6,4\n"


@pytest.fixture
def hexdesk(capsys, monkeypatch):
    """Run a command, and give its lines of JSON, or its one line of complaint."""

    def run(*arguments, steps=b"", fails=False):
        data = steps.encode() if isinstance(steps, str) else steps
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        out, errors = capsys.readouterr()
        assert bool(status) == fails, errors
        if fails:
            (line,) = errors.splitlines()
            return line
        return [json.loads(line) for line in out.splitlines()]

    return run


@pytest.fixture
def vale(hexdesk, tmp_path):
    hexdesk("convert", DATA / "vale.txt", tmp_path / "vale.hexdesk", "--key", DATA / "vale.csv")
    return tmp_path / "vale.hexdesk"


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("game", ["hexy", "brighter-worlds", *shipped_ids()[1:]])
def test_the_worked_journeys(hexdesk, vale, game, seed):
    text = (DATA / f"{game}.journey").read_text()
    file = DATA / "wilds.txt" if game in shipped_ids() else vale
    reports = hexdesk("play", file, "--seed", seed, steps=text)
    for line, report in zip(text.splitlines(), reports, strict=True):
        expected = json.loads(line.partition("#")[2])
        assert {field: report[field] for field in expected} == expected, line


def test_a_game_goes_out_as_a_file_and_comes_back_as_another(hexdesk, vale, tmp_path):
    file = tmp_path / "mine.yaml"
    hexdesk("game", vale, "cairn", file)
    text = file.read_text("utf-8").replace("id: cairn", "id: mine")
    file.write_text(text.replace("hours: 4", "hours: 3"), "utf-8")
    hexdesk("convert", vale, vale, "--game", file)
    assert "Yochai Gal" in hexdesk("game", vale)[0]["mine"]["credit"]
    assert hexdesk("play", vale, steps="start 0105 mine\ngo ne weather=1")[1]["time"] == 3
    file.write_text(text.replace("number: Lost", "number: Last"), "utf-8")
    complaint = hexdesk("convert", vale, vale, "--game", file, fails=True)
    assert "mine.yaml: checks “Getting lost” › test › number: there is no" in complaint
    assert "has no definition" in hexdesk("game", vale, "hexy", fails=True)
    assert hexdesk("game", vale, "free")[0]["miles_a_day"] is None


def test_play_runs_as_a_program_without_a_display(vale):
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and "QT_" not in k}
    command = [sys.executable, "-m", "hexdesk", "play", vale]
    done = subprocess.run(command, input=START, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    fields = "day time hex believed weather rolls visible found encounter fatigue_risks text"
    assert set(fields.split()) <= set(json.loads(done.stdout.splitlines()[1]))


def test_a_number_sign_starts_a_comment_but_not_in_a_number(hexdesk, vale):
    steps = START + "#1 is the first day\nnote Room #3 is open #so they say\n"
    assert hexdesk("play", vale, steps=steps)[-1]["text"] == ["Room #3 is open"]


def test_a_saved_journey_goes_on_as_if_unbroken(hexdesk, vale, tmp_path):
    rest, saved = "go NE\nhunt\nnight\nmorning\n", tmp_path / "saved.hexdesk"
    unbroken = hexdesk("play", vale, "--seed", 5, steps=START + rest)
    hexdesk("play", vale, "--seed", 5, "--save", saved, steps=START)
    assert hexdesk("play", saved, steps=rest) == unbroken[2:]
    assert hexdesk("play", saved, "--seed", 6, steps=rest) != unbroken[2:]


def test_a_named_die_that_is_not_needed_is_ignored(hexdesk, vale):
    report = hexdesk("play", vale, steps=START + "go NE navigation=1 check=4")[-1]
    assert (report["hex"], report["rolls"]) == ("0204", {"check": [4]})


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_steps_may_be_typed_loosely(hexdesk, vale, encoding, newline):
    loose = newline.join(["# Day one", "", "  START 105 Hexy", "morning\tweather = 6, 4 # café"])
    tidy = hexdesk("play", vale, steps=START)
    assert hexdesk("play", vale, steps=loose.encode(encoding)) == tidy


def test_steps_in_another_encoding_are_refused_by_name(hexdesk, vale):
    assert "UTF-8" in hexdesk("play", vale, steps=START.encode("utf-16"), fails=True)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("go N", "not started"),
        ("undo", "no step to undo"),
        ("start 0909 hexy", "not on the map"),
        ("start 0105 chess", "no game called"),
        (START + "fly", "no step 'fly'"),
        (START + "go", "needs a direction"),
        (START + "go E", "not a direction"),
        (START + "go S", "off the map"),
        (START + "go N quickly", "does not take 'quickly'"),
        (START + "go N forced mounted", "one pace"),
        (START + "go N navigation=7", "cannot show 7"),
        (START + "go N navigaton=2", "no roll called"),
        (START + "go N check=1 check=2", "each roll once"),
        (START + "explore", "which sextant"),
    ],
)
def test_a_bad_step_is_refused_and_saves_nothing(hexdesk, vale, tmp_path, steps, cause):
    line = hexdesk("play", vale, "--save", tmp_path / "out.hexdesk", steps=steps, fails=True)
    assert all(part in line for part in ("vale.hexdesk", f"line {len(steps.splitlines())}", cause))
    assert list(tmp_path.iterdir()) == [vale]


def test_info_describes_a_map(hexdesk, vale):
    (facts,) = hexdesk("info", vale)
    assert sorted(facts.pop("terrain").values()) == [1, 2, 2, 3, 6, 16]
    counts = {"columns": 6, "rows": 5, "sites": 6, "paths": 2, "labels": 0, "movers": 0}
    names = {"maps": ["vale"], "parties": ["The party"]}
    names |= {"parent": None, "scale": None, "plan": False, "joins": [], "differences": []}
    assert facts == {"orientation": "flat", **counts, **names, "skipped": [], "readings": {}}


def test_info_describes_a_hex_by_number_or_position(hexdesk, vale):
    (facts,) = hexdesk("info", vale, "--hex", "0304")
    assert hexdesk("info", vale, "--at", "2,3") == [facts]
    assert (facts["hex"], facts["elevation"], facts["notes"]) == ("0304", 0, "")
    sites = {site["name"]: site["sextant"] for site in facts["sites"]}
    assert sites == {"Shrine": 4, "Toll house": 1, "Cairn": 6}
    assert hexdesk("info", vale, "--hex", "0601")[0]["elevation"] == 300


def test_unpainted_hexes_have_no_terrain(hexdesk):
    file = DATA / "format-1.hexdesk"
    assert hexdesk("info", file)[0]["terrain"] == {"Heath": 28, "Tarn wood": 1}
    assert hexdesk("info", file, "--at", "0,4")[0]["terrain"] is None


def test_convert_for_players_replaces_out_with_only_what_they_know(hexdesk, vale):
    played = vale.with_name("played.hexdesk")
    hexdesk("play", vale, "--save", played, steps=START + "go NE\ngo NE")
    hexdesk("convert", played, vale, "--players")
    (facts,) = hexdesk("info", vale)
    # Three hexes walked, two peaks and two hills seen, and the shrine.
    assert (sum(facts["terrain"].values()), facts["sites"]) == (7, 1)


@pytest.mark.usefixtures("qapp")
def test_convert_sizes_a_picture(hexdesk, vale, tmp_path):
    def width(*options):
        hexdesk("convert", vale, tmp_path / "map.png", *options)
        return struct.unpack(">I", (tmp_path / "map.png").read_bytes()[16:20])[0]

    assert width("--width", 300) == 300
    assert 4.75 * 40 <= width("--hex-size", 40) < 7 * 40


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("info gone.hexdesk", "gone.hexdesk"),
        ("info vale.hexdesk --hex 0909", "vale.hexdesk"),
        ("info vale.hexdesk --at 6,0", "vale.hexdesk"),
        ("info vale.hexdesk --at x", "--at"),
        ("convert vale.hexdesk out.doc", "out.doc"),
        ("convert vale.hexdesk gone/out.hexdesk", "out.hexdesk"),
        ("convert vale.hexdesk out.hexdesk --key gone.csv", "gone.csv"),
        ("convert vale.hexdesk out.png --width 0", "--width"),
        ("play vale.hexdesk --save out.png", "out.png"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_file(hexdesk, vale, monkeypatch, arguments, named):
    monkeypatch.chdir(vale.parent)
    assert named in hexdesk(*arguments.split(), fails=True)
    assert list(vale.parent.iterdir()) == [vale]


def test_the_players_version_never_replaces_its_own_campaign(tmp_path, capsys):
    file = tmp_path / "trip.hexdesk"
    file.write_bytes(whole := (DATA / "format-1.hexdesk").read_bytes())
    assert main(["convert", str(file), str(file), "--players"]) == 1
    assert "replace the campaign itself" in capsys.readouterr().err
    assert file.read_bytes() == whole
