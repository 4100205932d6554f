"""Joining two sites, so that each leads to the other."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.text import folded
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import join_sites
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import GM_ONLY
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.map_setup.preview import MapPreview
from hexdesk.ui.widgets.basics import button, column, form, label, panel, row
from hexdesk.ui.widgets.fields import Choice, Line
from hexdesk.world.catalogue import site_title
from hexdesk.world.maps import SiteOnMap, outermost
from hexdesk.world.world import World

_MOST_LISTED = 300
_ID = Qt.ItemDataRole.UserRole


class JoinDialog(FormDialog):
    """Chooses the far end for a site of the map in view."""

    def __init__(self, parent: QWidget, campaign: Campaign, site_id: int) -> None:
        super().__init__(parent, "Join two sites")
        self._campaign, self._site_id = campaign, site_id
        self._titles: list[tuple[str, int]] = []
        far, maps = campaign.joins.get(site_id), campaign.maps
        lands = {key: name for key, name in campaign.map_names.items() if not maps[key].parent}
        here = outermost(maps, campaign.map_id)
        self.map, self.query, self.sites = Choice(lands), Line("Name or hex"), QListWidget()
        self.map.put(far.map if far else next((key for key in lands if key != here), here))
        self.sites.setAccessibleName("Sites")
        self.note, self.preview = label(role="muted", wrap=True), MapPreview()
        self.preview.overlay = self._ring_site
        side = panel(
            column(
                label(f"{site_title(campaign.world.sites[site_id])} leads to", "title", wrap=True),
                form(("Map", self.map), ("Find", self.query)),
                self.sites,
                self.note,
                spacing=10,
            )
        )
        side.setFixedWidth(330)
        self.map.edited.connect(self._turn_to_map)
        self.query.edited.connect(self._list)
        self.sites.currentRowChanged.connect(self._describe)
        self.sites.itemDoubleClicked.connect(self.accept)
        self._turn_to_map()
        self.resize(940, 540)
        parting = [button("Remove the join", self._part, "x")] if far else []
        self.present(row(side, self.preview, spacing=14), *parting)

    @property
    def _world(self) -> World:
        return self._campaign.worlds[self.map.get()]

    @property
    def _chosen(self) -> int | None:
        return item.data(_ID) if (item := self.sites.currentItem()) else None

    def _turn_to_map(self) -> None:
        world = self._world
        self._titles = sorted(
            (f"{site_title(site)} · {world.grid.number(site.hex)}", key)
            for key, site in world.sites.items()
            if key != self._site_id
        )
        self.preview.present(world, world.grid.box())
        self._list()

    def _list(self) -> None:
        wanted, far = folded(self.query.get().strip()), self._campaign.joins.get(self._site_id)
        self.sites.clear()
        for title, key in [at for at in self._titles if wanted in folded(at[0])][:_MOST_LISTED]:
            item = QListWidgetItem(title, self.sites)
            item.setData(_ID, key)
            if (far and far.site == key) or (wanted and self._chosen is None):
                self.sites.setCurrentItem(item)
        self._describe()

    def _describe(self) -> None:
        campaign, words = (
            self._campaign,
            "The party can then enter either, and come out at the other.",
        )
        if not self._titles:
            words = "That map has no other site yet. Put one on it first, with the Site tool."
        elif (old := campaign.joins.get(self._chosen or 0)) and old.site != self._site_id:
            words = f"That site will no longer lead to {campaign.map_name(old.map)}."
        elif self.sites.count() == _MOST_LISTED:
            words = f"These are the first {_MOST_LISTED}. Type to find another."
        self.note.setText(words)
        self.preview.update()

    def _ring_site(self, overlay: Overlay) -> None:
        if site := self._world.sites.get(self._chosen or 0):
            overlay.ring(site.hex, GM_ONLY, max(overlay.camera.scale * 1.1, 14), 3)

    def _part(self) -> None:
        self._campaign.edit("remove join", [self._campaign.unjoin(self._site_id)])
        self.reject()

    def apply(self) -> None:
        if (chosen := self._chosen) is None:
            raise Refusal("choose the site that it leads to")
        campaign = self._campaign
        near = SiteOnMap(map=campaign.map_id, site=self._site_id)
        far = SiteOnMap(map=self.map.get(), site=chosen)
        campaign.edit("join sites", join_sites(campaign, near, far))
