"""Write on the map, and place the names of sites, regions and realms."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import ORIGIN
from hexdesk.grid.layout import Point
from hexdesk.render.annotations.layer import Written
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.render.style.loading import map_style
from hexdesk.render.style.palette import INK
from hexdesk.ui.session import Session
from hexdesk.ui.tools.label_form import LabelForm
from hexdesk.ui.tools.label_handles import (
    Handle,
    Lettered,
    Reshaping,
    dragged,
    handle_at,
    handles,
    label_at,
    lettering_of,
    reshaped,
    shown_size,
)
from hexdesk.ui.tools.label_outline import outline, text_at
from hexdesk.ui.tools.tool import Pointer, Tool, has_moved
from hexdesk.world.plans import point_of
from hexdesk.world.store import Store
from hexdesk.world.things import Label, Lettering, Region, Site

_PARTICULAR = {"text": "", "angle": 0, "curve": 0}  # the rest carries over to the next label
_PLACING = ("size", "angle", "curve")  # an automatic name has none of its own
_WITHHELD = "The players know this place. Untick GM-only when they may read it."
_STORES: dict[type, str] = {Label: "labels", Site: "sites", Region: "regions"}


class _Grip(NamedTuple):
    """All as it was when a drag began."""

    pointer: Pointer
    thing: Lettered
    written: Written
    handle: Handle | None


class LabelTool(Tool):
    title, icon, key = "Label", "type", "X"
    hint = "Click the map and type. Drag a label, a site's or region's name, or their handles."
    pans = follows_closely = hides_movers = True
    scene_option = "pinned_labels"

    def __init__(self, session: Session, texts_in: Callable[[Box | None], list[Written]]) -> None:
        """`texts_in` gives what the view has in a box, or else in sight."""
        super().__init__(session)
        self._texts_in, self._form = texts_in, LabelForm(session, self.delete)
        self.text, self.fields = self._form.text, self._form.fields
        self.lines = (self.text,)
        # The thing in hand and its id. A label is on the map only while it has some text.
        self._thing: Lettered | None = None
        self._id = 0
        self._withheld = 0  # the id of a new label that was made GM-only without being asked
        self._last_seen: Written | None = None  # of that thing, which may since have left the view
        # What was entered for a label that is not on the map yet. It waits until one is.
        self._entered: dict[str, object] = {}
        self._for_labels: dict[str, object] = {}  # the form's values, while it shows a name
        self._grip: _Grip | None = None
        self._moved = self._types_on_release = False
        self._show(None)
        self._form.edited.connect(self._write)
        session.settled.connect(self._follow)

    def options(self) -> list[QWidget]:
        return [self._form]

    @property
    def _store(self) -> Store[int, Any]:
        return self.session.world.stores[_STORES[type(self._thing)] if self._thing else "labels"]

    @property
    def selected(self) -> int | None:
        return self._id if self._thing and self._id in self._store else None

    @property
    def waiting(self) -> bool:
        return self._thing is not None

    @property
    def holds_something(self) -> bool:
        return self.selected is not None

    @property
    def written(self) -> Written | None:
        """How the selected text lies on the map, if this zoom shows it."""
        if not self.selected:
            return None
        thing, box = self._store[self._id], None
        if not isinstance(thing, Region):  # whose automatic name may be anywhere
            grid = self.session.world.grid
            box = _around(point_of(grid, thing), 1)
        return next((at for at in self._texts_in(box) if at.subject is thing), None)

    def _under(self, pointer: Pointer) -> tuple[Written, Handle | None] | None:
        if (held := self.written) and (handle := handle_at(held, pointer)):
            return held, handle
        near = self._texts_in(_around(pointer.point, 8 / pointer.scale))
        written = text_at([at for at in near if self._is_editable(at.subject)], pointer.point)
        return (written, None) if written else None

    def _is_editable(self, thing: object) -> bool:
        return not isinstance(thing, Label) or self.session.world.is_editable(thing)

    def grabs(self, pointer: Pointer) -> bool:
        return self._under(pointer) is not None

    def press(self, pointer: Pointer) -> None:
        self._moved = False
        if under := self._under(pointer):
            self._take(pointer, *under)
        else:
            self._begin_label(pointer)

    def _take(self, pointer: Pointer, written: Written, handle: Handle | None) -> None:
        store = self.session.world.stores[_STORES[type(written.subject)]]
        key, thing = next(item for item in store.items() if item[1] is written.subject)
        self._types_on_release = not handle and store is self._store and key == self.selected
        self._id, self._grip = key, _Grip(pointer, thing, written, handle)
        self._show(thing)

    def take_name(self, site_id: int) -> None:
        self._id = site_id
        self._show(self.session.world.sites[site_id])

    def _begin_label(self, pointer: Pointer) -> None:
        world, self._types_on_release = self.session.world, False
        if self._thing:
            self._show(None)
        blank = Label(hex=ORIGIN, **self._form.values())
        if label := label_at(world.grid, blank, complex(*pointer.point)):
            knowledge = self.session.campaign.knowledge
            opened = knowledge.opened_part
            self._id, self._types_on_release = world.labels.next_id(), True
            known = knowledge.level(label.hex) or (opened and opened.contains(pointer.point))
            self._withheld = self._id if known and not label.gm_only else 0
            if known:
                label = label.but(gm_only=True)  # or each keystroke would reach the projector
            self._show(label)
            if label.text.strip():  # typed before the click
                self.session.campaign.extend("label", [world.labels.put(self._id, label)])

    def drag(self, pointer: Pointer) -> None:
        if self._grip is None:
            return
        start, thing, written, handle = self._grip
        self._moved |= has_moved(start, pointer)
        wanted = dragged(written, handle, start, pointer)
        if self._moved and (new := reshaped(self.session.world.grid, thing, written, wanted)):
            deed = f"{'shape' if handle else 'move'} {_noun(thing)}"
            self.session.campaign.extend(deed, [self._store.put(self._id, new)])
            self._show(new)

    def release(self, pointer: Pointer) -> None:
        if self.selected and not self._grip:
            self._entered = {}
        self._grip = None
        if self._types_on_release and not self._moved:
            self.text.setFocus()
            self.text.selectAll()

    def cancel(self) -> None:
        grip, self._grip = self._grip, None
        if grip:
            self._follow()
        elif self._thing:
            self._show(None)

    def delete(self) -> None:
        """A name is only reset."""
        if key := self.selected:
            store, campaign = self._store, self.session.campaign
            if isinstance(thing := store[key], Label):
                campaign.edit("delete label", [store.remove(key)])
            else:
                campaign.edit("reset name", [store.put(key, thing.but(lettering=None))])

    def _show(self, thing: Lettered | None) -> None:
        form, was_name, self._thing = self._form, isinstance(self._thing, Site | Region), thing
        written = self.written
        self._last_seen = written or self._last_seen
        form.colour.usual = map_style(self.session.world.settings.style).ink
        if written and thing and not lettering_of(thing).colour:
            form.colour.usual = written.style.ink
        if isinstance(thing, Site | Region):
            self._for_labels = self._for_labels if was_name else form.values()
            size = {"size": shown_size(thing, written)} if written else {}
            form.put(vars(lettering_of(thing)) | size | {"text": thing.name})
            remark = (
                f"Typing here renames the {thing.kind if isinstance(thing, Region) else 'site'}."
            )
            form.offer(remark, for_name=True, removable=thing.lettering is not None)
        else:
            carried = self._for_labels if was_name else form.values()
            form.put(vars(thing) if thing else carried | _PARTICULAR | self._entered)
            withheld = thing is not None and thing.gm_only and self._id == self._withheld
            form.offer(_WITHHELD * withheld, for_name=False, removable=self.holds_something)

    def _follow(self) -> None:
        """An undo or another panel may have changed the thing, or taken it away."""
        if thing := self._thing:
            is_blank = isinstance(thing, Label) and not thing.text.strip()
            now = self._store.get(self._id) or (thing if is_blank else None)
            self._show(now if self._is_editable(now) else None)

    def _write(self, field: str) -> None:
        was_placed, value = self.selected is not None, self.fields[field].get()
        if thing := self._thing:
            store, key = self._store, self._id
            self._thing = new = self._changed(thing, field, value)
            is_blank = isinstance(new, Label) and not new.text.strip()
            edit = store.remove(key) if is_blank else store.put(key, new)
            self.session.campaign.edit(_noun(new), [edit], ("label", type(new), key, field))
        if not was_placed:
            self._entered = {} if self.selected else self._entered | {field: value}

    def _changed(self, thing: Lettered, field: str, value: object) -> Lettered:
        if isinstance(thing, Label):
            return thing.but(**{field: value})
        if field == "text":
            return thing.but(name=value)
        written = self.written or self._last_seen
        if field in _PLACING and written and not written.placed:
            thing = reshaped(self.session.world.grid, thing, written, Reshaping()) or thing
        lettering = lettering_of(thing).but(**{field: value})
        return thing.but(lettering=None if lettering == Lettering() else lettering)

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        if not self._grip and (under := self._under(pointer)) and under[0] != self.written:
            overlay.loop(outline(under[0]), INK, 1)

    def annotate(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if written := self.written:
            overlay.loop(outline(written), SELECTED, 1.5)
            if isinstance(written.subject, Site) and written.placed:  # whose name it is
                overlay.dot((written.anchor.real, written.anchor.imag), INK, 3)
            hovered = pointer and not self._grip and handle_at(written, pointer)
            for handle, at in handles(written).items():
                overlay.dot((at.real, at.imag), SELECTED, 6 if handle is hovered else 4.5)
            if pointer and hovered:
                overlay.callout(pointer.point, hovered)
        elif isinstance(self._thing, Label) and not self.selected and self.text.hasFocus():
            point = point_of(self.session.world.grid, self._thing)
            overlay.dot(point, SELECTED)
            overlay.callout(point, "Type the label")


def _noun(thing: Lettered) -> str:
    return "label" if isinstance(thing, Label) else "name"


def _around(point: Point, reach: float) -> Box:
    return Box(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)
