"""Generating a map, or a part of one, with a preview of just what OK will give."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSlider, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_SIDE
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Box, Grid
from hexdesk.grid.hexes import Ints
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.rules.words import counted, sentence
from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import Cancelled, in_background
from hexdesk.ui.map_setup.new_map import ORIENTATIONS
from hexdesk.ui.widgets.basics import button, column, form, label, panel, row, tip
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Transaction
from hexdesk.world.generator.generate import generate, generate_selection, insert_land
from hexdesk.world.generator.pipeline import Checkpoint, GeneratedLand
from hexdesk.world.generator.recipe import MAX_SEED, SLIDERS, LandShape, Recipe
from hexdesk.world.world import Layer, World

T = TypeVar("T")
# Runs on another thread. Returns the map to show, and what OK needs.
Job = Callable[[Checkpoint], tuple[World, T]]

_PAUSE_MS = 40
_POLL_MS = 15
_FRAME_BUDGET_MS = 12
_NOTCHES = 20
_SHORT_SEEDS = 100_000  # easy to note down


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(420, 300)
        self.setAccessibleName("Preview")
        self.renderer: MapRenderer | None = None
        self._box = Box(0, 0, 1, 1)
        self._more_detail = deferred(self, 0, self.update)

    def present(self, world: World, box: Box) -> None:
        self.renderer = MapRenderer(Scene(world, numbers=False, desk=theme.current().desk))
        self._box = box
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        camera = Camera(0, 0, 1, self.width(), self.height(), self.devicePixelRatioF())
        with QPainter(self) as painter:
            if self.renderer is None:
                painter.fillRect(self.rect(), QColor(theme.current().desk))
            elif not self.renderer.paint(painter, camera.fitted(self._box, 8), _FRAME_BUDGET_MS):
                self._more_detail.start()


class _RecipeDialog(FormDialog, Generic[T]):
    """Each change abandons the map in the making and starts another, off the GUI thread."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.shape = Choice({shape: shape.capitalize() for shape in LandShape})
        self.seed = Number(0, MAX_SEED, secrets.randbelow(_SHORT_SEEDS))
        self.another = button("Another", self._reseed, "dices", hint="Try a new seed")
        self.sliders = {name: self._slider(name) for name in SLIDERS}
        self.preview = _Preview()
        self.caption = label(role="muted")
        self._worker = ThreadPoolExecutor(1)
        self._abandoned = Event()
        self._making: Future[tuple[World, T]] | None = None
        self._pause = deferred(self, _PAUSE_MS, self._start)
        self._poll = deferred(self, _POLL_MS, self._collect)
        for field in (self.shape, self.seed):
            field.edited.connect(self._changed)

    def _job(self, recipe: Recipe) -> Job[T]:
        raise NotImplementedError

    def _show(self, world: World) -> None:
        raise NotImplementedError

    def _take(self, result: T) -> None:
        raise NotImplementedError

    def _lay_out(self, *first_rows: tuple[str, QWidget | QLayout], note: str) -> None:
        seed = row(self.seed, self.another)
        seed.setStretch(0, 1)
        self.seed.setAccessibleName("Seed")
        fields: dict[str, QWidget | QLayout] = {"shape": self.shape, "seed": seed, **self.sliders}
        rows = [(str(Recipe.model_fields[name].title), field) for name, field in fields.items()]
        controls = form(*first_rows, *rows)
        controls.setVerticalSpacing(10)
        side = panel(column(controls, label(note, "muted", wrap=True), None, spacing=14))
        side.setFixedWidth(330)
        picture = column(self.preview, self.caption)
        picture.setStretch(0, 1)
        self.resize(1120, 640)
        self.present(row(side, picture, spacing=14))
        self._changed()

    def _slider(self, name: str) -> QSlider:
        field = Recipe.model_fields[name]
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(0, _NOTCHES)
        slider.setPageStep(_NOTCHES // 4)
        slider.setValue(round(field.default * _NOTCHES))
        slider.setToolTip(tip(field.description or ""))
        slider.valueChanged.connect(self._changed)
        return slider

    def recipe(self) -> Recipe:
        shares = {name: slider.value() / _NOTCHES for name, slider in self.sliders.items()}
        return Recipe(seed=self.seed.get(), shape=self.shape.get(), **shares)

    @property
    def busy(self) -> bool:
        """Is the preview behind the controls?"""
        return self._pause.isActive() or self._poll.isActive()

    def _reseed(self) -> None:
        step = 1 + secrets.randbelow(_SHORT_SEEDS - 1)
        self.seed.setValue((self.seed.get() + step) % _SHORT_SEEDS)

    def _changed(self) -> None:
        self._abandon()
        self.complaint.clear()
        self.caption.setText("Generating…")
        self._pause.start()

    def _abandon(self) -> None:
        self._pause.stop()
        self._poll.stop()
        self._abandoned.set()
        if self._making:
            self._making.cancel()
        self._making = None

    def _start(self) -> Future[tuple[World, T]]:
        self._abandon()
        self._abandoned = abandoned = Event()

        def checkpoint() -> None:
            if abandoned.is_set():
                raise Cancelled

        self._making = self._worker.submit(self._job(self.recipe()), checkpoint)
        self._poll.start()
        return self._making

    def _collect(self) -> None:
        if self._making and self._making.done():
            self.caption.clear()
            try:
                self._show(self._making.result()[0])
            except Refusal as refusal:
                self.complaint.setText(sentence(str(refusal)))
        else:
            self._poll.start()

    def apply(self) -> None:
        making = self._making or self._start()
        self._take(in_background(self, "Generating…", making.result)[1])

    def done(self, result: int) -> None:
        self._abandon()
        self._worker.shutdown(wait=False)
        super().done(result)


class GenerateDialog(_RecipeDialog[World]):
    def __init__(self, parent: QWidget, made: Callable[[World], None]) -> None:
        super().__init__(parent, "Generate a map")
        self._made = made
        self.columns, self.rows = Number(1, MAX_SIDE, 30), Number(1, MAX_SIDE, 20)
        self.orientation = Choice(ORIENTATIONS)
        for field in (self.columns, self.rows, self.orientation):
            field.edited.connect(self._changed)
        self._lay_out(
            ("Columns", self.columns),
            ("Rows", self.rows),
            ("Hexes", self.orientation),
            note="The same size, seed and settings always give the same map. "
            "You can change all of it afterwards.",
        )

    def _job(self, recipe: Recipe) -> Job[World]:
        grid = Grid(
            columns=self.columns.get(), rows=self.rows.get(), orientation=self.orientation.get()
        )

        def job(checkpoint: Checkpoint) -> tuple[World, World]:
            world = generate(grid, recipe, checkpoint)
            return world, world

        return job

    def _show(self, world: World) -> None:
        self.preview.present(world, world.grid.box())
        self.caption.setText(f"{world.settings.title} · {counted(len(world.sites), 'site')}")

    def _take(self, result: World) -> None:
        self._made(result)


class GenerateIntoDialog(_RecipeDialog[GeneratedLand]):
    """`cells` are flat indices of the campaign's map."""

    def __init__(self, parent: QWidget, campaign: Campaign, cells: Ints) -> None:
        super().__init__(parent, "Generate in the selection")
        self._campaign, self._cells = campaign, cells
        terrain = campaign.world.layers[Layer.TERRAIN].take(cells)
        if terrain.all() and not campaign.world.terrain_table("water")[terrain].any():
            self.shape.put(LandShape.INLAND)  # what is dry land now is most likely meant to stay so
        self._lay_out(
            note="Replaces the terrain and elevation of the selected hexes. Your sites, notes, "
            "paths, labels and regions stay."
        )

    def _job(self, recipe: Recipe) -> Job[GeneratedLand]:
        # The dialog is modal, so the map holds still while the worker reads it.
        world, cells = self._campaign.world, self._cells

        def job(checkpoint: Checkpoint) -> tuple[World, GeneratedLand]:
            draft = generate_selection(world, cells, recipe, checkpoint)
            trial = _drawable_copy(world)
            checkpoint()
            Transaction().apply_all(insert_land(trial, draft))
            return trial, draft

        return job

    def _show(self, world: World) -> None:
        grid = world.grid
        self.preview.present(world, grid.box(grid.area_of(*grid.hexes(self._cells)).grown(2)))
        added = len(world.sites) - len(self._campaign.world.sites)
        self.caption.setText(f"{len(self._cells):,} selected · {counted(added, 'new site')}")

    def _take(self, result: GeneratedLand) -> None:
        self._campaign.edit("generate", insert_land(self._campaign.world, result))


def _drawable_copy(world: World) -> World:
    return World(
        world.grid,
        world.terrains,
        layers={layer: cells.copy() for layer, cells in world.layers.items()},
        sites=world.sites,
        paths=world.paths,
        labels=world.labels,
        regions=world.regions,
        settings=world.settings,
        pictures=world.pictures,
    )
