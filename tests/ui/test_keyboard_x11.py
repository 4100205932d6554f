"""Real layouts and real key presses, on an X server of the test's own."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from hexdesk.ui.keyboard.layout import PLACES
from tests.ui.keyboards import KEYBOARDS

# For each layout, presses keys by their X11 codes, and reports what fired and what was read.
_PROBE = """
import json, subprocess, sys
from PySide6.QtCore import QDeadlineTimer, QSettings
from PySide6.QtWidgets import QApplication
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.main_window import MainWindow

def run(*command, until):
    subprocess.run(command, check=True)
    deadline = QDeadlineTimer(30_000)
    while not until() and not deadline.hasExpired():
        application.processEvents()

application = QApplication(["hexdesk", "-platform", "xcb"])
window = MainWindow(QSettings(sys.argv[1], QSettings.Format.IniFormat))
window.documents.open_at_start(SAMPLE)
window.show()
keys, fired, report = window.session.keys, [], {}
for name, (action, _) in keys._actions.items():
    action.triggered.disconnect()
    action.triggered.connect(lambda _=False, name=name: fired.append(name))
run("xdotool", "key", "shift", until=window.windowHandle().isExposed)
run("xdotool", "windowfocus", str(window.winId()), until=window.isActiveWindow)
for layout, codes in json.loads(sys.argv[2]).items():
    name, _, variant = layout.partition(" ")
    run("setxkbmap", name, "-variant", variant, until=lambda: True)
    run("xdotool", "key", *codes.split(), "F1", until=lambda: "manual" in fired)
    report[layout] = fired[:-1], keys.assignment.layout.typed
    fired.clear()
print(json.dumps(report))
"""
_MOVES = "24 25 26 38 39 40"
# More keys for each, and what they do.
_OTHERS = {
    "us": ("56 ctrl+39", "curtain save"),
    "fr": ("shift+25 10 34 ctrl+11", "tool_frame step_explore_sextant_1_1 farther play"),
    "de": ("29 35 61 shift+16", "tool_frame closer tool_ruler tool_ruler"),
    "us dvorak": ("shift+39 57 ctrl+47", "point curtain save"),
    "us colemak": ("shift+26", "freeze"),
    "ru": ("56 35 ctrl+39", "curtain closer save"),
    "gr": ("28 ctrl+39", "travel save"),
}


@pytest.fixture
def display():
    if sys.platform != "linux" or not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))):
        pytest.skip("needs Xvfb, xdotool and setxkbmap")
    command = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def test_keys_follow_a_layout_that_changes_while_hexdesk_runs(display, tmp_path):
    codes = json.dumps({name: f"{_MOVES} {more}" for name, (more, _) in _OTHERS.items()})
    probe = subprocess.run(
        [sys.executable, "-c", _PROBE, tmp_path / "settings.ini", codes],
        env=os.environ | {"DISPLAY": display},
        check=True,
        stdout=subprocess.PIPE,
    )
    report = json.loads(probe.stdout)
    for name, (_, others) in _OTHERS.items():
        fired, typed = report[name]
        assert fired == [*(f"move_{to}" for to in "561432"), *others.split()], name
        assert typed == dict(zip(PLACES, KEYBOARDS[name], strict=True))
