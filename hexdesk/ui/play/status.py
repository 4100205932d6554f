"""Day, time, weather, position and supplies. A click on any of them overrules it in place."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from hexdesk.rules.common import ruling
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.status import Setting, Status
from hexdesk.rules.words import ground
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.basics import button, column, form, restyle, row, tip
from hexdesk.ui.widgets.fields import Choice, Field, Line, Number
from hexdesk.ui.widgets.fitted import FittedButton

_MOST = 99_999
_ROW_PX = 28


class RulingPopup(QFrame):
    def __init__(self, driver: Driver, settings: Sequence[Setting], beside: QWidget) -> None:
        super().__init__(beside, Qt.WindowType.Popup)
        self.driver = driver
        self.fields = [(setting, _field(setting)) for setting in settings]
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows = form(*((setting.label, field) for setting, field in self.fields))
        self.setLayout(column(rows, row(None, button("Set", self.apply, primary=True)), margin=10))
        self.resize(max(self.sizeHint().width(), 320), self.sizeHint().height())
        corner = beside.mapToGlobal(beside.rect().topLeft())
        right_edge = beside.window().geometry().right()  # beyond it may lie the projector
        self.move(
            min(corner.x(), right_edge - self.width()),
            max(corner.y() - self.height(), beside.screen().availableGeometry().top()),
        )
        self.show()
        self.fields[0][1].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply()
        else:
            super().keyPressEvent(event)

    def apply(self) -> None:
        changes = [(at, field.get()) for at, field in self.fields if field.get() != at.value]
        self.close()
        if changes:
            self.driver.follow_up(ruling(changes))


def _field(setting: Setting) -> Field:
    field: Field = Line()
    if setting.choices:
        field = Choice(setting.choices)
    elif not isinstance(setting.value, str):
        field = Number(
            setting.minimum, max(_MOST, setting.value), whole=isinstance(setting.value, int)
        )
    field.put(setting.value)
    return field


class StatusBoard(QWidget):
    """The position has a row to itself, and the game's lines stand in pairs beneath it."""

    position_clicked = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.buttons: list[FittedButton] = []
        self.popup: RulingPopup | None = None
        self._lines: list[Status] = []
        self._game = ""
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)

    def refresh(self, now: AnySituation) -> None:
        journey = now.journey
        position = f"{now.grid.number(journey.hex)}, {ground(now.world, journey.hex)}"
        if now.world.settings.plan:
            position = f"In {now.contents.map_name(journey.map)}"
        if journey.climb:
            position += f", {journey.climb} ft up"
        if journey.lost:
            position += f" · lost: they think {now.grid.number(journey.believed)}"
        self._lines = [Status("flag", position, alert=journey.lost), *now.game.status(now)]
        while len(self.buttons) < len(self._lines):
            self._add_button()
        for at, (made, line) in enumerate(zip_longest(self.buttons, self._lines)):
            # A line that lapses leaves its room empty, so that the others stay where they are.
            made.setVisible(
                line is not None or (made.isVisibleTo(self) and now.game.id == self._game)
            )
            made.setEnabled(line is not None)
            restyle(made, "alert", bool(line and line.alert))
            made.say(*(line.text, line.icon) if line else ("",))
            click = "find them" if at == 0 else "change" if line and line.settings else ""
            made.setToolTip(tip(f"{line.text}. Click to {click}.") if click else "")
        self._game = now.game.id

    def _add_button(self) -> None:
        at, made = len(self.buttons), FittedButton("status", _ROW_PX)
        made.clicked.connect(lambda: self._clicked(at))
        self.buttons.append(made)
        self._grid.addWidget(made, (at + 1) // 2, (at + 1) % 2 * bool(at), 1, 1 if at else 2)

    def _clicked(self, at: int) -> None:
        if at == 0:
            self.position_clicked.emit()
        elif settings := self._lines[at].settings:
            self.popup = RulingPopup(self.driver, settings, self.buttons[at])
