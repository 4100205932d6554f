"""Put a site in a sextant, or drag it to another."""

from PySide6.QtWidgets import QWidget

from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import HALO, INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.palettes import Emblem, SitePalette, emblem_icon
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.world.things import Site


class SiteTool(Tool):
    title, icon, key = "Site", "map-pin", "S"
    hint = "Click a sextant or a centre to add a site; then type its name. Drag to move."
    pans = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.palette = SitePalette(session)
        self._carried: int | None = None

    def options(self) -> list[QWidget]:
        return [self.palette]

    @property
    def holds_something(self) -> bool:
        return self.session.site is not None

    def delete(self) -> None:
        if self.holds_something and (site_id := self.session.site_id):
            self.session.campaign.edit("delete site", [self.session.world.sites.remove(site_id)])

    def _under(self, pointer: Pointer) -> int | None:
        """Of sites that share a spot, the selected one."""
        sites = self.session.world.sites.at(pointer.hex)
        there = [key for key, site in sites.items() if site.sextant == pointer.sextant]
        return self.session.site_id if self.session.site_id in there else next(iter(there), None)

    def grabs(self, pointer: Pointer) -> bool:
        return self._under(pointer) is not None

    def press(self, pointer: Pointer) -> None:
        self._carried = self._under(pointer)

    def release(self, pointer: Pointer) -> None:
        world, carried = self.session.world, self._carried
        self.cancel()
        on_map = world.grid.contains(pointer.hex)
        if carried:
            if on_map:
                moved = world.sites[carried].but(hex=pointer.hex, sextant=pointer.sextant)
                self.session.campaign.extend("move site", [world.sites.put(carried, moved)])
            self.session.select_site(carried)
        elif on_map:
            kind, icon = self.palette.chosen
            site = Site(hex=pointer.hex, sextant=pointer.sextant, kind=kind, icon=icon)
            self.session.add_site(site)
        else:
            self.session.select(None)

    def cancel(self) -> None:
        self._carried = None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if self.session.world.grid.contains(pointer.hex):
            overlay.wedge(pointer.hex, pointer.sextant, HALO, 0.65)
            overlay.outline([pointer.hex], INK, 1.5)
            overlay.sextants(pointer.hex, INK, numbered=True)

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        world = self.session.world
        if pointer and world.grid.contains(pointer.hex) and not self.grabs(pointer):
            site = world.sites.get(self._carried or 0)
            icon = emblem_icon(world, Emblem(site.kind, site.icon) if site else self.palette.chosen)
            overlay.badge(world.grid.spot(pointer.hex, pointer.sextant), icon, 1 if site else 0.6)
