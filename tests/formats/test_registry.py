import gzip
import re
import subprocess
import sys

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.formats.files.detection import program_of, refuse_foreign
from hexdesk.formats.files.source import Source, opened
from hexdesk.formats.registry import import_map
from tests.formats.writers import synthetic_wxx

REFUSED = {
    "empty": b" \n",
    "nor plain text": bytes(range(256)),
    "a picture": b"\x89PNG\r\n\x1a\n",
    "save it as XLSX or CSV": b"PK\x03\x04....opendocument.spreadsheet",
    "holds no hex map": gzip.compress(b"0101 forest"),
    "a map from Worldographer": '{"name": "Ann"}',
    "library": 'bog attributes fill="#123456"\n<g id="bog"/>',
    "random tables, not a map": "| d4 | Met |\n|--|--|\n| 1-3 | Wolves |\n| 4 | Owl |",
    "paths but no hexes": "0101-0202 road",
    "no hexes found": "Dear Ann,\n1066 was a bad year.\nYours, Hal",
    "merge the key into it": "hex,site\n0101,Hut",
    "not a map; open a map": "0101 Toll house. A troll.\n0102 Secret lair of the lich king",
    "the limit is 4,096 a side": "0101 sea\n999999999.999999999 sea",
    "too long to follow": "0101 sea\n01.4000 sea\n" + "01.01-01.4000 road\n" * 300,
    "5,000 × 1 hexes": "hex,terrain\n0101,sea\n5000.01,sea",
    "numbered up to 9,999": "20000.01 sea",
}


def cause_of(path):
    with pytest.raises(FileProblem) as caught:
        import_map(path)
    assert caught.value.path == path
    assert "\n" not in caught.value.cause
    return caught.value.cause


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(write, cause):
    assert cause in cause_of(write(REFUSED[cause]))


def test_missing_files_folders_and_giants(tmp_path):
    assert "no such file" in cause_of(tmp_path / "gone.txt")
    assert "folder" in cause_of(tmp_path)
    giant = tmp_path / "giant.txt"
    with giant.open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    assert "512 MB" in cause_of(giant)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("hex,terrain,site\n0101,forest,Öl, hex", "key.md"),
        ('0101 forest tower "Öl, hex"', "map.csv"),
        ('# x, y, terrain\n0101 forest tower "Öl, hex"', "map"),
    ],
)
def test_content_decides_and_not_the_name(load, text, name):
    world, _ = load(text, name)
    assert world.terrains[1].name == "forest"
    assert world.sites[1].name.startswith("Öl")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_short_file_full_of_accents(load, encoding):
    world, _ = load('0101 town "ÅÄÖ åäö éèê"'.encode(encoding))
    assert world.sites[1].name == "ÅÄÖ åäö éèê"


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("textmapper/default.txt", "library"),
        ("textmapper/gnomeyland.txt", "library"),
        ("mdtables/*", "random tables, not a map"),
        ("foundry/*", "random tables, not a map"),
        ("worked/*.journey", "no hexes found"),
    ],
)
def test_real_files_of_other_kinds_are_named(samples, pattern, name):
    assert {name in cause_of(path) for path in samples.glob(pattern)} == {True}


def test_a_map_given_in_place_of_a_key_is_named(write):
    path = write(synthetic_wxx(2, 2))
    with pytest.raises(FileProblem, match="Worldographer map; open it"), opened(path) as source:
        refuse_foreign(source)


@pytest.mark.parametrize("data", [b"0101 sea", b'{"layers": []}', b'{"sources": []}', b"<map/>"])
def test_no_editor_claims_another_kind_of_file(tmp_path, data):
    assert program_of(Source(tmp_path / "a.json", data)) is None


def test_only_the_reader_that_is_needed_is_loaded(write):
    script = (
        "import sys, pathlib; from hexdesk.formats.registry import import_map; "
        "import_map(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, str(write(synthetic_wxx(2, 2)))]
    loaded = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "formats.worldographer" in loaded
    assert not re.search("hexkey|hexkit|hexfriend|hexographer|textmapper|tiled|PIL", loaded)


HEXTML = '<section class="map">\n<article class="hexline">\n<div class="hexagon-in2 sea">\n'


@pytest.mark.parametrize(
    ("content", "name", "program"),
    [
        (HEXTML, "a.html", "HexTML"),
        (gzip.compress(HEXTML.encode()), "a.gz", "HexTML"),
        (gzip.compress(b"a.html".ljust(257, b"\0") + b"ustar" + HEXTML.encode()), "a", "HexTML"),
        ("<html>\n<title>HEXTML</title>\n<p>\n", "a.html", "HexTML"),
        ('{"header": {"creation_build": "1"}}', "a", "Dungeondraft"),
        (b"GCPF\0\1\2", "a.wonderdraft_map", "Wonderdraft"),
        (b"PK\x03\x04content.xml", "a.rpmap", "MapTool"),
        ('{"scene": {}}', "a.ink", "Inkarnate"),
        ("<!DOCTYPE html>\n<html>\n<p>Hi</p>\n</html>", "a.html", "a web page"),
        ("<places>\n<place/>\n</places>", "a.xml", "no hexes found"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_another_programs_file_is_refused_by_its_name(write, content, name, program):
    assert program in cause_of(write(content, name))


def test_a_map_may_mention_other_programs_and_bear_their_extension(load):
    world, _ = load("# From hextml.playest.net and azgaar.github.io\n0101 sea", "a.ink")
    assert world.terrains[1].name == "sea"
