"""What a picture's legend lists."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.export.extent import area_in, cut_out, overlap
from hexdesk.export.furniture.samples import draw_site, draw_site_building, draw_terrain, draw_way
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area, Box
from hexdesk.grid.hexes import ORIGIN, Bools
from hexdesk.render.annotations.placement import Annotation
from hexdesk.render.annotations.sites import SiteAnnotator
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.glyphs.slots import GLYPH_ZOOM
from hexdesk.render.lines.hairlines import has_hairline
from hexdesk.render.lines.own_kinds import draw_sample
from hexdesk.render.reader.site_table import SiteTable
from hexdesk.render.scene import Scene
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.world.catalogue import kind_of, known_kind
from hexdesk.world.things import PathKind, Site, Terrain
from hexdesk.world.world import Layer

_MOST_ENTRIES = 150


class LegendEntry(NamedTuple):
    """A name, and a function that draws its sample."""

    name: str
    # Draws in the square from -1 to 1.
    sample: Callable[[QPainter], None]


def legend_of(scene: Scene, box: Box, zoom: float) -> list[LegendEntry]:
    """Terrains, paths and sites, each by name: the GM's own order might tell players something."""
    area = overlap(area_in(scene.world.grid, box), scene.world.grid.area)
    if area is None:
        return []
    entries = [*_terrains(scene, area, zoom), *_paths(scene, area, zoom), *_sites(scene, box, zoom)]
    if (left_out := len(entries) - _MOST_ENTRIES + 1) > 1:
        entries[-left_out:] = [LegendEntry(f"and {left_out:,} more", lambda painter: None)]
    return [LegendEntry(one_line(name) or "Unnamed", sample) for name, sample in entries]


def _art_key(terrain: Terrain) -> str:
    return terrain.art.sort_key() if terrain.art else ""


def _terrains(scene: Scene, area: Area, zoom: float) -> list[LegendEntry]:
    world = scene.world
    present = np.zeros(2**16, bool)
    present[cut_out(world, world.layers[Layer.TERRAIN], area)[~_pictured(scene, area)]] = True
    terrains = filter(None, map(world.terrains.get, np.flatnonzero(present).tolist()))
    looks = {
        (one.name.casefold(), one.name, one.colour, one.look, one.water, _art_key(one)): one
        for one in terrains
        if one.look != "none"
    }
    return [
        LegendEntry(one.name, partial(draw_terrain, scene, one, zoom))
        for _, one in sorted(looks.items())
    ]


def _pictured(scene: Scene, area: Area) -> Bools:
    """Where a picture under the map takes the place of the terrain."""
    if scene.cutouts:
        return scene.cutouts.hiding(area).astype(bool)
    rows, columns = np.ogrid[area.top : area.bottom + 1, area.left : area.right + 1]
    pictured = np.zeros((rows.size, columns.size), bool)
    picture = scene.shows("backdrop") and BackdropPicture.of(scene.world)
    if picture and picture.pyramid.opaque:
        left, top, right, bottom = area_in(scene.world.grid, picture.box)
        pictured = (top <= rows) & (rows <= bottom) & (left <= columns) & (columns <= right)
    return pictured


def _paths(scene: Scene, area: Area, zoom: float) -> list[LegendEntry]:
    world = scene.world
    if not scene.shows("paths"):
        return []
    ways = sorted(
        way
        for way, mask in world.shown_paths.masks.items()
        if scene.shows("paths", way.gm_only)
        and cut_out(world, mask, area).any()
        and (zoom >= GLYPH_ZOOM or has_hairline(way))
    )
    names = {way.name for way in ways if not way.own}
    if cut_out(world, world.layers[Layer.BORDERS], area).any():
        names.add(PathKind.BORDER.value)
    if zoom >= GLYPH_ZOOM and cut_out(world, world.layers[Layer.CLIFFS], area).any():
        names.add("cliff")
    entries = [LegendEntry(at.title(), partial(draw_way, scene.style, at)) for at in sorted(names)]
    return entries + [
        LegendEntry(own.name, partial(draw_sample, scene.style, own))
        for own in dict.fromkeys(way.own for way in ways if way.own)
    ]


def _sites(scene: Scene, box: Box, zoom: float) -> Iterator[LegendEntry]:
    world, kinds, any_secret = scene.world, set(), False

    @cache
    def marker_of(kind: str, icon: str | None) -> Annotation | None:
        """Small hexes leave out the lesser kinds, and have badges in place of buildings."""
        specimen = SiteTable(world, [Site(hex=ORIGIN, kind=kind, icon=icon)])
        return next(iter(SiteAnnotator(scene, specimen, zoom).sites_in(0, 0)), None)

    for site in world.sites.values():
        x, y = world.grid.spot(site.hex, site.sextant)
        secret = scene.is_secret(site)
        inside = box.left < x < box.right and box.top < y < box.bottom
        if inside and scene.shows("sites", secret) and marker_of(site.kind, None):
            unknown = site.kind == UNKNOWN_KIND
            name = "Unknown or rumoured" if unknown else kind_of(site).title
            kinds.add((name, UNKNOWN_KIND if unknown else known_kind(site), site.icon or ""))
            any_secret |= secret
    for name, kind, icon in sorted(kinds):
        if (marker := marker_of(kind, icon or None)) and marker.building:
            yield LegendEntry(name, partial(draw_site_building, marker.building))
        else:
            picture = world.pictures.get(icon)
            yield LegendEntry(name, partial(draw_site, scene.style, kind, False, picture))
    if any_secret:
        yield LegendEntry("Hidden or secret", partial(draw_site, scene.style, "place", True, None))
