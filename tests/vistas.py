"""Campaigns whose party has something to look at."""

import random

from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.cli.play import play_line
from hexdesk.grid.hexes import Hex, disc, edge_bit, from_arrays
from hexdesk.rules.view import View
from hexdesk.world.things import Path, Site
from hexdesk.world.world import Layer
from tests.support import HOME, NE, NW, SE, SW, N, S, add, away, even_world, paint, random_hex

_LOWLAND = ["plains", "grassland", "farmland", "forest", "conifers", "hills", "marsh"]


def hilltop(seed=0, here=HOME, style="atlas", world=None):
    """On a height, with peaks and a tower to the north, and a river, a town and the sea."""
    rng, world = random.Random(seed), world or even_world()
    world.settings = world.settings.but(style=style)

    def at(*directions):
        return away(*directions, start=here)

    for offset in from_arrays(*disc(9)):
        look = "sea" if offset.q > 2 else rng.choice(_LOWLAND)
        paint(world, here.plus(offset), look)
    paint(world, here, "hills", 250)
    for way, look in (((N,) * 4, "peaks"), ((N, N, N, NW), "mountains"), ((N,) * 3, "plains")):
        paint(world, at(*way), look)
    world.set_value(Layer.CLIFFS, at(NW, NW), edge_bit(SE) | edge_bit(S)).apply()
    add(world.paths, Path(kind="road", hexes=(at(S), here, at(N), at(N, N), at(N, N, NE))))
    add(world.paths, Path(kind="river", hexes=(at(N, NW), at(N), at(N, NE), at(N, NE, SE))))
    for name, kind, way in (
        ("Saltgate", "town", (N, N, NE)),
        ("The Needle", "tower", (N, NW)),
        ("Old Bones", "lair", (SW, SW)),
    ):
        add(world.sites, Site(name=name, kind=kind, hex=at(*way), landmark=True, height=200))
    campaign = Campaign(world)
    campaign.step(start_step("hexy", here, seed))
    campaign.play.journey = campaign.play.journey.but(believed=HOME)
    campaign.play.knowledge.hold(1, type(campaign.knowledge)())
    play_line(campaign, "morning weather=6,4")
    return campaign


def twin_hilltops(seed, style="atlas"):
    """The second party is truly elsewhere, among secrets, and all out of its sight differs."""
    rng, here, world = random.Random(seed), HOME.plus(Hex(2, -3)), even_world("desert", 33)
    for offset in from_arrays(*disc(3)):
        secret = {"visibility": rng.choice(("hidden", "secret")), "landmark": True, "height": 90}
        place = here.plus(offset)
        add(world.sites, Site(name="Lair", hex=place, kind="castle", cues=["smoke"], **secret))
        add(world.sites, Site(name="Unfound", hex=place, sextant=2, kind="village"))
        add(world.paths, Path(kind="road", hexes=(place, place.step(N)), gm_only=True))
    world.sites.remove_many(world.sites.at(here)).apply()
    second = hilltop(seed, here, style, world)
    in_sight = set(from_arrays(*View.of_party(second.now).hexes))
    for place in {random_hex(rng, world.grid) for _ in range(900)} - in_sight:
        paint(world, place, rng.choice(("lake", "volcano", "jungle")), world.elevation_at(place))
    for key, site in list(world.sites.items()):
        world.sites.put(key, site.but(notes="A trap", cues=["light", "smoke"])).apply()
    return hilltop(seed, style=style), second
