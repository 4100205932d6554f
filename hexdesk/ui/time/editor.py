"""The calendar's editor. What is typed is checked at once, and changes nothing until OK."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from PySide6.QtWidgets import QMessageBox, QTabWidget, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal, first_complaint
from hexdesk.base.limits import MAX_DAY, MAX_MONTH_DAYS, MAX_NAME, MAX_YEAR
from hexdesk.campaign.calendar import change_calendar, moved_events
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.calendar.dates import Dates, starting
from hexdesk.rules.calendar.earth import earth_calendar
from hexdesk.rules.calendar.model import SEASON_KINDS, Calendar, Date, Leap, Month, Moon, Season
from hexdesk.rules.calendar.sky import FULL, next_phase
from hexdesk.rules.words import counted, sentence
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.safety.prompts import choose
from hexdesk.ui.time.rows import FieldRow, FieldRowParts, FieldRows, TimeField
from hexdesk.ui.widgets.basics import button, column, form, label, panel, restyle, row
from hexdesk.ui.widgets.date_field import DateFields
from hexdesk.ui.widgets.fields import Check, Choice, Line, Number

_FESTIVAL = "festival"
_KEEP_DATES, _KEEP_DAYS = "Keep their dates", "Keep them as many days away"
_MONTHS = "A festival is one or more days that belong to no week, such as Midwinter."
_MOONS = "Each shows in the month view, and an event can follow it. Next in 0 days is today."
_LEAPS = (
    "The rules add up. In our world February gains 1 day every 4 years, loses 1 every 100 and "
    "gains 1 every 400. For a day that only leap years have, give a festival 0 days and a rule."
)
_SEASONS = (
    "How a season plays chooses the words for its weather. The sun's times are for its first day, "
    "and drift toward the next season's. With no seasons, it is always spring."
)


def _name() -> Line:
    made = Line()
    made.setMaxLength(MAX_NAME)
    return made


def _number(low: int, high: int, width: int = 66) -> Number:
    made = Number(low, high)
    made.setFixedWidth(width)
    return made


class CalendarEditor(FormDialog):
    """Today's weekday and moons stay as shown while the year is reshaped around them.

    Only a change of today's date moves them, as time passing would.
    """

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Edit the calendar")
        self._campaign, self._today = campaign, campaign.play.today.day
        self._valid = campaign.calendar  # as last typed without a fault
        self._new_moons: dict[int, float] = {}  # by row: days from today to when it is new
        self.named = Check(f"Show the date in place of “Day {self._today}”")
        self.date, self.weekday, self.era = DateFields(), Choice(), _name()
        self.weekdays, self.year_zero = Line("None"), Check("There is a year 0, between -1 and 1")
        self.era.setPlaceholderText("Such as DR, or “of the Third Age”")
        self.summary = label(wrap=True)
        self._make_lists()
        self.tabs = QTabWidget()
        pages = self._first_page(), self.months, self.leaps, self.seasons, self.moons
        titles = "Today", "Months", "Leap years", "Seasons", "Moons"
        for page, title in zip(pages, titles, strict=True):
            self.tabs.addTab(page, title)
        self._load(campaign.calendar)
        self._opened_as = self._valid
        for naming in (self.date, self.weekday, self.era):
            naming.edited.connect(lambda: self.named.put(True))
        self.date.edited.connect(self._follow_date)
        self.moons.row_edited.connect(self._follow_moon)
        for shaping in (self.months, self.weekdays):
            shaping.edited.connect(self._offer_names)
        fields = self.named, self.date, self.weekday, self.era, self.weekdays, self.year_zero
        for field in (*fields, self.months, self.leaps, self.seasons, self.moons):
            field.edited.connect(self._check)
        self.resize(860, 600)
        self.present(column(self.tabs, self.summary))

    def _first_page(self) -> QWidget:
        self.weekday.setAccessibleName("Weekday")
        rows = form(
            ("Today is", row(self.weekday, self.date)),
            ("", self.named),
            ("After the year", self.era),
            ("Weekdays, with commas", self.weekdays),
            ("", self.year_zero),
        )
        rows.setVerticalSpacing(10)
        presets = row(
            label("Start again from", "muted"),
            button("Our world's calendar", lambda: self._load(earth_calendar())),
            button("Twelve months of 30 days", lambda: self._load(Calendar())),
            None,
        )
        return panel(column(rows, None, presets, margin=10))

    def _make_lists(self) -> None:
        def month() -> FieldRowParts:
            days, week = _number(0, MAX_MONTH_DAYS), Choice(self._week_options())
            return [("name", _name()), "has", ("days", days), "days", ("week", week)]

        def leap() -> FieldRowParts:
            return [
                ("month", Choice(self._month_options())),
                ("sign", Choice({1: "gains", -1: "loses"})),
                *(("days", _number(1, MAX_MONTH_DAYS)), "days every"),
                *(("every", _number(1, MAX_YEAR, 84)), "years, counted from the year"),
                ("year", _number(-MAX_YEAR, MAX_YEAR, 84)),
            ]

        def season() -> FieldRowParts:
            return [
                *(("name", _name()), "from", ("day", _number(1, MAX_MONTH_DAYS))),
                *(("month", Choice(self._month_options())), "plays as"),
                ("plays_as", Choice({kind: kind for kind in SEASON_KINDS})),
                *("sun", ("sunrise", TimeField()), "to", ("sunset", TimeField())),
            ]

        def moon() -> FieldRowParts:
            cycle = _number(1, MAX_DAY, 130)
            cycle.setDecimals(9)
            full = "full_in", _number(0, MAX_DAY, 84)
            return [
                ("name", _name()),
                "is full every",
                ("cycle", cycle),
                "days, next in",
                full,
                "days",
            ]

        daylight = {"name": "Season", "sunrise": 6 * 60, "sunset": 18 * 60}
        self.months = FieldRows(
            "month", _MONTHS, month, lambda: {"name": "Month", "days": 30}, ordered=True
        )
        self.leaps = FieldRows("leap rule", _LEAPS, leap, lambda: {"every": 4})
        self.seasons = FieldRows("season", _SEASONS, season, lambda: daylight)
        self.moons = FieldRows("moon", _MOONS, moon, lambda: {"name": "Moon", "cycle": 28})

    def _weekday_names(self) -> list[str]:
        return [name.strip()[:MAX_NAME] for name in self.weekdays.get().split(",") if name.strip()]

    def _week_options(self) -> dict[int | str | None, str]:
        options: dict[int | str | None, str]
        options = {None: "The week runs on", _FESTIVAL: "A festival, outside the week"}
        options.update(enumerate(f"Always begins on {name}" for name in self._weekday_names()))
        return options

    def _month_options(self) -> dict[int, str]:
        return {month.key: month.get()["name"] for month in self.months.rows}

    def _offer_names(self) -> None:
        months, weeks = self._month_options(), self._week_options()
        self.date.month.offer(months)
        self.weekday.offer(dict(enumerate(self._weekday_names())))
        for each in (*self.months.rows, *self.leaps.rows, *self.seasons.rows):
            for name, options in (("month", months), ("week", weeks)):
                if isinstance(choice := each.fields.get(name), Choice):
                    choice.offer(options)

    def _load(self, calendar: Calendar) -> None:
        self.named.put(calendar.named)
        self.era.put(calendar.era)
        self.year_zero.put(calendar.year_zero)
        self.weekdays.put(", ".join(calendar.weekdays))
        self.months.put(
            [
                dict(month, week=_FESTIVAL if month.festival else month.first_weekday)
                for month in calendar.months
            ]
        )
        self.leaps.put(
            [dict(at, sign=-1 if at.days < 0 else 1, days=abs(at.days)) for at in calendar.leaps]
        )
        self.seasons.put([dict(season) for season in calendar.seasons])
        self.moons.put([dict(moon) for moon in calendar.moons])
        self._offer_names()
        dates = Dates(calendar)
        self.date.put(dates.date(self._today))
        self._show_today(dates)
        self._valid = calendar
        self._check()

    def _show_today(self, dates: Dates) -> None:
        self.weekday.put(dates.weekday(self._today))
        self._new_moons = {}
        for line, moon in zip(self.moons.rows, dates.calendar.moons, strict=False):
            line.put({"full_in": next_phase(dates, moon, FULL, self._today) - self._today})
            self._new_moons[line.key] = dates.origin + moon.new_at - self._today

    def _follow_date(self) -> None:
        with suppress(Refusal, ValidationError):  # `_check` names the fault
            self._show_today(Dates(starting(self._valid, self._today, self._date())))
            self._valid = starting(self._valid, self._today, self._date())

    def _follow_moon(self, line: FieldRow, field: str) -> None:
        if field != "name":
            self._new_moons.pop(line.key, None)

    def _place_of(self, month_key: int) -> int:
        if not self.months.rows:
            raise Refusal("a calendar needs a month")
        return list(self._month_options()).index(month_key)

    def _date(self) -> Date:
        date = self.date.get()
        return date._replace(month=self._place_of(date.month))

    def _typed(self) -> Calendar:
        """Refuses a calendar that cannot work."""
        try:
            return self._with_today(self._year())
        except ValidationError as error:
            raise Refusal(first_complaint(error)) from error

    def _year(self) -> Calendar:
        def placed(lines: FieldRows) -> list[dict[str, Any]]:
            rows = map(FieldRow.get, lines.rows)
            return [values | {"month": self._place_of(values["month"])} for values in rows]

        months = (
            Month(
                name=at["name"],
                days=at["days"],
                festival=at["week"] == _FESTIVAL,
                first_weekday=None if at["week"] == _FESTIVAL else at["week"],
            )
            for at in map(FieldRow.get, self.months.rows)
        )
        leaps = (
            Leap(
                month=at["month"], days=at["sign"] * at["days"], every=at["every"], year=at["year"]
            )
            for at in placed(self.leaps)
        )
        weekdays = self._weekday_names()
        return Calendar(
            start=self._date(),
            months=tuple(months),
            leaps=tuple(leaps),
            weekdays=tuple(weekdays),
            first_weekday=self._valid.first_weekday % (len(weekdays) or 1),
            seasons=tuple(Season(**at) for at in placed(self.seasons)),
            year_zero=self.year_zero.get(),
            era=self.era.get(),
        )

    def _with_today(self, year: Calendar) -> Calendar:
        """Move the calendar, its weeks and its moons so that today is as the form says."""
        calendar = starting(year, self._today, year.start)
        dates, first_weekday = Dates(calendar), calendar.first_weekday
        weekday, month = dates.weekday(self._today), year.months[year.start.month]
        self.weekday.setEnabled(weekday is not None and month.first_weekday is None)
        if weekday is not None and month.first_weekday is None:
            first_weekday = (first_weekday + self.weekday.get() - weekday) % len(year.weekdays)
        else:
            self.weekday.put(weekday)
        moons = []
        for line in self.moons.rows:
            name, cycle, full_in = line.get().values()
            new_at = self._today - dates.origin + self._new_moons.get(line.key, full_in - cycle / 2)
            moons.append(Moon(name=name, cycle=cycle, new_at=new_at))
        return calendar.but(named=self.named.get(), first_weekday=first_weekday, moons=moons)

    def _check(self) -> None:
        self.complaint.clear()
        try:
            self._valid = self._typed()
        except Refusal as refusal:
            role, text = "warning", sentence(str(refusal))
        else:
            dates = Dates(self._valid)
            span = dates.season_span(self._today)
            season = f", in {span.season.name}" if span else ""
            length = counted(dates.mean_year, "day") + " on average" * bool(self._valid.leaps)
            role, text = "", f"Today is {dates.words(self._today)}{season}. A year has {length}."
        restyle(self.summary, "role", role)
        self.summary.setText(text)

    def holds_changes(self) -> bool:
        return self._valid != self._opened_as

    def apply(self) -> None:
        campaign, calendar = self._campaign, self._typed()
        if calendar == self._opened_as:
            return
        by_date, by_number = (
            moved_events(campaign, calendar, keep_dates=at) for at in (True, False)
        )
        answer = _KEEP_DATES
        if differing := [key for key in by_date if by_date[key] != by_number.get(key)]:
            question = f"This moves the date of {counted(len(differing), 'event')}."
            advice = (
                "If they keep their dates, they come sooner or later for the party, or not at all."
            )
            answer = choose(
                self, question, advice, _KEEP_DATES, _KEEP_DAYS, QMessageBox.Icon.Question
            )
        if not answer:
            raise Cancelled
        edits = change_calendar(campaign, calendar, keep_dates=answer == _KEEP_DATES)
        campaign.edit("edit the calendar", edits)
