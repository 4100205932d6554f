"""Day, time, weather, position and supplies. A click on any of them overrules it in place."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy, QWidget

from hexdesk.rules.common import ruling
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.status import Setting, Status
from hexdesk.rules.words import ground
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.theme import set_icon
from hexdesk.ui.widgets.basics import button, column, form, literal, restyle, row, tip
from hexdesk.ui.widgets.fields import Choice, Field, Line, Number

_MOST = 99_999
_SHARES = (52, 48)  # of the width, for the two columns
_ICON_ROOM = 32


class RulingPopup(QFrame):
    def __init__(self, driver: Driver, settings: Sequence[Setting], below: QWidget) -> None:
        super().__init__(below, Qt.WindowType.Popup)
        self.driver = driver
        self.fields = [(setting, _field(setting)) for setting in settings]
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows = form(*((setting.label, field) for setting, field in self.fields))
        self.setLayout(column(rows, row(None, button("Set", self.apply, primary=True)), margin=10))
        self.resize(max(self.sizeHint().width(), 320), self.sizeHint().height())
        corner = below.mapToGlobal(below.rect().bottomLeft())
        right_edge = below.window().geometry().right()  # beyond it may lie the projector
        self.move(min(corner.x(), right_edge - self.width()), corner.y())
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
    position_clicked = Signal()

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.buttons: list[QPushButton] = []
        self.popup: RulingPopup | None = None
        self._lines: list[Status] = []
        self._wide = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        for side, share in enumerate(_SHARES):
            self._grid.setColumnStretch(side, share)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_buttons()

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
        self._label_buttons()

    def _label_buttons(self) -> None:
        lines, metrics = self._lines, self.fontMetrics()
        while len(self.buttons) < len(lines):
            self._add_button()
        self._widen()
        for at, made in enumerate(self.buttons):
            made.setVisible(at < len(lines))
            if at < len(lines):
                line = lines[at]
                share = 100 if at == self._wide else _SHARES[self._cell(at)[1]]
                shown = metrics.elidedText(
                    line.text, Qt.TextElideMode.ElideRight, self._room(share)
                )
                made.setText(literal(shown))
                made.setToolTip(tip(f"{line.text}. Click to {'change' if at else 'find them'}."))
                set_icon(made, line.icon)
                restyle(made, "alert", line.alert)

    def _room(self, share: int) -> int:
        return self.width() * share // 100 - _ICON_ROOM

    def _cell(self, at: int) -> tuple[int, int]:
        return divmod(at + (at > self._wide), 2)

    def _widen(self) -> None:
        """One line has a row to itself, until another needs it, so the height never changes."""
        width, half = self.fontMetrics().horizontalAdvance, self._room(min(_SHARES))
        needy = (2 * at for at, line in enumerate(self._lines[::2]) if width(line.text) > half)
        wide = next(needy, self._wide if self._wide < len(self._lines) else 0)
        if wide != self._wide:
            self._wide = wide
            for at in range(len(self.buttons)):
                self._place(at)

    def _place(self, at: int) -> None:
        self._grid.addWidget(self.buttons[at], *self._cell(at), 1, 2 if at == self._wide else 1)

    def _add_button(self) -> None:
        at = len(self.buttons)
        made = button("", partial(self._clicked, at))
        made.setProperty("role", "status")
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons.append(made)
        self._place(at)

    def _clicked(self, at: int) -> None:
        if at == 0:
            self.position_clicked.emit()
        elif settings := self._lines[at].settings:
            self.popup = RulingPopup(self.driver, settings, self.buttons[at])
