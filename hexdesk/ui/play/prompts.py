"""What waits for the GM: a physical roll, or a game's question."""

from contextlib import suppress
from functools import partial
from itertools import chain, repeat

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from hexdesk.base.errors import Refusal
from hexdesk.rules.journal import Action
from hexdesk.rules.physical_dice import Answer, read_answers
from hexdesk.rules.roller import DiceWanted
from hexdesk.rules.status import Question
from hexdesk.rules.words import capital, sentence
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import step_key
from hexdesk.ui.rich_text.prose import text
from hexdesk.ui.widgets.basics import (
    button,
    clear,
    column,
    heading,
    icon_button,
    label,
    literal,
    row,
    tip,
)
from hexdesk.ui.widgets.fields import Check, Line
from hexdesk.ui.widgets.fitted import FittedButton

_TICKS_PX = 380


def _chip(wanted: DiceWanted, answer: str) -> str:
    colours, dice = theme.current(), wanted.dice.text
    name = "" if wanted.name == dice else capital(wanted.name)
    parts = (
        text(name, bold=True),
        text(f"{dice} =", colours.muted),
        text(answer, colours.accent, bold=True),
    )
    return " ".join(filter(None, parts))


def _shown(wanted: DiceWanted, faces: Answer) -> str:
    if faces is None:
        return "–"
    return " ".join(map(str, faces)) if wanted.apart else str(wanted.dice.total(faces))


def _example(asked: list[DiceWanted]) -> str:
    if asked[1:]:
        return "In this order, with spaces"
    if asked[0].dice.modified:
        return "Total, with modifier"
    if len(asked[0].dice.sides) == 1:
        return "The face"
    return "Each die" if asked[0].apart else "Each die, or total"


class DicePrompt(QFrame):
    """Lists the rolls that a step needs, and shows beside each what is being typed for it."""

    finished = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self._asked: list[DiceWanted] = []
        self.rolls, self.question = label(wrap=True), label(role="warning", wrap=True)
        self.rolls.setTextFormat(Qt.TextFormat.RichText)
        self.typed = Line("Your dice")
        self.typed.setToolTip(
            tip("Each die or a total, then Enter. A dash leaves a roll to hexdesk")
        )
        self.setProperty("role", "asking")
        answers = row(
            self.typed,
            button("Roll for me", lambda: driver.supply([None] * len(self._asked)), "dices"),
            icon_button("x", "Cancel the step", driver.stop),
        )
        self.setLayout(
            column(
                heading("Roll and type"), self.rolls, self.question, answers, margin=8, spacing=4
            )
        )
        self.typed.returnPressed.connect(self._submit)
        self.typed.textChanged.connect(self._echo)
        self.hide()

    def refresh(self) -> None:
        if self.driver.asked == self._asked:
            return
        self._asked = self.driver.asked
        if self._asked:
            self.typed.setPlaceholderText(_example(self._asked))
            self.typed.clear()
            self._echo()
            self.show()
            self.typed.setFocus()
        else:
            self.finished.emit()
            self.hide()

    def _echo(self) -> None:
        answers: list[Answer] = []
        if typed := self.typed.text().strip():
            with suppress(Refusal):
                answers = read_answers(typed, self._asked)
        shown = chain(map(_shown, self._asked, answers), repeat("_"))
        chips = (f"<nobr>{_chip(*at)}</nobr>" for at in zip(self._asked, shown, strict=False))
        self.rolls.setText(" &nbsp; &nbsp; ".join(chips))
        self.question.hide()

    def _submit(self) -> None:
        try:
            self.driver.supply(read_answers(self.typed.get(), self._asked))
        except Refusal as refusal:
            self.question.setText(sentence(str(refusal)))
            self.question.show()
            self.typed.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.driver.stop()


class QuestionPrompt(QFrame):
    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.boxes: dict[int, Check] = {}
        self._asked: Question | None = None
        self._content = column(margin=8, spacing=4)
        self.setProperty("role", "asking")
        self.setLayout(self._content)
        driver.session.keys.changed.connect(lambda: self.ask(None))  # the dock then asks anew
        self.hide()

    def ask(self, question: Question | None) -> None:
        if question == self._asked:
            for box in self.boxes.values():
                box.put(False)
            return
        self._asked = question
        clear(self._content)
        self.boxes = {}
        if question:
            self.boxes = {key: Check(literal(name)) for key, name in question.boxes.items()}
            ticks, answers = QGridLayout(), row(spacing=4)
            widest = max((box.sizeHint().width() for box in self.boxes.values()), default=1)
            across = min(max(_TICKS_PX // widest, 1), 4)
            for at, box in enumerate(self.boxes.values()):
                box.setMinimumWidth(1)
                ticks.addWidget(box, *divmod(at, across))
            for action in question.answers:
                made = FittedButton("fitted", 28)
                made.say(action.label)
                made.clicked.connect(partial(self._answer, action))
                made.setToolTip(tip(action.hint, step_key(self.driver, action)))
                answers.addWidget(made, len(action.label) + 4)
            self._content.addWidget(label(question.text, wrap=True))
            self._content.addLayout(ticks)
            self._content.addLayout(answers)
        self.setVisible(question is not None)

    def _answer(self, action: Action, _checked: bool = False) -> None:
        ticked = [key for key, box in self.boxes.items() if box.get()]
        self.driver.follow_up(action.step.but(numbers=ticked) if self.boxes else action.step)
