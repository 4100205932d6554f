"""Keeps the open campaign recoverable, and drops that copy only when nothing would be lost."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.autosave import Autosave
from hexdesk.storage.recovery import About
from hexdesk.storage.snapshots import Photographer
from hexdesk.ui.safety.own_file import OwnFile
from hexdesk.ui.safety.slots import Slot
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change

_TRIAL_MS = 3000  # restored work that has not brought hexdesk down by then is sound


class _Watch:
    """One campaign, from when the window takes it up until it lets go."""

    def __init__(self, campaign: Campaign, autosave: Autosave) -> None:
        self.campaign, self.autosave = campaign, autosave
        self.photographer = Photographer(campaign)
        self.discarded = False
        self.identity: tuple[str, str | None, str | None] = "", None, None  # name, path and stamp

    def snapshot(self) -> None:
        journey = self.campaign.play.journey
        day = journey.day if journey else None
        sources = tuple(map(str, self.campaign.sources.copy()))  # a reader may be adding to it
        about = About(*self.identity, self.campaign.modified, time.time(), day, sources)
        self.autosave.submit(self.photographer.take(), about)


class Keeper(QObject):
    failed = Signal(object)  # a FileProblem

    def __init__(self, session: Session, file: OwnFile) -> None:
        super().__init__(session)
        self.session, self._file = session, file
        # Locked from the start, so that a crash while opening the first campaign is noticed too.
        self._slot = Slot.fresh()
        self._watch: _Watch | None = None
        # Not within the edit itself: its caller may have more to add to it.
        self._soon = deferred(self, 0, self.snapshot)
        self._proven = deferred(self, _TRIAL_MS, lambda: self._slot.set_on_trial(False))
        session.replaced.connect(self._follow)
        session.changed.connect(self._heard)

    def _follow(self) -> None:
        self._let_go()
        self._slot.lock.take()
        self._watch = _Watch(self.session.campaign, Autosave(self._slot.folder, self.failed.emit))
        self.snapshot()

    def _heard(self, changes: Sequence[Change]) -> None:
        if self._watch:
            self._watch.photographer.note(changes)
            self._watch.discarded &= not changes
            self._soon.start()

    def snapshot(self) -> None:
        self._soon.stop()
        session = self.session
        if watch := self._watch:
            if watch.campaign is session.campaign:
                path = str(session.path) if session.path else None
                watch.identity = session.name, path, self._file.stamp
            watch.snapshot()

    def flush(self) -> bool:
        """True if the campaign as it is now could be recovered."""
        self.snapshot()
        return self._watch is not None and self._watch.autosave.flush()

    def allow_discard(self) -> None:
        """The GM has said so. It holds until the next change, should the campaign stay open."""
        if self._watch:
            self._watch.discarded = True

    def move_into(self, slot: Slot) -> None:
        """Call it just before the work restored from this slot becomes the open campaign."""
        self.close()
        self._slot = slot
        self._proven.start()

    def close(self) -> None:
        self._let_go()
        self._slot.lock.release()

    def _let_go(self) -> None:
        if watch := self._watch:
            unsaved = watch.campaign.modified and not watch.discarded
            if unsaved:
                self.flush()
            watch.autosave.stop()
            self._watch = None
            if unsaved:  # nobody was asked, so it stays to be offered again
                self._slot.set_on_trial(False)
                self._slot.lock.release()
                self._slot = Slot.fresh()
            else:
                self._slot.empty()
