import csv
import io
import random

import pytest

from hexdesk.formats.tables import read_tables
from hexdesk.formats.text.csv_rows import find_separator, text_rows


def read(text, separator=","):
    strays = []
    rows = [cells for _, cells in text_rows(text.split("\n"), separator, strays.append)]
    return rows, strays


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("1;Wolves, bears, boars\n2;Owls, bats, rats", ";"),
        ("1,Wolves; hungry\n2,Owls; asleep", ","),
        ("A title, with, commas\n\n1\tWolves\n2\tOwls", "\t"),
        ('1,"a;b\n2;c\n3;d\n4;e"\n2,"f"\n3,g\n4,h', ","),
        ("Wolves|grey, lean\nOwls|white\nBats|black", "|"),
        ("sep=;\n1,2,3", ";"),
        ("Wolves\nOwls", None),
    ],
)
def test_separators(text, separator):
    assert find_separator(text.split("\n"), str.isdigit) == separator


@pytest.mark.parametrize("separator", ",;\t|")
def test_keys_and_tables_agree(load, write, separator):
    prose = "Wolves, lean; hungry|cold".replace(separator, "")
    text = f"A title, of sorts; yes\nA{separator}notes{separator}terrain\n"
    text += "".join(f"{n}{separator}{prose}{separator}hills\n" for n in (1, 2, 3, 4))
    world, _ = load(text.replace("\nA", "\nhex"), "key.csv")
    assert [key.notes for key in world.key.values()] == [prose] * 4
    table = read_tables(write(text.replace("\nA", "\nd4"), "table.csv")).tables[0]
    assert [prose in row.text for row in table.rows] == [True] * 4


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ('2,"It speaks."",old', ["2", 'It speaks."', "old"]),
        ('2,"It speaks.,old', ["2", "It speaks.", "old"]),
        ('2,"It says "no" twice",old', ["2", 'It says "no" twice', "old"]),
        (r'2,"It says \"no\", twice",old', ["2", 'It says "no", twice', "old"]),
        ('2,"Hut,"old"', ["2", "Hut", "old"]),
    ],
)
@pytest.mark.parametrize(
    ("after", "rows"),
    [
        ("", []),
        ("\n3,a\n4,b", [["3", "a"], ["4", "b"]]),
        ('\n3,a\n4,"b,\nc"\n5,d', [["3", "a"], ["4", "b,\nc"], ["5", "d"]]),
    ],
)
def test_a_stray_quotation_mark_spoils_no_other_row(line, cells, after, rows):
    assert read(f"1,x\n{line}{after}") == ([["1", "x"], cells, *rows], [2])


def test_padding_and_quoted_words_are_no_fault():
    text = '1 , "a,\nb" , c\n2,"Old" Tom,a 6" nail'
    assert read(text) == ([["1 ", "a,\nb", "c"], ["2", '"Old" Tom', 'a 6" nail']], [])


def test_whatever_a_spreadsheet_writes_comes_back():
    rng = random.Random(1)
    rows = [["x" + "".join(rng.choices('a ,;"\n\\', k=5)) for _ in range(3)] for _ in range(300)]
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    assert read(out.getvalue()) == (rows, [])
