"""Write on the map."""

import math
from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import ORIGIN
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.style.palette import INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.label_outline import anchor, label_at, label_outline
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.ui.widgets.basics import button, column, form, panel, tip
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number
from hexdesk.world.things import Label

_DRAG_FROM_PX = 4
_PARTICULAR = {"text": "", "angle": 0, "curve": 0}  # the rest carries over to the next label


class LabelTool(Tool):
    title, icon, key = "Label", "type", "X"
    hint = "Click the map and type. Click a label to select it, drag it to move it."
    pans = follows_closely = True
    scene_option = "pinned_labels"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text = Line("Text")
        self.lines = (self.text,)
        fields: dict[str, Field] = {
            "text": self.text,
            "style": Choice({"place": "Place", "region": "Region", "water": "Water"}),
            "size": Number(0.1, 50, 1, suffix=" ×", step=0.25, whole=False),
            "angle": Number(-180, 180, suffix="°", step=5),
            "curve": Number(-180, 180, suffix="°", step=10),
            "gm_only": Check("GM-only"),
        }
        self.fields = fields
        for name, field in fields.items():
            field.edited.connect(partial(self._write, name))
        fields["curve"].setToolTip(tip("Above 0 it arches up; below 0 it hangs down"))
        titles = {"Style": "style", "Size": "size", "Rotation": "angle", "Curve": "curve"}
        rows = form(*((title, fields[name]) for title, name in titles.items()))
        self._delete = button("Delete label", self.delete, "trash-2")
        self._form = panel(column(self.text, rows, fields["gm_only"], self._delete))
        # The label in hand and its id. It is on the map only while it has some text.
        self._label: Label | None = None
        self._id = 0
        # What was entered for a label that is not on the map yet. It waits until one is.
        self._entered: dict[str, object] = {}
        self._grip: tuple[Pointer, Label] | None = None
        self._moved = self._types_on_release = False
        self._show(None)
        session.settled.connect(self._follow)

    def options(self) -> list[QWidget]:
        return [self._form]

    @property
    def selected(self) -> int | None:
        return self._id if self._label and self._id in self.session.world.labels else None

    @property
    def waiting(self) -> bool:
        return self._label is not None

    @property
    def holds_something(self) -> bool:
        return self.selected is not None

    def _under(self, pointer: Pointer) -> int | None:
        return label_at(self.session.world, pointer.point, pointer.scale)

    def grabs(self, pointer: Pointer) -> bool:
        return self._under(pointer) is not None

    def press(self, pointer: Pointer) -> None:
        world, key = self.session.world, self._under(pointer)
        self._moved, self._types_on_release = False, key is not None and key == self.selected
        if key is not None:
            self._id, self._grip = key, (pointer, world.labels[key])
            self._show(world.labels[key])
            return
        if self._label:
            self._show(None)
        blank = Label(hex=ORIGIN, **{name: field.get() for name, field in self.fields.items()})
        if label := self._placed(blank, complex(*pointer.point)):
            knowledge = self.session.campaign.knowledge
            opened = knowledge.opened_part
            if knowledge.level(label.hex) or (opened and opened.contains(pointer.point)):
                label = label.but(gm_only=True)  # or each keystroke would reach the projector
            self._id, self._types_on_release = world.labels.next_id(), True
            self._show(label)
            if label.text.strip():  # typed before the click
                self.session.campaign.extend("label", [world.labels.put(self._id, label)])

    def drag(self, pointer: Pointer) -> None:
        if self._grip is None:
            return
        world, (start, label) = self.session.world, self._grip
        shift = complex(*pointer.point) - complex(*start.point)
        self._moved |= abs(shift) * pointer.scale >= _DRAG_FROM_PX
        if self._moved and (moved := self._placed(label, anchor(world.grid, label) + shift)):
            self.session.campaign.extend("move label", [world.labels.put(self._id, moved)])

    def release(self, pointer: Pointer) -> None:
        if self.selected and not self._grip:
            self._entered = {}
        self._grip = None
        if self._types_on_release and not self._moved:
            self.text.setFocus()
            self.text.selectAll()

    def cancel(self) -> None:
        if self._label and not self._grip:
            self._show(None)
        self._grip = None

    def delete(self) -> None:
        if key := self.selected:
            self.session.campaign.edit("delete label", [self.session.world.labels.remove(key)])

    def _placed(self, label: Label, at: complex) -> Label | None:
        """None off the map, where the players could never come to know it."""
        grid = self.session.world.grid
        place = grid.hex_at(at.real, at.imag)
        offset = at - complex(*grid.centre(*place))
        nudge = round(offset.real, 3), round(offset.imag, 3)
        return label.but(hex=place, offset=nudge) if grid.contains(place) else None

    def _show(self, label: Label | None) -> None:
        self._label = label
        values = _PARTICULAR | self._entered
        if label:
            values = {name: getattr(label, name) for name in self.fields}
            values["angle"] = math.remainder(label.angle, 360)
        for name, value in values.items():
            self.fields[name].put(value)
        self._delete.setEnabled(self.holds_something)

    def _follow(self) -> None:
        """An undo or another panel may have changed the label, or taken it away."""
        if self._label:
            label = self.session.world.labels.get(self._id)
            self._show(label or (None if self._label.text.strip() else self._label))

    def _write(self, name: str) -> None:
        was_placed = self.selected is not None
        if self._label:
            labels, key = self.session.world.labels, self._id
            self._label = label = self._label.but(**{name: self.fields[name].get()})
            edit = labels.put(key, label) if label.text.strip() else labels.remove(key)
            self.session.campaign.edit("label", [edit], ("label", key, name))
        if not was_placed:
            self._entered = {} if self.selected else self._entered | {name: self.fields[name].get()}

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        key, world = self._under(pointer), self.session.world
        if key is not None and key != self.selected:
            overlay.loop(label_outline(world, world.labels[key], pointer.scale), INK, 1)

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        world = self.session.world
        label = world.labels[self._id] if self.selected else self._label
        if label and (self.selected or self.text.hasFocus()):
            overlay.loop(label_outline(world, label, overlay.camera.scale), SELECTED, 1.5)
            if not self.selected:
                at = anchor(world.grid, label)
                overlay.callout((at.real, at.imag), "Type the label")
