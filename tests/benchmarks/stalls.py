"""What holds input up: the monkey's finds, and work that is long by its nature."""

import random
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from hexdesk.campaign.fog import show_site
from hexdesk.export.catalogue import KINDS
from hexdesk.grid.hexes import from_arrays, line
from hexdesk.pictures.files import read_picture
from hexdesk.render.graphics.images import CARD_SIZE
from hexdesk.storage.writing import save_campaign
from hexdesk.world import things
from hexdesk.world.articles import Article
from hexdesk.world.groups import Group
from hexdesk.world.stamps import Stamp
from hexdesk.world.tables import RandomTable, Row, Stocking
from hexdesk.world.things import Label, OwnKind, Site
from tests.benchmarks.desk import opened
from tests.benchmarks.holds import Holds
from tests.benchmarks.inputs import dry, loaded, wander
from tests.benchmarks.many_maps import grow
from tests.benchmarks.pages import link_hexes
from tests.benchmarks.plan import Case, require
from tests.benchmarks.tools import CLOSE, EDIT, PLAY, take_up
from tests.support import random_hex
from tests.ui.hands import LEFT
from tests.ui.monkey import Monkey

_TENFOLD = Case("190x190")
_DAYS, _PAGES, _TABLES, _STAMPS = 365, 2000, 200, 500  # of a campaign of that size
_RANDOM_ACTIONS, _WITHIN_FORMS = 600, 8
_CONTROL = Qt.KeyboardModifier.ControlModifier
_LISTED, _TOO_LONG_MS = 12, 100


def _table(name, rows):
    rolls = range(1, rows + 1)
    made = (Row(low=at, high=at, text=f"1d6 wolves by stone {at}") for at in rolls)
    return RandomTable(name=name, dice=f"d{rows}", rows=tuple(made))


def _decorate(campaign, rng, count):
    """With so many stamps, half as many curved labels, and lettered railways, in three layers."""
    world, railway = campaign.world, OwnKind(id=1, name="Railway", line="railway")

    def put(store, number, make):
        made = (make(random_hex(rng, world.grid), rng.randint(1, 3)) for _ in range(number))
        return store.put_many(dict(enumerate(made, store.next_id())))

    def stamp(place, group):
        return Stamp(hex=place, art="ship", size=rng.uniform(1, 4), group=group)

    def label(place, group):
        return Label(hex=place, text="The Weald", size=rng.uniform(1, 4), curve=40, group=group)

    def path(place, group):
        while (aim := random_hex(rng, world.grid)) == place:
            pass
        hexes = tuple(line(place, aim)[:20])
        return things.Path(
            kind="border", hexes=hexes, name="Line", own=railway, lettered=True, group=group
        )

    groups = world.groups.put_many({key: Group(name=f"Layer {key}") for key in (1, 2, 3)})
    edits = groups, put(world.stamps, count, stamp), put(world.labels, count // 2, label)
    campaign.edit("decorate", [*edits, put(world.paths, count // 5, path)])


def _lived_in(inputs, case):
    campaign, rng = loaded(inputs.campaign(case)), random.Random(inputs.seed)
    share = case.hexes / _TENFOLD.hexes
    days, pages, tables = (round(count * share) + 1 for count in (_DAYS, _PAGES, _TABLES))
    wander(campaign, rng, days)
    _decorate(campaign, rng, round(_STAMPS * share))
    grow(campaign, inputs, share)

    def person(number):
        links = ", ".join(f"[[Person {rng.randrange(pages)}]]" for _ in range(4))
        notes = f"> {'A stranger looks up. ' * 5}\n\n## Wants\n- 2d6 coins from {links}."
        return Article(kind="person", name=f"Person {number}", notes=notes)

    own = {f"table {at}": _table(f"Table {at}", rng.choice([6, 20, 100])) for at in range(tables)}
    edits = campaign.wiki.add(*map(person, range(pages))), campaign.world.tables.put_many(own)
    campaign.edit("write", edits)
    return campaign


def lived_in_desk(inputs, case):
    def write(path):
        save_campaign(_lived_in(inputs, case), path)

    return opened(inputs, case, inputs.made(f"{case}-lived-in.hexdesk", write))


def monkey(gm):
    """Every command in turn, with a few inputs and OK in its form; then anything at all."""
    with pytest.MonkeyPatch.context() as patch, Holds(gm) as holds:
        ape = Monkey(gm, gm.rng, patch, gm.file.parent, holds.begin)
        actions, home = gm.window.menus.actions, (gm.campaign.map_id, gm.campaign.party_id)

        def act(habit=None):
            ape.act(habit)
            holds.rest(100, 0.5)

        for name in actions:
            for mode in (EDIT, PLAY) * (not actions[name].isEnabled()):
                if not actions[name].isEnabled():
                    gm.press(mode)
            act(partial(ape.command, name))
            for _ in range(_WITHIN_FORMS):
                if QApplication.activeModalWidget():
                    act(gm.rng.choice([ape.choice, ape.write, ape.pick, ape.pick, ape.button]))
            if QApplication.activeModalWidget():
                act(ape.accept)
            ape.rest()
            gm.take_back()
            gm.campaign.focus(*home)
        for _ in range(_RANDOM_ACTIONS):
            act()
        ape.rest()
    gm.take_back()
    return _summary(holds)


def _summary(holds):
    found = holds.by_name()
    over = {name: sum(at > _TOO_LONG_MS for at in held) for name, held in found.items()}
    lines = [
        f"| {name.replace('|', '/')} | {held[0]:,.0f} | {over[name]} of {len(held)} |"
        for place, (name, held) in enumerate(found.items())
        if place < _LISTED or over[name]
    ]
    return {
        "inputs": len(holds.inputs),
        "over": sum(over.values()),
        "longest": max(held for _, held in holds.inputs),
        "listing": "\n".join(["| Input | Longest | Over 100 |", "| --- | --: | --: |", *lines]),
    }


def _photograph(gm, name, width, height):
    """Soft shapes and grain, which take as long to pack and unpack as a real one."""

    def write(path):
        rng = np.random.default_rng([gm.inputs.seed, *name.encode()])
        shapes = Image.fromarray(rng.integers(20, 220, (40, 60, 3), np.uint8))
        pixels = np.array(shapes.resize((width, height), Image.Resampling.BILINEAR))
        pixels += rng.integers(0, 16, (height, width, 1), np.uint8)
        Image.fromarray(pixels).save(path, quality=90)

    return gm.inputs.made(name, write)


def backdrop(gm):
    gm.look(EDIT, CLOSE)
    file = _photograph(gm, "backdrop.jpg", 8660, 5774)
    with Holds(gm) as holds, mock.patch("hexdesk.ui.forms.files.ask_to_open", return_value=file):
        figures = {"load": holds.of(gm.window.menus.actions["backdrop"].trigger)}
        form, grid = QApplication.activeModalWidget(), gm.world.grid
        corners = (grid.area[:2], 0.01), (grid.area[2:], 0.99)
        for field, (corner, share) in zip(form.numbers, corners, strict=True):
            field.put(grid.number(grid.hex(*corner)))
            extent = form.board.extent
            form.board.pins.append((share * extent.width(), share * extent.height()))
        figures["apply"] = max(holds.of(form.same.click), holds.of(form.accept))
    require(gm.world.settings.backdrop, "the picture was not put under the map")
    gm.take_back()
    return figures


def recap(gm):
    gm.look(PLAY, CLOSE)
    campaign, world = gm.campaign, gm.world
    for number in range(30):
        data = read_picture(_photograph(gm, f"photo-{number}.jpg", 1920, 1280), CARD_SIZE)
        site = Site(hex=gm.journey.hex, name=f"Ruin {number}", picture=world.add_picture(data))
        campaign.edit("site", [world.sites.put(key := world.sites.next_id(), site)])
        campaign.edit("reveal", show_site(campaign, key, shown=True))
    gm.rest()
    with Holds(gm) as holds:
        figures = {"open": holds.of(gm.window.menus.actions["recap"].trigger)}
        form = QApplication.activeModalWidget()
        finds = [find for finds in form.recap.lists.values() for find in finds if find.picture]
        require(len(finds) == 30, "the photographs are not in the recap")
        bar = form.findChild(QScrollArea).verticalScrollBar()
        tops = range(0, bar.maximum(), bar.pageStep())
        figures["scroll"] = max(holds.of(bar.setValue, top) for top in tops)
        for suffix, caption in ((".pdf", "Save PDF"), (".html", "Save web page")):
            out = Path(gm.file.parent, f"recap{suffix}")
            with mock.patch("hexdesk.ui.exporting.recap.ask_to_save", return_value=out):
                figures[suffix] = holds.of(gm.click, caption, form)
            require(out.exists(), "no file was written")
        form.reject()
    gm.take_back()
    return figures


def far_hexes(gm):
    """On foot, with the page that gives the route's odds in view."""
    campaign, start = gm.campaign, gm.journey.hex
    party, campaign.play.party = campaign.play.party, campaign.play.party.but(way="foot")
    gm.look(PLAY)
    gm.hex_page()
    land = from_arrays(*gm.world.grid.hexes(np.flatnonzero(dry(gm.world))))
    land.sort(key=start.distance)
    waits, routes = [], []
    with Holds(gm) as holds:
        for goal in gm.rng.sample(land[-len(land) // 3 :], 8):
            waits.append(holds.of(gm.window.session.select, goal))
            routes.append(gm.dock.hex_panel.route)
    require(any(routes), "no route was found")
    gm.window.session.select(None)
    campaign.play.party = party
    return max(waits)


def large_table(gm):
    gm.look(EDIT, CLOSE)
    world, place = gm.world, gm.journey.hex
    small = {f"table {at}": _table(f"Table {at}", 6) for at in range(_TABLES)}
    key = world.key_at(place).but(stocking=Stocking(tables={"day": "Wolves"}))
    edits = (
        world.tables.put_many(small | {"wolves": _table("Wolves", 10_000)}),
        world.set_key(place, key),
    )
    gm.campaign.edit("tables", edits)
    take_up(gm, "Rectangle")
    gm.click_hex(gm.number(place))
    with Holds(gm) as holds:
        figures = {"hex": holds.of(gm.press, "Ctrl+C")}
        require("wolves" in gm.window.toolbox.selection.clipboard.tables, "it was not copied")
        figures["open"] = holds.of(gm.window.menus.actions["tables"].trigger)
        form = QApplication.activeModalWidget()
        editor = form.editor
        figures["open"] = max(figures["open"], holds.of(gm.choose, editor.list, "Wolves"))
        press = partial(holds.of, QTest.keyClick, editor.rows)
        figures["copy"] = max(press("a", _CONTROL), press("c", _CONTROL))
        figures["paste"] = max(holds.of(editor.new.click), press("v", _CONTROL))
        require(len(editor.tables[editor.key].rows) == 10_000, "the rows were not pasted")
        form.reject()
    gm.window.toolbox.selection.choose_none()
    gm.take_back()
    return figures


def view_export(gm):
    gm.look(PLAY, CLOSE)
    form, out = gm.form("export"), Path(gm.file.parent, "view.png")
    with Holds(gm) as holds:
        chosen = holds.of(form.kinds.setCurrentRow, list(KINDS).index("view"))
        form.choices.fields["width"].put(3840)
        form.choices.edited.emit()
        with mock.patch("hexdesk.ui.exporting.dialog.ask_to_save", return_value=out):
            written = holds.of(form.accept)
    require(out.exists() and Image.open(out).width == 3840, "no such file was written")
    return max(chosen, written)


def large_edits(gm):
    """Each through its form or its keys, with 10,000 links to hexes."""
    gm.look(EDIT)
    campaign, view = gm.campaign, gm.window.map
    link_hexes(gm)
    take_up(gm, "Rectangle")
    gm.press("Ctrl+A", "Ctrl+C", "Ctrl+V")
    with Holds(gm) as holds:
        figures, steps = {}, len(campaign.history.done)
        aside = view.rect().center() + QPoint(60, 40)
        figures["paste"] = holds.of(partial(QTest.mouseClick, view, LEFT, pos=aside))
        gm.window.toolbox.selection.choose_none()
        form = gm.form("setup")
        form.first_column.put(form.first_column.get() + 1)
        figures["renumber"] = holds.of(form.accept)
        gm.press(PLAY)
        form = gm.form("stay")
        form.days.put(3000)
        form.lodged.click()
        figures["stay"] = holds.of(form.accept)
        require(len(campaign.history.done) == steps + 3, "not all was done")
    gm.take_back()
    return figures
