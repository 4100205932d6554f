"""The tools that work on a prepared map. They never change the GM's own."""

import math
from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Ints
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.sight import preparing
from hexdesk.sight.hextable import pack
from hexdesk.sight.prepared import PreparedMap
from hexdesk.ui.prepared_maps.open_map import OpenMap
from hexdesk.ui.tools.tool import Pointer, StrokeTool, Tool
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.fields import Check, Choice, Line
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.changes import Edit
from hexdesk.world.things import Site


class SketchHexesTool(StrokeTool):
    title, icon = "Hexes", "paintbrush"
    hint = "Brush the hexes that it shows. Shift takes them off."

    def __init__(self, open_map: OpenMap, size: Choice) -> None:
        super().__init__(open_map.session, size)
        self._open_map = open_map

    def options(self) -> list[QWidget]:
        return [self.size]

    def edits(self, cells: Ints, pointer: Pointer) -> Iterable[Edit]:
        keys = pack(*self.session.world.grid.hexes(cells))
        self._open_map.change(partial(self._brushed, keys, pointer.shift))
        return ()

    def _brushed(self, keys: Ints, erasing: bool, prepared: PreparedMap) -> PreparedMap:
        change = preparing.without_hexes if erasing else preparing.with_hexes
        return change(prepared, self.session.world, keys)


class FalseTerrainTool(SketchHexesTool):
    title, icon = "False terrain", "mountain"
    hint = "Brush what it wrongly shows. Shift brings back the truth."

    def __init__(self, open_map: OpenMap, size: Choice) -> None:
        super().__init__(open_map, size)
        self.terrain = Choice()
        self.terrain.setAccessibleName("False terrain")

    def options(self) -> list[QWidget]:
        terrains = self.session.world.terrains.ordered().items()
        self.terrain.offer({key: terrain.name for key, terrain in terrains})
        return [self.size, self.terrain]

    def _brushed(self, keys: Ints, erasing: bool, prepared: PreparedMap) -> PreparedMap:
        terrain_id = None if erasing else self.terrain.get()
        return preparing.with_terrain(prepared, self.session.world, keys, terrain_id)


class SketchSitesTool(Tool):
    title, icon = "Sites", "map-pin"
    hint = "Click a site to put it on or take it off. Drag one to misplace it."
    pans = True

    def __init__(self, open_map: OpenMap) -> None:
        super().__init__(open_map.session)
        self._open_map = open_map
        self._held: tuple[int, Site] | None = None

    def _under(self, pointer: Pointer) -> tuple[int, Site] | None:
        """The nearest in the hex: where the prepared map draws it, or else where it truly is."""
        world, prepared = self.session.world, self._open_map.prepared
        marks = prepared.marks(world) if prepared else {}
        drawn = [(key, site) for key, site in marks.items() if site.hex == pointer.hex]

        def apart(item: tuple[int, Site]) -> float:
            return math.dist(world.grid.spot(pointer.hex, item[1].sextant), pointer.point)

        return min([*drawn, *world.sites.at(pointer.hex).items()], key=apart, default=None)

    def grabs(self, pointer: Pointer) -> bool:
        return self._under(pointer) is not None

    def press(self, pointer: Pointer) -> None:
        self._held = self._under(pointer)

    def release(self, pointer: Pointer) -> None:
        held, self._held = self._held, None
        if held and self.session.world.grid.contains(pointer.hex):
            self._open_map.change(partial(self._dropped, *held, pointer))

    def _dropped(
        self, key: int, site: Site, pointer: Pointer, prepared: PreparedMap
    ) -> PreparedMap:
        world, false = self.session.world, key in prepared.false_sites
        if pointer.hex == site.hex and (false or key in prepared.sites):
            return preparing.without_sites(prepared, [key])
        if false:
            moved = site.but(hex=pointer.hex, sextant=pointer.sextant)
            return preparing.with_false_site(prepared, key, moved)
        if prepared.common and pointer.hex != site.hex:
            raise Refusal("common knowledge cannot be false")
        return preparing.with_site(prepared, world, key, pointer.hex)

    def cancel(self) -> None:
        self._held = None

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if self._held and pointer and (site := self._held[1]).hex != pointer.hex:
            spots = (
                self.session.world.grid.spot(at, site.sextant) for at in (site.hex, pointer.hex)
            )
            overlay.segments(spots, GM_ONLY, 2)


class FalseSiteTool(Tool):
    title, icon = "False site", "circle-help"
    hint = "Name it, then click where it is drawn."
    pans = shows_sextants = True

    def __init__(self, open_map: OpenMap) -> None:
        super().__init__(open_map.session)
        self._open_map = open_map
        self.name = Line("Its name")
        self.lines = (self.name,)
        self.kind = Choice({key: at.title for key, at in site_kinds().items() if not at.travels})
        self.kind.setAccessibleName("Kind of site")
        self.landmark = Check("Landmark")
        self.landmark.setToolTip(tip("They see that it is missing as soon as its hex is in view"))

    def options(self) -> list[QWidget]:
        return [self.name, self.kind, self.landmark]

    def release(self, pointer: Pointer) -> None:
        world = self.session.world
        if world.grid.contains(pointer.hex):
            site = Site(
                hex=pointer.hex,
                sextant=pointer.sextant,
                name=self.name.get().strip(),
                kind=self.kind.get(),
                landmark=self.landmark.get(),
            )
            self._open_map.change(
                lambda at: preparing.with_false_site(at, world.sites.next_id(), site)
            )
