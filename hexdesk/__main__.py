"""`hexdesk [FILE]` opens the window; `hexdesk COMMAND ...` needs no display."""

import builtins
import os
import sys
from collections.abc import Callable
from functools import partial

from hexdesk.base.memory import lasting
from hexdesk.cli.arguments import COMMANDS, window_arguments


def main(arguments: list[str] | None = None) -> int:
    # Our matrices are small: a thread for each core would cost time and memory, and gain nothing.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it searches every package for one
    with lasting():
        program = _imported(sys.argv[1:] if arguments is None else arguments)
    return program()


def _imported(arguments: list[str]) -> Callable[[], int]:
    """Only the side that is asked for, since each would slow the other's start."""
    if arguments and arguments[0] in COMMANDS:
        from hexdesk.cli.commands import run

        return partial(run, arguments)
    options = window_arguments(arguments)
    _load_pyside()
    if options.self_test:
        from hexdesk.ui.self_test import self_test

        return self_test
    from hexdesk.ui.app import launch

    return partial(launch, options.file)


def _load_pyside() -> None:
    """Without its import hook, which reads and keeps the source of every later module.

    The hook only serves `from __feature__ import ...`, which hexdesk does not use.
    """
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)


if __name__ == "__main__":
    sys.exit(main())
