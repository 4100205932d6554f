"""Qt's actions, menus and toolbar, made from the table of commands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenu,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QWidget,
)

from hexdesk.ui.commands.command import Command, CommandGroup, Item, Reach, Submenu
from hexdesk.ui.keyboard.bindings import Binding
from hexdesk.ui.session import Session
from hexdesk.ui.theme import set_icon
from hexdesk.ui.widgets.basics import literal

# For macOS, which moves the first three to the program's own menu. Its file dialogs can cut, copy
# and paste only through entries that Qt has recognised by their titles.
_ROLES = {
    "quit": QAction.MenuRole.QuitRole,
    "about": QAction.MenuRole.AboutRole,
    "settings": QAction.MenuRole.PreferencesRole,
    **dict.fromkeys(("cut", "copy", "paste", "select_all"), QAction.MenuRole.TextHeuristicRole),
}


class Menus(QObject):
    """Makes an action of each command, and keeps it enabled and ticked as the command says."""

    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self.window, self.session = window, session
        self.table: dict[str, list[Item]] = {}
        self.commands: dict[str, Command] = {}
        self.actions: dict[str, QAction] = {}
        self.only: frozenset[str] | None = None  # if set, all other commands are switched off
        self._optional: list[tuple[QAction, Callable[[], object]]] = []

    def build(self, table: dict[str, list[Item]]) -> None:
        """Call once, when the parts that the commands act on have been made."""
        window, self.table = self.window, table
        for title, items in table.items():
            menu = window.menuBar().addMenu(title)
            for item in items:
                if isinstance(item, Command):
                    menu.addAction(self._action(item, title.replace("&", "")))
                elif isinstance(item, CommandGroup):
                    actions = [self._action(at, title.replace("&", "")) for at in item.commands]
                    menu.addMenu(item.title).addActions(actions)
                elif item:
                    inner = menu.addMenu(item.title)
                    inner.aboutToShow.connect(partial(_fill, inner, item))
                else:
                    menu.addSeparator()
                if isinstance(item, Command | Submenu) and item.shown:
                    self._optional.append((menu.actions()[-1], item.shown))
        window.addActions(list(self.actions.values()))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._equip_active_window)

    def reaching(self, reach: Reach) -> list[QAction]:
        return [self.actions[name] for name, at in self.commands.items() if at.reach is reach]

    def _equip_active_window(self) -> None:
        """Qt lets no shortcut of another window, nor of the whole program, through to a form."""
        if window := QApplication.activeWindow():
            window.addActions(self.reaching(Reach.EVERY_WINDOW))

    def _action(self, command: Command, group: str) -> QAction:
        action = QAction(command.title, self.window)
        action.setCheckable(command.checked is not None)
        action.setAutoRepeat(command.checked is None)
        action.setMenuRole(_ROLES.get(command.id, QAction.MenuRole.NoRole))
        action.setIconVisibleInMenu(False)
        binding = Binding(command.id, group, command.title, command.keys, command.mode)
        self.session.keys.add(binding, action)
        set_icon(action, command.icon)
        action.triggered.connect(partial(self._run, command))
        self.commands[command.id], self.actions[command.id] = command, action
        return action

    def _run(self, command: Command, _checked: bool = False) -> None:
        command.run()
        self.sync()

    def sync(self) -> None:
        for action, shown in self._optional:
            action.setVisible(bool(shown()))
        for name, command in self.commands.items():
            if command.checked:
                self.actions[name].setChecked(command.checked())
            covered = self.only is not None and name not in self.only
            allowed = command.mode in (None, self.session.mode) and (
                not covered or command.reach is Reach.EVERY_WINDOW
            )
            allowed &= not (command.needs_hexes and self.session.on_plan)
            self.actions[name].setEnabled(allowed and (not command.enabled or command.enabled()))

    def add_buttons(self, toolbar: QToolBar, **captions: str) -> None:
        """One button for each command named, with its caption or only its icon."""
        for name, caption in captions.items():
            toolbar.addAction(self.actions[name])
            button = toolbar.widgetForAction(self.actions[name])
            if caption and isinstance(button, QToolButton):
                self.actions[name].setIconText(caption)
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def toolbar(self, play_tools: QWidget) -> QAction:
        """Returns the action that shows and hides the play tools."""
        self.bar = toolbar = self.window.addToolBar("Commands")
        toolbar.setMovable(False)
        toolbar.setIconSize(QSize(18, 18))
        toolbar.toggleViewAction().setVisible(False)
        self.add_buttons(toolbar, edit="Edit", play="Play")
        toolbar.addSeparator()
        self.add_buttons(toolbar, undo="", redo="", fit="")
        toolbar.addSeparator()
        holder = toolbar.addWidget(play_tools)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        toolbar.addWidget(gap)
        self.add_buttons(toolbar, confirm="Confirm")  # first, so that it shifts no other button
        self.add_buttons(toolbar, key="Key", party="", tables="", house_rules="", ask="")
        toolbar.addSeparator()
        self.add_buttons(
            toolbar, landscape="", point="", freeze="", curtain="", players="Player window"
        )
        return holder


def _fill(menu: QMenu, submenu: Submenu) -> None:
    menu.clear()
    for title, run in submenu.items():
        menu.addAction(literal(title), run)
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)
