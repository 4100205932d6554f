"""What an export is made from, and how the GM wants it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from hexdesk.base.model import Model
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area
from hexdesk.world.styles import OrnamentPlaces

if TYPE_CHECKING:  # a key or a campaign is written without loading Qt
    from hexdesk.render.scene import Scene

# Is told the share that is done, and may raise to cancel.
Progress = Callable[[float], None]

BEST_VIEW = "best"  # in place of a direction: the one with the most to look at
TABLETOPS = {"foundry": "Foundry VTT", "roll20": "Roll20", "owlbear": "Owlbear Rodeo"}
# What a gazetteer can hold, in its usual order.
SECTIONS = {
    "cover": "Cover",
    "contents": "Contents",
    "map": "The map",
    "atlas": "Atlas",
    "pages": "Free pages",
    "regions": "Regions",
    "factions": "Factions",
    "people": "People",
    "movers": "Movers",
    "key": "Key",
    "within": "Plans and detail maps",
    "terrain": "Terrain",
    "tables": "Tables",
    "index": "Index",
}
PLAYERS_SECTIONS = ("cover", "contents", "map", "atlas", "regions", "key", "index")
KEY_ORDERS = {"number": "By hex number", "name": "By name", "region": "By region"}


class Version(StrEnum):
    """Whom an export is for. The values go into file names."""

    GM = "GM"  # everything
    PLAYERS = "players"  # what the party knows
    PUBLIC = "public"  # the whole map without its secrets


class Options(Model):
    """The GM's choices. Each kind of export reads those that concern it."""

    hex_size: float | None = Field(None, gt=0, description="A hex's width in pixels")
    width: int | None = Field(None, gt=0, description="The picture's, in pixels")
    area: Area | None = Field(None, description="Columns and rows; None is all that there is")
    title: str = Field("", description="Printed in a cartouche")
    grid: bool = Field(True, description="Already applied to a job's scene, like `numbers`")
    numbers: bool = True
    legend: bool = False
    scale: bool = False
    compass: bool = False
    places: OrnamentPlaces | None = Field(None, description="None is those kept with the map")
    view: str = Field("", description="Which way the party looks, in a picture of its view")
    tabletop: Literal["foundry", "roll20", "owlbear"] = "foundry"
    paper: Literal["a4", "letter"] = "a4"
    poster_hex_mm: float | None = Field(
        None, gt=0, description="From side to side; None fits one page"
    )
    overlap_mm: float = Field(10, ge=0, le=50)
    sections: tuple[str, ...] = Field(tuple(SECTIONS), description="Of a gazetteer, in order")
    key_order: Literal["number", "name", "region"] = "number"

    @property
    def is_furnished(self) -> bool:
        """Whether the map has any ornament, and so a frame."""
        return any((one_line(self.title), self.legend, self.scale, self.compass))


@dataclass(frozen=True)
class Job:
    """All that a writer gets. It has no campaign, so a players' version has nothing to leak."""

    scene: "Scene"
    out: Path
    options: Options
    progress: Progress = lambda share: None
