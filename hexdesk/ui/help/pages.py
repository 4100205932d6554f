"""The manual's pages, as they lie in `docs`."""

import re
from functools import cache
from typing import NamedTuple

from hexdesk.base.bundled import MANUAL
from hexdesk.base.markdown.parser import parse_inline, plain_words
from hexdesk.formats.text import markdown

INDEX = "README.md"


class ManualPage(NamedTuple):
    """A page that the index lists."""

    title: str
    file: str
    chapter: str  # the heading that it stands under


class Section(NamedTuple):
    """A heading on a page, which a search can lead to."""

    page: ManualPage
    heading: str

    @property
    def title(self) -> str:
        return " › ".join(dict.fromkeys([self.page.title, self.heading]))

    @property
    def link(self) -> str:
        return f"{self.page.file}#{anchor(self.heading)}"


@cache
def source(file: str) -> str:
    return (MANUAL / file).read_text("utf-8")


@cache
def contents() -> list[ManualPage]:
    """The links that lead the rows of the index's tables."""
    listed, chapter = [], ""
    for block in markdown.blocks(source(INDEX)):
        if isinstance(block, markdown.MarkdownHeading):
            chapter = markdown.plain(block.text)
        elif isinstance(block, markdown.MarkdownTable):
            leads = (parse_inline(cells[0]) for _, cells in block.rows if cells[0])
            listed += [
                ManualPage(plain_words(lead), str(lead[0].attrs["href"]), chapter)
                for lead in leads
                if lead[0].type == "link_open"
            ]
    return listed


def anchor(heading: str) -> str:
    """As GitHub names them, so that one link works there and here."""
    return re.sub(r"[^\w\- ]", "", heading.casefold()).replace(" ", "-")


def search(query: str) -> list[Section]:
    """The sections that hold every word, first those that have them in a heading."""
    words = query.casefold().split()
    found = [
        section
        for page in contents()
        for section, text in _sections(page)
        if all(word in text for word in words)
    ]
    return sorted(found, key=lambda at: -sum(word in at.heading.casefold() for word in words))


@cache
def _sections(page: ManualPage) -> list[tuple[Section, str]]:
    """Each with its text, heading included, in lower case."""
    text = source(page.file)
    lines = text.casefold().split("\n")
    headings = [at for at in markdown.blocks(text) if isinstance(at, markdown.MarkdownHeading)]
    ends = [*(heading.line - 1 for heading in headings[1:]), len(lines)]
    return [
        (Section(page, markdown.plain(heading.text)), "\n".join(lines[heading.line - 1 : end]))
        for heading, end in zip(headings, ends, strict=True)
    ]
