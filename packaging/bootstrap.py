"""Set up a checkout on a machine that has only Python, then run, test or check it.

python packaging/bootstrap.py run [FILE]     open the app (or any hexdesk command)
python packaging/bootstrap.py test [ARGS]    run the tests
python packaging/bootstrap.py lint           run ruff, mypy and import-linter
python packaging/bootstrap.py bench [ARGS]   time the app
python packaging/bootstrap.py release [STEP] build the installer; see release.py
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")

# What Qt's wheels expect of a Linux system, and the Debian packages that provide it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}

# Programs that tests would skip without, each by all its names, and their Debian packages.
TEST_PROGRAMS = {
    ("chromium", "chromium-browser"): "chromium",
    ("pdftotext",): "poppler-utils",
    ("rsvg-convert",): "librsvg2-bin",
    ("setxkbmap",): "x11-xkb-utils",
    ("tmxrasterizer",): "tiled",
    ("xdotool",): "xdotool",
    ("Xvfb",): "xvfb",
}

TASKS = {
    "run": [["python", "-m", "hexdesk"]],
    "test": [["python", "-m", "pytest", "-n", "auto", "--maxprocesses=4", "--dist=worksteal"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
    "bench": [["python", "-m", "tests.benchmarks"]],
    "release": [["python", "packaging/release.py"]],
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(task: str) -> None:
    missing = [package for library, package in QT_LIBRARIES.items() if not loads(library)]
    if not importlib.util.find_spec("ensurepip"):
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if task == "release" and not shutil.which("objdump"):  # PyInstaller reads libraries with it
        missing.append("binutils")
    if task == "test":
        missing += (at for names, at in TEST_PROGRAMS.items() if not any(map(shutil.which, names)))
    python = f"libpython3.{sys.version_info.minor}"
    if task == "release" and sys.base_prefix == "/usr" and not loads(f"{python}.so.1.0"):
        missing.append(python)
    if not missing:
        return
    print("hexdesk needs these system packages:", *missing, file=sys.stderr)
    if not shutil.which("apt-get"):
        print("Install their equivalents if the window does not open.", file=sys.stderr)
        return
    apt = [] if os.access("/var/lib/dpkg", os.W_OK) else ["sudo"]
    apt += ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False, stdout=sys.stderr)
    subprocess.run(
        [*apt, "install", "-y", "--no-install-recommends", *missing], check=True, stdout=sys.stderr
    )


def install_python_packages(extras: str) -> None:
    """Install into `.venv`, unless it already matches `pyproject.toml`."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}{extras}"
    if stamp.exists():
        return
    print("Installing hexdesk into .venv ...", file=sys.stderr)
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet", "--editable"]
    subprocess.run([*install, f".{extras}"], cwd=ROOT, check=True, stdout=sys.stderr)
    compile_package()
    stamp.touch()


def compile_package() -> None:
    """pip leaves an editable package uncompiled, and Python may be told never to save bytecode."""
    subprocess.run([SCRIPTS / "python", "-m", "compileall", "-q", ROOT / "hexdesk"], check=False)


def main(task: str = "", *arguments: str) -> int | str:
    if task not in TASKS:
        return __doc__
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python meets)
        return "hexdesk needs Python 3.11 or later."
    try:
        if sys.platform == "linux":
            install_system_packages(task)
        install_python_packages("" if task == "run" else "[dev]")
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        return f"Set-up failed: {error}"
    if task == "bench":  # as an installed hexdesk is, whatever has been edited since
        compile_package()
    folder = None if task == "run" else ROOT  # `run` takes file names from where the user is
    codes = [
        subprocess.call([str(SCRIPTS / program), *options, *arguments], cwd=folder)
        for program, *options in TASKS[task]
    ]
    return next((code for code in codes if code), 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
