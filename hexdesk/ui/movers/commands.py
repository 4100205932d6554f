"""The Campaign menu's commands for movers."""

from collections.abc import Callable

from hexdesk.campaign.movers import forget_last_seen
from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.movers.tool import MoverTool
from hexdesk.ui.tools.tool import Tool

_A_WEEK = 7


def mover_commands(tool: MoverTool, pick: Callable[[Tool], None]) -> list[Item]:
    session = tool.session

    def look_ahead() -> None:
        pick(tool)
        tool.marks.look_ahead(_A_WEEK)
        tool.panel.slider.setFocus()

    return [
        Command(
            "movers",
            "Movers",
            lambda: pick(tool),
            enabled=lambda: not session.on_plan,
            hint="Place a dragon, an army, a caravan or a storm, and draw its route",
            needs_hexes=True,
        ),
        Command(
            "movers_ahead",
            "Where movers will be",
            look_ahead,
            enabled=lambda: bool(session.campaign.movers) and not session.on_plan,
            hint="Look at a later day, which changes nothing",
            needs_hexes=True,
        ),
        Command(
            "clear_last_seen",
            "Clear “last seen” marks",
            lambda: session.campaign.edit("clear marks", forget_last_seen(session.campaign)),
            enabled=lambda: bool(session.campaign.knowledge.movers),
            hint="Take the faded marks of movers off the players' map",
        ),
    ]
