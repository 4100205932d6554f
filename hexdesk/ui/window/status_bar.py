"""The line at the foot of the window: how to use the tool, and what is under the pointer."""

from PySide6.QtWidgets import QStatusBar

from hexdesk.rules.words import ground
from hexdesk.ui.map.view import MapView
from hexdesk.ui.widgets.basics import label
from hexdesk.world.links import Spot
from hexdesk.world.maps import refinements


class StatusBar(QStatusBar):
    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view = view
        self.hint, self.under_pointer = label(role="muted"), label()
        for part, stretch in ((self.hint, 3), (self.under_pointer, 0)):
            part.setMinimumWidth(1)
            part.setContentsMargins(6, 0, 12, 0)
            self.addWidget(part, stretch)
        self.setSizeGripEnabled(False)
        view.hovered.connect(self._describe_pointer)
        view.tool_taken.connect(self._describe_tool)

    def _describe_tool(self) -> None:
        self.hint.setText(self._view.tool.hint)

    def _describe_pointer(self) -> None:
        session, pointer, words = self._view.session, self._view.pointer, ""
        campaign, world = session.campaign, session.world
        if pointer and not session.on_plan and world.grid.contains(place := pointer.hex):
            part = f"sextant {pointer.sextant}" if pointer.sextant else "centre"
            feet = world.elevation_at(place)
            words = f"{world.grid.number(place)}, {part} · {ground(world, place)} · {feet:,} ft"
            for detail, parent in refinements(campaign.maps, world.id)[:1]:
                words += f" · in {campaign.number_of(Spot(detail.parent_hex(place), map=parent))}"
        self.under_pointer.setText(words)
