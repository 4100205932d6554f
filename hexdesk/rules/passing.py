"""What happens in every game as a party's time passes."""

from collections.abc import Callable

from hexdesk.rules.discovery import AnyTurn
from hexdesk.rules.due import come_due
from hexdesk.rules.game import Since
from hexdesk.rules.journal import Kind
from hexdesk.rules.movers.arriving import arrive_at_sites
from hexdesk.rules.movers.meeting import meet_movers


def turn_of_season(turn: AnyTurn, since: Since) -> None:
    span = turn.contents.dates.season_span(turn.journey.day)
    if span and since.day < span.first:
        turn.say(f"{span.season.name} has come.", Kind.WEATHER)


# In order. Each deals with the time after `since` up to `turn.moment`, which may be no later. One
# that says something of a kind that halts travel also ends a stay.
HAPPENINGS: tuple[Callable[[AnyTurn, Since], None], ...] = (
    turn_of_season,
    come_due,
    arrive_at_sites,
    meet_movers,
)


def catch_up(turn: AnyTurn) -> None:
    """The engine calls this after every step, and a stay after each of its days too."""
    since, turn.caught_up = turn.caught_up, Since(turn.journey.day, turn.moment)
    for happen in HAPPENINGS:
        happen(turn, since)
