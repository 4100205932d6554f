"""What Linux can check of the other systems' builds. `.ci/run` freezes and runs its own."""

import plistlib
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from PIL import Image

from hexdesk import __version__
from hexdesk.storage.schema import SUFFIX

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
    program = built["EXE"].call_args.kwargs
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
