"""The Campaign menu's commands for the rules and the journey."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.commands.command import Command, CommandGroup, Item, Reach
from hexdesk.ui.commands.switches import Switches
from hexdesk.ui.session import Mode, Session
from hexdesk.ui.widgets.banner import Banner

if TYPE_CHECKING:
    from hexdesk.ui.play.dock import PlayDock

_ENDED = (
    "The journey has ended, with whatever was under way. The party, the date, the journal and "
    "the fog stay. Undo brings it back."
)


def journey_commands(
    session: Session,
    dock: Callable[[], "PlayDock"],
    switches: Switches,
    banner: Banner,
    search_all: Callable[[], None],
) -> list[Item]:
    on_a_journey = partial(
        Command, enabled=lambda: session.campaign.play.journey is not None, mode=Mode.PLAY
    )

    def end_journey() -> None:
        session.campaign.edit("end journey", session.campaign.play.end_journey())
        banner.tell(_ENDED)

    def search() -> None:
        """It always opens a field, or the words typed next would be taken for the tools' keys."""
        if session.mode is Mode.PLAY and session.campaign.play.journey:
            dock().search_journal()
        else:
            search_all()

    def drop_notice() -> None:
        if session.campaign.play.journey and banner.message.text() == _ENDED:
            banner.hide()

    session.settled.connect(drop_notice)

    physical = "Roll physical dice and type them in"
    at_the_table = [
        on_a_journey(
            "travel",
            "Travel to the selected hex",
            lambda: dock().travel(),
            ("T",),
            reach=Reach.PLAYER_WINDOW_TOO,
        ),
        on_a_journey("look", "Look from the selected hex", lambda: dock().look(), ("L",)),
        on_a_journey("note", "Jot a note", lambda: dock().jot_note(), ("J",)),
        Command(
            "search",
            "Search the journal",
            search,
            ("Ctrl+F",),
            hint="Away from play, it searches the whole campaign",
        ),
        on_a_journey("quest", "Add a quest", lambda: dock().add_quest()),
        Command(
            "roll",
            "Roll any dice or table",
            lambda: dock().roll_box.setFocus(),
            ("Ctrl+R",),
            mode=Mode.PLAY,
        ),
        on_a_journey(
            "reasons",
            "Open or fold dice and reasons",
            lambda: dock().reasons.line.toggle(),
            ("Ctrl+Shift+D",),
        ),
        switches.command("ask", "Ask for every die", "Ctrl+D", icon="dices", hint=physical),
    ]
    return [
        CommandGroup("At the table", at_the_table),
        on_a_journey("end_journey", "End the journey", end_journey, hint="To start another"),
    ]
