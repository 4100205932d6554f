"""Tiled's custom properties, which carry all that it has no place for."""

from collections.abc import Container, Mapping
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError
from pydantic_core import from_json

from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.base.model import Model
from hexdesk.formats.tiled.cells import packed, unpacked
from hexdesk.formats.tiled.model import Pixels
from hexdesk.formats.tiled.tmx import Content, as_text
from hexdesk.grid.grid import Grid
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import MapSettings, Region
from hexdesk.world.world import Layer

M = TypeVar("M", bound=Model)

# On a map, this property holds its `RoundTripData`; on a layer or a tile, one of the roles.
OWN = "hexdesk"
DECOR = "decor"  # only there to be looked at in Tiled, and not imported
COURSES = "courses"  # hidden since decor shows them better, and not because they are secret
GM_ONLY = "gm-only"  # a tile layer that marks those hexes
COLUMNS, ROWS = "columns", "rows"  # tile layers that say where each cell was exported
MARKS = (GM_ONLY, COLUMNS, ROWS)
ART = "art"  # a terrain's tile that shows the GM's own picture
PALETTE = "palette"  # the property that is the same on all the tiles of one terrain
NOTE = "note"  # the class of an object that holds a hex's notes

_TYPES = {bool: "bool", int: "int", float: "float"}


class RoundTripData(Model):
    """What a map that we export keeps for importing again."""

    grid: Grid
    settings: MapSettings = MapSettings()
    regions: dict[Annotated[int, Field(ge=1, le=MAX_LAYER_ID)], Region] = Field(
        default_factory=dict
    )
    capitals: dict[int, str] = Field(
        default_factory=dict, description="Their names by realm, since sites get new ids"
    )
    tables: tuple[RandomTable, ...] = ()
    layers: dict[Layer, str] = Field(default_factory=dict, description="See `packed_layer`")
    anchors: dict[int, tuple[Pixels, Pixels]] = Field(
        default_factory=dict, description="Where each object was put, by its id"
    )


def packed_layer(cells: NDArray[Any]) -> str:
    return packed(cells.tobytes())


def unpacked_layer(text: str, layer: Layer, grid: Grid) -> NDArray[Any]:
    """Raises ValueError if it is damaged, or of another size."""
    data = unpacked(text, "zlib", grid.rows * grid.columns * layer.dtype.itemsize)
    return np.frombuffer(data, layer.dtype).reshape(grid.shape).copy()


def as_properties(values: Mapping[str, Any]) -> list[Content]:
    """As a Tiled file lists properties. What is no plain value goes as JSON text."""
    return [
        {"name": name, "type": _TYPES[type(value)], "value": value}
        if type(value) in _TYPES
        else {"name": name, "type": "string", "value": as_text(value)}
        for name, value in values.items()
    ]


def decor() -> Content:
    """What marks a layer as such. It is locked, since changes to it would not come back."""
    return {"locked": True, "properties": as_properties({OWN: DECOR})}


def fields_of(model: Model, *left_out: str) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True, exclude=set(left_out))


def restored(
    model: M, properties: Mapping[str, Any], names: Container[str]
) -> tuple[M, dict[str, Any]]:
    """A model with those of its named fields that properties give, and the other properties."""
    rest = {}
    for name, value in properties.items():
        if name.casefold() in names and (changed := _with(model, name.casefold(), value)):
            model = changed
        else:
            rest[name] = value
    return model, rest


def _with(model: M, name: str, value: Any) -> M | None:
    with suppress(ValidationError):
        return model.but(**{name: value})
    with suppress(ValueError):
        if isinstance(value, str):
            return model.but(**{name: from_json(value)})
    return None
