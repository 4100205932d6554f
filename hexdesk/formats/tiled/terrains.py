"""A terrain for each pile of tiles, named after the top one."""

import colorsys

from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.palette import Palette
from hexdesk.formats.tiled.art import Coat, Easel
from hexdesk.formats.tiled.model import Tile
from hexdesk.formats.tiled.properties import ART, OWN, PALETTE, restored
from hexdesk.formats.tiled.stacks import Stack
from hexdesk.formats.tiled.tiles import Piece, Tiles
from hexdesk.formats.vocabulary import vocabulary
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import Terrain
from hexdesk.world.world import World

_FIELDS = Terrain.model_fields.keys() - {"name", "art"}


def exported_tiles(tiles: Tiles) -> list[list[Piece]]:
    """The tiles of each terrain in a tile set that we wrote."""
    groups: dict[tuple[int, str], list[Piece]] = {}
    for sheet in tiles.sheets:
        for tile in sheet.entry.tiles:
            if _is_exported(tile):
                key = sheet.entry.firstgid, str(tile.properties[PALETTE])
                groups.setdefault(key, []).append(tiles[sheet.entry.firstgid + tile.id])
    return list(groups.values())


class Terrains:
    """Piles that look alike and have one name share a terrain. Others only share the name."""

    def __init__(
        self, exported: list[list[Piece]], easel: Easel, world: World, report: Report
    ) -> None:
        self._easel, self._world, self._report = easel, world, report
        self._unknown = Palette(report)
        self._ids: dict[Terrain, int] = {}
        self._palette = Palette(report)
        self._exported: dict[Piece, int] = {}
        for pieces in exported:
            terrain = _described(pieces[0])
            own = (Coat(piece) for piece in pieces if piece.tile.properties.get(OWN) == ART)
            if canvases := list(filter(None, (easel.painted((coat,)) for coat in own))):
                terrain = terrain.but(art=easel.art(canvases, world))
            self._exported |= dict.fromkeys(pieces, self._palette.variant(terrain))

    def id_of(self, stack: Stack) -> int:
        if len(stack) == 1 and stack[0].piece in self._exported:
            return self._exported[stack[0].piece]
        terrain = self._terrain(stack)
        if terrain not in self._ids:
            self._ids[terrain] = self._palette.variant(terrain)
        return self._ids[terrain]

    def with_stock(self) -> dict[int, Terrain]:
        """A map of our own brings its whole palette."""
        return self._palette.terrains if self._exported else self._palette.with_stock()

    def _terrain(self, stack: Stack) -> Terrain:
        name, canvas = stack[-1].piece.name, self._easel.painted(stack)
        colour = canvas and self._easel.colour(canvas)
        terrain = _by_words([coat.piece for coat in reversed(stack)])
        if not terrain and colour:
            self._report.add("Terrains whose look was guessed from their colours", quoted(name))
            terrain = stock_terrains()[_look_of(colour)]
        terrain = terrain or self._unknown.terrains[self._unknown.unknown(name)]
        art = canvas and self._easel.art([canvas], self._world)
        return terrain.but(name=name, colour=colour or terrain.colour, art=art)


def _is_exported(tile: Tile) -> bool:
    return PALETTE in tile.properties and "look" in tile.properties


def _described(piece: Piece) -> Terrain:
    plain = Terrain(name=piece.name, colour=stock_terrains()["plains"].colour, look="plains")
    return restored(plain, piece.tile.properties, _FIELDS)[0]


def _by_words(pieces: list[Piece]) -> Terrain | None:
    """A house says less about the ground than the snow under it does."""
    words = vocabulary()
    for piece in pieces:
        if _is_exported(piece.tile):
            return _described(piece)
        if look := next(filter(None, map(words.look, piece.hints)), None):
            return stock_terrains()[look]
    kind = next(filter(None, (words.site_kind(piece.own_name) for piece in pieces)), None)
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
