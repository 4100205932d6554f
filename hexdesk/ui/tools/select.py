"""Select a hex, or drag the map."""

from hexdesk.ui.tools.tool import Pointer, Tool


class SelectTool(Tool):
    title, icon, key = "Select", "mouse-pointer-2", "V"
    hint = "Click a hex to select it. Drag to move the map."
    pans = shows_sextants = True

    def release(self, pointer: Pointer) -> None:
        self.session.select(pointer.hex, pointer.sextant)
