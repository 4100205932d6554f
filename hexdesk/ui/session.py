"""What the window is working on: the open campaign, the mode, the selection and the keys."""

import time
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId
from hexdesk.grid.hexes import Hex
from hexdesk.ui.keyboard.keymap import Keymap
from hexdesk.world.changes import Change, Topic
from hexdesk.world.things import Site
from hexdesk.world.world import World


class Mode(StrEnum):
    EDIT = "edit"
    PLAY = "play"


def touches(changes: Sequence[Change], *topics: Topic) -> bool:
    return any(change.topic in topics for change in changes)


class Session(QObject):
    replaced = Signal()  # another campaign
    map_shown = Signal()  # another map is in focus, as after `replaced`
    party_chosen = Signal()  # another party of the same campaign is in focus
    changed = Signal(object)  # the changes, as they happen
    settled = Signal(object)  # the same, but held back until a drag has ended
    recorded = Signal()  # only the undo history has moved
    selected = Signal()
    site_added = Signal()
    mode_changed = Signal()
    card_wanted = Signal(object)  # something for the projector to show the players, as a handout

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.keys = Keymap(self)
        self.path: Path | None = None
        self.name = ""
        self.mode = Mode.EDIT
        self.hex: Hex | None = None
        self.sextant: int | None = None
        self.site_id: int | None = None
        self._unsettled: list[Change] | None = None
        self._attach(campaign)

    def _attach(self, campaign: Campaign) -> None:
        campaign.listeners.append(self._heard)
        campaign.clock = time.time
        self._map, self._party = campaign.world, campaign.play

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def on_plan(self) -> bool:
        return self.world.settings.plan

    @property
    def site(self) -> Site | None:
        site = self.world.sites.get(self.site_id or 0)
        return site if site and site.hex == self.hex else None

    @property
    def page(self) -> PageId | None:
        """The selected site's, or else the selected hex's."""
        if self.site and self.site_id:
            return self.campaign.wiki.site_page(self.world.id, self.site_id)
        return self.hex and PageId.of_hex(self.world.id, self.hex)

    @property
    def dragging(self) -> bool:
        return self._unsettled is not None

    def replace(self, campaign: Campaign, path: Path | None, name: str) -> None:
        self.campaign.listeners.remove(self._heard)
        self._attach(campaign)
        self.campaign, self.path, self.name = campaign, path, name
        self._select_party()
        self.mode = Mode.PLAY if campaign.play.journey else Mode.EDIT
        self.replaced.emit()
        self.map_shown.emit()
        self.mode_changed.emit()
        self.selected.emit()

    def _select_party(self) -> None:
        journey = self.campaign.journey_here
        self.hex, self.sextant, self.site_id = journey.hex if journey else None, None, None

    def _follow_focus(self) -> None:
        was = self._map, self._party
        self._map, self._party = self.campaign.world, self.campaign.play
        if was != (self._map, self._party):
            self._select_party()
            if was[0] is not self._map:
                self.map_shown.emit()
            if was[1] is not self._party:
                self.party_chosen.emit()
            self.selected.emit()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.mode_changed.emit()

    def select(self, place: Hex | None, sextant: int | None = None) -> None:
        """Select a hex, and the site in that sextant or else its first."""
        self.hex = place if place and self.world.grid.contains(place) else None
        sites = self.world.sites.at(self.hex) if self.hex else {}
        there = (key for key, site in sites.items() if site.sextant == sextant)
        self.site_id = next(there, next(iter(sites), None))
        self.sextant = sextant
        self.selected.emit()

    def select_site(self, site_id: int) -> None:
        site = self.world.sites[site_id]
        self.hex, self.sextant, self.site_id = site.hex, site.sextant, site_id
        self.selected.emit()

    def add_site(self, site: Site) -> None:
        site_id = self.world.sites.next_id()
        self.campaign.edit("add site", [self.world.sites.put(site_id, site)])
        self.select_site(site_id)
        self.site_added.emit()

    def begin_drag(self) -> None:
        self._unsettled = self._unsettled or []

    def end_drag(self) -> None:
        changes, self._unsettled = self._unsettled, None
        if changes:
            self.settled.emit(changes)

    def _heard(self, changes: Sequence[Change]) -> None:
        self._follow_focus()
        if self.hex and not self.world.grid.contains(self.hex):  # cropped away
            self.hex = None
        self.changed.emit(changes)
        if not changes:
            self.recorded.emit()
        if self._unsettled is not None:
            self._unsettled += changes
        elif changes:
            self.settled.emit(changes)
