"""The JSON exports: Full, Pack cells and Grid cells. Minimal has no land."""

import math
from typing import Any

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.azgaar import cells
from hexdesk.formats.azgaar.content import (
    KIND,
    AzgaarContent,
    Canvas,
    FeatureEntry,
    WorldSettings,
    biome_names,
    damaged,
    entries,
)
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import checked
from hexdesk.formats.imported import Report
from hexdesk.grid.hexes import Floats, Ints


def read_export(text: str) -> AzgaarContent:
    whole, report = parse_json(text), Report()
    # Early exports have the lists at the top, or beside the cells under `cells`.
    parts = [whole, _part(whole, "cells"), _part(whole, "pack")]
    lists = {name: value for part in parts for name, value in part.items()}
    if not lists.get("cells") or not isinstance(lists["cells"], list):
        raise Refusal(
            "this export from Azgaar's generator has no land in it; "
            "export the Full JSON instead, or save the map as a .map file"
        )
    table, info = _cells(lists, report), _part(whole, "info")
    far = dict(zip(("width", "height"), table.points.max(axis=0).tolist(), strict=True))
    canvas = checked(Canvas, far | info, KIND)
    names = biome_names(lists.get("biomes") or lists.get("biomesData"))
    content = AzgaarContent(canvas, table, names, report, checked(WorldSettings, info, KIND).name)
    content.take_settings(lists.get("settings") or _part(whole, "options"))
    content.take_lists(lists)
    if content.burgs and not content.routes:
        report.add("This export has no routes. The .map file has them")
    if not content.labels:
        report.add(
            "An export has none of the labels that were added by hand. The .map file has them"
        )
    return content


def _part(whole: dict[str, Any], name: str) -> dict[str, Any]:
    part = whole.get(name)
    return part if isinstance(part, dict) else {}


def _cells(lists: dict[str, Any], report: Report) -> cells.CellTable:
    given = lists["cells"]
    cells.check_count(len(given))

    def column(name: str) -> Ints:
        return cells.whole_numbers([cell.get(name) or 0 for cell in given])

    try:
        packed = "p" in given[0]
        spots = [cell["p"] for cell in given] if packed else lists["points"]
        points: Floats = np.array(spots, float).reshape(len(given), 2)
        height, shore, feature, state = map(column, ("h", "t", "f", "state"))
        biome = (
            column("biome") if packed else cells.biomes_by_climate(column("temp"), column("prec"))
        )
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise damaged("its cells cannot be read") from error
    if not (np.abs(points) < 1e6).all():
        raise damaged("a cell lies nowhere")
    if not packed:
        report.add("A grid export has only heights and climate, so the biomes are guessed")
    features = entries(FeatureEntry, lists.get("features"), report)
    lake = np.isin(feature, [at.i for at in features if at.type == "lake"])
    usual = math.sqrt(max(np.ptp(points, axis=0).prod(), 1) / len(points))
    spacing = _part(lists, "grid").get("spacing")
    spacing = spacing if isinstance(spacing, int | float) and 0 < spacing < usual * 9 else usual
    return cells.CellTable(points, height, shore, feature, lake, biome, state, spacing, packed)
