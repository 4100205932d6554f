"""The hooks that the party has heard: open quests first, the newest at the top."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_QUEST_TEXT
from hexdesk.rules.journal import Step
from hexdesk.rules.party import Quest
from hexdesk.rules.quests import DONE, DROP, REOPEN, REWORD
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.widgets.basics import column
from hexdesk.ui.widgets.fields import Line

_NONE_YET = (
    "No quests yet. Type one above, or press “They hear it” beside a site's hook. "
    "Write only what the players have heard."
)


class QuestPanel(QWidget):
    entered = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.prose, self.words = Prose("Quests"), Line("Add a quest, in the words that they heard")
        self.words.setMaxLength(MAX_QUEST_TEXT)
        self._rewording: Quest | None = None
        self.setLayout(column(self.words, self.prose, margin=6, spacing=4))
        self.words.returnPressed.connect(self._enter)
        self.words.installEventFilter(self)

    @property
    def _quests(self) -> tuple[Quest, ...]:
        return self.driver.session.campaign.play.party.quests

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self.prose.begin()
        numbered = sorted(enumerate(self._quests, 1), key=lambda at: (at[1].done, -at[0]))
        page = "".join(self._quest(*at) for at in numbered)
        scrolled = self.prose.verticalScrollBar().value()
        self.prose.finish(page or paragraph(text(_NONE_YET, theme.current().muted)))
        self.prose.verticalScrollBar().setValue(scrolled)

    def _quest(self, number: int, quest: Quest) -> str:
        muted, link = theme.current().muted, self.prose.link

        def do(word: str) -> str:
            step = Step(verb="quest", words=(word,), numbers=(number,))
            return link(word.capitalize(), partial(self.driver.follow_up, step))

        words = f"<s>{text(quest.text, muted)}</s>" if quest.done else text(quest.text)
        heard = f"Heard on {self.driver.session.campaign.dates.within_sentence(quest.day)}"
        reword = link("Reword", partial(self._reword, quest))
        links = [do(REOPEN)] if quest.done else [do(DONE), reword]
        deeds = text(" · ", muted).join([text(heard, muted), *links, do(DROP)])
        return paragraph(f"{words}<br>{deeds}", above=8)

    def _reword(self, quest: Quest) -> None:
        self.words.setText(quest.text)
        self.words.setFocus()
        self._rewording = quest

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leaving the field gives up a rewording, or the next quest would replace that one."""
        if event.type() == QEvent.Type.FocusOut and self._rewording and self.isActiveWindow():
            self._rewording = None
            self.words.clear()
        return False

    def _enter(self) -> None:
        step, old = Step(verb="quest", text=self.words.text().strip()), self._rewording
        if old and old in self._quests:
            step = step.but(words=(REWORD,), numbers=(self._quests.index(old) + 1,))
        self._rewording = None
        self.words.clear()
        if step.text:
            self.driver.follow_up(step)
        self.entered.emit()
