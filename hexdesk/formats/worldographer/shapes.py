"""Worldographer has no roads or rivers, only drawn shapes with tags, on layers."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from xml.etree.ElementTree import Element

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.line_kinds import Rgb, kind_named, kind_of_line, quoted_tags
from hexdesk.formats.conversion.linework import MAX_POINTS, LineSpec, Linework
from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.imported import TOO_MUCH_DRAWING
from hexdesk.formats.worldographer.document import MapLevel, number, unescaped, word
from hexdesk.formats.worldographer_common import HEX_BOX, in_map_units
from hexdesk.grid.layout import Point
from hexdesk.world.things import PathKind

_SAMPLES_PER_HEX = 3
_MOST_SAMPLES = 100  # of one curve


def linework_of(level: MapLevel) -> Linework:
    lines = Linework(level.grid, level.report)
    for shape in level.root.findall("shapes/shape"):
        drawn_at = word(shape, "currentShapeViewLevel") or word(shape, "highestViewLevel")
        if level.holds(drawn_at, "Lines and shapes") and (spec := _line_spec(level, shape)):
            for run in _runs(shape):
                closed = run[:1] if word(shape, "type") == "POLYGON" else []
                lines.add(spec, in_map_units(level.grid, np.reshape(run + closed, (-1, 2))))
    return lines


def _line_spec(level: MapLevel, shape: Element) -> LineSpec | None:
    tags = " ".join(unescaped(shape.get("tags", "")).split())
    form, tagged, layer = word(shape, "type"), kind_named(tags), shape.get("mapLayer", "")
    # A polygon tagged as a river is a lake or a wide stretch, and its outline no course.
    outline = form == "POLYGON" and tagged not in (None, PathKind.RIVER)
    outline |= form == "POLYGON" and kind_named(tags, layer) is PathKind.BORDER
    if (form in ("POLYGON", "ARC", "OVAL") and not outline) or shape.find("p") is None:
        what = f"{quoted_tags(tags)} {form.lower()[:20]}".strip()
        level.report.add("Areas and other shapes, left out", what)
        return None
    kind = kind_of_line(tags, layer, _colour(shape.get("strokeColor", "")), level.report)
    name = tags if len(words_of(tags)) > 1 or not tagged else ""
    return LineSpec(kind, name, level.is_secret(shape)) if kind else None


def _colour(text: str) -> Rgb | None:
    red, green, blue, *_ = (number(part) for part in f"{text},,".split(","))
    return (red, green, blue) if all(0 <= part <= 1 for part in (red, green, blue)) else None


def _runs(shape: Element) -> Iterator[list[Point]]:
    """Each unbroken line of a shape, with its curves as many short steps."""
    run: list[Point] = []
    for step in shape.findall("p"):
        form, end = word(step, "type"), _point(step, "x", "y")
        if form == "M" and run:
            yield run
            run = []
        if form == "C" and run:
            run += _curve([run[-1], _point(step, "cx1", "cy1"), _point(step, "cx2", "cy2"), end])
        run.append(end)
        if len(run) > MAX_POINTS:
            raise Refusal(TOO_MUCH_DRAWING)
    yield run


def _point(step: Element, x: str, y: str) -> Point:
    return number(step.get(x)), number(step.get(y))


def _curve(controls: list[Point]) -> list[Point]:
    """The points between the ends of a cubic Bézier curve."""
    hexes = sum(dist(*leg) for leg in pairwise(controls)) / HEX_BOX
    if not hexes > 0:  # also where a number was unreadable
        return []
    count = min(int(hexes * _SAMPLES_PER_HEX) + 2, _MOST_SAMPLES)
    t = np.arange(1, count)[:, None] / count
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return [(x, y) for x, y in (weights @ np.array(controls)).tolist()]
