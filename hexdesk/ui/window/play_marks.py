"""What Play mode draws on the GM's map."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import WATER_INK
from hexdesk.ui.play.marks import draw_tokens, draw_tracks
from hexdesk.ui.prepared_maps.false_sites import draw_believed_sites
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.projector.shot import Framing
from hexdesk.ui.roster.whereabouts import draw_other_parties
from hexdesk.ui.session import Mode, Session

if TYPE_CHECKING:
    from hexdesk.ui.play.dock import PlayDock


def draw_under_names(session: Session, dock: Callable[[], "PlayDock"], overlay: Overlay) -> None:
    """The trail, and the route or the view that the GM is trying."""
    if session.mode is Mode.PLAY and not session.on_plan:
        trying = dock().hex_panel
        draw_tracks(overlay, session.campaign, trying.route, trying.preview)


def draw_over_names(projector: Projector, overlay: Overlay) -> None:
    """The parties, and the projector's pointer and frame."""
    session, shot = projector.session, projector.shot
    if session.mode is not Mode.PLAY:
        return
    if not session.on_plan:
        draw_believed_sites(overlay, session.world, session.campaign.knowledge)
        draw_tokens(overlay, session.campaign)
    draw_other_parties(overlay, session.campaign)
    if projector.shows_map_in_view:
        if pointed := projector.pointed:
            overlay.ring(pointed, WATER_INK, max(overlay.camera.scale * 1.2, 14), 3)
        if shot.framing is Framing.FRAME and shot.frame:
            overlay.frame(shot.frame, WATER_INK)
