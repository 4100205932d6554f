"""A hex map from a part of the world."""

import math
import re
from collections import Counter

import numpy as np

from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.formats.azgaar import lines
from hexdesk.formats.azgaar.content import (
    AzgaarContent,
    BurgEntry,
    LabelEntry,
    LineEntry,
    NamedEntry,
)
from hexdesk.formats.azgaar.ground import HexGround
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.snapping import LABEL_EMS, label_place, site_place
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.hexing import Hexing
from hexdesk.formats.imported import Imported, Report, gathered_key, named_secret, quoted
from hexdesk.formats.presumed_secrets import KEPT_FROM_PLAYERS, PresumedSecrets
from hexdesk.formats.text.html_to_markdown import without_html
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import REALM_COLOURS
from hexdesk.world.courses import Course
from hexdesk.world.things import Label, MapSettings, Path, PathKind, Region, Site, Visibility
from hexdesk.world.world import Layer, World, numbered

# By the generator's types of marker. Anyone in the country would know of these.
_PUBLIC_MARKERS = {
    "volcanoes": "place",
    "hot-springs": "well",
    "water-sources": "well",
    "mines": "mine",
    "bridges": "bridge",
    "inns": "inn",
    "lighthouses": "lighthouse",
    "waterfalls": "waterfall",
    "battlefields": "battlefield",
    "statues": "obelisk",
    "libraries": "tower",
    "circuses": "camp",
    "jousts": "camp",
    "fairs": "camp",
    "canoes": "ferry",
}
_OTHER_MARKERS = {
    "dungeons": "dungeon",
    "lake-monsters": "lair",
    "sea-monsters": "lair",
    "hill-monsters": "lair",
    "sacred-mountains": "shrine",
    "sacred-forests": "grove",
    "sacred-pineries": "grove",
    "sacred-palm-groves": "grove",
    "brigands": "war-camp",
    "pirates": "war-camp",
    "ruins": "ruin",
    "caves": "cave",
    "portals": "portal",
    "rifts": "portal",
    "disturbed-burials": "barrow",
    "necropolises": "graveyard",
}
_BURG_GROUPS = {"fort": "fort", "monastery": "temple", "caravanserai": "inn"}
_BURG_SIZES = ((15_000, "city"), (2_500, "town"), (200, "village"), (0, "hamlet"))
_WATER_WORDS = {"sea", "ocean", "bay", "gulf", "strait", "straits", "lake", "sound", "channel"}


def lay_hexes(content: AzgaarContent, hexing: Hexing) -> Imported:
    """It leaves the content as it is, so that the GM can try one part after another."""
    return _WorldBuilder(content, hexing).imported()


class _WorldBuilder:
    def __init__(self, content: AzgaarContent, hexing: Hexing) -> None:
        self._content, self._report = content, Report()
        self._ground = HexGround(content, hexing)
        self._grid = self._ground.grid
        self._sites: list[Site] = []
        self._paths: list[Path] = []
        self._labels: list[Label] = []
        self._hex_notes: list[tuple[Hex, str]] = []
        self._burg_ids: dict[int, int] = {}  # of their sites
        self._presumed_sites: list[int] = []
        self._presumed_paths: list[int] = []

    def imported(self) -> Imported:
        content, report = self._content, self._report
        self._add_burgs()
        towns = {site.hex for site in self._sites}
        self._add_markers()
        self._add_routes(towns)
        self._add_rivers(towns)
        self._add_names()
        realms, layer = self._realms()
        palette = PaletteBuilder(report)
        terrain = self._ground.terrain(palette).astype(Layer.TERRAIN.dtype)
        world = World(
            self._grid,
            palette.with_stock(),
            layers={Layer.TERRAIN: terrain, Layer.REALM: layer},
            sites=numbered(self._sites),
            paths=numbered(self._paths),
            labels=numbered(self._labels),
            regions=realms,
            key=gathered_key(self._hex_notes),
            settings=MapSettings(title=content.title, miles_per_hex=self._ground.miles),
        )
        for note in content.notes.values():
            if not re.fullmatch(
                r"(burg|marker|stateLabel|river|route|label|addedLabel)(Element|Label)?\d+", note.id
            ):
                report.add("Notes on things that are left out", quoted(note.name or note.id))
        report.add("Heights became hills and mountains, and are not kept in feet")
        presumed = PresumedSecrets(self._presumed_sites, self._presumed_paths)
        return Imported(world, report.lines() + content.report.lines(), presumed=presumed)

    def _note(self, entry: NamedEntry, *prefixes: str) -> tuple[str, str]:
        """Its title, and its text as Markdown."""
        notes = filter(None, (self._content.notes.get(f"{at}{entry.i}") for at in prefixes))
        note = next(notes, None)
        text = entry.note or (note.legend if note else "")
        return note.name if note else "", without_html(text.replace("\r\n", "\n"))

    def _note_at(self, place: Hex, title: str, entry: NamedEntry, *prefixes: str) -> None:
        """For things that have no notes of their own here."""
        if text := self._note(entry, *prefixes)[1]:
            self._hex_notes.append((place, f"**{title}**\n\n{text}" if title else text))

    def _add_burgs(self) -> None:
        taken: set[Hex] = set()
        for burg in sorted(self._content.burgs, key=lambda at: (not at.capital, -at.population)):
            if not (found := site_place(self._grid, *self._ground.on_grid((burg.x, burg.y))[0])):
                continue
            people = round(burg.population * self._content.people_per_point)
            size = next(kind for least, kind in _BURG_SIZES if people >= least)
            facts, text = _facts(burg, people), self._note(burg, "burg", "burgLabel")[1]
            site = Site(
                hex=found[0],
                sextant=found[1] if found[0] in taken else None,  # roads meet at the centre
                name=burg.name,
                kind="city" if burg.capital else _BURG_GROUPS.get(burg.group, size),
                visibility=Visibility.SECRET if burg.hidden else Visibility.ORDINARY,
                notes=f"{facts}\n\n{text}".strip(),
            )
            taken.add(site.hex)
            self._sites.append(site)
            self._burg_ids[burg.i] = len(self._sites)
        self._ground.make_land(sorted(taken))

    def _add_markers(self) -> None:
        taken = {(site.hex, site.sextant) for site in self._sites}
        for marker in self._content.markers:
            if not (
                found := site_place(self._grid, *self._ground.on_grid((marker.x, marker.y))[0])
            ):
                continue
            place, wanted = found
            sextant = next(
                (at for at in (wanted, *range(1, 7)) if (place, at) not in taken), wanted
            )
            taken.add((place, sextant))
            title, text = self._note(marker, "marker", "markerElement")
            name = marker.name or title or marker.type.replace("-", " ").capitalize()
            kind = _PUBLIC_MARKERS.get(marker.type) or _OTHER_MARKERS.get(marker.type)
            public = marker.type in _PUBLIC_MARKERS and not marker.hidden
            site = Site(
                hex=place,
                sextant=sextant,
                name=name,
                kind=kind or vocabulary().site_kind(f"{marker.type} {name}"[:200]) or "place",
                visibility=Visibility.ORDINARY if public else Visibility.SECRET,
                notes=text,
            )
            self._sites.append(site)
            if not public and not marker.hidden:
                self._presumed_sites.append(len(self._sites))
                self._report.add(f"{KEPT_FROM_PLAYERS}: markers that may be secret", quoted(name))

    def _add_routes(self, towns: set[Hex]) -> None:
        content, overland = self._content, []
        for route in content.routes:
            if lines.is_at_sea(content, route):
                self._report.add("Sea routes, left out", quoted(route.name or f"route {route.i}"))
            else:
                overland.append(route)
        trodden: list[Hex] = []
        for route, courses in lines.traced(content, self._ground, overland, towns):
            kind = PathKind.ROAD if "road" in route.group.casefold() else PathKind.TRAIL
            # The author's own groups are as often smugglers' ways as highways.
            own = route.group not in ("roads", "trails")
            first = len(self._paths) + 1
            self._add_paths(route, kind, route.name, courses, gm_only=own or route.hidden)
            if own and courses and not route.hidden:
                self._presumed_paths += range(first, len(self._paths) + 1)
                cause = f"{KEPT_FROM_PLAYERS}: routes in the author's own groups"
                self._report.add(cause, quoted(route.group))
            if not (own or route.hidden):  # or a spit of land would give a secret way away
                trodden += (place for course in courses for place in course)
        self._ground.make_land(trodden)

    def _add_rivers(self, towns: set[Hex]) -> None:
        content, ground = self._content, self._ground
        for river, courses in lines.traced(content, ground, content.rivers, towns):
            name = f"{river.name} {river.type}".strip() if river.name else ""
            parts = [part for course in courses for part in lines.on_land(ground, course)]
            self._add_paths(river, PathKind.RIVER, name, parts, gm_only=river.hidden)
            if not courses and site_place(self._grid, *self._start_of(river)):
                self._report.add("Rivers shorter than a hex, left out", quoted(name or "unnamed"))
        if any(len(lines.line_points(content, river)) < 2 for river in content.rivers):
            self._report.add("Some rivers have no course in the file, and are left out")

    def _start_of(self, line: LineEntry) -> list[float]:
        start: list[float] = self._ground.on_grid(lines.line_points(self._content, line))[
            0
        ].tolist()
        return start

    def _add_paths(
        self, line: LineEntry, kind: PathKind, name: str, courses: list[Course], *, gm_only: bool
    ) -> None:
        self._paths += (Path(kind=kind, hexes=at, name=name, gm_only=gm_only) for at in courses)
        if inside := [place for at in courses for place in at if self._grid.contains(place)]:
            prefix = "river" if kind is PathKind.RIVER else "route"
            self._note_at(inside[len(inside) // 2], name, line, prefix)

    def _add_names(self) -> None:
        cells = self._content.cells
        for label in self._content.labels:
            self._add_label(label, water=not _WATER_WORDS.isdisjoint(words_of(label.text[:200])))
        for feature in self._content.features:
            if not (
                feature.name and cells.numbered and 0 <= feature.first_cell < len(cells.points)
            ):
                continue
            points = cells.points[cells.feature == cells.feature[feature.first_cell]]
            x, y = points[np.hypot(*(points - points.mean(axis=0)).T).argmin()].tolist()
            named = feature.type != "lake" or "lake" in feature.name.casefold()
            label = LabelEntry(
                x=x,
                y=y,
                text=feature.name if named else f"Lake {feature.name}",
                note=feature.note,
                i=-1,
                pixels=min(0.2 * math.sqrt(len(points)), 1.8) * cells.spacing,
            )
            self._add_label(label, water=feature.type != "island")

    def _add_label(self, label: LabelEntry, *, water: bool) -> None:
        x, y = self._ground.on_grid((label.x, label.y))[0]
        if not (label.text and site_place(self._grid, x, y)):
            return
        if found := label_place(self._grid, x, y):
            water = water or bool(self._ground.is_water([found[0]])[0])
            size = label.pixels / self._ground.radius / LABEL_EMS["water"]
            made = Label(
                text=label.text.replace("|", " "),
                hex=found[0],
                offset=found[1],
                style="water" if water else "region",
                size=round(min(max(size, 0.8), 50), 2),
                angle=round(label.angle),
                gm_only=label.hidden or named_secret(label.group, self._report),
            )
            self._labels.append(made)
            self._note_at(made.hex, made.text, label, "label", "addedLabel")

    def _realms(self) -> tuple[dict[int, Region], np.ndarray]:
        cells, under = self._content.cells, self._ground.under
        states = cells.state[under] * cells.land[under]
        # A town keeps its own state, though the middle of its hex may lie over the border.
        for burg in sorted(self._content.burgs, key=lambda at: at.capital):
            if burg.state and (key := self._burg_ids.get(burg.i)):
                at = np.ravel_multi_index(
                    self._grid.cell(self._sites[key - 1].hex), self._grid.shape
                )
                states[at] = burg.state
        present, realms = Counter(states.tolist()), dict[int, Region]()
        ids = np.zeros(states.clip(0).max() + 1, Layer.REALM.dtype)
        for state in self._content.states:
            if state.i > 0 and state.i in present and len(realms) < MAX_LAYER_ID:
                plain = re.fullmatch("#[0-9a-fA-F]{6}", state.color)
                title = state.full_name if state.full_name != state.name else ""
                ids[state.i] = len(realms) + 1
                realms[len(realms) + 1] = Region(
                    name=state.name,
                    colour=state.color if plain else REALM_COLOURS[state.i % len(REALM_COLOURS)],
                    capital=self._burg_ids.get(state.capital),
                    gm_only=state.hidden,
                    notes=f"{title}\n\n{self._note(state, 'stateLabel', 'state')[1]}".strip(),
                )
        return realms, ids[states.clip(0)].reshape(self._grid.shape)


def _facts(burg: BurgEntry, people: int) -> str:
    has = {"port": burg.port, "walls": burg.walls, "citadel": burg.citadel, "temple": burg.temple}
    features = ", ".join(name for name, there in has.items() if there)
    return f"Population {people:,}." + f" {features.capitalize()}." * bool(features)
