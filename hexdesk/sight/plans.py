"""What a party knows of a plan: the part that is opened, and the pins and labels in it."""

from collections.abc import Iterator
from typing import Any

from hexdesk.sight.appearance import site_as_seen
from hexdesk.sight.knowledge import Finding, Knowledge, as_seen, minute_of
from hexdesk.world.changes import Edit
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import point_of
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import World


def meant_for_players(pin: Site) -> bool:
    """A key's own names give too much away, so a pin appears only under a name for players."""
    return bool(pin.player_name) and pin.visibility is Visibility.ORDINARY


def look_at_plan(world: World, knowledge: Knowledge, moment: float) -> Iterator[Edit]:
    """See the pins and labels of the opened part as they are now."""
    opened, grid, found = knowledge.opened_part, world.grid, knowledge.found
    if not opened:
        return
    pins: dict[int, Finding | None] = {
        key: None for key, old in found.items() if opened.contains(point_of(grid, old.site))
    }
    for key, pin in world.sites.items():
        if (key in found or meant_for_players(pin)) and opened.contains(point_of(grid, pin)):
            seen = Finding(site=site_as_seen(pin), reached=True, seen_at=minute_of(moment))
            pins[key] = found[key] if key in found and found[key].site == seen.site else seen
    yield found.put_many(pins)
    labels: dict[int, Any] = dict.fromkeys(_labels_in(world, knowledge, opened))
    for key, label in world.labels.items():
        if not label.gm_only and opened.contains(point_of(grid, label)):
            labels[key] = as_seen(label)
    yield knowledge.labels.put_many(labels)


def forget_part(world: World, knowledge: Knowledge, part: Outline) -> Iterator[Edit]:
    yield knowledge.set_opened(knowledge.opened_part - part)
    found = knowledge.found.items()
    yield knowledge.found.remove_many(
        [key for key, at in found if part.contains(point_of(world.grid, at.site))]
    )
    yield knowledge.labels.remove_many(_labels_in(world, knowledge, part))


def _labels_in(world: World, knowledge: Knowledge, part: Outline) -> list[int]:
    labels = knowledge.labels.items()
    return [key for key, seen in labels if part.contains(point_of(world.grid, seen.label))]
