"""The commands that open the party's forms."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.play.driver import Driver


def party_commands(parent: QWidget, driver: Driver) -> list[Item]:
    def party() -> None:
        from hexdesk.ui.party.dialog import PartyDialog

        driver.stop()
        PartyDialog(parent, driver.session.campaign)

    hint = "Characters, watch order, food, water, mounts and boats"
    return [Command("party", "Party…", party, icon="users", hint=hint)]
