"""Whole commands in a process of their own, start-up included."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from PIL import Image

from tests.benchmarks.plain_tiled import HEX_WIDTH, LAYERS
from tests.benchmarks.plan import SCREEN, Missing, require
from tests.formats.azgaar_worlds import Island

HEXDESK = sys.executable, "-m", "hexdesk"

# A child's peak memory starts from its parent's, so a small process stands between.
# On Linux it adds the peaks of the processes that the command starts.
_WATCHER = """
import contextlib, glob, os, sys, threading, time
def watch():
    while not time.sleep(0.05):
        for children in glob.glob(f"/proc/{pid}/task/*/children"):
            with contextlib.suppress(OSError, IndexError):
                for child in open(children).read().split():
                    status = open(f"/proc/{child}/status").read()
                    peaks[child] = int(status.split("VmHWM:")[1].split()[0])
start, peaks = time.perf_counter(), {}
pid = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ)
threading.Thread(target=watch, daemon=True).start()
_, status, used = os.wait4(pid, 0)
wall = time.perf_counter() - start
peak = (used.ru_maxrss + sum(peaks.values())) * (1 if sys.platform == "darwin" else 1024)
with open(sys.argv[1], "w") as out:
    print([wall, used.ru_utime + used.ru_stime, peak], file=out)
sys.exit(status != 0)
"""


def installed(program):
    if not shutil.which(program):
        raise Missing(f"`{program}` is not installed")
    return program


class Shell:
    def __init__(self, inputs, case):
        self.inputs, self.case, self.folder = inputs, case, Path(tempfile.mkdtemp())

    def run(self, *command, lines=""):
        """Its time, its peak memory in MB, and what it printed."""
        used = self.folder / "used"
        watcher = [sys.executable, "-S", "-c", _WATCHER, used] if hasattr(os, "wait4") else []
        start = time.perf_counter()
        done = subprocess.run(
            [*map(str, (*watcher, *command))], input=lines, text=True, capture_output=True
        )
        wall = time.perf_counter() - start
        require(done.returncode == 0, done.stderr)
        wall, cpu, peak = json.loads(used.read_text()) if watcher else (wall, wall, None)
        elapsed = (cpu if self.inputs.cpu else wall) * 1000
        return {"time": elapsed, "memory": peak and peak / 1e6, "output": done.stdout}


@contextmanager
def shell(inputs, case):
    yield Shell(inputs, case)


def generating(shell):
    size, seed = shell.case.size, shell.inputs.seed
    out = shell.inputs.generated_path(size)
    return shell.run(*HEXDESK, "generate", out, "--size", size, "--seed", seed)


def describing(shell):
    return shell.run(*HEXDESK, "info", shell.inputs.campaign(shell.case))


def playing(shell):
    """A hundred days of mornings and nights, and the save."""
    file, out = shell.inputs.campaign(shell.case), shell.folder / "played.hexdesk"
    return shell.run(*HEXDESK, "play", file, "--save", out, lines="morning\nnight\n" * 100)


def importing(suffix, shell):
    file = shell.inputs.foreign(suffix, shell.case.size)
    result = shell.run(*HEXDESK, "info", file)
    facts = json.loads(result["output"])
    require((facts["columns"], facts["rows"]) == shell.case.shape, "the map came at another size")
    return result


def importing_azgaar(shell):
    """The generator's usual 10,000 cells, with 800 towns and 400 routes."""
    file = shell.folder / "world.map"
    file.write_bytes(Island(140, 72, villages=800).saved().encode())
    result = shell.run(*HEXDESK, "info", file)
    require(json.loads(result["output"])["sites"] == 804, "some towns did not come over")
    return result


def merging(suffix, shell):
    inputs, option = shell.inputs, "--tables" if "tables" in suffix else "--key"
    files = inputs.campaign(shell.case), shell.folder / "merged.hexdesk"
    return shell.run(*HEXDESK, "convert", *files, option, inputs.foreign(suffix, shell.case.size))


def exporting(suffix, options, shell):
    file, out = shell.inputs.campaign(shell.case), shell.folder / f"exported{suffix}"
    return shell.run(*HEXDESK, "convert", file, out, *options)


def _pictured(shell, *command):
    result = shell.run(*command)
    with Image.open(shell.folder / "exported.png") as picture:
        columns, rows = shell.case.shape
        wanted = columns * rows * HEX_WIDTH**2 * 0.65
        require(abs(picture.width * picture.height / wanted - 1) < 0.1, "a picture of another size")
    return result


def large_png(shell):
    files = shell.inputs.campaign(shell.case), shell.folder / "exported.png"
    return _pictured(shell, *HEXDESK, "convert", *files, "--hex-size", HEX_WIDTH)


def tiled_png(shell):
    program = installed("tmxrasterizer")
    return _pictured(
        shell, program, shell.inputs.for_tiled(shell.case), shell.folder / "exported.png"
    )


def tiled_frame(shell):
    """The drawing alone: less a run that hides every layer, and so only reads and writes."""
    command = installed("tmxrasterizer"), "--size", SCREEN[1]
    files = shell.inputs.for_tiled(shell.case), shell.folder / "frame.bmp"
    hidden = [word for layer in LAYERS for word in ("--hide-layer", layer)]
    drawn, blank = (
        median(shell.run(*command, *options, *files)["time"] for _ in range(3))
        for options in ([], hidden)
    )
    return drawn - blank
