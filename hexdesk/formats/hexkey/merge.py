"""Turning a hex key into edits of a map. A key that is a map is merged into a blank one."""

from collections.abc import Iterable
from itertools import repeat
from pathlib import Path

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.formats.foreign import refuse_foreign, require_text
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.entries import Entry, entry_of, is_filled, written_rows
from hexdesk.formats.hexkey.headings import Field, in_metres
from hexdesk.formats.hexkey.sheet import Column, Sheet
from hexdesk.formats.hexkey.table import find_table
from hexdesk.formats.imported import Imported
from hexdesk.formats.palette import Palette
from hexdesk.formats.source import Source, opened
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import Hex, from_arrays
from hexdesk.grid.layout import Layout
from hexdesk.grid.numbers import format_number
from hexdesk.world.changes import Edit
from hexdesk.world.things import Site
from hexdesk.world.world import Layer, World


def merge_key(world: World, path: Path) -> tuple[list[Edit], list[str]]:
    """The unapplied edits that bring a key into a map, and what was left out or guessed."""
    with opened(path) as source:
        refuse_foreign(source)
        require_text(source)
        sheet = _sheet_of(source)
        if sheet is None:
            raise Refusal("this is not a hex key: no column is headed 'hex', nor two 'x' and 'y'")
        return _Merge(world, sheet).edits(), sheet.report.lines()


def read_map(source: Source) -> Imported | None:
    sheet = _sheet_of(source)
    if sheet is None:
        return None
    if Field.TERRAIN not in sheet.columns:
        raise Refusal(
            "this hex key has no terrain column, so it is not a map; open a map and merge the "
            "key into it (File > Merge hex key, or convert with --key)"
        )
    area = Area.around(sheet.hex_columns, sheet.hex_rows)
    world = World(Grid.covering(Layout(), area).within_limits(), {})
    merge = _Merge(world, sheet)
    for edit in merge.edits(with_stock=True):
        edit.apply()
    return Imported(world, sheet.report.lines())


def _sheet_of(source: Source) -> Sheet | None:
    table = find_table(source)
    if table is None:
        return None
    if not table.lines:
        raise Refusal("this hex key has headings but no rows")
    sheet = Sheet(table)
    if not len(sheet.rows):
        raise Refusal(f"no row has a hex number such as 0304; see line {table.lines[0]}")
    return sheet


class _Merge:
    def __init__(self, world: World, sheet: Sheet) -> None:
        self.world, self.sheet = world, sheet
        grid = world.grid
        shift = grid.numbering
        offsets = sheet.hex_columns - shift.column_shift, sheet.hex_rows - shift.row_shift
        indices, inside = grid.indices(*grid.to_axial(*offsets))
        self.rows, self.cells = sheet.rows[inside], indices[inside]
        for at in np.flatnonzero(~inside):
            sheet.remark(
                f"Rows for hexes off the map, which runs from {grid.span}, left out",
                sheet.rows[at],
                format_number(sheet.hex_columns[at], sheet.hex_rows[at]),
            )
        self.sites: dict[int, Site] = {}  # those that the key names, new or changed
        self.site_ids: dict[tuple[Hex, str], list[int]] = {}
        self.keyed_spots: set[tuple[Hex, str, int | None]] = set()
        self.next_site_id = world.sites.next_id()
        self.notes: dict[Hex, str] = {}

    def edits(self, *, with_stock: bool = False) -> list[Edit]:
        world = self.world
        palette = Palette(self.sheet.report, world.terrains)
        ground: list[Edit] = []
        if column := self.sheet.column(Field.TERRAIN):
            values = {
                cell: palette.id_of(" ".join(cell.split())) for cell in self._distinct(column)
            }
            ground.append(self._layer_edit(Layer.TERRAIN, column, values))
        if column := self.sheet.column(Field.ELEVATION):
            ground.append(self._layer_edit(Layer.ELEVATION, column, self._elevations(column)))
        self._read_entries()
        terrains = palette.with_stock() if with_stock else palette.terrains
        return [
            *(world.terrains.put(i, new) for i, new in terrains.items() if i not in world.terrains),
            *ground,
            *(world.sites.put(site_id, site) for site_id, site in self.sites.items()),
            *(
                world.set_key(place, world.key_at(place).but(notes=notes))
                for place, notes in self.notes.items()
            ),
        ]

    def _cells_of(self, column: Column) -> Iterable[str]:
        if len(self.rows) == len(column.cells):
            return column.cells
        return map(column.cells.__getitem__, self.rows.tolist())

    def _distinct(self, column: Column) -> list[str]:
        return list(filter(is_filled, dict.fromkeys(self._cells_of(column))))

    def _elevations(self, column: Column) -> dict[str, int]:
        heights, faulty = {}, set()
        for cell in self._distinct(column):
            try:
                heights[cell] = cells.feet(cell, metres=in_metres(column.heading))
            except Refusal:
                faulty.add(cell)
        cause = f"Elevations that are not feet or metres within {MAX_ELEVATION:,} ft, left out"
        for row in self.rows.tolist() if faulty else ():
            if column.cells[row] in faulty:
                self.sheet.remark(cause, row, column.cells[row])
        return heights

    def _layer_edit(self, layer: Layer, column: Column, value_of: dict[str, int]) -> Edit:
        """One edit for a whole column. Cells that `value_of` lacks leave their hex alone."""
        found = map(value_of.get, self._cells_of(column), repeat(layer.blank))
        values = np.fromiter(found, layer.dtype, len(self.rows))
        given = values != layer.blank
        rows, indices, values = self.rows[given], self.cells[given], values[given]
        final = layer.empty(self.world.grid)
        final.put(indices, values)
        for row in rows[final.take(indices) != values]:
            cause = f"Rows whose {layer} a later row for the same hex replaces"
            self.sheet.remark(cause, row, column.cells[row])
        painted = np.flatnonzero(final != layer.blank)
        return self.world.set_cells(layer, painted, final.take(painted))

    def _read_entries(self) -> None:
        written = written_rows(self.sheet)[self.rows]
        places = from_arrays(*self.world.grid.hexes(self.cells[written]))
        entries = [
            entry_of(self.sheet, row, self.world.grid) for row in self.rows[written].tolist()
        ]
        self.keyed_spots = {
            (place, name.casefold(), entry.sextant)
            for place, entry in zip(places, entries, strict=True)
            for name in entry.names
        }
        for place, entry in zip(places, entries, strict=True):
            for name in entry.names:
                self._merge_site(place, name, entry)
            if entry.notes and not entry.names:
                old = self.notes.get(place, self.world.key_at(place).notes)
                self.notes[place] = _joined(old, entry.notes)

    def _merge_site(self, place: Hex, name: str, entry: Entry) -> None:
        site_id = self._site_id(place, name, entry)
        site = self.sites.get(site_id) or self.world.sites.get(site_id)
        visibility = entry.visibility
        if site_id in self.sites:  # rows that disagree must not undo a secret
            visibility = cells.strictest(visibility, self.sites[site_id].visibility)
        site = site or Site(hex=place, name=name, kind=entry.names[name])
        self.sites[site_id] = site.but(
            kind=entry.kind or site.kind,
            sextant=site.sextant if entry.sextant is None else entry.sextant or None,
            visibility=visibility or site.visibility,
            landmark=site.landmark if entry.landmark is None else entry.landmark,
            notes=_joined(site.notes, entry.notes),
        )

    def _site_id(self, place: Hex, name: str, entry: Entry) -> int:
        """The site that a row is about. Namesakes in different sextants are different sites."""
        identity = place, name.casefold() or f"a nameless {entry.kind}"
        if identity not in self.site_ids:
            self.site_ids[identity] = [
                site_id
                for site_id, site in self.world.sites.at(place).items()
                if site.name.casefold() == name.casefold() and (name or site.kind == entry.kind)
            ]
        namesakes = self.site_ids[identity]
        for site_id in namesakes:
            site = self.sites.get(site_id) or self.world.sites[site_id]
            if entry.sextant in (None, site.sextant or 0):
                return site_id
        if len(namesakes) == 1 and namesakes[0] not in self.sites:
            old_spot = place, name.casefold(), self.world.sites[namesakes[0]].sextant or 0
            if old_spot not in self.keyed_spots:  # no other row is about it, so this one moves it
                return namesakes[0]
        namesakes.append(self.next_site_id)
        self.next_site_id += 1
        return namesakes[-1]


def _joined(old: str, additions: list[str]) -> str:
    """Notes with those additions that they do not hold yet."""
    for addition in additions:
        if f"\n{addition}\n" not in f"\n{old}\n":
            old = f"{old}\n{addition}" if old else addition
    return old
