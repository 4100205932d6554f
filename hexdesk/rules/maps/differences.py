"""A difference between a detail map and its parent, in words for the GM."""

from hexdesk.grid.hexes import DIRECTIONS, edge_bit
from hexdesk.rules.words import listed
from hexdesk.world.detail.differences import Comparison, Difference
from hexdesk.world.paths import Way
from hexdesk.world.world import Layer, World


def describe_difference(both: Comparison, difference: Difference, outer: str, inner: str) -> str:
    """`outer` and `inner` are the names of the parent and of the detail map."""
    aspect = difference.aspect
    if difference.hex and isinstance(aspect, Layer | Way):
        return (
            f"{both.parent.grid.number(difference.hex)}: "
            f"{_state(both.parent, aspect, difference.outer)} on {outer}, "
            f"{_state(both.world, aspect, difference.inner)} on {inner}"
        )
    if aspect == "labels":
        label = both.parent.labels[difference.outer]
        return f"The label “{label.text}” is GM-only only on {outer if label.gm_only else inner}"
    name = both.parent.stores[str(aspect)][difference.outer].name
    return f"The {str(aspect)[:-1]} {name} is set up differently on the two maps"


def _state(world: World, aspect: Layer | Way, value: int) -> str:
    match aspect:
        case Layer.TERRAIN:
            return world.terrains[value].name.lower() if value in world.terrains else "unpainted"
        case Layer.REGION | Layer.REALM:
            return world.regions[value].name if value in world.regions else f"no {aspect}"
        case Layer.ELEVATION:
            return f"{value:,} ft"
        case Layer.GM_ONLY:
            return "GM-only" if value else "not GM-only"
    what = "GM-only " * aspect.gm_only + aspect.name if isinstance(aspect, Way) else aspect[:-1]
    sides = listed(world.grid.compass(at) for at in DIRECTIONS if value & edge_bit(at))
    return f"{what} {sides}" if sides else f"no {what}"
