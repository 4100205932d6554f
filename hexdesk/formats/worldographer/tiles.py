"""Worldographer's terrain: the tiles, and what is stacked on them."""

import re
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.snapping import site_place
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.imported import quoted
from hexdesk.formats.worldographer.document import MapLevel, is_set, number, unescaped, word
from hexdesk.formats.worldographer_common import HEX_BOX, in_map_units
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import Terrain
from hexdesk.world.world import UNPAINTED, Layer

_LONGEST_LINE = 400
_HAS_RESOURCES = re.compile(r"\n(?:[^\t\n]+\t){4}(?!0\tZ)")
_LAND, _WATER = "TERRAIN LAND", "TERRAIN WATER"  # the layers that the tiles are drawn on
_FROST = 0.55


class LevelTerrain:
    """Reads a level's terrain, elevation and secrecy into arrays shaped like a world's layers."""

    def __init__(self, level: MapLevel, tiles: Element) -> None:
        self._level, self._report = level, level.report
        self.palette = PaletteBuilder(level.report)
        self.notes: list[tuple[Hex, str]] = []
        codes, self.elevations, icy, secret = self._fields(tiles)
        self.terrain = self._terrain(codes)
        self._icy, self.secret = icy != 0, secret != 0
        self._hide_hidden_layers()
        self._stack()

    def _fields(self, tiles: Element) -> NDArray[np.float32]:
        """The first four numbers of every tile. A `tilerow` is a column, in any orientation."""
        grid = self._level.grid
        columns = [(column.text or "").strip() for column in tiles.findall("tilerow")]
        if len(columns) != grid.columns:
            raise Refusal(
                f"the file is damaged: it has {len(columns):,} columns of {grid.columns:,}"
            )
        fields = np.stack([self._column(*column) for column in enumerate(columns)], axis=1)
        if any(_HAS_RESOURCES.search("\n" + text) for text in columns):
            self._report.add("The hexes' resource numbers (animals, crops, gems…) are left out")
        if coloured := sum(text.count(",") for text in columns) // 3:
            self._report.add(f"Hexes' own background colours are left out ({coloured:,})")
        return np.ascontiguousarray(fields.transpose(2, 0, 1))

    def _column(self, index: int, text: str) -> NDArray[np.float32]:
        rows = self._level.grid.rows
        damaged = f"the file is damaged: column {index} "
        if not 0 < len(text) <= rows * _LONGEST_LINE:
            raise Refusal(f"{damaged}does not hold {rows:,} hexes")
        try:
            fields = np.loadtxt(text.split("\n"), float, None, usecols=range(4), ndmin=2)
        except ValueError as error:
            raise Refusal(f"{damaged}has a hex that cannot be read") from error
        if len(fields) != rows:
            raise Refusal(f"{damaged}has {len(fields):,} hexes of {rows:,}")
        if not (np.abs(fields) < 1e10).all():
            raise Refusal(f"{damaged}has a number that is out of range")
        return fields.astype(np.float32)

    def _terrain(self, codes: NDArray[Any]) -> NDArray[Any]:
        run = (self._level.root.findtext("terrainmap") or "").strip().split("\t")
        names = dict(zip(map(number, run[1::2]), run[::2], strict=False))
        used, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
        ids = []
        for code, count in zip(used.tolist(), counts.tolist(), strict=True):
            if code not in names:
                cause = "Hexes whose terrain the file does not name, left blank"
                self._report.add(cause, f"number {code:g}", count)
            ids.append(self._id_of(names.get(code, "")))
        return np.array(ids, Layer.TERRAIN.dtype).take(which).reshape(codes.shape)

    def _id_of(self, name: str) -> int:
        name = unescaped(name).strip()
        own_name = name.rpartition("/")[2]
        if not name or vocabulary().is_blank(own_name):
            return UNPAINTED
        look = vocabulary().look(own_name)  # the set's name must not decide: `Winter Forest/Lake`
        return self.palette.known(name, look) if look else self.palette.id_of(name)

    def _hide_hidden_layers(self) -> None:
        for layer in sorted(self._level.hidden_layers & {_LAND, _WATER}):
            terrains = self.palette.terrains.items()
            on_it = [key for key, terrain in terrains if terrain.water == (layer == _WATER)]
            hidden = np.isin(self.terrain, on_it)
            if count := int(hidden.sum()):
                self.secret |= hidden
                self._report.add("Hexes on a hidden layer, made GM-only", layer.title(), count)

    def _stack(self) -> None:
        """A hex has one terrain here: the uppermost that players could see."""
        root = self._level.root
        depths = {word(layer, "name"): at for at, layer in enumerate(root.findall("maplayer"))}
        layers = root.findall("extraTerrain/mapLayer")
        for layer in sorted(layers, key=lambda layer: -depths.get(word(layer, "name"), -1)):
            for item in layer.findall("terrainAndLocation"):
                self._stack_one(item, word(layer, "name"), depths)

    def _stack_one(self, item: Element, layer: str, depths: dict[str, int]) -> None:
        grid, name = self._level.grid, item.get("name", "")
        x, _, y = item.get("location", "").partition(",")  # the top left of the hex's box
        centre = in_map_units(grid, np.add((number(x), number(y)), HEX_BOX / 2))
        if not (spot := site_place(grid, *centre.tolist())):
            self._report.add("Stacked terrain off the map, left out", quoted(name))
            return
        place, cell = spot[0], grid.cell(spot[0])
        below, secret = self.palette.terrains.get(int(self.terrain[cell])), is_set(item, "gmOnly")
        if layer in self._level.hidden_layers or (secret and below):
            self.notes.append((place, f"Hidden terrain: {name}"))
            self._report.add("Hidden stacked terrain, kept in the hex's notes", grid.number(place))
            return
        if (key := self._id_of(name)) == UNPAINTED:
            return
        if below:
            self._report.add("Stacked terrains, of which the top one counts", grid.number(place))
            if depths.get(layer, -1) > depths.get(_WATER if below.water else _LAND, len(depths)):
                return
        self.terrain[cell], self._icy[cell] = key, is_set(item, "icy")
        self.elevations[cell] = number(item.get("elevation"), 0)
        self.secret[cell] |= secret

    def with_ice(self) -> NDArray[Any]:
        """The terrain layer, in which icy hexes have a wintry terrain of the same name."""
        terrains = self.palette.terrains
        wintry = np.arange(len(terrains) + 1, dtype=Layer.TERRAIN.dtype)
        for key in np.unique(self.terrain[self._icy]).tolist():
            if key != UNPAINTED:
                wintry[key] = self.palette.variant(_under_snow(terrains[key]))
        return np.where(self._icy, wintry.take(self.terrain), self.terrain)


def _under_snow(terrain: Terrain) -> Terrain:
    snow = stock_terrains()["snow"]
    own, white = (np.frombuffer(bytes.fromhex(t.colour[1:]), "u1") for t in (terrain, snow))
    colour = "#" + (own * (1 - _FROST) + white * _FROST).astype("u1").tobytes().hex()
    if terrain.look == "mountains":
        return terrain.but(look="peaks", colour=colour)
    if terrain.family in ("open", "desert", "waste") and not (terrain.wooded or terrain.height):
        return snow.but(name=terrain.name)
    return terrain.but(colour=colour)
