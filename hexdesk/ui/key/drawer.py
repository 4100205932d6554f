"""The map, with the Key or another panel beneath it once that has been asked for."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.map.view import MapView
from hexdesk.world.links import Spot

if TYPE_CHECKING:
    from hexdesk.ui.key.panel import KeyPanel


class KeyDrawer(QSplitter):
    toggled = Signal()
    table_wanted = Signal(str)

    def __init__(self, view: MapView) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.view = view
        self.panel: KeyPanel | None = None
        self.panel_height = 240
        self.splitterMoved.connect(self._note_height)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.addWidget(view)
        self.setStretchFactor(0, 1)

    def commands(self) -> list[Item]:
        icon = "book-marked"
        return [
            Command("key", "Key: all sites", self.toggle, ("Ctrl+Shift+K",), icon, self.is_open),
            Command("find", "Search, or go to a hex…", self.search, ("Ctrl+K",), "search"),
        ]

    def is_open(self) -> bool:
        return self.panel is not None and not self.panel.isHidden()

    def toggle(self) -> None:
        if self.panel and self.is_open():
            self.put_away(self.panel)
        else:
            self._open().query.clear()

    def search(self) -> None:
        self._open().start_search()

    def go_to(self, spot: Spot) -> None:
        session = self.view.session
        if spot.map is not None:
            if spot.map not in session.campaign.maps:
                return
            session.campaign.focus(spot.map)
        if session.world.grid.contains(spot.hex):
            self.view.go_to(spot.hex)
            if spot.site_id and spot.site_id in session.world.sites:
                session.select_site(spot.site_id)

    def _open(self) -> "KeyPanel":
        if self.panel is None:
            from hexdesk.ui.key.panel import KeyPanel  # to keep it out of the launch

            self.panel = KeyPanel(self.view.session)
            self.panel.chosen.connect(self.go_to)
            self.panel.table_chosen.connect(self.table_wanted)
            self.panel.finished.connect(self.view.setFocus)
            self.panel.dismissed.connect(self.toggle)
        self.pull_out(self.panel)
        return self.panel

    def pull_out(self, panel: QWidget) -> None:
        """Show a panel beneath the map, in place of any other."""
        if panel.parent() is not self or panel.isHidden():
            for at in range(1, self.count()):
                self.widget(at).hide()
            self.insertWidget(1, panel)
            panel.show()
            self.setSizes([max(self.height() - self.panel_height, 1), self.panel_height])
        self.toggled.emit()

    def put_away(self, panel: QWidget) -> None:
        if not panel.isHidden():
            self.view.setFocus()
            panel.hide()
            self.toggled.emit()

    def _note_height(self) -> None:
        self.panel_height = self.widget(1).height()
