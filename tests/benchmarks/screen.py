"""An X server of our own, seen from outside: input goes in by XTEST, frames are told by XDamage.

It is also the window manager, which sets 1920 x 1080 windows side by side. All that goes in and out
is in logical pixels, so the same gestures serve for 4K at 200%.
"""

import select
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from tests.benchmarks.commands import installed
from tests.benchmarks.plan import SCREEN, Failed, Missing

try:
    from Xlib import XK, X, display
    from Xlib.error import CatchError
    from Xlib.ext import damage
except ImportError:  # it is of no use on Windows and macOS
    display = None

_DISPLAYS = range(29, 32)
LEFT, MIDDLE, RIGHT = 1, 2, 3


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, point, width, height):
        return cls(point[0] - width // 2, point[1] - height // 2, width, height)

    @property
    def centre(self):
        return self.x + self.width // 2, self.y + self.height // 2

    def scaled(self, factor):
        return Rect(*(int(side * factor) for side in self))

    def holds(self, point):
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height


class Screen:
    def __init__(self, name, density):
        self.name, self._x, self._windows = name, display.Display(name), []
        self._density = density
        self._root = self._x.screen().root
        self._root.change_attributes(event_mask=X.SubstructureRedirectMask)
        self._x.damage_query_version()
        self._x.sync()

    def drawn(self, seconds):
        """The rectangles of the screen that are drawn next; none, if the time runs out."""
        deadline, rects = time.perf_counter() + seconds, []
        while True:
            while self._x.pending_events():
                event = self._x.next_event()
                if event.type == X.MapRequest:
                    self._place(event.window)
                elif event.type == self._x.extension_event.DamageNotify:
                    area, origin = event.area, event.drawable_geometry
                    rect = Rect(origin.x + area.x, area.y, area.width, area.height)
                    rects.append(rect.scaled(1 / self._density))
            if rects or (left := deadline - time.perf_counter()) <= 0:
                return rects
            select.select([self._x], [], [], left)

    def _place(self, window):
        if window.get_wm_transient_for():  # such as the progress of opening a large map
            window.map(onerror=CatchError())  # it may be gone already
            self._x.flush()
            return
        place = Rect(SCREEN[0] * len(self._windows), 0, *SCREEN)
        window.configure(**place.scaled(self._density)._asdict())
        window.damage_create(damage.DamageReportRawRectangles)
        window.map()
        self._windows.append(window)
        self._windows[0].set_input_focus(X.RevertToParent, X.CurrentTime)
        self._x.flush()

    def pixels(self, rect):
        return self._device_pixels(rect)[:: self._density, :: self._density]

    def _device_pixels(self, rect):
        rect = rect.scaled(self._density)
        data = self._root.get_image(*rect, X.ZPixmap, 0xFFFFFF).data
        return np.frombuffer(data, np.uint8).reshape(rect.height, rect.width, 4)[..., 2::-1]

    def photograph(self, path):
        whole = Rect(0, 0, SCREEN[0] * len(self._windows), SCREEN[1])
        Image.fromarray(self._device_pixels(whole)).save(path, quality=85)

    def press(self, *keys, times=1):
        """Together, by X's names."""
        codes = [self._x.keysym_to_keycode(XK.string_to_keysym(key)) for key in keys]
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])) * times:
            for code in order:
                self._x.xtest_fake_input(kind, code)
        self._x.flush()

    def move(self, point):
        x, y = (at * self._density for at in point)
        self._x.xtest_fake_input(X.MotionNotify, x=x, y=y)
        self._x.flush()

    def hold(self, button, down=True):
        self._x.xtest_fake_input(X.ButtonPress if down else X.ButtonRelease, button)
        self._x.flush()


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def own_screen(density):
    server = installed("Xvfb")
    if display is None:
        raise Missing("python-xlib is not installed")
    size = f"{2 * SCREEN[0] * density}x{SCREEN[1] * density}x24"
    for number in _DISPLAYS:
        command = [server, f":{number}", "-screen", "0", size, "-nolisten", "tcp", "-dpi", "96"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        if not Path(f"/tmp/.X11-unix/X{number}").exists():
            with running([*command, "-displayfd", "1"], **pipes) as process:
                if process.stdout.readline():
                    yield Screen(f":{number}", density)
                    return
    raise Failed(f"displays {_DISPLAYS[0]} to {_DISPLAYS[-1]} are all in use")
