"""Choose a terrain from the map."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hexdesk.render.overlays.overlay import Overlay
from hexdesk.ui.session import Session
from hexdesk.ui.tools.palettes import TerrainPalette
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.world.world import Layer


class EyedropperTool(Tool):
    title, icon, key = "Eyedropper", "pipette", "I"
    hint = "Click a hex to choose its terrain and go back to painting."
    scene_option = "terrain_tint"
    pans = True

    def __init__(self, session: Session, palette: TerrainPalette, done: Callable[[], None]) -> None:
        super().__init__(session)
        self.palette, self._done = palette, done

    def options(self) -> list[QWidget]:
        return [self.palette]

    def release(self, pointer: Pointer) -> None:
        if terrain_id := self.session.world.value(Layer.TERRAIN, pointer.hex):
            self.palette.choose(terrain_id)
            self._done()

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if pointer and (terrain := self.session.world.terrain_at(pointer.hex)):
            overlay.callout(overlay.layout.centre(*pointer.hex), terrain.name)
