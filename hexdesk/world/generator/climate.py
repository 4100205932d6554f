"""Warmth and rain, each from about 0 to about 1."""

from dataclasses import dataclass

import numpy as np

from hexdesk.world.generator.lattice import Array
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.generator.relief import MOUNTAINS, Relief
from hexdesk.world.generator.sampling import Sampler
from hexdesk.world.generator.target import TargetArea


@dataclass
class ClimateFields:
    """The warmth and the rain of each cell of the lattice."""

    warmth: Array
    rain: Array


def make_climate(target: TargetArea, recipe: Recipe, relief: Relief) -> ClimateFields:
    lattice, scale = target.lattice, target.scale
    sampler = Sampler(lattice, recipe.seed, "weather")
    # How much of the way from the ice to the tropics the map covers.
    breadth = float(np.interp(target.span, (0, 25, 90, 400), (0.05, 0.21, 0.6, 0.9)))
    rows, columns = lattice.grid.shape
    southward = np.repeat(np.linspace(-0.5, 0.5, rows, dtype=np.float32), columns)
    warmth = breadth * (southward + 0.1 * sampler.noise(max(target.span / 7, 2), 1.5, 0.65))
    warmth += 0.11 + 0.86 * recipe.warmth + sampler.rng.uniform(-0.15, 0.06) * (1 - breadth)
    warmth -= 0.03 * relief.tier.astype(np.float32)

    rain = 0.155 / scale**0.3 * sampler.noise(2.3 * scale**0.8, 1, 0.7)
    rain += 0.19 * breadth * sampler.noise(max(target.span / 8, 3), target.span / 40 + 1)
    rain += 0.07 * lattice.nearness(relief.sea | relief.lake, round(2 * scale))
    windward = 1 if sampler.rng.random() < 0.7 else -1
    high = (relief.tier == MOUNTAINS).reshape(rows, columns)
    rain += 0.12 * _downwind(high[:, ::-windward], 3 * scale)[:, ::-windward].ravel()
    rain -= 0.26 * _downwind(high[:, ::windward], 7 * scale)[:, ::windward].ravel()
    if relief.land.any():
        rain -= rain[relief.land].mean()
    rain += 0.1 + 0.8 * recipe.wetness
    return ClimateFields(warmth, rain)


def _downwind(high: Array, reach: float) -> Array:
    """1 just to the right of high ground, fading to 0 over `reach` columns."""
    columns = np.arange(high.shape[1], dtype=np.float32)
    last_high = np.maximum.accumulate(np.where(high, columns, -reach), axis=1)
    shade: Array = np.maximum(1 - (columns - last_high) / reach, 0) * ~high
    shade[1:-1] = (shade[:-2] + shade[1:-1] + shade[2:]) / 3  # or each row is a stripe of its own
    return shade
