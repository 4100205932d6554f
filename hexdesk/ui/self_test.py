"""`hexdesk --self-test`: an evening in brief, to show that a build has all its parts."""

import os
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from PySide6.QtCore import QSettings, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from hexdesk import __version__
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.stocking.stock import generate_stocked
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from hexdesk.grid.grid import Grid
from hexdesk.pictures.files import read_picture
from hexdesk.render.graphics.images import decode
from hexdesk.rules.journal import Step
from hexdesk.storage.reading import open_file
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.main_window import MainWindow
from hexdesk.ui.safety.overrides import guard_overrides
from hexdesk.ui.session import Mode
from hexdesk.ui.system.display import has_display
from hexdesk.world.generator.recipe import Recipe

_READ_BACK = (".hexdesk", ".csv", ".md", ".tmx")


class _Fault(Exception):
    pass


def _expect(fact: object, fault: str) -> None:
    if not fact:
        raise _Fault(fault)


def _expect_a_picture(widget: QWidget, name: str) -> None:
    QApplication.processEvents()
    image = widget.grab().toImage().scaled(96, 96)
    colours = {image.pixel(x, y) for x in range(96) for y in range(96)}
    _expect(len(colours) > 20, f"{name} is blank")


def _play_a_day(window: MainWindow) -> None:
    campaign = window.session.campaign
    start = campaign.play.journey
    for direction in (1, 2):
        window.driver.move(direction)
    window.driver.run(Step(verb="night"))
    window.driver.run(Step(verb="morning"))
    end = campaign.play.journey
    _expect(start and end and end.day > start.day, "no day has passed")


def _export_everything(campaign: Campaign, folder: Path) -> Iterator[str]:
    for name, kind in KINDS.items():
        for suffix in kind.formats:
            out = folder / f"{name}{suffix}"
            # The players' versions are small, and so quick. Those that are read back are the GM's.
            version = Version.GM if suffix in _READ_BACK else Version.PLAYERS
            kind.write(Request(campaign, out, Options(), version))
            _expect(out.stat().st_size, f"{out.name} is empty")
            if suffix in _READ_BACK:
                sites = len(open_file(out).campaign.world.sites)
                _expect(sites == len(campaign.world.sites), f"{out.name} has lost sites")
            yield f"exported {out.name}"


def _draw_in_a_second_process(campaign: Campaign, folder: Path) -> None:
    from hexdesk.export.raster.second_process import SecondProcess

    job = Request(campaign, folder / "large.png", Options(width=200), Version.GM).job()
    with closing(SecondProcess(job, 1)) as other:
        other.wait()
        _expect(other.band(0), "the second process drew nothing")


def _import_a_workbook(folder: Path) -> None:
    from openpyxl import Workbook

    workbook = Workbook()
    for cells in (("hex", "terrain"), ("0101", "forest"), ("0201", "hills")):
        workbook.worksheets[0].append(cells)
    workbook.save(folder / "key.xlsx")
    _expect(open_file(folder / "key.xlsx").campaign.world.grid.columns == 2, "key.xlsx is misread")


def _import_a_note(folder: Path) -> None:
    note = "---\nterrain: forest\n---\n## 0101\nA ford.\n\n## 0201\nA mill.\n"
    (folder / "note.md").write_text(note)
    _expect(open_file(folder / "note.md").campaign.world.grid.columns == 2, "note.md is misread")


def _draw_an_svg(folder: Path) -> None:
    (path := folder / "sign é.svg").write_text('<svg viewBox="0 0 9 9"><text y="8">H</text></svg>')
    image = decode(read_picture(path, 32))
    _expect(any(image.pixel(x, 16) for x in range(32)), "an SVG's text is not drawn")


def _serve_a_phone(campaign: Campaign) -> None:
    """On the loopback address, which no firewall asks about."""
    from http.client import HTTPConnection
    from queue import SimpleQueue

    from hexdesk.export.browser.gather import players_showing
    from hexdesk.phones import LOOPBACK
    from hexdesk.phones.sharing import Listening, Sharing
    from hexdesk.ui.phones.form import SharingForm  # noqa: F401 (with the libraries that it needs)
    from hexdesk.ui.phones.relay import code_of

    inbox: SimpleQueue[object] = SimpleQueue()
    sharing = Sharing(LOOPBACK, 0, inbox.put)
    try:
        sharing.show(players_showing(campaign, campaign.map_id))
        if not isinstance(news := inbox.get(timeout=120), Listening):
            raise _Fault(f"sharing did not start: {news}")
        with closing(HTTPConnection(LOOPBACK, news.port, timeout=60)) as phone:
            phone.request("GET", urlsplit(sharing.link).path)
            _expect(b"<canvas" in phone.getresponse().read(), "the page is not served")
        _expect(not code_of(sharing.link).isNull(), "there is no QR code")
    finally:
        sharing.stop()
        sharing.wait()


def _evening(window: MainWindow, folder: Path) -> Iterator[str]:
    _expect(window.documents.open(SAMPLE), "the sample does not open")
    campaign = window.session.campaign
    window.show()
    window.players.show()
    yield f"opened {SAMPLE.name}"
    _play_a_day(window)
    yield "played a day"
    window.projector.finish_glide()
    _expect_a_picture(window.map, "the GM's map")
    _expect_a_picture(window.players, "the player window")
    yield "drew both windows"
    window.session.set_mode(Mode.EDIT)
    window.session.select(next(iter(campaign.world.sites.values())).hex)
    _expect_a_picture(window.inspector, "the inspector")
    yield "entered Edit mode"
    saved = folder / "sauvé à l'essai.hexdesk"
    _expect(window.documents.save_to(saved), "saving failed")
    _expect(open_file(saved).campaign.play.journey == campaign.play.journey, "the save differs")
    yield "saved, and read it back"
    yield from _export_everything(campaign, folder)
    _draw_in_a_second_process(campaign, folder)
    yield "drew in a second process"
    _serve_a_phone(campaign)
    yield "served the page for phones"
    _import_a_workbook(folder)
    yield "imported a workbook"
    _import_a_note(folder)
    yield "imported a note with front matter"
    _draw_an_svg(folder)
    yield "drew an SVG"
    generated = generate_stocked(Grid(columns=20, rows=15), Recipe(seed=1))
    _expect(generated.articles, "a generated map is bare")
    yield "generated a map"
    window.help.read()
    _expect(window.help.manual and window.help.manual.reader.toPlainText(), "the manual is blank")
    yield "opened the manual"


def self_test() -> int:
    faults: list[str] = []

    def note_exception(_kind: object, error: BaseException, _trace: object) -> None:
        faults.append("".join(traceback.format_exception(error)))

    def note_message(kind: QtMsgType, _context: object, text: str) -> None:
        if kind in (QtMsgType.QtCriticalMsg, QtMsgType.QtFatalMsg):
            faults.append(text)

    with tempfile.TemporaryDirectory(prefix="hexdesk-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        os.environ["HEXDESK_DATA"] = name
        QApplication(["hexdesk", *([] if has_display() else ["-platform", "offscreen"])])
        guard_overrides()
        sys.excepthook = note_exception  # Qt's slots report here, and carry on
        qInstallMessageHandler(note_message)
        try:
            window = MainWindow(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
            _refuse_questions(window, faults)
            for done in _evening(window, folder):
                print("ok:", done, flush=True)
            window.close()
        except Exception:
            faults.append(traceback.format_exc())
    print(*faults, sep="\n", end="", file=sys.stderr)
    print(f"hexdesk {__version__}: the self-test has {'FAILED' if faults else 'passed'}.")
    return int(bool(faults))


def _refuse_questions(window: MainWindow, faults: list[str]) -> None:
    """Nobody is there to answer a message box, so one is a fault."""

    def look() -> None:
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            faults.append(f"{box.text()}\n")
            box.reject()

    watch = QTimer(window)
    watch.timeout.connect(look)
    watch.start(500)
