import random
import secrets
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.hexkey import merge_key
from hexdesk.formats.registry import import_map
from hexdesk.ui.forms import long_work
from hexdesk.ui.keyboard import keymap
from hexdesk.ui.main_window import MainWindow
from hexdesk.ui.safety.overrides import guard_overrides
from hexdesk.ui.system import mac
from tests.ui.hands import Hands
from tests.ui.keyboards import plug_in
from tests.ui.leaks import watching

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(autouse=True)
def _nothing_left_behind(qapp):
    with pytest.MonkeyPatch.context() as patch, watching(patch) as leaks:
        yield
    assert not leaks, f"left behind: {leaks}"


@pytest.fixture(autouse=True)
def _key_names_in_words(monkeypatch):
    """On a Mac, Qt writes ⌘S for Ctrl+S even off screen."""
    if sys.platform == "darwin":
        monkeypatch.setattr(keymap, "_SPELLING", QKeySequence.SequenceFormat.PortableText)


@pytest.fixture(autouse=True)
def _no_progress_by_chance(monkeypatch):
    """Whether a dialog comes up must not depend on how busy the machine is."""
    monkeypatch.setattr(long_work, "PATIENCE_S", 60)


@pytest.fixture(autouse=True)
def _no_dice_by_chance(monkeypatch):
    """The window's seeds and fresh rolls are the same in every run."""
    rng = random.Random(0)
    monkeypatch.setattr(secrets, "randbits", rng.getrandbits)
    monkeypatch.setattr(secrets, "randbelow", rng.randrange)


@pytest.fixture
def launch(qtbot, tmp_path):
    """Starts hexdesk as `hexdesk [FILE]` does, or on a campaign, with temporary settings."""
    guard_overrides()
    windows = []

    def start(source=None):
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(settings)
        windows.append(window)
        if isinstance(source, Campaign):
            window.session.replace(source, None, "Test")
        else:
            window.documents.open_at_start(source)
        window.resize(1280, 720)
        window.show()
        return Hands(window)

    yield start
    while blocker := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        blocker.hide()
    for window in windows:
        window.session.campaign.cancel()
        window.session.campaign.history.mark_saved()
        window.close()
        window.documents.close()  # some tests make it refuse to close
        window.screens.close()
        # A tool's options have no parent until it is first picked, which spares the launch.
        options = [widget for tool in window.toolbox.actions for widget in tool.options()]
        for widget in (*options, window.players, window):
            widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def platform(monkeypatch):
    """Makes hexdesk believe in another of Qt's platforms, whose system is a stand-in.

    Gives the messages that are sent to AppKit. The keyboard is a US one.
    """

    def pretend(name):
        sent = []

        def send(receiver, message, *arguments):
            sent.extend((message.decode(), at.value) for at in arguments)

        monkeypatch.setattr(QGuiApplication, "platformName", lambda: name)
        monkeypatch.setattr(mac, "_send", send)
        plug_in(monkeypatch, "us")
        return sent

    return pretend


@pytest.fixture
def vale(launch):
    """The worked 6 x 5 map with its key, in Edit mode."""
    world = import_map(DATA / "vale.txt").world
    for edit in merge_key(world, DATA / "vale.csv")[0]:
        edit.apply()
    return launch(Campaign(world))


@pytest.fixture
def start(vale):
    """Places the party through the dock, with hexdesk asking for every die."""

    def place(number="0105", game="Hexy", ask=True):
        vale.press("Ctrl+2", *["Ctrl+D"] * ask)
        vale.click_hex(number)
        vale.click(game)
        vale.click("Place the party")
        vale.window.map.setFocus()
        return vale

    return place
