"""The commands for how the players' picture looks: its light, its strip, its scale and pictures."""

import math
from functools import partial

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from hexdesk.campaign.strip import show_on_strip
from hexdesk.render.graphics.images import CARD_SIZE
from hexdesk.rules.contents import STRIP_PARTS, StripPart
from hexdesk.ui.commands.command import Command, CommandGroup, Item
from hexdesk.ui.commands.switches import Switches
from hexdesk.ui.forms.files import ask_for_picture
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.projector.shot import Framing, middle_of

_STRIP_TITLES = {
    "date": "Date and time",
    "weather": "Weather",
    "supplies": "Supplies",
    "quests": "Open quests",
}


class PlayersLooks(QObject):
    """The strip is the campaign's. The rest belongs to this computer and its screen."""

    def __init__(
        self, window: QWidget, projector: Projector, players: QWidget, settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window, self._projector, self._players = window, projector, players
        self._settings, self._session = settings, projector.session
        self._switches = Switches(self, settings, {"ambience": True, "tracks": True})
        self._screen_share = 0.0  # of its diagonal, which one hex or square takes at a fixed scale
        self._switches.flipped.connect(self._apply_switches)
        projector.resized.connect(self._follow_screen)
        self._apply_switches()

    def commands(self) -> list[Item]:
        switch = self._switches.command
        shown = [
            switch("ambience", "Light, weather and season", hint="On the players' map"),
            switch("tracks", "Their trail and sextants", hint="On the players' map"),
            *map(self._strip_command, STRIP_PARTS),
        ]
        return [
            CommandGroup("What they see", shown),
            Command(
                "fixed_scale",
                "Fixed scale…",
                self._ask_for_scale,
                checked=lambda: self._projector.shot.framing is Framing.FIXED,
                hint="For miniatures on a television laid flat",
            ),
            Command("show_picture", "Show a picture…", self._show_picture, hint="As a handout"),
        ]

    def _strip_command(self, part: StripPart) -> Command:
        return Command(
            f"strip_{part}",
            f"{_STRIP_TITLES[part]} on the strip",
            partial(self._flip_part, part),
            checked=lambda: part in self._session.campaign.strip,
        )

    def _flip_part(self, part: StripPart) -> None:
        campaign = self._session.campaign
        campaign.edit("change the strip", [show_on_strip(campaign, {*campaign.strip} ^ {part})])

    def _apply_switches(self) -> None:
        is_on = self._switches.is_on
        self._projector.direct(ambience=is_on("ambience"), tracks=is_on("tracks"))

    def _show_picture(self) -> None:
        if data := ask_for_picture(self._window, "Show a picture", CARD_SIZE):
            self._projector.show_card(data)

    @property
    def _diagonal_px(self) -> float:
        size = self._players.screen().size()
        return math.hypot(size.width(), size.height())

    def _ask_for_scale(self) -> None:
        from hexdesk.ui.projector.scale_form import ScaleForm

        form = ScaleForm(self._window, self._projector, self._settings, self._diagonal_px)
        form.chosen.connect(self._fix_scale)

    def _fix_scale(self, screen_share: float) -> None:
        self._screen_share = screen_share
        self._projector.direct(framing=Framing.FIXED, middle=middle_of(self._projector.view))
        self._follow_screen()

    def _follow_screen(self) -> None:
        """An inch stays an inch if the screen's resolution or scaling changes."""
        if self._screen_share:
            self._projector.direct(cell_px=self._screen_share * self._diagonal_px)
