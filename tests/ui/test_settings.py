import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QMessageBox

from hexdesk.rules.engine import GAMES
from hexdesk.ui.commands.command import Command
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.main_window import MainWindow
from hexdesk.ui.widgets.steering import Scrolling, wheel
from tests.ui.keyboards import plug_in, strike


@pytest.fixture
def gm(launch):
    return launch(SAMPLE)


def pick(gm, form, words, caption="Change key"):
    gm.type(words, form.shortcuts.query)
    gm.click(caption, form)


def shown(form, name):
    row = form.shortcuts.rows[name]
    return row.text(1), row.text(2)


def test_a_command_a_tool_a_move_and_a_step_take_new_keys_for_good(gm, launch):
    form = gm.form("settings")
    for words, key in (("curtain", "F5"), ("reveal play", "F6"), ("go north-east", "Num+9")):
        pick(gm, form, words)
        gm.press(key)
    pick(gm, form, "next step", "Add a key")
    gm.press("Ctrl+Shift+N")
    assert shown(form, "step_the_day_s_next_step_space") == ("Space  or  Ctrl+Shift+N", "Changed")
    gm.confirm(form)
    gm.window.close()

    gm = launch(SAMPLE)
    journal = gm.campaign.journal
    steps = len(journal)
    gm.press("B", "U", "E")
    assert (gm.window.projector.curtained, gm.window.toolbox.tool.title) == (False, "Select")
    assert len(journal) == steps
    gm.press("F5", "F6", "Ctrl+Shift+N")
    assert (gm.window.projector.curtained, gm.window.toolbox.tool.title) == (True, "Reveal")
    assert journal[steps].step.verb == "morning"
    gm.press("Num+9")
    assert journal[steps + 1].step.direction == 1
    assert "Q W Num 9 / A S D" in gm.form("shortcuts").sheet.toPlainText()


def test_a_clash_is_explained_and_changes_nothing_until_it_is_confirmed(gm):
    form = gm.form("settings")
    pick(gm, form, "curtain")
    gm.press("T")
    assert form.shortcuts.prompt.text.text() == (
        "T is the key for “Brush” (Edit tools) and “Travel to the selected hex” (Campaign), "
        "which would lose it."
    )
    gm.press("Esc")
    assert form.isVisible()
    assert not form.holds_changes()
    gm.click("Change key", form)
    gm.press("F", "Return")
    assert (shown(form, "curtain"), shown(form, "freeze")) == (("F", "Changed"), ("", "Changed"))
    pick(gm, form, "freeze", "Standard key")
    assert shown(form, "freeze") == ("", "F is taken by “Curtain”")
    gm.click("Reset all", form)
    assert (shown(form, "curtain"), shown(form, "freeze")) == (("B", ""), ("F", ""))


def test_a_key_of_the_other_mode_is_no_clash_and_the_maps_own_are_refused(gm):
    form = gm.form("settings")
    pick(gm, form, "lasso")
    gm.press("Left")
    assert "Left selects the next hex" in form.shortcuts.prompt.text.text()
    gm.press("Alt+F")
    assert "opens the File menu" in form.shortcuts.prompt.text.text()
    gm.press("J")
    assert form.shortcuts.own == {"tool_lasso": ("J",)}
    gm.type("j", form.shortcuts.query)
    assert {name for name, at in form.shortcuts.rows.items() if not at.isHidden()} == {
        "tool_lasso",
        "note",
    }


def test_nothing_changes_without_ok_and_escape_asks(gm):
    form = gm.form("settings")
    pick(gm, form, "curtain", "No key")
    gm.press("Esc")
    box = QApplication.activeModalWidget()
    box.button(QMessageBox.StandardButton.Discard).click()
    gm.focus()
    assert gm.window.session.keys.name("curtain") == "B"


def test_a_tip_names_the_command_if_it_has_no_key(gm):
    gm.window.session.keys.choose({"step_the_day_s_next_step_space": ()})
    assert "“The day's next step” takes" in gm.window.help.guide.text.text()
    assert gm.dock.moves.next_step.text() == "Morning"


@pytest.mark.parametrize("system", ["windows", "cocoa"])
def test_keys_chosen_on_one_layout_hold_on_another(launch, platform, monkeypatch, system):
    platform(system)
    plug_in(monkeypatch, "ru")
    gm = launch(SAMPLE)
    form = gm.form("settings")
    for words, place in (("go north-east", "Z"), ("freeze", "B")):
        pick(gm, form, words)
        strike(place)
        gm.press("Return")
    assert (shown(form, "move_1")[0], shown(form, "freeze")[0]) == ("Я", "И")
    gm.confirm(form)
    plug_in(monkeypatch, "de")
    keys = gm.window.session.keys
    keys.follow_layout()
    assert (keys.name("move_1"), keys.name("freeze")) == ("Y", "B")


def test_a_new_command_and_a_new_games_step_join_the_form(launch, monkeypatch):
    done, standard = [], MainWindow._commands
    new = Command("dance", "Dance", lambda: done.append(1), ("F8",))
    monkeypatch.setattr(MainWindow, "_commands", lambda at: standard(at) | {"&Troupe": [new]})
    monkeypatch.setattr(GAMES["brighter-worlds"], "keys", {"H": "Hide"})
    gm = launch(SAMPLE)
    form = gm.form("settings")
    assert shown(form, "step_hide_h") == shown(form, "step_hunt_h") == ("H", "")
    pick(gm, form, "dance")
    gm.press("F9")
    gm.confirm(form)
    gm.press("F8", "F9")
    assert done == [1]


def test_settings_that_make_no_sense_are_passed_over(launch, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    stored = {"curtain": "Nonsense\nCtrl+K, Ctrl+L\n\nF5", "gone": "F", "save": ["a", "b"]}
    for name, value in stored.items():
        settings.setValue(f"keys/{name}", value)
    settings.setValue("input/scrolling", "sideways")
    keys = launch().window.session.keys
    assert (keys.name("curtain"), keys.name("freeze")) == ("F5", "F")
    assert wheel.scrolling is Scrolling.BY_DEVICE


def test_the_sheet_leads_to_the_form_where_scrolling_is_chosen(gm, launch):
    gm.click("Change shortcuts", gm.form("shortcuts"))
    form = QApplication.activeModalWidget()
    gm.choose(form.scrolling, "Always pans")
    gm.confirm(form)
    wheel.scrolling = Scrolling.ZOOMS
    launch()
    assert wheel.scrolling is Scrolling.PANS
