"""The likeness of a clipping that follows the pointer during a move or a paste."""

import numpy as np

from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Layout
from hexdesk.render.graphics.colours import premultiplied
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.style.palette import INK, ROAD_EDGE, STREAM
from hexdesk.world.clipping import Clipping
from hexdesk.world.shapes import Shape
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer

_MOST_MARKS = 400  # of sites, and of steps of paths: more would slow the drag and clutter it


class Ghost:
    def __init__(self, layout: Layout, clipping: Clipping, grip: Hex | None = None) -> None:
        """Held by `grip`, or else its middle. It may have been copied from another layout."""
        q, r, terrains = clipping.q, clipping.r, clipping.terrains
        self.clipping, self.shape = clipping, Shape.of(layout, q, r)
        self.grip = grip or Hex(round(q.mean()), round(r.mean()))
        colours = np.zeros(max(terrains, default=0) + 1, np.uint32)
        colours[list(terrains)] = [
            premultiplied(terrain.colour, 0.85) for terrain in terrains.values()
        ]
        self._pixels = np.zeros(self.shape.grid.shape, np.uint32)
        cells = self.shape.grid.indices_inside(q, r)
        self._pixels.put(cells, colours.take(clipping.layers[Layer.TERRAIN], mode="clip"))

    def draw(self, overlay: Overlay, at: Hex) -> None:
        there, paths, sites = (
            overlay.shifted(at.minus(self.grip)),
            self.clipping.paths,
            self.clipping.sites,
        )
        there.fill_grid(self.shape.grid, self._pixels)
        if sum(len(path.hexes) for path in paths) <= _MOST_MARKS:
            for path in paths:
                there.trail(path.hexes, STREAM if path.kind is PathKind.RIVER else ROAD_EDGE, 2)
        if len(sites) <= _MOST_MARKS:
            for site in sites.values():
                there.dot(there.layout.spot(site.hex, site.sextant), INK)
        there.shape(self.shape, SELECTED, 0)
