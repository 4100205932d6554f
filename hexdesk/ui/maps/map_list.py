"""Beneath the map: the campaign's maps as a tree."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.base.limits import MAX_NAME
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import check_removable, lost_with, remove_map, rename_map
from hexdesk.rules.words import counted, listed
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import reporting
from hexdesk.ui.maps.navigator import Navigator
from hexdesk.ui.safety.prompts import choose
from hexdesk.ui.session import touches
from hexdesk.ui.widgets.basics import button, column, form, icon_button, label, row
from hexdesk.ui.widgets.fields import Line
from hexdesk.world.changes import Change, Topic
from hexdesk.world.maps import lineage

_ID = Qt.ItemDataRole.UserRole
_WHO = 2


class MapList(QWidget):
    """The current row is the map in view. Listing the maps reads none of them."""

    dismissed = Signal()
    map_wanted = Signal()

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator, self._session = navigator, navigator.session
        self._items: dict[int, QTreeWidgetItem] = {}
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Maps")
        self.tree.setHeaderLabels(["Name", "What it is", "Who is there"])
        self.tree.setUniformRowHeights(True)
        self.tree.setItemsExpandable(False)
        self.tree.setRootIsDecorated(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        top = row(
            label("Maps", "title"),
            None,
            button("Add…", self.map_wanted.emit, "plus"),
            button("Rename…", self._rename, "pen-line"),
            button("Delete…", self._delete, "trash-2"),
            icon_button("x", "Close the list of maps", self.dismissed.emit),
        )
        top.setContentsMargins(10, 5, 6, 5)
        self.setLayout(column(top, self.tree, spacing=0))
        self.setMinimumHeight(120)
        self.tree.currentItemChanged.connect(self._show)
        self.tree.itemDoubleClicked.connect(self._rename)
        self._session.replaced.connect(self._fill)
        self._session.map_shown.connect(self._mark)
        self._session.settled.connect(self._hear)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _hear(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.MAPS, Topic.SETTINGS):
            self._fill()
        elif touches(changes, Topic.JOURNEY, Topic.PARTIES) and self.isVisible():
            self._name_parties()

    def _fill(self) -> None:
        campaign = self._session.campaign
        with QSignalBlocker(self.tree):
            self.tree.clear()
            self._items = {}
            if self.isHidden():
                return
            for key in sorted(campaign.maps, key=lambda at: lineage(campaign.maps, at)[::-1]):
                parent = self._items.get(campaign.maps[key].parent or 0)
                item = QTreeWidgetItem([campaign.map_name(key), _described(campaign, key)])
                item.setData(0, _ID, key)
                (parent or self.tree.invisibleRootItem()).addChild(item)
                self._items[key] = item
        self.tree.expandAll()
        self._name_parties()
        self._mark()

    def _name_parties(self) -> None:
        campaign = self._session.campaign
        there: dict[int, list[str]] = {}
        for party_id, name in campaign.names_of_parties.items():
            if journey := campaign.parties[party_id].journey:
                there.setdefault(journey.map, []).append(name)
        for key, item in self._items.items():
            item.setText(_WHO, listed(there.get(key, ())))

    def _mark(self) -> None:
        if item := self._items.get(self._session.campaign.map_id):
            with QSignalBlocker(self.tree):
                self.tree.setCurrentItem(item)

    def _show(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._navigator.show(item.data(0, _ID))

    def _rename(self) -> None:
        RenameMapDialog(self.window(), self._session.campaign)

    def _delete(self) -> None:
        campaign = self._session.campaign
        map_id, name = campaign.map_id, campaign.map_name(campaign.map_id)
        with reporting(self, f"{name} cannot be deleted."):
            check_removable(campaign, map_id)
            losses = "".join(f"• {loss}\n" for loss in lost_with(campaign, map_id))
            detail = f"With it go:\n{losses}\n" if losses else ""
            if choose(self, f"Delete {name}?", f"{detail}Undo brings it back.", risky="Delete"):
                campaign.edit("delete map", remove_map(campaign, map_id))


class RenameMapDialog(FormDialog):
    """Renames the map in view."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Rename the map")
        self._campaign = campaign
        self.name = Line()
        self.name.setMaxLength(MAX_NAME)
        self.name.setText(campaign.map_name(campaign.map_id))
        self.name.selectAll()
        self.setMinimumWidth(380)
        self.present(column(form(("Name", self.name)), label("Only you see it.", "muted")))

    def apply(self) -> None:
        campaign = self._campaign
        campaign.edit("rename map", [rename_map(campaign, campaign.map_id, self.name.get())])


def _described(campaign: Campaign, map_id: int) -> str:
    entry, joins = campaign.maps[map_id], campaign.joins
    if entry.detail:
        hexes = counted(len(entry.detail.hexes), "hex", "hexes")
        return f"Detail of {hexes}, {entry.detail.scale} across each"
    if entry.site:
        return "Plan of a site"
    others = {far.map for far in joins.values() if joins[far.site].map == map_id} - {map_id}
    return f"Joined to {listed(map(campaign.map_name, sorted(others)))}" if others else "Map"
