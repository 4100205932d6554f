"""Places that can be pointed at, and where a link leads on one map."""

from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.targets import comparable, readings
from hexdesk.grid.hexes import Hex
from hexdesk.world.index import StoreIndex, names_in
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


class Links:
    """For what is made from a map without its campaign, and so without the `Wiki`."""

    def __init__(self, world: World) -> None:
        self._world, self._names = world, StoreIndex(world.sites, names_in)

    def follow(self, target: str, origin: Hex) -> tuple[str, Hex] | None:
        """The name without its qualifier, and the hex. Of several sites it means the nearest."""
        grid, sites = self._world.grid, self._world.sites
        for name, qualifier in readings(target):
            if not qualifier and (place := numbered_hex(self._world, name)):
                return target.strip(), place
            fitting = [
                sites[key]
                for key in self._names.under({name})
                if qualifier in ("", "site", f"site {key}", comparable(grid.number(sites[key].hex)))
                if sites[key].name or qualifier
            ]
            if fitting:
                site = min(fitting, key=lambda at: (origin.distance(at.hex), at.hex))
                return (target.rpartition(" (")[0] if qualifier else target).strip(), site.hex
        return None
