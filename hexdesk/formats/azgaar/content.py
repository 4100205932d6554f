"""What a saved map and a JSON export have in common. Points are in the file's pixels."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field, ValidationError

from hexdesk.base.errors import Refusal
from hexdesk.formats.azgaar.cells import CellTable
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.formats.imported import Report, quoted

KIND = "Azgaar map"
Pixel = Annotated[float, Field(ge=-1e6, le=1e6)]
Spot = Annotated[
    tuple[Pixel, Pixel], BeforeValidator(lambda at: at[:2] if isinstance(at, list) else at)
]
Flag = Annotated[bool, BeforeValidator(bool)]
Size = Annotated[float, Field(ge=1e-3, le=1e6)]
_MILES_IN = {"mi": 1, "km": 0.621371, "lg": 3, "vr": 0.6629, "nmi": 1.15078, "nlg": 3.45234}
_SPELT = (("mile", "mi"), ("kilomet", "km"), ("league", "lg"))
_USUAL_MILES = 2  # to a pixel
_LEFT_OUT = ("cultures", "religions", "provinces", "zones", "goods", "journeys")


class NamedEntry(Record):
    """Newer files keep its note here, and older ones in a list of their own."""

    i: int = 0
    name: Text = ""
    note: Text = ""
    hidden: Flag = False


class StateEntry(NamedEntry):
    full_name: Text = ""
    color: Text = ""
    capital: int = 0


class BurgEntry(NamedEntry):
    x: Pixel
    y: Pixel
    population: float = Field(0, ge=0, le=1e9)
    state: int = Field(0, ge=0, le=1_000_000)
    group: Text = ""
    capital: Flag = False
    port: Flag = False
    walls: Flag = False
    citadel: Flag = False
    temple: Flag = False


class MarkerEntry(NamedEntry):
    x: Pixel
    y: Pixel
    type: Text = ""


class LineEntry(NamedEntry):
    """A route or a river."""

    group: Text = ""
    type: Text = ""
    points: Many[Spot] = []
    cells: Many[int] = []


class FeatureEntry(NamedEntry):
    """An island, a lake or an ocean."""

    first_cell: int = -1
    type: Text = ""


class LabelEntry(NamedEntry):
    x: Pixel
    y: Pixel
    text: Text = Field("", validation_alias=AliasChoices(AliasPath("label", "text"), "text"))
    group: Text = Field("", validation_alias=AliasChoices(AliasPath("label", "group"), "group"))
    hidden: Flag = Field(
        False, validation_alias=AliasChoices(AliasPath("label", "hidden"), "hidden")
    )
    angle: float = 0
    pixels: float = Field(18, gt=0)  # to the em


class NoteEntry(Record):
    id: Text
    name: Text = ""
    legend: Text = ""


def _either(old: str, *new: str) -> AliasChoices:
    return AliasChoices(AliasPath(*new), AliasPath("options", *new), old)


class WorldSettings(Record):
    """Under their old names, or where newer versions keep them."""

    name: Text = Field("", validation_alias=_either("mapName", "lore", "name"))
    unit: Text = Field("mi", validation_alias=_either("distanceUnit", "units", "distance", "unit"))
    scale: Size | None = Field(
        None, validation_alias=_either("distanceScale", "units", "distance", "scale")
    )
    people: float = Field(
        1000,
        ge=0,
        le=1e9,
        validation_alias=_either("populationRate", "units", "population", "scale"),
    )
    urban: float = Field(
        1,
        ge=0,
        le=1e9,
        validation_alias=_either("urbanization", "units", "population", "urbanization", "rate"),
    )


class Canvas(Record):
    width: Size
    height: Size


R = TypeVar("R", bound=Record)


def entries(record: type[R], values: Any, report: Report) -> Iterator[R]:
    """The lists have a blank for number 0, and keep what was removed."""
    for value in values if isinstance(values, list) else ():
        if isinstance(value, dict) and value.keys() - {"i"} and not value.get("removed"):
            try:
                yield record.model_validate(value)
            except ValidationError:
                name = str(value.get("name") or value.get("i")).encode(errors="replace").decode()
                report.add("Damaged entries, left out", quoted(name))


@dataclass
class AzgaarContent:
    """A whole world, before any hexes are laid on it."""

    canvas: Canvas
    cells: CellTable
    biomes: dict[int, str]
    report: Report
    title: str = ""
    miles_per_pixel: float = _USUAL_MILES
    people_per_point: float = 1000
    states: list[StateEntry] = field(default_factory=list)
    burgs: list[BurgEntry] = field(default_factory=list)
    markers: list[MarkerEntry] = field(default_factory=list)
    rivers: list[LineEntry] = field(default_factory=list)
    routes: list[LineEntry] = field(default_factory=list)
    features: list[FeatureEntry] = field(default_factory=list)
    labels: list[LabelEntry] = field(default_factory=list)
    notes: dict[str, NoteEntry] = field(default_factory=dict)

    @property
    def miles(self) -> tuple[float, float]:
        return self.canvas.width * self.miles_per_pixel, self.canvas.height * self.miles_per_pixel

    def take_settings(self, values: Any) -> None:
        settings = checked(WorldSettings, values, KIND)
        self.title = settings.name or self.title
        self.people_per_point = settings.people * settings.urban
        if settings.scale is None:
            self.report.add(f"The file has no scale, so a pixel is taken as {_USUAL_MILES} miles")
            return
        unit = settings.unit.casefold().rstrip(".")  # the author may type one
        unit = next((short for start, short in _SPELT if unit.startswith(start)), unit)
        if unit not in _MILES_IN:
            self.report.add(f"The unit {quoted(settings.unit)} is taken as a mile")
        self.miles_per_pixel = settings.scale * _MILES_IN.get(unit, 1)

    def take_lists(self, lists: dict[str, Any]) -> None:
        report = self.report
        self.states = [at for at in entries(StateEntry, lists.get("states"), report) if at.i]
        self.burgs = list(entries(BurgEntry, lists.get("burgs"), report))
        self.markers = list(entries(MarkerEntry, lists.get("markers"), report))
        self.rivers = list(entries(LineEntry, lists.get("rivers"), report))
        self.routes = list(entries(LineEntry, lists.get("routes"), report))
        self.features = list(entries(FeatureEntry, lists.get("features"), report))
        self.labels = list(entries(LabelEntry, lists.get("addedLabels"), report))
        self.notes = {at.id: at for at in entries(NoteEntry, lists.get("notes"), report)}
        others = [
            at for at in _LEFT_OUT if any(e.i for e in entries(NamedEntry, lists.get(at), Report()))
        ]
        others += ["emblems", "armies"] * bool(self.states)
        if others:
            report.add(f"Left out: {', '.join(others)}")


def biome_names(biomes: Any) -> dict[int, str]:
    """From a list of biomes, or from the older table of lists."""
    names = biomes.get("name") if isinstance(biomes, dict) else None
    if isinstance(names, list):
        biomes = [{"i": key, "name": name} for key, name in enumerate(names)]
    return {at.i: at.name for at in entries(NamedEntry, biomes, Report()) if at.name}


def damaged(what: str) -> Refusal:
    return Refusal(f"this {KIND} is damaged or cut short ({what})")
