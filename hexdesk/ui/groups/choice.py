"""The row of a tool's options that says which layer a thing lies in."""

from PySide6.QtWidgets import QWidget

from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import form
from hexdesk.ui.widgets.fields import Choice


class GroupChoice(QWidget):
    """It has no height on a map without layers, and offers none that is hidden or locked."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.choice = session, Choice()
        self._rows = form(("Layer", self.choice))
        self.setLayout(self._rows)
        self._offered: dict[int, str] = {}
        session.settled.connect(self._follow)
        session.map_shown.connect(self._open)
        self._open()

    def _open(self) -> None:
        """The same id is another layer on another map."""
        self.choice.put(0)
        self._follow()

    def _follow(self) -> None:
        groups = self._session.world.groups.ordered()
        names = {key: at.name for key, at in groups.items() if not (at.hidden or at.locked)}
        if (offered := {0: "None"} | names) != self._offered:
            self._offered = offered
            self.choice.offer(offered)
        self._rows.setRowVisible(0, bool(groups))
