import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from hexdesk.rules.engine import GAMES
from hexdesk.rules.party import Quest


def leaves(value, place=()):
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(part, (*place, key))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from leaves(part, (*place, at))
    else:
        yield place


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_has_a_field_and_an_untouched_form_changes_nothing(vale, game):
    dialog = vale.form("house_rules")
    vale.choose(dialog.game, game.title)
    for section, *place in leaves(game.standard_rules):
        fields = dialog.forms[game.id][section].fields
        assert tuple(place) in fields or tuple(place[:-1]) in fields
    vale.confirm(dialog)
    assert not vale.campaign.modified


def test_a_house_rule_is_checked_played_and_reset(start):
    gm = start()
    dialog = gm.form("house_rules")
    forms = dialog.forms["hexy"]
    gm.type("2", into=forms["time"].fields["normal",])
    gm.type("2x", into=forms["supplies"].fields["hunt",])
    gm.confirm(dialog)
    assert "'2x' is not dice" in dialog.complaint.text()
    gm.type("d6", into=forms["supplies"].fields["hunt",])
    gm.confirm(dialog)
    assert gm.campaign.house_rules == {"hexy": {"time": {"normal": 2}}}
    gm.roll("E", "6 6", 6)
    assert gm.journey.time == 2

    dialog = gm.form("house_rules")
    assert dialog.sections.item(0).text().endswith("(changed)")
    gm.click("Reset all", dialog)
    assert not dialog.sections.findItems("(changed)", Qt.MatchFlag.MatchContains)
    gm.confirm(dialog)
    assert gm.campaign.house_rules == {}


def test_the_party_is_edited_as_one_step(vale):
    dialog = vale.form("party")
    vale.click("Add", dialog)
    vale.type("Odo")
    dialog.members[-1][1]["injured"].click()
    [at for at in vale.buttons(dialog) if "earlier" in at.accessibleName()][-1].click()
    dialog.gear.fields["compass",].click()
    vale.confirm(dialog)
    party = vale.campaign.play.party
    assert [member.name for member in party.characters][-2:] == ["Odo", "Wizard"]
    assert party.characters[3].injured
    assert party.compass
    vale.press("Ctrl+Z")
    assert len(vale.campaign.play.party.characters) == 4


def test_the_partys_form_leaves_its_quests_alone(vale):
    play, quests = vale.campaign.play, (Quest(text="Find the bell"),)
    vale.campaign.edit("quest", [play.set_party(play.party.but(quests=quests))])
    dialog = vale.form("party")
    assert list(dialog.supplies.get()) == ["food", "water", "waterskins"]
    vale.confirm(dialog)
    assert play.party.quests == quests


def test_a_table_is_written_checked_assigned_and_rolled(start):
    gm = start()
    gm.click_hex("0204")
    dialog = gm.form("tables")
    editor = dialog.editor
    gm.click("New", dialog)
    gm.type("Road")
    gm.press("Return")
    gm.type("d4", into=editor.dice)
    editor.rows.setPlainText("1-2 [Road]\n2 Crows")
    problems = editor.problems.text()
    assert "no row for 3–4" in problems
    assert "more than one row for 2" in problems
    assert "Road → Road" in problems
    editor.rows.setPlainText("1-3 Crows\n2d6 <b>wolves")
    assert editor.problems.text() == "Every roll has exactly one row."

    dialog.tabs.setCurrentIndex(1)
    gm.choose(dialog.assignments.list, "Hex 0204")
    gm.choose(dialog.assignments.tables["day"], "Road")
    dialog.tabs.setCurrentIndex(0)
    gm.type("High road", into=editor.name)
    gm.confirm(dialog)
    assert list(gm.world.tables) == ["high road"]
    gm.roll("E", "6 6", 1, 4, 9)
    assert "Encounter: 9 <b>wolves" in gm.result()


def test_looking_at_built_in_tables_does_not_copy_them(vale):
    dialog = vale.form("tables")
    vale.choose(dialog.editor.list, "Forest by day")
    vale.confirm(dialog)
    assert not vale.campaign.modified


def test_about_credits_the_games_and_the_artists(vale):
    from PySide6.QtWidgets import QTextBrowser

    text = vale.form("about").findChild(QTextBrowser).toPlainText()
    assert all(name in text for name in ("brine", "David Lombardo", "Delapouite", "Lucide"))


def test_a_way_of_travel_is_made_taken_left_and_taken_again(start):
    gm = start(game="Brighter Worlds", ask=False)
    gm.press("Ctrl+P")
    gm.focus()
    dialog = gm.form("ways")
    dialog.list.setCurrentRow(1)
    assert "In Hexy" in dialog.own_rule.text()
    gm.click("Copy", dialog)
    gm.type("Cart")
    gm.confirm(dialog)
    assert "Two ways of travel are called Cart" in dialog.complaint.text()
    gm.type("Camels", into=dialog.name)
    gm.type("2", into=dialog.fields["speed"])
    dialog.terrain["wetland"].click()
    gm.confirm(dialog)
    camels = gm.campaign.ways[-1]
    assert (camels.name, camels.speed, "wetland" in camels.terrain) == ("Camels", 2, False)

    dialog = gm.form("party")
    gm.choose(dialog.way, "Camels")
    gm.confirm(dialog)
    assert gm.campaign.now.way == camels
    gm.click("Camels…")
    menu = gm.dock.moves.findChild(QMenu)
    next(action for action in menu.actions() if action.text().startswith("On foot")).trigger()
    menu.close()
    assert "Camels" in gm.shown_sites()
    gm.click("Take Camels")
    assert "Camels" not in gm.shown_sites()
    gm.press(*["Ctrl+Z"] * 4)
    assert camels not in gm.campaign.ways


def test_deleting_a_way_of_travel_shows_the_next(vale):
    dialog = vale.form("ways")
    for row in (5, 1):
        dialog.list.setCurrentRow(row)
        vale.click("Delete", dialog)
        assert dialog.name.text() == dialog.list.currentItem().text()
    vale.confirm(dialog)
    assert [way.id for way in vale.campaign.ways] == ["foot", "cart", "river-boat", "ship"]
