"""`info`, `convert` and `generate`, and how every command ends."""

import json
import os
import secrets
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import handout
from hexdesk.cli.arguments import command_arguments
from hexdesk.cli.play import play
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.storage.reading import Opened, open_file
from hexdesk.storage.schema import SUFFIX
from hexdesk.storage.writing import save_campaign
from hexdesk.world.catalogue import site_title
from hexdesk.world.world import Layer, World


def run(arguments: list[str]) -> int:
    options = command_arguments(arguments)
    try:
        commands = {"info": info, "convert": convert, "generate": generate, "play": play}
        commands[options.command](options)
    except Refusal as refusal:
        file = options.out if options.command == "generate" else options.file
        named = refusal if isinstance(refusal, FileProblem) else f"{file}: {refusal}"
        print("hexdesk:", *str(named).splitlines(), file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def info(options: Namespace) -> None:
    opened = open_file(options.file)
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
        print(json.dumps(_map_facts(opened)))
        return
    print(json.dumps(_hex_facts(opened.campaign.world, place)))


def _map_facts(opened: Opened) -> dict[str, Any]:
    world = opened.campaign.world
    terrain: dict[str, int] = {}
    for terrain_id, count in enumerate(np.bincount(world.layers[Layer.TERRAIN].ravel()).tolist()):
        if terrain_id and count:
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
        "skipped": opened.skipped,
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


def _writer(out: Path) -> Callable[[Campaign, Namespace], None]:
    """Asked for first, so that a wrong name is refused before any long work."""
    writers = {SUFFIX: _write_campaign, ".png": _write_picture}
    if out.suffix.lower() not in writers:
        raise FileProblem(out, f"the name must end in {' or '.join(writers)}")
    return writers[out.suffix.lower()]


def generate(options: Namespace) -> None:
    from hexdesk.world.generator.generate import generate as generate_world
    from hexdesk.world.generator.recipe import MAX_SEED, Recipe

    write, (columns, rows) = _writer(options.out), options.size
    grid = Grid(columns=columns, rows=rows).within_limits()
    seed = secrets.randbelow(MAX_SEED) if options.seed is None else options.seed
    write(Campaign(generate_world(grid, Recipe(seed=seed, shape=options.shape))), options)


def convert(options: Namespace) -> None:
    write = _writer(options.out)
    opened = open_file(options.file)
    if options.players and options.out.exists() and options.out.samefile(options.file):
        raise FileProblem(options.out, "the players' version would replace the campaign itself")
    campaign, remarks = opened.campaign, [f"{options.file}: {note}" for note in opened.skipped]
    if options.key:
        from hexdesk.formats.hexkey import merge_key

        edits, skipped = merge_key(campaign.world, options.key)
        campaign.edit("merge hex key", edits)
        remarks += (f"{options.key}: {note}" for note in skipped)
    write(campaign, options)
    for remark in remarks:
        print("hexdesk:", remark, file=sys.stderr)


def _write_campaign(campaign: Campaign, options: Namespace) -> None:
    if options.players and campaign.world.settings.backdrop:
        from hexdesk.render.players import pictured_handout

        _start_qt()
        campaign = pictured_handout(campaign)
    elif options.players:
        campaign = handout(campaign)
    save_campaign(campaign, options.out)


def _start_qt() -> None:
    """Qt is imported only by the commands that draw."""
    from PySide6.QtGui import QGuiApplication

    if not QGuiApplication.instance():
        QGuiApplication(["hexdesk", "-platform", "offscreen"])


def _write_picture(campaign: Campaign, options: Namespace) -> None:
    from hexdesk.render.picture import write_png
    from hexdesk.render.players import pictured_view, players_scene
    from hexdesk.render.scene import Scene

    _start_qt()
    scene = Scene(campaign.world)
    if options.players:
        scene = players_scene(pictured_view(campaign))
    width = options.width and max(round(options.width), 1)
    write_png(scene, options.out, hex_size=options.hex_size, width=width)
