"""Opening the form of random tables."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.play.driver import Driver


def open_tables(parent: QWidget, driver: Driver, table: str = "", *, for_hex: bool = False) -> None:
    """On the table of that name, or on what serves the selected hex."""
    driver.stop()
    if not loaded(parent, "hexdesk.ui.tables.dialog"):
        return
    from hexdesk.ui.tables.dialog import TablesDialog

    TablesDialog(parent, driver.session.campaign, driver.session.hex, table, for_hex)


def tables_command(parent: QWidget, driver: Driver) -> Command:
    ask, hint = (
        partial(open_tables, parent, driver),
        "Random encounters, where they are used, and climates",
    )
    return Command("tables", "Random tables…", ask, icon="table", hint=hint)
