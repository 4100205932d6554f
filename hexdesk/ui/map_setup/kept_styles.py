"""The styles that a GM has named, which are kept on this computer for any campaign."""

from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QSettings

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_KEPT_STYLES
from hexdesk.world.styles import AdjustedStyle

_KEY = "styles/kept"
_ENTRY = TypeAdapter(tuple[str, AdjustedStyle])


class KeptStyles:
    """By name. An entry that cannot be read, as from a later version, is left as it is."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def all(self) -> dict[str, AdjustedStyle]:
        read = filter(None, map(_read, self._entries()))
        return dict(sorted(read, key=lambda entry: entry[0].casefold()))

    def keep(self, name: str, style: AdjustedStyle) -> None:
        """It replaces one of the same name."""
        others = self._all_but(name)
        if len(others) >= MAX_KEPT_STYLES:
            raise Refusal(f"you can keep {MAX_KEPT_STYLES} styles; forget one first")
        entry = _ENTRY.dump_json((name, style), exclude_defaults=True).decode()
        self._settings.setValue(_KEY, "\n".join([*others, entry]))

    def forget(self, name: str) -> None:
        self._settings.setValue(_KEY, "\n".join(self._all_but(name)))

    def _all_but(self, name: str) -> list[str]:
        return [line for line in self._entries() if (_read(line) or [None])[0] != name]

    def _entries(self) -> list[str]:
        return list(filter(None, str(self._settings.value(_KEY, "")).split("\n")))


def _read(line: str) -> tuple[str, AdjustedStyle] | None:
    with suppress(ValidationError):
        return _ENTRY.validate_json(line)
    return None
