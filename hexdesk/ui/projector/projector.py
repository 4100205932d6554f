"""What the players are shown now: the view, curtain, freeze, pointer and card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QEasingCurve, QObject, QRectF, QSize, QSizeF, QVariantAnimation, Signal
from PySide6.QtGui import QImage, QPainter

from hexdesk.campaign.cards import CardSubject, card_of
from hexdesk.campaign.fog import PlayersView, projected_map, shown_knowledge
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.player_notes import error_on
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.images import decoded
from hexdesk.render.players import view_with_backdrop
from hexdesk.ui.projector.captions import Card, draw_curtain
from hexdesk.ui.projector.living.motion import Motion
from hexdesk.ui.projector.shot import Framing, Shot
from hexdesk.ui.session import Session, touches
from hexdesk.world.changes import Change, Topic

if TYPE_CHECKING:
    from hexdesk.campaign.vista import Vista
    from hexdesk.ui.projector.stage import Stage

GLIDE_MS = 450
_DETAIL_BUDGET_MS = 6
_SHOWN = (
    *(Topic.KNOWLEDGE, Topic.FINDINGS, Topic.HELD, Topic.JOURNEY, Topic.CALENDAR),
    *(Topic.GRID, Topic.SETTINGS, Topic.HOUSE_RULES, Topic.AUDIENCE, Topic.MAPS, Topic.PARTIES),
    *(Topic.PARTY, Topic.STRIP),
)


class ProjectedLandscape(Protocol):
    """The view from the party's hex, which takes the place of the map."""

    vista: "Vista | None"

    @property
    def goal(self) -> float:
        """The degrees that it faces, or is turning to."""

    def draw(self, painter: QPainter, size: QSizeF) -> None: ...


class Projector(QObject):
    stale = Signal()  # the picture needs drawing again
    resized = Signal()
    switched = Signal()  # the curtain, the freeze or the shot has changed
    dismissed = Signal()  # the GM wants the plain map back

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.curtained = self.frozen = False
        self.shot = Shot()
        self.settled = False  # whether the last picture was final
        self.size, self.ratio = QSize(1280, 720), 1.0
        self._stage: Stage | None = None
        self.landscape: ProjectedLandscape | None = None
        self._view_stale = True
        self._staged = self._subject
        self._journey = session.campaign.audience_play.journey
        self._pointed: Hex | None = None
        self._dealt: CardSubject | None = None  # what the card is of
        self.motion = Motion(self)
        self.motion.ended.connect(self._redraw)
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._redraw)
        self._glide.finished.connect(self._redraw)
        self.animated = False  # only while the player window is open
        session.settled.connect(self._heard)
        session.replaced.connect(self._open)
        session.card_wanted.connect(self.show_card)

    @property
    def _subject(self) -> tuple[int, int]:
        """The party and the map that are to be shown."""
        return self.session.campaign.audience, projected_map(self.session.campaign)

    @property
    def staged(self) -> tuple[int, int]:
        """The party and the map of `view`, which a freeze keeps."""
        return self._staged if self.frozen else self._subject

    @property
    def shows_map_in_view(self) -> bool:
        """Is the players' map of the land that the GM is looking at?"""
        return self.session.campaign.map_id == self._subject[1]

    def _open(self) -> None:
        self.frozen, self._journey = False, self.session.campaign.audience_play.journey
        self._clear_stage()

    def _clear_stage(self) -> None:
        self._stage, self._dealt, self._view_stale = None, None, True
        self.motion.stop()
        framing = Framing.FOLLOW if self.shot.framing is Framing.FRAME else self.shot.framing
        self.direct(framing=framing, frame=None, middle=None, pointed=None, card=None)

    def _heard(self, changes: Sequence[Change]) -> None:
        if touches(changes, Topic.AUDIENCE) and not self._meant(changes):
            self.set_curtain(True)
        if touches(changes, *_SHOWN):
            self._view_stale = True
            journey, self._journey = self._journey, self.session.campaign.audience_play.journey
            if journey is not self._journey and not self.frozen:
                self.put_away()
            elif self._dealt is not None:
                self._deal(self._dealt)
            self._redraw()

    def _meant(self, changes: Sequence[Change]) -> bool:
        """Has the GM shown the party in play, or joined it? An undo or a deletion may be a slip."""
        campaign = self.session.campaign
        deleted = touches(changes, Topic.PARTIES) and not touches(changes, Topic.JOURNAL)
        return campaign.audience == campaign.party_id and not deleted

    @property
    def party_name(self) -> str:
        """Of the party in the picture, even a frozen one. Empty while there is only one party."""
        campaign = self.session.campaign
        return campaign.party_names.get(self.staged[0], "") if len(campaign.parties) > 1 else ""

    def _redraw(self) -> None:
        self.settled = False
        self.stale.emit()

    def set_curtain(self, drawn: bool) -> None:
        self.curtained = drawn
        self.motion.stop()
        self.switched.emit()
        self._redraw()

    def set_frozen(self, frozen: bool) -> None:
        self._current_stage()
        self.frozen = frozen
        self.switched.emit()
        self._redraw()

    def direct(self, **changes: Any) -> None:
        shot = replace(self.shot, **changes)
        if shot != self.shot:
            self.shot = shot
            if self._stage:
                self._stage.direct(shot)
                self._start_glide()
        self.switched.emit()
        self._redraw()

    def zoom(self, factor: float) -> None:
        self.direct(framing=Framing.FOLLOW, rows=min(max(self.shot.rows / factor, 3), 60))

    def frame(self, box: Box) -> None:
        """At a fixed scale, it only gives the middle."""
        if self.shot.framing is Framing.FIXED:
            self.direct(middle=((box.left + box.right) / 2, (box.top + box.bottom) / 2))
        else:
            self.direct(framing=Framing.FRAME, frame=box)

    def point_at(self, place: Hex | None) -> None:
        """Point at where the players have drawn a true hex. Pointing there again stops."""
        if not self.shows_map_in_view:
            place = None
        spot, self._pointed = self._players_place(place) if place else None, place
        self.direct(pointed=None if spot == self.shot.pointed else spot)

    def point_on_their_map(self, spot: Hex, true: Hex) -> None:
        """A lost party may have drawn a true hex twice, so the spot is given too."""
        self._pointed = true
        self.direct(pointed=spot)

    @property
    def pointed(self) -> Hex | None:
        """The true hex that is pointed at."""
        return self.shot.pointed and self._pointed

    def _players_place(self, place: Hex) -> Hex:
        campaign = self.session.campaign
        shown = campaign.audience_play.shown
        return shown_knowledge(campaign).place_of(place, error_on(shown, campaign.map_id))

    def show_card(self, subject: CardSubject | int | None) -> None:
        """A number is that of a site on the map in focus. Showing a card again puts it away."""
        if isinstance(subject, int):
            subject = PageId(PageStore.SITE, subject, self.session.campaign.map_id)
        self._deal(None if subject == self._dealt else subject)

    def _deal(self, subject: CardSubject | None) -> None:
        words = card_of(self.session.campaign, subject) if subject else None
        self._dealt, card = subject if words else None, None
        if words:
            picture, icon = (decoded(data) if data else None for data in words[3:])
            card = Card(words.title, words.text, words.kind, picture, icon)
            self.motion.stop()  # the weather is not worth redrawing a card for
        self.direct(card=card)

    def put_away(self) -> None:
        """The card and the pointer."""
        self._dealt = None
        if self.shot.pointed or self.shot.card:
            self.direct(pointed=None, card=None)

    def _start_glide(self) -> None:
        self._glide.stop()
        if self.animated:
            self._glide.start()

    def finish_glide(self) -> None:
        """And bring the weather to rest."""
        self.motion.stop()
        if self._glide.state() == QVariantAnimation.State.Running:
            self._glide.setCurrentTime(GLIDE_MS)

    @property
    def view(self) -> PlayersView:
        return self._current_stage().view

    def _current_stage(self) -> "Stage":
        from hexdesk.ui.projector.stage import Stage  # to keep it out of the launch

        # Never during a drag: a stroke may yet be cancelled.
        refresh = self._view_stale and not self.frozen and not self.session.dragging
        if refresh and self._stage and self._staged != self._subject:
            self._clear_stage()
        if self._stage is None:
            self._staged = self._subject
            self._stage = Stage(
                view_with_backdrop(self.session.campaign, self._staged[1]), self.shot
            )
        elif refresh and self._stage.show(
            view_with_backdrop(self.session.campaign, self._staged[1]), self.animated
        ):
            self._start_glide()
            self.motion.start(self._stage.moving_s * (self.animated and not self.curtained))
        if refresh:
            self._view_stale = False
        return self._stage

    def resize(self, size: QSize, ratio: float) -> None:
        if (size, ratio) != (self.size, self.ratio):
            self.size, self.ratio, self.settled = size, ratio, False
            self.resized.emit()

    def draw(self, painter: QPainter) -> None:
        """The frame that the player window shows."""
        self.settled = self._paint(painter)

    def picture(self) -> QImage:
        """The same frame, for the thumbnail."""
        picture = QImage(self.size * self.ratio, QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(self.ratio)
        with QPainter(picture) as painter:
            self.draw(painter)
        return picture

    def _paint(self, painter: QPainter) -> bool:
        width, height = self.size.width(), self.size.height()
        if self.curtained:
            draw_curtain(painter, QRectF(0, 0, width, height))
            return True
        if self.landscape and not self.shot.card:
            self.landscape.draw(painter, QSizeF(self.size))
            return True
        stage = self._current_stage()
        gliding = self._glide.state() == QVariantAnimation.State.Running
        progress = float(self._glide.currentValue()) if gliding else 1
        screen = Camera(0, 0, 1, width, height, self.ratio)
        return stage.paint(painter, screen, progress, _DETAIL_BUDGET_MS, self.motion.elapsed)
