"""Work on the whole campaign, through the window: files, fills and the first frame."""

import time
from pathlib import Path
from statistics import median
from unittest import mock

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from hexdesk.export.catalogue import KINDS
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.storage.places import data_folder
from hexdesk.world.world import Layer
from tests.benchmarks.inputs import loaded
from tests.benchmarks.plan import SCREEN, require
from tests.benchmarks.tools import EDIT, take_up

_RECOVERABLE_S = 2


def _thrice(gm, measure):
    """The median; a map at the limit gets one try."""
    return median(measure() for _ in range(3 if gm.case.hexes < 2_000_000 else 1))


def whole_map(gm):
    """With all its detail, by a new renderer of a map that has just been read."""

    def frame():
        world, image = loaded(gm.file).world, QImage(*SCREEN, QImage.Format.Format_RGB32)
        image.fill(0)  # a window's memory is not new to the process either
        camera = Camera(0, 0, 1, *SCREEN).fitted(world.grid.box(), margin_px=0)
        with QPainter(image) as painter:
            return gm.timed(lambda: MapRenderer(Scene(world)).paint(painter, camera))

    return _thrice(gm, frame)


def opening(gm):
    def once():
        gm.rest()
        return gm.timed(gm.open, gm.file)

    return _thrice(gm, once)


def _touch(gm):
    """Change a hex and a site."""
    world, (key, site) = gm.world, next(iter(gm.world.sites.items()))
    edits = [
        world.set_value(Layer.ELEVATION, site.hex, gm.rng.randrange(9000)),
        world.set_value(Layer.TERRAIN, site.hex, gm.rng.choice(list(world.terrains))),
        world.sites.put(key, site.but(notes=f"{site.notes} More.")),
    ]
    gm.campaign.edit("touch", edits)


def saving(gm):
    def once():
        _touch(gm)
        gm.rest()
        elapsed = gm.timed(gm.press, "Ctrl+S")
        require(not gm.campaign.modified, "it was not saved")
        return elapsed

    elapsed = _thrice(gm, once)
    gm.take_back()
    return elapsed


def autosave(gm):
    """The longest that input would wait, through the first and largest recovery copy."""

    def written():
        return sum(at.stat().st_size for at in data_folder("recovery").rglob("*") if at.is_file())

    gm.open(gm.file)
    gm.window.projector.finish_glide()
    windows = gm.window, gm.window.players
    for window in windows:  # drawing has rows of its own
        window.setUpdatesEnabled(False)
    gm.settle()
    before = written()
    _touch(gm)
    gm.window.projector.finish_glide()
    for timer in gm.window.findChildren(QTimer):
        if timer.parent() is not gm.window.documents.autosaver:
            timer.stop()
    waits, end, pause = [], time.perf_counter() + _RECOVERABLE_S, 0.001
    while (start := time.perf_counter()) < end:
        time.sleep(pause)
        gm.settle()
        waits.append(time.perf_counter() - start - pause)
    for window in windows:
        window.setUpdatesEnabled(True)
    require(written() > before, f"no recovery copy within {_RECOVERABLE_S} s")
    gm.take_back()
    return max(waits) * 1000


def fill(gm):
    """The map is first levelled to one terrain, so that a click fills every hex."""
    gm.look(EDIT)
    world, middle = gm.world, gm.number(gm.journey.hex)
    ground = world.value(Layer.TERRAIN, gm.journey.hex)
    gm.campaign.edit("level", [world.set_cells(Layer.TERRAIN, np.arange(gm.case.hexes), ground)])
    take_up(gm, "Fill")
    figures = {"fill": gm.timed(gm.click_hex, middle)}
    require((world.layers[Layer.TERRAIN] != ground).all(), "the fill left hexes out")
    gm.rest()
    figures["undo"] = gm.timed(gm.press, "Ctrl+Z")
    require((world.layers[Layer.TERRAIN] == ground).all(), "the fill was not undone")
    gm.take_back()
    return figures


def importing(suffix, gm):
    file = gm.inputs.foreign(suffix, gm.case.size)
    elapsed = gm.timed(gm.open, file)
    require(gm.world.grid.shape == gm.case.shape[::-1], "the map came at another size")
    gm.rest()
    return elapsed


def merging(suffix, gm):
    """From choosing the file to the merged map, the preview included."""
    gm.open(gm.file)
    file, intake = gm.inputs.foreign(suffix, gm.case.size), gm.window.intake

    def merge():
        intake.import_tables([file]) if "tables" in suffix else intake.merge_key(file)
        gm.confirm(QApplication.activeModalWidget())

    elapsed = gm.timed(merge)
    require(gm.take_back(), "nothing was merged")
    return elapsed


def exporting(kind, suffix, gm):
    """From the Export button to the written file, with the dialog's own choices."""
    dialog, out = gm.form("export"), Path(gm.file.parent, f"{kind}{suffix}")
    dialog.kinds.setCurrentRow(list(KINDS).index(kind))
    gm.choose(dialog.choices.fields["format"], KINDS[kind].formats[suffix])
    gm.rest()
    with mock.patch("hexdesk.ui.exporting.dialog.ask_to_save", return_value=out):
        elapsed = gm.timed(gm.confirm, dialog)
    require(out.exists(), "no file was written")
    return elapsed
