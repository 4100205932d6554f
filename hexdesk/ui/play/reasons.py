"""The last result's dice and reasons: one line, which opens. Any die in it can be changed."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidgetAction

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import TOO_LATE
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.journal import Kind
from hexdesk.rules.words import counted
from hexdesk.ui import theme
from hexdesk.ui.play.card import DockCard
from hexdesk.ui.play.driver import Driver, fresh_faces
from hexdesk.ui.play.result import Said, opening
from hexdesk.ui.rich_text.die_faces import die_face
from hexdesk.ui.rich_text.prose import paragraph, text
from hexdesk.ui.theme import picture_icon
from hexdesk.ui.widgets.basics import column, label, panel, tip
from hexdesk.ui.widgets.fields import Line
from hexdesk.ui.widgets.fitted import FittedButton

_MOST_FACES_LISTED = 20
_MOST_SUMMED_UP = 3  # rolls
_LONGEST_SUMMARY = 58  # letters


class Reasons(DockCard):
    """Shown while its `line` is pressed in."""

    def __init__(self, driver: Driver) -> None:
        super().__init__("Dice and reasons", "reasons", 0.3)
        self.driver = driver
        self.menu: QMenu | None = None
        self.line = FittedButton("status", 28)
        self.line.setCheckable(True)
        self.line.setAccessibleName("Dice and reasons")
        self.line.setToolTip(tip("Dice and reasons. Open them to change any die"))
        self._said: list[Said] = []
        self.line.toggled.connect(lambda: self.refresh(self._said))

    def refresh(self, said: list[Said]) -> None:
        self._said, opened = said, self.line.isChecked()
        self.line.say(self._summary(), "chevron-up" if opened else "chevron-right")
        self.begin()
        lines = []
        if opened and not self.driver.asked:
            for key, index, event, _ in sorted(said, key=lambda at: at.earlier):
                if event.rolls or event.kind is Kind.REASON:
                    dice = self.event_dice(event, partial(self._die_clicked, key, index))
                    words = event.text if event.kind is Kind.REASON else opening(event.text)
                    lines.append(paragraph(dice, text(words)))
            lines = lines or [paragraph(text("Nothing was rolled.", theme.current().muted))]
        self.finish("".join(lines))

    def _summary(self) -> str:
        rolls = [roll for at in self._said if not at.earlier for roll in at.event.rolls]
        parts = [
            f"{roll.name} {' '.join(map(str, roll.faces)) if roll.apart else roll.total}"
            for roll in rolls
            if not roll.from_table
        ][:_MOST_SUMMED_UP]
        while len(" · ".join(parts)) > _LONGEST_SUMMARY:
            parts.pop()
        if not parts:
            return counted(len(rolls), "roll") if rolls else "Dice and reasons"
        more = len(rolls) - len(parts)
        return " · ".join(parts) + f" · {more} more" * bool(more)

    def _die_clicked(self, key: int, rolls_before: int, roll_index: int, die: int) -> None:
        if not self.driver.session.campaign.amendable(key):
            self.driver.refuse(TOO_LATE)
            return
        index = rolls_before + roll_index
        roll = self.driver.session.campaign.journal[key].rolls[index]
        dice = parse_dice(roll.dice)
        set_dice = partial(self.driver.set_dice, key, index)

        def set_face(face: int) -> None:
            set_dice([*roll.faces[:die], face, *roll.faces[die + 1 :]])

        if self.menu:
            self.menu.deleteLater()
        self.menu = menu = QMenu(self)
        menu.addAction("Reroll", lambda: set_face(fresh_faces(dice)[die]))
        if len(dice.sides) > 1:
            menu.addAction(f"Reroll all {dice.text}", lambda: set_dice(None))
        menu.addSeparator()
        if (sides := dice.sides[die]) <= _MOST_FACES_LISTED:
            for face in range(1, sides + 1):
                icon = picture_icon(die_face(False, sides, face, 2))
                menu.addAction(
                    icon, f"&{face}" if face < 10 else str(face), partial(set_face, face)
                )
        typed, complaint = Line(f"Type your {dice.text}"), label(role="warning")
        complaint.hide()

        def use_typed() -> None:
            try:
                faces = dice.faces_from(typed.get(), apart=roll.apart)
            except Refusal as refusal:
                complaint.setText(str(refusal))
                complaint.show()
                menu.adjustSize()
            else:
                menu.close()
                set_dice(faces)

        typed.returnPressed.connect(use_typed)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(panel(column(typed, complaint, margin=4)))
        menu.addAction(holder)
        menu.popup(QCursor.pos())
        typed.setFocus()
