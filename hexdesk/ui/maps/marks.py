"""Shows on the GM's map where other maps lie, and which sites lead to them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from hexdesk.grid.hexes import DIRECTIONS, STEPS, to_arrays
from hexdesk.grid.layout import Layout
from hexdesk.render.overlays.overlay import Overlay, rim_path
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.sight.hextable import pack
from hexdesk.ui.map.view import MapView
from hexdesk.ui.session import touches
from hexdesk.ui.tools.select import SelectTool
from hexdesk.world.changes import Change, Topic
from hexdesk.world.maps import Detail, details_of
from hexdesk.world.plans import point_of

_NAME_PX, _NAME_DOWN_PX = 420, 14
_STEPS = to_arrays(STEPS[direction] for direction in DIRECTIONS)
_TAGS_FROM = 6  # pixels per map unit


class _DetailMark:
    def __init__(self, detail: Detail, name: str, layout: Layout) -> None:
        self.hexes, self.name, self._layout = detail.refined, name, layout
        self._arrays = to_arrays(detail.hexes)
        x, y = layout.centre(*self._arrays)
        self.bounds = QRectF(QPointF(x.min() - 1, y.min() - 1), QPointF(x.max() + 1, y.max() + 1))

    @cached_property
    def outline(self) -> QPainterPath:
        q, r = self._arrays
        beside = pack(q[:, None] + _STEPS[0], r[:, None] + _STEPS[1])
        owner, side = np.nonzero(~np.isin(beside, pack(q, r)))
        return rim_path(self._layout, q[owner], r[owner], side + 1)


class MapMarks(QObject):
    """Outlines each detail map, names the one under the pointer, and tags sites that lead on."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view, self._session = view, view.session
        self._details: list[_DetailMark] = []
        self._leading: set[int] = set()
        view.underlays.append(self._draw_outlines)
        view.overlays.append(self._draw_signs)
        self._session.map_shown.connect(self._gather)
        self._session.settled.connect(self._hear)
        self._gather()

    def _hear(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.MAPS, Topic.GRID):
            self._gather()

    def _gather(self) -> None:
        campaign = self._session.campaign
        details = details_of(campaign.maps, campaign.map_id).items()
        self._details = [
            _DetailMark(at, campaign.map_name(key), campaign.world.grid) for key, at in details
        ]
        self._leading = {*campaign.joins, *(at.site for at in campaign.maps.values() if at.site)}
        self._view.update()

    def _draw_outlines(self, overlay: Overlay) -> None:
        seen = QRectF(QPointF(*overlay.camera.box[:2]), QPointF(*overlay.camera.box[2:]))
        for mark in self._details:
            if seen.intersects(mark.bounds):
                overlay.stroke(mark.outline, GM_ONLY)

    def _draw_signs(self, overlay: Overlay) -> None:
        world = self._session.world
        on_plan, scale = world.settings.plan, overlay.camera.scale
        if on_plan or scale >= _TAGS_FROM:
            for site in filter(None, map(world.sites.get, self._leading)):
                (x, y), aside = point_of(world.grid, site), 6 / scale if on_plan else 0.13
                overlay.tag(overlay.point((x - aside, y - aside)) - QPointF(6, 6), "»", GM_ONLY)
        pointer = self._view.pointer if isinstance(self._view.tool, SelectTool) else None
        if under := [at for at in self._details if pointer and pointer.hex in at.hexes]:
            bounds, names = under[0].bounds, " · ".join(mark.name for mark in under)
            top = overlay.point((bounds.center().x(), bounds.top()))
            top.setY(max(top.y(), _NAME_DOWN_PX))
            overlay.plate(top, f"{names}: double-click to look in", GM_ONLY, _NAME_PX)
