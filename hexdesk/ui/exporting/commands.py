"""The File menu's exports."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.commands.command import Command, Item

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


def export_commands(window: "MainWindow") -> list[Item]:
    def ask(*, players: bool = False, printing: bool = False) -> None:
        from hexdesk.ui.exporting.dialog import ExportDialog  # here, to keep it out of the launch

        window.driver.stop()
        ExportDialog(window, players, printing=printing)

    kinds = "PNG, JPEG, SVG, PDF, poster, gazetteer, Foundry, Roll20, Owlbear, CSV, Markdown, Tiled"
    return [
        Command("export", "Export…", ask, ("Ctrl+E",), hint=kinds),
        Command(
            "export_players",
            "Export for the players…",
            partial(ask, players=True),
            hint="A picture, page or handout of only what the party knows",
        ),
        Command(
            "print",
            "Print…",
            partial(ask, printing=True),
            ("Ctrl+Shift+P",),
            hint="The map on one page, or as a poster",
        ),
    ]
