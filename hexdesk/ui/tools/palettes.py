"""Pickers for terrain and for kinds of site."""

from random import Random
from typing import Any, NamedTuple

from PySide6.QtGui import QIcon, QKeySequence

from hexdesk.base.limits import MAX_MIXED_TERRAINS
from hexdesk.grid.hexes import Ints
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.markers.badges import site_badge
from hexdesk.ui.session import Session
from hexdesk.ui.theme import picture_icon
from hexdesk.ui.tools.shares import Shares
from hexdesk.ui.tools.tool_palette import ToolPalette
from hexdesk.ui.widgets.basics import label
from hexdesk.world.catalogue import site_kinds, site_title
from hexdesk.world.changes import Edit
from hexdesk.world.painting import paint_terrain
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


class TerrainPalette(ToolPalette):
    """One terrain, or a mix of several."""

    def __init__(self, session: Session) -> None:
        super().__init__("Terrain", session, MAX_MIXED_TERRAINS)
        self.shares, self.advice = Shares(), label(role="muted")
        self.column.addWidget(self.shares)
        self.column.addWidget(self.advice)
        self.changed.connect(self._show_mix)
        self.refused.connect(self._name_limit)

    @property
    def terrain(self) -> Terrain | None:
        """Of a mix, the one with the largest share."""
        return self._session.world.terrains.get(max(self.all_chosen, key=self.shares.of, default=0))

    def paint(self, cells: Ints) -> Edit:
        mix = {key: self.shares.of(key) for key in self.all_chosen}
        return paint_terrain(self._session.world, cells, mix or {0: 1}, Random())

    def _show_mix(self) -> None:
        self.shares.offer({key: self.entry(key) for key in self.all_chosen})
        ctrl = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText)[:-1]
        mixed = len(self.all_chosen) > 1
        self.advice.setText(f"{ctrl}click {'adds or takes out' if mixed else 'to mix terrains'}")

    def _name_limit(self) -> None:
        self.advice.setText(f"A mix has at most {MAX_MIXED_TERRAINS} terrains")

    def _source(self) -> object:
        world = self._session.world
        return world.terrains.snapshot(), world.grid.orientation, world.settings.style

    def _entries(self) -> dict[Any, tuple[QIcon, str]]:
        world, entries = self._session.world, {}
        for key, terrain in world.terrains.ordered().items():
            swatch = terrain_swatch(terrain, world.grid, 60, world.settings.style, world.pictures)
            entries[key] = picture_icon(swatch), terrain.name
        return entries


class SitePalette(ToolPalette):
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
