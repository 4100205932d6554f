"""Whether the view is shown, and which way it faces."""

from PySide6.QtCore import (
    QEasingCurve,
    QObject,
    QRectF,
    QSizeF,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QPainter

from hexdesk.base.errors import Refusal
from hexdesk.campaign.vista import Vista, contradiction, vista_of
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.landscape.frame import Panorama, draw_panorama
from hexdesk.render.style.palette import FOG
from hexdesk.rules.words import sentence
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.view_from_here.painting import PanoramaJob
from hexdesk.ui.widgets.banner import Banner

TURN = 45  # degrees, for a key or a button
_HEIGHTS = 720, 1440  # pixels: the least and the most that are painted, whatever the screen
_TURN_MS, _FADE_MS, _POLL_MS = 700, 450, 10


class LandscapeShow(QObject):
    """It is shown only when the GM asks, and goes as soon as the party would see anything else."""

    changed = Signal()  # it is shown or put away, or the projector is switched
    stale = Signal()  # the picture needs drawing again

    def __init__(self, projector: Projector, banner: Banner) -> None:
        super().__init__(projector)
        self.projector, self._banner = projector, banner
        self.vista: Vista | None = None
        self.panorama: Panorama | None = None  # once the part that is faced has been painted
        self.facing = 0.0  # degrees clockwise from north
        self._job: PanoramaJob | None = None
        self._waiting = False  # for a strip that is in view
        self._poll = QTimer(self)
        self._poll.setInterval(_POLL_MS)
        self._poll.timeout.connect(self._collect)
        self._turning, self._fade = QVariantAnimation(self), QVariantAnimation(self)
        self._turning.setDuration(_TURN_MS)
        self._turning.setEasingCurve(QEasingCurve.Type.OutSine)
        self._turning.valueChanged.connect(self._turned)
        self._fade.setDuration(_FADE_MS)
        self._fade.setStartValue(1.0)
        self._fade.setEndValue(0.0)
        self._fade.valueChanged.connect(self._redraw)
        projector.session.settled.connect(self._check)
        projector.session.replaced.connect(self.hide)
        projector.switched.connect(self._follow_projector)
        projector.resized.connect(self._paint)
        projector.resized.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        projector.dismissed.connect(self.hide)
        self._was_frozen = projector.frozen

    def toggle(self) -> None:
        if self.vista:
            self.hide()
        else:
            self._ask()

    def _ask(self, accepted: str = "") -> None:
        campaign = self.projector.session.campaign
        if self.projector.frozen:
            self._banner.tell("The players' screen is frozen. Unfreeze it to show the view.")
            return
        try:
            vista, warning = vista_of(campaign), contradiction(campaign)
        except Refusal as refusal:
            self._banner.tell(sentence(str(refusal)))
            return
        if warning and warning != accepted:
            offer = "Show it anyway", lambda: self._ask(warning)
            self._banner.tell(f"The view could tell them that they are lost. {warning}", (), offer)
            return
        if accepted:
            self._banner.hide()
        self.hide()
        self.projector.put_away()
        self.vista, self.facing = vista, vista.facing
        self._paint()
        self.projector.switched.emit()

    def hide(self) -> None:
        if self.vista is None:
            return
        if self._job:
            self._job.cancelled = True
        for running in (self._poll, self._turning, self._fade):
            running.stop()
        self.vista = self.panorama = self._job = self.projector.landscape = None
        self.projector.switched.emit()
        self._redraw()

    def _check(self) -> None:
        if self.vista and not self.projector.frozen:
            try:
                if vista_of(self.projector.session.campaign) != self.vista:
                    self.hide()
            except Refusal:
                self.hide()

    def _follow_projector(self) -> None:
        was_frozen, self._was_frozen = self._was_frozen, self.projector.frozen
        if was_frozen:
            self._check()
        if self.projector.frozen:
            self._turning.stop()
        self.changed.emit()

    def _paint(self) -> None:
        height = round(self.projector.size.height() * self.projector.ratio)
        height = min(max(height, _HEIGHTS[0]), _HEIGHTS[1])
        if self.vista and not (self._job and self._job.height == height):
            if self._job:
                self._job.cancelled = True
            self._job = PanoramaJob(self.vista, height, self.facing)
            self._poll.start()

    def _collect(self) -> None:
        job, size = self._job, self.projector.size
        assert job is not None
        if job.future.done():
            self._poll.stop()
            if fault := job.future.exception():
                self.hide()
                raise fault
        waiting = self._waiting or self.panorama is not job.panorama
        self._waiting = not (
            job.panorama and job.panorama.covers(self.facing, size.width() / size.height())
        )
        if waiting and not self._waiting:
            if self.panorama is None and self.projector.animated:
                self._fade.start()
            self.panorama, self.projector.landscape = job.panorama, self
            self._redraw()

    @property
    def finished(self) -> bool:
        """Whether it is painted all the way round, and at rest."""
        running = QVariantAnimation.State.Running
        moving = running in (self._turning.state(), self._fade.state())
        return self.panorama is not None and not (self._poll.isActive() or moving)

    @property
    def goal(self) -> float:
        turning = self._turning.state() == QVariantAnimation.State.Running
        return float(self._turning.endValue()) if turning else self.facing

    def turn(self, way: int) -> None:
        """To the next compass point, or the one after that which it is already turning to."""
        if self.vista and not self.projector.frozen:
            start, goal = self.facing, self.goal
            if abs(goal - start) < 2 * TURN:  # or a held key would wind it up
                self._turning.stop()
                self._turning.setKeyValues(
                    [(0, float(start)), (1, float((round(goal / TURN) + way) * TURN))]
                )
                self._turning.start()

    def drag(self, degrees: float) -> None:
        if self.vista and not self.projector.frozen:
            self._turning.stop()
            self._face(self.facing + degrees)

    def _turned(self, facing: float) -> None:
        if self._turning.state() == QVariantAnimation.State.Running:
            self._face(facing)

    def _face(self, facing: float) -> None:
        self.facing = facing
        if self._job:
            self._job.facing, self._waiting = facing, True
        self._redraw()

    def _redraw(self) -> None:
        self.projector.stale.emit()
        self.stale.emit()

    def draw(self, painter: QPainter, size: QSizeF) -> None:
        if self.panorama:
            draw_panorama(painter, size, self.panorama, self.facing % 360)
        if self._fade.state() == QVariantAnimation.State.Running:
            veil = translucent(FOG, self._fade.currentValue())
            painter.fillRect(QRectF(0, 0, size.width(), size.height()), veil)
