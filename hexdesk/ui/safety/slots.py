"""Recovery folders: each belongs to one running hexdesk, or has been left behind by one."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass

from hexdesk.base.errors import FileProblem
from hexdesk.storage.places import data_folder
from hexdesk.storage.recovery.folder import LOG, About, read_about
from hexdesk.ui.safety.locks import Lock

_PREFIX = "work-"


class RecoverySlot:
    """A recovery folder and its lock. Only the holder of the lock may touch the folder."""

    def __init__(self, name: str) -> None:
        self.folder, self.lock = data_folder("recovery") / name, Lock(name)
        self._restore_marker = self.folder / "being-restored"

    @classmethod
    def fresh(cls) -> "RecoverySlot":
        slot = cls(_PREFIX + secrets.token_hex(6))
        slot.lock.take()
        return slot

    def empty(self) -> None:
        with suppress(OSError):
            (self.folder / LOG).unlink()  # first, so that half a folder is never offered
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def being_restored(self) -> bool:
        """If true at launch, the last attempt to restore this work ended in a crash."""
        return self._restore_marker.exists()

    def set_being_restored(self, on: bool) -> None:
        with suppress(OSError):
            self._restore_marker.touch() if on else self._restore_marker.unlink()


@dataclass(frozen=True)
class UnsavedWork:
    """A slot with changes that were never saved, left by a hexdesk that has stopped."""

    slot: RecoverySlot
    about: About | None  # None if it cannot be read


def claim_unsaved_work() -> tuple[list[UnsavedWork], bool]:
    """Unsaved work that no running hexdesk has, newest first, and whether one has crashed.

    The caller holds their locks, and must release them.
    """
    locked = {path.stem for path in data_folder("locks").glob(f"{_PREFIX}*.lock")}
    filled = {path.name for path in data_folder("recovery").glob(f"{_PREFIX}*")}
    works, crashed = [], False
    for name in locked | filled:
        slot = RecoverySlot(name)
        if slot.lock.take():
            crashed |= name in locked
            if work := _unsaved_work(slot):
                works.append(work)
            else:
                slot.empty()
                slot.lock.release()
    return sorted(works, key=lambda at: -at.about.time if at.about else 0), crashed


def _unsaved_work(slot: RecoverySlot) -> UnsavedWork | None:
    try:
        about = read_about(slot.folder)
    except FileProblem as problem:
        return None if isinstance(problem.__cause__, FileNotFoundError) else UnsavedWork(slot, None)
    return UnsavedWork(slot, about) if about.modified else None
