"""The terrain brush and the fill, which share a palette."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Ints
from hexdesk.render.overlays import Overlay
from hexdesk.ui.edit.palettes import TerrainPalette
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.changes import Edit
from hexdesk.world.painting import fill_cells
from hexdesk.world.world import Layer


class BrushTool(StrokeTool):
    title, icon, key = "Brush", "paintbrush", "T"
    hint = "Drag to paint terrain. Shift-click picks up a hex's terrain."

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
        return [world.set_cells(Layer.TERRAIN, cells, self.palette.chosen)]

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if terrain := self.session.world.terrains.get(self.palette.chosen):
            overlay.fill(self.covered(pointer), terrain.colour, 0.45)
        super().preview(overlay, pointer)


class FillTool(Tool):
    title, icon, key = "Fill", "paint-bucket", "G"
    hint = "Click to repaint a hex and all that its terrain joins it to."

    def __init__(self, session: Session, palette: TerrainPalette) -> None:
        super().__init__(session)
        self.palette = palette

    def options(self) -> list[QWidget]:
        return [self.palette]

    def press(self, pointer: Pointer) -> None:
        world = self.session.world
        if world.grid.contains(pointer.hex):
            fill = world.set_cells(
                Layer.TERRAIN, fill_cells(world, pointer.hex), self.palette.chosen
            )
            self.session.campaign.extend("fill", [fill])
