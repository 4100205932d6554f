"""What players point at and the notes that they offer, over the GM's map, one at a time."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PHONE_OFFERS
from hexdesk.campaign.fog import shown_knowledge
from hexdesk.campaign.player_notes import add_offered_note, error_on
from hexdesk.grid.hexes import Hex
from hexdesk.phones.sharing import PlayerOffer
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import WATER_INK
from hexdesk.rules.words import sentence
from hexdesk.ui.map.view import MapView
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.widgets.basics import button, icon_button, label, row

_MARGIN_PX, _WIDEST_PX = 10, 620


class OfferPrompt(QFrame):
    """Nothing that a player sends reaches the campaign or another player until the GM accepts."""

    accepting = Signal()
    refused = Signal(str)

    def __init__(self, projector: Projector, view: MapView) -> None:
        super().__init__(view)
        self._projector, self._view, self._session = projector, view, projector.session
        self.waiting: list[PlayerOffer] = []
        self.muted: set[str] = set()
        self.listening = True
        self.text, self._accept = label(wrap=True), button("", self._take, primary=True)
        mute = button("Mute", self._mute, hint="Hear no more from this phone")
        dismiss = icon_button("x", "Turn it down", self._next)
        self.setProperty("role", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setLayout(line := row(self.text, self._accept, mute, dismiss))
        line.setContentsMargins(12, 4, 4, 4)
        line.setStretch(0, 1)
        self.hide()
        view.overlays.append(self._draw)
        view.resized.connect(self._follow)
        self._session.settled.connect(self._follow)
        self._session.replaced.connect(lambda: self._keep([]))

    def add(self, offer: PlayerOffer) -> None:
        """A player points at one place at a time."""
        if self.listening and offer.sender not in self.muted:
            kept = [at for at in self.waiting if offer.text or at.text or at.sender != offer.sender]
            self._keep([*kept, offer][:MAX_PHONE_OFFERS])

    def _keep(self, offers: list[PlayerOffer]) -> None:
        self.waiting = offers
        self._follow()
        self._view.update()

    def _next(self) -> None:
        self._keep(self.waiting[1:])

    def _mute(self) -> None:
        self.muted.add(self.waiting[0].sender)
        self._keep([offer for offer in self.waiting if offer.sender not in self.muted])

    def _stands(self, offer: PlayerOffer) -> bool:
        """A note can still go on a map that they have since left."""
        campaign, (party, map_id) = self._session.campaign, offer.subject
        shown = bool(offer.text) or offer.subject == self._projector.staged
        return shown and party == campaign.audience and map_id in campaign.maps

    def _places(self, offer: PlayerOffer) -> tuple[Hex, Hex]:
        """On their map, and the true hex that they have drawn there."""
        campaign, map_id = self._session.campaign, offer.subject[1]
        place = campaign.worlds[map_id].grid.hex_at(*offer.at)
        error = error_on(campaign.audience_play.shown, map_id)
        return place, shown_knowledge(campaign, map_id).hex_under(place, error)

    def _where(self, offer: PlayerOffer) -> str:
        world, (place, true) = self._session.campaign.worlds[offer.subject[1]], self._places(offer)
        if world.settings.plan:
            return "a spot on the plan"
        number = world.grid.number
        return number(place) if place == true else f"their {number(place)} (truly {number(true)})"

    def _follow(self) -> None:
        self.waiting = list(filter(self._stands, self.waiting))
        self.setVisible(bool(self.waiting))
        if not self.waiting:
            return
        offer, more = self.waiting[0], len(self.waiting) - 1
        where = self._where(offer)
        said = f"offers a note for {where}: “{offer.text}”" if offer.text else f"points at {where}."
        self.text.setText(f"{offer.name} {said}" + f" ({more} more)" * bool(more))
        self._accept.setText("Put it on their map" if offer.text else "Show everyone")
        width = min(self._view.width() - 2 * _MARGIN_PX, _WIDEST_PX)
        left = (self._view.width() - width) // 2
        self.setGeometry(left, _MARGIN_PX, width, self.layout().totalHeightForWidth(width))
        self.raise_()

    def _take(self) -> None:
        offer, campaign = self.waiting[0], self._session.campaign
        self._next()
        if not self._stands(offer):
            return
        place, true = self._places(offer)
        if not offer.text:
            self._projector.put_away()
            self._projector.point_on_their_map(place, true)
            return
        self.accepting.emit()
        try:
            edits = add_offered_note(campaign, offer.subject[1], place, offer.text)
            campaign.edit("accept a player's note", edits)
        except Refusal as refusal:
            self.refused.emit(sentence(str(refusal)))

    def _draw(self, overlay: Overlay) -> None:
        for offer in filter(self._stands, self.waiting[:1]):
            if offer.subject[1] == self._session.campaign.map_id:
                overlay.ring(self._places(offer)[1], WATER_INK, max(overlay.camera.scale, 14), 3)
