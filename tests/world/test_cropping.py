import random

import numpy as np
import pytest

from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import to_arrays
from hexdesk.world.cropping import CropPreview
from hexdesk.world.reshape import reshape
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer
from tests.support import adorn, random_world


def census(world):
    counts = {"sites": len(world.sites), "labels": len(world.labels)}
    counts["hex notes"] = sum(bool(key.notes) for key in world.key.values())
    for layer, words in ((Layer.TERRAIN, "painted hexes"), (Layer.GM_ONLY, "GM-only hexes")):
        counts[words] = np.count_nonzero(world.layers[layer])
    return counts


@pytest.mark.parametrize("seed", range(20))
def test_the_preview_counts_what_the_crop_removes(seed):
    rng = random.Random(seed)
    adorn(rng, world := random_world(rng))
    grid = Grid.covering(world.grid, Area(*(at + rng.randint(-2, 2) for at in world.grid.area)))
    preview = CropPreview(world, {}, to_arrays([]))
    told = {loss.plural: loss.number for loss in preview.losses(grid)}
    before, paths, old = census(world), world.paths.ordered(), world.grid
    for edit in reshape(world, grid):
        edit.apply()
    for things, count in census(world).items():
        assert told.get(things, 0) == before[things] - count
    for kind in {*PathKind, *(path.kind_name.lower() for path in paths.values())}:
        alike = {key: at.hexes for key, at in paths.items() if at.kind_name.lower() == kind}
        kept = [hexes for key, hexes in alike.items() if key in world.paths]
        cut = [one for one in kept if any(old.contains(at) > grid.contains(at) for at in one)]
        assert told.get(f"{kind}s", 0) == len(alike) - len(kept)
        assert told.get(f"{kind}s in part", 0) == len(cut)
