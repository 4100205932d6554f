"""The map, with the Key beneath it once that has been asked for."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter

from hexdesk.ui.map_view import MapView
from hexdesk.world.links import Spot

if TYPE_CHECKING:
    from hexdesk.ui.key.panel import KeyPanel

_KEY_SHARE = 0.38


class KeyDrawer(QSplitter):
    toggled = Signal()
    table_wanted = Signal(str)

    def __init__(self, view: MapView) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.view = view
        self.panel: KeyPanel | None = None
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.addWidget(view)
        self.setStretchFactor(0, 1)

    def is_open(self) -> bool:
        return self.panel is not None and not self.panel.isHidden()

    def toggle(self) -> None:
        if self.panel and self.is_open():
            self.view.setFocus()
            self.panel.hide()
            self.toggled.emit()
        else:
            self._open().query.clear()

    def search(self) -> None:
        self._open().start_search()

    def go_to(self, spot: Spot) -> None:
        session = self.view.session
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
            self.addWidget(self.panel)
            share = round(self.height() * _KEY_SHARE)
            self.setSizes([self.height() - share, share])
        self.panel.show()
        self.toggled.emit()
        return self.panel
