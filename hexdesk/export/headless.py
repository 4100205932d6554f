"""Drawing with no display."""

import sys

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QGuiApplication


def start_qt() -> None:
    if not QGuiApplication.instance():
        # Or a name in a script that no font has would bring hundreds of lines of warnings.
        QLoggingCategory.setFilterRules("*.warning=false")
        # Windows needs no display, and only its own platform finds fonts for other scripts.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        QGuiApplication(["hexdesk", "-platform", platform])
