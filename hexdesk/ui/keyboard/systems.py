"""What each system calls the keys, and what it says that they type. Qt tells neither."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import suppress
from ctypes import byref, c_ubyte, c_uint16, c_uint32, c_ulong, c_void_p
from typing import Any, NamedTuple

from PySide6.QtGui import QGuiApplication, QKeyEvent

from hexdesk.ui.keyboard.layout import PLACES, KeyboardLayout

# Each in the order of PLACES.
_SCAN_CODES = (*range(2, 14), *range(16, 28), *range(30, 42), *range(43, 54))
_X11_CODES = tuple(code + 8 for code in _SCAN_CODES)
_MAC_CODES = (
    *(18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24),
    *(12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30),
    *(0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50),
    *(42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44),
)
_X11_DEAD_KEYS = {0xFE50: "`", 0xFE51: "´", 0xFE52: "^", 0xFE53: "~", 0xFE57: "¨"}


def _function(library: Any, name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments
    return function


def _typed_on_windows() -> Iterator[str]:
    user = ctypes.CDLL("user32")  # 64-bit Windows has one calling convention
    layout = c_void_p(_function(user, "GetKeyboardLayout", c_void_p, c_uint32)(0))
    nothing_held, text = (c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
    scan_code_to_key, spare_dead_keys = 1, 4
    for code in _SCAN_CODES:
        key = user.MapVirtualKeyExW(code, scan_code_to_key, layout)
        count = user.ToUnicodeEx(key, code, nothing_held, text, len(text), spare_dead_keys, layout)
        # Below zero is a dead key. With one waiting, its accent may come first.
        yield text[max(count - 1, 0)] if count else ""


def _typed_on_mac() -> Iterator[str]:
    carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
    core = ctypes.CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
    source = _function(carbon, "TISCopyCurrentKeyboardLayoutInputSource", c_void_p)()
    if not source:
        return
    read = _function(carbon, "TISGetInputSourceProperty", c_void_p, c_void_p, c_void_p)
    if data := read(source, c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")):
        layout = _function(core, "CFDataGetBytePtr", c_void_p, c_void_p)(data)
        kind = _function(carbon, "LMGetKbdType", c_ubyte)()
        signature = c_void_p, c_uint16, c_uint16, *[c_uint32] * 3, c_void_p, c_ulong
        translate = _function(carbon, "UCKeyTranslate", ctypes.c_int32, *signature, *[c_void_p] * 2)
        key_down, no_modifiers, no_dead_keys = 0, 0, 1
        for code in _MAC_CODES:
            state, count, text = c_uint32(), c_ulong(), (c_uint16 * 8)()
            asked = layout, code, key_down, no_modifiers, kind, no_dead_keys
            failed = translate(*asked, byref(state), len(text), byref(count), text)
            yield chr(text[0]) if count.value and not failed else ""
    _function(core, "CFRelease", None, c_void_p)(source)


def _typed_on_x11() -> Iterator[str]:
    """Wayland desktops keep their X server's layout in step, so it serves there too."""
    x11, common = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libxkbcommon.so.0")
    if display := c_void_p(_function(x11, "XOpenDisplay", c_void_p, c_void_p)(None)):
        state, core_keyboard = (c_ubyte * 32)(), 0x100  # an XkbStateRec starts with the group
        x11.XkbGetState(display, core_keyboard, state)
        for code in _X11_CODES:
            symbol = x11.XkbKeycodeToKeysym(display, code, state[0], 0)
            symbol = symbol or x11.XkbKeycodeToKeysym(display, code, 0, 0)  # the same in all groups
            yield _X11_DEAD_KEYS.get(symbol) or chr(common.xkb_keysym_to_utf32(symbol))
        x11.XCloseDisplay(display)


class _System(NamedTuple):
    codes: tuple[int, ...]
    code_of: Callable[[QKeyEvent], int]
    typed: Callable[[], Iterator[str]]


_X11 = _System(_X11_CODES, QKeyEvent.nativeScanCode, _typed_on_x11)
_SYSTEMS = {
    "windows": _System(_SCAN_CODES, QKeyEvent.nativeScanCode, _typed_on_windows),
    "cocoa": _System(_MAC_CODES, QKeyEvent.nativeVirtualKey, _typed_on_mac),
    "xcb": _X11,
    "wayland": _X11,
}


def current_layout() -> KeyboardLayout:
    """The US layout, if the system does not say."""
    if system := _SYSTEMS.get(QGuiApplication.platformName()):
        with suppress(OSError):  # a library is missing
            typed = zip(PLACES, list(system.typed()), strict=False)
            return KeyboardLayout({at: text for at, text in typed if text and text.isprintable()})
    return KeyboardLayout()


def reported_place(event: QKeyEvent) -> str:
    """On macOS, an event that no keyboard sent reports A, whose code is zero."""
    system = _SYSTEMS.get(QGuiApplication.platformName())
    if system and (code := system.code_of(event)) in system.codes:
        return PLACES[system.codes.index(code)]
    return ""
