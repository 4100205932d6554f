"""Both windows in this process, at 1920 x 1080 on Qt's offscreen platform, with a stopwatch."""

import random
import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from hexdesk.ui.app import collect_in_lulls
from hexdesk.ui.main_window import MainWindow
from tests.benchmarks.plan import SCREEN, require
from tests.ui.hands import Hands

_SOON_MS = 500  # a timer that is due later is no part of the answer to an input


class Desk(Hands):
    def __init__(self, window, inputs, case, file):
        self.inputs, self.case, self.file = inputs, case, file
        self.clock = time.process_time if inputs.cpu else time.perf_counter
        self.rng = random.Random(inputs.seed)
        super().__init__(window)

    def settle(self):
        """One turn of the event loop paints each window once."""
        QApplication.processEvents()

    def timed(self, action, *arguments):
        """Until the first frame after it."""
        start = self.clock()
        action(*arguments)
        return (self.clock() - start) * 1000

    def until(self, shown, action, *arguments):
        """Until its result is drawn, with any pause that the window makes on purpose."""
        start, deadline = self.clock(), time.perf_counter() + 60
        action(*arguments)
        while not shown():
            require(time.perf_counter() < deadline, "the result never came")
            time.sleep(0.001)
            self.settle()
        self.settle()
        return (self.clock() - start) * 1000

    def rest(self):
        """Wait for all detail and deferred work. Returns the longest turn of the event loop."""
        window, longest, deadline = self.window, 0, time.perf_counter() + 60
        timers = [at for at in window.findChildren(QTimer) if at.isSingleShot()]
        while True:
            window.projector.finish_glide()
            longest = max(longest, self.timed(self.settle))
            due = any(0 <= timer.remainingTime() < _SOON_MS for timer in timers)
            if window.map.complete and window.projector.settled and not due:
                return longest
            require(time.perf_counter() < deadline, "the windows never came to rest")
            time.sleep(0.001)

    def look(self, mode_key, hex_width=None):
        """At the party, with the select tool. Without a width, at the whole map."""
        view = self.window.map
        view.setFocus()
        self.press(mode_key, "Ctrl+0")
        if hex_width:
            view.zoom(hex_width / self.world.grid.hex_size[0] / view.camera.scale)
            view.look(view.camera.centred(*self.world.grid.centre(*self.journey.hex)))
        self.rest()

    def take_back(self):
        """Undo all that has been done, and say whether there was anything."""
        done = bool(self.campaign.history.done)
        while self.campaign.history.done:
            self.campaign.undo()
        return done

    def open(self, file):
        self.campaign.history.mark_saved()
        require(self.window.documents.open(file), f"{file.name} did not open")
        self.settle()

    def press(self, *keys):
        if QApplication.activeWindow() is not self.window:  # a progress dialog has had the keyboard
            self.focus()
        super().press(*keys)


@contextmanager
def opened(inputs, case, original):
    folder = Path(tempfile.mkdtemp())
    file = Path(shutil.copy(original, folder))
    application = QApplication(["hexdesk"])
    window = MainWindow(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
    collect_in_lulls(window.session)
    window.documents.open(file)
    window.showNormal()
    window.resize(*SCREEN)
    window.screens.open_plain()
    window.players.resize(*SCREEN)
    gm = Desk(window, inputs, case, file)
    gm.rest()
    try:
        yield gm
    finally:
        window.session.campaign.history.mark_saved()
        window.documents.close()
        application.quit()


def desk(inputs, case):
    return opened(inputs, case, inputs.campaign(case))


def veteran_desk(inputs, case):
    return opened(inputs, case, inputs.veteran(case))


def crowded_desk(inputs, case):
    return opened(inputs, case, inputs.crowded(case))
