"""RollTables as Foundry VTT exports them, one to a file or several in a list."""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.formats.imported import quoted
from hexdesk.formats.tables.markup import from_foundry, without_controls
from hexdesk.formats.tables.raw_table import Findings, RawTable, TableContext, link
from hexdesk.formats.tables.rolls import RawRow, Span
from hexdesk.rules.tables import table_name

_Total = Annotated[int, Field(gt=-(10**9), lt=10**9)]
_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')


class _Result(Record):
    range: tuple[_Total | None, ...] = ()
    weight: _Total = 1
    text: Text = ""
    name: Text = ""
    description: Text = ""
    # A link, up to version 9, from 10, and from 13.
    collection: Text = ""
    result_id: Text = ""
    document_collection: Text = ""
    document_id: Text = ""
    document_uuid: Text = ""
    type: Text = "0"

    @property
    def target(self) -> str:
        return without_controls(self.result_id or self.document_id or self.document_uuid)


class _RollTable(Record):
    id: Text = Field("", alias="_id")
    name: Text = ""
    description: Text = ""
    formula: Text = ""
    replacement: bool = True
    results: Many[_Result]


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_foundry(text: str, title: str, findings: Findings) -> None:
    content = parse_json(text)
    tables = content if isinstance(content, list) else [content]
    if not all(isinstance(table, dict) and "results" in table for table in tables):
        raise Refusal("this JSON is not a RollTable exported from Foundry: it has no 'results'")
    for table in tables:
        _read(table, title, findings)


def _read(content: Any, title: str, findings: Findings) -> None:
    table = checked(_RollTable, content, "Foundry table")
    name, report = without_controls(table.name) or title, findings.report
    results: list[RawRow] = []
    high = 0
    for result in table.results:
        ends = [end for end in result.range if end is not None]
        span = Span(min(ends), max(ends)) if ends else Span(high + 1, high + max(result.weight, 1))
        high = max(high, span.high)
        results.append((span, text := _text(result)))
        if not text and result.target:
            report.add("Links that the file gives no name, left blank", quoted(result.target))
    entries = _drawn_together(results)
    if not entries:
        report.add("Empty tables, left out", quoted(name))
        return
    if not table.replacement:
        report.add("Tables whose results will now repeat, unlike in Foundry", quoted(name))
    if table.description:
        report.add("Descriptions of tables, left out", quoted(from_foundry(table.description)))
    findings.add(RawTable(TableContext(name), entries, table.formula, id=table.id))


def _drawn_together(results: list[RawRow]) -> list[RawRow]:
    """Foundry draws every result that a total falls in, so rows are cut where ranges overlap."""
    cuts = sorted({cut for span, _ in results for cut in (span.low, span.high + 1)})
    texts: list[list[str]] = [[] for _ in cuts[1:]]
    drawn = 0
    for span, text in results:
        stretches = range(bisect_left(cuts, span.low), bisect_left(cuts, span.high + 1))
        Findings.check_rows(drawn := drawn + len(stretches))
        for at in stretches:
            texts[at].append(text)
    return [
        (Span(low, end - 1), "; ".join(filter(None, together)))
        for (low, end), together in zip(pairwise(cuts), texts, strict=True)
        if together
    ]


def _text(result: _Result) -> str:
    words = from_foundry(result.text or result.description)
    name = from_foundry(result.name)
    linked = result.type not in ("0", "text")
    holder = f"{result.collection}.{result.document_collection}.{result.document_uuid}"
    target = result.target.rpartition(".")[2]
    if linked and (name or words):
        # Before version 13, a link into a compendium does not say what it leads to.
        called, rest = (name, words) if name and not result.text else (words, "")
        otherwise = f"[{table_name(called)}]" if "rolltable" in holder.casefold() else called
        if "rolltable" in holder.casefold() or result.type in ("2", "pack"):
            called = link(f"{called}#{target}", otherwise)
        return f"{called} {rest}".strip()
    if linked and "rolltable" in holder.casefold():
        return link(target, f"[{table_name(target)}]")
    return f"{name}: {words}" if name and words and name not in words else words or name
