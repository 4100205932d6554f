"""Telling the kinds of table file apart, by content."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.formats.files.detection import refuse_foreign
from hexdesk.formats.files.source import Source, opened
from hexdesk.formats.imported import quoted
from hexdesk.formats.tables.building import FoundTables, finish
from hexdesk.formats.tables.cells import cell_span
from hexdesk.formats.tables.columns import read_cells
from hexdesk.formats.tables.document import read_markdown
from hexdesk.formats.tables.foundry import is_json, read_foundry
from hexdesk.formats.tables.hex_describe import is_hex_describe, read_hex_describe
from hexdesk.formats.tables.lines import read_lines
from hexdesk.formats.tables.markup import from_markdown, without_controls
from hexdesk.formats.tables.raw_table import MAX_ROWS, PASTED, Answers, Findings, TableContext
from hexdesk.formats.tables.rolls import split_roll
from hexdesk.formats.tables.titles import title_of_file
from hexdesk.formats.tables.weights import WEIGHT_WORDS, weight_in
from hexdesk.formats.text.csv_rows import STRAY_QUOTES, Row, find_separator, text_rows
from hexdesk.formats.text.workbooks import workbook_sheets

TABLE_SUFFIXES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".xlsx", ".json")
_MAX_BYTES = 16 * 2**20
_MAX_FILES = 5000
_SAMPLE_BYTES = 2**18
_MARKDOWN = re.compile(r"^(?:#{1,6} +\S|[ |:]*-{2,}[ :]*\|[ |:-]*$|\|[ :]*-[ :]*\|)", re.MULTILINE)
_HEADING = re.compile(r"^#+ +(.*)", re.MULTILINE)
_HEADING_OR_BULLET = re.compile(r"\s*(?:$|#+ |[-*+] )")
_FENCED = re.compile(r"```\w*\n([^`]*)```")
_DEFAULT_SHEET = re.compile(r"(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*", re.IGNORECASE)
_EXPECTED = "expected a column of rolls headed by a die such as d6, or lines such as '2-4 Wolves'"


def read_tables(*paths: Path, answers: Answers | None = None) -> FoundTables:
    """The tables of files and folders chosen together, which may link to each other.

    Files without any are among the remarks. Raises FileProblem if there are none at all, unless
    the caller takes `answers`, and a guess may be to blame.
    """
    files = list(dict.fromkeys(file for path in paths for file in _files(path)))
    findings, problems = Findings(answers or {}, several_files=len(files) > 1), []
    for file in files:
        findings.file, before = file, len(findings.raw_tables)
        try:
            with opened(file) as source:
                _read_source(source, findings)
                for remark in source.remarks:
                    findings.report.add(remark)
                if len(findings.raw_tables) == before:
                    raise Refusal(f"no random tables found: {_EXPECTED}")
        except FileProblem as problem:
            del findings.raw_tables[before:]
            problems.append(problem)
    found = finish(findings)
    if not found.tables and (answers is None or not found.guesses):
        raise problems[0] if problems else FileProblem(paths[0], str(none_found(found)))
    unread = [f"{problem.path.name} is left out: {problem.cause}." for problem in problems]
    return replace(found, remarks=unread + found.remarks)


def _files(path: Path) -> list[Path]:
    """A folder stands for the files in it, but for hidden ones and those that lead out of it."""
    if not path.is_dir():
        return [path]
    files = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        files += [at for at in found if at.suffix.lower() in TABLE_SUFFIXES and not at.is_symlink()]
        if len(files) > _MAX_FILES:
            raise FileProblem(path, f"this folder has too many files; the limit is {_MAX_FILES:,}")
    return files


def tables_from_text(text: str, answers: Answers | None = None) -> FoundTables:
    """Raises Refusal if there are none, unless the caller takes `answers` as for `read_tables`."""
    findings = Findings(answers or {})
    read_pasted(text, findings)
    found = finish(findings)
    if not found.tables and (answers is None or not found.guesses):
        raise none_found(found)
    return found


def read_pasted(text: str, findings: Findings) -> None:
    _check_size(len(text))
    _read_text(re.sub("\r\n?|[\u2028\u2029]", "\n", text), PASTED, findings, pasted=True)


def holds_tables(path: Path) -> bool:
    """Reads only the start of a file, to tell what a drop is meant to do.

    Only a table with rolls counts. A hex key may hold one too, so ask about maps and keys first.
    """
    findings = Findings()
    try:
        if path.suffix.lower() not in TABLE_SUFFIXES or not path.is_file():
            return False
        with path.open("rb") as file:
            source = Source(path, file.read(_SAMPLE_BYTES))
        if source.head.startswith((b"{", b"[")) and b'"results"' in source.head:
            return b'"range"' in source.head
        if len(source.data) == _SAMPLE_BYTES and not source.is_workbook:
            source = Source(path, source.data[: source.data.rfind(b"\n") & ~1])
        _read_source(source, findings)
    except (Refusal, OSError):
        return False
    return any(not raw.guessed for raw in findings.raw_tables)


def none_found(found: FoundTables) -> Refusal:
    cause = found.remarks[-1].rstrip(".") if found.remarks else _EXPECTED
    return Refusal(f"no random tables found: {cause[:1].lower()}{cause[1:]}")


def _check_size(size: int) -> None:
    if size > _MAX_BYTES:
        raise Refusal(f"this is too big for tables; the limit is {_MAX_BYTES >> 20} MB")


def _read_source(source: Source, findings: Findings) -> None:
    _check_size(len(source.data))
    title = title_of_file(source.path)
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
    text = without_controls(text)
    if fenced := _FENCED.fullmatch(text.strip()):  # as copied from a chat
        text = fenced[1]
    lines = text.split("\n")
    findings.check_rows(len(lines) // 4)
    sheet, count = suffix in (".csv", ".tsv"), len(findings.raw_tables)
    if is_json(text) or suffix == ".json":
        read_foundry(text, title, findings)
    elif not sheet and is_hex_describe(lines):
        read_hex_describe(lines, findings)
    elif not sheet and _MARKDOWN.search(text):
        # Lists under headings need no dice, if there is nothing else that could be meant.
        only_lists = "|" not in text if pasted else all(map(_HEADING_OR_BULLET.match, lines))
        with findings.attempt() if only_lists else nullcontext():
            read_markdown(text, title, findings)
        if only_lists and len(findings.raw_tables) == count:
            plain = "\n".join(map(from_markdown, _HEADING.sub(r"\n\1:", text).split("\n")))
            read_lines(plain, TableContext(title), findings, pasted=pasted)
    elif (separator := find_separator(lines, _is_expected)) and (
        sheet or _is_sheet(lines, separator)
    ):
        with findings.attempt() if pasted else nullcontext():
            _read_separated(lines, separator, title, findings, pasted=pasted)
        if pasted and len(findings.raw_tables) == count:
            read_lines(text, TableContext(title), findings, pasted=True)
    elif sheet:
        _read_separated(lines, ",", title, findings, pasted=pasted)
    elif suffix in (".md", ".markdown") and re.search(r"(?m)^(?:---$|\^\w)|\*\*", text):
        read_markdown(text, title, findings)
    else:
        read_lines(text, TableContext(title), findings, pasted=pasted)


def _read_separated(
    lines: list[str], separator: str, title: str, findings: Findings, *, pasted: bool
) -> None:
    rows = text_rows(lines, separator, lambda at: findings.report.add(STRAY_QUOTES, f"line {at}"))
    _read_sheet(rows, title, findings, pasted=pasted)


def _is_expected(cell: str) -> bool:
    return bool(cell_span(cell) or weight_in(cell))


def _is_sheet(lines: list[str], separator: str) -> bool:
    """Rather than plain lines, in which a comma is only a comma."""
    sample = list(islice(filter(str.strip, lines), 200))
    rows = [cells for _, cells in text_rows(sample, separator) if len(cells) > 1]
    rolls = sum(map(_has_roll_cell, rows))
    near_top = (
        cell.strip().casefold() for cells in rows[:8] if not split_roll(cells[0]) for cell in cells
    )
    if rolls and not WEIGHT_WORDS.isdisjoint(near_top):
        return True
    return rolls * 2 >= max(len(sample), 2) or (rolls > 1 and len(rows) > 0.8 * len(sample))


def _has_roll_cell(cells: list[str]) -> bool:
    """Not so `1 Wolves, 3`, which is a plain line with a comma in it."""
    if split_roll(cells[0]):
        return cell_span(cells[0]) is not None
    return any(map(cell_span, cells[:12]))


def _read_sheet(rows: Iterable[Row], title: str, findings: Findings, *, pasted: bool) -> None:
    tidy = list(islice(_tidied(rows), MAX_ROWS + 1))
    findings.check_rows(len(tidy))
    if all(sum(map(bool, cells)) <= 1 for _, cells in tidy):
        by_line = {line: "".join(cells) for line, cells in tidy}  # a gap may part two tables
        text = "\n".join(by_line.get(line, "") for line in range(1, max(by_line, default=0) + 1))
        read_lines(text, TableContext(title), findings, pasted=pasted)
    else:
        read_cells(tidy, TableContext(title), findings)


def _tidied(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        yield line, [" ".join(without_controls(cell).split()) for cell in cells]
