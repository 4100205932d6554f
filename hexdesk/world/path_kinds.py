"""The kinds of path that the GM has made: listing them, changing them and pasting them."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.world.changes import Edit
from hexdesk.world.maps import Maps, outermost, with_descendants
from hexdesk.world.paths import check_kind_count
from hexdesk.world.things import OwnKind, Path, PathKind
from hexdesk.world.world import World

# To start from, by name.
EXAMPLES: dict[str, dict[str, Any]] = {
    "Railway": {"line": "railway", "counts_as": PathKind.ROAD, "along": 0.25},
    "Wall": {"line": "wall", "colour": "#5c5650", "across": 2},
    "Sea lane": {"line": "dashed", "colour": "#17456e", "width": 0.75, "counts_as": PathKind.TRAIL},
    "Ley line": {"line": "dotted", "colour": "#0f8f8a", "width": 1.25},
    "Pilgrims' way": {"line": "dash and dot", "colour": "#a3321f", "counts_as": PathKind.TRAIL},
    "Canal": {"line": "double", "colour": "#2a6f9e", "counts_as": PathKind.RIVER},
}


def new_kind(name: str) -> OwnKind:
    """Its id is random, so that no party's memory of a deleted kind can take on its look."""
    return OwnKind(id=secrets.randbits(48), name=name, **EXAMPLES.get(name, {}))


def own_kinds(world: World) -> dict[int, OwnKind]:
    """By id: those made on the map, and then those that paths have brought to it."""
    kinds = {own.id: own for own in world.settings.path_kinds}
    for way in sorted(way for way in world.paths.masks if way.own):
        if way.own:
            kinds.setdefault(way.own.id, way.own)
    return kinds


def kind_names(world: World, stock: Sequence[PathKind]) -> dict[PathKind | OwnKind, str]:
    """For a list to choose from."""
    names: dict[PathKind | OwnKind, str] = {kind: kind.capitalize() for kind in stock}
    names.update((own, own.name) for own in own_kinds(world).values())
    return names


def kind_fields(kind: PathKind | OwnKind) -> dict[str, Any]:
    """Those of a path of this kind."""
    if isinstance(kind, OwnKind):
        return {"kind": kind.counts_as, "own": kind}
    return {"kind": kind, "own": None}


def edit_own_kinds(
    maps: Maps, worlds: Mapping[int, World], map_id: int, kinds: Sequence[OwnKind]
) -> Iterator[Edit]:
    """Maps of the same land at other scales follow, or they would be found to differ."""
    edited = dict.fromkeys(own_kinds(worlds[map_id])) | {own.id: own for own in kinds}
    yield from set_own_kinds(worlds[map_id], kinds)
    root = outermost(maps, map_id)
    for key in with_descendants(maps, root):
        if key != map_id and outermost(maps, key) == root:
            theirs = own_kinds(worlds[key])
            if theirs.keys() & edited.keys():
                kept = (edited.get(own.id, own) for own in theirs.values())
                yield from set_own_kinds(worlds[key], list(filter(None, kept)))


def set_own_kinds(world: World, kinds: Sequence[OwnKind]) -> Iterator[Edit]:
    """The paths of a kind change with it, and are deleted with it."""
    _check(kinds)
    by_id = {own.id: own for own in kinds}
    yield world.paths.put_many(
        {
            key: path.model_copy(update=kind_fields(own)) if own else None
            for key, path in world.paths.items()
            if path.own and (own := by_id.get(path.own.id)) != path.own
        }
    )
    yield world.set_settings(world.settings.but(path_kinds=tuple(kinds)))


def adopted(world: World, paths: list[Path]) -> list[Path]:
    """Paths from elsewhere take the map's version of their kind, or else its namesake."""
    kinds = own_kinds(world)
    by_name = {own.name.casefold(): own for own in kinds.values()}
    matches = {
        own: kinds.get(own.id) or by_name.get(own.name.casefold(), own)
        for own in {path.own for path in paths if path.own}
    }
    check_kind_count(len(kinds.keys() | {own.id for own in matches.values()}))
    return [at.model_copy(update=kind_fields(matches[at.own])) if at.own else at for at in paths]


def _check(kinds: Sequence[OwnKind]) -> None:
    check_kind_count(len(kinds))
    names = [*PathKind, *(own.name.casefold() for own in kinds)]
    for own in kinds:
        if names.count(own.name.casefold()) > 1:
            raise Refusal(f"two kinds of path are called {own.name}")
