"""Ways of travel: how fast each is, and where it can go."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, StringConstraints

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_NAME, MAX_WAYS_OF_TRAVEL
from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex, edge_bit, opposite
from hexdesk.rules.words import listed
from hexdesk.world.things import PathKind, Site, Terrain
from hexdesk.world.world import World

FOOT = "foot"
SLOWEST, FASTEST = 0.25, 20
ROADS = (PathKind.ROAD, PathKind.TRAIL)
GUIDES = (*ROADS, PathKind.RIVER)

Land = Literal[
    "open", "forest", "jungle", "hills", "mountains", "wetland", "desert", "cold", "waste"
]
TerrainClass = Literal[Land, "lake", "sea"]
LAND: tuple[TerrainClass, ...] = get_args(Land)
WATER: tuple[TerrainClass, ...] = ("lake", "sea")
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]


def class_of(terrain: Terrain | None) -> TerrainClass:
    """Open water is lake if it is drinkable, and else sea. Land goes by its family."""
    if terrain and terrain.water:
        return "lake" if terrain.drinkable else "sea"
    return terrain.family if terrain and terrain.family != "water" else "open"


def afloat(world: World, place: Hex) -> bool:
    return class_of(world.terrain_at(place)) in WATER


class WayOfTravel(Model):
    """Parties, sites and movers name one by its id, which stays the same when it is renamed."""

    id: _Name
    name: _Name
    speed: float = Field(1, ge=SLOWEST, le=FASTEST, description="As a multiple of walking")
    terrain: tuple[TerrainClass, ...] = LAND
    paths: tuple[PathKind, ...] = Field((), description="These take it across any land")
    ignores_cost: bool = Field(False, description="No terrain slows it")
    # A game that has its own rule for such travel uses that in place of the speed.
    counts_as: Literal["", "mounted", "flying"] = ""
    left_as: str = Field("", description="The kind of site that stays behind, if one does")
    path_share: float = Field(1, exclude=True, description="Only on the copy that prices a move")

    @property
    def floats(self) -> bool:
        return any(kind in self.terrain for kind in WATER)

    def can_go(self, world: World, place: Hex, direction: int) -> bool:
        """From a hex to its neighbour."""
        terrain_class = class_of(world.terrain_at(place.step(direction)))
        return terrain_class in self.terrain or (
            terrain_class not in WATER
            and bool(world.paths.edges(place, *self.paths) & edge_bit(direction))
        )


class PathShares:
    """What the GM's own kinds of path multiply the time of a move by. Flyers ignore them."""

    def __init__(self, world: World, way: WayOfTravel) -> None:
        self._world, masks = world, world.paths.open_masks(*PathKind)
        own = ((at.own, mask) for at, mask in masks.items() if at.own and way.counts_as != "flying")
        self._kinds = [(kind, mask) for kind, mask in own if (kind.along, kind.across) != (1, 1)]
        self.least = min([1, *(kind.along for kind, _ in self._kinds)])

    def of(self, place: Hex, direction: int) -> float:
        """To cross one is to enter a hex of it by no path: a road has a gate or a bridge."""
        grid, there = self._world.grid, place.step(direction)
        if not (self._kinds and grid.contains(there)):
            return 1
        cell, back = grid.cell(there), edge_bit(opposite(direction))
        met = [(kind, edges) for kind, mask in self._kinds if (edges := mask.item(cell))]
        if followed := [kind.along for kind, edges in met if edges & back]:
            return min(followed)
        if not met or self._world.paths.edges(there, *GUIDES) & back:
            return 1
        return max(kind.across for kind, _ in met)


STANDARD_WAYS = (
    WayOfTravel.model_construct(id=FOOT, name="On foot"),
    WayOfTravel.model_construct(
        id="mounted", name="Mounted", speed=1.5, counts_as="mounted", left_as="horses"
    ),
    WayOfTravel.model_construct(
        id="cart",
        name="Cart",
        terrain=("open", "hills", "desert", "waste"),
        paths=ROADS,
        left_as="wagon",
    ),
    WayOfTravel.model_construct(
        id="river-boat",
        name="River boat",
        speed=1.5,
        terrain=("lake",),
        paths=(PathKind.RIVER,),
        ignores_cost=True,
        left_as="boat",
    ),
    WayOfTravel.model_construct(id="ship", name="Ship", speed=2.0, terrain=WATER, left_as="ship"),
    WayOfTravel.model_construct(
        id="flying",
        name="Flying",
        speed=3.0,
        terrain=(*LAND, *WATER),
        ignores_cost=True,
        counts_as="flying",
        left_as="winged-mounts",
    ),
)


def _words(name: str) -> list[str]:
    """Without what makes no difference to a name: case, hyphens, and "on", "by" or "the"."""
    words = name.casefold().replace("-", " ").replace("_", " ").replace(",", " ").split()
    return [word for word in words if word not in ("on", "by", "the", "a")] or words


def _distinct(ways: tuple[WayOfTravel, ...]) -> tuple[WayOfTravel, ...]:
    ids = {way.id for way in ways}
    if len(ids) < len(ways) or FOOT not in ids:
        raise ValueError("each way of travel needs an id of its own, and one must be 'foot'")
    return ways


WaysOfTravel = Annotated[
    tuple[WayOfTravel, ...], Field(max_length=MAX_WAYS_OF_TRAVEL), AfterValidator(_distinct)
]


def check_names(ways: Sequence[WayOfTravel]) -> None:
    names = [_words(way.name) for way in ways]
    for way, words in zip(ways, names, strict=True):
        if names.count(words) > 1:
            raise Refusal(f"Two ways of travel are called {way.name}")


def way_with_id(ways: Sequence[WayOfTravel], way_id: str) -> WayOfTravel:
    """On foot, in place of one that has been deleted."""
    return next((way for way in ways if way.id == way_id), None) or way_with_id(ways, FOOT)


def way_named(ways: Sequence[WayOfTravel], name: str) -> WayOfTravel:
    """By its name, its id, or the start of words that only one name has."""
    wanted = _words(name)

    def has_words(way: WayOfTravel) -> bool:
        return all(any(word.startswith(part) for word in _words(way.name)) for part in wanted)

    for fitting in (
        [way for way in ways if "".join(_words(way.name)) == "".join(wanted)],
        [way for way in ways if _words(way.id) == wanted],
        [way for way in ways if wanted and has_words(way)],
    ):
        if len(fitting) == 1:
            return fitting[0]
    names = listed(f"'{way.name}'" for way in ways)
    problem = f"there is no way of travel called '{name}'" if wanted else "name a way of travel"
    raise Refusal(f"{problem}; the campaign has {names}")


def way_of_site(ways: Sequence[WayOfTravel], site: Site) -> WayOfTravel | None:
    """What a party gains by taking a site along. One that the GM placed goes by its kind."""
    left = (way for way in ways if way.id == site.way)
    alike = (way for way in ways if way.left_as == site.kind != "")
    return next(left, None) or next(alike, None)
