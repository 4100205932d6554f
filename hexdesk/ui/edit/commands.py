"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit, QWidget

from hexdesk.ui.commands.command import Command, Item, Reach
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.map.view import MapView
from hexdesk.ui.session import Mode, Session


def edit_commands(parent: QWidget, toolbox: Toolbox, view: MapView) -> list[Item]:
    session = toolbox.session

    def undo() -> None:
        (view.cancel_gesture if session.dragging else session.campaign.undo)()

    def redo() -> None:
        if not session.dragging:
            session.campaign.redo()

    def mode(to: Mode, key: str, icon: str) -> Command:
        switch = partial(session.set_mode, to)
        return Command(
            to, f"{to.capitalize()} mode", switch, (key,), icon, lambda: session.mode is to
        )

    def brush(name: str, title: str, steps: int, key: str) -> Command:
        resize = partial(toolbox.step_brush, steps)
        return Command(name, title, resize, (key,), mode=Mode.EDIT)

    return [
        Command(
            "undo",
            "Undo",
            undo,
            ("Ctrl+Z",),
            "undo-2",
            enabled=lambda: bool(session.campaign.history.done),
            reach=Reach.PLAYER_WINDOW_TOO,
        ),
        Command(
            "redo",
            "Redo",
            redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            "redo-2",
            enabled=lambda: bool(session.campaign.history.undone),
            reach=Reach.PLAYER_WINDOW_TOO,
        ),
        None,
        *_selection_commands(parent, toolbox),
        None,
        brush("larger_brush", "Larger brush", 1, "]"),
        brush("smaller_brush", "Smaller brush", -1, "["),
        None,
        mode(Mode.EDIT, "Ctrl+1", "pencil"),
        mode(Mode.PLAY, "Ctrl+2", "play"),
    ]


def _selection_commands(parent: QWidget, toolbox: Toolbox) -> list[Item]:
    session, selection = toolbox.session, toolbox.selection

    def command(
        name: str,
        title: str,
        run: Callable[[], object],
        *keys: str,
        icon: str = "",
        needs: Callable[[], object] = lambda: selection.shape,
    ) -> Command:
        def between_drags() -> None:
            if not session.dragging:
                run()

        return Command(
            name,
            title,
            between_drags,
            keys,
            icon,
            enabled=lambda: bool(needs()),
            mode=Mode.EDIT,
            needs_hexes=name != "delete",
        )

    def always() -> bool:
        return True

    def copy() -> None:
        (text.copy if (text := _text_being_read()) else selection.copy)()

    def select_all() -> None:
        (text.selectAll if (text := _text_being_read()) else selection.choose_all)()

    def delete() -> None:
        (toolbox.tool.delete if toolbox.tool.holds_something else selection.delete)()

    def fill() -> None:
        selection.fill(toolbox.palette.paint)

    def generate() -> None:
        from hexdesk.ui.map_setup.generate import GenerateIntoDialog

        GenerateIntoDialog(parent, session.campaign, selection.cells)

    def stock() -> None:
        if not loaded(parent, "hexdesk.ui.stocking.dialog"):
            return
        from hexdesk.ui.stocking.dialog import StockDialog

        cells = selection.cells if selection.shape else None
        StockDialog(parent, session.campaign, cells).told.connect(selection.told)

    def stock_tables() -> None:
        if not loaded(parent, "hexdesk.ui.stocking.tables"):
            return
        from hexdesk.ui.stocking.tables import StockTablesDialog

        StockTablesDialog(parent, session.campaign)

    def scatter() -> None:
        if not selection.scatter():
            selection.told.emit("No site to scatter: settlements and sites in sextants stay put.")

    return [
        command("cut", "Cut", selection.cut, "Ctrl+X", icon="scissors"),
        command("copy", "Copy", copy, "Ctrl+C", icon="copy"),
        command(
            "paste",
            "Paste",
            toolbox.paste,
            "Ctrl+V",
            icon="clipboard-paste",
            needs=lambda: selection.clipboard,
        ),
        command(
            "delete",
            "Delete",
            delete,
            "Del",
            "Backspace",
            icon="trash-2",
            needs=lambda: selection.shape or toolbox.tool.holds_something,
        ),
        None,
        command("select_all", "Select all", select_all, "Ctrl+A", needs=always),
        command("select_none", "Select none", selection.choose_none, "Ctrl+Shift+A"),
        None,
        command(
            "fill_selection", "Fill with the chosen terrain", fill, "Shift+G", icon="paint-bucket"
        ),
        command("generate_into", "Generate in the selection…", generate, icon="sparkles"),
        command("stock", "Stock with sites and people…", stock, icon="dices", needs=always),
        command("stock_tables", "Stocking tables…", stock_tables, needs=always),
        command("scatter", "Scatter sites over sextants", scatter, needs=always),
    ]


def settings_command(parent: QWidget, session: Session, settings: QSettings) -> Command:
    def ask() -> None:
        from hexdesk.ui.settings.form import SettingsDialog

        SettingsDialog(parent, session.keys, settings)

    hint = "Change any shortcut or key, and what the wheel and the touchpad do"
    return Command("settings", "Settings…", ask, ("Ctrl+,",), hint=hint)


def _text_being_read() -> QTextEdit | QPlainTextEdit | None:
    """Qt keeps a window's shortcuts away from text that can be edited, but not from other text."""
    focus = QApplication.focusWidget()
    return focus if isinstance(focus, QTextEdit | QPlainTextEdit) and focus.isReadOnly() else None
