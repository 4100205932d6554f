import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.campaign.fog import PlayersView
from hexdesk.ui.projector.captions import draw_strip


def strip(caption, width):
    image = QImage(width, 800, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        draw_strip(painter, QRectF(image.rect()), PlayersView(None, None, False, caption, ""))
    return image


@pytest.mark.parametrize("width", [640, 1280])
def test_a_long_caption_keeps_away_from_the_screens_edges(qapp, width):
    long = strip("Day 2 · morning · drizzle, with cloud on the tops", width)
    blank = strip(" ", width)
    assert long != blank
    for left in (0, width - 20):
        assert long.copy(left, 0, 20, 800) == blank.copy(left, 0, 20, 800)
