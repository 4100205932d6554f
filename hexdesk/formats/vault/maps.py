"""The maps of a folder that is opened by itself, before its notes are merged into them."""

import json
import re
from contextlib import suppress

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.limits import MAX_NOTE_BYTES
from hexdesk.formats.hexkey.cells import layout_of
from hexdesk.formats.hexkey.row_hexes import RowHexes
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.formats.hexkey.table import KeyTable
from hexdesk.formats.vault.folder import VaultFolder
from hexdesk.formats.vault.hexmaker import hexmaker_map
from hexdesk.formats.vault.note import MARK, Note
from hexdesk.formats.vault.sorting import KEY_NOTE, MAP_NOTE, hex_of, sort_of_note
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.grid.numbers import Numbering
from hexdesk.world.things import MapSettings
from hexdesk.world.world import World

_HEXCRAWL = re.compile(r"(?ms)^```hexcrawl\n(.*?)^```")
_SETTING = re.compile(r"(?m)^(\w+): *[\"']?(\w+)")


def maps_in(folder: VaultFolder) -> list[World]:
    """Those of its map notes; or else one that holds every hex that a note names."""
    worlds = []
    marked_first = sorted(folder.notes.values(), key=lambda at: (len(at.folders), at.get(MARK)))
    for note in marked_first:
        try:
            sort = sort_of_note(note, own=False)
            if sort == MAP_NOTE:
                imported = hexmaker_map(note, _hexmakers_orientation(folder))
                worlds.append(imported.world)
                for remark in imported.skipped:
                    folder.report.add(f"{note.path}: {remark}")
            elif sort == "map" and note.get("grid"):
                worlds.append(_own_map(note))
                folder.report.add(
                    "Without its .hexdesk folder, a vault has only the key of its maps"
                )
        except Refusal as refusal:
            folder.unread[note.path] = str(refusal)
            del folder.notes[note.path]
    return worlds or [_around_the_notes(folder)]


def _own_map(note: Note) -> World:
    first = note.get("first-hex")
    numbering = Numbering(style="C4" if first[:1].isalpha() else "0304")
    left, top = numbering.parse(first)
    try:
        area = Area(left, top, left + int(note.get("columns")) - 1, top + int(note.get("rows")) - 1)
        layout = (layout_of(note.get("grid")) or Layout()).but(numbering=numbering)
        world = World.new(Grid.covering(layout, area))
    except ValueError:
        raise Refusal("its columns and rows are not whole numbers") from None
    world.settings = MapSettings(title=note.get("name") or note.stem)
    return world


def _hexmakers_orientation(folder: VaultFolder) -> Orientation:
    for file in folder.root.glob(".obsidian/plugins/*/data.json"):
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            inside = file.resolve().is_relative_to(folder.root.resolve())
            if inside and file.is_file() and file.stat().st_size < MAX_NOTE_BYTES:
                return Orientation(json.loads(file.read_bytes())["hexOrientation"])
    return Orientation.FLAT


def _around_the_notes(folder: VaultFolder) -> World:
    notes = folder.notes.values()
    keyed = [at for at in notes if sort_of_note(at, own=False) in (KEY_NOTE, "hex", "site")]
    table = KeyTable(from_spreadsheet=False)
    table.add(["hex"], ((1, [number]) for note in keyed if (number := hex_of(note))))
    places = RowHexes(KeySheet(table), None) if table.lines else None
    if not places or not len(places.rows):
        cause = "".join(f"; {remark}" for remark in folder.remarks[:1])
        raise FileProblem(
            folder.root,
            f"no note here has a hex number such as 0304, in its name or as `hex`{cause}",
        )
    area, layout = Area.around(places.hex_columns, places.hex_rows), Layout()
    block = next(filter(None, (_HEXCRAWL.search(note.body) for note in notes)), None)
    if block or any(note.get("hex-q") for note in keyed):  # the Hexcrawl plugin's
        said = dict(_SETTING.findall(block[1] if block else ""))
        layout = (
            layout_of(f"{said.get('orientation', 'pointy')} {said.get('stagger', 'odd')}") or layout
        )
        size = [int(said[at]) - 1 for at in ("cols", "rows") if said.get(at, "").isdecimal()]
        if len(size) == 2:
            area = Area(*map(min, area[:2], (0, 0)), *map(max, area[2:], size))
    elif any(note.get("hexmaker-map") for note in keyed):
        layout = Layout(orientation=_hexmakers_orientation(folder), shifted="odd")
    elif any(note.get("terrain.type") for note in keyed):
        layout = Layout(orientation=Orientation.POINTY, shifted="odd")
        folder.report.add(
            "Hex Chronicle puts the row before the column. Each hex keeps its number and its "
            "neighbours, so the map is mirrored along its diagonal"
        )
    if places.lettered:
        layout = layout.but(numbering=Numbering(style="C4"))
    try:
        world = World.new(Grid.covering(layout, area))
    except Refusal as refusal:
        raise FileProblem(folder.root, str(refusal)) from refusal
    world.settings = MapSettings(title=folder.root.name)
    return world
