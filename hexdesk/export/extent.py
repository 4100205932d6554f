"""Which part of a map an export shows."""

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.grid.grid import Area, Box
from hexdesk.grid.hexes import to_arrays
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.window import Window
from hexdesk.render.glyphs.tile_art import variants_of
from hexdesk.render.patches.patch import Plane, cut, shifted
from hexdesk.render.scene import Scene
from hexdesk.world.world import Layer, World

_DESK_MARGIN = 0.5  # map units around the GM's map
_FOG_MARGIN = 2.5  # from the centres of the outermost hexes that the players know


def shown_area(scene: Scene, area: Area | None = None) -> Area:
    """The columns and rows of a part that lie on the GM's map, or within what the players know."""
    whole = _known_area(scene) if scene.for_players and not scene.is_plan else scene.world.grid.area
    if area is None:
        return whole
    if part := overlap(area, whole):
        return part
    if scene.for_players:
        raise Refusal("the players know nothing of that part of the map")
    raise Refusal(f"that part is not on the map, which runs from {scene.world.grid.span}")


def map_box(scene: Scene, area: Area | None = None) -> Box:
    """In map units. A part is cut close to its hexes, but keeps the margin where the map ends."""
    whole = _whole_box(scene)
    if area is None:
        return whole
    part = shown_area(scene, area)
    sides = zip(part, shown_area(scene), scene.world.grid.box(part), whole, strict=True)
    return Box(*(roomy if line == last else close for line, last, close, roomy in sides))


def area_in(layout: Layout, box: Box) -> Area:
    """The columns and rows whose hexes have their centres in a box, or on its edge."""
    fine = 100  # a window has only whole pixels
    left, top, right, bottom = (round(side * fine) for side in box)
    return Window(left, top, right - left, bottom - top, fine).area(layout, 0.1)


def overlap(one: Area, other: Area) -> Area | None:
    both = one.shared_with(other)
    return both if both.left <= both.right and both.top <= both.bottom else None


def cut_out(world: World, plane: Plane, area: Area) -> Plane:
    """A copy of some columns and rows of one of a world's arrays."""
    return cut(plane, shifted(area, world.grid.area))


def known_hexes(scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """The hexes with terrain, a site or a note. Their grid's extent must not affect an export."""
    world = scene.world
    painted = world.grid.hexes(np.flatnonzero(world.layers[Layer.TERRAIN]))
    marks = to_arrays(at.hex for store in (world.sites, world.labels) for at in store.values())
    q, r = map(np.concatenate, zip(painted, marks, strict=True))
    return (q, r) if q.size else to_arrays([world.grid.hex(1, 1)])


def _known_area(scene: Scene) -> Area:
    return scene.world.grid.area_of(*known_hexes(scene))


def _whole_box(scene: Scene) -> Box:
    box, margin = scene.world.grid.box(), _DESK_MARGIN
    if scene.for_players:
        x, y = scene.world.grid.centre(*known_hexes(scene))
        box, margin = Box(x.min(), y.min(), x.max(), y.max()), _FOG_MARGIN
    if scene.is_plan:
        box, margin = scene.extent, 0.0
        if scene.for_players:
            margin = max(box.right - box.left, box.bottom - box.top) / 16 + _FOG_MARGIN
    left, top, right, bottom = map(float, box)
    return Box(left - margin, top - margin - _overhang(scene), right + margin, bottom + margin)


def _overhang(scene: Scene) -> float:
    """How far the GM's own tiles rise above the map's top rows. Fog hides the players'."""
    if scene.for_players or not scene.has_art:
        return 0
    world = scene.world
    terrains = map(world.terrains.get, np.unique(world.layers[Layer.TERRAIN][:3]).tolist())
    arts = [terrain.art for terrain in terrains if terrain and terrain.art]
    tiles = [tile for art in arts for tile in variants_of(art, world.grid, world.pictures)]
    return max([0, *(tile.height - tile.foot - world.grid.hex_size[1] / 2 for tile in tiles)])
