"""The File menu's exports, and the players' recap."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.map.view import MapView
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.tools.selection import Selection
from hexdesk.ui.widgets.banner import Banner


def export_commands(
    parent: QWidget,
    driver: Driver,
    settings: QSettings,
    selection: Selection,
    view: MapView,
    banner: Banner,
) -> list[Item]:
    def ask(*, players: bool = False, printing: bool = False) -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.exporting.dialog"):
            return
        from hexdesk.ui.exporting.dialog import ExportDialog
        from hexdesk.ui.exporting.parts import parts_of

        parts = parts_of(selection, view)
        ExportDialog(parent, driver.session, settings, parts, banner, players, printing=printing)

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


def recap_command(parent: QWidget, driver: Driver) -> Command:
    def ask() -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.exporting.recap"):
            return
        from hexdesk.ui.exporting.recap import RecapDialog

        RecapDialog(parent, driver.session)

    hint = "What the party saw and found this evening, to send to the players"
    return Command("recap", "Recap of the evening…", ask, hint=hint)
