"""The JSON members of a .hexdesk file. A field with the name of a store holds that store."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, JsonValue

from hexdesk.base.limits import (
    MAX_ARTICLES,
    MAX_DEFINITIONS,
    MAX_EVENTS,
    MAX_GROUPS,
    MAX_LAYER_ID,
    MAX_MAPS,
    MAX_MOVERS,
    MAX_PARTIES,
    MAX_PREPARED_MAPS,
    MAX_ROOMS,
    MAX_STAMPS,
)
from hexdesk.base.model import Model
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.calendar.model import Calendar
from hexdesk.rules.contents import USUAL_STRIP, StripPart
from hexdesk.rules.movers.model import Mover
from hexdesk.rules.party import Party
from hexdesk.rules.state import Footfall, HouseRules, Today
from hexdesk.rules.travel.ways import STANDARD_WAYS, WaysOfTravel
from hexdesk.sight.frame import TabletopFrame
from hexdesk.sight.knowledge import Finding, SeenLabel, SeenStamp, Sighting
from hexdesk.sight.player_notes import PlayerNote
from hexdesk.sight.prepared import PreparedMap
from hexdesk.sight.strands import PathPieces
from hexdesk.world.articles import Article
from hexdesk.world.groups import Group
from hexdesk.world.maps import MapEntry, Name, SiteOnMap
from hexdesk.world.outlines import Outline
from hexdesk.world.stamps import Stamp
from hexdesk.world.stocked import StockRecord
from hexdesk.world.styles import Colour
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import (
    HexKey,
    Label,
    Lettering,
    MapSettings,
    OwnKind,
    Path,
    Region,
    Site,
    Terrain,
)
from hexdesk.world.vault_link import VaultLink

FORMAT_VERSION = 3
SUFFIX = ".hexdesk"
MANIFEST, CAMPAIGN, JOURNAL = "manifest.json", "campaign.json", "journal.jsonl"
WORLD, KNOWLEDGE = "world.json", "knowledge.json"

LayerId = Annotated[int, Field(ge=1, le=MAX_LAYER_ID)]
Id = Annotated[int, Field(ge=1)]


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
    stamps: dict[Id, Stamp] = Field({}, max_length=MAX_STAMPS)
    groups: dict[Id, Group] = Field({}, max_length=MAX_GROUPS)
    key: list[tuple[Hex, HexKey]]
    rooms: dict[int, Outline] = Field({}, max_length=MAX_ROOMS)


class KnowledgeFile(Model):
    """What a party knows of one map, but for the tables of hexes."""

    found: dict[int, Finding] = {}
    cues: dict[int, Finding] = {}
    gone: dict[int, Finding] = {}
    labels: dict[int, SeenLabel] = {}
    stamps: dict[Id, SeenStamp] = {}
    movers: dict[int, Sighting] = {}
    terrains: dict[LayerId, Terrain] = {}
    regions: dict[LayerId, str] = {}
    realm_colours: dict[LayerId, Colour] = {}
    pieces: dict[Id, PathPieces] = {}
    path_kinds: dict[int, OwnKind] = {}
    region_lettering: dict[LayerId, Lettering] = {}
    rumours: list[tuple[Hex, str]] = []
    notes: dict[Id, PlayerNote] = {}
    opened: dict[int, Outline] = {}


_REMEMBERED = "^(sites|labels|stamps|terrains|regions)$"


class PartFile(Model):
    """Names a member that is itself an archive, and says what need not wait for its reading."""

    name: str
    pictures: tuple[str, ...] = ()
    last_ids: dict[Annotated[str, Field(pattern=_REMEMBERED)], int] = {}
    index: str = ""  # of a map's names and links


class ProgressFile(Model):
    journey: Any  # null, or an object whose game says which model reads it
    knowledge: dict[Id, PartFile] = {}  # by map
    supplies: str = ""  # only of what is held


class EveningFile(Model):
    """What the players had been shown when an evening began."""

    knowledge: dict[Id, PartFile] = {}
    start: Footfall | None  # null before a journey
    seed: int | None  # of that journey
    # When the window last played a step, in seconds since 1970; null if it has yet to.
    last_step_at: int | None = Field(ge=0, lt=1 << 40)


class PlayFile(Model):
    party: Party
    current: ProgressFile
    held: ProgressFile | None = None
    evening: EveningFile | None = None  # with none, the recap covers everything
    next_evening: EveningFile | None = None
    frames: dict[Id, TabletopFrame] = {}
    recap_words: str = ""
    ended: Today | None = None


class ContentsFile(Model):
    """But for those in BUILT, each field is the attribute of `Campaign` that has its name."""

    worlds: dict[Id, PartFile] = {}  # all but the first map, whose members are the file's own
    parties: dict[Id, PlayFile] = Field(min_length=1, max_length=MAX_PARTIES)
    journal_digest: str = ""  # the SHA-256 of journal.jsonl as hexdesk wrote it

    maps: dict[Id, MapEntry] = Field(min_length=1, max_length=MAX_MAPS)
    joins: dict[int, SiteOnMap] = {}
    party_names: dict[Id, Name]
    prepared_maps: dict[Id, PreparedMap] = Field({}, max_length=MAX_PREPARED_MAPS)
    audience: Id = 1
    strip: tuple[StripPart, ...] = Field(USUAL_STRIP, max_length=4)
    map_id: Id = 1
    party_id: Id = 1
    tables: list[RandomTable] = []
    articles: dict[Id, Article] = Field({}, max_length=MAX_ARTICLES)
    vault: VaultLink | None = None
    stocked: dict[Id, StockRecord] = {}
    house_rules: HouseRules = {}
    definitions: dict[str, dict[str, JsonValue]] = Field({}, max_length=MAX_DEFINITIONS)
    calendar: Calendar = Calendar.model_construct()
    events: dict[Id, DatedEvent] = Field({}, max_length=MAX_EVENTS)
    ways: WaysOfTravel = STANDARD_WAYS
    movers: dict[Id, Mover] = Field({}, max_length=MAX_MOVERS)
    last_mover: int = Field(0, ge=0)


BUILT = ("worlds", "parties", "journal_digest")


def as_field(name: str, items: Mapping[Any, Any]) -> Any:
    """A store's items in the shape that the JSON field of this name has."""
    if name == "tables":
        return list(items.values())
    return list(items.items()) if name in ("key", "rumours") else items


def as_items(name: str, field: Any) -> dict[Any, Any]:
    return {table.name.casefold(): table for table in field} if name == "tables" else dict(field)
