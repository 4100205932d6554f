"""Where a link in a note leads, and which hexes link to a hex."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Generic, NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown.links import find_links
from hexdesk.base.markdown.parser import LINK_SYNTAX
from hexdesk.base.text import folded
from hexdesk.grid.hexes import Hex
from hexdesk.world.plans import pin_numbered
from hexdesk.world.store import K, V
from hexdesk.world.things import HexKey, Site
from hexdesk.world.tracker import Tracker
from hexdesk.world.world import World

Target = Hex | str  # a hex of the map, or else a site's name in folded form


class Spot(NamedTuple):
    """A hex, or one of its sites."""

    hex: Hex
    site_id: int | None = None
    map: int | None = None  # unless it is the one in view


def numbered_hex(world: World, number: str) -> Hex | None:
    """On a plan, that of the pin with this number."""
    try:
        if world.settings.plan:
            return pin_numbered(world, number.strip()).hex
        return world.grid.parse(number)
    except Refusal:
        return None


def _comparable(name: str) -> str:
    return " ".join(folded(name).split())


class _Index(Generic[K, V]):
    """The keys of a store, filed under the targets of their values."""

    def __init__(self, tracker: Tracker[K, V], targets: Callable[[V], Iterable[Target]]) -> None:
        self._tracker, self._targets = tracker, targets
        self._filed: dict[Target, set[K]] = {}

    def under(self, target: Target) -> set[K]:
        for key, old, new in self._tracker.catch_up():
            for gone in self._targets(old) if old else ():
                self._filed[gone].discard(key)
            for added in self._targets(new) if new else ():
                self._filed.setdefault(added, set()).add(key)
        return self._filed.get(target, set())


class Links:
    """Follows the world's edits by itself."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._names = _Index(Tracker(world.sites), lambda site: [_comparable(site.name)])
        self._number_afresh()

    def _number_afresh(self) -> None:
        world, self._grid = self.world, self.world.grid
        linking = (key for key, at in world.sites.items() if "[[" in at.notes or "[[" in at.hook)
        self._from_sites: _Index[int, Site] = _Index(
            Tracker(world.sites, linking),
            lambda site: self._candidates(f"{site.notes}\n{site.hook}"),
        )
        self._from_hexes: _Index[Hex, HexKey] = _Index(
            Tracker(world.key), lambda key: self._candidates(key.notes)
        )

    def _target(self, written: str) -> Target:
        return numbered_hex(self.world, written) or _comparable(written)

    def _candidates(self, text: str) -> list[Target]:
        """Whatever looks like a link, so that indexing a map parses none of its notes."""
        return [self._target(link["target"]) for link in LINK_SYNTAX.finditer(text)]

    def follow(self, written: str, origin: Hex) -> Spot | None:
        """Of several sites with one name, a link means the nearest to the note's own hex."""
        target = self._target(written)
        return Spot(target) if isinstance(target, Hex) else self._nearest(target, origin)

    def _nearest(self, name: str, origin: Hex) -> Spot | None:
        sites = self.world.sites
        spots = [Spot(sites[key].hex, key) for key in self._names.under(name)] if name else []
        return min(spots, key=lambda spot: (origin.distance(spot.hex), spot), default=None)

    def leading_to(self, place: Hex) -> list[Spot]:
        """The notes of other hexes that link here, by printed number."""
        if self._grid is not self.world.grid:  # numbers may mean other hexes now
            self._number_afresh()
        sources = self._sources(place)
        for name in {_comparable(site.name) for site in self.world.sites.at(place).values()}:
            for source in self._sources(name):
                if (meant := self._nearest(name, source.hex)) and meant.hex == place:
                    sources.add(source)
        return sorted(
            (source for source in sources if source.hex != place),
            key=lambda spot: (self.world.grid.to_offset(*spot.hex), spot.site_id or 0),
        )

    def _sources(self, target: Target) -> set[Spot]:
        def linked(*texts: str) -> bool:
            return any(self._target(at.target) == target for at in chain(*map(find_links, texts)))

        sites = {key: self.world.sites[key] for key in self._from_sites.under(target)}
        hexes = self._from_hexes.under(target)
        return {Spot(at.hex, key) for key, at in sites.items() if linked(at.notes, at.hook)} | {
            Spot(place) for place in hexes if linked(self.world.key[place].notes)
        }
