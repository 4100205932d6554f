"""Dated events coming due for a party, and what they do."""

from collections.abc import Iterator
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.rules.calendar.events import DatedEvent, SiteEffect, next_day
from hexdesk.rules.discovery import AnyTurn, find, look_around
from hexdesk.rules.game import Since
from hexdesk.rules.journal import Entry, Kind
from hexdesk.rules.movers.store import after_event
from hexdesk.rules.state import News
from hexdesk.rules.words import whereabouts
from hexdesk.sight.seeing import Standpoint, see_sites
from hexdesk.world.catalogue import players_title, site_title
from hexdesk.world.things import Site

_NEWS_KEPT = 100  # far more than an evening brings


def come_due(turn: AnyTurn, since: Since) -> None:
    """Play each event whose day the party has reached, once however often it fell meanwhile."""
    dates, events, today = turn.contents.dates, turn.contents.events, turn.journey.day
    first = min(since.day, today)
    played = turn.journey.due_today if first == since.day else ()
    falls = {key: day for day, key in events.falling(dates, first, first) if key not in played}
    if today > first:
        falls = {key: day for day, key in events.falling(dates, first + 1, today)} | falls
    falls = falls | dict(_missed(turn, first))
    for key in sorted(falls, key=lambda key: (falls[key], key)):
        _play(turn, key, falls[key])
    kept = played if today == since.day else ()
    due_today = (*kept, *(key for key in falls if next_day(dates, events[key], today) == today))
    if due_today != turn.journey.due_today:
        turn.update(due_today=due_today)


def _missed(turn: AnyTurn, today: int) -> Iterator[tuple[int, int]]:
    """The world changes even if no party lived through the day, as when all started after it."""
    for key, event in turn.contents.events.items():
        if event.day < today and event.changes_world and not event.happened:
            day = next_day(turn.contents.dates, event, event.day)
            if day is not None and day < today:
                yield key, day


def _play(turn: AnyTurn, key: int, day: int) -> None:
    event = turn.contents.events[key]
    lead = f"Due on {turn.contents.dates.within_sentence(day)}"
    text = f"{lead}, and told to the players." if event.player_text == event.text else None
    kind = Kind.DUE if event.stops else Kind.NOTE
    turn.say(text or f"{lead}: {event.text}", kind, due=event.text)
    if told := turn.contents.as_told(event.player_text, turn.party_id, "events", key):
        turn.say(told, of_event=event.stops)
        news = News(turn.journey.steps + 1, day, told)
        turn.update(news=(*turn.journey.news, news)[-_NEWS_KEPT:])
    if event.notes:
        turn.say(event.notes, Kind.KEY, of_event=True)
    if event.site and event.site.action == "reveal":
        _reveal(turn, _on_own_map(turn, event.site))
    if event.changes_world and not event.happened:
        turn.apply([turn.contents.events.put(key, turn.contents.events[key].but(happened=True))])
        _change_world(turn, event)
    if event.site and event.site.action != "reveal":
        look_around(turn)


def _site(turn: AnyTurn, effect: SiteEffect) -> Site | None:
    contents = turn.contents
    site = (
        contents.worlds[effect.map].sites.get(effect.site) if effect.map in contents.maps else None
    )
    if site is None:
        turn.say("The site that it concerns is gone.", Kind.SECRET)
    return site


def _reveal(turn: AnyTurn, effect: SiteEffect) -> None:
    site, knowledge = _site(turn, effect), turn.play.knowledge.of(effect.map)
    if site is None or knowledge.knows(effect.site, site):
        return
    if effect.map == turn.journey.map:
        where = whereabouts(turn.world, turn.journey.hex, site.hex)
        text = f"They learn of {players_title(site)}, {where}."
        find(turn, effect.site, text, reached=site.hex == turn.journey.hex)
    else:
        turn.apply(see_sites(knowledge, {effect.site: site}, Standpoint(moment=turn.moment)))
        turn.say(
            f"They learn of {players_title(site)}, far off.", Kind.FOUND, name=site_title(site)
        )


def _on_own_map(turn: AnyTurn, effect: SiteEffect) -> SiteEffect:
    """A detail map has the site too. Changing it on their own map lets them see it at once."""
    return effect.but(map=turn.journey.map) if effect.site in turn.world.sites else effect


def _change_world(turn: AnyTurn, event: DatedEvent) -> None:
    """Done once, in the step of the first party to reach the day."""
    if event.site and event.site.action != "reveal":
        change_site(turn, event.site, of_event=True)
    if effect := event.mover:
        movers, day = turn.contents.movers, next_day(turn.contents.dates, event, event.day)
        if (mover := movers.get(effect.mover)) is None:
            turn.say("The mover that it concerns is gone.", Kind.SECRET)
            return
        turn.apply([movers.put(effect.mover, after_event(mover, effect, day or event.day))])
        does = "sets out" if effect.action == "start" else "halts"
        turn.say(f"{mover.title} {does}.", Kind.SECRET, of_event=True)


def change_site(turn: AnyTurn, effect: SiteEffect, **facts: Any) -> None:
    """Change or remove it, and tell the GM."""
    effect = _on_own_map(turn, effect)
    if site := _site(turn, effect):
        world, removed = turn.contents.worlds[effect.map], effect.action == "remove"
        new = None if removed else site.but(**effect.changes)
        turn.apply([world.sites.put_many({effect.site: new})])
        renamed = new and site_title(new) != site_title(site)
        fate = f"is now {site_title(new)}" if new and renamed else "has changed"
        place = f"{site_title(site)}, at {world.grid.number(site.hex)},"
        turn.say(f"{place} {'is gone' if removed else fate}.", Kind.SECRET, **facts)


def set_for_today(turn: AnyTurn) -> None:
    """The step carries the event and its id. It comes due as the step ends."""
    if turn.step.event is None or not turn.step.numbers:
        raise Refusal("An event needs a day and some words")
    turn.apply([turn.contents.events.put(turn.step.numbers[0], turn.step.event)])


def due_in(entry: Entry) -> list[str]:
    """The texts of the dated events that a step passed."""
    return [str(event.facts["due"]) for event in entry.events if "due" in event.facts]
