"""A map for the Tiled editor, as `.tmx` or `.tmj`, with a picture of its tiles beside it."""

import hashlib
import math
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.checkpoints import on_another_thread
from hexdesk.base.errors import Refusal
from hexdesk.base.files import atomic_write
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.export.extent import cut_out, shown_area
from hexdesk.export.job import Job
from hexdesk.export.tiled.objects import ObjectLayers
from hexdesk.export.tiled.tileset import TileSetBuilder
from hexdesk.formats.tiled.cells import packed
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.model import TiledMap
from hexdesk.formats.tiled.properties import (
    COLUMNS,
    GM_ONLY,
    OWN,
    ROWS,
    RoundTripData,
    as_properties,
    decor,
    packed_layer,
)
from hexdesk.formats.tiled.tmx import Content, as_json, as_xml
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import STEPS, edge_bit
from hexdesk.grid.layout import SQRT3
from hexdesk.render.glyphs.tile_art import variant_hashes
from hexdesk.render.patches.patch import shifted
from hexdesk.render.scene import Scene
from hexdesk.storage.guard import is_among
from hexdesk.world.paths import Way
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer

_USUAL_SIDE, _SIDES = 60, (8, 256)  # pixels
_FROM_THE_BOTTOM = PathKind.CANYON, PathKind.RIVER, PathKind.BORDER, PathKind.TRAIL, PathKind.ROAD
_MARK_DIGITS = 10
_OUR_PICTURE = re.compile(rb'"([^"/\\]{1,400}-tiles-[0-9a-f]{%d}\.png)"' % _MARK_DIGITS)
_TILED_SUFFIXES = ".tmx", ".tmj", ".tsx", ".tsj", ".json"


def write_tiled(job: Job, sources: Collection[Path] = ()) -> list[str]:
    """The tiles of a map that it replaces are removed, unless they are among `sources`."""
    scene = job.scene
    grid = Grid.covering(scene.world.grid, shown_area(scene, job.options.area))
    header = _header(grid, job.options.hex_size)
    geometry = TiledGeometry(TiledMap.of(header))
    geometry.cover(shifted(grid.area, grid.area), (grid.first_column, grid.first_row))
    tiles, part = TileSetBuilder(scene, geometry), _Part(scene, grid)

    layers = [_tile_layer("Terrain", part.terrain(tiles))]
    for name, what, edges in part.strokes():
        job.progress(0.03 * len(layers))
        gids = np.zeros(64, "<u4")
        for mask in (np.flatnonzero(np.bincount(edges.ravel())[1:]) + 1).tolist():
            gids[mask] = tiles.strokes(what, mask)
        layers.append(_tile_layer(name, gids[edges]) | decor())
    if (secret := part.gm_only()).any():
        gids = np.array([0, tiles.hatching()], "<u4")[secret]
        role = {"properties": as_properties({OWN: GM_ONLY, "gm_only": True})}
        layers.append(_tile_layer("GM-only hexes", gids) | role)
    objects = ObjectLayers(scene, grid, geometry, tiles)
    object_layers = objects.layers()
    picture, tileset = tiles.drawn(lambda share: job.progress(0.6 + 0.3 * share), max(grid.shape))
    counters = _counters(tileset, max(grid.shape))
    layers += _origin_layers(grid, counters["firstgid"]) + object_layers
    round_trip = part.round_trip().but(anchors=_anchors(object_layers))

    beside = job.out.with_name(f"hexdesk{_ending(picture)}")
    content = header | {
        "backgroundcolor": scene.background,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(objects.ids),
        "properties": as_properties({OWN: round_trip.model_dump_json(exclude_defaults=True)}),
        "tilesets": [one | {"image": beside.name} for one in (tileset, counters)],
        "layers": [
            {"id": number, "opacity": 1, "visible": True, **layer}
            for number, layer in enumerate(layers, 1)
        ],
    }
    as_bytes = as_json if job.out.suffix.lower() in (".tmj", ".json") else as_xml
    data = on_another_thread(lambda: as_bytes(content))
    job.progress(1)
    _write_both(job.out, data, beside, picture, sources)

    remarks = [f"Its tiles are in {beside.name}; keep the two files together"]
    if scene.world.settings.backdrop or scene.cutouts:
        remarks.append("The picture under the map is left out")
    if scene.world.stamps:
        remarks.append("Stamps are left out")
    if any(site.picture for site in objects.sites):
        remarks.append("The pictures on sites' cards are left out")
    return remarks


def _header(grid: Grid, hex_size: float | None) -> Content:
    """Tiled rounds odd sizes down, so all are even."""
    wanted = hex_size / grid.hex_size[0] if hex_size else _USUAL_SIDE
    side = 2 * round(min(max(wanted, _SIDES[0]), _SIDES[1]) / 2)
    long, short = 2 * side, 2 * round(side * SQRT3 / 2)
    first = grid.first_column if grid.flat else grid.first_row
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "hexagonal",
        "renderorder": "right-down",
        "width": grid.columns,
        "height": grid.rows,
        "tilewidth": long if grid.flat else short,
        "tileheight": short if grid.flat else long,
        "infinite": False,
        "hexsidelength": side,
        "staggeraxis": "x" if grid.flat else "y",
        "staggerindex": "even" if first % 2 == (grid.shifted == "odd") else "odd",
    }


def _tile_layer(name: str, gids: NDArray[Any]) -> Content:
    rows, columns = gids.shape
    packing = {"encoding": "base64", "compression": "zlib", "data": packed(gids.tobytes())}
    return {"type": "tilelayer", "name": name, "width": columns, "height": rows, **packing}


def _counters(tileset: Content, count: int) -> Content:
    """A tile set whose tiles only stand for numbers: single pixels, far apart, of one picture."""
    width, height = tileset["imagewidth"], tileset["imageheight"]
    step = math.isqrt(width * height // count)
    columns, rows = -(-width // step), -(-height // step)
    return {
        "firstgid": tileset["firstgid"] + tileset["tilecount"],
        "name": "hexdesk positions",
        "tilewidth": 1,
        "tileheight": 1,
        "spacing": step - 1,
        "tilecount": columns * rows,
        "columns": columns,
        "image": "",
        "imagewidth": width,
        "imageheight": height,
    }


def _origin_layers(grid: Grid, firstgid: int) -> list[Content]:
    """Each cell's column and row, by which an import follows it through a resize."""
    rows, columns = np.indices(grid.shape, "<u4", sparse=True)
    return [
        _tile_layer(f"Exported {role}", np.broadcast_to(numbers + firstgid, grid.shape))
        | {"visible": False, "properties": as_properties({OWN: role})}
        for role, numbers in ((COLUMNS, columns), (ROWS, rows))
    ]


def _anchors(layers: list[Content]) -> dict[int, tuple[float, float]]:
    imported = (layer for layer in layers if not layer.get("locked"))
    return {one["id"]: (one["x"], one["y"]) for layer in imported for one in layer["objects"]}


class _Part:
    """A scene's per-hex data, cut to the exported grid."""

    def __init__(self, scene: Scene, grid: Grid) -> None:
        self._scene, self._world, self._grid = scene, scene.world, grid
        self._ids = self._cut(scene.world.layers[Layer.TERRAIN])

    def _cut(self, layer: NDArray[Any]) -> NDArray[Any]:
        return cut_out(self._world, layer, self._grid.area)

    def terrain(self, tiles: TileSetBuilder) -> NDArray[Any]:
        """The stock looks all get a tile, to paint on with; own art only where it is used."""
        terrains = self._world.terrains.ordered()
        used = np.bincount(self._ids.ravel(), minlength=max(terrains, default=0) + 1) > 0
        firsts, counts = np.zeros((2, len(used)), "<u4")
        for key, terrain in terrains.items():
            if used[key] or not terrain.art:
                tile_ids = tiles.terrain(terrain)
                firsts[key], counts[key] = tile_ids[0], len(tile_ids)
        gids: NDArray[Any] = firsts[self._ids]
        varied = np.flatnonzero((counts > 1)[self._ids])
        variants = variant_hashes(*self._grid.hexes(varied))
        gids.put(varied, gids.take(varied) + variants % counts[self._ids.take(varied)])
        return gids

    def strokes(self) -> Iterator[tuple[str, Way | str, NDArray[np.uint8]]]:
        """Bottom first: each layer's name, what it shows, and the masks of its edges."""
        world, shows = self._world, self._scene.shows
        layers: list[tuple[str, Way | str, NDArray[Any]]] = [
            ("Coasts", "coasts", self._coasts()),
            ("Cliffs", "cliffs", self._cut(world.layers[Layer.CLIFFS])),
        ]
        if shows("paths"):
            layers.append(("Borders", "borders", self._cut(world.layers[Layer.BORDERS])))
        ways = [Way(kind, secret) for kind in _FROM_THE_BOTTOM for secret in (True, False)]
        for way in ways + sorted(way for way in world.shown_paths.masks if way.own):
            if way in world.shown_paths.masks and shows("paths", way.gm_only):
                name = "border lines" if way.kind is PathKind.BORDER else f"{way.kind}s"
                name = f"{way.name} lines" if way.own else name
                name = f"GM-only {name}" if way.gm_only else name.capitalize()
                edges = self._cut(world.shown_paths.masks[way])
                if way.is_river:
                    edges *= world.terrain_table("water")[self._ids] == 0
                layers.append((name, way, edges))
        return (layer for layer in layers if layer[2].any())

    def gm_only(self) -> NDArray[Any]:
        secret: NDArray[Any] = np.minimum(self._cut(self._world.layers[Layer.GM_ONLY]), 1)
        return secret

    def _coasts(self) -> NDArray[np.uint8]:
        """The edges of water that touch land. The GM's own art has coasts of its own."""
        wet, dry = np.zeros((2, max(self._world.terrains, default=0) + 1), bool)
        for key, terrain in self._world.terrains.items():
            (wet if terrain.water else dry)[key] = not terrain.art
        cells, land = np.flatnonzero(wet[self._ids]), dry[self._ids]
        q, r = self._grid.hexes(cells)
        edges, coasts = np.zeros(len(cells), np.uint8), np.zeros(self._grid.shape, np.uint8)
        for direction, step in STEPS.items():
            edges[self._grid.gather(land, q + step.q, r + step.r)] |= edge_bit(direction)
        coasts.put(cells, edges)
        return coasts

    def round_trip(self) -> RoundTripData:
        world = self._world
        layers = {one: self._cut(world.layers[one]) for one in Layer if one is not Layer.TERRAIN}
        return RoundTripData(
            grid=self._grid,
            settings=world.settings.but(backdrop=None),
            regions={key: at.but(capital=None) for key, at in world.regions.ordered().items()},
            capitals={
                key: world.sites[site].name
                for key in sorted(world.regions)
                if (site := world.capital_of(key))
            },
            tables=tuple(world.tables.ordered().values()),
            layers={
                layer: packed_layer(cells)
                for layer, cells in layers.items()
                if (cells != layer.blank).any()
            },
        )


def _ending(picture: bytes) -> str:
    """A picture is named after its contents, so it never takes the place of a different file.

    The map's own name stays out of it: that may be a spoiler, and the map holds the picture's name.
    """
    return f"-tiles-{hashlib.sha256(picture).hexdigest()[:_MARK_DIGITS]}.png"


def _write_both(
    out: Path, data: bytes, beside: Path, picture: bytes, sources: Collection[Path]
) -> None:
    stale = None
    try:
        with atomic_write(out) as stream:
            stream.write(data)
            earlier = _earlier_picture(out)
            if not beside.exists():
                with atomic_write(beside) as tiles:
                    tiles.write(picture)
                stale = beside
            elif not (beside.is_file() and beside.read_bytes() == picture):
                raise Refusal(f"{beside.name} has been edited; rename it, or use another folder")
        stale = (
            earlier if earlier and earlier != beside and not is_among(earlier, sources) else None
        )
    finally:
        with suppress(OSError):
            if stale and not _in_use(stale):
                stale.unlink()


def _earlier_picture(out: Path) -> Path | None:
    """That of the map which is being replaced, if nobody has edited it. It may hold secrets."""
    if not out.is_file():
        return None
    match = _OUR_PICTURE.search(_text_of(out))
    with suppress(OSError, ValueError):
        if match and (path := out.with_name(match[1].decode())).is_file():
            return path if path.name.endswith(_ending(path.read_bytes())) else None
    return None


def _in_use(picture: Path) -> bool:
    """By any map or tile set in its folder. Exports with the same tiles share one picture."""
    ending = picture.name[-len(_ending(b"")) :].encode()
    return any(
        ending in _text_of(path)
        for path in picture.parent.iterdir()
        if path.suffix.lower() in _TILED_SUFFIXES and path.is_file()
    )


def _text_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(path.stat().st_size, MAX_FILE_BYTES))
