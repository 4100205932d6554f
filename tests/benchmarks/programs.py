"""hexdesk and Tiled, each as a process of its own that is seen only through the screen."""

import json
import os
import shutil
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

import numpy as np

from tests.benchmarks.commands import HEXDESK, installed
from tests.benchmarks.inputs import loaded
from tests.benchmarks.plain_tiled import HEX_WIDTH
from tests.benchmarks.plan import SCREEN, require
from tests.benchmarks.screen import LEFT, RIGHT, Rect, own_screen, running

_PATIENCE_S = 30
_UNSEEN = 8  # of 255, in one channel of one pixel
_WINDOW = Rect(0, 0, *SCREEN)
CONTROL = "Control_L"
ZOOM_IN, ZOOM_OUT = (CONTROL, "equal"), (CONTROL, "minus")


class Answer(NamedTuple):
    first: float
    last: float
    changed: bool  # a dab may be hidden under a name, or be smaller than a pixel


class Program:
    widths: tuple[float, ...]  # of a hex in pixels, at each step of the zoom

    def __init__(self, inputs, case, screen, process, file):
        self.inputs, self.case, self.screen, self.file = inputs, case, screen, file
        self._process, self._started = process, time.perf_counter()
        self.view = Rect.around(_WINDOW.centre, 0, 0)  # the map's part of the window
        self.width = self.opened_memory = None
        self.launch = self._first_map()

    def clock(self):
        """Milliseconds since the launch."""
        if self.inputs.cpu:
            return time.clock_gettime(~self._process.pid << 3 | 2) * 1000  # clock_getcpuclockid
        return (time.perf_counter() - self._started) * 1000

    def memory(self):
        """Resident MB."""
        pages = Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGESIZE") / 1e6

    def _busy(self):
        require(self._process.poll() is None, "the program has ended")
        for thread in Path(f"/proc/{self._process.pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                if (thread / "stat").read_text().rpartition(") ")[2][0] in "RD":
                    return True
        return False

    def frames(self, quiet):
        """When each frame comes, and its rectangles, until it has been idle for `quiet` seconds."""
        deadline, idle = time.perf_counter() + _PATIENCE_S, 0
        while idle < 3:
            require(time.perf_counter() < deadline, "the program never came to rest")
            if rects := self.screen.drawn(quiet / 3):
                yield self.clock(), rects
            idle = 0 if rects or self._busy() else idle + 1

    def rest(self, quiet=0.2):
        return [rect for _, rects in self.frames(quiet) for rect in rects]

    def answer(self, send, patch, quiet, name="", seen_in=None):
        """From an input to the first frame that changes a patch of the map, and to the last.

        With `seen_in`, a later frame counts only if it makes a visible difference there.
        """
        before, first, last, around = self.screen.pixels(patch), None, None, None
        start, deadline = self.clock(), time.perf_counter() + 3
        send()
        while last is None:
            require(time.perf_counter() < deadline, "the map was not drawn again")
            for now, rects in self.frames(quiet):
                if any(rect.holds(patch.centre) for rect in rects):
                    earlier, around = around, seen_in and self.screen.pixels(seen_in).astype(int)
                    if earlier is None or np.abs(around - earlier).max() > _UNSEEN:
                        last = now - start
                    if first is None and (self.screen.pixels(patch) != before).any():
                        first = last = now - start
                        self.photograph(name)
        return Answer(first or last, last, changed=first is not None)

    def photograph(self, name):
        if name and self.inputs.photographs:
            title = f"{self.case}-{self.case.density}x-{type(self).__name__}-{name}.jpg".lower()
            self.screen.photograph(self.inputs.folder / title)

    def _first_map(self):
        """The time of the first frame that resembles the map as it finally stands."""
        patch, seen = Rect.around(_WINDOW.centre, 400, 320), []

        def coarse(pixels):
            return pixels.reshape(40, 8, 50, 8, 3).mean(axis=(1, 3, 4)).ravel()

        while not seen:
            for now, rects in self.frames(0.3):
                if any(rect.holds(patch.centre) for rect in rects):
                    seen.append((now, self.screen.pixels(patch)))
        self.photograph("launch")
        final = coarse(seen[-1][1])
        require(final.std() > 2, "no map was drawn")
        return next(
            now
            for now, pixels in seen
            if coarse(pixels).std() > 1 and np.corrcoef(coarse(pixels), final)[0, 1] > 0.5
        )

    def do(self, *chords, quiet=0.2):
        """Press keys, without timing them."""
        for chord in chords:
            self.screen.press(*chord)
        return self.rest(quiet)

    def find_view(self, zoom):
        """A zoom draws the whole view, and beside it only slim things such as scroll bars."""
        wide = np.array([at for at in self.do(zoom) if at.width > 500 and at.height > 20])
        corner, far = wide[:, :2].min(axis=0), (wide[:, :2] + wide[:, 2:]).max(axis=0)
        self.view = Rect(*corner.tolist(), *(far - corner).tolist())

    def click(self, button):
        self.screen.move(self.view.centre)
        self.rest(0.05)
        self.screen.hold(button)
        self.screen.hold(button, False)
        self.rest()

    def saved(self):
        """The campaign, after Ctrl+S."""
        before = self.file.stat().st_mtime_ns
        self.do((CONTROL, "s"))
        require(self.file.stat().st_mtime_ns != before, "nothing was saved")
        return loaded(self.file)

    def take_brush(self):
        """Centre on the party at one of `widths`, and take up the terrain that is there."""
        raise NotImplementedError


class Hexdesk(Program):
    _HOME = 72  # Home shows the party's hex so wide, if the view was far out
    widths = tuple((_HOME * 1.25 ** np.arange(-30, 4)).tolist())

    def open_second_window(self):
        self.do((CONTROL, "p"))
        self.screen.move((SCREEN[0] // 2, SCREEN[1] - 2))

    def go_home(self, mode):
        self.do((CONTROL, mode), (CONTROL, "0"), *[ZOOM_OUT] * 9, quiet=0.05)
        self.do(("Home",), ZOOM_IN, quiet=0.05)
        self.find_view(ZOOM_OUT)
        self.width = self._HOME

    def take_brush(self):
        self.go_home("1")
        self.do(("t",), ("i",), quiet=0.05)
        self.click(LEFT)


class Tiled(Program):
    widths = tuple(HEX_WIDTH * at for at in (1 / 64, 1 / 32, 1 / 16, 1 / 8, 0.25, 0.33, 0.5, 0.75))
    widths += tuple(HEX_WIDTH * at for at in (1, 1.5, 2, 3, 4))

    def take_brush(self):
        self.do((CONTROL, "0"), ZOOM_IN)
        self.find_view(ZOOM_IN)
        self.width = 2 * HEX_WIDTH
        self.do(("b",))
        self.click(RIGHT)


def whole_map_width(case):
    """The first of Tiled's steps that shows the whole map."""
    fits = min(1300 / 0.75 / case.shape[0], 950 / 0.866 / case.shape[1])
    return max((at for at in Tiled.widths if at <= fits), default=Tiled.widths[0])


@contextmanager
def _launched(kind, command, inputs, case, file):
    with own_screen(case.density) as screen:
        environment = os.environ | {
            "DISPLAY": screen.name,
            "QT_QPA_PLATFORM": "xcb",
            "QT_SCALE_FACTOR": str(case.density),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "TMPDIR": tempfile.gettempdir(),
        }
        with running([*command, file], env=environment, stdin=DEVNULL) as process:
            yield kind(inputs, case, screen, process, file)


@contextmanager
def launched(inputs, case, original):
    file = Path(shutil.copy(original, tempfile.mkdtemp()))
    with _launched(Hexdesk, HEXDESK, inputs, case, file) as program:
        program.open_second_window()
        program.opened_memory = program.memory()
        yield program


def hexdesk(inputs, case):
    return launched(inputs, case, inputs.campaign(case))


def veteran_hexdesk(inputs, case):
    return launched(inputs, case, inputs.veteran(case))


@contextmanager
def tiled(inputs, case):
    """Kept off the network. It opens on the whole map, as hexdesk does."""
    command, original = [installed("tiled"), "--new-instance"], inputs.for_tiled(case)
    file = Path(shutil.copytree(original.parent, tempfile.mkdtemp(), dirs_exist_ok=True))
    file /= original.name
    grid = (campaign := loaded(inputs.campaign(case))).world.grid
    (x, y), box = grid.centre(*campaign.play.journey.hex), grid.box()
    centre = {"x": (x - box.left) * HEX_WIDTH / 2, "y": (y - box.top) * 28 / grid.hex_size[1]}
    state = {"scale": whole_map_width(case) / HEX_WIDTH, "selectedLayer": 0, "viewCenter": centre}
    session = file.with_name("benchmark.tiled-session")
    session.write_text(json.dumps({"fileStates": {str(file): state}}))
    settings = Path(os.environ["XDG_CONFIG_HOME"], "mapeditor.org", "tiled.conf")
    settings.parent.mkdir()
    settings.write_text(
        "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"
        "[Interface]\nShowGrid=false\n"  # it is slow, and the tiles have outlines of their own
        f"[Project]\nLastSession={session}\n"
    )
    with _launched(Tiled, command, inputs, case, file) as program:
        program.opened_memory = program.memory()
        yield program
