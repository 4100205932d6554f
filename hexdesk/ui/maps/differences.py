"""Noticing when painting has made a detail map and its parent disagree."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QObject, Signal

from hexdesk.campaign.maps import compare_with_parent
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic
from hexdesk.world.maps import details_of
from hexdesk.world.shapes import Shape

_PAUSE_MS = 250  # the stroke's own frames come first
_COMPARED = (Topic.GROUND, Topic.PATHS, Topic.TERRAINS, Topic.REGIONS, Topic.LABELS)


class DifferenceWatch(QObject):
    """Compares the detail map in view, and those under what is painted. Others stay unread."""

    updated = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._counts: dict[int, int] = {}  # by detail map, the latest last
        self._unchecked: set[int] = set()
        self._soon = deferred(self, _PAUSE_MS, self.catch_up)
        session.replaced.connect(self._forget)
        session.settled.connect(self._hear)

    @property
    def first(self) -> tuple[int, int] | None:
        """A detail map that is in view or within it, and the number of its differences."""
        campaign = self._session.campaign
        near = {campaign.map_id, *details_of(campaign.maps, campaign.map_id)}
        return next((at for at in reversed(self._counts.items()) if at[0] in near), None)

    def follow_focus(self) -> None:
        self._check({self._session.campaign.map_id})
        self.updated.emit()

    def _forget(self) -> None:
        self._counts, self._unchecked = {}, set()

    def _hear(self, changes: Sequence[Change]) -> None:
        campaign = self._session.campaign
        painted = [at for at in changes if at.topic in _COMPARED and at.map in campaign.maps]
        for map_id in {at.map for at in painted if at.map}:
            self._check({map_id, *self._counts})
            places = [at.hexes for at in painted if at.map == map_id and at.hexes]
            if (details := details_of(campaign.maps, map_id)) and places:
                grid = campaign.worlds[map_id].grid
                mask = np.zeros(grid.shape, bool)
                for q, r in places:
                    mask.put(grid.indices_inside(q, r), True)
                touched = Shape(grid, mask)
                self._check(
                    {key for key, at in details.items() if any(touched.holds_each(at.hexes))}
                )

    def _check(self, maps: set[int]) -> None:
        self._unchecked |= maps
        self._soon.start(_PAUSE_MS)

    def catch_up(self) -> None:
        """One map at a time, so that the window stays quick."""
        campaign = self._session.campaign
        if self._unchecked and not self._session.dragging:
            map_id = self._unchecked.pop()
            self._counts.pop(map_id, None)
            refines = map_id in campaign.maps and campaign.maps[map_id].detail
            if refines and (found := compare_with_parent(campaign, map_id).differences):
                self._counts[map_id] = len(found)
            self.updated.emit()
        if self._unchecked:
            self._soon.start(_PAUSE_MS if self._session.dragging else 0)
