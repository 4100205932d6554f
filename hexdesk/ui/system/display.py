"""Whether there is anywhere to open a window. Where there is not, Qt would abort."""

import os
import sys


def has_display() -> bool:
    names = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    return sys.platform != "linux" or any(map(os.environ.get, names))
