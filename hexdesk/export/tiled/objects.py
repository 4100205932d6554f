"""Sites, labels, paths and notes as the object layers of a Tiled map."""

import cmath
import math
from collections.abc import Iterator
from itertools import count
from typing import Any

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.export.tiled.tileset import TileSetBuilder, marker_radius
from hexdesk.export.words import one_line
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.properties import COURSES, NOTE, OWN, as_properties, decor, fields_of
from hexdesk.formats.tiled.tmx import Content
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import to_arrays
from hexdesk.render.annotations.labels import LABEL_STYLES
from hexdesk.render.annotations.lettered import name_middle
from hexdesk.render.annotations.region_anchors import region_anchors
from hexdesk.render.lines.realms import realm_ink
from hexdesk.render.scene import Scene
from hexdesk.render.text.fonts import FACES, UI_FAMILY, Face
from hexdesk.render.text.lettering import TextStyle
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.courses import on_map
from hexdesk.world.names import REGION_EM, name_hex
from hexdesk.world.paths import traced
from hexdesk.world.things import Label, Lettering, Region, Site

_FONT = "Georgia"  # Tiled has only the system's fonts, and Windows and macOS both bring this
_SANS_FONT = "Arial"
_MEASURED_AT = 100  # pixels to a map unit
_NAME_EM = 0.3  # map units
_LONGEST_NAME = 40  # letters that are drawn; the marker keeps them all


class ObjectLayers:
    """Objects are numbered in the order of the things, by which an import sorts them."""

    def __init__(
        self, scene: Scene, grid: Grid, geometry: TiledGeometry, tiles: TileSetBuilder
    ) -> None:
        self._scene, self._grid, self._geometry, self._tiles = scene, grid, geometry, tiles
        self._world, self._style = scene.world, scene.style
        self.ids = count(1)
        self.sites = [
            site
            for site in self._world.sites.ordered().values()
            if grid.contains(site.hex) and scene.shows("sites", scene.is_secret(site))
        ]

    def layers(self) -> list[Content]:
        """Bottom first. What is GM-only lies apart, to be hidden or deleted in one go."""
        courses = _layer("Path courses", list(self._paths()), {OWN: COURSES}, visible=False)
        notes = _layer("Hex notes", list(self._notes()), {}, visible=False)
        # By whether they are GM-only.
        markers: dict[bool, list[Content]] = {False: [], True: []}
        names: dict[bool, list[Content]] = {False: [], True: []}
        labels: dict[bool, list[Content]] = {False: [], True: []}
        for site in with_checkpoints(self.sites):
            secret = self._scene.is_secret(site)
            at = self._geometry.to_tiled(complex(*self._grid.spot(site.hex, site.sextant)))
            markers[secret].append(self._marker(site, at))
            if site.name and self._scene.shows("names"):
                names[secret] += self._name(site, at, secret)
        for label in with_checkpoints(dict(sorted(self._world.shown_labels.items())).values()):
            # A label may be anchored beyond the map's edge.
            within = self._grid.contains(label.hex) or self._grid.area == self._world.grid.area
            if within and self._scene.shows("names", label.gm_only):
                labels[label.gm_only].append(self._label(label))
        regions: dict[bool, list[Content]] = {False: [], True: []}
        for anchor in sorted(region_anchors(self._world), key=lambda anchor: anchor.key):
            regions[anchor.region.gm_only] += self._region_name(anchor.region)
        layers = [
            courses,
            notes,
            _layer("Region names", regions[False], {}) | decor(),
            _layer("GM-only region names", regions[True], {}) | decor(),
            _layer("Site names", names[False], {}) | decor(),
            _layer("GM-only site names", names[True], {}) | decor(),
            _layer("Sites", markers[False], {}),
            _layer("Labels", labels[False], {}),
            _layer("GM-only sites", markers[True], {"gm_only": True}),
            _layer("GM-only labels", labels[True], {"gm_only": True}),
        ]
        return [layer for layer in layers if layer["objects"]]

    def _object(self, at: complex, values: dict[str, Any], **more: Any) -> Content:
        content = {"id": next(self.ids), **_xy(at), "visible": True, **more}
        return content | {"properties": as_properties(values)} if values else content

    def _paths(self) -> Iterator[Content]:
        grid, shown = self._world.grid, self._world.shown_paths
        # The players' map has only the edges that paths cross.
        paths = shown.ordered().values() or traced(grid, shown.masks, shown.strands)
        for path in with_checkpoints(paths):
            if not self._scene.shows("paths", path.gm_only):
                continue
            for course in on_map(self._grid, path.hexes):
                x, y = self._grid.centre(*to_arrays(course))
                points = self._geometry.to_tiled(x + 1j * y)
                line = [_xy(point) for point in (points - points[0]).tolist()]
                values, kind = fields_of(path, "kind", "hexes", "name"), path.kind.value
                yield self._object(points[0], values, name=path.name, type=kind, polyline=line)

    def _notes(self) -> Iterator[Content]:
        for place, key in with_checkpoints(sorted(self._world.key.items())):
            if self._grid.contains(place):
                at = self._geometry.to_tiled(complex(*self._grid.centre(*place)))
                yield self._object(at, fields_of(key), type=NOTE, point=True)

    def _marker(self, site: Site, at: complex) -> Content:
        values = fields_of(site, "hex", "sextant", "name", "icon", "picture")
        if site.kind in site_kinds():
            values.pop("kind", None)
        gid = self._tiles.marker(site)
        return self._tile(gid, at, self._tiles.size, values, name=site.name, type=site.kind)

    def _name(self, site: Site, at: complex, secret: bool) -> list[Content]:
        unit, name = self._geometry.unit[1], one_line(site.name, _LONGEST_NAME)
        lettering = site.lettering or Lettering()
        font = _font(lettering, name, self._style.secrets.ink if secret else self._style.ink)
        if lettering.offset:
            em = _NAME_EM * lettering.size
            style = TextStyle(Face.PLACE, round(em * _MEASURED_AT), "", angle=lettering.angle)
            at += name_middle(lettering.offset, name, style, _MEASURED_AT) * unit / _MEASURED_AT
            return [self._text(name, at, em, lettering.angle, {}, **font)]
        at += 1j * (marker_radius(site) + 0.6 * _NAME_EM) * unit
        room = complex(0.68 * len(name) + 1, 1.8) * _NAME_EM * unit
        return [
            self._tile(self._tiles.glow(), at, room, {}),
            self._text(name, at, _NAME_EM, 0, {}, **font),
        ]

    def _region_name(self, region: Region) -> list[Content]:
        """Only one that the GM has placed."""
        lettering, place = region.lettering, name_hex(self._grid, region)
        if not (lettering and lettering.offset and place and self._grid.contains(place)):
            return []
        if not (region.name and self._scene.shows("names", region.gm_only)):
            return []
        name, ink = one_line(region.name, _LONGEST_NAME), self._style.text.region
        ink = realm_ink(region.colour) if region.colour else ink
        font = _font(lettering, name, self._style.secrets.ink if region.gm_only else ink)
        at = self._geometry.to_tiled(complex(*lettering.offset))
        return [self._text(name, at, REGION_EM * lettering.size, lettering.angle, {}, **font)]

    def _tile(
        self, gid: int, at: complex, size: complex, values: dict[str, Any], **more: Any
    ) -> Content:
        """Centred. Tiled anchors it bottom left, and stretches the tile set's offset with it."""
        tile, offset = self._tiles.size, self._tiles.offset
        moved = complex(offset.real * size.real / tile.real, offset.imag * size.imag / tile.imag)
        box = {"width": round(size.real, 2), "height": round(size.imag, 2)}
        return self._object(at - size.conjugate() / 2 - moved, values, gid=gid, **box, **more)

    def _label(self, label: Label) -> Content:
        style, face = self._style, LABEL_STYLES[label.style][0]
        inks = {"water": style.text.water, "region": style.text.region, "place": style.ink}
        ink = inks.get(label.style, style.text.hand)
        at = complex(*self._grid.centre(*label.hex)) + complex(*label.offset)
        values = fields_of(label.ungrouped(), "text", "hex", "angle", "gm_only")
        values["size"] = float(label.size)
        return self._text(
            label.text,
            self._geometry.to_tiled(at),
            LABEL_STYLES[label.style][1] * label.size,
            label.angle,
            values,
            **_font(label, label.text, style.secrets.ink if label.gm_only else ink, face),
        )

    def _text(
        self, text: str, at: complex, em: float, angle: float, values: dict[str, Any], **font: Any
    ) -> Content:
        """Centred in a roomy box, which Tiled turns about its top left corner."""
        pixels, lines = max(round(em * self._geometry.unit[1]), 1), text.split("\n")
        size = complex(pixels * (max(map(len, lines)) + 1), pixels * (2 * len(lines)))
        corner = at - size / 2 * cmath.rect(1, math.radians(angle))
        words = {"pixelsize": pixels, "halign": "center", "valign": "center"}
        box = {"width": size.real, "height": size.imag, "rotation": float(angle)}
        return self._object(corner, values, **box, text=words | font | {"text": text})


def _font(lettering: Lettering, text: str, ink: str, face: Face = Face.PLACE) -> Content:
    """The nearest that Tiled has. It can neither curve text nor space it."""
    face = FACES[lettering.font] if lettering.font else face
    family, weight = face.value[:2]
    return {
        "fontfamily": _SANS_FONT if family == UI_FAMILY else _FONT,
        "color": lettering.colour or ink,
        "bold": weight >= 600,
        "italic": face.suited_to(text).italic,
    }


def _layer(name: str, objects: list[Content], values: Content, *, visible: bool = True) -> Content:
    layer = {"type": "objectgroup", "name": name, "visible": visible, "draworder": "index"}
    return layer | ({"properties": as_properties(values)} if values else {}) | {"objects": objects}


def _xy(at: complex) -> Content:
    return {"x": round(float(at.real), 2), "y": round(float(at.imag), 2)}
