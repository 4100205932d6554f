"""Shows on the GM's map where other maps lie, and which sites lead to them."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, QRectF

from hexdesk.grid.hexes import to_arrays
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.ui.map.view import MapView
from hexdesk.ui.session import touches
from hexdesk.world.changes import Change, Topic
from hexdesk.world.maps import details_of
from hexdesk.world.plans import point_of
from hexdesk.world.shapes import Shape

_NAMED_FROM_PX = 100  # across a detail map's outline
_TAGS_FROM = 6  # pixels per map unit


class MapMarks(QObject):
    """An outline and a name for each detail map, and an arrow by each site that leads on."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view, self._session = view, view.session
        self._details: list[tuple[Shape, str]] = []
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
        self._details = [
            (Shape.of(campaign.world.grid, *to_arrays(detail.hexes)), campaign.map_name(key))
            for key, detail in details_of(campaign.maps, campaign.map_id).items()
        ]
        self._leading = {*campaign.joins, *(at.site for at in campaign.maps.values() if at.site)}
        self._view.update()

    def _draw_outlines(self, overlay: Overlay) -> None:
        for shape, name in self._details:
            box = shape.grid.box()
            place = QRectF(overlay.point(box[:2]), overlay.point(box[2:]))
            if place.intersects(QRectF(self._view.rect())):
                overlay.shape(shape, GM_ONLY, 0)
                if place.width() >= _NAMED_FROM_PX:
                    top = QPointF(place.left() + place.width() * _along_top(shape), place.top())
                    overlay.plate(top, name, GM_ONLY, place.width())

    def _draw_signs(self, overlay: Overlay) -> None:
        world = self._session.world
        on_plan, scale = world.settings.plan, overlay.camera.scale
        if on_plan or scale >= _TAGS_FROM:
            for site in filter(None, map(world.sites.get, self._leading)):
                (x, y), aside = point_of(world.grid, site), 6 / scale if on_plan else 0.13
                overlay.tag(overlay.point((x - aside, y - aside)) - QPointF(6, 6), "»", GM_ONLY)


def _along_top(shape: Shape) -> float:
    """Where the middle of a shape's top row is, as a share of its width."""
    return float(shape.mask[0].nonzero()[0].mean() + 0.5) / shape.grid.columns
