"""Telling the GM that a site on which an event was to act is gone."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from hexdesk.campaign.calendar import events_without_site
from hexdesk.rules.words import listed
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.banner import Banner
from hexdesk.world.changes import Change

_MOST_NAMED = 3


class LostSiteWarning(QObject):
    """Speaks up however the site went: deleted, cropped away, or with its map."""

    def __init__(self, session: Session, banner: Banner) -> None:
        super().__init__(session)
        self._session, self._banner = session, banner
        self._note_maps()
        session.replaced.connect(self._note_maps)
        session.settled.connect(self._heard)

    def _note_maps(self) -> None:
        self._maps = set(self._session.campaign.maps)

    def _heard(self, changes: Sequence[Change]) -> None:
        campaign = self._session.campaign
        events = events_without_site(campaign, changes, self._maps - campaign.maps.keys())
        self._note_maps()
        if events:
            names = [f"“{event.text[:60]}”" for event in events[:_MOST_NAMED]]
            self._banner.tell(
                f"{listed([*names, *['others'] * (len(events) > _MOST_NAMED)])} will still come "
                "due, but without the site that is now gone. Undo brings it back."
            )
