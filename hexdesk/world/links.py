"""Places that can be pointed at."""

from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex
from hexdesk.world.plans import pin_numbered
from hexdesk.world.world import World


class Spot(NamedTuple):
    """A hex, or one of its sites."""

    hex: Hex
    site_id: int | None = None
    map: int = 0  # unless it is the one in view


def numbered_hex(world: World, number: str) -> Hex | None:
    """On a plan, that of the pin with this number."""
    try:
        if world.settings.plan:
            return pin_numbered(world, number.strip()).hex
        return world.grid.parse(number)
    except Refusal:
        return None
