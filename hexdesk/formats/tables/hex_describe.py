"""Hex Describe's tables: `;name`, and under it a line `weight,text` for each row."""

import re
from collections.abc import Container
from itertools import islice

from hexdesk.formats.imported import on_line, quoted
from hexdesk.formats.tables.markup import from_html
from hexdesk.formats.tables.raw_table import Findings, RawTable, TableContext
from hexdesk.formats.tables.rolls import weighted
from hexdesk.formats.text.markdown import plain
from hexdesk.rules.dice import DICE
from hexdesk.rules.rows import CALL, Use, is_dice, pieces

_NAME = re.compile(r";([^#;]*[^#;\s])\s*(?:#.*)?")
_ROW = re.compile(r"(\d{1,9}),(.*)")
_REDIRECT = re.compile(r"\[\[redirect [^\[\]]*\]\]")
# Words before a name that keep, repeat or restyle its result, and `as` a name to keep it under.
_ORDER = re.compile(
    r"(?:(?P<silent>save|store) |(?:same|here|nearby|other|append|later|with|and|global"
    r"|capitalize|titlecase|highlightcase|normalize-elvish) )*(?P<name>.*?)(?: as .*)?"
)
_DICE_WITHIN = re.compile(rf"(?<!\w){DICE}(?!\w)")
_ADJACENT = "an adjacent hex"  # where Hex Describe, which has the map, gives its number
_LINES_SAMPLED = 400


def is_hex_describe(lines: list[str]) -> bool:
    said = (line.strip() for line in lines if line.strip()[:1] not in ("", "#"))
    sample = list(islice(said, _LINES_SAMPLED))
    names = sum(bool(_NAME.fullmatch(line)) for line in sample)
    rows = sum(bool(_ROW.fullmatch(line)) for line in sample)
    return names > 0 and rows > 0 and names + rows > 0.6 * len(sample)


def read_hex_describe(lines: list[str], findings: Findings) -> None:
    tables: dict[str, list[tuple[int, str]]] = {}
    rows: list[tuple[int, str]] | None = None
    for number, line in enumerate(map(str.strip, lines), 1):
        if name := _NAME.fullmatch(line):
            if (key := name[1].strip()) in tables:
                findings.report.add("Tables replaced by a later one of their name", quoted(key))
            tables[key] = rows = []
        elif rows is not None and (row := _ROW.fullmatch(line)):
            rows.append((int(row[1]) or 1, row[2]))  # 0 is a row that comes only once
        elif line[:1] not in ("", "#"):
            findings.report.add("Lines without a weight, left out", on_line(number, line))
    choices: dict[str, list[str]] = {}
    for key, rows in tables.items():
        texts = [_text(text, tables, choices, findings) for _, text in rows]
        _add(key, [weight for weight, _ in rows], texts, findings)
    for key, texts in choices.items():
        _add(key, [1] * len(texts), texts, findings)


def _add(name: str, weights: list[int], texts: list[str], findings: Findings) -> None:
    if not texts:
        findings.report.add("Empty tables, left out", quoted(name))
        return
    entries = list(zip(weighted(weights), texts, strict=True))
    findings.add(RawTable(TableContext(name), entries, exact_title=True))


def _text(
    text: str, names: Container[str], choices: dict[str, list[str]], findings: Findings
) -> str:
    def call(match: re.Match[str]) -> str:
        inner = match[1]
        if inner in names or is_dice(inner):
            return match[0]
        if "|" in inner:
            name = " or ".join(part.strip() or "nothing" for part in inner.split("|"))
            choices[name] = inner.split("|")
            return f"[{name}]"
        if inner == "adjacent hex":
            return _ADJACENT
        if inner.startswith("quote "):
            return inner.removeprefix("quote ")
        order = _ORDER.fullmatch(inner[:200].replace("names for ", "name for "))
        if not order or order["name"] == inner:  # `[level 1d4+1]` has its dice rolled
            return _DICE_WITHIN.sub(r"[\g<0>]", inner) if _DICE_WITHIN.search(inner) else match[0]
        findings.report.add("Calls that now roll afresh, without their extra words", match[0][:60])
        return "" if order["silent"] else f"[{order['name']}]"

    text = " ".join(CALL.sub(call, plain(from_html(_REDIRECT.sub("", text)))).split())
    text = re.sub(rf"\b[Hh]ex (?={_ADJACENT})", "", text)
    # There only dice in brackets are rolled. Here most of them need no brackets.
    for piece in reversed([at for at in pieces(text) if at.use is Use.DICE]):
        text = f"{text[: piece.start]}\\{text[piece.start :]}"
    bare = CALL.sub(lambda match: match[1] if is_dice(match[1]) else match[0], text)
    same = [piece.text for piece in pieces(bare)] == [piece.text for piece in pieces(text)]
    return bare if same else text
