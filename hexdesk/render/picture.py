"""A whole map as a PNG file."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from hexdesk.base.errors import Refusal
from hexdesk.base.files import atomic_write
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.render.art import variants_of
from hexdesk.render.camera import Camera
from hexdesk.render.canvas import OPAQUE, painting
from hexdesk.render.marker import draw_party, stands_aside
from hexdesk.render.png import write_bands
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.render.window import Window
from hexdesk.world.world import Layer

MAX_PICTURE_SIDE = 65_000
MAX_PICTURE_PIXELS = 1_000_000_000
MAX_HEX_PIXELS = 2000

_USUAL_HEX_PIXELS = 128
_USUAL_LONGEST_SIDE = 6000
_BAND_PIXELS = 3_000_000


def picture_size(
    scene: Scene, hex_size: float | None = None, width: int | None = None
) -> tuple[int, int]:
    """Width and height in pixels. `hex_size` is a hex's width; `width` overrules it."""
    window = _framed(scene, hex_size, width)
    return window.width, window.height


def write_png(
    scene: Scene,
    path: Path,
    *,
    hex_size: float | None = None,
    width: int | None = None,
    party: Hex | None = None,
    progress: Callable[[float], None] | None = None,
) -> None:
    """`progress` gets the share that is done, and may raise to cancel.

    The party's marker is drawn at `party`, or else at the scene's.
    """
    whole = _framed(scene, hex_size, width)
    world, party = scene.world, party or scene.party
    renderer = MapRenderer(replace(scene, party=party), whole)
    aside = party is not None and stands_aside(world, party)
    band_height = min(max(_BAND_PIXELS // whole.width // 8 * 8, 64), 512)

    def bands() -> Iterator[QImage]:
        for top in range(0, whole.height, band_height):
            if progress:
                progress(top / whole.height)
            height = min(band_height, whole.height - top)
            window = whole._replace(top=whole.top + top, height=height)
            band = QImage(window.width, window.height, OPAQUE)
            with painting(band) as painter:
                renderer.paint_once(painter, window)
                if party is not None:
                    painter.scale(window.ratio, window.ratio)
                    camera, style = _camera(window), world.settings.style
                    draw_party(painter, camera, world.grid, party, aside=aside, style=style)
            yield band
        if progress:
            progress(1.0)

    with atomic_write(path) as stream:
        write_bands(stream, whole.width, whole.height, bands())


def _camera(window: Window) -> Camera:
    size = complex(window.width, window.height)
    centre = (window.corner + size / 2) / window.scale
    size /= window.ratio
    return Camera(centre.real, centre.imag, window.zoom, size.real, size.imag, window.ratio)


def _framed(scene: Scene, hex_size: float | None, width: int | None) -> Window:
    box = _subject(scene)
    across, down = box.right - box.left, box.bottom - box.top
    hex_width = scene.world.grid.hex_size[0]
    asked = hex_size if width is None else width
    if asked is None:
        scale = min(_USUAL_HEX_PIXELS / hex_width, _USUAL_LONGEST_SIDE / max(across, down))
    elif not asked > 0:
        raise Refusal("a picture's size must be a positive number of pixels")
    else:
        scale = min(asked, 1e12) / (hex_width if width is None else across)
    size = width or math.ceil(across * scale), math.ceil(down * scale)
    if max(size) > MAX_PICTURE_SIDE or math.prod(size) > MAX_PICTURE_PIXELS:
        raise Refusal(
            f"the picture would be {size[0]:,} × {size[1]:,} pixels; the limit is "
            f"{MAX_PICTURE_SIDE:,} a side and {MAX_PICTURE_PIXELS // 10**6:,} megapixels"
        )
    if scale * hex_width > MAX_HEX_PIXELS:
        raise Refusal(
            f"a hex would be {scale * hex_width:,.0f} pixels wide; the limit is {MAX_HEX_PIXELS:,}"
        )
    # Large hexes are for print, where text and lines must grow with them.
    ratio = max(scale / 56, 1.0)
    return Window(round(box.left * scale), round(box.top * scale), *size, scale, ratio)


def _subject(scene: Scene) -> Box:
    """The GM's whole map, or only what the players know, so that their grid's extent is no clue."""
    world, grid = scene.world, scene.world.grid
    box, margin = grid.box(), 0.5
    if scene.for_players:
        painted = grid.hexes(np.flatnonzero(world.layers[Layer.TERRAIN]))
        sites = to_arrays(site.hex for site in world.sites.values())
        x, y = grid.centre(*map(np.concatenate, zip(painted, sites, strict=True)))
        box = Box(x.min(), y.min(), x.max(), y.max()) if x.size else Box(0, 0, 0, 0)
        margin = 2.5
    left, top, right, bottom = map(float, box)
    return Box(left - margin, top - margin - _overhang(scene), right + margin, bottom + margin)


def _overhang(scene: Scene) -> float:
    """How far the GM's own tiles rise above the map's top rows. Fog hides the players'."""
    if scene.for_players or not scene.has_art:
        return 0
    world = scene.world
    terrains = map(world.terrains.get, np.unique(world.layers[Layer.TERRAIN][:3]).tolist())
    arts = [terrain.art for terrain in terrains if terrain and terrain.art]
    tiles = [tile for art in arts for tile in variants_of(art, world.grid, world.pictures)]
    return max([0, *(tile.height - tile.foot - world.grid.hex_size[1] / 2 for tile in tiles)])
