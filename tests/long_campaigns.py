"""Random campaigns that use everything at once: games, parties, maps within maps, movers, sketches.

Every word that is the GM's alone is SECRET.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog, maps, parties, plans
from hexdesk.campaign.calendar import set_event
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.definitions import put_definition
from hexdesk.campaign.movers import add_mover
from hexdesk.grid.hexes import to_arrays
from hexdesk.rules.engine import game_ids
from hexdesk.rules.journal import Overrulable, Step
from hexdesk.rules.maps.entering import map_actions
from hexdesk.rules.movers.sighting import mover_step
from hexdesk.rules.regrouping import split_step
from hexdesk.rules.travel.changing import by_step, set_ways
from hexdesk.sight.hextable import pack
from hexdesk.sight.prepared import PreparedMap
from hexdesk.sight.preparing import with_false_site, with_hexes, with_terrain
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.grouping import grouped_stores
from hexdesk.world.groups import Group
from hexdesk.world.maps import MapEntry, SiteOnMap, outermost
from hexdesk.world.path_kinds import EXAMPLES, kind_fields, new_kind
from hexdesk.world.things import Path, Site
from tests import plans as dungeon
from tests.random_games import random_definition
from tests.support import (
    begin,
    change_the_world,
    random_event,
    random_fog_edit,
    random_hex,
    random_lettering,
    random_mover,
    random_run,
    random_step,
    random_world,
    refine,
)

SECRET = "Spoiler"


def _with_secrets(world):
    for key, site in list(world.sites.items()):
        words = {"name": f"{SECRET} {key}", "player_name": f"Place {key}"}
        world.sites.put(key, site.but(**words, notes=SECRET, hook="")).apply()
    for place, key in list(world.key.items()):
        world.key.put(place, key.but(notes=SECRET)).apply()
    return world


def twin_of(campaign, rng, file):
    """The players know the same, but every map has changed, and the party is truly elsewhere."""
    save_campaign(campaign, file)
    twin = load_campaign(file)
    for key in twin.maps:
        change_the_world(rng, twin.worlds[key])
    for play in twin.parties.values():
        if journey := play.journey:
            elsewhere = random_hex(rng, twin.worlds[journey.map].grid)
            play.journey = journey.but(hex=elsewhere, seed=rng.getrandbits(32), cues=())
            if play.evening and not play.held and play.evening.seed == journey.seed:
                play.evening = replace(play.evening, seed=play.journey.seed)
    return twin


class RandomGM:
    """Each deed concerns the party in play and its map. Any may be refused."""

    def __init__(self, rng):
        self.rng, self._names = rng, 0
        self.campaign = Campaign(_with_secrets(random_world(rng)))
        put_definition(self.campaign, random_definition(rng.randint(1, 99))).apply()
        self._deeds = {
            self.step: 30,
            self.change_map: 8,
            self.change_way: 2,
            self.regroup: 6,
            self.turn_to_party: 4,
            self.add_party: 1,
            self.add_detail: 2,
            self.add_plan: 2,
            self.add_land: 1,
            self.add_mover: 2,
            self.rule_on_mover: 1,
            self.sell_map: 2,
            self.add_event: 1,
            self.lay_own_path: 1,
            self.use_layer: 2,
            self.fog: 3,
            self.delete: 3,
            self.new_evening: 1,
            self.place_names: 1,
        }

    def act(self):
        campaign = self.campaign
        campaign.focus(party_id=campaign.party_id)
        (deed,) = self.rng.choices(list(self._deeds), list(self._deeds.values()))
        with suppress(Refusal):
            try:
                (deed if campaign.now else self.start)()
            except Overrulable as refusal:
                campaign.step(self.rng.choice(refusal.ways_out).step)

    def _name(self, word):
        self._names += 1
        return f"{word} {self._names}"

    def _site_here(self):
        """One in the party's hex, made if there is none."""
        campaign = self.campaign
        sites, place = campaign.world.sites, campaign.play.journey.hex
        if not sites.at(place):
            site = Site(hex=place, name=self._name(SECRET), player_name=self._name("Door"))
            campaign.edit("site", [sites.put(sites.next_id(), site)])
        return self.rng.choice(sorted(sites.at(place)))

    def start(self):
        campaign, rng = self.campaign, self.rng
        game = rng.choice(game_ids(campaign.definitions))
        campaign.step(start_step(game, random_hex(rng, campaign.world.grid), rng.getrandbits(32)))

    def place_names(self):
        campaign, rng, key = self.campaign, self.rng, self._site_here()
        world, edits = campaign.world, []
        site = world.sites[key]
        edits.append(world.sites.put(key, site.but(lettering=random_lettering(rng))))
        for key, region in world.regions.items():
            lettering = random_lettering(rng, world.grid.centre(*site.hex), 4)
            edits.append(world.regions.put(key, region.but(lettering=lettering)))
        campaign.edit("name", edits)

    def step(self):
        self.campaign.step(random_step(self.rng, self.campaign))

    def change_map(self):
        if actions := map_actions(self.campaign.now):
            action = self.rng.choice(actions)
            self.campaign.step(self.rng.choice(action.choices or [action]).step)

    def change_way(self):
        self.campaign.step(by_step(self.rng.choice(self.campaign.ways)))

    def regroup(self):
        campaign, rng = self.campaign, self.rng
        others = sorted(campaign.parties.keys() - {campaign.party_id})
        if len(others) < rng.randint(1, 3):
            everyone = range(len(campaign.play.party.characters))
            going = [at for at in everyone if rng.random() < 0.5]
            campaign.step(split_step(campaign, self._name("Party"), going, rng.randint(0, 100)))
        else:
            campaign.step(Step(verb=rng.choice(("join", "share")), party=rng.choice(others)))

    def turn_to_party(self):
        self.campaign.focus(party_id=self.rng.choice(sorted(self.campaign.parties)))
        if self.rng.random() < 0.5:
            parties.show_party_in_play(self.campaign)

    def add_party(self):
        known = [key for key in self.campaign.prepared_maps if self.rng.random() < 0.5]
        parties.add_group(self.campaign, self._name("Party"), self.rng.randint(1, 30), known)

    def add_detail(self):
        campaign, grid = self.campaign, self.campaign.world.grid
        if campaign.now.scale < 4 and not campaign.world.settings.plan:
            run = random_run(self.rng, grid, campaign.play.journey.hex)[:3]
            hexes = dict.fromkeys(filter(grid.contains, run))
            refine(campaign, *hexes, scale=self.rng.randint(2, 4), name=self._name(SECRET))

    def add_plan(self):
        if not self.campaign.world.settings.plan:
            pixels = dungeon.noise(1) & 0xFF000000
            dungeon.attach(self.campaign, self._site_here(), pixels, self._name(SECRET))
            dungeon.add_room(self.campaign, dungeon.rectangle(*dungeon.HALL))
            dungeon.add_pin(self.campaign, 100, 100, name=SECRET, notes=SECRET)

    def add_land(self):
        campaign, world = self.campaign, _with_secrets(random_world(self.rng))
        near = SiteOnMap(map=campaign.map_id, site=self._site_here())
        campaign.edit("map", maps.add_map(campaign, world, MapEntry(name=self._name(SECRET))))
        far = SiteOnMap(map=world.id, site=min(world.sites))
        campaign.edit("join", maps.join_sites(campaign, near, far))

    def add_mover(self):
        campaign = self.campaign
        campaign.focus(outermost(campaign.maps, campaign.map_id))
        if not campaign.world.settings.plan:
            words = {"name": self._name(SECRET), "player_name": "Beast", "notes": SECRET}
            mover = random_mover(self.rng, campaign).but(**words)
            campaign.edit("mover", add_mover(campaign, mover))

    def rule_on_mover(self):
        if movers := sorted(self.campaign.movers):
            ruling = self.rng.choice(("show", "meet", "halt"))
            self.campaign.step(mover_step(ruling, self.rng.choice(movers)))

    def sell_map(self):
        campaign, rng, world = self.campaign, self.rng, self.campaign.world
        if not world.settings.plan:
            keys = np.unique(pack(*to_arrays(random_run(rng, world.grid))))
            chart = with_hexes(PreparedMap(name=self._name(SECRET), map=world.id), world, keys)
            chart = with_terrain(chart, world, keys[:2], rng.choice(sorted(world.terrains)))
            gold = Site(hex=random_hex(rng, world.grid), name="Gold")
            chart = with_false_site(chart, world.sites.next_id(), gold)
            campaign.edit("prepare", [parties.keep_prepared_map(campaign, None, chart)])
        if campaign.prepared_maps:
            parties.give_map(campaign, rng.choice(sorted(campaign.prepared_maps)))

    def lay_own_path(self):
        campaign, rng, world = self.campaign, self.rng, self.campaign.world
        if not world.settings.plan:
            name, secret = rng.choice(sorted(EXAMPLES)), rng.random() < 0.3
            own = new_kind(name).but(id=rng.getrandbits(48), name=self._name(name))
            hexes = random_run(rng, world.grid, campaign.play.journey.hex)
            words = {"name": SECRET if secret else "Long Way", "lettered": True, "gm_only": secret}
            path = Path(hexes=hexes, **kind_fields(own), **words)
            campaign.edit("path", [world.paths.add_many([path])])

    def add_event(self):
        if not self.campaign.world.settings.plan:  # revealing a pin would tell its name
            set_event(self.campaign, random_event(self.rng, self.campaign).but(text=SECRET))

    def use_layer(self):
        """Put some things in a layer, and change whether that is hidden and GM-only."""
        world, rng = self.campaign.world, self.rng
        group = Group(name=SECRET, hidden=rng.random() < 0.5, gm_only=rng.random() < 0.5)
        edits = [world.groups.put(1, group)]
        for store in grouped_stores(world):
            edits.append(
                store.put_many({key: store[key].but(group=1) for key in sorted(store)[:3]})
            )
        self.campaign.edit("layer", edits)

    def fog(self):
        campaign = self.campaign
        if campaign.world.settings.plan:
            change = self.rng.choice((plans.open_room, plans.open_room, plans.close_room))
            campaign.edit("fog", change(campaign, min(campaign.world.rooms)))
        elif campaign.world.sites:
            campaign.edit("fog", random_fog_edit(self.rng, campaign))

    def delete(self):
        campaign, rng = self.campaign, self.rng
        way, sites = rng.choice(campaign.ways), campaign.world.sites
        deletions = [
            lambda: maps.remove_map(campaign, rng.choice(sorted(campaign.maps))),
            lambda: parties.remove_party(campaign, rng.choice(sorted(campaign.parties))),
            lambda: [sites.remove_many(list(sites.at(campaign.play.journey.hex)))],
            lambda: [campaign.movers.remove_many(sorted(campaign.movers)[:1])],
            lambda: [campaign.tables.remove_many(list(campaign.tables))],
            lambda: [set_ways(campaign, tuple(at for at in campaign.ways if at != way))],
            lambda: [*campaign.play.end_journey()],
        ]
        campaign.edit("delete", rng.choice(deletions)())

    def new_evening(self):
        begin(self.campaign)
        if self.campaign.audience_play.held:
            self.campaign.edit("confirm", fog.confirm_reveals(self.campaign))
