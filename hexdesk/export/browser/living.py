"""The light and the party's tracks, which the page draws itself so that a step repaints no more."""

from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from hexdesk.export.browser.showing import Showing
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, Ints
from hexdesk.render.graphics.colours import mixed, packed
from hexdesk.sight.knowledge import CROSSED, SEARCHED, sextant_mask

# For what is remembered and what is in sight. They multiply names too, so they are gentler than
# the projector's.
_LIGHTS = {
    "dawn": ("#dcd4ee", "#ffecd8"),
    "day": ("#ececf0", "#ffffff"),
    "dusk": ("#c8bfe6", "#ffdcc4"),
    "night": ("#97a4d2", "#bcc6e6"),
}
_FIRE, _GLOOM = "#ffe6c0", "#9aa8c0"
_MOST_LIT = 1500  # hexes; with more in sight, all is lit alike


def living_parts(showing: Showing) -> dict[str, Any]:
    reckoning, grid = showing.view.reckoning, showing.scene.world.grid
    parts: dict[str, Any] = {"light": _light(showing), "trail": [], "sextants": []}
    if reckoning and showing.tracks:
        parts["trail"] = [
            np.round([grid.centre(*at) for at in move], 2).tolist() for move in reckoning.trail
        ]
        cells = np.flatnonzero(reckoning.sextants)
        marks = zip(_centres(grid, cells), reckoning.sextants.take(cells).tolist(), strict=True)
        parts["sextants"] = [mark for at, bits in marks for mark in _sextants(grid, at, bits)]
    return parts


def _light(showing: Showing) -> dict[str, Any] | None:
    view = showing.view
    if not (showing.lit and view.ambience):
        return None
    light, gloom = view.ambience.light, 0.3 * view.ambience.weather.strength
    shade, lit = (
        QColor(int(mixed(np.array([packed(colour)]), packed(_GLOOM), gloom)[0])).name()
        for colour in _LIGHTS[light]
    )
    cells = np.flatnonzero(view.reckoning.in_sight if view.reckoning else ())
    sight = _centres(view.map.world.grid, cells) if len(cells) <= _MOST_LIT else []
    fire = _FIRE if light == "night" and view.marker else None
    return {"shade": shade if sight else lit, "lit": lit, "sight": sight, "fire": fire}


def _centres(grid: Grid, cells: Ints) -> list[list[float]]:
    centres: list[list[float]] = np.transpose(grid.centre(*grid.hexes(cells))).round(2).tolist()
    return centres


def _sextants(grid: Grid, centre: list[float], bits: int) -> list[tuple[list[float], float, bool]]:
    every = sextant_mask(DIRECTIONS)
    crossed, searched = bits >> CROSSED & every, bits >> SEARCHED & every
    marked = searched if crossed == every else searched | crossed  # all six say only "visited"
    return [
        (centre, round(grid.angle(at), 3), bool(searched >> at & 1))
        for at in DIRECTIONS
        if marked >> at & 1
    ]
