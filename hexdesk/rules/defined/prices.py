"""The time that a move takes, and the hours of travel that a day has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from hexdesk.base.limits import MAX_TASK_HOURS
from hexdesk.grid.hexes import Hex, edge_bit
from hexdesk.rules.defined.model import DAY, GO, Modifier
from hexdesk.rules.defined.reading import MOMENT, JourneyReader, Scope
from hexdesk.rules.travel.move_time import time_share
from hexdesk.rules.travel.passage import way_for
from hexdesk.rules.travel.ways import GUIDES
from hexdesk.world.things import Terrain

T = TypeVar("T")
_LEAST_TRAVEL = 0.25  # hours in a day, so that any move ends at last


class Price(NamedTuple):
    hours: float
    scope: Scope  # with the class of terrain and the pace that it came to
    reasons: tuple[str, ...]
    barred: str  # why they cannot travel at all


def move_scope(
    reader: JourneyReader[Any], start: Hex, direction: int, words: Sequence[str]
) -> Scope:
    now, place = reader.now, start.step(direction)
    terrain = now.world.terrain_at(place)
    paths = [kind for kind in GUIDES if now.world.paths.edges(start, kind) & edge_bit(direction)]
    way = way_for(now, start, direction)
    scope = Scope(place, terrain, reader.book.ground(terrain), way, paths, step=(GO, *words))
    guided = any(reader.holds(each, scope) for each in reader.book.cost.guided_when)
    return replace(scope, guided=guided)


def open_scope(reader: JourneyReader[Any], terrain: Terrain | None, words: Sequence[str]) -> Scope:
    """For a move into such terrain, anywhere off a path."""
    ground = reader.book.ground(terrain)
    return replace(reader.here(GO, *words), terrain=terrain, ground=ground, paths=())


def _shifted(items: Sequence[T], item: T, steps: float) -> T:
    return items[min(max(items.index(item) + round(steps), 0), len(items) - 1)]


def price(reader: JourneyReader[Any], scope: Scope) -> Price:
    """Of one hex of the party's map."""
    book, now = reader.book, reader.now
    paces = {pace.word: pace for pace in book.paces}
    declared = next((word for word in scope.step if word in paces), book.cost.usual_pace)
    scope = replace(scope, pace=declared)
    factor, lift, barred, reasons = 1.0, 0.0, "", []
    level_ground = scope.way.ignores_cost
    for modifier in book.cost.modifiers:
        if modifier.changes == "travel hours" or not reader.all_hold(modifier.only, scope):
            continue
        by = _by(reader, modifier, scope)
        match modifier.changes:
            case "time":
                factor *= max(by, 0)
            case "speed" if by > 0:
                factor /= by
            case "class":
                scope = replace(scope, ground=_shifted(book.cost.classes, scope.ground, by))
            case "fastest pace":
                lift += by
            case "ignore terrain":
                level_ground = True
            case _:
                barred = barred or modifier.why or "the rules of this game forbid it now"
        reasons.append(modifier.why)
    ground = book.ground(None) if level_ground else scope.ground
    if paces:
        pace = paces[declared]
        if ground.fastest and (cap := _shifted(book.paces, paces[ground.fastest], lift)):
            pace = min(pace, cap, key=lambda each: each.speed)
        if pace.word != declared:
            reasons.append(f"the terrain allows no more than a {pace.word} pace")
        factor, scope = factor / pace.speed, replace(scope, pace=pace.word)
    if book.cost.miles:
        factor *= now.world.settings.miles_per_hex * now.scale / book.cost.miles
    if scope.terrain and not level_ground:
        factor *= scope.terrain.cost
    hours = min(MAX_TASK_HOURS, ground.hours * factor * time_share(now, scope.way))
    return Price(hours, scope, tuple(filter(None, reasons)), barred)


def _by(reader: JourneyReader[Any], modifier: Modifier, scope: Scope) -> float:
    return reader.number(modifier.by, scope) / modifier.per


def travel_hours(reader: JourneyReader[Any], *step: str) -> float:
    """Today's. The whole day, where the clock sets none."""
    if not (hours := reader.book.clock.travel_hours):
        return DAY
    scope = reader.here(*step)
    for modifier in reader.book.cost.modifiers:
        if modifier.changes == "travel hours" and reader.all_hold(modifier.only, scope):
            hours = min(hours * _by(reader, modifier, scope), DAY)
    return max(hours, _LEAST_TRAVEL)


def hours_left(reader: JourneyReader[Any], *step: str) -> float:
    left: float = travel_hours(reader, *step) - reader.now.journey.hour
    return left if left > MOMENT else 0
