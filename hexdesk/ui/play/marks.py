"""The journey on the GM's map: trails, both positions, sextants covered, route and preview."""

from itertools import groupby

from PySide6.QtCore import QPointF

from hexdesk.grid.hexes import DIRECTIONS, Hex, from_arrays
from hexdesk.render.marker import draw_party
from hexdesk.render.overlays import SEXTANTS_FROM, Overlay
from hexdesk.render.palette import GM_ONLY, INK, PARTY, WATER_INK
from hexdesk.rules.state import Play
from hexdesk.rules.view import View
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import CROSSED, LEVEL_BITS, SEARCHED, sextant_mask
from hexdesk.world.world import World

_TRAIL_STEPS = 150
_ALL_SIX = sextant_mask(DIRECTIONS)
_FOUND = "#2c7a3f"
_COVERED = "#b5700a"


def draw_tracks(
    overlay: Overlay, world: World, play: Play, route: list[Hex], preview: View | None
) -> None:
    """What lies on the ground, beneath markers and names."""
    if preview:
        seen = from_arrays(*preview.hexes)
        overlay.fill(seen, "#ffe9a0", 0.3)
        overlay.outline(seen, _COVERED)
    if overlay.camera.scale >= SEXTANTS_FROM:
        _draw_covered(overlay, world, play)
    if play.journey:
        _draw_trails(overlay, play)
        overlay.trail(route, WATER_INK, 3)


def draw_tokens(overlay: Overlay, world: World, play: Play) -> None:
    if overlay.camera.scale >= SEXTANTS_FROM:
        _draw_findings(overlay, world, play)
    for place in play.knowledge.rumours:
        overlay.tag(overlay.point(world.grid.toward(place, 3.5, 0.7)), "?", WATER_INK)
    if journey := play.journey:
        if journey.lost:
            radius = min(max(overlay.camera.scale * 0.36, 11), 40)
            overlay.ring(journey.believed, GM_ONLY, radius, 3, dashed=True)
            overlay.tag(overlay.centre(journey.believed), "?", GM_ONLY)
        draw_party(overlay.painter, overlay.camera, world.grid, journey.hex)


def _draw_trails(overlay: Overlay, play: Play) -> None:
    true: list[Hex] = []
    believed: list[Hex] = []
    for key in reversed(range(max(len(play.journal) - _TRAIL_STEPS, 0), len(play.journal))):
        entry = play.journal[key]
        true.append(entry.hex)
        if len(believed) == len(true) - 1 and (not believed or believed[-1] != true[-2]):
            believed.append(entry.believed)  # back to where they last knew their place
        if entry.step.verb in ("start", "put"):
            break
    overlay.trail([place for place, _ in groupby(believed)], GM_ONLY, 3, dotted=True)
    overlay.trail([place for place, _ in groupby(true)], PARTY, 2.5)


def _draw_covered(overlay: Overlay, world: World, play: Play) -> None:
    """Bars on the sextants crossed (one) and searched (two)."""
    known, box = play.knowledge.known, overlay.camera.box
    covered = known.values >> LEVEL_BITS != 0
    q, r = unpack(known.keys[covered])
    x, y = world.grid.centre(q, r)
    shown = (x > box.left - 1) & (x < box.right + 1) & (y > box.top - 1) & (y < box.bottom + 1)
    marks: dict[bool, list[tuple[Hex, int]]] = {False: [], True: []}
    for place, bits in zip(
        from_arrays(q[shown], r[shown]), known.values[covered][shown].tolist(), strict=True
    ):
        crossed = bits >> CROSSED & _ALL_SIX
        # A game without sextants crosses them all at once, which says no more than "visited".
        marked = bits >> SEARCHED | (0 if crossed == _ALL_SIX else crossed)
        for sextant in DIRECTIONS:
            if marked >> sextant & 1:
                marks[bool(bits >> SEARCHED >> sextant & 1)].append((place, sextant))
    overlay.edge_marks([*marks[False], *marks[True]], 0.8, _COVERED)
    overlay.edge_marks(marks[True], 0.66, _COVERED)


def _draw_findings(overlay: Overlay, world: World, play: Play) -> None:
    """A tick beside each site that the players know."""
    box = overlay.camera.box
    middle = world.grid.hex_at(overlay.camera.x, overlay.camera.y)
    reach = int((box.right - box.left + box.bottom - box.top) / 3) + 2
    for site_id, finding in play.knowledge.found.items():
        site = world.sites.get(site_id)
        if site and site.hex.distance(middle) <= reach:
            x, y = world.grid.spot(site.hex, site.sextant)
            corner = overlay.point((x + 0.13, y - 0.13)) + QPointF(5, -5)
            if finding.nameless:
                overlay.tag(corner, "?", INK)
            else:
                overlay.tick(corner, _FOUND)
