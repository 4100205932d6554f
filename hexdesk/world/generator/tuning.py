"""The generator's data, from `resources/generator`."""

from functools import cache

from pydantic import Field, TypeAdapter

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.model import Model
from hexdesk.world.generator.recipe import LandShape
from hexdesk.world.things import Cue, Visibility

_FOLDER = RESOURCES / "generator"


class ShapeTuning(Model):
    """The numbers behind one `LandShape`."""

    # The share of land with the slider at its left end, in its middle and at its right end.
    land: tuple[float, float, float]
    masses: float  # how many bulges of land would fit across a small map
    straits: float  # how deeply winding channels cut them apart
    shore: float  # how hard the land is pushed from the map's edges


class TerrainTuning(Model):
    """How one stock terrain affects roads, settlements and regions."""

    road_cost: int  # 0 where no road can cross it
    appeal: float  # to settlers
    theme: str  # hexes of one theme tend to share a region, which is named after it


class Tuning(Model):
    """The contents of `tuning.json`."""

    shapes: dict[LandShape, ShapeTuning]
    # Looks, in rows from cold to hot and columns from dry to wet.
    lowlands: list[list[str]]
    hills: list[list[str]]
    mountains: list[list[str]]
    terrains: dict[str, TerrainTuning]


class SiteTemplate(Model):
    """Where one kind of site stands, and how it shows itself."""

    weight: float = 0
    # Terrain families, or `river`, `coast`, `road`, `settled` and `wild`; `+` joins two.
    where: tuple[str, ...] = ()
    visibility: dict[Visibility, int] = Field(default={Visibility.ORDINARY: 1})
    height: tuple[int, int] | None = None  # makes it a landmark
    cues: tuple[Cue, ...] = ()


@cache
def tuning() -> Tuning:
    return Tuning.model_validate_json((_FOLDER / "tuning.json").read_bytes())


@cache
def site_templates() -> dict[str, SiteTemplate]:
    """By kind of site."""
    return TypeAdapter(dict[str, SiteTemplate]).validate_json((_FOLDER / "sites.json").read_bytes())


@cache
def word_lists() -> dict[str, list[str]]:
    """In the file, a list is one string with ` | ` between its entries, or several such."""
    lists = TypeAdapter(dict[str, list[str]]).validate_json((_FOLDER / "words.json").read_bytes())
    return {name: " | ".join(lines).split(" | ") for name, lines in lists.items()}
