"""Reading and writing pages in the window."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtTest import QTest

from hexdesk.campaign.pages.page import PageId
from hexdesk.export.catalogue import KINDS
from hexdesk.export.job import Version
from hexdesk.ui.exporting.choices import Choices
from hexdesk.ui.exporting.parts import Part
from hexdesk.ui.files.documents import SAMPLES
from hexdesk.ui.time.event_form import EventForm
from hexdesk.world.articles import Article
from tests.support import fingerprint
from tests.ui.hands import LEFT

FIRST = PageId.of_article(1)


@pytest.fixture
def gm(launch):
    """Kettle Country, in Play mode."""
    return launch(SAMPLES[1].path)


def opened(gm, notes, **fields):
    page = PageId.of_article(gm.campaign.articles.next_id())
    gm.campaign.edit("add", [gm.campaign.wiki.add(Article(name="Lore", notes=notes, **fields))])
    gm.window.key.open_page(page)
    gm.settle()
    return gm.window.key.panel.view


def listed(gm, qtbot, name=None):
    lists = gm.window.key.panel.lists
    if name:
        gm.choose(lists.which, name)
    qtbot.waitUntil(lambda: not lists.busy)
    rows = lists.table.model()
    return [rows.index(row, 2).data() for row in range(rows.rowCount())]


def paste(gm, **parts):
    data = QMimeData()
    for kind, content in parts.items():
        getattr(data, f"set{kind}")(content)
    gm.window.key.panel.view.editor.insertFromMimeData(data)


def test_a_person_is_made_written_linked_renamed_and_undone(gm):
    before, key, articles = fingerprint(gm.campaign), gm.window.key, gm.campaign.articles
    gm.press("Ctrl+1", "Ctrl+Shift+K")
    gm.click("New", key.panel)
    gm.press("Down", "Return")
    view = key.panel.view
    assert not (gm.window.map.isVisible() or gm.window.side_panel.isVisible())
    gm.type("Maren")
    gm.press("Return")
    gm.type("Wants")
    gm.click("Heading")
    gm.press("Return")
    gm.type("- to see [[thu")
    gm.press("Return", "Return")
    gm.type("to pay [[Dry Guild")
    gm.press("Down", "Tab", "Return", "Return", "Ctrl+B")
    gm.type("Soon")
    gm.press("Ctrl+B")
    gm.type(".")
    notes = "## Wants\n- to see [[The Thumb]]\n- to pay [[Dry Guild]]\n\n**Soon**."
    assert (articles[1].kind, articles[1].name, articles[1].notes) == ("person", "Maren", notes)
    assert (articles[2].kind, articles[2].name) == ("faction", "Dry Guild")
    gm.press("Escape")
    gm.type("tall", into=view.margin.home)
    gm.press("Return")
    assert gm.campaign.number_of(gm.campaign.whereabouts(FIRST)) == "0206"

    gm.follow(view.reader, "Dry Guild")
    assert "Maren" in view.margin.related.toPlainText()
    gm.type("Wet Guild", into=view.title)
    gm.click("Back")
    assert "to pay Wet Guild" in view.reader.toPlainText()
    gm.press("Ctrl+Z")
    assert (view.title.text(), articles[1].notes) == ("Dry Guild", notes)
    gm.click("Back")
    QTest.mouseClick(view.margin.locator, LEFT)
    assert gm.window.session.site.name == "Tally"
    assert gm.window.inspector.isVisible()
    gm.follow(gm.window.inspector.backlinks, "Maren")
    while gm.campaign.history.done:
        gm.press("Ctrl+Z")
    assert fingerprint(gm.campaign) == before
    assert gm.window.map.isVisible()


def test_looking_changes_no_byte_and_leaving_loses_no_keystroke(gm):
    notes = "* a\xa0b\r\n\r\n\t__odd__ 😀 <b>\u2028words here  \n\n\n"
    view = opened(gm, notes, tags=["a b"])
    before, steps = fingerprint(gm.campaign), len(gm.campaign.history.done)
    gm.press("Return", "Escape")
    gm.type("w qd")  # which would move the party, out of sight
    gm.press("Escape")
    assert (fingerprint(gm.campaign), len(gm.campaign.history.done)) == (before, steps)
    view = opened(gm, "One\xa0*two*\n\nthree **four** five six")
    QTest.mouseClick(
        view.reader.viewport(), LEFT, pos=view.reader.cursorRect(_at(view.reader, "five")).center()
    )
    gm.type("and ")
    gm.type("x, #y", into=view.tags)
    gm.press("Ctrl+1")
    assert gm.window.map.isVisible()
    page = gm.campaign.articles[2]
    assert (page.notes, page.tags) == ("One\xa0*two*\n\nthree **four** and five six", ("x", "y"))


def _at(prose, words):
    cursor = prose.document().find(words)
    cursor.setPosition(cursor.selectionStart(), QTextCursor.MoveMode.MoveAnchor)
    return cursor


def test_pasting_tables_pictures_and_dice(gm):
    pictures = set(gm.campaign.pictures_in_use())
    view = opened(gm, "")
    view.write()
    paste(gm, Html="<h2>Loot</h2><p><b>3d1+1</b> rings</p>", Text="Loot\n3d1+1 rings")
    gm.press("Return")
    paste(gm, Html="<div>**as** typed</div>", Text="**as** typed")
    gm.click("Table to roll on")
    gm.type("Rats")
    gm.press("Tab", "Tab")
    gm.type("Bats")
    gm.press("Ctrl+End", "Return")
    picture = QImage(900, 300, QImage.Format.Format_RGB32)
    picture.fill(0)
    paste(gm, ImageData=picture)
    notes = gm.campaign.articles[1].notes
    gm.press("Ctrl+A", "Ctrl+X", "Ctrl+V", "Tab")
    assert (gm.campaign.articles[1].notes, view.editor.hasFocus()) == (notes, False)
    view.write()
    assert notes.startswith("## Loot\n\n**3d1+1** rings\n**as** typed\n\n| d4 |")
    assert "| 1  | Rats |\n| 2  | Bats |" in notes
    assert len(set(gm.campaign.pictures_in_use()) - pictures) == 1
    gm.press("Escape")
    assert "<img" in view.reader.toHtml()
    assert view.reader.horizontalScrollBar().maximum() == 0
    gm.follow(view.reader, "3d1+1")
    gm.follow(view.reader, "d4")
    assert "3d1+1 → 4 rings" in view.reader.toPlainText()
    table = view.reader.document().find("Rats").currentTable()
    rolled = int(table.cellAt(0, 0).firstCursorPosition().block().text()[-1])
    marked = [at for at in range(5) if table.cellAt(at, 1).format().background().style().value]
    assert marked == [rolled]
    assert gm.campaign.articles[1].notes == notes


def test_lists_of_tags_dead_links_and_what_is_unkeyed(gm, qtbot):
    gm.press("Ctrl+1")
    view = opened(gm, "[[Nobody]] `[[Code]]` knows [Kettle Country weirdness]", tags=["act-one"])
    lists = gm.window.key.panel.lists
    gm.follow(view.reader, "Kettle Country weirdness")
    rows = gm.world.tables["kettle country weirdness"].rows
    assert any(row.text[:8] in view.reader.toPlainText() for row in rows)
    assert listed(gm, qtbot, "Tags") == ["#act-one (1)"]
    QTest.mouseClick(lists.table.viewport(), LEFT, pos=QPoint(80, 8))
    assert listed(gm, qtbot) == ["Lore"]
    assert listed(gm, qtbot, "Dead links") == ["[[Nobody]]"]
    gm.follow(view.reader, "[[Nobody]]")
    gm.press("Down", "Return")
    assert listed(gm, qtbot) == []
    unkeyed = listed(gm, qtbot, "Still unkeyed")
    assert {"Nobody", "Hex 0101"} <= set(unkeyed)
    assert not {"Lore", "Tally", "Hex 0206"} & set(unkeyed)
    gm.press("Ctrl+K")
    gm.type("#act knows")
    gm.press("Return")
    assert view.page == FIRST


def test_a_link_completed_in_players_text_gets_only_words_that_they_may_read(gm):
    view = opened(gm, "")
    gm.type("By [[second c", into=view.margin.fields["player_text"])
    gm.press("Return")
    gm.type(", [[underst")
    gm.press("Return")
    assert view.margin.reading.text() == "They read now: By Second Cup, a place"
    gm.type(" of [[lore")
    gm.press("Return")
    gm.type("old tales")
    written = "By [[Second Cup]], [[The Understory]] of [[Lore|old tales]]"
    assert gm.campaign.articles[1].player_text == written


def test_a_long_page_is_highlighted_to_its_end_and_many_pages_give_their_backlinks(gm, qtbot):
    others = (Article(name=f"Page {n}", notes="[[Lore]]" * (n == 999)) for n in range(1000))
    gm.campaign.edit("add", [gm.campaign.wiki.add(*others)])
    view = opened(gm, "plain\n" * 400 + "**bold**")
    qtbot.waitUntil(lambda: "Page 999" in view.margin.related.toPlainText())
    before = fingerprint(gm.campaign)
    view.write()
    qtbot.waitUntil(lambda: bool(view.editor.document().lastBlock().layout().formats()))
    assert not view.editor.document().isUndoAvailable()
    assert fingerprint(gm.campaign) == before


def test_the_event_form_completes_links_and_the_export_form_orders_a_book(gm, qtbot):
    form = EventForm(gm.window, gm.window.session, 3)
    form.activateWindow()
    qtbot.waitUntil(form.isActiveWindow)
    form.tell.click()
    for field in (form.notes, form.player_text):
        gm.type("See [[second c", into=field)
        gm.press("Return")
        assert field.get() == "See [[Second Cup]]"
    assert form.isVisible()
    form.hide()

    choices = Choices(gm.window.settings, gm.campaign, {"whole": Part("", None)})
    qtbot.addWidget(choices)
    sections = choices.sections
    sections.setCurrentRow(0)
    QTest.keyClick(sections, Qt.Key.Key_Space)
    sections.setCurrentRow(2)
    QTest.keyClick(sections, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    chosen = choices.show_for(KINDS["gazetteer"], Version.GM).sections
    assert chosen[:3] == ("map", "contents", "atlas")
    sections.put(sections.get())
    assert sections.chosen == chosen


def test_a_page_and_the_dock_fit_a_small_window_with_the_list_or_the_margin(gm):
    view, lists = opened(gm, "Old tales."), gm.window.key.panel.lists

    def parts():
        gm.settle()
        assert gm.window.width() == 1280
        return lists.isVisible(), view.margin.isVisible()

    assert parts() == (False, True)
    lists.query.setText("spring")
    assert parts() == (True, False)
    lists.query.clear()
    assert parts() == (False, True)
    gm.choose(lists.which, "Regions")
    assert parts() == (True, False)
    gm.window.key.close_page()
    gm.window.key.open_page(FIRST)
    assert parts() == (False, True)
