"""Keeping the display awake through a long talk."""

from threading import Event, Thread

from PySide6.QtCore import QObject, Signal

MAY_SLEEP = (
    "This system would not let hexdesk keep the display awake. Switch off its screen saver and "
    "sleep for the evening."
)


class DisplayHold(QObject):
    """While it is on, the display neither sleeps nor starts a screen saver.

    The system is asked on another thread, since a Linux desktop may be slow to answer. It ends
    the hold by itself if hexdesk dies.
    """

    refused = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._release: Event | None = None

    def switch(self, on: bool) -> None:
        if on and not self._release:
            self._release = Event()
            Thread(target=self._hold, args=[self._release], name="awake", daemon=True).start()
        elif self._release and not on:
            self._release.set()
            self._release = None

    def _hold(self, release: Event) -> None:
        from wakepy import keep  # here, to keep it out of the launch

        with keep.presenting(on_fail="pass") as mode:
            if not mode.active and not release.is_set():
                self.refused.emit()
            release.wait()
