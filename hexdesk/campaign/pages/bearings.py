"""A distance and bearing after a link, as in `[[Ash]] (two hexes north)`, follows either end."""

import re
from collections.abc import Callable, Iterator

from hexdesk.base.markdown.parser import LINK_SYNTAX
from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.grid.hexes import Hex
from hexdesk.rules.words import counted, whereabouts
from hexdesk.world.maps import outermost
from hexdesk.world.world import World

BEARING = re.compile(
    rf"{LINK_SYNTAX.pattern} \((?P<way>in this hex|[\w.,]+ (?:hex|hexes|miles?) [a-z-]+)\)"
)


def way_in_miles(world: World, origin: Hex, target: Hex) -> str:
    """A detail map's sites are also read on the outer map, where its hexes mean nothing."""
    if origin == target:
        return whereabouts(world, origin, target)
    miles = float(f"{origin.distance(target) * world.settings.miles_per_hex:.2g}")
    return f"{counted(miles, 'mile')} {world.grid.bearing(origin, target)}"


def true_ways(wiki: Wiki, origin: PageId, target: PageId, like: str) -> Iterator[tuple[int, str]]:
    """In hexes on their map; and if it is `like` one in miles, on each detail map that has both."""
    start, end, contents = wiki.locate(origin), wiki.locate(target), wiki.contents
    if not start or not end or start.map != end.map:
        return
    details = (key for key, entry in contents.maps.items() if entry.detail and " mile" in like)
    for map_id in (key for key in details if outermost(contents.maps, key) == start.map):
        world = contents.worlds[map_id]
        here, there = (world.sites.get(at.site_id or 0) for at in (start, end))
        if here and there:
            yield map_id, way_in_miles(world, here.hex, there.hex)
    yield start.map, whereabouts(contents.worlds[start.map], start.hex, end.hex)


def with_ways(text: str, new_way: Callable[[str, str], str]) -> str:
    """`new_way` takes a link's target and the words after it."""

    def reworded(found: re.Match[str]) -> str:
        link = text[found.start() : found.start("way")]
        return f"{link}{new_way(found['target'], found['way'])})"

    return BEARING.sub(reworded, text)
