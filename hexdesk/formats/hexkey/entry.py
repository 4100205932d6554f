"""What one row of a hex key says, and the sites that its terrain cell implies."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.hexkey.secrecy import Secrecy
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Visibility
from hexdesk.world.world import World

_TOWNS = {"city", "town", "village", "hamlet"}


@dataclass
class KeyEntry:
    """What one row says. None stands for a blank cell, which leaves a site as it is."""

    # Each site's name, with the kind that its name or heading suggests.
    names: dict[str, str] = field(default_factory=dict)
    kind: str | None = None
    sextant: int | None = None  # 0 is the centre
    visibility: Visibility | None = None
    landmark: bool | None = None
    notes: list[str] = field(default_factory=list)
    tags: tuple[str, ...] = ()  # of its sites, or else of its hex
    namesake: int = 1
    details: dict[str, object] = field(default_factory=dict)  # further fields of a `Site`
    # The name was picked out of free text, and nothing says that players may see it.
    unsure: bool = False
    secrecy: Secrecy | None = None  # from outside the row's own cells
    public_name: str = ""  # for a new site whose name has a remark in it
    implied_kinds: tuple[str, ...] = ()  # of the sites that the terrain cell names
    hides_hex: bool = False  # it conceals a terrain, and has no site that could be meant


# A row of the table, one of its hexes, and what it says of that hex.
PlacedEntry = tuple[int, Hex, KeyEntry]


@lru_cache(maxsize=4096)
def kind_in(name: str) -> str | None:
    return vocabulary().site_kind(name[:200])


def terrain_sites(world: World, keyed: list[PlacedEntry]) -> Iterator[PlacedEntry]:
    """The terrain `Town` makes a town of the site on its row, or else stands for an unnamed one."""
    kinds = {
        place: {site.kind for site in world.sites.at(place).values()}
        for _, place, entry in keyed
        if entry.implied_kinds
    }
    for _, place, entry in keyed:
        if place in kinds:
            kinds[place].update(filter(None, [entry.kind, *map(kind_in, entry.names)]))
    for row, place, entry in sorted(keyed, key=lambda one: not one[2].names) if kinds else ():
        vague = [name for name in entry.names if not entry.kind and not kind_in(name)]
        for kind in entry.implied_kinds:
            if kinds[place] & (_TOWNS if kind in _TOWNS else {kind}):
                continue
            kinds[place].add(kind)
            if vague:
                entry.names[vague.pop(0)] = kind
            else:
                site = KeyEntry({"": kind}, kind, secrecy=entry.secrecy)
                site.unsure = not site_kinds()[kind].settlement
                site.visibility = None if entry.names else entry.visibility
                yield row, place, site
