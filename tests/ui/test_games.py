"""Defined games in the window."""

import json

from hexdesk.cli.play import report
from hexdesk.ui.games import files
from hexdesk.ui.play.keys import MOVE_KEYS
from tests.support import DATA

JOURNEYS = {"mausritter": "Mausritter", "cairn": "Cairn", "old-school": "Old-school", "5e": "5E"}
KEYS = {"night": "N", "rest": "N", "explore": "X", "forage": "H"}


def play_by_keys(gm, line):
    verb, *words = line.split()
    dice = {name: faces.split(",") for name, _, faces in (at.partition("=") for at in words)}
    driver = gm.window.driver
    driver.pace = next((word for word in words if word in ("slow", "fast")), "")
    direction = verb == "go" and gm.world.grid.parse_direction(words[0])
    gm.press(KEYS.get(verb) or next(key for key, to in MOVE_KEYS.items() if to == direction))
    while wanted := driver.wanted:
        faces = dice.get(wanted.name, [])
        driver.supply([[int(faces.pop(0)) for _ in wanted.dice.sides] if faces else None])
    return report(gm.campaign, gm.campaign.journal[len(gm.campaign.journal) - 1])


def test_the_worked_journeys_pass_through_the_dock_with_physical_dice(launch):
    gm = launch(DATA / "wilds.txt")
    gm.press("Ctrl+2", "Ctrl+D")
    gm.click_hex("0808")
    for game, title in JOURNEYS.items():
        gm.click(title)
        assert ("Creative Commons" in gm.dock.start.credit.text()) == (game in ("mausritter", "5e"))
        gm.click("Place the party")
        gm.window.map.setFocus()
        for line in (DATA / f"{game}.journey").read_text().splitlines()[1:]:
            step, expected = line.split("#")
            actual, expected = play_by_keys(gm, step), json.loads(expected)
            assert {field: actual[field] for field in expected} == expected, step
        while gm.journey:
            gm.campaign.undo()
        gm.click_hex("0808")


def test_a_game_goes_out_comes_back_changed_and_has_its_own_party_form(vale, tmp_path, monkeypatch):
    gm, file = vale, tmp_path / "mine.yaml"
    monkeypatch.setattr(files, "ask_to_save", lambda *_: file)
    monkeypatch.setattr(files, "ask_to_open", lambda *_: file)
    dialog = gm.form("export_game")
    gm.choose(dialog.game, "5E")
    gm.confirm(dialog)
    text = (
        file.read_text("utf-8").replace("id: 5e", "id: mine").replace("5E compatible", "Ice & Fire")
    )
    file.write_text(text, "utf-8")
    gm.press("Ctrl+2")
    gm.click_hex("0303")
    assert gm.dock.start.games["free"].isChecked()
    gm.menu("import_game")
    gm.settle()
    gm.dock.start.games["mine"].click()
    gm.click("Place the party")
    dialog = gm.form("party")
    dialog.member_tracks[1]["Constitution save"].put(5)
    dialog.game_fields.stocks["Water"].put(3)
    dialog.game_fields.tracks["Guide"].put(True)
    gm.confirm(dialog)
    party = gm.campaign.play.party
    assert (gm.journey.game, party.stocks["Water"], party.tracks) == ("mine", 3, {"Guide": 1})
    assert [member.tracks for member in party.characters[:2]] == [{}, {"Constitution save": 5}]
