"""The export dialog's fields, of which each kind of export shows its own."""

from typing import Any

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.frame import heart_of_map
from hexdesk.export.catalogue import ExportKind
from hexdesk.export.job import (
    BEST_VIEW,
    KEY_ORDERS,
    PLAYERS_SECTIONS,
    SECTIONS,
    TABLETOPS,
    Options,
    Version,
)
from hexdesk.export.paper import local_paper
from hexdesk.export.raster.picture import MAX_HEX_PIXELS, MAX_PICTURE_SIDE
from hexdesk.grid.layout import COMPASS_POINTS, SQRT3, point_words
from hexdesk.sight.frame import USUAL_SIDE, TabletopFrame
from hexdesk.ui.exporting.parts import Part
from hexdesk.ui.exporting.section_list import SectionList
from hexdesk.ui.widgets.basics import form, tip
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number

_SIZINGS = {"usual": "Automatic", "hex_size": "By a hex's width", "width": "By the picture's width"}
_GRID_SIZINGS = {"usual": "Automatic", "grid_size": "By the grid's size"}
_VIEWS = {BEST_VIEW: "Where there is most to see"}
_VIEWS |= {point: point_words(point).capitalize() for point in COMPASS_POINTS}
_FRAMES = {"kept": "The usual one", "new": "A new one, around the party"}
# These belong to one map, and a title might tell the players of another too much.
_FORGOTTEN = ("area", "title", "players_title", "format", "frame", "frame_side", "frame_grows")


class Choices(QWidget):
    edited = Signal()

    def __init__(self, settings: QSettings, campaign: Campaign, parts: dict[str, Part]) -> None:
        super().__init__()
        self._settings, self._layout, self._parts = settings, campaign.world.grid, parts
        self._play, self._world = campaign.audience_play, campaign.world
        frame = self._frame = self._play.frames.get(campaign.map_id)
        self._format, self.sections = Choice(), SectionList(SECTIONS)
        rows: dict[str, tuple[str, Field | SectionList]] = {
            "tabletop": ("Tabletop", Choice(TABLETOPS)),
            "format": ("Format", self._format),
            "view": ("Look", Choice(_VIEWS)),
            "area": ("Show", Choice({key: part.title for key, part in parts.items()})),
            "frame": ("Frame", Choice(_FRAMES)),
            "frame_side": ("Its side", Number(4, 800, USUAL_SIDE, suffix=" hexes", step=4)),
            "frame_grows": ("", Check("Grows as they explore", not frame or frame.grows)),
            "sizing": ("Size", Choice(_SIZINGS)),
            "hex_size": ("Hex width", Number(1, MAX_HEX_PIXELS, 128, suffix=" px", step=8)),
            "width": ("Width", Number(1, MAX_PICTURE_SIDE, 3840, suffix=" px", step=100)),
            "grid_sizing": ("Size", Choice(_GRID_SIZINGS)),
            "grid_size": ("Grid size", Number(20, 1000, 100, suffix=" px", step=10)),
            "paper": ("Paper", Choice({"a4": "A4", "letter": "Letter"})),
            "poster_hex_mm": ("Hex size", Number(2, 500, 25, suffix=" mm", whole=False)),
            "overlap_mm": ("Overlap", Number(0, 50, 10, suffix=" mm")),
            "title": ("Title", Line("Optional")),
            # Apart, so that a title typed for the GM's version never carries over.
            "players_title": ("Title", Line("Optional")),
            "key_order": ("Key", Choice(KEY_ORDERS)),
            "sections": ("Holds", self.sections),
            "grid": ("Draw", Check("Hex grid", checked=True)),
            "numbers": ("", Check("Hex numbers", checked=True)),
            "legend": ("", Check("Legend")),
            "scale": ("", Check("Scale bar")),
            "compass": ("", Check("Compass")),
        }
        self.fields = {name: field for name, (_, field) in rows.items()}
        self._form = form(*rows.values())
        self._form.setVerticalSpacing(8)
        self.setLayout(self._form)
        self.fields["poster_hex_mm"].setToolTip(tip("From one side of a hex to the opposite side"))
        self.fields["frame"].setToolTip(
            tip("It is kept with the campaign, so that tokens stay put")
        )
        self.fields["grid"].setAccessibleName("Hex grid")
        self.fields["paper"].put(local_paper())
        for name, field in self.fields.items():
            if (kept := settings.value(f"export/{name}", None)) is not None:
                field.put(settings.value(f"export/{name}", kept, type(field.get())))
            field.edited.connect(self.edited)
        if "selection" in parts:
            self.fields["area"].put("selection")

    def offer(self, key: str, kind: ExportKind) -> None:
        """The formats of another kind, with the one that was last used for it."""
        first_suffixes = {name: suffix for suffix, name in reversed(kind.formats.items())}
        self._format.offer({first_suffixes[name]: name for name in kind.formats.values()})
        self._format.put(self._settings.value(f"export/format_{key}"))

    def show_for(self, kind: ExportKind, version: Version) -> Options:
        """Show only the fields that count, and give what they say."""
        names = set(kind.options) - {"hex_size", "width", "places"}
        players = version is Version.PLAYERS
        if "paper" in names:  # the recap takes a view only where the GM ticks it, in its own form
            names.discard("view")
        if players:
            names.discard("numbers")  # their map has none
        if version is not Version.GM and "title" in names:
            names ^= {"title", "players_title"}
        # A selection or the view would follow the edges of the true map, so they get the frame.
        if players and "tabletop" in names:
            names ^= {"area", "frame", "frame_grows"}
            if self.fields["frame"].get() == "new":
                names.add("frame_side")
        if self._world.settings.plan:
            names &= {
                "area",
                "title",
                "players_title",
                "paper",
                "poster_hex_mm",
                "overlap_mm",
                "sections",
            }
        if "tabletop" in names or "width" in kind.options:
            sizing = "grid_sizing" if "tabletop" in kind.options else "sizing"
            names |= {sizing, str(self.fields[sizing].get())}
        if "view" in names:
            names = {"view", "width"}
        if self._format.count() > 1:
            names.add("format")
        for name, field in self.fields.items():
            self._form.setRowVisible(field, name in names)
        values: dict[str, Any] = {
            name: self.fields[name].get() for name in names & Options.model_fields.keys()
        }
        if "sections" in names:
            self.sections.offer_only(tuple(SECTIONS) if version is Version.GM else PLAYERS_SECTIONS)
            values["sections"] = self.sections.chosen
        if "players_title" in names:
            values["title"] = self.fields["players_title"].get()
        if "area" in values:
            values["area"] = self._parts[values["area"]].area
        if "grid_size" in names:  # from flat to flat, as tabletops measure it
            values["hex_size"] = (
                float(self.fields["grid_size"].get()) * self._layout.hex_size[0] / SQRT3
            )
        return Options(**values)

    @property
    def frame(self) -> TabletopFrame | None:
        """For the players' tabletop picture. None if their map is empty."""
        frame, fields = self._frame, self.fields
        if fields["frame"].get() == "new" and (place := heart_of_map(self._world, self._play)):
            frame = TabletopFrame.around(self._layout, place, int(fields["frame_side"].get()))
        return frame and frame.but(grows=fields["frame_grows"].get())

    @property
    def suffix(self) -> str:
        return str(self._format.get())

    def remember(self, key: str) -> None:
        self._settings.setValue("export/kind", key)
        self._settings.setValue(f"export/format_{key}", self.suffix)
        for name, field in self.fields.items():
            if name not in _FORGOTTEN:
                self._settings.setValue(f"export/{name}", field.get())
