"""Reading a campaign from members of the present format."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from hexdesk.base.limits import MAX_SIDE
from hexdesk.base.memory import collector_paused
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import to_arrays
from hexdesk.rules.engine import GAMES, game_named
from hexdesk.rules.state import Evening, Held, Journey, Play
from hexdesk.sight.knowledge import Knowledge, KnowledgeByMap
from hexdesk.storage.format.archive import (
    Damage,
    Members,
    as_damage,
    checked_size,
    part_name,
)
from hexdesk.storage.format.journal import read_journal
from hexdesk.storage.format.knowledge import read_knowledge
from hexdesk.storage.format.maps import check_near, read_world
from hexdesk.storage.format.packing import PLAY_VALUES
from hexdesk.storage.format.schema import (
    BUILT,
    CAMPAIGN,
    JOURNAL,
    ContentsFile,
    EveningFile,
    PartFile,
    PlayFile,
    ProgressFile,
    as_items,
)
from hexdesk.world.lazy import LazyStore, Packed
from hexdesk.world.maps import lineage
from hexdesk.world.store import Store
from hexdesk.world.world import World

T = TypeVar("T")


class CampaignReader:
    """Parts that are just as hexdesk wrote them can wait. Any others are checked at once."""

    def __init__(self, members: Members) -> None:
        self._members, self._size = members, members.size
        self._content = ContentsFile.model_validate_json(members.read(CAMPAIGN))
        first = min(self._content.maps)
        self._campaign = Campaign(read_world(members), first)
        self._data: dict[str, bytes] = {}
        self._checked_now: list[Callable[[], object]] = []
        self._reserved: dict[int, list[Mapping[Any, int]]] = defaultdict(list)  # ids, by map

    def campaign(self) -> Campaign:
        """Without its pictures, which only the finished campaign can list."""
        campaign, content, first = self._campaign, self._content, self._campaign.world
        self._check_references()
        for name in ContentsFile.model_fields.keys() - set(BUILT):
            value, store = getattr(content, name), getattr(campaign, name)
            if isinstance(store, Store):
                store.put_many({**dict.fromkeys(store), **as_items(name, value)}).apply()
            else:
                setattr(campaign, name, value)
        # An event or a mover may name a site that has been deleted, whose id no new site may take.
        effects = [at.site for at in content.events.values() if at.site]
        effects += (at.effect for mover in content.movers.values() for at in mover.arrivals)
        campaign.site_ids.reserve(max((effect.site for effect in effects), default=0))
        for article in content.articles.values():  # and so may a home
            campaign.site_ids.reserve((article.home and article.home.site) or 0)
        campaign.site_ids.reserve(max(content.stocked, default=0))  # and a stocking record
        for game in content.definitions:
            if game in GAMES or game_named(game, content.definitions).id != game:
                raise Damage(f"the game '{game}' is kept under another name than its own")
        for game in content.house_rules:
            game_named(game, content.definitions).rules(content.house_rules)
        campaign.journal = read_journal(self._members.read(JOURNAL), content.journal_digest)
        for prepared in content.prepared_maps.values():
            self._reserved[prepared.map].append(prepared.last_ids())
            campaign.site_ids.reserve(prepared.last_ids()["sites"])
        for map_id, part in content.worlds.items():
            self._hold(campaign.worlds, map_id, part, partial(self._world, map_id))
        parties = {key: self._play(play) for key, play in content.parties.items()}
        campaign.parties.put_many({**dict.fromkeys(campaign.parties), **parties}).apply()
        self._settle(first)
        for read in self._checked_now:
            read()
        for party_id in (campaign.party_id, campaign.audience):  # what the first frame shows
            for record in campaign.parties[party_id].records:
                record.knowledge.of(record.journey.map if record.journey else campaign.map_id)
        del self._members, self._data, self._content  # unread parts keep this reader alive
        return campaign

    def _check_references(self) -> None:
        content = self._content
        if (
            content.maps.keys() != {min(content.maps), *content.worlds}
            or content.map_id not in content.maps
            or any(mover.map not in content.maps for mover in content.movers.values())
            or any(at.map not in content.maps for at in content.prepared_maps.values())
        ):
            raise Damage("it names a map that it does not hold")
        for map_id in content.maps:
            lineage(content.maps, map_id)
        for site_id, far in content.joins.items():
            back = content.joins.get(far.site)
            if far.map not in content.maps or back is None or back.site != site_id:
                raise Damage("a site is joined to one that does not lead back")
        parties = content.parties.keys()
        if not {content.audience, content.party_id} <= parties <= content.party_names.keys():
            raise Damage("it names a party that it does not hold")
        if {at.party.way for at in content.parties.values()} - {way.id for way in content.ways}:
            raise Damage("it names a way of travel that it does not hold")

    def _hold(
        self, store: LazyStore[T], map_id: int, part: PartFile, read: Callable[[Members], T]
    ) -> None:
        def unpack(data: bytes) -> T:
            with as_damage(), collector_paused():
                return read(Members.of_part(data))

        if map_id not in self._campaign.maps:
            raise Damage("it names a map that it does not hold")
        if part.name not in self._data:
            data = self._data[part.name] = self._members.read(part.name)
            self._size = checked_size(self._size - len(data) + Members.of_part(data).size)
        data = self._data[part.name]
        store.hold(
            map_id, Packed(part.name, data, part.pictures, dict(part.last_ids), part.index, unpack)
        )
        self._reserved[map_id].append(part.last_ids)
        self._campaign.site_ids.reserve(part.last_ids.get("sites", 0))
        if part.name != part_name(data):
            self._checked_now.append(partial(store.__getitem__, map_id))

    def _world(self, map_id: int, members: Members) -> World:
        return self._settle(self._campaign.attached(read_world(members), map_id))

    def _settle(self, world: World) -> World:
        for last_ids in self._reserved[world.id]:
            _reserve(world, last_ids)
        for play in self._campaign.parties.values():
            for journey in (record.journey for record in play.records):
                if journey and journey.map == world.id:
                    check_near(world, "the party", *to_arrays([journey.hex]))
            footfalls = [
                at
                for each in play.records
                if each.journey
                for at in (each.journey.footfall, *each.journey.trail)
            ]
            footfalls += (at.start for at in (play.evening, play.next_evening) if at and at.start)
            believed = to_arrays(at.hex for at in footfalls if at.map == world.id)
            check_near(world, "part of the players' map", *believed, margin=MAX_SIDE)
        return world

    def _knowledge(self, map_id: int, members: Members) -> Knowledge:
        world = self._campaign.worlds[map_id]
        knowledge = read_knowledge(members, world)
        _reserve(world, knowledge.last_ids())
        return knowledge

    def _known(self, parts: Mapping[int, PartFile]) -> KnowledgeByMap:
        known = KnowledgeByMap()
        for map_id, part in parts.items():
            self._hold(known, map_id, part, partial(self._knowledge, map_id))
        return known

    def _play(self, content: PlayFile) -> Play:
        current = self._progress(content.current)
        if vehicle := content.party.vehicle:
            self._campaign.site_ids.reserve(vehicle.id)
        return Play(
            journey=current.journey,
            knowledge=current.knowledge,
            held=self._progress(content.held) if content.held else None,
            evening=self._evening(content.evening),
            next_evening=self._evening(content.next_evening),
            **{name: getattr(content, name) for name in PLAY_VALUES},
        )

    def _progress(self, content: ProgressFile) -> Held:
        journey: Journey | None = None
        if content.journey:
            if not isinstance(content.journey, dict):
                raise Damage("a journey is not an object")
            game = game_named(str(content.journey.get("game")), self._content.definitions)
            journey = game.journey_model.model_validate(content.journey)
            if journey.map not in self._content.maps:
                raise Damage("a party is on a map that it does not hold")
        return Held(self._known(content.knowledge), journey, content.supplies)

    def _evening(self, content: EveningFile | None) -> Evening | None:
        if content is None:
            return None
        return Evening(
            self._known(content.knowledge), content.start, content.seed, content.last_step_at
        )


def _reserve(world: World, last_ids: Mapping[Any, int]) -> None:
    for name, last in last_ids.items():
        world.stores[name].ids.reserve(last)
