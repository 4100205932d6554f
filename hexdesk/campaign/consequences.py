"""What an edit of the world means for the party's knowledge."""

from collections.abc import Iterator, Sequence

from hexdesk.rules import engine
from hexdesk.rules.contents import Contents
from hexdesk.rules.discovery import refresh
from hexdesk.rules.movers.sighting import follow_movers
from hexdesk.rules.view import View
from hexdesk.sight.rewording import pass_on, reworded
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.grouping import members_in_step
from hexdesk.world.maps import with_descendants

_CAN_BE_SEEN = (Topic.GROUND, Topic.SITES, Topic.PATHS, Topic.LABELS, Topic.STAMPS, Topic.REGIONS)
_MOVE_MOVERS = (Topic.MOVERS, Topic.EVENTS)


def groups_in_step(contents: Contents, changes: Sequence[Change]) -> Iterator[Edit]:
    """It comes before `consequences`, so that no party glimpses what a layer keeps from them."""
    for map_id in sorted({change.map for change in changes if change.map} & set(contents.maps)):
        here = [change for change in changes if change.map == map_id]
        yield from members_in_step(contents.worlds[map_id], here)


def consequences(contents: Contents, party_id: int, changes: Sequence[Change]) -> Iterator[Edit]:
    """Every party gets what is written for players. The one in play sees what is in its view.

    The others are at other moments, and see it when they next take a step.
    """
    for map_id in sorted({change.map for change in changes if change.map} & set(contents.maps)):
        world, here = contents.worlds[map_id], [at for at in changes if at.map == map_id]
        for knowledge in contents.memories(map_id):
            yield from pass_on(world, knowledge, here)
        journey = contents.parties[party_id].journey if party_id in contents.parties else None
        seen = journey and journey.map == map_id and any(at.topic in _CAN_BE_SEEN for at in here)
        if seen and (now := engine.situation(contents, party_id)):
            yield from refresh(View.of_party(now), now.standpoint)
    for key in {key for change in changes if change.topic is Topic.MOVERS for key in change.keys}:
        yield from _reword_mover(contents, key)
    moved = party_id in contents.parties and any(at.topic in _MOVE_MOVERS for at in changes)
    if moved and (now := engine.situation(contents, party_id)):
        yield from follow_movers(now)


def _reword_mover(contents: Contents, key: int) -> Iterator[Edit]:
    if mover := contents.movers.get(key):
        for map_id in with_descendants(contents.maps, mover.map):
            for knowledge in contents.memories(map_id):
                if mark := knowledge.movers.get(key):
                    site = reworded(mark.site, mover.as_site(mark.site.hex))
                    yield knowledge.movers.put(key, mark.but(site=site))
