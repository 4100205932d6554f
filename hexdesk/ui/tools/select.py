"""Select a hex, or drag the map."""

from hexdesk.render.overlays.overlay import Overlay
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, Tool


class SelectTool(Tool):
    title, icon, key = "Select", "mouse-pointer-2", "V"
    hint = "Click a hex to select it. Drag to move the map."
    pans = shows_sextants = True
    _held: Tool | None = None

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # Things on the map that can be dragged. The first that `grabs` a press gets the gesture.
        self.handles: list[Tool] = []

    def grabs(self, pointer: Pointer) -> bool:
        return any(handle.grabs(pointer) for handle in self.handles)

    def press(self, pointer: Pointer) -> None:
        self._held = next((handle for handle in self.handles if handle.grabs(pointer)), None)
        if self._held:
            self._held.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._held:
            self._held.drag(pointer)

    def release(self, pointer: Pointer) -> None:
        held, self._held = self._held, None
        if held:
            held.release(pointer)
        else:
            self.session.select(pointer.hex, pointer.sextant)

    def cancel(self) -> None:
        held, self._held = self._held, None
        if held:
            held.cancel()

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if self._held:
            self._held.annotate(overlay, pointer)
