"""The public map is the players' map of someone who has seen all that is no secret."""

from collections.abc import Iterator

import numpy as np

from hexdesk.grid.hexes import to_arrays
from hexdesk.sight.knowledge import ANCHORED, Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.plans import look_at_plan
from hexdesk.sight.seeing import Standpoint, see_hexes, see_sites
from hexdesk.world.changes import Edit, Transaction
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import plan_box, point_of, room_at
from hexdesk.world.things import Visibility
from hexdesk.world.world import UNPAINTED, Layer, World


def public_knowledge(world: World) -> Knowledge:
    knowledge = Knowledge()
    see = _see_plan if world.settings.plan else _see_everything
    Transaction().apply_all(see(world, knowledge))
    return knowledge


def _see_plan(world: World, knowledge: Knowledge) -> Iterator[Edit]:
    """All of it but the rooms that have a secret pin."""
    pins = (pin for pin in world.sites.values() if pin.visibility is Visibility.SECRET)
    rooms = filter(None, (room_at(world, point_of(world.grid, pin)) for pin in pins))
    secret = Outline.joined(world.rooms[key] for key in rooms)
    yield knowledge.set_opened(Outline.of_box(plan_box(world)) - secret)
    yield from look_at_plan(world, knowledge, 0)


def _see_everything(world: World, knowledge: Knowledge) -> Iterator[Edit]:
    # Empty hexes are left out as GM-only ones are, or a gap among them would mark a secret.
    shown = world.layers[Layer.TERRAIN] != UNPAINTED
    for way, mask in world.paths.masks.items():
        shown |= (mask != 0) & (not way.gm_only)
    things = (thing for name in ANCHORED for thing in world.stores[name].values())
    anchors = to_arrays(thing.hex for thing in things if not thing.gm_only)
    cells, inside = world.grid.indices(*anchors)
    shown.put(cells[inside], True)
    shown &= world.layers[Layer.GM_ONLY] == 0
    q, r = world.grid.hexes(np.flatnonzero(shown))
    yield from see_hexes(world, knowledge, q, r, Level.VISITED, Standpoint())
    sites = {
        key: site
        for key, site in world.sites.items()
        if site.visibility is Visibility.ORDINARY and not world.value(Layer.GM_ONLY, site.hex)
    }
    yield from see_sites(knowledge, sites, Standpoint(), reached=True)
