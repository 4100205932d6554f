"""Markdown that looks like what it means while it is typed."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QTextCharFormat,
    QTextDocument,
)

from hexdesk.base.markdown.links import find_links
from hexdesk.base.markdown.styling import stretches
from hexdesk.ui import theme
from hexdesk.ui.rich_text.completion import units
from hexdesk.ui.widgets.highlighting import GradualHighlighter

_HEADING_PX = {"h1": 26, "h2": 21, "h3": 18, "h4": 18, "h5": 18, "h6": 18}


class MarkdownHighlighter(GradualHighlighter):
    """`leads_somewhere` is asked about each link's target."""

    def __init__(self, document: QTextDocument, leads_somewhere: Callable[[str], object]) -> None:
        super().__init__(document)
        self._leads_somewhere = leads_somewhere

    def mark(self, line: str) -> None:
        found = [at for at in stretches(line) if at.start < at.end] if line.strip() else []
        edges = sorted({edge for at in found for edge in at[:2]})
        for start, end in pairwise(edges):
            look = QTextCharFormat()
            for at in found:
                if at.start <= start < at.end:
                    self._style(look, at.role, line[at.start : at.end])
            self.setFormat(units(line[:start]), units(line[start:end]), look)

    def _style(self, look: QTextCharFormat, role: str, source: str) -> None:
        colours = theme.current()
        match role:
            case "mark" | "img":
                look.setForeground(QColor(colours.faint))
            case "link":
                alive = all(self._leads_somewhere(link.target) for link in find_links(source))
                look.setForeground(QColor(colours.accent if alive else colours.warning))
            case "strong":
                look.setFontWeight(QFont.Weight.DemiBold)
            case "em":
                look.setFontItalic(True)
            case "s":
                look.setFontStrikeOut(True)
            case "blockquote":
                look.setFontItalic(True)
                look.setBackground(QColor(colours.tint))
            case "code" | "table":
                fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
                look.setFontFamilies([fixed.family()])
                look.setProperty(QTextCharFormat.Property.FontPixelSize, 13)
            case _ if role in _HEADING_PX:
                look.setFontFamilies(["Alegreya"])
                look.setFontWeight(QFont.Weight.Bold)
                look.setProperty(QTextCharFormat.Property.FontPixelSize, _HEADING_PX[role])
