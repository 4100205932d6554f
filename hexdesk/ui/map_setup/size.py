"""The map's extent, numbering and scale."""

from collections.abc import Iterator
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_HEX_NUMBER, MAX_SIDE
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.extent import resize_map, set_miles
from hexdesk.campaign.movers import mover_losses
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.numbers import Numbering
from hexdesk.rules.words import listed, sentence
from hexdesk.sight.hextable import unpack
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.widgets.basics import column, form, heading, label, restyle, row, tip
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.changes import Edit
from hexdesk.world.cropping import CropPreview, Loss
from hexdesk.world.reshape import renumber
from hexdesk.world.world import UNPAINTED

_SIDES = {"Left": (1, 0), "Top": (0, 1), "Right": (1, 2), "Bottom": (2, 1)}
_LONGEST_NAME = 28


class MapSetupDialog(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Size, numbers and scale")
        self.campaign = campaign
        world = campaign.world
        grid, numbering = world.grid, world.grid.numbering
        knowledge = campaign.knowledge
        self._crop = CropPreview(world, knowledge.rumours, unpack(knowledge.known.keys))
        self.sides = {side: Number(-MAX_SIDE, MAX_SIDE) for side in _SIDES}
        self.size_now = label(role="title")
        self.size_now.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.size_now.setMinimumWidth(130)
        compass = QGridLayout()
        compass.addWidget(self.size_now, 1, 1)
        for side, field in self.sides.items():
            field.setAccessibleName(side)
            field.setPrefix(f"{side}  ")
            compass.addWidget(field, *_SIDES[side])
        names = {key: terrain.name for key, terrain in world.terrains.ordered().items()}
        self.ground = Choice({UNPAINTED: "Unpainted", **names})

        self.first_column, self.first_row = (
            Number(-MAX_HEX_NUMBER, MAX_HEX_NUMBER, first)
            for first in (
                grid.first_column + numbering.column_shift,
                grid.first_row + numbering.row_shift,
            )
        )
        for name, first in (("column", self.first_column), ("row", self.first_row)):
            first.setPrefix(f"{name}  ")
            first.setAccessibleName(f"First {name}")
        self.number_style = Choice(
            {at: at for at in get_args(Numbering.model_fields["style"].annotation)}
        )
        self.number_style.put(numbering.style)
        self.miles = Number(0.01, 10_000, world.settings.miles_per_hex, whole=False)
        if campaign.maps[world.id].detail:
            self.miles.setEnabled(False)
            self.miles.setToolTip(tip("A detail map's miles follow from its parent's"))
        self.outcome = label(role="muted", wrap=True)
        self.outcome.setMinimumHeight(54)
        self.number_style.edited.connect(self._describe)
        for changed in (*self.sides.values(), self.first_column, self.first_row):
            changed.edited.connect(self._describe)
        self._describe()
        self._at_first = self._entered()
        self.present(
            column(
                heading("Hexes to add on each side; below 0 crops"),
                compass,
                form(("New ground", self.ground)),
                heading("Numbers and scale"),
                form(
                    ("The present top left is", row(self.first_column, self.first_row)),
                    ("Written as", self.number_style),
                    ("Miles across a hex", self.miles),
                ),
                self.outcome,
            )
        )

    def _entered(self) -> list[object]:
        numbers = *self.sides.values(), self.first_column, self.first_row, self.miles
        return [self.ground.get(), self.number_style.get(), *(at.get() for at in numbers)]

    def holds_changes(self) -> bool:
        return self._entered() != self._at_first

    def _renumbered(self) -> Grid:
        grid = self.campaign.world.grid
        numbering = Numbering(
            column_shift=self.first_column.get() - grid.first_column,
            row_shift=self.first_row.get() - grid.first_row,
            style=self.number_style.get(),
        )
        return grid.but(numbering=numbering)

    def _resized(self) -> Grid:
        grid, (left, top, right, bottom) = (
            self._renumbered(),
            (at.get() for at in self.sides.values()),
        )
        old = grid.area
        area = Area(old.left - left, old.top - top, old.right + right, old.bottom + bottom)
        if area.left > area.right or area.top > area.bottom:
            raise Refusal("that would crop away the whole map")
        return Grid.covering(grid, area).within_limits()

    def _describe(self) -> None:
        self.complaint.clear()
        world = self.campaign.world
        try:
            grid = self._resized()
        except Refusal as refusal:
            self.outcome.setText(sentence(str(refusal)))
            return
        self.size_now.setText(f"{grid.columns:,} × {grid.rows:,}")
        lines = [f"Hexes will run from {grid.span}."]
        if losses := [*self._crop.losses(grid), *mover_losses(self.campaign, grid)]:
            lines.append(f"Cropping removes {listed(map(_in_words, losses))}.")
        if grid.numbering != world.grid.numbering:
            lines.append("[[Links]] in notes follow; other numbers in notes and the journal stay.")
        self.outcome.setText(" ".join(lines))
        restyle(self.outcome, "role", "warning" if losses else "muted")
        if self.isVisible():  # Qt does not grow a window for text that wraps
            self.outcome.setMinimumHeight(self.outcome.heightForWidth(self.outcome.width()))

    def _edits(self, grid: Grid) -> Iterator[Edit]:
        world = self.campaign.world
        yield from renumber(world, self._renumbered())
        if grid != world.grid:
            yield from resize_map(self.campaign, grid, self.ground.get())
        if self.miles.isEnabled():
            yield from set_miles(self.campaign, world.id, self.miles.get())

    def apply(self) -> None:
        check_room(self.campaign, grid=self._resized())
        with changing(self, "Changing the map…"):
            self.campaign.edit("map size and numbers", self._edits(self._resized()))


def _in_words(loss: Loss) -> str:
    """Such as: 5 sites (“Mill”, “Ford”, “Den”, …)"""
    names = [f"“{one_line(name, _LONGEST_NAME)}”" for name in loss.names]
    more = ["…"] * (loss.number > len(names))
    examples = f" ({', '.join(names + more)})" if names else ""
    return f"{loss.number:,} {loss.singular if loss.number == 1 else loss.plural}{examples}"
