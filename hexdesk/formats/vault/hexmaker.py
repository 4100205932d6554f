"""A map note of Hexmaker, the Obsidian plugin: its properties, and tables of hexes and paths."""

import re
from collections.abc import Iterator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_LAYER_ID, MAX_NAME
from hexdesk.base.markdown.links import split_at_links
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.files.detection import require_text
from hexdesk.formats.files.source import Source
from hexdesk.formats.hexkey.names import described_level, without_tags
from hexdesk.formats.hexkey.secrecy import strictest
from hexdesk.formats.imported import Imported, Report, gathered_key, on_line, quoted
from hexdesk.formats.text import markdown
from hexdesk.formats.vault.hex_notes import paths_along
from hexdesk.formats.vault.note import Note
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.world.things import MapSettings, Path, Region, Site, Visibility
from hexdesk.world.world import Layer, World, numbered

Cells = dict[str, str]  # by heading, in lower case

_STOP = re.compile(r"(-?\d{1,5}) ?[_,] ?(-?\d{1,5})")
_TITLE = re.compile(r"(?m)^# +(.+)")
_READ = ("hex", "name", "terrain", "icon", "gm icons", "region", "locked")
_READINGS = {"flat": "Flat-topped hexes", "pointy": "Pointy-topped hexes"}


def map_title(note: Note) -> str:
    heading = _TITLE.search(note.body)
    title = note.get("display-name") or (heading[1] if heading else note.stem.strip("_"))
    return " ".join(title.split())[:MAX_NAME].strip()


def read_map(source: Source) -> Imported:
    """Whether hexes are flat or pointy is a setting of the plugin, which the note does not hold."""
    require_text(source)
    taken = source.reading if source.reading in _READINGS else "flat"
    imported = hexmaker_map(Note(source.path.name, source.text), Orientation(taken))
    imported.readings = {taken: _READINGS[taken]} | _READINGS
    return imported


def hexmaker_map(note: Note, orientation: Orientation) -> Imported:
    grid, report = _grid(note, orientation), Report()
    palette, terrain = PaletteBuilder(report), Layer.TERRAIN.empty(grid)
    if base := _words(note.get("base-terrain")):
        terrain.fill(palette.id_of(base))
    regions: dict[str, int] = {}
    in_region, sites, notes = Layer.REGION.empty(grid), list[Site](), list[tuple[Hex, str]]()
    rows = list(_rows(note))
    for line, cells in (row for row in rows if "hex" in row[1] and "anchors" not in row[1]):
        stop = _STOP.fullmatch(cells["hex"])
        place = grid.hex(int(stop[1]), int(stop[2])) if stop else None
        if place is None or not grid.contains(place):
            report.add("Rows for no hex of the map, left out", on_line(line, cells["hex"]))
            continue
        if name := _words(cells.get("terrain", "")):
            terrain[grid.cell(place)] = palette.id_of(name)
        if (name := _words(cells.get("region", ""))) and len(regions) < MAX_LAYER_ID:
            in_region[grid.cell(place)] = regions.setdefault(name, len(regions) + 1)
        sites += _sites(place, cells)
        notes += (
            (place, text if heading == "notes" else f"{heading.capitalize()}: {text}")
            for heading, text in cells.items()
            if text and heading not in _READ
        )
    read = {line for line, cells in rows if cells.keys() & {"hex", "type", "anchors"}}
    for line, text in enumerate(note.text.split("\n"), 1):
        if line not in read and "|" in text and _STOP.search(text) and not text.startswith(">"):
            report.add("Rows of a broken table, left out", on_line(line, text))
    if note.get("background-image") or note.get("background-image.path"):
        report.add("The background image is left out; add it with Map > Picture under the map")
    world = World(
        grid,
        palette.with_stock(),
        layers={Layer.TERRAIN: terrain, Layer.REGION: in_region},
        sites=numbered(sites),
        paths=numbered(_paths(grid, rows, report)),
        regions={key: _region(name) for name, key in regions.items()},
        key=gathered_key(notes),
        settings=MapSettings(title=map_title(note)),
    )
    return Imported(world, report.lines())


def _grid(note: Note, orientation: Orientation) -> Grid:
    try:
        columns, rows = int(note.get("cols")), int(note.get("rows"))
        left, top = (int(note.get(name) or 0) for name in ("offset-x", "offset-y"))
        layout = Layout(
            orientation=orientation,
            shifted="even" if note.get("stagger").lower() == "even" else "odd",
        )
        grid = Grid.covering(layout, Area(left, top, left + columns - 1, top + rows - 1))
    except ValueError:
        raise Refusal(
            "this Hexmaker map needs whole numbers as its cols, rows and offsets"
        ) from None
    return grid.within_limits()


def _rows(note: Note) -> Iterator[tuple[int, Cells]]:
    for block in markdown.blocks(note.text):
        if isinstance(block, markdown.MarkdownTable):
            (_, headings), *rows = block.rows
            names = [" ".join(markdown.plain(at).casefold().split()) for at in headings]
            for line, cells in (row for row in rows if any(row[1])):
                yield line, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))


def _words(cell: str) -> str:
    parts = split_at_links(markdown.plain(cell))
    return "".join(
        at if isinstance(at, str) else at.words.rpartition("/")[2] for at in parts
    ).strip()


def _region(written: str) -> Region:
    name, level = without_tags(written)
    return Region(name=name, gm_only=level is not None)


def _sites(place: Hex, cells: Cells) -> Iterator[Site]:
    def kind_of(icon: str) -> str | None:
        return vocabulary().site_kind(icon.rpartition(".")[0] or icon)

    (name, level), icon = without_tags(_words(cells.get("name", ""))), cells.get("icon", "")
    if name or kind_of(icon):  # any other icon is scenery
        level = strictest(level, described_level(name)) or Visibility.ORDINARY
        kind = kind_of(icon) or vocabulary().site_kind(name) or "place"
        yield Site(hex=place, name=name, kind=kind, visibility=level)
    icons = filter(None, map(str.strip, cells.get("gm icons", "").split(",")))
    for at, icon in enumerate(icons):
        name, kind = (icon.rpartition(".")[0] or icon).capitalize(), kind_of(icon) or "place"
        yield Site(
            hex=place, sextant=at % 6 + 1, name=name, kind=kind, visibility=Visibility.SECRET
        )


def _paths(grid: Grid, rows: list[tuple[int, Cells]], report: Report) -> Iterator[Path]:
    """Early layouts list every hex beside the type. Later ones have a second table, of turns."""
    types = {cells["path"]: cells["type"] for _, cells in rows if {"path", "type"} <= cells.keys()}
    for line, cells in rows:
        if "type" in cells and cells.get("notes"):
            report.add("Notes on paths, left out", quoted(cells["notes"]))
        if "anchors" in cells or {"type", "hexes"} <= cells.keys():
            name = cells.get("path", "")
            kind = cells.get("type") or types.get(name, name)
            stops = _STOP.findall(cells.get("anchors") or cells.get("hexes", ""))
            named = "" if name.rstrip("0123456789 ") == kind else _words(name)
            try:
                yield from paths_along(grid, stops, kind, named, report)
            except Refusal:
                report.add("Paths that run far off the map, left out", f"line {line}")
