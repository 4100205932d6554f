"""Tiled's objects as sites, labels, notes and paths."""

import cmath
import math
from typing import Any

import numpy as np
from PIL import Image

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.line_kinds import kind_named
from hexdesk.formats.conversion.snapping import LABEL_EMS, courses_along, label_place, site_place
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.tiled.art import as_png
from hexdesk.formats.tiled.files import FAULTS, LinkedFiles
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.model import (
    TiledLayer,
    TiledObject,
    TiledTemplate,
    TiledText,
    is_flag,
    is_secret,
    is_secret_mark,
)
from hexdesk.formats.tiled.properties import DECOR, NOTE, OWN, restored
from hexdesk.formats.tiled.round_trip import StaggerRepair
from hexdesk.formats.tiled.tiles import LoadedTile, TileLookup
from hexdesk.grid.hexes import Hex, from_arrays, length
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.courses import Course, on_map
from hexdesk.world.things import HexKey, Label, Path, PathKind, Site, Visibility
from hexdesk.world.world import World

_SITE_FIELDS = Site.model_fields.keys() - {"hex", "sextant", "name", "icon", "picture"}
_LABEL_FIELDS = ("offset", "style", "size", "curve", "font", "colour", "spacing")
_PROSE = ("notes", "note", "description")
_ICON_PIXELS = 256
_MOST_PATH_HEXES = 4_000_000
_SHARES = {"left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}


class ObjectReader:
    """Fills `sites`, `labels`, `paths` and `key` from object layers."""

    def __init__(
        self,
        world: World,
        geometry: TiledGeometry,
        tiles: TileLookup,
        files: LinkedFiles,
        report: Report,
        repair: StaggerRepair | None,
    ) -> None:
        self._repair = repair
        self._world, self._grid, self._geometry = world, world.grid, geometry
        self._tiles, self._files, self._report = tiles, files, report
        self._templates: dict[str, tuple[TiledObject, TileLookup] | None] = {}
        self._icons: dict[LoadedTile, str | None] = {}
        self._path_hexes = 0
        self.sites: list[Site] = []
        self.labels: list[Label] = []
        self.paths: list[Path] = []
        self.key: dict[Hex, HexKey] = {}

    def read(self, layers: list[TiledLayer]) -> None:
        items = [(item, layer) for layer in layers for item in layer.objects]
        for item, layer in sorted(items, key=lambda pair: pair[0].id):
            item, loaded = self._completed(item)
            secret = not layer.visible or is_secret(item, loaded.tile.properties if loaded else {})
            if item.text:
                placed = self._add_label(item, item.text, layer, secret)
            elif item.polyline or (item.polygon and vocabulary().path_kind(item.kind)):
                placed = self._add_path(item, layer, secret)
            else:
                placed = self._add_site(item, loaded, layer, secret)
            if not placed:
                self._report.add("Objects off the map, or lines within one hex", _title(item))

    def add_note(self, place: Hex, note: HexKey) -> None:
        if old := self.key.get(place):
            note = old.but(notes="\n\n".join(filter(None, (old.notes, note.notes))))
        if note != HexKey():
            self.key[place] = note

    def _completed(self, item: TiledObject) -> tuple[TiledObject, LoadedTile | None]:
        """With what its template gives it, and its tile if it has one."""
        tiles = self._tiles
        if item.template and (template := self._template(item.template)):
            given = {name: getattr(item, name) for name in item.model_fields_set}
            given["properties"] = template[0].properties | item.properties
            tiles = tiles if item.gid else template[1]
            item = template[0].model_copy(update=given)
        elif item.template:
            self._report.add("Objects kept from players for want of their template", _title(item))
            item = item.model_copy(update={"visible": False})
        return item, tiles[item.gid] if item.gid else None

    def _template(self, reference: str) -> tuple[TiledObject, TileLookup] | None:
        if reference not in self._templates:
            files, self._templates[reference] = self._files, None
            try:
                path = files.find(files.home, reference, at_home=True)
                template = TiledTemplate.of(files.content(path))
                tilesets = [template.tileset] if template.tileset else []
                self._templates[reference] = (
                    template.object,
                    TileLookup(tilesets, path.parent, files),
                )
            except FAULTS as fault:
                files.missed("Templates", reference, fault)
        return self._templates[reference]

    def _on_map(self, item: TiledObject, layer: TiledLayer, points: Any) -> Any:
        """From pixels that count from an object's anchor to map units."""
        anchor = complex(item.x + layer.offsetx, item.y + layer.offsety)
        turn = cmath.rect(1, math.radians(item.rotation))
        pixels = anchor + points * turn
        if self._repair:
            pixels = self._repair.repaired(item, pixels)
        return self._geometry.from_tiled(pixels)

    def _add_site(
        self, item: TiledObject, loaded: LoadedTile | None, layer: TiledLayer, secret: bool
    ) -> bool:
        point = self._on_map(item, layer, _middle(item, loaded))
        if not (spot := site_place(self._grid, point.real, point.imag)):
            return False
        if item.kind.casefold() == NOTE:
            note, rest = restored(HexKey(), item.properties, HexKey.model_fields)
            self.add_note(spot[0], note.but(notes=_notes(rest, item.name, note.notes)))
            return True
        kind = item.kind.casefold()
        if kind not in site_kinds():
            words = item.kind, item.name, loaded.own_name if loaded else "", layer.name
            kind = next(filter(None, map(vocabulary().site_kind, words)), "place")
        icon = loaded and self._icon(loaded)
        site = Site(hex=spot[0], sextant=spot[1], name=item.name, kind=kind, icon=icon)
        site, rest = restored(site, item.properties, _SITE_FIELDS)
        if item.kind and item.kind.casefold() != site.kind:
            rest = {"class": item.kind} | rest
        if loaded and loaded.own_name and not (item.name or icon or OWN in loaded.tile.properties):
            rest = {"tile": loaded.own_name} | rest
        if secret and site.visibility is Visibility.ORDINARY:
            site = site.but(visibility=Visibility.SECRET)
        if item.polygon:
            self._report.add("Polygons, kept as a site in their middle", _title(item))
        self.sites.append(site.but(notes=_notes(rest, site.notes)) if rest else site)
        return True

    def _icon(self, loaded: LoadedTile) -> str | None:
        if loaded not in self._icons:
            picture = None if loaded.tile.properties.get(OWN) == DECOR else loaded.picture
            self._icons[loaded] = None
            if picture and (inked := picture.getbbox()):
                icon = picture.crop(inked)
                icon.thumbnail((_ICON_PIXELS, _ICON_PIXELS), Image.Resampling.LANCZOS)
                self._icons[loaded] = self._world.add_picture(as_png(icon))
        return self._icons[loaded]

    def _add_label(
        self, item: TiledObject, text: TiledText, layer: TiledLayer, secret: bool
    ) -> bool:
        if not text.text.strip():
            return True
        size = min(max(text.pixelsize / self._geometry.unit[1] / LABEL_EMS["place"], 0.5), 50)
        label = Label(
            text=text.text, hex=Hex(0, 0), size=round(size, 2), angle=item.rotation, gm_only=secret
        )
        label, rest = restored(label, item.properties, _LABEL_FIELDS)
        point = self._on_map(item, layer, _text_middle(item, text)) - complex(*label.offset)
        if not (spot := label_place(self._grid, point.real, point.imag)):
            return False
        # To a hundredth, which is finer than a pixel, so that an unmoved label keeps its offset.
        offset = (np.round(spot[1], 2) + label.offset).clip(-2, 2).tolist()
        self.labels.append(label.but(hex=spot[0], offset=offset))
        self._annotate(spot[0], text.text, rest)
        return True

    def _add_path(self, item: TiledObject, layer: TiledLayer, secret: bool) -> bool:
        corners = item.polyline or [*item.polygon, item.polygon[0]]
        points = self._on_map(item, layer, np.array([complex(at.x, at.y) for at in corners]))
        courses = self._courses(points)
        self._path_hexes += sum(map(len, courses))
        if self._path_hexes > _MOST_PATH_HEXES:
            raise Refusal(f"the lines are too long; the limit is {_MOST_PATH_HEXES:,} hexes in all")
        kind = kind_named(item.kind) or kind_named(item.name, layer.name)
        if courses and not kind:
            self._report.add("Lines of no known kind, kept as trails", _title(item))
        rest = item.properties
        for course in courses:
            path = Path(kind=kind or PathKind.TRAIL, hexes=course, name=item.name, gm_only=secret)
            path, rest = restored(path, item.properties, ("own", "lettered"))
            self.paths.append(path)
        if courses:
            start = next(filter(self._grid.contains, courses[0]), courses[0][0])
            self._annotate(start, item.name or "Path", rest)
        return bool(courses)

    def _courses(self, points: Any) -> list[Course]:
        """A line from centre to neighbouring centre is taken as it is, spurs and all."""
        grid = self._grid
        if np.abs(points).max() < 1e5:
            q, r = grid.hexes_at(points.real, points.imag)
            x, y = grid.centre(q, r)
            centred = np.abs(points - x - 1j * y).max() < 0.1
            if centred and (length(np.diff(q), np.diff(r)) == 1).all():
                return on_map(grid, from_arrays(q, r))
        return courses_along(grid, np.column_stack([points.real, points.imag]))

    def _annotate(self, place: Hex, title: str, properties: dict[str, Any]) -> None:
        """Labels and paths have no notes of their own, so their hex takes them."""
        if (notes := _notes(properties)) and self._grid.contains(place):
            self.add_note(place, HexKey(notes=f"{title}\n\n{notes}"))


def _title(item: TiledObject) -> str:
    name = item.name or (item.text.text if item.text else "")
    return quoted(name) if name else f"object {item.id}"


def _middle(item: TiledObject, loaded: LoadedTile | None) -> complex:
    """In pixels from its anchor."""
    if item.polygon:
        x, y = np.transpose([(at.x, at.y) for at in item.polygon])
        return complex(x.min() + x.max(), y.min() + y.max()) / 2
    if not loaded:
        return complex(item.width, item.height) / 2
    tileset = loaded.tile_set.tileset
    natural = loaded.picture.size if loaded.picture else (tileset.tilewidth, tileset.tileheight)
    width, height = item.width or natural[0], item.height or natural[1]
    anchor = tileset.objectalignment.replace("unspecified", "bottomleft")
    across = 0.5 * (("left" in anchor) - ("right" in anchor))
    down = 0.5 * (("top" in anchor) - ("bottom" in anchor))
    across += tileset.tileoffset.x / (natural[0] or math.inf)
    down += tileset.tileoffset.y / (natural[1] or math.inf)
    return complex(width * across, height * down)


def _text_middle(item: TiledObject, text: TiledText) -> complex:
    """The words seldom fill their box, so their size is estimated."""
    lines = text.text.splitlines()
    width, height = 0.52 * text.pixelsize * max(map(len, lines)), 1.2 * text.pixelsize * len(lines)
    width, height = min(width, item.width or width), min(height, item.height or height)
    return complex(
        width / 2 + _SHARES.get(text.halign, 0.5) * max(item.width - width, 0),
        height / 2 + _SHARES.get(text.valign, 0.5) * max(item.height - height, 0),
    )


def _notes(properties: dict[str, Any], *paragraphs: str) -> str:
    """Prose as it is, then a list of the other properties."""
    prose, items = list(paragraphs), []
    for name, value in properties.items():
        if name.casefold() in _PROSE and isinstance(value, str):
            prose.append(value)
        elif not (is_secret_mark(name) and is_flag(value)) and value not in ("", {}):
            items.append(f"- {name}: {_spelt(value)}")
    return "\n\n".join(filter(None, [*prose, "\n".join(items)]))


def _spelt(value: Any, depth: int = 0) -> str:
    if not isinstance(value, dict | list):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if depth > 8:
        return "…"
    members = value.items() if isinstance(value, dict) else enumerate(value, 1)
    return "(" + ", ".join(f"{name}: {_spelt(one, depth + 1)}" for name, one in members) + ")"
