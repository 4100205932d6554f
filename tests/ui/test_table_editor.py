import pytest
from PySide6.QtCore import Qt


@pytest.fixture
def form(vale):
    form = vale.form("tables")
    vale.click("New", form)
    return form


def rows_of(table):
    return [(row.low, row.text) for row in table.rows]


def test_the_dice_follow_the_rows_until_the_gm_types_some(vale, form):
    editor = form.editor
    editor.rows.setPlainText("Wolves\n20 pikemen\nPedlar")
    assert rows_of(editor.own["table 1"]) == [(1, "Wolves"), (2, "20 pikemen"), (3, "Pedlar")]
    assert editor.dice.get() == "d3"
    editor.rows.setPlainText("2-6 Owl\n7-12 Elk")
    assert editor.dice.get() == "2d6"
    vale.type("d6", into=editor.dice)
    editor.rows.setPlainText("2-6 Owl\n7-12 Imp")
    assert "never comes up on d6" in editor.problems.text()
    vale.click("Use 2d6", form)
    vale.confirm(form)
    assert vale.world.tables["table 1"].dice == "2d6"


def test_a_table_with_a_modifier_keeps_its_dice_when_a_word_changes(vale, form):
    vale.type("d6", into=form.editor.dice)
    form.editor.rows.setPlainText("1-6 Owl\n7-8 Elk")
    vale.confirm(form)
    form = vale.form("tables")
    form.editor.rows.setPlainText("1-6 Owls\n7-8 Elk")
    assert form.editor.own["table 1"].dice == "d6"


def test_a_pasted_title_names_a_new_table_and_further_tables_come_too(vale, form):
    form.editor.rows.setPlainText("Fen\n1 [Moor]\n2 Elk\n\nMoors\n1 Imp\n2 Cow")
    form.editor.rows.setPlainText("Fen\n1 [Moor]\n2 Elk\n\nMoor\n1 Imp\n2 Cow")
    assert "also makes Moor" in form.editor.remarks.text()
    vale.confirm(form)
    assert set(vale.world.tables) == {"fen", "moor"}


def test_a_guess_is_overruled_with_a_tick(form, qtbot):
    editor = form.editor
    editor.rows.setPlainText("Old road\nWolves\nBears\nElves\nOrcs")
    assert editor.dice.get() == "d5"
    editor.guesses.item(0).setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(lambda: editor.dice.get() == "d4")
    assert editor.name.get() == "Old road"


def test_a_tables_call_to_itself_follows_its_name(vale, form):
    form.editor.rows.setPlainText("1 Owl\n2 [Table 1] twice")
    vale.type("Fen", into=form.editor.name)
    vale.press("Return")
    form.editor.rows.appendPlainText("3 Elk")
    assert rows_of(form.editor.own["fen"]) == [(1, "Owl"), (2, "[Fen] twice"), (3, "Elk")]


def test_text_that_holds_no_table_is_kept_until_it_is_mended(vale, form):
    text = "1. Owl\n99999999. Elk"
    form.editor.rows.setPlainText(text)
    vale.choose(form.editor.list, "Forest by day")
    vale.confirm(form)
    assert "Table 1 cannot be read" in form.complaint.text()
    assert form.editor.rows.get() == text


def test_a_long_text_is_read_before_the_form_closes(vale, form):
    form.editor.rows.setPlainText("\n".join(f"Name number {at}" for at in range(600)))
    vale.confirm(form)
    assert vale.world.tables["table 1"].dice == "d600"


def test_neither_escape_nor_closing_loses_an_assignment(vale):
    form = vale.form("tables")
    form.tabs.setCurrentIndex(1)
    vale.choose(form.assignments.chance, "35 or less")
    vale.press("Escape")
    form.close()
    assert form.isVisible()
    vale.confirm(form)
    assert vale.world.settings.stocking.chance == 35
