"""The Key's two tables. Rows are read from the campaign as they come into view."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache
from operator import itemgetter
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QIcon

from hexdesk.base.markdown.parser import parse_inline, plain_words
from hexdesk.base.text import folded
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.pages.search import Hit
from hexdesk.grid.hexes import to_arrays
from hexdesk.sight.hextable import pack
from hexdesk.ui import theme
from hexdesk.ui.tools.palettes import site_kind_icon
from hexdesk.ui.widgets.tables import ROOT, Heading, Index, Role, Rows
from hexdesk.world.catalogue import kind_of, known_kind, site_title
from hexdesk.world.things import Site, Visibility
from hexdesk.world.tracker import Tracker

_MOST_MOVED = 200  # rows; past this, sorting afresh is quicker
_Rank = tuple[Any, int]  # what a site is sorted on, then its id


@cache
def _badge(kind: str) -> QIcon:
    icon = site_kind_icon(kind)
    icon.addPixmap(icon.pixmap(icon.availableSizes()[0]), QIcon.Mode.Selected)  # or Qt tints it
    return icon


class SiteRows(Rows):
    """Every site, in an order that is mended after an edit and not made again."""

    headings = (
        Heading("Hex", 66),
        Heading("Sextant", 78),
        Heading("Name", 176),
        Heading("Kind", 116),
        Heading("Visibility", 84),
        Heading("Found", 70),
        Heading("Hook", 120),
    )
    NAME, VISIBILITY, FOUND = 2, 4, 5

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._column, self._descending = 0, False
        self.open(campaign)

    def open(self, campaign: Campaign) -> None:
        self.beginResetModel()
        self._campaign, self._tracker = campaign, Tracker(campaign.world.sites)
        self._found: set[int] = set()
        self._found_revision: int | None = None
        self._ranks: dict[int, _Rank] = {}
        self._order: list[_Rank] = []
        self.endResetModel()

    def catch_up(self) -> None:
        moved = {site_id for site_id, _, _ in self._tracker.catch_up()}
        knowledge = self._campaign.knowledge
        if self._found_revision != knowledge.found.revision:
            found = set(knowledge.found)
            moved |= found ^ self._found
            self._found, self._found_revision = found, knowledge.found.revision
        if len(moved) > _MOST_MOVED or (moved and not self._order):
            self._sort_afresh()
        else:
            for site_id in moved:
                self._move(site_id)
        if self._order:  # also for what no site records, such as the numbering
            last = self.index(len(self._order) - 1, len(self.headings) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = column, order is Qt.SortOrder.DescendingOrder
        self._sort_afresh()

    def _ranked(self, sites: Mapping[int, Site]) -> list[_Rank]:
        if self._column == 0 and self._campaign.world.settings.plan:
            return [(site.number or 0, key) for key, site in sites.items()]
        if self._column == 0:
            hexes = to_arrays(site.hex for site in sites.values())
            sextants = np.array([site.sextant or 0 for site in sites.values()], np.int64)
            numbers = pack(*self._campaign.world.grid.to_offset(*hexes)) * 7 + sextants
            return list(zip(numbers.tolist(), sites, strict=True))
        secrecy = list(Visibility)
        keys: list[Callable[[int, Site], Any]] = [
            lambda _, site: site.sextant or 0,
            lambda _, site: folded(site_title(site)),
            lambda _, site: kind_of(site).title,
            lambda _, site: secrecy.index(site.visibility),
            lambda site_id, _: site_id not in self._found,
            lambda _, site: not site.hook.strip(),
        ]
        return list(zip(map(keys[self._column - 1], sites, sites.values()), sites, strict=True))

    def _sort_afresh(self) -> None:
        self.beginResetModel()
        self._order = self._ranked(self._tracker.seen)
        self._ranks = dict(zip(self._tracker.seen, self._order, strict=True))
        for part in (1, 0):  # two plain sorts are quicker than one that compares pairs
            self._order.sort(key=itemgetter(part))
        self.endResetModel()

    def _move(self, site_id: int) -> None:
        site, old = self._tracker.seen.get(site_id), self._ranks.get(site_id)
        new = self._ranked({site_id: site})[0] if site else None
        if old == new:
            return
        if old:
            at = bisect_left(self._order, old)
            self.beginRemoveRows(ROOT, self._flipped(at), self._flipped(at))
            del self._order[at], self._ranks[site_id]
            self.endRemoveRows()
        if new:
            at = bisect_left(self._order, new)
            row = len(self._order) - at if self._descending else at
            self.beginInsertRows(ROOT, row, row)
            self._order.insert(at, new)
            self._ranks[site_id] = new
            self.endInsertRows()

    def _flipped(self, at: int) -> int:
        """From a place in the order to a row, or back."""
        return len(self._order) - 1 - at if self._descending else at

    def row_of(self, site_id: int | None) -> int:
        """-1 if there is no such site."""
        rank = self._ranks.get(site_id or 0)
        return self._flipped(bisect_left(self._order, rank)) if rank else -1

    def site_id(self, row: int) -> int:
        return self._order[self._flipped(row)][1]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._order)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.DecorationRole, Role.ForegroundRole):
            return None
        site_id, column = self.site_id(index.row()), index.column()
        if (site := self._tracker.seen.get(site_id)) is None:  # its row is about to go
            return None
        if role == Role.DisplayRole:
            return self._words(site_id, site, column)
        if role == Role.DecorationRole:
            return _badge(known_kind(site)) if column == self.NAME else None
        if column == self.VISIBILITY:
            ordinary = site.visibility is Visibility.ORDINARY
            return QColor(theme.current().muted if ordinary else theme.current().secret)
        return QColor(theme.current().good) if column == self.FOUND else None

    def _words(self, site_id: int, site: Site, column: int) -> str:
        grid = self._campaign.world.grid
        if site.number and column < self.NAME:
            return (f"Pin {site.number}", "")[column]
        cells: list[Callable[[], str]] = [
            lambda: grid.number(site.hex),
            lambda: f"{site.sextant} ({grid.compass(site.sextant)})" if site.sextant else "Centre",
            lambda: site_title(site),
            lambda: kind_of(site).title,
            site.visibility.capitalize,
            lambda: "Found" if site_id in self._found else "",
            lambda: " ".join(plain_words(parse_inline(site.hook)).split()),
        ]
        return cells[column]()


class ResultRows(Rows):
    headings = (Heading("Hex", 66), Heading("What", 84), Heading("Name", 176), Heading("Text", 120))

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.narrow = False  # with room for a hex's number, but not for its map's name
        self.present(campaign, 0, None)

    def present(self, campaign: Campaign, count: int, hit: Callable[[int], Hit] | None) -> None:
        self.beginResetModel()
        self._campaign, self._count = campaign, count
        self.hit = cache(hit or (lambda _: Hit("")))
        self._place = cache(self._place_of)
        self.endResetModel()

    def _place_of(self, row: int) -> str:
        campaign, target = self._campaign, self.hit(row).target
        spot = campaign.whereabouts(target) if isinstance(target, PageId) else target
        return campaign.number_of(spot) if spot else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and index.column() < 2:
            return QColor(theme.current().muted)
        if role != Role.DisplayRole:
            return None
        hit, place = self.hit(index.row()), self._place(index.row())
        place = place.partition(", ")[0] if self.narrow else place
        cells = place, hit.kind, " ".join(hit.name.split()), hit.excerpt
        return cells[index.column()]
