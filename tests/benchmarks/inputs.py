"""The campaigns that are timed, each made from the seed when it is first asked for."""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import start_step
from hexdesk.campaign.stocking.stock import generate_stocked, new_campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.rules.journal import Step
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.world import Layer
from tests.benchmarks.foreign import FORMATS, convert
from tests.benchmarks.plain_tiled import HEX_WIDTH, make_plain
from tests.benchmarks.plan import Case, unstyled

MANY_SITES, MANY_DAYS = 50_000, 1000
PAINT = "Paint"  # a terrain that lies only under the party, for the brush to take up


@dataclass(frozen=True)
class Inputs:
    folder: Path
    seed: int
    cpu: bool  # whether to count processor time
    photographs: bool

    def made(self, name, write):
        if not (path := self.folder / name).exists():
            write(path)
        return path

    def _saved(self, name, make):
        return self.made(f"{name}.hexdesk", lambda path: save_campaign(make(), path))

    def generated_path(self, size):
        """Timing `hexdesk generate` leaves the map here, so that it is made only once."""
        return self.folder / f"{size}.hexdesk"

    def generated(self, size):
        def write(path):
            columns, rows = Case(size).shape
            made = generate_stocked(Grid(columns=columns, rows=rows), Recipe(seed=self.seed))
            save_campaign(new_campaign(made), path)

        return self.made(self.generated_path(size).name, write)

    def foreign(self, suffix, size):
        """A map, key or set of tables as another program has it."""
        return self.made(f"{size}{suffix}", lambda path: FORMATS[suffix](path, self, Case(size)))

    def _original(self, case):
        if case.source == "worldographer":
            return self.foreign(".wxx", case.size)
        if case.source == "tiled":  # which comes with its tiles as the terrains' art
            return self.for_tiled(Case(case.size))
        return self.generated(case.size)

    def campaign(self, case):
        """With a party in the heart of the land, at the start of its journey."""

        def start():
            if case != unstyled(case):
                campaign = loaded(self.campaign(unstyled(case)))
                campaign.world.settings = campaign.world.settings.but(style=case.style)
                return campaign
            campaign = loaded(self._original(case))
            world = campaign.world
            home, key = heartland(world), world.terrains.next_id()
            world.terrains.put(key, stock_terrains()["fungal-forest"].but(name=PAINT)).apply()
            world.set_value(Layer.TERRAIN, home, key).apply()
            campaign.step(start_step("hexy", home, self.seed))
            campaign.play.party = campaign.play.party.but(way="flying")
            return campaign

        return self._saved(case, start)

    def veteran(self, case):
        """After `MANY_DAYS` of wandering."""

        def play():
            campaign = loaded(self.campaign(case))
            wander(campaign, random.Random(self.seed), MANY_DAYS)
            return campaign

        return self._saved(f"{case}-veteran", play)

    def crowded(self, case):
        """With `MANY_SITES`: the map's own, and copies of them under other names on other land."""

        def stock():
            campaign, rng = loaded(self.campaign(case)), np.random.default_rng(self.seed)
            world, own = campaign.world, list(campaign.world.sites.values())
            cells = rng.choice(np.flatnonzero(dry(world)), max(MANY_SITES - len(own), 0))
            for key, place in enumerate(from_arrays(*world.grid.hexes(cells)), max(world.sites)):
                site = own[rng.integers(len(own))]
                world.sites.put(key + 1, site.but(hex=place, name=f"{site.name} {key}")).apply()
            return campaign

        return self._saved(f"{case}-crowded", stock)

    def for_tiled(self, case):
        """In a folder with only its tiles' picture."""

        def write(folder):
            folder.mkdir()
            convert(self.campaign(case), folder / "map.tmx", "--hex-size", str(HEX_WIDTH))
            make_plain(folder / "map.tmx")

        return self.made(f"{case}-plain", write) / "map.tmx"


def loaded(path):
    return open_file(path).campaign


def dry(world):
    terrain = world.layers[Layer.TERRAIN]
    return (world.terrain_table("water")[terrain] == 0) & (terrain > 0)


def heartland(world):
    """Amid the sites, so that views of it are not of open sea, and with room around for strokes."""
    grid, inner = world.grid, np.zeros(world.grid.shape, bool)
    inner[7:-7, 10:-10] = True
    q, r = grid.hexes(np.flatnonzero(dry(world) & inner))
    sites = np.array([site.hex for site in world.sites.values()])
    (x, y), (middle_x, middle_y) = grid.centre(q, r), np.median(grid.centre(*sites.T), axis=1)
    nearest = np.hypot(x - middle_x, y - middle_y).argmin(keepdims=True)
    return from_arrays(q[nearest], r[nearest])[0]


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
