"""`info`, and how every command ends."""

import errno
import io
import json
import os
import sys
from argparse import Namespace
from typing import Any

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.movers import movers_of
from hexdesk.cli.arguments import command_arguments
from hexdesk.cli.convert import convert, generate, open_input
from hexdesk.cli.games import game
from hexdesk.cli.maps import relations
from hexdesk.cli.pages import pages_facts
from hexdesk.cli.play import play
from hexdesk.cli.serve import serve
from hexdesk.grid.hexes import Hex
from hexdesk.storage.reading import Opened
from hexdesk.world.catalogue import site_title
from hexdesk.world.maps import outermost
from hexdesk.world.world import World


def run(arguments: list[str]) -> int:
    options = command_arguments(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot take every file's name
        sys.stdout.reconfigure(errors="backslashreplace")
    file = options.out if options.command == "generate" else options.file
    try:
        commands = {
            "info": info,
            "convert": convert,
            "generate": generate,
            "play": play,
            "game": game,
            "serve": serve,
        }
        commands[options.command](options)
        print(end="", flush=True)  # here, where a closed pipe is noticed
    except Refusal as refusal:
        named = refusal if isinstance(refusal, FileProblem) else f"{file}: {refusal}"
        print("hexdesk:", *str(named).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"hexdesk: {file}: interrupted", file=sys.stderr)
        return 130
    except OSError as error:
        # The reader has had enough, as `head` does. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def info(options: Namespace) -> None:
    opened = open_input(options)
    grid = opened.campaign.world.grid
    if options.at is not None:
        column, row = options.at
        place = grid.hex(grid.first_column + column, grid.first_row + row)
        if not grid.contains(place):
            raise Refusal(
                f"{column},{row} is not on the map, which is {grid.columns} x {grid.rows}"
            )
    elif options.hex is not None:
        place = grid.parse(options.hex)
    else:
        print(json.dumps(pages_facts(opened.campaign) if options.pages else _map_facts(opened)))
        return
    print(json.dumps(_hex_facts(opened.campaign.world, place)))


def _map_facts(opened: Opened) -> dict[str, Any]:
    world = opened.campaign.world
    terrain: dict[str, int] = {}
    for terrain_id, count in world.terrain_counts().items():
        name = world.terrains[terrain_id].name
        terrain[name] = terrain.get(name, 0) + count
    return {
        "orientation": world.grid.orientation,
        "columns": world.grid.columns,
        "rows": world.grid.rows,
        "terrain": terrain,
        "sites": len(world.sites),
        "paths": len(world.paths),
        "labels": len(world.labels),
        "movers": len(movers_of(opened.campaign, [outermost(opened.campaign.maps, world.id)])),
        "maps": list(opened.campaign.map_names.values()),
        **relations(opened.campaign),
        "parties": list(opened.campaign.names_of_parties.values()),
        "skipped": opened.skipped,
        "readings": opened.readings,
    }


def _hex_facts(world: World, place: Hex) -> dict[str, Any]:
    terrain = world.terrain_at(place)
    return {
        "hex": world.grid.number(place),
        "terrain": terrain.name if terrain else None,
        "elevation": world.elevation_at(place),
        "notes": world.key_at(place).notes,
        "sites": [
            {"name": site_title(site)}
            | site.model_dump(mode="json", include={"sextant", "kind", "visibility", "notes"})
            for site in world.sites.at(place).values()
        ],
    }
