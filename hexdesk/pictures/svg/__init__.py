"""Users' SVG pictures, drawn by resvg in a process of its own.

Patterns, masks or clips that refer to each other in a ring crash every SVG library that was tried,
and resvg holds the interpreter's lock while it draws. Neither can harm the window from there.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.errors import Refusal

# With this first argument, a frozen build runs `worker.main` in place of hexdesk.
WORKER_FLAG = "--draw-svg"
MOST_SECONDS = 60


def is_svg(head: bytes) -> bool:
    """By the start of a picture's file: of all their formats, only SVG is XML, or gzipped."""
    marks = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"
    return head.startswith(b"\x1f\x8b") or head.lstrip(marks).startswith(b"<")


def drawn_as_png(path: Path, longest: int | None) -> bytes:
    """`longest` pixels along its longer side, or else large enough to lie under a map."""
    frozen = getattr(sys, "frozen", False)
    worker = [WORKER_FLAG] if frozen else ["-P", str(Path(__file__).with_name("worker.py"))]
    with tempfile.TemporaryDirectory(prefix="hexdesk-", ignore_cleanup_errors=True) as folder:
        picture, complaint = Path(folder, "picture.png"), Path(folder, "complaint.txt")
        arguments = path, longest or 0, RESOURCES / "fonts", picture, complaint
        try:
            status = subprocess.run(
                [sys.executable, *worker, *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=MOST_SECONDS,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            ).returncode
        except subprocess.TimeoutExpired:
            raise Refusal(f"drawing it takes more than the limit of {MOST_SECONDS} s") from None
        if complaint.exists():
            raise Refusal(complaint.read_text("utf-8"))
        if status:
            raise Refusal("this SVG is too tangled to draw; save it as a PNG")
        return picture.read_bytes()
