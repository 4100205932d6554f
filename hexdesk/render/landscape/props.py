"""The shapes of ships, bridges, fires and travellers."""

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
    PLASTER,
    SLATE,
    STONE,
    THATCH,
    TIMBER,
    Mason,
)
from hexdesk.render.landscape.shading import rgb


def ship(mason: Mason, wrecked: bool = False) -> Figure:
    hull = Facet(
        polygon(-0.5, -0.62 + 0.27j, -0.35 + 0.25j, -0.33 + 0.17j, 0.4 + 0.16j, 0.7 + 0.27j, 0.45),
        TIMBER * 0.8,
        0.4,
    )
    masts = Facet(np.concatenate([box(-0.2, -0.18, 0.8), box(0.14, 0.16, 1)]), DARK)
    if wrecked:
        return [at._replace(polygons=at.polygons * (0.8 + 0.25j)) for at in (masts, hull)]
    sail = polygon(-0.2, -0.14 + 0.2j, -0.16 + 0.4j, 0.16 + 0.4j, 0.23 + 0.2j, 0.2, 0.04j)
    sails = np.concatenate(
        [sail * 0.9 - 0.2 + 0.32j, sail * 1.1 + 0.15 + 0.24j, sail * 0.55 + 0.15 + 0.72j]
    )
    return [masts, Facet(sails, PLASTER, LIT, edged=True), hull]


def bridge(mason: Mason) -> Figure:
    deck = np.linspace(-1.7, 1.7, 11)
    span = Facet(polygon(-1.7, *(deck + 1j * (1 - 0.2 * deck**2)), 1.7), STONE, 0.7, edged=True)
    arches = ((-0.95, 0.26, 0.48), (0, 0.42, 0.72), (0.95, 0.26, 0.48))
    return [
        span,
        *(at for x, half, top in arches for at in moved(mason.gate(half, top, SLATE * 0.6), x)),
    ]


def fire() -> Figure:
    feet = np.array([-0.24, -0.1, 0.04, 0.2])
    tips = feet * 1.2 + 1j * np.array([0.5, 0.8, 1, 0.58])
    logs = blades(np.array([-0.5, 0.5]), np.array([0.5, -0.5]) + 0.22j, 0.07, 0)
    flames = (
        Facet(
            blades(feet * size + 0.08j, tips * size + 0.08j, 0.16 * size, 0.5),
            rgb(colour),
            GLOWING,
            1,
        )
        for colour, size in (("#e8581c", 1), ("#ffa838", 0.72), ("#fff0b0", 0.4))
    )
    return [Facet(logs, TIMBER * 0.6, SHADE), *flames]


def traveller(cloak: str, staff: bool) -> Figure:
    """Seen from behind."""
    side = np.array(
        [0.2 + 0.2j, 0.16 + 0.5j, 0.14 + 0.72j, 0.055 + 0.82j, 0.075 + 0.9j, 0.045 + 0.98j, 1.01j]
    )
    left = -side.conj()[::-1] - np.linspace(0, 0.3, 7) ** 2
    legs = np.concatenate([box(-0.09, -0.025, 0.3), box(0.03, 0.095, 0.3)])
    held = polygon(0.1 + 0.72j, 0.27 + 0.62j, 0.27 + 0.56j, 0.1 + 0.56j)
    gear = (
        [Facet(box(0.25, 0.272, 1.15), TIMBER * 0.7), Facet(held, rgb(cloak), 0.1)]
        if staff
        else [
            Facet(blobs(0.6j, 0.115, 1.3), TIMBER),
            Facet(blobs(0.76j, 0.15, 0.3), THATCH, 0.6, 1),
        ]
    )
    return [
        Facet(legs, DARK),
        Facet(polygon(*side, *left, 0.16j), rgb(cloak) * 0.85, SHADE),
        Facet(polygon(*left, -0.07 + 0.18j, -0.03 + 0.8j), rgb(cloak), 0.9, 1),
        *gear,
    ]
