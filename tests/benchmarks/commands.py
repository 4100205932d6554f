"""Whole commands in a process of their own, start-up included."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Opens a file as `hexdesk FILE` does, and leaves at the first frame.
LAUNCH = """
import os, sys
from PySide6.QtCore import QSettings
QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, sys.argv[2])
from hexdesk.__main__ import main
from hexdesk.ui.map_view import MapView
paint = MapView.paintEvent
MapView.paintEvent = lambda view, event: (paint(view, event), os._exit(0))
main([sys.argv[1]])
"""


def timed(*arguments, lines=""):
    start = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, input=lines, text=True, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1000


def measure(shape, seed):
    with tempfile.TemporaryDirectory() as folder:
        file, hexdesk = Path(folder) / "map.hexdesk", ("-m", "hexdesk")
        size = "x".join(map(str, shape))
        figures = {
            "`generate`": timed(*hexdesk, "generate", file, "--size", size, "--seed", seed),
            "`info`": timed(*hexdesk, "info", file),
            "Launch to the first frame": min(timed("-c", LAUNCH, file, folder) for _ in range(3)),
        }
        if max(shape) <= 300:
            picture = file.with_suffix(".png")
            figures["`convert` to PNG at 32 px a hex"] = timed(
                *hexdesk, "convert", file, picture, "--hex-size", 32
            )
        return figures
