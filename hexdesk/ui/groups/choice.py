"""The row of an editor that says which layer a thing lies in."""

from typing import Any, Self

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout

from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import label
from hexdesk.ui.widgets.fields import Check, Choice
from hexdesk.world.groups import Group
from hexdesk.world.world import World


class GroupChoice(Choice):
    """Adds itself to a form, and shows only on a map with layers. It offers the editable ones.

    It holds the editor's `gm_only` box ticked while a layer that is GM-only is chosen.
    """

    def __init__(self, rows: QFormLayout, gm_only: Check) -> None:
        super().__init__({0: "None"})
        self._rows, self._gm_only = rows, gm_only
        self._groups: dict[int, Group] = {}
        self.setAccessibleName("Layer")
        rows.addRow(label("Layer"), self)
        self.set_relevant(True)
        self.currentIndexChanged.connect(self._hold_secret)

    def following(self, session: Session) -> Self:
        self._session = session
        session.settled.connect(self._follow)
        session.map_shown.connect(self._open)
        self._follow()
        return self

    def _open(self) -> None:
        """The same id is another layer on another map."""
        self.put(0)
        self._follow()

    def _follow(self) -> None:
        self.offer_groups(self._session.world)

    def set_relevant(self, relevant: bool) -> None:
        """For an editor that also shows things which lie in no layer."""
        self._relevant = relevant
        self._rows.setRowVisible(self, relevant and bool(self._groups))

    def offer_groups(self, world: World) -> None:
        if (groups := world.groups.ordered()) != self._groups:
            self._groups = groups
            names = {key: at.name for key, at in groups.items() if not (at.hidden or at.locked)}
            with QSignalBlocker(self):
                self.offer({0: "None"} | names)
            self._hold_secret()
            self.set_relevant(self._relevant)

    @property
    def _is_secret(self) -> bool:
        group = self._groups.get(self.get())
        return group is not None and group.gm_only

    def _hold_secret(self) -> None:
        self._gm_only.setEnabled(not self._is_secret)
        if self._is_secret:
            self._gm_only.put(True)

    def values(self) -> dict[str, Any]:
        """For a new thing. In a GM-only layer, it is secret only for as long as that is."""
        secrecy = {"gm_only": self._gm_only.get(), "secret_by_group": self._is_secret}
        return {"group": self.get(), **secrecy}
