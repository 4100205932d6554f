"""What the audience sees from its hex, as a small description from which a landscape is painted.

The rules of sight choose the hexes and sites. How each looks comes from the copies that the
players have been shown, and every place is given from the party's own, so that nothing here says
where they truly are.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_VIEW_LANDMARKS
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.strip import strip_words
from hexdesk.grid.hexes import ORIGIN, Hex, Ints, disc, from_arrays
from hexdesk.grid.layout import Layout
from hexdesk.rules import engine
from hexdesk.rules.ambience import Ambience, Light, ambience_of
from hexdesk.rules.game import Situation
from hexdesk.rules.view import View
from hexdesk.rules.words import drawn_ground, whereabouts
from hexdesk.sight.appearance import UNKNOWN_KIND, edges_in, layer_in
from hexdesk.sight.hextable import pack
from hexdesk.sight.knowledge import Finding, Knowledge
from hexdesk.sight.players import BLANK, site_for_players
from hexdesk.world.catalogue import kind_of, players_title, site_title
from hexdesk.world.styles import Style
from hexdesk.world.things import Cue, PathKind, Terrain
from hexdesk.world.world import Layer

# Known sites of these kinds show wherever their hex does, though they are no landmarks.
_SEEN_FROM_AFAR = ("Settlements", "Strongholds")
_INSET_HEXES = (3, 14)  # the least and the greatest radius of the part of their map


class Perch(StrEnum):
    """What the party stands on."""

    GROUND = "ground"
    TREE = "tree"
    TOWER = "tower"
    BOAT = "boat"


class HexInSight(NamedTuple):
    q: int
    r: int
    terrain: int  # an index of `Vista.terrains`
    feet: int  # above the party's hex
    cliffs: int
    paths: int  # as `sight.appearance` packs them


class Landmark(NamedTuple):
    """A site, a mover, or the smoke or light of a site that the GM has shown."""

    hex: Hex
    sextant: int
    kind: str  # of site, or else a cue
    name: str
    icon: bytes = b""  # the GM's own


class InsetHex(NamedTuple):
    hex: Hex
    colour: str
    in_sight: bool


@dataclass(frozen=True)
class Vista:
    """All that a landscape is painted from. The party is at the origin, the first of `hexes`."""

    layout: Layout
    style: Style
    scale: int  # above 1 on a detail map
    terrains: tuple[Terrain, ...]
    hexes: tuple[HexInSight, ...]
    landmarks: tuple[Landmark, ...]
    perch: Perch
    climb: int
    ambience: Ambience
    seed: Hex  # where their marker is, so that one plain does not look like the next
    inset: tuple[InsetHex, ...]  # their own map around that marker; empty if they have none
    title: str
    caption: str

    @cached_property
    def facing(self) -> int:
        """The compass point, in degrees, that has the most to look at."""
        q, r, terrain, feet, _, paths = np.array(self.hexes).T
        water = np.array([at.water for at in self.terrains])[terrain]
        weights = (0.2 + np.clip(feet, 0, 400) / 150 + (paths > 0) + water / 2)[1:]
        points = [*zip(*self.layout.centre(q[1:], r[1:]), strict=True)]
        marks = [
            self.layout.spot(at.hex, at.sextant)
            for at in self.landmarks
            if any(at.hex) or at.sextant
        ]
        # Where all else is equal, towards a low sun or the moon.
        sun = math.pi * (1 if self.ambience.light is Light.NIGHT else 0.5 + self.ambience.arc)
        x, y = np.array([*points, *marks, (math.sin(sun), -math.cos(sun))]).T
        weights = np.concatenate([weights, [8] * len(marks), [0.1]])
        turns = np.radians(np.arange(0, 360, 45))[:, None] - np.arctan2(x, -y)
        return 45 * int((np.maximum(np.cos(turns) - 0.6, 0) * weights).sum(axis=1).argmax())


class _Look:
    """The audience's look around, as far as it has been shown to them."""

    def __init__(self, campaign: Campaign) -> None:
        shown = campaign.audience_play.shown
        now = shown.journey and engine.situation(campaign, campaign.audience, shown.journey)
        if not now:
            raise Refusal("there is no view until a journey has begun")
        if now.world.settings.plan:
            raise Refusal("the party is on a plan, which has no view")
        self.now: Situation[Any, Any] = now
        self.known: Knowledge = shown.knowledge.of(now.world.id)
        self.here, self.error, climb = now.journey.hex, now.journey.error, now.journey.climb
        sky = now.game.sky(now)
        self.view = View(now.world, self.known, now.rules.sight, self.here, sky, climb, now.scale)
        q, r = self.view.hexes
        charted = self.known.levels(q, r) > 0
        charted[0] = True
        self.q, self.r = q[charted], r[charted]
        self.looks = self.known.seen.get(pack(self.q, self.r))
        self.sites = list(self._sites())

    def _sites(self) -> Iterator[Finding]:
        for key, finding in self.known.found.near(self.here, self.view.radius).items():
            site, real = finding.site, self.now.world.sites.get(key)
            # What they drew with another error is not kept up to date, and may be gone.
            stands = site.landmark and real is not None and real.hex == site.hex
            current = finding.error == self.error or stands
            large = kind_of(site).group in _SEEN_FROM_AFAR and self.view.includes(site.hex)
            shows = self.view.shows(site) or (large and finding.error == self.error)
            if current and shows and not site.sketched:
                yield finding

    def landmarks(self) -> Iterator[Landmark]:
        movers = (mark for mark in self.known.movers.values() if mark.in_sight)
        for finding in (*self.sites, *movers):
            site = site_for_players(finding)
            icon = self.now.world.pictures.get(site.icon or "", b"")
            place = finding.site.hex.minus(self.here)
            yield Landmark(place, site.sextant or 0, site.kind, site_title(site), icon)
        yield from self._cues()

    def _cues(self) -> Iterator[Landmark]:
        """Those that were offered to the GM, who then put the site or a "?" on their map."""
        for key, cue in self.now.journey.cues:
            finding = self.known.found.get(key) or self.known.cues.get(key)
            if finding and cue in (Cue.SMOKE, Cue.LIGHT) and finding.error == self.error:
                site = finding.site
                if not site.sketched and self.view.carries(cue, site.hex):
                    name = cue.capitalize() if site.kind == UNKNOWN_KIND else players_title(site)
                    name = "" if finding in self.sites else name
                    yield Landmark(site.hex.minus(self.here), site.sextant or 0, cue.value, name)

    def terrains(self, land: Ints) -> list[Terrain]:
        ids = layer_in(land, Layer.TERRAIN).tolist()
        plain = {key: self.known.terrains.get(key, BLANK).but(art=None) for key in set(ids)}
        return [plain[key] for key in ids]

    def inset(self) -> Iterator[InsetHex]:
        believed, offsets = self.now.journey.believed, self.offsets
        reach = max(ORIGIN.distance(place) for place in offsets) + 1
        q, r = disc(min(max(reach, _INSET_HEXES[0]), _INSET_HEXES[1]))
        land = self.known.drawn.land.get(pack(q + believed.q, r + believed.r))
        drawn, lit = land != 0, set(offsets)
        places = from_arrays(q[drawn], r[drawn])
        for place, terrain in zip(places, self.terrains(land[drawn]), strict=True):
            yield InsetHex(place, terrain.colour, place in lit)

    @property
    def offsets(self) -> list[Hex]:
        return from_arrays(self.q - self.here.q, self.r - self.here.r)

    def perch(self, ground: Terrain) -> Perch:
        way, river = self.now.way, edges_in(self.looks.paths[:1], PathKind.RIVER).any()
        if way.counts_as != "flying" and (ground.water or (way.floats and river)):
            return Perch.BOAT
        climb = self.now.journey.climb
        if climb and any(at.site.hex == self.here and at.site.height for at in self.sites):
            return Perch.TOWER
        return Perch.TREE if climb else Perch.GROUND


def vista_of(campaign: Campaign) -> Vista:
    """The audience's, as held reveals leave it. Refuses where there is nothing to look at."""
    look = _Look(campaign)
    now, land = look.now, look.looks.land
    grounds = look.terrains(land)
    numbers = {terrain: at for at, terrain in enumerate(dict.fromkeys(grounds))}
    chosen = layer_in(land, Layer.ELEVATION).astype(np.int64)
    feet = np.where(chosen == Layer.ELEVATION.blank, [at.height for at in grounds], chosen)
    columns = (
        *(look.q - look.here.q, look.r - look.here.r, np.array([numbers[at] for at in grounds])),
        *(feet - feet[0], layer_in(land, Layer.CLIFFS), look.looks.paths),
    )
    nearest = sorted(set(look.landmarks()), key=lambda at: (ORIGIN.distance(at.hex), at))
    marked = now.game.shows_marker(now)
    reached = (at for at in look.sites if at.reached and at.site.hex == look.here)
    return Vista(
        layout=Layout(orientation=now.grid.orientation),
        style=now.world.settings.style,
        scale=now.scale,
        terrains=tuple(numbers),
        hexes=tuple(map(HexInSight, *(column.tolist() for column in columns))),
        landmarks=tuple(nearest[:MAX_VIEW_LANDMARKS]),
        perch=look.perch(grounds[0]),
        climb=now.journey.climb,
        ambience=ambience_of(now),
        seed=now.journey.believed if marked else ORIGIN,
        inset=tuple(look.inset()) if marked else (),
        title=min((players_title(at.site) for at in reached), default=grounds[0].name),
        caption=strip_words(campaign, now).caption,
    )


def contradiction(campaign: Campaign) -> str | None:
    """For the GM: the nearest thing in the view that the players' map has otherwise."""
    look = _Look(campaign)
    world, here, error = look.now.world, look.here, look.error
    for finding in sorted(look.sites, key=lambda at: here.distance(at.site.hex)):
        if finding.error != error:
            where = whereabouts(world, here, finding.site.hex)
            name = players_title(finding.site)
            return f"They would see {name} {where}, but their map has it elsewhere."
    drawn = look.known.drawn.get(pack(look.q + error.q, look.r + error.r))
    seen, mapped = look.terrains(look.looks.land), look.terrains(drawn.land)
    for at in np.flatnonzero((drawn.land != 0) & ~drawn.same_as(look.looks)).tolist():
        place = Hex(int(look.q[at]), int(look.r[at]))
        where = whereabouts(world, here, place)
        if seen[at] != mapped[at]:
            theirs = drawn_ground(look.known, place.plus(error))
            return f"They would see {seen[at].name.lower()} {where}, where their map has {theirs}."
        if drawn.paths[at] != look.looks.paths[at]:
            return f"The roads and rivers {where} do not run as their map has them."
    return None
