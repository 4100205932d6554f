"""A chapter on screen. Its words are painted, and only the blanks in view are widgets."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMenu

from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.ui import theme
from hexdesk.ui.games.blanks import LongBlank, MenuBlank, TypedBlank, fill_menu
from hexdesk.ui.games.draft import Draft
from hexdesk.ui.games.typesetting import MARGIN, SetBlank, SetChapter, nearest
from hexdesk.ui.games.wording.chapters import CHAPTERS, RuleChapter, chapter_of
from hexdesk.ui.games.wording.lines import Blank, Run
from hexdesk.ui.widgets.basics import literal, restyle, tip
from hexdesk.ui.widgets.timers import deferred

BlankWidget = TypedBlank | LongBlank | MenuBlank
_Key = tuple[FieldPath, str]
_WIDEST = 900  # past which a line is hard to read
# A chapter with more is set again in a pause of the typing, and not after each letter.
_MANY_BLANKS, _PAUSE_MS = 600, 200
_AROUND = 48  # pixels that are shown above and below the blank with the caret


def _key(blank: Blank) -> _Key:
    return blank.path, blank.kind


class RulePage(QAbstractScrollArea):
    """Shows a chapter of a draft, and changes the draft."""

    edited = Signal()
    turned = Signal()  # to another chapter

    def __init__(self, draft: Draft, from_map: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.draft, self._from_map, self.chapter = draft, from_map, CHAPTERS[0]
        self.setAccessibleName("Rules")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().setSingleStep(26)
        self._widgets: dict[_Key, BlankWidget] = {}
        self._placed: dict[_Key, SetBlank] = {}
        self._held: FieldPath = ()
        self._typing: _Key | None = None
        self._tidy = deferred(self, 0, self.refresh)
        self._catch_up = deferred(self, _PAUSE_MS, self._show_typing)
        self.refresh()

    def show_chapter(self, draft: Draft, chapter: RuleChapter) -> None:
        if (draft, chapter) != (self.draft, self.chapter):
            self.draft, self.chapter, self._held, self._placed = draft, chapter, (), {}
            self._place_widgets()
            self.verticalScrollBar().setValue(0)
            self.refresh()
            self.turned.emit()

    def refresh(self, typing: _Key | None = None) -> None:
        """The blank that is being typed in keeps its text."""
        self._typing = typing
        self.lines = self.chapter.lines(self.draft, self._from_map, self._held)
        self._typeset()

    def go_to(self, path: FieldPath) -> None:
        """Put the caret in that field, or in the nearest that there is."""
        self.show_chapter(self.draft, chapter_of(path))
        self._held = path
        self.refresh()
        if blank := nearest((at.blank for at in self._placed.values()), path):
            self.focus_blank(blank)

    def focus_blank(self, blank: Blank) -> BlankWidget:
        self._reveal(_key(blank))
        widget = self._widgets[_key(blank)]
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        return widget

    def _reveal(self, key: _Key) -> None:
        box, bar = self._placed[key].box, self.verticalScrollBar()
        lowest = box.bottom() + _AROUND - self.viewport().height()
        bar.setValue(min(max(bar.value(), lowest), box.top() - _AROUND))

    def _typeset(self) -> None:
        def text_of(blank: Blank) -> str:
            widget = self._widgets.get(self._typing) if _key(blank) == self._typing else None
            return widget.text() if isinstance(widget, TypedBlank) else blank.text

        mistakes = [at for at in self.draft.now.mistakes if chapter_of(at.path) is self.chapter]
        view, bar = self.viewport(), self.verticalScrollBar()
        self.text = SetChapter(self.lines, mistakes, min(view.width(), _WIDEST), text_of)
        self._placed = {_key(at.blank): at for at in self.text.blanks}
        bar.setPageStep(view.height())
        bar.setRange(0, max(self.text.height - view.height(), 0))
        self._place_widgets()

    def _place_widgets(self) -> None:
        top = self.verticalScrollBar().value()
        view = self.viewport().rect().translated(0, top)
        wanted = {key: at for key, at in self._placed.items() if at.box.intersects(view)}
        for key, widget in list(self._widgets.items()):
            if widget.hasFocus() and key in self._placed:
                wanted[key] = self._placed[key]
            elif key not in wanted:
                if widget.hasFocus():
                    self.setFocus()  # or Qt would pass it on, and scroll the page
                del self._widgets[key]
                widget.hide()
                widget.deleteLater()
        for key, placed in wanted.items():
            if key not in self._widgets:
                self._widgets[key] = self._make(placed.blank)
            self._dress(self._widgets[key], placed)
            self._widgets[key].setGeometry(placed.box.translated(0, -top))
            self._widgets[key].show()
        self.viewport().update()

    def _make(self, blank: Blank) -> BlankWidget:
        widget = self._widget_for(blank)
        widget.setProperty("role", blank.kind)
        widget.setProperty("wrong", id(blank) in self.text.causes)
        widget.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        if blank.typed:
            widget.installEventFilter(self)
        return widget

    def _widget_for(self, blank: Blank) -> BlankWidget:
        key = _key(blank)
        if blank.kind == "typed":
            typed = TypedBlank(self.viewport())
            typed.textEdited.connect(partial(self._type, key))
            typed.entered.connect(partial(self._go_on_typing, key))
            return typed
        if blank.kind == "long":
            long = LongBlank(blank.name)
            long.setParent(self.viewport())
            long.edited.connect(lambda: self._type(key, long.get()))
            return long
        button = MenuBlank(self.viewport())
        button.clicked.connect(lambda: self._open_menu(key))
        return button

    def _dress(self, widget: BlankWidget, placed: SetBlank) -> None:
        blank, causes = placed.blank, self.text.causes.get(id(placed.blank), ())
        widget.setFont(placed.font)
        widget.setAccessibleName(
            f"{blank.name}: {blank.text}" if blank.kind == "choice" else blank.name
        )
        widget.setAccessibleDescription(" ".join(causes))
        widget.setToolTip(tip(blank.hint))
        restyle(widget, "wrong", bool(causes))
        if isinstance(widget, MenuBlank):
            widget.setText(literal(blank.text))
        elif _key(blank) == self._typing:
            return
        elif isinstance(widget, LongBlank):
            widget.put(blank.text)
        else:
            widget.names = blank.names
            widget.setPlaceholderText(blank.name)
            if widget.text() != blank.text:
                widget.setText(blank.text)
                widget.setCursorPosition(0)

    def _type(self, key: _Key, text: str) -> None:
        if typed := self._placed[key].blank.typed:
            self._held = key[0]
            self._tidy.stop()
            typed(text)
            self._typing = key
            if len(self._placed) > _MANY_BLANKS:
                self._catch_up.start()
            else:
                self._show_typing()

    def _show_typing(self) -> None:
        self.refresh(self._typing)
        if self._typing in self._placed:
            self._reveal(self._typing)
        self.edited.emit()

    def _go_on_typing(self, key: _Key) -> None:
        later = self.text.blanks[list(self._placed).index(key) + 1 :]
        if blank := next((at.blank for at in later if at.blank.typed), None):
            self.focus_blank(blank)

    def _open_menu(self, key: _Key) -> None:
        if self._catch_up.isActive():  # or the menu would be made from the draft as it was
            self._catch_up.stop()
            self.refresh()
            self.edited.emit()
        if key not in self._widgets:
            return
        blank, button = self._placed[key].blank, self._widgets[key]
        picks = blank.menu()
        only = picks[0] if len(picks) == 1 and blank.kind == "add" else None
        if only and only.run:
            self._run(only.run)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_menu(menu, picks, self._run)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _run(self, run: Run) -> None:
        self._held = ()
        if path := run():
            self.go_to(path)
        else:
            self.refresh()
        self.edited.emit()

    def _focused(self) -> _Key | None:
        return next((key for key, widget in self._widgets.items() if widget.hasFocus()), None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A clause that was held open by the caret closes once that is in another."""
        if (
            event.type() == QEvent.Type.FocusIn
            and (key := self._focused())
            and key[0] != self._held
        ):
            self._held = key[0]
            self._tidy.start()
        return super().eventFilter(watched, event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        keys, focused = list(self._placed), self._focused()
        if focused in keys and 0 <= (at := keys.index(focused) + (1 if forward else -1)) < len(
            keys
        ):
            self.focus_blank(self._placed[keys[at]].blank)
            return True
        self.setFocus()
        return super().focusNextPrevChild(forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabbed = {Qt.FocusReason.TabFocusReason: 0, Qt.FocusReason.BacktabFocusReason: -1}
        if event.reason() in tabbed and self._placed:
            top, blanks = self.verticalScrollBar().value(), list(self._placed.values())
            in_view = [at for at in blanks if at.box.top() >= top] or blanks
            self.focus_blank(in_view[tabbed[event.reason()]].blank)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._place_widgets()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._typeset()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, top = theme.current(), self.verticalScrollBar().value()
        view = event.rect().translated(0, top)
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -top)
            painter.setPen(QColor(colours.hover))
            for y in self.text.rules:
                painter.drawLine(MARGIN, y, min(self.viewport().width(), _WIDEST) - MARGIN // 2, y)
            for box, words, font, ink in self.text.words:
                if box.intersects(view):
                    painter.setFont(font)
                    painter.setPen(QColor(getattr(colours, ink)))
                    painter.drawText(
                        box, flags | (Qt.TextFlag.TextWordWrap if ink == "warning" else 0), words
                    )
