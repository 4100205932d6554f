"""The File menu's ways back to earlier work."""

from typing import TYPE_CHECKING

from hexdesk.ui.commands.command import Command, Item

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


def safety_commands(window: "MainWindow") -> list[Item]:
    restorer = window.documents.restorer
    return [
        Command("backups", "Restore a backup…", restorer.choose_backup),
        Command("recover", "Recover unsaved work…", restorer.choose_unsaved_work),
    ]
