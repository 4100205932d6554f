"""The shortcut sheet, made from the keymap."""

import html
from collections import defaultdict
from collections.abc import Callable

from PySide6.QtWidgets import QDialogButtonBox, QTextBrowser, QWidget

from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.play.keys import PARTY_GROUP, move_keys
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, column
from hexdesk.ui.widgets.steering import Scrolling, wheel

Groups = dict[str, list[tuple[str, str]]]

_COLUMNS = 4
_STYLE = """
th {{ color: {colours.accent}; text-align: left; padding: 10px 0 3px 0; }}
.key {{ font-weight: 600; white-space: pre; padding-right: 8px; }}
"""
_SCROLLS = {
    Scrolling.BY_DEVICE: [("Wheel", "Zoom"), ("Two fingers", "Pan")],
    Scrolling.ZOOMS: [("Scroll", "Zoom")],
    Scrolling.PANS: [("Scroll", "Pan")],
}
# What no command stands for.
_ON_THE_MAP = [
    ("Right drag", "Pan"),
    ("Arrows", "Select the next hex"),
    ("Enter", "Use the tool there"),
    ("Esc", "Cancel, or stop"),
]


def shortcut_groups(session: Session) -> Groups:
    """With the steps of the game being played, and of no other."""
    keys, journey = session.keys, session.campaign.play.journey
    groups: Groups = defaultdict(list)
    groups[PARTY_GROUP].append((move_keys(keys), "Move one hex"))
    groups["On the map"] += *_SCROLLS[wheel.scrolling], *_ON_THE_MAP
    for name, binding in keys.bindings.items():
        playing = not binding.games or (journey and journey.game in binding.games)
        if playing and not binding.by_place and (key := keys.name(name)):
            groups[PARTY_GROUP if binding.games else binding.group].append((key, binding.label))
    return groups


def _sheet(groups: Groups) -> str:
    columns: list[list[str]] = [[] for _ in range(_COLUMNS)]
    for title, shortcuts in groups.items():
        rows = min(columns, key=len)
        rows.append(f"<tr><th colspan=2>{html.escape(title)}</th></tr>")
        rows += (
            f"<tr><td class=key>{html.escape(keys)}</td><td>{html.escape(what)}</td></tr>"
            for keys, what in shortcuts
        )
    cells = (f"<td width=25% valign=top><table>{''.join(rows)}</table></td>" for rows in columns)
    return f"<table width=100%><tr>{''.join(cells)}</tr></table>"


class ShortcutSheet(FormDialog):
    def __init__(self, parent: QWidget, session: Session, change: Callable[[], None]) -> None:
        super().__init__(parent, "Shortcuts")
        self.sheet = QTextBrowser()
        self.sheet.setAccessibleName("Shortcuts")
        self.sheet.setProperty("role", "bare")
        self.sheet.document().setDefaultStyleSheet(_STYLE.format(colours=theme.current()))
        self.sheet.setHtml(_sheet(shortcut_groups(session)))
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.resize(1120, 640)
        self._open_settings = change
        self.present(column(self.sheet), button("Change shortcuts…", self._change))

    def _change(self) -> None:
        self.reject()
        self._open_settings()
