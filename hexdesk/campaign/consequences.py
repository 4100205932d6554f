"""What an edit of the world means for the party's knowledge."""

from collections.abc import Iterator, Sequence

from hexdesk.rules import engine
from hexdesk.rules.contents import Contents
from hexdesk.rules.discovery import refresh
from hexdesk.rules.view import View
from hexdesk.sight.rewording import pass_on
from hexdesk.world.changes import Change, Edit, Topic

_CAN_BE_SEEN = (Topic.GROUND, Topic.SITES, Topic.PATHS, Topic.LABELS, Topic.REGIONS)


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
