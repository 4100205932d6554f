"""The commands that open the party's forms."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.play.driver import Driver


def party_commands(parent: QWidget, driver: Driver) -> list[Item]:
    def party() -> None:
        from hexdesk.ui.party.dialog import PartyDialog

        driver.stop()
        PartyDialog(parent, driver.session.campaign)

    def ways() -> None:
        from hexdesk.ui.party.ways_of_travel import WaysOfTravelDialog

        driver.stop()
        WaysOfTravelDialog(parent, driver.session.campaign)

    hint = "Characters, watch order, food, water and way of travel"
    return [
        Command("party", "Party…", party, icon="users", hint=hint),
        Command("ways", "Ways of travel…", ways, hint="Mounts, carts, boats, ships and flying"),
    ]
