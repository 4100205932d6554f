"""Opening a file: a campaign of our own, or any map that can be imported."""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from hexdesk.base.errors import NO_MEMORY, FileProblem, Refusal
from hexdesk.base.memory import collector_paused
from hexdesk.base.sources import recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.format.archive import PICTURES, ZIP_ERRORS, Damage, Members, as_damage
from hexdesk.storage.format.migrations import read_older
from hexdesk.storage.format.schema import FORMAT_VERSION, MANIFEST, SUFFIX, WORLD, Manifest
from hexdesk.storage.format.unpacking import CampaignReader
from hexdesk.storage.stamps import saves_in

if TYPE_CHECKING:
    from hexdesk.formats.hexing import Hexing
    from hexdesk.formats.imported import Hexless
    from hexdesk.formats.presumed_secrets import PresumedSecrets


@dataclass
class Opened:
    campaign: Campaign
    imported: bool = False
    skipped: list[str] = field(default_factory=list)
    readings: dict[str, str] = field(default_factory=dict)
    presumed: "PresumedSecrets | None" = None
    hexless: "Hexless | None" = None


class TooNew(FileProblem):
    """Nothing is wrong with the file, so no backup should be offered in its place."""


class _Newer(Exception):
    pass


def open_file(path: Path, reading: str | None = None, hexing: "Hexing | None" = None) -> Opened:
    if is_campaign(path):
        return Opened(load_campaign(path))
    from hexdesk.formats.registry import import_map  # here, to keep importers out of most launches
    from hexdesk.storage.room import check_import

    sources: set[Path] = set()
    with collector_paused(), recording_sources(sources):
        result = import_map(path, reading, hexing)
    campaign = Campaign(result.world)
    campaign.sources = sources
    with _refusing(path):
        check_import(campaign)
    return Opened(campaign, True, result.skipped, result.readings, result.presumed, result.hexless)


def is_campaign(path: Path) -> bool:
    """By its name, or else by its contents: a campaign keeps opening after it is renamed."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return {MANIFEST, WORLD} <= set(archive.namelist())
    except (OSError, *ZIP_ERRORS):
        return False


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileProblem(path, error) from error
    except MemoryError:
        raise FileProblem(path, NO_MEMORY) from None
    except _Newer as newer:
        raise TooNew(path, str(newer)) from newer
    except Refusal as refusal:
        raise FileProblem(path, str(refusal)) from refusal


def load_campaign(path: Path) -> Campaign:
    with _refusing(path), path.open("rb") as stream:
        if (start := stream.read(2)) != b"PK":
            raise Refusal("this is not a hexdesk campaign" if start else "the file is empty")
        with as_damage():
            campaign = _campaign(Members.of_zip(stream))
        campaign.sources.add(path.absolute())
        campaign.saves = saves_in(path)
        return campaign


def campaign_of(members: Mapping[str, bytes], origin: Path) -> Campaign:
    """From members that never were in an archive. They are checked like a file's."""
    with _refusing(origin), as_damage():
        return _campaign(Members(members.__getitem__))


@collector_paused()
def _campaign(members: Members) -> Campaign:
    try:
        manifest = Manifest.model_validate_json(members.read(MANIFEST))
    except (Damage, ValidationError) as error:
        raise Refusal("this is a zip archive, but not a hexdesk campaign") from error
    if manifest.version > FORMAT_VERSION:
        raise _Newer(
            f"it was saved by a newer version ({manifest.written_by[:60]}, file format "
            f"{manifest.version}); update hexdesk to open it"
        )
    if manifest.version < FORMAT_VERSION:
        campaign = read_older(members, manifest.version)
    else:
        campaign = CampaignReader(members).campaign()
    for key in campaign.pictures_in_use():
        campaign.pictures[key] = members.read(PICTURES + key)
    for key in set(campaign.pictures_in_notes()) - campaign.pictures.keys():
        with suppress(Damage):  # a note may name a picture that the campaign never had
            campaign.pictures[key] = members.read(PICTURES + key)
    return campaign
