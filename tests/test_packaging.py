"""What Linux can check of the other systems' builds. `.ci/run` freezes and runs its own."""

import plistlib
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

from hexdesk import __version__
from hexdesk.storage.format.schema import SUFFIX

PACKAGING = Path(__file__).parents[1] / "packaging"


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Runs the spec, with stand-ins for PyInstaller's slow steps."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    steps = {name: MagicMock() for name in ("Analysis", "PYZ", "EXE", "COLLECT", "BUNDLE")}
    modules = "numpy.linalg", "PySide6", "openpyxl", "resvg_py"
    steps["Analysis"].return_value.pure = [(module,) for module in modules]
    places = {"SPECPATH": str(PACKAGING), "workpath": str(tmp_path)}
    runpy.run_path(str(PACKAGING / "hexdesk.spec"), steps | places)
    return steps


def test_the_mac_bundle_opens_campaigns_from_macos_12(built):
    bundle = built["BUNDLE"].call_args.kwargs
    plist = plistlib.loads(plistlib.dumps(bundle["info_plist"]))
    (declared,) = plist["UTExportedTypeDeclarations"]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    assert plist["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert (plist["LSMinimumSystemVersion"], bundle["version"]) == ("12.0", __version__)
    with Image.open(bundle["icon"]) as icon:
        assert (icon.format, icon.size) == ("ICNS", (1024, 1024))
    program = built["EXE"].call_args_list[0].kwargs  # Windows has a second, for the console
    assert not program["console"]
    assert plistlib.loads(Path(program["entitlements_file"]).read_bytes())


def test_a_build_carries_the_licences_of_what_is_in_it(built, tmp_path):
    text = (tmp_path / "LICENCES.txt").read_text("utf-8")
    for words in ("NumPy Developers", "openpyxl", "GNU LESSER", "SIL OPEN FONT", "Lucide", "Lorc"):
        assert words in text
    assert "resvg_py 0." in text and "tiny-skia" in text
    assert "Sean C. Gillies" not in text  # Shapely's, which this stand-in build lacks


def test_the_self_test_fails_on_a_fault_that_qt_would_swallow():
    broken = (
        "import sys, hexdesk.ui.self_test as test, hexdesk.ui.main_window as main\n"
        "test.KINDS.clear()\n"
        "main.MainWindow._follow_party = lambda *_: 1 / 0\n"
        "sys.exit(test.self_test())"
    )
    run = subprocess.run([sys.executable, "-c", broken], capture_output=True, text=True)
    assert (run.returncode, "FAILED" in run.stdout) == (1, True)
    assert "ZeroDivisionError" in run.stderr


def test_a_build_leaves_out_no_module_that_hexdesk_imports(built):
    imported = set()
    for file in (PACKAGING.parent / "hexdesk").rglob("*.py"):
        lines = re.findall(r"^ *(?:from|import) ([\w.]+)", file.read_text("utf-8"), re.MULTILINE)
        imported.update(lines)
    left_out = tuple(f"{name}." for name in built["Analysis"].call_args.kwargs["excludes"])
    assert "yaml" in imported
    assert [name for name in imported if f"{name}.".startswith(left_out)] == []


def test_the_installer_names_files_as_makensis_on_windows_needs():
    script = (PACKAGING / "windows" / "hexdesk.nsi").read_text("utf-8")
    assert set(re.findall(r"\$\{(?:BUILD|NSISDIR)\}(.)", script)) == {"\\"}


@pytest.mark.parametrize(
    ("python", "machine", "qt"),
    [
        ("3.11", "AMD64", "==6.8.0.2"),
        ("3.13", "aarch64", "==6.8.0.2"),
        *(("3.13", machine, "==6.9.3") for machine in ("AMD64", "arm64", "x86_64")),
    ],
)
def test_each_system_gets_one_qt_and_installers_get_the_same(python, machine, qt):
    def chosen(lines):
        wanted = [Requirement(line) for line in lines if line.startswith("PySide6")]
        system = {"python_version": python, "platform_machine": machine}
        return [str(one.specifier) for one in wanted if one.marker.evaluate(system)]

    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))
    assert chosen(project["project"]["dependencies"]) == [qt]
    if python == "3.13":
        assert chosen((PACKAGING / "requirements.txt").read_text("utf-8").splitlines()) == [qt]


def test_installers_pin_every_dependency():
    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))
    lines = (PACKAGING / "requirements.txt").read_text("utf-8").splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines}
    needed = (Requirement(line).name for line in project["project"]["dependencies"])
    assert [name for name in needed if canonicalize_name(name) not in pinned] == []
