"""Saving a campaign. The same campaign always gives the same members."""

import zipfile
from collections.abc import Iterable
from itertools import starmap
from pathlib import Path

from hexdesk.base.checkpoints import with_checkpoints
from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.files import atomic_write
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.format.archive import Member, unpacked_size, write_members
from hexdesk.storage.format.packing import campaign_members
from hexdesk.storage.stamps import note_saves


def save_campaign(campaign: Campaign, path: Path) -> str:
    """Returns the stamp of what it wrote."""
    campaign.commit()
    contents = list(with_checkpoints(campaign_members(campaign)))
    try:
        fits = sum(starmap(unpacked_size, contents)) <= MAX_FILE_BYTES
    except Refusal:  # one part alone is too large
        fits = False
    if not fits:  # it could never be opened again
        raise FileProblem(path, f"a campaign and its pictures may take {MAX_FILE_BYTES >> 20} MB")
    campaign.saves = write_archive(path, contents, campaign.saves)
    return campaign.saves[-1]


def write_archive(
    path: Path, contents: Iterable[Member], saves: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """Returns `saves` with this one."""
    with atomic_write(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        write_members(archive, with_checkpoints(contents))
        return note_saves(archive, saves)
