"""The Key's pages, in a campaign with 5,000 of them that link to each other."""

from hexdesk.campaign.pages.page import PageId
from hexdesk.world.articles import Article
from hexdesk.world.reshape import renumber
from hexdesk.world.things import HexKey
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, EDIT
from tests.support import random_hex

_COUNT = 5000


def link_hexes(gm):
    grid = gm.world.grid
    notes_of = {
        random_hex(gm.rng, grid): HexKey(notes=f"[[{grid.number(random_hex(gm.rng, grid))}]]")
        for _ in range(10_000)
    }
    gm.campaign.edit("links", [gm.world.key.put_many(notes_of)])


def many_pages(gm):
    gm.look(EDIT, CLOSE)
    campaign, key, figures = gm.campaign, gm.window.key, {}
    first = campaign.articles.next_id()

    def notes(number):
        links = ", ".join(f"[[Person {gm.rng.randrange(_COUNT)}]]" for _ in range(4))
        serves = "Serves [[Person 0]]." * (number % 50 == 1)
        return f"> {'A stranger looks up. ' * 5}\n\n## Wants\n- 2d6 coins from {links}. {serves}"

    people = (Article(kind="person", name=f"Person {n}", notes=notes(n)) for n in range(_COUNT))
    campaign.edit("people", [campaign.wiki.add(*people)])

    def then_drawn(action, *arguments):
        return gm.timed(lambda: (action(*arguments), gm.settle()))

    def typing(text):
        return max(gm.timed(gm.type, letter) for letter in text)

    def listing():
        waits = [0]
        while key.panel.lists.busy:
            waits.append(gm.timed(gm.settle))
        return max(waits)

    figures["open"] = then_drawn(key.open_page, PageId.of_article(first + 1))
    figures["list"] = listing()
    figures["turn"] = then_drawn(key.open_page, PageId.of_article(first))
    view = key.panel.view
    view.write()
    figures["type"] = typing(" and [[son 12")
    require(view.editor.completer.offering, "no names were offered")
    view.title.setFocus()
    view.title.end(False)
    figures["rename"] = typing(" the Elder")
    require("[[Person 0 the Elder]]" in campaign.articles[first + 1].notes, "a link was left")
    dead = then_drawn(key.panel.lists.show_list, "Dead links")
    figures["list"] = max(figures["list"], dead, listing())
    key.search()
    figures["search"] = typing("stranger 49")
    require(key.panel.lists.table.model().rowCount(), "nothing was found")
    long = "\n\n".join(notes(0) for _ in range(125))
    campaign.edit("long", [campaign.wiki.write(PageId.of_article(first + 2), notes=long)])
    figures["long"] = then_drawn(key.open_page, PageId.of_article(first + 2))
    figures["long"] = max(figures["long"], then_drawn(view.write))
    key.close_page()
    link_hexes(gm)
    grid = campaign.world.grid
    shifted = grid.but(numbering=grid.numbering.but(column_shift=grid.numbering.column_shift + 1))
    figures["renumber"] = then_drawn(campaign.edit, "renumber", renumber(campaign.world, shifted))
    gm.take_back()
    return figures
