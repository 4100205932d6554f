"""The File menu's commands for a vault of notes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command, CommandGroup, Item
from hexdesk.ui.forms.files import ask_for_folder
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.widgets.banner import Banner


def vault_commands(
    parent: QWidget, driver: Driver, banner: Banner, take_folder: Callable[[Path], None]
) -> list[Item]:
    """`take_folder` opens a folder of notes or merges it, as the GM answers."""
    session = driver.session

    def write(*, asking: bool = False) -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.vault.writing"):
            return
        from hexdesk.ui.vault.writing import VaultForm, own_vault, write_to

        if not asking and (root := own_vault(session.campaign)):
            write_to(parent, session.campaign, root, banner)
        else:
            VaultForm(parent, session.campaign, session.name, banner)

    def read() -> None:
        driver.stop()
        if not loaded(parent, "hexdesk.ui.vault.preview"):
            return
        from hexdesk.ui.vault.preview import read_vault

        if link := session.campaign.vault:
            read_vault(parent, session.campaign, Path(link.folder), banner)

    def choose() -> None:
        driver.stop()
        if root := ask_for_folder(parent, "Choose a folder of notes"):
            take_folder(root)

    def linked() -> bool:
        return session.campaign.vault is not None

    commands = [
        Command(
            "choose_vault",
            "Import a folder of notes…",
            choose,
            hint="An Obsidian or Hexmaker vault, or any Markdown notes with one for each hex",
        ),
        Command(
            "export_vault",
            "Export as a vault…",
            lambda: write(asking=True),
            hint="The key as linked Markdown notes, for Obsidian or another notes app",
        ),
        Command("read_vault", "Read the vault…", read, enabled=linked, hint="Merge its edits"),
        Command("write_vault", "Write the vault", write, enabled=linked, hint="Only what changed"),
    ]
    return [CommandGroup("Vault of notes", commands)]
