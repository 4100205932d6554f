"""Marks on the GM's map for the sites that a sketch invents or misplaces."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF

from hexdesk.render.markers.badges import site_badge
from hexdesk.render.overlays.overlay import SEXTANTS_FROM, Overlay
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.sight.knowledge import Knowledge
from hexdesk.ui.theme import picture_icon
from hexdesk.world.catalogue import players_title
from hexdesk.world.things import Site
from hexdesk.world.world import World

_NAME_PX = 150


def draw_believed_sites(overlay: Overlay, world: World, knowledge: Knowledge) -> None:
    """Those on a party's map, so that the GM knows where the players mean to go."""
    if overlay.camera.scale >= SEXTANTS_FROM:
        found = knowledge.found.near(*overlay.reach()).items()
        draw_false_sites(overlay, world, ((key, at.site) for key, at in found if at.site.sketched))


def draw_false_sites(overlay: Overlay, world: World, sites: Iterable[tuple[int, Site]]) -> None:
    """Of these ids and sites, those that are not where they are drawn."""
    for key, site in sites:
        true = world.sites.get(key)
        if true and true.hex == site.hex:
            continue
        spot = world.grid.spot(site.hex, site.sextant)
        if true:
            overlay.segments([world.grid.spot(true.hex, true.sextant), spot], GM_ONLY, 1.5)
        overlay.badge(spot, picture_icon(site_badge(site.kind, 26, gm_only=True).image), 1)
        if overlay.camera.scale >= SEXTANTS_FROM:
            below = overlay.point(spot) + QPointF(0, min(0.31 * overlay.camera.scale, 26) + 14)
            overlay.plate(below, f"False: {players_title(site)}", GM_ONLY, _NAME_PX)
