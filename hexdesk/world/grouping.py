"""Edits of a map's groups, and keeping their members as secret as they are."""

from collections.abc import Iterator, Sequence
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_GROUPS
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.groups import Group, Grouped
from hexdesk.world.store import Store
from hexdesk.world.world import World


def grouped_stores(world: World) -> tuple[Store[int, Any], ...]:
    return world.stamps, world.labels, world.paths


def add_group(world: World, name: str) -> Edit:
    if len(world.groups) >= MAX_GROUPS:
        raise Refusal(f"a map can have {MAX_GROUPS} layers")
    return world.groups.add_many([Group(name=name)])


def members_in_step(world: World, changes: Sequence[Change]) -> Iterator[Edit]:
    """What follows from one command's changes to this map."""
    regrouped = any(change.topic is Topic.GROUPS for change in changes)
    for store in grouped_stores(world):
        written = (at.replaced or () for at in changes if at.topic is store.topic)
        keys = store if regrouped else {key for keys in written for key in keys if key in store}
        yield store.put_many({key: _in_step(world, store[key]) for key in keys})


def _in_step(world: World, thing: Grouped) -> Grouped:
    """Deleting a group gives away none of its secrets."""
    group = world.groups.get(thing.group) if thing.group else None
    if thing.group and group is None:
        return thing.ungrouped()
    if group and group.gm_only:
        return thing if thing.gm_only else thing.but(gm_only=True, secret_by_group=True)
    return thing.but(gm_only=False, secret_by_group=False) if thing.secret_by_group else thing
