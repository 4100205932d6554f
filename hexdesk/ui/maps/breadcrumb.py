"""The strip above the GM's map that says which map it is."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy, QToolButton

from hexdesk.rules.words import counted
from hexdesk.ui.maps.differences import DifferenceWatch
from hexdesk.ui.maps.navigator import Navigator
from hexdesk.ui.session import Mode, touches
from hexdesk.ui.widgets.basics import button, clear, icon_button, literal, row, tip
from hexdesk.world.changes import Change, Topic
from hexdesk.world.maps import lineage

_NAME_PX = 190
_MOST_CRUMBS = 3  # those between the outermost and the last two are left to the arrows


class Breadcrumb(QFrame):
    """Hidden while there is one map. It also offers the party's map, and differences to settle."""

    list_wanted = Signal()
    comparison_wanted = Signal(int)  # of this detail map with its parent

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator, self._session = navigator, navigator.session
        self.watch = DifferenceWatch(self._session, self)
        self._crumbs = row(spacing=0)
        self.party = button("", navigator.show_party, "locate-fixed", hint="Show their map")
        self.differences = button("", self._compare, "git-compare")
        all_maps = icon_button("map", "All maps", self.list_wanted.emit)
        all_maps.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for offer in (self.party, self.differences):
            offer.setProperty("role", "status")
            offer.setProperty("alert", True)
        self.setProperty("role", "guide")
        self.setAccessibleName("Which map this is")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(all_maps, self._crumbs, None, self.differences, self.party, spacing=2))
        self.layout().setContentsMargins(4, 2, 6, 2)
        self.watch.updated.connect(self._offer_differences)
        self._session.map_shown.connect(self.follow_focus)
        self._session.mode_changed.connect(self._offer_party)
        self._session.settled.connect(self._hear)

    def follow_focus(self) -> None:
        self._refresh()
        self.watch.follow_focus()

    def _hear(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.MAPS, Topic.SETTINGS):
            self.follow_focus()
        elif touches(changes, Topic.JOURNEY, Topic.PARTIES, Topic.FOCUS):
            self._offer_party()

    def _refresh(self) -> None:
        campaign = self._session.campaign
        self.setVisible(len(campaign.maps) > 1)
        chain = lineage(campaign.maps, campaign.map_id)[::-1]
        clear(self._crumbs)
        for at, map_id in enumerate(chain):
            self._add_arrow(campaign.maps[map_id].parent)
            if at == 0 or at > len(chain) - _MOST_CRUMBS:
                self._crumbs.addWidget(self._crumb(map_id))
        self._add_arrow(campaign.map_id)
        self._offer_party()

    def _short_name(self, map_id: int) -> str:
        name = self._session.campaign.map_name(map_id)
        return literal(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_PX))

    def _crumb(self, map_id: int) -> QPushButton:
        campaign = self._session.campaign
        show = partial(self._navigator.show, map_id)
        made = button(self._short_name(map_id), show, hint=campaign.map_name(map_id))
        made.setProperty("role", "status")
        made.setProperty("current", map_id == campaign.map_id)
        return made

    def _add_arrow(self, parent: int | None) -> None:
        """It lists the maps within one, or those that lie within none."""
        campaign = self._session.campaign
        if within := sorted(key for key, entry in campaign.maps.items() if entry.parent == parent):
            name = f"Maps within {campaign.map_name(parent)}" if parent else "Outermost maps"
            arrow = icon_button("chevron-right", name, lambda: self._offer_maps(arrow, within))
            arrow.setProperty("role", "crumb")
            arrow.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._crumbs.addWidget(arrow)

    def _offer_maps(self, arrow: QToolButton, maps: list[int]) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for map_id in maps:
            name = literal(self._session.campaign.map_name(map_id))
            menu.addAction(name, partial(self._navigator.show, map_id))
        menu.popup(arrow.mapToGlobal(arrow.rect().bottomLeft()))

    def _offer_party(self) -> None:
        campaign = self._session.campaign
        journey = campaign.play.journey if self._session.mode is Mode.PLAY else None
        if journey and journey.map != campaign.map_id:
            party = literal(campaign.party_names[campaign.party_id])
            self.party.setText(f"{party}: on {self._short_name(journey.map)}")
        self.party.setVisible(journey is not None and journey.map != campaign.map_id)

    def _offer_differences(self) -> None:
        if found := self.watch.first:
            campaign, (detail_map, count) = self._session.campaign, found
            other = self._navigator.parent if detail_map == campaign.map_id else detail_map
            name = self._short_name(other or detail_map)
            self.differences.setText(f"{counted(count, 'difference')} from {name}…")
            self.differences.setToolTip(tip("Compare the two maps, and repaint either to match"))
        self.differences.setVisible(found is not None)

    def _compare(self) -> None:
        if found := self.watch.first:
            self.comparison_wanted.emit(found[0])
