"""A terrain for each pile of tiles, named after the top one."""

import colorsys

from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tiled.art import LayerTile, TileCompositor
from hexdesk.formats.tiled.model import TiledTile
from hexdesk.formats.tiled.properties import ART, OWN, PALETTE, restored
from hexdesk.formats.tiled.stacks import Stack
from hexdesk.formats.tiled.tiles import LoadedTile, TileLookup
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import Terrain
from hexdesk.world.world import World

_FIELDS = Terrain.model_fields.keys() - {"name", "art"}


def exported_tiles(tiles: TileLookup) -> list[list[LoadedTile]]:
    """The tiles of each terrain in a tile set that we wrote."""
    groups: dict[tuple[int, str], list[LoadedTile]] = {}
    for tile_set in tiles.tile_sets:
        for tile in tile_set.entry.tiles:
            if _is_exported(tile):
                key = tile_set.entry.firstgid, str(tile.properties[PALETTE])
                groups.setdefault(key, []).append(tiles[tile_set.entry.firstgid + tile.id])
    return list(groups.values())


class StackTerrains:
    """Piles that look alike and have one name share a terrain. Others only share the name."""

    def __init__(
        self,
        exported: list[list[LoadedTile]],
        compositor: TileCompositor,
        world: World,
        report: Report,
    ) -> None:
        self._compositor, self._world, self._report = compositor, world, report
        self._unknown = PaletteBuilder(report)
        self._ids: dict[Terrain, int] = {}
        self._palette = PaletteBuilder(report)
        self._exported: dict[LoadedTile, int] = {}
        for loaded_tiles in exported:
            terrain = _described(loaded_tiles[0])
            own = (
                LayerTile(loaded)
                for loaded in loaded_tiles
                if loaded.tile.properties.get(OWN) == ART
            )
            if canvases := list(
                filter(None, (compositor.painted((layer_tile,)) for layer_tile in own))
            ):
                terrain = terrain.but(art=compositor.art(canvases, world))
            self._exported |= dict.fromkeys(loaded_tiles, self._palette.variant(terrain))

    def id_of(self, stack: Stack) -> int:
        if len(stack) == 1 and stack[0].loaded in self._exported:
            return self._exported[stack[0].loaded]
        terrain = self._terrain(stack)
        if terrain not in self._ids:
            self._ids[terrain] = self._palette.variant(terrain)
        return self._ids[terrain]

    def with_stock(self) -> dict[int, Terrain]:
        """A map of our own brings its whole palette."""
        return self._palette.terrains if self._exported else self._palette.with_stock()

    def _terrain(self, stack: Stack) -> Terrain:
        name, canvas = stack[-1].loaded.name, self._compositor.painted(stack)
        colour = canvas and self._compositor.colour(canvas)
        terrain = _by_words([layer_tile.loaded for layer_tile in reversed(stack)])
        if not terrain and colour:
            self._report.add("Terrains whose look was guessed from their colours", quoted(name))
            terrain = stock_terrains()[_look_of(colour)]
        terrain = terrain or self._unknown.terrains[self._unknown.unknown(name)]
        art = canvas and self._compositor.art([canvas], self._world)
        return terrain.but(name=name, colour=colour or terrain.colour, art=art)


def _is_exported(tile: TiledTile) -> bool:
    return PALETTE in tile.properties and "look" in tile.properties


def _described(loaded: LoadedTile) -> Terrain:
    plain = Terrain(name=loaded.name, colour=stock_terrains()["plains"].colour, look="plains")
    return restored(plain, loaded.tile.properties, _FIELDS)[0]


def _by_words(loaded_tiles: list[LoadedTile]) -> Terrain | None:
    """A house says less about the ground than the snow under it does."""
    words = vocabulary()
    for loaded in loaded_tiles:
        if _is_exported(loaded.tile):
            return _described(loaded)
        if look := next(filter(None, map(words.look, loaded.hints)), None):
            return stock_terrains()[look]
    kind = next(filter(None, (words.site_kind(loaded.own_name) for loaded in loaded_tiles)), None)
    return stock_terrains()[words.ground(kind)] if kind else None


def _look_of(colour: str) -> str:
    """Only flat, open ground or water: a colour cannot tell of height or trees."""
    hue, saturation, value = colorsys.rgb_to_hsv(
        *(part / 255 for part in bytes.fromhex(colour[1:]))
    )
    hue *= 360
    if saturation < 0.22:
        return "snow" if value > 0.85 else "rocky-waste"
    if 175 <= hue < 260:
        return "sea"
    if 65 <= hue < 175:
        return "grassland"
    return "desert" if 15 <= hue < 65 and value > 0.75 else "plains"
