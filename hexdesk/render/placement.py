"""Keeping markers and names off each other.

A sign takes the first of its places that no more important sign has taken. That is worked out only
for the signs asked about and those they depend on, yet the answer is the one that placing the whole
map would give, so nothing moves while the view pans.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from hexdesk.grid.grid import Box
from hexdesk.render.lettering import Style

ZOOM_STEP = 2 ** (1 / 4)  # one placement holds from its own zoom up to this many times that
SITE_REACH = 256  # no site's marker or name lies further from it, in logical pixels
_CELL = 128
_DRIFT = (ZOOM_STEP - 1) / 2


@dataclass(eq=False, slots=True)
class Sign:
    """A marker or a piece of text. Lengths are logical pixels, and points are x + yj."""

    precedence: tuple[Any, ...]  # the lowest goes first
    anchor: complex  # at the placement's own zoom
    half: complex  # of its width and height
    places: tuple[complex, ...]  # for its middle, from the anchor
    text: str  # or the kind of site, for a marker
    style: Style | None = None  # None for a marker
    gm_only: bool = False
    marker: "Sign | None" = None  # a name is shown only if its marker is
    parts: tuple[complex, ...] = (0,)  # slanting text is a chain of boxes of size `half`
    # Places to try when all of those are taken, which are worked out only then.
    further: Callable[[], Iterable[complex]] = tuple
    roam: float = 0  # how far they can lie from the anchor, along either axis
    icon: bytes | None = None  # the GM's own picture for a marker
    settled: bool = False
    place: complex | None = None
    envelope: Box = field(init=False)

    def __post_init__(self) -> None:
        middles = [place + part for place in self.places for part in self.parts]
        across = max(self.roam, *[abs(middle.real) for middle in middles]) + self.half.real
        down = max(self.roam, *[abs(middle.imag) for middle in middles]) + self.half.imag
        x, y = self.anchor.real, self.anchor.imag
        self.envelope = Box(x - across, y - down, x + across, y + down)


class Placement:
    """`sites_in` gives the signs of the sites in a square of side `SITE_REACH`, on demand."""

    def __init__(
        self,
        labels: Iterable[Sign],
        sites_in: Callable[[int, int], Iterable[Sign]],
        party: Sign | None = None,
    ) -> None:
        self._sites_in = sites_in
        self._party = [party] if party else []  # only text makes way for it
        self._loaded: set[tuple[int, int]] = set()
        self._cells: dict[tuple[int, int], list[Sign]] = {}
        self._huge: list[Sign] = []
        self.size = 0
        for sign in labels:
            self._add(sign)

    def load(self, box: Box) -> Iterator[None]:
        """Fetch the sites whose signs can reach a box, pausing after each square that has any."""
        left, top, right, bottom = box
        around = Box(left - SITE_REACH, top - SITE_REACH, right + SITE_REACH, bottom + SITE_REACH)
        for square in _squares(around, SITE_REACH):
            if square not in self._loaded:
                self._loaded.add(square)
                signs = list(self._sites_in(*square))
                for sign in signs:
                    self._add(sign)
                if signs:
                    yield

    def signs_in(self, box: Box) -> list[Sign]:
        """Those that might touch a box, most important first."""
        for _ in self.load(box):
            pass
        found = set(self._huge)
        for cell in _squares(box, _CELL):
            found.update(self._cells.get(cell, ()))
        left, top, right, bottom = box
        touching = [
            sign
            for sign in found
            if (own := sign.envelope).left < right
            and left < own.right
            and own.top < bottom
            and top < own.bottom
        ]
        return sorted(touching, key=lambda sign: sign.precedence)

    def settle(self, sign: Sign) -> None:
        """Decide the sign's place, after those of all that it depends on."""
        waiting: list[tuple[Sign, list[Sign] | None]] = [(sign, None)]
        while waiting:
            sign, rivals = waiting.pop()
            if sign.settled:
                continue
            if rivals is None:
                near = self.signs_in(sign.envelope)
                rivals = [rival for rival in near if rival.precedence < sign.precedence]
                waiting.append((sign, rivals))
                waiting += [(rival, None) for rival in reversed(rivals) if not rival.settled]
            else:
                if sign.marker is None or sign.marker.place is not None:
                    sign.place = _free_place(sign, rivals + self._party if sign.style else rivals)
                sign.settled = True

    def _add(self, sign: Sign) -> None:
        self.size += 1
        left, top, right, bottom = sign.envelope
        if max(right - left, bottom - top) > 8 * _CELL:
            self._huge.append(sign)
        else:
            for cell in _squares(sign.envelope, _CELL):
                self._cells.setdefault(cell, []).append(sign)


def kept_inside(sign: Sign, frame: Box, drift: float) -> Sign:
    """Text with its places moved into a frame, in pixels of a zoom `drift` times its own."""
    if sign.style is None:
        return sign
    anchor, half = sign.anchor * drift, sign.half + (1 + 1j) * sign.style.px * sign.style.halo
    xs, ys = [part.real for part in sign.parts], [part.imag for part in sign.parts]
    least = complex(frame.left - min(xs), frame.top - min(ys)) + half - anchor
    most = complex(frame.right - max(xs), frame.bottom - max(ys)) - half - anchor

    def moved(place: complex) -> complex:
        x, y = min(place.real, most.real), min(place.imag, most.imag)
        return complex(max(x, least.real), max(y, least.imag))

    def further() -> list[complex]:
        return [place for place in sign.further() if moved(place) == place]

    return replace(sign, places=tuple(map(moved, sign.places)), further=further)


def _free_place(sign: Sign, rivals: list[Sign]) -> complex | None:
    taken = []
    for rival in rivals:
        if rival.place is not None:
            apart, both = rival.anchor - sign.anchor, rival.half + sign.half
            # Anchors drift apart within a zoom step, so a rival takes up all of its way.
            middle = apart * (1 + _DRIFT) + rival.place
            across, down = (
                both.real + _DRIFT * abs(apart.real),
                both.imag + _DRIFT * abs(apart.imag),
            )
            taken += [
                (middle + theirs - ours, across, down)
                for theirs in rival.parts
                for ours in sign.parts
            ]
    place = _first_free(sign.places, taken)
    return _first_free(sign.further(), taken) if place is None else place


def _first_free(
    places: Iterable[complex], taken: list[tuple[complex, float, float]]
) -> complex | None:
    for place in places:
        for middle, across, down in taken:
            gap = middle - place
            if abs(gap.real) < across and abs(gap.imag) < down:
                break
        else:
            return place
    return None


def _squares(box: Box, side: int) -> list[tuple[int, int]]:
    columns = range(math.floor(box.left / side), math.floor(box.right / side) + 1)
    rows = range(math.floor(box.top / side), math.floor(box.bottom / side) + 1)
    return [(column, row) for column in columns for row in rows]
