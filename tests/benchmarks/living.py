"""The players' picture at its most costly: 4K, known ground all over, night and a storm."""

from dataclasses import replace

from PySide6.QtGui import QImage, QPainter

from hexdesk.render.geometry.camera import Camera
from hexdesk.render.players import view_with_backdrop
from hexdesk.rules.ambience import Ambience, Light
from hexdesk.rules.weather import Air, WeatherLook
from hexdesk.ui.projector.captions import Card
from hexdesk.ui.projector.stage import Stage

_SCREEN = Camera(0, 0, 1, 1920, 1080, 2)
_STORM = Ambience(light=Light.NIGHT, darkness=1, weather=WeatherLook(Air.STORM, 1, 1, 1))


def stormy_night(gm):
    image = QImage(3840, 2160, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)

    def view(hour):
        return replace(view_with_backdrop(gm.campaign), ambience=replace(_STORM, hour=hour))

    def frame(progress, elapsed):
        with QPainter(image) as painter:
            stage.paint(painter, _SCREEN, progress, elapsed=elapsed)

    stage = Stage(view(22))
    frame(1, 0)
    figures = {"step": gm.timed(lambda: (stage.show(view(23), True), frame(0, 0)))}
    frame(0.1, 0.1)
    figures["glide"] = gm.timed(frame, 0.5, 0.2)
    frame(1, 1)
    figures["rain"] = gm.timed(frame, 1, 2)
    stage.direct(replace(stage.shot, card=Card("The Black Tower", "Gulls shun it. " * 12, "tower")))
    figures["card"] = gm.timed(frame, 0.1, 2)
    return figures
