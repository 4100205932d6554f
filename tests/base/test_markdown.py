"""One reading of Markdown: what shows as a link is what is indexed and renumbered."""

import random

import pytest

from hexdesk.base.markdown.links import find_links, retarget_links
from hexdesk.base.markdown.parser import plain_text
from hexdesk.base.markdown.rich_text import notes_html


def shown_links(text):
    links = []
    notes_html(text, lambda link: links.append(link) or "")
    return [link.target for link in links]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("[[a]] **[[b|c]]** [[[d]]] [[e|]]", "abde"),
        ("`[[a]]` [[b]] \\[[c]]\n\n    [[d]]\n\n```\n[[e]]\n```", "b"),
        ("| [[a|x]] | y |\n|-|-|\n| [[b\\|x]] | [[c|x|y]] |", "abc"),
        ("- x\n    - [[a]]\n\n> [see [[b]]](page) [x]([[c]])", "ab"),
        ("[" * 5000 + " [[a]]", "a"),
    ],
    ids=["plain", "code", "table", "nested", "brackets"],
)
def test_links_are_found_where_they_show(text, targets):
    assert [link.target for link in find_links(text)] == shown_links(text) == list(targets)


def test_links_are_found_where_they_show_in_any_text():
    pieces = [*"[]()|-`\\*!<>#:\n\t ", "[[a]]", "[[b|c]]", "[[", "]]", "\n\n", "~~~", "x", "  "]
    pieces += ["\n-|-\n", "\n|:-\n", "<ab:", "- ", "1. ", "[[d]]"]
    rng = random.Random(1)
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 12)))
        assert len(find_links(text)) == len(shown_links(text)), text


def test_retargeting_changes_nothing_but_the_targets_of_links():
    text = "* [[a|a]]\r\n`[[a]]`  \n\n|[[a\\|b]]|\n|-|"
    assert retarget_links(text, str.upper) == "* [[A|a]]\r\n`[[a]]`  \n\n|[[A\\|b]]|\n|-|"


def test_plain_text_is_what_a_reader_sees():
    text = "> **a _b_** ![c *d*](x.png) [e](y) &amp; <i>\n\n```\n[[f]]\n```\n- [[g|h]]"
    assert plain_text(text) == "a b c d e & <i>\n[[f]]\nh"
