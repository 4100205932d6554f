"""The fields of the party form for a defined game's stocks and tracks."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QFormLayout

from hexdesk.base.limits import MAX_SUPPLIES
from hexdesk.rules.defined.game import DefinedGame
from hexdesk.rules.defined.model import TrackRule
from hexdesk.rules.defined.reading import in_stock, level
from hexdesk.rules.engine import AnyGame
from hexdesk.rules.party import Character, Party
from hexdesk.ui.widgets.basics import form, label
from hexdesk.ui.widgets.fields import Check, Field, Number


def _track_field(track: TrackRule, owner: Party | Character) -> Field:
    value = level(track, owner)
    whole = all(float(number).is_integer() for number in (value, track.least, track.most))
    field: Field = Check() if track.flag else Number(track.least, track.most, whole=whole)
    field.put(bool(value) if track.flag else value)
    field.setAccessibleName(track.name)
    return field


class GameFields:
    """There are none for a game that is not a defined one, or before a journey."""

    def __init__(self, game: AnyGame | None, party: Party) -> None:
        definition = game.definition if isinstance(game, DefinedGame) else None
        self._party, tracks = party, definition.tracks if definition else ()
        self._tracks = {track.name: track for track in tracks}
        self.personal = [track for track in tracks if track.of == "each character"]
        self.tracks = {at.name: _track_field(at, party) for at in tracks if at not in self.personal}
        self.stocks: dict[str, Field] = {}
        for stock in definition.stocks if definition else ():
            field = Number(0, MAX_SUPPLIES, suffix=f" {stock.unit}".rstrip(), whole=False)
            field.put(in_stock(stock, party))
            field.setAccessibleName(stock.name)
            self.stocks[stock.name] = field

    def forms(self) -> dict[str, QFormLayout]:
        """By heading."""
        made: dict[str, QFormLayout] = {}
        for title, fields in (("Supplies, in all", self.stocks), ("As a party", self.tracks)):
            for name, field in fields.items():
                made.setdefault(title, form()).addRow(label(name), field)
        return made

    def of_character(self, character: Character) -> dict[str, Field]:
        return {track.name: _track_field(track, character) for track in self.personal}

    def tracks_of(self, owner: Party | Character, fields: Mapping[str, Field]) -> dict[str, float]:
        """One that is left as it was stays unsaid, and so follows its definition."""
        typed = {name: float(field.get()) for name, field in fields.items()}
        changed = {at: it for at, it in typed.items() if it != level(self._tracks[at], owner)}
        return {**owner.tracks, **changed}

    def of_party(self) -> dict[str, Any]:
        stocks = {name: field.get() for name, field in self.stocks.items()}
        tracks = self.tracks_of(self._party, self.tracks)
        return {"stocks": {**self._party.stocks, **stocks}, "tracks": tracks}
