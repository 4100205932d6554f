"""Where a frozen build starts."""

import ctypes
import sys
from pathlib import Path

from hexdesk.__main__ import main
from hexdesk.cli.arguments import COMMANDS
from hexdesk.export import raster
from hexdesk.phones import HOST_FLAG
from hexdesk.pictures.svg import WORKER_FLAG

_PARENT_PROCESS = -1


def _borrow_console() -> None:
    """Windows gives `hexdesk.exe` no console, so a command prints in the one that started it."""
    if sys.platform == "win32" and ctypes.windll.kernel32.AttachConsole(_PARENT_PROCESS):
        console = Path("CONOUT$").open("w", encoding="utf-8")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console


if sys.argv[1:2] == [WORKER_FLAG]:
    from hexdesk.pictures.svg import worker

    sys.exit(worker.main(*sys.argv[2:]))
if sys.argv[1:2] == [HOST_FLAG]:
    from hexdesk.phones import host

    sys.exit(host.main(*sys.argv[2:]))
if sys.argv[1:2] == [raster.WORKER_FLAG]:
    from hexdesk.export.raster.worker import main as draw_bands

    sys.exit(draw_bands())
if any(first in COMMANDS or first.startswith("-") for first in sys.argv[1:2]):
    _borrow_console()
sys.exit(main())
