"""What a renderer is asked to draw."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex
from hexdesk.render.backdrop.cutouts import Cutouts
from hexdesk.render.style.loading import map_style
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.seasons import seasonal_style
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import plan_box, point_of
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import World

if TYPE_CHECKING:  # it needs shapely
    from hexdesk.render.plans.opened import OpenedPicture

# What the GM can hide, by name, with its words in a menu.
LAYERS = {
    "backdrop": "the picture under the map",
    "glyphs": "terrain glyphs",
    "grid": "the hex grid",
    "paths": "paths",
    "regions": "region outlines",
    "realms": "realms",
    "stamps": "stamps",
    "sites": "sites",
    "names": "names and labels",
    "gm_only": "GM-only things",
}


@dataclass(frozen=True)
class Scene:
    """A world, and how to show it. After editing the world in place, tell the renderer."""

    world: World
    # The players' look: unpainted hexes and all beyond the map are fog, and there are no numbers.
    for_players: bool = False
    # The GM's look, of a world that was built without its secrets.
    public: bool = False
    # A `Level` per hex, shaped like the world's layers. None draws the map without any veil.
    levels: NDArray[np.uint8] | None = None
    numbers: bool = True
    sextants: bool = False
    # Tints the ground by elevation and prints the heights, for the elevation tool.
    heights: bool = False
    # Tints and outlines the regions, for the region tool.
    regions: bool = False
    # The colour around the GM's map. None leaves it to the style.
    desk: str | None = None
    # Names from `LAYERS`.
    hidden: frozenset[str] = frozenset()
    # Washes each hex's terrain colour over the picture under the map, for the terrain tools.
    terrain_tint: bool = False
    # Draws every label exactly where it was put, even over others, for the label tool.
    pinned_labels: bool = False
    # Names keep clear of the party's marker here. The caller draws the marker itself.
    party: Hex | None = None
    # Drawn like the world's sites. The GM's window draws movers itself, so that a step is quick.
    movers: tuple[Site, ...] = ()
    # Names keep clear of these too, where an export draws its ornaments.
    covered: tuple[Box, ...] = ()
    # The picture under the players' map, whose world has none.
    cutouts: Cutouts | None = None
    # Of a plan: the part that the party knows. None draws the GM's without any veil.
    opened: Outline | None = None
    opened_picture: "OpenedPicture | None" = None  # in place of `cutouts`
    # Colours the land and the trees: a kind of season, or `seasons.SNOW`.
    season: str = ""

    @property
    def is_plan(self) -> bool:
        return self.world.settings.plan

    @property
    def extent(self) -> Box:
        """Of a plan: the GM's picture, or all that the players have of it."""
        if not self.for_players:
            return plan_box(self.world)
        points = [point_of(self.world.grid, site) for site in self.world.sites.values()]
        notes = (at for at in self.world.labels.values() if at.style in ("note", "pin"))
        points += (point_of(self.world.grid, note) for note in notes)
        points += (self.opened.box[:2], self.opened.box[2:]) if self.opened else ()
        xs, ys = zip(*points or [(0, 0), (16, 9)], strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def style(self) -> MapStyle:
        return seasonal_style(map_style(self.world.settings.style), self.season)

    @property
    def background(self) -> str:
        """The colour of all that lies beyond the map."""
        return self.style.knowledge.fog if self.for_players else self.desk or self.style.desk

    @property
    def for_gm(self) -> bool:
        return not (self.for_players or self.public)

    @property
    def has_buildings(self) -> bool:
        return not (self.world.settings.badges or self.is_plan)

    @property
    def has_art(self) -> bool:
        return self.shows("glyphs") and any(one.art for one in self.world.terrains.values())

    @property
    def has_stamps(self) -> bool:
        return self.shows("stamps") and bool(self.world.stamps)

    def shows(self, layer: str, gm_only: bool = False) -> bool:
        """Whether a thing on one of the `LAYERS` is drawn."""
        return layer not in self.hidden and not (gm_only and "gm_only" in self.hidden)

    def is_secret(self, site: Site) -> bool:
        """Whether a site is marked as GM-only. All on the players' map have been found."""
        return site.visibility is not Visibility.ORDINARY and not self.for_players
