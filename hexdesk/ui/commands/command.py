"""The entries of the table of commands."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from hexdesk.ui.session import Mode


class Reach(Enum):
    """In which windows a command's keys work."""

    GM_WINDOW = auto()
    PLAYER_WINDOW_TOO = auto()
    EVERY_WINDOW = auto()  # forms and the manual too


@dataclass(frozen=True)
class Command:
    """Listing one gives it a menu entry, and a place in the palette and among the shortcuts."""

    id: str  # the GM's own keys are stored under it
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()  # the standard ones, as Qt writes them
    icon: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    hint: str = ""  # shown and searched in the command palette
    mode: Mode | None = None  # if set, it is off in the other mode, which may reuse its keys
    reach: Reach = Reach.GM_WINDOW
    needs_hexes: bool = False  # it is off while the GM looks at a plan
    shown: Callable[[], object] | None = None  # for one that most campaigns have no use for


@dataclass(frozen=True)
class Submenu:
    """Filled each time that it opens."""

    title: str
    items: Callable[[], list[tuple[str, Callable[[], object]]]]
    shown: Callable[[], object] | None = None


@dataclass(frozen=True)
class CommandGroup:
    """Commands in a menu of their own."""

    title: str
    commands: list[Command]


Item = Command | CommandGroup | Submenu | None  # None is a separator
