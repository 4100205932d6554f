"""What waits for the GM: a physical roll, or a game's question."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from hexdesk.base.errors import Refusal
from hexdesk.rules.journal import Action
from hexdesk.rules.roller import DiceWanted
from hexdesk.rules.status import Question
from hexdesk.rules.words import capital
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import step_key
from hexdesk.ui.widgets.basics import button, clear, column, icon_button, label, literal, row, tip
from hexdesk.ui.widgets.fields import Check, Line


def _request(wanted: DiceWanted) -> str:
    purpose = "" if wanted.name == wanted.dice.text else f"{capital(wanted.name)}: "
    what = "each die" if wanted.apart else "the result" if wanted.dice.modified else "it"
    verb = "roll" if purpose else "Roll"
    return f"{purpose}{verb} {wanted.dice.text}, type {what} and press Enter."


def _example(wanted: DiceWanted) -> str:
    if wanted.dice.modified:
        return "Total, with modifier"
    if len(wanted.dice.sides) == 1:
        return "The face"
    return "Each die" if wanted.apart else "Each die, or total"


class DicePrompt(QFrame):
    finished = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self._asked: DiceWanted | None = None
        self.question, self.typed = label(wrap=True), Line("Each die, or the total")
        self.setProperty("role", "prompt")
        answers = row(
            self.typed,
            button("Roll for me", lambda: driver.supply(None), "dices"),
            icon_button("x", "Cancel the step", driver.stop),
        )
        self.setLayout(column(self.question, answers, margin=7))
        self.typed.returnPressed.connect(self._submit)
        self.hide()

    def refresh(self) -> None:
        wanted = self.driver.wanted
        if wanted is self._asked:
            return
        self._asked = wanted
        if wanted:
            self.question.setText(_request(wanted))
            self.typed.setPlaceholderText(_example(wanted))
            self.typed.clear()
            self.show()
            self.typed.setFocus()
        else:
            self.finished.emit()
            self.hide()

    def _submit(self) -> None:
        if asked := self._asked:
            typed = self.typed.get().strip()
            try:
                faces = asked.dice.faces_from(typed, apart=asked.apart) if typed else None
                self.driver.supply(faces)
            except Refusal as refusal:
                self.question.setText(f"{refusal}. {_request(asked)}")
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
        self._content = column(margin=7, spacing=4)
        self.setProperty("role", "prompt")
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
            for at, box in enumerate(self.boxes.values()):
                box.setMinimumWidth(1)
                ticks.addWidget(box, at // 4, at % 4)
            for action in question.answers:
                made = button(literal(action.label), partial(self._answer, action))
                made.setProperty("role", "compact")
                made.setToolTip(tip(action.hint, step_key(self.driver, action)))
                answers.addWidget(made)
            self._content.addWidget(label(question.text, wrap=True))
            self._content.addLayout(ticks)
            self._content.addLayout(answers)
        self.setVisible(question is not None)

    def _answer(self, action: Action) -> None:
        ticked = [key for key, box in self.boxes.items() if box.get()]
        self.driver.follow_up(action.step.but(numbers=ticked))
