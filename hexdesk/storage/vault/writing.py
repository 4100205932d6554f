"""Writing the key as a vault, or bringing one up to date."""

import hashlib
import tempfile
import time
from copy import copy
from pathlib import Path
from typing import NamedTuple

from hexdesk.base.errors import FileProblem
from hexdesk.base.sources import recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import handout
from hexdesk.formats.vault.drafts import Drafts, FileChange
from hexdesk.formats.vault.folder import (
    GM,
    MAPS,
    RECORDS,
    Progress,
    VaultFolder,
    VaultRecords,
    digest,
    no_progress,
    part_of,
)
from hexdesk.formats.vault.note import MARK
from hexdesk.formats.vault.pairing import Pairing
from hexdesk.formats.vault.past import past_after
from hexdesk.formats.vault.subjects import Subjects
from hexdesk.formats.vault.values import PICTURE_FILE
from hexdesk.rules.contents import FIRST_PARTY
from hexdesk.rules.state import Play
from hexdesk.sight.public import public_knowledge
from hexdesk.storage.format.packing import campaign_members
from hexdesk.storage.vault.staging import change_files
from hexdesk.storage.writing import save_campaign
from hexdesk.world.changes import Topic
from hexdesk.world.store import Store
from hexdesk.world.vault_link import VaultLink

_VERSIONS = {GM: "the GM's key", "players": "the players' version", "public": "the public version"}


class WrittenVault(NamedTuple):
    """What came of writing a vault."""

    link: VaultLink  # for a campaign that takes note of the write
    written: int  # notes and pictures
    removed: int
    unmerged: int  # notes whose edits were kept, and which the campaign lacks
    remarks: list[str]


def write_vault(
    campaign: Campaign,
    root: Path,
    version: str = GM,
    progress: Progress = no_progress,
    *,
    noted: bool = False,
) -> WrittenVault:
    """Any version but the GM's is of the map in focus, and is made from its handout alone.

    With `noted`, the caller gives the campaign the result's link, so one without it is older.
    """
    if version != GM:
        campaign = handout(
            campaign, public_knowledge(campaign.world) if version == "public" else None
        )
    with recording_sources(set()):
        folder = VaultFolder(root.absolute(), part_of(progress, 0, 0.25))
    old = folder.records or VaultRecords(version=version)
    if not folder.records and any(note.get(MARK) for note in folder.notes.values()):
        old = VaultRecords()  # whoever they were for, they may hold secrets
    if old.version != version:
        holds = _VERSIONS.get(old.version, "another version")
        raise FileProblem(root, f"this vault holds {holds}; choose another folder")
    subjects = Subjects(campaign, handout=version != GM)
    pairing = Pairing(
        subjects, folder, part_of(progress, 0.25, 0.45), adopting=False, version=version
    )
    if pairing.foreign and not pairing.read_before:
        cause = "this vault was written from another campaign; read it first, or choose another"
        raise FileProblem(root, f"{cause} folder")
    drafts = Drafts(pairing, part_of(progress, 0.45, 0.75))
    maps = _without_play(campaign)
    new = old.but(notes=drafts.records, maps=_digest_of(maps))
    changes = list(drafts.changes)
    if version != GM:
        pictures, known = map(PICTURE_FILE.fullmatch, folder.files), campaign.pictures_in_use()
        changes += (FileChange(at[0], None) for at in pictures if at and at[1] not in known)

    def put(path: str, data: bytes) -> None:
        changes.append(FileChange(path if (root / path).exists() else None, path, data))

    if new.maps != old.maps or not (root / MAPS).exists():
        put(MAPS, _as_file(maps))
    if changes or new != old or pairing.records != old.notes:
        own_id = old.id if old.id and not pairing.foreign else digest(new.model_dump_json())
        new = new.but(id=own_id, writes=old.writes + 1)
        if version == GM:
            before = VaultRecords() if pairing.foreign else old
            saved = "".join(campaign.saves[-1:])
            new = new.but(
                past=past_after(before, folder.stamp, new.notes, noted=noted, saved=saved)
            )
        put(RECORDS, new.model_dump_json(exclude_defaults=True).encode())
        # What the players are no longer to know must not linger in their folder.
        keep_as = f"{new.writes:06} {time.strftime('%Y-%m-%d')}" if version == GM else None
        change_files(root, changes, folder.raw, part_of(progress, 0.8, 1), keep_as=keep_as)
    removed = sum(not change.new for change in drafts.changes)
    remarks = [*folder.remarks, *drafts.report.lines()]
    link = VaultLink(folder=str(root), id=new.id, stamp=new.stamp)
    return WrittenVault(link, len(drafts.changes) - removed, removed, drafts.unmerged, remarks)


def _without_play(campaign: Campaign) -> Campaign:
    """For opening the vault where the campaign is not: notes hold no paths, labels or routes."""
    bare = copy(campaign)
    bare.parties = Store(Topic.PARTIES, {FIRST_PARTY: Play()})
    bare.party_names = Store(
        Topic.PARTIES, {FIRST_PARTY: campaign.party_names.get(FIRST_PARTY, "")}
    )
    bare.journal, bare.vault, bare.saves = Store(Topic.JOURNAL), None, ()
    bare.audience = bare.party_id = FIRST_PARTY
    bare.map_id = min(campaign.maps)
    return bare


def _digest_of(campaign: Campaign) -> str:
    whole = hashlib.blake2b(digest_size=8)
    for _, data in campaign_members(campaign):
        whole.update(data.encode() if isinstance(data, str) else data)
    return whole.hexdigest()


def _as_file(campaign: Campaign) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        save_campaign(campaign, file := Path(scratch, "maps.hexdesk"))
        return file.read_bytes()
