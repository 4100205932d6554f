"""Reading a scene's arrays into patches."""

import math
import zlib
from collections.abc import Callable
from functools import cache, cached_property, partial

import numpy as np
from PySide6.QtGui import QColor

from hexdesk.grid.grid import Area, Box
from hexdesk.grid.hexes import Ints
from hexdesk.grid.layout import Layout
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.glyphs.library import look_masses, look_numbers
from hexdesk.render.glyphs.slots import GLYPH_ZOOM
from hexdesk.render.glyphs.tile_art import ART_REACH, ArtVariant, art_digest, variants_of
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.graphics.colours import Pixels, as_tint, mixed, packed
from hexdesk.render.lines.borders import SECRET_REGION
from hexdesk.render.lines.realms import realm_code, realm_washed
from hexdesk.render.lines.river_flow import FLOW_REACH, river_orders
from hexdesk.render.patches.patch import Mass, Patch, Plane, Surface, cut, shifted
from hexdesk.render.reader.site_table import SiteTable
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.table import stamp_table
from hexdesk.render.style.map_style import Wash
from hexdesk.render.style.palette import washed
from hexdesk.render.style.seasons import seasonal_land
from hexdesk.world.changes import Topic
from hexdesk.world.paths import Way
from hexdesk.world.things import Site
from hexdesk.world.world import NO_ELEVATION, UNPAINTED, Layer

_HEIGHT_TINTS = {
    -500: "#4f8f9c",
    0: "#7fb77e",
    100: "#d5dc8c",
    300: "#efc673",
    1000: "#d98d54",
    3000: "#a55a48",
    8000: "#9c8496",
    16000: "#ffffff",
}
_TERRAIN_TINT = 0.72
# Beyond this stride, nearly every dot would find an odd hex between samples, which is just noise.
_MOST_SEARCHED_STRIDE = 4

# The middles and half sizes of the markers and names in a box at a zoom, all in map units.
AnnotationBoxes = Callable[[Box, float], tuple[Points, Points]]


class SceneReader:
    """Gives the patch for any area of a scene. Call `refresh` after every edit."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.style = scene, scene.style
        grid = scene.world.grid
        # Not the grid itself, whose extent changes for players: caches use this as their key.
        self.layout = Layout(
            orientation=grid.orientation, shifted=grid.shifted, numbering=grid.numbering
        )
        self.annotations_in: AnnotationBoxes | None = None  # set by the caller
        whole = scene.shows("backdrop") and not (scene.for_players or scene.is_plan)
        self.picture = BackdropPicture.of(scene.world) if whole else None
        self._read_terrains()

    def refresh(self, topics: set[Topic]) -> None:
        if Topic.TERRAINS in topics:
            self._read_terrains()
        if Topic.SITES in topics and "sites" in vars(self):
            self.sites = SiteTable(self.scene.world, self._shown_sites(), self.sites)
        if Topic.REGIONS in topics:
            vars(self).pop("_region_tints", None)
            vars(self).pop("_region_codes", None)
            vars(self).pop("_realm_codes", None)

    def _read_terrains(self) -> None:
        scene = self.scene
        terrains = scene.world.terrains
        # Tables by terrain id, with one more entry for what lies outside the map.
        self.outside = max(terrains, default=0) + 1
        fog, paper = (scene.background, Surface.OUTSIDE), (self.style.paper, Surface.BLANK)
        blank = fog if scene.for_players else paper
        self.colours: Pixels = np.full(self.outside + 1, packed(blank[0]))
        self.surfaces = np.full(self.outside + 1, blank[1], np.uint8)
        self.colours[-1], self.surfaces[-1] = packed(scene.background), Surface.OUTSIDE
        self.heights = np.zeros(self.outside + 1, np.int16)
        self._looks = np.zeros(self.outside + 1, np.uint8)
        self._sketches = np.zeros(self.outside + 1, np.uint8)  # one more than the look's number
        self._tints: Pixels = np.zeros(self.outside + 1, np.uint32)
        self.art_reach = ART_REACH if scene.has_art else 0.0
        self.arts: dict[int, list[ArtVariant]] = {}  # by `art_digest`
        self._art_digests = np.zeros(self.outside + 1, np.uint64)
        self._unread_art = {key: one.art for key, one in terrains.items() if key and one.art}
        for key, terrain in terrains.items():
            if key != UNPAINTED:
                self.colours[key] = packed(terrain.colour)
                self.surfaces[key] = Surface.WATER if terrain.water else Surface.LAND
                self.heights[key] = terrain.height
                self._looks[key] = look_numbers().get(terrain.look, 0) * scene.shows("glyphs")
                if terrain.sketched:
                    self._sketches[key], self._looks[key] = self._looks[key] + 1, 0
                self._tints[key] = self.colours[key] * (terrain.look != "none")
        self.masses = look_masses(self.style.glyphs.looks).take(self._looks)
        self.masses[list(self._unread_art)] = Mass.NONE
        self.peaks = self._looks * (self.masses == Mass.RANGE)  # the looks of ranges
        ground = self.style.ground
        distant = ground.distant or ground
        self._near_colours = self._washed(ground.land, ground.water)
        self._distant_colours = self._washed(distant.land, distant.water)

    def _read_art(self, terrain: Ints) -> None:
        """Load the art of the terrains in view, and no more, as a tile set can be large."""
        world = self.scene.world
        for key in self._unread_art.keys() & set(np.unique(terrain).tolist()):
            art = self._unread_art.pop(key)
            if variants := variants_of(art, world.grid, world.pictures):
                self.arts[art_digest(art)] = variants
                self._art_digests[key], self._looks[key] = art_digest(art), 0

    def _washed(self, land: Wash, water: Wash) -> Pixels:
        colours = self.colours.copy()
        for surface, wash in ((Surface.LAND, land), (Surface.WATER, water)):
            chosen = self.surfaces == surface.value
            colours[chosen] = washed(colours[chosen], wash)
            if self.style.season and surface is Surface.LAND:
                colours[chosen] = seasonal_land(colours[chosen], self.style.season)
        return colours

    def colours_at(self, zoom: float) -> Pixels:
        """The terrains' colours as the style has them."""
        distant = self.style.ground.distant
        colours = self._distant_colours if distant and zoom < distant.zoom else self._near_colours
        if zoom < GLYPH_ZOOM and self._sketches.any():  # too far out to draw a sketch, so it pales
            pale = mixed(colours, packed(self.style.sketch.paper), 0.65)
            return np.where(self._sketches, pale, colours)
        return colours

    def ways(self) -> dict[Way, Plane]:
        masks = self.scene.world.shown_paths.masks
        return {way: masks[way] for way in masks if self.scene.shows("paths", way.gm_only)}

    def has_river(self, area: Area) -> bool:
        rivers = (mask for way, mask in self.ways().items() if way.is_river)
        return any(self.cut(mask, area).any() for mask in rivers)

    @property
    def borders(self) -> Plane | None:
        return self.scene.world.layers[Layer.BORDERS] if self.scene.shows("paths") else None

    def cut(self, layer: Plane, area: Area, outside: int = 0, stride: int = 1) -> Plane:
        """Every `stride`th cell of an area, which may reach beyond the map."""
        return cut(layer, shifted(area, self.scene.world.grid.area), outside, stride)

    def ground(self, area: Area, stride: int = 1) -> tuple[Ints, Plane]:
        """Indices into the terrain tables, and elevations."""
        layers = self.scene.world.layers
        terrain = self._terrain(area, stride).astype(np.int64)
        chosen = self.cut(layers[Layer.ELEVATION], area, NO_ELEVATION, stride)
        usual = self.heights.take(terrain, mode="clip")
        return terrain, np.where(chosen == NO_ELEVATION, usual, chosen)

    def _terrain(self, area: Area, stride: int) -> Plane:
        """Sample the terrain. A skipped hex unlike both its samples wins, so thin strokes show."""
        layer = self.scene.world.layers[Layer.TERRAIN]
        if not 1 < stride <= _MOST_SEARCHED_STRIDE:
            return self.cut(layer, area, self.outside, stride)
        left, top, right, bottom = area
        wider = Area(left, top, right + stride, bottom + stride)
        samples = self.cut(layer, wider, self.outside, stride)
        own, terrain = samples[:-1, :-1], samples[:-1, :-1].copy()
        for step in range(1, stride):
            for x, y, following in ((step, 0, samples[:-1, 1:]), (0, step, samples[1:, :-1])):
                moved = Area(left + x, top + y, right + x, bottom + y)
                skipped = self.cut(layer, moved, UNPAINTED, stride)
                lost = (skipped != own) & (skipped != following) & (skipped != UNPAINTED)
                np.copyto(terrain, skipped, where=lost)
        return terrain

    def tinted(
        self, colours: Pixels, terrain: Ints, elevation: Plane, area: Area, stride: int = 1
    ) -> Pixels:
        """The colours under the scene's height and region overlays."""
        if self.scene.heights:
            tints = _height_tints().take(elevation.view(np.uint16))
            surface = self.surfaces.take(terrain, mode="clip")
            for tinted, share in ((Surface.LAND, 0.75), (Surface.WATER, 0.2)):
                colours = np.where(surface == tinted.value, mixed(colours, tints, share), colours)
        if self.scene.regions:
            tints = self._regions(area, stride)
            colours = np.where(tints, mixed(colours, tints, 0.24), colours)
        return colours

    def tinted_picture(
        self, colours: Pixels, terrain: Ints, elevation: Plane, area: Area, stride: int = 1
    ) -> Pixels:
        """Like `tinted`, for the colours of a backdrop, which may get the terrain's tint too."""
        if self.scene.terrain_tint:
            tints = self._tints.take(terrain, mode="clip")
            colours = np.where(tints, mixed(colours, tints, _TERRAIN_TINT), colours)
        return self.tinted(colours, terrain, elevation, area, stride)

    def patch(self, area: Area, detailed: bool, zoom: float = math.inf) -> Patch:
        """Only a `detailed` patch has the planes that glyphs' clearance and rivers' widths need."""
        scene, world = self.scene, self.scene.world
        wide = area.grown(FLOW_REACH if detailed else 0)
        terrain, elevation = self.ground(wide)
        surface = self.surfaces.take(terrain, mode="clip")
        shown = surface != Surface.OUTSIDE.value
        colours = self.colours_at(zoom).take(terrain, mode="clip")
        if (realms := self.realms(wide)) is not None:
            colours = realm_washed(colours, realms := realms * shown)
        colours = self.tinted(colours, terrain, elevation, wide)
        usual = self.heights.take(terrain, mode="clip").astype(np.int32)
        if self.art_reach and self._unread_art:
            self._read_art(terrain)
        planes: dict[str | Way, Plane] = {
            "surface": surface,
            "colour": colours,
            "look": self._looks.take(terrain, mode="clip"),
            "elevation": elevation * shown,
            "raised": (elevation - usual) * shown,
        }
        planes["mass"] = look_masses(self.style.glyphs.looks).take(planes["look"])
        masks: dict[str | Way, Plane | None] = {
            "cliffs": world.layers[Layer.CLIFFS],
            "borders": self.borders,
            "gm_only": world.layers[Layer.GM_ONLY] if scene.shows("gm_only") else None,
            "level": scene.levels,
        }
        masks.update(self.ways().items())
        for name, mask in masks.items():
            if mask is not None:
                planes[name] = self.cut(mask, wide) * shown
        if scene.regions:
            planes["region_tint"] = self._regions(wide) * shown
        if world.regions and scene.shows("regions") and not scene.for_players:
            regions = self.cut(world.layers[Layer.REGION], wide)
            planes["region_code"] = self._region_codes.take(regions, mode="clip")
        if realms is not None:
            planes["realm"] = realms
        if self._sketches.any():
            planes["sketch"] = self._sketches.take(terrain, mode="clip")
        if self.art_reach:
            planes["art"] = self._art_digests.take(terrain, mode="clip")
        if scene.has_stamps:
            planes["stamps"] = stamp_table(world).digests(wide)
        if scene.cutouts:
            planes["cutout"] = scene.cutouts.digests(wide)
        if self.picture and (scene.terrain_tint or scene.heights or scene.regions):
            blend = partial(self.tinted_picture, terrain=terrain, elevation=elevation, area=wide)
            planes["tint"] = as_tint(blend, terrain.shape)
        patch = Patch(self.layout, wide, planes, self.style)
        if detailed:
            planes["spots"] = self._spots(patch) * shown
            planes["flow"] = river_orders(patch)
        return patch

    def realms(self, area: Area, stride: int = 1) -> Pixels | None:
        """The `realm_code` of each hex, or None if the area shows no realm."""
        if self._realm_codes is None:
            return None
        realms = self.cut(self.scene.world.layers[Layer.REALM], area, 0, stride)
        return self._realm_codes.take(realms, mode="clip") if realms.any() else None

    @cached_property
    def _realm_codes(self) -> Pixels | None:
        regions = self.scene.world.regions
        codes = np.zeros(max(regions, default=0) + 2, np.uint32)
        for key, region in regions.items():
            if region.colour and self.scene.shows("realms", region.gm_only):
                codes[key] = realm_code(region)
        return codes if codes.any() else None

    def _regions(self, area: Area, stride: int = 1) -> Pixels:
        regions = self.cut(self.scene.world.layers[Layer.REGION], area, 0, stride)
        return self._region_tints.take(regions, mode="clip")

    @cached_property
    def _region_tints(self) -> Pixels:
        regions = self.scene.world.regions
        tints = np.zeros(max(regions, default=0) + 2, np.uint32)
        for key, region in regions.items():
            code = zlib.crc32(region.name.encode(errors="replace"))
            tints[key] = QColor.fromHsv(code % 360, 150 + (code >> 12) % 70, 225).rgb()
        return tints

    @cached_property
    def _region_codes(self) -> Pixels:
        """By region id: a hash of its name, since a patch holds no ids."""
        regions = self.scene.world.regions
        codes = np.zeros(max(regions, default=0) + 2, np.uint32)
        for key, region in regions.items():
            if self.scene.shows("regions", region.gm_only):
                code = zlib.crc32(region.name.encode(errors="replace")) | 3
                codes[key] = code if region.gm_only else code ^ SECRET_REGION
        return codes

    def _spots(self, patch: Patch) -> Plane:
        """Which sextants hold a site, as an edge mask with a seventh bit for the centre."""
        columns, rows = self.sites.columns, self.sites.rows
        left, top, right, bottom = patch.area
        near = (columns >= left) & (columns <= right) & (rows >= top) & (rows <= bottom)
        spots = np.zeros(patch.shape, np.uint8)
        bits = (1 << self.sites.spots[near]).astype(np.uint8)
        np.bitwise_or.at(spots, (rows[near] - top, columns[near] - left), bits)
        return spots

    @cached_property
    def sites(self) -> SiteTable:
        return SiteTable(self.scene.world, self._shown_sites())

    def _shown_sites(self) -> list[Site]:
        scene = self.scene
        sites = [*scene.world.sites.snapshot().values(), *scene.movers]
        if not scene.shows("sites", gm_only=True):
            sites = [site for site in sites if scene.shows("sites", scene.is_secret(site))]
        return sites


@cache
def _height_tints() -> Pixels:
    """The tint of every elevation, indexed by its 16 bits."""
    feet = np.arange(2**16, dtype=np.uint16).view(np.int16)
    stops = np.array([packed(colour) for colour in _HEIGHT_TINTS.values()])
    tints = np.full(2**16, 0xFF000000, np.uint32)
    for shift in (0, 8, 16):
        tints |= np.interp(feet, list(_HEIGHT_TINTS), stops >> shift & 255).astype("u4") << shift
    return tints
