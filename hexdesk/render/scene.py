"""What a renderer is asked to draw."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hexdesk.render.palette import FOG
from hexdesk.world.world import World

# What the GM can hide, by name, with its title in a menu.
LAYERS = {
    "glyphs": "Terrain glyphs",
    "grid": "Hex grid",
    "paths": "Paths",
    "sites": "Sites",
    "names": "Names and labels",
    "gm_only": "GM-only things",
}


@dataclass(frozen=True)
class Scene:
    world: World
    # The players' look: unpainted hexes and all beyond the map are fog, and there are no numbers.
    for_players: bool = False
    # A `Level` per hex, shaped like the world's layers. None draws the map without any veil.
    levels: NDArray[np.uint8] | None = None
    numbers: bool = True
    sextants: bool = False
    # Tints the ground by elevation and prints the heights, for the elevation tool.
    heights: bool = False
    # Tints and outlines the regions, for the region tool.
    regions: bool = False
    # The colour around the GM's map.
    desk: str = "#d8d2c4"
    # Names from `LAYERS`.
    hidden: frozenset[str] = frozenset()

    @property
    def backdrop(self) -> str:
        """The colour of all that lies beyond the map."""
        return FOG if self.for_players else self.desk
