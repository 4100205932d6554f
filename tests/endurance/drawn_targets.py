"""Sound files with stamps, layers, own kinds of path and lettering, for `targets.py`."""

import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.export.job import Job, Options
from hexdesk.export.tiled import write_tiled
from hexdesk.formats.registry import import_map
from hexdesk.grid.grid import Grid
from hexdesk.render.scene import Scene
from hexdesk.storage.writing import save_campaign
from hexdesk.world.groups import Group
from hexdesk.world.path_kinds import EXAMPLES, kind_fields, new_kind
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, Lettering, Region, Site
from hexdesk.world.things import Path as Way
from hexdesk.world.world import Layer, World
from tests.formats.tiled_maps import LAND, layer, tmx
from tests.support import add, noise, png

LETTERS = {"size": 2, "angle": 20, "curve": 40, "font": "sans", "colour": "#803030", "spacing": 0.2}
LINKED = {
    "land.tsx": LAND.replace('firstgid="1"', ""),
    "inn.tx": '<template><object name="Inn" type="inn" width="32" height="28"><properties>'
    '<property name="height" type="int" value="50"/></properties></object></template>',
}


def drawn_world():
    """It has little else, and every field is set, so that nearly each change falls on one."""
    world = World.new(Grid(columns=4, rows=4), "grassland")
    at, lettering = world.grid.hex, Lettering(offset=(1, 1), **LETTERS)
    add(world.groups, Group(name="Ships", locked=True))
    add(world.groups, Group(name="Plot", hidden=True, gm_only=True))
    placed = {"hex": at(2, 2), "offset": (0.2, 0.3), "size": 2, "angle": 40, "group": 1}
    add(world.stamps, Stamp(art="ship", variant=1, flipped=True, depth=1, **placed))
    add(world.stamps, Stamp(picture=world.add_picture(png(noise(Random(1), 3, 3))), **placed))
    add(world.labels, Label(text="Wolds", **placed | LETTERS))
    add(world.labels, Label(text="Trap", hex=at(1, 1), group=2, gm_only=True, secret_by_group=True))
    add(world.sites, Site(hex=at(2, 2), name="Ely", kind="town", lettering=lettering))
    world.layers[Layer.REGION].fill(add(world.regions, Region(name="Fen", lettering=lettering)))
    kinds = [new_kind(name).but(id=key) for key, name in enumerate(list(EXAMPLES)[:2], 1)]
    world.settings = world.settings.but(path_kinds=kinds)
    for column, kind in enumerate(kinds, 2):
        hexes = [at(column, row) for row in (1, 2, 3)]
        add(world.paths, Way(hexes=hexes, name="Long", lettered=True, group=1, **kind_fields(kind)))
    return world


def drawn_campaign():
    """The party has seen it, so its memory holds the same kinds of thing."""
    campaign = Campaign(world := drawn_world())
    campaign.step(start_step("hexy", world.grid.hex(2, 2), 1))
    with tempfile.TemporaryDirectory() as scratch:
        save_campaign(campaign, file := Path(scratch, "drawn.hexdesk"))
        return {file.name: file.read_bytes()}


def export_to_tiled(world, file):
    write_tiled(Job(Scene(world), file, Options(hex_size=16)))


@cache
def own_tiled_files():
    """Both syntaxes, and the picture of their tiles."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("own.tmx", "own.tmj"):
            export_to_tiled(drawn_world(), Path(scratch, name))
        return {at.name: at.read_bytes() for at in sorted(Path(scratch).iterdir())}


def own_tiled_maps():
    return {name: data for name, data in own_tiled_files().items() if name.startswith("own")}


def beside_its_tiles(path):
    for name, data in own_tiled_files().items():
        path.with_name(name).write_bytes(data)
    return Campaign(import_map(path).world)


def in_a_map(path):
    """One that names the file as its tile set and as an object's template."""
    inn = f'<objectgroup><object template="{path.name}" x="16" y="14"/></objectgroup>'
    tileset = f'<tileset firstgid="1" source="{path.name}"/>' if path.suffix == ".tsx" else LAND
    (file := path.with_name("linking.tmx")).write_text(tmx(layer([1, 3] * 3), inn, tileset=tileset))
    return Campaign(import_map(file).world)


def export_again(campaign, folder):
    with suppress(Refusal):
        export_to_tiled(campaign.world, folder / "again.tmj")
