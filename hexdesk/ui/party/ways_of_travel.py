"""The campaign's ways of travel, in a form."""

from itertools import count
from typing import Any

from PySide6.QtWidgets import QGridLayout, QListWidget, QWidget

from hexdesk.base.limits import MAX_NAME, MAX_WAYS_OF_TRAVEL
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.engine import all_games
from hexdesk.rules.travel.changing import set_ways
from hexdesk.rules.travel.ways import FASTEST, FOOT, GUIDES, LAND, SLOWEST, WATER, WayOfTravel
from hexdesk.rules.words import listed
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.widgets.basics import button, column, form, heading, label, panel, row
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number
from hexdesk.world.catalogue import site_kinds

_TITLES = {"open": "Open land", "cold": "Snow and ice", "lake": "Lakes", "sea": "Sea"}
_COLUMNS = 4


class WaysOfTravelDialog(FormDialog):
    """Edits a copy of the list. OK makes it one undo step."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Ways of travel")
        self.campaign, self.ways = campaign, list(campaign.ways)
        self.list, self.own_rule = QListWidget(), label(role="muted", wrap=True)
        self.list.setAccessibleName("Ways of travel")
        kinds = {key: kind.title for key, kind in site_kinds().items() if kind.travels}
        self.name = Line("Name")
        self.name.setMaxLength(MAX_NAME)
        self.fields: dict[str, Field] = {
            "name": self.name,
            "speed": Number(SLOWEST, FASTEST, suffix=" × walking", step=0.25, whole=False),
            "counts_as": Choice({"": "Neither", "mounted": "Riding", "flying": "Flying"}),
            "left_as": Choice({"": "Nothing", **kinds}),
            "ignores_cost": Check("No terrain slows it"),
        }
        self.terrain = {key: Check(_TITLES.get(key, key.capitalize())) for key in (*LAND, *WATER)}
        self.paths = {kind: Check(f"{kind.capitalize()}s") for kind in GUIDES}
        for field in (*self.fields.values(), *self.terrain.values(), *self.paths.values()):
            field.edited.connect(self._store)
        self._add = button("Copy", self._copy, "plus", hint="A new way of travel like this one")
        self._remove = button("Delete", self._delete, "trash-2")
        self.list.addItems([way.name for way in self.ways])
        self.list.currentRowChanged.connect(lambda: self._show())
        self.list.setCurrentRow([way.id for way in self.ways].index(campaign.play.party.way))
        self._lay_out()

    def _lay_out(self) -> None:
        side = panel(column(self.list, row(self._add, self._remove)))
        side.setFixedWidth(210)
        fields, boxes = self.fields, QGridLayout()
        for at, box in enumerate(self.terrain.values()):
            boxes.addWidget(box, *divmod(at, _COLUMNS))
        sheet = form(
            ("Name", fields["name"]),
            ("Speed", fields["speed"]),
            ("Riding or flying", fields["counts_as"]),
            ("Left on the map as", fields["left_as"]),
        )
        details = column(
            sheet,
            self.own_rule,
            heading("It can cross"),
            boxes,
            heading("And any land along"),
            row(*self.paths.values(), None, spacing=20),
            heading("Rough ground"),
            fields["ignores_cost"],
            None,
            spacing=8,
        )
        self.resize(740, 440)
        self.present(row(side, details, spacing=14))

    @property
    def way(self) -> WayOfTravel:
        return self.ways[self.list.currentRow()]

    def _show(self) -> None:
        way = self.way
        for name, field in self.fields.items():
            field.put(getattr(way, name))
        for terrain_class, box in self.terrain.items():
            box.put(terrain_class in way.terrain)
        for kind, box in self.paths.items():
            box.put(kind in way.paths)
        self._add.setEnabled(len(self.ways) < MAX_WAYS_OF_TRAVEL)
        self._remove.setEnabled(way.id != FOOT)
        self._explain()

    def _explain(self) -> None:
        games = listed(
            game.title for game in all_games().values() if self.way.counts_as in game.own_ways
        )
        self.own_rule.setText(games and f"In {games}, the game's own rule replaces the speed.")

    def _store(self) -> None:
        values: dict[str, Any] = {name: field.get() for name, field in self.fields.items()}
        values["name"] = values["name"].strip() or self.way.name
        self.ways[self.list.currentRow()] = self.way.but(
            **values,
            terrain=tuple(key for key, box in self.terrain.items() if box.get()),
            paths=tuple(kind for kind, box in self.paths.items() if box.get()),
        )
        self.list.currentItem().setText(self.way.name)
        self._explain()

    def _copy(self) -> None:
        taken = {way.id for way in (*self.ways, *self.campaign.ways)}
        number = next(at for at in count(1) if f"own-{at}" not in taken)
        self.ways.append(self.way.but(id=f"own-{number}", name=f"New way {number}"))
        self.list.addItem(self.ways[-1].name)
        self.list.setCurrentRow(len(self.ways) - 1)
        self.name.setFocus()
        self.name.selectAll()

    def _delete(self) -> None:
        at = self.list.currentRow()
        self.list.takeItem(at)
        del self.ways[at]
        self._show()

    def holds_changes(self) -> bool:
        return tuple(self.ways) != self.campaign.ways

    def apply(self) -> None:
        self.campaign.edit("edit ways of travel", [set_ways(self.campaign, tuple(self.ways))])
