"""A saved `.map`: one part to a line, but for a picture of the map, which takes many."""

from dataclasses import replace
from typing import Any

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.azgaar import cells, picture
from hexdesk.formats.azgaar.content import (
    KIND,
    AzgaarContent,
    Canvas,
    FeatureEntry,
    Size,
    Spot,
    biome_names,
    damaged,
    entries,
)
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import Many, Record, checked
from hexdesk.formats.imported import Report
from hexdesk.grid.hexes import Ints

# The numbers of the lines. Each version has only added to them, or left some empty.
_SETTINGS, _BIOMES, _PICTURE, _GRID = 1, 3, 5, 6
_NUMBERS = {
    "heights": 7,
    "rainfall": 8,
    "features": 9,
    "coasts": 10,
    "temperatures": 11,
    "biomes": 16,
    "states": 25,
}
_LISTS = {
    "notes": 4,
    "features": 12,
    "cultures": 13,
    "states": 14,
    "burgs": 15,
    "religions": 29,
    "provinces": 30,
    "rivers": 32,
    "markers": 35,
    "routes": 37,
    "zones": 38,
    "goods": 41,
    "addedLabels": 47,
    "journeys": 52,
}
_OLD_SETTINGS = {
    "distanceUnit": 0,
    "distanceScale": 1,
    "populationRate": 12,
    "urbanization": 13,
    "mapName": 20,
}


class PointGrid(Record):
    spacing: Size
    points: Many[Spot]
    boundary: Many[Spot]
    features: Any = None


def read_save(text: str) -> AzgaarContent:
    lines, report = _lines(text), Report()
    size = dict(zip(("width", "height"), lines[0].split("|")[4:], strict=False))
    biomes = lines[_BIOMES]
    names = parse_json(biomes) if biomes[:1] == "[" else {"name": biomes.split("|")[-1].split(",")}
    content = AzgaarContent(
        checked(Canvas, size, KIND), _cells(lines, report), biome_names(names), report
    )
    content.take_settings(_settings(lines[_SETTINGS]))
    content.take_lists({name: _json(lines, at, name) for name, at in _LISTS.items()})
    picture.add_what_is_only_drawn(content, lines[_PICTURE])
    return content


def _lines(text: str) -> list[str]:
    text = "\n".join(map(str.strip, text.split("\n")))
    start = text.find("\n<svg")
    end = text.find("</svg>\n{", start)
    head = text[:start].split("\n")
    if start < 0 or end < 0:
        raise damaged("it has no cells after its picture")
    if len(head) != _PICTURE:
        raise Refusal(
            f"this {KIND} is damaged, or older than version 0.8; if it loads in the generator, "
            "save it again from there"
        )
    lines = [*head, text[start + 1 : end + 6], *text[end + 7 :].split("\n")]
    if len(lines) <= _NUMBERS["states"]:
        raise damaged("it ends before its states")
    return lines


def _json(lines: list[str], at: int, name: str) -> Any:
    try:
        return parse_json(lines[at]) if at < len(lines) and lines[at].strip() else None
    except Refusal as refusal:
        raise damaged(f"its {name} cannot be read") from refusal


def _settings(line: str) -> Any:
    if line.startswith("{"):
        return _json([line], 0, "settings")
    # The options among them are JSON, in which a name may have a bar of its own.
    start, end = line.find("{"), line.rfind("}")
    parts = (line[:start] + line[end + 1 :] if 0 <= start < end else line).split("|")
    return {name: parts[at] for name, at in _OLD_SETTINGS.items() if at < len(parts) and parts[at]}


def _numbers(lines: list[str], name: str, count: int | None = None) -> Ints:
    try:
        values = cells.whole_numbers(lines[_NUMBERS[name]].split(","))
    except ValueError as error:
        raise damaged(f"its {name} cannot be read") from error
    if count not in (None, len(values)):
        raise damaged(f"it has {count:,} cells, but {name} for {len(values):,}")
    return values


def _cells(lines: list[str], report: Report) -> cells.CellTable:
    cells.check_count(lines[_NUMBERS["heights"]].count(",") + 1)
    given = checked(PointGrid, _json(lines, _GRID, "points"), KIND)
    height, rain, feature, shore, heat = (
        _numbers(lines, name, len(given.points)) for name in list(_NUMBERS)[:5]
    )
    lakes = [at.i for at in entries(FeatureEntry, given.features, report) if at.type == "lake"]
    grid = cells.CellTable(
        np.array(given.points),
        height,
        shore,
        feature,
        np.isin(feature, lakes),
        cells.biomes_by_climate(heat, rain),
        np.zeros_like(height),
        given.spacing,
        numbered=False,
    )
    points, sources = cells.pack_of(grid, np.array(given.boundary).reshape(-1, 2))
    biome = _numbers(lines, "biomes")
    state = _numbers(lines, "states", len(biome))
    saved = cells.matched(grid.land[sources], biome != 0) if len(sources) else None
    if saved is None:
        report.add(
            "The file's biomes and states do not fit its cells, so biomes are guessed from the "
            "climate and states are left out. A full JSON export from the generator has both"
        )
        return grid
    return replace(
        grid,
        points=points,
        height=height[sources],
        shore=shore[sources],
        feature=feature[sources],
        lake=grid.lake[sources],
        biome=biome[saved],
        state=state[saved],
        numbered=len(biome) == len(sources),
    )
