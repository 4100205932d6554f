import json
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.cli.play import report
from hexdesk.storage.format.packing import campaign_members
from hexdesk.ui.play.keys import MOVE_KEYS

DATA = Path(__file__).parents[1] / "data"


def last_entry(gm):
    return gm.campaign.journal[len(gm.campaign.journal) - 1]


def play_line_in_dock(gm, line):
    verb, *words = line.split()
    dice = dict(word.split("=") for word in words if "=" in word)
    words = [word for word in words if "=" not in word]
    if verb == "undo":
        gm.press("Ctrl+Z")
        return None
    if gm.dock.moves.pace.isVisible():
        gm.choose(gm.dock.moves.pace, "Foraging" if "foraging" in words else "Usual")
    if "push" in words:
        gm.click("Push")
    if verb == "go":
        direction = gm.world.grid.parse_direction(words[0])
        gm.press(next(key for key, to in MOVE_KEYS.items() if to == direction))
    elif verb == "explore" and words:
        gm.press(words[0])
    else:
        gm.click({"night": "Make camp"}.get(verb, verb.capitalize()), gm.dock.moves)
    while asked := gm.window.driver.asked:
        gm.type(" ".join(dice.pop(wanted.name, "-") for wanted in asked))
        gm.press("Return")
    assert not dice
    return last_entry(gm)


@pytest.mark.parametrize(("file", "game"), [("hexy", "Hexy"), ("brighter-worlds", "Brighter")])
def test_a_worked_journey_passes_through_the_dock(start, file, game):
    gm = start("0105", game)
    for line in (DATA / f"{file}.journey").read_text().splitlines()[1:]:
        step, expected = line.split("#")
        actual = report(gm.campaign, play_line_in_dock(gm, step))
        expected = json.loads(expected)
        assert {field: actual[field] for field in expected} == expected, step
        assert QApplication.activeModalWidget() is None


def test_one_key_at_dawn_plays_the_morning_and_the_move(start):
    gm = start(ask=False)
    gm.press("E")
    assert gm.number(gm.journey.hex) == "0204"
    assert "No navigation roll: following the road" in gm.result()
    assert gm.window.session.hex == gm.journey.hex


def test_an_impossible_move_or_die_changes_nothing(start):
    gm = start("0404")
    gm.roll("Space", "6 6")
    before = list(campaign_members(gm.campaign))
    gm.press("W")
    gm.type("7")
    gm.press("Return", "Backspace", "Ctrl+Z")
    assert "cannot show 7" in gm.dock.dice.question.text()
    gm.press("Escape", "S")
    assert "open water" in gm.result()
    assert list(campaign_members(gm.campaign)) == before
    gm.follow(gm.dock.result, "Go by boat")
    gm.answer(6, 6)
    assert gm.number(gm.journey.hex) == "0405"


def test_the_weather_dice_take_no_total(start):
    gm = start("0404")
    gm.press("Space")
    gm.type("7")
    gm.press("Return")
    assert "total will not do" in gm.dock.dice.question.text()
    gm.answer("1 6")
    assert gm.campaign.journal[1].rolls[0].faces == (1, 6)


def test_a_die_is_chosen_typed_and_rerolled_in_place(start):
    gm = start("0504")
    gm.roll("Space", "1 4")
    gm.roll("W", 6, 3)
    gm.press("Ctrl+D")
    gm.follow(gm.dock.result, "navigation die 1")
    next(at for at in gm.dock.reasons.menu.actions() if at.text() == "&2").trigger()
    gm.dock.reasons.menu.close()
    assert (gm.number(gm.journey.hex), gm.number(gm.journey.believed)) == ("0403", "0503")
    assert last_entry(gm).rolls[-1].faces == (3,)

    gm.follow(gm.dock.result, "check die 1")
    gm.press("1", "Return")
    assert "Encounter:" in gm.result()
    gm.follow(gm.dock.result, "Dismiss")
    assert "Encounter:" not in gm.result()

    faces = set()
    for _ in range(25):
        gm.window.driver.set_dice(2, 0, None)
        faces.add(last_entry(gm).rolls[0].faces)
    assert len(faces) > 1
    gm.focus()
    gm.press("Ctrl+Z")
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0504", 0)


def test_selecting_and_looking_roll_and_reveal_nothing(start):
    gm = start()
    gm.roll("Space", "6 6")
    before = list(campaign_members(gm.campaign))
    gm.click_hex("0303")
    gm.press("L")
    page = gm.hex_page()
    assert "3 hexes, 12 hours" in page
    assert "Mountains three hexes" in page
    assert "too far" in page
    assert len(gm.dock.hex_panel.preview.hexes[0]) == 21
    assert list(campaign_members(gm.campaign)) == before


def test_travel_goes_on_until_something_happens(start, qtbot):
    gm = start()
    gm.roll("Space", "6 6")
    gm.click_hex("0403")
    gm.roll("T", 6)
    assert gm.window.driver.travelling
    qtbot.waitUntil(lambda: gm.window.driver.wanted is not None)
    gm.answer(6)
    assert gm.number(gm.journey.hex) == "0304"
    assert "They find Shrine" in gm.result()
    assert not gm.window.driver.travelling
    gm.roll("T", 6)
    assert gm.number(gm.journey.hex) == "0403"


def test_a_route_camps_and_goes_on_the_next_day(start, qtbot):
    gm = start("0502")
    gm.roll("Space", "6 6")
    gm.campaign.edit(
        "compass", [gm.campaign.play.set_party(gm.campaign.play.party.but(compass=True))]
    )
    gm.roll("H", 3, 6)
    gm.click_hex("0505")
    gm.press("T")
    for faces in ("6", "6", "6 6", "6", "6"):
        qtbot.waitUntil(lambda: gm.window.driver.wanted is not None)
        gm.type(faces)
        gm.press("Return")  # once: on a busy machine the next step may already be asking
    assert (gm.journey.day, gm.number(gm.journey.hex)) == (2, "0505")


def overrule(gm, line, values):
    gm.click(line, gm.dock.status)
    for setting, field in gm.dock.status.popup.fields:
        if setting.label in values and setting.choices:
            gm.choose(field, values[setting.label])
        elif setting.label in values:
            gm.type(values[setting.label], into=field)
    gm.press("Return")
    gm.focus()


def test_the_gm_overrules_the_status_in_place(start):
    gm = start()
    gm.roll("Space", "1 3")
    overrule(gm, "Day 1", {"Day": "12", "Time": "15:00"})
    overrule(gm, "Intense rain", {"Weather": "sun"})
    overrule(gm, "Food", {"Food, in days for one": "3.5"})
    overrule(gm, "No fatigue", {"Fatigue of Thief": "2"})
    gm.click_hex("0503")
    gm.click("Put the party here")
    journey, party = gm.journey, gm.campaign.play.party
    assert (journey.day, journey.time, journey.weather) == (12, 9, (6, 3))
    assert (party.food, party.characters[2].fatigue) == (3.5, 2)
    assert gm.number(journey.hex) == "0503"
    assert "half speed" in gm.dock.waiting.toPlainText()


def test_fatigue_is_ticked_or_rolled(start):
    gm = start()
    gm.roll("Space", "2 1")
    gm.click("Cleric")
    gm.click("Only the ticked")
    gm.choose(gm.dock.moves.pace, "Forced")
    gm.roll("E", 6)
    gm.roll("R", 3, 1, 4, 6)
    assert [member.fatigue for member in gm.campaign.play.party.characters] == [1, 2, 0, 0]
    assert not gm.dock.question.isVisible()


def test_the_journal_takes_notes_is_searched_and_leads_to_the_hex(start, qtbot, monkeypatch):
    monkeypatch.setattr(
        "hexdesk.campaign.pages.search._READ_AT_A_TIME", 1
    )  # as if the journal were long
    gm = start()
    gm.roll("Space", "6 6")
    gm.roll("E", 6)
    gm.press("J")
    gm.type("we saw <i>a sad queen")
    gm.press("Return")
    assert gm.number(gm.journey.hex) == "0204"
    gm.roll("E", 6)
    gm.press("Ctrl+F")
    gm.type("day 1 QUEEN")
    journal = gm.dock.journal.prose
    qtbot.waitUntil(
        lambda: "queen" in journal.toPlainText() and "Shrine" not in journal.toPlainText()
    )
    assert "we saw <i>a sad queen" in journal.toPlainText()
    gm.follow(journal, "0204")
    assert gm.number(gm.window.session.hex) == "0204"


def test_the_dock_fits_a_small_screen_at_its_fullest(start):
    gm = start("0304")
    gm.roll("Space", "2 1")
    overrule(gm, "No fatigue", {"Fatigue of Thief": "1"})
    gm.roll("W", 2, 1)
    for prompt in (gm.dock.question, gm.dock.dice):
        assert prompt.isVisible()
        assert gm.window.minimumSizeHint().width() <= 1280
        assert gm.window.minimumSizeHint().height() <= 660
        gm.press("W")


def test_answering_a_result_keeps_it_in_view_and_its_dice_open(start):
    gm = start()
    gm.roll("Space", "6 6")
    gm.menu("hold")
    gm.roll("E", 1)
    gm.press("Ctrl+D", "J")
    gm.type("they hide")
    gm.press("Return", "Y")
    gm.click_hex("0201")
    gm.dock.tabs.setCurrentIndex(0)
    gm.follow(gm.dock.hex_panel.prose, "Show to players")
    assert "they hide" in gm.result()
    gm.follow(gm.dock.result, "Dismiss")
    assert "Encounter:" not in gm.result()
    assert last_entry(gm).step.text == "they hide"
    assert len(gm.campaign.knowledge.found) == 1


def test_a_die_that_can_no_longer_change_says_why(start):
    gm = start()
    gm.roll("E", "6 6", 6)
    gm.press("U")
    gm.click_hex("0505")
    gm.follow(gm.dock.result, "check die 1")
    assert "can no longer be changed" in gm.result()


def test_foraging_on_a_road_can_be_overruled_and_the_pace_outlives_reopening(start, launch):
    gm = start()
    gm.choose(gm.dock.moves.pace, "Foraging")
    gm.roll("E", "6 6")
    gm.follow(gm.dock.result, "Forage anyway")
    gm.answer(2, 6)
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0204", 6)
    assert launch(gm.campaign).dock.moves.pace.get() == "foraging"


def test_n_makes_camp_when_camp_is_due(start):
    gm = start(ask=False)
    gm.press("Space", "N", "N")
    assert gm.journey.phase == "night"


def test_only_purple_lines_tell_of_a_veer_or_a_true_name(start):
    gm = start("0303")
    site_id, site = next(iter(gm.world.sites.at(gm.hex("0202")).items()))
    gm.world.sites.put(site_id, site.but(player_name="Smoking mound")).apply()
    gm.roll("W", "1 3", 2, 6)
    aloud = " ".join(at.text for at in last_entry(gm).events if at.aloud)
    assert "travel north to 0302 (forest)" in aloud
    assert "Smoking mound" in aloud
    assert not [secret for secret in ("0202", "Kiln", "north-west") if secret in aloud]
    assert "but are at 0202" in gm.result()


def test_the_gms_veil_follows_steps_and_undo(start, qtbot):
    gm = start("0303")

    def unveiled():
        levels = gm.window.map.renderer.scene.levels
        return 0 if levels is None else int((levels > 0).sum())

    gm.roll("Space", "6 6")
    qtbot.waitUntil(lambda: unveiled() == 21)
    gm.press("Ctrl+Z")
    qtbot.waitUntil(lambda: unveiled() == 1)


def test_choosing_a_game_moves_none_of_the_others(vale):
    vale.window.resize(1280, 640)
    vale.press("Ctrl+2")
    choices = vale.dock.start.games.values()
    before = [choice.geometry() for choice in choices]
    for choice in choices:  # some have a long credit, which brings a scroll bar
        choice.click()
        vale.settle()
        assert [at.geometry() for at in choices] == before


def test_the_start_page_counts_the_party_as_it_is(vale):
    vale.press("Ctrl+2")
    assert "has 4 characters" in vale.dock.start.advice.text()
    play = vale.campaign.play
    play.party = play.party.but(characters=play.party.characters[:2])
    vale.click_hex("0105")
    assert "has 2 characters" in vale.dock.start.advice.text()
