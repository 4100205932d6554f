"""Markers and text. They lie over the tiles and are drawn afresh in every frame.

They are finished square by square. Until a square is, the last frame's signs stand in there.
"""

import math
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from hexdesk.grid.grid import Box
from hexdesk.render.cache import Sprite
from hexdesk.render.canvas import Points
from hexdesk.render.lettering import Style, draw_outlined, text_ems, text_sprites
from hexdesk.render.marker import site_badge
from hexdesk.render.placement import SITE_REACH, Placement, Sign, Square, by_precedence, squares_in
from hexdesk.render.placements import Placements, step_zoom
from hexdesk.render.survey import Survey
from hexdesk.render.window import Window
from hexdesk.world.changes import Topic

_LARGEST_SPRITE = 1400  # pixels across
# Seconds that signs get however late the frame is: ground can come late, but names would blink.
_GRACE = 0.006
_FIRST_GRACE = 0.015  # in the first frame, which has no stand-ins
_WHILE_ZOOMING = 0.001  # all that they get, since the next frame may have no use for the work
_LETTERED_AT_ONCE = 4  # squares, when there is a clock to watch
_MOST_SHRINKING = 3.5  # beyond which stand-ins would be a heap


class Stamp(NamedTuple):
    sign: Sign
    x: int  # the middle, in device pixels from the view's corner
    y: int
    picture: Sprite | Style  # a style for text that is too large for a sprite


class _Ready(NamedTuple):
    zoom: float  # of the sign's placement
    point: complex  # its anchor in map units
    offset: complex  # from there to its middle, in device pixels
    picture: Sprite | Style


class Annotations:
    def __init__(self, survey: Survey, frame: Window | None = None) -> None:
        self._survey, self._placements = survey, Placements(survey, frame)
        self._placement: Placement | None = None  # this and the rest are of the last frame
        self._zoom, self._ratio = 0.0, 0.0
        self._finished: dict[Square, dict[Sign, _Ready]] = {}
        self._shown: dict[Sign, _Ready] = {}
        self._edited: complex | None = None  # a point that should be finished first
        self._whole: tuple[Window, list[Stamp]] | None = None  # if the last frame lacked nothing
        self._outdated = True  # by an edit since, so that the next frame begins again

    def refresh(self, topics: set[Topic]) -> None:
        """Call after the survey's own."""
        if topics & {Topic.SITES, Topic.LABELS, Topic.REGIONS}:
            edits, self._whole, self._outdated = self._placements.follow(topics), None, True
            gone, shown = set(map(id, edits.gone)), self._shown
            self._shown = {sign: shown[sign] for sign in shown if id(sign.subject) not in gone}
            self._edited = next(iter(edits.points), self._edited)

    def stamps(
        self, view: Window, has_time: Callable[[], bool] | None, part: QRect | None = None
    ) -> tuple[list[Stamp], bool]:
        """What to draw, most important first, and whether that is everything.

        It may leave out what cannot touch a `part` of the view.
        """
        if not (self._whole and self._whole[0].holds(view)):
            return self._lay_out(view, has_time)
        whole, stamps = self._whole
        left, top, right, bottom = _reach(view.part(part) if part else view, self._zoom)
        across, down = whole.left - view.left, whole.top - view.top
        return [
            Stamp(sign, x + across, y + down, picture)
            for sign, x, y, picture in stamps
            if sign.top < bottom and top < sign.bottom and sign.left < right and left < sign.right
        ], True

    def _lay_out(
        self, view: Window, has_time: Callable[[], bool] | None
    ) -> tuple[list[Stamp], bool]:
        began, zoom = perf_counter(), step_zoom(view.zoom)
        box = _reach(view, zoom)
        squares = list(squares_in(*box))
        fresh = view.ratio != self._ratio
        zooming = zoom != self._zoom and not fresh
        if fresh:
            self._shown = {}
        placement = self._placements.trimmed(zoom, len(squares))
        kept = self._finished if placement is self._placement and not fresh else {}
        self._finished = {at: kept[at] for at in squares if at in kept and at in placement.settled}
        self._placement, self._zoom, self._ratio = placement, zoom, view.ratio
        if wanted := self._unfinished(squares, box):
            until = began + (_WHILE_ZOOMING if zooming else _FIRST_GRACE if fresh else _GRACE)
            for _ in self._finishing(wanted, _LETTERED_AT_ONCE if has_time else len(wanted)):
                if has_time and perf_counter() > until and (zooming or not has_time()):
                    break
        complete = len(self._finished) == len(squares)
        ready = self._ready_in(box)
        self._shown = ready if complete else self._with_stand_ins(ready, squares[0], squares[-1])
        stamps, scale, left, top = [], view.scale, view.left, view.top
        for sign in sorted(self._shown, key=by_precedence):
            _, point, offset, picture = self._shown[sign]
            at = point * scale + offset
            stamps.append(Stamp(sign, round(at.real) - left, round(at.imag) - top, picture))
        self._whole, self._outdated = (view, stamps) if complete else None, False
        return stamps, complete

    def prepare(self, view: Window, has_time: Callable[[], bool]) -> bool:
        """Work on the signs of the last view, or one around it. True once they are ready."""
        if self._outdated or (self._whole and self._whole[0].holds(view)):
            return True
        box = _reach(view, self._zoom)
        wanted = self._unfinished(list(squares_in(*box)), box)
        finished = all(has_time() for _ in self._finishing(wanted, _LETTERED_AT_ONCE))
        return finished and self._lay_out(view, None)[1]

    def placed(self, view: Window) -> Iterator[tuple[Sign, complex]]:
        """The signs of `stamps` and their middles, least important first, with no sprites."""
        zoom = step_zoom(view.zoom)
        for sign, place in reversed(self._places(_reach(view, zoom), zoom)):
            yield sign, sign.anchor * view.scale / zoom + place * view.ratio - view.corner

    def boxes_in(self, box: Box, zoom: float) -> tuple[Points, Points]:
        """The middles and half sizes of the signs that may touch a box, all in map units."""
        own_zoom = step_zoom(zoom)
        boxes = [
            (sign.anchor / own_zoom + (place + part) / zoom, sign.half / zoom)
            for sign, place in self._places(Box(*(side * own_zoom for side in box)), own_zoom)
            for part in sign.parts
        ]
        middles, halves = np.array(boxes, np.complex128).reshape(-1, 2).T
        return middles, halves

    def _places(self, box: Box, zoom: float) -> list[tuple[Sign, complex]]:
        placement = self._placements.at(zoom)
        signs = placement.signs_in(box)
        for sign in signs:
            if not sign.settled:
                placement.settle(sign)
        return [(sign, sign.place) for sign in signs if sign.place is not None]

    def _unfinished(self, squares: list[Square], box: Box) -> list[Square]:
        """From the last edit outwards, or else from the middle."""
        middle = complex(box.left + box.right, box.top + box.bottom) / 2
        first = middle if self._edited is None else self._edited * self._zoom
        first, self._edited = first / SITE_REACH - (0.5 + 0.5j), None
        wanted = [square for square in squares if square not in self._finished]
        return sorted(wanted, key=lambda square: abs(complex(*square) - first))

    def _finishing(self, squares: list[Square], at_once: int) -> Iterator[None]:
        """Pauses only after work that lasts, so every frame gets further than the one before."""
        placement = self._placements.at(self._zoom)
        for first in range(0, len(squares), at_once):
            placed = {}
            for square in squares[first : first + at_once]:
                yield from placement.settling(square)
                placed[square] = [s for s in placement.squares[square] if s.place is not None]
            ready = self._readied({sign for signs in placed.values() for sign in signs})
            for square, signs in placed.items():
                self._finished[square] = {sign: ready[sign] for sign in signs}
            yield

    def _readied(self, signs: set[Sign]) -> dict[Sign, _Ready]:
        zoom, ratio, look = self._zoom, self._ratio, self._survey.style
        # Those in view hold their own pictures, in case there are more than the cache keeps.
        pictures = {sign: self._shown[sign].picture for sign in signs if sign in self._shown}
        texts = {}
        for sign in signs - pictures.keys():
            if sign.style is None:
                radius = marker_radius(sign, ratio)
                pictures[sign] = site_badge(sign.text, radius, sign.gm_only, look, sign.icon)
                continue
            style = text_style(sign, ratio)
            if abs(text_ems(sign.text, style.face)) * style.px > _LARGEST_SPRITE:
                pictures[sign] = style
            else:
                texts[sign] = sign.text, style
        sprites = text_sprites(texts.values())
        pictures.update((sign, sprites[text]) for sign, text in texts.items())
        return {
            sign: _Ready(zoom, sign.anchor / zoom, (sign.place or 0) * ratio, picture)
            for sign, picture in pictures.items()
        }

    def _ready_in(self, box: Box) -> dict[Sign, _Ready]:
        left, top, right, bottom = box
        return {
            sign: ready
            for signs in self._finished.values()
            for sign, ready in signs.items()
            if sign.top < bottom and top < sign.bottom and sign.left < right and left < sign.right
        }

    def _with_stand_ins(
        self, ready: dict[Sign, _Ready], first: Square, last: Square
    ) -> dict[Sign, _Ready]:
        """The square in view that is nearest to a sign's anchor decides if it is old or new."""
        per_unit = self._zoom / SITE_REACH

        def is_finished(point: complex) -> bool:
            column = min(max(math.floor(point.real * per_unit), first[0]), last[0])
            row = min(max(math.floor(point.imag * per_unit), first[1]), last[1])
            return (column, row) in self._finished

        nearest = self._zoom * _MOST_SHRINKING
        old = {sign: one for sign, one in self._shown.items() if one.zoom < nearest}
        if not self._finished:
            return old
        old = {sign: one for sign, one in old.items() if not is_finished(one.point)}
        return old | {sign: one for sign, one in ready.items() if is_finished(one.point)}


def draw_stamps(painter: QPainter, stamps: list[Stamp]) -> None:
    for sign, x, y, picture in reversed(stamps):
        if isinstance(picture, Sprite):
            painter.drawImage(x + picture.left, y + picture.top, picture.image)
        else:
            draw_outlined(painter, sign.text, picture, complex(x, y))


def _reach(view: Window, zoom: float) -> Box:
    left, top, right, bottom = (side * zoom for side in view.box)
    slack = 16  # for halos and shadows
    return Box(left - slack, top - slack, right + slack, bottom + slack)


def marker_radius(sign: Sign, ratio: float) -> int:
    return max(round(sign.half.real * ratio), 1)


def text_style(sign: Sign, ratio: float) -> Style:
    assert sign.style
    px = max(round(sign.style.px * ratio), 1)
    return sign.style if px == sign.style.px else sign.style._replace(px=px)
