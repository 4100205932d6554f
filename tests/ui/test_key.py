"""Notes, the Key and the minimap."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.base.markdown.rich_text import notes_html
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import show_site
from hexdesk.grid.grid import Grid
from hexdesk.rules.journal import Step
from hexdesk.ui.files.documents import SAMPLE, SAMPLES
from hexdesk.ui.key.models import SiteRows
from hexdesk.world.reshape import reshape
from hexdesk.world.things import Site
from hexdesk.world.world import Layer, World
from tests.ui.hands import LEFT


@pytest.fixture
def gm(launch):
    """Kettle Country, in Play mode."""
    return launch(SAMPLES[1].path)


def rendered(notes):
    html = notes_html(notes, lambda link: f"<u>{link.target}</u>")
    document = QTextDocument()
    document.setHtml(html)
    return html, document.toPlainText().replace("\xa0", " ")


def cells(table, column):
    rows = table.model()
    return [rows.index(row, column).data() for row in range(rows.rowCount())]


def selected(gm):
    session = gm.window.session
    return gm.number(session.hex), session.site and session.site.name


@pytest.mark.parametrize(
    ("notes", "shown"),
    [
        ("one\ntwo **bold.**\n\n😀 *three*", "one\ntwo bold.\n😀 three"),
        ("- a\n  more\n- [x] b\n\n3. c", "• a\nmore\n☑ b\n3. c"),
        (
            "<b>x</b> <img src='/x.png'>\n\n<div>y</div>",
            "<b>x</b> <img src='/x.png'>\n<div>y</div>",
        ),
        ("![a cat](cat.png) [web](https://example.invalid) [do](do:0)", "a cat web do"),
        ("**[[A_b_*c*]]**(x) `[[0304]]`", "A_b_*c*(x) [[0304]]"),
        ("```\n[[0304]] *x*\n```", "[[0304]] *x*"),
        ("&lt;img src=x&gt; \\[[0304]] [[a\0b]]", "<img src=x> [[0304]] a\ufffdb"),
        ("[GM]: trap\n\n-\n- b\n  1) c\n  1) d", "[GM]: trap\n• \n• b\n1) c\n2) d"),
    ],
)
def test_markdown_gives_words_and_nothing_that_loads_or_opens(qapp, notes, shown):
    html, words = rendered(notes)
    assert words == shown
    assert "<img" not in html
    assert "<a " not in html


def test_markdown_keeps_tables_and_what_looks_like_front_matter(qapp):
    html, words = rendered("---\nkept: yes\n---\n\n|d6|Who|\n|-|-|\n|1|[[Mill|mill]]|\n|2||")
    assert words.split() == ["kept:", "yes", "d6", "Who", "1", "Mill", "2"]
    assert (html.count("<tr>"), html.count("<td")) == (3, 6)


def test_notes_are_typed_plain_and_read_with_links_both_ways(gm):
    gm.press("Ctrl+1")
    gm.click_hex("0101")
    inspector = gm.window.inspector
    notes = inspector.notes
    gm.type("**Ask** at [[tally]] or [[Atlantis]]", into=notes)
    assert not notes.page.isVisible()
    gm.press("Escape")
    assert notes.page.toPlainText() == "Ask at tally or [[Atlantis]]"
    gm.follow(notes.page, "tally")
    assert selected(gm) == ("0206", "Tally")
    assert not notes.hasFocus()
    gm.follow(inspector.backlinks, "0101")
    assert selected(gm) == ("0101", None)
    QTest.mouseClick(notes.page.viewport(), LEFT, pos=QPoint(20, notes.height() - 8))
    gm.type("!")
    assert gm.world.key_at(gm.hex("0101")).notes.endswith("]]!")


def test_play_follows_links_and_closes_a_hook_undoably(gm):
    gm.dock.tabs.setCurrentWidget(gm.dock.hex_panel)
    prose = gm.dock.hex_panel.prose
    hook = gm.window.session.world.sites[1].hook
    assert hook in prose.toPlainText()
    gm.follow(prose, "Close hook")
    assert gm.world.sites[1].hook == ""
    assert "Hook:" not in prose.toPlainText()
    gm.press("Ctrl+Z")
    assert gm.world.sites[1].hook == hook
    gm.follow(prose, "The Thumb")
    assert selected(gm) == ("0706", "The Thumb")
    assert len(gm.campaign.journal) == 1


def test_the_key_sorts_goes_to_a_site_and_follows_the_inspector(gm):
    gm.press("Ctrl+1", "Ctrl+Shift+K")
    panel = gm.window.key.panel.lists
    table, header = panel.sites, panel.sites.horizontalHeader()
    assert panel.window() is gm.window
    assert cells(table, 0) == sorted(gm.number(site.hex) for site in gm.world.sites.values())
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(2) + 20, 8))
    table.scrollToTop()
    QTest.mouseClick(table.viewport(), LEFT, pos=QPoint(20, 8))
    assert selected(gm) == ("1410", "Answer Canyon")
    resets = []
    table.model().modelReset.connect(lambda: resets.append(True))
    gm.type("Zigzag", into=gm.window.inspector.site_form.name)
    assert cells(table, 2)[-1] == "Zigzag" == table.currentIndex().siblingAtColumn(2).data()
    assert not resets
    gm.click("Close the key")
    assert not gm.window.menus.actions["key"].isChecked()


@pytest.mark.parametrize("column", range(len(SiteRows.headings)))
def test_the_mended_order_is_that_of_a_fresh_sort(qapp, column):
    luck, campaign = random.Random(column), Campaign(World.new(Grid(columns=4, rows=4)))
    sites, order = campaign.world.sites, list(Qt.SortOrder)[column % 2]

    def listed(rows):
        rows.catch_up()
        return [rows.site_id(row) for row in range(rows.rowCount())]

    mended = SiteRows(campaign, qapp)
    mended.sort(column, order)
    for _ in range(60):
        site_id = luck.randint(1, 12)
        site = Site(
            hex=campaign.world.grid.hex(luck.randint(1, 4), luck.randint(1, 4)),
            sextant=luck.choice([None, 1, 4]),
            name=luck.choice(["", "éa", "Eb"]),
            kind=luck.choice(["inn", "cave"]),
            visibility=luck.choice(["ordinary", "secret"]),
            hook=luck.choice(["", "Help"]),
        )
        edits = [[sites.put(site_id, site)]] * 2
        if site_id in sites:
            edits += [sites.remove(site_id)], show_site(campaign, site_id, shown=True)
        campaign.edit("edit", luck.choice(edits))
        fresh = SiteRows(campaign, None)
        fresh.sort(column, order)
        assert listed(mended) == listed(fresh)


def test_search_goes_to_numbers_journal_entries_and_tables_and_plays_no_step(gm):
    gm.campaign.step(Step(verb="note", text="Zoë owes a melon"))
    gm.press("Ctrl+K")
    panel = gm.window.key.panel.lists
    gm.type("1302")
    assert cells(panel.results, 2)[0] == "Go to 1302"
    gm.press("Return")
    assert selected(gm) == ("1302", "The Kettle")
    assert gm.window.map.hasFocus()
    gm.press("Ctrl+K")
    gm.type("zoe owes")
    assert cells(panel.results, 1) == ["Journal"]
    gm.type("drizzle", into=panel.query)
    gm.press("Down", "Return")
    assert selected(gm)[1] == cells(panel.results, 2)[1]
    assert len(gm.campaign.journal) == 2
    gm.type("no such words", into=panel.query)
    gm.press("Down", "Return")
    assert panel.tally.text() == "No matches"
    gm.type("knitted hat", into=panel.query)
    gm.press("Return")
    assert QApplication.activeModalWidget().editor.name.get() == "Kettle Country weirdness"


def test_the_key_follows_another_campaign(gm):
    gm.press("Ctrl+K")
    gm.type("drizzle")
    gm.window.documents.open(SAMPLE)
    panel = gm.window.key.panel.lists
    assert panel.tally.text() == f"{len(gm.world.sites)} sites"
    gm.type("drizzle", into=panel.query)
    assert panel.tally.text() == "No matches"


def test_the_minimap_shows_when_needed_and_moves_the_view(gm, qtbot):
    minimap, view = gm.window.minimap, gm.window.map
    gm.settle()
    assert not minimap.isVisible()
    view.zoom(3)
    qtbot.waitUntil(minimap.isVisible)
    at = minimap.camera.to_screen(*gm.world.grid.centre(*gm.hex("1302")))
    QTest.mouseClick(minimap, LEFT, pos=QPoint(*map(round, at)))
    assert gm.world.grid.hex_at(view.camera.x, view.camera.y) == gm.hex("1302")
    assert selected(gm)[0] == "0606"
    gm.menu("minimap")
    qtbot.waitUntil(minimap.isHidden)
    gm.menu("minimap")
    qtbot.waitUntil(minimap.isVisible)
    gm.menu("fit")
    qtbot.waitUntil(minimap.isHidden)


def test_the_minimap_waits_for_a_stroke_to_end_and_follows_the_grid(gm, qtbot):
    minimap, session, world = gm.window.minimap, gm.window.session, gm.world
    gm.window.map.zoom(3)
    qtbot.waitUntil(lambda: minimap.isVisible() and minimap.current)
    before, size = minimap.image, minimap.size()
    session.begin_drag()
    gm.campaign.extend("paint", [world.set_value(Layer.TERRAIN, gm.hex("1105"), 33)])
    gm.settle()
    assert minimap.image is before
    gm.campaign.commit()
    session.end_drag()
    qtbot.waitUntil(lambda: minimap.image != before)
    gm.campaign.edit("grow", reshape(world, world.grid.but(rows=30)))
    qtbot.waitUntil(lambda: minimap.width() < size.width() and minimap.current)
    assert minimap.image.deviceIndependentSize().toSize() == minimap.size()


def test_ctrl_f_in_edit_mode_searches_and_no_letter_takes_a_tool(vale):
    tool = vale.window.toolbox.tool
    vale.press("Ctrl+F")
    vale.type("mill")
    assert (vale.window.key.panel.lists.query.text(), vale.window.toolbox.tool) == ("mill", tool)
