"""Takes the GM's view from one map to another. The party stays where it is."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from hexdesk.grid.hexes import Hex
from hexdesk.render.backdrop.picture import prepare_pictures
from hexdesk.rules.maps.entering import Entrance, entrances
from hexdesk.ui.forms.files import reporting
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.map.view import MapView
from hexdesk.ui.tools.tool import Pointer
from hexdesk.ui.widgets.basics import literal


class Navigator:
    """Goes to a map by its id, in by a hex or a site, or out to the parent."""

    def __init__(self, view: MapView) -> None:
        self.view, self.session = view, view.session
        view.double_clicked.connect(self._enter_at)

    @property
    def parent(self) -> int | None:
        campaign = self.session.campaign
        return campaign.maps[campaign.map_id].parent

    def show(self, map_id: int) -> None:
        self.view.cancel_gesture()
        campaign, window = self.session.campaign, self.view.window()
        with reporting(window, f"{campaign.map_name(map_id)} could not be shown."):
            if (world := campaign.worlds[map_id]).settings.backdrop:
                in_background(window, "Preparing its picture…", partial(prepare_pictures, world))
            campaign.focus(map_id)

    def show_party(self) -> None:
        if journey := self.session.campaign.play.journey:
            self.show(journey.map)
            if self.session.campaign.journey_here:
                self.view.go_to(journey.hex)

    def go_out(self) -> None:
        if self.parent is not None:
            self.show(self.parent)

    def ways_in(self) -> list[Entrance]:
        """From the selected hex."""
        return self._ways_at(self.session.hex, self.session.sextant)

    def go_in(self) -> None:
        self._choose(self.ways_in())

    def _enter_at(self, pointer: Pointer) -> None:
        from hexdesk.ui.tools.pins import pin_under  # to keep it out of the launch

        if not self.session.on_plan:
            self._choose(self._ways_at(pointer.hex, pointer.sextant))
        elif pin := pin_under(self.session.world, pointer):  # which covers several hexes
            self._choose(self._ways_at(self.session.world.sites[pin].hex, None))

    def _ways_at(self, place: Hex | None, sextant: int | None) -> list[Entrance]:
        """Those of a site in that very spot, if it has any; or else all of the hex's."""
        campaign, sites = self.session.campaign, self.session.world.sites
        ways = list(entrances(campaign, campaign.map_id, place)) if place else []
        return [at for at in ways if at.site and sites[at.site].sextant == sextant] or ways

    def _choose(self, ways: list[Entrance]) -> None:
        if len(ways) == 1:
            self._take(ways[0])
        elif ways:
            menu = QMenu(self.view)
            menu.aboutToHide.connect(menu.deleteLater)
            for way in ways:
                name = literal(self.session.campaign.map_name(way.map))
                menu.addAction(name, partial(self._take, way))
            menu.popup(QCursor.pos())

    def _take(self, way: Entrance) -> None:
        campaign, place = self.session.campaign, self.session.hex
        entry, far = campaign.maps[way.map], campaign.joins.get(way.site or 0)
        self.show(way.map)
        if campaign.map_id != way.map:  # it was cancelled
            return
        if way.site is None and entry.detail and place:
            self.view.bring_into_view(entry.detail.parts.centre(place))
        elif far and far.map == way.map and far.site in campaign.world.sites:
            self.view.go_to(campaign.world.sites[far.site].hex)
            self.session.select_site(far.site)
