"""Everything on a map that is not a per-hex number."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import (
    MAX_ELEVATION,
    MAX_NAME,
    MAX_NAME_OFFSET,
    MAX_PATH_KINDS,
    MAX_PINS,
    MAX_TAG,
    MAX_TAGS,
)
from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex
from hexdesk.world.groups import Grouped
from hexdesk.world.styles import Colour, FontName, OrnamentPlaces, Style
from hexdesk.world.tables import Stocking

Sextant = Annotated[int, Field(ge=1, le=6)]
Height = Annotated[int, Field(ge=0, le=MAX_ELEVATION)]
Nudge = Annotated[float, Field(ge=-2, le=2)]
Family = Literal[
    "open", "forest", "jungle", "hills", "mountains", "wetland", "desert", "cold", "waste", "water"
]
Climate = Literal["temperate", "cold", "arid", "tropical", "highland", "maritime"]
MarkOfMover = Literal["", "in sight", "last seen"]


# A key of `World.pictures`.
PictureKey = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Extent = Annotated[float, Field(ge=-1e5, le=1e5)]
Tag = Annotated[str, Field(min_length=1, max_length=MAX_TAG)]
Tags = Annotated[tuple[Tag, ...], Field(max_length=MAX_TAGS)]


def checked_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """As notes apps have them: each once, whatever its case, with no `#`, comma or space."""
    tidy: dict[str, str] = {}
    for tag in filter(None, ("-".join(re.findall(r"[^\s#,]+", each)) for each in tags)):
        tidy.setdefault(tag.casefold(), tag)
    if len(tidy) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in tidy.values()):
        raise Refusal(f"a page can have {MAX_TAGS} tags, of {MAX_TAG} letters each")
    return tuple(tidy.values())


class TileArt(Model):
    """The GM's own pictures for a terrain. They stand on the hex's foot and may overhang it."""

    pictures: tuple[PictureKey, ...] = Field(min_length=1, description="Each hex shows one")
    width: float = Field(1, ge=0.2, le=2, description="In hex widths")
    drop: float = Field(0, ge=-0.5, le=0.5, description="Below the hex's foot, in hex heights")


class Backdrop(Model):
    """A picture of the whole map, under the grid."""

    picture: PictureKey
    box: tuple[Extent, Extent, Extent, Extent] = Field(description="Left, top, right, bottom")
    # Stretched over the same box. Players get its parts under known hexes, and with None no picture
    # at all. It may be `picture` itself.
    players_picture: PictureKey | None = None

    @field_validator("box")
    @classmethod
    def _has_area(cls, box: tuple[float, ...]) -> tuple[float, ...]:
        if min(box[2] - box[0], box[3] - box[1]) < 0.01:
            raise ValueError("the picture covers no ground")
        return box


class Terrain(Model):
    name: str
    colour: Colour
    look: str = Field(description="Names the glyphs that are drawn on it")
    family: Family = Field("open", description="Picks the built-in random tables")
    height: Height = 0
    difficult: bool = Field(False, description="Slow at any pace, like swamp and mountains")
    cost: float = Field(1, ge=0.1, le=20, description="Multiplies the time to enter it")
    wooded: bool = Field(False, description="Has trees to climb")
    water: bool = Field(False, description="Open water: needs boats")
    drinkable: bool = False
    art: TileArt | None = None
    stocking: Stocking = Stocking()
    sketched: bool = Field(False, description="On a players' map: known only from a sketch")


class Visibility(StrEnum):
    ORDINARY = "ordinary"
    HIDDEN = "hidden"
    SECRET = "secret"


class Cue(StrEnum):
    SMOKE = "smoke"
    LIGHT = "light"
    NOISE = "noise"
    SMELL = "smell"
    EVIDENCE = "evidence"


class Lettering(Model):
    """How a label or a name is written.

    A name with no offset is automatic: the map chooses its place and size, and sets it straight.
    """

    offset: tuple[Extent, Extent] | None = None
    size: float = Field(1, gt=0, le=50, description="Times the style's usual size")
    angle: float = Field(0, description="Degrees clockwise")
    curve: float = Field(0, ge=-180, le=180, description="Degrees of arc; above 0 it arches up")
    font: FontName | None = Field(None, description="None is the style's")
    colour: Colour | None = Field(None, description="None is the style's")
    spacing: float = Field(0, ge=-0.2, le=3, description="Added between letters, in ems")

    def unplaced(self) -> "Lettering | None":
        """What an automatic name keeps of it, if anything."""
        kept = Lettering(font=self.font, colour=self.colour, spacing=self.spacing)
        return None if kept == Lettering() else kept


class Site(Model):
    hex: Hex
    sextant: Sextant | None = Field(None, description="None is the centre")
    offset: tuple[Nudge, Nudge] = Field((0, 0), description="Of a plan's pin, from that centre")
    number: int | None = Field(None, ge=1, le=MAX_PINS, description="Of a plan's pin")
    name: str = ""
    kind: str = Field("place", description="A key of the site catalogue, which picks the icon")
    visibility: Visibility = Visibility.ORDINARY
    landmark: bool = False
    height: Height = 0
    cues: tuple[Cue, ...] = ()
    notes: str = ""
    hook: str = Field("", description="An open quest hook or rumour")
    player_name: str = Field("", description="What players see in place of the name")
    player_text: str = ""
    icon: PictureKey | None = Field(None, description="The GM's own, in place of the kind's")
    picture: PictureKey | None = Field(None, description="For the players' card")
    sketched: bool = Field(False, description="On a players' map: known only from a sketch")
    sighting: MarkOfMover = Field("", description="On a players' map: it stands for a mover")
    way: str = Field("", description="The id of the way of travel that a party left here")
    tags: Tags = ()
    lettering: Lettering | None = Field(None, description="Of its name, offset from the site")

    @field_validator("lettering")
    @classmethod
    def _name_is_near(cls, lettering: Lettering | None) -> Lettering | None:
        if lettering and lettering.offset and max(map(abs, lettering.offset)) > MAX_NAME_OFFSET:
            raise ValueError(f"a name can lie {MAX_NAME_OFFSET} hex radii from its site")
        return lettering


class PathKind(StrEnum):
    ROAD = "road"
    TRAIL = "trail"
    RIVER = "river"
    CANYON = "canyon"
    BORDER = "border"


LinePattern = Literal["solid", "dashed", "dotted", "dash and dot", "double", "railway", "wall"]


class OwnKind(Model):
    """A kind of path that the GM has made. Each path carries a copy, and so takes it anywhere."""

    id: int = Field(ge=0, lt=1 << 48, description="Random, and the same when it is edited")
    name: str = Field(min_length=1, max_length=MAX_NAME)
    colour: Colour | None = Field(None, description="None is the style's ink")
    width: float = Field(1, ge=0.25, le=4, description="Times a road's")
    line: LinePattern = "solid"
    counts_as: PathKind = Field(PathKind.BORDER, description="To a game, a border is nothing")
    along: float = Field(1, ge=0.05, le=20, description="Multiplies the time to follow it")
    across: float = Field(1, ge=1, le=20, description="Multiplies the time to cross it")


class Path(Grouped):
    """A line through the centres of neighbouring hexes. Its ends may lie just off the map."""

    kind: PathKind
    hexes: tuple[Hex, ...] = Field(min_length=2)
    name: str = ""
    own: OwnKind | None = Field(None, description="With one, `kind` is what that counts as")
    lettered: bool = Field(False, description="Its name runs along it, for players too")

    @property
    def kind_name(self) -> str:
        return self.own.name if self.own else self.kind.value

    @model_validator(mode="after")
    def _counts_as_its_kind(self) -> Self:
        if self.own and self.own.counts_as is not self.kind:
            raise ValueError("a path's kind must be what its own kind counts as")
        return self

    @field_validator("hexes")
    @classmethod
    def _unbroken(cls, hexes: tuple[Hex, ...]) -> tuple[Hex, ...]:
        for (q, r), (next_q, next_r) in pairwise(hexes):
            if abs(next_q - q) + abs(next_r - r) + abs(next_q + next_r - q - r) != 2:
                raise ValueError("each hex of a path must touch the next")
        return hexes


class Label(Lettering, Grouped):
    text: str
    hex: Hex = Field(description="The anchor: players see the label once they know this hex")
    offset: tuple[Nudge, Nudge] = (0, 0)
    # A note and a pin are in the players' own hand.
    style: Literal["place", "region", "water", "note", "pin"] = "place"


class Region(Model):
    """A stretch of country. One with a colour is a realm, and lies in a layer of its own."""

    name: str
    colour: Colour | None = None
    capital: int | None = Field(None, description="Of a realm: the id of a site")
    climate: Climate | None = Field(None, description="None follows the map's climate")
    gm_only: bool = False
    stocking: Stocking = Stocking()
    notes: str = ""
    tags: Tags = ()
    lettering: Lettering | None = Field(None, description="Of its name, offset from hex (0, 0)")

    @property
    def kind(self) -> Literal["region", "realm"]:
        return "realm" if self.colour else "region"


class HexKey(Model):
    """What the GM has written for one hex."""

    notes: str = ""
    stocking: Stocking = Stocking()
    tags: Tags = ()


class MapSettings(Model):
    title: str = ""
    style: Style = "atlas"
    ornaments: OrnamentPlaces = OrnamentPlaces()
    # Apart, since the room that the whole map has for them may be all that the players know.
    players_ornaments: OrnamentPlaces = OrnamentPlaces()
    badges: bool = Field(False, description="Sites have badges in place of small buildings")
    climate: Climate = "temperate"
    miles_per_hex: float = Field(6, gt=0, le=10_000)
    backdrop: Backdrop | None = None
    plan: bool = Field(False, description="The map is only its picture, and shows no hexes")
    square: float = Field(70, ge=4, le=2000, description="Of a plan's own grid, in pixels")
    stocking: Stocking = Stocking()
    path_kinds: tuple[OwnKind, ...] = Field((), max_length=MAX_PATH_KINDS)
