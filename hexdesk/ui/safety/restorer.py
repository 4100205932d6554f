"""Bringing work back: from a crash, from a backup, and in place of a damaged file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.render.backdrop.picture import prepare_pictures
from hexdesk.rules.words import sentence
from hexdesk.storage.backups import Backup, backed_up_files, newest_good
from hexdesk.storage.places import file_key
from hexdesk.storage.reading import TooNew, load_campaign
from hexdesk.storage.recovery.folder import recover
from hexdesk.ui.forms.files import reporting
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.forms.messages import message_box
from hexdesk.ui.safety.autosaver import Autosaver
from hexdesk.ui.safety.prompts import choose, time_text
from hexdesk.ui.safety.slots import UnsavedWork, claim_unsaved_work
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.timers import deferred


class Restorer(QObject):
    """Offers unsaved work and backups, and opens the one chosen. It changes no saved file."""

    told = Signal(str)
    curtain_wanted = Signal()  # the players must not see what comes back before the GM has

    def __init__(
        self,
        window: QWidget,
        session: Session,
        autosaver: Autosaver,
        may_close: Callable[[], bool],
        take_up: Callable[[Campaign, str, Path | None, str | None], None],
    ) -> None:
        super().__init__(window)
        self.window, self._session, self._autosaver = window, session, autosaver
        self._may_close, self._take_up = may_close, take_up
        self._unsaved: list[UnsavedWork] = []
        self._once_shown = deferred(self, 0, self._offer)

    def look_for_crash(self) -> bool:
        """Did the last run end badly? Work that any run has left is offered by `offer_soon`."""
        self._unsaved, crashed = claim_unsaved_work()
        if crashed:
            self.curtain_wanted.emit()
        return crashed

    def offer_soon(self) -> None:
        self._once_shown.start()

    def choose_unsaved_work(self) -> None:
        self._unsaved = claim_unsaved_work()[0]
        if not self._unsaved:
            self._inform("There is no unsaved work to recover.", "After a crash, it is kept here.")
        self._offer()

    def _offer(self) -> None:
        works, self._unsaved = self._unsaved, []
        if works:
            from hexdesk.ui.safety.recovery_dialog import RecoveryDialog

            RecoveryDialog(self.window, works, self._restore)

    def _restore(self, work: UnsavedWork) -> bool:
        slot, about = work.slot, work.about
        assert about is not None
        slot.set_being_restored(True)
        with reporting(self.window, f"The work on {about.name} could not be restored."):
            campaign = self._read(about.name, lambda: recover(slot.folder))
            if self._may_close():
                campaign.history.mark_never_saved()
                campaign.sources.update(map(Path, about.sources))
                campaign.saves = about.saves()
                self.curtain_wanted.emit()
                self._autosaver.move_into(slot)
                path = Path(about.path) if about.path else None
                self._take_up(campaign, about.name, path, about.stamp)
                self.told.emit(f"{about.name} is restored, but not yet saved.")
                return True
        slot.set_being_restored(False)
        return False

    def choose_backup(self) -> None:
        from hexdesk.ui.safety.backups_dialog import BackupsDialog

        own = self._session.path
        key = own and file_key(own)
        if files := sorted(backed_up_files(), key=lambda at: file_key(at) != key):
            BackupsDialog(self.window, files, self._open_backup)
        else:
            self._inform("There are no backups yet.", "One is kept each time that you save.")

    def offer_backup(self, path: Path, problem: FileProblem) -> bool:
        """For a file that would not open. Raises the problem again if no backup can stand in."""
        if isinstance(problem, TooNew):
            raise problem
        backup = in_background(self.window, "Looking for a backup…", lambda: newest_good(path))
        if backup is None:
            raise problem
        detail = (
            f"{sentence(problem.cause)}\n\nIts newest good backup is from {time_text(backup.time)}."
        )
        wanted = choose(self.window, f"{path.name} could not be opened.", detail, "Open the backup")
        return bool(wanted) and self._open_backup(path, backup)

    def _open_backup(self, path: Path, backup: Backup) -> bool:
        with reporting(self.window, f"That backup of {path.name} could not be opened."):
            campaign = self._read(path.stem, lambda: load_campaign(backup.path))
            if self._may_close():
                name = f"{path.stem} (backup of {backup.time.astimezone():%Y-%m-%d})"
                self._take_up(campaign, name, None, None)
                self.told.emit(
                    f"This is a copy of {path.name} as it was {time_text(backup.time)}. "
                    "To keep it, save it under a new name or over the old file."
                )
                return True
        return False

    def _read(self, name: str, read: Callable[[], Campaign]) -> Campaign:
        def prepared() -> Campaign:
            campaign = read()
            prepare_pictures(campaign.world)
            return campaign

        return in_background(self.window, f"Restoring {name}…", prepared)

    def _inform(self, headline: str, detail: str) -> None:
        box = message_box(self.window, headline, detail, QMessageBox.Icon.Information)
        box.finished.connect(box.deleteLater)
        box.open()
