"""Paints a panorama on another thread, beginning with the part that is faced."""

from concurrent.futures import ThreadPoolExecutor

from hexdesk.campaign.vista import Vista
from hexdesk.render.landscape.frame import Panorama
from hexdesk.render.landscape.panorama import STRIPS, LandscapePainter


class PanoramaJob:
    """It holds only the vista. Set `facing` as they turn, and `cancelled` to stop it."""

    def __init__(self, vista: Vista, height: int, facing: float) -> None:
        self.height, self.facing, self.cancelled = height, facing, False
        self.panorama: Panorama | None = None  # it gains strips until the job is done
        thread = ThreadPoolExecutor(1, "landscape")
        self.future = thread.submit(self._paint, vista)
        thread.shutdown(wait=False)

    def _paint(self, vista: Vista) -> None:
        landscape = LandscapePainter(vista, self.height)
        self.panorama = panorama = Panorama(vista, landscape.projection, landscape.landmarks)
        wanted = set(range(STRIPS))
        while wanted and not self.cancelled:
            wanted.remove(number := min(wanted, key=self._degrees_away))
            panorama.strips[number] = landscape.strip(number)

    def _degrees_away(self, strip: int) -> float:
        return abs(((strip + 0.5) * 360 / STRIPS - self.facing + 180) % 360 - 180)
