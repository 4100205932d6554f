"""Random tables, and which of them serve which hex, region or terrain."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import Hex
from hexdesk.rules.engine import GAMES
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.tables.editor import TableEditor
from hexdesk.ui.widgets.basics import column, form, heading, label, row
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.changes import Edit
from hexdesk.world.tables import Role, Stocking
from hexdesk.world.things import Climate
from hexdesk.world.world import World

_HIGHEST_CHANCE = 100  # house rules may check on a d100
_ORDER = (
    "A hex uses the first table that it finds: its own, its region's, its terrain's, the whole "
    "map's, and last the built-in one for its kind of terrain."
)


@dataclass
class Place:
    """Anything with a `stocking`, and the edit that stores it."""

    title: str
    owner: Any
    put: Callable[[Any], Edit]

    def follow_rename(self, old: str, new: str) -> None:
        """An empty new name means that the table is gone."""
        stocking = self.owner.stocking
        tables = {
            role: new if name.casefold() == old.casefold() else name
            for role, name in stocking.tables.items()
        }
        kept = {role: name for role, name in tables.items() if name}
        self.owner = self.owner.but(stocking=stocking.but(tables=kept))


def _places(world: World, selected: Hex | None) -> Iterator[Place]:
    stocked = [place for place, key in world.key.ordered().items() if key.stocking != Stocking()]
    yield Place("Whole map", world.settings, world.set_settings)
    for place in dict.fromkeys(filter(None, [selected, *stocked])):
        yield Place(
            f"Hex {world.grid.number(place)}", world.key_at(place), partial(world.set_key, place)
        )
    for key, region in world.regions.ordered().items():
        if region.kind == "region":
            yield Place(f"Region: {region.name}", region, partial(world.regions.put, key))
    for key, terrain in world.terrains.ordered().items():
        yield Place(f"Terrain: {terrain.name}", terrain, partial(world.terrains.put, key))


class Assignments(QWidget):
    def __init__(self, editor: TableEditor, places: list[Place]) -> None:
        super().__init__()
        self.editor, self.places = editor, places
        self.renames: list[tuple[str, str]] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Places")
        self.list.setFixedWidth(220)
        self.list.addItems([place.title for place in places])
        self.tables: dict[Role, Choice] = {}
        self.chance, self.climate = Choice(), Choice()
        self._form = form(("Climate", self.climate), ("A check hits on", self.chance))
        for game in GAMES.values():
            self._form.addRow(heading(game.title))
            for role, title in game.roles.items():
                self.tables[role] = Choice()
                self.tables[role].setAccessibleName(title)
                self._form.addRow(label(title), self.tables[role])
        sheet = column(label(_ORDER, "muted", wrap=True), self._form, None, spacing=10)
        self.setLayout(row(self.list, sheet, margin=8, spacing=12))
        for field in (self.chance, self.climate, *self.tables.values()):
            field.edited.connect(self._write)
        self.list.setCurrentRow(0)
        self.list.currentRowChanged.connect(self.refresh)
        editor.renamed.connect(self._follow_rename)

    def refresh(self) -> None:
        owner, tables = self.places[self.list.currentRow()].owner, self.editor.tables
        unset = "As elsewhere" if self.list.currentRow() else "Built-in"
        for role, choice in self.tables.items():
            choice.offer({"": unset} | {key: table.name for key, table in tables.items()})
            choice.put(owner.stocking.tables.get(role, "").casefold())
        highest = range(1, _HIGHEST_CHANCE + 1)
        self.chance.offer({None: unset, 0: "Never"} | {at: f"{at} or less" for at in highest})
        self.chance.put(owner.stocking.chance)
        self._form.setRowVisible(self.climate, hasattr(owner, "climate"))
        inherited = {None: "As the whole map"} if self.list.currentRow() else {}
        self.climate.offer({**inherited, **{at: at.capitalize() for at in get_args(Climate)}})
        self.climate.put(getattr(owner, "climate", None))
        self._mark()

    def _mark(self) -> None:
        for at, place in enumerate(self.places):
            font = self.list.item(at).font()
            font.setBold(place.owner.stocking != Stocking())
            self.list.item(at).setFont(font)

    def _write(self) -> None:
        place = self.places[self.list.currentRow()]
        tables = {
            role: choice.currentText() for role, choice in self.tables.items() if choice.get()
        }
        climate = {"climate": self.climate.get()} if hasattr(place.owner, "climate") else {}
        place.owner = place.owner.but(
            stocking=Stocking(tables=tables, chance=self.chance.get()), **climate
        )
        self._mark()

    def _follow_rename(self, old: str, new: str) -> None:
        self.renames.append((old, new))
        for place in self.places:
            place.follow_rename(old, new)


class TablesDialog(FormDialog):
    def __init__(
        self, parent: QWidget, campaign: Campaign, selected: Hex | None, table: str, for_hex: bool
    ) -> None:
        super().__init__(parent, "Random tables")
        self.campaign = campaign
        self.editor = TableEditor(campaign.world.tables.ordered())
        self.assignments = Assignments(self.editor, list(_places(campaign.world, selected)))
        self._owners = [place.owner for place in self.assignments.places]
        self.tabs = QTabWidget()
        self.tabs.addTab(self.editor, "Tables")
        self.tabs.addTab(self.assignments, "Where they are used, and climates")
        self.tabs.currentChanged.connect(lambda: self.assignments.refresh())
        if for_hex and selected:
            self.tabs.setCurrentWidget(self.assignments)
            self.assignments.list.setCurrentRow(1)
        self.resize(900, 580)
        self.present(column(self.tabs))
        if table:
            tables = self.editor.list
            tables.setCurrentItem(tables.findItems(table, Qt.MatchFlag.MatchFixedString)[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a name must not close the form, and Escape must not throw typing away."""
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.editor.rename()
        owners = [place.owner for place in self.assignments.places]
        changed = self.editor.own != dict(self.campaign.world.tables) or owners != self._owners
        if changed and self.isVisible():
            self.complaint.setText("OK keeps your changes, and Cancel throws them away.")
            event.ignore()
        else:
            super().closeEvent(event)

    def apply(self) -> None:
        self.editor.finish()
        tables, own = self.campaign.world.tables, self.editor.own
        edits = [tables.remove(key) for key in tables if key not in own]
        edits += (tables.put(key, table) for key, table in own.items())
        edits += (place.put(place.owner) for place in self.assignments.places)
        with changing(self, "Changing the tables…"):
            self.campaign.edit("edit tables", chain(edits, self._renames_on_other_maps()))

    def _renames_on_other_maps(self) -> Iterator[Edit]:
        """Tables belong to the campaign, and each map says where it uses them."""
        campaign, renames = self.campaign, self.assignments.renames
        for map_id in campaign.maps.keys() - {campaign.map_id} if renames else ():
            for place in _places(campaign.worlds[map_id], None):
                for old, new in renames:
                    place.follow_rename(old, new)
                yield place.put(place.owner)
