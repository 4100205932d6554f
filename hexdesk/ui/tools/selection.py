"""The selected area of the map, the clipboard, and what the Edit menu does with them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.campaign.history import UndoStep
from hexdesk.grid.hexes import ORIGIN, Bools, Hex, Ints
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.session import Mode, Session, touches
from hexdesk.ui.tools.ghost import Ghost
from hexdesk.world import clipping
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.sextants import scatter_sites
from hexdesk.world.shapes import Shape
from hexdesk.world.world import World

_MOST_NAMED = 6


class _Move(NamedTuple):
    command: UndoStep | None
    undone: bool
    other_place: Shape | None


class Selection(QObject):
    changed = Signal()
    told = Signal(str)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.shape: Shape | None = None  # on the map's own grid, and never empty
        self.clipboard: clipping.Clipping | None = None  # outlives the campaign
        self.pasting: Ghost | None = None
        self.proposal: Shape | None = None  # shown in place of `shape` during a drag
        self._last_move: _Move | None = None
        session.map_shown.connect(self._forget)
        session.changed.connect(self._follow)

    @property
    def cells(self) -> Ints:
        return np.flatnonzero(self.shape.mask) if self.shape else np.empty(0, np.int64)

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.shape.mask)) if self.shape else 0

    def choose(self, mask: Bools | None) -> None:
        grid = self.session.world.grid
        self.shape = Shape(grid, mask) if mask is not None and mask.any() else None
        self.changed.emit()

    def choose_all(self) -> None:
        self.choose(np.ones(self.session.world.grid.shape, bool))

    def choose_none(self) -> None:
        self.choose(None)

    def draw(self, overlay: Overlay) -> None:
        if (shape := self.proposal or self.shape) and self.session.mode is Mode.EDIT:
            overlay.shape(shape, SELECTED, 0.2)

    def copy(self) -> None:
        if self.shape:
            self.clipboard = clipping.copy_area(self.session.world, self.shape.mask)
            self.changed.emit()

    def cut(self) -> None:
        self.copy()
        self.delete("cut")

    def delete(self, label: str = "delete") -> None:
        if self.shape:
            campaign = self.session.campaign
            self._edit(label, clipping.clear_area(campaign.world, self.shape.mask))

    def fill(self, paint: Callable[[Ints], Edit]) -> None:
        self._edit("fill", [paint(self.cells)])

    def scatter(self) -> bool:
        """False if there was no site to move."""
        world, before = self.session.world, self.session.world.sites.revision
        mask = self.shape.mask if self.shape else None
        self._edit("scatter sites", scatter_sites(world, mask, Random()))
        return world.sites.revision != before

    def lifted(self, grip: Hex) -> Ghost | None:
        world, shape = self.session.world, self.shape
        return Ghost(world.grid, clipping.copy_area(world, shape.mask), grip) if shape else None

    def move(self, offset: Hex) -> None:
        campaign, shape = self.session.campaign, self.shape
        if not shape or offset == ORIGIN:
            return
        lifted = clipping.copy_area(campaign.world, shape.mask)
        if lost := clipping.written_past_edge(campaign.world, lifted, offset):
            where = campaign.world.grid.number(lost)
            self.told.emit(f"Not moved: what you put at {where} would fall off the map.")
        else:
            before = campaign.history.last
            if not self._edit("move", clipping.move_area(campaign.world, shape.mask, offset)):
                return
            self.choose(shape.mask_on(shape.grid, offset))
            if campaign.history.last is not before:
                self._last_move = _Move(campaign.history.last, False, shape)

    def begin_paste(self) -> None:
        if self.clipboard:
            self.pasting = Ghost(self.session.world.grid, self.clipboard)
            self.changed.emit()

    def paste_at(self, place: Hex) -> None:
        """A click that would put nothing on the map leaves the paste waiting."""
        if ghost := self.pasting:
            world, offset = self.session.world, place.minus(ghost.grip)
            if (mask := ghost.shape.mask_on(world.grid, offset)).any():
                self.pasting = None
                try:
                    check_room(self.session.campaign, ghost.clipping.pictures.values())
                except Refusal as refusal:
                    self.told.emit(f"Not pasted: {refusal}.")
                    self.changed.emit()
                    return
                remarks = list(_remarks(world, ghost.clipping, offset))
                if not self._edit("paste", clipping.paste(world, ghost.clipping, offset)):
                    return
                self.choose(mask)
                if remarks:
                    self.told.emit(" ".join(remarks))

    def _edit(self, label: str, edits: Iterable[Edit]) -> bool:
        """False if the GM has cancelled it."""
        try:
            with changing(None, "Changing the map…"):
                self.session.campaign.edit(label, edits)
        except Cancelled:
            self.changed.emit()
            return False
        return True

    def _forget(self) -> None:
        self.pasting = self._last_move = None
        self.choose_none()

    def _follow(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.GRID):
            self.pasting = self._last_move = None
            self.choose(self.shape.mask_on(self.session.world.grid) if self.shape else None)
        # Undoing a move takes the selection back with the land, and redoing brings it again.
        move, history = self._last_move, self.session.campaign.history
        if move and move.command in (history.done if move.undone else history.undone)[-1:]:
            self._last_move = _Move(move.command, not move.undone, self.shape)
            self.choose(move.other_place.mask if move.other_place else None)


def _remarks(world: World, pasted: clipping.Clipping, offset: Hex) -> Iterator[str]:
    if clipping.written_past_edge(world, pasted, offset):
        yield "Some sites, labels, stamps, notes or paths fell off the map. The copy has them."
    if names := clipping.unlike_namesakes(world, pasted):
        shown = ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        yield f"Where the names match, this campaign's own are used. These differ: {shown}."
