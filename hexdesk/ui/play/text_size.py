"""How large the dock's words are. It is kept from one start to the next."""

from functools import partial
from typing import cast

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMenu, QToolButton

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.basics import icon_button

SIZES = (85, 100, 115, 130, 150, 175, 200)  # per cent
_SETTING, _USUAL_PX = "view/dock_text", 14
_LARGEST_PROMPT_PX = 18  # a prompt cannot scroll, and must fit a small screen


class TextSize(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, settings: QSettings) -> None:
        super().__init__(parent)
        self._settings = settings
        stored = cast(int, settings.value(_SETTING, 100, int))
        self.percent = stored if stored in SIZES else 100

    def choose(self, percent: int) -> None:
        self.percent = percent
        self._settings.setValue(_SETTING, percent)
        self.changed.emit()

    def _step(self, by: int) -> None:
        self.choose(SIZES[min(max(SIZES.index(self.percent) + by, 0), len(SIZES) - 1)])

    def commands(self) -> list[Item]:
        command = partial(Command, mode=Mode.PLAY)
        return [
            command("larger_text", "Larger text in the dock", partial(self._step, 1), ("Ctrl+]",)),
            command(
                "smaller_text", "Smaller text in the dock", partial(self._step, -1), ("Ctrl+[",)
            ),
        ]

    def style_sheet(self) -> str:
        pixels = round(_USUAL_PX * self.percent / 100)
        prompts = ", ".join(f'QFrame[role="asking"] {at}' for at in ("QLabel", "QLineEdit"))
        return (
            f"QTextBrowser {{ font-size: {pixels}px; }}"
            f"{prompts} {{ font-size: {min(pixels, _LARGEST_PROMPT_PX)}px; }}"
        )

    def button(self) -> QToolButton:
        def show_sizes() -> None:
            menu.clear()
            for percent in SIZES:
                action = menu.addAction(f"{percent}%", partial(self.choose, percent))
                action.setCheckable(True)
                action.setChecked(percent == self.percent)
            menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

        made = icon_button("a-large-small", "Size of the text", show_sizes)
        made.setFixedHeight(24)  # no taller than the tabs beside it
        menu = QMenu(made)
        return made
