"""Making a detail map from hexes of its parent."""

from collections.abc import Collection, Iterable, Iterator
from itertools import dropwhile

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DETAIL_SIDE, MAX_HEX_NUMBER, MAX_SCALE, MAX_STAMP_SIZE
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, STEPS, Hex, edge_bit, to_arrays
from hexdesk.grid.numbers import Numbering
from hexdesk.grid.subdivision import Subdivision, subdivision
from hexdesk.world.catalogue import kind_of
from hexdesk.world.changes import Transaction
from hexdesk.world.courses import stretches
from hexdesk.world.detail.area import DetailArea
from hexdesk.world.detail.ground import DetailGround, heights
from hexdesk.world.detail.noise import Array
from hexdesk.world.detail.paths import PathLayer
from hexdesk.world.detail.sites import placed
from hexdesk.world.detail.variety import Variety
from hexdesk.world.edges import EDGE_LAYERS, set_edge_masks
from hexdesk.world.names import name_unplaced
from hexdesk.world.stamps import Stamp
from hexdesk.world.tables import Stocking
from hexdesk.world.things import HexKey, Label, Path, PathKind, Site, Visibility
from hexdesk.world.world import Layer, World, numbered

_HARBOURS = ("port", "lighthouse")


def detail_grid(parent: Grid, hexes: Collection[Hex], scale: int) -> Grid:
    """The grid that a detail map would have, or a refusal.

    Its numbers run on from the parent's corner, not its own, so they show nothing of its extent.
    """
    if not 2 <= scale <= MAX_SCALE:
        raise Refusal(f"a detail map's scale is a whole number from 2 to {MAX_SCALE}")
    if not hexes:
        raise Refusal("select the hexes to detail first")
    q, r = to_arrays(hexes)
    column, row = parent.to_offset(q, r)
    edge = (column <= column.min() + 1) | (column >= column.max() - 1)
    edge |= (row <= row.min() + 1) | (row >= row.max() - 1)
    area = parent.area_of(*subdivision(scale).covering(q[edge], r[edge]))
    grid = Grid.covering(parent.but(numbering=Numbering(style="03.04")), area)
    if max(grid.shape) > MAX_DETAIL_SIDE:
        raise Refusal(
            f"the detail map would be {grid.columns:,} × {grid.rows:,} hexes; "
            f"the limit is {MAX_DETAIL_SIDE} a side"
        )
    if max(map(abs, area)) > MAX_HEX_NUMBER:
        raise Refusal(f"at that scale, columns or rows would be numbered past {MAX_HEX_NUMBER:,}")
    return grid


def generate_detail(parent: World, hexes: Collection[Hex], scale: int) -> World:
    """Sites keep their ids. It only reads the parent."""
    grid = detail_grid(parent.grid, hexes, scale)
    miles = parent.settings.miles_per_hex / scale
    settings = parent.settings.but(title="", miles_per_hex=miles, backdrop=None)
    regions = {key: name_unplaced(at).but(notes="", tags=()) for key, at in parent.regions.items()}
    world = World(grid, parent.terrains, regions=regions, settings=settings)
    area = DetailArea(parent, hexes, scale)
    ground = DetailGround(area)

    everywhere = sorted(parent.sites.among(*to_arrays(area.hexes)).items())
    in_plain_view = {key: site for key, site in everywhere if _in_plain_view(parent, site)}
    sites = _place_sites(area, ground, in_plain_view, {})
    for site in sites.values():
        ground.wet[area.cell(site.hex)] &= ground.in_water[area.cell(site.hex)[0]]
    for site in sites.values():
        if site.kind in _HARBOURS:
            ground.dig_harbour(site.hex)
    paths = PathLayer(area, ground, sites).lay()
    open_paths = [path for path in paths if not path.gm_only]
    trodden = _mask(area, (place for path in open_paths for place in _on_land(area, ground, path)))
    trodden |= _mask(area, (site.hex for site in sites.values()))
    ground.wet &= ~trodden | ground.in_water[:, None]

    variety = Variety(area, ground, world)
    rivers = (place for path in open_paths if path.kind is PathKind.RIVER for place in path.hexes)
    variety.vary(_mask(area, rivers), trodden)
    variety.plough(site for site in sites.values() if kind_of(site).settlement)
    variety.keep_character()
    ground.wet = world.terrain_table("water").astype(bool)[variety.terrain]
    sites = _place_sites(area, ground, dict(everywhere), sites)

    chosen, parts, covered = set(hexes), area.parts, np.zeros(grid.shape, bool)
    covered.put(grid.indices(*parts.covering(*to_arrays(hexes)))[0], True)
    cells, on_grid = grid.indices(area.q, area.r)
    kept = on_grid & covered.take(cells)
    for layer, values in (
        (Layer.TERRAIN, variety.terrain),
        (Layer.ELEVATION, heights(area, variety.terrain, world)),
        *((at, area.by_source(at)[:, :1]) for at in (Layer.REGION, Layer.REALM, Layer.GM_ONLY)),
        *((at, _edges(parts, area.by_source(at)[:, 0])) for at in EDGE_LAYERS),
    ):
        world.layers[layer].put(cells[kept], np.broadcast_to(values, kept.shape)[kept])
    marked = np.flatnonzero(borders := world.layers[Layer.BORDERS])
    Transaction().apply_all(set_edge_masks(world, Layer.BORDERS, marked, borders.take(marked)))
    Transaction().apply(
        world.sites.put_many({k: at for k, at in sites.items() if parts.parent(at.hex) in chosen}),
        world.paths.put_many(numbered(_within(paths, grid, covered))),
        world.labels.put_many(numbered(_labels(parent, hexes, parts))),
        world.stamps.put_many(numbered(_stamps(parent, hexes, parts))),
        world.key.put_many(dict(_stocking(area, len(hexes)))),
    )
    world.pictures = {key: parent.pictures[key] for key in world.pictures_in_use()}
    return world


def _in_plain_view(parent: World, site: Site) -> bool:
    """May the land around it show that it is there?"""
    return site.visibility is Visibility.ORDINARY and not parent.value(Layer.GM_ONLY, site.hex)


def _place_sites(
    area: DetailArea, ground: DetailGround, sites: dict[int, Site], done: dict[int, Site]
) -> dict[int, Site]:
    """Those that are done, with the others."""

    def suits(place: Hex) -> bool:
        row, column = area.cell(place)
        return bool(ground.wet[row, column] == ground.in_water[row])

    result, taken = dict(done), {site.hex for site in done.values()}
    for key, site in sites.items():
        if key not in result:
            result[key] = placed(site, area.parts, suits, taken)
            taken.add(result[key].hex)
    return result


def _on_land(area: DetailArea, ground: DetailGround, path: Path) -> list[Hex]:
    """The hexes that must be dry. A river's mouth need not be, or it would run out on a spit."""

    def at_sea(place: Hex) -> bool:
        return area.parts.parent(place) not in area.rows or bool(ground.wet[area.cell(place)])

    run = list(path.hexes)
    for _ in range(2 * (path.kind is PathKind.RIVER)):
        run.reverse()
        beyond = area.parent.terrain_at(area.parts.parent(run[0])) if run else None
        if beyond and beyond.water:
            run = list(dropwhile(at_sea, run))
    return run


def _mask(area: DetailArea, places: Iterable[Hex]) -> Array:
    mask = np.zeros(area.q.shape, bool)
    for place in places:
        if area.parts.parent(place) in area.rows:
            mask[area.cell(place)] = True
    return mask


def outer_edges(parts: Subdivision) -> Array:
    """By column and the parent's direction: the mask of a small hex's edges on that side."""
    masks = np.zeros((parts.scale**2, len(DIRECTIONS)), np.uint8)
    q, r = parts.offsets
    for direction, step in STEPS.items():
        beyond_q, beyond_r = parts.parents(q + step.q, r + step.r)
        for at, side in enumerate(STEPS.values()):
            masks[(beyond_q == side.q) & (beyond_r == side.r), at] |= edge_bit(direction)
    return masks


def _edges(parts: Subdivision, edges: Array) -> Array:
    """By cell: cliffs and borders follow the outline of the parent's hexes."""
    sides, masks = outer_edges(parts), np.zeros((len(edges), parts.scale**2), np.uint8)
    for at, direction in enumerate(DIRECTIONS):
        masks |= sides[:, at] * (edges[:, None] & edge_bit(direction) > 0)
    return masks


def _within(paths: Iterable[Path], grid: Grid, covered: Array) -> Iterator[Path]:
    """One small hex past the rim is kept, so that a path runs off the map."""
    for path in paths:
        inside = grid.gather(covered, *to_arrays(path.hexes)).tolist()
        kept = (any(inside[max(at - 1, 0) : at + 2]) for at in range(len(inside)))
        yield from (path.model_copy(update={"hexes": run}) for run in stretches(path.hexes, kept))


def _labels(parent: World, hexes: Collection[Hex], parts: Subdivision) -> Iterator[Label]:
    for _, label in sorted(parent.labels.among(*to_arrays(hexes)).items()):
        yield label.ungrouped().but(hex=small_hex(parent, label, hexes, parts), offset=(0, 0))


def _stamps(parent: World, hexes: Collection[Hex], parts: Subdivision) -> Iterator[Stamp]:
    """Each covers the same ground, as far as the limit allows."""
    for _, stamp in sorted(parent.stamps.among(*to_arrays(hexes)).items()):
        place = small_hex(parent, stamp, hexes, parts)
        size = min(stamp.size * parts.scale, MAX_STAMP_SIZE)
        yield stamp.ungrouped().but(hex=place, offset=(0, 0), size=size)


def small_hex(
    parent: World, thing: Label | Stamp, hexes: Collection[Hex], parts: Subdivision
) -> Hex:
    x, y = parent.grid.centre(*thing.hex)
    spot = parent.grid.hex_at(
        *((at + by) * parts.scale for at, by in zip((x, y), thing.offset, strict=True))
    )
    return spot if parts.parent(spot) in hexes else parts.centre(thing.hex)


def _stocking(area: DetailArea, count: int) -> Iterator[tuple[Hex, HexKey]]:
    """A hex's own tables serve all of its small hexes. Its notes stay on the parent."""
    for row, place in enumerate(area.hexes[:count]):
        if (stocking := area.parent.key_at(place).stocking) != Stocking():
            key = HexKey(stocking=stocking)
            yield from ((area.place(row, column), key) for column in range(area.scale**2))
