"""Real keys and pointer events, timed until both 1920 x 1080 windows have drawn a frame."""

import random
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.rules.journal import Step
from hexdesk.sight.lines import Lookout
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.main_window import MainWindow
from hexdesk.ui.play.moves import MOVE_KEYS
from hexdesk.world.generator.generate import generate
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.world import Layer
from tests.ui.hands import LEFT, Hands

ZOOMS = (1, 4, 12, 24, 48, 100)  # pixels per map unit


class Bench(Hands):
    def settle(self):
        """One turn of the event loop paints each window once."""
        QApplication.processEvents()

    def rest(self, *, wholly=False):
        """Wait for every detail and glide; `wholly`, also for the thumbnail and the like."""
        deadline = time.perf_counter() + 5
        while time.perf_counter() < deadline:
            self.window.projector.finish_glide()
            self.settle()
            waiting = any(timer.isActive() for timer in self.window.findChildren(QTimer))
            if (
                self.window.map.complete
                and self.window.projector.settled
                and not (waiting and wholly)
            ):
                return

    def timed(self, action, *arguments):
        start = time.perf_counter()
        action(*arguments)
        return (time.perf_counter() - start) * 1000

    def zoom_to(self, scale):
        view = self.window.map
        view.zoom(scale / view.camera.scale)
        view.look(view.camera.centred(*self.world.grid.centre(*self.journey.hex)))
        self.rest()

    def stroke(self, moves=20):
        view = self.window.map
        at = view.rect().center() - QPoint(150, 60)
        QTest.mousePress(view, LEFT, pos=at)
        times = []
        for _ in range(moves):
            at += QPoint(17, 7)
            times.append(self.timed(lambda to=at: (QTest.mouseMove(view, to), self.settle())))
        QTest.mouseRelease(view, LEFT, pos=at)
        self.rest()
        return times


def p95(times):
    return float(np.percentile(times, 95))


def wander(campaign, rng, days):
    """Play on without the window, keeping a course for a few days at a time."""
    last, direction = campaign.play.journey.day + days, 1
    while (now := campaign.now).journey.day < last:
        direction = rng.randint(1, 6) if rng.random() < 0.1 else direction
        try:
            campaign.step(
                now.game.before_move(now, plotted=True) or Step(verb="go", direction=direction)
            )
        except Refusal:
            direction = rng.randint(1, 6)
        if now.journey.risks:
            campaign.step(Step(verb="fatigue"))


def steps(gm, rng, count=60):
    times = []
    while len(times) < count:
        now, before = gm.campaign.now, gm.journey
        key = "Space" if now.game.before_move(now, plotted=True) else rng.choice(list(MOVE_KEYS))
        elapsed = gm.timed(gm.press, key)
        if gm.journey is not before:
            times.append(elapsed)
        gm.rest(wholly=True)
    return times


def measure(shape, seed):
    rng = random.Random(seed)
    world = generate(Grid(columns=shape[0], rows=shape[1]), Recipe(seed=seed))
    land = np.flatnonzero(world.terrain_table("wooded")[world.layers[Layer.TERRAIN]])
    campaign = Campaign(world)
    campaign.step(start_step("hexy", from_arrays(*world.grid.hexes(land))[len(land) // 2], seed))
    campaign.play.party = campaign.play.party.but(boats=True)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "map.hexdesk"
        save_campaign(campaign, file)
        window = MainWindow(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat))
        window.showNormal()
        window.resize(1920, 1080)
        gm = Bench(window)
        figures = {"Open": gm.timed(lambda: (window.documents.open(file), gm.settle()))}
        window.screens.open_plain()
        window.players.resize(1920, 1080)
        gm.focus()
        figures |= _editing(gm) | _playing(gm, rng, file)
        gm.campaign.history.mark_saved()
        window.close()
    return figures


def _editing(gm):
    pans, zooms, details, dabs = [], [], [], []
    gm.press("Ctrl+1")
    for scale in ZOOMS:
        gm.press("V")
        gm.zoom_to(scale)
        pans += gm.stroke()
        for key in ("Ctrl+=", "Ctrl+=", "Ctrl+-", "Ctrl+-", "Ctrl+-"):
            zooms.append(gm.timed(gm.press, key))
            details.append(zooms[-1] + gm.timed(gm.rest))
        gm.press("T")
        gm.choose(gm.window.toolbox.palette, "Fungal forest")
        gm.zoom_to(scale)
        dabs += gm.stroke()
        gm.press("Ctrl+Z")

    world, everywhere = gm.world, np.arange(gm.world.grid.columns * gm.world.grid.rows)
    gm.campaign.edit("level", [world.set_cells(Layer.TERRAIN, everywhere, 1)])
    gm.press("Ctrl+0", "G")
    gm.rest()
    fill = gm.timed(gm.click_hex, gm.number(gm.journey.hex))
    gm.rest()
    undo = gm.timed(gm.press, "Ctrl+Z")
    gm.press("Ctrl+Z")
    return {
        "Pan, p95": p95(pans),
        "Zoom step, p95": p95(zooms),
        "Zoom step until all detail is in, p95": p95(details),
        "Brush dab, p95": p95(dabs),
        "Fill the whole map": fill,
        "Undo that fill": undo,
    }


def _playing(gm, rng, file):
    gm.press("Ctrl+2")
    gm.zoom_to(36)
    figures = {"Step, p95": p95(steps(gm, rng))}
    campaign, listeners = gm.campaign, gm.campaign.listeners
    campaign.listeners = []
    wander(campaign, rng, 1000)
    campaign.listeners = listeners
    figures["Save after 1,000 days"] = gm.timed(gm.window.documents.save_to, file)
    figures["Open after 1,000 days"] = gm.timed(
        lambda: (gm.window.documents.open(file), gm.settle())
    )
    gm.zoom_to(36)
    figures["Step after 1,000 days, p95"] = p95(steps(gm, rng))

    def look():
        return Lookout(gm.world, gm.journey.hex, 6000, 100).hexes

    figures["Sight out to 100 hexes"] = float(np.median([gm.timed(look) for _ in range(9)]))
    return figures
