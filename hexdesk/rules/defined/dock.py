"""What a defined game shows in the dock: its status, its reminders and the actions open now."""

import math
from collections import defaultdict
from typing import Any

from hexdesk.rules.common import CLIMB, free_actions, go_on, straight_on, vantage
from hexdesk.rules.defined.clock import work_name
from hexdesk.rules.defined.model import DAY, GO, PUSH, ActionRule, StockRule, TrackRule
from hexdesk.rules.defined.prices import hours_left, move_scope, open_scope, price
from hexdesk.rules.defined.reading import MOMENT, JourneyReader, in_stock, level
from hexdesk.rules.defined.state import Work
from hexdesk.rules.defined.steps import step_words, under_way
from hexdesk.rules.defined.tallies import named_characters
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.party import Character, Party
from hexdesk.rules.status import Setting, Status
from hexdesk.rules.words import capital, hours_and_minutes

AnyReader = JourneyReader[Any]
_ICONS = {"N": "tent", "X": "search", "H": "crosshair"}
_MOST_CHOICES = 30  # of a track's values, in a list to pick from


def when(reader: AnyReader) -> str:
    """A game of watches goes by their names, and any other by the clock."""
    book, hour = reader.book, reader.now.journey.hour
    if book.clock.travel_hours or len(book.ends) == 1:
        return book.time_words(hour)
    on_the_hour = any(abs(hour - start) < MOMENT for start in (0, *book.ends))
    return reader.period.name + ("" if on_the_hour else f", {book.time_words(hour)}")


def weather_known(reader: AnyReader) -> bool:
    """Yesterday's is remembered, but is not today's."""
    journey = reader.now.journey
    return bool(journey.weather and journey.day_begun)


def status(reader: AnyReader) -> list[Status]:
    book, journey, party = reader.book, reader.now.journey, reader.now.party
    times = {hour: book.time_words(hour) for hour in range(DAY)}
    settings = [
        Setting("Day", "journey.day", journey.day, minimum=1),
        Setting("Time", "journey.hour", min(round(journey.hour), DAY - 1), times),
    ]
    left = f" · {round(hours_left(reader), 1):g} h left" if book.clock.travel_hours else ""
    lines = [Status("clock", f"Day {journey.day} · {when(reader)}{left}", settings)]
    if kinds := list(book.weather.values()):
        words = [kind.word for kind in kinds]
        at = words.index(journey.weather) if journey.weather in words else 0
        ruling = Setting("Weather", "journey.ruled_weather", at, dict(enumerate(words)))
        text = f"{capital(journey.weather)} weather" if weather_known(reader) else "Weather to come"
        lines.append(Status("cloud", text, [ruling] * weather_known(reader)))
    if stocks := {stock: in_stock(stock, party) for stock in book.definition.stocks}:
        heads = len(reader.living)
        settings = [
            Setting(f"{at.name}, {at.unit}".strip(", "), f"party.stocks.{at.name}", float(have))
            for at, have in stocks.items()
        ]
        low = any(have < stock.use * stock.shares(heads) for stock, have in stocks.items())
        lines.append(Status("utensils", supply_words(reader), settings, alert=low))
    return [*lines, *_tracks(reader, "condition"), *_tracks(reader, "setting")]


def supply_words(reader: AnyReader) -> str:
    party, heads = reader.now.party, len(reader.living)
    stocks = reader.book.definition.stocks
    return " · ".join(_supply(stock, in_stock(stock, party), heads) for stock in stocks)


def _supply(stock: StockRule, amount: float, heads: int) -> str:
    """In whole days, if it is used daily."""
    daily = stock.use * stock.shares(heads) * (stock.when in ("a day starts", "a day ends"))
    return f"{stock.name} " + (f"{int(amount / daily + MOMENT)} d" if daily else f"{amount:g}")


def _owners(reader: AnyReader, track: TrackRule) -> dict[int | None, Party | Character]:
    party = reader.now.party
    return {None: party} if track.of == "the party" else dict(enumerate(party.characters))


def _setting(track: TrackRule, at: int | None, owner: Party | Character) -> Setting:
    value, span = level(track, owner), range(math.ceil(track.least), int(track.most) + 1)
    label, path = track.name, "party"
    if isinstance(owner, Character):
        label, path = f"{track.name}: {owner.name}", f"party.characters.{at}"
    path = f"{path}.tracks.{track.name}"
    if len(span) <= _MOST_CHOICES and value in span:
        choices = {0: "no", 1: "yes"} if track.flag else {each: str(each) for each in span}
        return Setting(label, path, int(value), choices)
    return Setting(label, path, float(value), minimum=math.floor(track.least))


def _tracks(reader: AnyReader, kind: str) -> list[Status]:
    settings, words = [], []
    for track in (track for track in reader.book.definition.tracks if track.kind == kind):
        owners = _owners(reader, track)
        settings += [_setting(track, *item) for item in owners.items()]
        if highest := max((level(track, owner) for owner in owners.values()), default=0):
            words.append(track.name if track.flag else f"{track.name} {highest:g}")
    if not settings:
        return []
    if kind == "setting":
        return [Status("wand-sparkles", " · ".join(words) or "Options", settings)]
    icon = "battery-low" if words else "battery-full"
    return [Status(icon, " · ".join(words) or "All well", settings, alert=bool(words))]


def reminders(reader: AnyReader) -> list[str]:
    """The players may hear these."""
    lines, party = [], reader.now.party
    for track in reader.book.definition.tracks:
        owners = defaultdict(list)
        for at, owner in _owners(reader, track).items():
            if threshold := track.reached(level(track, owner)):
                owners[threshold.text].append(at)
        for text, who in owners.items():
            names = named_characters(party, [at for at in who if at is not None])
            lines.append(f"{capital(names or track.name)}: {text.rstrip('.')}.")
    return lines


def action_step(action: ActionRule) -> Step:
    return Step(verb=action.word)


def due_action(reader: AnyReader, hours: float = 0, *words: str) -> ActionRule | None:
    """The action that a day needs before a move of so many hours, if any."""
    book, journey = reader.book, reader.now.journey
    actions = book.definition.actions
    camp = next((at for at in actions if at.takes == "the rest of the day"), None)
    if journey.day_begun and (
        journey.stopped or price(reader, open_scope(reader, None, words)).barred
    ):
        return camp
    if book.clock.travel_hours and not hours_left(reader, GO, *words):
        return next((at for at in actions if at.daily and at.word not in journey.today), camp)
    for action in actions:
        if action.daily and action.word not in journey.today and not book.clock.travel_hours:
            after = DAY - journey.hour - hours
            if action.takes == "hours":
                late = after < action.hours - MOMENT
            else:
                late = journey.hour > 0 and after < MOMENT
            if late or (book.clock.is_for_rest(reader.period) and journey.hour > 0):
                return action
    return None


def _offer(reader: AnyReader, action: ActionRule) -> Action:
    time = hours_and_minutes(action.hours) if action.hours else "no time"
    offer = Action(
        label=action.label,
        step=action_step(action),
        key=action.key,
        icon=_ICONS.get(action.key, "bed" if action.in_stays else "sparkles"),
        hint=f"It takes {time if action.takes == 'hours' else action.takes}",
    )
    if not action.asks or under_way(reader.now.journey, action.word):
        return offer
    choices = [
        Action(label=f"{capital(action.asks)}: {count}", step=offer.step.but(numbers=(count,)))
        for count in range(action.asks_up_to + 1)
    ]
    return offer.but(choices=choices)


def _resume(work: Work, *words: str) -> Step:
    return Step(verb=work.verb, direction=work.direction, words=words)


def actions(reader: AnyReader) -> list[Action]:
    now, book = reader.now, reader.book
    due = due_action(reader)
    offered = [
        offer.but(key="Space", second_key=offer.key, choices=()) if action is due else offer
        for action in book.definition.actions
        for offer in [_offer(reader, action)]
    ]
    works = [work for work in now.journey.work if work.verb == GO or work.verb in book.actions]
    work = works[-1] if works else None
    if work and work.heading and not now.grid.contains(now.journey.hex.step(work.heading)):
        work = None  # the map has been cropped since
    if not due:
        onward = straight_on(now, now.journey.last_direction)
        offered[:0] = [go_on(f"with {work_name(reader, work)}", _resume(work))] if work else onward
    elif work and book.clock.push:
        offered.append(
            Action(
                label=f"Push on, {round(work.left, 1):g} h",
                step=_resume(work, PUSH),
                key="P",
                hint=f"Finish {work_name(reader, work)} now, past the day's hours",
                icon="footprints",
            )
        )
    if high := vantage(now):
        offered.append(CLIMB.but(hint=f"{capital(high[1])}, {high[0]} ft: it takes no time"))
    return [*offered, *free_actions(now)]


def before_route_move(reader: AnyReader, move: Step) -> Step | None:
    """What the day needs first. It is priced from where they believe they are."""
    words, journey = step_words(move), reader.now.journey
    scope = move_scope(reader, journey.believed, move.direction or 0, words)
    action = due_action(reader, price(reader, scope).hours, *words)
    return action_step(action) if action else None
