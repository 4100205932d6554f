"""What is in view from a hex under the rules of sight. Nothing here reveals anything."""

from functools import cached_property
from typing import Any

import numpy as np

from hexdesk.base.limits import MAX_SIGHT
from hexdesk.grid.hexes import Hex, Ints, disc, from_arrays, to_arrays
from hexdesk.grid.subdivision import scaled_down, scaled_up
from hexdesk.rules.game import Situation
from hexdesk.rules.state import SightRules
from hexdesk.rules.status import Sky
from hexdesk.rules.words import capital, counted, ground, whereabouts
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.lines import Lookout
from hexdesk.world.catalogue import players_title
from hexdesk.world.things import Cue, Site, Visibility
from hexdesk.world.world import UNPAINTED, Layer, World

_MOST_SIGHTS = 6


class View:
    def __init__(
        self,
        world: World,
        knowledge: Knowledge,
        rules: SightRules,
        origin: Hex,
        sky: Sky,
        climb: int = 0,
        scale: int = 1,
    ) -> None:
        self.world, self.knowledge, self.rules = world, knowledge, rules
        self.origin, self.sky = origin, sky
        self.scale, self.horizon = scale, min(scaled_up(rules.horizon, scale), MAX_SIGHT)
        by_day = (
            self.horizon if sky.limit is None else min(scaled_up(sky.limit, scale), self.horizon)
        )
        if sky.radius is not None:
            self.horizon = min(scaled_up(sky.radius, scale), MAX_SIGHT)
            by_day = self.horizon if sky.limit is None else min(by_day, self.horizon)
        by_day = min(by_day, sum(world.grid.shape))
        self.radius = 0 if sky.night else by_day
        eye = world.elevation_at(origin) + climb
        self._lookout = Lookout(world, origin, eye, by_day, rules.feet_per_hex, scale)

    @classmethod
    def of_party(cls, now: Situation[Any, Any]) -> "View":
        journey, sky = now.journey, now.game.sky(now)
        return cls(
            now.world, now.knowledge, now.rules.sight, journey.hex, sky, journey.climb, now.scale
        )

    @cached_property
    def hexes(self) -> tuple[Ints, Ints]:
        """Nearest first, from the origin."""
        if self.radius == 0:
            return to_arrays([self.origin])
        q, r = self._lookout.hexes if self.sky.radius is None else self._within_radius
        if self._glimpses:
            across, down = disc(min(scaled_up(1, self.scale), self.radius))
            around = from_arrays(across + self.origin.q, down + self.origin.r)
            q, r = to_arrays(dict.fromkeys([*around, *from_arrays(q, r)]))
        open_to_sight = self.world.values(Layer.GM_ONLY, q, r) == 0
        shown = open_to_sight | (self.knowledge.levels(q, r) > 0)
        shown &= self.world.values(Layer.TERRAIN, q, r) != UNPAINTED
        shown[0] = True
        return q[shown], r[shown]

    @property
    def _within_radius(self) -> tuple[Ints, Ints]:
        across, down = disc(self.radius)
        return across + self.origin.q, down + self.origin.r

    @property
    def _glimpses(self) -> bool:
        terrain = self.world.terrain_at(self.origin)
        return self.rules.glimpse_neighbours and not (terrain and terrain.wooded)

    def includes(self, place: Hex) -> bool:
        q, r = self.hexes
        return bool(((q == place.q) & (r == place.r)).any())

    def _withheld(self, place: Hex) -> bool:
        return bool(self.world.value(Layer.GM_ONLY, place)) and not self.knowledge.level(place)

    @cached_property
    def _sites_in_range(self) -> dict[int, Site]:
        return self.world.sites.near(self.origin, self._lookout.radius)

    @cached_property
    def landmarks(self) -> dict[int, Site]:
        return {key: site for key, site in self._sites_in_range.items() if self.spots(key, site)}

    def spots(self, site_id: int, site: Site) -> bool:
        """Is it a landmark that they can see?"""
        return (
            site.landmark
            and (site.visibility is Visibility.ORDINARY or self.knowledge.knows(site_id, site))
            and self.shows(site)
        )

    def shows(self, site: Site) -> bool:
        """Would a party that knew of this site see it, or see that it is gone?"""
        return site.hex == self.origin or (
            site.landmark
            and self.origin.distance(site.hex) <= self.radius
            and not self._withheld(site.hex)
            and (self.includes(site.hex) or self._lookout.sees(site.hex, site.height))
        )

    @cached_property
    def cues(self) -> list[tuple[int, Cue]]:
        """Those in range, from sites that the party has not found."""
        return [
            (site_id, cue)
            for site_id, site in self._sites_in_range.items()
            for cue in site.cues
            if not self.knowledge.knows(site_id, site) and self.carries(cue, site.hex)
        ]

    def carries(self, cue: Cue, place: Hex) -> bool:
        if cue not in (Cue.SMOKE, Cue.LIGHT):
            return scaled_down(self.origin.distance(place), self.scale) == 0
        if (cue is Cue.LIGHT) != self.sky.night:
            return False
        if self.sky.night and not self.rules.lights_at_night:
            return place == self.origin
        return self._lookout.sees(place, self.rules.cue_height)

    def cue_text(self, site_id: int, cue: Cue) -> str:
        place = self.world.sites[site_id].hex
        if place == self.origin:
            sextant = self.world.sites[site_id].sextant
            return f"{cue} to the {self.world.grid.heading(sextant)}" if sextant else f"{cue} here"
        return f"{cue} to the {self.world.grid.bearing(self.origin, place)}"

    def sights(self, q: Ints, r: Ints) -> list[str]:
        """The nearest of each terrain among these hexes, highest first, with bearings."""
        nearest = np.sort(np.unique(self.world.values(Layer.TERRAIN, q, r), return_index=True)[1])
        places = from_arrays(q[nearest], r[nearest])
        places.sort(key=lambda place: -self.world.elevation_at(place))
        return [
            f"{ground(self.world, place)} {whereabouts(self.world, self.origin, place)}"
            for place in places[:_MOST_SIGHTS]
        ]

    def description(self) -> str:
        """Words to read out. They name nothing that the players could not see."""
        q, r = self.hexes
        parts = self.sights(q[1:], r[1:])
        parts += (
            f"{players_title(site)} {whereabouts(self.world, self.origin, site.hex)}"
            for site in self.landmarks.values()
        )
        parts += (self.cue_text(*cue) for cue in self.cues)
        said = "; ".join(dict.fromkeys(parts)) or f"only {ground(self.world, self.origin)} around"
        return f"{capital(said)}."

    def verdict(self, place: Hex) -> str:
        """Whether a hex is in view, and why not."""
        if self.includes(place):
            return "In view."
        return f"Out of sight: {self._reason(place)}."

    def _reason(self, place: Hex) -> str:
        distance = self.origin.distance(place)
        if self.world.terrain_at(place) is None:
            return "it is unpainted"
        if distance > self.horizon:
            return f"past the horizon of {counted(self.horizon, 'hex', 'hexes')}"
        if distance > self.radius:
            return "it is dark" if self.sky.night else self.sky.why
        obstacle = self._lookout.obstacle(place)
        if obstacle is None:
            return "it is a GM-only hex"
        if blocker := obstacle.blocker:
            return (
                f"blocked by the {ground(self.world, blocker)} at {self.world.grid.number(blocker)}"
            )
        return f"too far; it takes {obstacle.missing_feet:,} ft more height"
