"""The pages of a map's PDF, sent to a printer through the system's dialog."""

import sys

from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.export.job import Options, Progress
from hexdesk.export.paper import page_layout
from hexdesk.export.printouts.pdf import draw_pages, printout
from hexdesk.export.vector.text import PagePainter
from hexdesk.render.scene import Scene
from hexdesk.ui.forms.long_work import progress


def print_map(window: QWidget, scene: Scene, options: Options) -> bool:
    """False if the GM thought better of it. Raises `Refusal`, or `Cancelled` part way."""
    pages = printout(scene, options)
    layout = page_layout(options.paper, pages.paper.width() > pages.paper.height())
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # With no printer, Linux's dialog offers a file. The others do not open, and Qt says nothing.
    if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        raise Refusal("no printer is set up; add one in the system's settings, or export a PDF")
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())
    printer.setDocName(options.title or "hexdesk map")
    dialog = QPrintDialog(printer, window)
    dialog.setMinMax(1, pages.count)
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    if accepted:
        with progress(window, "Printing…") as report:
            _send(printer, scene, options, report)
    return accepted


def _send(printer: QPrinter, scene: Scene, options: Options, report: Progress) -> None:
    """Laid out again, for whatever paper the GM has chosen in the dialog."""
    printer.setFullPage(True)
    paper = printer.pageLayout().fullRect(QPageLayout.Unit.Millimeter).size()
    pages, chosen = printout(scene, options, paper), printer.pageRanges()
    indices = [at for at in range(pages.count) if chosen.isEmpty() or chosen.contains(at + 1)]
    if not indices:
        raise Refusal(f"there is nothing to print: the last page is number {pages.count}")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        indices.reverse()
    if not printer.supportsMultipleCopies():
        indices *= printer.copyCount()
    painter = PagePainter()
    if not painter.begin(printer):
        raise Refusal("the printer did not take the job; check it, or export a PDF and print that")
    try:
        draw_pages(painter, pages, indices, printer.newPage, report)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("the printer reported a fault; check it, or export a PDF and print that")
