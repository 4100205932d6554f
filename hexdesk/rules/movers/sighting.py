"""Which movers a party has in sight, and the marks that they leave on its map.

Sight is judged on the outermost map, where movers travel. Marks go on that and on each detail map
that the party is within. Apply each edit before taking the next.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from hexdesk.grid.hexes import Hex
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.maps.outer_maps import MapPosition, outer_positions
from hexdesk.rules.movers.places import place_on, tracks_on
from hexdesk.rules.view import View
from hexdesk.rules.words import capital, whereabouts
from hexdesk.sight.appearance import site_as_seen
from hexdesk.sight.knowledge import Knowledge, Sighting, minute_of
from hexdesk.world.catalogue import players_title
from hexdesk.world.changes import Edit
from hexdesk.world.maps import outermost
from hexdesk.world.things import Site, Visibility

_NEWS_AFTER = 24 * 60  # minutes out of sight, after which seeing it elsewhere stops a route again


def mover_step(word: str, key: int) -> Step:
    return Step(verb="mover", words=(word,), numbers=(key,))


class MoverWatch:
    """One party's look at the movers around it, at its present moment."""

    def __init__(self, now: Situation[Any, Any]) -> None:
        self._now, self._moment, journey = now, now.moment, now.journey
        self._within = [MapPosition(journey.map, journey.hex, journey.error), *outer_positions(now)]
        self.outer = self._within[-1]
        self.world = now.contents.worlds[self.outer.map]
        self.marks = now.play.knowledge.of(self.outer.map).movers

    @cached_property
    def view(self) -> View:
        now, (map_id, place, _) = self._now, self.outer
        knowledge, sky = now.play.knowledge.of(map_id), now.game.sky(now)
        return View(self.world, knowledge, now.rules.sight, place, sky, now.journey.climb)

    @cached_property
    def nearby(self) -> dict[int, Site]:
        """Those within the horizon, each as a site."""
        contents, moment = self._now.contents, self._moment
        here, horizon = self.outer.hex, self._now.rules.sight.horizon
        return {
            key: contents.movers[key].as_site(place)
            for key, track in tracks_on(contents, self.outer.map)
            if track.course_at(moment).may_come_within(here, horizon)
            and (place := track.hex_at(moment))
            and here.distance(place) <= horizon
            and self.world.grid.contains(place)
        }

    def shows(self, key: int) -> bool:
        """One that is hidden or secret shows only while they keep track of it."""
        site, mark = self.nearby.get(key), self.marks.get(key)
        if site is None:
            return False
        followed = mark is not None and (mark.in_sight or mark.site.hex == site.hex)
        return (followed or site.visibility is Visibility.ORDINARY) and self.view.shows(site)

    def mark(self, key: int, *, in_sight: bool, met: bool = False) -> Iterator[Edit]:
        """Where it is now. One that they met and that has since moved on is marked in their hex."""
        contents, old = self._now.contents, self.marks.get(key)
        mover, track = contents.movers[key], contents.tracks[key]
        passed = met and track.hex_at(self._moment) != self.outer.hex
        for map_id, own_hex, error in self._within:
            place = own_hex if passed else place_on(contents.maps, map_id, track, self._moment)
            sighting = place and Sighting(
                site=site_as_seen(mover.as_site(place)),
                error=error,
                reached=met or bool(old and old.reached),
                seen_at=minute_of(self._moment),
                in_sight=in_sight and not passed,
                names=old.names if old else (),
            )
            yield self._now.play.knowledge.of(map_id).movers.put_many({key: sighting})

    def update(self, in_sight: set[int]) -> Iterator[Edit]:
        """Move the marks of these, and fade all others. One deleted before their eyes goes."""
        for key in sorted(in_sight):
            yield from self.mark(key, in_sight=True)
        within, movers = {at.map for at in self._within}, self._now.contents.movers
        # The map that they have just left has been read, and no other can have a mark in sight.
        for map_id, knowledge in self._now.play.knowledge.as_held().items():
            if isinstance(knowledge, Knowledge) and knowledge.movers:
                faded = {
                    key: mark.but(in_sight=False) if key in movers else None
                    for key, mark in knowledge.movers.items()
                    if mark.in_sight and not (map_id in within and key in in_sight)
                }
                yield knowledge.movers.put_many(faded)
        for map_id in within - {self.outer.map}:  # while they were away, they saw it elsewhere
            inner = self._now.play.knowledge.of(map_id).movers
            pairs = ((key, mark, self.marks.get(key)) for key, mark in inner.items())
            yield inner.remove_many(
                [k for k, at, new in pairs if not new or new.seen_at > at.seen_at]
            )

    def whereabouts(self, place: Hex) -> str:
        where = whereabouts(self.world, self.outer.hex, place)
        if len(self._within) == 1:
            return where
        return "nearby" if place == self.outer.hex else f"{where} on the larger map"


def follow_movers(now: Situation[Any, Any]) -> Iterator[Edit]:
    """After the GM's edit, for those that are in sight. It uncovers nothing."""
    watch = MoverWatch(now)
    if watched := [key for key, mark in watch.marks.items() if mark.in_sight]:
        yield from watch.update(set(filter(watch.shows, watched)))


def look_for_movers(turn: Turn[Any, Any]) -> None:
    """As a step ends: sight movers, lose sight of them, and offer their cues."""
    if not (turn.contents.last_mover or turn.contents.movers):
        return
    watch = MoverWatch(turn)
    in_sight = [key for key in watch.nearby if watch.shows(key)]
    # In an order that ids do not decide, since the players hear it.
    for key in sorted(
        in_sight, key=lambda at: (watch.nearby[at].hex, players_title(watch.nearby[at]))
    ):
        site, old = watch.nearby[key], watch.marks.get(key)
        just_met = old is not None and old.reached and old.seen_at == minute_of(turn.moment)
        if not (just_met or (old and old.in_sight)):
            lately = old and (
                old.site.hex == site.hex or minute_of(turn.moment) - old.seen_at <= _NEWS_AFTER
            )
            text = f"They sight {players_title(site)} {watch.whereabouts(site.hex)}."
            turn.say(text, Kind.SIGHT if lately else Kind.FOUND)
    turn.apply(watch.update(set(in_sight)))
    _offer_cues(turn, watch, set(in_sight))


def _offer_cues(turn: Turn[Any, Any], watch: MoverWatch, in_sight: set[int]) -> None:
    """Each once, until the mover has been beyond the horizon."""
    offered = [offer for offer in turn.journey.mover_cues if offer[0] in watch.nearby]
    for key, site in watch.nearby.items():
        for cue in () if key in in_sight else site.cues:
            if (key, cue) not in offered and watch.view.carries(cue, site.hex):
                offered.append((key, cue))
                source = turn.contents.movers[key].title
                text = f"{capital(cue)} {watch.whereabouts(site.hex)}, from {source}."
                turn.say(text, Kind.CUE, [Action(label="Show it", step=mover_step("show", key))])
    turn.update(mover_cues=tuple(offered))


def mover_actions(now: Situation[Any, Any], key: int) -> list[Action]:
    """What the GM can rule about a mover of the party's land."""
    land = now.contents.movers[key].map
    if land != outermost(now.contents.maps, now.journey.map):
        return []
    mark = now.play.knowledge.of(land).movers.get(key)
    show = [Action(label="Show to players", step=mover_step("show", key))]
    meet = Action(label="They meet it", step=mover_step("meet", key))
    return [meet] if mark and mark.in_sight else [*show, meet]
