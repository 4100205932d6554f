"""Changing shortcuts. The list is whatever the keymap holds."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.ui import theme
from hexdesk.ui.keyboard.bindings import Assignment, Binding
from hexdesk.ui.keyboard.keymap import Keymap, stroke_name
from hexdesk.ui.keyboard.layout import Keystroke
from hexdesk.ui.settings.key_prompt import KeyPrompt
from hexdesk.ui.widgets.basics import BROWSING_KEYS, button, column, row
from hexdesk.ui.widgets.fields import Line

_ID = Qt.ItemDataRole.UserRole
_TITLE, _KEYS, _NOTE = range(3)


class ShortcutEditor(QWidget):
    """Edits `own`, a copy of the GM's own keys."""

    def __init__(self, keys: Keymap) -> None:
        super().__init__()
        self._keys, self.own = keys, dict(keys.own)
        self._assignment = keys.assignment
        self._adding = False  # the key that is asked for joins the others
        self._wanted: Keystroke | None = None  # pressed, but another's until the GM confirms
        self.query, self.list = Line("Find a command or a key"), QTreeWidget()
        self.prompt = KeyPrompt(keys)
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._change = button("Change key", self._ask)
        self._add = button("Add a key", lambda: self._ask(adding=True))
        self._remove = button("No key", lambda: self._give([]))
        self._reset = button("Standard key", self._reset_chosen)
        self._fill()
        self.query.setClearButtonEnabled(True)
        top = row(self.query, self._change, self._add, self._remove, self._reset)
        self.setLayout(column(top, self.list, self.prompt))
        self.query.textChanged.connect(self._find)
        self.list.currentItemChanged.connect(self._follow_choice)
        self.list.itemDoubleClicked.connect(lambda: self._ask())
        self.prompt.pressed.connect(self._consider)
        self.prompt.confirmed.connect(self._take)
        self.prompt.cancelled.connect(self._stop_asking)
        keys.changed.connect(self._refresh)  # the layout has been switched
        self._refresh()

    def _fill(self) -> None:
        self.list.setAccessibleName("Shortcuts")
        self.list.setHeaderHidden(True)
        self.list.setColumnCount(3)
        self.list.setColumnWidth(_TITLE, 320)
        self.list.setColumnWidth(_KEYS, 200)
        self.list.setRootIsDecorated(False)
        self.list.setItemsExpandable(False)
        self.list.setIndentation(0)
        groups: dict[str, QTreeWidgetItem] = {}
        for binding in self._keys.bindings.values():
            if binding.group not in groups:
                group = groups[binding.group] = QTreeWidgetItem(self.list, [binding.group])
                group.setFlags(Qt.ItemFlag.ItemIsEnabled)
                group.setForeground(_TITLE, QColor(theme.current().accent))
                group.setFont(_TITLE, self._bold())
            item = QTreeWidgetItem(groups[binding.group], [binding.label])
            item.setData(_TITLE, _ID, binding.id)
            item.setFont(_KEYS, self._bold())
            self.rows[binding.id] = item
        self.list.expandAll()

    def _bold(self) -> QFont:
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        return font

    @property
    def chosen(self) -> Binding | None:
        item = self.list.currentItem()
        return self._keys.bindings.get(item.data(_TITLE, _ID)) if item else None

    def _refresh(self) -> None:
        keys, colours = self._keys, theme.current()
        now = self._assignment = Assignment(
            keys.bindings.values(), keys.assignment.layout, self.own
        )
        for name, item in self.rows.items():
            note = "Changed" if name in self.own else ""
            if lost := now.lost.get(name):
                note = f"{stroke_name(lost[0])} is taken by {lost[1].quoted}"
            item.setText(_KEYS, "  or  ".join(map(stroke_name, now.strokes[name])))
            item.setText(_NOTE, note)
            item.setForeground(_NOTE, QColor(colours.warning if lost else colours.muted))
        self._follow_choice()

    def _follow_choice(self) -> None:
        binding = self.chosen
        has_keys = bool(binding and self._assignment.strokes[binding.id])
        self._change.setEnabled(binding is not None)
        self._add.setEnabled(has_keys)
        self._remove.setEnabled(has_keys)
        self._reset.setEnabled(bool(binding and binding.id in self.own))

    def _find(self) -> None:
        """A whole key's name finds what has that key. Other words are looked for in the titles."""
        query = self.query.text().strip().casefold()
        found = [
            name
            for name, strokes in self._assignment.strokes.items()
            if query in (stroke_name(at).casefold() for at in strokes)
        ]
        if len(query) != 1:
            for name, binding in self._keys.bindings.items():
                text = f"{binding.group} {binding.title}".casefold()
                found += [name] * all(word in text for word in query.split())
        for name, item in self.rows.items():
            item.setHidden(name not in found)
            item.parent().setHidden(True)
        for name in found:
            self.rows[name].parent().setHidden(False)
        self.list.setCurrentIndex(
            self.list.indexFromItem(self.rows[found[0]]) if found else self.list.rootIndex()
        )

    def _ask(self, *, adding: bool = False) -> None:
        if binding := self.chosen:
            self._adding = adding
            self.prompt.ask(f"Press the new key for {binding.quoted}.")
            QTimer.singleShot(0, self, self._keep_in_view)  # once the prompt has taken its room

    def _keep_in_view(self) -> None:
        self.list.scrollTo(self.list.currentIndex())

    def _consider(self, stroke: Keystroke) -> None:
        if binding := self.chosen:
            key = self._assignment.layout.key_for(stroke, by_place=binding.by_place)
            self._wanted = stroke = self._assignment.strokes_of(binding, key)[0]
            rivals = self._assignment.rivals(binding, stroke)
            if (reason := self._keys.reserved.get(key)) and key not in binding.keys:
                self.prompt.ask(f"{stroke_name(stroke)} {reason}. Press another key.")
            elif rivals:
                whose = " and ".join(f"{at.quoted} ({at.group})" for at in rivals)
                clash = f"{stroke_name(stroke)} is the key for {whose}, which would lose it."
                self.prompt.ask(clash, confirmable=True)
            else:
                self._take()

    def _take(self) -> None:
        if (binding := self.chosen) and (stroke := self._wanted):
            strokes = self._assignment.strokes
            for rival in self._assignment.rivals(binding, stroke):
                self._store(rival, [at for at in strokes[rival.id] if at.press != stroke.press])
            self._give([*strokes[binding.id], stroke] if self._adding else [stroke])
            self._stop_asking()

    def _give(self, strokes: list[Keystroke]) -> None:
        if binding := self.chosen:
            self._store(binding, strokes)
            self._refresh()

    def _store(self, binding: Binding, strokes: list[Keystroke]) -> None:
        layout = self._assignment.layout
        keys = (layout.key_for(at, by_place=binding.by_place) for at in strokes)
        self.own[binding.id] = tuple(dict.fromkeys(keys))

    def _stop_asking(self) -> None:
        self.list.setFocus()
        self.prompt.hide()

    def _reset_chosen(self) -> None:
        if binding := self.chosen:
            self.own.pop(binding.id, None)
            self._refresh()

    def reset_all(self) -> None:
        self.own = {}
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.chosen:
            self._ask()
        elif event.key() in BROWSING_KEYS and self.query.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
