"""Looking at what a key has made of a map."""

from pathlib import Path

from hexdesk.formats.hexkey import merge_key
from hexdesk.grid.grid import Grid
from hexdesk.world.changes import Transaction
from hexdesk.world.world import World

KEYS = Path(__file__).parent.parent / "data" / "keys"


def merged(path):
    """Onto grassland. Gives the world, and the report as one string."""
    world = World.new(Grid(columns=9, rows=9), "grassland")
    edits, remarks = merge_key(world, path)
    Transaction().apply_all(edits)
    assert not any(edit.apply() for edit in merge_key(world, path)[0]), "not repeatable"
    return world, "\n".join(remarks)


def terrain(world, number):
    return world.terrain_at(world.grid.parse(number))


def notes(world):
    return {world.grid.number(place): key.notes for place, key in world.key.items()}


def visibilities(world):
    return {site.name: site.visibility for site in world.sites.values()}


def paths(world):
    return [
        (path.kind, path.name, *sorted(map(world.grid.number, path.hexes)))
        for path in world.paths.values()
    ]
