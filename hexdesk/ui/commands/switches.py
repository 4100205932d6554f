"""Choices of the GM that are on or off, and are kept from one start to the next."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal

from hexdesk.ui.commands.command import Command


class Switches(QObject):
    """Stores each switch under its command's id, and says when any has been flipped."""

    flipped = Signal()

    def __init__(self, parent: QObject, settings: QSettings, defaults: dict[str, bool]) -> None:
        super().__init__(parent)
        self._settings = settings
        self._on = {
            name: bool(settings.value(f"view/{name}", on, bool)) for name, on in defaults.items()
        }

    def is_on(self, name: str) -> bool:
        return self._on[name]

    def command(self, name: str, title: str, *keys: str, icon: str = "", hint: str = "") -> Command:
        flip, is_on = partial(self._flip, name), partial(self.is_on, name)
        return Command(name, title, flip, keys, icon, is_on, hint=hint)

    def _flip(self, name: str) -> None:
        self._on[name] = not self._on[name]
        self._settings.setValue(f"view/{name}", self._on[name])
        self.flipped.emit()
