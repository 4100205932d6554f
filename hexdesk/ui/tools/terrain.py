"""The terrain brush and the fill, which share a palette."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex, Ints, to_arrays
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import INK, PAPER
from hexdesk.ui.session import Session
from hexdesk.ui.tools.palettes import TerrainPalette
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.changes import Edit
from hexdesk.world.painting import fill_cells
from hexdesk.world.shapes import Shape, same_terrain
from hexdesk.world.things import Terrain
from hexdesk.world.world import Layer

# On a larger map, the search for a whole sea would drag the pointer.
_MOST_HEXES_PREVIEWED = 1_000_000


def preview_paint(
    overlay: Overlay, shape: Shape | None, terrain: Terrain | None, opacity: float
) -> None:
    if shape:
        overlay.shape(shape, terrain.colour if terrain else PAPER, opacity, INK)


class TerrainUnderPointer:
    """What a click would fill or select, remembered while the pointer stays inside it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._found: dict[bool, Shape] = {}
        session.changed.connect(lambda _changes: self._found.clear())
        session.map_shown.connect(lambda: self._found.clear())

    def shape(self, place: Hex, *, joined: bool) -> Shape | None:
        world, found = self._session.world, self._found.get(joined)
        if not world.grid.contains(place):
            return None
        if joined and world.grid.columns * world.grid.rows > _MOST_HEXES_PREVIEWED:
            return Shape.of(world.grid, *to_arrays([place]))
        if not (found and found.holds(place)):
            self._found[joined] = Shape(world.grid, same_terrain(world, place, joined=joined))
        return self._found[joined]


class BrushTool(StrokeTool):
    title, icon, key = "Brush", "paintbrush", "T"
    hint = "Drag to paint terrain. Shift-click picks up a hex's terrain."
    scene_option = "terrain_tint"

    def __init__(self, session: Session, size: Choice, palette: TerrainPalette) -> None:
        super().__init__(session, size)
        self.palette = palette

    def options(self) -> list[QWidget]:
        return [self.size, self.palette]

    def edits(self, cells: Ints, pointer: Pointer) -> Iterable[Edit]:
        world = self.session.world
        if pointer.shift:
            self.palette.choose(world.value(Layer.TERRAIN, pointer.hex))
            return []
        return [self.palette.paint(cells)]

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        opacity = 0 if self.session.dragging else 0.45  # in a stroke, the paint itself shows
        preview_paint(overlay, self.covered(pointer), self.palette.terrain, opacity)


class FillTool(Tool):
    title, icon, key = "Fill", "paint-bucket", "G"
    hint = "Click to repaint a hex and all that its terrain joins it to."
    scene_option = "terrain_tint"

    def __init__(self, session: Session, palette: TerrainPalette) -> None:
        super().__init__(session)
        self.palette = palette
        self._under_pointer = TerrainUnderPointer(session)

    def options(self) -> list[QWidget]:
        return [self.palette]

    def press(self, pointer: Pointer) -> None:
        world = self.session.world
        if world.grid.contains(pointer.hex):
            fill = self.palette.paint(fill_cells(world, pointer.hex))
            self.session.campaign.extend("fill", [fill])

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        shape = self._under_pointer.shape(pointer.hex, joined=True)
        preview_paint(overlay, shape, self.palette.terrain, 0.3)
