"""The parts of a Hexfriend save that hexdesk reads. Lengths are in its pixels."""

from typing import Annotated, Any, Literal

from pydantic import Field

from hexdesk.formats.files.records import Many, Record, Text

_Axis = Annotated[int, Field(ge=-20_000, le=20_000)]
_Offset = Annotated[int, Field(ge=-5_000, le=5_000)]
_Length = Annotated[float, Field(ge=-1e9, le=1e9)]
# 0xRRGGBB, or in older saves "#rrggbb".
Colour = int | Text


class _Picture(Record):
    display: Text = ""
    tex_id: Text = ""
    base64: Text = ""
    color: Colour = 0xFFFFFF


class HexfriendTile(Record):
    """A hex's terrain."""

    id: Text = ""
    display: Text = ""
    tileset_id: Text = ""
    bg_color: Colour = ""


class _Cell(Record):
    q: _Axis
    r: _Axis
    # Checked once for each kind of tile, since every hex repeats its tile's pictures.
    tile: dict[str, Any] | None = None


class _GridLines(Record):
    gap: _Length | None = None
    shown: bool = False


class _TerrainField(Record):
    orientation: Literal["flatTop", "pointyTop"] = "flatTop"
    raised: Literal["even", "odd"] = "even"
    hex_width: float = Field(ge=0.01, le=1e6)
    hex_height: float = Field(ge=0.01, le=1e6)
    gap: _Length | None = None
    grid: _GridLines = _GridLines()
    largehexes: _GridLines = _GridLines()
    map_shape: Text = "square"
    hexes_out: _Offset = 0
    hexes: dict[str, _Cell]


class _Icon(_Picture):
    x: _Length
    y: _Length


class _IconSet(Record):
    icons: Many[_Picture] = Field(default_factory=list)


class _TextStyle(Record):
    font_size: _Length = 20
    font_family: Text = ""
    font_style: Text = ""
    align: Text = "left"


class HexfriendText(Record):
    """A free text on the map."""

    text: Text = ""
    x: _Length
    y: _Length
    rotation: _Length = 0  # radians
    style: _TextStyle = _TextStyle()


class _TextPreset(Record):
    display: Text = ""
    style: _TextStyle = _TextStyle()


class HexfriendPathStyle(Record):
    """How a path is drawn, which is all that tells its kind."""

    color: Colour = 0
    width: float = 0
    dashed: bool = False
    filled: bool = False


class _PathPreset(Record):
    display: Text = ""
    style: HexfriendPathStyle = HexfriendPathStyle()


class _Path(Record):
    points: Many[float] = Field(default_factory=list)
    style: HexfriendPathStyle = HexfriendPathStyle()


class _Shift(Record):
    row: _Offset = 0
    col: _Offset = 0


class _Shifts(Record):
    row_col: _Shift = _Shift()


class _Coordinates(Record):
    system: Text = "1"
    seperator: Text = "."  # Hexfriend's spelling
    offsets: _Shifts = _Shifts()


class _Fog(Record):
    enabled: bool = False
    revealed: dict[str, Any] | list[Text] = Field(default_factory=list)


class HexfriendSave(Record):
    """The whole file."""

    title: Text = ""
    field: _TerrainField = Field(alias="TerrainField")
    coords: _Coordinates = _Coordinates()
    icons: Many[_Icon] = Field(default_factory=list)
    iconsets: Many[_IconSet] = Field(default_factory=list)
    texts: Many[HexfriendText] = Field(default_factory=list)
    text_styles: Many[_TextPreset] = Field(default_factory=list)
    paths: Many[_Path] = Field(default_factory=list)
    path_styles: Many[_PathPreset] = Field(default_factory=list)
    fog: _Fog = _Fog()
    overlay: dict[str, Any] = Field(default_factory=dict)
    overlay_base64: Any = None


def rgb(colour: Colour) -> bytes | None:
    if isinstance(colour, int):
        return (colour & 0xFFFFFF).to_bytes(3)
    try:
        channels = bytes.fromhex(colour.removeprefix("#"))
    except ValueError:
        return None
    return channels if len(channels) == 3 else None
