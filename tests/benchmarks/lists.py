"""The Key with its search, the inspector, and the journal."""

from statistics import median

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.benchmarks.plan import p95, require
from tests.benchmarks.tools import CLOSE, EDIT, PLAY
from tests.ui.hands import LEFT


def _typing(gm, text, field):
    """The longest wait, at a key or after the last."""
    field.setFocus()
    return max(*(gm.timed(gm.type, letter) for letter in text), gm.rest())


def _named_site(gm):
    return gm.rng.choice([key for key, site in gm.world.sites.items() if site.name.isascii()])


def search(gm):
    gm.look(EDIT, CLOSE)
    gm.press("Ctrl+K")
    panel = gm.window.key.panel.lists
    gm.rest()
    wait = _typing(gm, max(gm.world.sites[_named_site(gm)].name[:8], "a", key=len), panel.query)
    require(panel.results.model().rowCount(), "nothing was found")
    gm.window.key.toggle()
    return wait


def site_list(gm):
    gm.look(EDIT, CLOSE)
    figures = {"open": gm.timed(gm.press, "Ctrl+Shift+K")}
    table = gm.window.key.panel.lists.sites
    require(table.model().rowCount() == len(gm.world.sites), "sites are missing from the list")
    gm.rest()
    header = table.horizontalHeader()

    def sort(column):
        at = QPoint(header.sectionViewportPosition(column) + 20, 8)
        QTest.mouseClick(header.viewport(), LEFT, pos=at)
        gm.settle()

    figures["sort"] = max(gm.timed(sort, column) for column in (2, 1))
    require(header.sortIndicatorSection() == 1, "the list was not sorted")
    figures["scroll"] = _scrolling(gm, table.verticalScrollBar())
    gm.window.key.go_to(
        gm.campaign.wiki.site_page(gm.world.id, gm.rng.choice(list(gm.world.sites)))
    )
    gm.rest()
    figures["edit"] = _typing(gm, "Mill", gm.window.inspector.site_form.name)
    require(gm.take_back(), "the site was not renamed")
    gm.window.key.toggle()
    return figures


def _scrolling(gm, bar):
    require(bar.maximum(), "there is nothing to scroll")
    return p95(
        [
            gm.timed(lambda: (bar.setValue(gm.rng.randrange(bar.maximum())), gm.settle()))
            for _ in range(20)
        ]
    )


def journal(gm):
    gm.look(PLAY, CLOSE)
    panel = gm.dock.journal
    figures = {"open": gm.timed(gm.press, "Ctrl+F")}
    require(panel.isVisible(), "the journal did not open")
    gm.rest()
    figures["scroll"] = _scrolling(gm, panel.prose.verticalScrollBar())

    def shows(words):
        return lambda: words in panel.prose.toPlainText()

    def earlier():
        dict(panel.prose.links)["Earlier"]()
        gm.settle()

    figures["page"] = median(gm.timed(earlier) for _ in range(5))
    # Either has to read the whole journal.
    searches = {"day 2": "Day 2\n", "xyzzy": "Nothing matches"}
    figures["search"] = max(
        gm.until(shows(answer), gm.type, words, panel.search) for words, answer in searches.items()
    )
    panel.search.clear()
    gm.dock.tabs.setCurrentIndex(0)
    return figures
