"""Adding a map that lies within no other: blank, generated, from a picture or from a file."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QRadioButton, QWidget

from hexdesk.base.limits import MAX_NAME
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import (
    add_map,
    add_maps_of,
    check_new_map,
    left_behind,
    name_of_added,
    unused_name,
)
from hexdesk.campaign.stocking.draft import KeyDraft
from hexdesk.formats.hexing import Hexing
from hexdesk.render.backdrop.picture import prepare_pictures
from hexdesk.storage.format.schema import SUFFIX
from hexdesk.storage.reading import Opened, open_file
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_to_open, reporting
from hexdesk.ui.forms.long_work import in_background, loaded
from hexdesk.ui.map_setup.backdrop import map_from_picture
from hexdesk.ui.map_setup.generate import GenerateDialog
from hexdesk.ui.map_setup.hexing_form import HexingDialog
from hexdesk.ui.map_setup.new_map import NewMapDialog
from hexdesk.ui.widgets.basics import column, form, label
from hexdesk.ui.widgets.fields import Line
from hexdesk.world.changes import Edit
from hexdesk.world.maps import MapEntry
from hexdesk.world.world import World

Imported = Callable[[Path, Opened], object]


class MapAdder:
    """Puts a new map into the open campaign, and shows it. Without a name it goes by its title."""

    def __init__(self, window: QWidget, campaign: Campaign, name: str, imported: Imported) -> None:
        self._window, self._campaign, self._name, self._imported = window, campaign, name, imported

    def blank(self) -> None:
        NewMapDialog(self._window, self._add)

    def generated(self) -> None:
        def add(made: KeyDraft) -> None:
            self._add(made.world, more=made.edits(None, self._campaign))

        GenerateDialog(self._window, add, self._campaign)

    def from_picture(self) -> None:
        map_from_picture(self._window, self._add, None)

    def from_file(self) -> None:
        if not loaded(self._window, "hexdesk.formats.hexkey", "hexdesk.formats.registry"):
            return
        from hexdesk.formats.hexkey import SUFFIXES
        from hexdesk.formats.registry import MAP_FORMATS

        every = dict.fromkeys(chain([SUFFIX], *(at.suffixes for at in MAP_FORMATS), SUFFIXES))
        if path := ask_to_open(self._window, "Choose a map", {"Maps": tuple(every)}):
            self.read(path)

    def read(self, path: Path, hexing: Hexing | None = None) -> None:
        def work() -> Opened:
            opened = open_file(path, hexing=hexing)
            for key in opened.campaign.maps:
                prepare_pictures(opened.campaign.worlds[key])
            return opened

        with reporting(self._window, f"{path.name} could not be added."):
            opened = in_background(self._window, f"Reading {path.name}…", work)
            if opened.hexless and not hexing:
                whole = opened.campaign.world
                HexingDialog(self._window, whole, opened.hexless, partial(self.read, path))
                return
            other = opened.campaign
            opened.skipped += left_behind(self._campaign, other)
            self._add_maps(other, path.stem)
            self._imported(path, opened)

    def _add(self, world: World, sources: Iterable[Path] = (), more: Iterable[Edit] = ()) -> None:
        campaign = self._campaign
        check_room(campaign, [world.pictures[key] for key in world.pictures_in_use()])
        entry = MapEntry(name=self._name or unused_name(campaign, world.settings.title))
        self._apply(chain(add_map(campaign, world, entry), more), sources)

    def _add_maps(self, other: Campaign, fallback_name: str) -> None:
        campaign = self._campaign
        check_room(campaign, map(other.pictures.__getitem__, other.pictures_in_use()))
        name = self._name or name_of_added(campaign, other, fallback_name)
        self._apply(add_maps_of(campaign, other, name), other.sources)

    def _apply(self, edits: Iterable[Edit], sources: Iterable[Path]) -> None:
        campaign, map_id = self._campaign, self._campaign.maps.next_id()
        campaign.edit("add map", edits)
        campaign.sources.update(sources)
        campaign.focus(map_id)


class AddMapDialog(FormDialog):
    """Asks for a name and a way to begin, and hands over to that way's own form."""

    def __init__(self, window: QWidget, campaign: Campaign, imported: Imported) -> None:
        super().__init__(window, "Add another map")
        self._window, self._campaign, self._imported = window, campaign, imported
        self.name = Line("Such as The Underworld")
        self.name.setMaxLength(MAX_NAME)
        self.ways: dict[QRadioButton, Callable[[MapAdder], None]] = {
            QRadioButton("Blank"): MapAdder.blank,
            QRadioButton("Generated"): MapAdder.generated,
            QRadioButton("From a picture"): MapAdder.from_picture,
            QRadioButton("From a file: another program's map, or a campaign"): MapAdder.from_file,
        }
        next(iter(self.ways)).setChecked(True)
        note = (
            "It shares this campaign's parties, calendar and tables. To let the party go there, "
            "join one of its sites to a site on another map."
        )
        self.setMinimumWidth(420)
        self.present(
            column(
                form(("Name", self.name)),
                column(*self.ways),
                label(note, "muted", wrap=True),
                spacing=12,
            )
        )

    def apply(self) -> None:
        name = self.name.get().strip()
        check_new_map(self._campaign, name or unused_name(self._campaign, ""))
        adder = MapAdder(self._window, self._campaign, name, self._imported)
        way = next(way for choice, way in self.ways.items() if choice.isChecked())
        QTimer.singleShot(0, self._window, partial(way, adder))  # once this form has closed
