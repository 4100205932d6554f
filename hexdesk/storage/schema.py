"""The JSON members of a .hexdesk file. `docs/file-format.md` describes them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.base.model import Model
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.rules.journal import Entry
from hexdesk.rules.party import Party
from hexdesk.rules.state import HouseRules
from hexdesk.sight.knowledge import Finding
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import HexKey, Label, MapSettings, Path, Region, Site, Terrain

FORMAT_VERSION = 1
SUFFIX = ".hexdesk"
PICTURES = "pictures/"

LayerId = Annotated[int, Field(ge=1, le=MAX_LAYER_ID)]


class Manifest(BaseModel, defer_build=True):
    """Read first, and leniently, so that a later version can be refused by name."""

    format: Literal["hexdesk"]
    version: int = Field(ge=1)
    written_by: str = "a later hexdesk"


class WorldFile(Model):
    grid: Grid
    layers: list[str]
    settings: MapSettings
    terrains: dict[LayerId, Terrain]
    regions: dict[LayerId, Region]
    sites: dict[int, Site]
    paths: dict[int, Path]
    labels: dict[int, Label]
    key: list[tuple[Hex, HexKey]]
    tables: list[RandomTable]


class ProgressFile(Model):
    """A journey and what is known of it, but for the two tables of hexes."""

    journey: dict[str, Any] | None  # its game says which model reads it
    found: dict[int, Finding]
    rumours: list[tuple[Hex, str]]


class PlayFile(Model):
    party: Party
    house_rules: HouseRules
    current: ProgressFile
    held: ProgressFile | None
    journal: list[Entry]
