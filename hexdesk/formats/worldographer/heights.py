"""Telling the heights that a GM set from those that came with the terrain.

Worldographer puts plains at 1,000 beside swamp at 100, and its generator scatters every hex by
hundreds. Taken as feet, that would make each field a lookout or a pit. So a hex follows its
terrain's height unless it stands out from its kind, and then it keeps the difference.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.world.things import Terrain
from hexdesk.world.world import NO_ELEVATION, UNPAINTED, Layer

_PLAINS = 1000
_STOCK_BY_FAMILY = {
    "wetland": (100, 1000),
    "hills": (2000,),
    "desert": (2000, 1000),
    "waste": (2000, 1000),
    "cold": (1000, 2000, 5000, 6000),
    "mountains": (5000, 6000, 12_000),
}
_STOCK_ELSEWHERE = (1000, 200, 100, 2000)
_UNSET = 1  # and below: depth classes, blanks and scripts' zeros
_ENOUGH_TO_BE_USUAL = 3
_STOCK_VOTES = 10  # a plateau may outnumber the rest of its terrain
_MOST_ODD_NUMBERS = 12  # people type round ones


def is_scattered(elevations: NDArray[Any]) -> bool:
    """Whether a generator made these heights."""
    values = np.unique(elevations[elevations > _UNSET])
    return int(np.count_nonzero(values % 5)) > _MOST_ODD_NUMBERS


def as_written(elevations: NDArray[Any]) -> NDArray[Any]:
    """An ELEVATION layer of the file's numbers, taken as feet."""
    feet = np.where(elevations > _UNSET, np.minimum(elevations, MAX_ELEVATION), NO_ELEVATION)
    return feet.astype(Layer.ELEVATION.dtype)


def edited_heights(
    elevations: NDArray[Any], ids: NDArray[Any], terrains: Mapping[int, Terrain]
) -> NDArray[Any]:
    """An ELEVATION layer that is blank but for the hexes that the GM raised or lowered."""
    layer = np.full(ids.shape, NO_ELEVATION, Layer.ELEVATION.dtype)
    order = np.argsort(ids, axis=None, kind="stable")
    keys, starts = np.unique(ids.take(order), return_index=True)
    scripted = np.count_nonzero(elevations) * 2 < elevations.size
    for key, cells in zip(keys.tolist(), np.split(order, starts[1:]), strict=True):
        if key == UNPAINTED:
            continue
        terrain, values = terrains[key], elevations.take(cells)
        usual = _usual(terrain, values)
        edited = (values != usual) & (values > _UNSET)
        if scripted and usual <= _UNSET:  # amid zeros, a number can only mean feet
            feet = values[edited]
        else:
            feet = _relative_feet(
                values[edited], usual if usual > _UNSET else _stock(terrain)[0], terrain
            )
        layer.put(cells[edited], feet.clip(0 if terrain.water else -_PLAINS, MAX_ELEVATION))
    return layer


def _stock(terrain: Terrain) -> tuple[int, ...]:
    return _STOCK_BY_FAMILY.get(terrain.family, _STOCK_ELSEWHERE)


def _usual(terrain: Terrain, values: NDArray[Any]) -> float:
    """The elevation that this terrain is painted with. Users' own terrains have their own."""
    distinct, counts = np.unique(values, return_counts=True)
    stock = np.isin(distinct, _stock(terrain)) | (distinct <= _UNSET)
    votes = counts * np.where(stock, _STOCK_VOTES, counts >= _ENOUGH_TO_BE_USUAL)
    return float(distinct[votes.argmax()] if votes.any() else _stock(terrain)[0])


def _relative_feet(values: NDArray[Any], usual: float, terrain: Terrain) -> NDArray[Any]:
    """Foot for foot, but a lowered hill or a raised swamp first comes level with the plains."""
    plains = min(usual, _PLAINS)
    between = np.interp(values, (plains - 1, usual), (0, terrain.height))
    above = np.maximum(values - max(usual, _PLAINS), 0)
    feet: NDArray[Any] = between + above + np.minimum(values - plains, 0)
    return feet.round()
