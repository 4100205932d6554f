"""Fitting in with the system: sleep, the theme, dropped files, and the ways of macOS."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QRect, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox
from wakepy import keep

from hexdesk.ui import theme
from hexdesk.ui.files.documents import SAMPLE
from tests.ui.hands import LEFT, SHIFT


@pytest.fixture
def power(monkeypatch):
    """Stands in for the system. It answers only once `answers` is set."""
    system = SimpleNamespace(holds=[], active=True, answers=threading.Event())

    @contextmanager
    def presenting(on_fail):
        system.holds.append(threading.current_thread())
        system.answers.wait()
        yield system
        system.holds.remove(threading.current_thread())

    monkeypatch.setattr(keep, "presenting", presenting)
    yield system
    system.answers.set()


def test_the_display_is_held_awake_only_while_the_player_window_is_open(vale, power, qtbot, qapp):
    projector, screens = QGuiApplication.screens()[1], vale.window.screens
    assert not power.holds
    screens.toggle()  # which returns before the system has answered
    qtbot.waitUntil(lambda: len(power.holds) == 1)
    power.answers.set()
    for change, holds in (
        (lambda: qapp.screenRemoved.emit(projector), 0),
        (lambda: qapp.screenAdded.emit(projector), 1),
        (screens.open_plain, 1),
        (vale.window.players.close, 0),
        (screens.toggle, 1),
        (vale.window.close, 0),
    ):
        change()
        qtbot.waitUntil(lambda holds=holds: len(power.holds) == holds)


def test_the_gm_is_told_if_the_display_may_sleep(vale, power, qtbot):
    power.active = False
    power.answers.set()
    vale.window.screens.toggle()
    qtbot.waitUntil(lambda: "keep the display awake" in vale.window.banner.message.text())


def test_the_systems_theme_is_followed_unless_the_gm_has_chosen(vale, monkeypatch):
    hints, asked = QGuiApplication.styleHints(), []
    monkeypatch.setattr(hints, "setColorScheme", asked.append)

    def turn(scheme):
        monkeypatch.setattr(hints, "colorScheme", lambda: scheme)
        hints.colorSchemeChanged.emit(scheme)
        vale.settle()
        assert vale.window.map.renderer.scene.desk == theme.current().desk
        return theme.current()

    assert turn(Qt.ColorScheme.Dark) is theme.DARK
    assert turn(Qt.ColorScheme.Light) is theme.LIGHT
    vale.menu("light_theme")
    assert turn(Qt.ColorScheme.Dark) is theme.LIGHT
    vale.menu("system_theme")
    assert theme.current() is theme.DARK
    assert asked == [Qt.ColorScheme.Light, Qt.ColorScheme.Unknown]


def test_a_dropped_file_is_never_taken_as_moved(vale, monkeypatch):
    monkeypatch.setattr(vale.window.intake, "take", list)
    data, either = QMimeData(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    data.setUrls([QUrl.fromLocalFile(SAMPLE)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(5, 5), either, data, LEFT, SHIFT)
        assert event.proposedAction() == Qt.DropAction.MoveAction
        QApplication.sendEvent(vale.window, event)
        assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)
    vale.settle()


@pytest.fixture
def mac(launch, platform):
    sent = platform("cocoa")
    gm = launch(SAMPLE)
    gm.appkit = lambda: dict(sent)
    return gm


def test_a_mac_covers_the_projector_without_native_full_screen(mac, monkeypatch):
    players, projector = mac.window.players, QGuiApplication.screens()[1]
    mac.press("Ctrl+P")
    assert (players.isFullScreen(), players.geometry()) == (False, projector.geometry())
    assert players.windowFlags() & Qt.WindowType.FramelessWindowHint
    assert mac.appkit() == {"setLevel:": 26, "setCollectionBehavior:": 337, "setCanHide:": False}

    smaller = QRect(1440, 0, 800, 600)
    monkeypatch.setattr(projector, "geometry", lambda: smaller)
    projector.geometryChanged.emit(smaller)
    mac.settle()
    assert players.geometry() == smaller

    mac.window.screens.open_plain()
    assert mac.appkit() == {"setLevel:": 0, "setCollectionBehavior:": 256, "setCanHide:": True}
    assert not players.filling
    assert not players.windowFlags() & Qt.WindowType.WindowFullscreenButtonHint
    assert players.size() == mac.window.screen().availableSize() * 0.4


def test_on_the_gms_own_screen_the_cover_makes_way_but_is_never_minimised(mac):
    players = mac.window.players
    mac.window.screens.cover_this_screen()
    mac.focus(players)
    mac.press("Ctrl+M")
    assert mac.window.screens.covering
    assert (players.isMinimized(), mac.appkit()["setLevel:"]) == (False, 26)
    mac.focus()
    assert mac.appkit()["setLevel:"] == 0
    mac.focus(players)
    mac.press("Esc")
    assert not players.isVisible()


def test_cmd_w_closes_the_window_in_front_and_no_other(mac):
    window = mac.window
    window.screens.open_plain()
    window.help.read()
    for front in (window.players, window.help.manual, "party", window):
        front = mac.form(front) if isinstance(front, str) else front
        mac.focus(front)
        assert window.isVisible()
        mac.press("Ctrl+W")
        assert front not in [at for at in QApplication.topLevelWidgets() if at.isVisible()]


def test_cmd_w_asks_before_a_form_loses_changes(mac):
    form = mac.form("settings")
    mac.choose(form.scrolling, "Always pans")
    mac.press("Ctrl+W")
    assert form.isVisible()
    assert isinstance(QApplication.activeModalWidget(), QMessageBox)


def test_cmd_m_minimises_the_window_in_front_or_the_one_that_a_form_hangs_from(mac):
    mac.window.screens.open_plain()
    mac.focus(mac.window.players)
    mac.press("Ctrl+M")
    assert (mac.window.players.isMinimized(), mac.window.isMinimized()) == (True, False)
    form = mac.form("party")
    mac.press("Ctrl+M")
    assert (form.isMinimized(), mac.window.isMinimized()) == (False, True)


def test_qt_can_recognise_the_entries_that_a_macs_file_dialogs_need(mac):
    actions = mac.window.menus.actions.values()
    guessed = [at.text() for at in actions if at.menuRole() == QAction.MenuRole.TextHeuristicRole]
    assert guessed == ["Cut", "Copy", "Paste", "Select all"]


def test_other_systems_have_no_window_menu(vale):
    assert "close_window" not in vale.window.menus.actions
