"""Folders of notes on the command line."""

from pathlib import Path

from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.vault.differences import NoteChange
from hexdesk.rules.words import counted
from hexdesk.storage.reading import Opened
from hexdesk.storage.vault.opening import compare_vault, open_vault
from hexdesk.storage.vault.writing import write_vault


def open_folder(root: Path) -> Opened:
    return open_vault(root, _read_picture)


def merge_folder(campaign: Campaign, root: Path) -> list[str]:
    """Nobody can be asked, so where both sides have changed, both are kept."""
    merge = compare_vault(campaign, root, _read_picture)
    campaign.edit("read the vault", merge.edits())
    return merge.remarks + [
        f"{one.path}: {one.words}{'; nothing is dropped' if one.conflict else ', with its page'}"
        for one in merge.differences
        if one.conflict or one.change is NoteChange.DELETED
    ]


def write_folder(campaign: Campaign, root: Path, version: str) -> list[str]:
    written = write_vault(campaign, root, version)
    kept = f"Edits that the campaign lacks were kept, in {counted(written.unmerged, 'note')}"
    return written.remarks + [f"{kept}; --key reads them"] * bool(written.unmerged)


def _read_picture(path: Path) -> bytes:
    from hexdesk.pictures.files import read_picture  # which loads Qt

    return read_picture(path)
