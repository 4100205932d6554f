"""The menu of a right click on the map. Each feature adds what can be done there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Point
from hexdesk.ui.map.view import MapView
from hexdesk.ui.tools.tool import Pointer
from hexdesk.ui.widgets.basics import literal


@dataclass(frozen=True)
class Clicked:
    """What lies under the click. It has been selected by the time that entries are asked for."""

    hex: Hex
    sextant: int | None
    site_id: int | None
    party: bool  # the party in focus stands in this hex
    point: Point


# Adds entries to the menu, or none. The menu draws a line between one's entries and the next's.
Contributor = Callable[[QMenu, Clicked], object]


def add_title(menu: QMenu, title: str) -> None:
    menu.addAction(literal(title)).setEnabled(False)


def add_deeds(menu: QMenu, deeds: Iterable[tuple[str, Callable[[], object]]]) -> None:
    for title, run in deeds:
        menu.addAction(literal(title), run)


class MapMenu(QObject):
    """Append to `contributors`. Each is asked at every right click on a hex, in either mode."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self.contributors: list[Contributor] = []
        self.menu: QMenu | None = None
        view.menu_wanted.connect(self._open)

    def _open(self, pointer: Pointer, at: QPoint) -> None:
        session = self._view.session
        if not session.world.grid.contains(pointer.hex):
            return
        session.select(pointer.hex, pointer.sextant)
        if session.on_plan:
            from hexdesk.ui.tools.pins import pin_under

            if pin := pin_under(session.world, pointer):  # it may reach into the next hex
                session.select_site(pin)
        journey = session.campaign.journey_here
        here = journey is not None and journey.hex == pointer.hex
        clicked = Clicked(pointer.hex, pointer.sextant, session.site_id, here, pointer.point)
        if self.menu:
            self.menu.deleteLater()
        self.menu = QMenu(self._view)
        for contribute in self.contributors:
            contribute(self.menu, clicked)
            self.menu.addSeparator()  # Qt shows none that separates nothing
        if not self.menu.isEmpty():
            self.menu.popup(at)
