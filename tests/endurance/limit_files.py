"""For `limits.py`: each stated limit that a file can reach, and how to make a file of any size."""

import gzip
import io
import json
import zipfile
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import yaml
from openpyxl import Workbook
from PIL import Image

from hexdesk.base import limits
from hexdesk.base.bundled import RESOURCES
from hexdesk.campaign.campaign import Campaign
from tests.formats import writers
from tests.formats.tiled_maps import encoded, layer, tmj, tmx
from tests.support import DATA, even_world, fingerprint

MB = 2**20
VALE = str(DATA / "vale.txt")
PLAY = "play", VALE, "--seed", "1"  # which is given the file as its input
INFO, SAVE = ("info", "{file}"), ("convert", "{file}", "{out}.hexdesk")


class Limit(NamedTuple):
    most: int
    named: str  # in the refusal
    file: str
    make: Callable  # takes a count, and gives a file's contents, or a folder's by name
    command: tuple[str, ...] = INFO
    step: int = 1  # the least by which it can be passed
    junk: bool = False  # it may be refused at the limit too
    partly: bool = False  # past it, what is within it is still read


def added(option, *more):
    return "convert", VALE, "{out}.hexdesk", option, "{file}", *more


def as_plan():
    return *added("--plan", "--site", "Shrine"), "--key", str(DATA / "vale.csv")


def counted(most, named, file, make, *, junk=False):
    """Near the limit, since the file around what is made has some of what is counted."""
    return Limit(most - SPARE, named, file, make, step=2 * SPARE, junk=junk)


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def each(count, item, first=1):
    return {key: item(key) for key in range(first, first + count)}


def campaign(member="campaign.json", size=8, **fields):
    """A small one, with these fields in a member."""
    members = fingerprint(Campaign(even_world(size=size)))
    return zipped(members | {member: json.dumps(json.loads(members[member]) | fields)})


def saved(most, make, named=""):
    """pydantic words most limits of a campaign's file."""
    return Limit(most, named or str(most), "a.hexdesk", make, SAVE)


def with_maps(count, entry=lambda key: {}):
    members = fingerprint(Campaign(even_world(size=8)))
    part = zipped({name: members[name] for name in members if name.startswith(("world", "layers"))})
    content = json.loads(members["campaign.json"]) | {
        "maps": each(count, lambda key: {"name": f"Map {key}", **entry(key)}),
        "worlds": each(count - 1, lambda key: {"name": "parts/a.zip"}, 2),
    }
    return zipped(members | {"parts/a.zip": part, "campaign.json": json.dumps(content)})


def with_parties(count):
    party = each(count, lambda key: {"party": {}, "current": {"journey": None}})
    return campaign(parties=party, party_names=each(count, lambda key: f"Party {key}"))


def with_party(**fields):
    return campaign(parties={1: {"party": fields, "current": {"journey": None}}})


def mover(hexes=1, legs=1):
    route = [[1, step % 2] for step in range(hexes)]
    return {"legs": [{"begins": leg, "hexes": route} for leg in range(legs)]}


def pin(key):
    return {"hex": [1, 1], "number": key}


def with_stamps(count):
    """Five to a hex, at the limit."""
    grid = even_world(size=100).grid
    places = (grid.hex(at % 100 + 1, at // 100 % 100 + 1) for at in range(count))
    stamps = {
        key: {"hex": place, "art": "oak", "angle": key % 180, "size": 1 + key % 3}
        for key, place in enumerate(places, 1)
    }
    return campaign("world.json", 100, stamps=stamps)


def with_path_kinds(count):
    kinds = [{"id": key, "name": f"Kind {key}"} for key in range(count)]
    return campaign("world.json", settings={"path_kinds": kinds})


def stocking_calls(count):
    row = f"Now: {'[Beast]' * count}"
    return f"Stock situations:\n{row}\n{row}.\n\nBeast:\n{{a/b}}\n{{c/d}}\n"


def way(key):
    return {"id": f"way {key}", "name": f"Way {key}"}


def grid_of_cells(count):
    """Azgaar's plainest export."""
    points = [[at % 500 * 2 + 1, at // 500 * 2 + 1] for at in range(count)]
    cells = {"cells": [{"h": 30, "t": 2, "temp": 9, "prec": 9}] * count, "points": points}
    return json.dumps({"info": {"mapName": "Wide"}, "cells": cells})


def page(key, **fields):
    return {"name": f"Page {key}", "notes": f"See [[Page {key + 1}]].", **fields}


def with_calendar(field, item):
    months = [{"name": "Long", "days": 1000}] * 12
    return lambda count: campaign(
        calendar={"months": months, field: list(each(count, item).values())}
    )


def game(**fields):
    return json.dumps(yaml.safe_load((RESOURCES / "games/free.yaml").read_bytes()) | fields)


def padded(text, filler):
    """To a size in bytes, with what its reader must go through."""
    return lambda size: (text + filler * (size // len(filler) + 1))[:size]


def square_map(side):
    data = f'<data encoding="base64" compression="zlib">{encoded([1] * side**2, "zlib")}</data>'
    return tmx(layer([], data, width=side, height=side), width=side, height=side)


def in_tiled(junk):
    return tmx(layer([1] * 6), junk)


def with_attributes(count):
    return in_tiled("<a " + " ".join(f'b{at}=""' for at in range(count)) + "/>")


def with_cell_tags(count):
    """Tiled's oldest form has a tag for each cell."""
    size, cells = {"width": 2000, "height": count // 2000}, '<tile gid="1"/>' * 2000
    return tmx(layer([], f"<data>{cells * size['height']}</data>", **size), **size)


def with_objects(count):
    inn = '<object name="Inn" x="16" y="14"/>'
    return in_tiled(f"<objectgroup>{inn * count}</objectgroup>")


def in_worldographer(junk):
    return writers.wxx_text(writers.tiles(3, 2), more=junk)


def in_json(count, item):
    return f'{tmj({"data": [1] * 6})[:-1]}, "junk": [{f"{item}," * count}0]}}'


def picture(width, height):
    Image.new("1", (width, height)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@cache
def _workbook():
    book = Workbook()
    for row in (["hex", "terrain"], ["0101", "forest"]):
        book.active.append(row)
    book.save(stream := io.BytesIO())
    with zipfile.ZipFile(stream) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def in_workbook(part, before, item, count):
    """The numbers keep it from packing tighter than a real one."""
    junk = "".join(item.format(at) for at in range(count))
    return zipped(_workbook() | {part: _workbook()[part].replace(before, junk + before, 1)})


def in_campaign(count):
    members = fingerprint(Campaign(even_world(size=8)))
    junk = members["world.json"].replace('"layers":[', f'"layers":[{"0," * count}')
    return zipped(members | {"world.json": junk})


def table(rows):
    return "".join(f"{at},Wolf {at}\n" for at in range(1, rows + 1))


TRIANGLE = [[0, 0], [9, 0], [0, 9]]
ARRIVAL = {"effect": {"action": "remove", "map": 1, "site": 1}}
SHEET = "xl/worksheets/sheet1.xml"
CALENDAR = (DATA / "calendars/simple.json").read_text("utf-8")
FILE, SPARE = limits.MAX_FILE_BYTES, 1000
JUNK = '<a b="cd" e="fg"/>'
LIMITS = {
    "side": Limit(
        limits.MAX_SIDE**2, "4,096", "a.tmx", lambda n: square_map(round(n**0.5)), step=9000
    ),
    "file-junk": Limit(FILE, "512 MB", "a.txt", padded("", "lorem ipsum, 12\n"), junk=True),
    "binary-junk": Limit(
        FILE, "512 MB", "a.csv", lambda n: bytes(range(256)) * (n // 256), step=256, junk=True
    ),
    "gzip-junk": Limit(
        FILE,
        "512 MB",
        "a.wxx",
        lambda n: gzip.compress(padded(in_worldographer("")[:-7], "junk")(n).encode(), 1),
        junk=True,
    ),
    "xml-junk": counted(5_000_000, "XML tags", "a.tmx", lambda n: in_tiled(JUNK * n), junk=True),
    "xml-foreign-tags": counted(200_000, "200,000", "a.wxx", lambda n: in_worldographer(JUNK * n)),
    "xml-foreign-attributes": counted(1_000_000, "1,000,000", "a.tmx", with_attributes),
    "xml-tags": counted(5_000_000, "5,000,000", "a.tmx", with_cell_tags),
    "tiled-objects": counted(500_000, "500,000", "a.tmx", with_objects),
    "json-objects": counted(1_000_000, "1,000,000", "a.tmj", partial(in_json, item='{"a":1}')),
    "json-texts": counted(5_000_000, "5,000,000", "a.tmj", partial(in_json, item='"ab"')),
    "json-values": counted(70_000_000, "70,000,000", "a.tmj", partial(in_json, item="1")),
    "key-junk": Limit(
        FILE, "512 MB", "a.csv", padded("", "lorem ipsum, x\n"), added("--key"), junk=True
    ),
    "campaign-junk": Limit(
        1_000_000 - SPARE, "the limit", "a.hexdesk", in_campaign, step=100_000, junk=True
    ),
    "campaign-bytes": Limit(
        FILE - MB,
        "512 MB",
        "a.hexdesk",
        lambda n: campaign(
            "world.json", settings={"title": "x"}, key=[[[1, 1], {"notes": "a" * n}]]
        ),
        step=2 * MB,
    ),
    "sheet-junk": counted(
        200_000, "200,000", "a.xlsx", partial(in_workbook, SHEET, "</sheetData>", '<a b="{}"/>')
    ),
    "sheet-styles": counted(
        200_000,
        "200,000",
        "a.xlsx",
        partial(in_workbook, "xl/styles.xml", "</cellXfs>", '<xf xfId="{}"/>'),
    ),
    "columns": Limit(
        1024,
        "1,024",
        "a.csv",
        lambda n: (
            "hex,terrain"
            + "".join(f",c{at}" for at in range(n - 2))
            + f"\n0101,forest{',x' * (n - 2)}" * 100
        ),
    ),
    "tables-junk": Limit(
        16 * MB,
        "16 MB",
        "a.md",
        padded("# T\n", "Wolves *howl* at [the moon], 1d6 of them a night.\n" * 99 + "\n"),
        added("--tables"),
        junk=True,
    ),
    "tables": Limit(
        2000,
        "2,000",
        "a.md",
        lambda n: "".join(
            f"# T{at}\n| d2 | R |\n|-|-|\n| 1 | [T{at + 1}] |\n| 2 | b |\n\n" for at in range(n)
        ),
        added("--tables"),
    ),
    "table-rows": Limit(
        200_000,
        "200,000",
        "a",
        lambda n: {f"{at}.csv": "d1000,R\n" + table(1000) for at in range(n // 1000)},
        added("--tables"),
        step=1000,
        partly=True,
    ),
    "game-junk": Limit(
        limits.MAX_DEFINITION_BYTES,
        "512 KB",
        "a.yaml",
        padded("id: a\nchecks:\n", "- a: [b]\n"),
        added("--game"),
        junk=True,
    ),
    "game-tables": Limit(
        limits.MAX_RULES,
        "200",
        "a.yaml",
        lambda n: game(
            tables=[
                {"name": f"t{at}", "die": "luck", "rows": [{"low": 1, "high": 6}] * 6}
                for at in range(n)
            ]
        ),
        added("--game"),
    ),
    "calendar-bytes": Limit(
        32 * MB,
        "32 MB",
        "a.json",
        padded(CALENDAR.encode("ascii", "replace").decode(), " "),
        added("--calendar"),
    ),
    "note-bytes": Limit(
        limits.MAX_NOTE_BYTES,
        "8 MB",
        "a",
        lambda n: {
            "Odo.md": padded("", "See [[Odo]], *who* has `it`.\n\n")(n),
            "0101.md": "---\nterrain: forest\n---\n",
        },
    ),
    "vault-files": Limit(
        limits.MAX_VAULT_FILES,
        "100,000",
        "a",
        lambda n: (
            {"0101.md": "---\nterrain: forest\n---\n"}
            | {
                f"Note {chr(97 + at % 26)}{at}.{'png' if at % 10 else 'md'}": "See [[0101]]."
                for at in range(n - 1)
            }
        ),
    ),
    "picture": Limit(
        limits.MAX_PICTURE_PIXELS,
        "256 megapixels",
        "a.png",
        lambda n: picture(16_000, n // 16_000),
        as_plan(),
        step=16_000,
    ),
    "plan-side": Limit(
        limits.MAX_PLAN_SIDE,
        "32,000",
        "a.png",
        lambda n: picture(n, 500),
        as_plan(),
    ),
    "maps": saved(limits.MAX_MAPS, with_maps),
    "map-depth": saved(
        limits.MAX_MAP_DEPTH,
        lambda n: with_maps(n, lambda key: {"parent": key - 1, "site": key} if key > 1 else {}),
    ),
    "rooms": saved(
        limits.MAX_ROOMS,
        lambda n: campaign("world.json", rooms=each(n, lambda key: {"polygons": [[TRIANGLE]]})),
    ),
    "pins": saved(limits.MAX_PINS, lambda n: campaign("world.json", sites=each(n, pin))),
    "stamps": saved(limits.MAX_STAMPS, with_stamps),
    "stamps-drawn": Limit(
        limits.MAX_STAMPS,
        "50000",
        "a.hexdesk",
        with_stamps,
        ("convert", "{file}", "{out}.png"),
    ),
    "layers": saved(
        limits.MAX_GROUPS,
        lambda n: campaign("world.json", groups=each(n, lambda key: {"name": f"L{key}"})),
    ),
    "path-kinds": saved(limits.MAX_PATH_KINDS, with_path_kinds),
    "name-offset": saved(
        limits.MAX_NAME_OFFSET,
        lambda n: campaign("world.json", sites={1: pin(1) | {"lettering": {"offset": [n, n]}}}),
    ),
    "stocking-calls": Limit(
        limits.MAX_STOCK_CALLS,
        "1,000",
        "a.txt",
        stocking_calls,
        added("--tables", "--stock", "--seed", "1"),
    ),
    "table-files": Limit(
        5000,
        "5,000",
        "a",
        lambda n: {"a.csv": "d2,R\n" + table(2)} | {f"{at}.md": "Prose." for at in range(n - 1)},
        added("--tables"),
    ),
    "ways": saved(
        limits.MAX_WAYS_OF_TRAVEL,
        lambda n: campaign(ways=[{"id": "foot", "name": "Foot"}, *each(n - 1, way).values()]),
    ),
    "games": saved(
        limits.MAX_DEFINITIONS,
        lambda n: campaign(
            definitions={f"g{at}": json.loads(game(id=f"g{at}")) for at in range(n)}
        ),
    ),
    "world-cells": Limit(limits.MAX_SOURCE_CELLS, "250,000", "a.json", grid_of_cells),
    "dice": Limit(limits.MAX_DICE, "1,000", "a.txt", "roll {}d6".format, PLAY),
    "stay": Limit(
        limits.MAX_STAY, "40,000", "a.txt", "start 0105 hexy\nstay {} lodged".format, PLAY
    ),
    "parties": saved(limits.MAX_PARTIES, with_parties),
    "pages": saved(limits.MAX_ARTICLES, lambda n: campaign(articles=each(n, page))),
    "page-name": saved(
        limits.MAX_PAGE_NAME, lambda n: campaign(articles={1: page(1, name="a" * n)})
    ),
    "tags": saved(
        limits.MAX_TAGS,
        lambda n: campaign(articles={1: page(1, tags=[f"t{at}" for at in range(n)])}),
    ),
    "movers": saved(limits.MAX_MOVERS, lambda n: campaign(movers=each(n, lambda key: mover(20)))),
    "mover-route": saved(limits.MAX_MOVER_ROUTE, lambda n: campaign(movers={1: mover(n)})),
    "mover-legs": saved(limits.MAX_MOVER_LEGS, lambda n: campaign(movers={1: mover(100, n)})),
    "mover-arrivals": saved(
        limits.MAX_MOVER_ARRIVALS,
        lambda n: campaign(movers={1: mover() | {"arrivals": [ARRIVAL] * n}}),
    ),
    "prepared-maps": saved(
        limits.MAX_PREPARED_MAPS,
        lambda n: campaign(prepared_maps=each(n, lambda key: {"name": f"M{key}"})),
    ),
    "prepared-hexes": saved(
        limits.MAX_PREPARED_HEXES,
        lambda n: campaign(
            prepared_maps={1: {"name": "M", "hexes": [[at // 300, at % 300, 1] for at in range(n)]}}
        ),
        "100,000",
    ),
    "events": saved(
        limits.MAX_EVENTS,
        lambda n: campaign(events=each(n, lambda key: {"day": key, "text": "Fair"})),
    ),
    "event-text": saved(
        limits.MAX_EVENT_TEXT, lambda n: campaign(events={1: {"day": 1, "text": "a" * n}})
    ),
    "quests": saved(limits.MAX_QUESTS, lambda n: with_party(quests=[{"text": "Find Odo"}] * n)),
    "months": saved(
        limits.MAX_MONTHS, with_calendar("months", lambda key: {"name": f"M{key}", "days": 1000})
    ),
    "leap-rules": saved(
        limits.MAX_LEAP_RULES,
        with_calendar("leaps", lambda key: {"month": 0, "every": 2 + key % 9, "days": -1}),
    ),
    "weekdays": saved(limits.MAX_WEEKDAYS, with_calendar("weekdays", lambda key: f"Day {key}")),
    "seasons": saved(
        limits.MAX_SEASONS,
        with_calendar(
            "seasons", lambda key: {"name": f"S{key}", "plays_as": "spring", "month": 0, "day": key}
        ),
    ),
    "moons": saved(
        limits.MAX_MOONS, with_calendar("moons", lambda key: {"name": f"M{key}", "cycle": key})
    ),
}
