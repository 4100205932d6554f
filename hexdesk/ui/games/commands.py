"""The commands that bring a game's definition in from a file, and send one out."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.banner import Banner


def game_commands(parent: QWidget, driver: Driver, banner: Banner) -> list[Item]:
    def bring_in() -> None:
        from hexdesk.ui.games.files import import_game

        driver.stop()
        import_game(parent, driver.session.campaign, banner)

    def send_out() -> None:
        from hexdesk.ui.games.files import ExportGameDialog

        driver.stop()
        ExportGameDialog(parent, driver.session.campaign, banner)

    return [
        Command("import_game", "Import a game…", bring_in, hint="From a definition's file"),
        Command("export_game", "Export a game…", send_out, hint="Its definition, as one file"),
    ]
