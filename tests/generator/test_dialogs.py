import threading

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.stocking.stock import generate_stocked
from hexdesk.grid.grid import Grid
from hexdesk.ui.map_setup import generate as dialogs
from hexdesk.ui.theme import LIGHT, apply_theme
from hexdesk.world.generator.recipe import LandShape
from hexdesk.world.painting import brush_cells
from hexdesk.world.world import Layer, World


@pytest.fixture
def window(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    apply_theme(widget, LIGHT)
    return widget


def previewed(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.busy)
    return dialog.preview.renderer.scene.world


def same_map(one, other):
    same_ground = np.array_equal(one.layers[Layer.TERRAIN], other.layers[Layer.TERRAIN])
    return same_ground and (dict(one.sites), dict(one.paths)) == (
        dict(other.sites),
        dict(other.paths),
    )


def test_ok_gives_the_map_in_the_preview(qtbot, window):
    made = []
    dialog = dialogs.GenerateDialog(window, made.append)
    dialog.seed.setValue(1)
    first = previewed(qtbot, dialog)
    dialog.another.click()
    dialog.sliders["mountains"].setValue(20)
    shown, recipe = previewed(qtbot, dialog), dialog.recipe()
    assert recipe.seed != 1 and recipe.mountains == 1 and not same_map(first, shown)
    assert dialog.width() <= 1280 and dialog.height() <= 680
    assert not dialog.grab().isNull()
    dialog.accept()
    assert [draft.world for draft in made] == [shown]
    assert same_map(shown, generate_stocked(Grid(columns=30, rows=20), recipe).world)


def test_ok_before_the_preview_has_caught_up(qtbot, window):
    made = []
    dialog = dialogs.GenerateDialog(window, made.append)
    previewed(qtbot, dialog)
    dialog.columns.setValue(12)
    dialog.accept()
    assert made[0].world.grid.columns == 12


def test_a_slow_map_is_abandoned_for_a_newer_one(qtbot, window, monkeypatch):
    started, dropped = threading.Event(), threading.Event()

    def endless_when_wide(grid, recipe, checkpoint, into):
        try:
            while grid.columns > 100 and not dropped.wait(0.002):
                started.set()
                checkpoint()
        except Cancelled:
            dropped.set()
            raise
        return generate_stocked(grid, recipe)

    monkeypatch.setattr(dialogs, "generate_stocked", endless_when_wide)
    made = []
    dialog = dialogs.GenerateDialog(window, made.append)
    try:
        dialog.columns.setValue(4000)
        qtbot.waitUntil(started.is_set)
        dialog.columns.setValue(8)
        assert previewed(qtbot, dialog).grid.columns == 8 and dropped.is_set()
    finally:
        dialog.reject()
    assert not made


def test_generating_into_a_selection_is_one_edit_of_what_was_shown(qtbot, window):
    grid = Grid(columns=24, rows=20)
    campaign = Campaign(World.new(grid, "plains"))
    dialog = dialogs.GenerateIntoDialog(window, campaign, brush_cells(grid, [grid.hex(12, 10)], 7))
    assert dialog.recipe().shape is LandShape.INLAND
    shown = previewed(qtbot, dialog)
    assert shown.sites and same_map(campaign.world, World.new(grid, "plains"))
    dialog.accept()
    assert same_map(campaign.world, shown) and len(campaign.history.done) == 1


def test_the_preview_of_a_selection_has_the_campaigns_own_pictures(qtbot, window):
    campaign = Campaign(World.new(Grid(columns=6, rows=6), "plains"))
    key = campaign.world.add_picture(b"a tile")
    dialog = dialogs.GenerateIntoDialog(window, campaign, np.arange(6))
    assert previewed(qtbot, dialog).pictures[key] == b"a tile"
    dialog.reject()


def test_an_empty_selection_is_refused(qtbot, window):
    campaign = Campaign(World.new(Grid(columns=4, rows=4)))
    dialog = dialogs.GenerateIntoDialog(window, campaign, np.empty(0, np.int64))
    qtbot.waitUntil(lambda: not dialog.busy)
    dialog.accept()
    assert "Select" in dialog.complaint.text() and not campaign.modified
    dialog.reject()
