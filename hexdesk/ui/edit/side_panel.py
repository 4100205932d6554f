"""The panel beside the map in Edit mode."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hexdesk.ui.edit.overview import Overview
from hexdesk.ui.plans.overview import PlanOverview
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import column, panel, scrolling

if TYPE_CHECKING:
    from hexdesk.ui.edit.inspector import Inspector


class SidePanel(QWidget):
    """Shows the inspector while a hex or a pin is selected, and otherwise an overview."""

    command_wanted = Signal(str)

    def __init__(self, session: Session, inspector: Callable[[], "Inspector"]) -> None:
        """The inspector is not asked for until something is selected."""
        super().__init__()
        self._session, self._inspector = session, inspector
        self.overview, self.plan_overview = Overview(session), PlanOverview(session)
        self._parts = column(self.overview, self.plan_overview, None, margin=10)
        self._shown: Inspector | Overview | PlanOverview = self.overview
        self.plan_overview.hide()
        self.setLayout(column(scrolling(panel(self._parts))))
        for part in (self.overview, self.plan_overview):
            part.command_wanted.connect(self.command_wanted)
        session.selected.connect(self.refresh)
        session.settled.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session, wanted = self._session, self._shown
        if session.hex and (not session.on_plan or session.world.sites.at(session.hex)):
            wanted = self._inspector()
        else:
            wanted = self.plan_overview if session.on_plan else self.overview
        if wanted is not self._shown:
            self._shown.hide()
            self._parts.insertWidget(0, wanted)
            wanted.show()
            self._shown = wanted
        wanted.refresh()
