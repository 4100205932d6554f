"""The players' pictures of a plan line up with each other."""

import re

import numpy as np
import pytest
from PySide6.QtGui import QImage

from hexdesk.campaign.plans import open_part
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from tests.plans import CRYPT, HALL, attach, rectangle
from tests.support import Trip


@pytest.mark.usefixtures("qapp")
def test_placed_as_told_each_picture_has_a_spot_in_the_same_place(tmp_path):
    trip, out = Trip("free"), tmp_path / "plan.png"
    campaign, pixels = trip.campaign, np.full((360, 600), 0xFFFFFFFF, np.uint32)
    pixels[146:154, 396:404] = 0xFFFF0000
    attach(campaign, trip.site("Barrow"), pixels)
    for room in (CRYPT, HALL):
        campaign.edit("open", open_part(campaign, rectangle(*room)))
        remarks = KINDS["tabletop"].write(Request(campaign, out, Options(), Version.PLAYERS))
        left, top, width, height = map(int, re.findall(r"-?\d+", " ".join(remarks)))
        placed = QImage(str(out)).scaled(width, height)
        colours = [placed.pixelColor(x - left, 150 - top).name() for x in (390, 400, 410)]
        assert colours == ["#ffffff", "#ff0000", "#ffffff"]
