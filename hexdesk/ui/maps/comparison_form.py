"""A detail map beside its parent, with what differs, and the offer to repaint either."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QRadioButton, QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import compare_with_parent
from hexdesk.grid.hexes import to_arrays
from hexdesk.render.overlays.overlay import SELECTED, Overlay
from hexdesk.rules.maps.differences import describe_difference
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.map_setup.preview import MapPreview
from hexdesk.ui.widgets.basics import column, label, literal, row
from hexdesk.world.detail.differences import Difference
from hexdesk.world.detail.repainting import repaint_detail, repaint_parent
from hexdesk.world.shapes import Shape

_MOST_LISTED = 200  # the rest share one last line


class ComparisonDialog(FormDialog):
    """At first it offers to carry what the map in view has over to the other."""

    def __init__(self, parent: QWidget, campaign: Campaign, detail_map: int) -> None:
        super().__init__(parent, "Compare the maps")
        self._campaign = campaign
        self._comparison = both = compare_with_parent(campaign, detail_map)
        outer, inner = (campaign.map_name(at.id) for at in (both.parent, both.world))
        self.outwards = QRadioButton(literal(f"Repaint {outer} to match"))
        self.inwards = QRadioButton(literal(f"Repaint {inner} to match"))
        (self.outwards if campaign.map_id == detail_map else self.inwards).setChecked(True)
        self.lines = QListWidget()
        self.lines.setAccessibleName("Differences")
        self.lines.setFixedHeight(150)
        texts = [
            describe_difference(both, difference, outer, inner)
            for difference in both.differences[:_MOST_LISTED]
        ]
        if more := len(both.differences) - len(texts):
            texts.append(f"And {more:,} more")
        for text in texts:
            QListWidgetItem(text, self.lines).setCheckState(Qt.CheckState.Checked)

        self._previews = above, below = MapPreview(), MapPreview()
        self._outlines: dict[MapPreview, Shape] = {}
        grid = both.parent.grid
        above.present(both.parent, grid.box(grid.area_of(*to_arrays(both.detail.hexes))))
        below.present(both.world, both.world.grid.box())
        above.overlay = lambda overlay: self._outline(above, overlay)
        below.overlay = lambda overlay: self._outline(below, overlay)
        self.lines.itemChanged.connect(self._mark)
        self._mark()
        sides = row(column(above, self.outwards), column(below, self.inwards), spacing=12)
        note = "Only what is ticked is repainted. Cancel leaves the maps different, which is fine."
        content = column(sides, self.lines, label(note, "muted", wrap=True), spacing=10)
        content.setStretch(0, 1)
        self.resize(960, 640)
        self.present(content)

    def _ticked(self) -> list[Difference]:
        return [
            difference
            for at, difference in enumerate(self._comparison.differences)
            if self.lines.item(min(at, _MOST_LISTED)).checkState() is Qt.CheckState.Checked
        ]

    def _mark(self) -> None:
        both, self._outlines = self._comparison, {}
        if hexes := {difference.hex for difference in self._ticked() if difference.hex}:
            q, r = to_arrays(hexes)
            small = (axis.ravel() for axis in both.detail.parts.children(q, r))
            shapes = Shape.of(both.parent.grid, q, r), Shape.of(both.world.grid, *small)
            self._outlines = dict(zip(self._previews, shapes, strict=True))
        for preview in self._previews:
            preview.update()

    def _outline(self, preview: MapPreview, overlay: Overlay) -> None:
        if shape := self._outlines.get(preview):
            overlay.shape(shape, SELECTED, 0)

    def apply(self) -> None:
        repaint = repaint_parent if self.outwards.isChecked() else repaint_detail
        with changing(self, "Repainting…"):
            self._campaign.edit("repaint to match", repaint(self._comparison, self._ticked()))
