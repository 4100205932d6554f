"""The player window, and the GM's thumbnail of it."""

import sys

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QHideEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from hexdesk.render.graphics.colours import translucent
from hexdesk.render.style.palette import FOG, HALO
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.ui.projector.captions import draw_curtain
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.system import mac
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.timers import deferred

_THUMBNAIL_WIDTH = 208
_LEAST, _ANY_SIZE = QSize(320, 180), QSize(0xFFFFFF, 0xFFFFFF)
_Hint = Qt.WindowType
# On a projector nothing of the GM's may lie over it, and the keys stay with the GM.
_DEDICATED = _Hint.WindowStaysOnTopHint | _Hint.WindowDoesNotAcceptFocus
_MAC_COVER = _Hint.FramelessWindowHint | _Hint.NoDropShadowWindowHint
# Naming the buttons leaves out the one for native full screen.
_MAC_PLAIN = _Hint.CustomizeWindowHint | _Hint.WindowMinMaxButtonsHint | _Hint.WindowCloseButtonHint


class PlayerWindow(QWidget):
    """It has no children, menus or tooltips, and its title says nothing of the campaign.

    On macOS it is never in native full screen, which makes a Space, can black out the other
    screen, and leaves a black Space behind when the window is hidden.
    """

    closed = Signal()
    escaped = Signal()
    double_clicked = Signal()

    def __init__(self, projector: Projector) -> None:
        super().__init__()
        self.projector = projector
        self.setWindowTitle("hexdesk: players' map")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(_LEAST)
        self.resize(960, 540)
        self._more_detail = deferred(self, 3, self.update)  # once this frame is on the screen
        projector.stale.connect(self.update)
        projector.motion.ticked.connect(self.update)

    @property
    def filling(self) -> bool:
        """Whether it is set to cover a whole screen."""
        return self.isFullScreen() or bool(self.windowFlags() & _Hint.FramelessWindowHint)

    def fill(self, screen: QScreen, *, dedicated: bool) -> None:
        """Cover a screen: one that is only for the players, or else the GM's own."""
        flags = _Hint.Window | _DEDICATED if dedicated else _Hint.Window
        self.setWindowFlags(flags | _MAC_COVER if mac.on_mac() else flags)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        if mac.on_mac():
            mac.set_pinned(self, dedicated)
            mac.set_over_menu_bar(self, True)  # first, or AppKit keeps the window below the bar
            self.refit(screen.geometry())
        else:  # not showFullScreen, which also takes the keyboard
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.setVisible(True)

    def refit(self, whole_screen: QRect) -> None:
        """Only a frameless cover needs it. The system fits a full-screen window."""
        if self.windowFlags() & _Hint.FramelessWindowHint:
            self.setFixedSize(whole_screen.size())  # or its edges could be dragged
            self.move(whole_screen.topLeft())

    def make_plain(self) -> None:
        """Call while it is hidden."""
        self.setWindowFlags(_Hint.Window | _MAC_PLAIN if mac.on_mac() else _Hint.Window)
        self.unsetCursor()
        self.setMinimumSize(_LEAST)
        self.setMaximumSize(_ANY_SIZE)
        if mac.on_mac():
            mac.set_pinned(self, False)
            mac.set_over_menu_bar(self, False)

    def changeEvent(self, event: QEvent) -> None:
        on_own_screen = self.filling and not self.windowFlags() & _DEDICATED and self.isVisible()
        if event.type() == QEvent.Type.ActivationChange and on_own_screen and mac.on_mac():
            # Or a question, or another program, would have the keyboard out of sight behind it.
            mac.set_over_menu_bar(self, self.isActiveWindow())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.projector.resize(self.size(), self.devicePixelRatioF())
        try:
            with QPainter(self) as painter:
                self.projector.draw(painter)
        except Exception:
            with QPainter(self) as painter:  # a new one, since the last may be clipped or scaled
                draw_curtain(painter, QRectF(self.rect()))
            self.projector.set_curtain(True)
            sys.excepthook(*sys.exc_info())
        if not self.projector.settled:
            self._more_detail.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.projector.animated = True

    def hideEvent(self, event: QHideEvent) -> None:
        self.projector.animated = False
        self.projector.motion.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()


class Thumbnail(QWidget):
    """The projector's own frame, scaled down."""

    clicked = Signal()

    def __init__(self, projector: Projector, parent: QWidget) -> None:
        super().__init__(parent)
        self.projector = projector
        self.image = QImage()
        self.setAccessibleName("What the players see")
        self.setToolTip(tip("What the players see. Click to open or close the player window."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFixedSize(_THUMBNAIL_WIDTH, _THUMBNAIL_WIDTH * 9 // 16)
        # A little behind the player window, whose frames come first.
        self._soon = deferred(self, 120, self._copy)
        projector.stale.connect(self._schedule)
        projector.resized.connect(self._schedule)

    def showEvent(self, event: QShowEvent) -> None:
        self._schedule()

    def _schedule(self) -> None:
        if self.isVisible():
            self._soon.start(120)

    def _copy(self) -> None:
        ratio, keep = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
        smooth = Qt.TransformationMode.SmoothTransformation
        self.image = self.projector.picture().scaled(self.size() * ratio, keep, smooth)
        self.image.setDevicePixelRatio(ratio)
        self.update()
        if not self.projector.settled:
            self._soon.start(30)

    def paintEvent(self, event: QPaintEvent) -> None:
        projector = self.projector
        state = "curtain drawn" if projector.curtained else "frozen" if projector.frozen else ""
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(FOG))
            target = QRectF(self.image.rect())
            target.setSize(self.image.deviceIndependentSize())
            target.moveCenter(QRectF(self.rect()).center())
            painter.drawImage(target.topLeft(), self.image)
            painter.setFont(map_font(Face.NUMBER, 11))
            painter.setPen(QColor("#f0b55a") if state else translucent(HALO, 0.8))
            words = ", ".join(filter(None, (projector.party_name, state)))
            caption = f"Players: {words}" if words else "Players"
            width = painter.fontMetrics().horizontalAdvance(caption)
            painter.fillRect(0, 0, width + 14, 22, QColor(FOG))
            painter.drawText(7, 16, caption)
            painter.setPen(QPen(QColor(HALO), 2))
            painter.drawRect(self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
