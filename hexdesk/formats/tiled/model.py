"""A Tiled map in the shape of its JSON syntax, into which `tmx` turns the XML one."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, Field, field_validator, model_validator
from pydantic_core import to_json

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.formats.imported import Report, named_secret

_SECRET_MARK = re.compile(r"(is)?([gd]m(only)?|secret|hidden)")
_NO = ("false", "0", "no", "")
_PUBLIC = ("", "ordinary", "public", "visible", "normal", "all", "players", "true")

Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Index = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Gid = Annotated[int, Field(ge=0, lt=2**32)]
# Tiled 1.9 wrote `class`; the versions before and after it write `type`.
_Kind = Annotated[Text, Field(validation_alias=AliasChoices("class", "type"))]


class _Element(Record):
    properties: dict[str, Any] = Field(default_factory=dict)

    @field_validator("properties", mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> Any:
        """Before Tiled 1.2 they were by name already."""
        if isinstance(given, list) and all(isinstance(one, dict) for one in given):
            given = {str(one.get("name", "")): one.get("value", "") for one in given}
        try:
            to_json(given)
        except ValueError as error:  # half a surrogate pair could not be saved
            raise ValueError("they hold bad characters, or are nested too deeply") from error
        return given

    @classmethod
    def of(cls, content: Any) -> Self:
        return checked(cls, content, "Tiled file")


class _Point(Record):
    x: Pixels = 0
    y: Pixels = 0


class TiledImageOwner(_Element):
    """A tile, tile set or layer that may name or embed a picture."""

    image: Text = ""
    imagedata: str = Field("", description="A picture file in base64, which only XML can hold")
    transparentcolor: str = ""


class TiledTile(TiledImageOwner):
    """A tile set's entry for one tile. Most tiles have none."""

    id: Count
    kind: _Kind = ""
    # The part of its own picture that it shows.
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class TiledTileSet(TiledImageOwner):
    """A tile set, or only a reference to its file in `source`."""

    firstgid: Gid = 1
    source: Text = ""
    name: Text = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    columns: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tileoffset: _Point = Field(default_factory=_Point)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: Many[TiledTile] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _with_listed_tiles(cls, given: Any) -> Any:
        """Before Tiled 1.2, JSON had tiles and their properties in two objects, by id."""
        if not isinstance(given, dict):
            return given
        tiles, properties = given.get("tiles", {}), given.get("tileproperties", {})
        if not (isinstance(tiles, dict) and isinstance(properties, dict)):
            return given
        entries: dict[str, Any] = {key: {} for key in properties} | tiles
        listed = [
            one | {"id": key, "properties": properties.get(key)} if isinstance(one, dict) else one
            for key, one in entries.items()
        ]
        return given | {"tiles": listed}


class TiledText(Record):
    """The words of a text object."""

    text: Text = ""
    pixelsize: float = Field(16, ge=0, le=1e6)
    halign: str = "left"
    valign: str = "top"


class TiledObject(_Element, _Point):
    """A point, shape, text or tile on an object layer."""

    id: Count = 0
    name: Text = ""
    kind: _Kind = ""
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    visible: bool = True
    template: Text = ""
    polygon: Many[_Point] = Field(default_factory=list)
    polyline: Many[_Point] = Field(default_factory=list)
    text: TiledText | None = None


class TiledTemplate(_Element):
    """A file that gives objects their defaults."""

    object: TiledObject
    tileset: TiledTileSet | None = None


class TiledChunk(_Element):
    """A rectangle of cells, still encoded."""

    x: Index = 0
    y: Index = 0
    width: Count = 0
    height: Count = 0
    data: Any = Field(None, description="Left to `cells`, which checks a million at once")


class TiledLayer(TiledChunk, TiledImageOwner):
    """A tile, object or image layer, or a group of layers."""

    type: str
    name: Text = ""
    visible: bool = True
    opacity: float = 1
    tintcolor: str = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: Text = ""
    chunks: Many[TiledChunk] = Field(default_factory=list)
    objects: Many[TiledObject] = Field(default_factory=list)
    layers: Many["TiledLayer"] = Field(default_factory=list)


class TiledMap(_Element):
    """A hex map."""

    width: Count = 0
    height: Count = 0
    tilewidth: int = Field(ge=2, le=100_000)
    tileheight: int = Field(ge=2, le=100_000)
    hexsidelength: int = Field(0, ge=-100_000, le=100_000)
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    tilesets: Many[TiledTileSet] = Field(default_factory=list)
    layers: Many[TiledLayer] = Field(default_factory=list)


def is_secret_mark(name: str) -> bool:
    return bool(_SECRET_MARK.fullmatch("".join(words_of(name[:40]))))


def is_flag(value: Any) -> bool:
    return str(value).casefold() in (*_NO, "true", "1", "yes")


def marked_secret(properties: dict[str, Any]) -> bool:
    """By the usual properties. A value that is not understood counts as secret."""
    given = ((name, str(value).strip().casefold()) for name, value in properties.items())
    return any(
        (value not in _NO and is_secret_mark(name))
        or (name.casefold() == "visibility" and value not in _PUBLIC)
        for name, value in given
    )


def is_secret(part: TiledObject | TiledLayer, inherited: dict[str, Any]) -> bool:
    """Tiled has no GM flag, so hiding serves as one, and so do properties."""
    return not part.visible or marked_secret(inherited | part.properties)


def flattened(layers: list[TiledLayer], report: Report) -> Iterator[TiledLayer]:
    """Bottom first and without groups, each of which hands its settings down."""
    for layer in layers:
        shown = layer.opacity > 0 and not (is_secret(layer, {}) or named_secret(layer.name, report))
        if layer.type != "group":
            yield layer.model_copy(update={"visible": shown})
        for inner in flattened(layer.layers, report):
            inherited = {
                "visible": shown and inner.visible,
                "opacity": layer.opacity * inner.opacity,
                "tintcolor": inner.tintcolor or layer.tintcolor,
                "offsetx": layer.offsetx + inner.offsetx,
                "offsety": layer.offsety + inner.offsety,
            }
            yield inner.model_copy(update=inherited)
