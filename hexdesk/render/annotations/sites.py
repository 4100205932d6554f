"""Makes the annotations of sites: which markers and names a zoom shows, how large, and where."""

import cmath
import math
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtGui import QColor, qGray

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Bools, Floats, Ints
from hexdesk.render.annotations.lettered import boxes_over, gap_unit, name_middle, shaped
from hexdesk.render.annotations.placement import CELL_PX, ZOOM_STEP, Annotation, Cell, reach_of
from hexdesk.render.graphics.canvas import Points
from hexdesk.render.graphics.images import checked_size
from hexdesk.render.markers.badges import faded_ink, party_covers_site, party_radius, pin_head
from hexdesk.render.markers.buildings import Building, building_of
from hexdesk.render.reader.site_table import SiteTable
from hexdesk.render.scene import Scene
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.sketch import style_for
from hexdesk.render.text.fonts import FACES, Face, can_be_spaced
from hexdesk.render.text.lettering import TextStyle, wrapped
from hexdesk.sight.players import LAST_SEEN
from hexdesk.world.things import Lettering, Site

# From this zoom every marker is shown, small enough to keep to its own part of its hex.
ALL_MARKERS_ZOOM = 19
# These are indexed by a site's rank. Zooms are logical pixels per map unit.
_MARKER_ZOOM = np.array([0, 11, 5.5, 1.9])
NAME_ZOOM = (0, 14, 11, 3.3)
_RADIUS = (0, 0.31, 0.36, 0.43)  # map units
_LEAST_RADIUS = (0, 8, 9.5, 11)  # pixels, unless the hexes are tiny
_BUILDING_SCALE = (
    0,
    4.7,
    3.6,
    2.9,
)  # a building's map unit, in radii of the badge that it replaces
_CROWDED_GROWTH = (0, 1.55, 1.7, 1.9)  # the most that it may exceed that badge in a crowded hex
_NAME_PIXELS = (0, 13, 14, 16)

_USUAL_MILES, _FINEST = 6, 6  # the zooms above suit such hexes, and ones so many times finer
_SPOT_RADIUS = 0.27
_LARGEST_RADIUS = 30
_SMALLEST_BUILDING = 4.2  # in place of a badge with a smaller radius, it would be a blot
_MOST_IN_A_CELL = 16  # more names than this would hide the map, and take long to place
_NAME_EMS = 8  # the width at which a name wraps
_PLACED_PIXELS = 7, 200  # the least and the most to the em of a name that the GM has sized
_LEAST_CONTRAST = 60  # of 255, between a colour that the GM has chosen and its halo
_PROJECTOR_FACTOR = 1.35
_NARROW_HALO = 0.14  # ems, which fit between the lines of two names
SITE_INFLUENCE = 2  # map units within which a site or the party affects other sites' annotations


class Priority(IntEnum):
    """Which kind of annotation gets a place first: the lowest."""

    MARKER = 0
    PLACED_NAME = 1
    MAJOR_NAME = 2
    MINOR_MARKER = 3
    LABEL = 4
    NAME = 5
    REGION = 6
    PATH_NAME = 7


class _Row(NamedTuple):
    """The sites in one row of cells, ordered by cell and then by sort key."""

    columns: list[int]
    indices: Ints
    crowds: Ints


def marks_sites(scene: Scene, zoom: float) -> bool:
    return bool(_marked_ranks(scene, zoom)[1:].any())


def pin_radius(zoom: float) -> float:
    return min(max(1.1 * zoom, 11), 18)


def site_building(scene: Scene, site: Site, look: MapStyle) -> Building | None:
    """None for a site that has a badge."""
    if not scene.has_buildings or site.sighting or site.sketched:
        return None
    if site.icon and (icon := scene.world.pictures.get(site.icon)) and checked_size(icon):
        return None
    # By its name, which stays the same wherever a lost party's chart puts it.
    variant = zlib.crc32(site.name.encode(errors="replace"))
    return building_of(site.kind, scene.is_secret(site), look, variant)


def size_factor(scene: Scene) -> float:
    """The players' annotations are larger, to be read from across a room."""
    return _PROJECTOR_FACTOR if scene.for_players else 1.0


def styled_text(
    text: str,
    face: Face,
    ems: float,
    gm_only: bool,
    look: MapStyle,
    lettering: Lettering | None = None,
) -> tuple[str, TextStyle]:
    """The wrapped text, and its style with the size and shape still to be set."""
    style, font = _style(face, gm_only, look), lettering and lettering.font
    text = wrapped(text, (FACES[font] if font else face.in_style(look)).suited_to(text), ems)
    # Where its colour cannot tell that it is GM-only, brackets do.
    bracketed = style.face is Face.SECRET or (gm_only and lettering and lettering.colour)
    if lettering:
        spacing = lettering.spacing if can_be_spaced(text) else 0
        style = style._replace(face=FACES[font] if font else style.face, spacing=spacing)
        if ink := lettering.colour:
            pale = abs(qGray(QColor(ink).rgb()) - qGray(QColor(look.halo).rgb())) < _LEAST_CONTRAST
            style = style._replace(ink=ink, halo_colour=look.ink if pale else look.halo)
    if (suited := style.face.suited_to(text)) is not style.face:
        style = style._replace(face=suited)
    return f"[{text}]" if text and bracketed else text, style


def half_size(text: str, style: TextStyle) -> complex:
    """Half the room that text takes. A wide halo needs more, or it would cover its neighbours."""
    spare = max(style.halo - _NARROW_HALO, 0) * (1 + 1j)
    return (style.ems(text) + spare) * style.px / 2 + 2


class SiteAnnotator:
    """Makes one zoom's markers and names of sites, a cell at a time."""

    def __init__(self, scene: Scene, sites: SiteTable, zoom: float) -> None:
        self._scene, self._table, self._zoom = scene, sites, zoom
        self._look, self._factor, self._close = (
            scene.style,
            size_factor(scene),
            zoom >= ALL_MARKERS_ZOOM or scene.is_plan,
        )
        self._shown = np.flatnonzero(_marked_ranks(scene, zoom)[sites.ranks])
        self._depths = sites.points.imag[self._shown] * zoom
        self._rows: dict[int, _Row] = {}
        reach_zoom = zoom * _zoom_factor(scene)
        self._named = [reach_zoom >= least and scene.shows("names") for least in NAME_ZOOM]
        self._radii = [[self._radius(rank, alone) for alone in (False, True)] for rank in range(4)]
        growth = 0.88 if zoom < 19 and not scene.is_plan else 1.1 if zoom < 52 else 1.35
        self._name_pixels = [round(px * growth * self._factor) for px in _NAME_PIXELS]
        self._gap_unit = gap_unit(zoom) * self._factor**0.5
        self.party = self._party()

    def cells_reaching(self, box: Box) -> list[Cell]:
        """The cells of sites whose names the GM has placed, and which may reach a box."""
        at, reach = self._placed_names
        if not len(at):
            return []
        near = (box.left < at.real + reach) & (at.real - reach < box.right)
        near &= (box.top < at.imag + reach) & (at.imag - reach < box.bottom)
        cells = (at[near] / CELL_PX).tolist()
        return [(math.floor(cell.real), math.floor(cell.imag)) for cell in cells]

    @cached_property
    def _placed_names(self) -> tuple[Points, Floats]:
        """Their sites' points, and more than they can reach from there, without measuring."""
        table, reaches = self._table, []
        indices = self._shown[table.has_placed_name[self._shown]]
        for site in map(table.sites.__getitem__, indices.tolist()):
            assert site.lettering and site.lettering.offset
            ems = 2 * _NAME_EMS + min(len(site.name) + 2, 80) * max(site.lettering.spacing, 0)
            gap = max(map(abs, site.lettering.offset)) * self._gap_unit
            reaches.append(gap + 1.3 * ems * self._placed_px(site.lettering, 3) + self._zoom)
        return table.points[indices] * self._zoom, np.array(reaches)

    def sites_in(self, column: int, row: int) -> Iterator[Annotation]:
        chosen = self._chosen(column, row)
        spots = Counter([point for _, _, _, point, _ in chosen]) if self._close else {}
        turns: dict[complex, int] = {}
        names = 0
        for importance, index, rank, point, crowd in chosen:
            site, anchor = self._table.sites[index], point * self._zoom
            alone = crowd == 1 and not site.sextant
            turn = turns[point] = turns.get(point, -1) + 1
            radius = self._radii[rank][alone]
            if (sharers := spots.get(point, 1)) > 1 and not self._scene.is_plan:
                # Sites that share a spot are set in a ring that fits within it.
                ring = _SPOT_RADIUS * self._zoom / (1 + math.sin(math.pi / sharers))
                radius = _within_bounds(_SPOT_RADIUS * self._zoom - ring, rank)
                anchor += cmath.rect(ring, math.tau * (turn / sharers + 0.5))
            marker = self._marker(site, rank, (*importance, turn), anchor, radius, crowd)
            placed = site.lettering and site.lettering.offset
            wanted = (placed or names < _MOST_IN_A_CELL) and self._named[rank]
            name = self._name(site, rank, marker, alone) if wanted else None
            if name and placed:  # it stays, so its marker must
                marker.precedence, marker.pinned = (Priority.MARKER, marker.precedence[1]), True
            yield marker
            if name:
                names += 1
                yield name

    def _chosen(
        self, column: int, row: int
    ) -> list[tuple[tuple[Any, ...], int, int, complex, int]]:
        """Each site's importance, index, rank, point and its hex's count of sites, in order."""
        table = self._table
        columns, indices, crowds = self._rows.get(row) or self._rows.setdefault(row, self._row(row))
        first, last = bisect_left(columns, column), bisect_right(columns, column)
        if first == last:
            return []
        most = last - first if self._close else _MOST_IN_A_CELL
        indices, sort_keys = indices[first:last], table.sort_keys[indices[first:last]].tolist()
        # Keep the ties with the last one shown, since `_importance` may rank them above it.
        indices = indices[: bisect_right(sort_keys, sort_keys[:most][-1])]
        numbers = indices.tolist()
        importances = map(_importance, sort_keys, map(table.sites.__getitem__, numbers))
        facts = table.ranks[indices], table.points[indices], crowds[first:last]
        return sorted(zip(importances, numbers, *(of.tolist() for of in facts), strict=False))[
            :most
        ]

    def _row(self, row: int) -> _Row:
        table, top = self._table, row * CELL_PX
        indices = self._shown[(top <= self._depths) & (self._depths < top + CELL_PX)]
        columns = np.floor(table.points.real[indices] * self._zoom / CELL_PX).astype(np.int64)
        order = np.lexsort((table.sort_keys[indices], columns))
        return _Row(columns[order].tolist(), indices[order], table.crowds(indices[order]))

    def _party(self) -> Annotation | None:
        """The room that the party's marker takes at any zoom of this step."""
        world, place, zoom = self._scene.world, self._scene.party, self._zoom
        if place is None:
            return None
        anchor = complex(*world.grid.centre(*place)) * zoom
        half = (party_radius(zoom * ZOOM_STEP) + 1) * (1 + 1j)
        heads = pin_head(zoom), pin_head(zoom * ZOOM_STEP)
        parts = (0, *heads) if party_covers_site(world, place) else (0,)
        reach = reach_of(half, parts)
        return Annotation(place, (), anchor, half, reach, (0,), "party", parts=parts, place=0)

    def _radius(self, rank: int, alone: bool) -> float:
        zoom, close = self._zoom, self._close
        if self._scene.is_plan:
            return pin_radius(zoom) * self._factor
        radius = (_RADIUS[rank] * self._factor**0.5 if alone else _SPOT_RADIUS) * zoom
        if alone or not close:
            most = 0.75 * zoom if close else 2.5 + zoom / 2
            least = min(_LEAST_RADIUS[rank] * self._factor, most)
            radius = max(radius, least)
        return _within_bounds(radius, rank)

    def _marker(
        self,
        site: Site,
        rank: int,
        importance: tuple[Any, ...],
        anchor: complex,
        radius: float,
        crowd: int,
    ) -> Annotation:
        tier = Priority.MARKER if self._close or rank == 3 else Priority.MINOR_MARKER
        half = complex(radius, radius)
        building = (
            site_building(self._scene, site, self._look) if radius >= _SMALLEST_BUILDING else None
        )
        if building:
            if crowd == 1:  # even off the centre of its hex, it is large enough to make out
                radius = max(radius, min(1.3 * radius, _LEAST_RADIUS[1]))
            half = building.half * radius * _BUILDING_SCALE[rank]
            if crowd > 1 or site.sextant:  # it must leave room for the others
                roomy = crowd == 1 or (crowd <= 3 and rank > 1 and not site.sextant)
                most = radius * (_CROWDED_GROWTH[rank] if roomy else 1)
                half *= min(most / max(half.real, half.imag), 1)
        marker = Annotation(site, (tier, importance), anchor, half, half, (0,), site.kind)
        if site.number and self._scene.is_plan:
            marker.text = str(site.number)
        marker.gm_only, marker.pinned = self._scene.is_secret(site), self._close
        marker.icon = self._scene.world.pictures.get(site.icon or "")
        marker.sketched, marker.building = site.sketched, building
        marker.sighting = site.sighting
        return marker

    def _name(self, site: Site, rank: int, marker: Annotation, alone: bool) -> Annotation | None:
        face, look = (
            Face.WATER if site.sketched else Face.PLACE,
            style_for(self._look, site.sketched),
        )
        name = site.name.replace(LAST_SEEN, f"\n{LAST_SEEN}") if site.sighting else site.name
        text, style = styled_text(name, face, _NAME_EMS, marker.gm_only, look, site.lettering)
        if not text:
            return None
        zoom, style = self._zoom, _name_style(style, self._name_pixels[rank])
        if site.sighting == "last seen":
            style = style._replace(ink=faded_ink(self._look))
        if site.lettering and site.lettering.offset:
            style = shaped(style, site.lettering, self._placed_px(site.lettering, rank))
            return self._placed_name(site, site.lettering.offset, marker, text, style)
        half = half_size(text, style)
        places = _around(marker.half, half, crowded=not alone)
        reach = half + places[0] + places[2]
        room = CELL_PX - _SPOT_RADIUS * zoom
        if self.party and abs(apart := self.party.anchor - marker.anchor) < SITE_INFLUENCE * zoom:
            # A name may move round the party's marker, so that it does not vanish under it.
            clear = self.party.half.real + abs(apart) * (ZOOM_STEP - 1)
            places += tuple(
                apart + place for place in _around(clear * (1 + 1j), half, crowded=True)
            )
            reach = reach_of(half, places)
        if reach.real >= room or reach.imag >= room:
            places = tuple(
                place
                for place in places
                if abs(place.real) + half.real < room and abs(place.imag) + half.imag < room
            )
            if not places:
                return None
            reach = reach_of(half, places)
        precedence = Priority.MAJOR_NAME if rank == 3 else Priority.NAME, marker.precedence[1]
        return Annotation(site, precedence, marker.anchor, half, reach, places, text, style, marker)

    def _placed_px(self, lettering: Lettering, rank: int) -> int:
        """From afar, an enlarged name shrinks with the map until it is as large as the others."""
        far = 1 if self._scene.is_plan else min(self._zoom / NAME_ZOOM[1], 1)
        size = min(lettering.size, max(lettering.size * far, 1))
        least, most = _PLACED_PIXELS
        return round(min(max(self._name_pixels[rank] * size, least), most))

    def _placed_name(
        self,
        site: Site,
        offset: tuple[float, float],
        marker: Annotation,
        text: str,
        style: TextStyle,
    ) -> Annotation:
        parts, half = boxes_over(text, style, half_size(text, style))
        places = (name_middle(offset, text, style, self._gap_unit),)
        precedence = Priority.PLACED_NAME, (0, marker.precedence[1])
        reach = reach_of(half, places, parts)
        name = Annotation(site, precedence, marker.anchor, half, reach, places, text, style, marker)
        name.parts, name.placed = parts, True
        name.pinned = self._close or self._scene.pinned_labels
        return name


def _zoom_factor(scene: Scene) -> float:
    """Sparse maps show their sites from further away: the players', and those with small hexes."""
    if scene.is_plan:  # pins are shown at every zoom
        return math.inf
    fine = min(_USUAL_MILES / scene.world.settings.miles_per_hex, _FINEST)
    return max(fine, 2.0 if scene.for_players else 1.0)


def _marked_ranks(scene: Scene, zoom: float) -> Bools:
    marked: Bools = zoom * _zoom_factor(scene) >= _MARKER_ZOOM
    return marked


def _within_bounds(radius: float, rank: int) -> float:
    return max(min(radius, _LARGEST_RADIUS * _RADIUS[rank] / _RADIUS[1]), 2)


@lru_cache(maxsize=64)
def _style(face: Face, gm_only: bool, look: MapStyle) -> TextStyle:
    inks = {Face.WATER: look.text.water, Face.REGION: look.text.region, Face.HAND: look.text.hand}
    ink = look.secrets.ink if gm_only else inks.get(face, look.ink)
    face = Face.SECRET if gm_only and look.secrets.shaped else face.in_style(look)
    halo = 0.11 * look.text.halo_width
    return TextStyle(face, 0, ink, halo, halo_colour=look.halo, halo_opacity=look.text.halo)


@lru_cache(maxsize=64)
def _name_style(style: TextStyle, px: int) -> TextStyle:
    return style._replace(px=px, halo=1.27 * style.halo)


def _importance(sort_key: int, site: Site) -> tuple[Any, ...]:
    """Lowest first. Ties go by what is visible, since ids would differ between equal maps."""
    looks = site.icon or "", site.sketched, site.lettering.sort_key() if site.lettering else ""
    return sort_key, site.name, site.kind, site.visibility, *looks


def _around(marker: complex, half: complex, crowded: bool) -> tuple[complex, ...]:
    """Places for a name: below, above, right, left, and in a crowded hex also the corners."""
    across, down = marker.real + half.real + 1, marker.imag + half.imag + 0.01
    sides = 1j * down, -1j * down, across, -across
    if not crowded:
        return sides
    near, far = 0.6j * down, 1j * down
    beside = near + across, near - across, -near + across, -near - across
    return *sides, *beside, far + across, far - across, -far + across, -far - across
