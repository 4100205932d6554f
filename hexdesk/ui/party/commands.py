"""The commands that open the party's forms."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.campaign.parties import show_party_in_play
from hexdesk.rules.engine import all_games
from hexdesk.ui.commands.command import Command, Item, Submenu
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode


def party_commands(parent: QWidget, driver: Driver) -> list[Item]:
    def party() -> None:
        from hexdesk.ui.party.dialog import PartyDialog

        driver.stop()
        PartyDialog(parent, driver.session.campaign)

    def ways() -> None:
        from hexdesk.ui.party.ways_of_travel import WaysOfTravelDialog

        driver.stop()
        with suppress(Cancelled):
            in_background(parent, "Getting ready…", all_games)  # the form names their own rules
            WaysOfTravelDialog(parent, driver.session.campaign)

    hint = "Characters, watch order, food, water and way of travel"
    return [
        Command("party", "Party…", party, icon="users", hint=hint),
        Command("ways", "Ways of travel…", ways, hint="Mounts, carts, boats, ships and flying"),
    ]


def regrouping_commands(parent: QWidget, driver: Driver) -> list[Item]:
    session = driver.session

    def ask(what: str) -> None:
        from hexdesk.ui.party.regrouping import FORMS

        driver.stop()
        FORMS[what](parent, session.campaign)

    def add() -> None:
        session.set_mode(Mode.PLAY)  # where a new party is placed
        ask("add")

    def choices() -> list[tuple[str, Callable[[], object]]]:
        """Those that apply to the party in play."""
        campaign = session.campaign
        names, several = campaign.names_of_parties, len(campaign.parties) > 1
        own, meeting = names.pop(campaign.party_id), several and campaign.play.journey is not None
        unseen = campaign.audience != campaign.party_id
        offers: list[tuple[bool, str, Callable[[], object]]] = [
            *(
                (True, f"Play {at}", partial(campaign.focus, None, key))
                for key, at in names.items()
            ),
            (unseen, f"Show the players the map of {own}", partial(show_party_in_play, campaign)),
            (meeting, "Join another party…", partial(ask, "join")),
            (meeting, "Share the map with another party…", partial(ask, "share")),
            (True, f"Rename {own}…", partial(ask, "rename")),
            (several, f"Delete {own}…", partial(ask, "delete")),
        ]
        return [(title, run) for applies, title, run in offers if applies]

    return [
        Command(
            "split_party",
            "Split the party…",
            partial(ask, "split"),
            enabled=lambda: session.campaign.play.journey is not None,
            hint="Some of them go their own way, with a copy of the map",
        ),
        Command("new_party", "New party…", add, hint="A second group, with a fog of its own"),
        Submenu("Parties", choices),
    ]
