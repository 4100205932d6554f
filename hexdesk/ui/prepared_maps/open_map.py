"""The prepared map that the GM is working on."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from hexdesk.base.errors import Refusal
from hexdesk.campaign.parties import keep_prepared_map
from hexdesk.sight.prepared import PreparedMap
from hexdesk.ui.session import Session

LABEL = "prepare a map"


class OpenMap(QObject):
    """Names one prepared map of the map in focus, for the panel and its tools."""

    refused = Signal(str)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.key = 0

    @property
    def prepared(self) -> PreparedMap | None:
        campaign = self.session.campaign
        prepared = campaign.prepared_maps.get(self.key)
        return prepared if prepared and prepared.map == campaign.map_id else None

    def change(self, how: Callable[[PreparedMap], PreparedMap], merge_key: str = "") -> None:
        """As part of the gesture in progress."""
        campaign, old = self.session.campaign, self.prepared
        try:
            if old and (new := how(old)) != old:
                edit = keep_prepared_map(campaign, self.key, new)
                campaign.extend(LABEL, [edit], (merge_key, self.key) if merge_key else None)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
