"""Place a stamp, and move, turn or scale it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.scene import Scene
from hexdesk.render.stamps.art import Motif, variant_count
from hexdesk.render.style.palette import INK
from hexdesk.rules.words import sentence
from hexdesk.ui.map.view import MapView
from hexdesk.ui.stamps.handles import StampFrame, StampPart, stamp_at, stamp_under
from hexdesk.ui.tools.tool import Pointer, Tool, has_moved
from hexdesk.world.stamps import Stamp

if TYPE_CHECKING:
    from hexdesk.ui.stamps.options import StampForm, StampPalette


class _Drag(NamedTuple):
    start: Pointer
    part: StampPart
    result: Stamp | None = None  # until the pointer has moved


class StampTool(Tool):
    """A drag shows only a ghost, and changes the map as it ends, so it repaints no tile."""

    title, icon, key = "Stamp", "stamp", "Shift+S"
    hint = "Click to stamp; Shift-click over another. Drag a stamp, its corners or its knob."
    pans = follows_closely = True

    def __init__(self, view: MapView, tell: Callable[[str], None]) -> None:
        super().__init__(view.session)
        self._view, self._tell = view, tell
        self._id = 0  # of the selected stamp
        self._drag: _Drag | None = None
        self._chosen: Motif | None = None  # in the palette
        self._stamped = 0  # each takes the next drawing of its family

    @cached_property
    def palette(self) -> "StampPalette":
        from hexdesk.ui.stamps.options import StampPalette

        palette = StampPalette(self.session)
        palette.changed.connect(self._follow_palette)
        return palette

    @cached_property
    def form(self) -> "StampForm":
        from hexdesk.ui.stamps.options import StampForm

        form = StampForm(self.session, self.palette.add_picture, self._vary, self.delete)
        form.edited.connect(self._write)
        self.session.settled.connect(self._show)
        return form

    def options(self) -> list[QWidget]:
        widgets: list[QWidget] = [self.palette, self.form]
        self._follow_palette()
        return widgets

    @property
    def _scene(self) -> Scene:
        return self._view.renderer.scene

    @property
    def selected(self) -> Stamp | None:
        stamp = self.session.world.stamps.get(self._id)
        return stamp if stamp and self.session.world.is_editable(stamp) else None

    @property
    def holds_something(self) -> bool:
        return self.selected is not None

    @property
    def waiting(self) -> bool:
        return self.holds_something

    def _under(self, pointer: Pointer) -> tuple[int, StampPart] | None:
        if stamp := self.selected:
            frame = StampFrame(self._scene, stamp, pointer.scale)
            if part := frame.handle_at(pointer.point):
                return self._id, part
        key = None if pointer.shift else stamp_under(self._scene, pointer)
        return None if key is None else (key, StampPart.BODY)

    def grabs(self, pointer: Pointer) -> bool:
        return self._under(pointer) is not None

    def _next(self, pointer: Pointer) -> Stamp | None:
        """What a click here would place."""
        art, picture, _ = self.palette.chosen
        variant = 0 if picture else self._stamped % variant_count(art, self._scene.style)
        stamp = Stamp(
            hex=pointer.hex, art=art, picture=picture, variant=variant, **self.form.values()
        )
        return stamp_at(self.session.world, stamp, complex(*pointer.point))

    def press(self, pointer: Pointer) -> None:
        world = self.session.world
        if under := self._under(pointer):
            self._id, self._drag = under[0], _Drag(pointer, under[1])
        elif stamp := self._next(pointer):
            self._id, self._stamped = world.stamps.next_id(), self._stamped + 1
            try:
                self.session.campaign.extend("stamp", [world.add_stamps([stamp])])
            except Refusal as refusal:
                self._tell(sentence(str(refusal)))
        else:
            self._id = 0
        self._show()

    def drag(self, pointer: Pointer) -> None:
        drag, stamp = self._drag, self.selected
        if drag and stamp and (drag.result or has_moved(drag.start, pointer)):
            frame = StampFrame(self._scene, stamp, pointer.scale)
            result = frame.dragged(drag.part, drag.start, pointer) or drag.result
            self._drag = drag._replace(result=result)
            self.form.put(result or stamp)

    def release(self, pointer: Pointer) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.result and self.selected:
            verb = {StampPart.BODY: "move", StampPart.CORNER: "scale", StampPart.KNOB: "turn"}
            edit = self.session.world.stamps.put(self._id, drag.result)
            self.session.campaign.extend(f"{verb[drag.part]} stamp", [edit])

    def cancel(self) -> None:
        self._id, self._drag = self._id if self._drag else 0, None
        self._show()

    def delete(self) -> None:
        if self.selected:
            self.session.campaign.edit("delete stamp", [self.session.world.stamps.remove(self._id)])

    def _follow_palette(self) -> None:
        """Another kind is for the next stamp, which starts upright and at its usual size."""
        if (motif := self.palette.chosen) != self._chosen:
            self._chosen, self._id = motif, 0
            usual = {"size": self.palette.art(motif).usual_size, "angle": 0, "flipped": False}
            for name, value in usual.items():
                self.form.fields[name].put(value)
            self._show()
            self._view.update()

    def _show(self) -> None:
        if stamp := self.selected:
            self.form.put(stamp)
        varies = stamp and not stamp.picture and variant_count(stamp.art, self._scene.style) > 1
        self.form.vary.setEnabled(bool(varies))
        self.form.delete.setEnabled(stamp is not None)

    def _write(self, name: str) -> None:
        typed = name in ("size", "angle")
        self._change({name: self.form.fields[name].get()}, ("stamp", self._id, name) * typed)

    def _vary(self) -> None:
        if stamp := self.selected:
            count = variant_count(stamp.art, self._scene.style)
            self._change({"variant": (stamp.variant + 1) % count})

    def _change(self, values: dict[str, object], merge_key: tuple[object, ...] = ()) -> None:
        if stamp := self.selected:
            edit = self.session.world.stamps.put(self._id, stamp.but(**values))
            self.session.campaign.edit("edit stamp", [edit], merge_key or None)
        self._show()

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if self.session.dragging:
            return
        if under := self._under(pointer):
            frame = StampFrame(self._scene, self.session.world.stamps[under[0]], pointer.scale)
            overlay.loop(frame.corners, INK, 1)
        elif stamp := self._next(pointer):
            StampFrame(self._scene, stamp, overlay.camera.scale).draw_ghost(overlay, 0.6)

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        dragged = self._drag and self._drag.result
        if stamp := dragged or self.selected:
            frame = StampFrame(self._scene, stamp, overlay.camera.scale)
            if dragged:
                frame.draw_ghost(overlay, 0.85)
            frame.draw_handles(overlay)
