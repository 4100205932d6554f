"""What a right click on the map offers in Play mode."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from hexdesk.campaign.fog import hide_hexes, reveal_hexes
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.words import named
from hexdesk.sight.level import Level
from hexdesk.ui.commands.menus import Menus
from hexdesk.ui.map.context_menu import Clicked, add_deeds, add_title
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import add_actions, open_actions
from hexdesk.ui.session import Mode
from hexdesk.world.painting import brush_cells
from hexdesk.world.plans import pin_title

if TYPE_CHECKING:
    from hexdesk.ui.play.dock import PlayDock


def play_entries(
    driver: Driver, menus: Menus, dock: Callable[[], "PlayDock"], menu: QMenu, clicked: Clicked
) -> None:
    session, place = driver.session, clicked.hex
    if session.mode is not Mode.PLAY:
        return
    campaign, now = session.campaign, session.campaign.now
    if now and clicked.party:
        add_title(menu, campaign.party_names[campaign.party_id])
        add_actions(menu, driver, open_actions(now))
        menu.addAction(menus.actions["party"])
        menu.addSeparator()
    if site_id := clicked.site_id:
        notes = dock().notes
        add_title(menu, pin_title(session.world.sites[site_id]))
        add_deeds(menu, notes.site_deeds(site_id))
        if deeds := list(notes.hook_deeds(site_id)):
            add_deeds(menu.addMenu("Its hook"), deeds)
        menu.addSeparator()
    if session.on_plan:
        return
    add_title(menu, named(session.world, place))
    if now is None:
        add_deeds(menu, [("Place the party here", dock().start.place.click)])
    elif not clicked.party:
        if campaign.journey_here:
            add_deeds(menu, [("Travel here", dock().travel)])
        add_actions(
            menu, driver, [Action(label="Put the party here", step=Step(verb="put", hex=place))]
        )
    if now and campaign.journey_here:
        add_deeds(menu, [("Look from here", dock().look)])
        add_actions(menu, driver, now.game.hex_actions(now, place))
    cells = brush_cells(session.world.grid, [place], 0)
    if campaign.knowledge.level(place) is Level.UNKNOWN:
        fog = "Reveal the hex", lambda: campaign.edit("reveal", reveal_hexes(campaign, cells))
        add_deeds(menu, [fog])
    elif not clicked.party:
        fog = "Hide the hex", lambda: campaign.edit("hide", hide_hexes(campaign, cells))
        add_deeds(menu, [fog])
    add_deeds(menu, [("Edit the hex", partial(session.set_mode, Mode.EDIT))])
