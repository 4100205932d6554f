"""What a benchmark is made of: tables, whose rows are measured on a map for each column."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

SOURCES = ("generated", "worldographer", "tiled")
STYLES = ("atlas", "parchment", "ink", "classic")
SCREEN = 1920, 1080


class Missing(Exception):
    """A program that a row needs is not installed."""


class Failed(Exception):
    """The work that was timed did not have its effect."""


def require(condition, complaint):
    if not condition:
        raise Failed(complaint)


def p95(times):
    return float(np.percentile(times, 95))


@dataclass(frozen=True)
class Case:
    size: str
    source: str = SOURCES[0]
    style: str = STYLES[0]
    density: int = 1  # of the screen: 2 is 4K at 200%

    @property
    def shape(self):
        """Columns and rows."""
        return tuple(map(int, self.size.split("x")))

    @property
    def hexes(self):
        return math.prod(self.shape)

    def __str__(self):
        return f"{self.size}-{self.source}-{self.style}"


def as_it_is(case):
    return case


def unstyled(case):
    """For work that no style affects, which is then timed once."""
    return replace(case, style=STYLES[0])


def at_4k(case):
    return replace(case, density=2)


def generated(case):
    return case if case == Case(case.size) else None


@dataclass(frozen=True)
class Row:
    """Rows of one stage and map share a process, and rows of one measure share its run."""

    title: str
    stage: Callable  # a context manager, made from the Inputs and a Case
    measure: Callable  # is given what the stage yields, and must leave it fit for any other
    key: str | None = None  # of the figure, where the measure returns several
    target: float | Callable[[Case], float | None] | None = None
    case: Callable[[Case], Case | None] = as_it_is  # None leaves the cell empty


@dataclass(frozen=True)
class Ratio:
    title: str
    above: Row
    below: Row
    target: float | Callable[[Case], float | None] | None = None


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Row | Ratio]
    cases: Sequence[Case]
    note: str = ""


def target_of(row, case):
    return row.target(case) if callable(row.target) else row.target
