"""How far each hex of a river lies from its springs, worked out from edge masks alone."""

import numpy as np

from hexdesk.render.geometry.hexagons import LINKED
from hexdesk.render.patches.patch import Patch, Plane
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind

FULL_FLOW = 10
# Orders are right only in the hexes that are at least this far inside a patch.
FLOW_REACH = FULL_FLOW + 1


def river_orders(patch: Patch) -> Plane:
    """1 at a spring, rising downstream to `FULL_FLOW`; 0 where there is no river.

    Each round numbers the loose ends and removes them. An end in open water, in fog or off the map
    is not loose.
    """
    masks = patch[Way(PathKind.RIVER)] | patch[Way(PathKind.RIVER, gm_only=True)]
    orders = np.zeros(patch.shape, np.uint8)
    cells = np.flatnonzero(masks)
    if cells.size:
        linked = LINKED[masks.take(cells)]
        around = patch.neighbours(cells)
        loose = ~patch.water.take(cells)
        links_left = np.zeros(orders.size, np.int8)
        links_left[cells] = linked.sum(axis=1)
        orders.put(cells, FULL_FLOW)
        for order in range(1, FULL_FLOW):
            ends = np.flatnonzero(loose & (links_left.take(cells) <= 1))
            if not ends.size:
                break
            loose[ends] = False
            orders.put(cells[ends], order)
            np.subtract.at(links_left, around[ends][linked[ends]], np.int8(1))
    return orders
