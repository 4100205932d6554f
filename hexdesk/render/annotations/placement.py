"""Keeps markers and names from overlapping.

An annotation takes the first of its candidate places that no more important one has taken. Only
those asked about, and those they depend on, are worked out. The answer is still the one that
placing the whole map would give, so nothing moves while the view pans.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, product
from operator import attrgetter
from typing import Any, NamedTuple

from hexdesk.grid.grid import Box
from hexdesk.render.markers.buildings import Building
from hexdesk.render.text.lettering import TextStyle

ZOOM_STEP = 2 ** (1 / 4)  # a placement serves from its own zoom up to this many times that
CELL_PX = 256  # logical pixels; no marker or automatic name lies further from its site
_HEART = 0.45  # the share of a building's size that its own name never covers
_DRIFT = (ZOOM_STEP - 1) / 2

Cell = tuple[int, int]  # the column and row of a square with sides of `CELL_PX`


@dataclass(eq=False, slots=True)
class Annotation:
    """A marker or a piece of text. Lengths are logical pixels, and points are x + yj."""

    subject: object  # the site, label or region
    precedence: tuple[Any, ...]  # the lowest goes first
    anchor: complex  # the point that it belongs to, at the placement's zoom
    half: complex  # half its width and height
    reach: complex  # how far from the anchor it can extend along each axis, in any of its places
    places: tuple[complex, ...]  # candidates for its middle, measured from the anchor
    text: str  # or the kind of site, for a marker
    style: TextStyle | None = None  # None for a marker
    marker: "Annotation | None" = None  # a name is shown only if its marker is
    gm_only: bool = False
    sketched: bool = False
    parts: tuple[complex, ...] = (0,)  # slanting text is a chain of boxes of size `half`
    # More candidates, which are worked out only if all of `places` are taken.
    further: Callable[[], Iterable[complex]] = tuple
    icon: bytes | None = None  # the GM's own picture for a marker
    building: Building | None = None  # in place of a marker's badge
    sighting: str = ""  # of a marker that stands for a mover
    pinned: bool = False  # takes its first place, whatever else is there
    placed: bool = False  # a name that the GM has placed, which makes way only for other such
    beneath: bool = False  # so large that a name with nowhere else to go can be read on top of it
    one_of: object = None  # of those that share one, only the first with room is shown
    settled: bool = False
    place: complex | None = None
    left: float = field(init=False)  # the box that `reach` gives
    top: float = field(init=False)
    right: float = field(init=False)
    bottom: float = field(init=False)

    def __post_init__(self) -> None:
        least, most = self.anchor - self.reach, self.anchor + self.reach
        self.left, self.top, self.right, self.bottom = least.real, least.imag, most.real, most.imag


class SiteSource(NamedTuple):
    """The annotations of sites at one zoom, and the party's."""

    in_cell: Callable[[int, int], Iterable[Annotation]]
    cells_reaching: Callable[[Box], Iterable[Cell]]  # with a placed name, which may lie far off
    party: Annotation | None


LabelSource = Callable[[Box], Iterable[Annotation]]  # the labels that may reach a box
by_precedence = attrgetter("precedence")
by_depth = attrgetter("beneath", "precedence")  # the topmost first


def reach_of(
    half: complex, places: tuple[complex, ...], parts: tuple[complex, ...] = (0,)
) -> complex:
    middles = [place + part for place in places for part in parts]
    across = max([abs(middle.real) for middle in middles])
    return half + complex(across, max([abs(middle.imag) for middle in middles]))


class Placement:
    """Where annotations go at one zoom. It fetches and places them as cells are asked for."""

    def __init__(self, labels_near: LabelSource, source: SiteSource) -> None:
        self._source, self._labels_near = source, labels_near
        self._sites: dict[Cell, list[Annotation]] = {}  # by the cell that holds the site
        self.cells: dict[Cell, list[Annotation]] = {}  # by every cell that each can reach
        self.settled: set[Cell] = set()  # the cells whose annotations are all placed
        self.size = 0

    def settling(self, cell: Cell) -> Iterator[None]:
        """Place the annotations that can reach a cell, yielding after each piece of work."""
        for near in _around(cell):
            if near not in self._sites and self._sites_of(near):
                yield
        for item in self._reaching(cell):
            if not item.settled:
                self.settle(item)
                yield
        self.settled.add(cell)

    def annotations_in(self, box: Box) -> list[Annotation]:
        """Those that might touch a box, the topmost first."""
        return sorted(set(self._touching(*box)), key=by_depth)

    def settle(self, item: Annotation) -> None:
        """Decide an annotation's place, after those of all that it depends on."""
        waiting = [item]
        while waiting:
            item = waiting.pop()
            if item.settled:
                continue
            if item.pinned:
                item.place = item.places[0]
            elif not (item.marker and item.marker.settled and item.marker.place is None):
                near = self._touching(item.left, item.top, item.right, item.bottom)
                rivals = [rival for rival in near if rival.precedence < item.precedence]
                if item.placed or not item.style:  # neither makes way for the other
                    rivals = [rival for rival in rivals if rival.placed == item.placed]
                if unsettled := [rival for rival in rivals if not rival.settled]:
                    waiting += item, *sorted(unsettled, key=by_precedence, reverse=True)
                    continue
                if self._source.party and item.style and not item.placed:
                    rivals.append(self._source.party)  # markers may lie under it
                item.place = _free_place(item, rivals)
            item.settled = True

    def update_sites(self, boxes: list[Box], source: SiteSource) -> None:
        """Fetch the sites in some boxes again, and unplace only what depended on them."""
        stale = {cell for box in boxes for cell in cells_in(*box)}
        changed = [one for one in (self._source.party, source.party) if one]
        self._source = source
        placed = {cell for box in boxes for cell in source.cells_reaching(box)}
        for cell in stale & (self._sites.keys() | placed):
            items = self._sites.pop(cell, []) + self._sites_of(cell)
            far = (cells_in(at.left, at.top, at.right, at.bottom) for at in items if at.placed)
            changed += items
            for near in chain(_around(cell), *far):
                self.cells.pop(near, None)
                self.settled.discard(near)
        while changed:
            item = changed.pop()
            sides = item.left, item.top, item.right, item.bottom
            self.settled.difference_update(cells_in(*sides))
            for other in self._touching(*sides):
                if other.settled and not other.pinned and item.precedence < other.precedence:
                    other.settled, other.place = False, None
                    changed.append(other)

    def relabel(self, labels_near: LabelSource, first: tuple[Any, ...]) -> None:
        """Replace the labels, and unplace all that come after the precedence `first`."""
        self._labels_near, self.cells, self.settled = labels_near, {}, set()
        for item in chain.from_iterable(self._sites.values()):
            if item.precedence > first:
                item.settled, item.place = False, None

    def _touching(self, left: float, top: float, right: float, bottom: float) -> list[Annotation]:
        """The annotations whose reach overlaps a box, some of them more than once."""
        return [
            item
            for cell in cells_in(left, top, right, bottom)
            for item in self._reaching(cell)
            if item.top < bottom and top < item.bottom and item.left < right and left < item.right
        ]

    def _reaching(self, cell: Cell) -> list[Annotation]:
        items = self.cells.get(cell)
        if items is None:
            left, top = cell[0] * CELL_PX, cell[1] * CELL_PX
            right, bottom = left + CELL_PX, top + CELL_PX
            box = Box(left, top, right, bottom)
            homes = dict.fromkeys(chain(_around(cell), self._source.cells_reaching(box)))
            items = self.cells[cell] = [
                item
                for group in (*map(self._sites_of, homes), self._labels_near(box))
                for item in group
                if item.top < bottom and top < item.bottom
                if item.left < right and left < item.right
            ]
        return items

    def _sites_of(self, cell: Cell) -> list[Annotation]:
        items = self._sites.get(cell)
        if items is None:
            items = self._sites[cell] = list(self._source.in_cell(*cell))
            self.size += 1 + len(items)
        return items


def cells_in(left: float, top: float, right: float, bottom: float) -> Iterable[Cell]:
    return product(
        range(math.floor(left / CELL_PX), math.floor(right / CELL_PX) + 1),
        range(math.floor(top / CELL_PX), math.floor(bottom / CELL_PX) + 1),
    )


def _around(cell: Cell) -> Iterable[Cell]:
    column, row = cell
    return product((column - 1, column, column + 1), (row - 1, row, row + 1))


def kept_inside(item: Annotation, frame: Box, drift: float) -> Annotation:
    """Move a text's places into a frame, which is in pixels at `drift` times the text's zoom."""
    if item.style is None:
        return item
    anchor, halo = item.anchor * drift, (1 + 1j) * item.style.px * item.style.halo
    least = complex(frame.left, frame.top) + halo - anchor
    most = complex(frame.right, frame.bottom) - halo - anchor
    reach = item.reach
    if min(-least.real, most.real) > reach.real and min(-least.imag, most.imag) > reach.imag:
        return item
    xs, ys = [part.real for part in item.parts], [part.imag for part in item.parts]
    least += item.half - complex(min(xs), min(ys))
    most -= item.half + complex(max(xs), max(ys))

    def moved(place: complex) -> complex:
        x, y = min(place.real, most.real), min(place.imag, most.imag)
        return complex(max(x, least.real), max(y, least.imag))

    def further() -> list[complex]:
        return [place for place in item.further() if moved(place) == place]

    places = tuple(map(moved, item.places))
    reach = reach_of(0, (reach, reach_of(item.half, places, item.parts)))
    return replace(item, reach=reach, places=places, further=further)


def kept_clear(item: Annotation, covered: list[Box], drift: float) -> Annotation:
    """Drop a text's places that touch some boxes, which are in pixels as for `kept_inside`."""
    if item.style is None or item.pinned or not covered:
        return item
    anchor = item.anchor * drift

    def touches(middle: complex, half: complex) -> bool:
        least, most = anchor + middle - half, anchor + middle + half
        return any(
            left < most.real and least.real < right and top < most.imag and least.imag < bottom
            for left, top, right, bottom in covered
        )

    if item.marker and touches(0, 0):  # the name of a site that cannot be seen
        return replace(item, places=(), further=tuple)

    def clear(places: Iterable[complex]) -> tuple[complex, ...]:
        return tuple(
            at for at in places if not any(touches(at + part, item.half) for part in item.parts)
        )

    return replace(item, places=clear(item.places), further=lambda: clear(item.further()))


def _free_place(item: Annotation, rivals: list[Annotation]) -> complex | None:
    if item.one_of and any(at.one_of is item.one_of and at.place is not None for at in rivals):
        return None
    taken = []
    for rival in rivals:
        if rival.place is not None:
            apart, both = rival.anchor - item.anchor, rival.half + item.half
            # Anchors move apart as the zoom grows within a step, so reserve the rival's whole
            # sweep.
            middle = apart * (1 + _DRIFT) + rival.place
            across = both.real + _DRIFT * abs(apart.real)
            down = both.imag + _DRIFT * abs(apart.imag)
            for theirs in rival.parts:
                for ours in item.parts:
                    taken.append((middle + theirs - ours, across, down))
    place = _first_free(item.places, taken)
    place = _first_free(item.further(), taken) if place is None else place
    if place is None and len(above := [at for at in rivals if not at.beneath]) < len(rivals):
        return _free_place(item, above)
    if place is None and (own := item.marker) and own.building and own in rivals:
        # Hemmed in, as by a picture's edge, a name may overlap its own building's outskirts.
        heart = replace(own, half=own.half * _HEART, building=None)
        return _free_place(item, [heart if rival is own else rival for rival in rivals])
    return place


def _first_free(
    places: Iterable[complex], taken: list[tuple[complex, float, float]]
) -> complex | None:
    for place in places:
        for middle, across, down in taken:
            gap = middle - place
            if -down < gap.imag < down and -across < gap.real < across:
                break
        else:
            return place
    return None
