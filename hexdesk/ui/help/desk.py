"""The Help menu. All but the guide is imported when it is asked for, to keep the launch short."""

from typing import TYPE_CHECKING

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.help.guide import Guide

if TYPE_CHECKING:
    from hexdesk.ui.help.manual import Manual
    from hexdesk.ui.main_window import MainWindow


class HelpDesk:
    def __init__(self, window: "MainWindow") -> None:
        self.window, self.guide = window, Guide(window)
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
        from hexdesk.ui.help.palette import Palette

        Palette(self.window)

    def _shortcuts(self) -> None:
        from hexdesk.ui.help.shortcuts import ShortcutSheet

        ShortcutSheet(self.window)

    def _about(self) -> None:
        from hexdesk.ui.help.about import AboutDialog

        AboutDialog(self.window)
