"""Paint named regions, which carry a climate and random tables."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Ints
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool
from hexdesk.ui.widgets.basics import button, column, panel
from hexdesk.ui.widgets.fields import Check, Choice, Line
from hexdesk.world.changes import Edit
from hexdesk.world.things import Region
from hexdesk.world.world import Layer

_NEW = 0


class RegionTool(StrokeTool):
    title, icon, key = "Region", "land-plot", "N"
    hint = "Drag to add hexes to the region. Hold Shift to take them out."
    scene_option = "regions"

    def __init__(self, session: Session, size: Choice) -> None:
        super().__init__(session, size)
        self.region, self.name = Choice(), Line("Name")
        self.lines = (self.name,)
        self.region.setAccessibleName("Region")
        self.gm_only = Check("GM-only")
        self._delete = button("Delete region", self._remove, "trash-2")
        self._form = panel(column(self.region, self.name, self.gm_only, self._delete))
        self._key = _NEW  # of the chosen region, which an undo may have taken away for now
        self.region.edited.connect(lambda: self._choose(self.region.get()))
        self.name.edited.connect(lambda: self._write(name=self.name.get()))
        self.gm_only.edited.connect(lambda: self._write(gm_only=self.gm_only.get()))
        session.settled.connect(self._follow)
        session.map_shown.connect(lambda: self._choose(_NEW))

    def options(self) -> list[QWidget]:
        self._show()
        return [self.size, self._form]

    def edits(self, cells: Ints, pointer: Pointer) -> Iterator[Edit]:
        world = self.session.world
        if self._key not in world.regions and not pointer.shift:
            yield self._changed()
            self._show()
        yield world.set_cells(Layer.REGION, cells, 0 if pointer.shift else self._key)

    def _changed(self, **changes: object) -> Edit:
        """The first thing entered for a new region makes it, so that nothing waits in a field."""
        regions = self.session.world.regions
        if self._key not in regions:
            self._key = regions.next_id()
        region = regions.get(self._key) or Region(name=_numbered(self._key))
        return regions.put(self._key, region.but(**changes))

    def _write(self, **changes: object) -> None:
        edit = self._changed(**changes)
        self.session.campaign.edit("edit region", [edit], ("region", self._key))

    def _choose(self, key: int) -> None:
        self._key = key
        self._show()

    def _follow(self) -> None:
        if self._form.isVisible():
            self._show()

    def _show(self) -> None:
        regions = self.session.world.regions.ordered()
        titles = {key: _title(key, region) for key, region in regions.items()}
        self.region.offer({_NEW: "New region"} | titles)
        self.region.put(self._key)
        region = regions.get(self._key)
        # The name that it was given for want of one is not in the way of typing a better.
        unnamed = not region or (region.name == _numbered(self._key) != self.name.get())
        self.name.put(region.name if region and not unnamed else "")
        self.gm_only.put(region and region.gm_only)
        self._delete.setEnabled(region is not None)

    def _remove(self) -> None:
        key, world = self._key, self.session.world
        cells = np.flatnonzero(world.layers[Layer.REGION] == key)
        edits = [world.set_cells(Layer.REGION, cells, 0), world.regions.remove(key)]
        self.session.campaign.edit("delete region", edits)


def _numbered(key: int) -> str:
    return f"Region {key}"


def _title(key: int, region: Region) -> str:
    """A paste may bring a GM-only region and a public one of the same name."""
    return (region.name or _numbered(key)) + " (GM-only)" * region.gm_only
