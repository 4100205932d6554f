"""Where each word and blank of a chapter goes, and beneath them each mistake."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics

from hexdesk.render.text.fonts import UI_FAMILY
from hexdesk.rules.defined.mistakes import Mistake
from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.rules.words import sentence
from hexdesk.ui.games.wording.lines import Blank, RuleLine

MARGIN = 22
_RIGHT = 62  # room for a line's menu
_INDENT = 22
_LONG = 110
_MOST_MISTAKES = 30  # that are explained at once
_PADDING = {"typed": 14, "choice": 10, "add": 10, "more": 10}
# By a line's style: its font's family, size and weight, the height of a row, and the room above.
_STYLES = {
    "": (UI_FAMILY, 14, 400, 26, 2),
    "chapter": ("Alegreya", 26, 700, 32, 20),
    "title": ("Alegreya", 19, 700, 28, 14),
    "note": (UI_FAMILY, 13, 400, 20, 0),
    "add": (UI_FAMILY, 13, 400, 26, 2),
}
_Face = tuple[str, int, int]
_SMALL = (UI_FAMILY, 12, 400)


class SetWords(NamedTuple):
    box: QRect
    text: str
    font: QFont
    ink: str  # the name of a colour of the theme


class SetBlank(NamedTuple):
    box: QRect
    blank: Blank
    font: QFont


@cache
def _font(face: _Face) -> tuple[QFont, QFontMetrics]:
    family, size, weight = face
    font = QFont(family)
    font.setPixelSize(size)
    font.setWeight(QFont.Weight(weight))
    return font, QFontMetrics(font)


@lru_cache(maxsize=4096)
def _width(face: _Face, text: str) -> int:
    return _font(face)[1].horizontalAdvance(text)


def nearest(blanks: Iterable[Blank], path: FieldPath) -> Blank | None:
    """The first of those that share the most of a path, and a typed one before any other."""

    def rank(blank: Blank) -> tuple[int, bool, bool]:
        pairs = zip(blank.path, path, strict=False)
        shared = next(
            (at for at, (a, b) in enumerate(pairs) if a != b), min(len(blank.path), len(path))
        )
        return shared, blank.path == path and blank.kind != "more", blank.typed is not None

    return max(blanks, key=rank, default=None)


class SetChapter:
    """Lines break at spaces. `text_of` gives what a blank shows."""

    def __init__(
        self,
        lines: Sequence[RuleLine],
        mistakes: Sequence[Mistake],
        width: int,
        text_of: Callable[[Blank], str],
    ) -> None:
        self.words: list[SetWords] = []
        self.blanks: list[SetBlank] = []
        self.rules: list[int] = []  # the heights of the lines above titles
        self.causes: dict[int, list[str]] = {}  # by the identity of a blank
        self._room, self._text_of, self.height = width, text_of, -8
        every = [blank for line in lines for blank in line.blanks]
        for mistake in mistakes[:_MOST_MISTAKES]:
            causes = self.causes.setdefault(id(nearest(every, mistake.path)), [])
            causes.append(sentence(mistake.cause))
        titled = False
        for line in lines:
            # What adds another rule stands apart from the last.
            if line.style == "title" or (titled and line.style == "add" and not line.depth):
                self.rules.append(self.height + 10)
                self.height += 14 * (line.style == "add")
            titled = titled or line.style == "title"
            self._set_line(line)
            self.height += 4 * (line.style == "note")
        self.height += MARGIN

    def _set_line(self, line: RuleLine) -> None:
        family, size, weight, row, above = _STYLES[line.style]
        face = family, size, weight
        small = face if line.style == "add" else _SMALL
        left, right = MARGIN + line.depth * _INDENT, self._room - _RIGHT
        x, self.height = left, self.height + above
        top, first = self.height, len(self.blanks)
        runs: list[list[str | Blank]] = [[]]  # each stays on one row
        for item in line.items:
            for piece in re.split("( )", item) if isinstance(item, str) else [item]:
                runs += [[]] if piece == " " else []
                runs[-1] += [piece] if piece not in ("", " ") else []
        runs = [run for run in runs if run]
        faced = [(run, face) for run in runs] + [([at], small) for at in line.adders]
        for run, own in faced:
            font, widths = _font(own)[0], [self._measure(piece, own) for piece in run]
            # Text that is too long for a row scrolls within its blank.
            widths[widths.index(max(widths))] -= max(sum(widths) - (right - left), 0)
            if x > left and x + sum(widths) > right:
                x = left
                self._end_row(row, first, right)
                first = len(self.blanks)
            for piece, width in zip(run, widths, strict=True):
                if isinstance(piece, Blank):
                    row = _LONG if piece.kind == "long" else row
                    self.blanks.append(
                        SetBlank(QRect(x, self.height + 2, width, row - 4), piece, font)
                    )
                else:
                    ink = "muted" if line.style == "note" else "text"
                    self.words.append(SetWords(QRect(x, self.height, width, row), piece, font, ink))
                x += width
            x += _width(own, " ")
        if line.more:
            box = QRect(right + 6, top + 2, self._measure(line.more, small), row - 4)
            self.blanks.append(SetBlank(box, line.more, _font(small)[0]))
        self._end_row(row, first, right)

    def _measure(self, piece: str | Blank, face: _Face) -> int:
        if isinstance(piece, str):
            return _width(face, piece)
        if piece.kind == "long":
            return self._room
        return _width(face, self._text_of(piece) or piece.name) + _PADDING[piece.kind]

    def _end_row(self, height: int, first: int, right: int) -> None:
        self.height += height
        font, metrics = _font((UI_FAMILY, 13, 600))
        for box, blank, _ in self.blanks[first:]:
            for cause in self.causes.get(id(blank), ()):
                left = max(min(box.left(), right - metrics.horizontalAdvance(cause) - 2), MARGIN)
                room = QRect(left, self.height, right - left, 0)
                room.setHeight(
                    metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, cause).height() + 4
                )
                self.words.append(SetWords(room, cause, font, "warning"))
                self.height += room.height()
