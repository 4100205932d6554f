"""The selected hex in Edit mode."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.rules.words import capital
from hexdesk.ui.edit.sextant_picker import SextantPicker
from hexdesk.ui.edit.site_form import SiteForm
from hexdesk.ui.rich_text.note_fields import Backlinks, NotesField
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import (
    clear,
    column,
    heading,
    icon_button,
    label,
    panel,
    row,
    tip,
)
from hexdesk.ui.widgets.fields import Check, Choice, Number
from hexdesk.world.catalogue import site_title
from hexdesk.world.changes import Edit
from hexdesk.world.painting import set_elevations
from hexdesk.world.store import Store
from hexdesk.world.things import Site
from hexdesk.world.world import UNPAINTED, Layer

_MOST_LISTED = 8


class Inspector(QWidget):
    tables_wanted = Signal()
    command_wanted = Signal(str)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.session = session
        self.title = label(role="title")
        self.terrain, self.sites = Choice(), Choice()
        self.elevation = Number(-MAX_ELEVATION, MAX_ELEVATION, suffix=" ft", step=50)
        self.gm_only = Check("GM-only")
        self.gm_only.setToolTip(tip("Sight alone never shows this hex to the players"))
        self.writer = NoteWriter(session, self)
        self.notes = NotesField("Your notes on this hex", self.writer)
        self.backlinks = Backlinks(self.writer)
        self.picker, self.site_form = SextantPicker(session), SiteForm(session, self.writer)
        self._no_sites = label("Click a sextant to add a site.", "muted")
        self._others = column(spacing=0)
        for name, field in (
            ("Terrain", self.terrain),
            ("Elevation", self.elevation),
            ("Site", self.sites),
        ):
            field.setAccessibleName(name)

        tables = icon_button("table", "Random tables for this hex…", self.tables_wanted.emit)
        page = icon_button(
            "notebook-pen",
            "Open this hex's page",
            lambda: self.writer.opened.emit(self.writer.origin()),
        )
        add = icon_button("plus", "Add a site", self._add_site)
        ground = column(
            row(self.terrain, self.elevation),
            self.notes,
            self.picker,
            row(heading("Sites"), None, add),
        )
        self._of_hexes = (
            self.gm_only,
            tables,
            page,
            panel(ground),
        )  # which a plan's pin has no use for
        self.setLayout(
            column(
                row(self.title, None, self.gm_only, tables, page),
                self._of_hexes[-1],
                self._no_sites,
                self.sites,
                self.site_form,
                self._others,
                self.backlinks,
            )
        )
        self.site_form.command_wanted.connect(self.command_wanted)
        self.terrain.edited.connect(self._write_terrain)
        self.elevation.edited.connect(self._write_elevation)
        self.gm_only.edited.connect(self._write_gm_only)
        self.notes.edited.connect(self._write_notes)
        self.sites.edited.connect(lambda: session.select_site(self.sites.get()))

    def refresh(self) -> None:
        place, world, on_plan = self.session.hex, self.session.world, self.session.on_plan
        if place is None:
            return
        for part in self._of_hexes:
            part.setVisible(not on_plan)
        self.title.setText("Pin" if on_plan else f"Hex {world.grid.number(place)}")
        names = {key: terrain.name for key, terrain in world.terrains.ordered().items()}
        self.terrain.offer({UNPAINTED: "Unpainted"} | names)
        self.terrain.put(world.value(Layer.TERRAIN, place))
        self.elevation.put(world.elevation_at(place))
        self.gm_only.put(world.value(Layer.GM_ONLY, place))
        self.notes.put(world.key_at(place).notes)
        self.backlinks.refresh()

        sites = world.sites.at(place)
        if self.session.site is None:  # an undo or a deletion took it
            self.session.site_id = next(iter(sites), None)
        self.sites.offer({key: site_title(site) for key, site in sites.items()})
        self.sites.put(self.session.site_id)
        self.sites.setVisible(len(sites) > 1)
        self._no_sites.setVisible(not sites)
        self.site_form.setVisible(bool(sites))
        self.site_form.refresh()
        self.picker.update()
        self._list_others(place)

    def _list_others(self, place: Hex) -> None:
        world = self.session.world
        others: list[tuple[Store[int, Any], int, str]] = [
            (world.labels, key, f"“{at.text}”")
            for key, at in world.editable(world.labels.at(place)).items()
        ]
        others += (
            (world.paths, key, f"{at.name or capital(at.kind_name)}, {len(at.hexes)} hexes")
            for key, at in world.editable(world.paths.at(place)).items()
        )
        clear(self._others)
        if others:
            self._others.addWidget(heading("Labels and paths"))
        for store, key, text in others[:_MOST_LISTED]:
            name, gm_only = label(text), Check("GM-only", store[key].gm_only)
            name.setMinimumWidth(1)
            gm_only.setEnabled(not ((at := world.groups.get(store[key].group)) and at.gm_only))
            flipped = store.put(key, store[key].but(gm_only=not store[key].gm_only))
            gm_only.edited.connect(partial(self._apply, "GM-only", flipped))
            remove = partial(self._apply, "delete", store.remove(key))
            line = row(name, gm_only, icon_button("trash-2", f"Delete {text}", remove))
            if store is world.paths:
                edit = partial(self._edit_path, key)
                line.insertWidget(2, icon_button("pencil", f"Name or change {text}…", edit))
            line.setStretch(0, 1)
            self._others.addLayout(line)
        if others[_MOST_LISTED:]:
            self._others.addWidget(label(f"and {len(others) - _MOST_LISTED} more", "muted"))

    def _edit_path(self, key: int) -> None:
        from hexdesk.ui.paths.form import PathForm

        PathForm(self, self.session.campaign, key)

    def _apply(self, name: str, edit: Edit, *, typed: bool = False) -> None:
        self.session.campaign.edit(name, [edit], (name, self.session.hex) if typed else None)

    def _add_site(self) -> None:
        if place := self.session.hex:
            self.session.add_site(Site(hex=place, sextant=self.session.sextant))

    def _write_terrain(self) -> None:
        if place := self.session.hex:
            self._apply(
                "terrain", self.session.world.set_value(Layer.TERRAIN, place, self.terrain.get())
            )

    def _write_gm_only(self) -> None:
        if place := self.session.hex:
            self._apply(
                "GM-only", self.session.world.set_value(Layer.GM_ONLY, place, self.gm_only.get())
            )

    def _write_elevation(self) -> None:
        if place := self.session.hex:
            world = self.session.world
            cells = world.grid.indices_inside(*to_arrays([place]))
            self._apply("elevation", set_elevations(world, cells, self.elevation.get()), typed=True)

    def _write_notes(self) -> None:
        if place := self.session.hex:
            world = self.session.world
            key = world.key_at(place).but(notes=self.notes.get())
            self._apply("notes", world.set_key(place, key), typed=True)
