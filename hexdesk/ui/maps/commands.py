"""The commands for other maps, and the parts of the window that a second map brings."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import to_arrays
from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.key.drawer import KeyDrawer
from hexdesk.ui.maps.navigator import Navigator
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.selection import Selection
from hexdesk.ui.widgets.basics import column

if TYPE_CHECKING:
    from hexdesk.ui.maps.breadcrumb import Breadcrumb
    from hexdesk.ui.maps.map_list import MapList


class OtherMaps(QObject):
    """Builds nothing until the campaign has a second map, or the GM asks for one."""

    imported = Signal(object, object)  # a file that was added as a map: its Path, and the Opened

    def __init__(
        self,
        window: QWidget,
        driver: Driver,
        drawer: KeyDrawer,
        selection: Selection,
    ) -> None:
        super().__init__(window)
        self._window, self._driver, self._drawer = window, driver, drawer
        self._selection = selection
        self.session, self.navigator = driver.session, Navigator(drawer.view)
        self.strip = column()  # above the map, for the breadcrumb
        self.breadcrumb: Breadcrumb | None = None
        self.session.map_shown.connect(self._build)
        self.session.settled.connect(self._build)

    def _build(self) -> None:
        campaign = self.session.campaign
        if self.breadcrumb is None and (len(campaign.maps) > 1 or campaign.joins):
            from hexdesk.ui.maps.breadcrumb import Breadcrumb
            from hexdesk.ui.maps.marks import MapMarks

            MapMarks(self._drawer.view)
            self.breadcrumb = Breadcrumb(self.navigator)
            self.breadcrumb.list_wanted.connect(self._toggle_list)
            self.breadcrumb.comparison_wanted.connect(self._compare)
            self.strip.addWidget(self.breadcrumb)
            self.breadcrumb.follow_focus()

    @cached_property
    def map_list(self) -> "MapList":
        from hexdesk.ui.maps.map_list import MapList

        made = MapList(self.navigator)
        made.dismissed.connect(self._toggle_list)
        made.map_wanted.connect(self._add_map)
        return made

    def _list_is_open(self) -> bool:
        return "map_list" in vars(self) and not self.map_list.isHidden()

    def _toggle_list(self) -> None:
        (self._drawer.put_away if self._list_is_open() else self._drawer.pull_out)(self.map_list)

    def commands(self) -> list[Item]:
        session, navigator = self.session, self.navigator
        among_maps = partial(
            Command, shown=lambda: len(session.campaign.maps) > 1 or session.campaign.joins
        )
        return [
            Command(
                "maps",
                "All maps",
                self._toggle_list,
                ("Ctrl+Shift+M",),
                "map",
                self._list_is_open,
                hint="The campaign's maps, to look at, rename or delete",
            ),
            Command(
                "detail_map",
                "Make a detail map…",
                self._add_detail,
                icon="zoom-in",
                needs_hexes=True,
                enabled=lambda: bool(self._selection.shape or session.hex),
                hint="A closer map of the selected hexes, with subhexes at a smaller scale",
            ),
            Command(
                "add_map",
                "Add another map…",
                self._add_map,
                hint="An underworld or another continent: blank, generated, or imported",
            ),
            Command(
                "join_sites",
                "Join this site to another…",
                self._join,
                enabled=lambda: session.site is not None,
                hint="A stair, a portal or a sea passage, by which the party changes maps",
            ),
            among_maps(
                "map_in",
                "Look into the map here",
                navigator.go_in,
                ("Alt+Down",),
                enabled=lambda: bool(navigator.ways_in()),
                hint="As a double-click does. The party stays where it is",
            ),
            among_maps(
                "map_out",
                "Back to the parent map",
                navigator.go_out,
                ("Alt+Up",),
                enabled=lambda: navigator.parent is not None,
            ),
        ]

    def _add_detail(self) -> None:
        from hexdesk.ui.maps.detail_form import DetailDialog

        shape, place = self._selection.shape, self.session.hex
        self._driver.stop()
        if shape and (self.session.mode is Mode.EDIT or not place):
            DetailDialog(self._window, self.session.campaign, shape.hexes())
        elif place:
            DetailDialog(self._window, self.session.campaign, to_arrays([place]))

    def _add_map(self) -> None:
        from hexdesk.ui.maps.adding import AddMapDialog

        self._driver.stop()
        AddMapDialog(self._window, self.session.campaign, self.imported.emit)

    def _join(self) -> None:
        from hexdesk.ui.maps.join_form import JoinDialog

        self._driver.stop()
        if self.session.site_id:
            JoinDialog(self._window, self.session.campaign, self.session.site_id)

    def _compare(self, detail_map: int) -> None:
        from hexdesk.ui.maps.comparison_form import ComparisonDialog

        self._driver.stop()
        ComparisonDialog(self._window, self.session.campaign, detail_map)
