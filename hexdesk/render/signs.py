"""Which markers, names and labels a zoom shows, how large, and where each would like to stand."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from hexdesk.grid.grid import Box
from hexdesk.render.arcs import bent
from hexdesk.render.fonts import Face
from hexdesk.render.gazetteer import ROAMING_STEPS, RegionSpot, SiteTable, places_over
from hexdesk.render.lettering import Style, arc_radius, text_ems, wrapped
from hexdesk.render.marker import party_radius, pin_head, stands_aside
from hexdesk.render.placement import SITE_REACH, ZOOM_STEP, Sign, kept_inside
from hexdesk.render.scene import Scene
from hexdesk.world.things import Label, Site

# From this zoom every marker is shown, small enough to keep to its own part of its hex.
ALL_MARKERS_ZOOM = 19
# These are indexed by a site's rank. Zooms are logical pixels per map unit.
_MARKER_ZOOM = np.array([0, 11, 5.5, 1.9])
_NAME_ZOOM = (0, 14, 11, 3.3)
_RADIUS = (0, 0.31, 0.36, 0.43)  # map units
_LEAST_RADIUS = (0, 8, 9.5, 11)  # pixels, unless the hexes are tiny
_NAME_PIXELS = (0, 13, 14, 16)

_SPOT_RADIUS = 0.27
_LARGEST_RADIUS = 30
_MOST_IN_A_SQUARE = 16  # more names than this would hide the map, and take long to place
_PROJECTOR = 1.35
SMALLEST_TEXT = 12
LABELS_FROM_PX = 4.5
LABEL_EMS = 28  # the longest line
LABEL_STYLES = {  # the size is in map units
    "place": (Face.PLACE, 0.38),
    "water": (Face.WATER, 0.52),
    "region": (Face.REGION, 0.52),
}


def label_px(label: Label, zoom: float) -> float:
    """The size of its em, before it is raised to the smallest legible one."""
    return LABEL_STYLES[label.style][1] * label.size * min(zoom, 110)


class _Tier(IntEnum):
    MARKER = 0
    GREAT_NAME = 1
    LESSER_MARKER = 2
    LABEL = 3
    NAME = 4
    REGION = 5


class SignMaker:
    def __init__(self, scene: Scene, sites: SiteTable, zoom: float) -> None:
        self._scene, self._table, self._zoom = scene, sites, zoom
        look = self._look = scene.style
        self._inks = {Face.WATER: look.text.water, Face.REGION: look.text.region}
        self._boost = _PROJECTOR if scene.for_players else 1.0
        # A player's map is sparse, so it can keep its sites from further away.
        self._eagerness = 2.0 if scene.for_players else 1.0
        self._extent = Box(*(side * zoom for side in scene.world.grid.box()))
        self.party = self._party()
        shown = np.flatnonzero(_MARKER_ZOOM[sites.ranks] <= zoom * self._eagerness)
        at = sites.points[shown] * zoom / SITE_REACH
        squares = np.floor(at.real).astype(int) * 2**24 + np.floor(at.imag).astype(int)
        order = np.argsort(squares)
        keys, starts = np.unique(squares[order], return_index=True)
        self._shown = shown[order].tolist()
        runs = map(slice, starts.tolist(), [*starts[1:].tolist(), None])
        self._by_square = dict(zip(keys.tolist(), runs, strict=False))

    def sites_in(self, column: int, row: int) -> Iterator[Sign]:
        sites, ranks = self._table.sites, self._table.ranks
        indices = self._shown[self._by_square.get(column * 2**24 + row, slice(0))]
        ordered = sorted((_importance(sites[index], ranks[index]), index) for index in indices)
        if self._zoom < ALL_MARKERS_ZOOM:
            del ordered[_MOST_IN_A_SQUARE:]
        spots = [(sites[index].hex, sites[index].sextant) for _, index in ordered]
        sharers, seen, names = Counter(spots), Counter[object](), 0
        for (importance, index), spot in zip(ordered, spots, strict=True):
            marker = self._marker(index, importance, seen[spot], sharers[spot])
            seen[spot] += 1
            yield marker
            if names < _MOST_IN_A_SQUARE and (name := self._name(index, marker)):
                names += 1
                yield name

    def labels(self, regions: list[RegionSpot]) -> Iterator[Sign]:
        shows = self._scene.shows
        labels = [one for one in self._scene.world.labels.values() if shows("names", one.gm_only)]
        regions = [spot for spot in regions if shows("names", spot.region.gm_only)]
        signs = [*map(self._label, labels, count()), *map(self._region, regions)]
        return (sign for sign in signs if sign)

    def _party(self) -> Sign | None:
        """The room that its marker takes at any zoom of this step."""
        world, place, zoom = self._scene.world, self._scene.party, self._zoom
        if place is None:
            return None
        anchor = complex(*world.grid.centre(*place)) * zoom
        half = (party_radius(zoom * ZOOM_STEP) + 1) * (1 + 1j)
        heads = (pin_head(zoom), pin_head(zoom * ZOOM_STEP)) if stands_aside(world, place) else ()
        return Sign((), anchor, half, (0,), "party", parts=(0, *heads), settled=True, place=0)

    def _marker(self, index: int, importance: tuple[Any, ...], turn: int, sharers: int) -> Sign:
        site, rank, zoom = self._table.sites[index], int(self._table.ranks[index]), self._zoom
        anchor = complex(self._table.points[index]) * zoom
        alone, close = self._table.alone[index], zoom >= ALL_MARKERS_ZOOM
        radius = (_RADIUS[rank] * self._boost**0.5 if alone else _SPOT_RADIUS) * zoom
        if alone or not close:
            least = min(_LEAST_RADIUS[rank] * self._boost, 0.75 * zoom if close else 2.5 + zoom / 2)
            radius = max(radius, least)
        if sharers > 1 and close:  # in a ring that fits the one spot
            ring = _SPOT_RADIUS * zoom / (1 + math.sin(math.pi / sharers))
            radius = _SPOT_RADIUS * zoom - ring
            anchor += cmath.rect(ring, math.tau * (turn / sharers + 0.5))
        radius = max(min(radius, _LARGEST_RADIUS * _RADIUS[rank] / _RADIUS[1]), 2)
        gm_only = self._scene.is_secret(site)
        tier = _Tier.MARKER if close or rank == 3 else _Tier.LESSER_MARKER
        marker = Sign(
            (tier, (*importance, turn)), anchor, radius * (1 + 1j), (0,), site.kind, gm_only=gm_only
        )
        marker.icon = self._scene.world.pictures.get(site.icon or "")
        if close:
            marker.settled, marker.place = True, 0
        return marker

    def _name(self, index: int, marker: Sign) -> Sign | None:
        site, rank, zoom = self._table.sites[index], int(self._table.ranks[index]), self._zoom
        if zoom * self._eagerness < _NAME_ZOOM[rank] or not self._scene.shows("names"):
            return None
        text, style = self._lettered(site.name, Face.PLACE, 8, marker.gm_only)
        growth = 0.88 if zoom < 19 else 1.1 if zoom < 52 else 1.35
        px = round(_NAME_PIXELS[rank] * growth * self._boost)
        half = text_ems(text, style.face) * px / 2 + 2
        room = SITE_REACH - _SPOT_RADIUS * zoom
        around = _around(marker.half.real, half, crowded=not self._table.alone[index])
        if self.party and abs(apart := self.party.anchor - marker.anchor) < 2 * zoom:
            # Rather than vanish while the party is there, a name steps round its marker.
            clear = self.party.half.real + abs(apart) * (ZOOM_STEP - 1)
            around += (apart + place for place in _around(clear, half, crowded=True))
        places = tuple(
            place
            for place in around
            if abs(place.real) + half.real < room and abs(place.imag) + half.imag < room
        )
        precedence = _Tier.GREAT_NAME if rank == 3 else _Tier.NAME, marker.precedence[1]
        if not text or not places:
            return None
        style = style._replace(px=px, halo=1.27 * style.halo)
        return Sign(precedence, marker.anchor, half, places, text, style, marker=marker)

    def _label(self, label: Label, number: int) -> Sign | None:
        face, px = LABEL_STYLES[label.style][0], label_px(label, self._zoom) * self._boost**0.5
        if px < LABELS_FROM_PX:
            return None
        text, style = self._lettered(label.text, face, LABEL_EMS, label.gm_only)
        curve = label.curve if abs(label.curve) >= 1 else 0
        style = style._replace(px=self._legible(px), angle=label.angle % 360, curve=curve)
        point = complex(*self._scene.world.grid.centre(*label.hex)) + complex(*label.offset)
        precedence = (
            _Tier.LABEL,
            (-label.size, *label.__dict__.values(), number),
        )  # twins differ last
        sign = self._text(precedence, point, text, style)
        if sign and self._scene.pinned_labels:
            sign.settled, sign.place = True, 0
        return sign

    def _region(self, spot: RegionSpot) -> Sign | None:
        text, style = self._lettered(spot.region.name, Face.REGION, 16, spot.region.gm_only)
        span = 0.7 * min(spot.width, 2.4 * math.sqrt(spot.hexes))
        px = max(span / max(text_ems(text, style.face).real, 6), 0.36) * self._zoom
        if px < 9 and self._zoom < _NAME_ZOOM[1]:
            return None
        style = style._replace(px=self._legible(min(px, 30 * self._boost)))
        precedence = _Tier.REGION, (-spot.hexes, spot.point.real, spot.point.imag)
        if not text:
            return None
        half = text_ems(text, style.face) * style.px / 2 + 2
        step = max(half.imag, min(0.4 * self._zoom, 24))
        further = partial(places_over, self._scene.world, spot, self._zoom, half.real, step)
        anchor, roam = spot.point * self._zoom, ROAMING_STEPS * step
        sign = Sign(precedence, anchor, half, (0,), text, style, further=further, roam=roam)
        own, edge = sign.envelope, self._extent
        spare = (
            own.left - edge.left,
            own.top - edge.top,
            edge.right - own.right,
            edge.bottom - own.bottom,
        )
        # The players' map has no edge to keep within.
        return sign if self._scene.for_players or min(spare) >= 0 else kept_inside(sign, edge, 1)

    def _lettered(self, text: str, face: Face, ems: float, gm_only: bool) -> tuple[str, Style]:
        """The text in lines, and its style but for the size."""
        look = self._look
        ink = look.secrets.ink if gm_only else self._inks.get(face, look.ink)
        text = wrapped(text, face, ems)
        if text and gm_only and look.secrets.shaped:
            text, face = f"[{text}]", Face.SECRET
        halo = 0.11 * look.text.halo_width
        return text, Style(face, 0, ink, halo, halo_colour=look.halo, halo_opacity=look.text.halo)

    def _legible(self, px: float) -> int:
        return round(max(px, SMALLEST_TEXT * self._boost))

    def _text(
        self, precedence: tuple[object, ...], point: complex, text: str, style: Style
    ) -> Sign | None:
        if not text:
            return None
        half = text_ems(text, style.face) * style.px / 2 + 2
        heading = cmath.rect(1, math.radians(style.angle))
        step = 1j * heading * max(half.imag, 0.25 * self._zoom)
        places = [step * steps for steps in (0, 1, -1, 2, -2, 3, -3, 4, -4)]
        parts: tuple[complex, ...] = (0,)
        if style.angle or style.curve:
            parts, half = _chain(half, heading, arc_radius(text, style) if style.curve else None)
        return Sign(precedence, point * self._zoom, half, tuple(places), text, style, parts=parts)


def _chain(
    half: complex, heading: complex, radius: float | None
) -> tuple[tuple[complex, ...], complex]:
    """The middles and the half size of upright boxes that cover slanting or curved text."""
    count = math.ceil(half.real / half.imag)
    link = half.real / count
    middles = [complex(link * (2 * i + 1 - count)) for i in range(count)]
    links = [bent(middle, radius) if radius else (middle, 1 + 0j) for middle in middles]
    turns = [(abs((heading * turn).real), abs((heading * turn).imag)) for _, turn in links]
    across = max(link * cos + half.imag * sin for cos, sin in turns)
    down = max(link * sin + half.imag * cos for cos, sin in turns)
    return tuple(heading * middle for middle, _ in links), complex(across, down)


def _importance(site: Site, rank: int) -> tuple[Any, ...]:
    """Lowest first. Scrambling keeps short the chains of signs that depend on each other."""
    scrambled = (site.hex.q * 7919 + site.hex.r * 6271) % 101
    look = site.name, site.kind, site.visibility, site.icon or ""
    return -int(rank), scrambled, site.hex, site.sextant or 0, *look


def _around(radius: float, half: complex, crowded: bool) -> list[complex]:
    """Below, above, right, left, and in a crowded hex also the corners."""
    across, down = radius + half.real + 1, radius + half.imag + 0.01
    places = [1j * down, -1j * down, across, -across]
    if crowded:
        places += [complex(x * across, y * down) for y in (0.6, -0.6, 1, -1) for x in (1, -1)]
    return places
