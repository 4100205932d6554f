"""The shapes of landmarks. A kind that has none here is shown by its icon on a banner."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from hexdesk.render.landscape.facets import (
    GLOWING,
    LIT,
    SHADE,
    Facet,
    Figure,
    blades,
    blobs,
    box,
    moved,
    polygon,
)
from hexdesk.render.landscape.masonry import (
    DARK,
    LAMP,
    PLASTER,
    RED,
    SLATE,
    STONE,
    THATCH,
    TILE,
    TIMBER,
    Mason,
)
from hexdesk.render.landscape.plants import oak, palm, rock
from hexdesk.render.landscape.props import bridge, fire, ship
from hexdesk.render.landscape.shading import rgb

_CRAG, _TURF, _WATER = rgb("#928c88"), rgb("#7fa050"), rgb("#6cb4d4")


def _houses(mason: Mason, count: int, half: float, size: float, thatched: bool = False) -> Figure:
    rng = np.random.default_rng(count)
    across = ((np.arange(count) * 0.618 + 0.5) % 1 * 2 - 1) * half
    back = np.linspace(1, 0, count) * size * 1.5 * (1 - 0.6 * (across / half) ** 2) * (count > 2)
    roofs = (THATCH, THATCH * 0.85) if thatched else (TILE, TILE * 0.85, SLATE)
    return [
        facet
        for at, place in enumerate(across + 1j * back)
        for facet in mason.house(
            place - 0.2j * size, size * rng.uniform(0.85, 1.15), roofs[at % len(roofs)]
        )
    ]


def _church(mason: Mason) -> Figure:
    steeple = (
        mason.block(0.11, 0.6) + mason.cone(0.13, 0.6, 1) + mason.windows(0.42j - 0.02, size=0.06)
    )
    return moved(steeple, -0.3) + mason.house(0.12, 0.4, SLATE, STONE)


def _town(mason: Mason) -> Figure:
    towers = moved(_church(mason), 0.3 + 0.15j, 0.85) + mason.tower(-0.6 + 0.1j, 0.6, 0.08, TILE)
    return towers + _houses(mason, 26, 1.1, 0.19)


def _city(mason: Mason) -> Figure:
    behind = moved(_castle(mason), -0.25 + 0.28j, 0.7) + moved(_church(mason), 0.85 + 0.2j, 0.65)
    towers = [at for x in (-1.3, -0.65, 0.65, 1.3) for at in mason.tower(x, 0.33, 0.06, TILE)]
    walls = mason.wall(-1.3, 1.3, 0.12) + towers + mason.gate(0.05, 0.11)
    return behind + moved(_houses(mason, 34, 1.15, 0.15), 0.1j) + walls


def _keep(mason: Mason) -> Figure:
    walls = mason.wall(0, 0.36, 0.72, SHADE) + mason.wall(-0.34, 0.14, 0.72, 0.9)
    windows = mason.windows(-0.2 + 0.5j, 0.5j, 0.25 + 0.48j, size=0.05)
    return mason.flag(0.72j, 0.28) + walls + windows + moved(mason.gate(0.06, 0.2), -0.1)


def _fort(mason: Mason) -> Figure:
    towers = mason.tower(-0.6, 0.58, 0.11) + mason.tower(0.6, 0.58, 0.11)
    return mason.flag(0.3j, 0.5) + mason.wall(-0.6, 0.6, 0.3) + towers + mason.gate(0.08, 0.22)


def _castle(mason: Mason) -> Figure:
    keep = mason.tower(0.3, 0.78, 0.08, SLATE) + moved(_keep(mason), -0.08 + 0.1j, 0.85)
    towers = mason.tower(-0.62, 0.52, 0.1, SLATE) + mason.tower(0.62, 0.52, 0.1, SLATE)
    return keep + mason.wall(-0.6, 0.6, 0.26) + towers + mason.gate(0.07, 0.2)


def _palisade(mason: Mason) -> Figure:
    stakes = np.linspace(-1, 1, 19)[:, None] + polygon(
        -0.05, -0.05 + 0.45j, 0.56j, 0.05 + 0.45j, 0.05
    )
    fence = [
        Facet(stakes[::2], TIMBER, 0.8, edged=True),
        Facet(stakes[1::2], TIMBER, 0.3, edged=True),
    ]
    return mason.house(0.2j, 0.65, THATCH, TIMBER) + fence + mason.gate(0.12, 0.36)


def _windmill(mason: Mason) -> Figure:
    hub, turns = 0.6j, np.exp(1j * (0.45 + np.arange(4) * math.pi / 2))[:, None]
    body = [
        Facet(polygon(-0.17, -0.1 + 0.56j, 0.1 + 0.56j, 0.17), PLASTER * 0.85, SHADE),
        Facet(polygon(-0.17, -0.1 + 0.56j, 0.02 + 0.56j, 0.04), PLASTER, 0.9, 1),
    ]
    sails = Facet(hub + turns * box(0.01, 0.1, 0.44, 0.1), PLASTER, 0.7, edged=True)
    bars = [
        box(-0.008, 0.01, 0.45),
        *(box(0, 0.1, at + 0.007, at) for at in np.linspace(0.1, 0.44, 6)),
    ]
    frame = Facet(np.concatenate([hub + turns * bar for bar in bars]), TIMBER * 0.7, 0.3, 1)
    return [
        *body,
        *mason.cone(0.13, 0.55, 0.72, TIMBER),
        *mason.windows(0.22j, size=0.04),
        sails,
        frame,
    ]


def _lighthouse(mason: Mason) -> Figure:
    def band(foot: float, top: float) -> Figure:
        return mason.block(
            0.125 - 0.07 * foot, top, RED if round(foot / 0.19) % 2 else PLASTER, foot
        )

    shaft = [facet for at in range(4) for facet in band(at * 0.19, at * 0.19 + 0.19)]
    lantern = Facet(box(-0.055, 0.055, 0.88, 0.78), LAMP, GLOWING, edged=True)
    return [*shaft, *mason.block(0.11, 0.785, DARK, 0.76), lantern, *mason.cone(0.085, 0.88, 1)]


def _temple(mason: Mason) -> Figure:
    columns = [
        at for x in np.linspace(-0.6, 0.6, 6) for at in moved(mason.block(0.055, 0.66, PLASTER), x)
    ]
    inside = Facet(box(-0.6, 0.6, 0.66), LAMP if mason.lamps else DARK, -float(mason.lamps))
    steps = mason.block(0.75, 0.14) + mason.block(0.85, 0.07)
    return [
        inside,
        *columns,
        *steps,
        *mason.block(0.72, 0.74, PLASTER, 0.66),
        *mason.cone(0.78, 0.74, 1, PLASTER),
    ]


def _stones(mason: Mason, *stones: tuple[complex, float]) -> Figure:
    return [at for foot, top in stones for at in moved(mason.mound(0.17, 1, _CRAG), foot, top)]


def _cave(mason: Mason) -> Figure:
    return (
        moved(mason.mound(0.6, 0.6, _CRAG), 0.7) + mason.mound(1, 1, _CRAG) + mason.gate(0.28, 0.55)
    )


def _waterfall(mason: Mason) -> Figure:
    fall = polygon(-0.08 + 0.98j, 0.08 + 0.98j, 0.12 + 0.55j, 0.2, -0.18, -0.13 + 0.5j)
    streaks = blades(np.array([-0.1, 0.02, 0.12]), np.array([-0.04, 0, 0.05]) + 0.95j, 0.035)
    spray = blobs(np.linspace(-0.25, 0.25, 4) + 0.04j, 0.12, 0.7, 5)
    rocks = moved(mason.mound(0.25, 0.6, _CRAG), -0.25) + moved(mason.mound(0.25, 0.7, _CRAG), 0.25)
    white = rgb("#ffffff")
    water = [
        Facet(fall, _WATER * 1.2, LIT),
        Facet(streaks, white, LIT, 1),
        Facet(spray, white, LIT),
    ]
    return rocks + mason.mound(0.33, 1, _CRAG) + water


def _trees(mason: Mason, tropical: bool) -> Figure:
    rng, grow = np.random.default_rng(3), palm if tropical else oak
    pool = [Facet(blobs(0, 0.75, 0.12), _WATER, LIT)] * tropical
    places = ((-0.5 + 0.05j, 0.75), (0.5 + 0.05j, 0.7), (0.06j, 1))
    return pool + [
        at for to, size in places for at in moved(grow(rng, rgb("#5c9c44"), mason.snowy), to, size)
    ]


def _cairn(mason: Mason) -> Figure:
    rng = np.random.default_rng(1)
    places = (
        0.68j,
        -0.17 + 0.42j,
        0.17 + 0.42j,
        -0.3 + 0.2j,
        0.2j,
        0.3 + 0.2j,
        -0.45,
        -0.15,
        0.15,
        0.45,
    )
    return [at for to in places for at in moved(rock(rng, _CRAG, mason.snowy), to, 0.3)]


def _camp(mason: Mason, warlike: bool = False) -> Figure:
    colour = RED if warlike else PLASTER
    tents = (
        mason.tent(-0.8 + 0.1j, 0.7) + mason.tent(0.9 + 0.1j, 0.65) + mason.tent(0, 0.85, colour)
    )
    return mason.flag(0.8j, 0.45) * warlike + tents


# The height of each in map units, and how to build it.
BUILDINGS: dict[str, tuple[float, Callable[[Mason], Figure]]] = {
    "city": (0.4, _city),
    "town": (0.32, _town),
    "village": (
        0.22,
        lambda m: moved(_church(m), 0.3 + 0.15j, 0.95) + _houses(m, 10, 1.2, 0.23, True),
    ),
    "hamlet": (0.12, lambda m: _houses(m, 4, 1.4, 0.5, True)),
    "hut": (0.08, lambda m: m.house(0, 0.85, THATCH, TIMBER)),
    "lodge": (
        0.11,
        lambda m: m.house(0.7, 0.6, SLATE, TIMBER) + m.house(-0.2, 0.85, SLATE, TIMBER),
    ),
    "farm": (
        0.11,
        lambda m: m.house(0.8 + 0.1j, 0.75, THATCH, RED * 0.8) + m.house(-0.5, 0.65, THATCH),
    ),
    "inn": (0.13, lambda m: m.house(0.8, 0.55) + m.house(-0.1, 0.85) + m.flag(-1.1, 0.7)),
    "mill": (
        0.13,
        lambda m: [Facet(blobs(-0.8 + 0.3j, 0.36, 1, 9), TIMBER), *m.house(0, 0.85, SLATE)],
    ),
    "port": (0.2, lambda m: _houses(m, 7, 0.8, 0.3) + moved(ship(m), 1.3 - 0.1j)),
    "castle": (0.36, _castle),
    "fort": (0.26, _fort),
    "keep": (0.28, _keep),
    "palisade": (0.13, _palisade),
    "watchtower": (0.32, lambda m: m.tower(0, 1, 0.12) + m.gate(0.04, 0.14)),
    "tower": (0.38, lambda m: m.tower(0, 0.8, 0.1, SLATE) + m.gate(0.035, 0.12)),
    "ruined-castle": (
        0.26,
        lambda m: (
            m.ruin(-0.5, 0.6, 0.4, 0.3, 0.16, 0.34, 0.42)
            + m.ruin(-0.75, -0.4, 0.8, 1, 0.88)
            + m.ruin(0.45, 0.75, 0.66, 0.5)
        ),
    ),
    "ruin": (
        0.15,
        lambda m: m.ruin(-0.8, -0.1, 0.5, 1, 0.8, 0.3) + m.ruin(0.25, 0.8, 0.25, 0.6, 0.45),
    ),
    "church": (0.28, _church),
    "temple": (0.19, _temple),
    "shrine": (
        0.11,
        lambda m: m.block(0.3, 0.6) + m.cone(0.45, 0.6, 1, TILE) + m.windows(0.1j, size=0.2),
    ),
    "crypt": (0.1, lambda m: m.block(0.55, 0.6) + m.cone(0.65, 0.6, 1) + m.gate(0.17, 0.45)),
    "obelisk": (
        0.28,
        lambda m: m.block(0.06, 0.88) + m.cone(0.06, 0.88, 1, STONE) + m.block(0.13, 0.08),
    ),
    "pyramid": (0.3, lambda m: m.cone(0.95, 0, 1, rgb("#e2c488"))),
    "standing-stone": (
        0.14,
        lambda m: _stones(m, (-0.55 + 0.08j, 0.6), (0.6 + 0.08j, 0.65), (0, 1)),
    ),
    "dolmen": (
        0.1,
        lambda m: _stones(m, (-0.4, 0.9), (0.4, 0.9)) + moved(m.mound(0.8, 0.3, _CRAG), 0.7j),
    ),
    "cairn": (0.1, _cairn),
    "barrow": (
        0.08,
        lambda m: m.mound(1.7, 1, _TURF) + m.block(0.34, 0.62, _CRAG) + m.gate(0.2, 0.48),
    ),
    "cave": (0.13, _cave),
    "mine": (0.13, lambda m: m.mound(1, 1, _CRAG) + m.block(0.3, 0.55, TIMBER) + m.gate(0.2, 0.46)),
    "portal": (
        0.2,
        lambda m: [*m.mound(0.5, 1, _CRAG), *m.gate(0.28, 0.78, rgb("#9ce4ff"), GLOWING)],
    ),
    "windmill": (0.3, _windmill),
    "lighthouse": (0.38, _lighthouse),
    "bridge": (0.06, bridge),
    "camp": (0.09, _camp),
    "war-camp": (0.11, partial(_camp, warlike=True)),
    "campfire": (0.06, lambda _: fire()),
    "waterfall": (0.3, _waterfall),
    "grove": (0.2, partial(_trees, tropical=False)),
    "oasis": (0.18, partial(_trees, tropical=True)),
    "island": (0.08, lambda m: moved(m.mound(1.2, 0.6, _CRAG), 1.2) + m.mound(1.8, 1, _TURF)),
    "ship": (0.26, ship),
    "wreck": (0.18, partial(ship, wrecked=True)),
}
