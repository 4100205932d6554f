"""Maps of any size with as much on them as a GM's would have."""

import numpy as np

from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import STEPS, Hex, from_arrays, line, turned
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.things import Label, Path, PathKind, Region, Site, Visibility
from hexdesk.world.world import Layer, World, numbered

# Land by warmth (rows) and rain (columns).
_LOWLANDS = [
    ["snow", "tundra", "moor", "conifers", "conifers", "marsh"],
    ["scrub", "plains", "grassland", "woodland", "forest", "deep-forest"],
    ["plains", "farmland", "grassland", "forest", "forest", "swamp"],
    ["desert", "desert", "rocky-waste", "savanna", "jungle", "jungle"],
]
_HEADS = "Ash Black Cold Crow Dun Elder Fen Grey Hart Iron Mist Oak Raven Salt Thorn Wolf"
_TAILS = "bridge bury combe dale fell ford gate haven holt mere moor stead ton watch wick"


def realistic_world(columns: int, rows: int, seed: int = 1, **layout) -> World:
    """A site in one land hex of 25 on small maps, thinning to about 6,000 on a million hexes."""
    rng = np.random.default_rng(seed)
    grid = Grid(columns=columns, rows=rows, **layout)
    terrain, altitude = _ground(grid, rng)
    land = np.flatnonzero(altitude >= 0)

    def places(count: float) -> list[Hex]:
        return from_arrays(*grid.hexes(rng.choice(land, int(count) + 1)))

    def name() -> str:
        return rng.choice(_HEADS.split()) + rng.choice(_TAILS.split())

    plenty = min(len(land) / 25, 2 * len(land) ** 0.6)
    kinds = [*site_kinds(), *["village"] * 10, *["town"] * 3]
    sites = [
        Site(
            hex=place,
            kind=kinds[rng.integers(len(kinds))],
            name=name() if rng.random() < 0.85 else "",
            sextant=int(rng.integers(1, 7)) if rng.random() < 0.25 else None,
            visibility=Visibility.HIDDEN if rng.random() < 0.12 else Visibility.ORDINARY,
        )
        for place in places(plenty)
    ]
    rivers = [_river(grid, altitude, spring) for spring in places(plenty / 5)]
    paths = [Path(kind=PathKind.RIVER, hexes=run) for run in rivers if len(run) > 3]
    paths += _roads(grid, altitude, [site.hex for site in sites if site.kind in kinds[:3]])
    labels = [
        Label(text=f"The {name()} Wilds", hex=place, style="region", size=rng.uniform(1, 3))
        for place in places(plenty / 40)
    ]
    block = max(max(grid.shape) // 5, 16)
    row, column = np.ogrid[:rows, :columns]
    region = (row // block * 6 + column // block + 1) * (altitude >= 0)
    return World(
        grid,
        numbered(stock_terrains().values()),
        layers={Layer.TERRAIN: terrain, Layer.REGION: region.astype(Layer.REGION.dtype)},
        sites=numbered(sites),
        paths=numbered(paths),
        labels=numbered(labels),
        regions=numbered(Region(name=name()) for _ in range(region.max())),
    )


def _noise(shape, wavelength, rng):
    """Fractal noise with a mean of 0 and a deviation of 1."""
    total = np.zeros(shape, np.float32)
    while wavelength > 1.9:
        octave = rng.standard_normal([int(side / wavelength) + 2 for side in shape], np.float32)
        for side in shape:
            knot, share = np.divmod(np.arange(side, dtype=np.float32) / wavelength, 1)
            knot, share = knot.astype(int), share[:, None]
            octave = (octave[knot] * (1 - share) + octave[knot + 1] * share).T
        total += octave * wavelength**0.7
        wavelength /= 2.1
    return (total - total.mean()) / (total.std() or 1)


def _ground(grid, rng):
    ids = {look: number for number, look in enumerate(stock_terrains(), 1)}
    span = max(max(grid.shape) / 5, 9)
    altitude = _noise(grid.shape, span, rng) + 0.45
    warmth = np.digitize(_noise(grid.shape, 2 * span, rng), [-1.1, 0, 1])
    rain = np.digitize(_noise(grid.shape, min(span, 24), rng), [-1.1, -0.5, 0, 0.5, 1.3])
    terrain = np.array([[ids[look] for look in row] for row in _LOWLANDS])[warmth, rain]
    rugged = np.minimum(altitude, 1) - np.abs(_noise(grid.shape, min(span, 40), rng))
    for look, where in [
        ("hills", rugged > 0.5),
        ("wooded-hills", (rugged > 0.5) & (rain > 3)),
        ("mountains", rugged > 0.75),
        ("peaks", rugged > 0.93),
        ("sea", altitude < 0),
        ("ocean", altitude < -0.5),
    ]:
        terrain[where] = ids[look]
    return terrain.astype(Layer.TERRAIN.dtype), altitude


def _river(grid, altitude, spring):
    """Downhill where it can, never doubling back, until it reaches the sea."""
    run = [spring]

    def height(direction):
        place = run[-1].plus(STEPS[direction])
        return altitude[grid.cell(place)] if grid.contains(place) else -1

    heading = min(STEPS, key=height)
    while len(run) < 40 and grid.contains(run[-1]) and altitude[grid.cell(run[-1])] >= 0:
        run.append(run[-1].step(min((turned(heading, turn) for turn in (0, 1, -1)), key=height)))
    return tuple(run)


def _roads(grid, altitude, towns):
    """Each settlement is joined over land to the nearest of those before it."""
    q, r = np.array(towns).reshape(-1, 2).T
    x, y = grid.centre(q, r)
    roads = []
    for index in range(1, len(towns)):
        nearest = np.hypot(x[:index] - x[index], y[:index] - y[index]).argmin()
        run = line(towns[index], towns[nearest])
        dry = all(grid.contains(place) and altitude[grid.cell(place)] >= 0 for place in run[:40])
        if 1 < len(run) < 40 and dry:
            roads.append(Path(kind=PathKind.ROAD if index % 3 else PathKind.TRAIL, hexes=run))
    return roads
