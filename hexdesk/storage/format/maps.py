"""One map, as members of an archive."""

from collections.abc import Iterable, Iterator

import numpy as np

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Ints, to_arrays
from hexdesk.storage.format.archive import Damage, Member, Members
from hexdesk.storage.format.schema import WORLD, WorldFile, as_field
from hexdesk.world.world import REGION_LAYERS, Layer, World, layer_of


def world_outline(world: World, layers: Iterable[Layer]) -> WorldFile:
    """With its stores left empty."""
    return WorldFile.model_construct(
        grid=world.grid,
        layers=[layer.value for layer in layers],
        settings=world.settings,
        **{name: as_field(name, {}) for name in world.stores},
    )


def world_members(world: World) -> Iterator[Member]:
    used = {layer: cells for layer, cells in world.layers.items() if (cells != layer.blank).any()}
    stores = {name: as_field(name, store.ordered()) for name, store in world.stores.items()}
    content = world_outline(world, used).model_copy(update=stores)
    yield WORLD, content.model_dump_json(exclude_defaults=True)
    for layer, cells in used.items():
        yield f"layers/{layer}.bin", cells.tobytes()


def read_world(members: Members) -> World:
    content = WorldFile.model_validate_json(members.read(WORLD))
    grid = content.grid.within_limits()
    layers = {
        layer: members.array(f"layers/{layer}.bin", layer.dtype, grid.shape)
        for layer in Layer
        if layer in content.layers
    }
    for layer in (Layer.TERRAIN, *REGION_LAYERS):
        regions = (key for key, region in content.regions.items() if layer_of(region) is layer)
        things = content.terrains if layer is Layer.TERRAIN else regions
        defined = np.zeros(1 << 16, bool)
        defined[[0, *things]] = True
        cells = layers.get(layer)
        # Ids mostly run without a gap, and only those past the first gap need looking up.
        if cells is not None and not defined[cells[cells >= int(defined.argmin())]].all():
            raise Damage(f"a hex has a {layer} that the file does not define")
    world = World(
        grid,
        content.terrains,
        layers=layers,
        sites=content.sites,
        paths=content.paths,
        labels=content.labels,
        stamps=content.stamps,
        groups=content.groups,
        regions=content.regions,
        key=dict(content.key),
        rooms=content.rooms,
        settings=content.settings,
    )
    check_near(world, "a site", *to_arrays(site.hex for site in content.sites.values()))
    check_near(world, "a stamp", *to_arrays(stamp.hex for stamp in content.stamps.values()))
    return world


def check_near(world: World, what: str, q: Ints, r: Ints, *, margin: int = 0) -> None:
    allowed = Grid.covering(world.grid, world.grid.area.grown(margin))
    if not allowed.indices(q, r)[1].all():
        raise Damage(f"{what} lies off the map")
