"""Choosing where a vault goes and whom it is for, and writing it."""

from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.campaign.campaign import Campaign
from hexdesk.export.job import Version
from hexdesk.formats.vault.folder import records_in
from hexdesk.formats.vault.names import safe_name
from hexdesk.rules.words import counted, listed
from hexdesk.storage.vault.writing import write_vault
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_for_folder, reporting
from hexdesk.ui.forms.long_work import progress
from hexdesk.ui.vault.preview import read_vault
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import column, form, label
from hexdesk.ui.widgets.fields import Choice

_VERSIONS = {
    Version.GM: "Me: the whole key, with its secrets",
    Version.PLAYERS: "The players: what the party knows of this map",
    Version.PUBLIC: "Anyone: this map without its secrets",
}
_ABOUT = (
    "Each page becomes a Markdown note, with links that work in Obsidian. Choose an empty "
    "folder, or a vault that you have: there the key gets a folder of its own."
)


def own_vault(campaign: Campaign) -> Path | None:
    """Only if it is still there. A campaign from someone else must not choose where to write."""
    link = campaign.vault
    records = records_in(Path(link.folder)) if link else None
    return Path(link.folder) if link and records and records.id == link.id else None


def write_to(parent: QWidget, campaign: Campaign, root: Path, banner: Banner) -> None:
    with reporting(parent, f"{root.name} could not be written, and is as it was."):
        _write(parent, campaign, root, Version.GM, banner)


def _write(parent: QWidget, campaign: Campaign, root: Path, whose: Version, banner: Banner) -> None:
    with progress(parent, f"Writing {root.name}…") as report:
        done = write_vault(campaign, root, whose, report, noted=True)
    if whose is Version.GM and campaign.vault != done.link:
        campaign.edit("note what the vault holds", [campaign.set_vault(done.link)])
    counts = {"written": done.written, "removed": done.removed}
    said = listed(f"{counted(count, 'file')} {what}" for what, count in counts.items() if count)
    message, offers = f"{root.name}: {said}." if said else f"{root.name} is up to date.", []
    if done.unmerged and whose is Version.GM:
        message += f" Edits that the campaign lacks are kept, in {counted(done.unmerged, 'note')}."
        offers.append(("Read them…", lambda: read_vault(banner.window(), campaign, root, banner)))
    banner.tell(message + " Some notes need a look." * bool(done.remarks), done.remarks, *offers)


class VaultForm(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign, name: str, banner: Banner) -> None:
        super().__init__(parent, "Export as a vault")
        self._campaign, self._name, self._banner = campaign, name, banner
        self.version = Choice(_VERSIONS)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText("Choose a folder…")
        self.resize(520, 150)
        about = label(_ABOUT, wrap=True)
        self.present(column(form(("For", self.version)), about, None, spacing=12))

    def apply(self) -> None:
        if not (root := ask_for_folder(self, "Choose the vault's folder")):
            raise Cancelled
        version, link = self.version.get(), self._campaign.vault
        known = records_in(root) or (link and Path(link.folder) == root)
        if not known and any(root.glob("[!.]*")):
            # Only the GM's holds the campaign's name, which may be a spoiler.
            root /= safe_name(f"{self._name} key" if version is Version.GM else f"Key ({version})")
        _write(self, self._campaign, root, version, self._banner)
