"""The sun and the moons on a day of the campaign."""

from math import ceil, floor

from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.model import Moon

# The even ones last a day each.
PHASES = (
    *("new", "waxing crescent", "first quarter", "waxing gibbous"),
    *("full", "waning gibbous", "last quarter", "waning crescent"),
)
NEW, FULL = 0, 4
_ROUNDING = 1e-6  # of a day: a phase that is due at the very start of one belongs to it


def sun(dates: Dates, day: int) -> tuple[int, int]:
    """Sunrise and sunset in minutes since midnight. They drift from one season's to the next's."""
    if (span := dates.season_span(day)) is None:
        return 6 * 60, 18 * 60
    now, then, share = span.season, span.following, (day - span.first) / (span.after - span.first)
    return (
        round(now.sunrise + share * (then.sunrise - now.sunrise)),
        round(now.sunset + share * (then.sunset - now.sunset)),
    )


def clock_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _cycles(dates: Dates, moon: Moon, day: int) -> float:
    return (day - dates.origin - moon.new_at + _ROUNDING) / moon.cycle


def age(dates: Dates, moon: Moon, day: int) -> float:
    """How far it is through its cycle: 0 when new, and 0.5 when full."""
    return _cycles(dates, moon, day) % 1


def next_phase(dates: Dates, moon: Moon, wanted: int, day: int) -> int:
    """The first day from this one on which the moon comes to a phase."""
    share = wanted / len(PHASES)
    cycles = floor(_cycles(dates, moon, day - 1) - share) + 1 + share
    return max(dates.origin + ceil(moon.new_at + cycles * moon.cycle - _ROUNDING), day)


def phase(dates: Dates, moon: Moon, day: int) -> int:
    """An index of PHASES."""
    quarters = (at for at in (FULL, NEW, 2, 6) if next_phase(dates, moon, at, day) == day)
    return next(quarters, 2 * floor(4 * age(dates, moon, day)) + 1)


def describe(dates: Dates, day: int) -> list[str]:
    """The season, the sun and each moon."""
    span, (sunrise, sunset) = dates.season_span(day), map(clock_time, sun(dates, day))
    return [
        *([span.season.name] if span else []),
        f"sunrise {sunrise}, sunset {sunset}",
        *(f"{moon.name}: {PHASES[phase(dates, moon, day)]}" for moon in dates.calendar.moons),
    ]
