"""The file that the open campaign came from, and saving without overwriting anybody's work."""

import errno
from collections.abc import Callable
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.base.files import sweep_scratch
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.words import sentence
from hexdesk.storage.backups import back_up
from hexdesk.storage.guard import keep_replaced, spare
from hexdesk.storage.places import file_key
from hexdesk.storage.stamps import stamp_of
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.safety.locks import Lock

_CAUSES = {
    errno.ENOSPC: "The disk is full.",
    errno.EDQUOT: "Your share of the disk is full.",
    errno.EROFS: "The disk is read-only.",
    errno.ENOENT: "Its folder is gone. It may have been moved, or its drive unplugged.",
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM),
        "The file or its folder is read-only, or another program is holding the file.",
    ),
}


class ChangedOutside(Exception):
    """The file is no longer what hexdesk opened or last saved."""


def describe_problem(problem: FileProblem) -> str:
    error = problem.__cause__
    known = _CAUSES.get(error.errno or 0) if isinstance(error, OSError) else None
    return known or sentence(problem.cause)


class CampaignFile:
    """Holds the lock on the open campaign's file, and saves with backups.

    `stamp` identifies the version last opened or saved, so that outside changes are noticed.
    """

    def __init__(self, backup_failed: Callable[[FileProblem], None]) -> None:
        self.stamp: str | None = None
        self._lock: Lock | None = None
        self._backup_failed = backup_failed

    def _lock_on(self, path: Path) -> Lock:
        lock = Lock(f"file-{file_key(path)}")
        return self._lock if self._lock and self._lock.path == lock.path else lock

    def claim(self, path: Path | None, stamp: str | None = None) -> bool:
        """Make this the campaign's file. False if another hexdesk has it open."""
        return self._hold(self._lock_on(path) if path else None, stamp)

    def _hold(self, lock: Lock | None, stamp: str | None) -> bool:
        if self._lock and self._lock is not lock:
            self._lock.release()
        self._lock, self.stamp = lock, stamp
        return lock is None or lock.take()

    def save(self, campaign: Campaign, path: Path, *, replace_changed: bool) -> None:
        """Any file but the campaign's own was chosen in a dialog, which asked about replacing."""
        lock = self._lock_on(path)
        if not lock.take():
            raise FileProblem(path, "it is open in another hexdesk window; close that one first")
        try:
            own, problem = lock is self._lock, None
            if own and stamp_of(path) in (None, self.stamp):
                problem = _backed_up(path)
            elif own and not replace_changed:
                raise ChangedOutside
            else:
                spare(path, campaign.sources, saving=True)
                keep_replaced(path)
            # Not the file's stamp: a sync service may have seized or replaced it already.
            self._hold(lock, save_campaign(campaign, path))
        finally:
            if lock is not self._lock:
                lock.release()
        campaign.sources.add(path.absolute())
        sweep_scratch(path.parent)
        if problem := _backed_up(path) or problem:
            self._backup_failed(problem)


def _backed_up(path: Path) -> FileProblem | None:
    """A backup that fails must not stop a save over the campaign's own file."""
    try:
        back_up(path)
    except FileProblem as problem:
        return problem
    return None
