"""Tables and keys with the slips of one who types them."""

import pytest

from hexdesk.campaign.stocking.phrases import Phrase
from hexdesk.formats.tables import read_tables
from hexdesk.world.tables import Row
from tests.formats.keys import merged
from tests.formats.test_tables import brief

SLIPS = {
    "a short rule": "{}\n|---|\n{}\n{}\n",
    "a long rule": "{}\n|---|---|---|\n{}\n{}\n",
    "a word processor's rule": "{}\n|—|—|\n{}\n{}\n",
    "no rule": "{}\n{}\n{}\n",
    "a gap": "{}\n|---|---|\n{}\n\n{}\n",
    "double spacing": "{}\n\n|---|---|\n\n{}\n\n{}\n",
}


def sites(world):
    return {world.grid.number(site.hex): site.name for site in world.sites.values()}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_markdown_table_is_read_whole(write, slip):
    text = "# Fen\n\n" + SLIPS[slip]
    found = read_tables(write(text.format("| d4 | Who |", "| 1 | Elk |", "| 2-4 | Owl |"), "a.md"))
    assert (brief(found), found.remarks) == (["Fen d4: 1 Elk | 2–4 Owl"], [])
    key = text.format("| Hex | Name |", "| 0101 | Mill |", "| 0102 | Tor |")
    assert sites(merged(write(key, "key.md"))[0]) == {"0101": "Mill", "0102": "Tor"}


@pytest.mark.parametrize("rule", ["|-|-|\n", ""])
def test_the_next_table_keeps_its_own_headings(write, rule):
    text = (
        f"| Hex | Name |\n|-|-|\n| 0101 | Mill |\n\n| Hex | GM notes |\n{rule}| 0102 | A trap |\n"
    )
    world, _ = merged(write(text, "key.md"))
    assert sites(world) == {"0101": "Mill"}
    assert "A trap" in world.key_at(world.grid.parse("0102")).notes


def test_a_header_that_starts_with_a_digit_is_no_row_of_the_table_above(write):
    text = "| 1d2 | {} |\n|-|-|\n| 1 | a |\n| 2 | b |\n\n"
    found = read_tables(write(text.format("Sky") + text.format("Wind"), "a.md"))
    assert [table.name for table in found.tables] == ["A: Sky", "A: Wind"]


def test_a_key_may_be_indented_as_a_whole(write):
    world, _ = merged(write("  0101 Old Mill: A wheel.\n  0102 Gull Tower: Birds.\n", "key.txt"))
    assert sites(world) == {"0101": "Old Mill", "0102": "Gull Tower"}


def test_remarks_about_an_export_are_no_title(write):
    text = "# Exported: 2021-04-12\n# Source: Fen\nd2,Who\n1,Elk\n2,Owl\n"
    assert brief(read_tables(write(text, "beasts.csv"))) == ["Beasts d2: 1 Elk | 2 Owl"]


def test_an_imported_row_may_call_a_stocking_table(write):
    text = "Stock situations:\nNow: A bear. // Find: [Stock valuables]\nNow: Nothing.\n"
    assert read_tables(write(text, "a.txt")).remarks == []


def test_long_lines_under_a_title_are_a_stocking_table_or_are_reported(write):
    rows = "".join(f"Now: A bear has {who} cornered, {'and waits ' * 9}\n" for who in ("Al", "Bo"))
    found = read_tables(write(f"Stock situations:\n{rows}\nTales:\n{rows}", "a.txt"))
    assert [(table.name, len(table.rows)) for table in found.tables] == [("Stock situations", 2)]
    assert found.remarks == [
        "Tables and lists that are not rolled on, left out (1): 'Tales' on line 5"
    ]


@pytest.mark.parametrize("between", [" // ", "//", " //", "// ", "\n// ", "\xa0//\xa0"])
@pytest.mark.parametrize("label", ["Secret: ", "secret:", "SECRET : "])
def test_a_stocking_rows_secret_never_runs_on_in_its_sign(between, label):
    row = Row(low=1, high=1, text=f"Sign: see http://inn:80{between}{label}he lies")
    assert Phrase(row).fields == {"sign": "see http://inn:80", "secret": "he lies"}
