"""Tiled's objects as sites, labels, notes and paths."""

import cmath
import math
from typing import Any

import numpy as np
from PIL import Image

from hexdesk.base.errors import Refusal
from hexdesk.formats.drawn import LABEL_EMS, courses_along, label_place, site_place
from hexdesk.formats.imported import Report, quoted
from hexdesk.formats.line_kinds import kind_named
from hexdesk.formats.tiled.art import as_png
from hexdesk.formats.tiled.files import FAULTS, Files
from hexdesk.formats.tiled.lattice import Lattice
from hexdesk.formats.tiled.model import (
    MapLayer,
    Template,
    Thing,
    Wording,
    is_flag,
    is_secret,
    is_secret_mark,
)
from hexdesk.formats.tiled.properties import DECOR, NOTE, OWN, restored
from hexdesk.formats.tiled.returned import Restagger
from hexdesk.formats.tiled.tiles import Piece, Tiles
from hexdesk.formats.vocabulary import vocabulary
from hexdesk.grid.hexes import Hex, from_arrays, length
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.courses import Course, on_map
from hexdesk.world.things import HexKey, Label, Path, PathKind, Site, Visibility
from hexdesk.world.world import World

_SITE_FIELDS = Site.model_fields.keys() - {"hex", "sextant", "name", "icon", "picture"}
_LABEL_FIELDS = ("offset", "style", "size", "curve")
_PROSE = ("notes", "note", "description")
_ICON_PIXELS = 256
_MOST_PATH_HEXES = 4_000_000
_SHARES = {"left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}


class Objects:
    def __init__(
        self,
        world: World,
        lattice: Lattice,
        tiles: Tiles,
        files: Files,
        report: Report,
        restagger: Restagger | None,
    ) -> None:
        self._restagger = restagger
        self._world, self._grid, self._lattice = world, world.grid, lattice
        self._tiles, self._files, self._report = tiles, files, report
        self._templates: dict[str, tuple[Thing, Tiles] | None] = {}
        self._icons: dict[Piece, str | None] = {}
        self._path_hexes = 0
        self.sites: list[Site] = []
        self.labels: list[Label] = []
        self.paths: list[Path] = []
        self.key: dict[Hex, HexKey] = {}

    def read(self, layers: list[MapLayer]) -> None:
        things = [(thing, layer) for layer in layers for thing in layer.objects]
        for thing, layer in sorted(things, key=lambda pair: pair[0].id):
            thing, piece = self._completed(thing)
            secret = not layer.visible or is_secret(thing, piece.tile.properties if piece else {})
            if thing.text:
                placed = self._add_label(thing, thing.text, layer, secret)
            elif thing.polyline or (thing.polygon and vocabulary().path_kind(thing.kind)):
                placed = self._add_path(thing, layer, secret)
            else:
                placed = self._add_site(thing, piece, layer, secret)
            if not placed:
                self._report.add("Objects off the map, or lines within one hex", _title(thing))

    def add_note(self, place: Hex, note: HexKey) -> None:
        if old := self.key.get(place):
            note = old.but(notes="\n\n".join(filter(None, (old.notes, note.notes))))
        if note != HexKey():
            self.key[place] = note

    def _completed(self, thing: Thing) -> tuple[Thing, Piece | None]:
        """With what its template gives it, and its tile if it has one."""
        tiles = self._tiles
        if thing.template and (template := self._template(thing.template)):
            given = {name: getattr(thing, name) for name in thing.model_fields_set}
            given["properties"] = template[0].properties | thing.properties
            tiles = tiles if thing.gid else template[1]
            thing = template[0].model_copy(update=given)
        elif thing.template:
            self._report.add("Objects kept from players for want of their template", _title(thing))
            thing = thing.model_copy(update={"visible": False})
        return thing, tiles[thing.gid] if thing.gid else None

    def _template(self, reference: str) -> tuple[Thing, Tiles] | None:
        if reference not in self._templates:
            files, self._templates[reference] = self._files, None
            try:
                path = files.find(files.home, reference, at_home=True)
                template = Template.of(files.content(path))
                tilesets = [template.tileset] if template.tileset else []
                self._templates[reference] = template.object, Tiles(tilesets, path.parent, files)
            except FAULTS as fault:
                files.missed("Templates", reference, fault)
        return self._templates[reference]

    def _on_map(self, thing: Thing, layer: MapLayer, points: Any) -> Any:
        """From pixels that count from an object's anchor to map units."""
        anchor = complex(thing.x + layer.offsetx, thing.y + layer.offsety)
        turn = cmath.rect(1, math.radians(thing.rotation))
        pixels = anchor + points * turn
        if self._restagger:
            pixels = self._restagger.mended(thing, pixels)
        return self._lattice.from_tiled(pixels)

    def _add_site(self, thing: Thing, piece: Piece | None, layer: MapLayer, secret: bool) -> bool:
        point = self._on_map(thing, layer, _middle(thing, piece))
        if not (spot := site_place(self._grid, point.real, point.imag)):
            return False
        if thing.kind.casefold() == NOTE:
            note, rest = restored(HexKey(), thing.properties, HexKey.model_fields)
            self.add_note(spot[0], note.but(notes=_notes(rest, thing.name, note.notes)))
            return True
        kind = thing.kind.casefold()
        if kind not in site_kinds():
            words = thing.kind, thing.name, piece.own_name if piece else "", layer.name
            kind = next(filter(None, map(vocabulary().site_kind, words)), "place")
        icon = piece and self._icon(piece)
        site = Site(hex=spot[0], sextant=spot[1], name=thing.name, kind=kind, icon=icon)
        site, rest = restored(site, thing.properties, _SITE_FIELDS)
        if thing.kind and thing.kind.casefold() != site.kind:
            rest = {"class": thing.kind} | rest
        if piece and piece.own_name and not (thing.name or icon or OWN in piece.tile.properties):
            rest = {"tile": piece.own_name} | rest
        if secret and site.visibility is Visibility.ORDINARY:
            site = site.but(visibility=Visibility.SECRET)
        if thing.polygon:
            self._report.add("Polygons, kept as a site in their middle", _title(thing))
        self.sites.append(site.but(notes=_notes(rest, site.notes)) if rest else site)
        return True

    def _icon(self, piece: Piece) -> str | None:
        if piece not in self._icons:
            picture = None if piece.tile.properties.get(OWN) == DECOR else piece.picture
            self._icons[piece] = None
            if picture and (inked := picture.getbbox()):
                icon = picture.crop(inked)
                icon.thumbnail((_ICON_PIXELS, _ICON_PIXELS), Image.Resampling.LANCZOS)
                self._icons[piece] = self._world.add_picture(as_png(icon))
        return self._icons[piece]

    def _add_label(self, thing: Thing, text: Wording, layer: MapLayer, secret: bool) -> bool:
        if not text.text.strip():
            return True
        size = min(max(text.pixelsize / self._lattice.unit[1] / LABEL_EMS["place"], 0.5), 50)
        label = Label(
            text=text.text, hex=Hex(0, 0), size=round(size, 2), angle=thing.rotation, gm_only=secret
        )
        label, rest = restored(label, thing.properties, _LABEL_FIELDS)
        point = self._on_map(thing, layer, _text_middle(thing, text)) - complex(*label.offset)
        if not (spot := label_place(self._grid, point.real, point.imag)):
            return False
        # To a hundredth, which is finer than a pixel, so that an unmoved label keeps its offset.
        offset = (np.round(spot[1], 2) + label.offset).clip(-2, 2).tolist()
        self.labels.append(label.but(hex=spot[0], offset=offset))
        self._annotate(spot[0], text.text, rest)
        return True

    def _add_path(self, thing: Thing, layer: MapLayer, secret: bool) -> bool:
        corners = thing.polyline or [*thing.polygon, thing.polygon[0]]
        points = self._on_map(thing, layer, np.array([complex(at.x, at.y) for at in corners]))
        courses = self._courses(points)
        self._path_hexes += sum(map(len, courses))
        if self._path_hexes > _MOST_PATH_HEXES:
            raise Refusal(f"the lines are too long; the limit is {_MOST_PATH_HEXES:,} hexes in all")
        kind = kind_named(thing.kind) or kind_named(thing.name, layer.name)
        if courses and not kind:
            self._report.add("Lines of no known kind, kept as trails", _title(thing))
        for course in courses:
            path = Path(kind=kind or PathKind.TRAIL, hexes=course, name=thing.name, gm_only=secret)
            self.paths.append(path)
        if courses:
            start = next(filter(self._grid.contains, courses[0]), courses[0][0])
            self._annotate(start, thing.name or "Path", thing.properties)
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


def _title(thing: Thing) -> str:
    name = thing.name or (thing.text.text if thing.text else "")
    return quoted(name) if name else f"object {thing.id}"


def _middle(thing: Thing, piece: Piece | None) -> complex:
    """In pixels from its anchor."""
    if thing.polygon:
        x, y = np.transpose([(at.x, at.y) for at in thing.polygon])
        return complex(x.min() + x.max(), y.min() + y.max()) / 2
    if not piece:
        return complex(thing.width, thing.height) / 2
    tileset = piece.sheet.tileset
    natural = piece.picture.size if piece.picture else (tileset.tilewidth, tileset.tileheight)
    width, height = thing.width or natural[0], thing.height or natural[1]
    anchor = tileset.objectalignment.replace("unspecified", "bottomleft")
    across = 0.5 * (("left" in anchor) - ("right" in anchor))
    down = 0.5 * (("top" in anchor) - ("bottom" in anchor))
    across += tileset.tileoffset.x / (natural[0] or math.inf)
    down += tileset.tileoffset.y / (natural[1] or math.inf)
    return complex(width * across, height * down)


def _text_middle(thing: Thing, text: Wording) -> complex:
    """The words seldom fill their box, so their size is estimated."""
    lines = text.text.splitlines()
    width, height = 0.52 * text.pixelsize * max(map(len, lines)), 1.2 * text.pixelsize * len(lines)
    width, height = min(width, thing.width or width), min(height, thing.height or height)
    return complex(
        width / 2 + _SHARES.get(text.halign, 0.5) * max(thing.width - width, 0),
        height / 2 + _SHARES.get(text.valign, 0.5) * max(thing.height - height, 0),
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
