"""The terrains and kinds of site that ship with hexdesk."""

from functools import cache

from pydantic import TypeAdapter

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.markdown.links import for_players
from hexdesk.base.model import Model
from hexdesk.world.things import Site, Terrain

TOWN_KINDS = ("city", "town", "village", "hamlet")
REALM_COLOURS = (
    *("#c8423b", "#3f6fc4", "#e0a521", "#8e4fb5", "#1f9e8f"),
    *("#e2702a", "#d6559a", "#5a4fc9", "#8a5a36", "#5d7587"),
)


class SiteKind(Model):
    title: str
    group: str
    # 3 is a city and 1 a minor place: sets a marker's size and how long its name stays legible.
    rank: int = 1

    @property
    def settlement(self) -> bool:
        return self.group == "Settlements"

    @property
    def travels(self) -> bool:
        return self.group == "On the move"


@cache
def stock_terrains() -> dict[str, Terrain]:
    """By look, in palette order."""
    terrains = TypeAdapter(list[Terrain]).validate_json((RESOURCES / "terrains.json").read_bytes())
    return {terrain.look: terrain for terrain in terrains}


@cache
def site_kinds() -> dict[str, SiteKind]:
    """By key, which is also the name of the icon in `resources/icons/sites`."""
    return TypeAdapter(dict[str, SiteKind]).validate_json((RESOURCES / "sites.json").read_bytes())


def known_kind(site: Site) -> str:
    return site.kind if site.kind in site_kinds() else "place"


def kind_of(site: Site) -> SiteKind:
    return site_kinds()[known_kind(site)]


def site_title(site: Site) -> str:
    """What to call a site in a sentence or list, even if it has no name."""
    return site.name or kind_of(site).title


def players_title(site: Site) -> str:
    return for_players(site.player_name) or site_title(site)
