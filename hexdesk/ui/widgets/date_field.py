"""Choosing a day of the campaign: by its date if it has one, or else by its number."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_MONTH_DAYS, MAX_YEAR
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.model import Date
from hexdesk.ui.widgets.basics import row
from hexdesk.ui.widgets.fields import Choice, Number


class DateFields(QWidget):
    """Day, month and year, which need not make a date that exists."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.day, self.month = Number(1, MAX_MONTH_DAYS), Choice()
        self.year = Number(-MAX_YEAR, MAX_YEAR)
        self.day.setFixedWidth(64)
        self.year.setFixedWidth(92)
        for name, field in {"Day": self.day, "Month": self.month, "Year": self.year}.items():
            field.setAccessibleName(name)
        for signal in (self.day.edited, self.month.edited, self.year.edited):
            signal.connect(self.edited)
        self.setLayout(row(self.day, self.month, self.year, spacing=4))

    def get(self) -> Date:
        return Date(self.year.get(), self.month.get(), self.day.get())

    def put(self, date: Date) -> None:
        self.year.put(date.year)
        self.month.put(date.month)
        self.day.put(date.day)


class DayField(QWidget):
    """Call `offer` before `get`."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.number, self.date = Number(-MAX_DAY, MAX_DAY), DateFields()
        self.number.setPrefix("Day ")
        self.number.setAccessibleName("Day")
        self.number.edited.connect(self.edited)
        self.date.edited.connect(self.edited)
        self.setLayout(row(self.number, self.date))

    def offer(self, dates: Dates, day: int) -> None:
        self._dates, named = dates, dates.calendar.named
        self.number.setVisible(not named)
        self.date.setVisible(named)
        self.date.month.offer({at: month.name for at, month in enumerate(dates.calendar.months)})
        self.number.put(day)
        self.date.put(dates.date(day))

    def get(self) -> int:
        """Refuses a date that the calendar lacks."""
        if not self._dates.calendar.named:
            return int(self.number.get())
        if flaw := self._dates.calendar.flaw_in(date := self.date.get()):
            raise Refusal(flaw)
        if abs(day := self._dates.day(date)) > MAX_DAY:
            raise Refusal(f"that is more than {MAX_DAY:,} days from the campaign's first")
        return day
