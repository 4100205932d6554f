"""Perilous Shores' JSON export. Its `q` and `r` are columns and rows, counted from 0."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from hexdesk.base.limits import MAX_SIDE
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.snapping import label_place
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import Many, Record, Text, checked
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Imported, Report, quoted
from hexdesk.formats.presumed_secrets import KEPT_FROM_PLAYERS, PresumedSecrets
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import DIRECTIONS, Hex, to_arrays
from hexdesk.grid.layout import Orientation
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.things import Label, MapSettings, Path, PathKind, Site, Visibility
from hexdesk.world.world import Layer, World, numbered

_LOOKS = {
    "": "grassland",
    "plains": "plains",
    "water": "sea",
    "forest-light": "forest",
    "forest-dark": "conifers",
    "forest-dead": "dead-forest",
    "mountain": "mountains",
    "rocks": "hills",
    "swamp": "swamp",
    "desert": "desert",
}
_Position = Annotated[int, Field(ge=-MAX_SIDE, le=MAX_SIDE)]
_Named = BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value)


class ShorePlace(Record):
    name: Text = ""
    type: Text = ""
    info: Text = ""
    link: Text = ""


class ShoreHex(Record):
    q: _Position
    r: _Position
    terrain: Text = ""
    town: Annotated[ShorePlace, _Named] | None = None
    danger: Annotated[ShorePlace, _Named] | None = None


class ShoreRiver(Record):
    """It runs between hexes, from its mouth up. Each step names the two banks."""

    parent: Text = ""
    channel: Many[Text] = []


class ShoreFeature(Record):
    name: Text = ""
    hexes: Many[Text] = []


class ShoreMap(Record):
    name: Text = ""
    layout: Literal["even-q", "odd-q", "even-r", "odd-r"]
    hexes: dict[str, ShoreHex] = Field(min_length=1)
    rivers: dict[str, ShoreRiver] = {}
    roads: dict[str, Many[Text]] = {}
    searoutes: dict[str, Any] = {}
    features: Many[ShoreFeature] = []


def read_map(source: Source) -> Imported:
    content = checked(ShoreMap, parse_json(source.markup()), "Perilous Shores map")
    return _ShoreBuilder(content).imported()


class _ShoreBuilder:
    def __init__(self, content: ShoreMap) -> None:
        self._content, self._report = content, Report()
        cells, flat = content.hexes.values(), content.layout.endswith("q")
        left, top = min(at.q for at in cells), min(at.r for at in cells)
        # Numbering from 1 swaps odd and even, unless the file's first line is odd too.
        even = content.layout.startswith("even") == bool((left if flat else top) % 2)
        self._grid = grid = Grid(
            orientation=Orientation.FLAT if flat else Orientation.POINTY,
            shifted="even" if even else "odd",
            columns=max(at.q for at in cells) - left + 1,
            rows=max(at.r for at in cells) - top + 1,
        ).within_limits()
        self._places = {
            key: grid.hex(at.q - left + 1, at.r - top + 1) for key, at in content.hexes.items()
        }
        self._water = {self._places[k] for k, at in content.hexes.items() if at.terrain == "water"}

    def imported(self) -> Imported:
        content, report = self._content, self._report
        palette, terrain = PaletteBuilder(report), Layer.TERRAIN.empty(self._grid)
        for key, cell in content.hexes.items():
            look = _LOOKS.get(cell.terrain.casefold())
            name = stock_terrains()[look].name if look else cell.terrain.replace("-", " ")
            made = palette.known(name, look) if look else palette.id_of(name.capitalize())
            terrain[self._grid.cell(self._places[key])] = made
        sites = numbered(self._sites())
        dangers = [key for key, site in sites.items() if site.visibility is Visibility.SECRET]
        for danger in dangers:
            report.add(f"{KEPT_FROM_PLAYERS}: dangers", quoted(sites[danger].name))
        for key in content.searoutes:
            report.add("Sea routes, left out", quoted(key))
        world = World(
            self._grid,
            palette.with_stock(),
            layers={Layer.TERRAIN: terrain},
            sites=sites,
            paths=numbered([*self._roads(), *self._rivers()]),
            labels=numbered(self._labels({site.name.casefold() for site in sites.values()})),
            settings=MapSettings(title=content.name),
        )
        return Imported(world, report.lines(), presumed=PresumedSecrets(dangers))

    def _sites(self) -> Iterator[Site]:
        for key, cell in self._content.hexes.items():
            if town := cell.town:
                kind = town.type.casefold()
                kind = kind if kind in site_kinds() else vocabulary().site_kind(kind) or "town"
                yield Site(hex=self._places[key], name=town.name, kind=kind, notes=_notes(town))
            if danger := cell.danger:
                yield Site(
                    hex=self._places[key],
                    sextant=1 if town else None,
                    name=danger.name,
                    kind=vocabulary().site_kind(danger.name[:200]) or "dungeon",
                    visibility=Visibility.SECRET,
                    notes=_notes(danger),
                )

    def _paths(self, kind: PathKind, name: str, hexes: Sequence[Hex | None]) -> Iterator[Path]:
        """Cut wherever a hex is missing, or does not touch the next."""
        runs: list[list[Hex]] = [[]]
        for here, there in pairwise(hexes):
            if here and there and here.distance(there) == 1:
                runs[-1] += [there] if runs[-1] else [here, there]
            elif not here or here != there:
                self._report.add(f"Gaps in {kind}s", quoted(name))
                runs.append([])
        return (Path(kind=kind, hexes=tuple(run)) for run in runs if run)

    def _roads(self) -> Iterator[Path]:
        for name, keys in self._content.roads.items():
            yield from self._paths(PathKind.ROAD, name, list(map(self._places.get, keys)))

    def _rivers(self) -> Iterator[Path]:
        """Each keeps to one bank, and cuts the corners that this gives it."""
        if self._content.rivers:
            self._report.add("Rivers ran between hexes, and now run through those on one bank")
        wet = set(self._water)
        # A river before its tributaries, which then have something to join.
        for name, river in sorted(self._content.rivers.items(), key=lambda at: bool(at[1].parent)):
            banks = [list(map(self._places.get, step.split(":"))) for step in river.channel]
            run: list[Hex] = []
            for place in filter(None, (step[0] or step[-1] for step in banks)):
                while len(run) > 1 and run[-2].distance(place) <= 1:
                    run.pop()
                run += [place] * (run[-1:] != [place])
            # Going up from its mouth, it starts where it last touches water or another river.
            run = run[max((at for at, place in enumerate(run) if place in wet), default=0) :]
            if run and run[0] not in wet:
                around = [run[0].step(direction) for direction in DIRECTIONS]
                outlets = [at for at in around if at in wet]
                run[:0] = (outlets or [at for at in around if not self._grid.contains(at)])[:1]
            wet.update(run)
            yield from self._paths(PathKind.RIVER, name, run[::-1])

    def _labels(self, of_sites: set[str]) -> Iterator[Label]:
        """The file lists every name here, those of towns and dangers too."""
        for feature in self._content.features:
            hexes = list(filter(None, map(self._places.get, feature.hexes)))
            if not (hexes and feature.name) or feature.name.casefold() in of_sites:
                continue
            x, y = self._grid.centre(*to_arrays(hexes))
            middle = int(np.hypot(x - x.mean(), y - y.mean()).argmin())
            if found := label_place(self._grid, x[middle], y[middle]):
                # The name of one hex may well be that of a danger.
                if secret := len(hexes) == 1:
                    self._report.add("Names of single hexes, made GM-only", quoted(feature.name))
                yield Label(
                    text=feature.name,
                    hex=found[0],
                    style="water" if found[0] in self._water else "region",
                    size=round(min(1 + len(hexes) / 60, 3), 1),
                    gm_only=secret,
                )


def _notes(place: ShorePlace) -> str:
    link = f"<{place.link.replace(' ', '%20')}>" * place.link.startswith("https://")
    return f"{place.info}\n\n{link}".strip()
