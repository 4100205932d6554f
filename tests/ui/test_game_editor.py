"""Making and changing games through the editor alone."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.rules.engine import game_named, shipped_ids
from hexdesk.rules.journal import Step
from hexdesk.ui.games import editor, files
from hexdesk.ui.games.wording.chapters import CHAPTERS
from tests.support import even_world, fingerprint
from tests.ui.hands import LEFT, PLAIN
from tests.ui.rule_hands import RuleHands


@pytest.fixture
def gm(launch):
    return launch(Campaign(even_world("desert")))


def write_the_caravan(form):
    form.gm.click("New game from this", form.editor)
    form.type("Salt Road", "A caravan that travels by night.")

    form.chapter("The day").fill("6", "18").fill("day", "night").fill("24", "12").pick(
        "light", "dark"
    )
    assert form.complaints() == ["They add up to 12 hours, and not 24."]
    form.pick("+ period").type("blaze", "12").at("A plotted route").pick("dark", "light")

    form.chapter("Tracks").at("Fog radius").fill("Fog radius", "Morale")
    form.at("Morale").fill("20", "10").fill("Starts at", "6")
    form.pick("a setting, chosen in the dock", "a condition, shown in the dock")
    form.at("Clock runs").pick("More", "Remove this track")
    form.at().pick("+ track").type("Heat").pick("the party", "each character")
    form.pick("+ reminder").type("3", "sunstruck")
    form.pick("+ track").type("Star lore").fill("Starts at", "2")
    form.pick("a condition, shown in the dock", "a score, kept in the party’s form")
    form.chapter("Sight").pick("within", "by lines of sight")

    form.chapter("Weather").pick("+ kind of weather").type("still")
    form.pick("+ kind of weather").type("sandstorm").pick("as far as ever", "no more than…").type(
        "0"
    )
    form.pick("+ table to roll it each day")

    form.chapter("Travel · 1 mistake")
    assert form.complaints()[0].startswith("There is no subject or number called “Clock runs”")
    form.at("If Clock runs").pick("Clock runs", "Morale").fill("0", "2").fill("0", "2")
    form.at("slow ground").fill("slow", "dunes").fill("3", "6")
    form.at().pick("+ change of speed", "Allow no travel")
    form.at("allow no travel").pick("+ condition", "The weather is", "sandstorm")

    form.chapter("Supplies").pick("+ supply").type("Water", "4", "skins")
    form.at("Water", "refilled").pick("+ condition", "They are by", "fresh water")
    form.at("Water", "go short").pick("+ effect", "Add to", "Heat").type("2")
    form.at().pick("+ supply").type("Fodder").pick("Each character", "The party")
    form.at("Fodder", "go short").pick("+ effect", "Take from", "Morale")

    form.chapter("Actions").at("Next day").fill("Next day", "Pitch the awnings")
    form.pick("More", "Stop for it each day of a route").pick("+ effect", "Take from", "Heat")
    form.at().pick("+ action").type("Tell tales", "2").pick("none", "H")
    form.pick("+ effect", "Add to", "Morale").type("d3")

    form.chapter("Tables").pick("+ table").type("Omens").pick("+ row").type("1", "2")
    form.pick("+ effect", "Offer a choice").type("A stranger begs for water")
    form.at("On “Yes”").pick("+ effect", "Take from", "Water").pick(
        "+ effect", "Do something later"
    )
    form.at("On “Yes”", "after").pick("+ effect", "Learn where they are")
    form.at("On “No”").pick("+ effect", "Take from", "Morale")

    form.chapter("Checks").pick("+ check", "A roll").type("Reading the stars")
    form.pick("a hex is entered", "they set out").pick("+ condition", "The time is", "dark")
    form.pick("More", "Roll several, and keep the best").type("Star lore")
    form.fill("Number", "5").pick("or less", "or more").pick("+ effect", "Go astray")
    form.pick("+ check", "A save for each character").type("The sun")
    form.pick("a day ends", "a period ends").pick("+ condition", "The time is", "blaze")
    form.pick("+ condition", "This period has had", "travel").pick("+ effect", "Add to", "Heat")
    form.pick("+ check", "Something that just happens").type("Omen")
    form.pick("a day starts", "“Tell tales” is done").pick("+ effect", "Roll on a table", "Omens")


def test_a_caravan_that_travels_by_night_is_written_tried_and_played(gm, qtbot):
    form, before = RuleHands(gm), fingerprint(gm.campaign)
    write_the_caravan(form)
    assert (
        "When they set out, if the time is dark, roll d6 (the best of Star lore).\n"
        "On 5 or more, nothing happens.\nOtherwise, go astray to left or right for one hex."
    ) in form.reading()
    gm.click("Try a week", form.editor)
    qtbot.waitUntil(lambda: "miles a day" in form.editor.week.figures.text(), timeout=30_000)
    assert "in 100% of weeks" in form.editor.week.figures.text()  # four skins last four days
    assert fingerprint(gm.campaign) == before
    gm.confirm(form.editor)
    assert (list(gm.campaign.definitions), len(gm.campaign.history.done)) == (["salt-road"], 1)

    def play(key, **dice):
        gm.press(key)
        while wanted := gm.window.driver.wanted:
            faces = dice.get(wanted.name)
            gm.window.driver.supply([[faces.pop(0)] if faces else None])
        assert not any(dice.values())
        return gm.campaign.play.party

    gm.press("Ctrl+2", "Ctrl+D")
    gm.window.session.select(gm.hex("1616"))
    gm.click("Salt Road")
    gm.click("Place the party")
    gm.window.map.setFocus()
    assert play("W", weather=[1], reading=[2, 5]).stocks == {"Water": 16, "Fodder": 7}
    assert (gm.number(gm.journey.hex), gm.journey.hour, gm.journey.lost) == ("1615", 6, False)
    now = gm.campaign.now
    assert now.game.before_move(now, plotted=True) is None  # the night is for travel
    play("W", reading=[4, 1], veer=[1])
    now = gm.campaign.now
    assert gm.journey.lost
    assert now.game.before_move(now, plotted=True).verb == "night"  # and the day for rest
    play("W")
    assert play("H", morale=[3], omens=[2]).tracks["Morale"] == 9
    assert gm.journey.hour == 20
    gm.click("Yes", gm.dock)
    assert play("N").stocks == {"Water": 11, "Fodder": 6}
    assert "The sun" in gm.campaign.now.game.questions(gm.campaign.now)[0].text
    assert [at.tracks["Heat"] for at in play("R", sun=[9, 10, 20, 1]).characters[::3]] == [1, 1]
    play("W", weather=[6])
    assert (gm.journey.lost, gm.journey.weather, gm.journey.hour) == (True, "sandstorm", 0)
    play("N")
    assert not gm.journey.lost  # the stranger has shown them the way


def test_looking_through_every_shipped_game_changes_nothing_and_fits(gm):
    gm.click("Other games", gm.form("house_rules"))
    assert isinstance(QApplication.activeModalWidget(), editor.GameEditor)
    QApplication.activeModalWidget().close()
    gm.focus()
    form = RuleHands(gm)
    assert form.editor.minimumSizeHint().width() <= 800
    for name in shipped_ids():
        gm.choose(form.editor.game, game_named(name).title)
        for chapter in CHAPTERS:
            form.chapter(chapter.title)
            boxes = [at.box for at in (*form.page.text.words, *form.page.text.blanks)]
            assert max(box.right() for box in boxes) < form.page.viewport().width()
    assert not form.editor.holds_changes()
    gm.confirm(form.editor)
    assert not gm.campaign.history.done


def test_house_rules_of_a_game_in_play_keep_the_journey_whole(gm):
    gm.press("Ctrl+2")
    gm.window.driver.run(start_step("mausritter", gm.hex("1616"), 1))
    gm.window.driver.run(Step(verb="adjust", text="Meals 5"))
    before = fingerprint(gm.campaign)
    form = RuleHands(gm, "house_rules")
    form.chapter("Supplies").fill("Meals", "Hungry")
    assert form.editor.chapters.item(5).text() == "Tracks · 1 mistake"
    form.type(" work").chapter("Checks")
    assert "add d3 (the forage roll) to Hungry work." in form.reading()
    form.chapter("Tables").at("Hour of the sign", "1–6", "Hour of the sign", "1–6")
    form.pick("+ effect", "Roll on a table", "Encounter check")
    assert "for ever: " in form.complaints()[0]
    form.chapter("About")
    gm.confirm(form.editor)
    assert "could go on for ever" in form.editor.complaint.text()
    assert form.page.chapter.title == "Tables"
    gm.press("Ctrl+Z")
    assert not form.complaints()
    gm.click("Cancel", form.editor)
    gm.click("Apply", QApplication.activeModalWidget())
    assert gm.campaign.play.party.stocks == {"Hungry work": 5}
    gm.campaign.undo()
    assert fingerprint(gm.campaign) == before


def test_a_game_goes_out_is_dropped_back_and_is_deleted_once_it_is_not_played(
    gm, tmp_path, monkeypatch
):
    file = tmp_path / "mine.yaml"
    monkeypatch.setattr(files, "ask_to_save", lambda *_: file)
    form = RuleHands(gm)
    gm.click("New game from this", form.editor)
    form.type("Cairn")
    gm.click("Export", form.editor)
    assert not form.editor.close()
    gm.click("Discard", QApplication.activeModalWidget())
    gm.focus()
    assert not gm.campaign.definitions
    gm.window.intake.take([file])
    gm.window.driver.run(start_step("cairn-2", gm.hex("1616"), 1))
    form = RuleHands(gm)
    gm.click("Delete", form.editor)
    assert "is in use: The party must first end" in form.editor.complaint.text()
    form.fill("Cairn", "Barrow")
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(file)])
    form.editor.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dragged, LEFT, PLAIN))
    gm.settle()
    assert not form.editor.holds_changes()
    gm.confirm(form.editor)
    gm.campaign.undo()
    form = RuleHands(gm)
    form.editor.take(file)
    monkeypatch.setattr(editor, "choose", lambda *_, risky, icon: risky)
    gm.click("Delete", form.editor)
    gm.confirm(form.editor)
    assert not gm.campaign.definitions
