"""Reading a folder of notes: into the open campaign, or as one of its own."""

from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.history import History
from hexdesk.campaign.maps import add_map, unused_name
from hexdesk.formats.vault.folder import (
    GM,
    MAPS,
    Progress,
    VaultFolder,
    is_link,
    no_progress,
    part_of,
)
from hexdesk.formats.vault.maps import maps_in
from hexdesk.formats.vault.merge import VaultMerge
from hexdesk.formats.vault.texts import PictureReader
from hexdesk.storage.reading import Opened, load_campaign
from hexdesk.storage.room import check_room
from hexdesk.world.maps import MapEntry
from hexdesk.world.vault_link import VaultLink


def compare_vault(
    campaign: Campaign, root: Path, read_picture: PictureReader, progress: Progress = no_progress
) -> VaultMerge:
    folder = VaultFolder(root.absolute(), part_of(progress, 0, 0.4))
    merge = VaultMerge(campaign, folder, read_picture, part_of(progress, 0.4, 1))
    if merge.pictures:
        check_room(campaign, merge.pictures)
    return merge


def open_vault(root: Path, read_picture: PictureReader, progress: Progress = no_progress) -> Opened:
    """One of ours starts from the maps that were written with it."""
    folder = VaultFolder(root.absolute(), part_of(progress, 0, 0.4))
    campaign = _maps_written_with(folder)
    if campaign and folder.records:
        campaign.vault = VaultLink(folder="", id=folder.records.id, stamp=folder.stamp)
    else:
        folder.records, folder.stamp = None, ""
        first, *others = maps_in(folder)
        campaign = Campaign(first)
        for world in others:
            entry = MapEntry(name=unused_name(campaign, world.settings.title))
            campaign.edit("add a map", add_map(campaign, world, entry))
    version = folder.records.version if folder.records else GM
    merge = VaultMerge(campaign, folder, read_picture, part_of(progress, 0.4, 0.8), version)
    if merge.pictures:
        check_room(campaign, merge.pictures)
    campaign.edit("read the vault", merge.edits(part_of(progress, 0.8, 1)))
    campaign.history = History()
    if version != GM:
        campaign.vault = None
    campaign.sources = {folder.root / path for path in folder.notes}
    return Opened(campaign, True, merge.remarks)


def _maps_written_with(folder: VaultFolder) -> Campaign | None:
    file = folder.root / MAPS
    try:
        return load_campaign(file) if folder.records and not is_link(file) else None
    except FileProblem as problem:
        folder.report.add(f"{MAPS} is left out: {problem.cause}")
        return None
