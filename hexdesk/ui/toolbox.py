"""The tools of both modes: which one is in hand, and the panels that offer them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QAbstractItemView, QGridLayout, QSizePolicy, QToolButton, QWidget

from hexdesk.grid.grid import Box
from hexdesk.ui.edit.palettes import TerrainPalette
from hexdesk.ui.session import Mode, Session
from hexdesk.ui.theme import set_icon
from hexdesk.ui.tools.elevation import ElevationTool
from hexdesk.ui.tools.eraser import EraserTool
from hexdesk.ui.tools.fog import FrameTool, HideTool, RevealTool, RumourTool
from hexdesk.ui.tools.path import RiverTool, RoadTool
from hexdesk.ui.tools.region import RegionTool
from hexdesk.ui.tools.select import SelectTool
from hexdesk.ui.tools.site import SiteTool
from hexdesk.ui.tools.terrain import BrushTool, FillTool
from hexdesk.ui.tools.tool import Tool, brush_size
from hexdesk.ui.widgets.basics import column, label, panel, row, tip


class Toolbox(QObject):
    picked = Signal()

    def __init__(self, session: Session, window: QWidget, framed: Callable[[Box], None]) -> None:
        super().__init__(window)
        self.session = session
        size, fog_size, self.palette = brush_size(), brush_size(), TerrainPalette(session)
        self.select = SelectTool(session)
        self.tool: Tool = self.select
        self.tools: dict[Mode, list[Tool]] = {
            Mode.EDIT: [
                self.select,
                BrushTool(session, size, self.palette),
                FillTool(session, self.palette),
                EraserTool(session, size),
                ElevationTool(session, size),
                SiteTool(session),
                RoadTool(session),
                RiverTool(session),
                RegionTool(session, size),
            ],
            Mode.PLAY: [
                self.select,
                RevealTool(session, fog_size),
                HideTool(session, fog_size),
                RumourTool(session),
                FrameTool(session, framed),
            ],
        }
        group = QActionGroup(self)
        every = dict.fromkeys(tool for tools in self.tools.values() for tool in tools)
        self.actions = {tool: self._action(tool, group) for tool in every}
        window.addActions(list(self.actions.values()))

        self._hint = label(role="muted", wrap=True)
        self._options = {Mode.EDIT: column(), Mode.PLAY: row()}
        self._shown: list[QWidget] = []
        self._column = column(self._grid(), self._hint, self._options[Mode.EDIT], None, margin=8)
        self.edit_panel = panel(self._column)
        self.edit_panel.setFixedWidth(204)
        buttons = map(self._button, self.tools[Mode.PLAY])
        self.play_strip = panel(row(*buttons, self._options[Mode.PLAY], spacing=2))
        session.mode_changed.connect(self._follow_mode)

    def _action(self, tool: Tool, group: QActionGroup) -> QAction:
        action = QAction(tool.title, group)
        action.setCheckable(True)
        action.setShortcut(tool.key)
        action.setToolTip(tip(f"{tool.title}. {tool.hint}", tool.key))
        set_icon(action, tool.icon)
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
        grid.setSpacing(2)
        for at, tool in enumerate(self.tools[Mode.EDIT]):
            made = self._button(tool)
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(made, at // 3, at % 3)
        return grid

    def _follow_mode(self) -> None:
        for tool, action in self.actions.items():
            action.setEnabled(tool in self.tools[self.session.mode])
        self.pick(self.select)

    def pick(self, tool: Tool) -> None:
        self.tool = tool
        self.actions[tool].setChecked(True)
        for widget in self._shown:
            widget.hide()
        layout, self._shown = self._options[self.session.mode], tool.options()
        for at, widget in enumerate(self._shown):
            layout.removeWidget(widget)
            layout.insertWidget(at, widget)
            widget.show()
        has_list = any(isinstance(widget, QAbstractItemView) for widget in self._shown)
        self._column.setStretchFactor(self._options[Mode.EDIT], 1000 * has_list)
        self._hint.setText(tool.hint)
        self._hint.setVisible(not has_list)
        self.picked.emit()
