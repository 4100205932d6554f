"""How long a plotted route will take in a defined game, and its odds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex
from hexdesk.rules.defined import parts
from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.model import GO, CheckRule, TableRule
from hexdesk.rules.defined.reading import Rulebook, Scope
from hexdesk.rules.defined.rehearsal import CountedOutcomes, paper_turn, rehearse
from hexdesk.rules.defined.state import DefinedSituation
from hexdesk.rules.defined.steps import under_way
from hexdesk.rules.defined.vocabulary import amount_kind
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.journal import Step
from hexdesk.rules.routes import directions
from hexdesk.rules.travel.passage import ANYWAY
from hexdesk.rules.words import counted, percent

_MOST_STEPS = 150  # that are worked out; a longer route is summed up as far as they go
_WATCHED = ("encounter", "stray")
Odds = dict[str, float]  # of each watched effect not coming


@lru_cache(maxsize=64)
def _chances(dice: str) -> dict[int, float]:
    return parse_dice(dice).chances()


class _Oddsmaker(Referee):
    """Follows what is certain. In place of rolling, it works out what the dice could bring."""

    def __init__(self, now: DefinedSituation, book: Rulebook) -> None:
        turn = paper_turn(now)
        super().__init__(turn, book, CountedOutcomes(turn))
        self.spared: Odds = dict.fromkeys(_WATCHED, 1)

    def make_test(self, check: CheckRule, test: parts.DieTest, scope: Scope) -> None:
        for who in [(at,) for at in scope.who] if scope.who else [None]:
            bonus, number = self.target(test, replace(scope, who=who))
            sign = 1 if test.needs == "at most" else -1
            chances = _chances(test.dice).items()
            met = sum(chance for total, chance in chances if sign * (total + bonus - number) <= 0)
            met = 1 - (1 - met) ** self.tries(test, replace(scope, who=who))
            self._note(self._mixed([(met, check.then), (1 - met, check.otherwise)], scope))

    def apply(self, effects: Iterable[parts.Effect], scope: Scope) -> None:
        for effect in effects:
            amount = getattr(effect, "amount", None) or getattr(effect, "hours", None)
            if (amount and amount_kind(amount) != "dice") or effect.do in ("weather", "stop"):
                super().apply([effect], scope)
            else:
                self._note(self._odds(effect, scope))

    def _note(self, odds: Odds) -> None:
        for key, chance in odds.items():
            self.spared[key] *= chance

    def _odds(self, effect: parts.Effect, scope: Scope) -> Odds:
        match effect:
            case parts.RollTable() if table := self.book.tables.get(effect.table.casefold()):
                return self._mixed(self._rows(table, scope), scope)
            case parts.Later():
                return self._mixed([(1, effect.then)], scope)
            case parts.GoAstray(how="any way"):
                return {"stray": 1 / 6}
        return {effect.do: 0} if effect.do in _WATCHED else {}

    def _rows(self, table: TableRule, scope: Scope) -> Iterator[tuple[float, parts.Effects]]:
        shares: dict[int, float] = defaultdict(float)
        for total, chance in _chances(table.dice).items():
            shares[id(self.row_for(table, total, scope))] += chance
        return ((shares[id(row)], row.then) for row in table.rows if id(row) in shares)

    def _mixed(self, cases: Iterable[tuple[float, Sequence[parts.Effect]]], scope: Scope) -> Odds:
        odds = dict.fromkeys(_WATCHED, 1.0)
        for chance, effects in cases:
            each = [self._odds(effect, scope) for effect in effects]
            for key in _WATCHED:
                odds[key] -= chance * (1 - prod(one.get(key, 1) for one in each))
        return {key: round(chance, 12) for key, chance in odds.items()}


def route_summary(
    now: DefinedSituation, book: Rulebook, route: Sequence[Hex], pace: str
) -> list[str]:
    """As if they kept to it, and the weather of days to come cost them nothing."""
    odds, ahead = _Oddsmaker(now, book), directions(route)
    turn, work = odds.turn, under_way(now.journey, GO)
    astray = bool(ahead and work and work.direction == ahead[0] != work.heading)
    works = (work.but(heading=work.direction),) if work else ()
    turn.update(hex=route[0], believed=route[0], veer=0, veer_today=0, work=works)
    done = 0
    for _ in with_checkpoints(range(_MOST_STEPS)):
        if done == len(ahead):
            break
        if not turn.journey.day_begun:
            turn.update(weather="")
        try:
            rehearse(odds, Step(verb=GO, direction=ahead[done], words=(pace, ANYWAY)))
        except Refusal:  # a lost party may believe that it is off the map
            turn.update(hex=route[done + 1], believed=route[done + 1])
        done += turn.journey.hex == route[done + 1]
    journey, hexes = turn.journey, counted(len(ahead), "hex", "hexes")
    today = journey.day == now.journey.day
    day = "today" if today else f"on {now.contents.dates.within_sentence(journey.day)}"
    time = f"{day} at {book.time_words(journey.hour)}"
    if done < len(ahead):
        lines = [f"{hexes}: {done} of them done {time}."]
    else:
        lines = [f"{hexes}: arriving {time}." if turn.moment > now.moment else f"{hexes}."]
    if astray or now.journey.veer_today != 0:
        lines.append(f"They have already gone astray{'' if astray else ' today'}.")
    elif odds.spared["stray"] < 1:
        lines.append(f"{percent(odds.spared['stray'])} to stay on course.")
    if odds.spared["encounter"] < 1:
        lines.append(f"{percent(1 - odds.spared['encounter'])} to meet something.")
    return lines
