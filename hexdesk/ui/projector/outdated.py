"""Shows the GM where the players' map is out of date, and lets them be told."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from hexdesk.campaign.fog import tell_players
from hexdesk.grid.hexes import Hex, from_arrays
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.rules.outdated import describe
from hexdesk.sight.hextable import pack, unpack
from hexdesk.sight.outdated import NO_HEXES, Outdated, outdated_ground
from hexdesk.ui.map.view import MapView
from hexdesk.ui.play.marks import reach_into
from hexdesk.ui.session import touches
from hexdesk.ui.widgets.basics import button, clear, column, label, row
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic
from hexdesk.world.shapes import Shape

_AMBER = "#b5700a"
_BADGES_FROM = 14  # pixels per map unit
_PAUSE_MS = 120  # the edit's own frame comes first
_MARGIN_PX, _WIDTH_PX = 10, 340
_MOST_LISTED = 5
_OF_GROUND = (Topic.GROUND, Topic.PATHS, Topic.REGIONS, Topic.KNOWLEDGE, Topic.GRID)
_OF_THINGS = (Topic.SITES, Topic.LABELS, Topic.STAMPS, Topic.FINDINGS)


class OutdatedNotice(QFrame):
    """Marks those hexes on the GM's map, and lists the changes in the selected one."""

    updated = Signal()

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view, self._session = view, view.session
        self.all = Outdated()
        self._hexes = NO_HEXES
        self._shape: Shape | None = None
        self._unchecked: list[Change] = []
        self._soon = deferred(self, _PAUSE_MS, self.catch_up)
        self.setProperty("role", "prompt")
        self.setAccessibleName("Changes that the players have not seen")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFixedWidth(_WIDTH_PX)
        self._lines = column(margin=10, spacing=4)
        self.setLayout(self._lines)
        self.hide()
        view.underlays.append(self._draw_outline)
        view.overlays.append(self._draw_badges)
        self._session.settled.connect(self._hear)
        self._session.map_shown.connect(self._open)
        self._session.party_chosen.connect(self._open)
        self._session.selected.connect(self._list)

    def _open(self) -> None:
        self.all, self._hexes, self._shape = Outdated(), NO_HEXES, None
        self._hear([Change(Topic.GRID)])

    def _hear(self, changes: Sequence[Change]) -> None:
        if touches(changes, *_OF_GROUND, *_OF_THINGS):
            self._unchecked += changes
            self._soon.start()

    def catch_up(self) -> None:
        changes, self._unchecked = self._unchecked, []
        if not changes:
            return
        world, knowledge = self._session.world, self._session.campaign.knowledge
        places = [change.hexes for change in changes if change.topic in _OF_GROUND]
        ground = None
        if all(places) and sum(len(at[0]) for at in places if at) < len(knowledge.known.keys):
            keys = np.concatenate([self.all.ground, *(pack(*at) for at in places if at)])
            ground = outdated_ground(world, knowledge, np.unique(keys))
        self.all = Outdated.of(world, knowledge, ground)
        hexes = self.all.hexes()
        if not np.array_equal(hexes, self._hexes):
            self._hexes = hexes
            self._shape = Shape.of(world.grid, *unpack(hexes)) if len(hexes) else None
            self._view.update()
        self._list()
        self.updated.emit()

    def tell_all(self) -> None:
        self.catch_up()
        self._tell(self.all)

    def _tell(self, changes: Outdated) -> None:
        campaign = self._session.campaign
        campaign.edit("tell the players", tell_players(campaign, changes))
        self.catch_up()

    def _list(self) -> None:
        if self._unchecked:
            self.hide()  # until it has caught up
            return
        place = self._session.hex
        changes = list(self.all.each_at(place)) if place else []
        if place and changes:
            self._fill(place, changes)
        self.setVisible(bool(changes))

    def _fill(self, place: Hex, changes: list[Outdated]) -> None:
        world, knowledge = self._session.world, self._session.campaign.knowledge
        clear(self._lines)
        title = f"The players' map of {world.grid.number(place)} is out of date"
        self._lines.addWidget(label(title, "warning"))
        for change in changes[:_MOST_LISTED]:
            line = row(spacing=8)
            line.addWidget(label(describe(world, knowledge, change), wrap=True), 1)
            line.addWidget(button("Tell them", partial(self._tell, change)))
            self._lines.addLayout(line)
        if len(changes) > _MOST_LISTED:
            self._lines.addWidget(label(f"And {len(changes) - _MOST_LISTED} more.", "muted"))
        children: Iterable[QWidget] = self.findChildren(QWidget)
        for child in children:  # hidden ones would not count toward the height
            child.show()
        self.setFixedHeight(self._lines.totalHeightForWidth(_WIDTH_PX))
        self.move(_MARGIN_PX, _MARGIN_PX)

    def _draw_outline(self, overlay: Overlay) -> None:
        if self._shape and overlay.camera.scale < _BADGES_FROM:
            overlay.shape(self._shape, _AMBER, 0.35)

    def _draw_badges(self, overlay: Overlay) -> None:
        if self._shape and overlay.camera.scale >= _BADGES_FROM:
            grid, box = self._session.world.grid, overlay.camera.box
            q, r = unpack(self._hexes)
            near = reach_into(box, *grid.centre(q, r))
            for place in from_arrays(q[near], r[near]):
                overlay.tag(overlay.point(grid.toward(place, 1.5, 0.72)), "!", _AMBER)
