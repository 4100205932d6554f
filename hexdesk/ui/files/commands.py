"""The File menu's ways to begin, open, save and restore a campaign."""

from collections.abc import Callable
from functools import partial

from hexdesk.ui.commands.command import Command, Item, Reach, Submenu
from hexdesk.ui.files.documents import Documents


def opening_commands(files: Documents, choose_file: Callable[[], None]) -> list[Item]:
    maps = "Also a Worldographer, Hexographer, Text Mapper, Tiled, Hex Kit or Hexfriend map"
    return [
        Command("new", "New map…", files.new, ("Ctrl+N",), hint="A blank sheet to paint on"),
        Command("generate", "Generate a map…", files.generate, hint="Random, and stocked"),
        Command(
            "from_picture",
            "Start from a picture…",
            files.from_picture,
            hint="Lay a hex grid over a scan or an image",
        ),
        Command("open", "Open or import…", choose_file, ("Ctrl+O",), hint=maps),
        Submenu("Open recent", lambda: [(at.name, partial(files.open, at)) for at in files.recent]),
        Command("welcome", "Welcome screen and samples", files.welcome_wanted.emit),
    ]


def saving_commands(files: Documents) -> list[Item]:
    return [
        Command("save", "Save", files.save, ("Ctrl+S",), reach=Reach.PLAYER_WINDOW_TOO),
        Command("save_as", "Save as…", files.save_as, ("Ctrl+Shift+S",)),
        Command("backups", "Restore a backup…", files.restorer.choose_backup),
        Command("recover", "Recover unsaved work…", files.restorer.choose_unsaved_work),
    ]
