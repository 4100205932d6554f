"""Raise, lower, level or smooth the ground."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.grid.hexes import Ints
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool
from hexdesk.ui.widgets.basics import label
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.changes import Edit
from hexdesk.world.painting import raise_ground, set_elevations, smooth_ground
from hexdesk.world.world import NO_ELEVATION, Layer


class ElevationTool(StrokeTool):
    title, icon, key = "Elevation", "mountain", "H"
    hint = "Drag to change the elevation. Shift swaps raising and lowering."
    scene_option = "heights"

    def __init__(self, session: Session, size: Choice) -> None:
        super().__init__(session, size)
        self.action = Choice(
            {
                "raise": "Raise by",
                "lower": "Lower by",
                "set": "Set to",
                "smooth": "Smooth",
                "reset": "Follow the terrain",
            }
        )
        self.action.setAccessibleName("What to do")
        self.feet = Number(-MAX_ELEVATION, MAX_ELEVATION, 50, suffix=" ft", step=50)
        self.feet.setAccessibleName("Feet")
        self.action.edited.connect(
            lambda: self.feet.setEnabled(self.action.get() not in ("smooth", "reset"))
        )
        self._help = label(
            "Height above the land around lets the party see farther.", "muted", wrap=True
        )

    def options(self) -> list[QWidget]:
        return [self.size, self.action, self.feet, self._help]

    def edits(self, cells: Ints, pointer: Pointer) -> Iterable[Edit]:
        world, action, feet = self.session.world, self.action.get(), self.feet.get()
        if action == "reset":
            return [world.set_cells(Layer.ELEVATION, cells, NO_ELEVATION)]
        if action == "smooth":
            return [smooth_ground(world, cells)]
        if action == "set":
            return [set_elevations(world, cells, feet)]
        return [raise_ground(world, cells, -feet if (action == "lower") != pointer.shift else feet)]
