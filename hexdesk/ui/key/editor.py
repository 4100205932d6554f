"""Where a page's Markdown is typed. It holds the text itself, so nothing is ever converted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit

from hexdesk.base.markdown.line_marks import NUMBERED, QUOTE, is_item, marked, next_lead
from hexdesk.base.markdown.pictures import picture_markdown
from hexdesk.campaign.pages.page import PageId
from hexdesk.render.graphics.images import CARD_SIZE
from hexdesk.ui.forms.files import ask_for_picture
from hexdesk.ui.key.highlighter import MarkdownHighlighter
from hexdesk.ui.rich_text.completion import LinkCompleter, units
from hexdesk.ui.rich_text.pasting import fitting, pasted_markdown
from hexdesk.ui.session import Session

_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_LINE_HEIGHT = 128  # per cent
_INDENT = "    "
_TABLE = "| d4 | Result |\n| -- | ------ |\n" + "\n".join(f"| {n}  |  |" for n in range(1, 5))


class MarkdownEditor(QTextEdit):
    """Has the `get`, `put` and `edited` of other fields."""

    edited = Signal()

    def __init__(self, session: Session, origin: Callable[[], PageId | None]) -> None:
        super().__init__()
        self._session, self._origin = session, origin
        self._given, self._text = "", ""  # what was last put or reported, and how Qt holds it
        self.setAccessibleName("The page's Markdown")
        self.setPlaceholderText("Write here. [[ links to another page.")
        self.setProperty("role", "page")
        self.setAcceptRichText(False)
        self.completer = LinkCompleter(self, session, origin)
        self.highlighter = MarkdownHighlighter(self.document(), self._follow)
        self.textChanged.connect(self._report)
        # Each with its icon, and its key if it has one.
        self.formats: dict[str, tuple[str, str, Callable[[], object]]] = {
            "Heading": ("heading", "", partial(self._mark_lines, "## ")),
            "Bold": ("bold", "Ctrl+B", partial(self._wrap, "**")),
            "Italic": ("italic", "Ctrl+I", partial(self._wrap, "*")),
            "List": ("list", "", partial(self._mark_lines, "- ")),
            "Numbered list": ("list-ordered", "", partial(self._mark_lines, NUMBERED)),
            "Box to read aloud": ("message-square-quote", "", partial(self._mark_lines, QUOTE)),
            "Table to roll on": ("table", "", self._insert_table),
            "Picture…": ("image", "", self._insert_picture),
            "Link": ("link", "", self._begin_link),
        }

    def _follow(self, target: str) -> PageId | None:
        return self._session.campaign.wiki.follow(target, self._origin())

    def get(self) -> str:
        """Unlike `toPlainText`, it keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def put(self, text: str, *, afresh: bool = False) -> None:
        if text != self._given or afresh:
            at, spacing = 0 if afresh else self.textCursor().position(), QTextBlockFormat()
            spacing.setLineHeight(_LINE_HEIGHT, spacing.LineHeightTypes.ProportionalHeight.value)
            with QSignalBlocker(self):
                self.setPlainText(text)
                cursor = self.textCursor()
                cursor.select(QTextCursor.SelectionType.Document)
                cursor.mergeBlockFormat(spacing)
                cursor.setPosition(min(at, cursor.position()))
                self.setTextCursor(cursor)
                self.document().clearUndoRedoStacks()
            self._given, self._text = text, self.get()

    def _report(self) -> None:
        if self._text != (text := self.get()):  # Qt also reports changes of format
            self._given = self._text = text
            self.edited.emit()

    def go_to(self, index: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(units(self._text[:index]))
        self.setTextCursor(cursor)

    def _selected_lines(self) -> tuple[QTextCursor, list[str]]:
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(start)
        cursor.movePosition(_Move.StartOfBlock)
        cursor.setPosition(end, _KEEP)
        if cursor.atBlockStart() and end > start:
            cursor.movePosition(_Move.PreviousCharacter, _KEEP)
        cursor.movePosition(_Move.EndOfBlock, _KEEP)
        return cursor, cursor.selectedText().split("\u2029")

    def _change_lines(self, change: Callable[[list[str]], list[str]]) -> None:
        cursor, lines = self._selected_lines()
        start = cursor.selectionStart()
        cursor.insertText("\n".join(change(lines)))
        if lines[1:]:
            cursor.setPosition(start, _KEEP)
        self.setTextCursor(cursor)

    def _mark_lines(self, mark: str) -> None:
        self._change_lines(lambda lines: marked(lines, mark))

    def _wrap(self, mark: str) -> None:
        """The selection or the word gains the mark on either side, or loses it."""
        cursor = self.textCursor()
        following = self._text.encode("utf-16-le", "surrogatepass")[2 * cursor.position() :]
        if not cursor.hasSelection() and following.startswith(mark.encode("utf-16-le")):
            cursor.movePosition(_Move.Right, n=len(mark))  # the end of what was being typed in it
            self.setTextCursor(cursor)
            return
        if not cursor.hasSelection():
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        chosen, start = cursor.selectedText(), cursor.selectionStart()
        words = chosen.strip()
        if len(words) > 2 * len(mark) and words.startswith(mark) and words.endswith(mark):
            changed = chosen.replace(words, words[len(mark) : -len(mark)], 1)
        else:
            changed = chosen.replace(words, mark + words + mark, 1)
        cursor.insertText(changed)
        cursor.setPosition(start if words else start + len(mark), _KEEP)
        if not words:
            cursor.clearSelection()
        self.setTextCursor(cursor)

    def _insert_block(self, markdown: str) -> None:
        """On lines of its own, after the cursor's."""
        cursor = self.textCursor()
        cursor.movePosition(_Move.EndOfBlock)
        above = cursor.block().previous().text()
        gap = "\n\n" if cursor.block().text() else "\n" * bool(above)
        cursor.insertText(f"{gap}{markdown}\n")
        self.setTextCursor(cursor)

    def _insert_table(self) -> None:
        self._insert_block(_TABLE)
        cursor = self.textCursor()
        cursor.movePosition(_Move.Left, n=len(_TABLE) - _TABLE.index("| 1  | ") - 6)
        self.setTextCursor(cursor)

    def _insert_picture(self) -> None:
        campaign = self._session.campaign
        if data := ask_for_picture(self, "Choose a picture", CARD_SIZE, partial(fitting, campaign)):
            self._insert_block(picture_markdown(campaign.world.add_picture(data)))

    def _begin_link(self) -> None:
        self.insertPlainText(f"[[{self.textCursor().selectedText().strip()}")

    def _shortcut(self, event: QKeyEvent) -> Callable[[], object] | None:
        keys = {key: run for _, key, run in self.formats.values() if key}
        keys["Ctrl+Shift+V"] = lambda: self.insertPlainText(QApplication.clipboard().text())
        return keys.get(QKeySequence(event.keyCombination()).toString())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            if self._shortcut(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), event.key()
        line = cursor.block().text()
        if run := self._shortcut(event):
            run()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            plain = event.modifiers() & Qt.KeyboardModifier.ShiftModifier or cursor.atBlockStart()
            if (lead := "" if plain else next_lead(line)) is None:
                cursor, _ = self._selected_lines()
            cursor.insertText(f"\n{lead or ''}")
            self.setTextCursor(cursor)
        elif key == Qt.Key.Key_Tab and is_item(line):
            self._change_lines(lambda lines: [_INDENT + each for each in lines])
        elif key == Qt.Key.Key_Backtab and line.startswith(_INDENT):
            self._change_lines(lambda lines: [each.removeprefix(_INDENT) for each in lines])
        elif key == Qt.Key.Key_Tab and line.startswith("|"):
            self._next_cell()
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self.window().focusNextPrevChild(key == Qt.Key.Key_Tab)
        else:
            super().keyPressEvent(event)

    def _next_cell(self) -> None:
        """After the last, a new row."""
        cursor, bars = self.textCursor(), self.textCursor().block().text().count("|")
        bar = self.document().find("|", cursor)
        if bar.isNull() or bar.atBlockEnd() or bar.block() != cursor.block():
            cursor.movePosition(_Move.EndOfBlock)
            if not cursor.block().next().text().startswith("|"):
                cursor.insertText("\n|" + "  |" * max(bars - 1, 1))
                cursor.movePosition(_Move.PreviousBlock)
            cursor.movePosition(_Move.NextBlock)
            bar = self.document().find("|", cursor)
        cursor.setPosition(bar.position())
        cursor.movePosition(_Move.Right)
        self.setTextCursor(cursor)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml() or source.hasImage() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(pasted_markdown(self, self._session.campaign, source))
