"""Making a world out of one level of a Worldographer map."""

from collections.abc import Iterable
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Imported, Report, gathered_key, quoted
from hexdesk.formats.worldographer import heights
from hexdesk.formats.worldographer.document import MapLevel, grid_for, levels_of, root_of, word
from hexdesk.formats.worldographer.features import LevelFeatures
from hexdesk.formats.worldographer.shapes import linework_of
from hexdesk.formats.worldographer.tiles import LevelTerrain
from hexdesk.formats.worldographer_common import numbered_as, settings_for
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.world.things import Visibility
from hexdesk.world.world import NO_ELEVATION, Layer, World, numbered

_WITH_HEIGHTS = "+heights"  # ends the name of a reading that takes the elevations as feet


def read_map(source: Source) -> Imported:
    root, report = root_of(source), Report()
    levels = levels_of(root)
    reading = (source.reading or next(iter(levels))).lower()
    name, raw = reading.removesuffix(_WITH_HEIGHTS).upper(), reading.endswith(_WITH_HEIGHTS)
    if name not in levels:
        choices = ", ".join(quoted(level.lower()) for level in levels)
        raise Refusal(f"this map has no level {quoted(reading)}, only {choices}")

    level = MapLevel(root, name, _numbered(grid_for(root, levels[name]), root, report), report)
    level_terrain = LevelTerrain(level, levels[name])
    scattered = heights.is_scattered(level_terrain.elevations)
    if raw:
        elevations = heights.as_written(level_terrain.elevations)
    elif scattered:
        elevations = Layer.ELEVATION.empty(level.grid)
        report.add("Generated elevations are left out: each hex has the height of its terrain")
    else:
        elevations = _edited_heights(level, level_terrain)
    world = _world(level, level_terrain, elevations)

    _report_the_rest(level, levels)
    readings = {other.lower(): _title(other, tiles) for other, tiles in levels.items()}
    if scattered or raw:
        title = f"{readings[name.lower()]}, with the file's elevations as feet"
        readings[name.lower() + _WITH_HEIGHTS] = title
    readings = {reading: readings[reading], **readings}
    return Imported(world, report.lines(), readings if len(readings) > 1 else {})


def _title(name: str, tiles: Element) -> str:
    return f"{name.capitalize()} level, {tiles.get('tilesWide')} × {tiles.get('tilesHigh')} hexes"


def _numbered(grid: Grid, root: Element, report: Report) -> Grid:
    given = next((element.attrib for element in root.findall("gridandnumbering")), {})
    first = [given.get("numberFirstCol", "0"), given.get("numberFirstRow", "0")]
    order, separator = given.get("numberOrder", ""), given.get("numberSeparator", ".")
    return numbered_as(grid, first, order, separator, report)


def _edited_heights(level: MapLevel, level_terrain: LevelTerrain) -> NDArray[Any]:
    layer = heights.edited_heights(
        level_terrain.elevations, level_terrain.terrain, level_terrain.palette.terrains
    )
    cells = np.flatnonzero(layer != NO_ELEVATION)
    cause = "Edited elevations, kept as feet above or below the terrain's usual height"
    for index, place in enumerate(from_arrays(*level.grid.hexes(cells[:6]))):
        level.report.add(cause, level.grid.number(place), 0 if index else len(cells))
    return layer


def _world(level: MapLevel, level_terrain: LevelTerrain, elevations: NDArray[Any]) -> World:
    features, terrain = LevelFeatures(level), level_terrain.with_ice()
    terrains = level_terrain.palette.with_stock()
    waters = {key for key in terrains if terrains[key].water}
    stops = (site.hex for site in features.sites if site.visibility is Visibility.ORDINARY)
    paths, borders = linework_of(level).finish(stops)
    scale = "".join(key.get("scaleText", "") for key in level.root.findall("mapkey"))
    return World(
        level.grid,
        terrains,
        layers={
            Layer.TERRAIN: terrain,
            Layer.ELEVATION: elevations,
            Layer.GM_ONLY: level_terrain.secret.astype(Layer.GM_ONLY.dtype),
            Layer.BORDERS: borders,
        },
        sites=numbered(features.sites),
        paths=numbered(paths),
        labels=numbered(features.labels(lambda place: terrain[level.grid.cell(place)] in waters)),
        key=gathered_key(chain(features.notes(), level_terrain.notes)),
        settings=settings_for(scale),
    )


def _report_the_rest(level: MapLevel, levels: Iterable[str]) -> None:
    root, report = level.root, level.report
    for other in levels:
        if other != level.name:
            report.add("Other map levels, left out", quoted(other.capitalize()))
    if word(root, "mapProjection") not in ("", "FLAT"):
        report.add("The globe is laid out flat: its cut edges do not join")
    for entry in root.findall("informations/information"):
        title = entry.get("title", "")
        if len(entry) or (entry.text or "").strip() not in ("", f"<h1>{title}</h1>"):
            report.add("World information, which belongs to no hex, left out", quoted(title))
