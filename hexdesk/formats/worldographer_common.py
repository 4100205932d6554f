"""What Worldographer and its forerunner Hexographer share: the grid, its units, and features."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_HEX_NUMBER
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.imported import Report, quoted
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Floats, Hex
from hexdesk.grid.layout import Orientation
from hexdesk.grid.numbers import Numbering
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import MapSettings, Site

HEX_BOX = 300  # every hex fills a square of this size, whatever its shape on screen
_SCALE = re.compile(r"(?<![\d.,])(\d{1,4}(?:[.,]\d{1,2})?)[ -]?(mi|km|kilomet|league)", re.I)
_MILES = {"mi": 1, "km": 0.621371, "kilomet": 0.621371, "league": 3}
_CATEGORY = re.compile(r"^(?:Building|Military|Natural|Resource|Settlement|Symbol|Other) ")


def grid_of(columns: int, rows: int, *, flat: bool) -> Grid:
    if min(columns, rows) < 1:
        raise Refusal(f"the file is damaged: it gives the map {columns} × {rows} hexes")
    return Grid(
        orientation=Orientation.FLAT if flat else Orientation.POINTY,
        shifted="odd",
        columns=columns,
        rows=rows,
        first_column=0,
        first_row=0,
    ).within_limits()


def numbered_as(grid: Grid, first: list[str], order: str, separator: str, report: Report) -> Grid:
    """`first` is the printed column and row of the top left hex."""
    shifts = [int(text) for text in first if re.fullmatch(r"-?[0-9]{1,4}", text)]
    if len(shifts) != 2 or max(shifts) + max(grid.shape) > MAX_HEX_NUMBER:
        report.add("The first hex's number could not be kept, so numbers start from zero")
        shifts = [0, 0]
    if order.casefold().startswith("row"):
        report.add("Hex numbers are printed column first; in the file the row comes first")
    style = {"": "0304", ",": "3,4"}.get(separator.strip(), "03.04")
    numbering = Numbering(column_shift=shifts[0], row_shift=shifts[1]).but(style=style)
    return grid.but(numbering=numbering)


def in_map_units(grid: Grid, points: ArrayLike) -> Floats:
    """One (x, y) point of the file, or an array of them."""
    units: Floats = (np.asarray(points, float) / HEX_BOX - 0.5) * grid.hex_size
    return units


def settings_for(scale_text: str) -> MapSettings:
    """From a legend's line such as `1 Hex = 6 Miles`, which is often still a placeholder."""
    if match := _SCALE.search(scale_text):
        miles = round(float(match[1].replace(",", ".")) * _MILES[match[2].lower()], 2)
        if 0 < miles <= 10_000:
            return MapSettings(miles_per_hex=miles)
    return MapSettings()


def site_for(feature: str, place: Hex, report: Report) -> Site:
    """A feature with no icon of its own here is named after its type, so that nothing is lost."""
    site = Site(hex=place, **_site_fields(feature))
    if site.name:
        cause = "Features with no icon of their own here, given a plain marker"
        report.add(cause, quoted(site.name))
    return site


@lru_cache(maxsize=1024)
def _site_fields(feature: str) -> dict[str, Any]:
    words = vocabulary()
    own_name = feature.rpartition("/")[2].strip()
    title = _CATEGORY.sub("", own_name)
    kind = words.site_kind(title) or words.site_kind(own_name)
    if words.is_marker(title):
        return {}
    if kind and kind != "place":
        same = words_of(title.removesuffix("s")) == words_of(site_kinds()[kind].title)
        return {"kind": kind, "notes": "" if same else f"Original symbol: {title}"}
    return {"name": title}
