"""Keyboard layouts, and where a shortcut lies on one.

A *place* is a physical key, named by what a US keyboard has there. A *key* is a shortcut as Qt
writes it, such as `Ctrl+Shift+K`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase, digits

PLACES = tuple("1234567890-=QWERTYUIOP[]ASDFGHJKL;'`\\ZXCVBNM,./")
_KEY = re.compile(r"((?:(?:Meta|Ctrl|Alt|Shift|Num)\+)*)(.+)")


def split_key(key: str) -> tuple[str, str]:
    """`Ctrl++` is `Ctrl+` and `+`."""
    match = _KEY.fullmatch(key)
    return (match[1], match[2]) if match else ("", key)


@dataclass(frozen=True)
class Keystroke:
    """A shortcut on one layout."""

    modifiers: str
    cap: str  # as the GM reads it, and as Qt matches it
    place: str = ""  # empty for keys such as F1, and for characters that need Shift or AltGr
    by_place: bool = False  # the character is not enough to know it by

    @property
    def press(self) -> tuple[str, bool, str]:
        """Equal for strokes that the same fingers make."""
        return self.modifiers, bool(self.place), self.place or self.cap


class KeyboardLayout:
    """What each place types with no modifier. With nothing given, it is the US layout."""

    def __init__(self, typed: Mapping[str, str] | None = None) -> None:
        self.typed = dict(typed or {place: place.lower() for place in PLACES})
        self._places = {_cap(text): place for place, text in reversed(self.typed.items())}
        self.latin = len(self._places.keys() & set(ascii_uppercase)) > len(ascii_uppercase) / 2

    def place_of(self, cap: str) -> str:
        """Empty if the character has no key of its own."""
        return self._places.get(cap, "")

    def at_place(self, key: str) -> Keystroke:
        """The stroke that lies where a US keyboard has this key."""
        modifiers, place = split_key(key)
        if place not in PLACES or "Num+" in modifiers:
            return Keystroke(modifiers, place)
        # Caps show digits whatever they type. Other alphabets' show Latin letters too, and their
        # users know Ctrl+S by that name.
        as_named = place in digits or (not self.latin and _commanding(modifiers))
        cap = place if as_named else _cap(self.typed.get(place, place))
        return Keystroke(modifiers, cap, place, by_place=True)

    def by_character(self, key: str) -> list[Keystroke]:
        """The stroke that types this key, after an easier one if that needs Shift or AltGr."""
        modifiers, cap = split_key(key)
        if "Num+" in modifiers:
            return [Keystroke(modifiers, cap)]
        typing = Keystroke(modifiers, cap, self.place_of(cap))
        if cap not in PLACES or (self.latin and typing.place):
            return [typing]
        if not self.latin or cap in digits:
            return [self.at_place(key)]
        return [typing] if _commanding(modifiers) else [self.at_place(key), typing]

    def key_for(self, stroke: Keystroke, *, by_place: bool) -> str:
        """What to store, so as to get this stroke again."""
        placed = stroke.place and (by_place or not self.latin)
        return stroke.modifiers + (stroke.place if placed else stroke.cap)


def _cap(typed: str) -> str:
    """In capitals, unless that makes another letter of it, as with ς and ß."""
    return typed.upper() if typed.upper().lower() == typed else typed


def _commanding(modifiers: str) -> bool:
    return modifiers not in ("", "Shift+")
