"""Dated copies of campaign files, thinned as they age."""

import json
import os
import shutil
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from hexdesk.base.errors import FileProblem
from hexdesk.base.files import atomic_write, sweep_scratch
from hexdesk.storage.format.archive import ZIP_ERRORS
from hexdesk.storage.format.migrations import OLD_PLAY
from hexdesk.storage.format.schema import CAMPAIGN, SUFFIX
from hexdesk.storage.places import composed, data_folder, spelling_key
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.stamps import stamp_of

NEWEST_KEPT = 10
ALWAYS_KEPT = 2  # the last save and what it replaced, however large
MOST_BYTES_EACH = 1 << 30
MOST_BYTES_IN_ALL = 3 << 30
_ORIGIN = "origin.txt"
_REPLACED = "replaced"
_TIME = "%Y-%m-%dT%H-%M-%S.%f%z"


class Backup(NamedTuple):
    """One copy. `serial` gives the order, since the clock behind `time` may have been wrong."""

    time: datetime
    stamp: str
    size: int
    path: Path
    serial: int = 0
    replaced: bool = False  # the last of a campaign, before something else took its file


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    # Up to 0.2.1, a name whose accents were separate characters had a folder of its own.
    decomposed = Path(unicodedata.normalize("NFD", str(path.resolve())))
    return _backups_in(*{_folder(path), _folder_of_spelling(decomposed)})


def backed_up_files() -> list[Path]:
    """The campaigns that have backups, whether or not they still exist. The latest is first."""
    latest = {}  # by folder, since two spellings may name one file
    for origin in data_folder("backups").glob(f"*/{_ORIGIN}"):
        with suppress(OSError, ValueError):
            path = Path(os.fsdecode(origin.read_bytes()))
            if backups := backups_of(path):
                latest[_folder(path)] = backups[0].time, path
    return [path for _, path in sorted(latest.values(), reverse=True)]


def day_reached(backup: Backup) -> int | None:
    """The day of its journey, found without opening the whole campaign."""
    with suppress(OSError, KeyError, TypeError, *ZIP_ERRORS), zipfile.ZipFile(backup.path) as copy:
        if CAMPAIGN in copy.namelist():
            content = json.loads(copy.read(CAMPAIGN))
            play = content["parties"][str(content.get("party_id", 1))]
        else:
            play = json.loads(copy.read(OLD_PLAY))
        journey = play["current"]["journey"]
        return int({"day": 1, **journey}["day"])
    return None


def newest_good(path: Path) -> Backup | None:
    for backup in backups_of(path):
        with suppress(FileProblem):
            load_campaign(backup.path)
            return backup
    return None


def back_up(path: Path, *, replaced: bool = False) -> None:
    """Copy the file as it is now, unless there is none or the newest backup has it already.

    `replaced` says that something other than its next save is about to take its place.
    """
    stamp, folder, older = stamp_of(path), _folder(path), backups_of(path)
    now, same = datetime.now(UTC), older and older[0].stamp == stamp
    if stamp is None or (same and not replaced):
        return
    serial = older[0].serial + 1 if older else 1
    time = older[0].time if same else now
    copy = folder / f"{time.strftime(_TIME)} {stamp} {serial}{f' {_REPLACED}' * replaced}{SUFFIX}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _ORIGIN).write_bytes(os.fsencode(path.resolve()))
        # Copied even if the newest has its stamp: that one may have been damaged since.
        with path.open("rb") as source, atomic_write(copy) as stream:
            shutil.copyfileobj(source, stream, 1 << 20)
        if same:
            older[0].path.unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(folder, error) from error
    _thin(folder, now)


def _folder(path: Path) -> Path:
    return _folder_of_spelling(composed(path.resolve()))


def _folder_of_spelling(path: Path) -> Path:
    return data_folder("backups") / f"{path.stem[:40].casefold()}-{spelling_key(path)}"


def _backups_in(*folders: Path) -> list[Backup]:
    backups = []
    with suppress(OSError):
        for path in (path for folder in folders for path in folder.glob(f"*{SUFFIX}")):
            with suppress(OSError, ValueError):  # not ours, or another hexdesk is thinning
                backups.append(_backup_at(path))
    return sorted(backups, key=lambda backup: (backup.serial, backup.time), reverse=True)


def _backup_at(path: Path) -> Backup:
    (written, stamp, *marks), status = path.stem.split(), path.stat()
    time = datetime.strptime(written, _TIME)
    if marks:
        return Backup(time, stamp, status.st_size, path, int(marks[0]), _REPLACED in marks)
    # Before there were serials, a name was dated after every earlier one, whatever the clock said.
    time = min(time, datetime.fromtimestamp(status.st_mtime, UTC))
    return Backup(time, stamp, status.st_size, path)


def worth_keeping(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """The newest, and the first and last of each hour for a day, day for a month, and month.

    Keeping the first as well means that no run of saves pushes out the state before them. Backups
    come and go newest first.
    """
    # A leap of the clock is believed only once it has lasted for some days of use. So ages count
    # from the earliest of the last two such days for hours, and of the last four for days.
    days_of_use = groupby(backups, lambda backup: backup.time.astimezone().date())
    lately = [next(day).time for _, day in islice(days_of_use, 4)]
    hourly_after = min([now, *lately[:2]]) - timedelta(days=1)
    daily_after = min([now, *lately]) - timedelta(days=31)

    def period(backup: Backup) -> tuple[int, ...]:
        time, local = backup.time, backup.time.astimezone().timetuple()
        return tuple(local[: 4 if time > hourly_after else 3 if time > daily_after else 2])

    kept = set(backups[:NEWEST_KEPT])
    for _, together in groupby(backups, period):
        last, *earlier = together
        kept |= {last, *earlier[-1:]}
    return [backup for backup in backups if backup in kept]


def _beyond(backups: Sequence[Backup], most_bytes: int) -> Iterator[Backup]:
    for backup in backups:
        most_bytes -= backup.size
        if most_bytes < 0:
            yield backup


def _thin(folder: Path, now: datetime) -> None:
    own = _backups_in(folder)
    # Replaced campaigns are thinned among themselves, or their successor's saves would oust them.
    replaced = worth_keeping([backup for backup in own if backup.replaced], now)
    worthy, protected = {*worth_keeping(own, now), *replaced}, own[:ALWAYS_KEPT] + replaced[:1]
    kept = [backup for backup in own if backup in worthy]
    surplus = {*own} - {*kept} | {*_beyond(kept, MOST_BYTES_EACH)}
    # Every campaign's newest comes before any campaign's second newest, and so on.
    ranked = sorted(
        (place, now - backup.time, backup)
        for other in folder.parent.glob("*/")
        for place, backup in enumerate(_backups_in(other))
        if backup not in surplus and backup not in protected
    )
    surplus.update(_beyond([*{*protected}, *(backup for *_, backup in ranked)], MOST_BYTES_IN_ALL))
    for backup in surplus.difference(protected):
        with suppress(OSError):
            backup.path.unlink()
    sweep_scratch(folder)
