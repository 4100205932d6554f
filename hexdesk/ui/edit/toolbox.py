"""The tools of both modes: which one is in hand, and the panels that offer them."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QAbstractItemView, QGridLayout, QToolButton, QWidget

from hexdesk.grid.grid import Box
from hexdesk.ui.commands.menus import Menus
from hexdesk.ui.edit.selection_panel import SelectionPanel, action_button
from hexdesk.ui.keyboard.bindings import Binding
from hexdesk.ui.map.view import MapView
from hexdesk.ui.movers.tool import MoverTool
from hexdesk.ui.session import Mode
from hexdesk.ui.stamps.tool import StampTool
from hexdesk.ui.theme import set_icon
from hexdesk.ui.tools.area import AreaTool, LassoTool, RectangleTool, SameTerrainTool
from hexdesk.ui.tools.edge import BorderTool, CliffTool
from hexdesk.ui.tools.elevation import ElevationTool
from hexdesk.ui.tools.eraser import EraserTool
from hexdesk.ui.tools.eyedropper import EyedropperTool
from hexdesk.ui.tools.fog import FrameTool, HideTool, RevealTool, RumourTool
from hexdesk.ui.tools.label import LabelTool
from hexdesk.ui.tools.line import LineTool
from hexdesk.ui.tools.palettes import TerrainPalette
from hexdesk.ui.tools.path import RiverTool, RoadTool
from hexdesk.ui.tools.region import RealmTool, RegionTool
from hexdesk.ui.tools.ruler import RulerTool
from hexdesk.ui.tools.select import SelectTool
from hexdesk.ui.tools.selection import Selection
from hexdesk.ui.tools.site import SiteTool
from hexdesk.ui.tools.terrain import BrushTool, FillTool
from hexdesk.ui.tools.tool import Tool, brush_size
from hexdesk.ui.tools.tool_palette import ToolPalette
from hexdesk.ui.widgets.basics import column, label, panel, row

_TOOLS_IN_A_ROW = 6


class Toolbox(QObject):
    picked = Signal()
    step_wanted = Signal(object)

    def __init__(
        self, parent: QWidget, view: MapView, menus: Menus, framed: Callable[[Box], None]
    ) -> None:
        super().__init__(parent)
        self.session = session = view.session
        self._view, self._menus = view, menus
        size, fog_size, self.palette = brush_size(), brush_size(), TerrainPalette(session)
        self._size = size
        self.select = SelectTool(session)
        self.tool: Tool = self.select
        self._usual: Tool = self.tool  # on a plan, the one that `tool` stands in for
        self.selection = selection = Selection(session, self)
        self._selection_panel = SelectionPanel(selection)
        area_options = self._selection_panel, self.palette
        self._rectangle, ruler = RectangleTool(selection, *area_options), RulerTool(session)
        self._painter: Tool = BrushTool(session, size, self.palette)  # the last to use the palette
        self.mover = MoverTool(view)
        self.tools: dict[Mode, list[Tool]] = {
            Mode.EDIT: [
                self.select,
                self._rectangle,
                LassoTool(selection, *area_options),
                SameTerrainTool(selection, *area_options),
                EyedropperTool(session, self.palette, lambda: self.pick(self._painter)),
                ruler,
                self._painter,
                LineTool(session, size, self.palette),
                FillTool(session, self.palette),
                ElevationTool(session, size),
                RegionTool(session, size),
                RealmTool(session, size),
                EraserTool(session, size),
                RoadTool(session),
                RiverTool(session),
                CliffTool(session),
                BorderTool(session),
                SiteTool(session),
                LabelTool(session, view.texts_in),
                StampTool(view, selection.told.emit),
                self.mover,
            ],
            Mode.PLAY: [
                self.select,
                RevealTool(session, fog_size),
                HideTool(session, fog_size),
                RumourTool(session, view),
                FrameTool(session, framed),
                self.mover,
                ruler,
            ],
        }
        self._group = group = QActionGroup(self)
        self._on_plan = False
        self._plan_actions: dict[Tool, QAction] = {}
        every = dict.fromkeys(tool for tools in self.tools.values() for tool in tools)
        self.actions = {tool: self._action(tool, group) for tool in every}
        parent.addActions(list(self.actions.values()))

        self._title, self._key = label(role="heading"), label(role="heading")
        self._hint = label(role="muted", wrap=True)
        self._options = {Mode.EDIT: column(), Mode.PLAY: row()}
        self._shown: list[QWidget] = []
        title = row(self._title, None, self._key)
        self._for_hexes = {
            Mode.EDIT: panel(self._grid()),
            Mode.PLAY: panel(row(*map(self._button, self.tools[Mode.PLAY]), spacing=2)),
        }
        self._for_plans = {mode: panel(row(spacing=2)) for mode in Mode}
        tools = {mode: (self._for_hexes[mode], self._for_plans[mode]) for mode in Mode}
        self._column = column(
            *tools[Mode.EDIT], title, self._options[Mode.EDIT], self._hint, None, margin=8
        )
        self.edit_panel = panel(self._column)
        self.edit_panel.setFixedWidth(204)
        self.play_strip = panel(row(*tools[Mode.PLAY], self._options[Mode.PLAY], spacing=2))
        session.map_shown.connect(self._follow_map)
        session.mode_changed.connect(self._follow_mode)
        session.keys.changed.connect(self._name_key)
        for signal in (selection.changed, session.selected, view.tool_used):
            signal.connect(self._follow_selection)
        session.selected.connect(self._leave_area)
        view.underlays.append(selection.draw)
        view.dismissed.connect(self._dismiss)
        for tool in self.tools[Mode.EDIT]:
            for line in tool.lines:
                line.returnPressed.connect(view.setFocus)

    def _action(self, tool: Tool, group: QActionGroup) -> QAction:
        action = QAction(tool.title, group)
        action.setCheckable(True)
        modes = [mode for mode, tools in self.tools.items() if tool in tools]
        only = modes[0] if len(modes) == 1 else None
        heading = f"{only.capitalize()} tools" if only else "Tools of both modes"
        binding = Binding(tool.binding, heading, tool.title, (tool.key,), only)
        self.session.keys.add(binding, action, f"{tool.title}. {tool.hint}")
        action.triggered.connect(partial(self._triggered, tool))
        return action

    def _triggered(self, tool: Tool, _checked: bool = False) -> None:
        self.pick(tool)

    def _button(self, tool: Tool) -> QToolButton:
        made = QToolButton()
        made.setDefaultAction(self.actions[tool])
        made.setIconSize(QSize(18, 18))
        return made

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(1)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, tool in enumerate(self.tools[Mode.EDIT]):
            grid.addWidget(action_button(self.actions[tool]), *divmod(at, _TOOLS_IN_A_ROW))
        return grid

    def _follow_selection(self) -> None:
        self._menus.sync()
        self._view.update()

    def _leave_area(self) -> None:
        """Once the GM has turned to one hex, Delete must not wipe an area somewhere else."""
        if self.tool is self.select or isinstance(self.tool, SiteTool):
            self.selection.choose_none()

    def step_brush(self, steps: int) -> None:
        at = self._size.currentIndex() + steps
        self._size.setCurrentIndex(min(max(at, 0), self._size.count() - 1))
        self._view.update()

    def _dismiss(self) -> None:
        if self.session.mode is Mode.EDIT:
            self.selection.choose_none()
            if self.tool is self.select or self._on_plan:
                self.session.select(None)
        else:  # at the table, a forgotten brush would reveal the next hex that the GM reads
            self.pick(self.select)

    def paste(self) -> None:
        self.pick(self.tool if isinstance(self.tool, AreaTool) else self._rectangle)
        self._view.setFocus()
        self.selection.begin_paste()

    @cached_property
    def _stand_ins(self) -> dict[Tool, Tool]:
        """Made, with their buttons, for the first plan."""
        from hexdesk.ui.plans.tools import stand_ins

        told, wanted = self.selection.told.emit, self.step_wanted.emit
        made = stand_ins(self._view, self.actions, told, wanted)
        for usual, tool in made.items():
            action = self._plan_actions[usual] = QAction(tool.title, self._group)
            action.setCheckable(True)
            action.triggered.connect(partial(self._triggered, usual))
            set_icon(action, tool.icon)
            self.session.keys.keep_tip(action, f"{tool.title}. {tool.hint}", usual.binding)
            for mode in (mode for mode in Mode if usual in self.tools[mode]):
                self._for_plans[mode].layout().addWidget(action_button(action))
            for widget in tool.options():
                widget.setParent(self.edit_panel)
                widget.hide()  # or it would appear with the panel, if that is hidden now
            for line in tool.lines:
                line.returnPressed.connect(self._view.setFocus)
        return made

    def _follow_map(self) -> None:
        if self._on_plan != self.session.on_plan:
            self._follow_mode()

    def _follow_mode(self) -> None:
        on_plan = self._on_plan = self.session.on_plan
        for tool, action in self.actions.items():
            has_use = not on_plan or tool in self._stand_ins
            action.setEnabled(has_use and tool in self.tools[self.session.mode])
        for mode in Mode:
            self._for_hexes[mode].setVisible(not on_plan)
            self._for_plans[mode].setVisible(on_plan)
        for tool in self.tools[self.session.mode]:  # the other mode's icons can wait
            set_icon(self.actions[tool], tool.icon)
        self.pick(self.select)

    def _focus_map(self) -> None:
        self._view.setFocus()

    def _name_key(self) -> None:
        key = self.session.keys.name(self._usual.binding)
        self._key.setText(f"SHORTCUT {key}" if key else "")

    def pick(self, tool: Tool) -> None:
        if self.session.on_plan:
            self._usual = tool if tool in self._stand_ins else self.select
            self._plan_actions[self._usual].setChecked(True)
            self.tool = tool = self._stand_ins[self._usual]
        else:
            self.tool = self._usual = tool
            self.actions[tool].setChecked(True)
        for widget in self._shown:
            widget.hide()
        layout, self._shown = self._options[self.session.mode], tool.options()
        for at, widget in enumerate(self._shown):
            layout.removeWidget(widget)
            layout.insertWidget(at, widget)
            widget.show()
            if isinstance(widget, ToolPalette):
                widget.searched.connect(self._focus_map, Qt.ConnectionType.UniqueConnection)
        if self.palette in self._shown and not isinstance(tool, EyedropperTool):
            self._painter = tool
        if self._selection_panel in self._shown:
            self._selection_panel.offer(self._menus.actions)
        has_list = any(
            isinstance(widget, (QAbstractItemView, ToolPalette)) for widget in self._shown
        )
        self._column.setStretchFactor(self._options[Mode.EDIT], 1000 * has_list)
        self._title.setText(tool.title.upper())
        self._name_key()
        self._hint.setText(tool.hint)
        self._hint.setVisible(not has_list)
        self.mover.set_in_hand(tool is self.mover)
        self.picked.emit()
