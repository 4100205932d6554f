"""Paint named regions, which carry a climate and random tables, and the realms over them."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

import numpy as np
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QColorDialog, QWidget

from hexdesk.grid.hexes import Ints, to_arrays
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, StrokeTool
from hexdesk.ui.widgets.basics import button, column, panel
from hexdesk.ui.widgets.fields import Check, Choice, Line
from hexdesk.world.catalogue import REALM_COLOURS, kind_of, site_title
from hexdesk.world.changes import Edit
from hexdesk.world.things import Region
from hexdesk.world.world import Layer, layer_of

_NEW = 0


class RegionTool(StrokeTool):
    title, icon, key = "Region", "land-plot", "N"
    hint = "Drag to add hexes to the region. Hold Shift to take them out."
    scene_option: str = "regions"
    layer = Layer.REGION

    def __init__(self, session: Session, size: Choice) -> None:
        super().__init__(session, size)
        self.region, self.name = Choice(), Line("Name")
        self.lines = (self.name,)
        self.region.setAccessibleName(self.title)
        self.gm_only = Check("GM-only")
        self._delete = button(f"Delete {self.layer}", self._remove, "trash-2")
        self._fields = column(self.region, self.name)
        self._form = panel(column(self._fields, self.gm_only, self._delete))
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
        if not self._chosen and not pointer.shift:
            yield self._changed()
            self._show()
        yield world.set_cells(self.layer, cells, 0 if pointer.shift else self._key)

    @property
    def _chosen(self) -> Region | None:
        region = self.session.world.regions.get(self._key)
        return region if region and layer_of(region) is self.layer else None

    def _new(self) -> Region:
        return Region(name=self._numbered(self._key))

    def _numbered(self, key: int) -> str:
        return f"{self.title} {key}"

    def _changed(self, **changes: object) -> Edit:
        """The first thing entered for a new region makes it, so that nothing waits in a field."""
        regions = self.session.world.regions
        if not self._chosen:
            self._key = regions.next_id()
        region = self._chosen or self._new()
        return regions.put(self._key, region.but(**changes))

    def _write(self, **changes: object) -> None:
        edit = self._changed(**changes)
        self.session.campaign.edit(f"edit {self.layer}", [edit], ("region", self._key))

    def _choose(self, key: int) -> None:
        self._key = key
        self._show()

    def _follow(self) -> None:
        if self._form.isVisible():
            self._show()

    def _show(self) -> None:
        regions = self.session.world.regions.ordered()
        # A paste may bring a GM-only region and a public one of the same name.
        titles = {
            key: (region.name or self._numbered(key)) + " (GM-only)" * region.gm_only
            for key, region in regions.items()
            if layer_of(region) is self.layer
        }
        self.region.offer({_NEW: f"New {self.layer}"} | titles)
        self.region.put(self._key)
        region = self._chosen
        # The name that it was given for want of one is not in the way of typing a better.
        unnamed = not region or (region.name == self._numbered(self._key) != self.name.get())
        self.name.put(region.name if region and not unnamed else "")
        self.gm_only.put(region and region.gm_only)
        self._delete.setEnabled(region is not None)

    def _remove(self) -> None:
        key, world = self._key, self.session.world
        cells = np.flatnonzero(world.layers[self.layer] == key)
        edits = [world.set_cells(self.layer, cells, 0), world.regions.remove(key)]
        self.session.campaign.edit(f"delete {self.layer}", edits)


class RealmTool(RegionTool):
    title, icon, key = "Realm", "flag", "Shift+N"
    hint = "Drag to add hexes to the realm. Hold Shift to take them out."
    scene_option = ""
    layer = Layer.REALM

    def __init__(self, session: Session, size: Choice) -> None:
        super().__init__(session, size)
        self.colour, self.capital = button("Colour…", self._pick_colour), Choice()
        self.capital.setAccessibleName("Capital")
        self._fields.addWidget(self.colour)
        self._fields.addWidget(self.capital)
        self.capital.edited.connect(lambda: self._write(capital=self.capital.get()))

    def _new(self) -> Region:
        taken = Counter(region.colour for region in self.session.world.regions.values())
        return super()._new().but(colour=min(REALM_COLOURS, key=taken.__getitem__))

    def _colour(self) -> QColor:
        return QColor((self._chosen or self._new()).colour or "")

    def _pick_colour(self) -> None:
        colour = QColorDialog.getColor(self._colour(), self.colour, "Colour of the realm")
        if colour.isValid():
            self._write(colour=colour.name())

    def _show(self) -> None:
        super()._show()
        swatch = QPixmap(16, 16)
        swatch.fill(self._colour())
        self.colour.setIcon(swatch)
        world, sites = self.session.world, self.session.world.sites.snapshot()
        realms = world.values(Layer.REALM, *to_arrays(site.hex for site in sites.values()))
        own = list(compress(sites, realms == self._key)) if self._chosen else []
        own.sort(key=lambda key: (-kind_of(sites[key]).rank, site_title(sites[key])))
        titles = {key: f"Capital: {site_title(sites[key])}" for key in own}
        self.capital.offer({None: "No capital"} | titles)
        self.capital.put(world.capital_of(self._key) if self._chosen else None)
        self.capital.setEnabled(bool(own))
