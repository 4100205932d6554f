"""The form that fixes the players' map at a physical scale."""

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.fog import projected_map
from hexdesk.grid.layout import SQRT3
from hexdesk.render.geometry.camera import MAX_SCALE
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.widgets.basics import column, form, label, row
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.outlines import PIXELS_PER_UNIT

_UNITS = {"inches": 1, "cm": 2.54}  # to an inch
_RULER_SHARE = 0.5  # of the player window's width
_SMALLEST, _LARGEST = 5, 400  # screens, in inches
_HOW = (
    "Give the size of the players' screen. To be exact, or for a projector, measure the bar "
    "that the player window now shows."
)


class ScaleForm(FormDialog):
    """While it is open, the players' picture has a bar to measure."""

    chosen = Signal(float)  # the share of the screen's diagonal that one hex or square takes

    def __init__(
        self, parent: QWidget, projector: Projector, settings: QSettings, diagonal_px: float
    ) -> None:
        super().__init__(parent, "Fixed scale")
        campaign = projector.session.campaign
        self._campaign, self._world = campaign, campaign.worlds[projected_map(campaign)]
        self._settings, self._diagonal_px = settings, diagonal_px
        self._ruler_px, plan = projector.size.width() * _RULER_SHARE, self._world.settings.plan
        self.diagonal = Number(_SMALLEST, _LARGEST, suffix=" inches", whole=False)
        self.diagonal.put(settings.value("players/diagonal", 43.0, float))
        self.unit, self.bar = Choice({name: name for name in _UNITS}), Number(0, 999, whole=False)
        self.unit.put(settings.value("players/unit", "inches", str))
        self.unit.setAccessibleName("Unit")
        self._per_inch = _UNITS[self.unit.get()]
        self.cell = Number(0.1, 99, step=0.25, whole=False)
        self.cell.put(settings.value("players/cell", 1.0, float) * self._per_inch)  # type: ignore[operator]
        self.cell.setAccessibleName("Size on the screen")
        rows = form(
            ("Screen's diagonal", self.diagonal),
            ("The bar measures", self.bar),
            ("A square is" if plan else "A hex, side to side, is", row(self.cell, self.unit)),
        )
        self.square = Number(4, 2000, self._world.settings.square, suffix=" pixels", whole=False)
        self.square.setParent(self)
        self.square.setVisible(plan)
        if plan:
            rows.addRow(label("In the plan's picture it is"), self.square)
        self.diagonal.edited.connect(self._show_bar)
        self.bar.edited.connect(self._take_bar)
        self.unit.edited.connect(self._convert)
        self._show_bar()
        projector.direct(ruler_px=self._ruler_px)
        self.finished.connect(lambda: projector.direct(ruler_px=0))
        self.present(column(label(_HOW, "muted", wrap=True), rows, spacing=10))

    def _show_bar(self) -> None:
        self.bar.setSuffix(f" {self.unit.get()}")
        self.bar.put(self.diagonal.get() * self._ruler_px / self._diagonal_px * self._per_inch)

    def _take_bar(self) -> None:
        self.diagonal.put(self.bar.get() / self._per_inch * self._diagonal_px / self._ruler_px)

    def _convert(self) -> None:
        inches, self._per_inch = self.cell.get() / self._per_inch, _UNITS[self.unit.get()]
        self.cell.put(inches * self._per_inch)
        self._show_bar()

    def apply(self) -> None:
        inches, world = self.cell.get() / self._per_inch, self._world
        share = inches / self.diagonal.get()
        units = self.square.get() / PIXELS_PER_UNIT if world.settings.plan else SQRT3
        if (too_large := share * self._diagonal_px / units / MAX_SCALE) > 1:
            most = int(self.cell.get() / too_large * 10) / 10
            raise Refusal(f"on this screen it can be {most:g} {self.unit.get()} at most")
        if world.settings.square != self.square.get():
            settings = world.settings.but(square=self.square.get())
            self._campaign.edit("set the plan's squares", [world.set_settings(settings)])
        kept = {"diagonal": self.diagonal.get(), "unit": self.unit.get(), "cell": inches}
        for name, value in kept.items():
            self._settings.setValue(f"players/{name}", value)
        self.chosen.emit(share)
