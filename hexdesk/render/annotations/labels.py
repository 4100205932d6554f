"""Makes the annotations of labels and region names: which a zoom shows, how large, and where."""

import cmath
import math
from functools import partial

import numpy as np

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Floats, Ints, to_arrays
from hexdesk.render.annotations.lettered import boxes_over, shaped
from hexdesk.render.annotations.placement import Annotation, kept_inside, reach_of
from hexdesk.render.annotations.region_anchors import SEARCH_STEPS, RegionAnchor, places_over
from hexdesk.render.annotations.sites import (
    NAME_ZOOM,
    Priority,
    half_size,
    size_factor,
    styled_text,
)
from hexdesk.render.geometry.hexagons import centres
from hexdesk.render.lines.realms import realm_ink
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import TextStyle
from hexdesk.world.names import REGION_EM, REGION_LINE_EMS, name_hex
from hexdesk.world.things import Label, Lettering

SMALLEST_TEXT = 12
LABELS_FROM_PX = 4.5
LABELS_GROW_UNTIL = 110  # the zoom beyond which labels keep their size
LABEL_EMS = 28  # the width at which a label wraps
LABEL_STYLES = {  # the size is in map units
    "place": (Face.PLACE, 0.38),
    "water": (Face.WATER, 0.52),
    "region": (Face.REGION, REGION_EM),
    "note": (Face.HAND, 0.46),
    "pin": (Face.HAND, 0.72),
}
_NOTE_EMS = 8  # the width at which the players' notes wrap
_LARGEST_REGION_PX = 30
_BENEATH_FROM_PX = 40
_REALM_SCALE = 1.3  # of a realm's name, to that of a region of its size
# No text gets further from its anchor than this many times its longest line, even when it has
# made way for others or been moved in from an edge.
_FURTHEST = 2.1


def label_px(style: str, zoom: float) -> float:
    """The em at size 1, before it is raised to the smallest legible one."""
    return LABEL_STYLES[style][1] * min(zoom, LABELS_GROW_UNTIL)


def _spacing_ems(text: str, lettering: Lettering | None) -> float:
    """The most that spacing can add to a line."""
    return min(len(text) + 2, 240) * max(lettering.spacing, 0) if lettering else 0


class LabelTable:
    """The labels and the regions whose names a scene shows, in that order."""

    def __init__(self, scene: Scene, regions: list[RegionAnchor]) -> None:
        world = scene.world
        shown = {gm_only: scene.shows("names", gm_only) for gm_only in (False, True)}
        self.labels = [one for one in world.shown_labels.values() if shown[one.gm_only]]
        self.regions = [
            anchor
            for anchor in regions
            if shown[anchor.region.gm_only] and (scene.shows("realms") or not anchor.region.colour)
        ]
        self.subjects = [*self.labels, *(anchor.region for anchor in self.regions)]
        self.sizes = np.array([label_px(label.style, 1) * label.size for label in self.labels])
        # A name that has been cropped off the map is automatic again.
        hexes = (name_hex(world.grid, anchor.region) for anchor in self.regions)
        self.placed = [
            anchor.region.lettering if place and world.grid.contains(place) else None
            for anchor, place in zip(self.regions, hexes, strict=True)
        ]
        self.region_sizes = np.array([REGION_EM * at.size if at else 0 for at in self.placed])
        self.spacings = np.array(
            [_spacing_ems(at.text, at) for at in self.labels]
            + [_spacing_ems(at.region.name, at.region.lettering) for at in self.regions]
        )
        points = centres(world.grid, *to_arrays(label.hex for label in self.labels))
        points += [complex(*label.offset) for label in self.labels]
        self.points = np.append(
            points,
            [
                complex(*at.offset) if at and at.offset else anchor.point
                for anchor, at in zip(self.regions, self.placed, strict=True)
            ],
        )
        left, top, right, bottom = world.grid.box()
        x, y = self.points.real, self.points.imag
        self.off_map = np.hypot(x - x.clip(left, right), y - y.clip(top, bottom))


class LabelAnnotator:
    """Makes one zoom's annotations from a `LabelTable`, measuring only those asked for."""

    def __init__(self, scene: Scene, table: LabelTable, zoom: float) -> None:
        self._scene, self._table, self._zoom, self._factor = (
            scene,
            table,
            zoom,
            size_factor(scene),
        )
        self._extent = Box(*(side * zoom for side in scene.world.grid.box()))
        unit = min(zoom, LABELS_GROW_UNTIL) * self._factor**0.5
        self._label_pixels, self._region_pixels = table.sizes * unit, table.region_sizes * unit
        pixels = np.append(
            np.maximum(self._label_pixels, SMALLEST_TEXT * self._factor),
            np.maximum(self._region_pixels, _LARGEST_REGION_PX * self._factor),
        )
        ems = np.repeat([LABEL_EMS, REGION_LINE_EMS], [len(table.labels), len(table.regions)])
        lines = (ems + table.spacings) * pixels
        self._reach = _FURTHEST * lines + (1 + table.off_map) * zoom
        self._reach[np.flatnonzero(self._label_pixels < LABELS_FROM_PX)] = -np.inf  # left out
        self._rows: dict[tuple[float, float], tuple[Ints, Floats, Floats]] = {}

    def near(self, box: Box) -> list[int]:
        """The numbers, in the table, of those that are large enough to show and may reach a box."""
        left, top, right, bottom = box
        if (top, bottom) not in self._rows:
            at, reach = self._table.points * self._zoom, self._reach
            level = np.flatnonzero((top < at.imag + reach) & (at.imag - reach < bottom))
            self._rows[top, bottom] = level, (at.real - reach)[level], (at.real + reach)[level]
        numbers, starts, ends = self._rows[top, bottom]
        near: list[int] = numbers[(left < ends) & (starts < right)].tolist()
        return near

    def annotation(self, number: int) -> Annotation | None:
        labels = self._table.labels
        if number < len(labels):
            return self._label(labels[number], number)
        return self._region(number - len(labels))

    def _label(self, label: Label, number: int) -> Annotation | None:
        face, px = LABEL_STYLES[label.style][0], float(self._label_pixels[number])
        ems = _NOTE_EMS if face is Face.HAND else LABEL_EMS
        text, style = styled_text(label.text, face, ems, label.gm_only, self._scene.style, label)
        if not text:
            return None
        style = shaped(style, label, self._legible(px))
        half = half_size(text, style)
        heading = cmath.rect(1, math.radians(style.angle))
        step = 1j * heading * max(half.imag, 0.25 * self._zoom)
        places = tuple(step * steps for steps in (0, 1, -1, 2, -2, 3, -3, 4, -4))
        parts, half = boxes_over(text, style, half)
        # Identical labels are ordered by their number.
        precedence = (
            Priority.LABEL,
            (-label.size, label.style != "pin", label.sort_key(), number),
        )
        anchor = complex(self._table.points[number]) * self._zoom
        reach = reach_of(half, places[-2:], parts)
        item = Annotation(label, precedence, anchor, half, reach, places, text, style, parts=parts)
        item.pinned = self._scene.pinned_labels
        return item

    def _region(self, number: int) -> Annotation | None:
        anchor, placed = self._table.regions[number], self._table.placed[number]
        scene, look, zoom, region = self._scene, self._scene.style, self._zoom, anchor.region
        text, style = styled_text(
            region.name, Face.REGION, REGION_LINE_EMS, region.gm_only, look, region.lettering
        )
        ems, span = (
            style.ems(text),
            0.7 * min(anchor.width, 2.4 * math.sqrt(anchor.hexes)),
        )
        px = max(span / max(ems.real, 6), 0.36) * zoom
        px *= _REALM_SCALE if region.colour else 1
        placed_px = float(self._region_pixels[number])
        if not text or (px < 9 and zoom < NAME_ZOOM[1] and placed_px < LABELS_FROM_PX):
            return None
        if region.colour and not (region.gm_only or (region.lettering and region.lettering.colour)):
            style = style._replace(ink=realm_ink(region.colour))
        if placed:
            style = shaped(style, placed, self._legible(placed_px))
            item = self._placed_region(anchor, placed, text, style)
            item.pinned = scene.pinned_labels or placed_px >= (SMALLEST_TEXT - 0.5) * self._factor
            return item
        style = style._replace(px=self._legible(min(px, _LARGEST_REGION_PX * self._factor)))
        # Realms are named first.
        precedence = (
            Priority.REGION,
            (not region.colour, -anchor.hexes, anchor.point.real, anchor.point.imag),
        )
        half = half_size(text, style)
        step = max(half.imag, min(0.4 * zoom, 24))
        reach = half + (1 + 1j) * SEARCH_STEPS * step
        item = Annotation(region, precedence, anchor.point * zoom, half, reach, (0,), text, style)
        item.further = partial(places_over, scene.world, anchor, zoom, half.real, step)
        # The players' map has no edge to keep within.
        return item if scene.for_players else kept_inside(item, self._extent, 1)

    def _placed_region(
        self, anchor: RegionAnchor, lettering: Lettering, text: str, style: TextStyle
    ) -> Annotation:
        assert lettering.offset
        parts, half = boxes_over(text, style, half_size(text, style))
        ties = lettering.sort_key(), text, anchor.region.colour or ""
        precedence = Priority.PLACED_NAME, (1, -lettering.size, *ties)
        point, reach = complex(*lettering.offset) * self._zoom, reach_of(half, (0,), parts)
        item = Annotation(anchor.region, precedence, point, half, reach, (0,), text, style)
        item.parts, item.placed = parts, True
        item.beneath = style.px >= _BENEATH_FROM_PX * self._factor
        return item

    def _legible(self, px: float) -> int:
        return round(max(px, SMALLEST_TEXT * self._factor))
