"""Keys that cannot be given to a command."""

from collections.abc import Iterable

from hexdesk.ui.system.mac import on_mac

_EVERYWHERE = {
    **dict.fromkeys(("Left", "Right", "Up", "Down"), "selects the next hex"),
    **dict.fromkeys(("Return", "Enter"), "uses the tool, and presses buttons"),
}
_ON_A_MAC = {
    "Ctrl+H": "hides hexdesk",
    "Ctrl+Alt+H": "hides other programs",
    "Ctrl+Q": "always quits",
    "Ctrl+,": "always opens the settings",
}


def reserved_keys(menu_titles: Iterable[str]) -> dict[str, str]:
    """Each with what it does, to follow its name in a sentence."""
    if on_mac():
        return _EVERYWHERE | _ON_A_MAC
    return _EVERYWHERE | {
        f"Alt+{title.partition('&')[2][:1].upper()}": f"opens the {title.replace('&', '')} menu"
        for title in menu_titles
    }
