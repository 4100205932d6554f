import random
import shutil
import subprocess
from concurrent.futures import CancelledError
from itertools import groupby, pairwise

import pypdf
import pytest
from PySide6.QtGui import QTextDocument

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import add_map
from hexdesk.cli.arguments import command_arguments
from hexdesk.export.catalogue import Request
from hexdesk.export.gazetteer import gazetteer_of, write_gazetteer
from hexdesk.export.job import Options
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.book import Book
from hexdesk.export.typeset.style import ICON_CREDIT, heading
from hexdesk.grid.grid import Area
from hexdesk.world.articles import Article, Home
from hexdesk.world.maps import MapEntry
from hexdesk.world.plans import new_pin, new_plan, plan_box
from hexdesk.world.tables import Stocking
from hexdesk.world.things import HexKey, Region, Site
from hexdesk.world.world import Layer
from tests.support import add, add_table, even_world, paint, random_hex, random_mover, refine

pytestmark = pytest.mark.usefixtures("qapp")


def job(world, out=None, progress=lambda share: None, **options):
    """What both writers take."""
    campaign = world if isinstance(world, Campaign) else Campaign(world)
    return Request(campaign, out, Options(**options), progress=progress).job(), campaign


def plain(block):
    document = QTextDocument()
    document.setHtml(block.html)
    return " ".join(document.toPlainText().split())


def blocks(book):
    return list(dict.fromkeys(piece.block for page in book.pages for piece, _ in page.pieces))


def lines(book):
    return [words for words in map(plain, blocks(book)) if words]


def in_order(wanted, found):
    rest = iter(found)
    return [line for line in wanted if line not in rest] == []


def test_the_book_holds_regions_key_tables_and_index():
    world = even_world(size=6)
    at = world.grid.parse
    wolves = Stocking(tables={"night": "Wolves"}, chance=2)
    add_table(world, "Wolves", "One, with [Cargo]", "Two")
    world.set_value(Layer.REGION, at("0304"), add(world.regions, Region(name="Marches"))).apply()
    world.set_value(Layer.ELEVATION, at("0304"), 1200).apply()
    world.set_key(at("0304"), HexKey(notes="**Boggy**, like [[The Mill]]", stocking=wolves)).apply()
    add(world.sites, Site(hex=at("0105"), name="The Mill", kind="windmill"))
    lich = {"name": "Lich", "visibility": "secret", "sextant": 2, "hook": "See [[0105]]"}
    add(world.sites, Site(hex=at("0304"), player_name="Ruin", player_text="Ivy.", **lich))
    found = lines(gazetteer_of(*job(world))[0])
    wanted = [
        "Regions",
        "Marches",
        "Plains. 1 hex around 0304",
        "SITES Lich (0304)",
        "Key By hex number",
        "0105 The Mill",
        "Windmill Plains",
        "0304 Lich",
        "Place · secret · sextant 2 (SE) · to players, “Ruin” Plains · 1,200 ft · Marches",
        "Ivy.",
        "HOOK See 0105",
        "IN THE HEX",
        "Boggy, like The Mill (0105)",
        "BY NIGHT Wolves ENCOUNTER on a check of 2 or less",
        "BY DAY Open country by day BY NIGHT Open country by night",
        "d2 Wolves",
        "One, with [Cargo]",
        "d12 Cargo",
        "Index",
        "Lich",
        "Marches",
        "The Mill",
    ]
    assert in_order(wanted, found), found


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_words_stay_text_and_a_long_note_is_printed_once(tmp_path):
    world, out = even_world(size=3), tmp_path / "book.pdf"
    attack = "<b>office</b> <img src=x.png>"
    words = [f"word{number}" for number in range(2500)]
    table = "".join(f"| cell{row} | {'more ' * (row % 20)}|\n" for row in range(90))
    notes = f"{attack} ![a map](x.png)\n\n{' '.join(words)}\n\n| a | b |\n|-|-|\n{table}"
    add(world.sites, Site(hex=world.grid.hex(1, 1), name="Well", notes=notes, hook=attack))
    assert write_gazetteer(*job(world, out, paper="letter")) == []
    text = subprocess.check_output(["pdftotext", "-raw", out, "-"], encoding="utf-8")
    assert text.count(attack) == 2
    assert "a map" in text
    assert [word for word in text.split() if word.startswith("word")] == words
    assert [word for word in text.split() if word.startswith("cell")] == [
        f"cell{row}" for row in range(90)
    ]


@pytest.mark.parametrize("seed", range(4))
def test_columns_keep_everything_in_order_within_the_page_and_strand_no_heading(seed):
    rng, book, given = random.Random(seed), Book("", "a4", ""), []
    for columns in (2, 3, 1, 2):
        section = []
        for _ in range(rng.choice((1, 4, 25))):
            length = rng.choice((1, 5, 40, 40, 200, 1500))
            section += Block("Head", above=14, keep=True), Block("some words " * length)
        given += heading("Section"), *section
        book.add(section, columns, given[-len(section) - 1])
    assert blocks(book) == given
    printed = dict.fromkeys(given, 0)
    for page in book.pages:
        assert not page.pieces[-1][0].block.keep
        for _, column in groupby(page.pieces, lambda placed: placed[1].left()):
            column = list(column)
            assert not column[-1][0].block.keep
            assert all(a.bottom() <= b.top() + 0.01 for (_, a), (_, b) in pairwise(column))
        for piece, box in page.pieces:
            assert book.body.adjusted(-1, -1, 1, 1).contains(box)
            printed[piece.block] += piece.height
    assert list(printed.values()) == pytest.approx([block.height for block in given])


def test_a_large_map_gets_an_atlas_that_the_key_refers_to():
    world = even_world(size=40)
    for number in ("0101", "1301", "1420", "4040"):
        add(world.sites, Site(hex=world.grid.parse(number)))
    book, remarks = gazetteer_of(*job(world))
    assert [page.running_head for page in book.pages[2:8]] == [f"Map {n}" for n in range(1, 7)]
    assert remarks == []
    sheets = [(head[:4], line[-1]) for head, line in pairwise(lines(book)) if "· map" in line]
    assert sheets == [("0101", "1"), ("1301", "1"), ("1420", "2"), ("4040", "6")]
    part, _ = gazetteer_of(*job(world, area=Area(10, 1, 20, 9)))
    assert [line for line in lines(part) if line.endswith(" Place")] == ["1301 Place"]


def test_open_water_gets_no_sheet_unless_it_is_keyed():
    world = even_world("ocean", size=40)
    paint(world, world.grid.parse("0101"), "forest")
    add(world.sites, Site(hex=world.grid.parse("4040"), kind="wreck"))
    guides = [page.running_head for page in gazetteer_of(*job(world))[0].pages]
    assert [guide for guide in guides if guide.startswith("Map")] == ["Map 1", "Map 2"]


def test_an_atlas_that_nobody_could_print_is_left_out_and_said_so():
    book, remarks = gazetteer_of(*job(even_world(size=500)))
    assert "part of the map" in remarks[0]
    assert not any(page.running_head for page in book.pages)


@pytest.mark.parametrize("stop_at", [0.1, 0.3, 0.6])
def test_progress_rises_and_a_cancel_leaves_no_file(stop_at, tmp_path):
    rng, world, shares = random.Random(1), even_world(size=5), []
    for _ in range(20):
        add(world.sites, Site(hex=random_hex(rng, world.grid)))

    def report(share):
        shares.append(share)
        if share > stop_at:
            raise CancelledError

    with pytest.raises(CancelledError):
        write_gazetteer(*job(world, tmp_path / "book.pdf", report))
    assert shares == sorted(shares)
    assert not list(tmp_path.iterdir())


def test_a_long_name_is_given_once_and_control_characters_never():
    world, name = even_world(size=3), "Far " * 50 + "end"
    region = add(world.regions, Region(name=name))
    for number in ("0101", "0202"):
        place = world.grid.parse(number)
        world.set_value(Layer.REGION, place, region).apply()
        add(world.sites, Site(hex=place, name=" ", kind="ruin"))
    book, _ = gazetteer_of(*job(world, title="Be\x07ll\u202e\ntower"))
    assert book.title == "Bell tower"
    assert sum(name in line for line in lines(book)) == 1
    assert lines(book)[-2:] == ["Ruin", "Ruin"]


def test_the_icons_are_credited_in_the_words_that_their_licence_note_asks_for():
    assert f'"{ICON_CREDIT}"' in (RESOURCES / "CREDITS.md").read_text("utf-8")


@pytest.fixture
def peopled():
    world = even_world(size=6)
    at = world.grid.parse
    mill = add(world.sites, Site(hex=at("0105"), name="Mill", notes="Ask [[Ada]].", tags=["wet"]))
    add(world.sites, Site(hex=at("0506"), name="Abbey", notes="Feared by [[Guild]]."))
    marsh = add(world.regions, Region(name="Marsh", notes="Fog at dawn. Roll [Cargo], [not this]."))
    world.set_value(Layer.REGION, at("0506"), marsh).apply()
    picture = world.add_picture((RESOURCES.parent / "docs/images/recap.jpg").read_bytes())
    campaign = Campaign(world)
    secret = "> Hello.\n\n> [!secret] Truth\n> She robs [[Abbey]]."
    articles = (
        Article(kind="person", name="Ada", notes=secret, home=Home(map=1, site=mill)),
        Article(kind="faction", name="Guild", notes=f"![Their seal](picture:{picture})"),
        Article(kind="person", name="Bo", home=Home(map=1, site=mill)),
        Article(name="History", notes="# Long ago"),
    )
    campaign.edit("pages", [campaign.wiki.add(*articles)])
    return campaign


def test_the_book_holds_every_kind_of_page_in_the_order_asked_for(peopled):
    sections = "people", "key", "regions", "factions", "pages"
    book, _ = gazetteer_of(*job(peopled, sections=sections, key_order="name"))
    wanted = ["People", "Ada", "At Mill (0105)", "Hello.", "Truth She robs Abbey (0506)."]
    wanted += [
        "0506 Abbey",
        "0105 Mill",
        "Place · #wet Plains",
        "Ask Ada.",
        "HERE Bo",
        "Fog at dawn. Roll Cargo, [not this].",
    ]
    wanted += ["Guild", "Their seal", "History", "Long ago"]
    assert in_order(wanted, lines(book)), lines(book)
    assert not {"Index", "Tables", "Contents"} & set(lines(book))
    caption = next(at for at, block in enumerate(blocks(book)) if plain(block) == "Their seal")
    assert blocks(book)[caption - 1].least_height > 100
    by_region = lines(gazetteer_of(*job(peopled, sections=("key",), key_order="region"))[0])
    assert in_order(["Marsh", "0506 Abbey", "Elsewhere", "0105 Mill"], by_region)
    with pytest.raises(Refusal, match="empty"):
        gazetteer_of(*job(peopled, sections=("movers",)))


def test_a_mover_has_an_entry_that_says_where_it_is(peopled):
    mover = random_mover(random.Random(1), peopled).but(name="Caravan", notes="Bound for [[Mill]].")
    peopled.edit("mover", [peopled.movers.put(1, mover)])
    found = lines(gazetteer_of(*job(peopled, sections=("movers",)))[0])
    assert in_order(["On the move", "Caravan", "Bound for Mill (0105)."], found), found
    where = peopled.whereabouts(peopled.wiki.follow("Caravan"))
    assert f"Now in {peopled.world.grid.number(where.hex)}" in found[found.index("Caravan") + 1]


def test_a_part_has_only_the_pages_that_are_at_home_there_or_linked(peopled):
    found = set(lines(gazetteer_of(*job(peopled, area=Area(4, 4, 6, 6)))[0]))
    assert found & {"Ada", "Guild", "History"} == {"Guild"}


def test_links_and_bookmarks_lead_to_their_entries(peopled, tmp_path):
    out = tmp_path / "book.pdf"
    sections = "contents", "map", "index", "people", "key"
    write_gazetteer(*job(peopled, out, sections=sections))
    reader = pypdf.PdfReader(out, strict=True)
    marks = {
        mark.title: (mark.raw_get("/Page").idnum, mark["/Left"], mark["/Top"])
        for item in reader.outline
        for mark in (item if isinstance(item, list) else [item])
    }
    titles = [
        "Contents",
        "The map",
        "Index",
        "People",
        "Ada",
        "Bo",
        "Key",
        "0105 Mill",
        "0506 Abbey",
    ]
    assert list(marks) == titles
    links = [at.get_object()["/Dest"] for page in reader.pages for at in page.get("/Annots", ())]
    reached = [(page.idnum, left, top) for page, _, left, top, _ in links]
    # Ada: the index and the mill's notes. The abbey: the map, the index and Ada.
    assert [reached.count(marks[at]) for at in ("Key", "Ada", "0506 Abbey")] == [1, 2, 3]
    page = [at.indirect_reference.idnum for at in reader.pages].index(marks["0506 Abbey"][0])
    assert "Feared" in reader.pages[page].extract_text()


def test_a_plan_follows_with_its_pins_and_a_detail_map_repeats_no_site(peopled):
    world, picture = peopled.world, (RESOURCES.parent / "docs/images/recap.jpg").read_bytes()
    plan = new_plan(picture, (400, 300), world.settings)
    add(plan.sites, new_pin(plan, plan_box(plan)[:2]).but(name="Cellar", notes="Under [[Mill]]."))
    peopled.edit("plan", add_map(peopled, plan, MapEntry(name="Below", parent=1, site=1)))
    refine(peopled, world.grid.parse("0506"), scale=3, name="Near")
    found = lines(gazetteer_of(*job(peopled, sections=("key", "within")))[0])
    wanted = ["INSIDE Below", "Below Inside Mill, in hex 0105", "1 Cellar", "Under Mill (0105)."]
    assert in_order([*wanted, "Near 2 miles to a hex", "Abbey"], found), found
    assert sum("Feared" in line for line in found) == 1


def test_the_command_line_takes_sections_and_an_order():
    given = command_arguments(
        ["convert", "a", "b.pdf", "--gazetteer", "--sections", "Key,map", "--order", "name"]
    )
    assert (given.sections, given.key_order) == (("key", "map"), "name")
