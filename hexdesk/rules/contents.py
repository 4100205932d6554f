"""Everything that a campaign holds, as rules and files see it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args

from pydantic import JsonValue

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_NAME
from hexdesk.base.markdown.links import for_players
from hexdesk.base.markdown.pictures import picture_keys
from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.events import Events
from hexdesk.rules.calendar.model import Calendar
from hexdesk.rules.journal import Entry
from hexdesk.rules.movers.store import Movers
from hexdesk.rules.movers.track import Track
from hexdesk.rules.state import HouseRules, Play
from hexdesk.rules.travel.ways import STANDARD_WAYS, WayOfTravel
from hexdesk.rules.words import listed
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.prepared import PreparedMap
from hexdesk.world.articles import Article
from hexdesk.world.changes import Assign, Edit, Topic
from hexdesk.world.lazy import LazyStore
from hexdesk.world.maps import MapEntry, SiteOnMap
from hexdesk.world.stocked import StockRecord
from hexdesk.world.store import IdCounter, LargeStore, Store
from hexdesk.world.things import Site
from hexdesk.world.vault_link import VaultLink
from hexdesk.world.world import World

FIRST_PARTY = 1
UNTITLED_MAP = "Main map"

StripPart = Literal["date", "weather", "supplies", "quests"]
STRIP_PARTS: tuple[StripPart, ...] = get_args(StripPart)
USUAL_STRIP = STRIP_PARTS[:2]


class Contents:
    """Maps, parties, the journal, and the library that they all share.

    A store or a value is saved once it has a field of its name in the format's `ContentsFile`.
    """

    def __init__(self, first: World, map_id: int) -> None:
        self.tables, self.pictures = first.tables, first.pictures
        self.house_rules: HouseRules = {}  # by game: only what differs from its standard rules
        self.definitions: dict[str, dict[str, JsonValue]] = {}  # of games, by id, as plain data
        self.calendar, self.events = Calendar.model_construct(), Events()
        self._dates: Dates | None = None
        self.ways: tuple[WayOfTravel, ...] = STANDARD_WAYS  # of travel
        self.movers = Movers()
        self.last_mover = 0  # the highest id ever given: players may remember one that is deleted
        self.articles: Store[int, Article] = LargeStore(Topic.ARTICLES)
        self.vault: VaultLink | None = None
        self.stocked: Store[int, StockRecord] = LargeStore(Topic.STOCKED)  # by site
        self.site_ids = IdCounter()  # a site's id is its own in the whole campaign

        self.maps: Store[int, MapEntry] = Store(Topic.MAPS, {map_id: MapEntry()})
        self.worlds: LazyStore[World] = LazyStore(Topic.MAPS)
        self.worlds.hold(map_id, self.attached(first, map_id))
        # By a site's id: the site that it leads to, which leads back to it.
        self.joins: Store[int, SiteOnMap] = Store(Topic.MAPS)

        self.parties: Store[int, Play] = Store(Topic.PARTIES, {FIRST_PARTY: Play()})
        # Also of those that have since joined another, which the journal still names.
        self.party_names: Store[int, str] = Store(Topic.PARTIES, {FIRST_PARTY: "The party"})
        self.audience = FIRST_PARTY  # whose map the players are shown
        self.strip = USUAL_STRIP  # what stands beneath it
        self.prepared_maps: Store[int, PreparedMap] = Store(Topic.PREPARED_MAPS)
        self.journal: Store[int, Entry] = Store(Topic.JOURNAL)

    def attached(self, world: World, map_id: int) -> World:
        """Give a world its id, and the campaign's tables, pictures and count of sites."""
        world.id, world.tables, world.pictures = map_id, self.tables, self.pictures
        self.site_ids.reserve(world.sites.ids.last)
        world.sites.ids = self.site_ids
        for store in world.stores.values():
            store.map = map_id
        return world

    @property
    def audience_play(self) -> Play:
        return self.parties[self.audience]

    @property
    def dates(self) -> Dates:
        if self._dates is None or self._dates.calendar is not self.calendar:
            self._dates = Dates(self.calendar)
        return self._dates

    @property
    def tracks(self) -> Mapping[int, Track]:
        """Of the movers."""
        return self.movers.tracks(self.events, self.dates)

    def map_name(self, map_id: int) -> str:
        name = self.maps[map_id].name
        return name or self.worlds[map_id].settings.title.strip()[:MAX_NAME] or UNTITLED_MAP

    @property
    def map_names(self) -> dict[int, str]:
        return {key: self.map_name(key) for key in sorted(self.maps)}

    @property
    def names_of_parties(self) -> dict[int, str]:
        """Of those that there are now."""
        return {key: self.party_names[key] for key in sorted(self.parties)}

    def map_named(self, name: str) -> int:
        return _named(self.map_names, name, "map")

    def party_named(self, name: str) -> int:
        return _named(self.names_of_parties, name, "party")

    def prepared_map_named(self, name: str) -> int:
        names = {key: at.name for key, at in self.prepared_maps.ordered().items()}
        return _named(names, name, "prepared map")

    def as_told(self, text: str, party_id: int, store: str, key: int) -> str:
        """The words for players of an item of a store. A `Campaign` knows where links lead."""
        return for_players(text)

    def memories(self, map_id: int) -> Iterator[Knowledge]:
        """Every party's every record of one map."""
        return (knowledge for play in self.parties.values() for knowledge in play.memories(map_id))

    def pictures_in_use(self) -> list[str]:
        stores: list[LazyStore[Any]] = [self.worlds]
        stores += (at for play in self.parties.values() for at in play.knowledge_by_record.values())
        keys = {key for store in stores for key in store.pictures_in_use()}
        keys.update(key for at in self._sites_off_maps() for key in (at.icon, at.picture) if key)
        keys.update(mover.icon for mover in self.movers.values() if mover.icon)
        keys.update(at.picture for at in self.articles.values() if at.picture)
        return sorted(keys | self.pictures.keys() & self.pictures_in_notes())

    def pictures_in_notes(self) -> Iterator[str]:
        """Of the maps that have been read, and of what lies on none."""
        for store in (self.articles, self.events, self.movers):
            yield from picture_keys(store.values())
        yield from picture_keys(self._sites_off_maps())
        for map_id in self.maps:
            if not self.worlds.unread(map_id):
                yield from self.worlds[map_id].pictures_in_notes()

    def _sites_off_maps(self) -> Iterator[Site]:
        return (play.party.vehicle.site for play in self.parties.values() if play.party.vehicle)

    def set_house_rules(self, game: str, overrides: dict[str, JsonValue]) -> Edit:
        games = {**self.house_rules, game: overrides}
        kept = {name: rules for name, rules in games.items() if rules}
        return Assign(self, "house_rules", kept, Topic.HOUSE_RULES)

    def set_definitions(self, definitions: dict[str, dict[str, JsonValue]]) -> Edit:
        return Assign(self, "definitions", definitions, Topic.HOUSE_RULES)

    def unjoin(self, site_id: int) -> Edit:
        far = self.joins.get(site_id)
        return self.joins.remove_many([site_id, far.site] if far else [])

    def set_calendar(self, calendar: Calendar) -> Edit:
        return Assign(self, "calendar", calendar, Topic.CALENDAR)

    def set_vault(self, link: VaultLink) -> Edit:
        return Assign(self, "vault", link, Topic.VAULT)

    def set_audience(self, party_id: int) -> Edit:
        return Assign(self, "audience", party_id, Topic.AUDIENCE)


def id_by_name(names: Mapping[int, str], name: str) -> int | None:
    """Letter case and spacing do not count."""
    wanted = name.casefold().split()
    return next((key for key, each in names.items() if each.casefold().split() == wanted), None)


def _named(names: Mapping[int, str], name: str, what: str) -> int:
    if (key := id_by_name(names, name)) is None:
        quoted = listed(f"'{each}'" for each in names.values()) or "none"
        raise Refusal(f"there is no {what} called '{name}'; the campaign has {quoted}")
    return key


def checked_name(name: str, taken: Iterable[str], what: str) -> str:
    """A name for a new or renamed map or party, or a refusal."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"a {what} needs a name, of up to {MAX_NAME} letters")
    if id_by_name(dict(enumerate(taken)), name) is not None:
        raise Refusal(f"there is already a {what} called '{name}'")
    return name
