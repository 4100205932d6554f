"""Keeps the open campaign recoverable, and drops that copy only when nothing would be lost."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.recovery.autosave import Autosave
from hexdesk.storage.recovery.folder import About
from hexdesk.storage.recovery.snapshots import SnapshotTaker
from hexdesk.ui.safety.campaign_file import CampaignFile
from hexdesk.ui.safety.slots import RecoverySlot
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change

_AFTER_THE_FRAME_MS = 60
_RESTORE_PROVEN_MS = 3000  # restored work that has not crashed hexdesk by then is sound


class _WatchedCampaign:
    """The autosave of one campaign, for as long as it is open."""

    def __init__(self, campaign: Campaign, autosave: Autosave) -> None:
        self.campaign, self.autosave = campaign, autosave
        self.snapshots = SnapshotTaker(campaign)
        self.discarded = False
        self.identity: tuple[str, str | None, str | None] = "", None, None  # name, path and stamp

    def snapshot(self) -> None:
        journey = self.campaign.play.journey
        day = journey.day if journey else None
        sources = tuple(map(str, self.campaign.sources.copy()))  # a reader may be adding to it
        about = About(*self.identity, self.campaign.modified, time.time(), day, sources)
        self.autosave.submit(self.snapshots.take(), about)


class Autosaver(QObject):
    """Writes each change of the session's campaign to this window's recovery slot."""

    failed = Signal(object)  # a FileProblem

    def __init__(self, session: Session, file: CampaignFile) -> None:
        super().__init__(session)
        self.session, self._file = session, file
        # Locked from the start, so that a crash while opening the first campaign is noticed too.
        self._slot = RecoverySlot.fresh()
        self._watched: _WatchedCampaign | None = None
        # Not within the edit itself, whose caller may have more to add to it, nor before its frame.
        self._soon = deferred(self, _AFTER_THE_FRAME_MS, self.snapshot)
        self._proven = deferred(
            self, _RESTORE_PROVEN_MS, lambda: self._slot.set_being_restored(False)
        )
        session.replaced.connect(self._watch_campaign)
        session.changed.connect(self._changed)

    def _watch_campaign(self) -> None:
        self._stop_watching()
        self._slot.lock.take()
        self._watched = _WatchedCampaign(
            self.session.campaign, Autosave(self._slot.folder, self.failed.emit)
        )
        self.snapshot()

    def _changed(self, changes: Sequence[Change]) -> None:
        if self._watched:
            self._watched.discarded &= not changes
            if not self._soon.isActive():  # or a long drag would put it off
                self._soon.start()

    def snapshot(self) -> None:
        self._soon.stop()
        session = self.session
        if watched := self._watched:
            if watched.campaign is session.campaign:
                path = str(session.path) if session.path else None
                watched.identity = session.name, path, self._file.stamp
            watched.snapshot()

    def flush(self) -> bool:
        """True if the campaign as it is now could be recovered."""
        self.snapshot()
        return self._watched is not None and self._watched.autosave.flush()

    def allow_discard(self) -> None:
        """The GM has said so. It holds until the next change, should the campaign stay open."""
        if self._watched:
            self._watched.discarded = True

    def move_into(self, slot: RecoverySlot) -> None:
        """Call it just before the work restored from this slot becomes the open campaign."""
        self.close()
        self._slot = slot
        self._proven.start()

    def close(self) -> None:
        self._stop_watching()
        self._slot.lock.release()

    def _stop_watching(self) -> None:
        if watched := self._watched:
            unsaved = watched.campaign.modified and not watched.discarded
            if unsaved:
                self.flush()
            watched.autosave.stop()
            self._watched = None
            if unsaved:  # nobody was asked, so it stays to be offered again
                self._slot.set_being_restored(False)
                self._slot.lock.release()
                self._slot = RecoverySlot.fresh()
            else:
                self._slot.empty()
