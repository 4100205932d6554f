"""What an editor needs of Markdown: styling it, marking lines, and taking pasted text."""

import pytest

from hexdesk.base.markdown.line_marks import marked, next_lead
from hexdesk.base.markdown.parser import plain_text
from hexdesk.base.markdown.styling import stretches
from hexdesk.formats.text.html_to_markdown import markdown_of


def test_a_line_is_styled_as_it_is_parsed():
    line = "> a \\* **b *c*** `[[d]]` [[e|f]] 2*3*4"
    styled = [(line[start:end], role) for start, end, role in stretches(line) if role != "mark"]
    parts = [("c", "em"), ("b *c*", "strong"), ("`[[d]]`", "code"), ("[[e|f]]", "link")]
    assert styled == [(line, "blockquote"), *parts]


def test_a_callout_shows_its_title_and_not_its_kind():
    assert (
        plain_text("> [!secret]- The well\n> is dry\n\n> [!quote]\n> Hush")
        == "The well\nis dry\nHush"
    )


@pytest.mark.parametrize(
    ("lines", "mark", "result"),
    [
        (["a", "", "- b"], "1. ", ["1. a", "", "2. b"]),
        (["> - a", "- b"], "- ", ["> a", "b"]),
        (["# a"], "## ", ["## a"]),
        (["> a", "b"], "> ", ["> a", "> b"]),
        (["> a", ">"], "> ", ["a", ""]),
    ],
)
def test_marking_lines(lines, mark, result):
    assert marked(lines, mark) == result


def test_what_enter_goes_on_with():
    lines = ["a", "## a", "  9) a", "> - [x] a", "> a", "- ", "> "]
    assert list(map(next_lead, lines)) == ["", "", "  10) ", "> - [ ] ", "> ", None, None]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            '<b style="font-weight:normal;"><h2><span style="font-weight:700">Inn</span></h2><p>'
            '<span style="font-weight:400">A </span><span style="font-weight: 700">warm</span> '
            '<span style="font-style:italic">fire</span></p></b>',
            "## Inn\n\nA **warm** *fire*",
        ),
        (
            "<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>"
            "1.<span>&nbsp; </span></span><![endif]><span style='mso-bidi-font-weight:bold'>Rats"
            "</span></p><p style='mso-list:\nl0 level2 lfo1'><span style='mso-list:Ignore'>o</span>"
            "<b style='mso-bidi-font-weight:normal'>Big</b></p><p>End</p>",
            "1. Rats\n    - **Big**\n\nEnd",
        ),
    ],
)
def test_word_processors_keep_their_formatting(html, markdown):
    assert markdown_of(html)[0] == markdown
