"""What a campaign knows of each of its maps, and how they are related, without reading them."""

from collections.abc import Mapping
from functools import cached_property
from math import prod
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_MAP_DEPTH, MAX_NAME, MAX_SCALE, MAX_TOTAL_SCALE
from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex
from hexdesk.grid.subdivision import Subdivision, subdivision

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]


class Detail(Model):
    """Which hexes of its parent a detail map refines, and how finely."""

    scale: int = Field(ge=2, le=MAX_SCALE)
    hexes: tuple[Hex, ...] = Field(min_length=1)

    @property
    def parts(self) -> Subdivision:
        return subdivision(self.scale)

    @cached_property
    def refined(self) -> frozenset[Hex]:
        return frozenset(self.hexes)

    def parent_hex(self, place: Hex) -> Hex:
        """A small hex on or past the rim counts as part of the nearest hex that is refined."""
        if (parent := self.parts.parent(place)) in self.refined:
            return parent

        def apart(other: Hex) -> int:
            q, r = place.minus(self.parts.centre(other))
            return q * q + q * r + r * r

        return min(self.hexes, key=apart)

    def error_on_parent(self, place: Hex, error: Hex) -> Hex:
        """For those who put a small hex `error` from its place: in the hex that they expect."""
        whole = Hex(error.q // self.scale, error.r // self.scale)
        if self.parts.centre(whole) == error:
            return whole
        return self.parts.parent(place.plus(error)).minus(self.parent_hex(place))


class MapEntry(Model):
    """A map stands alone, or hangs from a `parent` by either `detail` or `site`."""

    name: Name = ""  # without one, the first map goes by its title
    parent: int | None = None
    detail: Detail | None = None
    site: int | None = None  # the id of the site that it is the inside of, which may be gone

    @model_validator(mode="after")
    def _hangs_one_way(self) -> Self:
        if (self.detail is not None) + (self.site is not None) != (self.parent is not None):
            raise ValueError("a map with a parent has either a detail or a site, and no other has")
        return self


class SiteOnMap(Model):
    """One end of a join. The map is the outermost that has the site."""

    map: int
    site: int


Maps = Mapping[int, MapEntry]


def lineage(maps: Maps, map_id: int) -> list[int]:
    """A map, its parent, and so on outwards. It refuses what cannot be."""
    chain = [map_id]
    while (parent := maps[chain[-1]].parent) is not None:
        if parent not in maps:
            raise Refusal(f"'{maps[chain[-1]].name}' lies within a map that is missing")
        if parent in chain:
            circle = " within ".join(f"'{maps[at].name}'" for at in chain[chain.index(parent) :])
            raise Refusal(f"the maps form a circle: {circle} within '{maps[parent].name}'")
        chain.append(parent)
    if len(chain) > MAX_MAP_DEPTH:
        raise Refusal(f"maps can lie {MAX_MAP_DEPTH} deep within each other")
    if scale_of(maps, map_id) > MAX_TOTAL_SCALE:
        raise Refusal(f"nested detail maps' scales can multiply to {MAX_TOTAL_SCALE:,}")
    return chain


def children(maps: Maps, map_id: int) -> list[int]:
    return sorted(key for key, entry in maps.items() if entry.parent == map_id)


def with_descendants(maps: Maps, map_id: int) -> list[int]:
    """Each map comes before those within it."""
    within = (key for child in children(maps, map_id) for key in with_descendants(maps, child))
    return [map_id, *within]


def details_of(maps: Maps, map_id: int) -> dict[int, Detail]:
    """The detail maps directly within a map."""
    return {key: detail for key in children(maps, map_id) if (detail := maps[key].detail)}


def refinements(maps: Maps, map_id: int) -> list[tuple[Detail, int]]:
    """From a detail map outwards: each `Detail`, with the id of the map that it refines."""
    entry = maps[map_id]
    if entry.detail is None or entry.parent is None:
        return []
    return [(entry.detail, entry.parent), *refinements(maps, entry.parent)]


def outermost(maps: Maps, map_id: int) -> int:
    """The coarsest map of the same land, which has all of this one's sites."""
    return [map_id, *(parent for _, parent in refinements(maps, map_id))][-1]


def scale_of(maps: Maps, map_id: int) -> int:
    """How many of its hexes cross one of the `outermost` map's."""
    return prod(detail.scale for detail, _ in refinements(maps, map_id))
