"""Put a site in a sextant."""

from PySide6.QtWidgets import QWidget

from hexdesk.render.overlays import Overlay
from hexdesk.render.palette import HALO, INK
from hexdesk.ui.edit.palettes import SitePalette
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.world.things import Site


class SiteTool(Tool):
    title, icon, key = "Site", "map-pin", "S"
    hint = "Click a sextant, or a hex's centre, to put a site there. Then type its name."
    pans = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.palette = SitePalette()

    def options(self) -> list[QWidget]:
        return [self.palette]

    def release(self, pointer: Pointer) -> None:
        world = self.session.world
        taken = any(
            site.sextant == pointer.sextant for site in world.sites.at(pointer.hex).values()
        )
        if taken or not world.grid.contains(pointer.hex):
            self.session.select(pointer.hex, pointer.sextant)
        else:
            kind = self.palette.chosen
            self.session.add_site(Site(hex=pointer.hex, sextant=pointer.sextant, kind=kind))

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if self.session.world.grid.contains(pointer.hex):
            overlay.wedge(pointer.hex, pointer.sextant, HALO, 0.65)
            overlay.outline([pointer.hex], INK, 1.5)
            overlay.sextants(pointer.hex, INK, numbered=True)
