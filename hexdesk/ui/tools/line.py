"""Paint terrain in a straight line."""

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex, Ints, line
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.ui.session import Session
from hexdesk.ui.tools.palettes import TerrainPalette
from hexdesk.ui.tools.terrain import preview_paint
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.painting import brush_cells
from hexdesk.world.shapes import Shape


class LineTool(Tool):
    title, icon, key = "Line", "pen-line", "L"
    hint = "Drag from one hex to another to paint a straight line of terrain."
    scene_option = "terrain_tint"

    def __init__(self, session: Session, size: Choice, palette: TerrainPalette) -> None:
        super().__init__(session)
        self.size, self.palette = size, palette
        self._start: Hex | None = None

    def options(self) -> list[QWidget]:
        return [self.size, self.palette]

    def _cells(self, end: Hex) -> Ints:
        return brush_cells(self.session.world.grid, line(self._start or end, end), self.size.get())

    def press(self, pointer: Pointer) -> None:
        self._start = pointer.hex

    def release(self, pointer: Pointer) -> None:
        cells = self._cells(pointer.hex)
        self.cancel()
        self.session.campaign.extend("line", [self.palette.paint(cells)])

    def cancel(self) -> None:
        self._start = None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        grid, cells = self.session.world.grid, self._cells(pointer.hex)
        if len(cells):
            preview_paint(overlay, Shape.of(grid, *grid.hexes(cells)), self.palette.terrain, 0.75)
