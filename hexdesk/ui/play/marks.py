"""The journey on the GM's map: trails, both positions, sextants covered, route and preview."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import DIRECTIONS, ORIGIN, Hex, from_arrays
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.markers.badges import draw_party
from hexdesk.render.overlays.overlay import SEXTANTS_FROM, Overlay
from hexdesk.render.style.palette import GM_ONLY, INK, PARTY, WATER_INK
from hexdesk.rules.state import Journey
from hexdesk.rules.view import View
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import CROSSED, LEVEL_BITS, SEARCHED, Knowledge, sextant_mask
from hexdesk.world.world import World

_TRAIL_HEXES = 50
_ALL_SIX = sextant_mask(DIRECTIONS)
_FOUND = "#2c7a3f"
_COVERED = "#b5700a"


def draw_tracks(
    overlay: Overlay, campaign: Campaign, route: list[Hex], preview: View | None
) -> None:
    """What lies on the ground, beneath markers and names."""
    if preview:
        seen = from_arrays(*preview.hexes)
        overlay.fill(seen, "#ffe9a0", 0.3)
        overlay.outline(seen, _COVERED)
    if overlay.camera.scale >= SEXTANTS_FROM:
        _draw_covered(overlay, campaign.world, campaign.knowledge)
    if journey := campaign.journey_here:
        _draw_trails(overlay, journey)
        overlay.trail(route, WATER_INK, 3)


def draw_tokens(overlay: Overlay, campaign: Campaign) -> None:
    world, knowledge = campaign.world, campaign.knowledge
    if overlay.camera.scale >= SEXTANTS_FROM:
        _draw_findings(overlay, world, knowledge)
    for place in knowledge.rumours:
        # In the upper left corner, since a site's name goes below it.
        overlay.tag(overlay.point(world.grid.toward(place, 5.5, 0.7)), "?", WATER_INK)
    if journey := campaign.journey_here:
        if journey.lost:
            radius = min(max(overlay.camera.scale * 0.36, 11), 40)
            overlay.ring(journey.believed, GM_ONLY, radius, 3, dashed=True)
            overlay.tag(overlay.centre(journey.believed), "?", GM_ONLY)
        draw_party(
            overlay.painter, overlay.camera, world.grid, journey.hex, style=world.settings.style
        )


def reach_into(box: Box, x: Any, y: Any) -> Any:
    """Whether hexes with these centres reach into a box."""
    return (x > box.left - 1) & (x < box.right + 1) & (y > box.top - 1) & (y < box.bottom + 1)


def _draw_trails(overlay: Overlay, journey: Journey) -> None:
    """Back to where they were put down or came onto this map."""
    true: list[Hex] = []
    believed: list[Hex] = []
    for footfall in reversed(journey.trail[-_TRAIL_HEXES:]):
        place = footfall.hex.minus(footfall.error)
        if footfall.map != journey.map or (true and true[-1].distance(place) > 1):
            break
        if len(believed) == len(true) and (not true or believed[-1] != true[-1]):
            believed.append(footfall.hex)  # back to where they last knew their place
        true.append(place)
    overlay.trail(believed, GM_ONLY, 3, dotted=True)
    overlay.trail(true, PARTY, 2.5)


def _draw_covered(overlay: Overlay, world: World, knowledge: Knowledge) -> None:
    """Bars on the sextants crossed (one) and searched (two)."""
    known, box = knowledge.known, overlay.camera.box
    covered = known.values >> LEVEL_BITS != 0
    q, r = unpack(known.keys[covered])
    x, y = world.grid.centre(q, r)
    shown = reach_into(box, x, y)
    bits, camera = known.values[covered][shown], overlay.camera
    crossed, searched = bits >> CROSSED & _ALL_SIX, bits >> SEARCHED
    # A game without sextants crosses them all at once, which says no more than "visited".
    marked = searched | np.where(crossed == _ALL_SIX, 0, crossed)
    layout = Layout(orientation=world.grid.orientation)
    for sextants, radius in ((marked, 0.8), (searched, 0.66)):
        for sextant in DIRECTIONS:
            if (has_bar := sextants >> sextant & 1 == 1).any():
                bar = _bar(layout, sextant, radius, camera.scale, camera.ratio)
                across, down = layout.toward(ORIGIN, sextant, radius)
                at = camera.to_screen(x[shown][has_bar] + across, y[shown][has_bar] + down)
                corners = (np.array(at) * camera.ratio - bar.width() / 2).round() / camera.ratio
                for left, top in corners.T.tolist():
                    overlay.painter.drawImage(QPointF(left, top), bar)


@lru_cache(maxsize=24)
def _bar(layout: Layout, sextant: int, radius: float, scale: float, ratio: float) -> QImage:
    """Stamping a picture is many times quicker than stroking each bar of a long journey."""
    side = math.ceil((scale * 0.5 + 8) * ratio)
    image = clear_image(side, side)
    image.setDevicePixelRatio(ratio)
    camera = Camera(*layout.toward(ORIGIN, sextant, radius), scale, side / ratio, side / ratio)
    with painting(image) as painter:
        Overlay(painter, camera, layout).edge_marks([(ORIGIN, sextant)], radius, _COVERED)
    return image


def _draw_findings(overlay: Overlay, world: World, knowledge: Knowledge) -> None:
    """A tick beside each site that the players know."""
    box = overlay.camera.box
    for site_id, site in world.sites.near(*overlay.reach()).items():
        known, cued = knowledge.knows(site_id, site), site_id in knowledge.cues
        if (known or cued) and reach_into(box, *world.grid.centre(*site.hex)):
            x, y = world.grid.spot(site.hex, site.sextant)
            corner = overlay.point((x + 0.13, y - 0.13)) + QPointF(5, -5)
            if known:
                overlay.tick(corner, _FOUND)
            else:
                overlay.tag(corner, "?", INK)
