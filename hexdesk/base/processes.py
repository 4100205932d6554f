"""Starting another part of hexdesk in a process of its own."""

import os
import subprocess
import sys


def start_part(module: str, flag: str, *arguments: str) -> "subprocess.Popen[bytes]":
    """Run a module, with pipes to and from it. A frozen build's launcher knows it by the flag."""
    frozen = getattr(sys, "frozen", False)
    return subprocess.Popen(
        [sys.executable, *([flag] if frozen else ["-P", "-m", module]), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=None if frozen else os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
