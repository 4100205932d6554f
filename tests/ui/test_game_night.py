"""The dock's layout in every game, and what the GM does beside the steps of a journey."""

import random

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit

from hexdesk.base.bundled import SAMPLE_MAPS
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.movers import add_mover, new_mover
from hexdesk.rules.engine import game_ids
from hexdesk.rules.journal import Step
from hexdesk.ui.rich_text.prose import Prose
from hexdesk.ui.widgets.fitted import FittedButton
from tests.support import even_world, fingerprint, random_step
from tests.ui.hands import LEFT, SHIFT


def shown(gm, *kinds):
    parts = (gm.dock, gm.dock.moves)
    found = (at for part in parts for kind in kinds for at in part.findChildren(kind))
    return [widget for widget in found if widget.isVisible()]


def places(gm):
    controls = shown(gm, QAbstractButton, QComboBox, QLineEdit)
    return {at: QRect(at.mapTo(gm.window, QPoint()), at.size()) for at in controls}


def check_nothing_is_clipped(gm):
    assert (gm.window.width(), gm.window.height()) == (1280, 720)
    assert gm.window.minimumSizeHint().height() <= 660
    controls = places(gm)
    for control, place in controls.items():
        assert control.visibleRegion().boundingRect() == control.rect(), control
        assert [at for at in controls.values() if at.intersects(place)] == [place], control
    for button in shown(gm, FittedButton):
        assert button.text().replace("&&", "&").split() == button.words.split()
        lines = button.fontMetrics().size(0, button.text())
        assert lines.width() < button.width(), button.words
        assert lines.height() <= button.height(), button.words
    for words in shown(gm, QLabel):
        assert words.heightForWidth(words.width()) <= words.height(), words.text()
    for prose in shown(gm, Prose):
        assert prose.horizontalScrollBar().maximum() == 0, prose.toPlainText()
    assert gm.dock.result.height() >= 100


def test_nothing_is_clipped_and_no_control_moves_in_any_game(launch):
    gm = launch(SAMPLE_MAPS / "saltmarch.hexdesk")
    driver, rng = gm.window.driver, random.Random(1)
    gm.window.help.guide.finish()
    gm.window.setUpdatesEnabled(False)  # only the geometry is wanted
    for game in game_ids():
        gm.campaign.edit("end", gm.campaign.play.end_journey())
        driver.run(start_step(game, gm.hex("1006"), seed=2))
        before = {}
        for step in range(30):
            if step % 15 == 0:
                gm.window.text_size.choose(200 if step else 100)
            driver.ask = step % 5 == 4
            driver.run(random_step(rng, gm.campaign))
            for _ in range(4):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            check_nothing_is_clipped(gm)
            now = places(gm)
            moved = [at for at in now if now[at] != before.get(at, now[at])]
            assert not moved, (game, step, [at.text() for at in moved])
            before = now
            while driver.asked:
                driver.supply([None] * len(driver.asked))
                before = {at: place for at, place in before.items() if at.isVisible()}


def test_the_page_runs_from_what_is_said_to_what_is_hidden_and_folds_the_dice(start):
    gm = start("0204")
    gm.press("E")
    assert [at.name for at in gm.window.driver.asked] == ["weather", "check"]
    gm.type("661")
    gm.press("Return")
    assert [at.name for at in gm.window.driver.asked][1:] == ["surprise", "reaction"]
    gm.type("- 6 6 2")
    gm.press("Return")
    assert not gm.window.driver.asked

    page = " ".join(gm.dock.result.toPlainText().split())
    order = [
        "READ OUT",
        "They travel",
        "Encounter:",
        "FOR YOU ALONE",
        "Reaction: hostile",
        "Shrine (s",
    ]
    assert sorted(order, key=page.index) == order
    assert "navigation" not in page
    assert gm.dock.reasons.line.words.startswith("weather 6 6 · check 1 · ")
    assert not gm.dock.reasons.isVisible()
    gm.click("weather 6 6")
    assert "No navigation roll: following the road" in gm.dock.reasons.toPlainText()

    def rolls():
        return {at.name: at.faces for at in gm.campaign.journal[2].rolls}

    first = rolls()
    for _ in range(12):
        if rolls() == first:
            gm.follow(gm.dock.result, "Reroll reaction")
    assert [name for name, faces in rolls().items() if faces != first[name]] == ["reaction"]


def test_the_party_is_dragged_a_hex_along_a_route_or_at_no_cost(start, qtbot):
    gm = start(game="Brighter")
    gm.drag("0105", "0204")
    gm.answer("3 4")
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0204", 1)
    gm.drag("0204", "0502", modifier=SHIFT)
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0502", 1)
    gm.drag("0502", "0504", release=False)
    gm.press("Escape")
    gm.release("0504")
    assert gm.number(gm.journey.hex) == "0502"
    gm.drag("0502", "0504")
    gm.answer("3 4")
    qtbot.waitUntil(lambda: bool(gm.window.driver.asked))
    gm.answer("3 4")
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0504", 3)


def test_from_afar_a_click_on_a_markers_rim_moves_nothing(launch):
    campaign = Campaign(world := even_world(size=60))
    place, lair = world.grid.hex(10, 10), world.grid.hex(50, 50)
    campaign.edit("dragon", add_mover(campaign, new_mover(campaign, "dragon", lair)))
    gm = launch(campaign)
    gm.press("Ctrl+2")
    gm.window.driver.run(start_step("free", place, 1))
    view, before = gm.window.map, fingerprint(campaign)
    view.zoom(2 / view.camera.scale)

    def shaky_click(on):
        rim = view.position_of(on).toPoint() + QPoint(0, 3)
        QTest.mousePress(view, LEFT, pos=rim)
        QTest.mouseMove(view, rim + QPoint(0, 3))
        QTest.mouseRelease(view, LEFT, pos=rim + QPoint(0, 3))
        gm.settle()

    gm.window.session.select(None)
    shaky_click(place)
    assert (gm.window.session.hex, gm.window.driver.travelling) == (place, False)
    gm.press("Shift+V")
    shaky_click(lair)
    assert gm.window.toolbox.mover.marks.chosen == 1
    assert fingerprint(campaign) == before


def right_click(gm, number, entry, sextant=None):
    QTest.mouseClick(gm.window.map, Qt.MouseButton.RightButton, pos=gm.at(number, sextant))
    menu = QApplication.activePopupWidget()
    entries = {at.text().partition("\t")[0]: at for at in menu.actions()}
    menu.close()
    entries[entry].trigger()
    gm.focus()
    return entries


def test_a_right_click_offers_what_can_be_done_there(vale, start):
    right_click(vale, "0503", "Add a site here", 2)
    ((site_id, site),) = vale.world.sites.at(vale.hex("0503")).items()
    assert site.sextant == 2
    right_click(vale, "0503", "Make it secret", 2)
    assert vale.world.sites[site_id].visibility == "secret"

    right_click(vale, "0503", "See it in Play mode")
    gm = start(game="Brighter", ask=False)
    assert "Travel here" not in right_click(gm, "0105", "Rest")
    assert gm.journey.rests == 1
    assert "Delete the site" not in right_click(gm, "0503", "Show to players", 2)
    assert site_id in gm.campaign.knowledge.found
    right_click(gm, "0502", "Put the party here")
    assert gm.number(gm.journey.hex) == "0502"


def test_quests_rolls_and_what_mattered(start, qtbot):
    gm = start("0304")
    site_id, site = next(iter(gm.world.sites.at(gm.journey.hex).items()))
    hooked = site.but(hook="Gold lies in [[Kiln|a mound]]")
    gm.campaign.edit("hook", [gm.world.sites.put(site_id, hooked)])
    gm.follow(gm.dock.result, "They hear it")
    assert "They hear it" not in dict(gm.dock.result.links)
    gm.menu("quest")
    gm.type("Find <b>Ada")
    gm.press("Return")
    gm.follow(gm.dock.quests.prose, "Done")
    gm.follow(gm.dock.quests.prose, "Reword")
    gm.type(" of ash")
    gm.press("Return")
    quests = [(at.text, at.done) for at in gm.campaign.play.party.quests]
    assert quests == [("Gold lies in a mound of ash", False), ("Find <b>Ada", True)]
    assert "Find <b>Ada" in gm.dock.quests.prose.toPlainText()

    gm.press("Space", "Ctrl+R")  # while the weather dice are awaited
    entries = len(gm.campaign.journal)
    gm.type("d1+41")
    gm.press("Return")
    assert "d1+41: 42" in gm.dock.roll_box.card.toPlainText()
    assert len(gm.campaign.journal) == entries
    gm.answer("6 6")
    assert gm.journey.weather == (6, 6)
    gm.press("Ctrl+R")
    gm.type("rumou")
    gm.press("Down", "Return")
    assert gm.dock.roll_box.card.toPlainText().startswith("Rumours:")

    gm.window.driver.run(Step(verb="reveal", hex=site.hex, numbers=(site_id,)))
    gm.dock.search_journal()
    journal = gm.dock.journal.prose
    assert "They eat" in journal.toPlainText()
    gm.click("What mattered")
    qtbot.waitUntil(lambda: "They eat" not in journal.toPlainText())
    assert "They learn of" in journal.toPlainText()
    assert "Quest done" in journal.toPlainText()
