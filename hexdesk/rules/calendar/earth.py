"""Our own calendar, as a start for the GM's."""

from hexdesk.rules.calendar.model import Calendar, Date, Leap, Month, Moon

_MONTHS = {
    "January": 31,
    "February": 28,
    "March": 31,
    "April": 30,
    "May": 31,
    "June": 30,
    "July": 31,
    "August": 31,
    "September": 30,
    "October": 31,
    "November": 30,
    "December": 31,
}
_SEASON_STARTS = ((2, 20), (5, 21), (8, 22), (11, 21))  # in the north
_NEW_MOON = 730_124  # days from the start of year 1 to 6 January 2000


def earth_calendar() -> Calendar:
    seasons = zip(Calendar().seasons, _SEASON_STARTS, strict=True)
    return Calendar(
        named=True,
        start=Date(1300, 2, 20),
        months=tuple(Month(name=name, days=days) for name, days in _MONTHS.items()),
        leaps=tuple(Leap(month=1, days=days, every=n) for days, n in ((1, 4), (-1, 100), (1, 400))),
        seasons=tuple(season.but(month=month, day=day) for season, (month, day) in seasons),
        moons=(Moon(name="Moon", cycle=29.530589, new_at=_NEW_MOON),),
    )
