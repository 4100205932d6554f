"""The Help menu. All but the guide is imported when it is asked for, to keep the launch short."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.commands.menus import Menus
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.help.guide import Guide
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode

if TYPE_CHECKING:
    from hexdesk.ui.help.manual import Manual
    from hexdesk.ui.play.dock import PlayDock


class HelpDesk:
    """Opens the manual and the lists of commands, tools, steps and keys."""

    def __init__(
        self,
        guide: Guide,
        menus: Menus,
        toolbox: Toolbox,
        driver: Driver,
        dock: Callable[[], "PlayDock"],
    ) -> None:
        self.guide, self._menus, self._toolbox = guide, menus, toolbox
        self._driver, self._dock = driver, dock
        self.window, self._session = menus.window, menus.session
        self.manual: Manual | None = None

    def commands(self) -> list[Item]:
        return [
            Command("palette", "Find a command…", self._palette, ("Ctrl+/", "F3")),
            Command("shortcuts", "Shortcuts", self._shortcuts, ("?",), hint="Every key"),
            Command("manual", "Manual", self.read, ("F1",), "circle-help"),
            Command("guide", "Show the tips again", self.guide.restart, hint="The first-run guide"),
            None,
            Command("about", "About hexdesk", self._about, hint="Version, credits and licences"),
        ]

    def read(self, link: str = "") -> None:
        from hexdesk.ui.help.manual import Manual
        from hexdesk.ui.help.pages import INDEX

        self.manual = self.manual or Manual(self.window)
        self.manual.show()
        self.manual.activateWindow()
        if link or not self.manual.file:
            self.manual.go(link or INDEX)

    def _palette(self) -> None:
        from hexdesk.ui.help.offers import menu_offers, step_offers, tool_offers
        from hexdesk.ui.help.palette import Palette

        uncovered = self._menus.only is None
        offers = [*menu_offers(self._menus), *tool_offers(self._toolbox, uncovered)]
        if uncovered and self._session.mode is Mode.PLAY:
            offers[:0] = step_offers(self._driver, self._dock().hex_buttons())
        Palette(self.window, self._session, offers, self.read)

    def _shortcuts(self) -> None:
        from hexdesk.ui.help.shortcuts import ShortcutSheet

        ShortcutSheet(self.window, self._session, self._menus.actions["settings"].trigger)

    def _about(self) -> None:
        from hexdesk.ui.help.about import AboutDialog

        AboutDialog(self.window)
