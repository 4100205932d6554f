"""Where a site lies on the other of two maps that share it."""

from collections.abc import Callable, Container

from hexdesk.grid.hexes import Hex
from hexdesk.grid.subdivision import Subdivision
from hexdesk.world.maps import Detail
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import World


def on_parent(site: Site, detail: Detail) -> Site:
    parent = detail.parent_hex(site.hex)
    sextant = detail.parts.sextant(site.hex.minus(detail.parts.centre(parent)), site.sextant)
    return site.model_copy(update={"hex": parent, "sextant": sextant})


def placed(
    site: Site, parts: Subdivision, suits: Callable[[Hex], bool], taken: Container[Hex] = ()
) -> Site:
    """A site of the parent in a small hex of its sextant: one that suits it and is free, if any."""
    centre = parts.centre(site.hex)
    places = [centre.plus(offset) for offset in parts.offsets_by_sextant[site.sextant]]
    if not places:
        return site.model_copy(update={"hex": centre})
    free = (place for place in places if place not in taken and suits(place))
    place = next(free, None) or next(filter(suits, places), places[0])
    return site.model_copy(update={"hex": place, "sextant": None})


def on_detail(site: Site, detail: Detail, world: World, *were: Site | None) -> Site | None:
    """None, outside the detail map. It takes the first place in `were` that is in its sextant."""
    if site.hex not in detail.refined:
        return None
    for old in filter(None, were):
        above = on_parent(old, detail)
        if (above.hex, above.sextant, old.sketched) == (site.hex, site.sextant, site.sketched):
            return site.model_copy(update={"hex": old.hex, "sextant": old.sextant})

    def is_wet(place: Hex) -> bool:
        terrain = world.terrain_at(place)
        return bool(terrain and terrain.water)

    parts = detail.parts
    if site.sketched:  # avoiding the true sites and shores would tell where they are
        return placed(site, parts, lambda place: True)
    afloat = is_wet(parts.centre(site.hex))
    near = world.sites.near(parts.centre(site.hex), parts.scale).values()
    taken = {other.hex for other in near if other.visibility is Visibility.ORDINARY}
    return placed(site, parts, lambda place: is_wet(place) == afloat, taken)
