"""The Players menu's entries. Nothing else of the view is loaded until it is first shown."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.commands.command import Command, Item, Reach
from hexdesk.ui.map.view import MapView
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.projector.window import PlayerWindow
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.banner import Banner

if TYPE_CHECKING:
    from hexdesk.ui.view_from_here.showing import LandscapeShow


def landscape_commands(
    driver: Driver, players: PlayerWindow, view: MapView, banner: Banner
) -> list[Item]:
    made: list[LandscapeShow] = []
    command = partial(Command, mode=Mode.PLAY, reach=Reach.PLAYER_WINDOW_TOO)

    def is_shown() -> bool:
        return bool(made) and made[0].vista is not None

    def toggle() -> None:
        if not made:
            from hexdesk.ui.view_from_here.panel import DragToTurn, LandscapePanel
            from hexdesk.ui.view_from_here.showing import LandscapeShow

            made.append(LandscapeShow(players.projector, banner))
            LandscapePanel(made[0], view)
            DragToTurn(made[0], players)
        driver.stop()
        made[0].toggle()

    hint = "Show the players the landscape that the party sees"
    return [
        command("landscape", "The view from here", toggle, ("G",), "mountain", is_shown, hint=hint),
        command(
            "turn_left", "Turn the view left", lambda: made[0].turn(-1), (",",), enabled=is_shown
        ),
        command(
            "turn_right", "Turn the view right", lambda: made[0].turn(1), (".",), enabled=is_shown
        ),
    ]
