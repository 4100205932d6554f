"""Passes on to the phones whatever the projector shows."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import segno
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage

from hexdesk.export.browser.gather import story_so_far
from hexdesk.export.browser.showing import PageCard, PageLandscape, Showing
from hexdesk.phones.sharing import Listening, PhoneCount, PlayerOffer, Sharing, SharingNews
from hexdesk.render.graphics.canvas import OPAQUE, as_image
from hexdesk.render.players import players_scene
from hexdesk.rules.words import counted
from hexdesk.ui.projector.captions import Card
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.widgets.timers import deferred

_BEHIND_MS = 10  # the two windows draw a step first
_DOT_PIXELS = 24
_TURN_STEP = 15  # degrees; each step of a drag costs every phone a picture


def code_of(link: str) -> QImage:
    dots = np.array(list(segno.make(link, error="m", micro=False).matrix_iter(_DOT_PIXELS)), bool)
    return as_image(np.where(dots, np.uint32(0xFF000000), np.uint32(0xFFFFFFFF)), OPAQUE).copy()


class Relay(QObject):
    changed = Signal()  # on or off, the link, or the number of phones
    failed = Signal(str)
    offered = Signal(object)
    _heard = Signal(object, object)  # from another thread

    def __init__(self, projector: Projector) -> None:
        super().__init__(projector)
        self._projector = projector
        self._sharing: Sharing | None = None
        self._starts = 0  # so that late news of an earlier start is not believed
        self._showing: Showing | None = None
        self._sent: tuple[object, ...] = ()
        self._story_due = False  # it was left out because of a freeze
        self._invitation: Card | None = None
        self.link, self.code, self.phones = "", QImage(), 0
        self._soon = deferred(self, _BEHIND_MS, self._pass_on)
        self._heard.connect(self._take, Qt.ConnectionType.QueuedConnection)
        projector.stale.connect(self._follow)

    @property
    def on(self) -> bool:
        return self._sharing is not None

    @property
    def status(self) -> str:
        if not self.on:
            return ""
        if not self.link:
            return "Starting to share"
        return f"Sharing with {counted(self.phones, 'phone') if self.phones else 'no phone yet'}"

    def start(self, address: str, port: int) -> None:
        self.stop()
        self._starts = start = self._starts + 1

        def heard(news: SharingNews) -> None:
            with suppress(RuntimeError):  # the window has closed
                self._heard.emit(start, news)

        self._sharing = Sharing(address, port, heard)
        self._pass_on()
        self.changed.emit()

    def stop(self) -> None:
        if self._sharing:
            self._sharing.stop()
            self._soon.stop()
            self._sharing, self._showing, self._sent = None, None, ()
            self.link, self.phones = "", 0
            if self._inviting:
                self._projector.put_away()
            self.changed.emit()

    def renew(self) -> None:
        if self._sharing and self.link:
            self._sharing.renew()
            self._take_link(self._sharing.link, shown=self._inviting)

    def show_code(self) -> None:
        if self.link:
            words = "Join the GM's Wi-Fi, and point your camera at this."
            self._invitation = Card("The map on your phone", words, "place", self.code)
            self._projector.put_away()
            self._projector.direct(card=self._invitation)

    @property
    def _inviting(self) -> bool:
        return self._invitation is not None and self._projector.shot.card == self._invitation

    def _take_link(self, link: str, *, shown: bool) -> None:
        self.link, self.code = link, code_of(link)
        if shown:
            self.show_code()
        self.changed.emit()

    def _take(self, start: int, news: SharingNews) -> None:
        if start != self._starts or not self._sharing:
            return
        if isinstance(news, Listening):
            self._take_link(self._sharing.link, shown=True)
        elif isinstance(news, PhoneCount):
            self.phones = news.phones
            self.changed.emit()
        elif isinstance(news, PlayerOffer):
            self.offered.emit(news)
        else:
            self.stop()
            self.failed.emit(news.cause)

    def _follow(self) -> None:
        if self._sharing and self._projector.curtained:
            self._pass_on()
        elif self._sharing and not self._soon.isActive():
            self._soon.start()

    def _pass_on(self) -> None:
        assert self._sharing
        projector = self._projector
        if projector.session.dragging and not projector.curtained:  # it may yet be cancelled
            self._soon.start()
            return
        view = None if projector.curtained else projector.view
        shot = projector.shot
        card = None if self._inviting else shot.card
        landscape = self._landscape()
        # The last view is kept in `_showing`, so no other can have its id.
        directed = card, landscape, shot.pointed, shot.ambience, shot.tracks
        sent = (id(view), *directed) if view else (None,)
        thawed = self._story_due and view is not None and not projector.frozen
        if sent == self._sent and not thawed:
            return
        self._sent = sent
        if view is None:
            self._sharing.show(None)
            return
        if thawed or self._showing is None or self._showing.view is not view:
            self._showing = self._read()
        shown = (
            PageCard(card.title, card.text, card.kind, card.picture, card.icon) if card else None
        )
        showing = replace(
            self._showing, card=shown, landscape=landscape, pointed=shot.pointed, tracks=shot.tracks
        )
        self._sharing.show(showing.in_their_light() if shot.ambience else showing)

    def _landscape(self) -> PageLandscape | None:
        shown = self._projector.landscape
        if not (shown and shown.vista) or self._projector.shot.card:
            return None
        return PageLandscape(shown.vista, round(shown.goal / _TURN_STEP) * _TURN_STEP % 360)

    def _read(self) -> Showing:
        projector = self._projector
        view, subject = projector.view, projector.staged
        # The campaign may be ahead of a frozen picture, and the last story may have what the GM
        # has since hidden.
        self._story_due, campaign = projector.frozen, projector.session.campaign
        story = () if self._story_due else story_so_far(campaign, {subject[1]: view})
        return Showing(players_scene(view), view, story, subject=subject)
