"""Notes as the HTML that Qt's rich text understands.

It is written from the words and their emphasis alone, so nothing in a note can become a tag, a
picture or a web link. Lists are indented paragraphs, which a book can break between any two lines.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from hexdesk.base.markdown.links import split_at_links
from hexdesk.base.markdown.parser import WikiLink, parse
from hexdesk.base.text import escaped

if TYPE_CHECKING:
    from markdown_it.token import Token

LinkHtml = Callable[[WikiLink], str]
READ_ALOUD = ("", "quote", "read-aloud", "readaloud", "read", "aloud")  # the kinds of callout

_EMPHASES = {
    "strong": "font-weight:600",
    "em": "font-style:italic",
    "s": "text-decoration:line-through",
}
_CODE = '<span style="font-family:monospace;white-space:pre-wrap">{}</span>'
_TASKS = {"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
_HEADING_PX = {"h1": 16, "h2": 14}
_INDENT_PX = 14


def notes_html(notes: str, link_html: LinkHtml, colour: str = "", border: str = "gray") -> str:
    """`border` is the colour of a table's lines."""
    return NotesRenderer(link_html, colour, border).render(notes)


def linked_html(text: str, link_html: LinkHtml) -> str:
    """For a line such as a quest hook: its links work, and the rest stays as typed."""
    return "".join(
        link_html(part) if isinstance(part, WikiLink) else escaped(part)
        for part in split_at_links(text)
    )


class NotesRenderer:
    """Writes one text. A subclass may give words, pictures, quotations and rows more to show."""

    gap, leading = 4, 100  # pixels below a paragraph, and the height of its lines in per cent
    quote_indent, quote_style = _INDENT_PX, "font-style:italic;"

    def __init__(self, link_html: LinkHtml, colour: str, border: str) -> None:
        self._link_html, self.colour, self.border = link_html, colour, border
        self._open: list[str] = []  # the tags of the enclosing blocks
        self._numbers: list[int] = []  # the next item's, in each enclosing list
        self._marker = ""  # of a list item whose first paragraph is still to come

    @property
    def _colour(self) -> str:
        return f"color:{self.colour};" if self.colour else ""

    def render(self, notes: str) -> str:
        return "".join(map(self.block, parse(notes)))

    def words(self, words: str) -> str:
        return escaped(words)

    def picture(self, token: "Token") -> str:
        return self.inline(token.children or ())

    def heading(self, tag: str) -> str:
        return f"font-size:{_HEADING_PX.get(tag, 13)}px;font-weight:600;"

    def cell(self, token: "Token", *, head: bool) -> str:
        style = f"{self._colour}{'font-weight:600;' * head}border:1px solid {self.border}"
        return f'<td style="{style}">{self.inline(token.children or ())}</td>'

    def block(self, token: "Token") -> str:
        """It is given the block tokens in order."""
        if token.nesting > 0:
            self._open.append(token.tag)
        elif token.nesting < 0:
            self._open.pop()
        match token.type:
            case "inline" if self._open[-1] in ("th", "td"):
                return self.cell(token, head=self._open[-1] == "th")
            case "inline":
                return self._paragraph(self.inline(token.children or ()))
            case "fence" | "code_block":
                lines = token.content.split("\n")
                return "".join(self._paragraph(_CODE.format(escaped(at))) for at in lines if at)
            case "hr":
                return "<hr>"
            case "table_open":
                return '<table cellpadding="3" style="border-collapse:collapse;margin:2px 0">'
            case "table_close":
                return "</table>"
            case "tr_open":
                return "<tr>"
            case "bullet_list_open" | "ordered_list_open":
                self._numbers.append(int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                self._numbers.pop()
            case "list_item_open":
                self._marker = f"{self._numbers[-1]}{token.markup}" if token.info else "•"
                self._numbers[-1] += 1
            case "list_item_close":
                return self._paragraph("")  # an empty item still shows its marker
        return ""

    def _paragraph(self, html: str) -> str:
        marker, self._marker = self._marker, ""
        if not (html or marker):
            return ""
        style, above, below = self._colour, 0, self.gap
        if self.leading != 100 and not html.startswith("<img"):
            style += f"line-height:{self.leading}%;"
        if quotes := self._open.count("blockquote"):
            style += self.quote_style
        if self._open and self._open[-1].startswith("h"):
            style += self.heading(self._open[-1])
            above, below = self.gap * 2 - 6, 4
        if marker:
            if html[:4] in _TASKS:
                marker, html = _TASKS[html[:4]], html[4:]
            html, below = f"{marker}&nbsp;{html}", 2
            style += "text-indent:-11px;"
        indent = quotes * self.quote_indent + len(self._numbers) * _INDENT_PX
        return f'<p style="{style}margin:{above}px 0 {below}px {indent}px">{html}</p>'

    def inline(self, tokens: "Iterable[Token]") -> str:
        return "".join(map(self._span, tokens))

    def _span(self, token: "Token") -> str:
        if token.tag in _EMPHASES:
            return f'<span style="{_EMPHASES[token.tag]}">' if token.nesting > 0 else "</span>"
        match token.type:
            case "softbreak" | "hardbreak":  # whoever typed or imported a new line meant one
                return "<br>"
            case "code_inline":
                return _CODE.format(escaped(token.content))
            case "wiki_link":
                return self._link_html(token.meta["link"])
            case "image":
                return self.picture(token)
        return self.words(token.content)
