"""Keyboards of several countries, and key events as each of Qt's platforms builds them."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication

from hexdesk.ui.keyboard import systems
from hexdesk.ui.keyboard.layout import PLACES, KeyboardLayout

# What each types, in the order of PLACES, as setxkbmap has it.
KEYBOARDS = {
    "us": "1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./",
    "fr": "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!",
    "de": "1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-",
    "us dvorak": "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz",
    "us colemak": "1234567890-=qwfpgjluy;[]arstdhneio'`\\zxcvbkm,./",
    "ru": "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.",
    "gr": "1234567890-=;ςερτυθιοπ[]ασδφγηξκλ´'`\\ζχψωβνμ,./",
}
# From Microsoft's table of scan codes, Apple's Events.h, and X11's evdev key codes.
_CODES = {
    "windows": {"Q": 0x10, "W": 0x11, "E": 0x12, "A": 0x1E, "S": 0x1F, "D": 0x20}
    | {"B": 0x30, "Z": 0x2C, "T": 0x14, "1": 0x02, "5": 0x06, "[": 0x1A, "/": 0x35},
    "cocoa": {"Q": 0x0C, "W": 0x0D, "E": 0x0E, "A": 0x00, "S": 0x01, "D": 0x02}
    | {"B": 0x0B, "Z": 0x06, "T": 0x11, "1": 0x12, "5": 0x17, "[": 0x21, "/": 0x2C},
    "xcb": {"Q": 24, "W": 25, "E": 26, "A": 38, "S": 39, "D": 40}
    | {"B": 56, "Z": 52, "T": 28, "1": 10, "5": 14, "[": 34, "/": 61},
}


def layout(name):
    return KeyboardLayout(dict(zip(PLACES, KEYBOARDS[name], strict=True)))


def plug_in(monkeypatch, name):
    """The system now says that this is the keyboard. Nothing tells hexdesk so."""
    for platform, system in systems._SYSTEMS.items():
        typed = system._replace(typed=lambda: iter(KEYBOARDS[name]))
        monkeypatch.setitem(systems._SYSTEMS, platform, typed)


class _Overrider(QObject):
    def eventFilter(self, watched, event):
        if overriding := event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        return overriding


def strike(place, text=None, modifiers=Qt.KeyboardModifier.NoModifier, *, repeat=False):
    """Press the key at a place. `text` is what it types, if not its own character."""
    platform = QGuiApplication.platformName()
    text = text or systems.current_layout().typed[place]
    code = _CODES[platform][place]
    scan_code, virtual_key = (0, code) if platform == "cocoa" else (code, 0)
    target = QApplication.focusWidget() or QApplication.activeWindow()
    override, press = (
        QKeyEvent(kind, ord(text.upper()), modifiers, scan_code, virtual_key, 0, text, repeat)
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
    )
    override.ignore()
    QApplication.sendEvent(target, override)
    # Qt asks again for a press that a program sends, without the codes. A real one is asked once.
    overrider = _Overrider()
    if override.isAccepted():
        target.installEventFilter(overrider)
    QApplication.sendEvent(target, press)
    target.removeEventFilter(overrider)
    QApplication.processEvents()
