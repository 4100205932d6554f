"""The light and the dark theme, and icons that follow them."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache

from PySide6.QtCore import QDir, QObject, QRectF, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton, QWidget

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.text.fonts import UI_FAMILY, load_fonts

_CHOICE = "view/theme"
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_ICON_NAME = "icon_name"
_DRAWN_PX = 48  # Qt scales an icon down smoothly when it is shown
_GAPPED = QSize(19, 16)  # a styled push button leaves no room between its icon and its text


@dataclass(frozen=True)
class Theme:
    window: str
    base: str
    button: str
    hover: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    tint: str
    desk: str
    good: str
    warning: str
    secret: str
    veil: str  # the ground of what only the GM may read


LIGHT = Theme(
    window="#f4f1ea",
    base="#fffdf8",
    button="#fbf9f3",
    hover="#e9e3d6",
    border="#d3cbbb",
    text="#2b2620",
    muted="#6d6558",
    faint="#a0988a",
    accent="#ad412b",
    on_accent="#ffffff",
    tint="#f3dfd3",
    desk="#d8d2c4",
    good="#2c6e3a",
    warning="#94570a",
    secret="#6d3fa0",
    veil="#f3eef7",
)
DARK = Theme(
    window="#26272c",
    base="#1c1d21",
    button="#32343b",
    hover="#3d3f48",
    border="#464851",
    text="#e9e4d9",
    muted="#a8a296",
    faint="#76746f",
    accent="#e8896c",
    on_accent="#20130f",
    tint="#4a352f",
    desk="#35363c",
    good="#8fd19b",
    warning="#e9b860",
    secret="#c5a3ee",
    veil="#282334",
)


def current() -> Theme:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


class ThemeChoice(QObject):
    """Keeps a window in the theme that the GM chose: light, dark, or the system's as it changes."""

    applied = Signal()  # whatever holds colours of its own must take them anew

    def __init__(self, window: QWidget, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self.name = str(settings.value(_CHOICE, "system"))
        if self.name in _SCHEMES:
            QApplication.styleHints().setColorScheme(_SCHEMES[self.name])
        apply_theme(window, self._wanted())
        # Queued, since Qt signals before it has finished changing its own palette.
        QApplication.styleHints().colorSchemeChanged.connect(
            self._follow, Qt.ConnectionType.QueuedConnection
        )

    def choose(self, name: str) -> None:
        self.name = name
        self._settings.setValue(_CHOICE, name)
        # For what the system draws: title bars, file dialogs, and menus on macOS.
        QApplication.styleHints().setColorScheme(_SCHEMES.get(name, Qt.ColorScheme.Unknown))
        self._follow()

    def _wanted(self) -> Theme:
        scheme = _SCHEMES.get(self.name, QApplication.styleHints().colorScheme())
        return DARK if scheme == Qt.ColorScheme.Dark else LIGHT

    def _follow(self) -> None:
        if self._wanted() is not current():
            apply_theme(self._window, self._wanted())
            self.applied.emit()


@cache
def _set_up_application() -> None:
    load_fonts()
    QDir.addSearchPath("marks", RESOURCES / "icons" / "marks")  # for the style sheet
    QApplication.setStyle("Fusion")
    font = QFont(UI_FAMILY)
    font.setPixelSize(13)
    QApplication.setFont(font)
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    # On macOS, Tab would pass over every button.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)


def apply_theme(window: QWidget, theme: Theme) -> None:
    _set_up_application()
    QApplication.setPalette(_palette(theme))
    sheet = (RESOURCES / "style.qss").read_text("utf-8")
    for name, colour in asdict(theme).items():
        sheet = sheet.replace(f"@{name};", f"{colour};")
    window.setStyleSheet(sheet)
    children: Iterable[QObject] = window.findChildren(QObject)
    for child in children:
        if isinstance(child, QAction | QAbstractButton) and (name := child.property(_ICON_NAME)):
            set_icon(child, name)


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.button), QColor(theme.window)), QPalette.ColorRole
    inks = role.Text, role.WindowText, role.ButtonText, role.ToolTipText
    colours = dict.fromkeys(inks, theme.text) | {
        role.Base: theme.base,
        role.AlternateBase: theme.window,
        role.ToolTipBase: theme.base,
        role.PlaceholderText: theme.muted,
        role.Highlight: theme.accent,
        role.HighlightedText: theme.on_accent,
        role.Link: theme.accent,
    }
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    for ink in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, ink, QColor(theme.faint))
    return palette


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    target.setProperty(_ICON_NAME, name)
    colour = current().on_accent if target.property("primary") else current().text
    if gapped := isinstance(target, QPushButton):
        target.setIconSize(_GAPPED)
    target.setIcon(_icon(name, colour, current().text, gapped) if name else QIcon())


def text_icon(name: str) -> QIcon:
    """In the colour of text, for a row of a list."""
    return _icon(name, current().text, current().text, False)


@cache
def _icon(name: str, colour: str, ink: str, gapped: bool) -> QIcon:
    """`ink` is faded for the disabled look, in which no button has the accent behind it."""
    source = (RESOURCES / "icons" / "ui" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(_DRAWN_PX * (_GAPPED.width() if gapped else 16) // 16, _DRAWN_PX)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        drawing = QSvgRenderer(source.replace(b"currentColor", colour.encode()))
        drawing.render(painter, QRectF(0, 0, _DRAWN_PX, _DRAWN_PX))
    faint = QPixmap(pixmap)
    with QPainter(faint) as painter:  # Qt's own greying barely shows on a dark theme
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(faint.rect(), QColor(ink))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(faint.rect(), QColor(0, 0, 0, 80))
    icon = QIcon(pixmap)
    icon.addPixmap(faint, QIcon.Mode.Disabled)
    return icon


def picture_icon(image: QImage) -> QIcon:
    """Keeps its colours in a selected row, where Qt would tint it."""
    icon = QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        icon.addPixmap(QPixmap.fromImage(image), mode)
    return icon
