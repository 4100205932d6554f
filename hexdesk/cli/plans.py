"""The lines of `hexdesk play` that open a plan and move the marker on it."""

import re

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.plans import close_part, close_room, open_part, open_room
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import Point
from hexdesk.world.outlines import PIXELS_PER_UNIT, Outline
from hexdesk.world.plans import on_picture, pin_numbered, plan_box, point_of, room_at
from hexdesk.world.world import World

_PIXEL = re.compile(r"(\d{1,6}),(\d{1,6})")


def _point(plan: World, word: str) -> Point:
    if match := _PIXEL.fullmatch(word):
        return int(match[1]) / PIXELS_PER_UNIT, int(match[2]) / PIXELS_PER_UNIT
    return point_of(plan.grid, pin_numbered(plan, word))


def place_on_plan(plan: World, word: str) -> Hex:
    """A pin's number, or X,Y in pixels."""
    if not on_picture(plan, point := _point(plan, word)):
        raise Refusal(f"{word} is off the plan's picture")
    return plan.grid.hex_at(*point)


def open_or_close(campaign: Campaign, verb: str, words: list[str]) -> str:
    """A room, a rectangle or all of the plan in focus. Returns what to say of it."""
    plan, opening = campaign.world, verb == "open"
    if not plan.settings.plan:
        raise Refusal(f"'{verb}' is for plans: enter one first")
    change = open_part if opening else close_part
    if words == ["all"]:
        edits = change(campaign, Outline.of_box(plan_box(plan)))
    elif len(words) == 2:
        corners = (at for word in words for at in _point(plan, word))
        edits = change(campaign, Outline.of_box(Box(*corners)))
    elif len(words) != 1:
        raise Refusal(f"write '{verb} PIN', '{verb} X,Y X,Y' or '{verb} all'")
    elif (room := room_at(plan, _point(plan, words[0]))) is None:
        raise Refusal(f"no room is drawn around {words[0]}")
    else:
        edits = (open_room if opening else close_room)(campaign, room)
    campaign.edit(f"{verb} the plan", edits)
    return f"That part of the plan is {'open' if opening else 'closed'}."
