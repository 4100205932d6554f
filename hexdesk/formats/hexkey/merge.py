"""Turning a hex key into edits of a map. A key that is a map is merged into a blank one."""

from collections.abc import Collection, Iterable
from itertools import compress, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.formats.conversion.named_paths import NamedPath, lone_note, paths_through
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.entry import KeyEntry, PlacedEntry, terrain_sites
from hexdesk.formats.hexkey.headings import Field, in_metres
from hexdesk.formats.hexkey.inherited_secrecy import row_secrecy
from hexdesk.formats.hexkey.row_hexes import RowHexes
from hexdesk.formats.hexkey.row_reader import RowReader, is_filled, written_rows
from hexdesk.formats.hexkey.sheet import KeyColumn, KeySheet
from hexdesk.formats.hexkey.site_merger import SiteMerger
from hexdesk.formats.hexkey.terrain_cell import TerrainCell
from hexdesk.formats.hexkey.verbatim import name_in, terrain_in
from hexdesk.grid.hexes import Bools, Hex, from_arrays, to_arrays
from hexdesk.grid.numbers import format_number
from hexdesk.world.changes import Edit
from hexdesk.world.things import Path, Visibility
from hexdesk.world.world import Layer, World


class KeyMerge:
    """Works out `edits`, and what each row does. It changes nothing itself."""

    def __init__(
        self,
        world: World,
        sheet: KeySheet,
        places: RowHexes,
        *,
        with_stock: bool = False,
        free_names: Visibility | None = Visibility.SECRET,
    ) -> None:
        """`free_names` is for sites named in free text. None leaves those names in the notes."""
        self.world, self.sheet, self.places = world, sheet, places
        grid = world.grid
        shift = grid.numbering
        offsets = places.hex_columns - shift.column_shift, places.hex_rows - shift.row_shift
        indices, inside = grid.indices(*grid.to_axial(*offsets))
        # The rows that are on the map, and their hexes' indices in its arrays.
        self.rows, self.cells = places.rows[inside], indices[inside]
        cause = f"Rows for hexes off the map, which runs from {grid.span}, left out"
        for at in np.flatnonzero(~inside):
            number = format_number(places.hex_columns[at], places.hex_rows[at])
            sheet.remark(cause, places.rows[at], number)
        self.changes: dict[Layer, Bools] = {}  # which rows of the table change each layer
        self.site_merger = SiteMerger(world, sheet, free_names)
        self.terrain_cells: dict[str, TerrainCell] = {}  # by the text of a terrain cell
        self.paths: list[Path] = []
        self.path_rows: set[int] = set()  # the rows that add to `paths`
        self._palette = PaletteBuilder(sheet.report, world.terrains)
        self._painted = world.layers[Layer.TERRAIN].copy()  # as it will be
        self.edits = self._layer_edits(with_stock) + self._site_edits(leads=free_names is not None)

    def _layer_edits(self, with_stock: bool) -> list[Edit]:
        world, palette = self.world, self._palette
        edits = []
        repainted = np.zeros(world.grid.shape, bool)
        if column := self.sheet.column(Field.TERRAIN):
            self.terrain_cells = {cell: self._terrain_in(cell) for cell in self._distinct(column)}
            guesses = {
                cell for cell, terrain_cell in self.terrain_cells.items() if terrain_cell.guessed
            }
            unwanted = self._redundant_guesses(column, guesses)
            used = (
                set(compress(self._cells_of(column), ~unwanted)) if guesses else self.terrain_cells
            )
            ids = {
                c: palette.id_of(one.terrain) for c, one in self.terrain_cells.items() if c in used
            }
            # Of two terrains with one name, a hex keeps the one that it has.
            named = np.zeros(max(world.terrains, default=0) + 1, Layer.TERRAIN.dtype)
            for key, terrain in world.terrains.items():
                named[key] = palette.id_of(terrain.name)
            present = named[world.layers[Layer.TERRAIN].take(self.cells)]
            edits.append(self._layer_edit(Layer.TERRAIN, column, ids, present, unwanted))
            repainted.put(self.cells[self.changes[Layer.TERRAIN][self.rows]], True)
        if column := self.sheet.column(Field.ELEVATION):
            # A hex that is at this height because of its terrain goes on following its terrain.
            present = np.where(
                repainted.take(self.cells),
                world.layers[Layer.ELEVATION].take(self.cells),
                world.elevations(*world.grid.hexes(self.cells)),
            )
            present[world.layers[Layer.TERRAIN].take(self.cells) == 0] = Layer.ELEVATION.blank
            edits.append(self._layer_edit(Layer.ELEVATION, column, self._heights(column), present))
        terrains = palette.with_stock() if with_stock else palette.terrains
        new = (world.terrains.put(i, one) for i, one in terrains.items() if i not in world.terrains)
        return [*new, *edits]

    def _terrain_in(self, cell: str) -> TerrainCell:
        """A terrain that the map has already is meant as it stands, whatever its name."""
        terrain_cell, name = terrain_in(cell), name_in(cell)
        terrain = self._palette.named(name)
        whole = terrain and (terrain.water or terrain_cell.terrain != name)
        return TerrainCell(name) if whole else terrain_cell

    def _redundant_guesses(self, column: KeyColumn, guesses: Collection[str]) -> Bools:
        """Of the rows on the map, those that only guess at a terrain for a hex that has one."""
        guessed = self._among(column, guesses)
        if not guesses:
            return guessed
        painted = self.world.layers[Layer.TERRAIN] != 0
        painted.put(self.cells[self._among(column, self.terrain_cells) & ~guessed], True)
        first = np.zeros(len(guessed), bool)
        first[np.flatnonzero(guessed)[np.unique(self.cells[guessed], return_index=True)[1]]] = True
        guessed &= painted.take(self.cells) | ~first
        return guessed

    def _among(self, column: KeyColumn, texts: Collection[str]) -> Bools:
        """Which of the rows on the map have one of these texts."""
        if not texts:
            return np.zeros(len(self.rows), bool)
        return np.fromiter(map(texts.__contains__, self._cells_of(column)), bool, len(self.rows))

    def _cells_of(self, column: KeyColumn) -> Iterable[str]:
        if np.array_equal(self.rows, np.arange(len(column.cells))):
            return column.cells
        return map(column.cells.__getitem__, self.rows.tolist())

    def _distinct(self, column: KeyColumn) -> list[str]:
        return list(filter(is_filled, dict.fromkeys(self._cells_of(column))))

    def _heights(self, column: KeyColumn) -> dict[str, int]:
        heights, faulty, metres = {}, set(), in_metres(column.heading)
        for cell in self._distinct(column):
            try:
                heights[cell] = cells.feet(cell, metres=metres)
            except Refusal:
                faulty.add(cell)
        cause = f"Elevations that are not feet or metres within {MAX_ELEVATION:,} ft, left out"
        for row in self.rows.tolist() if faulty else ():
            if column.cells[row] in faulty:
                self.sheet.remark(cause, row, column.cells[row])
        return heights

    def _layer_edit(
        self,
        layer: Layer,
        column: KeyColumn,
        value_of: dict[str, int],
        present: NDArray[Any],
        unwanted: Bools | None = None,
    ) -> Edit:
        """One edit for a whole column. Cells that `value_of` lacks leave their hex alone."""
        found = map(value_of.get, self._cells_of(column), repeat(layer.blank))
        values = np.fromiter(found, layer.dtype, len(self.rows))
        given = values != layer.blank
        if unwanted is not None:
            given &= ~unwanted
        rows, indices, values = self.rows[given], self.cells[given], values[given]
        final = layer.empty(self.world.grid)
        final.put(indices, values)
        stands = final.take(indices) == values
        for row in rows[~stands]:
            cause = f"Rows whose {layer} a later row for the same hex replaces"
            self.sheet.remark(cause, row, column.cells[row])
        new = stands & (values != present[given])
        new &= values != self.world.layers[layer].take(indices)
        self.changes[layer] = np.zeros(len(column.cells), bool)
        self.changes[layer][rows[new]] = True
        painted, first = np.unique(indices[new], return_index=True)
        if layer is Layer.TERRAIN:
            self._painted.put(painted, values[new][first])
        return self.world.set_cells(layer, painted, values[new][first])

    def _site_edits(self, *, leads: bool) -> list[Edit]:
        world, sheet, marked = self.world, self.sheet, self.places.sites
        secrecy = row_secrecy(sheet)
        said = written_rows(sheet)
        said[list(secrecy)] = True
        written = said[self.rows]
        if terrains := sheet.column(Field.TERRAIN):
            wordy = {
                cell for cell, terrain_cell in self.terrain_cells.items() if terrain_cell.says_more
            }
            written |= self._among(terrains, wordy)
        hexes = from_arrays(*world.grid.hexes(self.cells[written]))
        keyed: list[PlacedEntry] = []
        for row, place in zip(self.rows[written].tolist(), hexes, strict=True):
            reader = RowReader(sheet, row, self.terrain_cell_at(row), secrecy.get(row))
            known = world.sites[marked[row]] if row in marked else None
            keyed.append((row, place, reader.read(world.grid, leads=leads, known=known)))
        edits = [*self._hide_hexes(keyed), *self._lay_paths(keyed)]
        keyed += list(terrain_sites(world, keyed))
        self.has_free_names = Field.LEAD in sheet.columns or any(e.unsure for _, _, e in keyed)
        return edits + self.site_merger.edits(keyed, marked)

    def terrain_cell_at(self, row: int) -> TerrainCell | None:
        return self.terrain_cells.get(self.sheet.cell(Field.TERRAIN, row))

    def _hide_hexes(self, keyed: list[PlacedEntry]) -> list[Edit]:
        world = self.world
        hidden = [
            (row, place)
            for row, place, entry in keyed
            if entry.hides_hex and not world.value(Layer.GM_ONLY, place)
        ]
        if not hidden:
            return []
        self.changes[Layer.GM_ONLY] = np.zeros(len(self.sheet.table.lines), bool)
        for row, place in hidden:
            self.changes[Layer.GM_ONLY][row] = True
            cause = "Hexes made GM-only, since a secret row gives their terrain and no site"
            self.sheet.remark(cause, row, world.grid.number(place))
        indices = world.grid.indices_inside(*to_arrays(place for _, place in hidden))
        return [world.set_cells(Layer.GM_ONLY, np.unique(indices), 1)]

    def _lay_paths(self, keyed: list[PlacedEntry]) -> list[Edit]:
        """A path that has no neighbour to run to is added to `keyed`, as a note."""
        world = self.world
        named: dict[NamedPath, set[Hex]] = {}
        row_at: dict[Hex, int] = {}
        for row, place, entry in keyed:
            for path in terrain_cell.paths if (terrain_cell := self.terrain_cell_at(row)) else ():
                secret = path.gm_only or entry.hides_hex
                secret |= bool(entry.secrecy and entry.secrecy.certain)
                named.setdefault(path._replace(gm_only=secret), set()).add(place)
                row_at[place] = row

        def is_water(place: Hex) -> bool:
            key = self._painted[world.grid.cell(place)] if world.grid.contains(place) else 0
            return bool(key) and self._palette.terrains[int(key)].water

        self.paths, left = paths_through(world, named, is_water, self.sheet.report)
        self.path_rows = {row_at[at] for path in self.paths for at in path.hexes if at in row_at}
        keyed += [(row_at[at], at, KeyEntry(notes=list(map(lone_note, left[at])))) for at in left]
        return [world.paths.add_many(self.paths)] if self.paths else []
