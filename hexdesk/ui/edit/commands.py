"""The Edit menu."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.command import Command, Item
from hexdesk.ui.session import Mode

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


def edit_commands(window: "MainWindow") -> list[Item]:
    session = window.session

    def mode(to: Mode, key: str, icon: str) -> Command:
        switch = partial(session.set_mode, to)
        return Command(
            to, f"{to.capitalize()} mode", switch, (key,), icon, lambda: session.mode is to
        )

    return [
        Command(
            "undo",
            "Undo",
            window.undo,
            ("Ctrl+Z",),
            "undo-2",
            enabled=lambda: bool(session.campaign.history.done),
        ),
        Command(
            "redo",
            "Redo",
            window.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            "redo-2",
            enabled=lambda: bool(session.campaign.history.undone),
        ),
        None,
        mode(Mode.EDIT, "Ctrl+1", "pencil"),
        mode(Mode.PLAY, "Ctrl+2", "play"),
    ]
