"""The keys in force: given to Qt's actions, named for the GM, and kept in the settings."""

import sys
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from hexdesk.ui.keyboard import systems
from hexdesk.ui.keyboard.bindings import Assignment, Binding, OwnKeys
from hexdesk.ui.keyboard.layout import KeyboardLayout, Keystroke
from hexdesk.ui.widgets.basics import tip

_GROUP = "keys"
_SPELLING = QKeySequence.SequenceFormat.NativeText
_Modifier = Qt.KeyboardModifier
_MODIFIERS = {  # in the order in which Qt writes them
    _Modifier.MetaModifier: "Meta+",
    _Modifier.ControlModifier: "Ctrl+",
    _Modifier.AltModifier: "Alt+",
    _Modifier.ShiftModifier: "Shift+",
}


def stroke_name(stroke: Keystroke) -> str:
    """As this system writes it: `Ctrl+Z` is ⌘Z on a Mac."""
    held = stroke.modifiers.removesuffix("Num+")
    if len(stroke.cap) > 1:
        return QKeySequence(held + stroke.cap).toString(_SPELLING)
    pad = "" if held == stroke.modifiers else "Num "
    return QKeySequence(f"{held}A").toString(_SPELLING)[:-1] + pad + stroke.cap  # Qt writes ς as Σ


class Keymap(QObject):
    """Whatever has a key is `add`ed here, and whatever names a key asks here.

    Qt matches shortcuts by character. Where that is not enough, a `watch`ed window matches them by
    their place on the keyboard. Either way, a text field that wants the key comes first.
    """

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.bindings: dict[str, Binding] = {}
        self.own: OwnKeys = {}
        self.reserved: dict[str, str] = {}  # keys that cannot be given, with the reason
        self.assignment = Assignment((), KeyboardLayout(), {})
        self._actions: dict[str, tuple[QAction, str]] = {}
        self._settings: QSettings | None = None
        self._next_press = _NextPress(self)

    def add(self, binding: Binding, action: QAction, about: str = "") -> None:
        """`about` is for its tooltip. It has no key until `start` or `choose` is called."""
        self.bindings[binding.id] = binding
        self._actions[binding.id] = action, about or binding.title

    def start(self, settings: QSettings) -> None:
        self._settings = settings
        settings.beginGroup(_GROUP)
        self.own = {name: _read_keys(str(settings.value(name))) for name in settings.childKeys()}
        settings.endGroup()
        self._apply(systems.current_layout())
        QGuiApplication.inputMethod().localeChanged.connect(self.follow_layout)

    def choose(self, own: OwnKeys) -> None:
        """Replace all of the GM's own keys."""
        self.own = dict(own)
        if self._settings:
            self._settings.remove(_GROUP)
            for name, keys in own.items():
                self._settings.setValue(f"{_GROUP}/{name}", "\n".join(keys))
        self._apply(self.assignment.layout)

    def follow_layout(self) -> None:
        if (layout := systems.current_layout()).typed != self.assignment.layout.typed:
            self._apply(layout)

    def _apply(self, layout: KeyboardLayout) -> None:
        self.assignment = Assignment(self.bindings.values(), layout, self.own)
        for name, (action, about) in self._actions.items():
            strokes = self.assignment.strokes[name]
            action.setShortcuts([QKeySequence(at.modifiers + at.cap) for at in strokes])
            action.setToolTip(tip(about, self.name(name)))
        self.changed.emit()

    def name(self, binding: str) -> str:
        """Of its first key. Empty if it has none."""
        strokes = self.assignment.strokes.get(binding)
        return stroke_name(strokes[0]) if strokes else ""

    def caption(self, text: str, binding: str) -> str:
        return "  ·  ".join(filter(None, (text, self.name(binding))))

    def phrase(self, binding: str) -> str:
        """For a sentence: the key's name, or else the command's."""
        return self.name(binding) or self.bindings[binding].quoted

    def keep_tip(self, widget: QWidget | QAction, text: str, binding: str) -> None:
        """Give a lasting widget a tooltip that names a key, whatever that becomes."""
        self.changed.connect(update := partial(self._set_tip, widget, text, binding))
        update()

    def _set_tip(self, widget: QWidget | QAction, text: str, binding: str) -> None:
        widget.setToolTip(tip(text, self.name(binding)))

    def stroke_of(self, event: QKeyEvent) -> Keystroke:
        """What was pressed. It is `by_place` if the system says where."""
        held = "".join(name for flag, name in _MODIFIERS.items() if event.modifiers() & flag)
        if place := self._place_of(event):
            return self.assignment.layout.at_place(held + place)
        cap = QKeySequence(event.key()).toString()
        # macOS counts the arrow keys as part of the keypad.
        if len(cap) == 1 and event.modifiers() & _Modifier.KeypadModifier:
            return Keystroke(f"{held}Num+", cap)
        place = self.assignment.layout.place_of(cap)
        if len(cap) == 1 and not place and not cap.isalpha():  # Shift is how it is typed
            held = held.replace("Shift+", "")
        return Keystroke(held, cap, place)

    def _place_of(self, event: QKeyEvent) -> str:
        """Only if the press gave that place's own character, and not one of Shift or AltGr."""

        def types_its_own() -> bool:
            typed = self.assignment.layout.typed.get(place)
            return not typed or chr(event.key()).upper() == typed.upper()

        place = systems.reported_place(event)
        if not place or _types_nothing(event):
            return place
        if event.key() > sys.maxunicode:  # a key with a name, such as Home
            return ""
        if not types_its_own():
            self.follow_layout()  # Qt reports a change of language at most
        return place if types_its_own() else ""

    def watch(self, window: QWidget) -> None:
        window.installEventFilter(self)

    def action_by_place(self, window: QWidget, event: QKeyEvent) -> QAction | None:
        if (stroke := self.stroke_of(event)).by_place:
            for binding in self.assignment.holders(stroke):
                action, strokes = self._actions[binding.id][0], self.assignment.strokes[binding.id]
                placed = any(at.by_place and at.press == stroke.press for at in strokes)
                if placed and action.isEnabled() and action in window.actions():
                    return action
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.follow_layout()
        # This reaches the window only if no field wants the key.
        elif event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(watched, QWidget) and isinstance(event, QKeyEvent)
            if self.action_by_place(watched, event):
                (watched.focusWidget() or watched).installEventFilter(self._next_press)
                event.accept()  # so Qt tries no shortcut, and sends the press itself
                return True
        return False


class _NextPress(QObject):
    """Takes one key press from the widget that it is installed on, and runs its action."""

    def __init__(self, keys: Keymap) -> None:
        super().__init__(keys)
        self._keys = keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress:
            return False
        assert isinstance(watched, QWidget) and isinstance(event, QKeyEvent)
        watched.removeEventFilter(self)
        action = self._keys.action_by_place(watched.window(), event)
        if action and (action.autoRepeat() or not event.isAutoRepeat()):
            action.trigger()
        return action is not None


def _types_nothing(event: QKeyEvent) -> bool:
    """An accent that waits for its letter, or a key that Qt cannot name."""
    dead = Qt.Key.Key_Dead_Grave <= event.key() <= Qt.Key.Key_Dead_Longsolidusoverlay
    return dead or event.key() in (0, Qt.Key.Key_unknown, ord("\N{REPLACEMENT CHARACTER}"))


def _read_keys(stored: str) -> tuple[str, ...]:
    """Whatever is not a single key press is left out."""
    sequences = ((key, QKeySequence(key)) for key in stored.splitlines())
    return tuple(
        key
        for key, sequence in sequences
        if sequence.count() == 1 and sequence.toString().upper() == key.upper()
    )
