"""The JSON members of a .hexdesk file. `docs/file-format.md` describes them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.base.model import Model
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.rules.party import Party
from hexdesk.rules.state import Footfall, HouseRules
from hexdesk.sight.frame import TabletopFrame
from hexdesk.sight.knowledge import Finding, SeenLabel
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import HexKey, Label, MapSettings, Path, Region, Site, Terrain

FORMAT_VERSION = 3
SUFFIX = ".hexdesk"
PICTURES = "pictures/"
JOURNAL = "journal.jsonl"
# The fields of WorldFile that hold the World's stores of the same names.
WORLD_STORES = ("terrains", "regions", "sites", "paths", "labels", "key", "tables")
# The fields of PlayFile that hold a record of knowledge. Each has a folder of its name.
KNOWLEDGE_FOLDERS = ("current", "held", "evening", "next_evening")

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


class KnowledgeFile(Model):
    """What the party knows, but for the tables of hexes."""

    found: dict[int, Finding]
    cues: dict[int, Finding]
    labels: dict[int, SeenLabel]
    terrains: dict[LayerId, Terrain]
    regions: dict[LayerId, str]
    rumours: list[tuple[Hex, str]]


class ProgressFile(KnowledgeFile):
    # Its game says which model reads it. Its `trail` lists the last 300 places of the players'
    # marker, oldest first, each as [the journey's steps by then, day, believed hex, error].
    journey: dict[str, Any] | None


class EveningFile(KnowledgeFile):
    """What the players had been shown when the evening began."""

    start: Footfall | None  # at that moment; null before a journey
    seed: int | None  # of that journey
    # When the window last played a step, in seconds since 1970; null if it has yet to.
    last_step_at: int | None = Field(ge=0, lt=1 << 40)


class PlayFile(Model):
    party: Party
    house_rules: HouseRules
    frame: TabletopFrame | None = None
    current: ProgressFile
    held: ProgressFile | None
    evening: EveningFile | None = None  # with none, the recap covers everything
    next_evening: EveningFile | None = None
    recap_words: str = ""
    journal_digest: str = ""  # the SHA-256 of journal.jsonl as hexdesk wrote it
