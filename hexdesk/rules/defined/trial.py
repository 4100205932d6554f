"""Try a week: play a definition on a map many times over, changing nothing, and sum it up."""

import copy
import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import DIRECTIONS, Hex
from hexdesk.rules.contents import FIRST_PARTY, Contents
from hexdesk.rules.defined import decisions
from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.game import DefinedGame
from hexdesk.rules.defined.model import GO, CheckRule, Definition
from hexdesk.rules.defined.rehearsal import CountedOutcomes, paper_turn, rehearse
from hexdesk.rules.defined.state import DefinedJourney, DefinedSituation
from hexdesk.rules.defined.steps import under_way
from hexdesk.rules.game import Situation
from hexdesk.rules.journal import Step
from hexdesk.rules.party import Character, Party
from hexdesk.rules.state import Play
from hexdesk.rules.travel.passage import barrier
from hexdesk.rules.travel.ways import class_of
from hexdesk.rules.words import counted, percent
from hexdesk.world.changes import Topic
from hexdesk.world.store import Store

WEEK = 7
USUAL_WEEKS = 20
_MOST_STEPS = 60  # of a day, on the outermost map, before the clock is taken to stand still
_TRIES = 200  # at finding a hex to start from


class Trial(NamedTuple):
    """What a week of steady travel brings, on average."""

    weeks: int
    miles_a_day: float | None  # None where moves take no time, or next to none
    lost_days: float  # the share of days on which they go astray
    encounters: float
    signs: float
    hungry_weeks: float  # the share of weeks in which a stock runs short

    def lines(self) -> list[str]:
        if self.miles_a_day is None:
            return ["The days do not pass, or take too many moves to try."]
        signs = f", and {counted(round(self.signs, 1), 'sign')}" if self.signs else ""
        return [
            f"{counted(round(self.miles_a_day, 1), 'mile')} a day.",
            f"They go astray on {percent(self.lost_days)} of days.",
            f"{counted(round(self.encounters, 1), 'encounter')} a week{signs}.",
            f"They go short of supplies in {percent(self.hungry_weeks)} of weeks.",
        ]


def try_a_week(
    contents: Contents,
    definition: Definition,
    map_id: int,
    party_id: int = FIRST_PARTY,
    *,
    weeks: int = USUAL_WEEKS,
    progress: Callable[[float], object] = lambda share: None,
) -> Trial:
    """For a definition with no mistakes. The same draft and map always give the same figures.

    Each week a party of that size and way of travel sets out afresh from some hex, today. It picks
    a way each day, stops for what the day needs, rolls its saves, and never forages.
    `progress` is told the share that is done, and may raise to cancel.
    """
    game, real, totals = DefinedGame(definition), contents.parties[party_id], Counter[str]()
    characters = tuple(Character(name=member.name) for member in real.party.characters)
    scratch = copy.copy(contents)
    party = Party(characters=characters, way=real.party.way)
    scratch.parties = Store(Topic.PARTIES, {party_id: Play(party=party)})
    for week in range(weeks):
        luck, origin = random.Random(week), Hex(0, 0)
        journey = DefinedJourney(
            game=game.id, seed=week, map=map_id, hex=origin, believed=origin, day=real.today.day
        )
        now = Situation(scratch, party_id, game, journey)
        start = _start(now, luck)
        now.journey = journey.but(hex=start, believed=start)
        if not _play_week(now, game, luck, totals):
            return Trial(weeks, None, 0, 0, 0, 0)
        progress((week + 1) / weeks)
    miles = totals["hexes"] * contents.worlds[map_id].settings.miles_per_hex
    each = (totals[key] / weeks for key in ("encounter", "sign", "hungry"))
    return Trial(weeks, miles / weeks / WEEK, totals["lost"] / weeks / WEEK, *each)


def _start(now: DefinedSituation, luck: random.Random) -> Hex:
    left, top, right, bottom = now.grid.area
    usable = []
    for _ in range(_TRIES):
        place = now.grid.hex(luck.randint(left, right), luck.randint(top, bottom))
        if class_of(terrain := now.world.terrain_at(place)) in now.way.terrain:
            if terrain:
                return place
            usable.append(place)
    if not usable:
        raise Refusal(f"This map has too little ground for their way of travel ({now.way.name})")
    return usable[0]


def _play_week(
    now: DefinedSituation, game: DefinedGame, luck: random.Random, totals: Counter[str]
) -> bool:
    """Did the days pass?"""
    turn = paper_turn(now, f"week {now.journey.seed}")
    outcomes = CountedOutcomes(turn)
    referee, end = Referee(turn, game.book, outcomes), now.journey.day + WEEK
    game.begin(turn)
    lost_days, day, direction, steps = set(), 0, 0, 0
    while turn.journey.day < end:
        if turn.journey.day != day:
            day, direction, steps = turn.journey.day, luck.choice(DIRECTIONS), 0
        if (steps := steps + 1) > _MOST_STEPS * now.scale:
            return False
        if work := under_way(turn.journey, GO):
            direction = work.direction or 0
        elif barrier(turn, direction):
            if not (ways := [at for at in DIRECTIONS if not barrier(turn, at)]):
                break  # on an island of one hex
            direction = luck.choice(ways)
        before, said = turn.journey, len(turn.events)
        rehearse(referee, Step(verb=GO, direction=direction))
        if before.day_begun and any("barred" in event.facts for event in turn.events[said:]):
            game.wait_until(turn, 24 * day)  # there is no action with which to sit the day out
        _decide(referee, luck)
        if any("astray" in event.facts for event in turn.events[said:]):
            lost_days.add(day)
    totals.update(outcomes.counts, lost=len(lost_days))
    totals["hungry"] += any("lack" in event.facts for event in turn.events)
    return True


def _decide(referee: Referee, luck: random.Random) -> None:
    turn = referee.turn
    for decision in turn.journey.decisions:  # those that these bring wait for the next step
        if decision not in turn.journey.decisions:
            continue
        if isinstance(decision.rule, CheckRule):
            turn.step = Step(verb="save", words=(decisions.ROLL,))
            decisions.save(referee)
        else:
            turn.step = Step(verb="choose", numbers=(luck.randint(1, len(decision.rule.answers)),))
            decisions.choose(referee)
