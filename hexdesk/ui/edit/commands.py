"""The Edit menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit

from hexdesk.ui.commands.command import Command, Item, Reach
from hexdesk.ui.session import Mode

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


def edit_commands(window: "MainWindow") -> list[Item]:
    session = window.session

    def mode(to: Mode, key: str, icon: str) -> Command:
        switch = partial(session.set_mode, to)
        return Command(
            to, f"{to.capitalize()} mode", switch, (key,), icon, lambda: session.mode is to
        )

    def brush(name: str, title: str, steps: int, key: str) -> Command:
        resize = partial(window.toolbox.step_brush, steps)
        return Command(name, title, resize, (key,), mode=Mode.EDIT)

    return [
        Command(
            "undo",
            "Undo",
            window.undo,
            ("Ctrl+Z",),
            "undo-2",
            enabled=lambda: bool(session.campaign.history.done),
            reach=Reach.PLAYER_WINDOW_TOO,
        ),
        Command(
            "redo",
            "Redo",
            window.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            "redo-2",
            enabled=lambda: bool(session.campaign.history.undone),
            reach=Reach.PLAYER_WINDOW_TOO,
        ),
        None,
        *_selection_commands(window),
        None,
        brush("larger_brush", "Larger brush", 1, "]"),
        brush("smaller_brush", "Smaller brush", -1, "["),
        None,
        mode(Mode.EDIT, "Ctrl+1", "pencil"),
        mode(Mode.PLAY, "Ctrl+2", "play"),
    ]


def _selection_commands(window: "MainWindow") -> list[Item]:
    session, toolbox, selection = window.session, window.toolbox, window.toolbox.selection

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
            name, title, between_drags, keys, icon, enabled=lambda: bool(needs()), mode=Mode.EDIT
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
        selection.fill(toolbox.palette.chosen)

    def generate() -> None:
        # Imported here, to keep the generator out of the launch.
        from hexdesk.ui.map_setup.generate import GenerateIntoDialog

        GenerateIntoDialog(window, session.campaign, selection.cells)

    def scatter() -> None:
        if not selection.scatter():
            window.banner.tell("No site to scatter: settlements and sites in sextants stay put.")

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
        command("scatter", "Scatter sites over sextants", scatter, needs=always),
    ]


def _text_being_read() -> QTextEdit | QPlainTextEdit | None:
    """Qt keeps a window's shortcuts away from text that can be edited, but not from other text."""
    focus = QApplication.focusWidget()
    return focus if isinstance(focus, QTextEdit | QPlainTextEdit) and focus.isReadOnly() else None
