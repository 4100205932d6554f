"""The dice and rows of one table, read as they are typed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextDocument

from hexdesk.base.checkpoints import at_checkpoints, on_another_thread
from hexdesk.base.errors import Refusal
from hexdesk.formats.tables.editing import (
    TypedTable,
    dice_fit,
    read_typed,
    roll_length,
    rows_to_text,
)
from hexdesk.rules.rows import Use, pieces
from hexdesk.rules.tables import renamed_in
from hexdesk.rules.words import sentence
from hexdesk.ui import theme
from hexdesk.ui.forms.long_work import IdleTask
from hexdesk.ui.tables.guesses import Guesses
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.fields import Line, Paragraph
from hexdesk.ui.widgets.highlighting import GradualHighlighter
from hexdesk.world.tables import RandomTable

_TYPING_PAUSE_MS = 300
LINES_READ_AT_ONCE = 500  # a longer text is read when the typing pauses
_GUESSES_SHOWN = 3


class _Highlighter(GradualHighlighter):
    """Shows which part of a line is its roll, and what in its text will be rolled."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._without_roll: set[str] = set()

    def follow(self, table: RandomTable, text: str) -> None:
        """A line that became a row whole has no roll, even if it starts with a number."""
        texts = {row.text for row in table.rows}
        whole = {line for line in text.split("\n") if line.strip() in texts and roll_length(line)}
        if whole != self._without_roll:
            self._without_roll = whole
            self.rehighlight()

    def mark(self, text: str) -> None:
        def style_as(start: int, end: int, style: QTextCharFormat) -> None:
            first, last = (
                len(text[:at].encode("utf-16-le", "replace")) // 2 for at in (start, end)
            )
            self.setFormat(first, last - first, style)

        roll, rolled = QTextCharFormat(), QTextCharFormat()
        roll.setFontWeight(QFont.Weight.DemiBold)
        roll.setForeground(QColor(theme.current().accent))
        rolled.setForeground(QColor(theme.current().good))
        rolled.setFontUnderline(True)
        length = 0 if text in self._without_roll else roll_length(text)
        style_as(0, length, roll)
        for piece in pieces(text[length:]):
            if piece.use is not Use.ESCAPE:
                style_as(length + piece.start, length + piece.end, rolled)


class TableRows(QObject):
    """Owns three fields. After `edited`, `typed` is what they say, unless there is a `fault`.

    The dice follow the rows until the GM types some. `taken` gives the names in use.
    """

    edited = Signal()

    def __init__(self, parent: QObject, taken: Callable[[], Collection[str]]) -> None:
        super().__init__(parent)
        self.typed, self.fault = TypedTable(RandomTable(name="")), ""
        self._taken, self._known_dice, self._fixed = taken, "", False
        self.dice = Line("Dice")
        self.dice.setFixedWidth(90)
        self.dice.setToolTip(tip("Such as d8, 2d6, d66 or 4d6kh3. Left empty, they fit the rows"))
        self.text = Paragraph("1-2 A pedlar with a lame mule\n3 2d6 wolves")
        self.guesses = Guesses()
        self._highlighter = _Highlighter(self.text.document())
        self._pause = IdleTask(self, _TYPING_PAUSE_MS, self._read)
        self.dice.edited.connect(lambda: self.use_dice(self.dice.get().strip()))
        self.dice.editingFinished.connect(lambda: self.dice.put(self.typed.table.dice))
        self.text.edited.connect(self._read_soon)
        self.guesses.answered.connect(self.read)

    def open(self, table: RandomTable) -> None:
        untouched = not table.rows and table.dice == RandomTable(name="").dice
        self._known_dice = "" if untouched else table.dice
        # Dice that do not fit were chosen, as for a table that takes a modifier.
        self._fixed = not untouched and not (table.rows and dice_fit(table))
        self.typed, self.fault = TypedTable(table), ""
        self._pause.abandon()
        self.guesses.answers.clear()
        self.dice.put(table.dice)
        self.text.put(rows_to_text(table.rows))
        self._show()

    def use_dice(self, dice: str) -> None:
        self._known_dice, self._fixed = dice, bool(dice)
        self._read_soon()

    def fit_dice(self, dice: str) -> None:
        self._known_dice, self._fixed = dice, False
        self.read()
        self.dice.put(self.typed.table.dice)

    def rename(self, names: Mapping[str, str]) -> None:
        """`names` has the table's new name by its old, in folded case. Its own calls follow."""
        table = self.typed.table
        self.typed = replace(self.typed, table=table.but(name=names[table.name.casefold()]))
        self.text.put(renamed_in(self.text.get(), names))
        self.read()

    def catch_up(self) -> None:
        if self._pause.pending:
            self.read()

    def _read_soon(self) -> None:
        if self.text.blockCount() > LINES_READ_AT_ONCE:
            self._pause.restart()
        else:
            self.read()

    def read(self) -> None:
        self._pause.abandon()
        self._read()

    def _read(self) -> None:
        table, answers = self.typed.table.but(dice=self._known_dice, rows=()), self.guesses.answers
        reading = partial(read_typed, self.text.get(), table, self._taken(), dict(answers))
        try:
            self.typed = on_another_thread(partial(reading, fixed=self._fixed))
            self.fault = ""
        except Refusal as refusal:
            self.fault = sentence(str(refusal))
        if not self._fixed and (self.dice.get() or not self.dice.hasFocus()):
            self.dice.put(self.typed.table.dice)
        self._show()
        with at_checkpoints(None):
            self.edited.emit()

    def _show(self) -> None:
        self._highlighter.follow(self.typed.table, self.text.get())
        self.guesses.put(self.typed.guesses)
        shown = min(self.guesses.count(), _GUESSES_SHOWN)
        self.guesses.setVisible(shown > 0)
        height = shown * self.guesses.sizeHintForRow(0) + 2 * self.guesses.frameWidth()
        self.guesses.setFixedHeight(height + 2)
