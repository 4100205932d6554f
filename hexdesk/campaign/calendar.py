"""The GM's changes to the calendar and its events. Each is one undo step."""

from collections.abc import Collection, Iterator, Sequence

from hexdesk.base.limits import MAX_DAY
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.movers import present
from hexdesk.rules.calendar.dates import Dates, starting
from hexdesk.rules.calendar.events import DatedEvent, Pattern, next_day
from hexdesk.rules.calendar.model import Calendar
from hexdesk.rules.journal import Entry, Step
from hexdesk.world.changes import Change, Edit, Topic

_BY_DATE = ("weekly", "monthly", "yearly")


def set_event(campaign: Campaign, event: DatedEvent, key: int | None = None) -> Entry | None:
    """Add or replace an event. One that falls today comes due at once, in a step of play."""
    events, journey = campaign.events, campaign.play.journey
    if key is None:
        events.check_room(1)
    label, key = ("add an event", events.next_id()) if key is None else ("change an event", key)
    falls_today = journey and next_day(campaign.dates, event, journey.day) == journey.day
    if journey and falls_today and key not in journey.due_today:
        return campaign.step(Step(verb="event", numbers=(key,), event=event))
    campaign.edit(label, [*_wait_for(campaign, event, events.get(key)), events.put(key, event)])
    return None


def _wait_for(campaign: Campaign, event: DatedEvent, old: DatedEvent | None) -> Iterator[Edit]:
    """A mover that is to set out on a later day waits until then, unless it will have halted."""
    effect, moment = event.mover, present(campaign)
    if effect and effect.action == "start" and not (old and old.mover == effect):
        mover, dawn = campaign.movers.get(effect.mover), (event.day - 1) * 24
        if mover and dawn > moment and not campaign.tracks[effect.mover].course_at(dawn).leg.halted:
            yield campaign.movers.put(effect.mover, mover.going_on(moment, halted=True))


def events_without_site(
    campaign: Campaign, changes: Sequence[Change], deleted_maps: Collection[int]
) -> list[DatedEvent]:
    """Those still to act on a site that has just been taken away."""
    edited = {(at.map, key) for at in changes if at.topic is Topic.SITES for key in at.keys}
    lost = []
    for event in campaign.events.values() if edited or deleted_maps else ():
        if (effect := event.site) and not event.happened:
            touched = (effect.map, effect.site) in edited and effect.map in campaign.maps
            if effect.map in deleted_maps or (
                touched and effect.site not in campaign.worlds[effect.map].sites
            ):
                lost.append(event)
    return lost


def adopt_calendar(
    campaign: Campaign, calendar: Calendar, events: Sequence[DatedEvent]
) -> Iterator[Edit]:
    """Take in another program's, whose day 1 becomes today for the party in focus.

    The campaign's own events keep their day numbers. Importing twice doubles nothing.
    """
    today = campaign.play.today.day
    dates = Dates(starting(calendar, today, calendar.start))
    held = {_identity(campaign.dates, event): key for key, event in campaign.events.items()}
    new, again = [], {}
    for event in (at.but(day=min(at.day + today - 1, MAX_DAY)) for at in events):
        if key := held.get(_identity(dates, event)):
            again[key] = campaign.events[key].but(day=event.day)
        else:
            new.append(event)
    campaign.events.check_room(len(new))
    yield campaign.set_calendar(dates.calendar)
    yield campaign.events.put_many(again)
    yield campaign.events.add_many(new)


def _identity(dates: Dates, event: DatedEvent) -> object:
    if event.repeat in _BY_DATE:
        return event.text, Pattern.of(dates, event.repeat, event.day)
    if event.repeat == "once":
        return event.text, "once", dates.date(event.day)
    return event.text, event.repeat, event.every, event.moon, event.phase


def change_calendar(campaign: Campaign, calendar: Calendar, *, keep_dates: bool) -> Iterator[Edit]:
    """Weekly, monthly and yearly events keep their dates. The rest keep those or their numbers."""
    moved = moved_events(campaign, calendar, keep_dates=keep_dates)
    yield campaign.set_calendar(calendar)
    yield campaign.events.put_many(moved)


def moved_events(
    campaign: Campaign, calendar: Calendar, *, keep_dates: bool
) -> dict[int, DatedEvent]:
    """Those that a change of calendar would alter. Unnamed, they had no dates to keep."""
    old, new = campaign.dates, Dates(calendar)
    months = _counterparts(
        [at.name for at in old.calendar.months], [at.name for at in calendar.months]
    )
    moons = _counterparts(
        [at.name for at in old.calendar.moons], [at.name for at in calendar.moons]
    )
    moved = {}
    for key, event in campaign.events.items():
        day: int | None = None
        date = old.date(event.day)
        if old.calendar.named and date.month in months:
            date = date._replace(month=months[date.month])
            if event.repeat in _BY_DATE:
                day = _same_pattern(old, new, event, date.month)
            elif keep_dates and not calendar.flaw_in(date):
                day = new.day(date)
        changed = event.but(
            day=event.day if day is None or abs(day) > MAX_DAY else day,
            # One whose moon is gone must not follow another.
            moon=moons.get(event.moon, len(calendar.moons)) if event.repeat == "moon" else 0,
        )
        if changed != event:
            moved[key] = changed
    return moved


def _same_pattern(old: Dates, new: Dates, event: DatedEvent, month: int) -> int | None:
    """The last day with its pattern up to its old first day, so that it misses none."""
    pattern = Pattern.of(old, event.repeat, event.day)
    if pattern.month is not None:
        pattern = pattern._replace(month=month)
    if Pattern.of(new, event.repeat, event.day) == pattern:
        return event.day
    cycles = {"weekly": len(new.calendar.weekdays), "monthly": new.month_of(event.day).days}
    return pattern.first_from(new, event.day - cycles.get(event.repeat, int(new.mean_year)))


def _counterparts(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """New places by old: of the same name, or else the same place if it was only renamed."""
    renamed = {at: at for at in range(min(len(old), len(new))) if new[at] not in old}
    kept = {at: new.index(name) for at, name in enumerate(old) if name in new}
    unmoved = {at: at for at, name in enumerate(old) if name in new[at : at + 1]}
    return renamed | kept | unmoved
