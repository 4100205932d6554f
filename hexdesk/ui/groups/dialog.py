"""A map's named layers. Each change shows at once, and is one undo step."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_NAME
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.words import sentence
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.widgets.basics import (
    button,
    clear,
    column,
    heading,
    icon_button,
    label,
    panel,
    scrolling,
    tip,
)
from hexdesk.ui.widgets.fields import Check, Line
from hexdesk.world.changes import Edit
from hexdesk.world.grouping import add_group, grouped_stores

_ABOUT = (
    "A layer holds stamps, labels and paths: choose it in their tools. Hide for me clears your own "
    "view and exports. Only GM-only keeps it from the players."
)
_SWITCHES = {
    "hidden": ("Hide for me", "From your view and the GM's exports. The players still see it."),
    "locked": ("Locked", "No tool picks or changes what it holds"),
    "gm_only": ("GM-only", "All that it holds is kept from the players and the public version"),
}


class GroupsDialog(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Your layers")
        self._campaign, self._world = campaign, campaign.world
        self.rows: dict[int, dict[str, Line | Check]] = {}
        self._grid = QGridLayout()
        self._grid.setColumnStretch(0, 1)
        self._grid.setHorizontalSpacing(14)
        self._list()
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.resize(560, 340)
        self.present(
            column(label(_ABOUT, "muted", wrap=True), scrolling(panel(column(self._grid, None)))),
            button("Add a layer", self._add, "plus"),
        )

    def _list(self) -> None:
        clear(self._grid)
        self.rows, world = {}, self._world
        held = Counter(at.group for store in grouped_stores(world) for at in store.values())
        titles = "Name", "Holds", *(title for title, _ in _SWITCHES.values())
        for at, title in enumerate(titles if world.groups else ()):
            self._grid.addWidget(heading(title), 0, at)
        for line, key in enumerate(world.groups.ordered(), 1):
            name, *switches = self._fields(key)
            remove = icon_button(
                "trash-2", "Delete the layer, but keep what it holds", partial(self._remove, key)
            )
            self._grid.addWidget(name, line, 0)
            for at, widget in enumerate((label(f"{held[key]:,}", "muted"), *switches, remove), 1):
                self._grid.addWidget(widget, line, at, Qt.AlignmentFlag.AlignCenter)

    def _fields(self, key: int) -> list[Line | Check]:
        name = Line("Name")
        name.setMaxLength(MAX_NAME)
        fields = self.rows[key] = {"name": name}
        for field, (title, hint) in _SWITCHES.items():
            check = fields[field] = Check()
            check.setAccessibleName(title)
            check.setToolTip(tip(hint))
        for field, widget in fields.items():
            widget.put(getattr(self._world.groups[key], field))
            widget.edited.connect(partial(self._write, key, field))
        return list(fields.values())

    def _write(self, key: int, field: str) -> None:
        groups = self._world.groups
        edit = groups.put(key, groups[key].but(**{field: self.rows[key][field].get()}))
        if not self._edit("edit layer", edit, ("layer", key) if field == "name" else None):
            self.rows[key][field].put(getattr(groups[key], field))

    def _edit(self, name: str, edit: Edit, merge_key: Hashable = None) -> bool:
        """It may change all that a layer holds. False if the GM cancels."""
        with suppress(Cancelled), changing(self, "Changing the layer…"):
            self._campaign.edit(name, [edit], merge_key)
            return True
        return False

    def _add(self) -> None:
        taken, key = {at.name for at in self._world.groups.values()}, self._world.groups.next_id()
        name = next(name for at in count(1) if (name := f"Layer {at}") not in taken)
        try:
            self._campaign.edit("add layer", [add_group(self._world, name)])
        except Refusal as refusal:
            self.complaint.setText(sentence(str(refusal)))
        else:
            self._list()
            field = self.rows[key]["name"]
            field.show()
            field.setFocus(Qt.FocusReason.TabFocusReason)  # which selects its text

    def _remove(self, key: int) -> None:
        self._edit("delete layer", self._world.groups.remove(key))
        self.complaint.clear()
        self._list()
