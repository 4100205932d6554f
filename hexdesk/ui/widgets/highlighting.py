"""Syntax highlighting that leaves a long text for between the frames."""

from PySide6.QtGui import QSyntaxHighlighter, QTextCursor, QTextDocument

from hexdesk.ui.widgets.timers import deferred

_LINES_AT_A_TIME = 40


class GradualHighlighter(QSyntaxHighlighter):
    """Override `mark`. No line's look may depend on another's."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._room = _LINES_AT_A_TIME  # in this turn of the event loop
        self._plain: QTextCursor | None = None  # in the first line that was left; it follows edits
        self._idle = deferred(self, 0, self._read_on)

    def mark(self, line: str) -> None:
        raise NotImplementedError

    def highlightBlock(self, line: str) -> None:
        self._room -= 1
        if self._room >= 0:
            self._idle.start()
            self.mark(line)
        elif self._room == -1:
            here = QTextCursor(self.currentBlock())
            here.setKeepPositionOnInsert(True)
            self._plain = min(here, self._plain or here, key=QTextCursor.position)

    def _read_on(self) -> None:
        self._room, cursor, self._plain = _LINES_AT_A_TIME, self._plain, None
        if cursor:
            block = cursor.block()
            cursor.beginEditBlock()  # or each line would count as a change of the text
            while block.isValid() and self._room >= 0:
                self.rehighlightBlock(block)
                block = block.next()
            cursor.endEditBlock()
