"""A campaign with 50 maps, 10 parties, 200 movers and 1,000 days, and what is timed in it."""

import math
import random
from statistics import median

from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import start_step
from hexdesk.campaign.maps import add_map
from hexdesk.campaign.parties import add_group
from hexdesk.campaign.stocking.stock import generate_stocked
from hexdesk.grid.grid import Grid
from hexdesk.rules.movers.model import Leg, Mover
from hexdesk.storage.writing import save_campaign
from hexdesk.world.generator.recipe import Recipe
from hexdesk.world.maps import MapEntry
from tests.benchmarks.desk import opened
from tests.benchmarks.inputs import loaded, wander
from tests.benchmarks.plan import require
from tests.benchmarks.programs import launched
from tests.benchmarks.tools import CLOSE, PLAY
from tests.support import refine

_DETAILS, _UNRELATED, _PARTIES, _MOVERS = 40, 9, 10, 200
_DAYS_OF_OTHERS = 20


def _grown(inputs, case):
    return grow(loaded(inputs.veteran(case)), inputs)


def grow(campaign, inputs, share=1):
    """Its party ends up among the detail maps and the movers. `share` scales all the counts."""
    rng = random.Random(inputs.seed)
    details, unrelated, parties, moving = (
        math.ceil(count * share) for count in (_DETAILS, _UNRELATED, _PARTIES, _MOVERS)
    )
    world, journey = campaign.world, campaign.play.journey
    places = sorted({site.hex for site in world.sites.values()}, key=journey.hex.distance)
    for number, place in enumerate(places[:details]):
        around = filter(world.grid.contains, [place, *map(place.step, range(1, 7))])
        refine(campaign, *around, name=f"Detail {number}")
    for number in range(unrelated):
        land = generate_stocked(Grid(columns=40, rows=30), Recipe(seed=inputs.seed + number)).world
        campaign.edit("map", add_map(campaign, land, MapEntry(name=f"Land {number}")))
    for number in range(1, parties):
        campaign.focus(world.id, add_group(campaign, f"Group {number}"))
        campaign.step(start_step("hexy", places[number], inputs.seed, max(journey.day - 50, 1)))
        campaign.play.party = campaign.play.party.but(way="flying")
        wander(campaign, rng, _DAYS_OF_OTHERS)
    campaign.focus(world.id, 1)
    legs = (Leg(hexes=[rng.choice(places[:200])], then="wander", seed=n) for n in range(moving))
    movers = (Mover(name=f"Mover {leg.seed}", legs=[leg]) for leg in legs)
    campaign.edit("movers", [campaign.movers.add_many(movers)])
    return campaign


def _file(inputs, case):
    return inputs.made(
        f"{case}-many-maps.hexdesk", lambda path: save_campaign(_grown(inputs, case), path)
    )


def many_maps_desk(inputs, case):
    return opened(inputs, case, _file(inputs, case))


def many_maps_hexdesk(inputs, case):
    return launched(inputs, case, _file(inputs, case))


def _then_drawn(gm, action, *arguments):
    return gm.timed(lambda: (action(*arguments), gm.settle()))


def detailing(gm):
    """The preview is timed from the command, and the map from OK to its first frame."""
    gm.look(PLAY, CLOSE)
    figures = {"preview": [], "made": [], "out": [], "in": []}
    navigator, command = gm.window.maps.navigator, gm.window.menus.actions["detail_map"]
    for site in gm.rng.sample(list(gm.world.sites.values()), 5):
        gm.window.map.go_to(site.hex)
        gm.rest()
        form, count = QApplication.activeModalWidget, len(gm.campaign.maps)
        figures["preview"].append(gm.until(lambda: not form().busy, command.trigger))  # noqa: B023
        figures["made"].append(_then_drawn(gm, form().accept))
        require(len(gm.campaign.maps) == count + 1, "no map was made")
        made = gm.campaign.map_id
        for name, action, *where in (("out", navigator.go_out), ("in", navigator.show, made)):
            gm.rest()
            figures[name].append(_then_drawn(gm, action, *where))
        gm.take_back()
    figures["list"] = [_then_drawn(gm, gm.window.menus.actions["maps"].trigger)]
    gm.menu("maps")
    return {name: median(times) for name, times in figures.items()}
