"""A list of like things in a form, one row of fields each, which can be added and removed."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QTime, Signal
from PySide6.QtWidgets import QTimeEdit, QWidget

from hexdesk.rules.calendar.model import MINUTES_A_DAY
from hexdesk.ui.widgets.basics import button, column, icon_button, label, panel, row, scrolling
from hexdesk.ui.widgets.fields import Field, Line


class TimeField(QTimeEdit):
    """A time of day, as minutes since midnight."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setDisplayFormat("HH:mm")
        self.timeChanged.connect(self.edited)

    def get(self) -> int:
        return self.time().hour() * 60 + self.time().minute()

    def put(self, value: Any) -> None:
        self.setTime(QTime(*divmod(min(value, MINUTES_A_DAY - 1), 60)))


# A row from left to right: fields by name, and the words between them.
FieldRowParts = list[tuple[str, Field | TimeField] | str]


class FieldRow(QWidget):
    """Its `key` stays the same as rows move, so that other rows can refer to it."""

    def __init__(self, key: int, parts: FieldRowParts) -> None:
        super().__init__()
        self.key = key
        self.fields = dict(part for part in parts if not isinstance(part, str))
        self.line = row(*(label(at, "muted") if isinstance(at, str) else at[1] for at in parts))
        self.setLayout(self.line)
        for name, field in self.fields.items():
            field.setAccessibleName(name.replace("_", " ").capitalize())

    def get(self) -> dict[str, Any]:
        return {name: field.get() for name, field in self.fields.items()}

    def put(self, values: Mapping[str, Any]) -> None:
        for name, field in self.fields.items():
            if name in values:
                field.put(values[name])


class FieldRows(QWidget):
    """`parts` makes an empty row, and `fresh` gives the values of one that the GM adds."""

    edited = Signal()
    row_edited = Signal(object, str)  # a FieldRow and the name of its field, just before `edited`

    def __init__(
        self,
        what: str,
        advice: str,
        parts: Callable[[], FieldRowParts],
        fresh: Callable[[], Mapping[str, Any]],
        *,
        ordered: bool = False,
    ) -> None:
        super().__init__()
        self._what, self._parts, self._ordered, self._keys = what, parts, ordered, count()
        self.rows: list[FieldRow] = []
        self._list = column(spacing=4)
        add = button(f"Add a {what}", lambda: self._add(fresh()), "plus")
        self._area = scrolling(panel(column(self._list, None)))
        advised = label(advice, "muted", wrap=True)
        self.setLayout(column(advised, self._area, row(add, None), margin=8, spacing=8))

    def put(self, items: list[dict[str, Any]]) -> None:
        """Their keys count from 0."""
        for old in list(self.rows):
            self._discard(old)
        self._keys = count()
        for values in items:
            self._append(values)

    def _append(self, values: Mapping[str, Any]) -> FieldRow:
        made = FieldRow(next(self._keys), self._parts())
        made.put(values)
        if self._ordered:
            made.line.addWidget(icon_button("arrow-up", "Move up", partial(self._raise, made)))
        remove = partial(self._remove, made)
        made.line.addWidget(icon_button("trash-2", f"Remove this {self._what}", remove))
        for name, field in made.fields.items():
            field.edited.connect(partial(self._changed, made, name))
        self.rows.append(made)
        self._list.addWidget(made)
        return made

    def _changed(self, changed: FieldRow, name: str) -> None:
        self.row_edited.emit(changed, name)
        self.edited.emit()

    def _add(self, values: Mapping[str, Any]) -> None:
        made = self._append(values)
        first = next(iter(made.fields.values()))
        made.show()
        first.setFocus()
        if isinstance(first, Line):
            first.selectAll()
        self._area.widget().adjustSize()
        self._area.ensureWidgetVisible(made)
        self.edited.emit()

    def _raise(self, moved: FieldRow) -> None:
        at = max(self.rows.index(moved) - 1, 0)
        self.rows.remove(moved)
        self.rows.insert(at, moved)
        self._list.insertWidget(at, moved)
        self.edited.emit()

    def _discard(self, old: FieldRow) -> None:
        self.rows.remove(old)
        self._list.removeWidget(old)
        old.hide()
        old.deleteLater()

    def _remove(self, old: FieldRow) -> None:
        self._discard(old)
        self.edited.emit()
