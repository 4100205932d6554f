"""Keys as other programs leave them: in old encodings, with HTML, or with no headings."""

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.formats.registry import import_map
from hexdesk.formats.tables import read_tables
from tests.formats.keys import KEYS, merged, notes, terrain

NAMES = {
    "cp1251": "Старая мельница",
    "cp1250": "Żółty młyn",
    "cp1253": "Παλιός μύλος",
    "cp932": "古い水車小屋",
    "gb18030": "老磨坊",
    "cp950": "老磨坊",
    "cp949": "오래된 방앗간",
    "mac_roman": "Café Müller",
}


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_an_old_encoding_is_named_as_the_cause_and_can_be_chosen(write, encoding, name):
    path = write(f"hex;terrain;site\n0101;forest;{name}\n".encode(encoding), "key.csv")
    for read in (lambda: import_map(path).skipped[0], lambda: merged(path)[1]):
        try:
            message = read()
        except FileProblem as problem:
            message = str(problem)
        assert "encoding" in message
        assert "Save As, CSV UTF-8" in message
    imported = import_map(path, encoding)
    assert (imported.world.sites[1].name, next(iter(imported.readings))) == (name, encoding)


def test_unicode_needs_no_remark(write):
    assert "'Ñòàðàÿ' is garbled" in import_map(KEYS / "cp1251.csv").skipped[0]
    for encoding in ("utf-8", "utf-16"):
        imported = import_map(write("hex,terrain\n0101,лес".encode(encoding)))
        assert (imported.skipped, imported.readings) == ([], {})


def test_a_table_without_headings_gives_only_its_words(write):
    assert notes(merged(KEYS / "headless.csv")[0])["0101"] == "Ann\nA ruined pump house."
    text = '1001,3,4,0304,"Forest, town",2024-05-06,1.4E+09,"Owls\nand\nbats\nhunt"'
    text += "\n1002,3,5,0305,Hills,,"
    world, report = merged(write(text, "key.csv"))
    assert (notes(world), terrain(world, "0304").name) == (
        {"0304": "Owls\nand\nbats\nhunt"},
        "Forest",
    )
    assert "'1001'" in report


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("One<BR>Two</br>\nThree", "One\nTwo\nThree"),
        ("<p>One</p><p>A <b>big</b> <name></p>", "One\n\nA **big** <name>"),
        ("<ul><li>One</li><li>Two</li></ul>", "- One\n- Two"),
        ("<i>One</i>\nTwo <!-- ghoul -->", "*One*\nTwo <!-- ghoul -->"),
        ("Salt &amp; *iron* &#8211; R&D", "Salt & *iron* – R&D"),
        ("If hp <a third, <name> flees -> 0102", "If hp <a third, <name> flees -> 0102"),
    ],
)
def test_html_in_notes(write, cell, text):
    assert notes(merged(write(f'hex,notes\n0101,"{cell}"'))[0]) == {"0101": text}


def test_html_elsewhere(write):
    assert notes(import_map(KEYS / "html-break.csv").world) == {"0101": "Two wells.\n\nOne is dry."}
    assert notes(merged(write("## 0101\nOne<br>Two"))[0]) == {"0101": "One\nTwo"}
    world, _ = merged(write("hex,site,players' text\n0101,<b>Cat &amp; Fiddle</b>,Warm<br>Dry"))
    assert (world.sites[1].name, world.sites[1].player_text) == ("Cat & Fiddle", "Warm\nDry")


def test_a_stray_quotation_mark():
    imported = import_map(KEYS / "quote.csv")
    assert list(notes(imported.world)) == ["0101", "0102", "0103", "0104"]
    [remark] = imported.skipped
    assert "stray quotation mark" in remark
    assert "line 3" in remark


def test_an_empty_formatted_row_is_no_row():
    imported = import_map(KEYS / "empty-last-row.xlsx")
    assert (imported.world.grid.shape, imported.skipped) == ((1, 1), [])


@pytest.mark.parametrize(
    "heading",
    ["Hex 3, 4", "Hex (3, 4)", "Hex [3,4]", "3, 4", "3,4", "Hex 03, 04", "Hex 3x4", "Hex 3/4"],
)
def test_a_column_and_a_row_in_a_heading(write, heading):
    text = (KEYS / "comma-hexes.md").read_text().replace("Hex 3, 4", heading)
    world, _ = merged(write(text, "key.md"))
    assert terrain(world, "0304").look == "forest"
    assert notes(world) == {"0304": "Charcoal burners work here."}


@pytest.mark.parametrize("text", ["## Old Mill (3, 4)\nRats.", "## Old Mill\nHex: 3, 4\n\nRats."])
def test_a_column_and_a_row_after_a_name(write, text):
    world, _ = merged(write(text, "key.md"))
    assert (world.grid.number(world.sites[1].hex), world.sites[1].notes) == ("0304", "Rats.")


def test_tables_and_other_maps_name_the_encoding_too(write, load):
    table = write("d2;Что\n1;Волки\n2;Совы".encode("cp1251"), "table.csv")
    assert "Save As, CSV UTF-8" in read_tables(table).remarks[0]
    assert "Save As, CSV UTF-8" in load('0101 forest "Лес"'.encode("cp1251"))[1]
