"""Freeze hexdesk, self-test the result, and wrap it for this system. Everything lands in `dist`.

python packaging/release.py            all of that
python packaging/release.py freeze     only freeze and self-test
python packaging/release.py wrap       only sign and wrap what has been frozen
python packaging/release.py windows    on Debian: build the Windows installer, and try it under Wine
python packaging/release.py wine-test  on Debian: run the tests under Wine
"""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST, BUILD = ROOT / "dist", ROOT / "build"
VERSION = runpy.run_path(str(ROOT / "hexdesk" / "__init__.py"))["__version__"]
_SCREEN = "-screen 0 1280x800x24"
PROGRAMS = {
    "linux": "hexdesk/hexdesk",
    "darwin": "hexdesk.app/Contents/MacOS/hexdesk",
    "win32": "hexdesk/hexdesk-console.exe",
}


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def freeze() -> None:
    if sys.platform == "win32" and sys.version_info < (3, 13, 5):  # WinError 1005 in Path.resolve
        sys.exit("Use Python 3.13.5 or later: earlier ones cannot save on a Cryptomator drive.")
    run(sys.executable, "-m", "PyInstaller", "-y", "--log-level=WARN", HERE / "hexdesk.spec")
    run(DIST / PROGRAMS[sys.platform], "--self-test")


def _installer(frozen: Path, work: Path, **more: str) -> Path:
    out = DIST / f"hexdesk-{VERSION}-windows-setup.exe"
    values = {"VERSION": VERSION, "BUILD": frozen, "ICON": work / "hexdesk.ico", "OUT": out}
    defines = (f"-D{name}={value}" for name, value in (values | more).items())
    run("makensis", "-V2", "-WX", *defines, HERE / "windows" / "hexdesk.nsi")
    return out


def _signing(frozen: Path) -> dict[str, str]:
    """Sign the program, if there is an account. Gives what lets makensis sign its own files."""
    if not os.environ.get("SIGNING_ACCOUNT"):
        return {}
    command = "pwsh", "-NoProfile", "-File", "sign.ps1"  # makensis works in its script's folder
    subprocess.run([*command, frozen], cwd=HERE / "windows", check=True)
    return {"SIGN": " ".join(command)}


def _disk_image() -> Path:
    chip = "apple-silicon" if platform.machine() == "arm64" else "intel"
    out = DIST / f"hexdesk-{VERSION}-macos-{chip}.dmg"
    run(sys.executable, "-m", "dmgbuild", "-s", HERE / "macos" / "dmg.json", "hexdesk", out)
    return out


def _archive() -> Path:
    out = DIST / f"hexdesk-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(out, "w:gz", compresslevel=6) as archive:
        for file in (*(DIST / "hexdesk").iterdir(), *(HERE / "linux").iterdir()):
            archive.add(file, f"hexdesk/{file.name}")
    return out


def _announce(out: Path) -> None:
    print(f"{out.relative_to(ROOT)}: {out.stat().st_size / 1e6:.1f} MB")


def wrap() -> None:
    if sys.platform == "win32":
        _announce(_installer(DIST / "hexdesk", BUILD / "hexdesk", **_signing(DIST / "hexdesk")))
    else:
        _announce(_disk_image() if sys.platform == "darwin" else _archive())


def _under_wine(script: str, *arguments: str | Path) -> None:
    tools = "makensis", "xvfb-run", "patchelf", "micromamba"
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"Install these first: {', '.join(missing)}. See docs/development/releasing.md.")
    screen = [] if os.environ.get("DISPLAY") else ["xvfb-run", "-a", "-s", _SCREEN]
    run(*screen, "bash", HERE / "windows" / script, *arguments)


def wine_test() -> None:
    _under_wine("test.sh")


def windows() -> None:
    DIST.mkdir(exist_ok=True)
    _under_wine("freeze.sh")
    out = _installer(BUILD / "windows" / "dist" / "hexdesk", BUILD / "windows" / "hexdesk")
    _under_wine("trial.sh", out.relative_to(ROOT))
    _announce(out)


def main(*names: str) -> str | None:
    steps = {"freeze": freeze, "wrap": wrap, "windows": windows, "wine-test": wine_test}
    if not set(names) <= set(steps):
        return __doc__
    try:
        for name in names or ("freeze", "wrap"):
            steps[name]()
    except subprocess.CalledProcessError as error:
        return str(error)
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
