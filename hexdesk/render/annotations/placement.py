"""Keeping markers and names off each other.

A sign takes the first of its places that no more important sign has taken. That is worked out only
for the signs asked about and those they depend on, yet the answer is the one that placing the whole
map would give, so nothing moves while the view pans.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, product
from operator import attrgetter
from typing import Any

from hexdesk.grid.grid import Box
from hexdesk.render.text.lettering import TextStyle

ZOOM_STEP = 2 ** (1 / 4)  # one placement holds from its own zoom up to this many times that
CELL_PX = 256  # no site's marker or name lies further from it, in logical pixels
_DRIFT = (ZOOM_STEP - 1) / 2

Cell = tuple[int, int]  # the column and row of one with sides of `CELL_PX`


@dataclass(eq=False, slots=True)
class Annotation:
    """A marker or a piece of text. Lengths are logical pixels, and points are x + yj."""

    subject: object  # the site, label or region
    precedence: tuple[Any, ...]  # the lowest goes first
    anchor: complex  # at the placement's own zoom
    half: complex  # of its width and height
    reach: complex  # how far from the anchor it can extend along each axis, in any of its places
    places: tuple[complex, ...]  # for its middle, from the anchor
    text: str  # or the kind of site, for a marker
    style: TextStyle | None = None  # None for a marker
    marker: "Annotation | None" = None  # a name is shown only if its marker is
    gm_only: bool = False
    parts: tuple[complex, ...] = (0,)  # slanting text is a chain of boxes of size `half`
    # Places to try when all of those are taken, which are worked out only then.
    further: Callable[[], Iterable[complex]] = tuple
    icon: bytes | None = None  # the GM's own picture for a marker
    pinned: bool = False  # to its first place, whatever else is there
    settled: bool = False
    place: complex | None = None
    left: float = field(init=False)  # the sides of its reach
    top: float = field(init=False)
    right: float = field(init=False)
    bottom: float = field(init=False)

    def __post_init__(self) -> None:
        least, most = self.anchor - self.reach, self.anchor + self.reach
        self.left, self.top, self.right, self.bottom = least.real, least.imag, most.real, most.imag


by_precedence = attrgetter("precedence")


def reach_of(
    half: complex, places: tuple[complex, ...], parts: tuple[complex, ...] = (0,)
) -> complex:
    middles = [place + part for place in places for part in parts]
    across = max([abs(middle.real) for middle in middles])
    return half + complex(across, max([abs(middle.imag) for middle in middles]))


class Placement:
    """Fetches signs as it needs them: the labels near a box, and those of the sites in a square."""

    def __init__(
        self,
        labels_near: Callable[[Box], Iterable[Annotation]],
        sites_in: Callable[[int, int], Iterable[Annotation]],
        party: Annotation | None,
    ) -> None:
        self._sites_in, self._labels_near, self._party = sites_in, labels_near, party
        self._sites: dict[Cell, list[Annotation]] = {}  # by the square that holds the site
        self.cells: dict[Cell, list[Annotation]] = {}  # by every square that the sign can reach
        self.settled: set[Cell] = set()  # those that `settling` has nothing more to do in
        self.size = 0

    def settling(self, cell: Cell) -> Iterator[None]:
        """Settle the signs that can reach a square, with a pause after each piece of work."""
        for near in _around(cell):
            if near not in self._sites and self._sites_of(near):
                yield
        for item in self._reaching(cell):
            if not item.settled:
                self.settle(item)
                yield
        self.settled.add(cell)

    def annotations_in(self, box: Box) -> list[Annotation]:
        """Those that might touch a box, most important first."""
        return sorted(set(self._touching(*box)), key=by_precedence)

    def settle(self, item: Annotation) -> None:
        """Decide the sign's place, after those of all that it depends on."""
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
                if unsettled := [rival for rival in rivals if not rival.settled]:
                    waiting += item, *sorted(unsettled, key=by_precedence, reverse=True)
                    continue
                if self._party and item.style:  # markers do not make way for it
                    rivals.append(self._party)
                item.place = _free_place(item, rivals)
            item.settled = True

    def update_sites(
        self,
        boxes: list[Box],
        sites_in: Callable[[int, int], Iterable[Annotation]],
        party: Annotation | None,
    ) -> None:
        """Fetch the sites in some boxes again, and reopen only what depended on them."""
        stale = {cell for box in boxes for cell in cells_in(*box)}
        changed = [one for one in (self._party, party) if one]
        self._sites_in, self._party = sites_in, party
        for cell in stale & self._sites.keys():
            changed += self._sites.pop(cell) + self._sites_of(cell)
            for near in _around(cell):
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

    def relabel(
        self, labels_near: Callable[[Box], Iterable[Annotation]], first: tuple[Any, ...]
    ) -> None:
        """Take other labels. None of them, old or new, goes before the precedence `first`."""
        self._labels_near, self.cells, self.settled = labels_near, {}, set()
        for item in chain.from_iterable(self._sites.values()):
            if item.precedence > first:
                item.settled, item.place = False, None

    def _touching(self, left: float, top: float, right: float, bottom: float) -> list[Annotation]:
        """Some of them more than once."""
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
            labels = self._labels_near(Box(left, top, right, bottom))
            items = self.cells[cell] = [
                item
                for group in (*map(self._sites_of, _around(cell)), labels)
                for item in group
                if item.top < bottom and top < item.bottom
                if item.left < right and left < item.right
            ]
        return items

    def _sites_of(self, cell: Cell) -> list[Annotation]:
        items = self._sites.get(cell)
        if items is None:
            items = self._sites[cell] = list(self._sites_in(*cell))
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
    """Text with its places moved into a frame, in pixels of a zoom `drift` times its own."""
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


def _free_place(item: Annotation, rivals: list[Annotation]) -> complex | None:
    taken = []
    for rival in rivals:
        if rival.place is not None:
            apart, both = rival.anchor - item.anchor, rival.half + item.half
            # Anchors drift apart within a zoom step, so a rival takes up all of its way.
            middle = apart * (1 + _DRIFT) + rival.place
            across = both.real + _DRIFT * abs(apart.real)
            down = both.imag + _DRIFT * abs(apart.imag)
            for theirs in rival.parts:
                for ours in item.parts:
                    taken.append((middle + theirs - ours, across, down))
    place = _first_free(item.places, taken)
    return _first_free(item.further(), taken) if place is None else place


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
