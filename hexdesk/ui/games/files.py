"""A game's definition coming into the open campaign from a file, and going out to one."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexdesk.base.sources import recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.definitions import put_definition, revise_definition
from hexdesk.formats.definitions import SUFFIXES, read_definition, write_definition
from hexdesk.rules.defined.game import DefinedGame
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.engine import all_games, game_ids
from hexdesk.rules.words import sentence
from hexdesk.storage.guard import make_way
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_to_open, ask_to_save, reporting
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import column, label
from hexdesk.ui.widgets.fields import Choice

_KIND = "Game definition"


def ask_for_game(parent: QWidget) -> Path | None:
    return ask_to_open(parent, "Import a game", {_KIND: SUFFIXES})


def read_game(
    parent: QWidget, campaign: Campaign, file: Path
) -> tuple[Definition, list[str]] | None:
    """With any remarks. None if the GM has been told why it will not do."""
    with reporting(parent, f"{file.name} cannot be imported."), recording_sources(campaign.sources):
        definition, remarks = in_background(
            parent, f"Reading {file.name}…", partial(read_definition, file)
        )
        put_definition(campaign, definition)  # to be refused at once, if there is no room for it
        return definition, list(map(sentence, remarks))
    return None


def import_game(parent: QWidget, campaign: Campaign, banner: Banner, file: Path | None) -> None:
    if read := file and read_game(parent, campaign, file):
        definition, remarks = read
        replaces = definition.id in game_ids(campaign.definitions)
        campaign.edit("import a game", revise_definition(campaign, definition, {}))
        outcome = "replaces the one of that short name" if replaces else "can now start a journey"
        banner.tell(f"The game {definition.title} {outcome}.", remarks)


def export_game(parent: QWidget, campaign: Campaign, definition: Definition) -> str:
    """Says what was done, if anything."""
    if file := ask_to_save(parent, "Export a game", _KIND, definition.id + SUFFIXES[0], None):
        with reporting(parent, f"{file.name} cannot be written."):
            make_way(file, campaign)
            write_definition(definition, file)
            return f"{definition.title} is written to {file.name}."
    return ""


class ExportGameDialog(FormDialog):
    """Asks which game, and then where to."""

    def __init__(self, parent: QWidget, campaign: Campaign, banner: Banner) -> None:
        super().__init__(parent, "Export a game")
        self._campaign, self._banner = campaign, banner
        games = all_games(campaign.definitions).values()
        self._games = {at.id: at.definition for at in games if isinstance(at, DefinedGame)}
        self.game = Choice({name: definition.title for name, definition in self._games.items()})
        self.game.setAccessibleName("Game")
        self.game.put(campaign.play.journey and campaign.play.journey.game)
        advice = "The file is plain text. Change it in any editor, and import it again."
        self.present(column(self.game, label(advice, "muted", wrap=True)))

    def apply(self) -> None:
        if done := export_game(self, self._campaign, self._games[self.game.get()]):
            self._banner.tell(done)
