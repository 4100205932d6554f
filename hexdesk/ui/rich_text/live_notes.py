"""Notes on the screen: boxes to read aloud, pictures, and dice and tables that roll."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.parser import parse, plain_words
from hexdesk.base.markdown.pictures import SCHEME
from hexdesk.base.markdown.rich_text import READ_ALOUD, LinkHtml, NotesRenderer
from hexdesk.rules.dice import DICE, parse_dice
from hexdesk.rules.rows import CALL, is_dice
from hexdesk.rules.tables import all_tables
from hexdesk.ui import theme
from hexdesk.ui.rich_text.prose import Prose, text
from hexdesk.world.world import World

if TYPE_CHECKING:
    from markdown_it.token import Token

_ROLLABLE = re.compile(rf"{CALL.pattern}|(?<!\w){DICE}", re.IGNORECASE)
_HEADING_PX = {"h1": 26, "h2": 21}


class LiveNotes(NotesRenderer):
    """Writes one text for a page of `Prose`.

    `roll` is given dice or a table's name, and `show` a picture for the players.
    """

    quote_indent = 0

    def __init__(
        self,
        prose: Prose,
        link_html: LinkHtml,
        colour: str,
        world: World,
        roll: Callable[[str], str],
        show: Callable[[bytes], object],
    ) -> None:
        super().__init__(link_html, colour, theme.current().border)
        self._prose, self._world, self._roll, self._ink = prose, world, roll, colour
        self._show = show
        self._rows: list[tuple[str, str]] = []  # of the open table: each one's slot and first cell
        self._next_slot: Iterator[str] = iter(())
        self._corner: Token | None = None
        prose.pictures = world.pictures
        if prose.roomy:
            self.gap, self.leading = 9, 128

    def render(self, notes: str) -> str:
        tokens, parts = parse(notes), []
        for at, token in enumerate(tokens):
            if token.type == "table_open":
                self._read_table(tokens[at:])
            parts.append(self.block(token))
        return "".join(parts)

    def _read_table(self, tokens: "Sequence[Token]") -> None:
        table = list(takewhile(lambda token: token.type != "table_close", tokens))
        firsts = (table[at + 2] for at, token in enumerate(table) if token.type == "tr_open")
        self._rows = [(self._prose.slot(), plain_words(at.children or ())) for at in firsts]
        self._next_slot = (slot for slot, _ in self._rows)
        self._corner = table[4]  # after the table, its head, the row and the cell have opened

    def block(self, token: "Token") -> str:
        html, colours = super().block(token), theme.current()
        match token.type:
            case "blockquote_open":
                aloud = token.info in READ_ALOUD
                bar, ground = (colours.accent, colours.tint) if aloud else (colours.secret, "")
                self.quote_style = NotesRenderer.quote_style * aloud
                self.colour = colours.text if aloud else self._ink
                return (
                    f'<table width="100%" cellspacing="0" style="margin:4px 0 {self.gap + 2}px 0">'
                    f'<tr><td width="3" bgcolor="{bar}"></td>'
                    f'<td bgcolor="{ground or colours.window}" '
                    f'style="padding:{self.gap}px {self.gap + 4}px 0 {self.gap + 4}px">'
                )
            case "blockquote_close":
                self.colour = self._ink
                return "</td></tr></table>"
            case "table_open":
                return (
                    f'<table cellpadding="{2 + self.gap // 2}" '
                    f'style="border-collapse:collapse;margin:4px 0 {self.gap + 2}px 0">'
                )
            case "tr_open":
                return f"<tr {next(self._next_slot)}>"
        return html

    def heading(self, tag: str) -> str:
        if not self._prose.roomy:
            return super().heading(tag)
        return f"font-family:Alegreya;font-size:{_HEADING_PX.get(tag, 18)}px;font-weight:700;"

    def cell(self, token: "Token", *, head: bool) -> str:
        if token is self._corner and _can_roll(dice := self._rows[0][1]) and self._rows[1:]:
            roll = partial(_roll_table, self._prose, self._rows, self._roll)
            content = self._rollable(dice, roll)
            return f'<td style="white-space:nowrap;border:1px solid {self.border}">{content}</td>'
        return super().cell(token, head=head)

    def picture(self, token: "Token") -> str:
        source = str(token.attrs["src"])
        if source.startswith(SCHEME) and source.removeprefix(SCHEME) in self._world.pictures:
            show = partial(self._show, self._world.pictures[source.removeprefix(SCHEME)])
            return f'<img src="{source}"><br>{self._prose.link("Show the picture", show)} '
        return super().picture(token)

    def words(self, words: str) -> str:
        parts: list[str] = []
        done = 0
        for match in _ROLLABLE.finditer(words):
            asked = (match[1] or match[0]).strip()
            if _can_roll(asked) or (match[1] and asked.casefold() in all_tables(self._world)):
                parts += text(words[done : match.start()]), self._rollable(asked, self._roll)
                done = match.end()
        return "".join([*parts, text(words[done:])])

    def _rollable(self, asked: str, roll: Callable[[str], str]) -> str:
        prose, good = self._prose, theme.current().good
        slot = prose.slot()

        def show() -> None:
            prose.fill({slot: text(f"\xa0→\xa0{roll(asked)}", good, bold=True)})

        face = f'<span style="color:{good};text-decoration:underline">{text(asked)}</span>'
        return prose.link(asked, show, face) + slot


def _can_roll(dice: str) -> bool:
    try:
        return is_dice(dice) and bool(parse_dice(dice))
    except Refusal:
        return False


def _roll_table(
    prose: Prose, rows: Sequence[tuple[str, str]], roll: Callable[[str], str], dice: str
) -> str:
    """Marks the row that comes up. Rows without numbers count from the lowest roll."""
    from hexdesk.formats.tables.cells import cell_spans  # to keep it out of the launch

    total, outcomes, marks = int(roll(dice)), parse_dice(dice).outcomes(), {}
    spans = cell_spans(first for _, first in rows[1:])
    for at, ((slot, _), span) in enumerate(zip(rows[1:], spans, strict=True)):
        if row := span and span.row(outcomes, ""):
            hit = row.low <= total <= row.high
        else:
            hit = not any(spans) and total in outcomes[at : at + 1]
        marks[slot] = f'bgcolor="{theme.current().tint}"' * hit
    prose.fill(marks)
    return str(total)
