"""What keeps the launch short and small, checked as facts since times vary."""

import json
import os
import subprocess
import sys

import pytest

from hexdesk.ui.files.documents import SAMPLE

# The real start, up to its first frame.
_PROBE = """
import builtins, gc, json, linecache, sys
import PySide6.QtCore  # as a frozen build has, before `main`
import hexdesk.__main__ as program

hook, imported = builtins.__import__, program._imported

def report(application):
    before_painting = list(sys.modules)
    application.processEvents()
    print(json.dumps({
        "modules": list(sys.modules),
        "before_painting": before_painting,
        "hooked": builtins.__import__ is hook,
        "sources": [name for name in linecache.cache if "numpy" in name],
        "collecting": gc.isenabled(),
        "unfrozen": len(gc.get_objects()) / gc.get_freeze_count(),
    }))
    return 0

def prepared(arguments):
    start = imported(arguments)
    from hexdesk.ui import app
    app._Application.exec = report
    app.QSettings = lambda *_, made=app.QSettings: made(sys.argv[2], made.Format.IniFormat)
    return start

program._imported = prepared
sys.exit(program.main(sys.argv[1:2]))
"""


@pytest.fixture(scope="module")
def first_frame(tmp_path_factory):
    command = [sys.executable, "-c", _PROBE, SAMPLE, tmp_path_factory.mktemp("launch") / "a.ini"]
    unseen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return json.loads(subprocess.run(command, env=unseen, check=True, capture_output=True).stdout)


def test_a_launch_into_play_loads_nothing_that_can_wait(first_frame):
    can_wait = (
        *("openpyxl", "PIL", "defusedxml", "charset_normalizer", "pyfastnoiselite", "wakepy"),
        *("hexdesk.formats", "hexdesk.export", "hexdesk.world.generator", "hexdesk.cli.commands"),
        *("hexdesk.ui.edit.inspector", "hexdesk.ui.key.panel", "hexdesk.ui.help.manual"),
        *("aiohttp", "segno", "ifaddr", "hexdesk.phones", "hexdesk.ui.phones.relay"),
        *("hexdesk.ui.settings", "hexdesk.ui.projector.stage"),
    )
    assert "hexdesk.ui.play.dock" in first_frame["modules"]
    assert [name for name in first_frame["modules"] if name.startswith(can_wait)] == []


def test_the_first_frame_does_not_wait_for_the_markdown_parser(first_frame):
    assert "markdown_it" not in first_frame["before_painting"]


def test_pyside_does_not_read_the_source_of_what_is_imported(first_frame):
    assert (first_frame["hooked"], first_frame["sources"]) == (False, [])


def test_the_collector_runs_but_has_little_to_walk(first_frame):
    assert first_frame["collecting"]
    assert first_frame["unfrozen"] < 0.25


def test_each_modes_panel_is_built_when_it_is_first_entered(vale):
    assert "dock" not in vars(vale.window)
    vale.press("Ctrl+2")
    assert vale.window.dock.start.isVisible()
    assert not vale.window.side_panel.isVisible()
    assert "inspector" not in vars(vale.window)


def test_the_thumbnail_comes_and_goes_with_the_first_known_hex(start):
    gm = start(ask=False)
    assert gm.window.thumbnail.isVisible()
    gm.menu("undo")
    assert not gm.window.thumbnail.isVisible()


def test_no_icons_are_drawn_for_a_site_form_that_nobody_sees(vale):
    kinds = vale.window.inspector.site_form.fields["kind"]
    assert kinds.count() == 0
    vale.window.session.select_site(next(iter(vale.world.sites)))
    assert kinds.get() == vale.window.session.site.kind


def test_every_tool_that_shows_has_its_icon(vale):
    toolbox = vale.window.toolbox
    for key in ("Ctrl+1", "Ctrl+2"):
        vale.press(key)
        tools = toolbox.tools[vale.window.session.mode]
        assert not any(toolbox.actions[tool].icon().isNull() for tool in tools)
