"""Generating a map, or a part of one, with a preview of just what OK will give."""

import secrets
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSlider, QWidget

from hexdesk.base.limits import MAX_SIDE
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Ints
from hexdesk.rules.words import counted
from hexdesk.ui.map_setup.new_map import ORIENTATIONS
from hexdesk.ui.map_setup.preview import Job, PreviewDialog
from hexdesk.ui.widgets.basics import button, form, row, tip
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.changes import Transaction
from hexdesk.world.generator.generate import generate, generate_selection, insert_land
from hexdesk.world.generator.pipeline import Checkpoint, GeneratedLand
from hexdesk.world.generator.recipe import MAX_SEED, SLIDERS, LandShape, Recipe
from hexdesk.world.world import Layer, World

T = TypeVar("T")
_NOTCHES = 20
_SHORT_SEEDS = 100_000  # easy to note down


class _RecipeDialog(PreviewDialog[T]):
    """The generator's shape, seed and sliders."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.shape = Choice({shape: shape.capitalize() for shape in LandShape})
        self.seed = Number(0, MAX_SEED, secrets.randbelow(_SHORT_SEEDS))
        self.another = button("Another", self._reseed, "dices", hint="Try a new seed")
        self.sliders = {name: self._slider(name) for name in SLIDERS}
        for field in (self.shape, self.seed):
            field.edited.connect(self._changed)

    def _lay_out(self, *first_rows: tuple[str, QWidget | QLayout], note: str) -> None:
        seed = row(self.seed, self.another)
        seed.setStretch(0, 1)
        self.seed.setAccessibleName("Seed")
        fields: dict[str, QWidget | QLayout] = {"shape": self.shape, "seed": seed, **self.sliders}
        rows = [(str(Recipe.model_fields[name].title), field) for name, field in fields.items()]
        self._present(form(*first_rows, *rows), note)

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

    def _reseed(self) -> None:
        step = 1 + secrets.randbelow(_SHORT_SEEDS - 1)
        self.seed.setValue((self.seed.get() + step) % _SHORT_SEEDS)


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

    def _job(self) -> Job[World]:
        recipe = self.recipe()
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

    def _job(self) -> Job[GeneratedLand]:
        # The dialog is modal, so the map holds still while the worker reads it.
        world, cells, recipe = self._campaign.world, self._cells, self.recipe()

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
