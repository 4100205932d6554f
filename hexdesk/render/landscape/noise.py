"""Square textures of noise that repeat, and looking values up in grids."""

from functools import cache
from typing import Any

import numpy as np

from hexdesk.render.landscape.shading import F, Floats

SIDE = 256


def _standard(values: Floats) -> Floats:
    scaled: Floats = ((values - values.mean()) / values.std()).astype(F)
    return scaled


@cache
def _octave(number: int) -> Floats:
    """Blobs of one size: four across the texture in octave 0, and twice as many in each next."""
    waves, wanted = np.hypot(np.fft.fftfreq(SIDE)[:, None], np.fft.rfftfreq(SIDE)), 4 << number
    phases = np.exp(2j * np.pi * np.random.default_rng(number).random(waves.shape))
    return _standard(np.fft.irfft2(phases * np.exp(-(((waves * SIDE / wanted - 1) / 0.4) ** 2))))


@cache
def soft() -> Floats:
    return _standard(_octave(0) + 0.4 * _octave(1))


@cache
def rough() -> Floats:
    return _standard(np.sum([_octave(at) * 0.6**at for at in range(5)], axis=0))


@cache
def ridged() -> Floats:
    return _standard(np.sum([-np.abs(_octave(at)) * 0.48**at for at in range(4)], axis=0))


@cache
def billows() -> Floats:
    """Round heaps with creases between them, as on a cloud."""
    rng, total = np.random.default_rng(7), np.zeros((SIDE, SIDE), F)
    for cells, weight in ((8, 1), (16, 0.5), (32, 0.22)):
        size = SIDE // cells
        within = (np.arange(size, dtype=F) + 0.5) / size
        middles, nearest = rng.random((2, cells, 1, cells, 1), F), np.ones(1, F)
        for across, down in np.ndindex(3, 3):
            x, y = np.roll(middles, (1 - across, 1 - down), (1, 3))
            x, y = x + (across - 1) - within[:, None, None], y + (down - 1) - within
            nearest = np.minimum(nearest, x * x + y * y)
        total -= weight * nearest.reshape(SIDE, SIDE)
    return _standard(total)


@cache
def lit_billows() -> Floats:
    """As seen with the light from above."""
    return _standard(1.3 * billows() - np.roll(billows(), 4, axis=1))


def sample(grid: Floats, x: Any, y: Any) -> Floats:
    """Between the cells of a square grid, which repeats. Its side is a power of two."""
    side = len(grid)
    left, top = np.floor(x), np.floor(y)
    across, down = x - left, y - top
    cell = (left.astype(np.intp) & side - 1) * (side + 1) + (top.astype(np.intp) & side - 1)
    flat = _wrapped(grid)
    near, far = flat.take(cell), flat[side + 1 :].take(cell)
    near += (flat[1:].take(cell) - near) * down
    far += (flat[side + 2 :].take(cell) - far) * down
    between: Floats = near + (far - near) * across
    return between


def _wrapped(grid: Floats) -> Floats:
    wider = np.empty((len(grid) + 1,) * 2, grid.dtype)
    wider[:-1, :-1], wider[-1, :-1] = grid, grid[0]
    wider[:, -1] = wider[:, 0]
    return wider.ravel()


def nearest(grid: Floats, x: Any, y: Any) -> Floats:
    """Quicker than `sample`, for cells no larger than a pixel or two. Coordinates are positive."""
    side = len(grid)
    cells = (x.astype(np.intp) & side - 1) * side + (y.astype(np.intp) & side - 1)
    values: Floats = grid.take(cells)
    return values
