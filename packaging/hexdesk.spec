"""The folder build `dist/hexdesk`, for all three systems; on macOS also `dist/hexdesk.app`."""

import os
import re
import runpy
import sys
from pathlib import Path

HERE = Path(SPECPATH)
ROOT, WORK = HERE.parent, Path(workpath)
sys.path.insert(0, str(HERE))

from icons import write_icons
from notices import third_party_text

VERSION = runpy.run_path(str(ROOT / "hexdesk" / "__init__.py"))["__version__"]
WINDOWS = sys.platform == "win32"
DOCUMENT = "app.hexdesk.campaign"

UNUSED_MODULES = [
    *("tkinter", "setuptools", "pkg_resources", "pytest", "mypy", "pygments", "rich"),
    *("ssl", "_ssl", "_hashlib", "sqlite3", "curses", "readline", "pydoc_data"),
    "multiprocessing",  # or PyInstaller imports it at every launch
    *("numpy.f2py", "numpy.testing"),
    *("PIL._avif", "PIL._imagingft", "PIL._imagingtk", "PIL._imagingcms", "PIL.ImageQt"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtOpenGL"),
]
UNUSED_FILES = re.compile(
    r"opengl32sw|/translations/|/plugins/(generic|egldevice|networkinformation|tls|xcbglint)"
    r"|/imageformats/(lib)?q(pdf|tga|wbmp)|/platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhr|vnc)"
    r"|Qt6?(Network|EglFS|Qml|Quick|Pdf|VirtualKeyboard)|virtualkeyboard"
    r"|^api-ms-win-|^ucrtbase\.dll"  # part of Windows 10 and later
    r"|libqgtk3|^lib(gtk-3|gdk|epoxy|cairo|pango|atk|atspi|harfbuzz|pixman)"
    r"|^lib(stdc\+\+|gcc_s|fontconfig|freetype)\.so",  # these must match the user's Linux
    re.IGNORECASE,
)


def without_unused(entries):
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not UNUSED_FILES.search(name.replace("\\", "/"))
        and not (kind == "SYMLINK" and UNUSED_FILES.search(source))
    ]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    words = {"ProductName": "hexdesk", "FileDescription": "hexdesk"}
    words |= {"ProductVersion": VERSION, "FileVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language]
    )


def program(name, console):
    return EXE(
        archive,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=str(WORK / "hexdesk.ico") if WINDOWS else None,
        version=windows_version() if WINDOWS else None,
        argv_emulation=False,  # it would swallow Finder's first open event
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
        entitlements_file=str(HERE / "macos" / "entitlements.plist"),
    )


write_icons(WORK)
found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"hexdesk/bundled/{name}") for name in ("resources", "maps", "docs")],
    excludes=UNUSED_MODULES,
)
binaries, datas = without_unused(found.binaries), without_unused(found.datas)
licences = WORK / "LICENCES.txt"
text = third_party_text((at[0] for at in found.pure), (at[1] for at in binaries))
licences.write_text(text, "utf-8")
datas.append(("hexdesk/bundled/LICENCES.txt", str(licences), "DATA"))

archive = PYZ(found.pure)
# A Windows program either has a console or never waits in one. The installer names the second
# `hexdesk.com`, which a command prompt prefers to `hexdesk.exe`.
programs = [program("hexdesk", False), *([program("hexdesk-console", True)] if WINDOWS else [])]
folder = COLLECT(*programs, binaries, datas, name="hexdesk", upx=False)

BUNDLE(
    folder,
    name="hexdesk.app",
    icon=str(WORK / "hexdesk.icns"),
    bundle_identifier="app.hexdesk",
    version=VERSION,
    info_plist={
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": "12.0",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "To show the players' map on their phones.",
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "hexdesk campaign",
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "hexdesk.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [DOCUMENT],
            },
            {
                "CFBundleTypeName": "Hex map",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
                "CFBundleTypeExtensions": ["wxx", "hxm", "tmx", "tmj", "hexfriend", "map"],
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": DOCUMENT,
                "UTTypeDescription": "hexdesk campaign",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": ["hexdesk"]},
            }
        ],
    },
)
