"""How far it is along a run of hexes, and how long the party would take."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.rules.engine import AnySituation, game_named
from hexdesk.rules.game import Situation
from hexdesk.rules.routes import directions
from hexdesk.rules.travel.passage import barred_ground
from hexdesk.world.world import Layer


class Measure(NamedTuple):
    hexes: int
    miles: float
    days: float
    obstacle: str  # the first ground on the way that the party cannot cross

    def __str__(self) -> str:
        amounts = [
            (self.hexes, "hex", "hexes"),
            (self.miles, "mile", "miles"),
            (self.days, "day", "days"),
        ]
        words = " · ".join(
            f"{round(number, 1):,.10g} {one if round(number, 1) == 1 else many}"
            for number, one, many in amounts
        )
        return f"{words}\nCrosses {self.obstacle}" if self.obstacle else words


def measure(campaign: Campaign, run: Sequence[Hex]) -> Measure:
    """By the party's usual way and pace, if they never stray. Before a journey, by Hexy."""
    world, steps = campaign.world, len(run) - 1
    now = campaign.now_in_view(run[0]) or _setting_out(campaign, run[0])
    entered = Counter(world.values(Layer.TERRAIN, *to_arrays(run[1:])).tolist())
    terrains = [(world.terrains.get(key), count) for key, count in entered.items()]
    cost = sum(count * now.game.move_cost(now, terrain, "") for terrain, count in terrains)
    return Measure(
        steps,
        steps * world.settings.miles_per_hex,
        cost / now.game.day_of_travel(now),
        _obstacle(now, run),
    )


def _obstacle(now: AnySituation, run: Sequence[Hex]) -> str:
    world, way = now.world, now.way
    for (here, there), direction in zip(pairwise(run), directions(run), strict=True):
        if direction and not way.can_go(world, here, direction):
            return barred_ground(world, way, there)
    return ""


def _setting_out(campaign: Campaign, place: Hex) -> AnySituation:
    game = game_named("hexy")
    journey = game.journey_model(
        game=game.id, seed=0, map=campaign.map_id, hex=place, believed=place
    )
    return Situation(campaign, campaign.party_id, game, journey)
