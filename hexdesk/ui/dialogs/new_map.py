"""A new, empty map."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_SIDE
from hexdesk.grid.grid import Grid
from hexdesk.grid.layout import Orientation
from hexdesk.ui.dialogs.dialog import FormDialog
from hexdesk.ui.widgets.basics import form
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.world import World


class NewMapDialog(FormDialog):
    def __init__(self, parent: QWidget, made: Callable[[World], None]) -> None:
        super().__init__(parent, "New map")
        self._made = made
        self.columns, self.rows = Number(1, MAX_SIDE, 30), Number(1, MAX_SIDE, 20)
        self.orientation = Choice(
            {Orientation.FLAT: "Flat-topped", Orientation.POINTY: "Pointy-topped"}
        )
        self.shifted = Choice()
        names = {look: terrain.name for look, terrain in stock_terrains().items()}
        self.ground = Choice({**names, None: "Nothing (unpainted)"})
        self.ground.put("plains")
        self.orientation.edited.connect(self._name_shifts)
        self._name_shifts()
        self.setMinimumWidth(340)
        self.present(
            form(
                ("Columns", self.columns),
                ("Rows", self.rows),
                ("Hexes", self.orientation),
                ("Offset", self.shifted),
                ("Covered in", self.ground),
            )
        )

    def _name_shifts(self) -> None:
        shift = (
            "columns lower" if self.orientation.get() is Orientation.FLAT else "rows to the right"
        )
        self.shifted.offer({parity: f"{parity.capitalize()} {shift}" for parity in ("even", "odd")})

    def apply(self) -> None:
        grid = Grid(
            columns=self.columns.get(),
            rows=self.rows.get(),
            orientation=self.orientation.get(),
            shifted=self.shifted.get(),
        )
        self._made(World.new(grid, self.ground.get()))
