"""The Settings form."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.keyboard.keymap import Keymap
from hexdesk.ui.settings.shortcuts import ShortcutEditor
from hexdesk.ui.widgets.basics import button, column, form, heading
from hexdesk.ui.widgets.fields import Choice
from hexdesk.ui.widgets.steering import Scrolling, wheel

_SCROLLING = {
    Scrolling.BY_DEVICE: "A wheel zooms, and a touchpad pans",
    Scrolling.ZOOMS: "Always zooms: for a mouse that is taken for a touchpad",
    Scrolling.PANS: "Always pans: for a touchpad that is taken for a mouse",
}


class SettingsDialog(FormDialog):
    """Scrolling and shortcuts. Nothing changes until OK."""

    def __init__(self, parent: QWidget, keys: Keymap, settings: QSettings) -> None:
        super().__init__(parent, "Settings")
        self._keys, self._settings = keys, settings
        self.scrolling, self.shortcuts = Choice(_SCROLLING), ShortcutEditor(keys)
        self.scrolling.put(wheel.scrolling)
        content = column(
            heading("Mouse and touchpad"),
            form(("Scrolling", self.scrolling)),
            heading("Shortcuts"),
            self.shortcuts,
        )
        self.resize(820, 640)
        self.present(content, button("Reset all shortcuts", self.shortcuts.reset_all))
        self.shortcuts.query.setFocus()

    def holds_changes(self) -> bool:
        return self.shortcuts.own != self._keys.own or self.scrolling.get() != wheel.scrolling

    def apply(self) -> None:
        self._keys.choose(self.shortcuts.own)
        wheel.choose(self.scrolling.get(), self._settings)
