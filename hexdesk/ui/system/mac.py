"""What macOS does differently, and the parts of AppKit that Qt does not offer."""

import ctypes
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

# NSWindow levels. The Dock is at 20, the menu bar at 24 and its icons at 25; Qt's "stays on top"
# reaches only 8.
_NORMAL_LEVEL, _OVER_THE_MENU_BAR = 0, 26
# NSWindowCollectionBehavior: CanJoinAllSpaces, Stationary and IgnoresCycle; FullScreenAuxiliary.
_ON_EVERY_SPACE, _BESIDE_FULL_SCREEN = 1 | 16 | 64, 256


def on_mac() -> bool:
    """False on a Mac too where Qt draws off screen, since there are no native windows then."""
    return QGuiApplication.platformName() == "cocoa"


def set_over_menu_bar(window: QWidget, over: bool) -> None:
    level = _OVER_THE_MENU_BAR if over else _NORMAL_LEVEL
    _send(_native(window), b"setLevel:", ctypes.c_long(level))


def set_pinned(window: QWidget, pinned: bool) -> None:
    """A pinned window stays put through Mission Control, a change of Space, and Cmd+H."""
    native, behaviour = _native(window), _BESIDE_FULL_SCREEN | _ON_EVERY_SPACE * pinned
    _send(native, b"setCollectionBehavior:", ctypes.c_ulong(behaviour))
    _send(native, b"setCanHide:", ctypes.c_bool(not pinned))


def _native(window: QWidget) -> int | None:
    """The NSWindow. Qt's id is that of its NSView."""
    return _send(window.winId(), b"window")


def _send(receiver: int | None, message: bytes, *arguments: Any) -> int | None:
    """An Objective-C call. On Apple silicon objc_msgSend must be given its exact signature."""
    runtime, pointer = ctypes.CDLL("/usr/lib/libobjc.A.dylib"), ctypes.c_void_p
    runtime.sel_registerName.restype = runtime.objc_msgSend.restype = pointer
    runtime.objc_msgSend.argtypes = [pointer, pointer, *map(type, arguments)]
    result: int | None = runtime.objc_msgSend(
        receiver, runtime.sel_registerName(message), *arguments
    )
    return result
