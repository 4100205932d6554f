"""Keys on the keyboards of several countries, on each platform."""

import contextlib
import random
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import start_step
from hexdesk.rules.engine import GAMES
from hexdesk.rules.journal import Step
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.help.shortcuts import shortcut_groups
from hexdesk.ui.keyboard.bindings import Assignment, Binding
from hexdesk.ui.keyboard.keymap import stroke_name
from hexdesk.ui.keyboard.layout import PLACES, Keystroke
from hexdesk.ui.play.keys import MOVE_KEYS, move_keys, open_actions
from tests.ui.keyboards import KEYBOARDS, layout, plug_in, strike

PLATFORMS = "windows", "cocoa", "xcb"


def listen(gm):
    """The bindings that fire from now on, which then do nothing else."""
    fired = []
    for name, (action, _) in gm.window.session.keys._actions.items():
        action.triggered.disconnect()
        action.triggered.connect(lambda _=False, name=name: fired.append(name))
    return fired


@pytest.mark.parametrize("system", PLATFORMS)
def test_moves_lie_in_one_place_on_every_keyboard(launch, platform, monkeypatch, system):
    platform(system)
    gm = launch(SAMPLE)
    fired, caps = listen(gm), {}
    for name in KEYBOARDS:
        plug_in(monkeypatch, name)
        for place in MOVE_KEYS:
            strike(place)
        assert fired == [f"move_{direction}" for direction in MOVE_KEYS.values()], name
        fired.clear()
        caps[name] = move_keys(gm.window.session.keys)
    assert caps == {
        "us": "Q W E / A S D",
        "fr": "A Z E / Q S D",
        "de": "Q W E / A S D",
        "us dvorak": "' , . / A O E",
        "us colemak": "Q W F / A R S",
        "ru": "Й Ц У / Ф Ы В",
        "gr": "; ς Ε / Α Σ Δ",
    }


@pytest.mark.parametrize("system", PLATFORMS)
def test_other_keys_are_found_where_the_gm_would_look(launch, platform, monkeypatch, system):
    platform(system)
    gm = launch(SAMPLE)
    fired = listen(gm)
    for name, place, text, binding in (
        ("ru", "B", None, "curtain"),
        ("ru", "[", None, "farther"),
        ("gr", "T", None, "travel"),
        ("fr", "1", None, "step_explore_sextant_1_1"),
        ("fr", "5", "[", "farther"),  # with AltGr, and so not sextant 5
        ("de", "[", None, "farther"),
        ("de", "Q", "@", None),
    ):
        plug_in(monkeypatch, name)
        strike(place, text)
        assert fired == [binding] * bool(binding), (name, place)
        fired.clear()


@pytest.mark.parametrize("system", PLATFORMS)
def test_the_two_greek_sigmas_pick_two_tools(vale, platform, monkeypatch, system):
    platform(system)
    plug_in(monkeypatch, "gr")
    for place, title in (("W", "River"), ("S", "Site")):
        strike(place)
        assert vale.window.toolbox.tool.title == title


def test_moves_work_where_the_system_cannot_say_what_their_keys_type(launch, platform, monkeypatch):
    platform("windows")
    monkeypatch.setitem(KEYBOARDS, "silent", "1234567890")
    plug_in(monkeypatch, "silent")
    fired = listen(launch(SAMPLE))
    for text in ("ц", "\0"):
        strike("W", text)
    assert fired == ["move_6"] * 2


def test_a_move_by_place_spares_fields_lists_and_a_held_key(launch, platform, monkeypatch):
    platform("windows")
    plug_in(monkeypatch, "ru")
    gm = launch(SAMPLE)
    fired = listen(gm)
    gm.dock.jot_note()
    strike("W")
    assert (gm.dock.journal.note.get(), fired) == ("ц", [])
    pace = gm.dock.moves.pace
    pace.setItemText(1, "цель")
    pace.setFocus()
    strike("W")
    strike("W", repeat=True)
    assert (pace.currentIndex(), fired) == (0, ["move_6"])
    strike("W", modifiers=Qt.KeyboardModifier.ShiftModifier)
    assert (pace.currentText(), fired) == ("цель", ["move_6"])


def test_the_player_window_takes_moves_by_place_but_no_tools(launch, platform, monkeypatch):
    platform("windows")
    plug_in(monkeypatch, "ru")
    gm = launch(SAMPLE)
    gm.window.screens.cover_this_screen()
    gm.focus(gm.window.players)
    fired = listen(gm)
    for place in "ZWB":
        strike(place)
    assert fired == ["move_6", "curtain"]


def test_every_mention_of_a_key_follows_the_keyboard(launch, platform, monkeypatch):
    platform("windows")
    gm = launch(SAMPLE)
    window = gm.window
    plug_in(monkeypatch, "ru")
    strike("B")
    assert "Й Ц У / Ф Ы В" in window.help.guide.text.text()
    assert "(Ц)" in gm.dock.moves.pad[6].toolTip()
    assert "(Е)" in gm.dock.hex_panel.travel.toolTip()
    assert "(И)" in window.menus.actions["curtain"].toolTip()
    assert window.menus.actions["curtain"].shortcut().toString() == "И"
    assert [at.text() for at in gm.buttons(window.notice)] == ["Lift the curtain  ·  И"]
    groups = shortcut_groups(window.session)
    assert ("Р", "Hunt") in groups["The party"]
    assert ("Ctrl+S", "Save") in groups["File"]
    gm.press("Ctrl+/")
    assert {at.title: at.key for at in QApplication.activePopupWidget().shown}["Brush"] == "Е"


def test_no_standard_key_clashes_and_none_is_missing_on_any_keyboard(launch, platform):
    platform("cocoa")  # which has the most commands
    keys = launch().window.session.keys
    assert keys.assignment.lost == {}
    bindings = [at for at in keys.bindings.values() if at.keys]
    for name in KEYBOARDS:
        strokes = Assignment(bindings, layout(name), {}).strokes
        assert [at.id for at in bindings if not strokes[at.id]] == [], name


@pytest.mark.parametrize(("name", "letter"), [("fr", "Z"), ("us dvorak", "O"), ("us colemak", "F")])
def test_a_letter_that_a_move_takes_works_with_shift(name, letter):
    moves = [Binding(at, "", "", (at,), "play", by_place=True) for at in MOVE_KEYS]
    others = [Binding(mode, "", "", (letter,), mode) for mode in ("play", "edit")]
    strokes = Assignment([*others, *moves], layout(name), {}).strokes
    names = [stroke_name(at) for at in (*strokes["play"], *strokes["edit"])]
    assert names == [stroke_name(Keystroke("Shift+", letter)), letter]


def test_no_press_ever_does_two_things(launch):
    bindings, rng = list(launch().window.session.keys.bindings.values()), random.Random(1)
    for name in [*KEYBOARDS] * 3:
        own = {
            at.id: (rng.choice(["", "", "Shift+", "Ctrl+"]) + rng.choice(PLACES),)
            for at in rng.sample(bindings, 25)
        }
        strokes = Assignment(bindings, layout(name), own).strokes
        presses = {at: {stroke.press for stroke in strokes[at.id]} for at in bindings}
        for one, other in combinations(bindings, 2):
            assert not (presses[one] & presses[other] and one.meets(other)), (name, one, other)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_lists_every_key_that_it_offers(vale, game):
    campaign, rng, seen = vale.campaign, random.Random(2), set()
    campaign.listeners.remove(vale.window.session._heard)  # the window need not follow
    campaign.step(start_step(game, vale.hex("0303")))
    for _ in range(80):
        now = campaign.now
        offered = [each for at in open_actions(now) for each in at.choices or (at,)]
        offered += [answer for asked in now.game.questions(now) for answer in asked.answers]
        seen |= {key for at in offered for key in (at.key, at.second_key) if key}
        steps = [at.step for at in offered] + [Step(verb="go", direction=rng.randint(1, 6))]
        with contextlib.suppress(Refusal):
            campaign.step(rng.choice(steps))
    assert {"Space", "N"} <= seen <= set(GAMES[game].keys)


def test_only_the_present_games_keys_are_on(start):
    gm = start(game="Brighter Worlds", ask=False)
    fired = listen(gm)
    gm.press("H", "X")
    assert fired == ["step_explore_x"]
    assert "Hunt" not in dict(shortcut_groups(gm.window.session)["The party"]).values()
