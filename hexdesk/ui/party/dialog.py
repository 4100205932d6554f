"""Characters in watch order, their conditions, and what the party carries."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.party import Character, Party
from hexdesk.rules.travel.changing import by_step
from hexdesk.rules.travel.ways import way_with_id
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.party.game_fields import GameFields
from hexdesk.ui.widgets.basics import (
    button,
    clear,
    column,
    heading,
    icon_button,
    label,
    panel,
    row,
    scrolling,
)
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number
from hexdesk.ui.widgets.schema_form import SchemaForm, field_for

_MOST_CHARACTERS = 100


class PartyDialog(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Party")
        self.campaign = campaign
        party, schema = campaign.play.party, Party.model_json_schema()
        self._columns = dict(schema["$defs"]["Character"]["properties"])
        del self._columns["dying"], self._columns["tracks"]
        now = campaign.now
        used = now.game.party_fields if now else None
        self._columns = {name: at for name, at in self._columns.items() if not used or name in used}
        self.game_fields = GameFields(now.game if now else None, party)
        self.member_tracks: list[dict[str, Field]] = []
        self.members: list[tuple[Character, dict[str, Field]]] = []
        self._list = column(spacing=3)
        self._show(list(party.characters))
        apart = {"characters", "way", "vehicle", "stocks", "tracks", "quests"}
        kit = party.model_dump(exclude=apart, include=set(used) if used else None)
        stocks = {name: value for name, value in kit.items() if not isinstance(value, bool)}
        self.supplies = SchemaForm(schema, {}, stocks)
        self.gear = SchemaForm(schema, {}, {name: kit[name] for name in kit if name not in stocks})
        title = "Characters, in watch order" if "watches" in self._columns else "Characters"
        characters = panel(column(self._list, row(button("Add", self._add, "plus"), None), None))
        self.way = Choice({way.id: way.name for way in campaign.ways})
        self.way.setAccessibleName("Way of travel")
        self.way.setMinimumContentsLength(18)
        self.way.put(party.way)
        about = column(heading("Getting about"), self.way, self.gear, None)
        kit_forms = row(about, None, spacing=40)
        if stocks:
            supplies = column(heading("Supplies, in days for one character"), self.supplies, None)
            kit_forms.insertLayout(0, supplies)
        for at, (words, fields) in enumerate(self.game_fields.forms().items()):
            kit_forms.insertLayout(at, column(heading(words), fields, None))
        content = column(heading(title), kit_forms)
        content.insertWidget(1, scrolling(characters), 1)
        self.resize(840 if kit_forms.count() > 2 else 420, 450)
        self.present(content)
        if self.members:
            self.members[0][1]["name"].setFocus()

    def _characters(self) -> list[Character]:
        def edited(old: Character, values: dict[str, Any]) -> Character:
            return old.but(
                **values, dying=old.dying and values.get("fatigue", old.fatigue) == old.fatigue
            )

        return [
            edited(old, {name: field.get() for name, field in fields.items()}).but(
                tracks=self.game_fields.tracks_of(old, tracks)
            )
            for (old, fields), tracks in zip(self.members, self.member_tracks, strict=True)
        ]

    def _show(self, characters: list[Character]) -> None:
        clear(self._list)
        self.members, self.member_tracks = [], []
        for at, character in enumerate(characters):
            fields = {name: field_for(spec) for name, spec in self._columns.items()}
            line = row(spacing=10)
            for name, field in fields.items():
                field.put(getattr(character, name))
            self.member_tracks.append(tracks := self.game_fields.of_character(character))
            for field in (*fields.values(), *tracks.values()):
                if isinstance(field, Check):
                    field.setText(field.accessibleName().replace("&", "&&"))
                elif isinstance(field, Number):
                    line.addWidget(label(field.accessibleName(), "muted"))
                line.addWidget(field)
            line.addWidget(
                icon_button("arrow-up", "Take an earlier watch", partial(self._raise, at))
            )
            line.addWidget(icon_button("trash-2", "Remove", partial(self._remove, at)))
            self._list.addLayout(line)
            self.members.append((character, fields))

    def _add(self) -> None:
        if len(self.members) < _MOST_CHARACTERS:
            self._show([*self._characters(), Character(name=f"Traveller {len(self.members) + 1}")])
            name = self.members[-1][1]["name"]
            name.setFocus()
            if isinstance(name, Line):
                name.selectAll()

    def _raise(self, at: int) -> None:
        characters = self._characters()
        characters.insert(max(at - 1, 0), characters.pop(at))
        self._show(characters)

    def _remove(self, at: int) -> None:
        characters = self._characters()
        del characters[at]
        self._show(characters)

    def apply(self) -> None:
        party = self.campaign.play.party.but(
            characters=tuple(self._characters()),
            **self.supplies.get(),
            **self.gear.get(),
            **self.game_fields.of_party(),
        )
        campaign, way = self.campaign, way_with_id(self.campaign.ways, self.way.get())
        if campaign.play.journey is None and way.id != party.way:
            party = party.but(way=way.id, vehicle=None)
        campaign.edit("edit party", [campaign.play.set_party(party)])
        if way.id != party.way:  # as a step, so that a mount or boat stays on the map
            campaign.step(by_step(way))
