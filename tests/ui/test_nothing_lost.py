"""Nothing entered is lost by leaving a field, a tool or a mode, or by saving or closing."""

import numpy as np
import pytest
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from hexdesk.campaign.fog import reveal_hexes, set_rumour
from hexdesk.storage.format.packing import campaign_members
from hexdesk.storage.reading import load_campaign
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.fields import Check, Choice, Field, Number
from hexdesk.world.things import Label, Region
from tests.ui.test_review import cell, click


def fields_in(panel):
    found = (at for at in panel.findChildren(QWidget) if isinstance(at, Field))
    return [at for at in found if at.isVisible() and at.isEnabled()]


def enter(gm, field):
    """Something new, without confirming it or leaving the field."""
    before = field.get()
    if isinstance(field, Check):
        field.click()
    elif isinstance(field, Choice):
        field.setCurrentIndex(index := (field.currentIndex() + 1) % field.count())
        field.activated.emit(index)
    else:
        gm.type("7" if isinstance(field, Number) else "Mirk", into=field)
    assert field.get() != before or field.count() == 1
    return field.get()


def wander(gm):
    """Every way of leaving, with an edit elsewhere and its undoing on the way."""
    gm.press("Escape", "Escape", "T")
    gm.window.toolbox.palette.choose(list(gm.world.terrains.ordered())[-1])
    gm.click_hex("0605")
    gm.press("Ctrl+Z", "V")
    gm.click_hex("0604")
    gm.press("Ctrl+2", "Ctrl+1")


def test_every_option_of_every_tool(vale):
    toolbox, tried = vale.window.toolbox, set()
    for tool in toolbox.tools[Mode.EDIT]:
        vale.press(tool.key)
        entered = {}
        for field in fields_in(toolbox.edit_panel):
            if field not in tried:
                entered[field] = enter(vale, field)
        if entered:
            entered = {field: field.get() for field in entered if field.isVisible()}
            wander(vale)
            vale.press(tool.key)
            assert {field: field.get() for field in entered} == entered, tool.title
            tried |= entered.keys()
    assert len(tried) >= 19


@pytest.mark.parametrize("place", [None, "0201"])
def test_every_field_of_the_inspector_is_in_the_campaign_at_once(vale, place):
    def select():
        vale.window.session.select(place and vale.hex(place))
        vale.settle()

    select()
    entered = {}
    for field in fields_in(vale.window.side_panel):
        before = list(campaign_members(vale.campaign))
        entered[field] = enter(vale, field)
        assert list(campaign_members(vale.campaign)) != before, field.accessibleName()
    wander(vale)
    select()
    assert {field: field.get() for field in entered} == entered
    assert len(entered) >= (19 if place else 2)


@pytest.mark.parametrize("tick_first", [False, True])
def test_a_new_region_keeps_its_name_and_secrecy(vale, tmp_path, tick_first):
    vale.press("N")
    tool, secret = vale.window.toolbox.tool, Region(name="Mirk", gm_only=True)
    if tick_first:
        vale.click("GM-only", tool.name.parent())
    tool.name.setFocus()
    vale.type("Mirk")
    if not tick_first:
        vale.click("GM-only", tool.name.parent())
    vale.window.documents.save_to(tmp_path / "a.hexdesk")
    assert list(load_campaign(tmp_path / "a.hexdesk").world.regions.values()) == [secret]
    vale.press("Return", "Escape", "N")
    vale.drag("0101", "0102", release=False)
    vale.press("Escape")
    vale.release("0102")
    vale.drag("0101", "0102")
    vale.press("Ctrl+Z")
    vale.drag("0301", "0302")
    assert vale.world.region_at(vale.hex("0302")) == secret
    vale.choose(tool.region, "New region")
    vale.drag("0501")
    assert list(vale.world.regions.values()) == [secret, Region(name="Region 2")]


def test_a_label_typed_before_its_click_waits_while_another_is_looked_at(vale):
    labels = vale.world.labels
    vale.campaign.edit("", [labels.put(90, Label(text="Old", hex=vale.hex("0404")))])
    vale.press("X")
    tool = vale.window.toolbox.tool
    vale.type("The lich", into=tool.text)
    tool.fields["gm_only"].click()
    vale.click_hex("0404")
    assert tool.text.get() == "Old"
    vale.click_hex("0202")
    assert (labels[91].text, labels[91].gm_only) == ("The lich", True)
    vale.press("Return", "Escape")
    assert tool.text.get() == ""


def test_a_rumour_that_was_not_marked_is_offered_again(start):
    gm = start("0204")
    gm.press("K")
    gm.click_hex("0505")
    gm.type("a dead wood", into=QApplication.activePopupWidget().focusWidget())
    gm.press("Escape")
    gm.focus()
    gm.click_hex("0504")
    gm.press("Return")
    assert list(gm.campaign.knowledge.rumours) == [gm.hex("0504")]
    assert gm.window.toolbox.tool.text.get() == ""
    assert "a dead wood" in str(list(gm.campaign.knowledge.rumours.values()))


def test_a_number_in_the_table_of_terrains_needs_no_enter(vale):
    vale.menu("review")
    place = vale.hex("0101")
    vale.type("1250", click(vale, cell(vale, vale.world.terrain_at(place).name, "Height")))
    assert (vale.world.terrain_at(place).height, len(vale.campaign.history.done)) == (1250, 1)


@pytest.mark.parametrize("form", ["terrains", "setup"])
def test_escape_and_the_close_button_ask_before_they_drop_a_forms_changes(vale, form):
    def answer(button):
        QApplication.activeModalWidget().button(QMessageBox.StandardButton[button]).click()
        vale.settle()

    vale.form(form)
    vale.press("Escape")
    assert not QApplication.activeModalWidget()
    for button in ("Discard", "Apply"):
        dialog = vale.form(form)
        enter(vale, next(at for at in fields_in(dialog) if isinstance(at, Number)))
        vale.press("Escape")
        answer("Cancel")
        QApplication.sendEvent(dialog.windowHandle(), QCloseEvent())
        answer(button)
        assert not QApplication.activeModalWidget()
        assert vale.campaign.modified == (button == "Apply")
        vale.focus()


def test_the_crop_warning_names_all_that_goes(launch, tmp_path):
    lines = [f"0{column}0{row} grass" for column in range(1, 7) for row in range(1, 4)]
    lines += ['0602 grass "The Outer Down"', '0501-0503 road "Drove Road"', "0101-0601 river"]
    (tmp_path / "crop.txt").write_text("\n".join(lines))
    gm = launch(tmp_path / "crop.txt")
    gm.campaign.edit("", set_rumour(gm.campaign, gm.hex("0603"), "Gold"))
    gm.campaign.edit("", reveal_hexes(gm.campaign, np.array([3, 4])))
    dialog = gm.form("setup")
    gm.type("-2", into=dialog.sides["Right"])
    assert dialog.outcome.text().endswith(
        "Cropping removes 1 label (“The Outer Down”), 1 rumour (“Gold”), "
        "1 hex of the players' map, 1 road (“Drove Road”), 1 river in part and 6 painted hexes."
    )
    assert dialog.outcome.height() >= dialog.outcome.heightForWidth(dialog.outcome.width())
