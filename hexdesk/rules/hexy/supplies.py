"""Meals, food from the land, and water."""

from hexdesk.base.limits import MAX_SUPPLIES
from hexdesk.rules.hexy.fatigue import risk
from hexdesk.rules.hexy.model import HexySituation, HexyTurn
from hexdesk.rules.journal import Kind
from hexdesk.rules.water import water_source
from hexdesk.rules.words import counted

MEALS_A_DAY = 2


def refill(turn: HexyTurn) -> None:
    low = turn.rules.supplies.tracked and turn.party.water < turn.party.waterskins
    if low and (source := water_source(turn)):
        turn.update_party(water=turn.party.waterskins)
        turn.say(f"They fill their waterskins at {source}.", Kind.REASON)


def _meal(now: HexySituation) -> float:
    """Rounded as the stores are, so that the last meal is never short by a hair."""
    return round(now.rules.supplies.meal * len(now.party.living), 4)


def eat(turn: HexyTurn) -> None:
    if not turn.rules.supplies.tracked:
        return
    party, at_water = turn.party, water_source(turn) is not None
    need = _meal(turn)
    hungry, thirsty = party.food < need, party.water < need and not at_water
    water = max(party.water, party.waterskins) if at_water else max(party.water - need, 0)
    turn.update_party(food=round(max(party.food - need, 0), 4), water=round(water, 4))
    turn.update(
        meals_without_food=turn.journey.meals_without_food + hungry,
        meals_without_water=turn.journey.meals_without_water + thirsty,
    )
    if hungry or thirsty:
        lack = " or ".join(name for name, out in (("food", hungry), ("water", thirsty)) if out)
        turn.say(f"There is not enough {lack} for a meal.", Kind.WARNING)
    else:
        turn.say(f"They eat and drink: {stock_text(turn)} left.", Kind.ROUTINE)
    if turn.journey.meals_without_food >= MEALS_A_DAY:
        risk(turn, "no food")
    if turn.journey.meals_without_water >= MEALS_A_DAY:
        risk(turn, "no water")


def running_out(now: HexySituation) -> list[str]:
    """What will not last another day here."""
    stocks = {"food": now.party.food, "water": now.party.water}
    day = MEALS_A_DAY * _meal(now) * now.rules.supplies.tracked
    short = [name for name, stock in stocks.items() if stock < day]
    return [name for name in short if name == "food" or not water_source(now)]


def days_of(now: HexySituation, amount: float) -> float:
    """How long an amount lasts the whole party, in days, down to the last whole meal."""
    meal = _meal(now)
    return int(round(amount / meal, 6)) / MEALS_A_DAY if meal else amount


def stock_text(now: HexySituation) -> str:
    food, water = days_of(now, now.party.food), days_of(now, now.party.water)
    return f"{counted(food, 'day')} of food and {water:g} of water"


def gather(turn: HexyTurn, name: str, dice: str, lead: str) -> None:
    amount = max(turn.roll(name, dice).total, 0)
    if turn.rules.supplies.tracked:
        turn.update_party(food=min(turn.party.food + amount, MAX_SUPPLIES))
    turn.say(f"{lead} yields {counted(amount, 'day')} of food for one.")
