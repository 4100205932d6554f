"""Drawing with no display."""

import sys

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QGuiApplication

# Windows needs no display, and only its own platform finds fonts for other scripts.
PLATFORM = "windows" if sys.platform == "win32" else "offscreen"


def start_qt() -> None:
    if not QGuiApplication.instance():
        # Or a name in a script that no font has would bring hundreds of lines of warnings.
        QLoggingCategory.setFilterRules("*.warning=false")
        QGuiApplication(["hexdesk", "-platform", PLATFORM])
