"""Hexy's part in a stay. A standing camp is shelter, so only the last day's weather is rolled."""

from collections import Counter

from hexdesk.rules.game import Stay
from hexdesk.rules.hexy import camp, fatigue, supplies
from hexdesk.rules.hexy.model import HexyJourney, HexyTurn, Phase
from hexdesk.rules.journal import Kind
from hexdesk.rules.party import DEAD
from hexdesk.rules.words import listed


def spend_day(turn: HexyTurn, stay: Stay[HexyJourney]) -> None:
    journey = turn.journey
    if journey.phase is Phase.NIGHT:
        return
    # A stay that ends at the hour when it began makes up for a first day that was partly spent.
    resting = journey.time == 0 or journey.resting or not stay.to_dawn
    turn.update(sheltered=True, resting=resting)
    if stay.lodged:
        turn.update(phase=Phase.NIGHT)
        if resting:
            fatigue.cure(turn)
        return
    if journey.phase is Phase.DAWN:
        supplies.eat(turn)
    camp.pass_night(turn)
    if short := supplies.running_out(turn):
        turn.say(f"Their {listed(short)} will not last another day.", Kind.WARNING)
        _drop_needless_risks(turn)


def _drop_needless_risks(turn: HexyTurn) -> None:
    """A year of hunger must not leave the GM hundreds to settle, when a few can kill."""
    counts: Counter[str] = Counter()
    kept = []
    for risk in turn.journey.risks:
        counts[risk.cause] += 1
        if counts[risk.cause] <= DEAD:
            kept.append(risk)
    turn.update(risks=tuple(kept))


def end_stay(turn: HexyTurn, stay: Stay[HexyJourney], moment: float | None) -> None:
    """They end in the part of the day in which they began, so the same steps are open to them."""
    before = stay.before
    turn.update(sheltered=True)
    if turn.journey.phase is Phase.NIGHT and turn.journey.weather is None:
        camp.roll_weather(turn)
    elif turn.journey.day > before.day and turn.journey.phase is Phase.DAWN and not stay.to_dawn:
        if before.phase is not Phase.DAWN:
            turn.update(phase=Phase.DAY)
            camp.roll_weather(turn)
            if not stay.lodged:
                supplies.eat(turn)
        if moment is not None:
            if before.phase is Phase.NIGHT:
                spend_day(turn, stay)
            turn.update(time=min(before.time, turn.rules.time.day))  # they are not pushing on now
    if turn.rules.supplies.tracked:
        if stay.lodged:
            turn.update_party(water=max(turn.party.water, turn.party.waterskins))
        turn.say(f"They have {supplies.stock_text(turn)}.")
