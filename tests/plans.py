"""A small dungeon under a site, for the tests of plans."""

import numpy as np

from hexdesk.campaign.plans import add_plan, put_room
from hexdesk.grid.grid import Box
from hexdesk.render.graphics.canvas import as_image
from hexdesk.render.graphics.images import encoded
from hexdesk.world.outlines import PIXELS_PER_UNIT, Outline
from hexdesk.world.plans import new_pin

HALL, CRYPT = (60, 48, 300, 240), (288, 96, 540, 204)  # they overlap in a doorway


def at(x, y):
    """The point of a pixel."""
    return x / PIXELS_PER_UNIT, y / PIXELS_PER_UNIT


def rectangle(left, top, right, bottom):
    return Outline.of_box(Box(*at(left, top), *at(right, bottom)))


def noise(seed, width=600, height=360):
    return np.random.default_rng(seed).integers(0, 1 << 24, (height, width), np.uint32) | 0xFF000000


def png(pixels):
    return encoded(as_image(pixels))


def attach(campaign, site_id, pixels, name="Barrow"):
    """Add a plan, and look at it."""
    map_id = campaign.maps.next_id()
    campaign.edit("plan", add_plan(campaign, site_id, png(pixels), pixels.shape[::-1], name))
    campaign.focus(map_id)
    return campaign.world


def add_room(campaign, outline):
    key = campaign.world.rooms.next_id()
    campaign.edit("room", put_room(campaign.world, outline))
    return key


def add_pin(campaign, x, y, **fields):
    plan, key = campaign.world, campaign.world.sites.next_id()
    campaign.edit("pin", [plan.sites.put(key, new_pin(plan, at(x, y)).but(**fields))])
    return key
