"""What a map keeps about its style: a name or the GM's adjustments, and where its ornaments lie."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from hexdesk.base.model import Model

Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Share = Annotated[float, Field(ge=0, le=1)]
StyleName = Literal["atlas", "parchment", "ink", "classic"]
STYLES = {
    "atlas": "Colour atlas",
    "parchment": "Old parchment",
    "ink": "Black ink",
    "classic": "Classic hexes",
}
FontName = Literal[
    "serif",
    "serif bold",
    "serif italic",
    "capitals",
    "capitals wide",
    "sans",
    "sans bold",
    "sans wide",
    "handwriting",
]
FONTS = {name: name.capitalize() for name in get_args(FontName)}


class AdjustedStyle(Model):
    """A stock style as the GM has changed it. None leaves a thing as the stock style has it.

    Players get all of it, so it holds no words of the GM's, not even a name.
    """

    base: StyleName
    paper: Colour | None = None
    ink: Colour | None = None
    land: Colour | None = Field(None, description="Is mixed into the colours of the terrains")
    water: Colour | None = None
    roads: Colour | None = None
    borders: Colour | None = None
    fog: Colour | None = None
    saturation: float = Field(1, ge=0, le=2, description="Times the style's own")
    place_font: FontName | None = None
    region_font: FontName | None = None
    water_font: FontName | None = None
    grid: Colour | None = None
    grid_opacity: Share | None = None
    grid_weight: float = Field(1, ge=0.5, le=3)
    numbers: Colour | None = None
    number_size: float = Field(1, ge=0.8, le=1.5)
    numbers_below: bool = False


Style = StyleName | AdjustedStyle


class OrnamentPlaces(Model):
    """Where each lies on an exported map, or None for the margin.

    A place is how far it is from the picture's left to its right, and from its top to its foot.
    It names no hex and no length, so it tells nothing of a map's size.
    """

    title: tuple[Share, Share] | None = None
    legend: tuple[Share, Share] | None = None
    scale: tuple[Share, Share] | None = None
    compass: tuple[Share, Share] | None = None


def as_adjusted(style: Style) -> AdjustedStyle:
    return style if isinstance(style, AdjustedStyle) else AdjustedStyle(base=style)


def simplest(style: AdjustedStyle) -> Style:
    """Only its name, if nothing is adjusted."""
    return style.base if style == AdjustedStyle(base=style.base) else style
