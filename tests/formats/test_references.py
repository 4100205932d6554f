"""Names of other files inside a map. The disk is a mock, so no test can reach a host."""

import os
from pathlib import Path, PureWindowsPath
from xml.sax.saxutils import quoteattr

import pytest

from hexdesk.formats.files.references import UnusableFile, file_named
from hexdesk.formats.registry import import_map
from tests.formats.tiled_maps import LAND, layer, objects, tmx

NEVER = [
    "//elsewhere.invalid/share/a.txt",
    r"\\elsewhere.invalid\share\a.txt",
    r"/\elsewhere.invalid/share",
    r" \/elsewhere.invalid@SSL\share",
    r"\\?\UNC\elsewhere.invalid\share",
    r"\??\UNC\elsewhere.invalid\share",
    r"\\.\pipe\elsewhere",
    "file://elsewhere.invalid/share",
    "/net/elsewhere.invalid/share",
    *["../" * 20 + "net/elsewhere.invalid/share"] * (os.name != "nt"),  # C:\net is a plain folder
    "elsewhere/NUL",
    r"elsewhere\com1.txt",
    "elsewhere/CONIN$ .png",
]
OUTSIDE = [r"Z:\elsewhere\a.txt", "Z:elsewhere", r"\elsewhere\a.txt", r"..\elsewhere", "/elsewhere"]


@pytest.fixture
def asked(monkeypatch):
    """The suspect names that the disk was asked about. It answers that there is no such file."""
    names = []

    def watched(real):
        def call(path, *arguments, **options):
            if "elsewhere" in str(path):
                names.append(str(path))
                raise FileNotFoundError(path)
            return real(path, *arguments, **options)

        return call

    for owner, name in [(os, "stat"), (os, "lstat"), (os.path, "realpath"), (Path, "open")]:
        monkeypatch.setattr(owner, name, watched(getattr(owner, name)))
    return names


@pytest.mark.parametrize("name", NEVER + OUTSIDE)
def test_an_include_is_judged_before_the_disk_is_asked(load, asked, name):
    _, report = load(f"0101 forest\ninclude {name}")
    assert "Included files not read" in report
    assert asked == []


def test_the_mock_hears_of_a_name_that_is_allowed(load, asked):
    load("0101 forest\ninclude elsewhere.txt")
    assert asked


@pytest.mark.parametrize("name", NEVER)
def test_so_is_every_name_in_a_tiled_map(load, asked, name):
    source = quoteattr(name)
    for text in [
        tmx(layer([1] * 6), tileset=f'<tileset firstgid="1" source={source}/>'),
        tmx(layer([1] * 6), tileset=LAND.replace('"land.png"', source)),
        tmx(f"<imagelayer><image source={source}/></imagelayer>", tileset=""),
        tmx(objects(f'<object template={source} x="16" y="14"/>'), tileset=""),
    ]:
        assert any(cause in load(text)[1] for cause in ("network addresses", "are devices"))
    assert asked == []


@pytest.mark.parametrize("name", ["./Z:elsewhere", "a/../Z:elsewhere"])
def test_a_drive_further_in_never_replaces_the_folder(tmp_path, asked, name):
    with pytest.raises(UnusableFile):
        file_named(tmp_path, name)
    assert all(PureWindowsPath(at).is_relative_to(PureWindowsPath(tmp_path)) for at in asked)


def test_either_slash_leads_into_a_subfolder(tmp_path, write):
    (tmp_path / "parts").mkdir()
    write("0102 hill", "parts/a.txt")
    write("0103 sea", "parts/b.txt")
    path = write("0101 forest\ninclude parts\\a.txt\ninclude ./parts/b.txt")
    assert import_map(path).world.grid.rows == 3


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_is_not_followed(tmp_path, asked):
    (tmp_path / "link").symlink_to("../elsewhere")
    with pytest.raises(UnusableFile, match="outside"):
        file_named(tmp_path, "link/a.txt")
    assert asked == []
