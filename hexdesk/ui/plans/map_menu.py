"""What a right click on a plan offers, for the spot and its room."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from hexdesk.base.errors import Refusal
from hexdesk.campaign.plans import close_room, is_open, open_room
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.words import sentence
from hexdesk.ui.map.context_menu import Clicked, add_deeds
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import add_actions
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.banner import Banner
from hexdesk.world.changes import Edit
from hexdesk.world.plans import new_pin, on_picture, room_at


def plan_entries(driver: Driver, banner: Banner, menu: QMenu, clicked: Clicked) -> None:
    session = driver.session
    campaign, plan = session.campaign, session.world
    if not on_picture(plan, clicked.point):
        return

    def edit(label: str, edits: Iterable[Edit]) -> None:
        try:
            campaign.edit(label, edits)
        except Refusal as refusal:
            banner.tell(sentence(str(refusal)))

    def add_pin() -> None:
        try:
            session.add_site(new_pin(plan, clicked.point))
        except Refusal as refusal:
            banner.tell(sentence(str(refusal)))

    room = room_at(plan, clicked.point)
    if session.mode is Mode.EDIT:
        add_deeds(menu, [("Add a pin here", add_pin)] * (not clicked.site_id))
        if room:
            delete = partial(edit, "delete room", [plan.rooms.remove(room)])
            add_deeds(menu, [("Delete the room", delete)])
        add_deeds(menu, [("See it in Play mode", partial(session.set_mode, Mode.PLAY))])
        return
    if room:
        verb, change = ("Close", close_room) if is_open(campaign, room) else ("Open", open_room)
        label = f"{verb.lower()} room"
        add_deeds(menu, [(f"{verb} the room", lambda: edit(label, change(campaign, room)))])
    if campaign.now and not clicked.party:
        put = Action(label="Put the party here", step=Step(verb="put", hex=clicked.hex))
        add_actions(menu, driver, [put])
