"""The recap for the players: its pages as they will be saved, and ways to send it."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.campaign.evening import BREAK_HOURS, begin_evening
from hexdesk.campaign.fog import with_audience
from hexdesk.campaign.history import UndoStep
from hexdesk.campaign.vista import contradiction, vista_of
from hexdesk.export.catalogue import KINDS
from hexdesk.export.job import BEST_VIEW
from hexdesk.export.paper import local_paper
from hexdesk.export.recap import LANDSCAPE_WIDTH, Recap, as_text, recap_of, write_recap
from hexdesk.export.recap.chart import chart_of, charts_of
from hexdesk.export.recap.pages import book_of
from hexdesk.export.typeset.book import Book
from hexdesk.rules.state import Play
from hexdesk.storage.guard import make_way
from hexdesk.ui import theme
from hexdesk.ui.exporting.landscape import LandscapePreview
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_to_save, cause_of, reporting
from hexdesk.ui.forms.long_work import progress
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, column, heading, label, panel, row, steady_scrolling
from hexdesk.ui.widgets.fields import Check, Choice, Paragraph
from hexdesk.ui.widgets.timers import deferred

_GAP = 12  # around the pages
_TYPING_PAUSE_MS = 250


class Pages(QWidget):
    """A book's pages, one below another, as wide as there is room for."""

    def __init__(self, book: Book) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the recap")
        self.book = book

    def show_book(self, book: Book) -> None:
        self.book = book
        self._fit()
        self.update()

    def _sheet(self, index: int) -> QRectF:
        size = self.book.size * (max(self.width() - 2 * _GAP, 1) / self.book.size.width())
        return QRectF(QPointF(_GAP, _GAP + index * (size.height() + _GAP)), size)

    def _fit(self) -> None:
        self.setMinimumHeight(round(self._sheet(len(self.book.pages)).top()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.current().border))
            for index in range(len(self.book.pages)):
                if (sheet := self._sheet(index)).intersects(event.rect()):
                    painter.fillRect(sheet, Qt.GlobalColor.white)
                    painter.save()
                    painter.translate(sheet.topLeft())
                    painter.scale(*[sheet.width() / self.book.size.width()] * 2)
                    self.book.paint(painter, index)
                    painter.restore()


class RecapDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Recap for the players")
        self._session = session
        self._paper, self._party_id = local_paper(), session.campaign.audience
        self.party = Choice(session.campaign.names_of_parties)
        self.party.setAccessibleName("Party")
        self.party.put(self._party_id)
        self.party.edited.connect(self._choose_party)
        self.pages = Pages(Book("", self._paper, ""))
        self.words = Paragraph("A greeting, or what the map cannot tell")
        self.words.setAccessibleName("Your own words")
        self.words.put(self._play.recap_words)
        self.finished.connect(self._keep_words)
        self.words.edited.connect(deferred(self, _TYPING_PAUSE_MS, self._set_pages).start)
        self.landscape = Check("Add the view from where they are")
        self.landscape.edited.connect(self._follow_landscape)
        self._view = LandscapePreview(self, LANDSCAPE_WIDTH)
        self._view.painted.connect(self._follow_landscape)
        self.scope, self.outcome = label(role="muted", wrap=True), label()
        self.begin = button("Begin a new evening", self._begin_or_take_back, "sunrise")
        self._begun: UndoStep | None = None
        side = panel(
            column(
                self.party,
                heading("Your own words"),
                self.words,
                self.landscape,
                heading("Send it"),
                row(
                    button("Copy text", self._copy_text, "copy"),
                    button("Copy picture", self._copy_picture, "image"),
                ),
                row(
                    button("Save PDF…", lambda: self._save(".pdf"), primary=True),
                    button("Save web page…", lambda: self._save(".html")),
                ),
                heading("The evening"),
                self.scope,
                self.begin,
            )
        )
        self.party.setVisible(self.party.count() > 1)
        side.setFixedWidth(290)
        preview = steady_scrolling(self.pages)
        preview.setAccessibleName("Pages")
        preview.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        # As the default, it would vie with Save for the eye.
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        if not self._refresh():
            return
        self.resize(1040, 660)
        self.present(row(preview, side, spacing=14), self.outcome)
        self.words.setFocus()

    @property
    def recap(self) -> Recap:
        return self._facts.with_words(self._session.campaign.as_read(self.words.get()))

    @property
    def _play(self) -> Play:
        return self._session.campaign.parties[self._party_id]

    def _choose_party(self) -> None:
        self._keep_words()
        self._party_id, self._begun = self.party.get(), None
        self.words.put(self._play.recap_words)
        self._refresh()

    def _keep_words(self) -> None:
        campaign = self._session.campaign
        campaign.edit("words for the recap", [self._play.set_recap_words(self.words.get())])

    def _refresh(self) -> bool:
        """Cancelling closes the form, whose pages might otherwise be another party's."""
        try:
            with progress(self, "Making the recap…"):
                self._make()
        except Cancelled:
            self.reject()
            return False
        return True

    def _make(self) -> None:
        campaign = self._session.campaign
        self._facts = recap_of(with_audience(campaign, self._party_id))
        self._charts = charts_of(self._facts, printed=True)
        since = "since the evening began" if self._play.evening else "so far"
        held = " Reveals that you are holding back are left out." if self._play.held else ""
        self.scope.setText(
            f"This is all that the players have been shown {since}.{held} An evening begins by "
            f"itself with the first step of play after {BREAK_HOURS} hours without one."
        )
        self.begin.setText("Go back to the last evening" if self._begun else "Begin a new evening")
        self._follow_landscape()

    def _follow_landscape(self) -> None:
        self.outcome.setText("The next recap starts from here." if self._begun else "")
        self._facts = replace(self._facts, landscape=None)
        if self.landscape.get():
            self._add_landscape()
        self._set_pages()

    def _add_landscape(self) -> None:
        campaign = with_audience(self._session.campaign, self._party_id)
        try:
            picture = self._view.picture(vista_of(campaign), BEST_VIEW)
            self._facts = replace(self._facts, landscape=picture)
            self.outcome.setText(contradiction(campaign) or "")
        except Refusal as refusal:
            self.outcome.setText(cause_of(refusal))

    def _set_pages(self) -> None:
        self.pages.show_book(book_of(self.recap, self._paper, self._charts))

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(as_text(self.recap))
        self.outcome.setText("The text is copied, ready to paste into a chat.")

    def _copy_picture(self) -> None:
        with suppress(Cancelled), progress(self, "Drawing the map…"):
            QGuiApplication.clipboard().setImage(chart_of(self._facts))
            self.outcome.setText("The map is copied, ready to paste into a chat.")

    def _save(self, suffix: str) -> None:
        # Not named after the campaign, whose name may be a secret.
        name, home = f"Recap, {self._facts.title.lower()}{suffix}", self._session.path
        kind = KINDS["recap"].formats[suffix]
        if out := ask_to_save(self, "Save the recap", kind, name, home and home.parent):
            with reporting(self, f"{out.name} could not be saved."):
                self._view.finish()
                make_way(out, self._session.campaign)
                with progress(self, f"Writing {out.name}…") as report:
                    write_recap(self.recap, out, self._paper, report)
                self.outcome.setText(f"Saved {out.name}.")

    def _begin_or_take_back(self) -> None:
        """Undo is out of reach behind this dialog, and a slip would empty the recap."""
        campaign = self._session.campaign
        typed = self.words.get() if self._begun else ""
        if self._begun is None:
            self._keep_words()
            campaign.edit("begin a new evening", begin_evening(self._play))
        elif self._begun is campaign.history.last:
            campaign.undo()
        self.words.put("\n\n".join(filter(None, (self._play.recap_words, typed))))
        self._begun = None if self._begun else campaign.history.last
        self._refresh()
