"""Where one evening of play ends and the next begins. Times are seconds since 1970."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.state import Evening, Footfall, Play
from hexdesk.sight.knowledge import Knowledge, KnowledgeByMap
from hexdesk.sight.players import PlayersMap, players_map
from hexdesk.world.changes import Edit
from hexdesk.world.world import World

BREAK_HOURS = 6  # longer than a meal, and shorter than a night's sleep


@dataclass(frozen=True)
class PlayersEvening:
    """With the players' view of now, the only thing that reaches the recap."""

    before: PlayersMap
    whole: bool  # nothing had happened before it
    days: tuple[int, int] | None  # the first and the last, if there is a journey
    trail: tuple[Footfall, ...]  # of their marker, from where it stood at first
    dates: Dates
    news: tuple[tuple[int, str], ...] = ()  # what dated events told them, by day


def players_evening(
    world: World, play: Play, dates: Dates, *, whole_journey: bool = False
) -> PlayersEvening:
    evening, journey = None if whole_journey else play.evening, play.shown.journey
    before = players_map(world, evening.knowledge.of(world.id) if evening else Knowledge())
    whole = evening is None or evening.start is None
    if journey is None:
        return PlayersEvening(before, whole, None, (), dates)
    trail = tuple(Footfall(at.steps, at.day, at.hex) for at in journey.trail if at.map == world.id)
    if evening and (start := evening.start) and evening.seed == journey.seed:
        earlier = [footfall for footfall in trail if footfall.steps <= start.steps]
        # The trail's own record is the better one, since a fix puts that right.
        first = Footfall(start.steps, start.day, earlier[-1].hex if earlier else start.hex)
        later = trail[len(earlier) :]
        days = min(start.day, journey.day), journey.day  # the GM may have set the day back
        trail = (first, *later) if start.map == world.id else later
        since = start.steps
    else:
        days, since = (min(journey.first_day, journey.day), journey.day), 0
    news = tuple((at.day, at.text) for at in journey.news if at.steps > since)
    return PlayersEvening(before, whole, days, trail, dates, news)


def maps_of_evening(play: Play) -> list[int]:
    """Where their marker has been, the latest first; then the others that have had news."""
    evening, shown = play.evening, play.shown
    before = evening.knowledge if evening else KnowledgeByMap()
    trail = shown.journey.trail if shown.journey else ()
    if evening and evening.start and shown.journey and evening.seed == shown.journey.seed:
        trail = (evening.start, *(at for at in trail if at.steps > evening.start.steps))
    unlike = sorted(shown.knowledge.maybe_unlike(before))
    news = (key for key in unlike if not shown.knowledge.of(key).matches(before.of(key)))
    return list(dict.fromkeys([*(at.map for at in reversed(trail)), *news]))


def _beginning(play: Play) -> Evening:
    shown = play.shown
    if journey := shown.journey:
        return Evening(shown.knowledge.copy(), journey.footfall, journey.seed)
    return Evening(shown.knowledge.copy(), None, None)


def begin_evening(play: Play) -> Iterator[Edit]:
    """However long it is until the next step, that step belongs to this evening."""
    yield play.set_evening(_beginning(play))
    yield play.set_recap_words("")
    yield play.set_next_evening(None)


def _on_a_break(play: Play, now: int) -> bool:
    if play.evening is None:
        return play.journey is not None  # the very first evening takes in all that went before
    last = play.evening.last_step_at
    return last is not None and now - last >= BREAK_HOURS * 3600


def before_step(play: Play, now: int) -> Iterator[Edit]:
    """After a break, a step begins a new evening."""
    evening = play.evening or Evening(KnowledgeByMap(), None, None)
    if _on_a_break(play, now):
        evening = play.next_evening or _beginning(play)
        yield play.set_recap_words("")
    yield play.set_evening(replace(evening, last_step_at=now))
    yield play.set_next_evening(None)


def awaits_next(play: Play, now: int) -> bool:
    """Would a reveal now be the first thing of the next evening?"""
    return play.next_evening is None and _on_a_break(play, now)


def before_reveal(play: Play) -> Edit:
    """The last evening's recap stays to be had until the next step is played."""
    return play.set_next_evening(_beginning(play))
