"""The form that adjusts a style's colours, fonts, grid and numbers."""

from copy import copy
from dataclasses import replace

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_STYLE_NAME
from hexdesk.export.extent import map_box
from hexdesk.grid.grid import Box
from hexdesk.render.players import players_scene, view_with_backdrop
from hexdesk.render.scene import Scene
from hexdesk.render.style.loading import map_style
from hexdesk.render.style.map_style import MapStyle
from hexdesk.render.style.palette import washed_colour
from hexdesk.rules.words import sentence
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.map.view import MapView
from hexdesk.ui.map_setup.kept_styles import KeptStyles
from hexdesk.ui.map_setup.preview import MapPreview
from hexdesk.ui.widgets.basics import button, column, form, heading, panel, row
from hexdesk.ui.widgets.colour_well import ColourWell
from hexdesk.ui.widgets.fields import Check, Choice, Line, Number
from hexdesk.ui.widgets.font_choice import FontChoice
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.styles import STYLES, AdjustedStyle, as_adjusted, simplest

_VIEWS = {"close": "Close up", "whole": "The whole map", "players": "The players' map"}
_REDRAW_MS = 60  # with a frame's usual time, a rough draft would flicker at every colour tried
_CLOSE_UP = 9.0, 6.5  # map units either side of the middle


class StyleDialog(FormDialog):
    """The campaign changes only on OK, in one undo step. Keeping a style by name is immediate."""

    def __init__(self, parent: QWidget, view: MapView, settings: QSettings) -> None:
        super().__init__(parent, "Adjust the style")
        self._campaign, self._kept = view.session.campaign, KeptStyles(settings)
        self._around = view.camera.box
        self._players: Scene | None = None
        self.start, self.view, self.preview = Choice(), Choice(_VIEWS), MapPreview()
        self.view.setAccessibleName("Part to preview")
        self.name = Line("A name, to use it in other campaigns")
        self.name.setMaxLength(MAX_STYLE_NAME)
        self.keep, self.forget = button("Keep", self._keep), button("Forget", self._forget)
        self.wells = {name: ColourWell(name.title()) for name in _usual_colours(map_style("ink"))}
        self.percentages = {
            "saturation": Number(0, 200, suffix="%", step=10),
            "grid_opacity": Number(0, 100, suffix="%", step=5),
            "grid_weight": Number(50, 300, suffix="%", step=25),
            "number_size": Number(80, 150, suffix="%", step=10),
        }
        self.fonts = {f"{name}_font": FontChoice() for name in ("place", "region", "water")}
        self.below = Check("At the foot")
        self._offer()
        self._put(as_adjusted(self._campaign.world.settings.style))
        for fields in (self.wells.values(), self.percentages.values(), self.fonts.values()):
            for field in fields:
                field.edited.connect(self._show)
        self.below.edited.connect(self._show)
        self.view.edited.connect(self._show)
        self.start.edited.connect(self._start_again)
        self.name.edited.connect(self._follow_name)
        self.resize(1180, 620)
        picture = column(self.preview, row(self.view, None))
        picture.setStretch(0, 1)
        self.present(row(self._controls(), picture, spacing=14))

    def _controls(self) -> QWidget:
        wells, numbers = self.wells, self.percentages
        titled = [(name.title(), well) for name, well in wells.items()]
        colours = row(form(*titled[:4]), form(*titled[4:7], ("Vivid", numbers["saturation"])))
        fonts = form(*zip(("Places", "Regions", "Waters"), self.fonts.values(), strict=True))
        grid = form(
            ("Colour", wells["grid"]),
            ("Opacity", numbers["grid_opacity"]),
            ("Weight", numbers["grid_weight"]),
        )
        numbering = form(
            ("Colour", wells["numbers"]), ("Size", numbers["number_size"]), ("", self.below)
        )
        lines = row(
            column(heading("Grid"), grid, None),
            column(heading("Hex numbers"), numbering, None),
            spacing=18,
        )
        parts = (heading("Colours"), colours, heading("Fonts"), fonts, lines, None)
        keeping = row(self.name, self.keep, self.forget)
        side = panel(column(form(("Start from", self.start)), *parts, keeping))
        side.setFixedWidth(400)
        return side

    @property
    def adjusted(self) -> AdjustedStyle:
        shares = {name: field.get() / 100 for name, field in self.percentages.items()}
        if shares["grid_opacity"] == map_style(self._started.base).grid.gm:
            shares["grid_opacity"] = None  # so the players keep their own, stronger grid
        chosen = {name: field.get() for name, field in (self.wells | self.fonts).items()}
        return self._started.but(**shares, **chosen, numbers_below=self.below.get())

    def _offer(self) -> None:
        self.start.offer({**STYLES, **{(name,): name for name in self._kept.all()}})

    def _start_again(self) -> None:
        chosen = self.start.get()
        kept = self._kept.all().get(chosen[0]) if isinstance(chosen, tuple) else None
        self._put(kept or (self._started if isinstance(chosen, tuple) else as_adjusted(chosen)))

    def _put(self, style: AdjustedStyle) -> None:
        self._started, stock = style, map_style(style.base)
        name = next((name for name, kept in self._kept.all().items() if kept == style), "")
        self.start.put((name,) if name else style.base)
        self.name.put(name)
        for key, colour in _usual_colours(stock).items():
            self.wells[key].usual = colour
            self.wells[key].put(getattr(style, key))
        for key, number in self.percentages.items():
            share = getattr(style, key)
            number.put(round(100 * (stock.grid.gm if share is None else share)))
        for key, font in self.fonts.items():
            font.put(getattr(style, key))
        self.below.put(style.numbers_below)
        self._follow_name()
        self._show()

    def _show(self) -> None:
        scene = Scene(self._campaign.world)
        if self.view.get() == "players":
            scene = self._players = self._players or players_scene(
                view_with_backdrop(self._campaign)
            )
        world = copy(scene.world)  # only to be drawn, so it may share all but its settings
        world.settings = world.settings.but(style=simplest(self.adjusted))
        box = map_box(scene, None)
        if self.view.get() == "close" and not scene.is_plan:
            box = _close_up(box, self._around)
        if self.isVisible():
            self.preview.budget_ms = _REDRAW_MS
        self.preview.present_scene(replace(scene, world=world), box)

    def _follow_name(self) -> None:
        name = self.name.get().strip()
        known = name in self._kept.all()
        self.keep.setEnabled(bool(name))
        self.keep.setText("Replace" if known else "Keep")
        self.forget.setEnabled(known)

    def _keep(self) -> None:
        name = self.name.get().strip()
        try:
            self._kept.keep(name, self.adjusted)
        except Refusal as refusal:
            self.complaint.setText(sentence(str(refusal)))
            return
        self._offer()
        self.start.put((name,))
        self._follow_name()

    def _forget(self) -> None:
        self._kept.forget(self.name.get().strip())
        self._offer()
        self._put(self.adjusted)

    def holds_changes(self) -> bool:
        return simplest(self.adjusted) != self._campaign.world.settings.style

    def apply(self) -> None:
        if self.holds_changes():
            world = self._campaign.world
            settings = world.settings.but(style=simplest(self.adjusted))
            self._campaign.edit("map style", [world.set_settings(settings)])


def _usual_colours(style: MapStyle) -> dict[str, str]:
    plains, sea = (stock_terrains()[look].colour for look in ("plains", "sea"))
    return {
        "paper": style.paper,
        "ink": style.ink,
        "land": washed_colour(plains, style.ground.land).name(),
        "water": washed_colour(sea, style.ground.water).name(),
        "roads": style.ways.road,
        "borders": style.ways.border,
        "fog": style.knowledge.fog,
        "grid": style.ink,
        "numbers": style.text.numbers.colour,
    }


def _close_up(whole: Box, in_view: Box) -> Box:
    """Around the middle of the GM's view, moved on to the map."""
    x, y = (
        min(
            max((in_view[axis] + in_view[axis + 2]) / 2, low + half),
            max(high - half, (low + high) / 2),
        )
        for axis, (half, low, high) in enumerate(zip(_CLOSE_UP, whole[:2], whole[2:], strict=True))
    )
    across, down = _CLOSE_UP
    return Box(x - across, y - down, x + across, y + down)
