"""A map, or a part of it, as a PNG or JPEG file."""

from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from hexdesk.base.errors import Refusal
from hexdesk.base.files import atomic_write
from hexdesk.export.furniture.picture_layout import PictureLayout
from hexdesk.export.job import Job, Options
from hexdesk.export.raster.jpeg import BAND_MULTIPLE, write_jpeg_bands
from hexdesk.export.raster.png import write_png_bands
from hexdesk.export.raster.second_process import SecondProcess, is_worthwhile
from hexdesk.grid.grid import Box
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import OPAQUE, painting
from hexdesk.render.markers.badges import draw_party, party_covers_site
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene

MAX_PICTURE_SIDE = 65_000
MAX_PICTURE_PIXELS = 1_000_000_000
MAX_HEX_PIXELS = 2000

_BAND_PIXELS = 3_000_000
_FULL_DETAIL_ZOOM = 56
_PLAN_AT_SCREEN_SIZE = 1400  # pixels


class PixelPlan(NamedTuple):
    """A picture's size and the map's place in it, known before anything is drawn."""

    width: int
    height: int
    box: Box  # of the map
    scale: float  # pixels per map unit
    on_map: QRect  # where the box goes
    furniture: Callable[[QPainter], None] = lambda painter: None
    ornaments: Callable[[QPainter], None] = lambda painter: None  # over the map
    covered: tuple[Box, ...] = ()  # by those


def write_picture(job: Job) -> list[str]:
    plan = picture_plan(job.scene, job.options)
    write_planned(job, plan, is_worthwhile(job, plan.width * plan.height))
    return []


def picture_plan(scene: Scene, options: Options) -> PixelPlan:
    layout = PictureLayout(scene, options)
    width, height = layout.width, layout.height
    if max(width, height) > MAX_PICTURE_SIDE or width * height > MAX_PICTURE_PIXELS:
        raise Refusal(
            f"the picture would be {width:,} × {height:,} pixels; the limit is "
            f"{MAX_PICTURE_SIDE:,} a side and {MAX_PICTURE_PIXELS // 10**6:,} megapixels"
        )
    check_hex_size(scene, layout.scale)
    return PixelPlan(
        width,
        height,
        layout.box,
        layout.scale,
        layout.map.toRect(),
        layout.draw_furniture,
        layout.draw_ornaments,
        layout.covered(),
    )


def check_hex_size(scene: Scene, scale: float) -> None:
    pixels = scale * scene.world.grid.hex_size[0]
    if round(pixels) > MAX_HEX_PIXELS:
        raise Refusal(f"a hex would be {pixels:,.0f} pixels wide; the limit is {MAX_HEX_PIXELS:,}")


def write_planned(job: Job, plan: PixelPlan, shared: bool = False) -> None:
    """Only the plan that `picture_plan` gives can be `shared` with a second process."""
    bands = Bands(job.scene, plan)

    def indices() -> Iterator[int]:
        for index in range(bands.count):
            job.progress(index / bands.count)
            yield index
        job.progress(1.0)

    with atomic_write(job.out) as stream:
        if job.out.suffix.lower() != ".png":
            write_jpeg_bands(stream, plan.width, plan.height, map(bands.band, indices()))
            return
        with closing(SecondProcess(job, bands.count)) if shared else nullcontext() as other:
            drawn = ((other and other.band(index)) or bands.band(index) for index in indices())
            write_png_bands(stream, plan.width, plan.height, drawn)


def miniature(scene: Scene, plan: PixelPlan, longest: int) -> QImage:
    """The picture drawn no more than `longest` pixels a side, and so perhaps with less detail."""
    share = min(longest / max(plan.width, plan.height), 1)
    box = plan.on_map
    lengths = plan.width, plan.height, box.x(), box.y(), box.width(), box.height()
    width, height, left, top, across, down = (round(length * share) for length in lengths)

    def shrunk(draw: Callable[[QPainter], None], painter: QPainter) -> None:
        painter.scale(share, share)
        draw(painter)

    on_map = QRect(left, top, max(across, 1), max(down, 1))
    small = PixelPlan(
        max(width, 1),
        max(height, 1),
        plan.box,
        plan.scale * share,
        on_map,
        partial(shrunk, plan.furniture),
        partial(shrunk, plan.ornaments),
        plan.covered,
    )
    return Bands(scene, small).draw(0, small.height)


class Bands:
    """Draws a picture in strips, in any order."""

    def __init__(self, scene: Scene, plan: PixelPlan) -> None:
        self._scene, self._plan = scene, plan
        left, top = (round(side * plan.scale) for side in plan.box[:2])
        # Large hexes are for print, where text and lines must grow with them.
        ratio = max(plan.scale / _FULL_DETAIL_ZOOM, 1.0)
        size = plan.on_map.width(), plan.on_map.height()
        if scene.is_plan:  # which has no hexes to go by
            ratio = max(max(size) / _PLAN_AT_SCREEN_SIZE, 1.0)
        self._whole = Window(left, top, *size, plan.scale, ratio)
        self._renderer = MapRenderer(replace(scene, covered=plan.covered), self._whole)
        rows = _BAND_PIXELS // plan.width // BAND_MULTIPLE * BAND_MULTIPLE
        self._rows = min(max(rows, BAND_MULTIPLE), 512)
        self.count = -(-plan.height // self._rows)

    def band(self, index: int) -> QImage:
        top = index * self._rows
        return self.draw(top, min(self._rows, self._plan.height - top))

    def draw(self, top: int, height: int) -> QImage:
        plan = self._plan
        band, rect = QImage(plan.width, height, OPAQUE), QRect(0, top, plan.width, height)
        part = rect & plan.on_map
        with painting(band) as painter:
            painter.translate(0, -top)
            if part != rect:
                band.fill(0)  # or old memory might show through a soft edge
                painter.save()
                painter.setClipRect(rect)
                plan.furniture(painter)
                painter.restore()
            if not part.isEmpty():
                painter.setClipRect(part)
                painter.save()
                painter.translate(part.topLeft())
                down = part.top() - plan.on_map.top()
                window = self._whole._replace(top=self._whole.top + down, height=part.height())
                self._renderer.paint_once(painter, window)
                self._draw_party(painter, window)
                painter.restore()
                plan.ornaments(painter)
        return band

    def _draw_party(self, painter: QPainter, window: Window) -> None:
        world, party, ratio = self._scene.world, self._scene.party, window.ratio
        if party is None:
            return
        size = complex(window.width, window.height)
        centre, size = (window.corner + size / 2) / window.scale, size / ratio
        camera = Camera(centre.real, centre.imag, window.zoom, size.real, size.imag, ratio)
        painter.scale(ratio, ratio)
        aside, style = party_covers_site(world, party), world.settings.style
        draw_party(painter, camera, world.grid, party, aside=aside, style=style)
