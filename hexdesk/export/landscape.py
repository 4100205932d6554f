"""The view from the party's hex, as a picture."""

import math

from PySide6.QtGui import QImage

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_VIEW_WIDTH, MIN_VIEW_WIDTH
from hexdesk.campaign.vista import Vista
from hexdesk.export.job import BEST_VIEW, Progress
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.grid.layout import COMPASS_POINTS, point_words
from hexdesk.render.landscape.frame import view_picture

_USUAL_WIDTH = 1920


def facing_of(vista: Vista, direction: str) -> float:
    """In degrees, from a point of the compass or the number of a hex's side."""
    known: dict[str, float] = {BEST_VIEW: vista.facing}
    known |= {str(at): round(math.degrees(vista.layout.angle(at)) + 90) % 360 for at in DIRECTIONS}
    for at, point in enumerate(COMPASS_POINTS):
        known |= dict.fromkeys((point.lower(), point_words(point).replace("-", "")), at * 45)
    wanted = direction.casefold().replace("-", "").replace(" ", "")
    if wanted not in known:
        choices = f"{', '.join(COMPASS_POINTS)}, a side from 1 to 6, or {BEST_VIEW}"
        raise Refusal(f"'{direction}' is not a direction; use {choices}")
    return known[wanted]


def view_size(width: int | None) -> tuple[int, int]:
    """Shaped like a television."""
    width = width or _USUAL_WIDTH
    if not MIN_VIEW_WIDTH <= width <= MAX_VIEW_WIDTH:
        raise Refusal(f"a view can be from {MIN_VIEW_WIDTH} to {MAX_VIEW_WIDTH:,} pixels wide")
    return width, round(width * 9 / 16)


def landscape_picture(
    vista: Vista, direction: str, width: int | None = None, progress: Progress = lambda share: None
) -> QImage:
    return view_picture(vista, facing_of(vista, direction), *view_size(width), progress)
