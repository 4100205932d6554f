"""What the party knows, as they last saw it, and where they put it on their map."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from hexdesk.base.model import Model
from hexdesk.grid.hexes import ORIGIN, Bools, Hex, Ints, from_arrays, to_arrays
from hexdesk.sight.appearance import LooksTable
from hexdesk.sight.hextable import HexTable, pack, unpack
from hexdesk.sight.level import Level
from hexdesk.sight.player_notes import PlayerNote
from hexdesk.sight.strands import PathPieces
from hexdesk.world.changes import Edit, Topic, Transaction
from hexdesk.world.lazy import LazyStore, Packed
from hexdesk.world.outlines import NOWHERE, Outline
from hexdesk.world.stamps import Stamp
from hexdesk.world.store import HexStore, Store
from hexdesk.world.things import Label, Lettering, OwnKind, Site, Terrain

# The two low bits of every entry, in `known` and in `chart`, are its Level.
LEVEL_MASK = 0b11
LEVEL_BITS = 2
# Above them, `known` has a bit for the centre and for each sextant: crossed, then searched.
CROSSED, SEARCHED = 2, 9


# A moment as sightings keep it, for telling the later of two.
Minute = Annotated[int, Field(ge=0, lt=1 << 32)]


def minute_of(moment: float) -> int:
    return min(round(moment * 60), (1 << 32) - 1)


class Finding(Model):
    """A site as the party last saw it, in the true hex where it then stood."""

    site: Site
    error: Hex = ORIGIN  # from that hex to where they put it
    reached: bool = False  # until then it is only sighted, and they lack its text and picture
    seen_at: Minute = 0
    # For each link in its text that has no words: the target, and what they read for it.
    names: tuple[tuple[str, str], ...] = ()

    @property
    def place(self) -> Hex:
        """On their map."""
        return self.site.hex.plus(self.error)


class Sighting(Finding):
    """A mover as the party last saw it. They have `reached` one that they have met."""

    in_sight: bool = False


class SeenLabel(Model):
    label: Label
    error: Hex = ORIGIN

    @property
    def thing(self) -> Label:
        return self.label


class SeenStamp(Model):
    stamp: Stamp
    error: Hex = ORIGIN

    @property
    def thing(self) -> Stamp:
        return self.stamp


Seen = SeenLabel | SeenStamp
# The stores, of a world and of knowledge alike, whose things are seen with the hex under them.
ANCHORED = ("labels", "stamps")


def as_seen(thing: Label | Stamp, error: Hex = ORIGIN) -> Seen:
    if isinstance(thing, Label):
        return SeenLabel(label=thing.ungrouped(), error=error)
    return SeenStamp(stamp=thing.ungrouped(), error=error)


def is_as_seen(thing: Label | Stamp | None, seen: Seen) -> bool:
    return thing is seen.thing or (thing is not None and as_seen(thing).thing == seen.thing)


def sextant_mask(sextants: Iterable[int | None]) -> int:
    return sum({1 << (sextant or 0) for sextant in sextants})


def _findings() -> HexStore[int, Finding]:
    return HexStore(Topic.FINDINGS, None, lambda _, finding: finding.site.hex)


@dataclass(eq=False)
class Knowledge:
    """It holds copies, so the players' map does not follow the world while they are away.

    Methods that return edits change nothing; apply each edit before taking the next.
    """

    # By true hex, wherever they think it is: how well they know it, and how it last looked.
    known: HexTable = field(default_factory=HexTable)
    seen: LooksTable = field(default_factory=LooksTable)
    seen_at: HexTable = field(default_factory=lambda: HexTable(topic=Topic.SIGHTING_TIMES))
    # By place on the players' map: the true hex drawn there, above the level's bits, and its looks.
    chart: HexTable = field(default_factory=HexTable)
    drawn: LooksTable = field(default_factory=LooksTable)
    # Also by place: the sextants that they believe they have crossed and searched, as in `known`.
    covered: HexTable = field(default_factory=HexTable)
    # By true hex: what maps that they were given say. It shows wherever the chart has nothing.
    sketch: LooksTable = field(default_factory=LooksTable)
    # These are keyed by the ids that the things have in the world, or had.
    found: HexStore[int, Finding] = field(default_factory=_findings)
    cues: HexStore[int, Finding] = field(default_factory=_findings)  # each shown as a "?"
    # Where and when they saw that a site was not there, so that an older map cannot bring it back.
    gone: HexStore[int, Finding] = field(default_factory=_findings)
    labels: HexStore[int, SeenLabel] = field(
        default_factory=lambda: HexStore(Topic.FINDINGS, None, lambda _, seen: seen.label.hex)
    )
    stamps: HexStore[int, SeenStamp] = field(
        default_factory=lambda: HexStore(Topic.FINDINGS, None, lambda _, seen: seen.stamp.hex)
    )
    movers: HexStore[int, Sighting] = field(
        default_factory=lambda: HexStore(Topic.FINDINGS, None, lambda _, seen: seen.site.hex)
    )
    terrains: Store[int, Terrain] = field(default_factory=lambda: Store(Topic.FINDINGS))
    regions: Store[int, str] = field(default_factory=lambda: Store(Topic.FINDINGS))
    realm_colours: Store[int, str] = field(default_factory=lambda: Store(Topic.FINDINGS))
    pieces: Store[int, PathPieces] = field(
        default_factory=lambda: Store(Topic.FINDINGS)
    )  # by digest
    path_kinds: Store[int, OwnKind] = field(default_factory=lambda: Store(Topic.FINDINGS))
    region_lettering: Store[int, Lettering] = field(default_factory=lambda: Store(Topic.FINDINGS))
    # What the GM has marked on the players' map, true or not.
    rumours: Store[Hex, str] = field(default_factory=lambda: Store(Topic.FINDINGS))
    # What the players have written on it themselves. Hiding a hex leaves that.
    notes: HexStore[int, PlayerNote] = field(
        default_factory=lambda: HexStore(Topic.FINDINGS, None, lambda _, note: note.hex)
    )
    # Of a plan: the part that is opened to them, as its only item.
    opened: Store[int, Outline] = field(default_factory=lambda: Store(Topic.FINDINGS))

    @property
    def opened_part(self) -> Outline:
        return self.opened.get(1, NOWHERE)

    def set_opened(self, part: Outline) -> Edit:
        return self.opened.put_many({1: part or None})

    @property
    def tables(self) -> dict[str, HexTable]:
        return {
            "known": self.known,
            "seen-land": self.seen.land,
            "seen-paths": self.seen.paths,
            "seen-at": self.seen_at,
            "chart": self.chart,
            "drawn-land": self.drawn.land,
            "drawn-paths": self.drawn.paths,
            "covered": self.covered,
            "sketch-land": self.sketch.land,
            "sketch-paths": self.sketch.paths,
            "seen-strands": self.seen.strands,
            "drawn-strands": self.drawn.strands,
            "sketch-strands": self.sketch.strands,
        }

    @property
    def stores(self) -> dict[str, Store[Any, Any]]:
        return {name: part for name, part in vars(self).items() if isinstance(part, Store)}

    @property
    def _placed(self) -> tuple[HexStore[int, Any], ...]:
        """The stores whose items have an error."""
        return self.found, self.cues, self.labels, self.stamps, self.movers, self.notes

    def level(self, place: Hex) -> Level:
        return Level(self.known.at(place) & LEVEL_MASK)

    def levels(self, q: Ints, r: Ints) -> Ints:
        return self.known.get(pack(q, r)) & LEVEL_MASK

    def sextants(self, place: Hex, which: int) -> set[int | None]:
        """Those that are CROSSED or SEARCHED. None is the centre."""
        bits = self.known.at(place) >> which
        return {sextant or None for sextant in range(7) if bits >> sextant & 1}

    def knows(self, site_id: int, site: Site) -> bool:
        """Do they know a site where it is now? One that has moved must be found again."""
        finding = self.found.get(site_id)
        return finding is not None and finding.site.hex == site.hex

    def is_drawn(self, q: Ints, r: Ints, error: Hex) -> Bools:
        """Which of these true hexes their map has at this displacement."""
        sources = self.chart.get(pack(q + error.q, r + error.r)) >> LEVEL_BITS
        drawn: Bools = sources == pack(q, r)
        return drawn

    def drawn_from_elsewhere(self, place: Hex) -> bool:
        """Does their map have another hex's ground at this place?"""
        return bool(self.chart.at(place)) and not self.is_drawn(*to_arrays([place]), ORIGIN)[0]

    def drawn_at(self, place: Hex) -> list[Hex]:
        """Where a true hex is on the players' map. A lost party may have drawn it twice."""
        drawn = self.chart.values >> LEVEL_BITS == pack(*to_arrays([place]))
        return from_arrays(*unpack(self.chart.keys[drawn]))

    def place_of(self, place: Hex, error: Hex) -> Hex:
        """Where they have drawn a true hex, or else would with this error."""
        expected, places = place.plus(error), self.drawn_at(place)
        return expected if expected in places or not places else places[0]

    def hex_under(self, place: Hex, error: Hex) -> Hex:
        """The true hex that they have drawn at a place, or else would with this error."""
        if entry := self.chart.at(place):
            return from_arrays(*unpack(np.array([entry >> LEVEL_BITS])))[0]
        return place.minus(error)

    @property
    def only_sketched(self) -> Ints:
        """The packed places at which their map shows the sketch."""
        keys = self.sketch.land.keys
        places: Ints = keys[self.chart.get(keys) == 0]
        return places

    @property
    def empty(self) -> bool:
        return not (len(self.known.keys) or len(self.sketch.land.keys) or any(self.stores.values()))

    def last_ids(self) -> dict[str, int]:
        """By store of the world. A new thing must not take the id of one that is remembered."""
        ids = {
            name: max(self.stores[name], default=0) for name in (*ANCHORED, "terrains", "regions")
        }
        return ids | {"sites": max([0, *self.found, *self.cues, *self.gone])}

    def pictures_in_use(self) -> list[str]:
        """The keys of those that their map shows, which the GM's map may no longer use."""
        keys = {key for at in self.found.values() for key in (at.site.icon, at.site.picture)}
        keys.update(at.stamp.picture for at in self.stamps.values())
        keys.update(at.site.icon for at in self.movers.values())
        keys.update(key for at in self.terrains.values() if at.art for key in at.art.pictures)
        return sorted(filter(None, keys))

    def mark(self, place: Hex, which: int, sextants: Iterable[int | None]) -> Edit:
        """Note sextants as CROSSED or SEARCHED."""
        bits = sextant_mask(sextants) << which
        return self.known.set(pack(*to_arrays([place])), self.known.at(place) | bits)

    def mark_believed(self, place: Hex, which: int, sextants: Iterable[int | None]) -> Edit:
        """Likewise on their map. After a veer, these are not the sextants that they truly took."""
        bits = sextant_mask(sextants) << which
        return self.covered.set(pack(*to_arrays([place])), self.covered.at(place) | bits)

    @property
    def truly_covered(self) -> HexTable:
        return HexTable(self.known.keys, self.known.values & ~LEVEL_MASK)

    def forget(self, q: Ints, r: Ints) -> Iterator[Edit]:
        """Put true hexes, and all in them, back under the fog, wherever they are drawn."""
        keys = pack(q, r)
        places = self.chart.keys[np.isin(self.chart.values >> LEVEL_BITS, keys)]
        yield self.known.set(keys, 0)
        yield from self.seen.remove(keys)
        yield self.seen_at.set(keys, 0)
        yield self.chart.set(places, 0)
        yield self.covered.set(places, 0)
        yield from self.drawn.remove(places)
        yield from self.sketch.remove(keys)
        for store in (self.found, self.cues, self.labels, self.stamps, self.movers, self.gone):
            yield store.remove_many(store.among(q, r))

    @property
    def displaced(self) -> bool:
        """Is anything drawn in the wrong place?"""
        astray = (self.chart.values >> LEVEL_BITS != self.chart.keys).any()
        errors = (item.error for store in self._placed for item in store.values())
        return bool(astray) or any(error != ORIGIN for error in errors)

    def drawn_and_true(self) -> list[tuple[HexTable, HexTable]]:
        """Each table of their map, beside what it would be with everything in its true place."""
        keys, levels = self.known.keys, self.known.values & LEVEL_MASK
        # A hex that the GM has hidden may still have its crossed sextants on record.
        chart = HexTable(keys, np.where(levels, keys << LEVEL_BITS | levels, 0))
        drawn, seen = self.drawn, self.seen
        return [(self.chart, chart), (drawn.land, seen.land), (drawn.paths, seen.paths)]

    def fix(self) -> Iterator[Edit]:
        """Put everything in its true place."""
        yield from (drawn.become(true) for drawn, true in self.drawn_and_true())
        yield self.drawn.strands.become(self.seen.strands)
        yield self.covered.become(self.truly_covered)
        for store in self._placed:
            astray = {key: item for key, item in store.items() if item.error != ORIGIN}
            yield store.put_many({key: item.but(error=ORIGIN) for key, item in astray.items()})
        yield self.settle_cues()

    def settle_cues(self) -> Edit:
        """A "?" goes once its site is drawn in the same place, other than by a sketch."""
        pairs = ((key, cue, self.found.get(key)) for key, cue in self.cues.items())
        return self.cues.remove_many(
            key for key, cue, at in pairs if at and at.place == cue.place and not at.site.sketched
        )

    def matches(self, other: "Knowledge") -> bool:
        """Do both give the same players' map?"""
        tables = (name for name in self.tables if not name.startswith(("known", "seen")))
        return all(self.tables[name].equals(other.tables[name]) for name in tables) and all(
            store.snapshot() == other.stores[name].snapshot() for name, store in self.stores.items()
        )

    def become(self, other: "Knowledge") -> Iterator[Edit]:
        for name, table in self.tables.items():
            yield table.become(other.tables[name])
        for name, store in self.stores.items():
            yield store.put_many({**dict.fromkeys(store), **other.stores[name].snapshot()})

    def copy(self) -> "Knowledge":
        copied = Knowledge()
        for name, table in copied.tables.items():
            table.share(self.tables[name])
        stores = copied.stores.items()
        Transaction().apply_all(at.put_many(self.stores[name].snapshot()) for name, at in stores)
        return copied


class KnowledgeByMap(LazyStore[Knowledge]):
    """One party's knowledge of each map, by the map's id."""

    def __init__(self) -> None:
        super().__init__(Topic.KNOWLEDGE)

    def __eq__(self, other: object) -> bool:
        return self is other  # comparing the items would read them all

    def of(self, map_id: int) -> Knowledge:
        """Empty, for a map that they know nothing of."""
        if map_id not in self:
            self.hold(map_id, Knowledge())
        return self[map_id]

    def copy(self) -> "KnowledgeByMap":
        copied = KnowledgeByMap()
        for map_id, held in self.as_held().items():
            copied.hold(map_id, held if isinstance(held, Packed) else held.copy())
        return copied

    def maybe_unlike(self, other: "KnowledgeByMap") -> list[int]:
        """The maps, but for those that both still hold just as they were saved together."""
        mine, theirs = (
            {key: at.name if isinstance(at, Packed) else at for key, at in each.as_held().items()}
            for each in (self, other)
        )
        return [key for key in sorted({*mine, *theirs}) if mine.get(key) != theirs.get(key)]

    def matches(self, other: "KnowledgeByMap") -> bool:
        return all(self.of(key).matches(other.of(key)) for key in self.maybe_unlike(other))

    def become(self, other: "KnowledgeByMap") -> Iterator[Edit]:
        for map_id in self.maybe_unlike(other):
            yield from self.of(map_id).become(other.of(map_id))
