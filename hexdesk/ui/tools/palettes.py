"""Pickers for terrain and for kinds of site."""

from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.markers.badges import site_badge
from hexdesk.ui.session import Session
from hexdesk.ui.theme import picture_icon
from hexdesk.world.catalogue import site_kinds, site_title
from hexdesk.world.things import Site, Terrain
from hexdesk.world.tracker import Tracker
from hexdesk.world.world import World


class Emblem(NamedTuple):
    """How a site is marked."""

    kind: str
    icon: str | None = None


def site_kind_icon(kind: str, own: bytes | None = None) -> QIcon:
    return picture_icon(site_badge(kind, 26, gm_only=False, icon=own).image)


def emblem_icon(world: World, emblem: Emblem) -> QIcon:
    return site_kind_icon(emblem.kind, world.pictures.get(emblem.icon or ""))


class _Palette(QListWidget):
    """Follows the map only while it is shown or asked, since its icons take a while to draw."""

    def __init__(self, name: str, session: Session) -> None:
        super().__init__()
        self._session = session
        self._keys: list[Any] = []
        self._listed: object = None
        self.setAccessibleName(name)
        self.setIconSize(QSize(30, 30))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.map_shown.connect(self._follow)
        session.settled.connect(self._follow)

    def _source(self) -> object:
        """Whatever the entries depend on."""
        raise NotImplementedError

    def _entries(self) -> dict[Any, tuple[QIcon, str]]:
        raise NotImplementedError

    @property
    def chosen(self) -> Any:
        self._refresh()
        return self._keys[self.currentRow()] if self._keys else 0

    def choose(self, key: object) -> None:
        self._refresh()
        if key in self._keys:
            self.setCurrentRow(self._keys.index(key))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        if (source := self._source()) != self._listed:
            self._listed, entries = source, self._entries()
            chosen = self._keys[self.currentRow()] if self._keys else None
            self._keys = list(entries)
            self.clear()
            for icon, name in entries.values():
                self.addItem(QListWidgetItem(icon, name))
            self.setCurrentRow(self._keys.index(chosen) if chosen in entries else 0)


class TerrainPalette(_Palette):
    def __init__(self, session: Session) -> None:
        super().__init__("Terrain", session)

    @property
    def terrain(self) -> Terrain | None:
        return self._session.world.terrains.get(self.chosen)

    def _source(self) -> object:
        world = self._session.world
        return world.terrains.snapshot(), world.grid.orientation, world.settings.style

    def _entries(self) -> dict[Any, tuple[QIcon, str]]:
        world, entries = self._session.world, {}
        for key, terrain in world.terrains.ordered().items():
            swatch = terrain_swatch(terrain, world.grid, 60, world.settings.style, world.pictures)
            entries[key] = picture_icon(swatch), terrain.name
        return entries


class SitePalette(_Palette):
    """The plain place, the GM's own icons that the map uses, and the other kinds."""

    def __init__(self, session: Session) -> None:
        super().__init__("Kind of site", session)
        self._tracker: Tracker[int, Site] | None = None
        self._own: dict[Emblem, str] = {}

    def _source(self) -> object:
        sites = self._session.world.sites
        if self._tracker is None or self._tracker.store is not sites:
            self._tracker = Tracker(sites, (key for key, site in sites.items() if site.icon))
            self._own = {}
        if any(
            (old and old.icon) or (new and new.icon) for _, old, new in self._tracker.catch_up()
        ):
            self._own = {}
            for _, site in sorted(item for item in sites.items() if item[1].icon):
                self._own.setdefault(Emblem(site.kind, site.icon), f"Like {site_title(site)}")
        return self._own

    def _entries(self) -> dict[Any, tuple[QIcon, str]]:
        stock = {Emblem(key): kind.title for key, kind in site_kinds().items()}
        titles = {Emblem("place"): ""} | self._own | stock
        return {key: (emblem_icon(self._session.world, key), name) for key, name in titles.items()}
