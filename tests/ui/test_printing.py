"""Printing, to a file that stands in for the printer."""

import re
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.export.job import Options
from hexdesk.export.printouts.pdf import printout
from hexdesk.render.scene import Scene
from hexdesk.ui.exporting import printing
from hexdesk.ui.exporting.printing import print_map
from tests.support import even_world

POSTER = Options(poster_hex_mm=90)


@pytest.fixture
def printed(qtbot, tmp_path, monkeypatch):
    """How many pages come out, when the GM does something in the dialog."""
    parent = QWidget()
    qtbot.addWidget(parent)

    def pages(choose=lambda printer: None, accept=True, out=tmp_path / "printed.pdf"):
        def dialog(printer, _window):
            printer.setOutputFileName(str(out))
            choose(printer)
            return Mock(QPrintDialog, exec=lambda: accept)

        monkeypatch.setattr(printing, "QPrintDialog", dialog)
        monkeypatch.setattr(printing, "sys", SimpleNamespace(platform="linux"))  # needs no printer
        assert print_map(parent, Scene(even_world(size=3)), POSTER) is accept
        return len(re.findall(rb"/Type /Page\n", out.read_bytes())) if out.exists() else 0

    return pages


def test_the_printer_gets_the_pages_of_the_pdf(printed):
    assert printed(accept=False) == 0
    assert printed() == printout(Scene(even_world(size=3)), POSTER).count > 2


def test_the_dialogs_paper_and_range_count(printed):
    assert printed(lambda printer: printer.setFromTo(2, 3)) == 2
    assert printed(lambda printer: printer.setPageSize(QPageSize(QPageSize.PageSizeId.A1))) == 1
    with pytest.raises(Refusal, match="nothing to print"):
        printed(lambda printer: printer.setFromTo(90, 91))


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_having_no_printer_is_named_where_the_dialog_would_not_open(qapp, monkeypatch, system):
    monkeypatch.setattr(printing, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    with pytest.raises(Refusal, match="no printer is set up"):
        print_map(None, Scene(even_world(size=3)), POSTER)
