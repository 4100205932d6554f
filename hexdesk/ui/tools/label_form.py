"""The Label tool's options: one editor for labels, and for the names of sites and regions."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame

from hexdesk.ui.groups.choice import GroupChoice
from hexdesk.ui.session import Session
from hexdesk.ui.tools.label_handles import SIZES, SPACINGS
from hexdesk.ui.widgets.basics import button, column, form, label, tip
from hexdesk.ui.widgets.colour_well import ColourWell
from hexdesk.ui.widgets.fields import Check, Choice, Line, Number
from hexdesk.ui.widgets.font_choice import FontChoice

_ROWS = {
    "style": "Kind",
    "font": "Font",
    "colour": "Colour",
    "size": "Size",
    "spacing": "Spacing",
    "angle": "Rotation",
    "curve": "Curve",
}
_ONLY_OF_LABELS = ("style", "gm_only")


class _Percentage(Number):
    """Its value is a fraction."""

    def get(self) -> float:
        return self.value() / 100

    def put(self, value: float) -> None:
        if value != self.get():
            with QSignalBlocker(self):
                self.setValue(100 * value)


class LabelForm(QFrame):
    edited = Signal(str)  # the name of a field

    def __init__(self, session: Session, remove: Callable[[], None]) -> None:
        """`remove` deletes a label, or takes the lettering off a name."""
        super().__init__()
        self.text, self.colour = Line("Text"), ColourWell("Colour")
        gm_only = Check("GM-only")
        self.fields: dict[str, Any] = {
            "text": self.text,
            "style": Choice({"place": "Place", "region": "Region", "water": "Water"}),
            "font": FontChoice(),
            "colour": self.colour,
            "size": Number(*SIZES, 1, suffix=" ×", step=0.25, whole=False),
            "spacing": _Percentage(100 * SPACINGS[0], 100 * SPACINGS[1], suffix=" %", step=5),
            "angle": Number(-180, 180, suffix="°", step=5),
            "curve": Number(-180, 180, suffix="°", step=10),
            "gm_only": gm_only,
        }
        self.fields["spacing"].setToolTip(tip("More room between the letters"))
        self.fields["curve"].setToolTip(tip("Above 0 it arches up; below 0 it hangs down"))
        self._rows = form(*((title, self.fields[name]) for name, title in _ROWS.items()))
        self.group = self.fields["group"] = GroupChoice(self._rows, gm_only).following(session)
        self._rows.addRow(gm_only)
        for name, field in self.fields.items():
            field.edited.connect(partial(self.edited.emit, name))
        self._delete = button("Delete label", remove, "trash-2")
        hint = "Let the map place it again, in the usual font and colour"
        self._reset = button("Reset name", remove, "undo-2", hint=hint)
        self.remark = label(role="muted", wrap=True)
        self.setLayout(column(self.text, self.remark, self._rows, self._delete, self._reset))

    def values(self) -> dict[str, Any]:
        return {name: field.get() for name, field in self.fields.items()} | self.group.values()

    def put(self, values: Mapping[str, Any]) -> None:
        """Any that are not its fields are passed over."""
        for name in filter(values.__contains__, self.fields):  # the layer last: it may tick a box
            value = values[name]
            self.fields[name].put(math.remainder(value, 360) if name == "angle" else value)

    def offer(self, remark: str, *, for_name: bool, removable: bool) -> None:
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        self.group.set_relevant(not for_name)
        for name in _ONLY_OF_LABELS:
            self._rows.setRowVisible(self.fields[name], not for_name)
        for action, shown in ((self._delete, not for_name), (self._reset, for_name)):
            action.setVisible(shown)
            action.setEnabled(removable)
