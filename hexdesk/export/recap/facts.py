"""What an evening brought, found by comparing the players' map with the one that they began with.

Nothing here sees the GM's map. A lost party's recap is therefore as wrong as their own map is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from hexdesk.base.markdown.links import for_players
from hexdesk.campaign.evening import PlayersEvening
from hexdesk.campaign.fog import PlayersView
from hexdesk.export.words import one_line, printable
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.state import Footfall
from hexdesk.rules.words import capital, counted, listed, sentence, whereabouts
from hexdesk.sight.appearance import UNKNOWN_KIND
from hexdesk.sight.level import Level
from hexdesk.sight.players import LAST_SEEN, PlayersMap
from hexdesk.world.catalogue import kind_of, site_title
from hexdesk.world.shapes import Shape
from hexdesk.world.things import Site
from hexdesk.world.world import World


class JourneyStage(NamedTuple):
    """Where the party went, or what it heard, in one or more days."""

    days: str
    text: str


class Discovery(NamedTuple):
    """A site or a rumour, with the number of its pin on the map."""

    number: int
    site: Site
    title: str
    where: str
    text: str = ""
    picture: bytes | None = None


@dataclass(frozen=True)
class Recap:
    """The evening's news in words, with what its map needs. It holds only what players know."""

    view: PlayersView
    title: str
    summary: str
    standing: str  # where they believe they are, and the projector's strip
    new_ground: Shape
    shows_new_ground: bool  # not when there is none, or nothing else
    legs: list[tuple[Hex, Hex]]
    stages: list[JourneyStage]
    news: list[JourneyStage]  # what dated events told them
    finds: list[Discovery]
    rumours: list[Discovery]
    movers: list[Discovery]
    words: str = ""  # the GM's own
    others: tuple["Recap", ...] = ()  # of the evening's other maps, for their charts and finds
    landscape: QImage | None = None  # the view from where they are

    def with_words(self, words: str) -> "Recap":
        return replace(self, words=printable(for_players(words)).strip())

    @property
    def diaries(self) -> dict[str, list[JourneyStage]]:
        """By heading."""
        both = {"The way you went": self.stages, "News": self.news}
        return {heading: days for heading, days in both.items() if days}

    @property
    def _own_lists(self) -> dict[str, list[Discovery]]:
        every = {"What you found": self.finds, "Rumours": self.rumours, "On the move": self.movers}
        return {heading: finds for heading, finds in every.items() if finds}

    @property
    def lists(self) -> dict[str, list[Discovery]]:
        """By heading. What is on several maps is listed once."""
        by_number = {
            find.number: (heading, find)
            for recap in (*reversed(self.others), self)
            for heading, finds in recap._own_lists.items()
            for find in finds
        }
        every: dict[str, list[Discovery]] = {}
        for _, (heading, find) in sorted(by_number.items()):
            every.setdefault(heading, []).append(find)
        return every


KICKER = "The tale of the evening"
THE_VIEW = "The view from here"
OTHER_MAPS = "Your other maps"
_NEWS = 1000  # letters
_NAME = 60  # the most letters of a name within a sentence


def compare(evening: PlayersEvening, view: PlayersView) -> Recap:
    now, world, dates = view.map, view.map.world, evening.dates
    trail = evening.trail if view.marked and now.opened is None else ()
    walked = [_visited(now, one.hex) for one in trail]
    # A step that they have since been told was wrong, or that the GM has hidden, is left out.
    legs = [
        (before, after)
        for (before, after), trusted in zip(pairwise(trail), pairwise(walked), strict=True)
        if all(trusted) and before.hex.distance(after.hex) == 1
    ]
    order = {visit.hex: at for at, visit in reversed(list(enumerate(trail)))}
    sites = sorted(
        _new_sites(evening.before.world, world), key=lambda site: order.get(site.hex, len(trail))
    )
    sites.sort(key=is_rumour)
    found = [discovery(number, site, view) for number, site in enumerate(sites, 1)]
    finds = [find for find in found if not is_rumour(find.site)]
    ground = _new_ground(evening.before, now)
    return Recap(
        view,
        title=one_line(dates.range_words(*evening.days))
        if evening.days and not evening.whole
        else "The journey so far",
        summary=summary([(evening.before, now, ground)], len(finds), len(found) - len(finds)),
        standing=_standing(view),
        new_ground=ground,
        shows_new_ground=bool(ground.mask.any() and (now.levels[~ground.mask] > 0).any()),
        legs=[(before.hex, after.hex) for before, after in legs],
        stages=list(stages(now, trail, legs, evening.days[1], dates)) if evening.days else [],
        news=[
            JourneyStage(_days(dates, day, day), one_line(text, _NEWS))
            for day, text in evening.news
        ],
        finds=finds,
        rumours=found[len(finds) :],
        movers=[
            discovery(number, site, view)
            for number, site in enumerate(_new_movers(evening.before.world, world), len(found) + 1)
        ],
    )


def as_text(recap: Recap) -> str:
    """To paste into a chat."""
    parts = [recap.title, recap.words, f"{recap.summary}\n{recap.standing}".strip()]
    for heading, diary in recap.diaries.items():
        parts.append("\n".join([heading, *(f"• {days}: {text}" for days, text in diary)]))
    for heading, finds in recap.lists.items():
        lines = [heading]
        for find in finds:
            details = filter(None, [find.where, *find.text.splitlines()])
            lines += f"{find.number}. {find.title}", *(f"    {line}" for line in details)
        parts.append("\n".join(lines))
    return "\n\n".join(filter(None, parts)) + "\n"


def _visited(known: PlayersMap, place: Hex) -> bool:
    grid = known.world.grid
    return grid.contains(place) and known.levels[grid.cell(place)] >= Level.VISITED


def _new_ground(before: PlayersMap, now: PlayersMap) -> Shape:
    """By place on their map. By true hex, ground that a lost party drew twice would stand out."""
    grid = now.world.grid
    old = Shape(before.world.grid, before.levels > 0).mask_on(grid)
    return Shape(grid, (now.levels > 0) & ~old)


def _newly_sketched(before: PlayersMap, now: PlayersMap) -> int:
    old = Shape(before.world.grid, before.sketched).mask_on(now.world.grid)
    return int(np.count_nonzero(now.sketched & ~old))


def is_rumour(site: Site) -> bool:
    return site.sketched or (site.kind == UNKNOWN_KIND and bool(site.name))


def _new_sites(before: World, now: World) -> Iterator[Site]:
    """A site that has only moved, as when their map is put right, is no news."""
    old, new = (Counter(at for at in of.sites.values() if not at.sighting) for of in (before, now))
    moved = Counter(site.but(hex=ORIGIN) for site in (old - new).elements())
    for site in (new - old).elements():
        if moved and moved[anywhere := site.but(hex=ORIGIN)] > 0:
            moved[anywhere] -= 1
        else:
            yield site


def _new_movers(before: World, now: World) -> list[Site]:
    """Those that have been seen in a new place, or met. A mark that has only faded is no news."""

    def seen(site: Site) -> tuple[object, ...]:
        return site.hex, site_title(site).removesuffix(LAST_SEEN), site.player_text

    old = {seen(site) for site in before.sites.values() if site.sighting}
    return [site for site in now.sites.values() if site.sighting and seen(site) not in old]


def discovery(number: int, site: Site, view: PlayersView) -> Discovery:
    world = view.map.world
    where = [_surroundings(world, site.hex)]
    if (here := view.marker) and not world.settings.plan:
        away = f"{whereabouts(world, here, site.hex)} of you"
        where.insert(0, "where you are now" if here == site.hex else away)
    place = capital(", ".join(filter(None, where)))
    if site.kind == UNKNOWN_KIND:
        return Discovery(
            number, site, printable(site.name).strip() or "Something unexplained", place
        )
    kind = kind_of(site).title
    title = one_line(site.name) or kind
    named = kind.casefold() in title.casefold() or site.kind == "place"
    place = " · ".join(
        filter(
            None, ("" if named else kind, place, "From a map that you were given" * site.sketched)
        )
    )
    picture = world.pictures.get(site.picture or "")
    return Discovery(number, site, title, place, printable(site.player_text).strip(), picture)


def _ground(world: World, place: Hex) -> str:
    terrain = world.terrain_at(place)
    named = terrain and terrain.look != "blank" and not terrain.sketched
    return one_line(terrain.name, _NAME).lower() if terrain and named else ""


def _surroundings(world: World, place: Hex) -> str:
    ground, region = _ground(world, place), world.region_at(place)
    name = one_line(region.name, _NAME) if region else ""
    if ground:
        return f"in the {ground} of {name}" if name else f"in the {ground}"
    return f"in {name}" if name else ""


def _standing(view: PlayersView) -> str:
    """The same words whether or not they are right."""
    world, here = view.map.world, view.marker
    parts = (_stop(world, here, "at"), _surroundings(world, here)) if here else ()
    where = ", ".join(filter(None, parts))
    reckoning = sentence(f"by your reckoning you are {where}") if where else ""
    return " ".join(filter(None, (reckoning, view.caption and sentence(view.caption))))


def _stop(world: World, place: Hex, preposition: str) -> str:
    named = (
        site
        for site in world.sites.at(place).values()
        if one_line(site.name) and not (is_rumour(site) or site.sighting)
    )
    best = max(named, key=lambda site: kind_of(site).rank, default=None)
    return f"{preposition} {one_line(best.name, _NAME)}" if best else ""


def summary(maps: Sequence[tuple[PlayersMap, PlayersMap, Shape]], finds: int, rumours: int) -> str:
    """Each map is given as it was, as it is, and its new ground."""
    known = {region.name for before, _, _ in maps for region in before.world.regions.values()}
    regions = dict.fromkeys(at.name for _, now, _ in maps for at in now.world.regions.values())
    entered = listed(filter(None, (one_line(name, _NAME) for name in regions if name not in known)))
    hexes = sum(int(np.count_nonzero(ground.mask)) for _, _, ground in maps)
    opened = any(
        now.opened and not (before.opened and before.opened.covers(now.opened))
        for before, now, _ in maps
    )
    copied = sum(_newly_sketched(before, now) for before, now, _ in maps)
    deeds = (
        (opened, "explored further"),
        (hexes, f"put {hexes:,} new {'hex' if hexes == 1 else 'hexes'} on your map"),
        (copied, f"copied {counted(copied, 'hex', 'hexes')} from another map"),
        (finds, f"found {counted(finds, 'place')}"),
        (rumours, f"heard {counted(rumours, 'rumour')}"),
    )
    told = listed(deed for count, deed in deeds if count)
    words = f"You {told}." if told else "Nothing new went on your map."
    return f"{words} {sentence(f'you entered {entered}')}" if entered else words


def _days(dates: Dates, first: int, last: int) -> str:
    return one_line(dates.range_words(first, last, year=False))


def stages(
    known: PlayersMap,
    trail: Sequence[Footfall],
    legs: list[tuple[Footfall, Footfall]],
    last_day: int,
    dates: Dates,
) -> Iterator[JourneyStage]:
    if not trail:
        return
    came_from = {after: before for before, after in legs}
    world, rest = known.world, trail[0]

    def stayed(until: int) -> Iterator[JourneyStage]:
        if rest.day + 1 < until:
            where = _stop(world, rest.hex, "at") or _surroundings(world, rest.hex)
            text = (
                f"stayed {where}" if where and _visited(known, rest.hex) else "stayed in one place"
            )
            yield JourneyStage(_days(dates, rest.day + 1, until - 1), sentence(text))

    for day, grouped in groupby(trail[1:], lambda visit: visit.day):
        visits = list(grouped)
        yield from stayed(day)
        rest = visits[-1]
        runs = ((sure, [*run]) for sure, run in groupby(visits, came_from.__contains__))
        told = (_walk(world, came_from, at) if sure else _jump(known, at[-1]) for sure, at in runs)
        words = "; then ".join(filter(None, told))
        yield JourneyStage(_days(dates, day, day), sentence(words or "on the move"))
    yield from stayed(last_day)


def _walk(world: World, came_from: dict[Footfall, Footfall], run: list[Footfall]) -> str:
    start, end = came_from[run[0]].hex, run[-1].hex
    grounds = listed(filter(None, dict.fromkeys(_ground(world, one.hex) for one in run)))
    way = "out and back" if start == end else whereabouts(world, start, end)
    return ", ".join(filter(None, (way, grounds and f"through {grounds}", _stop(world, end, "to"))))


def _jump(known: PlayersMap, arrival: Footfall) -> str:
    """Where the GM has put the party, or the way there is hidden."""
    if not _visited(known, arrival.hex):
        return ""
    ground = _ground(known.world, arrival.hex)
    return _stop(known.world, arrival.hex, "on to") or (ground and f"on to the {ground}")
