"""A party on a plan. It does not travel there: the GM moves its marker, and lets time pass."""

from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_HOURS_PASSED
from hexdesk.grid.hexes import Hex
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.words import counted
from hexdesk.world.plans import OFF_PLAN, floor_of, pin_title, pins_in, room_at
from hexdesk.world.things import Visibility

NO_TRAVEL = "On a plan there are no hexes to travel or search. Move their marker, or leave"
_OF_HEXES = ("go", "explore", "map", "climb", "visit", "fix")
_PASSING = (1, 2, 4, 8)  # hours


def check_fits_plan(now: Situation[Any, Any], step: Step) -> None:
    if now.world.settings.plan and step.verb in _OF_HEXES:
        raise Refusal(NO_TRAVEL)


def plan_actions(actions: list[Action]) -> list[Action]:
    """What is left of a game's actions on a plan, with a way to let time pass."""
    kept = [action for action in actions if action.step.verb not in _OF_HEXES]
    hours = tuple(
        Action(label=counted(at, "hour"), step=Step(verb="linger", numbers=(at,)))
        for at in _PASSING
    )
    hint = "With no dice or supplies. A game of watches goes on to the next one"
    passing = Action(label="Wait", step=hours[0].step, icon="clock", hint=hint, choices=hours)
    if any(action.key == "Space" for action in kept):
        return [*kept, passing]
    return [passing.but(label="Let time pass", key="Space", choices=()), *kept, passing]


def linger(turn: Turn[Any, Any]) -> None:
    hours, before = next(iter(turn.step.numbers), 1), turn.moment
    if not 1 <= hours <= MAX_HOURS_PASSED:
        raise Refusal(f"They can linger from 1 to {MAX_HOURS_PASSED} hours; for longer, they stay")
    if turn.journey.day >= MAX_DAY:
        raise Refusal(f"A campaign can last {MAX_DAY:,} days")
    turn.game.wait_until(turn, before + hours)
    turn.say(f"They spend {counted(round(turn.moment - before, 1), 'hour')} here.")


def way_in(now: Situation[Any, Any], map_id: int) -> Hex:
    """Where they last stood on a plan, or else its first pin. Never a place that tells its size."""
    world = now.contents.worlds[map_id]
    stood = (at.hex for at in reversed(now.journey.trail) if at.map == map_id)
    pins = sorted(
        (pin.number, pin.hex)
        for pin in world.sites.values()
        if pin.number and pin.visibility is Visibility.ORDINARY
    )
    last = next(stood, OFF_PLAN)
    return pins[0][1] if pins and last == OFF_PLAN else last


def move_marker(turn: Turn[Any, Any], came_from: Hex | None) -> None:
    """To the step's hex. The GM is read the pins of a room that they come into."""
    turn.update(hex=turn.target, believed=turn.target, climb=0)
    turn.game.halt(turn)
    turn.say("They move on.", Kind.ROUTINE)
    read_room(turn, came_from)


def read_room(turn: Turn[Any, Any], came_from: Hex | None) -> None:
    world, grid = turn.world, turn.grid
    room = room_at(world, grid.centre(*turn.journey.hex))
    if room is None:
        pins = world.sites.at(turn.journey.hex)
    elif came_from and room == room_at(world, grid.centre(*came_from)):
        return
    else:
        pins = pins_in(world, floor_of(world, room))
    for pin in pins.values():
        turn.say(f"They are at {pin_title(pin)}.", Kind.SECRET)
        if pin.notes:
            turn.say(pin.notes, Kind.KEY)
