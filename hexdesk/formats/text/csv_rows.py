"""Rows of cells from text that is parted by commas, semicolons, tabs or bars.

Hex keys and random tables both find their separator here.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from hexdesk.base.limits import MAX_FILE_BYTES

# A row's line in the file, from 1, and its cells, which may have spaces around them.
Row = tuple[int, list[str]]

STRAY_QUOTES = "Rows with a stray quotation mark, read as well as could be"

_SEPARATORS = "\t;|,"  # the rarest in prose first, which settles a tie
_STATED = re.compile(r'"?sep=([\t;|,])"?[\t;|, ]*', re.IGNORECASE)  # Excel's own first line
_LINES_SAMPLED, _CELLS_SAMPLED, _LONGEST_SAMPLE = 200, 40, 2**14


def find_separator(lines: Sequence[str], is_expected: Callable[[str], object]) -> str | None:
    """The separator that most often gives a row an expected cell, or else the most even rows.

    `is_expected` recognises a cell such as a roll or a hex number. None if no
    line has two cells. Prose has commas too: whether this is a table is for the caller to judge.
    """
    sample = [line[:_LONGEST_SAMPLE] for line in islice(filter(str.strip, lines), _LINES_SAMPLED)]
    if sample and (stated := _STATED.fullmatch(sample[0])):
        return stated[1]

    def score(separator: str) -> tuple[int, int]:
        # Counted in lines: a wrong separator breaks a row with a long quoted cell into many.
        expected_lines, widths = 0, Counter[int]()
        rows = [*text_rows(sample, separator), (len(sample) + 1, [])]
        for (line, cells), (next_line, _) in pairwise(rows):
            if len(cells) > 1:
                widths[len(cells)] += next_line - line
                if any(is_expected(cell.strip()) for cell in cells[:_CELLS_SAMPLED]):
                    expected_lines += next_line - line
        return expected_lines, max(widths.values(), default=0)

    scores = {separator: score(separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if any(scores[best]) else None


def text_rows(
    lines: Sequence[str], separator: str, stray: Callable[[int], object] = lambda line: None
) -> Iterator[Row]:
    """The rows that hold anything. A quoted cell may run over several lines.

    A stray quotation mark spoils no other row: `stray` is told its line, before the row is given.
    """
    csv.field_size_limit(MAX_FILE_BYTES)
    done = 1 if lines and _STATED.fullmatch(lines[0]) else 0
    while done < len(lines):
        start = done
        ended = (lines[at] + "\n" for at in range(start, len(lines)))
        reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            for cells in reader:
                if any(cells):
                    yield done + 1, cells
                done = start + reader.line_num
            return
        end = start + reader.line_num
        cells, sound = _loose_cells("\n".join(lines[done:end]), separator)
        if sound:
            yield done + 1, cells
            done = end
            continue
        # The last line that was swallowed may itself open a cell of several lines.
        end = max(done + 1, end - 1)
        for number, line in enumerate(lines[done:end], done + 1):
            cells, sound = _loose_cells(line, separator)
            if not sound:
                stray(number)
            if any(cells):
                yield number, cells
        done = end


def _loose_cells(text: str, separator: str) -> tuple[list[str], bool]:
    """The cells of a row that is not strict CSV, and whether its quotation marks add up."""
    mark = re.escape(separator)
    forms = (
        r'"(?P<quoted>(?>(?:[^"]|"")*))"',
        rf'(?P<plain>(?!")[^{mark}\n]*+|"[^"{mark}\n]*+"[^"{mark}\n]++)',  # also: "Old" Tom
        rf'"(?P<unescaped>(?:(?!{mark} *").)*?)(?<!\\)"',
        rf'"(?P<unclosed>[^{mark}]*)',
    )
    cell = re.compile(rf" *+(?:{'|'.join(forms)}) *(?:{mark}|\Z)")
    cells: list[str] = []
    at, sound = 0, True
    while at < len(text) and (match := cell.match(text, at)):
        form, at = str(match.lastgroup), match.end()
        sound &= form in ("quoted", "plain")
        cells.append(match[form] if form == "plain" else re.sub(r'["\\]"', '"', match[form]))
    return cells, sound and at == len(text)
