"""From the markup of a row to the plain text that hexdesk rolls."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import unquote

from hexdesk.base.markdown.parser import LINK_SYNTAX, WikiLink, plain_words
from hexdesk.formats.tables.raw_table import LINK, link
from hexdesk.formats.text.html_to_markdown import unescaped
from hexdesk.formats.text.markdown import plain
from hexdesk.rules.dice import DICE

if TYPE_CHECKING:
    from markdown_it.token import Token

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff]")
_TAG = re.compile(
    r"</?(?:(?P<block>p|br|div|li|ul|ol|h\d|hr|tr|td|th|table|tbody|section|blockquote)"
    r"|a|b|i|u|s|em|strong|span|sup|sub|font|img|code|small|mark)(?:[\s/][^<>]*)?>",
    re.IGNORECASE,
)
_DICE_ROLLER = re.compile(r"dice(?:-mod|\+|-)?: ?(.{1,300})")
# Dice may carry a flavour in brackets of their own: `2d6[fire]`.
_FLAVOURED = r"[^\[\]]{0,300}(?:\[[^\[\]]{0,40}\][^\[\]]{0,100}){0,6}"
_FOUNDRY_LINKS = re.compile(
    rf"(?:[@&](?P<kind>\w{{1,30}})\[(?P<id>{_FLAVOURED})\]"
    rf"|\[\[(?:/(?P<command>\w+) )?(?P<dice>{_FLAVOURED})\]\])"
    r"(?:\{(?P<label>[^{}]*)\})?"
)
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")
_TESTS = ("check", "save", "skill")
_MOST_ROLLED_AT_ONCE = 10


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def from_html(text: str) -> str:
    """Only real tags go: `<monster name>` stays."""
    return " ".join(_TAG.sub(lambda tag: " " if tag["block"] else "", text).split())


def from_markdown(text: str) -> str:
    return " ".join(plain(from_html(text), _with_links).split())


def title_from_markdown(text: str) -> str:
    return LINK.sub(r"\2", from_markdown(text))


def _with_links(tokens: "Sequence[Token]") -> str:
    """The words of inline tokens. Links, which may name other tables, are kept."""
    parts: list[str] = []
    start, address = 0, ""  # of the open `[words](address)`
    for token in tokens:
        if token.type == "link_open":
            start, address = len(parts), unquote(str(token.attrs["href"]))
        elif token.type == "link_close":
            page, _, anchor = address.partition("#")
            parts[start:] = [
                link(without_controls(f"{page.rstrip('/')}#{anchor}"), "".join(parts[start:]))
            ]
        elif token.type == "wiki_link":
            parts[-1:] = [part.removesuffix("!") for part in parts[-1:]]  # `![[embedded]]`
            parts.append(_note_link(token.meta["link"]))
        elif token.type == "code_inline" and (rolled := _DICE_ROLLER.fullmatch(token.content)):
            parts.append(_dice_roller(rolled[1]))
        else:
            parts.append(plain_words([token]))
    return "".join(parts)


def _note_link(note: WikiLink) -> str:
    if re.fullmatch(DICE, note.target):
        return note.target
    return link(note.target, note.alias or note.target.strip("#^").replace("#", ", "))


def _dice_roller(order: str) -> str:
    """Obsidian's Dice Roller: `1d6`, or a table as in `2[[Note#^block]]|Column`."""
    wiki = LINK_SYNTAX.search(order)
    if not wiki:
        return order.partition("|")[0].strip()
    page, *anchors = re.split("[#^]+", wiki["target"])
    parts = [page.rpartition("/")[2].removesuffix(".md"), *anchors[-1:]]
    name = ": ".join(part for part in parts if part and part.casefold() != "table")
    column = order[wiki.end() :].strip("| ").partition("|")[0]
    call = link(f"{wiki['target']}|{column}", f"[{name or 'table'}]")
    times = order[: wiki.start()].strip()
    if times.isdecimal() and 0 < int(times) <= _MOST_ROLLED_AT_ONCE:
        return ", ".join([call] * int(times))
    return f"{times} {call}".strip()


def from_foundry(text: str) -> str:
    text = without_controls(unescaped(from_html(without_controls(text))))
    return " ".join(_FOUNDRY_LINKS.sub(_foundry_link, text).split())


def _foundry_link(match: re.Match[str]) -> str:
    label = match["label"] or ""
    if match["kind"]:
        target = match["id"].rpartition(".")[2]
        if match["kind"] == "RollTable" or "RollTable." in match["id"]:
            return link(target, f"[{label or target}]")
        return label or _FLAVOUR.sub(r" \1", target)
    if match["command"] in _TESTS:
        return label or f"{match['dice']} {match['command']}"
    dice = re.sub(r" ?([-+*]) ?", r"\1", _FLAVOUR.sub("", match["dice"]).partition("#")[0].strip())
    # A label that repeats its dice is rolled; any other is put after them.
    return label if re.search(rf"\b{DICE}", label[:200]) else f"{dice} {label}".strip()
