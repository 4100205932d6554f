"""A GM's hands on the editor of games: they find a sentence by its words, and work its blanks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.hands import LEFT


class RuleHands:
    def __init__(self, gm, command="edit_games"):
        self.gm, self.editor = gm, gm.form(command)
        self.page, self._line = self.editor.page, None

    def chapter(self, title):
        chapters = self.editor.chapters
        self.gm.choose(chapters, chapters.findItems(title, Qt.MatchFlag.MatchStartsWith)[0].text())
        return self.at()

    def at(self, *words):
        """Go to the line with the first words, from there to one with the next, and so on."""
        self._line = 0 if words else None
        for each in words:
            lines = enumerate(self.page.lines)
            self._line = next(at for at, line in lines if at >= self._line and each in line.text)
        return self

    def _widget(self, caption):
        """The first from the line gone to, or else the last in the chapter."""
        lines = self.page.lines[self._line :] if self._line is not None else self.page.lines[::-1]
        blanks = (blank for line in lines for blank in line.blanks)
        return self.page.focus_blank(next(at for at in blanks if caption in (at.text, at.name)))

    def fill(self, caption, text):
        self.gm.type(text, into=self._widget(caption))
        return self

    def type(self, *texts):
        """Where the caret is, and on with Enter."""
        for at, text in enumerate(texts):
            self.gm.press(*["Return"] * bool(at))
            self.gm.type(text)
        return self

    def pick(self, caption, *items):
        QTest.mouseClick(self._widget(caption), LEFT)
        for item in items:
            menu = QApplication.activePopupWidget()
            offered = {action.text(): action for action in menu.actions()}
            assert item in offered, list(offered)
            menu.setActiveAction(offered[item])
            QTest.keyClick(menu, Qt.Key.Key_Return)
        assert not QApplication.activePopupWidget()
        self.gm.focus(self.editor)
        return self

    def reading(self):
        return "\n".join(line.text for line in self.page.lines)

    def complaints(self):
        return [words.text for words in self.page.text.words if words.ink == "warning"]
