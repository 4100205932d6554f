"""A new, empty map."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_SIDE
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.widgets.basics import form
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.world import World

ORIENTATIONS = {Orientation.FLAT: "Flat-topped", Orientation.POINTY: "Pointy-topped"}


class LayoutFields(QObject):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.orientation = Choice(ORIENTATIONS)
        self.shifted = Choice()
        self.rows = ("Hexes", self.orientation), ("Offset", self.shifted)
        self.orientation.edited.connect(self._name_shifts)
        self.orientation.edited.connect(self.edited)
        self.shifted.edited.connect(self.edited)
        self._name_shifts()

    def _name_shifts(self) -> None:
        flat = self.orientation.get() is Orientation.FLAT
        shift = "columns lower" if flat else "rows to the right"
        self.shifted.offer({parity: f"{parity.capitalize()} {shift}" for parity in ("even", "odd")})

    def get(self) -> Layout:
        return Layout(orientation=self.orientation.get(), shifted=self.shifted.get())


class NewMapDialog(FormDialog):
    def __init__(self, parent: QWidget, made: Callable[[World], None]) -> None:
        super().__init__(parent, "New map")
        self._made = made
        self.columns, self.rows = Number(1, MAX_SIDE, 30), Number(1, MAX_SIDE, 20)
        self.shape = LayoutFields()
        self.orientation, self.shifted = self.shape.orientation, self.shape.shifted
        names = {look: terrain.name for look, terrain in stock_terrains().items()}
        self.ground = Choice({**names, None: "Nothing (unpainted)"})
        self.setMinimumWidth(340)
        self.present(
            form(
                ("Columns", self.columns),
                ("Rows", self.rows),
                *self.shape.rows,
                ("Covered in", self.ground),
            )
        )

    def apply(self) -> None:
        grid = Grid.covering(self.shape.get(), Area(1, 1, self.columns.get(), self.rows.get()))
        self._made(World.new(grid, self.ground.get()))
