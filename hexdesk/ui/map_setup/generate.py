"""Generating a map, or a part of one, with a preview of just what OK will give."""

from collections.abc import Callable
from itertools import chain
from typing import TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from hexdesk.base.limits import MAX_SIDE
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.stocking.draft import KeyDraft
from hexdesk.campaign.stocking.stock import StockOptions, generate_stocked, write_key
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Ints
from hexdesk.rules.words import counted
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.map_setup.new_map import ORIENTATIONS
from hexdesk.ui.map_setup.preview import Job, SeededDialog, drawable_copy
from hexdesk.ui.widgets.basics import form
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.changes import Transaction
from hexdesk.world.generator.generate import generate_selection, insert_land
from hexdesk.world.generator.pipeline import Checkpoint, GeneratedLand
from hexdesk.world.generator.recipe import SLIDERS, LandShape, Recipe
from hexdesk.world.world import Layer, World

T = TypeVar("T")
_Filling = tuple[GeneratedLand, KeyDraft]


class _RecipeDialog(SeededDialog[T]):
    """The generator's shape, seed and sliders."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.shape = Choice({shape: shape.capitalize() for shape in LandShape})
        self.shape.edited.connect(self._changed)
        self.sliders = {name: self._slider(Recipe.model_fields[name]) for name in SLIDERS}

    def _lay_out(self, *first_rows: tuple[str, QWidget | QLayout], note: str) -> None:
        fields: dict[str, QWidget | QLayout] = {
            "shape": self.shape,
            "seed": self._seed_row(),
            **self.sliders,
        }
        rows = [(str(Recipe.model_fields[name].title), field) for name, field in fields.items()]
        self._present(form(*first_rows, *rows), note)

    def recipe(self) -> Recipe:
        shares = {name: at.value() / at.maximum() for name, at in self.sliders.items()}
        return Recipe(seed=self.seed.get(), shape=self.shape.get(), **shares)


class GenerateDialog(_RecipeDialog[KeyDraft]):
    """The map is for a new campaign, or else `into` one that is open."""

    def __init__(
        self, parent: QWidget, made: Callable[[KeyDraft], None], into: Campaign | None = None
    ) -> None:
        super().__init__(parent, "Generate a map")
        self._made, self._into = made, into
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

    def _job(self) -> Job[KeyDraft]:
        recipe = self.recipe()
        grid = Grid(
            columns=self.columns.get(), rows=self.rows.get(), orientation=self.orientation.get()
        )

        def job(checkpoint: Checkpoint) -> tuple[World, KeyDraft]:
            draft = generate_stocked(grid, recipe, checkpoint, self._into)
            return draft.world, draft

        return job

    def _show(self, world: World) -> None:
        self.preview.present(world, world.grid.box())
        self.caption.setText(f"{world.settings.title} · {counted(len(world.sites), 'site')}")

    def _take(self, result: KeyDraft) -> None:
        self._made(result)


class GenerateIntoDialog(_RecipeDialog[_Filling]):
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

    def _job(self) -> Job[_Filling]:
        # The dialog is modal, so the map holds still while the worker reads it.
        world, cells, recipe = self._campaign.world, self._cells, self.recipe()

        def job(checkpoint: Checkpoint) -> tuple[World, _Filling]:
            land, trial = generate_selection(world, cells, recipe, checkpoint), drawable_copy(world)
            checkpoint()
            Transaction().apply_all(insert_land(trial, land))
            key = KeyDraft(self._campaign, trial, world.id)
            write_key(key, land.sites, StockOptions(seed=recipe.seed), cells, checkpoint)
            Transaction().apply_all(key.edits(trial, None))
            return trial, (land, key)

        return job

    def _show(self, world: World) -> None:
        grid = world.grid
        self.preview.present(world, grid.box(grid.area_of(*grid.hexes(self._cells)).grown(2)))
        added = len(world.sites) - len(self._campaign.world.sites)
        self.caption.setText(f"{len(self._cells):,} selected · {counted(added, 'new site')}")

    def _take(self, result: _Filling) -> None:
        campaign, (land, key) = self._campaign, result
        edits = chain(insert_land(campaign.world, land), key.edits(campaign.world, campaign))
        with changing(self, "Changing the map…"):
            campaign.edit("generate", edits)
