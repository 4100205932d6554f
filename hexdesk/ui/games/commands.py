"""The commands that change a game's rules, bring its definition in from a file, and send it out."""

from PySide6.QtWidgets import QWidget

from hexdesk.rules.engine import GAMES
from hexdesk.ui.commands.command import Command, CommandGroup, Item
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.banner import Banner


def game_commands(parent: QWidget, driver: Driver, banner: Banner) -> list[Item]:
    def edit() -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.games.editor"):
            return
        from hexdesk.ui.games.editor import GameEditor

        GameEditor(parent, driver.session.campaign)

    def house_rules() -> None:
        """Those of the game that is being played."""
        from hexdesk.ui.play.house_rules import HouseRulesDialog

        journey = driver.session.campaign.play.journey
        if journey and journey.game not in GAMES:
            edit()
        else:
            driver.stop()
            HouseRulesDialog(parent, driver.session.campaign, edit)

    def bring_in() -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.games.files"):
            return
        from hexdesk.ui.games.files import ask_for_game, import_game

        import_game(parent, driver.session.campaign, banner, ask_for_game(parent))

    def send_out() -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.games.files"):
            return
        from hexdesk.ui.games.files import ExportGameDialog

        ExportGameDialog(parent, driver.session.campaign, banner)

    hint = "The numbers, settings and options of the game"
    own = [
        Command("edit_games", "Make your own game…", edit, hint="Or change one that there is"),
        Command("import_game", "Import a game…", bring_in, hint="From a definition's file"),
        Command("export_game", "Export a game…", send_out, hint="Its definition, as one file"),
    ]
    return [
        Command("house_rules", "House rules…", house_rules, icon="book-open", hint=hint),
        CommandGroup("Games", own),
    ]
