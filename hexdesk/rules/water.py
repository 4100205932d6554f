"""Where a party can find a roof, or fresh water."""

from typing import Any

from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.rules.game import Situation
from hexdesk.world.catalogue import kind_of, site_title
from hexdesk.world.things import PathKind


def settlement_here(now: Situation[Any, Any]) -> str | None:
    for site_id, site in now.world.sites.at(now.journey.hex).items():
        if kind_of(site).settlement and now.knowledge.knows(site_id, site):
            return site_title(site)
    return None


def water_source(now: Situation[Any, Any]) -> str | None:
    here = now.journey.hex
    if now.world.paths.edges(here, PathKind.RIVER):
        return "the river"
    # A party on foot cannot enter a lake, so its shore will do.
    for place in (here, *map(here.step, DIRECTIONS)):
        if (terrain := now.world.terrain_at(place)) and terrain.drinkable:
            return f"the {terrain.name.lower()}"
    return settlement_here(now)
