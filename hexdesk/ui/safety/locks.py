"""Lock files, which keep running copies of hexdesk off each other's files."""

from PySide6.QtCore import QLockFile

from hexdesk.storage.places import data_folder


class Lock:
    """A named lock between processes. That of a process which has died is taken over."""

    def __init__(self, name: str) -> None:
        self.path = data_folder("locks") / f"{name}.lock"
        self._file = QLockFile(str(self.path))

    def take(self) -> bool:
        """False only if another hexdesk has it: a full disk must not lock the GM out."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError:
            return True
        if self._file.isLocked() or self._file.tryLock(0):
            return True
        # Qt's own takeover needs room on the disk, and waits if the dead process's id is in use.
        if self._file.removeStaleLockFile() and self._file.tryLock(0):
            return True
        return self._file.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._file.unlock()
