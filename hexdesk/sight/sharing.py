"""Giving one party's map to another, as it is. Of two versions, the later sighting wins.

The world settles ties and confirms that a thing is gone. Nothing is ever copied from it.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from hexdesk.grid.hexes import Bools, Hex, Ints
from hexdesk.sight.appearance import Looks, site_as_seen
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import (
    ANCHORED,
    CROSSED,
    LEVEL_BITS,
    LEVEL_MASK,
    SEARCHED,
    Finding,
    Knowledge,
    KnowledgeByMap,
    Seen,
    Sighting,
    is_as_seen,
)
from hexdesk.world.changes import Edit
from hexdesk.world.outlines import Outline
from hexdesk.world.world import World


def share_maps(
    worlds: Mapping[int, World], giver: KnowledgeByMap, taker: KnowledgeByMap
) -> Iterator[Edit]:
    """Of every map. Apply each edit before taking the next."""
    for map_id in giver.maybe_unlike(taker):
        if map_id in worlds and map_id in giver and not giver[map_id].empty:
            yield from _Sharing(worlds[map_id], giver[map_id], taker.of(map_id)).edits()


class _Version(NamedTuple):
    """One party's record of some hexes."""

    looks: Looks  # with no land where they have none
    seen_at: Ints
    hexes: Ints  # the true ones, packed

    @classmethod
    def seen(cls, knowledge: Knowledge, keys: Ints) -> "_Version":
        return cls(knowledge.seen.get(keys), knowledge.seen_at.get(keys), keys)

    @classmethod
    def drawn(cls, knowledge: Knowledge, places: Ints) -> "_Version":
        """A drawing that they have since seen to differ, while lost, is older than any other."""
        looks = knowledge.drawn.get(places)
        seen = cls.seen(knowledge, knowledge.chart.get(places) >> LEVEL_BITS)
        return cls(looks, seen.seen_at * looks.same_as(seen.looks), seen.hexes)


class _Sharing:
    def __init__(self, world: World, giver: Knowledge, taker: Knowledge) -> None:
        self._world, self._giver, self._taker = world, giver, taker

    def edits(self) -> Iterator[Edit]:
        # All is decided before anything changes, since it goes by when each party saw what.
        things = [store.put_many(self._things(name)) for name, store in self._taker.stores.items()]
        yield from [*self._chart(), *self._ground(), *self._sketch(), *things]
        yield self._taker.settle_cues()

    def _wins(self, keys: Ints, given: _Version, own: _Version) -> Bools:
        """Where the giver's version is taken."""
        present = given.looks.land != 0
        wins: Bools = present & ((own.looks.land == 0) | (given.seen_at > own.seen_at))
        differ = ~given.looks.same_as(own.looks) | (given.hexes != own.hexes)
        tied = present & ~wins & differ & (given.seen_at == own.seen_at)
        true = Looks.of(self._world, *unpack(keys[tied]))
        wins[tied] = (given.hexes == keys)[tied] & given.looks.where(tied).same_as(true)
        return wins

    def _ground(self) -> Iterator[Edit]:
        keys, states, taker = self._giver.known.keys, self._giver.known.values, self._taker
        given, own = _Version.seen(self._giver, keys), taker.known.get(keys)
        wins = self._wins(keys, given, _Version.seen(taker, keys))
        levels = np.maximum(states & LEVEL_MASK, own & LEVEL_MASK)
        yield taker.known.set(keys, (states | own) & ~LEVEL_MASK | levels)
        yield from taker.seen.set(keys[wins], given.looks.where(wins))
        yield taker.seen_at.set(keys[wins], given.seen_at[wins])

    def _chart(self) -> Iterator[Edit]:
        places, entries, taker = self._giver.chart.keys, self._giver.chart.values, self._taker
        given, own = _Version.drawn(self._giver, places), taker.chart.get(places)
        wins = self._wins(places, given, _Version.drawn(taker, places))
        same_hex = own >> LEVEL_BITS == given.hexes
        best = np.where(same_hex, np.maximum(entries, own), np.where(wins, entries, own))
        yield taker.chart.set(places, best)
        yield from taker.drawn.set(places[wins], given.looks.where(wins))
        covered = self._giver.covered
        yield taker.covered.set(covered.keys, covered.values | taker.covered.get(covered.keys))

    def _sketch(self) -> Iterator[Edit]:
        """Of two sketches, they keep their own."""
        given, own = self._giver.sketch, self._taker.sketch
        new = given.land.keys[own.land.get(given.land.keys) == 0]
        yield from own.set(new, given.get(new))

    def _things(self, name: str) -> dict[Any, Any]:
        """What the taker's store should have, where the two differ. None removes."""
        choose: Any = {
            "found": self._site,
            "cues": self._site,
            **{name: partial(self._anchored, name) for name in ANCHORED},
            "regions": partial(self._region, "name"),
            "realm_colours": partial(self._region, "colour"),
            "region_lettering": partial(self._region, "lettering"),
            "rumours": _rumour,
            "opened": _opened,
            "movers": _sighting,
        }.get(name, _later)
        given, own = self._giver.stores[name], self._taker.stores[name]
        pairs = ((key, given.get(key), own.get(key)) for key in dict.fromkeys((*own, *given)))
        return {key: choose(key, a, b) for key, a, b in pairs if a is not b and a != b}

    def _site(self, key: int, given: Finding | None, own: Finding | None) -> Finding | None:
        if given and self._saw_it_gone(self._taker, key, given, knows_it=own is not None):
            given = None
        if own and self._saw_it_gone(self._giver, key, own, knows_it=given is not None):
            own = None
        if not (given and own):
            return given or own
        site = self._world.sites.get(key)
        true = site and site_as_seen(site)

        def rank(finding: Finding) -> tuple[object, ...]:
            if finding.site.sketched:
                return ()
            return finding.seen_at, finding.site == true, not any(finding.error)

        best = max(own, given, key=rank)
        reached = any(at.reached for at in (own, given) if at.site.hex == best.site.hex)
        return best if reached == best.reached else best.but(reached=reached)

    def _saw_it_gone(self, other: Knowledge, key: int, finding: Finding, *, knows_it: bool) -> bool:
        """Has the other party since been where it would have seen this site, and not seen it?"""
        seen, missed = finding.site, other.gone.get(key)
        site = self._world.sites.get(key)
        is_there = site is not None and site.hex == seen.hex
        if missed and missed.site.hex == seen.hex:
            return seen.sketched or (missed.seen_at, not is_there) > (finding.seen_at, False)
        # They never knew of it. If that could strike out a sketched site, sharing would test it.
        if is_there or knows_it or seen.sketched or other.seen_at.at(seen.hex) <= finding.seen_at:
            return False
        covered = other.sextants(seen.hex, CROSSED) | other.sextants(seen.hex, SEARCHED)
        return seen.landmark or seen.sextant in covered

    def _anchored(self, name: str, key: int, given: Seen | None, own: Seen | None) -> Seen | None:
        true = self._world.stores[name].get(key)
        either = given or own
        assert either is not None
        if not (given and own) and is_as_seen(true, either):
            return either
        given_at, own_at = (
            knowledge.seen_at.at((seen or either).thing.hex)
            for knowledge, seen in ((self._giver, given), (self._taker, own))
        )
        if given_at == own_at:
            newer = given and (not own or (is_as_seen(true, given) and not is_as_seen(true, own)))
            return given if newer else own
        return given if given_at > own_at else own

    def _region(self, field: str, key: int, given: Any, own: Any) -> Any:
        """Of two names, colours or letterings, the present one was heard later."""
        region = self._world.regions.get(key)
        if key not in self._giver.regions:
            return own
        is_new = key not in self._taker.regions
        return given if is_new or (region and getattr(region, field) == given) else own


def _rumour(_place: Hex, given: str | None, own: str | None) -> str | None:
    """Two about one place are both kept."""
    if given is None or own is None:
        return own if given is None else given
    return "; ".join(filter(None, dict.fromkeys([*own.split("; "), *given.split("; ")])))


def _opened(_key: int, given: Outline | None, own: Outline | None) -> Outline | None:
    return Outline.joined(filter(None, (given, own)))


def _sighting(key: int, given: Sighting | None, own: Sighting | None) -> Sighting | None:
    """What another party has in sight is, to this one, only where it was last seen."""
    later: Sighting = _later(key, given and given.but(in_sight=False), own)
    return later.but(reached=any(at and at.reached for at in (given, own)))


def _later(_key: object, given: Any, own: Any) -> Any:
    """For every other store. Items that have no `seen_at` only fill gaps."""
    if given is None or own is None:
        return own if given is None else given
    return max(own, given, key=lambda item: getattr(item, "seen_at", 0))
