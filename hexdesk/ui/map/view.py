"""What the GM's map shows, and keeping it up to date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex, Ints
from hexdesk.render.annotations.layer import Written
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.scene import Scene
from hexdesk.render.style.palette import PARTY
from hexdesk.sight.hextable import unpack
from hexdesk.ui import theme
from hexdesk.ui.map.input import ToolView
from hexdesk.ui.session import Mode, Session, touches
from hexdesk.ui.tools.tool import Tool
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic
from hexdesk.world.outlines import Outline

_KNOWLEDGE = (Topic.KNOWLEDGE, Topic.FINDINGS)


class MapView(ToolView):
    """Draws the session's map and follows its changes. Others draw on it through `overlays`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlays: list[Callable[[Overlay], None]] = []
        self.underlays: list[Callable[[Overlay], None]] = []  # beneath markers and names
        self._options = {"numbers": True, "sextants": False}
        self.hidden: frozenset[str] = frozenset()  # layers, on this view only
        self._edited = False
        # A step's own frame shows the marker, the dock and the projector. The veil comes after.
        self._after_step = deferred(self, 50, self._follow_knowledge)
        # The status bar follows a change after its frame, so as not to delay a step.
        self._under_pointer = deferred(self, 4, self.hovered.emit)
        self._learnt: list[tuple[Ints, Ints]] = []

        self.setAccessibleName("Map")
        self.setMinimumSize(240, 200)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.map_shown.connect(self._open)
        session.party_chosen.connect(self.rebuild_scene)
        session.changed.connect(self._follow_changes)
        session.selected.connect(self.update)

    def set_tool(self, tool: Tool) -> None:
        self.cancel_gesture()
        self.tool = tool
        self._choose_cursor()
        self.rebuild_scene()
        self.tool_taken.emit()

    @property
    def complete(self) -> bool:
        """Whether the last frame had all its detail."""
        return self._frames.complete

    def texts_in(self, box: Box | None) -> list[Written]:
        """The names and labels that may touch a box, or else the view."""
        return self.renderer.texts_in(box or self.camera.box, self.camera)

    def set_options(self, **options: bool) -> None:
        if options != self._options:
            self._options = options
            self.rebuild_scene()

    def flip_layer(self, name: str) -> None:
        self.hidden ^= {name}
        self.rebuild_scene()

    def rebuild_scene(self) -> None:
        """Follow a change of campaign, mode, tool or theme."""
        session, levels = self.session, None
        known = session.campaign.knowledge.known
        if session.mode is Mode.PLAY and (len(known.keys) or session.campaign.play.journey):
            levels = np.zeros(session.world.grid.shape, np.uint8)
            self._note_levels(levels, *unpack(known.keys))
        pictured = session.world.settings.backdrop is not None
        scene = Scene(
            session.world,
            levels=levels,
            hidden=self.hidden,
            desk=theme.current().desk,
            numbers=self._options["numbers"],
            sextants=self._options["sextants"],
            heights=self.tool.scene_option == "heights",
            regions=self.tool.scene_option == "regions",
            terrain_tint=pictured and self.tool.scene_option == "terrain_tint",
            pinned_labels=self.tool.scene_option == "pinned_labels",
            party=self._party(),
            opened=self._opened(),
        )
        self.renderer.set_scene(scene)
        self.update()

    def _opened(self) -> Outline | None:
        playing = self.session.mode is Mode.PLAY and self.session.on_plan
        return self.session.campaign.knowledge.opened_part if playing else None

    def _party(self) -> Hex | None:
        journey = self.session.campaign.journey_here
        return journey.hex if journey and self.session.mode is Mode.PLAY else None

    def _note_levels(self, levels: NDArray[np.uint8], q: Ints, r: Ints) -> None:
        cells, inside = self.session.world.grid.indices(q, r)
        levels.put(cells[inside], self.session.campaign.knowledge.levels(q, r)[inside])

    def _open(self) -> None:
        left, self.pointer, self._learnt = self.renderer.scene.world, None, []
        self.rebuild_scene()
        self._change_camera(left)
        self._let_go()

    def _follow_changes(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.GRID, Topic.SETTINGS):
            self.rebuild_scene()
            if self._fitting:
                self.fit()
        elif self.renderer.scene.opened is not self._opened():
            self.rebuild_scene()
        self._edited = bool(changes)
        self._learnt += (at.hexes for at in changes if at.topic is Topic.KNOWLEDGE and at.hexes)
        box = self.renderer.invalidate(at for at in changes if at.topic not in _KNOWLEDGE)
        if touches(changes, Topic.JOURNEY):
            self._after_step.start()
            self._frames.note_step()
        elif self._learnt:
            self._follow_knowledge()
        if self.pointer and changes:
            self._under_pointer.start()
        if box and self._brush:
            self._frames.request_part(self._rect_of(box, self.renderer.reach(self.camera)))
        else:
            self._frames.request()

    def _follow_knowledge(self) -> None:
        """Move the veil, and clear a place among the names for the party's marker."""
        learnt, self._learnt, levels = self._learnt, [], self.renderer.scene.levels
        if levels is not None and len(self.session.campaign.knowledge.known.keys):
            for hexes in learnt:
                self._note_levels(levels, *hexes)
            self.renderer.invalidate(Change(Topic.KNOWLEDGE, hexes) for hexes in learnt)
        elif learnt:
            self.rebuild_scene()
        self.renderer.set_party(self._party())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (ratio := self.devicePixelRatioF()) != self.camera.ratio:
            self.camera = replace(self.camera, ratio=ratio)
        # A step or a stroke has had its share of the frame; detail comes after it.
        busy, self._edited = self._using_tool or self._edited or self._after_step.isActive(), False
        budget, part = 0 if busy else self._frames.budget_ms, event.rect()
        self.renderer.expect(self._next_zooms())
        with QPainter(self) as painter:
            overlay = Overlay(painter, self.camera, self.session.world.grid)
            under = partial(self._draw_under_annotations, overlay, part)
            complete = self.renderer.paint(painter, self.camera, budget, under, part)
            for draw in self.overlays:
                draw(overlay)
            self.tool.annotate(overlay, None if self._panning else self.pointer)
        complete &= not self._using_tool or part == self.rect()
        self._frames.painted(complete=complete, in_gesture=self._using_tool)

    def _draw_under_annotations(self, overlay: Overlay, part: QRect) -> None:
        for draw in self.underlays:
            draw(overlay)
        if self.pointer and not self._panning:
            self.tool.preview(overlay, self.pointer)
        place = self.session.hex
        if place and not self.session.on_plan and part.intersects(self._rect_around([place], 1)):
            overlay.outline([place], PARTY, 2.5)
            overlay.sextants(place, PARTY, numbered=True)
