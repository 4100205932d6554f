"""Telling the kinds of table file apart, by content."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.formats.foreign import refuse_foreign
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.separated import STRAY_QUOTES, Row, find_separator, text_rows
from hexdesk.formats.sheets import workbook_sheets
from hexdesk.formats.source import Source, opened
from hexdesk.formats.tables.columns import read_cells
from hexdesk.formats.tables.document import read_markdown
from hexdesk.formats.tables.draft import MAX_ROWS, PASTED, Findings, Setting
from hexdesk.formats.tables.finishing import FoundTables, finish
from hexdesk.formats.tables.foundry import is_json, read_foundry
from hexdesk.formats.tables.lines import entry_of, read_lines
from hexdesk.formats.tables.rolls import cell_span
from hexdesk.formats.tables.wording import scrubbed

TABLE_SUFFIXES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".xlsx", ".json")
_MAX_BYTES = 16 * 2**20
_GLANCE_BYTES = 2**18
_MARKDOWN = re.compile(r"^(?:#{1,6} +\S|[ |:]*-{2,}[ :]*\|[ |:-]*$|\|[ :]*-[ :]*\|)", re.MULTILINE)
_FENCED = re.compile(r"```\w*\n([^`]*)```")
_DEFAULT_SHEET = re.compile(r"(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*", re.IGNORECASE)
_EXPECTED = "expected a column of rolls headed by a die such as d6, or lines such as '2-4 Wolves'"


def read_tables(*paths: Path) -> FoundTables:
    """The tables of files chosen together, which may link to each other.

    Raises FileProblem if no file holds any. Otherwise the files that do not are among the remarks.
    """
    findings, problems = Findings(), []
    for origin, path in enumerate(paths):
        before = len(findings.drafts)
        try:
            with opened(path) as source:
                _read_source(source, findings)
                for remark in source.remarks:
                    findings.report.add(remark)
                if len(findings.drafts) == before:
                    raise Refusal(f"no random tables found: {_EXPECTED}")
        except FileProblem as problem:
            del findings.drafts[before:]
            problems.append(problem)
        for draft in findings.drafts[before:]:
            draft.origin = origin
        if len(findings.drafts) == before + 1:
            findings.drafts[-1].aliases.append(path.stem)
    found = finish(findings)
    if not found.tables:
        raise problems[0] if problems else FileProblem(paths[0], _none_in(found))
    unread = [f"{problem.path.name} is left out: {problem.cause}." for problem in problems]
    return replace(found, remarks=unread + found.remarks)


def tables_from_text(text: str) -> FoundTables:
    """Raises Refusal if there are none."""
    findings = Findings()
    _check_size(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    _read_text(text, PASTED, findings, pasted=True)
    found = finish(findings)
    if not found.tables:
        raise Refusal(_none_in(found) if findings.drafts else f"no table found: {_EXPECTED}")
    return found


def holds_tables(path: Path) -> bool:
    """A glance at the start of a file, for telling what a drop is meant to do.

    Only a table with rolls counts. A hex key may hold one too, so ask about maps and keys first.
    """
    findings = Findings()
    try:
        if path.suffix.lower() not in TABLE_SUFFIXES or not path.is_file():
            return False
        with path.open("rb") as file:
            source = Source(path, file.read(_GLANCE_BYTES))
        if source.head.startswith((b"{", b"[")) and b'"results"' in source.head:
            return b'"range"' in source.head
        if len(source.data) == _GLANCE_BYTES and not source.is_workbook:
            source = Source(path, source.data[: source.data.rfind(b"\n") & ~1])
        _read_source(source, findings)
    except (Refusal, OSError):
        return False
    return any(not draft.guessed for draft in findings.drafts)


def _none_in(found: FoundTables) -> str:
    return f"no random tables found. {' '.join(found.remarks[-1:])}"


def _check_size(size: int) -> None:
    if size > _MAX_BYTES:
        raise Refusal(f"this is too big for tables; the limit is {_MAX_BYTES >> 20} MB")


def _read_source(source: Source, findings: Findings) -> None:
    _check_size(len(source.data))
    title = " ".join(re.split(r"[\s_-]+", source.path.stem)).strip()
    title = title[:1].upper() + title[1:]
    if source.is_workbook:
        for sheet in workbook_sheets(source):
            if sheet.hidden:
                findings.report.add("Hidden sheets, left out", quoted(sheet.name))
            else:
                name = title if _DEFAULT_SHEET.fullmatch(sheet.name) else sheet.name
                _read_sheet(sheet.rows, name, findings, pasted=False)
        return
    if not is_json(source.text):
        refuse_foreign(source)
    if not source.text:
        raise Refusal("this is not plain text; if it is meant to be, save it as UTF-8")
    suffix = source.path.suffix.lower()
    _read_text(source.text, title, findings, pasted=False, suffix=suffix)


def _read_text(
    text: str, title: str, findings: Findings, *, pasted: bool, suffix: str = ""
) -> None:
    text = scrubbed(text)
    if fenced := _FENCED.fullmatch(text.strip()):  # as copied from a chat
        text = fenced[1]
    lines = text.split("\n")
    findings.check_rows(len(lines) // 4)
    sheet = suffix in (".csv", ".tsv")
    if is_json(text) or suffix == ".json":
        read_foundry(text, title, findings)
    elif not sheet and _MARKDOWN.search(text):
        read_markdown(text, title, findings)
        if pasted and not findings.drafts and "|" not in text:  # a plain list under a heading
            findings.report = Report()
            read_lines(re.sub(r"(?m)^#+ +(.*)", r"\1:", text), title, findings, pasted=True)
    elif separator := _separator(lines, sheet=sheet):
        rows = text_rows(lines, separator, lambda n: findings.report.add(STRAY_QUOTES, f"line {n}"))
        _read_sheet(rows, title, findings, pasted=pasted)
    elif suffix in (".md", ".markdown") and re.search(r"(?m)^(?:---$|\^\w)|\*\*", text):
        read_markdown(text, title, findings)
    else:
        read_lines(text, title, findings, pasted=pasted)


def _separator(lines: list[str], *, sheet: bool) -> str | None:
    """None for plain lines, in which a comma is only a comma."""
    sample = list(islice(filter(str.strip, lines), 200))
    best = find_separator(sample, cell_span) or ","
    rows = [cells for _, cells in text_rows(sample, best) if len(cells) > 1]
    rolls, split = sum(map(_has_roll_cell, rows)), len(rows)
    likely = rolls * 2 >= max(len(sample), 2) or (rolls > 1 and split > 0.8 * len(sample))
    return best if likely or (sheet and (split or any('"' in line for line in sample))) else None


def _has_roll_cell(cells: list[str]) -> bool:
    """Not so `1 Wolves, 3`, which is a plain line with a comma in it."""
    if entry_of(cells[0]):
        return cell_span(cells[0]) is not None
    return any(map(cell_span, cells[:12]))


def _read_sheet(rows: Iterable[Row], title: str, findings: Findings, *, pasted: bool) -> None:
    tidy = list(islice(_tidied(rows), MAX_ROWS + 1))
    findings.check_rows(len(tidy))
    if all(sum(map(bool, cells)) <= 1 for _, cells in tidy):
        read_lines("\n".join("".join(cells) for _, cells in tidy), title, findings, pasted=pasted)
    else:
        read_cells(tidy, Setting(title), findings)


def _tidied(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        yield line, [" ".join(scrubbed(cell).split()) for cell in cells]
