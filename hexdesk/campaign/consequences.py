"""What an edit of the world means for the party's knowledge."""

from collections.abc import Iterator, Sequence

from hexdesk.rules import engine
from hexdesk.rules.discovery import refresh
from hexdesk.rules.state import Play
from hexdesk.rules.view import View
from hexdesk.sight.rewording import pass_on
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.world import World

_CAN_BE_SEEN = (Topic.GROUND, Topic.SITES, Topic.PATHS, Topic.LABELS, Topic.REGIONS)


def consequences(world: World, play: Play, changes: Sequence[Change]) -> Iterator[Edit]:
    """They get what is written for them, and see what changes before their eyes."""
    for knowledge in play.memories:
        yield from pass_on(world, knowledge, changes)
    now = engine.situation(world, play)
    if now and any(change.topic in _CAN_BE_SEEN for change in changes):
        yield from refresh(View.of_party(now), now.journey.error)
