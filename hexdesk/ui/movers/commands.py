"""The Campaign menu's commands for movers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from hexdesk.campaign.movers import forget_last_seen, movers_in_focus
from hexdesk.rules.movers.sighting import mover_actions
from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.map.context_menu import Clicked, add_deeds
from hexdesk.ui.movers.marks import MoverMarks
from hexdesk.ui.movers.tool import MoverTool
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import add_actions
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.tool import Tool
from hexdesk.ui.widgets.basics import literal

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
            hint="Place a dragon, an army, a caravan or a storm, and draw its route",
            needs_hexes=True,
        ),
        Command(
            "movers_ahead",
            "Where movers will be",
            look_ahead,
            shown=lambda: session.campaign.movers,
            hint="Look at a later day, which changes nothing",
            needs_hexes=True,
        ),
        Command(
            "clear_last_seen",
            "Clear “last seen” marks",
            lambda: session.campaign.edit("clear marks", forget_last_seen(session.campaign)),
            enabled=lambda: bool(session.campaign.knowledge.movers),
            shown=lambda: session.campaign.last_mover,
            hint="Take the faded marks of movers off the players' map",
        ),
    ]


def mover_entries(marks: MoverMarks, driver: Driver, menu: QMenu, clicked: Clicked) -> None:
    """For a right click on a hex that has movers in it."""
    session, campaign = marks.session, marks.session.campaign
    for key, place in movers_in_focus(campaign).items():
        if place == clicked.hex:
            own = menu.addMenu(literal(campaign.movers[key].title))
            if (now := campaign.now) and session.mode is Mode.PLAY:
                add_actions(own, driver, mover_actions(now, key))
            add_deeds(own, [("Edit…", partial(marks.edit, key))])
