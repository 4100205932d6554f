"""Labels, buttons and layouts, made the same way everywhere."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hexdesk.ui.theme import set_icon

Part = QWidget | QLayout | None  # None is a stretch
B = TypeVar("B", bound=QBoxLayout)
# A search field passes these on to its list of results.
BROWSING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text, since it may hold the GM's words."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def tip(text: str, key: str = "") -> str:
    """Qt guesses whether a tooltip is HTML, so make it so."""
    shortcut = f" <b>({html.escape(key)})</b>" if key else ""
    return f"<qt>{html.escape(text)}{shortcut}</qt>" if text or key else ""


def literal(text: str) -> str:
    """For buttons, tabs and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str,
    clicked: Callable[[], object],
    icon: str = "",
    *,
    hint: str = "",
    primary: bool = False,
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    # A click leaves the focus on the map, where the one-key commands live.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_icon(made, icon)
    made.clicked.connect(lambda: clicked())
    return made


def icon_button(icon: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    set_icon(made, icon)
    made.setToolTip(tip(name))
    made.setAccessibleName(name)
    made.clicked.connect(lambda: clicked())
    return made


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def _filled(layout: B, parts: tuple[Part, ...], margin: int, spacing: int) -> B:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, field in rows:
        if isinstance(field, QWidget) and title:
            field.setAccessibleName(title)
        layout.addRow(label(title), field)
    return layout


def panel(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def steady_scrolling(content: QWidget) -> QScrollArea:
    """Keeps room for its scroll bar, so that nothing is laid out anew as that comes and goes."""
    area = scrolling(content)
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda _least, most: bar.setEnabled(most > 0))
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
