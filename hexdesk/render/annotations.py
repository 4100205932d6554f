"""Markers and text. They lie over the tiles and are drawn afresh in every frame."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from PySide6.QtGui import QPainter

from hexdesk.grid.grid import Box
from hexdesk.render.cache import Sprite
from hexdesk.render.gazetteer import RegionSpot, region_spots
from hexdesk.render.lettering import Style, draw_outlined, ready_sprite, text_ems, text_sprite
from hexdesk.render.marker import site_badge
from hexdesk.render.placement import ZOOM_STEP, Placement, Sign
from hexdesk.render.signs import SignMaker
from hexdesk.render.survey import Survey
from hexdesk.render.window import Window
from hexdesk.world.changes import Topic

_PLACEMENTS_KEPT = 8
_MOST_SIGNS_KEPT = 20_000
_LARGEST_SPRITE = 1400  # pixels across
_LEAST_PROGRESS = 8  # signs made in each frame, however late it is


class Stamp(NamedTuple):
    sign: Sign
    x: int  # the middle, in device pixels from the view's corner
    y: int
    picture: Sprite | Style  # a style for text that is too large for a sprite


class Annotations:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._placements: dict[int, Placement] = {}

    def refresh(self, topics: set[Topic]) -> None:
        if Topic.REGIONS in topics:
            vars(self).pop("_regions", None)
        if topics & {Topic.SITES, Topic.LABELS, Topic.REGIONS}:
            self._placements.clear()

    def stamps(self, view: Window, has_time: Callable[[], bool] | None) -> tuple[list[Stamp], bool]:
        """What to draw, most important first, and whether that is everything."""
        step = math.floor(math.log(view.zoom, ZOOM_STEP) + 1e-9)
        placement, zoom = self._placement(step), ZOOM_STEP**step
        left, top, right, bottom = (side * zoom for side in view.box)
        slack = 16  # for halos and shadows
        box = Box(left - slack, top - slack, right + slack, bottom + slack)
        made = 0

        def may_make() -> bool:
            nonlocal made
            made += 1
            return has_time is None or made <= _LEAST_PROGRESS or has_time()

        if not all(may_make() for _ in placement.load(box)):
            return [], False
        stamps, complete, made = [], True, 0
        for sign in placement.signs_in(box):
            if not sign.settled and may_make():
                placement.settle(sign)
            complete &= sign.settled
            if sign.place is None:
                continue
            if picture := _picture(sign, view.ratio, may_make):
                at = sign.anchor * (view.scale / zoom) + sign.place * view.ratio
                x, y = round(at.real) - view.left, round(at.imag) - view.top
                stamps.append(Stamp(sign, x, y, picture))
            complete &= picture is not None
        return stamps, complete

    def _placement(self, step: int) -> Placement:
        placement = self._placements.pop(step, None)
        if placement is None or placement.size > _MOST_SIGNS_KEPT * 5:
            maker = SignMaker(self._survey.scene, self._survey.sites, ZOOM_STEP**step)
            placement = Placement(maker.labels(self._regions), maker.sites_in)
        kept = self._placements
        while (
            len(kept) >= _PLACEMENTS_KEPT or sum(p.size for p in kept.values()) > _MOST_SIGNS_KEPT
        ):
            del kept[next(iter(kept))]
        kept[step] = placement
        return placement

    @cached_property
    def _regions(self) -> list[RegionSpot]:
        return region_spots(self._survey.scene.world)


def draw_stamps(painter: QPainter, stamps: list[Stamp]) -> None:
    for sign, x, y, picture in reversed(stamps):
        if isinstance(picture, Sprite):
            painter.drawImage(x + picture.left, y + picture.top, picture.image)
        else:
            draw_outlined(painter, sign.text, picture, complex(x, y))


def _picture(sign: Sign, ratio: float, may_make: Callable[[], bool]) -> Sprite | Style | None:
    if sign.style is None:
        return site_badge(sign.text, round(sign.half.real * ratio), sign.gm_only)
    style = sign.style if ratio == 1 else sign.style._replace(px=round(sign.style.px * ratio))
    if sprite := ready_sprite(sign.text, style):
        return sprite
    if abs(text_ems(sign.text, style.face)) * style.px > _LARGEST_SPRITE:
        return style
    return text_sprite(sign.text, style) if may_make() else None
