"""Playing a defined game on paper: on a copy of the journey, with nothing charted or met."""

from collections import Counter

from hexdesk.grid.hexes import Hex
from hexdesk.rules.defined import steps
from hexdesk.rules.defined.checks import Referee
from hexdesk.rules.defined.dock import before_route_move
from hexdesk.rules.defined.outcomes import Outcomes
from hexdesk.rules.defined.parts import Happen, Tell
from hexdesk.rules.defined.state import DefinedSituation, DefinedTurn
from hexdesk.rules.game import Turn
from hexdesk.rules.journal import Step
from hexdesk.rules.roller import Roller
from hexdesk.world.changes import Transaction


class CountedOutcomes(Outcomes):
    """Counts what would happen, by each effect's word, and the hexes that would be entered."""

    def __init__(self, turn: DefinedTurn) -> None:
        super().__init__(turn)
        self.counts: Counter[str] = Counter()

    def land_words(self, place: Hex, believed: Hex) -> str:
        return ""

    def enter(self, place: Hex, believed: Hex) -> None:
        self.counts["hexes"] += 1
        self.turn.update(hex=place, believed=believed)

    def happen(self, effect: Happen | Tell, *, dark: bool) -> None:
        self.counts[effect.do] += 1

    def end_step(self) -> None:
        pass


def paper_turn(now: DefinedSituation, seed: str = "") -> DefinedTurn:
    return Turn(now, Step(verb=""), Roller(seed, {}), Transaction())


def rehearse(referee: Referee, move: Step) -> None:
    """The next step toward a move, as on a plotted route: what the day needs first, or itself."""
    turn, referee.applied = referee.turn, 0
    turn.step = before_route_move(referee, move) or move
    if turn.step is move:
        steps.go(referee)
    else:
        steps.act(referee, referee.book.actions[turn.step.verb])
