"""Making a world out of a Hexfriend save. Its q and r are the same as ours."""

import cmath
import math
from collections.abc import Iterator
from functools import cache
from typing import Literal

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.formats.conversion.line_kinds import kind_by_colour, kind_named
from hexdesk.formats.conversion.linework import LineSpec, Linework
from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.conversion.snapping import LABEL_EMS, label_place, site_place
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.records import checked
from hexdesk.formats.files.source import Source
from hexdesk.formats.hexfriend.icons import tinted_png
from hexdesk.formats.hexfriend.save import (
    HexfriendPathStyle,
    HexfriendSave,
    HexfriendText,
    HexfriendTile,
    rgb,
)
from hexdesk.formats.imported import FOGGED, Imported, Report, quoted
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.layout import Layout, Orientation
from hexdesk.grid.numbers import Numbering
from hexdesk.world.things import Label, MapSettings, PathKind, Site
from hexdesk.world.world import UNPAINTED, Layer, World, numbered

_KIND = "Hexfriend map"
_COLUMN_ROW, _LETTER_NUMBER = ("1", "evenq"), "3"
_LabelStyle = Literal["place", "region", "water"]
# Where the middle of a text lies from its point, in its widths and heights.
_TO_MIDDLE = {"left": (0.5, 0.5), "center": (0, 0.5), "right": (-0.5, 0.5)}
_LETTER_EMS, _LINE_EMS = 0.5, 1.15


def read_map(source: Source) -> Imported:
    if b'"hexarray"' in source.head:
        raise Refusal(
            "this is from the Hexfriend prototype of early 2022, whose layout hexdesk cannot read"
        )
    content = parse_json(source.markup())
    if "TerrainField" not in content:
        raise Refusal("this is a Hexfriend tile set or icon set, with no hexes; open a map")
    builder = _Builder(checked(HexfriendSave, content, _KIND))
    return Imported(builder.world(), builder.report.lines())


class _Builder:
    def __init__(self, save: HexfriendSave) -> None:
        self.save, self.report = save, Report()
        self.palette = PaletteBuilder(self.report)
        field = save.field
        if not field.hexes:
            raise Refusal("this Hexfriend map has no hexes")
        layout = Layout(
            orientation=Orientation.FLAT if field.orientation == "flatTop" else Orientation.POINTY,
            shifted=field.raised,
            numbering=self._numbering(),
        )
        q, r = np.array([(cell.q, cell.r) for cell in field.hexes.values()]).T
        self.grid = Grid.covering(layout, Area.around(*layout.to_offset(q, r))).within_limits()
        self.cells, _ = self.grid.indices(q, r)
        gap = (field.grid.gap if field.gap is None else field.gap) or 0
        pitch = np.maximum((field.hex_width + gap, field.hex_height + gap), 0.01)
        self.scale = np.divide(layout.hex_size, pitch)  # map units to a pixel, across and down
        self.layers = {layer: layer.empty(self.grid) for layer in Layer}

    def world(self) -> World:
        self._paint()
        self._fog()
        pictures = World(self.grid, {})
        sites = list(self._sites(pictures))
        paths, self.layers[Layer.BORDERS] = self._linework().finish(site.hex for site in sites)
        labels = [label for text in self.save.texts if (label := self._label(text))]
        if self.save.overlay_base64 or self.save.overlay.get("base64"):
            self.report.add("The tracing picture is left out")
        if self.save.field.largehexes.shown:
            self.report.add("The outlines of large hexes are left out")
        return World(
            self.grid,
            self.palette.with_stock(),
            layers=self.layers,
            sites=numbered(sites),
            paths=numbered(paths),
            labels=numbered(labels),
            settings=MapSettings(title=self.save.title),
            pictures=pictures.pictures,
        )

    def _numbering(self) -> Numbering:
        coords, field = self.save.coords, self.save.field
        # Hexfriend adds its row offset to the column, and its column offset to the row.
        across, down = coords.offsets.row_col.row, coords.offsets.row_col.col
        if coords.system == _LETTER_NUMBER:
            first = 1 + field.hexes_out * (field.map_shape == "flower")
            return Numbering(
                column_shift=first + max(across, 0), row_shift=first + down, style="C4"
            )
        if coords.system not in _COLUMN_ROW:
            self.report.add("Cube and axial coordinates are replaced by column and row numbers")
            across = down = 0
        style: Literal["03.04", "0304"] = "03.04" if coords.seperator else "0304"
        return Numbering(column_shift=across, row_shift=down, style=style)

    def _paint(self) -> None:
        ids: dict[str, int] = {}
        painted = []
        for cell in self.save.field.hexes.values():
            key = repr((cell.tile.get("id"), cell.tile.get("display"))) if cell.tile else ""
            if key not in ids:
                ids[key] = (
                    self._terrain_id(checked(HexfriendTile, cell.tile, _KIND)) if key else UNPAINTED
                )
            painted.append(ids[key])
        self.layers[Layer.TERRAIN].put(self.cells, painted)

    def _terrain_id(self, tile: HexfriendTile) -> int:
        words = vocabulary()
        own_id = tile.id.removeprefix(f"{tile.tileset_id}_").removeprefix(f"{tile.tileset_id}:")
        name = tile.display or own_id or "Unnamed tile"
        if look := words.look(own_id) or words.look(name):
            return self.palette.known(name, look)
        kind, colour = words.site_kind(own_id) or words.site_kind(name), rgb(tile.bg_color)
        # Halfway to white, since our glyphs and lettering are drawn for pale ground.
        pale = f"#{bytes((channel + 255) // 2 for channel in colour).hex()}" if colour else None
        return self.palette.unknown(name, words.ground(kind) if kind else None, pale)

    def _fog(self) -> None:
        if self.save.fog.enabled:
            listed = self.save.fog.revealed
            revealed = {key for key in listed if isinstance(listed, list) or listed[key]}
            fogged = [key not in revealed for key in self.save.field.hexes]
            self.layers[Layer.GM_ONLY].put(self.cells, fogged)
            self.report.add(FOGGED)

    def _sites(self, picture_store: World) -> Iterator[Site]:
        stock = {icon.tex_id: icon for iconset in self.save.iconsets for icon in iconset.icons}
        kind_of, picture_of = cache(vocabulary().site_kind), cache(tinted_png)
        for icon in self.save.icons:
            original = stock.get(icon.tex_id, icon)
            own_id = icon.tex_id.split("_", 1)[-1]  # after the name of its set
            name = icon.display or original.display or own_id
            spot = site_place(self.grid, *self.scale * (icon.x, icon.y))
            if spot is None:
                self.report.add("Icons off the map, left out", quoted(name))
            elif kind := kind_of(own_id) or kind_of(name):
                yield Site(hex=spot[0], sextant=spot[1], kind=kind)
            else:
                png = picture_of(icon.base64 or original.base64, icon.color)
                if not png:
                    self.report.add("Icons kept by name, without their picture", quoted(name))
                key = picture_store.add_picture(png) if png else None
                yield Site(hex=spot[0], sextant=spot[1], name=name, icon=key)

    def _linework(self) -> Linework:
        lines, kind_of = Linework(self.grid, self.report), cache(self._path_kind)
        for number, line in enumerate(self.save.paths, 1):
            points = np.reshape(line.points[: len(line.points) // 2 * 2], (-1, 2))
            points = points.clip(-1e9, 1e9) * self.scale
            kind = PathKind.BORDER if line.style.filled else kind_of(line.style)
            if line.style.filled:
                self.report.add("Filled areas, kept as their outlines", f"path {number}")
                points = np.vstack([points, points[:1]])
            lines.add(LineSpec(kind, on_edges=True), points)
        return lines

    def _path_kind(self, stroke: HexfriendPathStyle) -> PathKind:
        """GMs widen a preset's line more often than they change its colour."""
        colour = rgb(stroke.color) or bytes(3)
        presets = [preset for preset in self.save.path_styles if rgb(preset.style.color) == colour]
        presets.sort(
            key=lambda it: (it.style.dashed != stroke.dashed, abs(it.style.width - stroke.width))
        )
        if kind := presets and kind_named(presets[0].display):
            return kind
        red, green, blue = (channel / 255 for channel in colour)
        kind = kind_by_colour((red, green, blue)) or PathKind.ROAD
        if kind in (PathKind.ROAD, PathKind.TRAIL):
            kind = PathKind.TRAIL if stroke.dashed else PathKind.ROAD
        self.report.add("Path styles whose kind is guessed", f"#{colour.hex()} as a {kind}")
        return kind

    def _label(self, caption: HexfriendText) -> Label | None:
        if not caption.text:
            return None
        em = abs(caption.style.font_size) * float(self.scale.mean())
        lines = caption.text.splitlines()
        across, down = _TO_MIDDLE.get(caption.style.align, (0, 0))
        reach = complex(across * _LETTER_EMS * max(map(len, lines)), down * _LINE_EMS * len(lines))
        point = complex(*self.scale * (caption.x, caption.y))
        middle = point + em * reach * cmath.exp(1j * caption.rotation)
        # A name that starts in a hex belongs to it, though its letters may hang over the edge.
        held = point if abs(middle - point) < 1 else middle
        spot = label_place(self.grid, held.real, held.imag)
        if spot is None:
            self.report.add("Texts off the map, left out", quoted(caption.text))
            return None
        offset = middle - complex(*self.grid.centre(*spot[0]))
        style = self._label_style(caption)
        return Label(
            text=caption.text,
            hex=spot[0],
            offset=np.clip((offset.real, offset.imag), -2, 2).round(3).tolist(),
            style=style,
            size=round(min(max(em / LABEL_EMS[style], 0.3), 50), 2),
            angle=round(math.degrees(caption.rotation), 1) % 360,
        )

    def _label_style(self, caption: HexfriendText) -> _LabelStyle:
        for preset in self.save.text_styles:
            if preset.style == caption.style.model_copy(update={"align": preset.style.align}):
                if {"region", "barony"} & set(words_of(preset.display)):
                    return "region"
                return "water" if "river" in words_of(preset.display) else "place"
        return "place"
