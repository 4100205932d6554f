"""How long the event loop goes without a turn, which is how long an input would wait."""

import time
from collections import defaultdict

from PySide6.QtCore import QAbstractEventDispatcher, QTimer


class Holds:
    """It hears of every turn of the loop, also of one that runs within long work.

    With `--cpu`, a hold is the whole process's processor time, so that it counts a thread that is
    waited for or has the GIL. Threads may run side by side, so it is never more than the wall time.
    """

    def __init__(self, gm):
        self._gm, self._action = gm, None
        self._since = self._now()
        self.inputs = []  # the name and the longest hold of each
        self._turned, self._fresh = QAbstractEventDispatcher.instance().awake, False

    def __enter__(self):
        self._turned.connect(self._turn)
        return self

    def __exit__(self, *_):
        self._turned.disconnect(self._turn)

    def _now(self):
        return time.perf_counter(), self._gm.clock()

    def _turn(self):
        """The first after an input paints its frame, which belongs to the same hold."""
        if not self._fresh:
            self._beat()
        self._fresh = False

    def _beat(self):
        now = self._now()
        if self._action:
            held = 1000 * min(end - start for start, end in zip(self._since, now, strict=True))
            self._action[1] = max(self._action[1], held)
        self._since = now

    def begin(self, name):
        """All holds from now on are this input's. None is for what is not to be timed."""
        self._beat()
        self._action, self._fresh = name and [name, 0], True
        self.inputs += [self._action] * bool(name)

    def rest(self, soon_ms=500, most_s=20):
        """Until no work is due so soon. What is due later counts against a later input."""
        window, deadline = self._gm.window, time.perf_counter() + most_s
        while True:
            self._gm.settle()
            window.projector.finish_glide()
            timers = (at for at in window.findChildren(QTimer) if at.isSingleShot())
            due = any(0 <= timer.remainingTime() < soon_ms for timer in timers)
            if not due or time.perf_counter() > deadline:  # rain never ends
                self._gm.settle()
                return self.begin(None)
            time.sleep(0.004)

    def of(self, action, *arguments):
        """The longest hold during an action and what follows from it."""
        self.begin(getattr(action, "__name__", "action"))
        action(*arguments)
        self.rest()
        return self.inputs[-1][1]

    def by_name(self):
        """Every input's hold under its name, the longest first."""
        holds = defaultdict(list)
        for name, held in sorted(self.inputs, key=lambda at: -at[1]):
            holds[" ".join(name.split())].append(held)
        return holds
