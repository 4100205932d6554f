"""Tells the GM, over the map, that the players' picture is curtained or frozen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from hexdesk.ui.map.view import MapView
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.widgets.basics import button, label, literal, row

_MARGIN_PX = 10


class Notice(QFrame):
    def __init__(self, projector: Projector, view: MapView) -> None:
        super().__init__(view)
        self._projector, self._view = projector, view
        self.text, self._end = label(), button("", self._carry_on)
        self.setProperty("role", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setLayout(row(self.text, self._end, spacing=10))
        self.layout().setContentsMargins(12, 4, 4, 4)
        self.hide()
        projector.switched.connect(self._follow)
        view.resized.connect(self._follow)
        view.session.keys.changed.connect(self._follow)

    def _follow(self) -> None:
        curtained = self._projector.curtained
        self.setVisible(curtained or self._projector.frozen)
        if not self.isHidden():
            self.text.setText(f"The players' map is {'curtained' if curtained else 'frozen'}.")
            way_out = ("Lift the curtain", "curtain") if curtained else ("Unfreeze", "freeze")
            self._end.setText(literal(self._view.session.keys.caption(*way_out)))
            self.adjustSize()
            spare = self._view.size() - self.size()
            self.move(spare.width() - _MARGIN_PX, spare.height() - _MARGIN_PX)

    def _carry_on(self) -> None:
        if self._projector.curtained:
            self._projector.set_curtain(False)
        else:
            self._projector.set_frozen(False)
