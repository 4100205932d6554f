"""Rub out one kind of thing."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Ints
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.changes import Edit
from hexdesk.world.edges import erase_edges_around
from hexdesk.world.painting import erase_ground, erase_paths


class EraserTool(StrokeTool):
    title, icon, key = "Eraser", "eraser", "E"
    hint = "Drag to erase whichever kind of thing is chosen."

    def __init__(self, session: Session, size: Choice) -> None:
        super().__init__(session, size)
        self.target = Choice(
            {
                "ground": "Terrain",
                "paths": "Paths",
                "edges": "Cliffs and borders",
                "sites": "Sites",
                "labels": "Labels",
                "stamps": "Stamps",
                "all": "All of these",
            }
        )
        self.target.setAccessibleName("What to erase")

    def options(self) -> list[QWidget]:
        return [self.size, self.target]

    def edits(self, cells: Ints, pointer: Pointer) -> Iterator[Edit]:
        world, target = self.session.world, self.target.get()
        if target in ("ground", "all"):
            yield from erase_ground(world, cells)
        if target in ("paths", "all"):
            yield from erase_paths(world, cells)
        if target in ("edges", "all"):
            yield from erase_edges_around(world, cells)
        hexes = world.grid.hexes(cells)
        if target in ("labels", "all"):
            yield world.labels.remove_many(world.editable(world.labels.among(*hexes)))
        if target in ("stamps", "all"):
            yield world.stamps.remove_many(world.editable(world.stamps.among(*hexes)))
        if target in ("sites", "all"):
            yield world.sites.remove_many(world.sites.among(*hexes))
