"""Making a detail map, with a preview of just what OK will give."""

from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DETAIL_SIDE, MAX_NAME, MAX_SCALE, USUAL_SCALE
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import add_detail, detail_name
from hexdesk.grid.hexes import Ints, from_arrays
from hexdesk.rules.words import counted
from hexdesk.ui.map_setup.preview import Job, PreviewDialog
from hexdesk.ui.widgets.basics import form
from hexdesk.ui.widgets.fields import Line, Number
from hexdesk.world.detail.generate import generate_detail
from hexdesk.world.maps import Detail, MapEntry, lineage
from hexdesk.world.world import World

_MOST_HEXES = (MAX_DETAIL_SIDE // 2) ** 2  # even at the smallest scale


class DetailDialog(PreviewDialog[World]):
    """Refines hexes of the map in view, and then shows the new map."""

    def __init__(self, parent: QWidget, campaign: Campaign, hexes: tuple[Ints, Ints]) -> None:
        super().__init__(parent, "Make a detail map")
        self._campaign, self._count = campaign, len(hexes[0])
        self._hexes = tuple(from_arrays(*(axis[:_MOST_HEXES] for axis in hexes)))
        self.name = Line()
        self.name.setMaxLength(MAX_NAME)
        self.name.setText(detail_name(campaign, self._hexes))
        self.name.selectAll()
        self.scale = Number(2, MAX_SCALE, USUAL_SCALE, suffix=" hexes across each")
        self.scale.edited.connect(self._changed)
        self._present(
            form(("Name", self.name), ("Scale", self.scale)),
            f"It refines {counted(self._count, 'hex', 'hexes')} of "
            f"{campaign.map_name(campaign.map_id)}. Coasts, rivers, roads and elevations meet that "
            "map's at the rim, and each site is the same on both.\n\nYou can paint on it "
            "afterwards, as on any map. Players never see its name.",
        )

    def _detail(self) -> Detail:
        return Detail(scale=self.scale.get(), hexes=self._hexes)

    def _job(self) -> Job[World]:
        # The dialog is modal, so the map holds still while the worker reads it.
        maps, parent, detail = dict(self._campaign.maps), self._campaign.world, self._detail()

        def job(_checkpoint: object) -> tuple[World, World]:
            if self._count > _MOST_HEXES:
                raise Refusal(f"a detail map can refine {_MOST_HEXES:,} hexes")
            lineage({**maps, 0: MapEntry(parent=parent.id, detail=detail)}, 0)
            world = generate_detail(parent, detail.hexes, detail.scale)
            return world, world

        return job

    def _show(self, world: World) -> None:
        grid, miles = world.grid, round(world.settings.miles_per_hex, 2)
        self.preview.present(world, grid.box())
        self.caption.setText(
            f"{grid.columns} × {grid.rows} hexes of {counted(miles, 'mile')} · "
            f"{counted(len(world.sites), 'site')}"
        )

    def _take(self, result: World) -> None:
        campaign, map_id = self._campaign, self._campaign.maps.next_id()
        edits = add_detail(campaign, campaign.map_id, self._detail(), self.name.get(), result)
        campaign.edit("add detail map", edits)
        campaign.focus(map_id)
