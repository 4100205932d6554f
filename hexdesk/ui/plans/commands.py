"""The commands for plans, and the parts of the window that the first plan brings."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.maps import lost_with, remove_map
from hexdesk.campaign.plans import maps_without_site, open_part
from hexdesk.rules.words import listed, sentence
from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.map.context_menu import Clicked
from hexdesk.ui.map.view import MapView
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.banner import Banner
from hexdesk.world.changes import Change
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import plan_box

_FIRST_STEPS = (
    "Pin what you have notes on, and draw rooms to open with one click. "
    "Players see only what you open, so give them a picture of their own if this one shows traps."
)


class Plans(QObject):
    """Adds plans and changes their pictures, and says when a plan's site has been deleted."""

    def __init__(self, window: QWidget, driver: Driver, view: MapView, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._driver, self._view, self._banner = window, driver, view, banner
        self._session, self._marked = view.session, False
        self._session.map_shown.connect(self._mark)
        self._session.settled.connect(self._heard)

    def _mark(self) -> None:
        if self._session.on_plan and not self._marked:
            from hexdesk.ui.plans.marks import RoomMarks, draw_pin_marks

            self._marked = True
            self._view.underlays.append(RoomMarks(self._session).draw)
            self._view.overlays.append(partial(draw_pin_marks, self._session))

    def entries(self, menu: QMenu, clicked: Clicked) -> None:
        if self._session.on_plan:
            from hexdesk.ui.plans.map_menu import plan_entries

            plan_entries(self._driver, self._banner, menu, clicked)

    def commands(self) -> list[Item]:
        session = self._session
        on_plan = partial(Command, shown=lambda: session.on_plan)
        return [
            Command(
                "add_plan",
                "Add a plan to this site…",
                self.add,
                enabled=lambda: session.site is not None,
                hint="A picture of a dungeon, town or ship, with pins and its own fog",
            ),
            on_plan(
                "plan_picture",
                "Replace the plan's picture…",
                partial(self._change_picture, for_players=False),
                hint="Its pins, rooms and fog stay",
            ),
            on_plan(
                "plan_players_picture",
                "Players' picture of the plan…",
                partial(self._change_picture, for_players=True),
                hint="One without secret doors and traps, of which they get the opened part",
            ),
            on_plan(
                "open_plan",
                "Open the whole plan",
                self._open_all,
                hint="Lift all of its fog, as for a town that they know",
            ),
        ]

    def add(self, path: Path | None = None) -> None:
        """To the selected site."""
        from hexdesk.ui.plans.pictures import attach_plan

        session = self._session
        self._driver.stop()
        if session.site_id and attach_plan(self._window, session.campaign, session.site_id, path):
            session.set_mode(Mode.EDIT)
            self._banner.mention(_FIRST_STEPS)

    def _change_picture(self, *, for_players: bool) -> None:
        from hexdesk.ui.plans.pictures import change_picture

        change_picture(self._window, self._session.campaign, for_players=for_players)

    def _open_all(self) -> None:
        campaign = self._session.campaign
        whole = Outline.of_box(plan_box(campaign.world))
        campaign.edit("open the plan", open_part(campaign, whole))

    def _heard(self, changes: Sequence[Change]) -> None:
        campaign = self._session.campaign
        if stranded := maps_without_site(campaign, changes):
            names = listed(map(campaign.map_name, stranded))
            losses = listed(loss for key in stranded for loss in lost_with(campaign, key))
            self._banner.tell(
                f"The site of the plan {names} is gone, so no party can enter it. Undo brings the "
                f"site back. Deleting the plan takes its picture{losses and ', ' + losses}.",
                (),
                ("Delete the plan too", partial(self._delete, stranded)),
            )

    def _delete(self, plans: list[int]) -> None:
        campaign = self._session.campaign
        self._banner.hide()
        try:
            doomed = [key for key in plans if key in campaign.maps]
            campaign.edit("delete plan", (at for key in doomed for at in remove_map(campaign, key)))
        except Refusal as refusal:
            self._banner.tell(sentence(str(refusal)))
