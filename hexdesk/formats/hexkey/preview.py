"""What a merge will do, row by row. A row is put into words only when it is looked at."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from hexdesk.formats.hexkey.headings import Field
from hexdesk.formats.hexkey.merge import KeyMerge
from hexdesk.formats.hexkey.row_reader import is_filled
from hexdesk.formats.hexkey.site_merger import RowEffect
from hexdesk.formats.hexkey.verbatim import terrain_in
from hexdesk.world.catalogue import site_title
from hexdesk.world.things import Site
from hexdesk.world.world import Layer

_NO_EFFECT = RowEffect("", [], [])
_LAYERS = {Layer.TERRAIN: "terrain", Layer.ELEVATION: "elevation", Layer.GM_ONLY: "GM-only"}
_LONGEST = 400


class RowOutcome(IntEnum):
    """What a merge does with one row."""

    LEFT_OUT = 0
    NOTHING_NEW = 1
    CHANGES = 2


class PreviewRow(NamedTuple):
    """The cells of one row of the preview."""

    hex: str
    terrain: str
    site: str
    sextant: str
    visibility: str
    notes: str
    outcome: str


class MergePreview:
    """A merge's outcome for every row, and the words for any row on request."""

    def __init__(self, merge: KeyMerge) -> None:
        self._merge = merge
        self.outcomes = np.full(len(merge.sheet.table.lines), RowOutcome.LEFT_OUT, np.int8)
        self.outcomes[merge.rows] = RowOutcome.NOTHING_NEW
        for changes in merge.changes.values():
            self.outcomes[changes] = RowOutcome.CHANGES
        effective = [row for row, effect in merge.site_merger.effects.items() if effect.what]
        self.outcomes[[*effective, *merge.path_rows]] = RowOutcome.CHANGES

    def counts(self) -> dict[str, int]:
        """Of things, by their name in the singular."""
        merge = self._merge
        old, sites = merge.world.sites, merge.site_merger.sites
        effects = merge.site_merger.effects.values()
        return {
            "new site": sum(key not in old for key in sites),
            "changed site": sum(old.get(key, site) != site for key, site in sites.items()),
            "hex note": sum(effect.what == "notes" for effect in effects),
            "new path": len(merge.paths),
            **{f"{_LAYERS[one]} change": int(rows.sum()) for one, rows in merge.changes.items()},
        }

    def row(self, row: int) -> PreviewRow:
        merge = self._merge
        sheet, grid = merge.sheet, merge.world.grid
        terrain = sheet.cell(Field.TERRAIN, row)
        terrain = (
            _line((merge.terrain_cell_at(row) or terrain_in(terrain)).terrain)
            if is_filled(terrain)
            else ""
        )
        if self.outcomes[row] == RowOutcome.LEFT_OUT:
            site = sheet.cell(Field.SITE, row) or sheet.cell(Field.LEAD, row)
            off_map = np.isin(row, merge.places.rows)
            outcome = "Left out: off the map" if off_map else "Left out: no such hex"
            name, notes = _line(merge.places.name(row)), _line(sheet.cell(Field.NOTES, row))
            return PreviewRow(name, terrain, _line(site), "", "", notes, outcome)
        first, end = np.searchsorted(merge.rows, (row, row + 1))
        down, across = divmod(int(merge.cells[first]), grid.columns)
        number = grid.numbering.format(across + grid.first_column, down + grid.first_row)
        effect = merge.site_merger.effects.get(row, _NO_EFFECT)
        sites = [merge.site_merger.sites[key] for key in effect.site_ids]
        changed = [_LAYERS[layer] for layer, rows in merge.changes.items() if rows[row]]
        terrain_cell = merge.terrain_cell_at(row)
        if terrain_cell and terrain_cell.guessed and "terrain" not in changed:
            terrain = ""
        if terrain_cell and row in merge.path_rows:
            changed += dict.fromkeys(path.kind for path in terrain_cell.paths)
        outcome = ", ".join(filter(None, [effect.what, *changed])) or "nothing new"
        return PreviewRow(
            number if end - first == 1 else f"{number} +{end - first - 1}",
            terrain,
            _line(", ".join(map(site_title, sites))),
            ", ".join(dict.fromkeys(map(self._sextant, sites))),
            ", ".join(dict.fromkeys(site.visibility for site in sites)),
            _line(" ".join(effect.notes)),
            outcome[0].upper() + outcome[1:],
        )

    def _sextant(self, site: Site) -> str:
        return self._merge.world.grid.compass(site.sextant) if site.sextant else "centre"


def _line(text: str) -> str:
    return " ".join(text[:_LONGEST].split()) + "…" * (len(text) > _LONGEST)
