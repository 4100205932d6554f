"""The reference pictures: what each shows, and how closely a new one must match it."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from hexdesk.export.catalogue import with_options
from hexdesk.export.job import Job, Options
from hexdesk.export.raster.picture import write_picture
from hexdesk.render.backdrop.cutouts import Cutouts
from hexdesk.render.backdrop.cutter import cutter_of
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import OPAQUE, painting
from hexdesk.render.markers.badges import draw_party
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.world.styles import OrnamentPlaces, StyleName
from hexdesk.world.world import Layer
from tests.render.look.specimen import (
    add_own_paths,
    add_realms,
    checkers,
    levels,
    place,
    repeated,
    sketch,
    specimen,
)
from tests.support import put_backdrop

FOLDER = Path(__file__).with_name("pictures")
STYLES = get_args(StyleName)
_WIDEST = 320  # pixels; a wider picture is shrunk by a whole factor

# The most that any colour channel may differ, as a mean over any square of this many pixels a side.
# Small squares catch thin lines, and large ones faint washes.
_TOLERANCE = {2: 10, 8: 2}
# Each system's rasteriser gives letters another weight, and may move them by a pixel.
_TEXT_TOLERANCE = {6: 52, 24: 16}


@dataclass(frozen=True)
class Picture:
    """A view of the whole specimen. Only those that ask for text have any."""

    title: str
    style: str
    zoom: float
    for_players: bool = False
    text: bool = False
    orientation: str = "flat"
    repeats: int = 1
    coarse: int = 1  # hexes across one of the specimen's, in its terrain
    backdrop: bool = False
    sketched: bool = False  # what is seen but not visited
    realms: bool = False
    own_paths: bool = False
    switches: dict = field(default_factory=dict)  # of the `Scene`

    @property
    def name(self):
        return f"{self.style}-{'players' if self.for_players else 'gm'}-{self.title}"

    @property
    def file(self):
        return FOLDER / f"{self.name}.png"

    def drawn(self):
        scene = self._scene()
        grid = scene.world.grid
        left, top, right, bottom = grid.box()
        ratio = 2 if self.text else 1  # larger letters differ less between rasterisers
        size = [round((side + 1) * self.zoom) for side in (right - left, bottom - top)]
        camera = Camera((left + right) / 2, (top + bottom) / 2, self.zoom, *size, ratio)
        image = QImage(size[0] * ratio, size[1] * ratio, OPAQUE)
        image.setDevicePixelRatio(ratio)
        image.fill(0)
        with painting(image) as painter:
            MapRenderer(scene).paint(painter, camera)
            if scene.party:
                draw_party(painter, camera, grid, scene.party, aside=True, style=self.style)
        pixels = bytes(image.constBits())
        whole = Image.frombytes("RGB", image.size().toTuple(), pixels, "raw", "BGRX")
        return whole.reduce(-(-whole.width // _WIDEST))

    def excess(self, image):
        """How far an image is from the reference, as a share of the tolerance."""
        with Image.open(self.file) as reference:
            if reference.size != image.size:
                return np.inf
            difference = np.asarray(image, float) - np.asarray(reference, float)
        sums = np.pad(difference, ((1, 0), (1, 0), (0, 0))).cumsum(axis=0).cumsum(axis=1)
        return max(
            np.abs(sums[n:, n:] - sums[n:, :-n] - sums[:-n, n:] + sums[:-n, :-n]).max()
            / n**2
            / most
            for n, most in (_TEXT_TOLERANCE if self.text else _TOLERANCE).items()
        )

    def _scene(self):
        world = specimen(self.style, for_players=self.for_players, orientation=self.orientation)
        party = place(world, 5, 4) if self.zoom >= 20 else None
        known, cutouts = np.tile(levels(), (self.repeats, self.repeats)), None
        if self.realms:
            add_realms(world, for_players=self.for_players)
        if self.own_paths:
            add_own_paths(world)
        if self.repeats > 1:
            world = repeated(world, self.repeats)
        if self.coarse > 1:
            for plane in (world.layers[Layer.TERRAIN], world.layers[Layer.ELEVATION], known):
                plane[:] = plane[np.ix_(*(np.arange(side) // self.coarse for side in plane.shape))]
        if self.sketched:
            sketch(world, known == 1)
            known = np.where(known == 1, 0, known)
        if self.backdrop:
            pixels = checkers(120, 90, 15, (0xFF80A0C0, 0xFFE0C090, 0xFF70A060))
            put_backdrop(world, pixels, (4, 1, 16, 10))
        if self.backdrop and self.for_players:
            cutouts = _cutouts(world, known)
        return Scene(
            world,
            for_players=self.for_players,
            levels=known,
            numbers=self.text,
            hidden=frozenset() if self.text else frozenset({"names"}),
            party=party,
            cutouts=cutouts,
            **self.switches,
        )


@dataclass(frozen=True)
class Poster(Picture):
    """An export with every ornament, in the margin or else placed on the map."""

    text: bool = True
    places: OrnamentPlaces | None = None

    def drawn(self):
        options = Options(
            title="The Vale", legend=True, scale=True, compass=True, places=self.places,
            numbers=False, hex_size=2 * self.zoom,
        )  # fmt: skip
        scene = Scene(specimen(self.style, for_players=False), hidden=frozenset({"names"}))
        with TemporaryDirectory() as folder:
            write_picture(Job(with_options(scene, options), out := Path(folder, "a.png"), options))
            with Image.open(out) as whole:
                return whole.convert("RGB").reduce(2)


def _cutouts(world, known):
    q, r = world.grid.hexes(np.flatnonzero(known))
    pieces = cutter_of(BackdropPicture.of(world), world.grid).cutouts(q, r)
    kept = np.array([piece is not None for piece in pieces])
    return Cutouts(world.grid, q[kept], r[kept], list(filter(None, pieces)))


_ZOOMS = (
    {"title": "close", "zoom": 31},
    {"title": "text", "zoom": 23, "text": True},
    {"title": "middle", "zoom": 11, "orientation": "pointy"},
    {"title": "far", "zoom": 5},
    {"title": "overview", "zoom": 2.6, "repeats": 2},
)
PICTURES = [
    *(
        Picture(style=style, for_players=for_players, **zoom)
        for zoom in _ZOOMS
        for style in STYLES
        for for_players in (False, True)
    ),
    *(Picture("continent", style, 0.7, repeats=16, coarse=16) for style in STYLES[:3]),
    Picture("skipping-hexes", "atlas", 0.5, repeats=8),
    *(Picture("sketch", style, 16, for_players=True, sketched=True) for style in STYLES),
    *(Picture("realms", style, 16, realms=True) for style in STYLES),
    Picture("realms", "atlas", 23, for_players=True, text=True, realms=True),
    Picture("realms-overview", "atlas", 2.6, realms=True),
    Picture("own-paths", "atlas", 31, own_paths=True),
    Picture("region-tool", "atlas", 13, switches={"regions": True, "sextants": True}),
    Picture("height-tool", "atlas", 11, switches={"heights": True}),
    Picture("height-tool", "ink", 23, text=True, switches={"heights": True}),
    Picture("backdrop", "atlas", 11, backdrop=True, switches={"terrain_tint": True}),
    Picture("backdrop", "atlas", 11, backdrop=True, for_players=True),
    Picture("backdrop-overview", "atlas", 3, backdrop=True, switches={"terrain_tint": True}),
]
_PLACES = OrnamentPlaces(title=(0.5, 0), legend=(0, 1), scale=(0.6, 1), compass=(1, 0.5))
POSTERS = [
    *(Poster("ornaments", style, 40) for style in STYLES),
    Poster("ornaments-placed", "parchment", 40, places=_PLACES),
]
