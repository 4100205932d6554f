"""How far it is along a run of hexes, and how long the party would take."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.rules.brighter_worlds.model import BrighterRules
from hexdesk.rules.engine import AnySituation, game_named
from hexdesk.rules.hexy.model import HexyRules
from hexdesk.rules.turn import Situation
from hexdesk.world.world import Layer


class Measure(NamedTuple):
    hexes: int
    miles: float
    days: float | None  # None for a game whose day is not known here
    needs_boats: bool

    def __str__(self) -> str:
        amounts = [(self.hexes, "hex", "hexes"), (self.miles, "mile", "miles")]
        amounts += [(self.days, "day", "days")] if self.days is not None else []
        words = " · ".join(
            f"{round(number, 1):,.10g} {one if round(number, 1) == 1 else many}"
            for number, one, many in amounts
        )
        return f"{words}\nCrosses open water" if self.needs_boats else words


def measure(campaign: Campaign, run: Sequence[Hex]) -> Measure:
    """At the party's usual pace, if they never stray. Before a journey, by Hexy."""
    world, steps = campaign.world, len(run) - 1
    now = campaign.now or _setting_out(campaign, run[0])
    entered = Counter(world.values(Layer.TERRAIN, *to_arrays(run[1:])).tolist())
    terrains = [(world.terrains.get(key), count) for key, count in entered.items()]
    cost = sum(count * now.game.move_cost(now, terrain, "") for terrain, count in terrains)
    day = _day_of_travel(now)
    return Measure(
        steps,
        steps * world.settings.miles_per_hex,
        cost / day if day else None,
        not now.party.boats and any(terrain and terrain.water for terrain, _ in terrains),
    )


def _setting_out(campaign: Campaign, place: Hex) -> AnySituation:
    game = game_named("hexy")
    journey = game.journey_model(game=game.id, seed=0, hex=place, believed=place)
    return Situation(campaign.world, campaign.play, game, journey)


def _day_of_travel(now: AnySituation) -> float | None:
    """In the unit of `Game.move_cost`, which games do not state."""
    rules = now.rules
    if isinstance(rules, HexyRules):
        return rules.time.day
    if isinstance(rules, BrighterRules):
        watches = len(rules.time.watches)
        return watches - rules.time.rests if rules.time.rests < watches else watches
    return None
