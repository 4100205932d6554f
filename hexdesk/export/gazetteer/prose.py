"""Notes on paper: paragraphs, headings, boxes, tables and pictures, as blocks of a column."""

import re
from collections.abc import Container, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.base.markdown.parser import parse, plain_words
from hexdesk.base.markdown.pictures import SCHEME
from hexdesk.base.markdown.rich_text import READ_ALOUD, LinkHtml, NotesRenderer
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.lines import RULE
from hexdesk.export.typeset.style import ACCENT, MUTED, paragraph, span
from hexdesk.render.style.palette import GM_ONLY, INK
from hexdesk.render.text.fonts import Face
from hexdesk.rules.rows import CALL

if TYPE_CHECKING:
    from markdown_it.token import Token

_FACE = "font-family:Alegreya;font-size:15px"
_LEADING = 90  # per cent of Alegreya's own, which is loose
_LONGEST_KEPT = 600  # letters of HTML
_HEADING_PX = {"h1": 17, "h2": 16}


def prose(html: str) -> str:
    """A paragraph in the book's face."""
    return f'<p style="{_FACE};line-height:{_LEADING}%">{html}</p>'


def paragraphs(words: str, face: Face | None = None) -> str:
    """Plain text, with less than a blank line between its paragraphs."""
    parts = (prose(span(part, "", face)) for part in re.split(r"\n\s*\n", words))
    return "".join(at.replace('style="', 'style="margin-bottom:5px;', 1) for at in parts)


def table_anchor(name: str) -> str:
    return f"table:{name.casefold().encode(errors='replace').hex()}"


def table_link(name: str, px: int = 0) -> str:
    return f'<a href="{table_anchor(name)}">{span(name, INK, Face.SECRET, px)}</a>'


def lead(words: str) -> str:
    """A word that begins a paragraph, and says what it is."""
    return span(words.upper(), ACCENT, Face.NUMBER, 10) + style.GAP


def box(html: str, *, aloud: bool = True) -> Block:
    """Shaded if it is to be read aloud, and outlined if it is for the GM alone."""
    drawing = partial(_draw_box, aloud=aloud)
    keep = aloud and len(html) < _LONGEST_KEPT  # with what the GM must know to go on
    return Block(html, above=7, indent=11, inset=8, padding=5, keep=keep, drawing=drawing)


def _draw_box(painter: QPainter, area: QRectF, *, aloud: bool) -> None:
    if aloud:
        style.shade(painter, area)
        painter.fillRect(QRectF(area.left(), area.top(), 2, area.height()), QColor(ACCENT))
    else:
        painter.setPen(QPen(QColor(GM_ONLY), 0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area.adjusted(0.4, 0, -0.4, 0), 3, 3)


class PrintedNotes(NotesRenderer):
    """Sets one text, in a column of this width."""

    gap, leading, quote_indent = 5, _LEADING, 0

    def __init__(
        self,
        link_html: LinkHtml,
        pictures: Mapping[str, bytes],
        width: float,
        tables: Container[str],
    ) -> None:
        super().__init__(link_html, "", RULE)
        self._pictures, self._width, self._tables = pictures, width, tables
        self._waiting: list[Block] = []  # pictures, which follow the paragraph that has them

    def blocks(self, notes: str) -> list[Block]:
        blocks: list[Block] = []
        parts, aloud = [], False
        for token in parse(notes):
            if token.level == 0 and token.type == "blockquote_open":
                aloud = token.info in READ_ALOUD
                self.quote_style = NotesRenderer.quote_style * aloud
            parts.append(self.block(token))
            if token.level == 0 and token.nesting <= 0:
                if inner := "".join(parts):
                    html = f'<div style="{_FACE}">{inner}</div>'
                    if token.tag == "blockquote":
                        blocks.append(box(html, aloud=aloud))
                    else:
                        heading = token.type == "heading_close"
                        blocks.append(Block(html, above=9 if heading else 5, keep=heading))
                blocks += self._waiting
                parts, self._waiting = [], []
        return blocks

    def block(self, token: "Token") -> str:
        html = super().block(token)
        return html.replace("<table", '<table width="100%"') if token.type == "table_open" else html

    def words(self, words: str) -> str:
        """A table's name in brackets leads to the table."""
        parts: list[str] = []
        done = 0
        for call in CALL.finditer(words):
            if (name := call[1].strip()).casefold() in self._tables:
                parts += super().words(words[done : call.start()]), table_link(name)
                done = call.end()
        return "".join([*parts, super().words(words[done:])])

    def heading(self, tag: str) -> str:
        return f"font-size:{_HEADING_PX.get(tag, 15)}px;font-weight:700;color:{ACCENT};"

    def cell(self, token: "Token", *, head: bool) -> str:
        look = f"font-weight:700;color:{ACCENT};" * head
        # The faces of a die take no more room than they need.
        narrow = ' width="1%"' * (head and len(token.content) <= 4)
        look += "white-space:nowrap;" * (len(token.content) <= 7)
        return f'<td{narrow} style="{look}font-size:14px">{self.inline(token.children or ())}</td>'

    def picture(self, token: "Token") -> str:
        source = str(token.attrs["src"])
        data = self._pictures.get(source.removeprefix(SCHEME)) if SCHEME in source else None
        if not (shown := style.picture(data, self._width, 0)):
            return super().picture(token)
        if caption := plain_words(token.children or ()).strip():
            shown[0].keep = True
            line = paragraph(span(caption, MUTED, Face.SECRET, 13), centred=True, tight=True)
            shown.append(Block(line, above=2))
        self._waiting += shown
        return ""
