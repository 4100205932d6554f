"""From a cell's number to its tile set, its name and its picture."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from hexdesk.formats.files.references import UnusableFile
from hexdesk.formats.tiled.cells import TILE_BITS
from hexdesk.formats.tiled.files import FAULTS, LinkedFiles, as_path
from hexdesk.formats.tiled.model import TiledImageOwner, TiledTile, TiledTileSet

_NAMING_PROPERTIES = ("type", "terrain", "name")
_HINT_DEPTH = 5


@dataclass(eq=False)
class _LoadedTileSet:
    """A tile set, which is opened only if the map uses it."""

    entry: TiledTileSet
    home: Path
    files: LinkedFiles

    @cached_property
    def _opened(self) -> tuple[TiledTileSet, Path]:
        source = self.entry.source
        if not source:
            return self.entry, self.home
        try:
            path = self.files.find(self.home, source)
            content = self.files.content(path)
            if "tilewidth" not in content or "layers" in content:
                raise UnusableFile("could not be read")
            return TiledTileSet.of(content), path.parent
        except FAULTS as fault:
            self.files.missed("Tile sets", source, fault)
            return TiledTileSet(name=as_path(source).stem), self.home

    @property
    def tileset(self) -> TiledTileSet:
        return self._opened[0]

    @cached_property
    def tiles(self) -> dict[int, TiledTile]:
        return {tile.id: tile for tile in self.tileset.tiles}

    @cached_property
    def _whole(self) -> Image.Image | None:
        return self._picture(self.tileset)

    def cut(self, tile: TiledTile) -> Image.Image | None:
        if picture := self._picture(tile):
            right, bottom = tile.x + tile.width, tile.y + tile.height
            inside = right <= picture.width and bottom <= picture.height
            part = tile.width and tile.height and inside
            self.files.use((tile.width, tile.height) if part else picture.size)
            return picture.crop((tile.x, tile.y, right, bottom)) if part else picture
        tileset, whole = self.tileset, self._whole
        width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
        if not (whole and width and height):
            return None
        columns = tileset.columns or (whole.width - tileset.margin + gap) // (width + gap)
        row, column = divmod(tile.id, max(columns, 1))
        left, top = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        if left + width > whole.width or top + height > whole.height:
            self.files.missed("Tiles", f"{tileset.name}#{tile.id}", UnusableFile("were not found"))
            return None
        self.files.use((width, height))
        return whole.crop((left, top, left + width, top + height))

    def _picture(self, owner: TiledImageOwner) -> Image.Image | None:
        try:
            if owner.image or owner.imagedata:
                return self.files.picture(self._opened[1], owner)
        except UnusableFile as fault:
            self.files.missed("Tile pictures", owner.image or self.tileset.name, fault)
        return None


@dataclass(eq=False)
class LoadedTile:
    """One tile, however it is turned."""

    tile_set: _LoadedTileSet
    tile: TiledTile

    @cached_property
    def own_name(self) -> str:
        """Most tiles have none."""
        tile = self.tile
        given = {name.casefold(): value for name, value in tile.properties.items()}
        names = tile.kind, *map(given.get, _NAMING_PROPERTIES)
        name = next((name.strip() for name in names if isinstance(name, str) and name.strip()), "")
        return name or as_path(tile.image).stem

    @property
    def name(self) -> str:
        return self.own_name or f"{self.tile_set.tileset.name or 'tile'}#{self.tile.id}"

    @property
    def hints(self) -> list[str]:
        """Words that may say what it shows, the likeliest first."""
        return [self.own_name, as_path(self.tile.image).stem, *_texts(self.tile.properties)]

    @cached_property
    def picture(self) -> Image.Image | None:
        return self.tile_set.cut(self.tile)


class TileLookup:
    """Gives the tile for a cell's number. An unknown number gives a tile without a picture."""

    def __init__(self, tilesets: list[TiledTileSet], folder: Path, files: LinkedFiles) -> None:
        self.tile_sets = [
            _LoadedTileSet(entry, folder, files)
            for entry in sorted(tilesets, key=lambda one: one.firstgid)
        ]
        self.tile_sets.insert(
            0, _LoadedTileSet(TiledTileSet(firstgid=0), folder, files)
        )  # for stray numbers
        self._loaded: dict[int, LoadedTile] = {}

    def __getitem__(self, gid: int) -> LoadedTile:
        gid &= TILE_BITS
        if gid not in self._loaded:
            index = bisect_right(self.tile_sets, gid, key=lambda tile_set: tile_set.entry.firstgid)
            tile_set = self.tile_sets[index - 1]
            number = gid - tile_set.entry.firstgid
            self._loaded[gid] = LoadedTile(
                tile_set, tile_set.tiles.get(number) or TiledTile(id=number)
            )
        return self._loaded[gid]


def _texts(properties: dict[str, Any], depth: int = 0) -> Iterator[str]:
    for value in properties.values():
        if isinstance(value, dict) and depth < _HINT_DEPTH:
            yield from _texts(value, depth + 1)
        elif isinstance(value, str) and "/" not in value:
            yield value[:100]
