"""One small map with a little of everything that the renderer draws."""

from functools import cache

import numpy as np

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, edge_bit, line, turned
from hexdesk.world.path_kinds import EXAMPLES, kind_fields, new_kind
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, OwnKind, Path, Region, Site, Terrain, TileArt
from hexdesk.world.world import Layer, World
from tests.support import add, paint, png

_LOOKS = {
    "O": "ocean",
    "~": "sea",
    ".": "plains",
    ",": "farmland",
    "f": "forest",
    "c": "conifers",
    "h": "hills",
    "M": "mountains",
    "A": "peaks",
    "s": "swamp",
    "d": "desert",
    "_": None,
}
_TERRAIN = (
    "O~~.ffchMAM_",
    "O~,,.fchhMhd",
    "O~~,..f.hh.d",
    "O~~s.......d",
    "O~ss..,...dd",
    "O~~~..f....d",
)
# Each digit is a `Level`.
_LEVELS = (
    "011222211100",
    "012222211100",
    "112232222110",
    "012222222210",
    "001222222210",
    "000112222100",
)
_FEET = {(8, 1): 2500, (7, 1): 400, (9, 3): 900, (10, 3): 1500, (10, 4): 600}
_PATHS = (
    ("river", False, (8, 1), (6, 2), (4, 3), (2, 3)),
    ("river", False, (5, 0), (5, 2)),
    ("road", False, (3, 1), (5, 3), (5, 5)),
    ("trail", False, (5, 4), (8, 4)),
    ("trail", False, (3, 2), (3, 4)),
    ("road", False, (4, 1), (6, 1)),
    ("canyon", False, (11, 1), (11, 4)),
    ("border", False, (6, 0), (7, 3)),
    ("road", True, (8, 4), (10, 5)),
)
_SITES = (
    ((3, 1), {"kind": "town", "name": "Saltgate"}),
    ((5, 4), {"kind": "village", "name": "Oakford"}),
    ((4, 0), {"kind": "oasis"}),
    ((8, 2), {"kind": "tower", "sextant": 2}),
    ((10, 2), {"kind": "dungeon", "name": "The Pit", "visibility": "secret"}),
)


def place(world, column, row):
    """Counted from 0, as in the tables above."""
    return world.grid.hex(column + world.grid.first_column, row + world.grid.first_row)


def checkers(width, height, square, colours):
    rows, columns = np.indices((height, width)) // square
    return np.array(colours, np.uint32)[(rows + columns) % len(colours)]


@cache
def levels():
    return np.array([[int(level) for level in row] for row in _LEVELS], np.uint8)


def specimen(style, *, for_players=False, orientation="flat"):
    """The players' has nothing GM-only and no unknown hex, like the map that is built for them."""
    world = World.new(Grid(columns=12, rows=6, orientation=orientation))
    world.settings = world.settings.but(style=style)
    _add_ground(world)
    _add_lines(world, for_players)
    _add_signs(world, for_players)
    if for_players:
        world.layers[Layer.TERRAIN][levels() == 0] = 0
    else:
        world.layers[Layer.GM_ONLY][1:3, 10] = 1
    return world


def repeated(world, times):
    """The same ground many times over, for views from far away."""
    layers = {layer: np.tile(cells, (times, times)) for layer, cells in world.layers.items()}
    grid = world.grid.but(columns=world.grid.columns * times, rows=world.grid.rows * times)
    return World(grid, dict(world.terrains), layers=layers, settings=world.settings)


def sketch(world, which):
    """Give these hexes the pencilled terrains of a found map."""
    ids = world.layers[Layer.TERRAIN]
    for key in np.unique(ids[which & (ids != 0)]).tolist():
        ids[which & (ids == key)] = add(world.terrains, world.terrains[key].but(sketched=True))


def add_realms(world, *, for_players):
    west, east, secret = (
        add(world.regions, Region(name=name, colour=colour, gm_only=name == "Cabal"))
        for name, colour in (("Ostmark", "#c8423b"), ("Vey", "#3f6fc4"), ("Cabal", "#e0a521"))
    )
    realms = world.layers[Layer.REALM]
    realms[1:6, 2:6], realms[:4, 6:10], realms[5:, 7:10] = west, east, secret * (not for_players)


def add_own_paths(world):
    for column, name in enumerate(EXAMPLES):
        hexes = line(place(world, 2 * column, 0), place(world, 2 * column, 5))
        add(world.paths, Path(hexes=hexes, **kind_fields(new_kind(name))))


def _add_ground(world):
    for row, letters in enumerate(_TERRAIN):
        for column, letter in enumerate(letters):
            paint(world, place(world, column, row), _LOOKS[letter], _FEET.get((column, row)))
    art = TileArt(pictures=[world.add_picture(png(checkers(48, 48, 12, (0xFFB03030, 0))))])
    own = add(world.terrains, Terrain(name="Own tile", colour="#d0a080", look="plains", art=art))
    world.set_value(Layer.TERRAIN, place(world, 7, 5), own).apply()
    world.set_value(Layer.CLIFFS, place(world, 9, 3), 0b011100).apply()
    regions = world.layers[Layer.REGION]
    regions[:3, 3:7] = add(world.regions, Region(name="Elderwood"))
    regions[3:, 9:] = add(world.regions, Region(name="Waste", gm_only=True))


def _add_lines(world, for_players):
    railway = OwnKind(id=1, name="Railway", line="railway", colour="#803060", width=1.5)
    course = tuple(line(place(world, 7, 2), place(world, 9, 2)))
    add(world.paths, Path(kind=railway.counts_as, hexes=course, own=railway))
    for kind, gm_only, first, *others in _PATHS:
        hexes = [place(world, *first)]
        for stop in others:
            hexes += line(hexes[-1], place(world, *stop))[1:]
        if not (gm_only and for_players):
            add(world.paths, Path(kind=kind, hexes=hexes, gm_only=gm_only))
    inside = place(world, 4, 5)
    for direction in DIRECTIONS:
        for side, edge in ((inside, direction), (inside.step(direction), turned(direction, 3))):
            if world.grid.contains(side):
                edges = world.value(Layer.BORDERS, side) | edge_bit(edge)
                world.set_value(Layer.BORDERS, side, edges).apply()


def _add_signs(world, for_players):
    for at, fields in _SITES:
        if not (for_players and "visibility" in fields):
            add(world.sites, Site(hex=place(world, *at), **fields))
    icon = world.add_picture(png(checkers(32, 32, 16, (0xFF2040C0, 0xFFF0D020))))
    add(world.sites, Site(hex=place(world, 8, 4), kind="castle", icon=icon))
    sea = {"style": "water", "angle": 280, "curve": 50, "size": 1.3}
    add(world.labels, Label(text="The Grey Sea", hex=place(world, 1, 2), **sea))
    add(world.stamps, Stamp(hex=place(world, 1, 5), art="ship", size=1.4, angle=-8))
    if for_players:
        world.regions.remove(2).apply()
