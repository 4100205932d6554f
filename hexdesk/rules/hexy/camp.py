"""The ends of a Hexy day: morning, a day in camp, and night."""

import math

from hexdesk.base.errors import Refusal
from hexdesk.grid.subdivision import scaled_up
from hexdesk.rules.discovery import look_around
from hexdesk.rules.hexy import encounters, fatigue, supplies
from hexdesk.rules.hexy.conditions import is_clear, is_miserable, sky, weather_text
from hexdesk.rules.hexy.model import HexySituation, HexyTurn, Phase
from hexdesk.rules.journal import Kind
from hexdesk.rules.water import settlement_here
from hexdesk.rules.words import capital, counted


def need_day(turn: HexyTurn) -> None:
    if turn.journey.phase is not Phase.DAY:
        raise Refusal("The morning comes first")


def morning(turn: HexyTurn) -> None:
    if turn.journey.phase is Phase.DAY:
        if not turn.journey.resting:
            raise Refusal("The day is not over: the night comes first")
        night(turn)  # they are in camp already
    if turn.journey.phase is Phase.NIGHT:
        _begin_day(turn, turn.journey.day + 1)
    turn.update(phase=Phase.DAY)
    roll_weather(turn)
    supplies.eat(turn)
    if is_miserable(turn) and not _sheltered(turn):
        fatigue.risk(turn, fatigue.MISERABLE)
    look_around(turn)


def roll_weather(turn: HexyTurn) -> None:
    turn.update(weather=turn.roll("weather", "2d6", apart=True).faces)
    turn.note_climate()
    turn.say(f"{capital(weather_text(turn))}: {_outlook(turn)}.", Kind.WEATHER)


def _begin_day(turn: HexyTurn, day: int) -> None:
    turn.update(
        day=day,
        time=0,
        course=(),
        veer=0,
        risked=(),
        meals_without_food=0,
        meals_without_water=0,
        resting=False,
    )


def wait_until(turn: HexyTurn, moment: float) -> None:
    """At a day's very start its morning is still to be played. Later, the old weather holds."""
    days, time = divmod(math.ceil(round(moment, 6)), 24)
    # A night that has run to the next day's first moment still has the day to turn.
    if moment < turn.moment or (moment == turn.moment and days < turn.journey.day):
        return
    if days >= turn.journey.day:
        _begin_day(turn, days + 1)
        if time == 0 or turn.journey.weather is None:
            turn.update(phase=Phase.DAWN, weather=None)
        else:
            turn.update(phase=Phase.NIGHT if time > turn.rules.time.day else Phase.DAY)
    turn.update(time=time)


def _outlook(now: HexySituation) -> str:
    if is_clear(now):
        return "the view is clear"  # the rules' "clear day", which may be under thick cloud
    limit = scaled_up(sky(now).limit or 0, now.scale)
    return f"they see {counted(limit, 'hex', 'hexes')}" if limit else "they see only their own hex"


def _sheltered(now: HexySituation) -> bool:
    return now.journey.sheltered or settlement_here(now) is not None


def shelter(turn: HexyTurn) -> None:
    turn.update(sheltered=True)
    fatigue.withdraw(turn, fatigue.MISERABLE)
    turn.say("They have shelter for as long as they stay here.")


def sustain(turn: HexyTurn) -> None:
    need_day(turn)
    whole_day = turn.journey.time == 0 or turn.journey.resting
    turn.update(time=max(turn.journey.time, turn.rules.time.day), resting=whole_day)
    turn.say("They stay in camp and rest all day." if whole_day else "They rest until nightfall.")
    look_around(turn)


def night(turn: HexyTurn) -> None:
    need_day(turn)
    turn.say(f"They make camp at {turn.grid.number(turn.journey.believed)}.")
    pass_night(turn)
    look_around(turn)


def pass_night(turn: HexyTurn) -> None:
    sleepless = "spoiled" in turn.step.words or turn.journey.time > turn.rules.time.sleepless
    turn.update(phase=Phase.NIGHT)
    supplies.eat(turn)
    watchers = encounters.watchers(turn)
    order = f"Watch order: {', '.join(watchers)}."
    turn.say(order if watchers else "Nobody stands watch.", Kind.ROUTINE)
    disturbed = encounters.check(turn)
    if sleepless:
        fatigue.risk(turn, "no sleep")
    if turn.journey.resting:
        _end_rest(turn, sleepless or disturbed)


def _end_rest(turn: HexyTurn, disturbed: bool) -> None:
    journey = turn.journey
    if journey.meals_without_food or journey.meals_without_water:
        flaw = "they went short of food or water"
    elif is_miserable(turn) and not _sheltered(turn):
        flaw = "they had no shelter"
    elif disturbed:
        flaw = "their night was broken"
    else:
        fatigue.cure(turn)
        return
    if any(member.fatigue for member in turn.party.living.values()):
        turn.say(f"The rest cures no fatigue: {flaw}.", Kind.WARNING, [fatigue.CURE_ANYWAY])


def spoil(turn: HexyTurn) -> None:
    """The GM calls a night spoiled after it has been played."""
    if turn.journey.phase is not Phase.NIGHT or "no sleep" in turn.journey.risked:
        raise Refusal("There is no night's sleep to spoil")
    if turn.journey.resting:  # its cure has been given
        raise Refusal("After a day of rest, undo the night and spoil it before they camp")
    turn.say("Their night is spoiled.")
    fatigue.risk(turn, "no sleep")
