"""Builders that tests of every layer share: small maps, journeys, and random campaigns."""

import random
import struct
import zlib
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path as FilePath
from typing import get_args

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.links import retarget_links
from hexdesk.base.markdown.targets import qualified
from hexdesk.campaign import fog
from hexdesk.campaign.calendar import set_event
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.definitions import put_definition
from hexdesk.campaign.evening import begin_evening
from hexdesk.campaign.maps import add_detail, add_map
from hexdesk.campaign.pages.known_names import names_in_step
from hexdesk.campaign.player_notes import add_note
from hexdesk.cli.play import play_line, report
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import DIRECTIONS, Hex, disc, edge_bit, from_arrays, to_arrays, turned
from hexdesk.grid.numbers import Numbering
from hexdesk.rules.calendar.events import DatedEvent, SiteEffect
from hexdesk.rules.common import ruling
from hexdesk.rules.contents import STRIP_PARTS
from hexdesk.rules.defined.parts import Later
from hexdesk.rules.defined.state import DefinedJourney, Delayed
from hexdesk.rules.engine import GAMES, game_ids
from hexdesk.rules.journal import Entry, Event, Kind, Overrulable, Step
from hexdesk.rules.maps.entering import map_actions
from hexdesk.rules.movers.model import Leg, Mover
from hexdesk.rules.movers.orders import run_between, with_ending, with_route
from hexdesk.rules.movers.sighting import MoverWatch
from hexdesk.rules.parties import add_party
from hexdesk.rules.party import Quest
from hexdesk.rules.state import Evening, Held, Play
from hexdesk.rules.stay import stay_step
from hexdesk.rules.travel.changing import by_step
from hexdesk.rules.travel.ways import way_named
from hexdesk.sight.appearance import cue_mark, site_as_seen
from hexdesk.sight.hextable import HexTable, pack, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Knowledge, KnowledgeByMap
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated, tell
from hexdesk.sight.rewording import pass_on
from hexdesk.storage.format.packing import campaign_members
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.changes import Change, Topic, Transaction
from hexdesk.world.detail.generate import generate_detail
from hexdesk.world.grouping import grouped_stores
from hexdesk.world.groups import Group
from hexdesk.world.index import title_of
from hexdesk.world.maps import Detail, MapEntry
from hexdesk.world.names import name_hex
from hexdesk.world.path_kinds import kind_fields, own_kinds
from hexdesk.world.stamps import Stamp
from hexdesk.world.store import Store
from hexdesk.world.styles import FONTS, AdjustedStyle
from hexdesk.world.tables import RandomTable, Row, Stocking
from hexdesk.world.things import (
    Backdrop,
    Cue,
    HexKey,
    Label,
    Lettering,
    LinePattern,
    MapSettings,
    OwnKind,
    Path,
    PathKind,
    Region,
    Site,
    TileArt,
    Visibility,
)
from hexdesk.world.world import NO_ELEVATION, Layer, World, numbered
from tests.random_games import random_definition

DATA = FilePath(__file__).parent / "data"
TERRAIN_IDS = {look: number for number, look in enumerate(stock_terrains(), 1)}
LAYOUTS = [
    {"orientation": orientation, "shifted": shifted}
    for orientation in ("flat", "pointy")
    for shifted in ("even", "odd")
]
NE, SE, S, SW, NW, N = DIRECTIONS
# The middle of `even_world`.
HOME = Grid(columns=1, rows=1).hex(16, 16)
# For what must hold in every game: all that are shipped, and some that are defined at random.
ALL_GAMES = [*game_ids(), "random-1", "random-2"]


OWN_STYLE = AdjustedStyle(
    base="parchment", water="#4488aa", place_font="handwriting", grid_weight=2
)


def seeded_games(seeds):
    """Each game with one seed, and with more for those in code, which share no interpreter."""
    return [(game, seed) for game in ALL_GAMES for seed in range(seeds if game in GAMES else 1)]


def share(game, steps):
    """Defined games are one interpreter, so each takes a part of the steps."""
    return steps if game in GAMES else steps // 6


def new_campaign(world, game):
    """With the game's definition, if it is one of the random ones."""
    campaign = Campaign(world)
    if game and game.startswith("random-"):
        put_definition(campaign, random_definition(int(game.partition("-")[2]))).apply()
    return campaign


def away(*directions, start=HOME):
    """The hex that these steps lead to."""
    for direction in directions:
        start = start.step(direction)
    return start


def even_world(look="plains", size=31, **layout):
    return World.new(Grid(columns=size, rows=size, **layout), look)


def paint(world, place, look=None, feet=None):
    if look is not None:
        world.set_value(Layer.TERRAIN, place, TERRAIN_IDS[look] if look else 0).apply()
    if feet is not None:
        world.set_value(Layer.ELEVATION, place, feet).apply()


def add(store, thing):
    """Put a site, path, label or region on a map, and return its id."""
    key = store.next_id()
    store.put(key, thing).apply()
    return key


def add_table(world, name, *texts, **fields):
    """A table with one row for each face of its die."""
    rows = [Row(low=face, high=face, text=text) for face, text in enumerate(texts, 1)]
    table = RandomTable(name=name, rows=rows, **{"dice": f"d{len(rows)}", **fields})
    world.tables.put(name.casefold(), table).apply()
    return table


def cells(world, *hexes):
    return world.grid.indices_inside(*to_arrays(hexes))


def refine(campaign, *hexes, scale=6, name="Detail"):
    """Add a detail map of the map in focus, and return it."""
    map_id, world = campaign.maps.next_id(), generate_detail(campaign.world, hexes, scale)
    detail = Detail(scale=scale, hexes=hexes)
    campaign.edit("detail", add_detail(campaign, campaign.map_id, detail, name, world))
    return campaign.worlds[map_id]


def fingerprint(campaign):
    """All that a save would write."""
    return dict(campaign_members(campaign))


class Trip:
    """A journey from HOME, played with the lines of `hexdesk play`."""

    def __init__(self, game, world=None, *, seed=1, **house_rules):
        self.campaign = new_campaign(world or even_world(), game)
        self.world, self.play = self.campaign.world, self.campaign.play
        self.campaign.set_house_rules(game, house_rules).apply()
        self.last = self.step(start_step(game, HOME, seed))

    def __call__(self, *lines):
        """Play each line, and return the report of the last."""
        for line in lines:
            self.last = report(self.campaign, play_line(self.campaign, line))
        return self.last

    def step(self, step, **dice):
        self.last = report(self.campaign, self.campaign.step(step, dice))
        return self.last

    @property
    def now(self):
        return self.campaign.now

    @property
    def journey(self):
        return self.play.journey

    @property
    def said(self):
        return " ".join(self.last["text"])

    @property
    def offers(self):
        """The buttons beside the last step's results, by label."""
        events = self.campaign.journal[len(self.campaign.journal) - 1].events
        return {offer.label: offer.step for event in events for offer in event.offers}

    @property
    def players(self):
        return fog.players_view(self.campaign)

    def site(self, name, place=HOME, **fields):
        return add(self.world.sites, Site(name=name, hex=place, **fields))

    def path(self, kind, *hexes, **fields):
        return add(self.world.paths, Path(kind=kind, hexes=hexes, **fields))

    def equip(self, **fields):
        self.play.party = self.play.party.but(**fields)

    def go_by(self, way):
        """As if they had always travelled so."""
        self.equip(way=way_named(self.campaign.ways, way).id)

    def afflict(self, index, **fields):
        self.play.party = self.play.party.with_character(index, **fields)

    def overrule(self, label, value):
        """Change one of the settings behind the dock's status lines."""
        settings = (item for line in self.now.game.status(self.now) for item in line.settings)
        return self.step(ruling([(next(item for item in settings if item.label == label), value)]))


def hexy(world=None, weather="6,4", **house_rules):
    """A Hexy party on its first morning, a sunny one unless told."""
    trip = Trip("hexy", world, **house_rules)
    trip(f"morning weather={weather}")
    return trip


def brighter(world=None, **house_rules):
    return Trip("brighter-worlds", world, **house_rules)


_LOOKS = ["plains"] * 5 + ["forest"] * 3 + ["hills", "hills", "mountains", "swamp", "lake", ""]


def _word(rng):
    return "".join(rng.choice("bdgklmnrst") + rng.choice("aeiou") for _ in range(3)).title()


def random_hex(rng, grid):
    left, top, right, bottom = grid.area
    return grid.hex(rng.randint(left, right), rng.randint(top, bottom))


def random_run(rng, grid, start=None, avoiding=()):
    """Two or more neighbouring hexes, unless it runs into one to avoid."""
    run, heading = [start or random_hex(rng, grid)], rng.choice(DIRECTIONS)
    for _ in range(rng.randint(1, 9)):
        heading = turned(heading, rng.choice((-1, 0, 0, 1)))
        if not grid.contains(run[-1]) or run[-1].step(heading) in avoiding:
            break
        run.append(run[-1].step(heading))
    return run


def _random_site(rng, place):
    return Site(
        hex=place,
        sextant=rng.choice((None, *DIRECTIONS)),
        name=_word(rng),
        kind=rng.choice([key for key, kind in site_kinds().items() if not kind.travels]),
        visibility=rng.choice((*Visibility, Visibility.ORDINARY, Visibility.ORDINARY)),
        landmark=rng.random() < 0.3,
        height=rng.choice((0, 0, 50, 150)),
        cues=rng.sample(list(Cue), rng.choice((0, 0, 1, 2))),
        notes=_word(rng),
        hook=rng.choice(("", _word(rng))),
        player_name=rng.choice(("", _word(rng))),
        player_text=rng.choice(("", _word(rng))),
    )


def _random_stocking(rng):
    roles = rng.sample(("day", "night", "locals", "wildlife", "weirdness"), rng.randint(0, 2))
    return Stocking(tables=dict.fromkeys(roles, "Local"), chance=rng.choice((None, None, 0, 3)))


def _random_realm(rng, **fields):
    chance = {"colour": f"#{rng.getrandbits(24):06x}", "gm_only": rng.random() < 0.3}
    return _random_region(rng, **chance | fields)


def _random_region(rng, **fields):
    climate = rng.choice((None, "cold", "arid"))
    return Region(
        **{"name": _word(rng), "climate": climate, "stocking": _random_stocking(rng), **fields}
    )


def random_stamp(rng, grid):
    return Stamp(
        hex=random_hex(rng, grid),
        offset=(rng.uniform(-0.7, 0.7), rng.uniform(-0.7, 0.7)),
        art=rng.choice(("oak", "mountain", "tower", "cross")),
        variant=rng.randrange(3),
        size=rng.choice((0.5, 1, 5)),
        angle=rng.choice((0, 40, -120)),
        flipped=rng.random() < 0.3,
        depth=rng.choice((-1, 0, 0, 1)),
        gm_only=rng.random() < 0.3,
    )


def random_world(rng, grid=None):
    """A small map with some of everything."""
    grid = grid or Grid(
        columns=rng.randint(8, 14),
        rows=rng.randint(8, 14),
        first_column=rng.randint(-2, 3),
        first_row=rng.randint(-2, 3),
        **rng.choice(LAYOUTS),
    )
    count = grid.columns * grid.rows
    choices = {
        Layer.TERRAIN: [TERRAIN_IDS.get(look, 0) for look in _LOOKS],
        Layer.ELEVATION: [NO_ELEVATION] * 16 + [-60, 50, 120, 400],
        Layer.REGION: range(5),
        Layer.CLIFFS: [0] * 12 + [1, 6, 40],
        Layer.GM_ONLY: [0] * 12 + [1],
    }

    def places(share):
        return [random_hex(rng, grid) for _ in range(count // share)]

    world = World(
        grid,
        numbered(stock_terrains().values()),
        layers={
            layer: np.array(rng.choices(values, k=count), layer.dtype).reshape(grid.shape)
            for layer, values in choices.items()
        },
        sites=numbered(_random_site(rng, place) for place in places(4)),
        paths=numbered(
            Path(
                kind=rng.choice(list(PathKind)),
                hexes=random_run(rng, grid, place),
                name=_word(rng),
                gm_only=rng.random() < 0.25,
            )
            for place in places(12)
        ),
        labels=numbered(
            Label(text=_word(rng), hex=place, gm_only=rng.random() < 0.3) for place in places(12)
        ),
        regions=numbered(_random_region(rng, gm_only=rng.random() < 0.3) for _ in range(4)),
        key={
            place: HexKey(notes=_word(rng), stocking=_random_stocking(rng)) for place in places(15)
        },
        settings=MapSettings(title=_word(rng), climate=rng.choice(("temperate", "maritime"))),
    )
    add_table(world, "Local", f"2d4 {_word(rng)}", "a cart with [Cargo]", "nothing")
    # Realms have dice of their own, so that each seed gives the rest as it would without them.
    own = random.Random(world.settings.title)
    _own_kinds_and_names(random.Random(f"paths {world.settings.title}"), world)
    realms = [add(world.regions, _random_realm(own)) for _ in range(3)]
    world.layers[Layer.REALM].flat = own.choices([0, *realms], k=count)
    world.add_stamps([random_stamp(own, grid) for _ in range(min(count // 20, 12))]).apply()
    names = [site.name for site in world.sites.values()]
    for key, site in world.sites.items():
        if (realm := world.value(Layer.REALM, site.hex)) and names.count(site.name) == 1:
            world.regions.put(realm, world.regions[realm].but(capital=key)).apply()
    return world


def _own_kinds_and_names(rng, world):
    kinds = [
        _with_secrets(rng, OwnKind(id=0, name=_word(rng), line=line, colour="#a03070"))
        for line in rng.sample(get_args(LinePattern), 2)
    ]
    for key, path in list(world.paths.items()):
        # Those that guide are left, so that each seed's journey takes the same course.
        if path.kind in ("border", "canyon") and rng.random() < 0.7:
            path = path.but(**kind_fields(rng.choice(kinds)))
        world.paths.put(key, path.but(lettered=rng.random() < 0.6)).apply()


def _with_secrets(rng, own, **secrets):
    return own.but(id=rng.getrandbits(48), **secrets)


def known_patchwork(seed):
    """Uneven ground that takes the same time to cross, most of it revealed, with sites on it."""
    rng, world = random.Random(seed), even_world()
    near = from_arrays(disc(5)[0] + HOME.q, disc(5)[1] + HOME.r)
    for place in near:
        paint(world, place, rng.choice(("plains", "forest", "desert", "hills")))
        world.set_value(Layer.REGION, place, add(world.regions, Region(name=str(place)))).apply()
    for place in rng.sample(near, 20):
        add(world.labels, Label(text=str(place), hex=place))
        add(world.sites, Site(name=str(place), hex=place, visibility="hidden"))
        add(world.paths, Path(kind="canyon", hexes=random_run(rng, world.grid, place)))
    trip = hexy(world, weather="1,4")
    trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells(world, *near)))
    return trip


def random_step(rng, campaign):
    """Something that a GM could do from the dock now. It may be refused."""
    now, luck = campaign.now, rng.random()
    game = now.game
    if luck < 0.5:
        words = [rng.choice(list(game.paces)), rng.choice(("", "", "push"))] if game.paces else []
        move = Step(verb="go", direction=rng.choice(DIRECTIONS), words=tuple(filter(None, words)))
        return game.before_move(now, plotted=rng.random() < 0.7) or move
    if luck < 0.57:
        setting = rng.choice([item for line in game.status(now) for item in line.settings])
        return ruling([(setting, rng.choice(list(setting.choices) or [1, 2, 9]))])
    if luck > 0.96:
        return stay_step(
            rng.choice((1, 3, 40)), *rng.sample(game.verbs["stay"].words, rng.randint(0, 2))
        )
    place = random_hex(rng, now.grid)
    if luck < 0.6:
        return Step(verb=rng.choice(("put", "fix", "note")), hex=place, text=_word(rng))
    if luck < 0.62:
        return by_step(rng.choice(campaign.ways))
    events = campaign.journal[len(campaign.journal) - 1].events
    offered = [
        *game.actions(now),
        *map_actions(now),
        rng.choice(game.hex_actions(now, place)),
        *(answer for question in game.questions(now) for answer in question.answers),
        *(offer for event in events for offer in event.offers),
    ]
    action = rng.choice(offered)
    return rng.choice(action.choices or [action]).step


def random_fog_edit(rng, campaign):
    world = campaign.world
    brushed = cells(world, *random_run(rng, world.grid))
    return rng.choice(
        [
            fog.reveal_hexes(campaign, brushed),
            fog.hide_hexes(campaign, brushed),
            fog.hide_hexes(campaign, cells(world, campaign.play.journey.hex)),
            fog.show_site(campaign, rng.choice(list(world.sites)), shown=rng.random() < 0.7),
            fog.set_rumour(campaign, random_hex(rng, world.grid), _word(rng)),
        ]
        * 2
        + [fog.reset_fog(campaign), fog.confirm_reveals(campaign), [campaign.play.set_held(None)]]
    )


def random_event(rng, campaign, soonest=0):
    world, action = campaign.world, rng.choice((None, "reveal", "change", "remove"))
    effect = None
    if action and world.sites:
        changes = {"name": _word(rng), "kind": "ruins"} if action == "change" else {}
        effect = SiteEffect(
            action=action, map=world.id, site=rng.choice(list(world.sites)), **changes
        )
    return DatedEvent(
        day=campaign.play.today.day + soonest + rng.randint(0, 3),
        text=_word(rng),
        player_text=rng.choice(("", _word(rng))),
        stops=rng.random() < 0.7,
        repeat=rng.choice(("once", "once", "days", "weekly", "monthly", "yearly", "moon")),
        every=rng.randint(2, 9),
        site=effect,
    )


def random_mover(rng, campaign):
    grid, site = campaign.world.grid, _random_site(rng, HOME)
    looks = site.model_dump(include=set(Mover.model_fields) - {"way"})
    start, goal = random_hex(rng, grid), random_hex(rng, grid)
    leg = Leg(hexes=[start], speed=rng.choice((1, 3, 9)), seed=rng.getrandbits(32))
    mover = Mover(**looks, way=rng.choice(campaign.ways).id, map=campaign.map_id, legs=[leg])
    mover = with_route(campaign, mover, 0, run_between(campaign, mover, start, goal))
    then = rng.choice(("stop", "patrol", "wander", "leave"))
    return with_ending(campaign, mover, 0, then, rng.randint(1, 4))


def wander(rng, campaign, steps):
    """Play on at random, with some of the GM's brushing of the fog."""
    for _ in range(steps):
        if rng.random() < 0.1:
            campaign.edit("fog", random_fog_edit(rng, campaign))
            continue
        if rng.random() < 0.06:
            set_event(campaign, random_event(rng, campaign))
            continue
        with suppress(Refusal):
            try:
                campaign.step(random_step(rng, campaign))
            except Overrulable as refusal:
                campaign.step(refusal.ways_out[0].step)


def random_campaign(rng, game=None, steps=0):
    campaign = new_campaign(random_world(rng), game)
    place = random_hex(rng, campaign.world.grid)
    campaign.step(start_step(game or rng.choice(list(GAMES)), place, rng.getrandbits(32)))
    wander(rng, campaign, steps)
    return campaign


def several_maps_and_parties(rng):
    """Four maps. Parties 1 to 3 have each wandered on the map of the same id."""
    campaign = random_campaign(rng, steps=6)
    for number in (2, 3, 4):
        world = random_world(rng)
        adorn(rng, world)
        campaign.edit("map", add_map(campaign, world, MapEntry(name=f"Map {number}")))
    for number in (2, 3):
        campaign.edit("party", add_party(campaign, f"Party {number}", Play()))
        campaign.focus(number, number)
        place = random_hex(rng, campaign.world.grid)
        campaign.step(start_step(rng.choice(list(GAMES)), place, number))
        wander(rng, campaign, 6)
        begin(campaign)
    campaign.focus(party_id=1)
    return campaign


def png(pixels):
    """A file of an array of 0xAARRGGBB, made without Qt."""
    height, width = pixels.shape
    channels = pixels.astype("<u4").view(np.uint8).reshape(height, width, 4)[..., [2, 1, 0, 3]]
    lines = np.pad(channels.reshape(height, -1), ((0, 0), (1, 0)))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, b"IDAT" + zlib.compress(lines.tobytes(), 1), b"IEND")
    )


def noise(rng, width, height):
    numbers = np.random.default_rng(rng.getrandbits(32))
    return numbers.integers(2**24, size=(height, width), dtype=np.uint32) | 0xFF000000


def put_backdrop(world, pixels, box, players_pixels=None):
    """Players get the same picture, unless they are given their own."""
    players = world.add_picture(png(pixels if players_pixels is None else players_pixels))
    backdrop = Backdrop(picture=world.add_picture(png(pixels)), box=box, players_picture=players)
    world.settings = world.settings.but(backdrop=backdrop)


def repainted(rng, layout, pixels, box, known):
    """A larger picture and its box, with the same pixels only in the `known` hexes."""
    (height, width), (left, top, right, bottom) = pixels.shape, box
    across, down = (right - left) / width, (bottom - top) / height
    above, below, before, after = (rng.randint(0, 40) for _ in range(4))
    rows, columns = np.mgrid[-above : height + below, -before : width + after] + 0.5
    hexes = layout.hexes_at(left + columns * across, top + rows * down)
    kept = np.isin(pack(*hexes), pack(*to_arrays(known)))
    old = np.pad(pixels, ((above, below), (before, after)))
    box = left - before * across, top - above * down, right + after * across, bottom + below * down
    return np.where(kept, old, noise(rng, *old.shape[::-1])), box


def random_lettering(rng, around=(0, 0), reach=2):
    """Of a name that is placed near a point, or is automatic, or has no lettering at all."""
    lettering = Lettering(
        offset=[round(at + rng.uniform(-reach, reach), 2) for at in around],
        size=rng.choice((0.6, 1, 2)),
        angle=rng.choice((0, 0, 35)),
        curve=rng.choice((0, 0, -90)),
        font=rng.choice((None, *FONTS)),
        colour=rng.choice((None, "#ffffff", "#a02020")),
        spacing=rng.choice((0, 0.4)),
    )
    return rng.choice((lettering, lettering, lettering.unplaced(), None))


def letter(rng, world):
    """Give labels fonts and colours, and place some of the names of sites and regions."""
    for key, site in list(world.sites.items()):
        world.sites.put(key, site.but(lettering=random_lettering(rng))).apply()
    for key, region in list(world.regions.items()):
        lettering = random_lettering(rng, world.grid.centre(*random_hex(rng, world.grid)), 0.5)
        world.regions.put(key, region.but(lettering=lettering)).apply()
    for key, label in list(world.labels.items()):
        looks = (random_lettering(rng) or Lettering()).model_dump(
            include={"font", "colour", "spacing"}
        )
        world.labels.put(key, label.but(**looks)).apply()


def adorn(rng, world):
    """Give a map tile art, icons, cards, borders, curved labels and a style."""

    def picture(chance=1):
        if rng.random() < chance:
            return world.add_picture(png(noise(rng, rng.randint(1, 6), rng.randint(1, 6))))
        return None

    for key, terrain in list(world.terrains.items()):
        if rng.random() < 0.25:
            shape = {"width": rng.uniform(0.5, 2), "drop": rng.uniform(-0.5, 0.5)}
            art = TileArt(pictures=[picture() for _ in range(rng.randint(1, 3))], **shape)
            world.terrains.put(key, terrain.but(art=art)).apply()
    for key, site in list(world.sites.items()):
        world.sites.put(key, site.but(icon=picture(0.3), picture=picture(0.3))).apply()
    for key, stamp in list(world.stamps.items())[::3]:
        own = world.add_picture(png(noise(random.Random(stamp.offset[0]), 3, 2)))
        world.stamps.put(key, stamp.but(art="", picture=own)).apply()
    for key, label in list(world.labels.items()):
        world.labels.put(key, label.but(curve=rng.choice((0, 70, -120)))).apply()
    for _ in range(world.grid.columns * 3):
        place, direction = random_hex(rng, world.grid), rng.choice(DIRECTIONS)
        for side, edge in ((place, direction), (place.step(direction), turned(direction, 3))):
            edges = world.value(Layer.BORDERS, side) | edge_bit(edge)
            world.set_value(Layer.BORDERS, side, edges).apply()
    world.settings = world.settings.but(
        style=rng.choice(("atlas", "parchment", "ink", "classic", OWN_STYLE))
    )


def begin(campaign):
    campaign.edit("evening", begin_evening(campaign.play))


def tell_everything(campaign):
    """For tests that edit a world directly, and want the players to have seen the result."""
    world, edits = campaign.world, Transaction()
    for knowledge in campaign.memories(world.id):
        edits.apply_all(pass_on(world, knowledge, [Change(Topic.TERRAINS)]))
        edits.apply_all(tell(world, knowledge, Outdated.of(world, knowledge)))


def change_the_world(rng, world):
    """Repaint all of it, and move, rename or remove everything on it."""
    other = random_world(rng, world.grid)
    for layer, values in other.layers.items():
        world.set_cells(layer, np.arange(values.size), values.ravel()).apply()
    for name in ("sites", "paths", "labels"):
        store, things = getattr(world, name), [*getattr(other, name).values(), None]
        store.put_many({key: rng.choice(things) for key in store}).apply()
    world.stamps.put_many({**dict.fromkeys(world.stamps), **other.stamps}).apply()
    regions = {
        key: (_random_realm if at.colour else _random_region)(rng, gm_only=False)
        for key, at in world.regions.items()
    }
    world.regions.put_many(regions).apply()


def twin_campaigns(seed, game=None) -> tuple[Campaign, Campaign]:
    """Two campaigns in which the players know the same, and everything else differs.

    The second party saw the same things in another world, which has then changed behind them.
    """
    rng = random.Random(seed)
    steps = rng.randint(0, 30)
    game = game or ("brighter-worlds" if seed % 3 == 2 else "hexy")
    first = random_campaign(rng, game, steps // 3)
    if seed % 5:
        begin(first)
    wander(rng, first, steps - steps // 3)
    world = first.world
    first.edit("link", _links_for_players(world))
    _sight_movers(random.Random(seed), first)
    _write_notes(random.Random(seed), first)
    first.strip = tuple(random.Random(seed).sample(STRIP_PARTS, 1 + seed % 4))
    first.play.party = first.play.party.but(quests=[Quest(text=f"Find [[Lair]] {seed}")])
    adorn(rng, world)
    letter(random.Random(seed), world)
    tell_everything(first)
    style = rng.choice(("0304", "03.04", "3,4", "C4"))
    world.grid = world.grid.but(numbering=Numbering(style=style, row_shift=rng.randint(-3, 9)))
    second = _Twin(rng, first).campaign()
    change_the_world(rng, second.world)
    if seed % 2:
        _twin_backdrops(rng, first, second)
    return first, second


def _sight_movers(rng, campaign):
    """Some are marked on the players' map, in sight or not."""
    campaign.movers.add_many(random_mover(rng, campaign) for _ in range(4)).apply()
    watch = MoverWatch(campaign.now)
    for key in rng.sample(sorted(campaign.movers), rng.randint(0, 3)):
        Transaction().apply_all(watch.mark(key, in_sight=rng.random() < 0.5))


def _write_notes(rng, campaign):
    for pin in rng.sample(("", "cross", "ring"), rng.randint(0, 2)):
        place = campaign.play.journey.hex.step(rng.choice(DIRECTIONS))
        Transaction().apply_all(add_note(campaign, place, _word(rng), pin, rng.choice(DIRECTIONS)))


def _links_for_players(world):
    """Each text for players links to the site before it, whatever they know of that."""
    for (_, other), (key, site) in pairwise(world.sites.ordered().items()):
        if site.player_text:
            links = f" [[{other.name}]] [[{other.name}|nearby]]"
            yield world.sites.put(key, site.but(player_text=site.player_text + links))


def _twin_backdrops(rng, first, second):
    """One gives players the GM's own picture, and the other a separate one of another size."""
    grid, known = first.world.grid, from_arrays(*unpack(fog.shown_knowledge(first).known.keys))
    left, top, right, bottom = grid.box()
    box = left - rng.uniform(1, 2), top - rng.uniform(1, 2), right + 1, bottom + 1
    pixels = noise(rng, rng.randint(60, 300), rng.randint(60, 300))
    put_backdrop(first.world, pixels, box)
    players_pixels, box = repainted(rng, grid, pixels, box, known)
    put_backdrop(second.world, noise(rng, 9, 9), box, players_pixels)


class _Twin:
    """A fresh random world, into which only what the players know is copied."""

    def __init__(self, rng, first):
        self.rng, self.old, self.play = rng, first.world, first.play
        self.shown, self.wiki = fog.shown_knowledge(first), first.wiki
        self.known = from_arrays(*unpack(self.shown.known.keys))
        records = (self.shown, first.knowledge)
        needed = [first.play.journey.hex]
        for record in records:
            needed += from_arrays(*unpack(record.known.keys))
            needed += (self.old.sites[key].hex for key in (*record.found, *record.cues))
        left, top, right, bottom = self.old.grid.area_of(*to_arrays(needed))
        margins = [rng.randint(0, 6) for _ in range(4)]
        area = Area(left - margins[0], top - margins[1], right + margins[2], bottom + margins[3])
        self.new = random_world(rng, Grid.covering(self.old.grid, area))
        adorn(rng, self.new)
        letter(random.Random(self.new.settings.title), self.new)
        self.new.pictures |= self.old.pictures
        self.site_ids, self.label_ids, self.strip = {}, {}, first.strip

    def campaign(self):
        self._ground()
        self._regions(Layer.REGION, _random_region, (1, 2))
        self._regions(Layer.REALM, _random_realm, (5, 6))
        self._paths()
        self._labels()
        self._stamps()
        self._sites()
        self._groups()
        self.new.settings = self.new.settings.but(style=self.old.settings.style)
        play, held = self.play, self.play.held
        twin = Play(
            journey=self._journey(play.journey),
            frames=play.frames,
            party=self._party(play.party),
            knowledge=self._record(play.knowledge),
            held=held
            and Held(self._record(held.knowledge), self._journey(held.journey), held.supplies),
        )
        if evening := play.evening:
            known, start = self._record(evening.knowledge), self._footfall(evening.start)
            twin.evening = Evening(known, start, (twin.held or twin).journey.seed, 1_800_000_000)
        campaign = new_campaign(self.new, play.journey.game)
        campaign.parties.put(1, twin).apply()
        campaign.strip = self.strip
        campaign.journal.put(0, self._entry()).apply()
        campaign.events.add_many(random_event(self.rng, campaign, 1) for _ in range(5)).apply()
        campaign.movers.add_many(random_mover(self.rng, campaign) for _ in range(7)).apply()
        Transaction().apply_all(names_in_step(campaign.wiki, [Change(Topic.FINDINGS)]))
        return campaign

    def _party(self, party):
        """It differs in whatever is not on the strip."""
        done = Quest(text=_word(self.rng), done="quests" in self.strip)
        party, food = party.but(quests=(done, *party.quests)), self.rng.randint(0, 99)
        return party if "supplies" in self.strip and not self.play.held else party.but(food=food)

    def _entry(self):
        place = self.new.grid.hex(*self.new.grid.area[:2])
        events = [Event(kind=kind, text=f"They find a {kind}.") for kind in Kind]
        step = Step(verb="note", text="The reeve did it")
        return Entry(day=77, when="noon", hex=place, believed=place, step=step, events=events)

    def _footfall(self, footfall):
        """As if the GM had played as many steps again behind the screen."""
        return footfall._replace(steps=2 * footfall.steps, error=Hex(self.rng.randint(-2, 2), 1))

    def _journey(self, journey):
        truly_at = random_hex(self.rng, self.new.grid)
        counted = {"steps": 2 * journey.steps, "trail": tuple(map(self._footfall, journey.trail))}
        counted["news"] = tuple(at._replace(steps=2 * at.steps) for at in journey.news)
        counted["due_today"] = (self.rng.randint(6, 9),)
        if isinstance(journey, DefinedJourney):
            ambush = Later(do="later", then=[{"do": "encounter"}])
            counted |= {"veer_today": self.rng.choice((-1, 1)), "delayed": [Delayed(effect=ambush)]}
        return journey.but(hex=truly_at, seed=self.rng.getrandbits(32), cues=(), **counted)

    def _record(self, record):
        """The same hexes, sites and labels, as they look in the new world."""
        new, edits, record = self.new, Transaction(), record.of(1)
        twin = Knowledge(
            known=HexTable(record.known.keys, record.known.values ^ 0b1011 << 4),  # other sextants
            chart=HexTable(record.chart.keys, record.chart.values),
            covered=HexTable(record.covered.keys, record.covered.values),
            rumours=Store(Topic.FINDINGS, record.rumours),
        )
        edits.apply_all(tell(new, twin, Outdated(record.known.keys, {}, {}, {})))
        for name, seen in (("found", site_as_seen), ("cues", cue_mark)):
            for key, finding in getattr(record, name).items():
                if key := self.site_ids.get(key):
                    copy = finding.but(site=seen(new.sites[key]), names=())
                    edits.apply(twin.stores[name].put(key, copy))
        for key, label in record.labels.items():
            if key in self.label_ids:
                edits.apply(twin.labels.put(self.label_ids[key], label))
        for key, stamp in record.stamps.items():
            edits.apply(twin.stamps.put(9999 - key, stamp))
        for key, note in record.notes.items():  # truly anywhere, but at the same place on their map
            true = random_hex(self.rng, new.grid)
            edits.apply(twin.notes.put(999 - key, note.but(hex=true, error=note.place.minus(true))))
        edits.apply(twin.movers.put_many({9 - key: at for key, at in record.movers.items()}))
        by_map = KnowledgeByMap()
        by_map.hold(1, twin)
        return by_map

    def _ground(self):
        """The palette is shuffled, and has each terrain twice, with different secrets."""
        rng, old, new = self.rng, self.old, self.new
        palette = [*old.terrains] * 2
        rng.shuffle(palette)
        for key, source in enumerate(palette, 1):
            secrets = {"stocking": _random_stocking(rng), "drinkable": rng.random() < 0.5}
            new.terrains.put(key, old.terrains[source].but(**secrets)).apply()
        for place in self.known:
            source = old.value(Layer.TERRAIN, place)
            alike = [key for key, each in enumerate(palette, 1) if each == source]
            new.set_value(Layer.TERRAIN, place, rng.choice(alike or [0])).apply()
            for layer in (Layer.ELEVATION, Layer.CLIFFS, Layer.BORDERS):
                new.set_value(layer, place, old.value(layer, place)).apply()

    def _regions(self, layer, made, others):
        rng, old, new = self.rng, self.old, self.new
        chart = self.shown.chart.values  # a lost party enters the regions that it believes it does
        visited = from_arrays(*unpack(chart[chart & LEVEL_MASK >= Level.VISITED] >> LEVEL_BITS))
        entered = sorted({old.value(layer, place) for place in visited} - {0})
        rng.shuffle(entered)
        named = {
            key: add(
                new.regions,
                made(
                    rng,
                    name=at.name,
                    colour=at.colour,
                    gm_only=False,
                    lettering=self._lettering(at),
                ),
            )
            for key in entered
            if not (at := old.regions[key]).gm_only
        }
        secret = add(new.regions, made(rng, gm_only=True))
        for place in self.known:
            unnamed = rng.choice((0, secret) if place in visited else (0, secret, *others))
            region = named.get(old.value(layer, place), unnamed)
            new.set_value(layer, place, region).apply()

    def _lettering(self, region):
        """A name that lies in the fog is elsewhere in it, and has another shape."""
        place = name_hex(self.old.grid, region)
        if place is None or place in self.known:
            return region.lettering
        elsewhere = self.new.grid.centre(*self.new.grid.hex(*self.new.grid.area.grown(1)[:2]))
        return region.lettering.but(offset=elsewhere, size=7, angle=80, curve=30)

    def _paths(self):
        """Only the edges of known hexes are kept, and each runs on elsewhere in the fog."""
        rng, new, known = self.rng, self.new, set(self.known)
        for key, path in list(new.paths.items()):
            if known & set(path.hexes):
                new.paths.put(key, path.but(gm_only=True)).apply()
        kinds = {
            own: _with_secrets(rng, own, counts_as="road", along=0.5, across=3)
            for own in own_kinds(self.old).values()
        }
        for path in self.old.paths.values():
            alike = kind_fields(kinds.get(path.own, path.kind)) | {"lettered": path.lettered}
            for near, far in pairwise(path.hexes):
                near, far = (near, far) if near in known else (far, near)
                if near in known and not path.gm_only:
                    onward = [far] if far in known else random_run(rng, new.grid, far, known)
                    name = (path.name, _word(rng))[not path.lettered]
                    add(new.paths, Path(hexes=(near, *onward), name=name, **alike))

    def _labels(self):
        new = self.new
        for key, label in list(new.labels.items()):
            if label.hex in self.known:
                new.labels.put(key, label.but(gm_only=True)).apply()
        for key, label in self.rng.sample(list(self.old.labels.items()), len(self.old.labels)):
            if label.hex in self.known and not label.gm_only:
                self.label_ids[key] = add(new.labels, label)

    def _stamps(self):
        """Their ids run the other way."""
        for key, stamp in list(self.new.stamps.items()):
            self.new.stamps.put(key, stamp.but(gm_only=stamp.hex in self.known)).apply()
        for key, stamp in self.old.stamps.items():
            if stamp.hex in self.known and not stamp.gm_only:
                self.new.stamps.put(9999 - key, stamp).apply()

    def _groups(self):
        groups = [add(self.new.groups, Group(name="Spoiler", hidden=at)) for at in (False, True)]
        for store in grouped_stores(self.new):
            grouped = {key: at.but(group=groups[key % 2]) for key, at in store.items()}
            store.put_many(grouped).apply()

    def _sites(self):
        rng = self.rng
        keys = list({*self.shown.found, *self.shown.cues})
        for key in rng.sample(keys, len(keys)):
            site = self.old.sites[key]
            kept = {"sextant"}
            if key in self.shown.found:
                kept |= {"kind", "player_name", "icon", "lettering"}
                kept |= {"player_text", "picture"} if self.shown.found[key].reached else set()
                kept |= set() if site.player_name else {"name"}
            twin = _random_site(rng, site.hex).but(**site.model_dump(include=kept))
            self.site_ids[key] = add(self.new.sites, twin)
        for key, twin_key in self.site_ids.items():
            twin = self.new.sites[twin_key]
            text = retarget_links(twin.player_text, partial(self._target, key))
            self.new.sites.put(twin_key, twin.but(player_text=text)).apply()

    def _target(self, origin, target):
        """A link to a site that they have not found leads nowhere in the twin."""
        page = self.wiki.follow(target, self.wiki.site_page(1, origin))
        if not page or page.key not in self.shown.found:
            return "Another"
        key = self.site_ids[page.key]
        return qualified(title_of(self.new.sites[key]), f"site {key}")
