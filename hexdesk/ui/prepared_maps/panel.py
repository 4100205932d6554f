"""The panel beneath the map in which the GM prepares maps and hands them over."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QPushButton, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_NAME
from hexdesk.campaign.parties import give_map, keep_prepared_map
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.rules.contents import id_by_name
from hexdesk.rules.words import counted, sentence
from hexdesk.sight.hextable import pack
from hexdesk.sight.prepared import PreparedMap
from hexdesk.sight.preparing import with_hexes
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.map.view import MapView
from hexdesk.ui.prepared_maps.marks import SketchPreview, draw_prepared_ground, draw_prepared_sites
from hexdesk.ui.prepared_maps.open_map import LABEL, OpenMap
from hexdesk.ui.prepared_maps.tools import (
    FalseSiteTool,
    FalseTerrainTool,
    SketchHexesTool,
    SketchSitesTool,
)
from hexdesk.ui.session import Mode, touches
from hexdesk.ui.tools.tool import Tool, brush_size
from hexdesk.ui.widgets.basics import button, column, icon_button, label, literal, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Line
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic
from hexdesk.world.world import Layer

_DRAWN = (Topic.PREPARED_MAPS, Topic.GROUND, Topic.SITES, Topic.PATHS, Topic.TERRAINS)
_SHOWN = (*_DRAWN, Topic.GRID, Topic.SETTINGS, Topic.FOCUS, Topic.PARTIES)
_NONE_YET = (
    "A prepared map is one that a party can find or buy. It is drawn as a sketch until they see "
    "for themselves, and it may lie.\n\nSelect an area and click New, or click New and brush it."
)


class PreparedMapsPanel(QWidget):
    """Lists those of the map in focus. Its tools stand in for the toolbox's while one is down."""

    dismissed = Signal()

    def __init__(self, view: MapView, toolbox: Toolbox) -> None:
        super().__init__()
        self.view, self.session, self._toolbox = view, view.session, toolbox
        self.open_map, size = OpenMap(view.session, self), brush_size()
        self._keys: list[int] = []
        self._lying = FalseTerrainTool(self.open_map, size), FalseSiteTool(self.open_map)
        tools = SketchHexesTool(self.open_map, size), SketchSitesTool(self.open_map), *self._lying
        self.tools: dict[Tool, QPushButton] = {tool: self._tool_button(tool) for tool in tools}
        self.list, self.name = QListWidget(), Line("Its name, for you alone")
        self.paths, self.common = Check("Paths"), Check("Common knowledge")
        self.summary, self.preview = label(role="muted", wrap=True), SketchPreview()
        self.give = button("Hand it over", self._hand_over, "map", primary=True)
        self._delete = icon_button("trash-2", "Delete this prepared map", self._remove)
        self._options, self._hint = row(), label(role="muted", wrap=True)
        self._none_yet = label(_NONE_YET, "muted", wrap=True)
        self._lay_out()
        for widget in dict.fromkeys(at for tool in tools for at in tool.options()):
            widget.setParent(self)
            widget.hide()
        self._soon = deferred(self, 60, self._draw_preview)
        self.list.currentRowChanged.connect(self._choose)
        self.name.edited.connect(partial(self._set, "name"))
        for line in (self.name, *(line for tool in tools for line in tool.lines)):
            line.returnPressed.connect(view.setFocus)
        self.paths.edited.connect(partial(self._set, "paths"))
        self.common.edited.connect(partial(self._set, "common"))
        self.open_map.refused.connect(self._complain)
        self.session.settled.connect(self._heard)
        self.session.replaced.connect(self.dismissed)
        toolbox.picked.connect(self._show_tool)
        view.dismissed.connect(self._put_down)
        view.underlays.append(self._draw_ground)
        view.overlays.append(self._draw_sites)

    def _tool_button(self, tool: Tool) -> QPushButton:
        made = button(tool.title, partial(self._take, tool), hint=tool.hint)
        made.setCheckable(True)
        made.setProperty("role", "compact")
        return made

    def _lay_out(self) -> None:
        self.list.setAccessibleName("Prepared maps")
        self.list.setFixedWidth(128)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.name.setMaxLength(MAX_NAME)
        self.common.setToolTip(tip("Drawn as seen, and offered to each new party. It cannot lie."))
        new = button("New", self.add, "plus", hint="Of the selected area, if there is one")
        ticks, foot = row(self.paths, self.common, None, spacing=12), row(self.summary, self.give)
        foot.setStretch(0, 1)
        fields = column(self.name, ticks, row(*self.tools.values(), spacing=3), self._options)
        editor = row(column(fields, self._hint, None, foot), self.preview, spacing=10)
        editor.setStretch(1, 1)
        self._editor = panel(editor)
        close = icon_button("x", "Close", self.dismissed.emit)
        parts = column(self.list, row(new, self._delete)), self._none_yet, self._editor
        layout = row(*parts, column(close, None), margin=8, spacing=10)
        for at in (1, 2):
            layout.setStretch(at, 1)
        self.setLayout(layout)

    def add(self) -> None:
        """Of the selected area, without its GM-only hexes."""
        campaign, world = self.session.campaign, self.session.world
        taken = {key: at.name for key, at in campaign.prepared_maps.items()}
        name = next(at for n in count(1) if id_by_name(taken, at := f"Found map {n}") is None)
        cells = self._toolbox.selection.cells
        cells = cells[
            (world.layers[Layer.GM_ONLY].take(cells) == 0) & (self.session.mode is Mode.EDIT)
        ]
        try:
            prepared = PreparedMap(name=name, map=world.id)
            prepared = with_hexes(prepared, world, pack(*world.grid.hexes(cells)))
            key = campaign.prepared_maps.next_id()
            campaign.edit(LABEL, [keep_prepared_map(campaign, None, prepared)])
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self.open_map.key = key
        self._toolbox.selection.choose_none()
        self.refresh()
        self._pick(next(iter(self.tools)))
        self.name.setFocus()
        self.name.selectAll()

    def _remove(self) -> None:
        campaign = self.session.campaign
        campaign.edit("delete a prepared map", [campaign.prepared_maps.remove(self.open_map.key)])

    def _hand_over(self) -> None:
        campaign = self.session.campaign
        give_map(campaign, self.open_map.key)
        self.summary.setText(f"{campaign.party_names[campaign.party_id]} now has this map.")

    def _set(self, field: str) -> None:
        value = getattr(self, field).get()
        self.open_map.change(lambda at: at.but(**{field: value}), field * (field == "name"))
        self.session.campaign.commit()

    def _complain(self, refusal: str) -> None:
        (self.summary if self.open_map.prepared else self._none_yet).setText(sentence(refusal))

    def _choose(self, at: int) -> None:
        self.open_map.key = self._keys[at]
        self.refresh()

    def _heard(self, changes: Sequence[Change]) -> None:
        if self.session.on_plan:
            self.dismissed.emit()
        elif self.isVisible() and touches(changes, *_SHOWN):
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._put_down()
        self.view.update()

    def refresh(self) -> None:
        campaign = self.session.campaign
        maps = campaign.prepared_maps.ordered().items()
        names = {key: at.name for key, at in maps if at.map == campaign.map_id}
        self._keys = list(names)
        if self.open_map.key not in names:
            self.open_map.key = max(names, default=0)
        prepared = self.open_map.prepared
        with QSignalBlocker(self.list):
            if [self.list.item(at).text() for at in range(self.list.count())] != [*names.values()]:
                self.list.clear()
                self.list.addItems(list(names.values()))
            self.list.setCurrentRow(self._keys.index(self.open_map.key) if prepared else -1)
        self._none_yet.setText(_NONE_YET)
        self._none_yet.setVisible(not prepared)
        self._editor.setVisible(bool(prepared))
        self._delete.setEnabled(bool(prepared))
        if prepared:
            self._describe(prepared)
        if not (prepared and self.tools.get(self.view.tool, self).isEnabled()):
            self._put_down()
        self._show_tool()
        self.view.update()

    def _describe(self, prepared: PreparedMap) -> None:
        campaign = self.session.campaign
        if self.name.get().split() != prepared.name.split():  # a space just typed stays
            self.name.put(prepared.name)
        self.paths.put(prepared.paths or prepared.common)
        self.paths.setEnabled(not prepared.common)
        self.common.put(prepared.common)
        self.common.setEnabled(not prepared.lies)
        for tool in self._lying:
            self.tools[tool].setEnabled(not prepared.common)
        lies = (
            len(prepared.false_terrains().keys),
            len({*prepared.false_sites, *prepared.misplaced}),
        )
        sizes = len(prepared.ground(campaign.world)[0]), len(prepared.marks(campaign.world))
        self.summary.setText(
            "\n".join(
                counted(size, *words) + f" ({false:,} false)" * bool(false)
                for size, false, words in zip(
                    sizes, lies, (("hex", "hexes"), ("site",)), strict=True
                )
            )
        )
        party, mode = campaign.party_names[campaign.party_id], Qt.TextElideMode.ElideRight
        whom = f"to {self.fontMetrics().elidedText(party, mode, 90)}"
        self.give.setText(literal(f"Hand it {whom if len(campaign.parties) > 1 else 'over'}"))
        self._soon.start()

    def _draw_preview(self) -> None:
        if prepared := self.open_map.prepared:
            self.preview.show_map(self.session.world, prepared)

    def _take(self, tool: Tool) -> None:
        if self.view.tool is tool:
            self._put_down()
        else:
            self._pick(tool)
            for line in tool.lines:  # or the name typed next would be taken for the tools' keys
                line.setFocus()
                line.selectAll()

    def _pick(self, tool: Tool) -> None:
        self._toolbox.pick(self._toolbox.select)
        self.view.set_tool(tool)
        self._show_tool()

    def _put_down(self) -> None:
        if self.view.tool in self.tools:
            self._toolbox.pick(self._toolbox.select)

    def _show_tool(self) -> None:
        in_hand = self.view.tool if self.view.tool in self.tools else None
        for tool, made in self.tools.items():
            made.setChecked(tool is in_hand)
        wanted = in_hand.options() if in_hand else []
        for widget in wanted:
            if self._options.indexOf(widget) < 0:
                self._options.addWidget(widget)
        for at in range(self._options.count()):
            widget = self._options.itemAt(at).widget()
            widget.setVisible(widget in wanted)
        self._hint.setText(in_hand.hint if in_hand else "")

    def _draw_ground(self, overlay: Overlay) -> None:
        if self.isVisible() and (prepared := self.open_map.prepared):
            draw_prepared_ground(overlay, self.session.world, prepared)

    def _draw_sites(self, overlay: Overlay) -> None:
        if self.isVisible() and (prepared := self.open_map.prepared):
            draw_prepared_sites(overlay, self.session.world, prepared)
