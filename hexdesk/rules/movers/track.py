"""Where a mover is, as a pure function of the moment."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from hexdesk.grid.hexes import Hex
from hexdesk.rules.movers.model import Leg
from hexdesk.rules.movers.wandering import Range, range_of


def _step(covered: float) -> int:
    """It sets out from a hex's centre, so it crosses into the next after half a hex."""
    return math.floor(covered + 0.5 + 1e-9)


class Course:
    """One leg's hexes by their number, which may run on without end."""

    def __init__(self, leg: Leg) -> None:
        self.leg, self.last = leg, len(leg.hexes) - 1
        self._round: tuple[int, list[Hex]] = -1, []

    @cached_property
    def circuit(self) -> tuple[Hex, ...]:
        """One turn of a patrol, from the route's last hex."""
        loop = self.leg.hexes[self.leg.patrol_from :]
        return (loop[:-1] if loop[0] == loop[-1] else (*loop[::-1], *loop[1:-1])) or loop

    @cached_property
    def _range(self) -> Range:
        home = self.leg.hexes[-1]
        return range_of(self.leg.radius, frozenset(at.minus(home) for at in self.leg.barred))

    @cached_property
    def _route(self) -> frozenset[Hex]:
        return frozenset(self.leg.hexes)

    def may_reach(self, place: Hex) -> bool:
        leg = self.leg
        return place in self._route or (
            leg.then == "wander" and leg.hexes[-1].distance(place) <= leg.radius
        )

    def may_come_within(self, place: Hex, distance: int) -> bool:
        """Spares working out the wanderings of one that is far off."""
        leg = self.leg
        return leg.hexes[-1].distance(place) <= distance + max(self.last, leg.radius)

    def hex(self, number: int) -> Hex | None:
        leg, beyond = self.leg, number - self.last
        if beyond <= 0 or leg.then == "stop":
            return leg.hexes[min(number, self.last)]
        if leg.then == "patrol":
            return self.circuit[beyond % len(self.circuit)]
        if leg.then == "leave":
            return None
        count, within = divmod(beyond, self._range.length)
        if self._round[0] != count:
            self._round = count, self._range.round(leg.seed, count)
        return leg.hexes[-1].plus(self._round[1][within])

    def step_at(self, moment: float) -> int:
        return _step(self.leg.covered_by(moment))

    def enters(self, number: int) -> float:
        """The moment at which it crosses into a hex, unless it is halted."""
        return self.leg.begins + (number - 0.5 - self.leg.covered) * 24 / self.leg.speed

    def times_in(self, place: Hex, start: float, end: float) -> Iterator[tuple[float, float]]:
        leg, first, final = self.leg, self.step_at(start), self.step_at(end)
        if leg.then == "stop":
            first, final = min(first, self.last), min(final, self.last)

        for number in range(first, (min(final, self.last) if leg.then == "leave" else final) + 1):
            if self.hex(number) == place:
                yield (
                    start if number == first else self.enters(number),
                    end if number == final else self.enters(number + 1),
                )

    def ahead(self, moment: float) -> tuple[Hex, ...]:
        """From its hex then: the rest of its route, and one turn of a patrol."""
        number = self.step_at(moment)
        final = max(number, self.last)
        if self.leg.then == "patrol" and len(self.circuit) > 1:
            final += len(self.circuit)
        return tuple(filter(None, map(self.hex, range(number, final + 1))))

    def under_way(self, moment: float) -> bool:
        leg = self.leg
        return not leg.halted and (leg.then != "stop" or self.step_at(moment) < self.last)


class Track:
    """All of a mover's legs, ready to be asked about any moment."""

    def __init__(self, legs: tuple[Leg, ...]) -> None:
        self.legs, self._courses = legs, [Course(leg) for leg in legs]
        self._changes = [leg.begins for leg in legs[1:]]
        self._last: tuple[float, Hex | None] = math.nan, None

    def course_at(self, moment: float) -> Course:
        return self._courses[bisect_right(self._changes, moment)]

    def hex_at(self, moment: float) -> Hex | None:
        """None once it has left the map."""
        if self._last[0] != moment:  # sight and the GM's map both ask after each step
            course = self.course_at(moment)
            self._last = moment, course.hex(course.step_at(moment))
        return self._last[1]

    def point_at(self, moment: float) -> tuple[float, float] | None:
        """In axial coordinates, on the straight way between two centres."""
        course = self.course_at(moment)
        share, number = math.modf(course.leg.covered_by(moment))
        here = course.hex(int(number))
        if here is None or self.hex_at(moment) is None:
            return None
        there = course.hex(int(number) + 1) or here
        return here.q + (there.q - here.q) * share, here.r + (there.r - here.r) * share

    def times_in(self, place: Hex, start: float, end: float) -> Iterator[tuple[float, float]]:
        """From when to when it is in a hex, between two moments and in order."""
        changes = self._changes
        first, final = bisect_right(changes, start), bisect_right(changes, end)
        for at in range(first, final + 1):
            if (course := self._courses[at]).may_reach(place):
                begins = start if at == first else changes[at - 1]
                yield from course.times_in(place, begins, end if at == final else changes[at])
